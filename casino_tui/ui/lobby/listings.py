"""What the lobby lists: a game's tables, and the players."""

from typing import NamedTuple

from casino_tui.catalog.craps import CrapsTable
from casino_tui.catalog.poker import stakes
from casino_tui.catalog.tables import table_paths
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars
from casino_tui.engine.poker.entry import Tournament
from casino_tui.engine.poker.table import Table
from casino_tui.play.tables import Plan, load_table, set_aside
from casino_tui.store.save import Save
from casino_tui.ui.widgets.rows import Column, Listing


class Listed(NamedTuple):
    name: str
    table: Table | CrapsTable | Refusal
    """A player's own file with a mistake in it is listed too, and says what is wrong."""


def tables_of(game: str) -> list[Listed]:
    found = []
    for name in table_paths(game):
        try:
            found.append(Listed(name, load_table(game, name)))
        except Refusal as refusal:
            found.append(Listed(name, refusal))
    return found


def table_listing(save: Save, game: str, tables: list[Listed], cursor: int) -> Listing:
    columns = (Column(ink="bold"), Column(ink="$muted", gives=True))
    rows = tuple(_table_row(save, game, *listed) for listed in tables)
    return Listing(columns, rows, cursor, "pick_table")


def player_listing(save: Save, cursor: int | None) -> Listing:
    figures = ("Bankroll", "Chips", "Wallet", "Craps W-L", "Poker W-L-F")
    columns = (Column("    Name", gives=True), *(Column(title, "right") for title in figures))
    rows = tuple(
        (
            f"[{'x' if player.id in save.party else ' '}] {player.name}",
            dollars(player.bankroll),
            f"{player.chips:,}",
            dollars(player.wallet),
            f"{player.craps.wins}-{player.craps.losses}",
            f"{player.poker.wins}-{player.poker.losses}-{player.poker.folds}",
        )
        for player in save.players
    )
    return Listing(columns, rows, cursor, "pick_player", "Nobody is here yet. Add a player.")


def _table_row(
    save: Save, game: str, name: str, table: Table | CrapsTable | Refusal
) -> tuple[str, str]:
    if isinstance(table, Refusal):
        return name, "has a mistake; choose it to see"
    if save.table and (save.table.game, save.table.table_name) == (game, name):
        return table.title, "a round is waiting" if save.table.mid_round else "open"
    if isinstance(table, CrapsTable):
        return table.title, table.stakes
    if waiting := set_aside(save, Plan(game, table)):
        return table.title, f"set aside, with {len(waiting.ring.taken)} players left"
    if isinstance(table.entry, Tournament):
        return table.title, f"{dollars(table.entry.fee, brief=True)} entry, {stakes(table)}"
    return table.title, stakes(table)
