"""The screen of every poker table: its keys, and the commands that they send."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Betting, Discard, Drawing, Muck, Raise, Show, Showing
from casino_tui.engine.poker.seating import Chair
from casino_tui.engine.poker.view import View
from casino_tui.protocol.poker import FastForward
from casino_tui.protocol.table import Stand
from casino_tui.ui.poker import hand_log, prompts
from casino_tui.ui.poker.coach import COACH_BINDINGS
from casino_tui.ui.poker.display import AfterHand
from casino_tui.ui.poker.flow import PokerFlow
from casino_tui.ui.poker.raise_control import SIZE_BINDINGS, RaiseControl
from casino_tui.ui.poker.scene import cards_of
from casino_tui.ui.screens.base import Section
from casino_tui.ui.screens.guide import GUIDE


class PokerScreen(PokerFlow):
    KEYED_WIDGETS = (RaiseControl,)
    SECTIONS_BEFORE_KEYS = 2
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "call", "Check or call, now or in advance", id="poker.call"),
        Binding("f", "fold", "Fold; in advance, check if it is free", id="poker.fold"),
        Binding("r,b", "amount", "Bet or raise: choose an amount, or type it", id="poker.raise"),
        *SIZE_BINDINGS,
        Binding("enter", "confirm", "Commit the amount, the draw or new chips", id="confirm"),
        *(Binding(str(card + 1), f"mark({card})") for card in range(5)),
        Binding("left", "point(-1)", "In the draw: point at a card", id="poker.left"),
        Binding("right", "point(1)", "In the draw: point at a card", id="poker.right"),
        Binding("up,down", "mark", "In the draw: mark it, as 1 to 5 do", id="poker.lift"),
        Binding("s", "seats", "Join, leave or top up; or show a beaten hand", id="poker.seats"),
        Binding("z", "wait", "Wait after this hand, or deal on again", id="poker.wait"),
        Binding("tab", "scores", "After a round: the scores, or the felt", id="poker.scores"),
        Binding("l", "log", "All that happened this round and the last", id="poker.log"),
        Binding("n", "notes", "Your opponents' figures, and your notes on them", id="poker.notes"),
        Binding("u", "units", "Show stacks in big blinds, or in chips", id="poker.units"),
        Binding("comma", "options", "Dealing on, top-ups and your sizes", id="poker.options"),
        *COACH_BINDINGS,
        GUIDE,
    ]

    def on_raise_control_changed(self, message: RaiseControl.Changed) -> None:
        if not self.busy:
            self.refuse(message.remark)

    def help_sections(self) -> Sequence[Section]:
        from casino_tui.ui.poker.help_text import table_help

        return table_help(self.shown.seating)

    def unused_bindings(self) -> Collection[str]:
        from casino_tui.ui.poker.help_text import unused_keys

        table = self.shown.seating.table
        return unused_keys(table, deals_on=self.deals_on, is_large=self.area.is_large)

    def key_uses(self) -> Mapping[str, str]:
        from casino_tui.ui.poker.help_text import key_uses

        return key_uses(self.shown.seating.table, deals_on=self.deals_on)

    def go(self) -> None:
        update = self.shown
        if self.viewpoint.showing_draw:
            self.wager(self._cover_cards)
        elif self._turn(Showing):
            self.wager(self.decide, Muck())
        elif update.own_turn is not None and self.view.seat is None:
            self.wager(self._show_cards)  # A held key must not uncover the next player's cards.
        elif update.own_turn is not None:
            self.refuse("It is your turn: choose one of the keys below.")
        elif update.seating.taken:
            self.deal_on_request()
        elif self.gate.admits():
            self.action_leave()

    def action_call(self) -> None:
        self.choose("call")

    def action_fold(self) -> None:
        if self.shown.may_fast_forward:
            self.perform(self._fast_forward)
        else:
            self.choose("fold")

    async def action_amount(self) -> None:
        view = self._turn(Betting)
        if view and isinstance(view.legal, Betting) and view.legal.least is not None:
            await self.area.start_raising(view, view.legal)
            self.refusal = ""
            self.present()
        elif view:
            self.wager(self.decide, Raise(to=0))  # To be told why not.
        elif self.advance.price:
            self.refuse("A bet or raise must wait for your turn.")
        else:
            self.refuse(prompts.no_bet_to_answer(self.viewpoint.scene(self.shown, busy=self.busy)))

    async def action_size(self, index: int) -> None:
        await self._open_amount_at(f"size({index})")

    async def action_all_in(self) -> None:
        await self._open_amount_at("all_in")

    async def action_coach_size(self) -> None:
        await self._open_amount_at("coach_size")

    def action_confirm(self) -> None:
        if control := self.area.raising:
            self.wager(lambda: self.decide(Raise(to=control.chips())))
        elif (view := self._turn(Drawing)) and view.seat is not None:
            hand = cards_of(view, view.seat)
            cards = tuple(hand[at].card for at in sorted(self.viewpoint.marked))
            self.wager(self.decide, Discard(cards=cards))
        elif chair := self._out_of_chips:
            from casino_tui.ui.screens.seats import bring_chips

            self.stop_dealing()
            self.wager(bring_chips, self.casino, self.feed, chair.player)
        else:
            self.refuse("There is nothing to commit just now.")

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
            super().action_back()
        else:  # One Esc too many at the cover must not send friends away.
            self.refuse(f"To leave in mid-round, press {self.key_hint('leave', '').key}.")

    def action_point(self, by: int) -> None:
        if view := self._turn(Drawing):
            self.viewpoint.cursor = (self.viewpoint.cursor + by) % len(view.cards)
            self.redraw()
        else:
            self._refuse_marking()

    def action_mark(self, card: int | None = None) -> None:
        if self._turn(Drawing):
            self.viewpoint.cursor = self.viewpoint.cursor if card is None else card
            self.viewpoint.marked ^= {self.viewpoint.cursor}
            self.present()
        else:
            self._refuse_marking()

    def action_seats(self) -> None:
        if self._turn(Showing):
            self.wager(self.decide, Show())
        elif self.shown.is_tournament:
            self.refuse("A tournament's seats are fixed. Leaving sets it aside for later.")
        elif not (self.shown.mid_round or self.busy):
            self.perform(self.reseat)
        elif self.deals_on:
            self._plan("seats")
        else:
            self.refuse("Seats change between rounds.")

    def action_wait(self) -> None:
        if not self.deals_on:
            self.refuse("This table does not deal on by itself just now.")
        elif self.shown.mid_round or self.busy:
            self._plan("wait")
        elif self.after_hand == "deal":
            self.stop_dealing()
            self.redraw()
        else:
            self.deal_on_request()

    def action_leave(self) -> None:
        """A table that deals on is always in mid-hand, where leaving would not cash out."""
        if self.deals_on and self.shown.mid_round and self.after_hand != "leave":
            self._plan("leave")
        else:
            super().action_leave()

    def action_scores(self) -> None:
        if self.shown.mid_round:
            self.refuse("The scores come after the round.")
            return
        self.felt_wanted = not self.felt_wanted
        self.stop_dealing()
        self.redraw()

    def action_log(self) -> None:
        from casino_tui.ui.screens.help import TextDialog

        view = self.viewpoint.scene(self.shown, busy=self.busy).view
        rounds = {"This round": view, "The round before": self.last_round}
        logs = {title: hand_log.log_lines(each) for title, each in rounds.items() if each}
        sections = [(title, Content("\n").join(lines)) for title, lines in logs.items()]
        self.app.push_screen(TextDialog("Log", sections))

    def action_notes(self) -> None:
        from casino_tui.ui.poker.dialogs import NotesDialog

        if self.view.seat is None:
            self.refuse("Notes are private, so they open only when your cards are showing.")
        else:
            self.app.push_screen(NotesDialog(self.shown, self.view.seat))

    def action_units(self) -> None:
        if any(self.view.setup.blinds):
            self.casino.change_settings(self.redraw, big_blinds=not self.settings.big_blinds)
        else:
            self.refuse("This table has no blinds to count in.")

    def action_options(self) -> None:
        from casino_tui.ui.poker.dialogs import OptionsDialog

        self.app.push_screen(OptionsDialog())

    def action_coach_mode(self) -> None:
        self.coach.change_mode()

    def action_ranges(self) -> None:
        try:
            shown = self.viewpoint.scene(self.shown, busy=self.busy).view
            self.casino.routes.ranges(self.coach.view_for_ranges(shown))
        except Refusal as refusal:
            self.refuse(str(refusal))

    def action_turn_up(self) -> None:
        if sum(player is not None for player in self.shown.players) == 1:
            self.casino.routes.last_round(turned_up=True)
        else:
            self.refuse("Cards are turned up only after a hand against computer players alone.")

    def action_guide(self) -> None:
        self.guide.toggle(at_the_start=self.shown.mid_round and not self.view.street)
        self.stop_dealing()
        self.redraw()

    @property
    def _out_of_chips(self) -> Chair | None:
        index = self.shown.out_of_chips
        return None if index is None else self.shown.seating.taken[index]

    def _turn(self, kind: type[Any]) -> View | None:
        """The player's view, if they are being asked for this kind of decision."""
        view = None if self.busy or self.viewpoint.showing_draw else self.view
        return view if view and isinstance(view.legal, kind) else None

    def _refuse_marking(self) -> None:
        if self._turn(Betting):
            key = self.key_hint("poker.raise", "").key
            self.refuse(f"To choose an amount, press {key} first.")
        elif any(street.draw for street in self.view.rules.streets):
            self.refuse("Cards are marked when it is your turn to draw.")
        else:
            self.refuse("There is no amount to choose just now.")

    def _plan(self, after_hand: AfterHand) -> None:
        """The same key again takes it back."""
        self.after_hand = "deal" if self.after_hand == after_hand else after_hand
        self.refuse("")

    async def _open_amount_at(self, size: str) -> None:
        await self.action_amount()
        if control := self.area.raising:
            await self.app.run_action(size, control)

    async def _show_cards(self) -> None:
        self.viewpoint.uncovered = self.shown.own_turn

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

    async def _stand_up(self, name: str) -> None:
        await self.feed.send(Stand(name))
        self.leave_if_short()
