"""The live casino craps table."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Click, Key
from textual.widgets import Label

from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import Refill
from casino_tui.engine.craps.events import BetSettled, BetTravelled
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars
from casino_tui.formats.craps.words import actions_of, parse_order, split_words
from casino_tui.protocol.casino_craps import (
    CasinoCrapsUpdate,
    OwnSeat,
    PlaceBets,
    RollDice,
    UndoBets,
)
from casino_tui.protocol.connection import TableFeed
from casino_tui.ui.art.dice import TUMBLE_FRAMES
from casino_tui.ui.craps import prompts
from casino_tui.ui.craps.calls import told
from casino_tui.ui.craps.chip_tray import Chips, ChipTray, chips_for
from casino_tui.ui.craps.felt.casino import CasinoFelt, view_shown
from casino_tui.ui.craps.help_text import casino_help
from casino_tui.ui.craps.roll_log import LastRoll
from casino_tui.ui.craps.scene import Scene
from casino_tui.ui.craps.selected_bet import Actions, SelectedBet
from casino_tui.ui.craps.typed_line import ROLL, TypedLine
from casino_tui.ui.screens.base import Section
from casino_tui.ui.screens.table import FRAME_SECONDS, TableScreen
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines

_CALL_SECONDS = 0.45
_BET_SECONDS = 0.5
_SETTLING_SECONDS = 2.5
_RIGHT_BUTTON = 3


class CasinoCrapsScreen(TableScreen[CasinoCrapsUpdate]):
    CSS_PATH = "craps.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "go", "Roll the dice, or skip an animation", id="go"),
        Binding("left", "move(-1, 0)", "Move over the felt", id="craps.left", key_display="arrows"),
        Binding("right", "move(1, 0)", id="craps.right"),
        Binding("up", "move(0, -1)", id="craps.up"),
        Binding("down", "move(0, 1)", id="craps.down"),
        Binding("enter", "bet", "Add the chip in hand to this spot", id="craps.bet"),
        Binding("b", "next_view", "Show the other bets", id="craps.view"),
        Binding("c", "next_chip", "Take the next size of chip", id="craps.chip"),
        # With priority, so that the letters right behind it reach the line and not the felt.
        Binding("colon", "type", "Type a bet", id="craps.type", priority=True),
        Binding("f", "odds", "Take or lay full odds", id="craps.odds"),
        Binding("p", "press", "Press: double this bet", id="craps.press"),
        Binding("x,backspace,delete", "down", "Take this bet down", id="craps.take-down"),
        Binding("t", "switch", "Turn this bet on or off", id="craps.switch"),
        Binding("u", "undo", "Undo, back to the last roll", id="craps.undo"),
        Binding("r", "repeat", "Repeat your last bets", id="craps.repeat"),
        Binding("tab,n", "next_player", "Let the next player bet", id="craps.player"),
        Binding("l", "log", "List the last roll, bet by bet", id="craps.log"),
        Binding("s", "seats", "Join or leave, between rolls", id="craps.seats"),
        Binding("w", "refill", "Refill an empty wallet", id="craps.refill"),
    ]

    def __init__(self, feed: TableFeed[CasinoCrapsUpdate]) -> None:
        super().__init__(feed)
        state, own_seats = self.shown.state, self.shown.own_seats
        self.cursor = "pass"
        self.chips = Chips(chips_for(state.rules), in_hand=state.rules.minimum)
        self._player = next((own.player for own in own_seats if own.seat == state.shooter), "")
        """Whose turn it is to bet, of those at this keyboard."""
        self._rolling: Scene | None = None
        """The frame on show while a roll that is already saved is being played out."""

    @property
    def bettor(self) -> OwnSeat:
        own_seats = self.shown.own_seats
        return next((own for own in own_seats if own.player == self._player), own_seats[0])

    @property
    def spot(self) -> SelectedBet:
        return SelectedBet(self.shown.state, self.bettor.seat, self.cursor)

    def compose(self) -> ComposeResult:
        yield Banner()
        yield CasinoFelt()
        yield Lines(id="about")
        with Horizontal(id="chips"):
            yield ChipTray()
            yield KeyBar(id="moves")
        with Horizontal(id="typing"):
            yield Label(" Bet: ", classes="heading")
            yield TypedLine()
        yield KeyBar(classes="footer")

    def on_mount(self) -> None:
        self.redraw()
        self.call_after_refresh(self._prepare_help)

    def _prepare_help(self) -> None:
        # The edges of fire and all take a moment, so they are worked out before they are asked for.
        self.run_worker(partial(casino_help, self.shown.state.rules), thread=True)

    def help_sections(self) -> Sequence[Section]:
        return casino_help(self.shown.state.rules)

    def unused_bindings(self) -> Collection[str]:
        return ("craps.player",) if len(self.shown.own_seats) == 1 else ()

    def redraw(self) -> None:
        scene = self._rolling or self.scene
        rules, player = scene.state.rules, scene.state.seats[scene.seat]
        status = f"{player.name}  {dollars(player.rack)} + {dollars(player.felt)} on the felt"
        self.query_one(Banner).show(Heading("Craps", (rules.title, rules.odds_sign), status))
        self.query_one(CasinoFelt).show(scene)
        self.query_one(ChipTray).show(self.chips)
        about, moves, footer = self._prompt()
        if self.refusal and not self._rolling:
            about = Content.styled(self.refusal, "$bad")
        self.query_one("#about", Lines).show(about)
        self.query_one("#moves", KeyBar).show(moves)
        self.query_one(".footer", KeyBar).show(footer)

    def _prompt(self) -> prompts.Prompt:
        if self._rolling:
            return prompts.while_rolling(self)
        if self.has_class("-typing"):
            return prompts.while_typing(self, self.query_one(TypedLine))
        return prompts.while_betting(self, self.shown, self.bettor, self.spot, self.chips.in_hand)

    @property
    def scene(self) -> Scene:
        update = self.shown
        scene = Scene(update.state, self.bettor.seat, update.last_roll, self.cursor, won=update.won)
        return scene._replace(shows_results=not update.has_new_bets)

    def go(self) -> None:
        self.send(RollDice())

    async def catch_up(self) -> None:
        while self.feed.waiting:
            if self.feed.waiting[0].rolls == self.shown.rolls:
                self.feed.advance()
            else:
                await self._show_roll()

    async def _show_roll(self) -> None:
        self.cursor = self.scene.open_family or self.cursor
        before = self.scene._replace(events=(), telling=True, shows_results=True)
        events = self.feed.advance().last_roll
        bets = [
            n for n, each in enumerate(events, 1) if isinstance(each, BetSettled | BetTravelled)
        ]
        pause = min(_BET_SECONDS, _SETTLING_SECONDS / max(len(bets), 1))
        for progress in self.frames(TUMBLE_FRAMES):
            await self._hold(before._replace(tumble=progress), FRAME_SECONDS)
        for count in [1, *bets] if bets else []:
            await self._hold(
                before._replace(events=events[:count]), pause if count > 1 else _CALL_SECONDS
            )
        self._rolling = None

    async def _hold(self, frame: Scene, seconds: float) -> None:
        if not self.skipping:
            self._rolling = frame
            self.redraw()
            await self.pause(seconds)

    def _make(self, spell_out: Callable[[], Actions]) -> None:
        async def make() -> None:
            await self.feed.send(PlaceBets(self.bettor.player, spell_out()))
            self._stop_typing()

        self.wager(make)

    def action_move(self, dx: int, dy: int) -> None:
        plan = self.query_one(CasinoFelt).layout_for(self.scene)
        self.cursor = plan.neighbour(self.cursor, dx, dy)
        self.refuse("")

    def action_next_view(self) -> None:
        views = self.query_one(CasinoFelt).views(self.scene)
        self.action_view((view_shown(views, self.scene) + 1) % len(views))

    def action_view(self, index: int) -> None:
        self.cursor = self.query_one(CasinoFelt).views(self.scene)[index].first_spot
        self.refuse("")

    def action_pick(self, cell: str) -> None:
        self.cursor, click = cell, self.casino.presses.current
        self._stop_typing()
        if isinstance(click, Click) and click.button == _RIGHT_BUTTON:
            self.action_down()
        else:
            self.action_bet()

    def action_bet(self) -> None:
        if self.spot.is_family:
            self.cursor = self.spot.bets[0]
            self.refuse("")
        else:
            self._make(lambda: self.spot.bet(self.chips.in_hand))

    def action_odds(self) -> None:
        self._make(self.spot.odds)

    def action_press(self) -> None:
        self._make(self.spot.press)

    def action_down(self) -> None:
        self._make(self.spot.down)

    def action_switch(self) -> None:
        self._make(self.spot.switch)

    def action_repeat(self) -> None:
        bettor = self.bettor
        self._make(lambda: shorthands.repeat(self.shown.state, bettor.seat, bettor.last_bets))

    def action_refill(self) -> None:
        self._make(lambda: (Refill(seat=self.bettor.seat),))

    def action_undo(self) -> None:
        self.send(UndoBets(self.bettor.player))

    def action_seats(self) -> None:
        self.perform(self.change_seats)

    def on_key(self, event: Key) -> None:
        if event.key in ("1", "2", "3", "4", "5"):
            self.action_chip(int(event.key) - 1)

    def action_chip(self, index: int) -> None:
        if index < len(self.chips.worths):
            self.chips = self.chips._replace(in_hand=self.chips.worths[index])
            self.refuse("")

    def action_next_chip(self) -> None:
        worths, in_hand = self.chips
        self.action_chip((worths.index(in_hand) + 1) % len(worths))

    def action_next_player(self) -> None:
        if not self.busy:
            self._player, self.refusal = self.shown.own_seat_after(self.bettor).player, ""
            self.present()

    def action_log(self) -> None:
        if not self.busy:
            self.app.push_screen(LastRoll(told(self.shown.state, self.shown.last_roll)))

    def action_type(self) -> None:
        if not self._rolling:
            self.add_class("-typing")
            self.query_one(TypedLine).begin(self.shown.state, self.bettor.seat)
            self.refuse("")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("move", "type") or not self.has_class("-typing")

    def on_input_changed(self) -> None:
        self.refuse("")

    def on_input_submitted(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        line, state = self.query_one(TypedLine).value, self.shown.state
        if not line.strip():
            self.action_back()
        elif line.strip().lower() == ROLL:
            self._stop_typing()
            self.go()
        else:
            self._make(lambda: _typed(line, state, self.bettor.seat))

    def action_back(self) -> None:
        if self.has_class("-typing"):
            self._stop_typing()
            self.refuse("")
        elif family := self.scene.open_family:
            self.cursor = family
            self.refuse("")
        else:
            super().action_back()

    def _stop_typing(self) -> None:
        if self.has_class("-typing"):
            self.remove_class("-typing")
            self.set_focus(None)


def _typed(line: str, state: State, seat: int) -> Actions:
    if split_words(line)[:1] == [ROLL]:
        raise Refusal("Here the dice choose for themselves: type just 'roll'.")
    return actions_of(parse_order(line, state.bets, also=[ROLL]), state, seat)
