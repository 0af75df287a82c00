"""Checks that the parts of a save agree, which a hand that edits one of them can forget."""

from collections.abc import Mapping
from typing import TypeVar

from casino_tui.catalog.games import TITLES
from casino_tui.engine.model import Refusal
from casino_tui.engine.names import name_key
from casino_tui.engine.words import listed, quoted
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.store.sitting import Sitting

_Table = TypeVar("_Table", bound=Sitting)


def in_agreement(save: Save) -> Save:
    """The save with its party and tables following its players. Refuses what cannot follow."""
    _check_distinct("id", [player.id for player in save.players])
    _check_distinct("name", [name_key(player.name) for player in save.players])
    if save.settings.game not in TITLES:
        raise Refusal(f"'settings.game' should be {listed(map(quoted, TITLES), 'or')}.")
    for index, sitting in enumerate(save.aside):
        if not sitting.is_tournament:
            raise Refusal(f"'aside.{index}' should be a tournament.")
    first = save.rounds - len(save.pending) + 1
    for index, record in enumerate(save.pending):
        if record.number != first + index:
            raise Refusal(f"'pending.{index}.number' does not lead up to 'rounds', {save.rounds}.")
    players = {player.id: player for player in save.players}
    return save.but(
        party=tuple(each for each in dict.fromkeys(save.party) if each in players),
        table=save.table and _following(players, save.table, "table"),
        aside=tuple(_following(players, each, f"aside.{n}") for n, each in enumerate(save.aside)),
    )


def _check_distinct(key: str, values: list[str]) -> None:
    for index, value in enumerate(values):
        if (first := values.index(value)) != index:
            raise Refusal(f"'players.{index}.{key}' is the same as 'players.{first}.{key}'.")


def _following(players: Mapping[str, Player], sitting: _Table, key: str) -> _Table:
    if sitting.game not in TITLES:
        raise Refusal(f"'{key}' is a table of {quoted(sitting.game)}, which is no game here.")
    for each in sitting.people:
        if each not in players:
            raise Refusal(f"'{key}' seats {quoted(each)}, which is not the id of any of 'players'.")
        if sitting.people.count(each) > 1:
            raise Refusal(f"'{key}' seats {players[each].name} twice.")
        try:
            sitting = sitting.renamed(each, players[each].name).funded(players[each])
        except Refusal as refusal:
            raise Refusal(f"'players.{list(players).index(each)}' is wrong. {refusal}") from None
    return sitting
