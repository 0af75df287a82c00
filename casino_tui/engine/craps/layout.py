"""The bets that a table offers. To add one, write its definition and list it here."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from casino_tui.engine.craps import center_bets, line_bets
from casino_tui.engine.craps.bet import Bet
from casino_tui.engine.craps.rules import Rules

Definition = Callable[[Rules], Iterable[Bet]]

DEFINITIONS: list[Definition] = [
    line_bets.pass_line,
    line_bets.dont_pass,
    line_bets.come,
    line_bets.dont_come,
    line_bets.place,
    line_bets.buy,
    line_bets.lay,
    line_bets.big,
    center_bets.field,
    center_bets.hardways,
    center_bets.propositions,
    center_bets.hops,
    center_bets.fire,
    center_bets.all_tall_small,
]


def offered(rules: Rules) -> Mapping[str, Bet]:
    """The table's bets, by spot."""
    return _offered_at(id(rules), rules, tuple(DEFINITIONS))


@lru_cache(maxsize=32)
def _offered_at(identity: int, rules: Rules, definitions: tuple[Definition, ...]) -> dict[str, Bet]:
    # Keyed by identity first, since comparing two equal sets of rules is slow.
    return _offered(rules, definitions)


@lru_cache(maxsize=32)
def _offered(rules: Rules, definitions: tuple[Definition, ...]) -> dict[str, Bet]:
    return {bet.spot: bet for definition in definitions for bet in definition(rules)}
