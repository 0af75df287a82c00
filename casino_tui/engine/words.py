"""Small pieces of English that refusals and reports share."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_QUOTE = 40


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """`Ann`, `Ann and Bob`, `Ann, Bob and Cy`."""
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 chip`, `2 chips`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def printable(text: str) -> str:
    """Text from a person or a file, with nothing left that a terminal would obey."""
    return "".join(char if char.isprintable() or char in "\u200c\u200d" else " " for char in text)


def quoted(text: str) -> str:
    """Someone's own text, made safe and short enough to repeat in a sentence."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f"'{printable(short)}'"


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence, led by a space, that offers the nearest choice; empty if none is near."""
    nearest = get_close_matches(word[:_LONGEST_QUOTE].lower(), list(choices), n=1, cutoff=0.5)
    return f" Did you mean {quoted(nearest[0])}?" if nearest else ""
