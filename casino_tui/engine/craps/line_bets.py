"""The bets that race a number against the seven: the line, come, odds, place, buy and lay."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from casino_tui.engine.craps.bet import (
    BY_TRAVEL,
    COME_OUT,
    LOSE,
    NEVER,
    POINT_ON,
    PUSH,
    Backing,
    Bet,
    Pay,
    Throw,
    Travel,
    Verdict,
)
from casino_tui.engine.craps.dice import true_odds
from casino_tui.engine.craps.rules import Rules, fraction

EVEN_MONEY = Pay(Fraction(1))

Decide = Callable[[Throw], Verdict]


def _come_out(rules: Rules) -> dict[int, Pay]:
    totals = {7: EVEN_MONEY, 11: EVEN_MONEY, 2: LOSE, 3: LOSE, 12: LOSE}
    return {total: pay for total, pay in totals.items() if total not in rules.points}


def _dont_come_out(rules: Rules) -> dict[int, Pay]:
    return {2: EVEN_MONEY, 3: EVEN_MONEY, 12: EVEN_MONEY, 7: LOSE, 11: LOSE, rules.bar: PUSH}


def _on(number: int, ratio: Fraction = EVEN_MONEY.ratio) -> Decide:
    verdicts = {number: Pay(ratio), 7: LOSE}
    return lambda throw: verdicts.get(throw.total)


def _against(number: int, ratio: Fraction = EVEN_MONEY.ratio) -> Decide:
    verdicts = {7: Pay(ratio, on=str(number)), number: LOSE}
    return lambda throw: verdicts.get(throw.total)


def _by_point(come_out: dict[int, Pay], races: dict[int, Decide]) -> Decide:
    return lambda throw: races[throw.point](throw) if throw.point else come_out.get(throw.total)


def _travelling(come_out: dict[int, Pay], word: str) -> Decide:
    return lambda throw: come_out.get(throw.total) or Travel(f"{word} {throw.total}")


def _always(multiple: Fraction | int) -> Callable[[int | None], Fraction | int]:
    return lambda point: multiple


def pass_line(rules: Rules) -> Iterator[Bet]:
    flat = _by_point(_come_out(rules), {point: _on(point) for point in rules.points})
    yield Bet("pass", "Pass line", flat, made=COME_OUT, taken_down=COME_OUT, follows_point=True)
    yield Bet(
        "odds pass",
        "Pass odds",
        _by_point({}, {point: _on(point, true_odds(point)) for point in rules.points}),
        made=POINT_ON,
        small=True,
        follows_point=True,
        behind=Backing("pass", lambda point: rules.odds[point] if point else 0),
    )


def dont_pass(rules: Rules) -> Iterator[Bet]:
    if rules.crapless:
        return
    flat = _by_point(_dont_come_out(rules), {point: _against(point) for point in rules.points})
    yield Bet("dontpass", "Don't pass", flat, made=COME_OUT, follows_point=True)
    yield Bet(
        "odds dontpass",
        "Don't pass odds",
        _by_point({}, {point: _against(point, 1 / true_odds(point)) for point in rules.points}),
        made=POINT_ON,
        small=True,
        follows_point=True,
        behind=Backing("dontpass", lambda point: rules.lay_multiple(point) if point else 0),
    )


def come(rules: Rules) -> Iterator[Bet]:
    yield Bet("come", "Come", _travelling(_come_out(rules), "come"), made=POINT_ON)
    for number in rules.points:
        flat = f"come {number}"
        yield Bet(flat, f"Come {number}", _on(number), made=BY_TRAVEL, taken_down=NEVER)
        yield Bet(f"put {number}", f"Put {number}", _on(number), made=POINT_ON, becomes=flat)
        yield Bet(
            f"odds {flat}",
            f"Come {number} odds",
            _on(number, true_odds(number)),
            small=True,
            off_on_come_out=True,
            switchable=True,
            behind=Backing(flat, _always(rules.odds[number])),
        )


def dont_come(rules: Rules) -> Iterator[Bet]:
    if rules.crapless:
        return
    yield Bet(
        "dontcome", "Don't come", _travelling(_dont_come_out(rules), "dontcome"), made=POINT_ON
    )
    for number in rules.points:
        flat = f"dontcome {number}"
        yield Bet(flat, f"Don't come {number}", _against(number), made=BY_TRAVEL)
        yield Bet(
            f"odds {flat}",
            f"Don't come {number} odds",
            _against(number, 1 / true_odds(number)),
            small=True,
            switchable=True,
            behind=Backing(flat, _always(rules.lay_multiple(number))),
        )


def place(rules: Rules) -> Iterator[Bet]:
    for number in rules.points:
        yield Bet(
            f"place {number}",
            f"Place {number}",
            _on(number, fraction(rules.pays.place[number])),
            stays_up=True,
            off_on_come_out=True,
            switchable=True,
        )


def buy(rules: Rules) -> Iterator[Bet]:
    for number in rules.points:
        yield Bet(
            f"buy {number}",
            f"Buy {number}",
            _on(number, true_odds(number)),
            stays_up=True,
            off_on_come_out=True,
            switchable=True,
            commission=rules.commission_on("buy", Fraction(1)),
        )


def lay(rules: Rules) -> Iterator[Bet]:
    for number in () if rules.crapless else rules.points:
        ratio = 1 / true_odds(number)
        yield Bet(
            f"lay {number}",
            f"Lay {number}",
            _against(number, ratio),
            stays_up=True,
            switchable=True,
            commission=rules.commission_on("lay", ratio),
        )


def big(rules: Rules) -> Iterator[Bet]:
    for number in (6, 8):
        yield Bet(f"big {number}", f"Big {number}", _on(number), stays_up=True)
