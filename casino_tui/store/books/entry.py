"""One line of a player's list of rounds: a hand, a game, or all the rolls of one shooter."""

from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from casino_tui.catalog.games import TITLES
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.poker.entry import Tournament
from casino_tui.engine.poker.events import Seen
from casino_tui.engine.poker.view import View, view_after
from casino_tui.engine.words import counted
from casino_tui.store.books.rolls import accounts_of, dice_of
from casino_tui.store.craps import CasinoCrapsRoll, ClassicCrapsGame
from casino_tui.store.history import read_records
from casino_tui.store.poker import PokerHand
from casino_tui.store.record import Purse, Record, Result

_MOST_TOTALS = 8


class Entry(NamedTuple):
    offset: int
    """Of its first line in the history."""
    number: int
    rounds: int
    time: float
    """Seconds since the epoch."""
    game: str
    table: str
    purse: Purse
    seeded: bool
    outcome: str
    net: int
    worth: float
    """The net on one scale for all purses, to rank by: a classic chip counts as a dollar."""
    cards: str = ""
    """The player's own, with spaces between."""
    totals: str = ""
    """Of the latest few rolls, with spaces between."""
    note: str = ""


def entry_of(offset: int, record: Record, result: Result, previous: Entry | None) -> Entry:
    """A roll extends the player's `previous` entry if the same shooter still has the dice."""
    entry = Entry(
        offset=offset,
        number=record.number,
        rounds=1,
        time=record.time.timestamp(),
        game=record.game,
        table=record.table,
        purse=record.purse,
        seeded=record.seeded,
        outcome=result.outcome,
        net=result.net,
        worth=float(result.net * (DOLLAR if record.purse == "chips" else 1)),
    )
    match record.detail:
        case PokerHand() as hand:
            return _hand(entry, hand, hand.players.index(result.player))
        case ClassicCrapsGame(game=game):
            bet = f"{game.side.capitalize()} {dollars(game.stake, brief=True)}"
            how = f"point {game.point}" if game.rolls[1:] else f"a first roll of {game.point}"
            note = f"{bet}{', doubled' * game.doubled}, {how}"
            return entry._replace(totals=_totals("", record), note=note)
        case CasinoCrapsRoll() as roll:
            entry = _roll(entry, roll, previous)
            return entry._replace(totals=_totals(entry.totals, record))


def makes_sense(record: Record) -> bool:
    """A damaged line can be valid JSON, yet name a seat, card or bet that is not there."""
    try:
        for result in record.results:
            accounts_of(record, result.player)
            entry_of(0, record, result, None)
        if isinstance(hand := record.detail, PokerHand):
            view_after(hand.setup, hand.events)
            streets = {event.street for event in hand.events if event.kind == "street"}
            rules = hand.setup.rules
            if rules.game != record.game or streets - set(range(len(rules.streets))):
                return False
    except (LookupError, ValueError, ArithmeticError):
        return False
    people = {result.player for result in record.results}
    seated = set(getattr(record.detail, "players", people))
    return record.game in TITLES and people == {each.id for each in record.closing} <= seated


def records_of(folder: Path, entry: Entry) -> list[Record]:
    lines = islice(read_records(folder, entry.offset), entry.rounds)
    records = [record for _, record in lines if makes_sense(record)]
    if [each.number - entry.number for each in records] != list(range(entry.rounds)):
        raise Refusal("That round can no longer be read from the history.")
    return records


def _hand(entry: Entry, hand: PokerHand, seat: int) -> Entry:
    def still_in(event: Seen) -> bool:
        return not ((event.kind == "folded" or event.kind == "mucked") and event.seat == seat)

    table = view_after(hand.setup, list(takewhile(still_in, hand.events)), seat)
    if hand.tournament and isinstance(terms := hand.tournament.table.entry, Tournament):
        entry = entry._replace(worth=entry.net * terms.fee / terms.chips)
    return entry._replace(cards=" ".join(table.cards), note=_ending(table, seat, entry.outcome))


def _ending(table: View, seat: int, outcome: str) -> str:
    """`table` is as the player last saw it with cards in hand."""
    if outcome == "fold":
        street = table.rules.streets[table.street].name.lower()
        return f"Folded {street}" if street.startswith("before") else f"Folded on {street}"
    if sum(each.status != "folded" for each in table.seats) == 1:
        return "Everyone else folded"
    best = table.best_hand(seat)
    return best.name if best else ""


def _roll(entry: Entry, roll: CasinoCrapsRoll, previous: Entry | None) -> Entry:
    if previous and roll.before.rolls and previous.number + previous.rounds == entry.number:
        net = previous.net + entry.net
        outcome = "win" if net > 0 else "loss" if net else "push"
        entry = previous._replace(
            rounds=previous.rounds + 1, outcome=outcome, net=net, worth=float(net)
        )
    shooter = roll.before.seats[roll.before.shooter].name
    return entry._replace(note=f"{counted(entry.rounds, 'roll')} by {shooter}")


def _totals(earlier: str, record: Record) -> str:
    totals = [*earlier.split(), *(str(sum(dice)) for dice in dice_of(record))]
    return " ".join(totals if len(totals) <= _MOST_TOTALS else ["…", *totals[1 - _MOST_TOTALS :]])
