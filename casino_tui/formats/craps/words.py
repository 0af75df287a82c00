"""The typed bet line. Scripts and strategies use the same words."""

import re
from collections.abc import Collection
from fractions import Fraction

from casino_tui.engine.craps.groups import GROUPS, NUMBER_GROUPS, members
from casino_tui.engine.craps.legality import not_offered
from casino_tui.engine.craps.orders import Order, Size, Times, Units, Verb
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import parse_dollars
from casino_tui.engine.words import quoted
from casino_tui.formats.craps.bet_names import (
    FULL,
    family,
    named,
    parse_bets,
    spelled,
    split_words,
)

_VERBS: dict[str, Verb] = {
    "down": "down",
    "off": "off",
    "on": "on",
    "press": "press",
    "regress": "regress",
    "parlay": "parlay",
}
_OTHER_VERBS: dict[str, Verb] = {
    "take down": "down",
    "remove": "down",
    "turn off": "off",
    "turn on": "on",
    "increase": "press",
    "reduce": "regress",
    "decrease": "regress",
}
_FIRST_WORDS = (*_VERBS, *NUMBER_GROUPS, "refill")
_UNITS = re.compile(r"([0-9][0-9,.]{0,8})u(?:nits?)?")
_TIMES = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?)[x×]")


def parse_order(line: str, spots: Collection[str], also: Collection[str] = ()) -> Order:
    """Read a line against a table's spots. `also` holds more words worth suggesting."""
    words = _with_sizes_joined(split_words(line))
    if not words:
        raise Refusal("Type a bet and then its amount, as in: place 6 12.")
    if words == ["refill"]:
        return Order("refill")
    for length in (2, 1):
        if verb := (_VERBS | _OTHER_VERBS).get(" ".join(words[:length])):
            return checked(_call(verb, words[length:], spots))
    if "to" in words[1:]:
        return checked(_set(*_split_at("to", words), spots))
    if words[0] in NUMBER_GROUPS and len(words) <= 2:
        size = parse_size(words[1]) if words[1:] else None
        return checked(Order("bet", _placed(words[0], spots), size, words[0]))
    return checked(_bet(words, spots, (*_FIRST_WORDS, *also)))


def parse_size(text: str) -> Size:
    """`12`, `2 units`, `3x`, or None for `full`."""
    word = " ".join(_with_sizes_joined(split_words(text)))
    if match := _UNITS.fullmatch(word):
        if not match[1].replace(",", "").isdecimal():
            raise Refusal(f"Units are counted in whole numbers, not {quoted(match[1])}.")
        return Units(int(match[1].replace(",", "")))
    if match := _TIMES.fullmatch(word):
        return Times(Fraction(match[1]))
    return None if word in FULL else parse_dollars(word)


def _with_sizes_joined(words: list[str]) -> list[str]:
    return re.sub(r"(?<=[0-9]) (units?|u|x|×)(?!\S)", r"\1", " ".join(words)).split()


def _split_at(keyword: str, words: list[str]) -> tuple[list[str], Size]:
    at = words.index(keyword)
    if not words[at + 1 :]:
        raise Refusal(f"The amount is missing: it goes after '{keyword}'.")
    return words[:at], parse_size(" ".join(words[at + 1 :]))


def checked(order: Order) -> Order:
    """The order, if its amount goes with its bets."""
    if isinstance(order.amount, Times) and not all(each.startswith("odds") for each in order.spots):
        raise Refusal("Only odds can be given as a multiple, as in 'odds pass 2x'.")
    if order.verb != "set" and order.amount in (0, Units(0), Times(Fraction(0))):
        raise Refusal("A bet must be more than zero.")
    return order


def _placed(group: str, spots: Collection[str]) -> tuple[str, ...]:
    return family("place", members(group, spots))


