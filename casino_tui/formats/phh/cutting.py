"""Cuts a PHH file into hands. Whatever looks like a hand is given out, to be read or named."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable, quoted
from casino_tui.formats.recorded import HandText
from casino_tui.formats.toml import STRING_OR_COMMENT, parse_toml

A_FIELD = re.compile(r"^[^\S\n]*+[^\s#]", re.MULTILINE)
A_VARIANT = re.compile(r"""variant["'”’]?[^\S\n]*=""")

_LONGEST_LABEL = 80
# A heading is in brackets, alone on a line, and not the last row of an array. Strings and comments
# are matched only to be passed over, as they may hold what looks like one.
_HEADING = re.compile(
    r"""^[^\S\n]*+ \[\[?+ (?P<label> (?: "[^"\n]*+" | '[^'\n]*+' | [^\]\n] )++ ) \]\]?+
        (?=[^\S\n]*+(?:\#|$)) (?!\s*+[\],]) |"""
    + STRING_OR_COMMENT,
    re.MULTILINE | re.VERBOSE,
)
_PLAIN_LABEL = re.compile(r"""(?!_)[\w-]+|"[^"]*"|'[^']*'|[“‘].*[”’]""")
_KEYS_OF_A_HAND = frozenset(("variant", "starting_stacks", "actions"))
_KEY_OF_A_HAND = re.compile(
    rf"""^[^\S\n]*+["'“‘]?({"|".join(_KEYS_OF_A_HAND)})["'”’]?[^\S\n]*+=""", re.MULTILINE
)


def cut(text: str, *, single: bool) -> Iterator[HandText]:
    """In a `single` hand's file, a heading is usually a table of that hand's own."""
    label, start, line = None, 0, 1
    first_field = A_FIELD.search(text)
    headings = (match for match in _HEADING.finditer(text) if match["label"])
    for heading, following in pairwise(_ended(headings)):
        assert heading is not None
        name, at = heading["label"].strip(), heading.start()
        keys = _KEY_OF_A_HAND.findall(text, at, following.start() if following else len(text))
        opens_file = label is None and first_field is not None and first_field.start() >= at
        in_single = single and label is None and not name.isdigit()
        if opens_file or _is_a_hand(set(keys)) or (_PLAIN_LABEL.fullmatch(name) and not in_single):
            piece = text[start:at]
            if not opens_file:
                yield HandText(label, piece, line, at / len(text))
            label, start = printable(name.strip("'\"“”‘’")[:_LONGEST_LABEL]), at
            line += piece.count("\n")
    yield HandText(label, text[start:], line)


def values_of(source: HandText) -> dict[str, Any]:
    """The hand's own fields, from under its heading."""
    values = parse_toml(source.text, "The hand", source.first_line)
    if source.label is not None:
        path: Any = parse_toml(source.text.partition("\n")[0], "The hand", source.first_line)
        while path:
            key = next(iter(path))
            for other in values.keys() - {key}:
                _check_no_hand_in(other, values[other])
            path, values = path[key], values[key]
            if isinstance(path, list) and isinstance(values, list):
                path, values = path[0], values[0]
    for key, value in values.items():
        if not key.startswith("_"):
            _check_no_hand_in(key, value)
    return values


def _ended(headings: Iterator[re.Match[str]]) -> Iterator[re.Match[str] | None]:
    yield from headings
    yield None


def _is_a_hand(keys: set[str]) -> bool:
    return len(keys & _KEYS_OF_A_HAND) > 1


def _check_no_hand_in(key: str, value: object) -> None:
    if isinstance(value, dict) and _is_a_hand(set(value)):
        raise Refusal(f"{quoted(key)} holds another hand. Give it a heading, such as [2].")
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            if not isinstance(each, str):
                _check_no_hand_in(key, each)
