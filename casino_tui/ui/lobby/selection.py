"""The game, table and terms that the lobby is pointing at."""

from casino_tui.catalog.craps import CrapsTable
from casino_tui.catalog.games import TITLES
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.table import Table
from casino_tui.play.poker.seats import usual_bots
from casino_tui.play.tables import Plan
from casino_tui.store.save import Save
from casino_tui.ui.lobby.listings import Listed, tables_of

GAMES = tuple(TITLES)


class Selection:
    """It starts at the `given` table, or else the open one, or else the last one played."""

    def __init__(self, save: Save, given: Plan | None) -> None:
        self._given = given
        # Options given on the command line hold until they are changed here.
        self.given_bots = given.bots if given else None
        self.given_level = given.level if given else None
        self.buy_in: int | None = None
        if given:
            self.choose_game(given.game, given.table.name)
        elif save.table:
            self.choose_game(save.table.game, save.table.table_name)
        else:
            self.choose_game(save.settings.game, save.settings.table)

    def choose_game(self, game: str, table: str = "") -> None:
        self.game = game if game in GAMES else GAMES[0]
        tables = {listed.name: listed for listed in tables_of(self.game)}
        if (given := self._given) and given.game == game:
            tables[given.table.name] = Listed(given.table.name, given.table)
        self.tables = list(tables.values())
        self.choose_table(list(tables).index(table) if table in tables else 0)

    def choose_table(self, index: int) -> None:
        self.cursor, self.buy_in = index % len(self.tables), None

    @property
    def table(self) -> Table | CrapsTable | Refusal:
        return self.tables[self.cursor].table

    def level(self, save: Save) -> str:
        return self.given_level or save.settings.level

    def bots(self, save: Save, table: Table, more: int = 0) -> int:
        """The number of computer players wanted, as far as this table can seat them."""
        people = max(1, len(save.party))
        wishes = (self.given_bots, save.settings.bots, usual_bots(table, people))
        wanted = next(wish for wish in wishes if wish is not None)
        least, most = int(people == 1), max(0, table.seats - people)
        return max(least, min(max(least, min(wanted, most)) + more, most))

    def plan(self, save: Save) -> Plan:
        if isinstance(table := self.table, Refusal):
            raise table
        bots = self.bots(save, table) if isinstance(table, Table) else None
        seed = self._given.seed if self._given else None
        return Plan(self.game, table, bots, self.level(save), seed, self.buy_in)
