"""Goes back over a player's decisions in a hand, knowing only what they knew at the time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from casino_tui.analysis.masks import mask
from casino_tui.bots.players.drawing import CLEARLY_BETTER, winning_chances
from casino_tui.bots.solver.menu import are_alike
from casino_tui.bots.solver.sizing import effective_stack
from casino_tui.bots.solver.tree import CALL, FOLD, Bet
from casino_tui.bots.tracker import Tracker, track
from casino_tui.coach.advice import Advice, advice_and_prospects, likeliest
from casino_tui.coach.prospects import Prospects, has_cards
from casino_tui.coach.reasons import draw_words
from casino_tui.engine.poker.actions import Betting, Call, Discard, Fold, Raise
from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.replay import action_behind, states
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.view import View, view
from casino_tui.engine.poker.wording import choice_words

_PART_OF_THE_PLAN = 0.1
"""A bet that expert makes this often is as good as its favourite: that is why it mixes them."""
_REASONABLE_SIZE = 2.5
"""A raise within this factor of one that expert makes is a matter of taste."""
_NEGLIGIBLE = 0.02
"""A cost of this share of the pot or less is as good as none."""
_SERIOUS_ERRORS, _SERIOUS_BLINDS = 2.5, 1
"""A mistake costs at least this many times its error, and this many big blinds."""
_STRONG = 0.7
"""Checking or calling with this chance of winning is a slow play."""

Grade = Literal["good", "inaccuracy", "mistake", "unsure"]


@dataclass(frozen=True)
class Verdict:
    index: int
    """Of the decision's event."""
    played: str
    """What the player did, in words."""
    advice: Advice
    """What the coach would have said."""
    cost: float
    """The chips that the difference is estimated to have cost. Never below 0."""
    error: float
    """How far out that may be."""
    grade: Grade = "unsure"

    @property
    def mistake(self) -> bool:
        """Whether the move was surely worse than expert's: an inaccuracy counts too."""
        return self.cost > self.error


def review(setup: Setup, events: Sequence[Event], seat: int) -> tuple[Verdict, ...]:
    """A verdict on each of a seat's bets and draws. There are none if its cards are not known."""
    verdicts = []
    for hand in states(setup, events):
        index = len(hand.log)
        action = action_behind(events[index]) if index < len(events) else None
        if isinstance(action, Fold | Call | Raise | Discard) and action.seat == seat:
            seen = view(hand, seat)
            if has_cards(seen):
                verdicts.append(_verdict(index, seen, action.but(seat=None)))
    return tuple(verdicts)


def _verdict(index: int, seen: View, played: Bet | Discard) -> Verdict:
    advice, prospects = advice_and_prospects(seen)
    if isinstance(played, Discard):
        chances = winning_chances(seen, track(seen).ranges)
        lost = chances[mask(advice.keep or ())] - chances[mask(seen.cards) ^ mask(played.cards)]
        cost, error = max(lost, 0) * seen.pot, 2 * CLEARLY_BETTER * seen.pot
        words = draw_words(seen.cards, played)
        return Verdict(index, words, advice, cost, error, _grade(seen, cost, error))
    assert isinstance(seen.legal, Betting)
    cost, error = _cost(seen, prospects, played)
    grade = _grade(seen, cost, error)
    is_slow_play = played == CALL and isinstance(advice.action, Raise)
    if grade == "mistake" and is_slow_play and (advice.chance or 0) > _STRONG:
        grade = "inaccuracy"
    return Verdict(index, choice_words(seen.rules, seen.legal, played), advice, cost, error, grade)


def _grade(seen: View, cost: float, error: float) -> Grade:
    if cost <= error:
        return "good" if cost <= _NEGLIGIBLE * seen.pot else "unsure"
    is_serious = cost >= max(_SERIOUS_ERRORS * error, _SERIOUS_BLINDS * seen.setup.big_blind)
    return "mistake" if is_serious else "inaccuracy"


def _cost(seen: View, prospects: Prospects, played: Bet) -> tuple[float, float]:
    """And how far out that may be."""
    tracker = track(seen)
    hand, hidden = tracker.hand, mask(seen.seats[tracker.hand.turn].down)
    usual = [
        option
        for option in tracker.policy().options(hidden)
        if option.frequency >= _PART_OF_THE_PLAN
    ]
    if any(option.bet == played for option in usual) or (
        isinstance(played, Raise)
        and any(are_alike(hand, option.bet, played, _REASONABLE_SIZE) for option in usual)
    ):
        return 0, 0
    policy = tracker.policy(played)
    values = {option.bet: option.value for option in policy.options(hidden)}
    advised = likeliest(tracker.policy().options(hidden))
    best = values.get(advised, max(option.value for option in usual))
    if played == FOLD and CALL in values and not prospects.can_lose(hand.turn):
        return max(best, values[CALL], 0), 0
    at_stake = seen.pot + max(_price(tracker, advised), _price(tracker, played))
    return max(best - values.get(played, 0), 0), policy.error * at_stake


def _price(tracker: Tracker, bet: Bet) -> int:
    hand = tracker.hand
    level = bet.to if isinstance(bet, Raise) else max(hand.bets) if bet == CALL else 0
    return max(min(level, effective_stack(hand, hand.turn)) - hand.bets[hand.turn], 0)
