"""The part of a long list of rounds that is held in memory, round a cursor."""

import sqlite3
from typing import NamedTuple

from casino_tui.store.books.entry import Entry
from casino_tui.store.books.shelves import Filter, Shelf, page

REACH = 200
"""How many entries are held on each side of the cursor."""


class Window(NamedTuple):
    wanted: Filter
    entries: tuple[Entry, ...]
    first: int
    """The place in the whole list of the first entry held."""
    total: int
    shelves: tuple[Shelf, ...]

    @property
    def places(self) -> range:
        return range(self.first, self.first + len(self.entries))

    def at(self, place: int) -> Entry:
        return self.entries[place - self.first]

    def runs_short(self, place: int) -> bool:
        """The list goes on beyond an edge that `place` is near."""
        near = range(max(0, place - REACH // 2), min(self.total, place + REACH // 2))
        return near.start < self.places.start or near.stop > self.places.stop


def at_an_end(index: sqlite3.Connection, wanted: Filter, *, last: bool) -> Window:
    entries, total, shelves = page(index, wanted, REACH, backwards=last)
    first = total - len(entries) if last else 0
    return Window(wanted, tuple(entries[:: -1 if last else 1]), first, total, tuple(shelves))


def around(index: sqlite3.Connection, wanted: Filter, entry: Entry, place: int) -> Window:
    before = page(index, wanted, REACH, entry, backwards=True).entries
    after, total, shelves = page(index, wanted, REACH, entry)
    entries = (*reversed(before), entry, *after)
    return Window(wanted, entries, place - len(before), total, tuple(shelves))
