"""Sorts each player's range into a few classes of hands that play alike on this street.

A survey uses only what the whole table can see. It deals the rest of the cards many times, and
records where each class ends up among all the hands still in, on a scale of `RUNGS` rungs.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.draws import drawn_to, kept
from casino_tui.analysis.equity import Spot
from casino_tui.analysis.evaluator import Integers, Strengths, evaluate, strength_count
from casino_tui.analysis.masks import ALL_RANKS, LANE, Masks, deal_evenly, deck_without, lanes
from casino_tui.analysis.spots import empty_spot
from casino_tui.bots.ranges import Range, Weights, any_hand
from casino_tui.engine.poker.rules import Street
from casino_tui.engine.ranking import HAND_SIZE

RUNGS = 32
HEIGHTS = 1 - (1 - (np.arange(RUNGS) + 0.5) / RUNGS) ** 2
"""The share of hands below the middle of each rung. Rungs narrow towards the top."""

_GRADES = RUNGS // 2
_RUNOUTS = 48
"""For each card still to come."""
_OPENING_RUNOUTS = 350
_MOST_BOARDS = 320
"""Grading may use more, but every decision on the street pays for each one that is kept."""


class Classes(NamedTuple):
    """One player's classes, roughly the weakest first."""

    of_hand: Integers
    """The class of each hand in the range."""
    kinds: Integers
    of_kind: Integers
    ends: NDArray[np.float32]
    """By class, board and rung, the chance of ending there. With no board to come there is one."""
    power: Weights
    """Each class's strength, on a scale that all the players share."""
    swing: Weights
    """How much the cards to come can change that, which is greatest for a draw."""
    shown: int
    to_come: Spot

    def place(self, hidden: int) -> int:
        """The class of these face-down cards, which the range need not list."""
        kind = _kinds(np.array([hidden]), self.shown, self.to_come)
        return int(self.of_kind[np.abs(self.kinds - kind).argmin()])

    def shares(self, weights: Weights) -> Weights:
        """How much of the range is in each class."""
        return np.bincount(self.of_hand, weights, len(self.power)).astype(np.float64)


class _Sample(NamedTuple):
    kinds: Integers
    of_hand: Integers
    strengths: Strengths
    """By runout and kind."""
    chances: Weights
    """Of each runout for each kind: none where they share a card."""


def survey(
    ranges: Mapping[int, Range],
    shown: Mapping[int, int],
    seen: int,
    later: tuple[Street, ...],
    runouts: int = _RUNOUTS,
) -> dict[int, Classes]:
    """Each seat's classes, given the cards that it shows (the board too) and all those seen."""
    to_come = empty_spot(later)
    luck = np.random.default_rng(seen)
    samples: dict[int, _Sample] = {}
    for seat, held in ranges.items():
        twin = next((each for each in samples if shown[each] == shown[seat]), None)
        if to_come.shared and twin is not None:
            samples[seat] = samples[twin]
        else:
            samples[seat] = _sample(luck, held.hands, shown[seat], seen, to_come, runouts)
    masses = {
        seat: np.bincount(samples[seat].of_hand, held.weights).astype(np.float64)
        for seat, held in ranges.items()
    }
    rungs = (_rungs_by_board if to_come.shared else _rungs_overall)(samples, masses)
    return {
        seat: _classes(sample, masses[seat], rungs[seat], shown[seat], to_come)
        for seat, sample in samples.items()
    }


@lru_cache(maxsize=4)
def opening_survey(streets: tuple[Street, ...]) -> Classes:
    """The classes before any card is showing, which are the same for every seat and hand."""
    return survey({0: any_hand(streets[0].down)}, {0: 0}, 0, streets[1:], _OPENING_RUNOUTS)[0]


def _kinds(hands: Masks, shown: int, to_come: Spot) -> Integers:
    """A number for each hand, equal for hands with the same prospects and near for similar ones."""
    cards = to_come.own + to_come.shared
    if to_come.draws:
        keeps = kept(hands)
        suited = np.max(np.bitwise_count(lanes(keeps)), axis=0) == HAND_SIZE - 1
        strengths = evaluate(keeps).astype(np.int64)
        coarse = suited | (np.bitwise_count(keeps) == HAND_SIZE)
        rounded: Integers = np.where(coarse, strengths >> 5 << 5, strengths)
        return np.where(suited, rounded + strength_count(), rounded)
    if not cards:
        return evaluate(hands | shown).astype(np.int64)
    suits = np.array(lanes(hands | shown))
    counts = np.bitwise_count(suits).astype(np.int64)
    longest = counts.max(axis=0)
    # A suit matters once it is long enough to become a flush, and its ranks when it nearly is.
    length = np.where(longest >= max(HAND_SIZE - cards, 3 if shown else 2), longest, 0)
    suited_ranks = hands >> LANE * counts.argmax(axis=0) & ALL_RANKS
    flush = np.where(length >= HAND_SIZE - 1, suited_ranks, 0) << 3 | length
    kinds: Integers = evaluate(hands).astype(np.int64) << LANE | flush
    return kinds


