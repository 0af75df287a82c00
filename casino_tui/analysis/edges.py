"""Each craps bet's payouts and exact house edge, worked out from the definition that settles it.

A bet is a small Markov chain over its spot, the point and its marks, solved here in fractions.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from casino_tui.engine.craps.bet import Bet, Mark, Marks, Pay, Puck, Throw, Travel, next_point
from casino_tui.engine.craps.dice import DISTINCT_THROWS, THROWS
from casino_tui.engine.craps.events import BetMade, BetSettled, BetTakenDown, Event
from casino_tui.engine.craps.layout import offered
from casino_tui.engine.craps.rules import Rules, fraction
from casino_tui.engine.words import listed

_Position = tuple[Bet, int | None, Marks]
_THROWS = [(dice, sum(dice), ways) for dice, ways in DISTINCT_THROWS.items()]
# Fire and all take up to half a second to solve. Paying no more than this, they favour the house.
_USUAL_FIRE = {4: 24, 5: 249, 6: 999}
_USUAL_ALL = 150


class Price(NamedTuple):
    edge: Fraction
    """Expected loss over money put up, per bet decided. A push counts as decided."""
    payouts: dict[Fraction, tuple[str, ...]]
    """Each ratio that the bet can win, lowest first, and what it is paid on."""

    @property
    def pays(self) -> str:
        """`7:6`, or `1:1; 2:1 on 2; 3:1 on 12`."""
        if len(self.payouts) == 1:
            return ratio_text(*self.payouts)
        return "; ".join(
            ratio_text(ratio) + (f" on {listed(on, 'or')}" if len(on) < 4 else "")
            for ratio, on in self.payouts.items()
        )


def ratio_text(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def percent(share: Fraction) -> str:
    return f"{float(share):.2%}"


def price(rules: Rules, spot: str, point: int | None = None) -> Price:
    """The price of a bet with that point on, or with None when it is first made."""
    bet = offered(rules)[spot]
    if not bet.follows_point:
        return _price(rules, bet, None)
    if point or bet.made.is_open(Puck()):
        return _price(rules, bet, point)
    # It can only be made with a point on, so it has a price for each.
    each = [_price(rules, bet, point) for point in rules.points]
    lines = ((ratio, on) for one in each for ratio, ons in one.payouts.items() for on in ons)
    return Price(max(one.edge for one in each), _pay_table(lines))


def can_be_beaten(rules: Rules) -> bool:
    """Whether any way of betting favours the player.

    Expectations add up, so a combination can gain only if one of its bets does.
    """
    fire = rules.pays.fire.items()
    known_to_lose = {
        "fire": all(fraction(ratio) <= _USUAL_FIRE.get(points, -1) for points, ratio in fire),
        "all": fraction(rules.pays.all) <= _USUAL_ALL,
    }
    spots = [spot for spot, bet in offered(rules).items() if bet.is_made_by_hand]
    return any(price(rules, spot).edge < 0 for spot in spots if not known_to_lose.get(spot))


def expected_cost(rules: Rules, point: int | None, events: Iterable[Event]) -> Fraction:
    """The cents that some bets were expected to cost, whatever the dice then did.

    `point` is the one that was on as they were made. A bet costs its edge when it is made and
    again whenever it wins and stays up, and gets back what is left of that if it comes down.
    """
    cost = Fraction(0)
    for event in events:
        if isinstance(event, BetMade):
            cost += (event.amount + event.fee) * price(rules, event.spot, point).edge
        elif isinstance(event, BetSettled) and event.stays_up:
            cost += event.amount * price(rules, event.spot, point).edge
        elif isinstance(event, BetTakenDown):
            cost -= event.amount * price(rules, event.spot, point).edge
    return cost


def _pay_table(lines: Iterable[tuple[Fraction, str]]) -> dict[Fraction, tuple[str, ...]]:
    table: dict[Fraction, tuple[str, ...]] = defaultdict(tuple)
    for ratio, on in sorted(set(lines), key=lambda line: (line[0], len(line[1]), line[1])):
        table[ratio] += (on,)
    return dict(table)


class _Equation:
    """`weight` x a position's worth = `gain` + the sum of `ways` x each next position's worth."""

    def __init__(self) -> None:
        self.weight: Fraction | int = len(THROWS)
        self.gain: Fraction | int = 0
        self.ways: dict[_Position, Fraction | int] = defaultdict(int)


@lru_cache(maxsize=1024)
def _price(rules: Rules, bet: Bet, point: int | None) -> Price:
    bets, points = offered(rules), rules.points
    equations: dict[_Position, _Equation] = {}
    leads_to: dict[_Position, set[_Position]] = defaultdict(set)
    wins: set[tuple[Fraction, str]] = set()
    start: _Position = (bet, point, ())
    queue = [start]
    for position in queue:
        here, point, marks = position
        equation = equations[position] = _Equation()
        paid: Counter[tuple[Pay, int]] = Counter()
        for dice, total, ways in _THROWS:
            verdict = here.decide(Throw(dice, total, point, marks))
            if isinstance(verdict, Pay):
                paid[verdict, total] += ways
                continue
            then = (
                bets[verdict.spot] if isinstance(verdict, Travel) else here,
                next_point(point, total, points) if bet.follows_point else None,
                verdict.marks if isinstance(verdict, Mark) else marks,
            )
            equation.ways[then] += ways
        for (pay, total), ways in paid.items():
            equation.gain += ways * here.gain(pay)
            if pay.ratio > 0:
                wins.add((pay.ratio, pay.on or str(total)))
        for then in equation.ways:
            if then not in leads_to and then != start:
                queue.append(then)
            leads_to[then].add(position)
    return Price(-_worth(equations, leads_to) / (1 + bet.fee_rate), _pay_table(wins))


def _worth(
    equations: dict[_Position, _Equation], leads_to: dict[_Position, set[_Position]]
) -> Fraction:
    """Solve for the first position, by substituting the others away, furthest first."""
    while True:
        position, solved = equations.popitem()
        weight = solved.weight - solved.ways.pop(position, 0)
        if not equations:
            return Fraction(solved.gain, weight)
        for earlier in leads_to[position]:
            if equation := equations.get(earlier):
                share = Fraction(equation.ways.pop(position), weight)
                equation.gain += share * solved.gain
                for then, ways in solved.ways.items():
                    equation.ways[then] += share * ways
                    leads_to[then].add(earlier)
