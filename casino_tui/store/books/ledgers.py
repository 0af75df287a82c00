"""The index's table of ledgers."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from typing import get_args

from casino_tui.catalog.games import TITLES
from casino_tui.store.books.ledger import Curve, Habits, Ledger, Score
from casino_tui.store.record import Purse, Record

LEDGERS = """CREATE TABLE ledgers (
    player TEXT, game TEXT, purse TEXT, ledger TEXT NOT NULL, PRIMARY KEY (player, game, purse)
)"""


class Ledgers:
    """The ledgers that some rounds touch, each read from the index when it is first needed."""

    def __init__(self, index: sqlite3.Connection) -> None:
        self._index = index
        self.touched: dict[tuple[str, str, str], Ledger] = {}

    def add(self, record: Record) -> None:
        for result in record.results:
            key = result.player, record.game, record.purse
            if key not in self.touched:
                query = "SELECT ledger FROM ledgers WHERE player = ? AND game = ? AND purse = ?"
                row = self._index.execute(query, key).fetchone()
                self.touched[key] = _decoded(*row) if row else Ledger(*key)
            self.touched[key].add(record, result)

    def store(self) -> None:
        rows = [(*key, json.dumps(ledger, default=vars)) for key, ledger in self.touched.items()]
        self._index.executemany("REPLACE INTO ledgers VALUES (?, ?, ?, ?)", rows)


def ledgers_of(
    index: sqlite3.Connection, players: Collection[str], pending: Iterable[Record] = ()
) -> list[Ledger]:
    """In the lobby's order of games. `pending` rounds, not in the history yet, count too."""
    query = "SELECT ledger FROM ledgers WHERE player = ?"
    stored = [_decoded(text) for player in players for (text,) in index.execute(query, [player])]
    later = Ledgers(index)
    for record in pending:
        later.add(record)
    found = {(each.player, each.game, each.purse): each for each in stored} | later.touched
    games, purses = list(TITLES), get_args(Purse)
    return sorted(
        (each for each in found.values() if each.player in players and each.score.rounds),
        key=lambda each: (games.index(each.game), purses.index(each.purse)),
    )


def _decoded(text: str) -> Ledger:
    values = json.loads(text)
    parts = {
        **{name: Score(**values[name]) for name in ("score", "unseeded")},
        **{name: Curve(**values[name]) for name in ("balance", "winnings")},
        **{name: {int(key): n for key, n in values[name].items()} for name in ("places", "dice")},
        "habits": Habits(**values["habits"]),
    }
    return Ledger(**values | parts)
