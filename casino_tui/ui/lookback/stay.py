"""What one player's stay at a table came to, gathered a round at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from casino_tui.coach.craps_review import BetResult, doubling_cost, totals_by_bet
from casino_tui.coach.study import Remark
from casino_tui.engine.poker.rules import Rules
from casino_tui.engine.poker.seating import Finish
from casino_tui.store.books.entry import Entry
from casino_tui.store.books.ledger import Curve, Score
from casino_tui.store.books.rolls import accounts_of
from casino_tui.store.craps import ClassicCrapsGame
from casino_tui.store.poker import PokerHand
from casino_tui.store.record import Record

_MOST_SLIPS = 20


class Slip(NamedTuple):
    entry: Entry
    rules: Rules
    remark: Remark


@dataclass
class Stay:
    player: str
    score: Score = field(default_factory=Score)
    curve: Curve = field(default_factory=Curve)
    finish: Finish | None = None
    accounts: list[BetResult] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    """The costliest mistakes at poker, the worst first."""
    decisions: int = 0
    mistakes: int = 0
    cost: float = 0
    """Of all the mistakes: chips at poker, and cents at craps."""

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            result = next(each for each in record.results if each.player == self.player)
            self.score.add(result.outcome, result.net)
            self.curve.add(0, self.score.net)
            self.accounts = totals_by_bet([*self.accounts, *accounts_of(record, self.player)])
            match record.detail:
                case PokerHand(finishes=finishes):
                    own = (each for each in finishes if each.player == self.player)
                    self.finish = next(own, self.finish)
                case ClassicCrapsGame(game=game, bankroll=bankroll):
                    if cost := doubling_cost(game, bankroll):
                        self.mistakes, self.cost = self.mistakes + 1, self.cost + float(cost)

    def add_review(self, entry: Entry, rules: Rules, remarks: Sequence[Remark]) -> None:
        slips = [Slip(entry, rules, remark) for remark in remarks if remark.mistake]
        self.decisions += len(remarks)
        self.mistakes += len(slips)
        self.cost += sum(slip.remark.cost for slip in slips)
        self.slips = sorted(self.slips + slips, key=lambda slip: -slip.remark.cost)[:_MOST_SLIPS]
