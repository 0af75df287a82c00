"""What the review charges Pluribus, and how many planted blunders it finds in the same spots.

Either is easy alone. Give it the path of a file of Pluribus's hands, and how many to read. A
blunder is chosen by a plain rule that uses no solver, and takes the place of Pluribus's move.
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from casino_tui.coach.review import review
from casino_tui.engine.cards import RANKS
from casino_tui.engine.poker.actions import Call, Fold, Raise
from casino_tui.engine.poker.machine import legal, step
from casino_tui.engine.poker.replay import states
from casino_tui.engine.ranking import Category, rank
from casino_tui.formats.hand_files import hand_texts, read_hand
from tests.benchmarks.bots.estimator import summary
from tests.benchmarks.bots.pluribus import PLAYER


def blunder_at(hand):
    can, cards, blind = legal(hand), hand.down[hand.turn], hand.setup.big_blind
    low, high = sorted(RANKS.index(card[0]) for card in cards)
    is_junk = cards[0][1] != cards[1][1] and high - low > 2 and high < RANKS.index("Q")
    if hand.street == 0:
        if low == high >= RANKS.index("Q") and can.call:
            return "folded monsters", Fold()
        if is_junk and max(hand.bets) == blind and len(hand.live) > 3:
            return "junk opens", Raise(to=3 * blind)
        return ("wild calls", Call()) if is_junk and can.call >= 5 * blind else None
    made, on_board = rank(cards + hand.board).category, rank(hand.board).category
    if can.call and made >= Category.THREE_OF_A_KIND and on_board == Category.HIGH_CARD:
        return "folded monsters", Fold()
    is_last = hand.street == len(hand.setup.rules.streets) - 1
    is_large = 3 * can.call >= sum(hand.gathered) + sum(hand.bets)
    if is_last and is_large and made == on_board and high < RANKS.index("K"):
        return "wild calls", Call()
    return None


def main():
    charged, grades, found, took = [], Counter(), defaultdict(list), 0
    for text in islice(hand_texts(Path(sys.argv[1])), int(sys.argv[2])):
        record, began = read_hand(text), time.process_time()
        seat = record.setup.names.index(PLAYER)
        verdicts = review(record.setup, record.events, seat)
        took += time.process_time() - began
        grades.update(each.grade for each in verdicts)
        cost = sum(each.cost for each in verdicts if each.grade == "mistake")
        charged.append(100 * cost / record.setup.big_blind)
        for hand in states(record.setup, record.events):
            if hand.phase == "bet" and hand.turn == seat and (blunder := blunder_at(hand)):
                log = step(hand, blunder[1])[0].log
                grade = review(record.setup, log, seat)[-1].grade
                found[blunder[0]].append(grade in ("inaccuracy", "mistake"))
    print(f"{len(charged):,} hands in {took:.0f} s of processor time: {dict(grades)}")
    print(f"Charged for mistakes: {summary(charged)} big blinds in 100 hands")
    for name, results in found.items():
        print(f"{name:16}{len(results):5} planted, {np.mean(results):.0%} found")


if __name__ == "__main__":
    main()
