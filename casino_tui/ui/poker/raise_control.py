"""The raise control: a typed amount, arrows or a share of the pot, with its cost shown first."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Label

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Betting
from casino_tui.engine.poker.sizing import raise_by_share
from casino_tui.engine.poker.view import View
from casino_tui.engine.poker.wording import raise_verb
from casino_tui.ui.widgets.amount_field import AmountField
from casino_tui.ui.widgets.lines import Lines

_SHARES = "In an amount: half, 3/4 or all of the pot"
_FIELD_MARGIN = 3
"""Columns to spare beside the largest amount allowed, for the cursor and a slip of the finger."""


def raise_choices(view: View, can: Betting) -> str:
    """`4`, `4 or 5`, `4-200`."""
    assert can.least is not None and can.most is not None, "the player may not raise"  # noqa: PT018
    least, most = view.rules.amount(can.least), view.rules.amount(can.most)
    if can.least == can.most:
        return least
    return f"{least} or {most}" if can.fixed or can.most - can.least == 1 else f"{least}-{most}"


class RaiseControl(Horizontal):
    """It takes the place of the prompt line while an amount is being chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "nudge(1)", "In an amount: a chip more or less", id="amount.more"),
        Binding("left", "nudge(-1)", "In an amount: a chip more or less", id="amount.less"),
        Binding("up", "stride(1)", "In an amount: a big blind more or less", id="amount.up"),
        Binding("down", "stride(-1)", "In an amount: a big blind more or less", id="amount.down"),
        Binding("h", "share(0.5)", _SHARES, id="amount.half"),
        Binding("t", "share(0.75)", _SHARES, id="amount.most"),
        Binding("p", "share(1)", _SHARES, id="amount.pot"),
        Binding("a", "all_in", "In an amount: all-in, or the most allowed", id="amount.all"),
    ]

    class Changed(Message):
        def __init__(self, remark: str = "") -> None:
            super().__init__()
            self.remark = remark

    def __init__(self, view: View, can: Betting) -> None:
        super().__init__()
        assert can.least is not None and can.most is not None, "the player may not raise"  # noqa: PT018
        self._view, self._can, self._least, self._most = view, can, can.least, can.most
        self._field, self._cost = AmountField(self._typed(can.least)), Lines()
        self._field.styles.width = len(self._typed(can.most)) + _FIELD_MARGIN

    def compose(self) -> ComposeResult:
        sign = "$" if self._view.rules.chip else ""
        yield Label(f"{raise_verb(self._can)} {sign}", markup=False)
        yield from (self._field, self._cost)

    def on_mount(self) -> None:
        self.screen.set_focus(self._field)
        self._show_cost()

    def chips(self) -> int:
        """The amount as it stands. Refuses what is not one."""
        if not self._field.value:
            raise Refusal("Type an amount first.")
        return self._view.rules.parse_chips(self._field.value)

    def shortcuts(self) -> dict[str, str]:
        """Labels by binding id, for the keys that are of use with this bet."""
        span = self._most - self._least
        if self._can.fixed or span <= 1:
            return {"amount.less": "Less", "amount.more": "More"} if span else {}
        shares = {"amount.half": "Half", "amount.most": "3/4", "amount.pot": "Pot"}
        return shares | {"amount.all": "All-in" if self._most == self._all_in else "Most"}

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        self._show_cost()
        self.post_message(self.Changed())

    def action_nudge(self, by: int) -> None:
        if self._can.fixed:
            by *= self._most - self._least
        self._set(max(self._least, min((self._allowed() or self._least) + by, self._most)))

    def action_stride(self, by: int) -> None:
        self.action_nudge(by * max(1, *self._view.setup.blinds))

    def action_share(self, share: float) -> None:
        bet = self._view.seats[self._can.seat].bet
        self._set_nearest(raise_by_share(self._can, bet, self._view.pot, share))

    def action_all_in(self) -> None:
        self._set_nearest(self._all_in)

    @property
    def _all_in(self) -> int:
        seat = self._view.seats[self._can.seat]
        return seat.bet + seat.stack

    def _set_nearest(self, wanted: int) -> None:
        if self._can.allows(wanted):
            self._set(wanted)
            return
        to, amount = min(self._least, self._most, key=lambda end: abs(end - wanted)), self._amount
        self._set(to, f"That would be {amount(wanted)}, and the nearest allowed is {amount(to)}.")

    def _set(self, to: int, remark: str = "") -> None:
        self._field.suggest(self._typed(to))
        self._show_cost()
        self.post_message(self.Changed(remark))

    def _show_cost(self) -> None:
        cost = ""
        if (to := self._allowed()) is not None:
            paid, left = to - self._view.seats[self._can.seat].bet, self._all_in - to
            rest = f"leaves {self._amount(left)}" if left else "all-in"
            cost = f"Costs {self._amount(paid)}, {rest}."
        if self._least == self._most:
            self._cost.show(Content.styled(cost, "bold"))
        else:
            choices = f"({raise_choices(self._view, self._can)})  ", "$muted"
            self._cost.show(
                Content.assemble(choices, (cost, "bold"), ("  Type, or use ←→", "$muted"))
            )

    def _allowed(self) -> int | None:
        try:
            to = self.chips()
        except Refusal:
            return None
        return to if self._can.allows(to) else None

    def _amount(self, chips: int) -> str:
        return self._view.rules.amount(chips)

    def _typed(self, chips: int) -> str:
        return self._amount(chips).lstrip("$").replace(",", "")
