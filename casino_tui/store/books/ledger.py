"""A player's running totals at one game and purse. A ledger stays small however long they play."""

from dataclasses import dataclass, field
from math import sqrt

from casino_tui.engine.craps.dice import TOTALS
from casino_tui.engine.poker.entry import Tournament
from casino_tui.store.books.rolls import accounts_of, dice_of
from casino_tui.store.poker import PokerHand
from casino_tui.store.record import Purse, Record, Result

MOST_POINTS = 256
_Z95 = 1.96


@dataclass
class Score:
    """Amounts are in the ledger's unit: classic chips, or else cents."""

    rounds: int = 0
    wins: int = 0
    net: int = 0
    best: int = 0
    worst: int = 0

    def add(self, outcome: str, net: int) -> None:
        self.rounds += 1
        self.wins += outcome == "win"
        self.net += net
        self.best, self.worst = max(self.best, net), min(self.worst, net)

    def __add__(self, other: "Score") -> "Score":
        return Score(
            rounds=self.rounds + other.rounds,
            wins=self.wins + other.wins,
            net=self.net + other.net,
            best=max(self.best, other.best),
            worst=min(self.worst, other.worst),
        )


@dataclass
class Curve:
    """An amount after every `stride` rounds, from before the first. Full, it thins by half."""

    points: list[int] = field(default_factory=list)
    stride: int = 1
    rounds: int = 0
    latest: int = 0

    def add(self, before: int, after: int) -> None:
        self.points = self.points or [before]
        self.rounds, self.latest = self.rounds + 1, after
        if self.rounds % self.stride == 0:
            self.points.append(after)
            if len(self.points) > MOST_POINTS:
                self.points, self.stride = self.points[::2], 2 * self.stride

    @property
    def values(self) -> tuple[int, ...]:
        return (*self.points, self.latest) if self.rounds % self.stride else tuple(self.points)


@dataclass
class Habits:
    """How someone plays poker."""

    entered: int = 0
    """Hands in which they chose to pay in the first round of betting."""
    opened: int = 0
    """Hands in which they bet or raised in it."""
    raises: int = 0
    """Bets and raises in the later rounds."""
    calls: int = 0
    """Calls in the later rounds."""
    showdowns: int = 0
    showdowns_won: int = 0
    biggest_pot: int = 0
    blinds: float = 0
    """The sum of each hand's net, in big blinds."""
    blinds_squared: float = 0

    def add(self, hand: PokerHand, seat: int, result: Result) -> None:
        street = won = folds = 0
        entered = opened = False
        for event in hand.events:
            if event.kind == "street":
                street = event.street
            elif event.kind == "folded":
                folds += 1
            elif event.kind == "awarded" and seat in event.winners:
                won += event.shares[event.winners.index(seat)]
            elif event.kind == "raised" and event.seat == seat:
                self.raises += street > 0
                entered, opened = entered or street == 0, opened or street == 0
            elif event.kind == "called" and event.seat == seat and event.paid:
                self.calls += street > 0
                entered = entered or (street == 0 and not event.bring_in)
        setup, worth = hand.setup, hand.setup.rules.chip or 1
        self.entered += entered
        self.opened += opened
        if result.outcome != "fold" and len(setup.names) - folds > 1:
            self.showdowns += 1
            self.showdowns_won += result.outcome == "win"
        self.biggest_pot = max(self.biggest_pot, won * worth)
        big_blind = max(setup.blinds) or max(setup.antes) or setup.rules.bring_in or 1
        blinds = result.net / worth / big_blind
        self.blinds += blinds
        self.blinds_squared += blinds * blinds


@dataclass
class Ledger:
    player: str
    game: str
    purse: Purse
    score: Score = field(default_factory=Score)
    unseeded: Score = field(default_factory=Score)
    losses: int = 0
    folds: int = 0
    streak: int = 0
    """Wins in a row up to now, or losses if negative. A fold or a push neither adds nor ends."""
    best_streak: int = 0
    worst_streak: int = 0
    balance: Curve = field(default_factory=Curve)
    winnings: Curve = field(default_factory=Curve)
    habits: Habits = field(default_factory=Habits)
    places: dict[int, int] = field(default_factory=dict)
    """How many tournaments ended in each place."""
    dice: dict[int, int] = field(default_factory=lambda: dict.fromkeys(TOTALS, 0))
    expected: float = 0
    """The cents that the craps bets made gain on average."""

    def add(self, record: Record, result: Result) -> None:
        detail, net = record.detail, result.net
        closing = {each.id: each for each in record.closing}[self.player]
        if isinstance(detail, PokerHand):
            self.habits.add(detail, detail.players.index(self.player), result)
            if self.purse == "tournament":
                net = self._tournament_net(detail)
        for dice in dice_of(record):
            self.dice[sum(dice)] += 1
        self.expected += sum(float(each.expected) for each in accounts_of(record, self.player))
        classic = {"bankroll": closing.bankroll, "chips": closing.chips}
        balance = classic.get(self.purse, closing.wallet)
        self.balance.add(balance - net, balance)
        self.winnings.add(0, self.score.net + net)
        self.score.add(result.outcome, net)
        if not record.seeded:
            self.unseeded.add(result.outcome, net)
        self._add_outcome(result.outcome)

    @property
    def win_rate(self) -> tuple[float, float | None]:
        """Big blinds per 100 hands, and its 95% margin if there are hands enough for one."""
        hands, habits = self.score.rounds, self.habits
        mean = habits.blinds / hands
        if hands < 2:
            return 100 * mean, None
        variance = max(0, habits.blinds_squared - hands * mean * mean) / (hands - 1)
        return 100 * mean, 100 * _Z95 * sqrt(variance / hands)

    def _add_outcome(self, outcome: str) -> None:
        self.losses += outcome == "loss"
        self.folds += outcome == "fold"
        if outcome == "win":
            self.streak = max(self.streak, 0) + 1
        elif outcome == "loss":
            self.streak = min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        self.worst_streak = max(self.worst_streak, -self.streak)

    def _tournament_net(self, hand: PokerHand) -> int:
        """The fee counts with the first hand, and any prize with the last."""
        net, ring = 0, hand.tournament
        if ring and ring.hands == 1 and isinstance(ring.table.entry, Tournament):
            net -= ring.table.entry.fee
        for finish in hand.finishes:
            if finish.player == self.player:
                self.places[finish.place] = self.places.get(finish.place, 0) + 1
                net += finish.prize
        return net
