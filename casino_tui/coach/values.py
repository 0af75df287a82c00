"""What a bet would win or lose in each imagined ending, if the others answer as expert would."""

from typing import NamedTuple

import numpy as np

from casino_tui.bots.judgement import later_gain
from casino_tui.bots.ranges import Weights
from casino_tui.bots.reading import Reading
from casino_tui.bots.sizing import later_bets
from casino_tui.bots.tree import CALL, FOLD, Bet
from casino_tui.coach.prospects import Prospects
from casino_tui.engine.poker.actions import Fold, Raise
from casino_tui.engine.poker.state import Hand


class _Answers(NamedTuple):
    level: Weights
    """The total that it takes to stay in, once the others have answered."""
    stays: dict[int, Weights]
    """1 where a seat stays in, and 0 where it folds."""


def gains(reading: Reading, prospects: Prospects, bet: Bet) -> Weights:
    """In chips, against folding now."""
    hand, me = reading.hand, reading.hand.turn
    if isinstance(bet, Fold):
        return np.zeros(prospects.strengths[me].shape)
    assert hand.round is not None
    level = bet.to if isinstance(bet, Raise) else hand.round.level
    answers = _answers(reading, prospects, bet, level)
    result = _showdown(hand, prospects, answers)
    raised = answers.level > level
    paid = min(level - hand.bets[me], hand.stacks[me])
    if raised.any() and paid < hand.stacks[me] and result[raised].mean() < -paid:
        result[raised] = -paid  # Raised, the player does better to give up than to call.
    return result


def _answers(reading: Reading, prospects: Prospects, bet: Bet, level: int) -> _Answers:
    me, street = reading.hand.turn, reading.hand.street
    shape, luck = prospects.strengths[me].shape, np.random.default_rng(0)
    answers = _Answers(np.full(shape, float(level)), {s: np.ones(shape) for s in reading.hand.live})
    reading = reading.after(bet)
    while reading.hand.phase == "bet" and reading.hand.street == street:
        seat, (bets, chances) = reading.hand.turn, reading.strategy()
        classes = reading.classes[seat].of_hand[prospects.picks[seat]]
        chosen = (chances.cumsum(axis=0)[:-1, classes] < luck.random(shape)).sum(axis=0)
        for index, answer in enumerate(bets):
            if isinstance(answer, Fold):
                answers.stays[seat][chosen == index] = 0
            elif isinstance(answer, Raise):
                np.maximum(answers.level, answer.to * (chosen == index), out=answers.level)
        # Those behind answer the likeliest of what this player does short of raising.
        reading = reading.after(FOLD if answers.stays[seat].mean() < 0.5 else CALL)
    return answers


def _showdown(hand: Hand, prospects: Prospects, answers: _Answers) -> Weights:
    """The gain if everyone who stays matches the level, and the hand is then played out."""
    me, (level, stays) = hand.turn, answers
    put = []
    for seat, (bet, stack) in enumerate(zip(hand.bets, hand.stacks, strict=True)):
        more = np.minimum(level - bet, stack) * stays.get(seat, 0)
        put.append(hand.gathered[seat] + bet + more)
    own, others = prospects.strengths[me], [seat for seat in hand.live if seat != me]

    # Each amount that a player is in for tops a pot, shared by the best of those who reach it.
    won, floor = np.zeros_like(level), np.zeros_like(level)
    for top in np.sort([np.minimum(put[seat], put[me]) for seat in hand.live], axis=0):
        pot = np.sum([np.clip(each, floor, top) - floor for each in put], axis=0)
        rivals = np.array(
            [np.where(stays[s] * (put[s] >= top), prospects.strengths[s], -1) for s in others]
        )
        won += pot * (own >= rivals.max(axis=0)) / (1 + (rivals == own).sum(axis=0))
        floor = top
    paid = put[me] - hand.gathered[me] - hand.bets[me]
    gain: Weights = won - paid

    contested = np.any([stays[seat] * (hand.stacks[seat] > 0) for seat in others], axis=0)
    if contested.any():
        pots = np.sum(put, axis=0)
        wins = (won / pots * contested).sum(axis=1) / np.maximum(contested.sum(axis=1), 1)
        theirs = max(hand.stacks[seat] + hand.bets[seat] for seat in others)
        reach = min(hand.stacks[me] + hand.bets[me], theirs)
        left = max(reach - float(level[contested].mean()), 0)
        later = later_bets(hand.setup.rules, hand.street, float(pots[contested].mean()), left)
        gain += later * later_gain(wins)[:, None] * contested
    return gain
