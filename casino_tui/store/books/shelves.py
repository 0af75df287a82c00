"""The index's list of rounds.

A shelf holds one player's entries of one game, table and outcome. A filter picks whole shelves
and merges their ends, so a page takes the same time however long the history is.
"""

import heapq
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from casino_tui.store.books.entry import Entry, entry_of
from casino_tui.store.record import Record

SHELVES = (
    """CREATE TABLE shelves (
        id INTEGER PRIMARY KEY, player TEXT, game TEXT, "table" TEXT, outcome TEXT,
        count INTEGER NOT NULL DEFAULT 0, UNIQUE (player, game, "table", outcome)
    )""",
    """CREATE TABLE entries (
        shelf INTEGER, offset INTEGER, worth REAL NOT NULL, entry TEXT NOT NULL,
        PRIMARY KEY (shelf, offset)
    ) WITHOUT ROWID""",
    "CREATE INDEX by_worth ON entries (shelf, worth, offset)",
)
_STRIDE = 200

Order = Literal["newest", "wins", "losses"]
_RANKED = {"wins": ("win",), "losses": ("loss", "fold")}  # A fold costs chips too.


class Shelf(NamedTuple):
    id: int
    game: str
    table: str
    outcome: str
    entries: int


class Filter(NamedTuple):
    """None lets anything through."""

    player: str
    game: str | None = None
    table: str | None = None
    outcome: str | None = None
    order: Order = "newest"

    def lets_through(self, shelf: Shelf) -> bool:
        return (
            self.game in (None, shelf.game)
            and self.table in (None, shelf.table)
            and self.outcome in (None, shelf.outcome)
            and (self.order == "newest" or shelf.outcome in _RANKED[self.order])
        )


class Page(NamedTuple):
    entries: list[Entry]
    total: int
    """How many entries the filter lets through."""
    shelves: list[Shelf]
    """All the player's, which say what there is to filter by."""


def page(
    index: sqlite3.Connection,
    wanted: Filter,
    count: int,
    after: Entry | None = None,
    *,
    backwards: bool = False,
) -> Page:
    """The entries that follow `after`, or lead the list. `backwards` reads it from its end."""
    shelves = _shelves(index, wanted.player)
    chosen = list(filter(wanted.lets_through, shelves))
    columns = ("offset",) if wanted.order == "newest" else ("worth", "offset")
    falling = (wanted.order != "losses") != backwards
    runs = [_run(index, shelf.id, columns, after, falling=falling) for shelf in chosen]
    rows = islice(heapq.merge(*runs, reverse=falling), count)
    return Page([_decoded(row[-1]) for row in rows], sum(each.entries for each in chosen), shelves)


def entries_after(index: sqlite3.Connection, wanted: Filter, number: int) -> list[Entry]:
    """Those that began after round `number`, oldest first."""
    found: list[Entry] = []
    while more := page(index, wanted, _STRIDE, found[-1] if found else None).entries:
        found += more
        if found[-1].number <= number:
            break
    return [entry for entry in reversed(found) if entry.number > number]


def _shelves(index: sqlite3.Connection, player: str) -> list[Shelf]:
    query = 'SELECT id, game, "table", outcome, count FROM shelves WHERE player = ? AND count'
    return [Shelf(*row) for row in index.execute(query, [player])]


def _run(
    index: sqlite3.Connection,
    shelf: int,
    columns: tuple[str, ...],
    after: Entry | None,
    *,
    falling: bool,
) -> Iterator[tuple[float, str]]:
    key, marks = ", ".join(columns), ", ".join("?" * len(columns))
    beyond = f"AND ({key}) {'<' if falling else '>'} ({marks})" if after else ""
    order = ", ".join(f"{column} {'DESC' if falling else 'ASC'}" for column in columns)
    return index.execute(
        f"SELECT {key}, entry FROM entries WHERE shelf = ? {beyond} ORDER BY {order}",
        [shelf, *(getattr(after, column) for column in columns if after)],
    )


def _decoded(text: str) -> Entry:
    return Entry(*json.loads(text))


class Shelver:
    """Adds rounds to the list. The rolls of one shooter grow into a single entry."""

    def __init__(self, index: sqlite3.Connection) -> None:
        self._index = index
        self._ids: dict[tuple[str, ...], int] = {}
        self._added: Counter[int] = Counter()
        self._latest: dict[str, Entry | None] = {}

    def add(self, offset: int, record: Record) -> None:
        for result in record.results:
            player, latest = result.player, self._latest_of(result.player)
            entry = self._latest[player] = entry_of(offset, record, result, latest)
            if latest and latest.offset == entry.offset:
                self._take_off(player, latest)  # It has grown, and may belong on another shelf.
            self._put_on(player, entry)

    def store(self) -> None:
        rows = [(count, shelf) for shelf, count in self._added.items()]
        self._index.executemany("UPDATE shelves SET count = count + ? WHERE id = ?", rows)
        self._added.clear()

    def _latest_of(self, player: str) -> Entry | None:
        if player not in self._latest:
            newest = page(self._index, Filter(player), 1).entries
            self._latest[player] = newest[0] if newest else None
        return self._latest[player]

    def _put_on(self, player: str, entry: Entry) -> None:
        shelf = self._shelf(player, entry)
        row = shelf, entry.offset, entry.worth, json.dumps(entry, separators=(",", ":"))
        self._index.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", row)
        self._added[shelf] += 1

    def _take_off(self, player: str, entry: Entry) -> None:
        shelf = self._shelf(player, entry)
        query = "DELETE FROM entries WHERE shelf = ? AND offset = ?"
        self._index.execute(query, (shelf, entry.offset))
        self._added[shelf] -= 1

    def _shelf(self, player: str, entry: Entry) -> int:
        key = player, entry.game, entry.table, entry.outcome
        if key not in self._ids:
            columns = '(player, game, "table", outcome)'
            self._index.execute(f"INSERT OR IGNORE INTO shelves {columns} VALUES (?, ?, ?, ?)", key)
            query = f"SELECT id FROM shelves WHERE {columns} = (?, ?, ?, ?)"
            (self._ids[key],) = self._index.execute(query, key).fetchone()
        return self._ids[key]
