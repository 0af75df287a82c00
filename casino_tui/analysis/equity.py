"""Each hand's share of the pot at showdown, counted exactly or sampled."""

from collections.abc import Callable, Iterator
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_tui.analysis.draws import drawn_to, kept
from casino_tui.analysis.evaluator import evaluate
from casino_tui.analysis.margins import Z95
from casino_tui.analysis.masks import Masks, combinations, deal, deck_without
from casino_tui.engine.cards import DECK
from casino_tui.engine.model import Refusal
from casino_tui.engine.ranking import HAND_SIZE

MOST_COUNTED = 2_000_000
"""Up to this many deals are counted rather than sampled: enough for two hands and no board."""
USUAL_TRIALS = 1_000_000
# Small enough that a batch's arrays stay in the processor's cache.
BATCH = 8_000


class Matchup(NamedTuple):
    """The cards known so far, as masks, and how many there will be at the showdown."""

    hands: tuple[int, ...]
    own: int
    """How many cards each player ends with."""
    shared: int = 0
    board: int = 0
    dead: int = 0
    draws: bool = False
    """If so, a hand with no known card is dealt five, and then draws."""

    @property
    def seen(self) -> int:
        return sum(self.hands) | self.board | self.dead


class Equity(NamedTuple):
    shares: tuple[float, ...]
    margins: tuple[float, ...]
    """Half the width of each share's 95% interval; 0 when exact."""
    trials: int
    exact: bool


def equity(
    matchup: Matchup,
    trials: int = USUAL_TRIALS,
    seed: int | None = None,
    *,
    most_counted: int = MOST_COUNTED,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Equity:
    """Count every deal if there are at most `most_counted`, and otherwise sample `trials`."""
    deals = _count_deals(matchup)
    exact = deals is not None and deals <= most_counted
    total = deals if deals and exact else trials
    batches = _every_deal(matchup) if exact else _some_deals(matchup, trials, seed)
    return tallied(batches, total, report, exact=exact)


def tallied(
    batches: Iterator[list[Masks]], total: int, report: Callable[[int, int], None], *, exact: bool
) -> Equity:
    """From batches of deals, each with every player's final cards."""
    sums, squares, done = np.zeros(1), np.zeros(1), 0
    for hands in batches:
        shares = pot_shares(np.stack([evaluate(hand) for hand in hands]))
        sums = sums + shares.sum(axis=1)
        if not exact:
            squares = squares + (shares * shares).sum(axis=1)
        done += shares.shape[1]
        report(done, total)
    means = sums / done
    # Agresti and Coull's two wins and two losses keep a tiny or one-sided sample from looking sure.
    variances = (squares + 2) / (done + 4) - ((sums + 2) / (done + 4)) ** 2
    margins = np.zeros_like(means) if exact else Z95 * np.sqrt(variances / (done + 4))
    return Equity(tuple(means.tolist()), tuple(margins.tolist()), done, exact)


def pot_shares(strengths: NDArray[np.int16]) -> NDArray[np.float32]:
    """From a row of strengths for each player, each one's share of each deal's pot."""
    wins = strengths == strengths.max(axis=0)
    shares: NDArray[np.float32] = wins / wins.sum(axis=0, dtype=np.int8).astype(np.float32)
    return shares


def _wanted(matchup: Matchup) -> list[int]:
    """How many cards are still to come: for the board, then for each hand."""
    left = len(deck_without(matchup.seen))
    wanted = [matchup.shared - matchup.board.bit_count()]
    wanted += [matchup.own - hand.bit_count() for hand in matchup.hands]
    if sum(wanted) > left and not matchup.shared and all(wanted[1:]):
        wanted = [1, *[count - 1 for count in wanted[1:]]]  # Stud's one shared card.
    _check_enough(sum(wanted), left)
    return wanted


def _check_enough(needed: int, left: int) -> None:
    if needed > left:
        raise Refusal(f"Those hands need {needed} more cards, and only {left} are left.")


def _is_uneven(matchup: Matchup) -> bool:
    """Whether some deals are likelier than others: an unknown hand draws, or discards come back."""
    held = sum(matchup.hands).bit_count()
    short = matchup.own * len(matchup.hands) - held > len(deck_without(matchup.seen))
    return matchup.draws and (short or not all(matchup.hands))


def _count_deals(matchup: Matchup) -> int | None:
    if _is_uneven(matchup):
        return None
    left, deals = len(deck_without(matchup.seen)), 1
    for count in _wanted(matchup):
        deals *= comb(left, count)
        left -= count
    return deals


def _every_deal(matchup: Matchup) -> Iterator[list[Masks]]:
    deck, wanted = deck_without(matchup.seen), _wanted(matchup)
    packets: dict[int, Masks] = {}
    for place, count in enumerate(wanted):
        if count and packets:
            sets = combinations(deck, count)
            earlier, later = np.nonzero(np.sum([*packets.values()], axis=0)[:, None] & sets == 0)
            packets = {each: packet[earlier] for each, packet in packets.items()}
            packets[place] = sets[later]
        elif count:
            packets[place] = combinations(deck, count)
    total = max(map(len, packets.values()), default=1)
    nothing = np.broadcast_to(np.int64(0), total)
    for start in range(0, total, BATCH):
        batch = slice(start, start + BATCH)
        yield _finished(
            matchup, [packets.get(place, nothing)[batch] for place in range(len(wanted))]
        )


def _some_deals(matchup: Matchup, trials: int, seed: int | None) -> Iterator[list[Masks]]:
    luck, deck = np.random.default_rng(seed), deck_without(matchup.seen)
    for start in range(0, trials, BATCH):
        size = min(BATCH, trials - start)
        if _is_uneven(matchup):
            yield _drawn(matchup, luck, size)
        else:
            yield _finished(matchup, deal(luck, deck, _wanted(matchup), size))


def _finished(matchup: Matchup, packets: list[Masks]) -> list[Masks]:
    board, *rest = packets
    return [
        board | packet | (hand | matchup.board)
        for hand, packet in zip(matchup.hands, rest, strict=True)
    ]


def _drawn(matchup: Matchup, luck: np.random.Generator, trials: int) -> list[Masks]:
    deck, sizes = deck_without(matchup.seen), [0 if hand else HAND_SIZE for hand in matchup.hands]
    _check_enough(sum(sizes), len(deck))
    # However often the discards come back, the last to draw must avoid their own.
    _check_enough(HAND_SIZE * (len(sizes) + 1), len(DECK))
    dealt = deal(luck, deck, sizes, trials)
    hands = [packet | hand for hand, packet in zip(matchup.hands, dealt, strict=True)]
    gone = np.sum(dealt, axis=0) | matchup.seen
    for seat, known in enumerate(matchup.hands):
        keeps = hands[seat] if known else kept(hands[seat])
        hands[seat] = drawn_to(luck, keeps, gone, np.sum(hands, axis=0))
        gone |= hands[seat]
    return hands