def _call(verb: Verb, words: list[str], spots: Collection[str]) -> Order:
    """A verb, the bets that it is about and, after `by` or `to`, an amount."""
    size = None
    if verb in ("press", "regress"):
        if "to" in words[1:]:
            return _set(*_split_at("to", words), spots)
        if "by" in words:
            words, size = _split_at("by", words)
        elif _ends_in_an_amount(words, spots):
            raise Refusal(f"Put 'by' or 'to' before the amount, as in '{verb} place 6 by 6'.")
        words = words or ["place"]
    chosen, group = parse_bets(words, spots)
    return Order(verb, chosen, size, group)


def _ends_in_an_amount(words: list[str], spots: Collection[str]) -> bool:
    if len(words) < 2 or not words[-1][-1].isdigit() or spelled(words, spots) in spots:
        return False
    return spelled(words[:-1], spots) in spots or words[0] in NUMBER_GROUPS or words[0].isdecimal()


def _set(words: list[str], size: Size, spots: Collection[str]) -> Order:
    chosen, group = parse_bets(words, spots)
    if group in NUMBER_GROUPS:
        return Order("set", _placed(group, spots), size, group)
    if group and group != "hardways" and not group.startswith("odds"):
        raise Refusal("'to' sets one bet or one sum, as in 'place 6 to 18' or 'inside to 22'.")
    return Order("set", chosen, size, group)


def _bet(words: list[str], spots: Collection[str], also: Collection[str]) -> Order:
    *name, last = words
    if name == ["odds"] and (last in FULL or _TIMES.fullmatch(last)):
        return Order("bet", members("odds", spots), parse_size(last), "odds")
    if not spelled(name, spots) or (last.isalpha() and last not in FULL):
        _check_for_no_amount(words, spots)
    spot = named(name or words, spots, also)
    if not name:
        raise Refusal(not_offered(spot, spots))
    size, kind = parse_size(last), family(spot, spots)
    if spot in spots:
        return Order("bet", (spot,), size)
    if kind and spot.startswith("odds") and not isinstance(size, int | Units):
        return Order("bet", kind, size, spot)
    if spelled(words, spots) in spots:  # What looked like the amount was the bet's number.
        _check_for_no_amount(words, spots)
    needs = f"{quoted(spot)} takes a number and then an amount, as in "
    raise Refusal(f"{needs}'{kind[0]} 10'." if kind else not_offered(spot, spots))


def _check_for_no_amount(words: list[str], spots: Collection[str]) -> None:
    """Refuse a line that names a bet and stops there, or that leads with its amount."""
    leads = words[0].lstrip("$")[:1].isdigit()
    name = words[1:] if leads else words
    if leads and len(name) == 1 and name[0] in NUMBER_GROUPS:
        raise Refusal(f"The amount goes last, as in {quoted(f'{name[0]} {words[0]}')}.")
    spot = spelled(name, spots)
    if examples := ([spot] if spot in spots else family(spot, spots)):
        fault = "The amount goes last" if leads else "The amount is missing: it goes last"
        raise Refusal(f"{fault}, as in '{examples[0]} 10'.")


def completions(typed: str, state: State, seat: int, also: Collection[str] = ()) -> list[str]:
    """The ways that a line begun so could go on, a word at a time."""
    up = [wager.spot for wager in state.seats[seat].wagers]
    lines = [spot for spot, bet in state.bets.items() if bet.made.is_open(state.puck)]
    lines += [*_FIRST_WORDS, *also, *(f"{spot} to" for spot in up)]
    targets = [*up, *(group for group in GROUPS if members(group, up))]
    lines += [f"{verb} {each}" for verb in _VERBS for each in targets]
    lines += [f"{verb} {each} by" for verb in ("press", "regress") for each in targets]
    start = re.sub(r"\s+", " ", typed.lstrip().lower())
    length = start.count(" ") + 1
    fitting = (" ".join(line.split()[:length]) for line in lines if line.startswith(start))
    return list(dict.fromkeys(fitting))
