"""Builds a hand up to a decision, with every face-down card still unknown."""

from random import Random

from casino_tui.bots.ranges.buckets import shares_of
from casino_tui.bots.solver.tree import FOLD
from casino_tui.bots.tracker import Tracker, first_tracker
from casino_tui.coach.positions import position_of
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.poker.actions import Call, Deal, Dealing, Discard, Fold, Raise
from casino_tui.engine.poker.machine import legal
from casino_tui.engine.poker.rules import Setup

Move = Fold | Call | Raise | Deal | Discard


class PublicHand:
    """A hand in the making. Its moves so far can be replayed once someone's cards are chosen."""

    def __init__(self, setup: Setup, luck: Random) -> None:
        self.tracker: Tracker = first_tracker(setup)
        self.moves: list[Move] = []
        self._luck = luck
        self._deal()

    @property
    def turn(self) -> int:
        return self.tracker.hand.turn

    def play(self, move: Move) -> None:
        self._apply(move)
        self._deal()

    def fold_to(self, seat: int) -> None:
        while self.turn != seat:
            self.play(FOLD)

    def bets(self) -> dict[Fold | Call | Raise, float]:
        """How much of the range of the seat to act makes each."""
        policy = self.tracker.policy()
        shares = policy.frequencies @ shares_of(policy.buckets, self.tracker.ranges[self.turn])
        return dict(zip(policy.bets, shares.tolist(), strict=True))

    def usual_raise(self) -> Raise | None:
        """The size that most of the range prefers."""
        raises = {bet: share for bet, share in self.bets().items() if isinstance(bet, Raise)}
        return max(raises, key=raises.__getitem__, default=None)

    def _apply(self, move: Move) -> None:
        self.tracker = self.tracker.after(move)
        self.moves.append(move)

    def _deal(self) -> None:
        while isinstance(wanted := legal(hand := self.tracker.hand), Dealing):
            showing = wanted.count if wanted.to == "board" else hand.this_street.up
            cards = (UNKNOWN,) * (wanted.count - showing) + (
                *self._luck.sample(hand.deck, showing),
            )
            self._apply(Deal(to=wanted.to, cards=cards))


def named_by_position(setup: Setup) -> Setup:
    """Early seats are numbered from the first to act, and Stud's from the dealer's left."""
    positions = [position_of(setup, seat) for seat in range(len(setup.names))]
    names = [position or f"Seat {seat + 1}" for seat, position in enumerate(positions)]
    if positions.count("EP") > 1:
        first = positions.index("EP")
        names = [f"EP{n - first + 1}" if name == "EP" else name for n, name in enumerate(names)]
    return setup.but(names=tuple(names))
