"""The casino's players: made, picked, renamed and deleted."""

from collections.abc import Sequence
from uuid import uuid4

from casino_tui.engine.model import Refusal
from casino_tui.engine.names import checked_name, name_key
from casino_tui.engine.wallet import refilled
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerSitting
from casino_tui.store.save import MOST_PLAYERS, Save


def create(save: Save, typed: str) -> Save:
    """Add a player, and pick them."""
    name = _free_name(save, typed)
    if len(save.players) >= MOST_PLAYERS:
        raise Refusal(f"A casino holds at most {MOST_PLAYERS} players. Delete one to make room.")
    player = Player(id=uuid4().hex[:12], name=name)
    return save.with_players(player).but(party=(*save.party, player.id))


def distinct(typed: Sequence[str]) -> list[str]:
    names: dict[str, str] = {}
    for name in map(checked_name, typed):
        if name_key(name) in names:
            raise Refusal(f"{names[name_key(name)]} is named twice, and can take only one seat.")
        names[name_key(name)] = name
    return list(names.values())


def gather(save: Save, typed: Sequence[str]) -> Save:
    """Pick just these players, creating any who are new."""
    party = []
    for name in distinct(typed):
        if (player := save.named(name)) is None:
            save = create(save, name)
            player = save.players[-1]
        party.append(player.id)
    return save.but(party=tuple(party))


def toggle(save: Save, player_id: str) -> Save:
    others = tuple(each for each in save.party if each != player_id)
    return save.but(party=others if player_id in save.party else (*others, player_id))


def rename(save: Save, player_id: str, typed: str) -> Save:
    name = _free_name(save, typed, player_id)
    return save.with_players(save.player(player_id).but(name=name)).but(
        table=save.table and save.table.renamed(player_id, name),
        aside=tuple(sitting.renamed(player_id, name) for sitting in save.aside),
    )


def delete(save: Save, player_id: str) -> Save:
    """Remove a player. A computer player takes over their seat in any tournament."""
    if save.table and player_id in save.table.people:
        raise Refusal(f"{save.player(player_id).name} must leave the open table first.")
    aside = (_without(sitting, player_id) for sitting in save.aside)
    return save.but(
        players=tuple(player for player in save.players if player.id != player_id),
        party=tuple(each for each in save.party if each != player_id),
        table=_without(save.table, player_id)
        if isinstance(save.table, PokerSitting)
        else save.table,
        aside=tuple(sitting for sitting in aside if sitting.people),
    )


def refill(save: Save, player_id: str, needed: int) -> Save:
    """Refill a wallet that cannot cover `needed`, a table's least bet or buy-in."""
    player = save.player(player_id)
    wallet = refilled(player.wallet, needed)
    return save.with_players(player.but(wallet=wallet, refills=player.refills + 1))


def _free_name(save: Save, typed: str, owner: str | None = None) -> str:
    name = checked_name(typed)
    if (other := save.named(name)) and other.id != owner:
        raise Refusal(f"There is already a player called {other.name}.")
    return name


def _without(sitting: PokerSitting, player_id: str) -> PokerSitting:
    ring = sitting.ring
    chairs = (c.but(player=None) if c and c.player == player_id else c for c in ring.chairs)
    finishes = (f.but(player=None) if f.player == player_id else f for f in ring.finishes)
    return sitting.but(
        ring=ring.but(chairs=tuple(chairs), finishes=tuple(finishes)),
        players=tuple(None if each == player_id else each for each in sitting.players),
    )
