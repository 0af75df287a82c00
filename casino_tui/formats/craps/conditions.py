"""The conditions that a strategy's `when` may state."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from casino_tui.engine.craps.bet import word_of
from casino_tui.engine.craps.dice import TOTALS
from casino_tui.engine.craps.groups import members
from casino_tui.engine.craps.orders import Units
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS
from casino_tui.engine.words import listed, quoted
from casino_tui.formats.craps.bet_names import family, parse_bets, split_words
from casino_tui.formats.craps.words import parse_size

MOST_COUNTED = 1000
NO_POINT = NO_ROLL = 0
UNBOUNDED = 2 * MOST_CENTS

Measure = Literal["point", "last roll", "rolls", "hits", "won", "lost", "up", "profit"]


class Condition(NamedTuple):
    """Holds while a measure of the table has one of the allowed values."""

    measure: Measure
    allowed: range | frozenset[int]
    spots: tuple[str, ...] = ()
    """The bets that are measured, for `hits`, `won`, `lost` and `up`."""


_FORMS = (
    "point on",
    "point is not 6 or 8",
    "last roll is 7",
    "place 6 is up",
    "place 6 won",
    "fewer than 2 come",
    "at least 2 hits",
    "more than 5 rolls",
    "profit is at least 100",
)
_COMPARISONS = {
    "at least": ">=",
    "at most": "<=",
    "more than": ">",
    "over": ">",
    "above": ">",
    "fewer than": "<",
    "less than": "<",
    "under": "<",
    "below": "<",
    "exactly": "=",
    "==": "=",
}
_COMPARISON = "|".join([*_COMPARISONS, ">=", "<=", ">", "<", "="])
_NUMBERS = r"(not )?([0-9]+(?: (?:or )?[0-9]+)*)"
_ANY = range(1, UNBOUNDED)
_NONE = range(1)


def parse_conditions(text: str, table: State, unit: int) -> list[Condition]:
    """Conditions joined by `and`. `unit` is the cents that a profit in units is counted in."""
    spaced = re.sub(r"([<>=]=?)", r" \1 ", re.sub(r",(?![0-9]{3}\b)", " ", text))
    parts = " ".join(split_words(spaced.replace("-$", "-"))).split(" and ")
    return [_condition(part.removesuffix(" this shooter"), table, unit) for part in parts if part]


def _condition(text: str, table: State, unit: int) -> Condition:
    points = table.rules.points
    if match := re.fullmatch(r"point (?:is )?(on|off)", text):
        return Condition("point", frozenset(points if match[1] == "on" else [NO_POINT]))
    if match := re.fullmatch(f"point is {_NUMBERS}", text):
        return Condition("point", _chosen(match, points, "the point at this table"))
    if match := re.fullmatch(f"last roll (?:is |was )?{_NUMBERS}", text):
        return Condition("last roll", _chosen(match, TOTALS, "rolled with two dice"))
    if match := re.fullmatch(f"profit (?:is )?({_COMPARISON}) (.+)", text):
        return Condition("profit", _compared(match[1], _profit(match[2], unit)))
    if match := re.fullmatch(f"({_COMPARISON}) ([0-9]+) (.+)", text):
        return _count(match[3], match[1], int(match[2]), table)
    if match := re.fullmatch(f"(.+?) (?:is |are )?({_COMPARISON}) ([0-9]+)", text):
        return _count(match[1], match[2], int(match[3]), table)
    if match := re.fullmatch(r"(.+?) (?:is |are )?(up|not up|down)", text):
        return Condition("up", _ANY if match[2] == "up" else _NONE, _homes(match[1], table))
    if match := re.fullmatch(r"(.+) (won|lost)", text):
        return Condition("won" if match[2] == "won" else "lost", _ANY, _homes(match[1], table))
    raise Refusal(f"{quoted(text)} is not a condition. They read as {listed(map(repr, _FORMS))}.")


def _chosen(match: re.Match[str], possible: Collection[int], what: str) -> frozenset[int]:
    numbers = frozenset(map(int, re.findall("[0-9]+", match[2])))
    if strays := numbers - set(possible):
        raise Refusal(f"{min(strays)} is never {what}.")
    return frozenset([NO_ROLL, *TOTALS]) - numbers if match[1] else numbers


def _compared(comparison: str, number: int) -> range:
    low, high = {
        ">=": (number, UNBOUNDED),
        ">": (number + 1, UNBOUNDED),
        "<=": (-UNBOUNDED, number + 1),
        "<": (-UNBOUNDED, number),
        "=": (number, number + 1),
    }[_COMPARISONS.get(comparison, comparison)]
    return range(low, high)


def _profit(text: str, unit: int) -> int:
    size = parse_size(text.removeprefix("-"))
    if not isinstance(size, int | Units):
        raise Refusal(f"A profit is in dollars or units, not {quoted(text)}.")
    cents = min(size.count * unit, MOST_CENTS) if isinstance(size, Units) else size
    return -cents if text.startswith("-") else cents


def _count(what: str, comparison: str, number: int, table: State) -> Condition:
    allowed = _compared(comparison, number)
    match = re.fullmatch(r"rolls?|(hits?)(?: on (?:the )?(.+))?", what)
    if not match:
        return Condition("up", allowed, _homes(re.sub(" bets?$", "", what), table))
    if number > MOST_COUNTED:
        raise Refusal(f"Hits and rolls are counted up to {MOST_COUNTED:,}.")
    if not match[1]:
        return Condition("rolls", allowed)
    spots = _homes(match[2], table) if match[2] else members("across", table.bets)
    return Condition("hits", allowed, spots)


def _homes(text: str, table: State) -> tuple[str, ...]:
    """Where the named bets' chips lie. `come` takes in those that have travelled, and put bets."""
    words = text.split()
    spots, group = parse_bets(words, table.bets)
    homes = [table.bets[spot].home for spot in spots]
    if homes and (group == "put" or not (group or homes[0][-1].isdigit())):
        return family(word_of(homes[0]), table.bets)
    return tuple(dict.fromkeys(homes))