def _sample(
    luck: np.random.Generator, hands: Masks, shown: int, seen: int, to_come: Spot, count: int
) -> _Sample:
    kinds, of_hand = np.unique(_kinds(hands, shown, to_come), return_inverse=True)
    cards = to_come.own + to_come.shared
    if not (cards or to_come.draws):
        return _Sample(kinds, of_hand, kinds[None].astype(np.int16), np.ones((1, len(kinds))))
    if to_come.draws:
        runouts = np.zeros((count, 1), np.int64)
    else:
        runouts = deal_evenly(luck, deck_without(seen), cards, cards * count)[:, None]
    # Each runout meets one hand of each kind, picked at random so that no suit is favoured.
    sizes = np.bincount(of_hand)
    picks = (luck.random((len(runouts), len(kinds))) * sizes).astype(np.int64)
    picked = hands[np.argsort(of_hand, kind="stable")].take(picks + (sizes.cumsum() - sizes))
    possible = picked & runouts == 0
    if to_come.draws:
        dealt = picked.reshape(-1)
        picked = drawn_to(luck, kept(dealt), dealt, dealt).reshape(picked.shape)
    strengths = evaluate(picked | (runouts | shown))
    return _Sample(kinds, of_hand, strengths, possible / possible.sum(axis=0))


def _rung(below: Weights, rungs: int = RUNGS) -> Integers:
    """The rung for a hand that has this share of hands below it."""
    steps = rungs * (1 - np.sqrt(np.abs(1 - below)))
    whole: Integers = np.minimum(steps.astype(np.int64), rungs - 1)
    return whole


def _below(masses: Weights) -> Weights:
    below: Weights = masses.cumsum() - masses / 2
    return below


def _rungs_overall(
    samples: Mapping[int, _Sample], masses: Mapping[int, Weights]
) -> dict[int, Integers]:
    spread = np.zeros(strength_count())
    for seat, sample in samples.items():
        weights = (sample.chances * masses[seat]).reshape(-1)
        spread += np.bincount(sample.strengths.reshape(-1), weights, len(spread))
    rungs = _rung(_below(spread / len(samples)))
    return {seat: rungs.take(sample.strengths) for seat, sample in samples.items()}


def _rungs_by_board(
    samples: Mapping[int, _Sample], masses: Mapping[int, Weights]
) -> dict[int, Integers]:
    """When the cards to come are shared, a hand is measured against others on the same board."""
    sample = next(iter(samples.values()))
    weights = sample.chances * np.sum(list(masses.values()), axis=0)
    weights /= weights.sum(axis=1, keepdims=True)
    boards = np.arange(len(weights))[:, None]
    keys = (sample.strengths + boards * strength_count()).reshape(-1)
    _, order = np.unique(keys, return_inverse=True)
    below = _below(np.bincount(order, weights.reshape(-1)).astype(np.float64))
    return dict.fromkeys(samples, _rung(below[order].reshape(weights.shape) - boards))


def _classes(sample: _Sample, mass: Weights, rungs: Integers, shown: int, to_come: Spot) -> Classes:
    heights = HEIGHTS.take(rungs)
    mean = (heights * sample.chances).sum(axis=0)
    swing = (heights * heights * sample.chances).sum(axis=0) - mean * mean
    # A higher power favours the hands that can become very strong, such as suited cards.
    exponent = 5 if to_come.shared >= HAND_SIZE else 2
    promise = ((HEIGHTS**exponent).take(rungs) * sample.chances).sum(axis=0)
    if len(rungs) == 1:
        labels = rungs[0]
    else:
        # Grade the hands, and then part each grade's draws from its made hands.
        order = np.argsort(promise, kind="stable")
        sizes = np.bincount(sample.of_hand)
        grades = np.empty_like(order)
        grades[order] = _rung(_below((0.75 * mass + 0.25 * sizes / sizes.sum())[order]), _GRADES)
        usual = np.bincount(grades, swing * mass)[grades] / np.bincount(grades, mass)[grades]
        labels = 2 * grades + (swing > usual)
    _, of_kind = np.unique(labels, return_inverse=True)
    totals = np.bincount(of_kind, mass)
    within = mass / totals[of_kind]
    boards, chances = min(len(rungs), _MOST_BOARDS) if to_come.shared else 1, sample.chances
    if to_come.shared:
        rungs, chances = rungs[:boards], chances[:boards] / chances[:boards].sum(axis=0)
    cells = rungs + of_kind * (boards * RUNGS) + np.arange(boards)[:, None] * RUNGS
    ends = np.bincount(
        cells.reshape(-1), (chances * within).reshape(-1), len(totals) * boards * RUNGS
    )
    return Classes(
        of_hand=of_kind[sample.of_hand],
        kinds=sample.kinds,
        of_kind=of_kind,
        ends=ends.astype(np.float32).reshape(len(totals), boards, RUNGS),
        power=(np.bincount(of_kind, promise * within) ** (1 / exponent)).astype(np.float64),
        swing=np.bincount(of_kind, swing * within).astype(np.float64),
        shown=shown,
        to_come=to_come,
    )
