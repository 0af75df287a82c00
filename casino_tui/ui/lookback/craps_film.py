"""A game of classic craps, or a shooter's rolls, step by step."""

from collections.abc import Sequence
from itertools import accumulate

from casino_tui.catalog.games import CRAPS, TITLES
from casino_tui.coach.craps_review import (
    BetResult,
    casino_results,
    classic_results,
    doubling_cost,
    first_stake,
    totals_by_bet,
)
from casino_tui.engine.craps import classic
from casino_tui.engine.money import dollars
from casino_tui.ui.craps.classic_felt import ClassicFelt, ClassicScene
from casino_tui.ui.craps.felt.casino import CasinoFelt
from casino_tui.ui.craps.guide import CLASSIC_GUIDE, casino_guide
from casino_tui.ui.craps.scene import Scene
from casino_tui.ui.lookback.craps_steps import CasinoStep, ClassicStep
from casino_tui.ui.lookback.film import Film, Frame, Line
from casino_tui.ui.lookback.words import beside
from casino_tui.ui.screens.base import Section


class ClassicFilm(Film):
    title = TITLES[CRAPS]

    def __init__(self, steps: Sequence[ClassicStep], details: tuple[str, ...]) -> None:
        self._steps, self.details, self.length = steps, details, len(steps)
        self._game = _scene(steps[-1]).game

    def frame(self, index: int) -> Frame:
        step = self._steps[index]
        scene = _scene(step)
        assert scene.game
        if index in self.decisions:
            line = self._on_doubling()
        else:
            accounts = classic_results(scene.game, scene.last.net if scene.last else 0)
            line = Line(beside(accounts, settled=scene.last is not None), "bold")
        return Frame(ClassicFelt, scene, step.name, (line,))

    @property
    def decisions(self) -> dict[int, bool]:
        offers = (n for n, step in enumerate(self._steps[:-1]) if classic.legal(step.after).double)
        assert self._game
        return dict.fromkeys(offers, doubling_cost(self._game, self._steps[0].after.bankroll) > 0)

    def guide(self) -> Sequence[Section]:
        return CLASSIC_GUIDE

    def _on_doubling(self) -> Line:
        game = self._game
        assert game
        gain = round(classic.worth(game.side, game.point, first_stake(game)))
        worth = f"On a {game.point} it {'gains' if gain > 0 else 'costs'} {dollars(abs(gain))}"
        choice = "Doubled" if game.doubled else "Did not double"
        if self.mistakes:
            return Line(f"✗ {choice}. {worth} on average.", "bold $bad")
        return Line(f"✓ {choice}, as the coach would. {worth} on average.", "$good")


class CasinoFilm(Film):
    title = TITLES[CRAPS]

    def __init__(self, steps: Sequence[CasinoStep], details: tuple[str, ...]) -> None:
        self._steps, self.details, self.length = steps, details, len(steps)
        self._accounts: dict[int, list[list[BetResult]]] = {}

    def frame(self, index: int) -> Frame:
        _, events, state, seat = self._steps[index]
        player, accounts = state.seats[seat], self._accounts_of(seat)[index]
        status = f"{player.name}  {dollars(player.rack)} + {dollars(player.felt)} on the felt"
        bets = " · ".join(
            f"{bet} {_signed(round(expected))} / {_signed(net)}" for bet, expected, net in accounts
        )
        bets = bets and f"Expected / happened: {bets}"
        settled = any(each.net for each in accounts) or not player.wagers
        total = Line(beside(accounts, settled=settled) if accounts else "No bet so far.", "bold")
        return Frame(CasinoFelt, Scene(state, seat, events), status, (total, Line(bets, "$muted")))

    def guide(self) -> Sequence[Section]:
        return casino_guide(self._steps[0].after.rules)

    def _accounts_of(self, seat: int) -> list[list[BetResult]]:
        """As they stand after each step."""
        if seat not in self._accounts:
            each = (casino_results(step.before, step.events, seat) for step in self._steps)
            self._accounts[seat] = list(
                map(totals_by_bet, accumulate(each, lambda a, b: totals_by_bet(a + b)))
            )
        return self._accounts[seat]


def craps_film(steps: Sequence[ClassicStep | CasinoStep], details: tuple[str, ...]) -> Film:
    """The steps are all of one kind."""
    if games := [step for step in steps if isinstance(step, ClassicStep)]:
        return ClassicFilm(games, details)
    return CasinoFilm([step for step in steps if isinstance(step, CasinoStep)], details)


def _scene(step: ClassicStep) -> ClassicScene:
    ended = (event for event in step.events if isinstance(event, classic.GameEnded))
    return ClassicScene(step.after, next(ended, None))


def _signed(cents: int) -> str:
    return dollars(cents, signed=True)
