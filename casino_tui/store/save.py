"""Everything in `save.json`."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AwareDatetime, Field

from casino_tui.bots.learning.memory import Memory
from casino_tui.engine.lazy_schema import late_model, model_by_kind
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.money import Amount
from casino_tui.engine.names import name_key
from casino_tui.protocol.accounts.daily import DailyProgress
from casino_tui.protocol.accounts.journal import CarriedNet, JournalEntry
from casino_tui.protocol.accounts.player import Player
from casino_tui.protocol.accounts.settings import Guest, Settings
from casino_tui.protocol.accounts.tour import TourProgress
from casino_tui.protocol.accounts.training import DrillProgress
from casino_tui.protocol.accounts.transfers import Accounts, Escrow
from casino_tui.protocol.rounds.record import Record
from casino_tui.tables.kinds import logic_of
from casino_tui.tables.state import TableState


def _hosting_model() -> type[Frozen]:
    from casino_tui.protocol.accounts import hosting

    return hosting.HostingRecord


if TYPE_CHECKING:
    from casino_tui.protocol.accounts.hosting import HostingRecord
else:
    HostingRecord = Annotated[Any, late_model(_hosting_model)]

MOST_PLAYERS = 200
MOST_PAUSED = 20
MOST_TABLES = 40
MOST_ROUNDS = 10**12

StoredTable = Annotated[TableState, model_by_kind(lambda kind: logic_of(kind).state_model)]


class Save(Frozen):
    format: Literal[3] = 3
    players: tuple[Player, ...] = Field(default=(), max_length=MOST_PLAYERS)
    party: tuple[str, ...] = ()
    """The ids of those picked to play at the casino's own keyboard."""
    settings: Settings = Field(default_factory=Settings)
    guests: dict[str, Guest] = Field(default_factory=dict)
    """By player id."""
    hosting: HostingRecord | None = Field(default=None, exclude_if=lambda value: value is None)
    tables: dict[str, StoredTable] = Field(default_factory=dict, max_length=MOST_TABLES)
    escrow: tuple[Escrow, ...] = ()
    drills: dict[str, dict[str, DrillProgress]] = Field(default_factory=dict)
    """By player id, and then by drill."""
    daily: dict[str, DailyProgress] = Field(default_factory=dict)
    """By player id."""
    tour: dict[str, TourProgress] = Field(default_factory=dict)
    """By player id."""
    personal_changes: Amount = 0
    """How often what `personal.json` copies has changed, which shows whether that is the newer."""
    bot_memory: Memory = Field(default_factory=Memory)
    """What the experts have learnt of those they have played with."""
    rounds: Amount = Field(default=0, le=MOST_ROUNDS)
    pending: tuple[Record, ...] = ()
    """Finished rounds that may not have reached the history yet."""
    entries: Amount = 0
    """How many entries have been made in the journal."""
    pending_entries: tuple[JournalEntry, ...] = ()
    last_opening: Amount = 0
    """How many rounds came before the journal's latest opening."""
    last_played: AwareDatetime | None = None
    """In company, so that the next game knows whether it begins a new evening."""
    format_2_ledger: tuple[CarriedNet, ...] = Field(default=(), exclude=True)
    """Only until opening has moved it to the journal."""

    @property
    def rounds_written(self) -> int:
        return self.rounds - len(self.pending)

    @property
    def entries_written(self) -> int:
        return self.entries - len(self.pending_entries)

    @property
    def lines_written(self) -> int:
        return self.rounds_written + self.entries_written

    def without_pending(self) -> Self:
        return self.but(pending=(), pending_entries=())

    @property
    def accounts(self) -> Accounts:
        return Accounts(self.players, self.escrow)

    def player(self, player_id: str) -> Player:
        return self.accounts.player(player_id)

    def named(self, name: str) -> Player | None:
        key = name_key(name)
        return next((player for player in self.players if name_key(player.name) == key), None)

    def table(self, table_id: str) -> TableState:
        if table_id not in self.tables:
            raise Refusal("That table has closed.")
        return self.tables[table_id]

    def with_players(self, *changed: Player) -> Self:
        """Replace players by id, and add any that are new."""
        players = {player.id: player for player in self.players}
        players |= {player.id: player.within_limits() for player in changed}
        return self.but(players=tuple(players.values()))

    def drill_progress(self, player_id: str, drill: str) -> DrillProgress:
        return self.drills.get(player_id, {}).get(drill) or DrillProgress()

    def with_drill_progress(self, player_id: str, drill: str, progress: DrillProgress) -> Self:
        own = self.drills.get(player_id, {}) | {drill: progress}
        return self.but(drills=self.drills | {player_id: own})

    def with_table(self, table_id: str, table: TableState) -> Self:
        return self.but(tables=self.tables | {table_id: table})
