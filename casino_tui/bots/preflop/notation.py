"""Ranges of Hold'em hands as players write them: `QQ+, AKs, A2s-A5s, KTo+, 15%`."""

import re

import numpy as np

from casino_tui.analysis.masks import Masks, mask
from casino_tui.bots.preflop.hands import NAMES, combinations_by_hand, dealt_shares, starting_hands
from casino_tui.engine.cards import RANKS, parse_cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import quoted

_HAND = f"([{RANKS}])([{RANKS}])([SO]?)"
_RUN = re.compile(rf"{_HAND}(?:(\+)|-{_HAND})?")
_TOP = re.compile(r"(\d{1,3}(?:\.\d{1,6})?)%")
_EXAMPLES = "such as QQ+, AKs, AK, A2s-A5s, KTo+, AsKs or 15%"


def parse_range(text: str) -> Masks:
    """Every two cards that the range holds."""
    holes, of_hand = combinations_by_hand()
    held = np.zeros(len(holes), bool)
    joined = re.sub(r"\s*([-+%])", r"\1", re.sub(r"\s*[-–]\s*", "-", text))
    for part in filter(None, re.split(r"[,;\s]+", joined)):
        if names := _names(part):
            held |= np.isin(of_hand, [NAMES.index(name) for name in names])
        else:
            held |= holes == _hole(part)
    if not held.any():
        raise Refusal(f"{quoted(text)} holds no hands. Give a range, {_EXAMPLES}.")
    return holes[held]


def _names(part: str) -> list[str]:
    if top := _TOP.fullmatch(part):
        return _best(float(top[1]), part)
    run = _RUN.fullmatch(part.upper().replace("10", "T"))
    if run is None:
        return []
    high, low, suits = _hand(part, *run.group(1, 2, 3))
    last_high, last_low, last_suits = high, low, suits
    if run[4]:
        last_high, last_low = (len(RANKS) - 1,) * 2 if high == low else (high, high - 1)
    elif run[5]:
        last_high, last_low, last_suits = _hand(part, *run.group(5, 6, 7))
    keeps_its_gap = last_high - last_low == high - low
    if last_suits != suits or not (keeps_its_gap or (last_high == high > max(low, last_low))):
        raise Refusal(f"{quoted(part)} is not a run of hands, as A2s-A5s, 55-99 and 76s-T9s are.")
    kickers = range(min(low, last_low), max(low, last_low) + 1)
    pairs = [(kicker + high - low if keeps_its_gap else high, kicker) for kicker in kickers]
    endings = [""] if high == low else [suits] if suits else ["s", "o"]
    return [RANKS[first] + RANKS[second] + end for first, second in pairs for end in endings]


def _hand(part: str, first: str, second: str, suits: str) -> tuple[int, int, str]:
    if first == second and suits:
        raise Refusal(f"A pair is written with no s or o, and {quoted(part)} has one.")
    low, high = sorted((RANKS.index(first), RANKS.index(second)))
    return high, low, suits.lower()


def _best(percent: float, part: str) -> list[str]:
    """The strongest starting hands that together come nearest to this share of all."""
    if not 0 < percent <= 100:
        raise Refusal(f"A share of hands is above 0% and at most 100%, not {part}.")
    order = np.argsort(-starting_hands().power)
    count = np.abs(100 * dealt_shares()[order].cumsum() - percent).argmin() + 1
    return [NAMES[index] for index in order[:count]]


def _hole(part: str) -> int:
    try:
        cards = parse_cards(part)
    except Refusal:
        cards = ()
    if not len(cards) == mask(cards).bit_count() == 2:
        raise Refusal(f"{quoted(part)} is neither cards nor part of a range, {_EXAMPLES}.")
    return mask(cards)
