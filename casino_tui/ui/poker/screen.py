"""One live table for every poker game: its keys, and the order in which things happen."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from casino_tui.engine.poker.actions import (
    Action,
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
from casino_tui.engine.poker.entry import OwnChips
from casino_tui.engine.poker.machine import step
from casino_tui.engine.poker.view import View
from casino_tui.play.poker import hands, seats
from casino_tui.play.poker.hands import hand_of, person_to_act, sitting_of
from casino_tui.store.poker import PokerSitting
from casino_tui.store.save import Save
from casino_tui.ui.poker import prompts, story
from casino_tui.ui.poker.amount import AmountControl
from casino_tui.ui.poker.guide import table_guide
from casino_tui.ui.poker.heading import heading
from casino_tui.ui.poker.motion import shots
from casino_tui.ui.poker.scene import Flight
from casino_tui.ui.poker.scoreboard import scores
from casino_tui.ui.poker.seats import SeatsDialog, add_chips
from casino_tui.ui.poker.stage import Stage
from casino_tui.ui.poker.vantage import Vantage
from casino_tui.ui.screens.base import Section
from casino_tui.ui.screens.dialogs import Choice, Question
from casino_tui.ui.screens.help import Sheet
from casino_tui.ui.screens.table import FRAME_SECONDS, TableScreen
from casino_tui.ui.widgets.banner import Banner
from casino_tui.ui.widgets.keybar import KeyBar, Offer

_THINKING_SECONDS = 0.35


class PokerScreen(TableScreen):
    CSS_PATH = "poker.tcss"
    AUTO_FOCUS = ""
    KEYED_WIDGETS = (AmountControl,)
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

    def __init__(self) -> None:
        super().__init__()
        self._banner, self._stage, self._footer = Banner(), Stage(), KeyBar(classes="footer")
        self._vantage = Vantage()
        self._felt_wanted = False

    def compose(self) -> ComposeResult:
        yield from (self._banner, self._stage, self._footer)

    def on_mount(self) -> None:
        self.redraw()

    def on_amount_control_changed(self, message: AmountControl.Changed) -> None:
        self.refusal = message.remark
        self.present()

    def help_sections(self) -> Sequence[Section]:
        return table_guide(self._sitting.ring)

    def unused_bindings(self) -> Collection[str]:
        draws = any(street.draw for street in self._sitting.ring.table.rules.streets)
        return () if draws else ("poker.left", "poker.right", "poker.lift")

    def farewell(self) -> Content:
        return prompts.farewell(self.save)

    @property
    def _sitting(self) -> PokerSitting:
        return sitting_of(self.save)

    @property
    def _view(self) -> View:
        return self._vantage.view(self.save)

    def redraw(self) -> None:
        scene, stage = self._vantage.scene(self.save, busy=self.busy), self._stage
        seen, moving = scene.view, self._vantage.moment is not None
        scored = seen.ended and (stage.roomy or not (moving or self._felt_wanted))
        playing = seen.seat is not None and not (seen.ended or self.busy)
        stage.coach(seen if playing else None, on=self.save.settings.coach)
        stage.show(scene, scores(self.save, seen) if scored else None, self.refusal)
        if stage.prompt.choosing:
            text, labels = stage.prompt.line(), stage.prompt.shortcuts()
            offers = self.offers(labels, stage.prompt)
            offers = (self.offer("confirm", "Commit"), *offers, self.offer("back", "Back"))
        else:
            asked = (
                prompts.LINGERING if self._vantage.lingering else prompts.asked(self.save, scene)
            )
            text, labels = prompts.waiting(seen) if moving else asked
            offers = self.offers(labels)
            if scene.cursor is not None:
                offers += (Offer("1-5", "Mark", "mark"),)
        stage.prompt.show(text)
        stage.choices.show(offers)
        self._banner.show(heading(self._sitting, seen))
        labels = {"help": "Help", "coach": "Coach", "poker.log": "Log"}
        if seen.ended and not stage.roomy:
            labels["poker.scores"] = "Felt" if scored else "Scores"
        leaving = "Set aside" if self._sitting.is_tournament and self._sitting.people else "Leave"
        self._footer.show(self.offers(labels | {"leave": leaving}))

    async def arrive(self) -> None:
        """Let the computer play until a person must decide, or the round ends."""
        while self._sitting.mid_round and person_to_act(self.save) is None:
            if not self.skipping:
                self.redraw()
            action = await asyncio.to_thread(hands.computer_action, self.save)
            await self.beat(0 if isinstance(action, Show) else _THINKING_SECONDS)
            await self._advance(hands.act, action)
        if self._sitting.mid_round:
            self.ring_bell()

    async def _advance(self, change: Callable[..., Save], *args: Any) -> None:
        """Save a step, and then show it."""
        shown = len(hand_of(self.save).log) if self._sitting.mid_round else 0
        await self.casino.change(change, *args)
        self._vantage.move_on(mid_round=self._sitting.mid_round)
        self._felt_wanted = False
        self._stage.prompt.close()
        for shot in () if self.skipping else shots(self._view, shown):
            if self.skipping:
                break
            for progress in self.frames(shot.frames):
                flights = tuple(each._replace(progress=progress) for each in shot.flights)
                await self._hold(shot.during, flights, FRAME_SECONDS)
            await self._hold(shot.after, (), shot.seconds)
        self._vantage.moment = None

    async def _hold(self, seen: View, flights: tuple[Flight, ...], seconds: float) -> None:
        self._vantage.moment = seen, flights
        self.redraw()
        await self.beat(seconds)

    async def _play(self, change: Callable[..., Save], *args: Any) -> None:
        await self._advance(change, *args)
        self.redraw()
        await self.wait_for_refresh()  # A thinking bot would hold up the answer to the key.
        if not self._vantage.lingering:
            await self.arrive()

    async def _decide(self, action: Action) -> None:
        step(hand_of(self.save), action)  # A refusal comes before any question.
        casino = not isinstance(self._sitting.ring.table.entry, OwnChips)
        if casino and (doubt := prompts.doubt(self._view, action)):
            question = Question("Are you sure?", doubt[0], [Choice("enter", doubt[1], "yes")])
            if not await self.app.push_screen_wait(question):
                return
        if isinstance(action, Discard) and action.cards and self._vantage.uncovered is not None:
            self._vantage.lingering = True
        await self._play(hands.act, action)

    async def _pass_on(self) -> None:
        self._vantage.cover()
        await self.arrive()

    async def _fast_forward(self) -> None:
        while self._sitting.ring.taken and not self.interrupted:
            played = await asyncio.to_thread(lambda: hands.play_out(hands.deal(self.save)))
            await self.casino.change(Save.but, table=played.table)
            await self._hold(self._view, (), 0)
        self._vantage.moment = None

    async def _reseat(self) -> None:
        await self.app.push_screen_wait(SeatsDialog())
        self._carry_on()

    async def _stand_up(self, chair: int) -> None:
        await self.casino.change(seats.leave, chair)
        self._carry_on()

    def _carry_on(self) -> None:
        if not self._sitting.people or len(self._sitting.ring.taken) < 2:
            self.call_next(self.action_leave)

    def _turn(self, kind: type[Any]) -> View | None:
        """The player's view, if they are being asked for this kind of decision."""
        seen = None if self.busy or self._vantage.lingering else self._view
        return seen if seen and isinstance(seen.legal, kind) else None

    def go(self) -> None:
        turn = person_to_act(self.save)
        if self._vantage.lingering:
            self.wager(self._pass_on)
        elif self._turn(Showing):
            self.wager(self._decide, Muck())
        elif turn is not None and self._view.seat is None:
            if self.gate.admits():  # A held key must not uncover the next player's cards.
                self._vantage.uncovered, self.refusal = turn, ""
                self.present()
        elif self._sitting.mid_round:
            self.refuse("It is your turn: choose one of the keys below.")
        elif self._sitting.ring.taken:
            self.wager(self._play, hands.deal)
        elif self.gate.admits():
            self.action_leave()

    def action_call(self) -> None:
        self._bet(Call())

    def action_fold(self) -> None:
        if self._sitting.is_tournament and not self._sitting.people:
            self.perform(self._fast_forward)
        else:
            self._bet(Fold())

    def _bet(self, action: Action) -> None:
        if self._turn(Betting):
            self.wager(self._decide, action)
        elif not self.busy and self._sitting.mid_round:
            self.refuse("There is no betting just now.")

    def action_amount(self) -> None:
        seen = self._turn(Betting)
        if seen and isinstance(seen.legal, Betting) and seen.legal.least is not None:
            self._stage.prompt.open(seen, seen.legal)
            self.refusal = ""
            self.present()
        else:
            self._bet(Raise(to=0))  # To be told why not.

    def action_confirm(self) -> None:
        if self._stage.prompt.choosing:
            self.wager(lambda: self._decide(Raise(to=self._stage.prompt.chips())))
        elif seen := self._turn(Drawing):
            cards = tuple(seen.cards[at] for at in sorted(self._vantage.marked))
            self.wager(self._decide, Discard(cards=cards))
        elif (broke := self._broke()) is not None:
            self.wager(add_chips, self.casino, broke)

    def action_back(self) -> None:
        if self._stage.prompt.choosing:
            self._stage.prompt.close()
            self.refusal = ""
            self.present()
        elif (broke := self._broke()) is not None:
            self.wager(self._stand_up, broke)
        elif self._vantage.uncovered is not None:
            self.perform(self._pass_on)
        elif len(self._sitting.people) < 2 or not self._sitting.mid_round:
            super().action_back()  # One Esc too many at the cover must not send friends away.

    def _broke(self) -> int | None:
        return None if self._sitting.mid_round else prompts.out_of_chips(self._sitting)

    def action_point(self, by: int) -> None:
        if seen := self._turn(Drawing):
            self._vantage.cursor = (self._vantage.cursor + by) % len(seen.cards)
            self.redraw()

    def action_mark(self, card: int | None = None) -> None:
        if self._turn(Drawing):
            self._vantage.cursor = self._vantage.cursor if card is None else card
            self._vantage.marked ^= {self._vantage.cursor}
            self.present()

    def action_seats(self) -> None:
        if self._turn(Showing):
            self.wager(self._decide, Show())
        elif self._sitting.is_tournament:
            self.refuse("A tournament's seats are fixed. Leaving sets it aside for later.")
        elif self._sitting.mid_round:
            self.refuse("Seats change between rounds.")
        else:
            self.perform(self._reseat)

    def action_scores(self) -> None:
        self._felt_wanted = not self._felt_wanted
        self.redraw()

    def action_log(self) -> None:
        seen = self._vantage.scene(self.save, busy=self.busy).view
        self.app.push_screen(
            Sheet("Log", [("This round", Content("\n").join(story.log_lines(seen)))])
        )
