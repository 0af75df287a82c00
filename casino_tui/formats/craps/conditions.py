"""The conditions on the table that a strategy's `when` may state."""

import re
from collections.abc import Callable, Collection

from casino_tui.engine.craps.bet import word_of
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import listed, quoted
from casino_tui.formats.craps.words import parse_word, split_words

Condition = Callable[[State], bool]

_FORMS = ("point on", "point off", "point is 6 or 8", "point is not 6", "fewer than 2 come")


def parse_conditions(text: str, state: State) -> list[Condition]:
    """Conditions joined by `and`, about the table's first player."""
    parts = " ".join(split_words(text.replace(",", " "))).split(" and ")
    return [_condition(part, state) for part in parts if part]


def _condition(text: str, table: State) -> Condition:
    if match := re.fullmatch(r"point (?:is )?(on|off)", text):
        is_off = match[1] == "off"
        return lambda state: (state.puck.point is None) == is_off
    if match := re.fullmatch(r"point is (not )?([0-9]+(?: (?:or )?[0-9]+)*)", text):
        numbers = _points(re.findall("[0-9]+", match[2]), table.rules.points)
        is_negated = bool(match[1])
        return lambda state: (state.puck.point in numbers) != is_negated
    if match := re.fullmatch(r"fewer than ([0-9]+) (.+?)(?: bets?)?", text):
        limit, typed = int(match[1]), parse_word(match[2], table.bets)
        # A bet is counted where its chips go, so a put bet is among the come bets.
        word = next(word_of(bet.home) for bet in table.bets.values() if bet.word == typed)
        return lambda state: limit > sum(word_of(up.spot) == word for up in state.seats[0].wagers)
    raise Refusal(f"{quoted(text)} is not a condition. They read as {listed(map(repr, _FORMS))}.")


def _points(typed: list[str], points: Collection[int]) -> set[int]:
    numbers = set(map(int, typed))
    if strays := numbers - set(points):
        raise Refusal(f"{min(strays)} is never the point at this table.")
    return numbers
