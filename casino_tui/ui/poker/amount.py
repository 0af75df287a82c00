"""The raise control: a typed amount, arrows or a share of the pot, with its cost shown first."""

from fractions import Fraction
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Key
from textual.message import Message

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Betting
from casino_tui.engine.poker.view import View
from casino_tui.ui.poker.asking import read_chips, typed_form
from casino_tui.ui.widgets.lines import Lines

VERBS = {"bet": "Bet", "raise": "Raise to", "complete": "Complete to"}
_LONGEST = 12


def raise_choices(view: View, can: Betting) -> str:
    """`4`, `4 or 5`, `4-200`."""
    assert can.least is not None and can.most is not None, "the player may not raise"  # noqa: PT018
    least, most = view.rules.amount(can.least), view.rules.amount(can.most)
    if can.least == can.most:
        return least
    return f"{least} or {most}" if can.fixed or can.most - can.least == 1 else f"{least}-{most}"


class AmountControl(Lines, can_focus=True):
    """The prompt line. It has the focus only while an amount is being chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "nudge(1)", "In an amount: a chip more or less", id="amount.more"),
        Binding("left", "nudge(-1)", "In an amount: a chip more or less", id="amount.less"),
        Binding("up", "stride(1)", "In an amount: a big blind more or less", id="amount.up"),
        Binding("down", "stride(-1)", "In an amount: a big blind more or less", id="amount.down"),
        Binding("h", "share(1, 2)", "In an amount: half, 3/4 or all of the pot", id="amount.half"),
        Binding("t", "share(3, 4)", "In an amount: half, 3/4 or all of the pot", id="amount.most"),
        Binding("p", "share(1, 1)", "In an amount: half, 3/4 or all of the pot", id="amount.pot"),
        Binding("a", "all_in", "In an amount: all-in, or the most allowed", id="amount.all"),
    ]

    class Changed(Message):
        def __init__(self, remark: str = "") -> None:
            super().__init__()
            self.remark = remark

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.choosing: tuple[View, Betting] | None = None
        self._typed, self._typing = "", False

    def allow_focus(self) -> bool:
        return self.choosing is not None

    def open(self, view: View, can: Betting) -> None:
        self.choosing = view, can
        self._typed, self._typing = typed_form(can.least or 0, view.rules), False
        self.screen.set_focus(self)

    def close(self) -> None:
        if self.choosing:
            self.choosing = None
            self.screen.set_focus(None)

    def chips(self) -> int:
        """The amount as it stands. Refuses what is not one."""
        assert self.choosing, "no amount is being chosen"
        if not self._typed:
            raise Refusal("Type an amount first.")
        return read_chips(self._typed, self.choosing[0].rules)

    def line(self) -> Content:
        assert self.choosing, "no amount is being chosen"
        view, can = self.choosing
        seat, amount = view.seats[can.seat], view.rules.amount
        to = self._allowed()
        cost = ""
        if to is not None:
            left = seat.stack + seat.bet - to
            cost = f"Costs {amount(to - seat.bet)}, " + (
                f"leaves {amount(left)}." if left else "all-in."
            )
        return Content.assemble(
            (f"{VERBS[can.verb]} ", "bold"),
            (
                f" {'$' * bool(view.rules.chip)}{self._typed}{'_' * self._typing} ",
                "bold reverse $gold",
            ),
            (f" ({raise_choices(view, can)})" * (can.least != can.most) + "  ", "$muted"),
            (cost, "bold"),
            ("  Type, or use ←→" * (can.least != can.most), "$muted"),
        )

    def shortcuts(self) -> dict[str, str]:
        """Labels by binding id, for the keys that are of use with this bet."""
        assert self.choosing, "no amount is being chosen"
        can = self.choosing[1]
        span = (can.most or 0) - (can.least or 0)
        if can.fixed or span <= 1:
            return {"amount.less": "Less", "amount.more": "More"} if span else {}
        seat = self.choosing[0].seats[can.seat]
        shares = {"amount.half": "Half", "amount.most": "3/4", "amount.pot": "Pot"}
        return shares | {"amount.all": "All-in" if can.most == seat.bet + seat.stack else "Most"}

    def on_key(self, event: Key) -> None:
        if not self.choosing:
            return
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.character and event.character in "0123456789.":
            self._typed = (self._typed * self._typing + event.character)[:_LONGEST]
        else:
            return
        self._typing = True
        event.stop()
        self.post_message(self.Changed())

    def action_nudge(self, by: int) -> None:
        if self.choosing:
            can = self.choosing[1]
            least, most = can.least or 0, can.most or 0
            by *= most - least if can.fixed else 1
            self._set(max(least, min((self._allowed() or least) + by, most)))

    def action_stride(self, by: int) -> None:
        if self.choosing:
            self.action_nudge(by * max(1, *self.choosing[0].setup.blinds))

    def action_share(self, part: int, whole: int) -> None:
        if self.choosing:
            view, can = self.choosing
            called = view.seats[can.seat].bet + can.call
            self._nearest(called + round((view.pot + can.call) * Fraction(part, whole)))

    def action_all_in(self) -> None:
        if self.choosing:
            seat = self.choosing[0].seats[self.choosing[1].seat]
            self._nearest(seat.bet + seat.stack)

    def _nearest(self, wanted: int) -> None:
        assert self.choosing, "no amount is being chosen"
        view, can = self.choosing
        ends = (can.least or 0, can.most or 0)
        to = wanted if can.allows(wanted) else min(ends, key=lambda end: abs(end - wanted))
        amount = view.rules.amount
        remark = f"That would be {amount(wanted)}, and the nearest allowed is {amount(to)}."
        self._set(to, remark * (to != wanted))

    def _set(self, to: int, remark: str = "") -> None:
        assert self.choosing, "no amount is being chosen"
        self._typed, self._typing = typed_form(to, self.choosing[0].rules), False
        self.post_message(self.Changed(remark))

    def _allowed(self) -> int | None:
        try:
            to = self.chips()
        except Refusal:
            return None
        return to if self.choosing and self.choosing[1].allows(to) else None
