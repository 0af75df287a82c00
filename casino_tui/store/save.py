"""Everything in `save.json`."""

from typing import Annotated, Literal, Self

from pydantic import Field

from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount
from casino_tui.engine.names import name_key
from casino_tui.store.craps import CasinoCrapsSitting, ClassicCrapsSitting
from casino_tui.store.on_use import ON_USE
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerSitting
from casino_tui.store.record import Record
from casino_tui.store.settings import Settings

MOST_PLAYERS = 200
MOST_SET_ASIDE = 20
MOST_ROUNDS = 10**12

OpenTable = PokerSitting | ClassicCrapsSitting | CasinoCrapsSitting


class Save(Frozen):
    format: Literal[1] = 1
    players: tuple[Player, ...] = Field(default=(), max_length=MOST_PLAYERS)
    party: tuple[str, ...] = ()
    """The ids of those picked to play."""
    settings: Settings = Field(default_factory=Settings)
    table: Annotated[OpenTable, ON_USE] | None = None
    aside: tuple[Annotated[PokerSitting, ON_USE], ...] = Field(
        default=(), max_length=MOST_SET_ASIDE
    )
    """Tournaments that wait while other tables are played."""
    rounds: Amount = Field(default=0, le=MOST_ROUNDS)
    pending: tuple[Annotated[Record, ON_USE], ...] = ()
    """Finished rounds that may not have reached the history yet."""

    def player(self, player_id: str) -> Player:
        return next(player for player in self.players if player.id == player_id)

    def named(self, name: str) -> Player | None:
        key = name_key(name)
        return next((player for player in self.players if name_key(player.name) == key), None)

    def with_players(self, *changed: Player) -> Self:
        """Replace players by id, and add any that are new."""
        players = {player.id: player for player in self.players}
        players |= {player.id: player.within_limits() for player in changed}
        return self.but(players=tuple(players.values()))
