"""Amounts and cards, as the rooms write them."""

import re
from functools import lru_cache

from casino_tui.engine.cards import Cards, parse_cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, MOST_CENTS
from casino_tui.engine.words import quoted

# A currency's sign may have been mangled into as many as three characters.
AMOUNT = r"[^\d\s()\[\]/-]{0,3}\d(?:[\d,.]{0,24}\d)?[€$£]?"
_NUMBER = re.compile(r"\D*(\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:[.,](\d\d?))?\D?", re.ASCII)
_GROUP = re.compile(r"\[([^\[\]]{0,40})\]")


@lru_cache(maxsize=4096)
def hundredths(text: str) -> int:
    """From `$1,250.50`, `1250` or `0,50€`."""
    match = _NUMBER.fullmatch(text)
    if not match:
        raise Refusal(f"{quoted(text)} is not an amount with at most two decimals.")
    amount = int(match[1].replace(",", "")) * DOLLAR + int((match[2] or "").ljust(2, "0"))
    if amount > MOST_CENTS:
        raise Refusal(f"An amount can be at most {MOST_CENTS // DOLLAR:,}.")
    return amount


def card_groups(text: str) -> list[Cards]:
    """From `[Js 9h Jh] [Qs]`."""
    return [_cards(group) for group in _GROUP.findall(text)]


_cards = lru_cache(maxsize=4096)(parse_cards)
