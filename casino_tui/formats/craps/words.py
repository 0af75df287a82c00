"""The typed bet line. Scripts and strategies use the same words."""

import re
import unicodedata
from collections.abc import Collection
from typing import Literal, NamedTuple

from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import Action, MakeBet, Refill, Switch, TakeDown
from casino_tui.engine.craps.bet import word_of
from casino_tui.engine.craps.dice import NUMBER_WORDS
from casino_tui.engine.craps.legality import not_offered
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import parse_dollars
from casino_tui.engine.words import did_you_mean, quoted

LONGEST_LINE = 200
VERBS = ("down", "off", "on", "press", "inside", "across", "refill")
_FULL = ("full", "max")
_NUMBERS = {word: number for number, word in NUMBER_WORDS.items()} | {"one": 1, "yo": 11}

# Compared without spaces or punctuation, so `Don't Pass` needs no entry of its own.
_OTHER_SPELLINGS = {
    "pass": ("passline", "line", "pl"),
    "dontpass": ("dp", "dontpassline", "dontpassbar", "dont"),
    "dontcome": ("dc", "dontcomebar"),
    "odds pass": ("passodds", "oddspassline", "passlineodds"),
    "odds dontpass": ("dontpassodds", "oddsdp", "dpodds"),
    "odds come": ("comeodds",),
    "odds dontcome": ("dontcomeodds", "oddsdc", "dcodds"),
    "lay": (),  # Listed so that a table without it says so, rather than not knowing the word.
    "hard": ("hardway", "hardways"),
    "seven": ("anyseven", "any7", "bigred"),
    "craps": ("anycraps",),
    "two": ("aces", "snakeeyes"),
    "three": ("acedeuce",),
    "yo": ("eleven", "yoeleven"),
    "twelve": ("boxcars", "midnight"),
    "world": ("whirl",),
    "ce": ("cande",),
    "small": ("allsmall",),
    "tall": ("alltall",),
}


class Order(NamedTuple):
    """A line, understood but not yet tried against the table."""

    verb: Literal["bet", "down", "off", "on", "press", "inside", "across", "refill"]
    spots: tuple[str, ...] = ()
    amount: int | None = None
    """None on a bet means as much as is allowed."""


