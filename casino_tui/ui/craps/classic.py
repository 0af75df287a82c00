"""The live classic craps table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Key

from casino_tui.engine.craps import classic
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, decimal, dollars, parse_dollars
from casino_tui.engine.words import counted
from casino_tui.play.craps import classic as live
from casino_tui.store.craps import ClassicCrapsSitting
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.ui.art.dice import TUMBLE_FRAMES
from casino_tui.ui.craps.classic_felt import ClassicFelt, ClassicScene
from casino_tui.ui.craps.guide import CLASSIC_GUIDE
from casino_tui.ui.screens.base import Section
from casino_tui.ui.screens.table import FRAME_SECONDS, TableScreen
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar, Offer
from casino_tui.ui.widgets.lines import Lines

_LONGEST_STAKE = 18
_IN_DIGITS = "Type the stake in digits, such as 5 or 7.50."


class ClassicCrapsScreen(TableScreen):
    CSS_PATH = "craps.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,enter", "go", "Bet and roll, or skip an animation", id="classic.go"),
        Binding("f", "side('for')", "Bet for", id="classic.for"),
        Binding("a", "side('against')", "Bet against", id="classic.against"),
        Binding("up", "nudge(5)", "Stake $5 more", id="classic.more"),
        Binding("down", "nudge(-5)", "Stake $5 less", id="classic.less"),
        Binding("right", "nudge(1)", "Stake $1 more", id="classic.bit-more"),
        Binding("left", "nudge(-1)", "Stake $1 less", id="classic.bit-less"),
        Binding("backspace", "rub_out", "Rub out a digit of the stake", id="classic.rub-out"),
        Binding(
            "d", "double", "Double the stake, right after the point is set", id="classic.double"
        ),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._side: classic.Side = self.player.craps_side
        self._typed: str | None = None
        """The stake as the player has set it. None is their last one."""
        self._is_typing = False
        self._news = ""
        self._rolling: ClassicScene | None = None

    @property
    def player(self) -> Player:
        return self.save.player(live.sitting_of(self.save).player)

    @property
    def state(self) -> classic.State:
        return live.state_of(self.save)

    def compose(self) -> ComposeResult:
        yield Banner()
        yield ClassicFelt()
        yield Lines(id="prompt")
        yield KeyBar(classes="choices centred")
        yield KeyBar(classes="footer")

    def on_mount(self) -> None:
        self.redraw()

    async def arrive(self) -> None:
        if classic.is_broke(self.state):
            self._news = (
                f"You were down to {dollars(self.state.bankroll)}, so you start from scratch."
            )
            await self.casino.change(live.start_afresh)

    def help_sections(self) -> Sequence[Section]:
        return CLASSIC_GUIDE

    def farewell(self) -> Content:
        state = self.state
        return Content(
            f"{self.player.name} leaves with a bankroll of {dollars(state.bankroll)}.\n"
            f"{counted(state.wins, 'win')}, {counted(state.losses, 'loss', 'losses')}, "
            f"{counted(state.bets_for, 'bet')} for, {counted(state.bets_against, 'bet')} against."
        )

    def redraw(self) -> None:
        if not isinstance(self.save.table, ClassicCrapsSitting):
            return
        scene = self._rolling or self._scene()
        status = f"{self.player.name}  {dollars(scene.state.bankroll)}"
        self.query_one(Banner).show(Heading("Craps", ("Classic",), status))
        self.query_one(ClassicFelt).show(scene)
        prompt = Content.styled(self.refusal, "$bad") if self.refusal else self._prompt()
        self.query_one(Lines).show("" if self._rolling else prompt)
        self.query_one(".choices", KeyBar).show(() if self._rolling else self._choices())
        footer = {"help": "Help", "coach": "Coach", "last-round": "Last game", "leave": "Leave"}
        self.query_one(".footer", KeyBar).show(self.offers(footer))

    def _scene(self) -> ClassicScene:
        last, state = live.sitting_of(self.save).last, self.state
        ended = classic.GameEnded(game=last.game, net=last.net) if last else None
        news = self._news or ("" if last or state.game else "Pick a side and a stake, then roll.")
        if classic.is_broke(state):
            return ClassicScene(state, ended)
        return ClassicScene(state, ended, self._side, self._stake_if_any(), news=news)

    def _stake(self) -> int:
        if self._typed is None:
            return min(self.player.craps_stake, self.player.bankroll)
        if not self._typed:
            raise Refusal(_IN_DIGITS)
        return parse_dollars(self._typed)

    def _stake_if_any(self) -> int | None:
        with suppress(Refusal):
            return self._stake()
        return None

    def _prompt(self) -> Content:
        state, notes = self.state, []
        game, may_double = state.game, classic.legal(state).double
        if classic.is_broke(state):
            left, fresh = dollars(state.bankroll), dollars(classic.FRESH_BANKROLL)
            return Content(f"{left} cannot cover a stake. Next time you start again from {fresh}.")
        if game and may_double:
            notes.append("Double the stake?")
        elif game and classic.is_time_to_double(game):
            notes.append(classic.objection(state, classic.Double()) or "")
        elif self._is_typing:
            notes.append(f"Stake: {self._typed}_")
        elif not game and self._typed is None and self._stake() < self.player.craps_stake:
            notes.append("Your stake is cut to what is left.")
        if not self.save.settings.coach:
            return Content(" ".join(notes))
        side, point = (game.side, game.point) if game else (self._side, None)
        coach = f"You win {float(classic.chance_of_winning(side, point)):.1%}"
        coach += f" ({classic.chance_of_winning(side, point)})"
        if game and may_double:
            worth = round(classic.worth(side, point, game.stake))
            coach += f"; doubling is worth {dollars(worth, signed=True)}"
        return Content.assemble(" ".join([*notes, ""]), (f"{coach}.", "$gold"))

    def _choices(self) -> tuple[Offer, ...]:
        state = self.state
        if classic.is_broke(state):
            return (self.offer("classic.go", "Leave the table"),)
        if state.game and classic.legal(state).double:
            double = self.offer("classic.double", f"Double to {dollars(2 * state.game.stake)}")
            return double, self.offer("classic.go", f"Stay at {dollars(state.game.stake)} and roll")
        if state.game:
            return (self.offer("classic.go", "Roll"),)
        stake = self._stake_if_any()
        bet = f"Bet {dollars(stake, brief=True)} {self._side} and roll" if stake else "Bet and roll"
        other = "against" if self._side == "for" else "for"
        return (
            self.offer("classic.go", bet),
            self.offer(f"classic.{other}", other.capitalize()),
            Offer("0-9 ↑↓", "Stake", "nudge(5)"),
        )

    @property
    def _is_choosing(self) -> bool:
        return not self.busy and bool(classic.legal(self.state).stakes)

    def action_side(self, side: classic.Side) -> None:
        if self._is_choosing:
            self._side = side
            self._chosen()
        elif self.state.game and not self.busy:
            self.refuse("The side is fixed until this game is over.")

    def action_nudge(self, whole_dollars: int) -> None:
        if self._is_choosing:
            stakes = classic.legal(self.state).stakes
            wanted = (self._stake_if_any() or 0) + whole_dollars * DOLLAR
            self._typed, self._is_typing = decimal(min(max(wanted, stakes[0]), stakes[-1])), False
            self._chosen()
            if reason := classic.objection(
                self.state, classic.Stake(side=self._side, amount=wanted)
            ):
                self.refuse(reason)

    def on_key(self, event: Key) -> None:
        if event.character and event.character in "0123456789.,$-" and self._is_choosing:
            begun = (self._typed or "") if self._is_typing else ""
            self._typed, self._is_typing = (begun + event.character)[:_LONGEST_STAKE], True
            self._chosen()
        elif event.is_printable and self._is_choosing and event.key not in self.active_bindings:
            self._typed, self._is_typing = "", False
            self.refuse(_IN_DIGITS)

    def action_rub_out(self) -> None:
        if self._is_choosing:
            self._typed = (self._typed or "")[:-1] if self._is_typing else ""
            self._is_typing = True
            self._chosen()

    def _chosen(self) -> None:
        self.refusal = ""
        self.present()

    def go(self) -> None:
        if classic.is_broke(self.state):
            if self.gate.admits():
                self.action_leave()
        else:
            self.wager(self._roll if self.state.game else self._bet)

    def action_double(self) -> None:
        self.wager(self.casino.change, live.double)

    async def _bet(self) -> None:
        self._is_typing = False  # After a refusal, the next digit starts a new amount.
        stake = classic.Stake(side=self._side, amount=self._stake())
        await self._throw(
            classic.step(self.state, stake)[0], live.bet_and_roll, stake.side, stake.amount
        )
        self._typed = None

    async def _roll(self) -> None:
        await self._throw(self.state, live.roll)

    async def _throw(self, before: classic.State, step: Callable[..., Save], *args: Any) -> None:
        await self.casino.change(step, *args)
        self._news = ""
        for progress in self.frames(TUMBLE_FRAMES):
            self._rolling = ClassicScene(before, tumble=progress)
            self.redraw()
            await self.beat(FRAME_SECONDS)
        self._rolling = None
