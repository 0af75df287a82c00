"""What craps bets were worth on average, beside what the dice made of them. Exact, in cents."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from casino_tui.analysis.edges import expected_cost
from casino_tui.engine.craps import classic
from casino_tui.engine.craps.events import BetMade, BetSettled, BetTakenDown, Event
from casino_tui.engine.craps.table import State


class Account(NamedTuple):
    """One bet, or all the bets of one kind."""

    bet: str
    expected: Fraction
    net: int


def first_stake(game: classic.Game) -> int:
    return game.stake // 2 if game.doubled else game.stake


def classic_accounts(game: classic.Game, net: int) -> list[Account]:
    """The stake and, judged with the point known, its doubling."""
    stake, title = first_stake(game), game.side.capitalize()
    if not game.doubled:
        return [Account(title, classic.worth(game.side, None, stake), net)]
    return [
        Account(title, classic.worth(game.side, None, stake), net // 2),
        Account("Doubling", classic.worth(game.side, game.point, stake), net // 2),
    ]


def doubling_cost(game: classic.Game, bankroll: int) -> Fraction:
    """What the player's answer to the offer to double gave up, against the better answer."""
    offered = classic.Game(side=game.side, stake=first_stake(game), rolls=game.rolls[:1])
    state = classic.State(bankroll=bankroll, game=offered)
    if not (game.doubled or len(game.rolls) > 1) or not classic.legal(state).double:
        return Fraction(0)
    gain = classic.worth(game.side, game.point, offered.stake)
    return max(Fraction(0), -gain if game.doubled else gain)


def casino_accounts(before: State, events: Iterable[Event], seat: int) -> list[Account]:
    """A seat's part in some events that began at `before`, an account for each."""
    return [
        Account(
            before.bets[event.spot].title,
            -expected_cost(before.rules, before.puck.point, [event]),
            event.net if isinstance(event, BetSettled) else 0,
        )
        for event in events
        if isinstance(event, BetMade | BetSettled | BetTakenDown) and event.seat == seat
    ]


def merged(accounts: Iterable[Account]) -> list[Account]:
    """One account for each bet, the costliest first."""
    sums: dict[str, Account] = {}
    for bet, expected, net in accounts:
        so_far = sums.get(bet, Account(bet, Fraction(0), 0))
        sums[bet] = Account(bet, so_far.expected + expected, so_far.net + net)
    return sorted(sums.values(), key=lambda account: account.expected)