def split_words(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A line can be at most {LONGEST_LINE} characters long.")
    plain = unicodedata.normalize("NFKC", re.sub("['‘’ʼ`´]", "", line)).lower()
    return re.sub(r"\$\s+(?=\d)|(?<=[a-z])\$", " $", plain).split()


def parse_order(line: str, spots: Collection[str], also: Collection[str] = ()) -> Order:
    """Read a line against a table's spots. `also` holds more words worth suggesting."""
    match split_words(line):
        case []:
            raise Refusal("Type a bet and then its amount, as in: place 6 12.")
        case ["refill"]:
            return Order("refill")
        case [("inside" | "across") as word, *rest] if len(rest) < 2:
            amount = parse_dollars(rest[0]) if rest else None
            return Order("inside" if word == "inside" else "across", amount=amount)
        case ["press"]:
            return Order("press")
        case ["press", number] if number.isdecimal():
            return Order("press", (_spot(["place", number], spots),))
        case ["press", *rest]:
            return Order("press", (_spot(rest, spots),))
        case ["down", *rest] | ["take", "down", *rest]:
            return Order("down", (_spot(rest, spots),))
        case [("on" | "off") as word, *rest]:
            return Order("on" if word == "on" else "off", (_spot(rest, spots),))
        case words:
            return _bet(words, spots, (*VERBS, *also))


def _bet(words: list[str], spots: Collection[str], also: Collection[str]) -> Order:
    *name, last = words
    if not _spelled(name, spots) or (last.isalpha() and last not in _FULL):
        _check_for_no_amount(words, spots)
    spot = _named(name or words, spots, also)
    if not name:
        raise Refusal(not_offered(spot, spots))
    amount = None if last in _FULL else parse_dollars(last)
    family = _family(spot, spots)
    if amount is None and spot.startswith("odds") and family:
        return Order("bet", family)
    if spot in spots:
        return Order("bet", (spot,), amount)
    if _spelled(words, spots) in spots:  # What looked like the amount was the bet's number.
        _check_for_no_amount(words, spots)
    needs = f"{quoted(spot)} takes a number and then an amount, as in "
    raise Refusal(f"{needs}'{family[0]} 10'." if family else not_offered(spot, spots))


def _family(word: str | None, spots: Collection[str]) -> tuple[str, ...]:
    return tuple(spot for spot in spots if word_of(spot) == word)


def _check_for_no_amount(words: list[str], spots: Collection[str]) -> None:
    """Refuse a line that names a bet and stops there, or that leads with its amount."""
    leads = words[0].lstrip("$")[:1].isdigit()
    spot = _spelled(words[1:] if leads else words, spots)
    if examples := ([spot] if spot in spots else _family(spot, spots)):
        fault = "The amount goes last" if leads else "The amount is missing: it goes last"
        raise Refusal(f"{fault}, as in '{examples[0]} 10'.")


def parse_word(text: str, spots: Collection[str]) -> str:
    """A kind of bet with no number, such as `come`."""
    word = _named(split_words(text), spots, ())
    if word not in map(word_of, spots):
        raise Refusal(f"{quoted(text)} is not a kind of bet at this table, such as 'come'.")
    return word


def _spot(words: list[str], spots: Collection[str]) -> str:
    if not words:
        raise Refusal("Say which bet, as in: down place 6.")
    spot = _named(words, spots, ())
    if spot not in spots:
        raise Refusal(not_offered(spot, spots))
    return spot


def _parts(words: list[str]) -> list[str]:
    # A dash between dice, as in `hop 2-3`, only separates them.
    return re.findall(r"[^\W\d_]+|(?:(?<!\w)-)?[0-9][0-9.,]*|\$", " ".join(words))


def _spelled(words: list[str], spots: Collection[str]) -> str | None:
    """The spot that the words name, if any, whether or not the table has it."""
    spellings = {
        spelling: word
        for word in {*map(word_of, spots), *_OTHER_SPELLINGS}
        for spelling in (word.replace(" ", ""), *_OTHER_SPELLINGS.get(word, ()))
    }
    parts = _parts(words)
    for cut in range(len(parts), 0, -1):
        word = spellings.get("".join(parts[:cut]))
        rest = [str(_NUMBERS.get(part, part)) for part in parts[cut:]]
        if word and not any(part.isalpha() and part not in _FULL for part in rest):
            return " ".join([word, *(sorted(rest) if word == "hop" else rest)])
    return None


def _named(words: list[str], spots: Collection[str], also: Collection[str]) -> str:
    """As `_spelled`, but refuses words that name no spot, and offers the nearest."""
    if spot := _spelled(words, spots):
        return spot
    letters = [part for part in _parts(words) if part.isalpha()] or words
    typed, known = " ".join(letters), [*dict.fromkeys(map(word_of, spots)), *also]
    if typed in known or _spelled(letters, spots):
        raise Refusal(
            f"{quoted(typed)} is a word of the table, but the rest of the line does not go with it."
        )
    # Before a sound bet, the slip is in the verb.
    verb = did_you_mean(words[0], also) if _spelled(letters[1:], spots) else ""
    nearest = verb or did_you_mean(typed, known)
    raise Refusal(f"{quoted(typed)} is not a bet or a word of the table.{nearest}")


def actions_of(order: Order, state: State, seat: int) -> tuple[Action, ...]:
    spot = order.spots[0] if order.spots else ""
    match order.verb:
        case "bet" if order.amount is not None:
            return (MakeBet(seat=seat, spot=spot, amount=order.amount),)
        case "bet" if len(order.spots) > 1:
            return shorthands.full_odds(state, seat, order.spots)
        case "bet":
            return (shorthands.the_most(state, seat, spot),)
        case "down":
            return (TakeDown(seat=seat, spot=spot),)
        case "on" | "off":
            return (Switch(seat=seat, spot=spot, on=order.verb == "on"),)
        case "press":
            return shorthands.press(state, seat, spot or None)
        case "inside":
            return shorthands.spread(state, seat, shorthands.INSIDE, order.amount)
        case "across":
            return shorthands.spread(state, seat, state.rules.points, order.amount)
        case "refill":
            return (Refill(seat=seat),)


def completions(typed: str, state: State, seat: int, also: Collection[str] = ()) -> list[str]:
    """The ways that a line begun so could go on, a word at a time."""
    up = [wager.spot for wager in state.seats[seat].wagers]
    lines = [spot for spot, bet in state.bets.items() if bet.made.is_open(state.puck)]
    lines += [*VERBS, *also]
    lines += [f"{verb} {spot}" for verb in ("down", "off", "on", "press") for spot in up]
    start = re.sub(r"\s+", " ", typed.lstrip().lower())
    length = start.count(" ") + 1
    fitting = (" ".join(line.split()[:length]) for line in lines if line.startswith(start))
    return list(dict.fromkeys(fitting))
