"""Many ways that a hand could end, as one player would imagine them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.equity import pot_shares
from casino_tui.analysis.evaluator import Integers, Strengths, evaluate
from casino_tui.analysis.masks import Masks, deal_evenly, deck_without, mask, one_more
from casino_tui.analysis.matchups import has_yet_to_draw, matchup_in
from casino_tui.bots.ranges.range import Range
from casino_tui.engine.poker.view import View

_RUNOUTS = 400
_HOLDINGS = 24
"""The others' cards are imagined this many times for each way that the viewer's could fall."""
_REDRAWS = 12


class Prospects(NamedTuple):
    """Each array has a row for each runout, and a column for each guess at the hidden cards."""

    strengths: dict[int, Strengths]
    """Each live seat's at the showdown."""
    holdings: dict[int, Masks]
    """The others' cards now, or after their draw, without the board."""

    def share(self, seat: int, rivals: Iterable[int]) -> float:
        """Of the pot, if just these rivals stay to the end."""
        return float(pot_shares(np.stack([self.strengths[s] for s in (seat, *rivals)]))[0].mean())

    def can_lose(self, seat: int) -> bool:
        return any((theirs > self.strengths[seat]).any() for theirs in self.strengths.values())


def imagine(view: View, ranges: Mapping[int, Range], keep: int | None = None) -> Prospects:
    """Deal the others hands from their ranges, and the viewer the rest of theirs, or of `keep`."""
    matchup = matchup_in(view)
    luck, seen = np.random.default_rng(matchup.seen), matchup.seen
    known = dict(zip(view.live, matchup.hands, strict=True))
    assert view.seat is not None
    own = known.pop(view.seat)
    own = own if keep is None else keep

    on_board = matchup.shared - matchup.board.bit_count()
    runouts = deal_evenly(
        luck, deck_without(seen), on_board or matchup.own - own.bit_count(), _RUNOUTS
    )
    runouts = np.tile(runouts, -(-_RUNOUTS // len(runouts)))
    runouts = runouts.repeat(_HOLDINGS).reshape(-1, _HOLDINGS)
    board = (runouts if on_board else 0) | matchup.board
    own_cards = _filled(
        luck, np.full_like(runouts, own) if on_board else runouts | own, matchup.own, runouts | seen
    )
    prospects = Prospects({view.seat: evaluate(own_cards | board)}, {})

    taken = runouts.copy()
    for seat, cards in known.items():
        holding = np.full_like(runouts, cards)
        if view.seats[seat].hidden:
            held = ranges[seat]
            held = held.after_drawing(None) if has_yet_to_draw(view, seat) else held
            holding |= held.hands[_picked(luck, held, seen, taken)]
            # Draw's ranges are samples, too small to give a full table cards that never clash.
            taken |= 0 if matchup.draws else holding
        prospects.holdings[seat] = holding
        final = _filled(luck, holding, matchup.own, runouts | seen)
        prospects.strengths[seat] = evaluate(final | board)
    return prospects


def has_cards(view: View) -> bool:
    """Whether the viewer is in a hand against someone, with cards that are known."""
    if view.seat not in view.live or len(view.live) < 2 or view.seats[view.seat].hidden:
        return False
    return bool(mask(view.seats[view.seat].down)) or view.seats[view.seat].drew is not None


def _picked(luck: np.random.Generator, held: Range, seen: int, taken: Masks) -> Integers:
    weights = held.weights * (held.hands & seen == 0) + 1e-300
    steps = weights.cumsum() / weights.sum()
    picks, again = np.zeros(taken.size, np.int64), np.arange(taken.size)
    for _ in range(_REDRAWS):
        picks[again] = np.searchsorted(steps[:-1], luck.random(len(again)))
        again = again[held.hands[picks[again]] & taken.reshape(-1)[again] != 0]
    return picks.reshape(taken.shape)


def _filled(luck: np.random.Generator, hands: Masks, size: int, gone: Masks) -> Masks:
    cards, gone = hands.reshape(-1).copy(), gone.reshape(-1)
    while len(short := np.flatnonzero(np.bitwise_count(cards) < size)):
        cards[short] |= one_more(luck, cards[short] | gone[short])
    return cards.reshape(hands.shape)
