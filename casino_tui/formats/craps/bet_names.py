"""The names of bets, as people spell them."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher

from casino_tui.engine.craps.bet import word_of
from casino_tui.engine.craps.dice import NUMBER_WORDS
from casino_tui.engine.craps.groups import GROUPS, members
from casino_tui.engine.craps.legality import not_offered
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import quoted

LONGEST_LINE = 200
FULL = ("full", "max")
_NUMBERS = {word: number for number, word in NUMBER_WORDS.items()} | {"one": 1, "yo": 11}

# Compared without spaces or punctuation, so `Don't Pass` needs no entry of its own. A bet that
# some tables lack is listed even with no other spelling, so that such a table can say so.
_OTHER_SPELLINGS = {
    "pass": ("passline", "line", "pl"),
    "dontpass": ("dp", "dontpassline", "dontpassbar", "dont"),
    "dontcome": ("dc", "dontcomebar"),
    "odds pass": ("passodds", "oddspassline", "passlineodds"),
    "odds dontpass": ("dontpassodds", "oddsdp", "dpodds"),
    "odds come": ("comeodds",),
    "odds dontcome": ("dontcomeodds", "oddsdc", "dcodds"),
    "lay": (),
    "hard": ("hardway", "hardways"),
    "seven": ("anyseven", "any7", "bigred"),
    "craps": ("anycraps",),
    "two": ("aces", "snakeeyes"),
    "three": ("acedeuce",),
    "yo": ("eleven", "yoeleven"),
    "twelve": ("boxcars", "midnight"),
    "hilo": ("highlow", "hilow"),
    "world": ("whirl",),
    "ce": ("cande",),
    "fire": (),
    "small": ("allsmall",),
    "tall": ("alltall",),
    "all": (),
}
_GROUP_SPELLINGS = {
    "hard": "hardways",
    "hardway": "hardways",
    "hard ways": "hardways",
    "numbers": "across",
    "place bets": "place",
}
# A loose guess at one of these could be the reverse of what was meant: `unpress` is not `press`.
_HAS_AN_OPPOSITE = re.compile(
    r"on|off|down|press|regress|inside|outside|place|buy|lay|.*(pass|come)"
)
_LOOSE_MATCH, _CLOSE_MATCH = 0.5, 0.75


def split_words(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A line can be at most {LONGEST_LINE} characters long.")
    plain = unicodedata.normalize("NFKC", re.sub("['‘’ʼ`´]", "", line)).lower()
    return re.sub(r"\$\s+(?=\d)|(?<=[a-z])\$", " $", plain).split()


def family(word: str | None, spots: Collection[str]) -> tuple[str, ...]:
    """The spots of one kind of bet."""
    return tuple(spot for spot in spots if word_of(spot) == word)


def parse_bets(words: list[str], spots: Collection[str]) -> tuple[tuple[str, ...], str]:
    """The spots that the words name, and the name of their group if they name several.

    A number alone is a place bet.
    """
    if not words:
        raise Refusal("Say which bet, as in: down place 6.")
    text = " ".join(words)
    if (group := _GROUP_SPELLINGS.get(text, text)) in GROUPS:
        return members(group, spots), group
    spot = named(["place", text] if text.isdecimal() else words, spots, GROUPS)
    if spot in spots:
        return (spot,), ""
    if kind := family(spot, spots):
        return kind, spot
    raise Refusal(not_offered(spot, spots))


def _parts(words: list[str]) -> list[str]:
    # A dash between dice, as in `hop 2-3`, only separates them.
    return re.findall(r"[^\W\d_]+|(?:(?<!\w)-)?[0-9][0-9.,]*|\$", " ".join(words))


def spelled(words: list[str], spots: Collection[str]) -> str | None:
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
        if word and not any(part.isalpha() and part not in FULL for part in rest):
            return " ".join([word, *(sorted(rest) if word == "hop" else rest)])
    return None


def named(words: list[str], spots: Collection[str], also: Collection[str]) -> str:
    """As `spelled`, but refuses words that name no spot, and offers the nearest."""
    if spot := spelled(words, spots):
        return spot
    letters = [part for part in _parts(words) if part.isalpha()] or words
    typed, known = " ".join(letters), [*dict.fromkeys(map(word_of, spots)), *also]
    if typed in known or spelled(letters, spots):
        raise Refusal(
            f"{quoted(typed)} is a word of the table, but the rest of the line does not go with it."
        )
    # Before a sound bet, the slip is in the verb.
    names_a_bet = len(letters) > 1 and (spelled(letters[1:], spots) or letters[1] in GROUPS)
    nearest = (_nearest(words[0], also) if names_a_bet else None) or _nearest(typed, known)
    hint = f" Did you mean {quoted(nearest)}?" if nearest else ""
    raise Refusal(f"{quoted(typed)} is not a bet or a word of the table.{hint}")


def _nearest(typed: str, known: Collection[str]) -> str | None:
    likeness = {word: SequenceMatcher(None, word, typed).ratio() for word in known}
    nearest = max(likeness, key=likeness.__getitem__, default=None)
    if nearest is None or likeness[nearest] < _LOOSE_MATCH:
        return None
    if not _HAS_AN_OPPOSITE.fullmatch(nearest):
        return nearest
    is_a_slip = typed[0] == nearest[0] and abs(len(typed) - len(nearest)) < 3
    return nearest if is_a_slip and likeness[nearest] >= _CLOSE_MATCH else None
