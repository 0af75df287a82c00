"""The screen of every poker table: its keys, and the commands that they send."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from casino_tui.engine.poker.actions import (
    Betting,
    Call,
    Discard,
    Drawing,
    Fold,
    Muck,
    Raise,
    Show,
    Showing,
)
from casino_tui.engine.poker.seating import Chair
from casino_tui.engine.poker.view import View
from casino_tui.protocol.poker import DealHand, FastForward, Move, PlayerAction
from casino_tui.protocol.table import Stand
from casino_tui.ui.poker import hand_log, prompts
from casino_tui.ui.poker.display import PokerDisplay
from casino_tui.ui.poker.raise_control import RaiseControl
from casino_tui.ui.screens.base import Section
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.screens.help import TextDialog


class PokerScreen(PokerDisplay):
    KEYED_WIDGETS = (RaiseControl,)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "call", "Check or call", id="poker.call"),
        Binding("f", "fold", "Fold; or fast-forward, once out of a tournament", id="poker.fold"),
        Binding("r,b", "amount", "Bet or raise: choose an amount, or type it", id="poker.raise"),
        Binding("enter", "confirm", "Commit the amount, the draw or new chips", id="confirm"),
        *(Binding(str(card + 1), f"mark({card})") for card in range(5)),
        Binding("left", "point(-1)", "In the draw: point at a card", id="poker.left"),
        Binding("right", "point(1)", "In the draw: point at a card", id="poker.right"),
        Binding("up,down", "mark", "In the draw: mark it, as 1 to 5 do", id="poker.lift"),
        Binding("s", "seats", "Join, leave or top up; or show a beaten hand", id="poker.seats"),
        Binding("tab", "scores", "After a round: the scores, or the felt", id="poker.scores"),
        Binding("l", "log", "All that has happened this round", id="poker.log"),
    ]

    def on_raise_control_changed(self, message: RaiseControl.Changed) -> None:
        if not self.busy:
            self.refuse(message.remark)

    def help_sections(self) -> Sequence[Section]:
        from casino_tui.ui.poker.help_text import table_help

        return table_help(self.shown.seating)

    def unused_bindings(self) -> Collection[str]:
        draws = any(street.draw for street in self.view.rules.streets)
        return () if draws else ("poker.left", "poker.right", "poker.lift")

    def go(self) -> None:
        update = self.shown
        if self.viewpoint.showing_draw:
            self.wager(self._cover_cards)
        elif self._turn(Showing):
            self.wager(self._decide, Muck())
        elif update.own_turn is not None and self.view.seat is None:
            if self.gate.admits():  # A held key must not uncover the next player's cards.
                self.viewpoint.uncovered, self.refusal = update.own_turn, ""
                self.present()
        elif update.own_turn is not None:
            self.refuse("It is your turn: choose one of the keys below.")
        elif update.seating.taken:
            self.send(DealHand())
        elif self.gate.admits():
            self.action_leave()

    def action_call(self) -> None:
        self._bet(Call())

    def action_fold(self) -> None:
        if self.shown.may_fast_forward:
            self.perform(self._fast_forward)
        else:
            self._bet(Fold())

    async def action_amount(self) -> None:
        view = self._turn(Betting)
        if view and isinstance(view.legal, Betting) and view.legal.least is not None:
            await self.area.start_raising(view, view.legal)
            self.refusal = ""
            self.present()
        else:
            self._bet(Raise(to=0))  # To be told why not.

    def action_confirm(self) -> None:
        if control := self.area.raising:
            self.wager(lambda: self._decide(Raise(to=control.chips())))
        elif view := self._turn(Drawing):
            cards = tuple(view.cards[at] for at in sorted(self.viewpoint.marked))
            self.wager(self._decide, Discard(cards=cards))
        elif chair := self._out_of_chips:
            from casino_tui.ui.screens.seats import bring_chips

            self.wager(bring_chips, self.casino, self.feed, chair.player)

    def action_back(self) -> None:
        if self.area.raising:
            self.area.stop_raising()
            self.refusal = ""
            self.present()
        elif chair := self._out_of_chips:
            self.wager(self._stand_up, chair.name)
        elif self.viewpoint.uncovered is not None:
            self.perform(self._cover_cards)
        elif self.shown.people < 2 or not self.shown.mid_round:
            super().action_back()  # One Esc too many at the cover must not send friends away.

    def action_point(self, by: int) -> None:
        if view := self._turn(Drawing):
            self.viewpoint.cursor = (self.viewpoint.cursor + by) % len(view.cards)
            self.redraw()

    def action_mark(self, card: int | None = None) -> None:
        if self._turn(Drawing):
            self.viewpoint.cursor = self.viewpoint.cursor if card is None else card
            self.viewpoint.marked ^= {self.viewpoint.cursor}
            self.present()

    def action_seats(self) -> None:
        if self._turn(Showing):
            self.wager(self._decide, Show())
        elif self.shown.is_tournament:
            self.refuse("A tournament's seats are fixed. Leaving sets it aside for later.")
        elif self.shown.mid_round:
            self.refuse("Seats change between rounds.")
        else:
            self.perform(self._reseat)

    def action_scores(self) -> None:
        self.felt_wanted = not self.felt_wanted
        self.redraw()

    def action_log(self) -> None:
        view = self.viewpoint.scene(self.shown, busy=self.busy).view
        lines = Content("\n").join(hand_log.log_lines(view))
        self.app.push_screen(TextDialog("Log", [("This round", lines)]))

    @property
    def _out_of_chips(self) -> Chair | None:
        index = self.shown.out_of_chips
        return None if index is None else self.shown.seating.taken[index]

    def _turn(self, kind: type[Any]) -> View | None:
        """The player's view, if they are being asked for this kind of decision."""
        view = None if self.busy or self.viewpoint.showing_draw else self.view
        return view if view and isinstance(view.legal, kind) else None

    def _bet(self, action: PlayerAction) -> None:
        if self._turn(Betting):
            self.wager(self._decide, action)
        elif not self.busy and self.shown.mid_round:
            self.refuse("There is no betting just now.")

    async def _decide(self, action: PlayerAction) -> None:
        is_classic = self.shown.seating.table.entry.is_classic
        if not is_classic and (confirm := prompts.confirmation(self.view, action)):
            question = Question(
                "Are you sure?", confirm.question, [Choice("enter", confirm.yes, "yes")]
            )
            if not await self.app.push_screen_wait(question):
                return
        await self.feed.send(Move.of(action))
        if isinstance(action, Discard) and action.cards and self.viewpoint.uncovered is not None:
            self.viewpoint.showing_draw = True
        await self.show_next()
        self.redraw()

    async def _cover_cards(self) -> None:
        self.viewpoint.cover()

    async def _fast_forward(self) -> None:
        await self.connection.ask(FastForward(self.shown.table, on=True))
        while self.shown.may_fast_forward and not self.interrupted:
            await self.feed.wait()
            self.feed.skip_to_latest()
            await self.hold(self.view, (), 0)
        self.viewpoint.frame = None
        await self.connection.ask(FastForward(self.shown.table, on=False))

    async def _reseat(self) -> None:
        await self.change_seats()
        self._leave_if_short()

    async def _stand_up(self, name: str) -> None:
        await self.feed.send(Stand(name))
        self._leave_if_short()

    def _leave_if_short(self) -> None:
        latest = self.feed.waiting[-1] if self.feed.waiting else self.shown
        if latest.is_short:
            self.call_next(self.action_leave)
