"""The bets in the middle of the table: the field, hardways, one-roll bets and side bets."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from casino_tui.engine.craps.bet import (
    AFTER_SEVEN,
    LOSE,
    NEW_SHOOTER,
    Bet,
    Mark,
    Pay,
    Throw,
    Verdict,
)
from casino_tui.engine.craps.dice import DISTINCT_THROWS, TOTALS, Dice
from casino_tui.engine.craps.rules import FIRE_POINTS, Rules, fraction
from casino_tui.engine.words import counted

SMALL = (2, 3, 4, 5, 6)
TALL = (8, 9, 10, 11, 12)
HORN = (2, 3, 11, 12)

Payouts = dict[int, Fraction]


def _one_roll(*parts: Payouts) -> Callable[[Throw], Pay]:
    """A stake split evenly over the parts, each of which pays on its totals and else loses."""
    pays = {
        total: Pay(Fraction(sum(part.get(total, LOSE.ratio) for part in parts), len(parts)))
        for total in TOTALS
    }
    return lambda throw: pays[throw.total]


def field(rules: Rules) -> Iterator[Bet]:
    payouts = {total: fraction(ratio) for total, ratio in rules.pays.field.items()}
    yield Bet("field", "Field", _one_roll(payouts))


def hardways(rules: Rules) -> Iterator[Bet]:
    def decide(number: int, win: Pay, throw: Throw) -> Verdict:
        if throw.total not in (number, 7):
            return None
        return win if throw.dice[0] == throw.dice[1] else LOSE

    for number, ratio in sorted(rules.pays.hard.items()):
        yield Bet(
            f"hard {number}",
            f"Hard {number}",
            partial(decide, number, Pay(fraction(ratio))),
            small=True,
            stays_up=True,
            off_on_come_out=not rules.hardways_on_come_out,
            switchable=True,
        )


def propositions(rules: Rules) -> Iterator[Bet]:
    pays = rules.pays
    seven = {7: fraction(pays.seven)}
    craps = dict.fromkeys((2, 3, 12), fraction(pays.craps))
    ratios = (pays.two, pays.three, pays.yo, pays.twelve)
    horn = {total: {total: fraction(ratio)} for total, ratio in zip(HORN, ratios, strict=True)}
    for spot, title, parts in (
        ("seven", "Any seven", [seven]),
        ("craps", "Any craps", [craps]),
        ("two", "Two", [horn[2]]),
        ("three", "Three", [horn[3]]),
        ("yo", "Yo", [horn[11]]),
        ("twelve", "Twelve", [horn[12]]),
        ("hilo", "Hi-lo", [horn[2], horn[12]]),
        ("horn", "Horn", [*horn.values()]),
        *((f"hornhigh {n}", f"Horn high {n}", [*horn.values(), horn[n]]) for n in HORN),
        ("world", "World", [*horn.values(), seven]),
        ("ce", "C&E", [craps, horn[11]]),
    ):
        yield Bet(spot, title, _one_roll(*parts), small=True)


def hops(rules: Rules) -> Iterator[Bet]:
    def decide(dice: Dice, win: Pay, throw: Throw) -> Verdict:
        return win if throw.dice in (dice, dice[::-1]) else LOSE

    for low, high in DISTINCT_THROWS:
        win = Pay(fraction(rules.pays.hop_pair if low == high else rules.pays.hop))
        hop = partial(decide, (low, high), win)
        yield Bet(f"hop {low} {high}", f"Hop {low}-{high}", hop, small=True)


def fire(rules: Rules) -> Iterator[Bet]:
    if "fire" not in rules.side_bets:
        return
    pays = {
        count: Pay(fraction(ratio), on=counted(count, "point"))
        for count, ratio in rules.pays.fire.items()
    }

    def decide(throw: Throw) -> Verdict:
        if throw.point and throw.total == 7:
            return pays.get(len(throw.marks), LOSE)
        if throw.total != throw.point or throw.total in throw.marks:
            return None
        made = tuple(sorted((*throw.marks, throw.total)))
        return pays.get(FIRE_POINTS, LOSE) if len(made) == FIRE_POINTS else Mark(made)

    yield Bet(
        "fire",
        "Fire",
        decide,
        made=NEW_SHOOTER,
        taken_down=NEW_SHOOTER,
        small=True,
        follows_point=True,
    )


def all_tall_small(rules: Rules) -> Iterator[Bet]:
    def decide(wanted: tuple[int, ...], win: Pay, throw: Throw) -> Verdict:
        if throw.total == 7:
            return LOSE
        if throw.total not in wanted or throw.total in throw.marks:
            return None
        seen = tuple(sorted((*throw.marks, throw.total)))
        return win if seen == wanted else Mark(seen)

    for spot, wanted, ratio in (
        ("small", SMALL, rules.pays.small),
        ("tall", TALL, rules.pays.tall),
        ("all", SMALL + TALL, rules.pays.all),
    ):
        if spot not in rules.side_bets:
            continue
        yield Bet(
            spot,
            spot.capitalize(),
            partial(decide, wanted, Pay(fraction(ratio))),
            made=AFTER_SEVEN,
            taken_down=AFTER_SEVEN,
            small=True,
        )
