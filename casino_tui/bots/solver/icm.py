"""The Independent Chip Model: what stacks are worth in a tournament's prizes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_Table = NDArray[np.float64]

_BUSTED = 1e-9
"""Stands for no chips, so that those who have none share the last places."""
_MOST_ORDERS = 300
"""Enough to place ten players exactly. In a larger field the lowest prizes are pooled."""


def prize_equities(stacks: _Table, payouts: Sequence[int]) -> _Table:
    """For each row of stacks, each seat's expected prize.

    Each place, from the first down, goes to one of those left in proportion to their chips.
    """
    chips = np.maximum(stacks, _BUSTED)
    seats = chips.shape[1]
    prizes = payouts[:seats]
    equities = np.zeros_like(chips)
    # The chance that just these seats are left once the places so far have been given.
    left: dict[frozenset[int], _Table] = {frozenset(range(seats)): np.ones(len(chips))}
    for place, prize in enumerate(prizes):
        pooled = len(left) > _MOST_ORDERS
        following: dict[frozenset[int], _Table] = defaultdict(lambda: np.zeros(len(chips)))
        for group, chance in left.items():
            members = list(group)
            if pooled:
                equities[:, members] += chance[:, None] * sum(prizes[place:]) / len(members)
                continue
            theirs = chips[:, members]
            takes = theirs * (chance / theirs.sum(axis=1))[:, None]
            equities[:, members] += prize * takes
            if place + 1 < len(prizes):
                for column, seat in enumerate(members):
                    following[group - {seat}] += takes[:, column]
        left = following
    return equities


def is_played_for_prizes(payouts: Sequence[int], seats: int) -> bool:
    """Whether a chip's worth depends on who has it. It does not if only the winner gains."""
    prizes = [*payouts, *[0] * seats][:seats]
    return prizes[1] > prizes[-1]


def worth(stacks: _Table, payouts: Sequence[int]) -> _Table:
    """What each stack is worth. Prizes are scaled so that all together equal the chips in play."""
    seats = stacks.shape[1]
    if not is_played_for_prizes(payouts, seats):
        return stacks
    prizes = [*payouts, *[0] * seats][:seats]
    at_stake = [prize - min(prizes) for prize in prizes if prize > min(prizes)]
    scaled: _Table = prize_equities(stacks, at_stake) * (stacks[0].sum() / sum(at_stake))
    return scaled
