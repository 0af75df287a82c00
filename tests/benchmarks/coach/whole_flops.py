"""The coach's plans against whole solves of our own, on flops drawn from a seed.

Each flop is solved through every card, with other later bets than the coach's. Its turns and rivers
are solved from the ranges that it leaves. Every hand counts, as often as it comes to a decision.
The solves take some minutes a flop, so they are kept in the temporary folder.
"""

import argparse
import pickle
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random
from tempfile import gettempdir
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from casino_tui.analysis.masks import mask
from casino_tui.analysis.solver import solution
from casino_tui.analysis.solver.spot import PostflopSpot
from casino_tui.analysis.solver.tree import CALL, FOLD
from casino_tui.analysis.starting_hands import every_hole
from casino_tui.bots.solver.sizing import pot_of
from casino_tui.bots.tracker import first_tracker
from casino_tui.engine.cards import DECK, UNKNOWN
from casino_tui.engine.poker.actions import Deal, Raise
from tests.benchmarks.coach.outside import SETUP, nearest

OPENED = (*[Deal(cards=(UNKNOWN,) * 2)] * 6, FOLD, FOLD, FOLD, Raise(to=250), FOLD)
PREFLOP = [(*OPENED, Raise(to=1050), CALL)] * 2 + [(*OPENED, CALL)]
STREETS = {3: "flop", 4: "turn", 5: "river"}
BETS = {3: ("33%", "75%"), 4: ("40%", "90%"), 5: ("33%", "75%", "150%")}
ACCURACY = {3: 0.5, 4: 0.15, 5: 0.02}
LINES = {3: 3, 4: 2}
"""How many are followed to the next street, each with a card of its own."""
SELDOM = 0.005


class Decision(NamedTuple):
    moves: tuple
    chance: float
    """That the street comes to it."""
    bets: tuple
    shares: np.ndarray
    losses: np.ndarray
    """By bet and hole, in percent of the pot."""
    strategy: np.ndarray


def solved(board, pot, stack, ranges):
    sizes = {"bets": BETS[len(board)], "later_bets": ("75%",), "most_bets": 3, "later_most_bets": 2}
    spot = PostflopSpot(board=board, pot=pot, stack=stack, oop="", ip="", **sizes)
    possible = [each * (every_hole() & mask(board) == 0) for each in ranges]
    weights = [np.where(each > 1e-3 * each.max(), each / each.max(), 0) for each in possible]
    with patch.object(solution, "_range", side_effect=weights):
        whole = solution.SpotSolution(spot)
    list(whole.sharpen(ACCURACY[len(board)]))
    return whole


def streets_from(moves, board, pot, stack, ranges, luck):
    """The decisions of this street, and of some that follow it, a list for each."""
    whole, decisions, ends = solved(board, pot, stack, ranges), [], []

    def visit(line, chance):
        node = whole.node(line)
        if node.player is None:
            if node.cards and max(node.put) < stack:
                ends.append((chance, line, node))
            return
        losses = 100 * (node.bet_values.max(axis=0) - node.bet_values) / node.pot
        facts = node.bets, node.shares[node.player], np.nan_to_num(losses), node.strategy
        decisions.append(Decision((*moves, *line), chance, *facts))
        for bet, frequency in zip(node.bets, node.frequencies, strict=True):
            if chance * frequency > SELDOM:
                visit((*line, bet), chance * frequency)

    visit((), 1.0)
    whole = None  # A flop takes gigabytes.
    yield len(board), decisions
    if ends:
        for _, line, node in luck.choices(ends, [end[0] for end in ends], k=LINES[len(board)]):
            card = luck.choice(node.cards)
            after = (*moves, *line, Deal(cards=(card,))), (*board, card), node.pot
            yield from streets_from(*after, stack - max(node.put), node.ranges, luck)


@cache
def tracked(moves):
    return tracked(moves[:-1]).after(moves[-1]) if moves else first_tracker(SETUP)


def streets_of(seed):
    path = Path(gettempdir(), f"whole-flop-{seed}.pickle")
    if not path.exists():
        luck = Random(seed)
        board = tuple(luck.sample(DECK, 3))
        tracker = tracked(moves := (*PREFLOP[seed % len(PREFLOP)], Deal(cards=board)))
        hand, ranges = tracker.hand, np.zeros((2, len(every_hole())))
        for row, seat in zip(ranges, hand.live, strict=True):
            row[every_hole() & mask(board) == 0] = tracker.ranges[seat].weights
        stack = min(hand.stacks[seat] for seat in hand.live)
        streets = streets_from(moves, board, pot_of(hand), stack, ranges, luck)
        path.write_bytes(pickle.dumps([(cards, [*map(tuple, each)]) for cards, each in streets]))
    return [
        (cards, [Decision(*row) for row in each]) for cards, each in pickle.loads(path.read_bytes())
    ]


def loss_at(decision):
    policy = tracked(decision.moves).policy()
    moves = [
        {"row": row, "do": "fold" if bet == FOLD else "call"}
        | ({"to": bet.to} if isinstance(bet, Raise) else {})
        for row, bet in enumerate(decision.bets)
    ]
    rows, holes = [nearest(moves, bet)["row"] for bet in policy.bets], policy.buckets.holes
    return (decision.losses[rows][:, holes] * policy.frequencies).sum(0) @ decision.shares[holes]


def report(seeds):
    losses = defaultdict(list)
    for seed in seeds:
        for cards, decisions in streets_of(seed):
            chances = [each.chance for each in decisions]
            losses[cards].append(np.average([*map(loss_at, decisions)], weights=chances))
    for cards, each in losses.items():
        margin = 1.96 * np.std(each) / len(each) ** 0.5
        print(f"{STREETS[cards]:6}loses {np.mean(each):.3f}% ± {margin:.3f}, on {len(each)} boards")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=9)
    parser.add_argument("--flops", type=int, default=5)
    asked = parser.parse_args()
    report(range(asked.seed, asked.seed + asked.flops))
