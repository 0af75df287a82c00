"""What craps bets were worth on average, beside what the dice made of them. Exact, in cents."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from casino_tui.analysis.edges import expected_cost
from casino_tui.engine.craps import classic
from casino_tui.engine.craps.events import BetMade, BetSettled, BetTakenDown, Event
from casino_tui.engine.craps.table import State


class BetResult(NamedTuple):
    """One bet, or all the bets of one kind."""

    bet: str
    expected: Fraction
    net: int


def first_stake(game: classic.Game) -> int:
    return game.stake // 2 if game.doubled else game.stake


def classic_results(game: classic.Game, net: int) -> list[BetResult]:
    """The stake and, judged with the point known, its doubling."""
    stake, title = first_stake(game), game.side.capitalize()
    if not game.doubled:
        return [BetResult(title, classic.worth(game.side, None, stake), net)]
    return [
        BetResult(title, classic.worth(game.side, None, stake), net // 2),
        BetResult("Doubling", classic.worth(game.side, game.point, stake), net // 2),
    ]


def doubling_cost(game: classic.Game, bankroll: int) -> Fraction:
    """What the player's answer to the offer to double gave up, against the better answer."""
    offered = classic.Game(side=game.side, stake=first_stake(game), rolls=game.rolls[:1])
    state = classic.State(bankroll=bankroll, game=offered)
    if not (game.doubled or len(game.rolls) > 1) or not classic.legal(state).double:
        return Fraction(0)
    gain = classic.worth(game.side, game.point, offered.stake)
    return max(Fraction(0), -gain if game.doubled else gain)


def casino_results(before: State, events: Iterable[Event], seat: int) -> list[BetResult]:
    """A seat's part in some events that began at `before`, a result for each."""
    return [
        BetResult(
            before.bets[event.spot].title,
            -expected_cost(before.rules, before.puck.point, [event]),
            event.net if isinstance(event, BetSettled) else 0,
        )
        for event in events
        if isinstance(event, BetMade | BetSettled | BetTakenDown) and event.seat == seat
    ]


def totals_by_bet(results: Iterable[BetResult]) -> list[BetResult]:
    """One result for each bet, the costliest first."""
    sums: dict[str, BetResult] = {}
    for bet, expected, net in results:
        so_far = sums.get(bet, BetResult(bet, Fraction(0), 0))
        sums[bet] = BetResult(bet, so_far.expected + expected, so_far.net + net)
    return sorted(sums.values(), key=lambda result: result.expected)
