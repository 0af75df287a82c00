"""Cuts a room's history into hands as it is read, so that a large file takes little memory."""

import re
from collections.abc import Iterable, Iterator

from casino_tui.formats.recorded import LARGEST_HAND, HandText

# A player could be called `Poker Hand #1`, but the verb after that would be in lower case.
HEADING = re.compile(
    r"(?P<site>Poker[A-Za-z0-9]{0,12}) (?:Zoom |Home Game )?(?:Hand|Game) ?"
    r"#(?P<number>[A-Za-z0-9_-]{1,40}):(?! [a-z])"
)
_NO_BREAK_SPACE = "\u00a0"  # A history that was copied from an email or a forum has these.
_TABLE_LINE = re.compile(r"\s*Table '.*'(?: \d+-max| Seat #|$)")
_A_MARKER = re.compile(r"^[^\S\n]*+\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*", re.MULTILINE)


def is_room_history(opening: str) -> bool:
    """By the start of the file. A PHH file may quote a heading, but not at the start of a line."""
    lines = opening.replace(_NO_BREAK_SPACE, " ").split("\n")
    return any(HEADING.match(line.lstrip().removeprefix("GG")) for line in lines)


def cut(chunks: Iterable[str]) -> Iterator[HandText]:
    """A hand starts at its heading or, if that is damaged, at its table. None is lost unnamed."""
    label, first, lines, size, has_table = None, 1, list[str](), 0, False
    for number, line in enumerate(_lines(chunks), 1):
        heading = _heading_in(line) if "#" in line else None
        is_table = heading is None and "Table '" in line and bool(_TABLE_LINE.match(line))
        if heading or (is_table and has_table):
            start = heading.start() if heading else 0
            if start:
                lines.append(line[:start])  # The hand before was cut off in mid-line.
            yield from _hand(label, lines, first)
            label = heading["number"] if heading else None
            first, lines, size, has_table, line = number, [], 0, False, line[start:]
        has_table = has_table or is_table
        if size <= LARGEST_HAND:
            lines.append(line)
            size += len(line) + 1
    yield from _hand(label, lines, first)


def _heading_in(line: str) -> re.Match[str] | None:
    heading = HEADING.search(line)
    return None if heading and ' said, "' in line[: heading.start()] else heading


def _hand(label: str | None, lines: list[str], first: int) -> Iterator[HandText]:
    text = "\n".join(lines)
    if label is not None or _A_MARKER.search(text):  # Else it is the top of an email.
        yield HandText(label, text, first, format="room")


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    unended = ""
    for chunk in chunks:
        *lines, unended = (unended + chunk.replace(_NO_BREAK_SPACE, " ")).split("\n")
        yield from lines
        unended = unended[: LARGEST_HAND + 1]
    yield unended
