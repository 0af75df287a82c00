"""Brings an old save up to date from the rounds that the history holds after it."""

from collections.abc import Iterable
from itertools import count

from rich.cells import set_cell_size

from casino_tui.engine.names import WIDEST_NAME, name_key
from casino_tui.engine.poker.seating import Seating
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerHand, PokerSitting
from casino_tui.store.record import Record
from casino_tui.store.save import MOST_PLAYERS, MOST_SET_ASIDE, Save


def rolled_forward(save: Save, records: Iterable[Record]) -> Save:
    """The open table is out of date, so it closes. Balances include its chips, so none is lost.

    A tournament's chips are in no balance, so it is set aside as its latest hand left it.
    """
    players = {player.id: player for player in save.players}
    latest = dict.fromkeys(players, 0)
    tournaments = list(save.aside)
    if isinstance(save.table, PokerSitting) and save.table.is_tournament:
        tournaments.append(save.table)
    for record in records:
        for player in record.closing:
            players[player.id], latest[player.id] = player, record.number
        if isinstance(record.detail, PokerHand) and (ring := record.detail.tournament):
            _carry_on(tournaments, ring, record, save)
    kept = _named_apart(sorted(players.values(), key=lambda player: -latest[player.id]))
    aside = [each for each in tournaments if each.people and set(each.people) <= kept.keys()]
    return save.but(
        players=tuple(kept[each] for each in players if each in kept),
        party=tuple(each for each in save.party if each in kept),
        table=None,
        aside=tuple(_renamed(each, kept) for each in aside[-MOST_SET_ASIDE:]),
    )


def _carry_on(tournaments: list[PokerSitting], ring: Seating, record: Record, save: Save) -> None:
    for index, sitting in reversed(list(enumerate(tournaments))):
        old = sitting.ring
        if (
            sitting.people
            and old.hands < ring.hands
            and (old.table, _entrants(old)) == (ring.table, _entrants(ring))
        ):
            del tournaments[index]
            break
    else:
        sitting = PokerSitting(ring=ring, level=save.settings.level, since=record.number)
    if ring.taken:
        tournaments.append(sitting.but(ring=ring, hand=None, players=()))


def _entrants(ring: Seating) -> set[str]:
    seated = {chair.player or chair.name for chair in ring.taken.values()}
    return seated | {finish.player or finish.name for finish in ring.finishes}


def _named_apart(players: list[Player]) -> dict[str, Player]:
    """The history does not tell of deleted players, whose names others may have taken since."""
    kept: dict[str, Player] = {}
    for player in players[:MOST_PLAYERS]:
        name, numbers = player.name, count(2)
        stem = set_cell_size(name[:WIDEST_NAME], WIDEST_NAME - len(f" {MOST_PLAYERS}")).strip()
        while name_key(name) in kept:
            name = f"{stem} {next(numbers)}"
        kept[name_key(name)] = player.but(name=name)
    return {player.id: player for player in kept.values()}


def _renamed(sitting: PokerSitting, players: dict[str, Player]) -> PokerSitting:
    for each in sitting.people:
        sitting = sitting.renamed(each, players[each].name)
    return sitting
