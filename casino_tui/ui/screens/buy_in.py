"""Asks for a buy-in at craps, and for limits on the win and the loss."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Label, Static

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import decimal, parse_dollars
from casino_tui.ui.screens.dialogs import Dialog
from casino_tui.ui.widgets.amount_field import IN_DIGITS, AmountField
from casino_tui.ui.widgets.keybar import KeyBar, KeyHint


class BuyInAndLimits(NamedTuple):
    """In cents. None is a field left empty."""

    buy_in: int | None = None
    stop_win: int | None = None
    stop_loss: int | None = None


class BuyInDialog(Dialog[BuyInAndLimits]):
    DEFAULT_CSS = """
    BuyInDialog {
        Horizontal { height: 2; }
        Label { width: 12; margin-top: 1; }
        AmountField { width: 14; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", priority=True),
        Binding("enter", "submit"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, text: str, buy_in_label: str, given: BuyInAndLimits) -> None:
        super().__init__("Buy-in and limits")
        self._text, self._given = text, given
        self._labels = (buy_in_label, "Win limit", "Loss limit")

    def contents(self) -> ComposeResult:
        yield Static(
            f"{self._text} At a limit, the dealer takes no more of your bets.", markup=False
        )
        for label, cents in zip(self._labels, self._given, strict=True):
            with Horizontal():
                yield Label(label)
                yield AmountField(decimal(cents).removesuffix(".00") if cents else "")
        yield Static(classes="refusal", markup=False)
        yield (bar := KeyBar(classes="choices"))
        more = KeyHint("tab", "Next", "app.focus_next")
        bar.show((KeyHint("enter", "OK", "submit"), more, KeyHint("esc", "Cancel", "back")))

    def on_amount_field_stray_key(self) -> None:
        self._refuse(IN_DIGITS)

    def action_submit(self) -> None:
        amounts = []
        for label, field in zip(self._labels, self.query(AmountField), strict=True):
            try:
                amounts.append(parse_dollars(field.value) or None if field.value else None)
            except Refusal as refusal:
                field.focus()
                self._refuse(f"{label}: {refusal}")
                return
        self.answer(BuyInAndLimits(*amounts))

    def _refuse(self, sentence: str) -> None:
        self.query_one(".refusal", Static).update(sentence)
