"""What the review charges Pluribus, and how many blunders planted in the same spots it finds.

Either is easy alone. Give it the path of a file of Pluribus's hands, and perhaps how many to read.
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import numpy as np

from casino_tui.coach.decision_review import FAULTS, GRADES
from casino_tui.coach.review import review, review_move
from casino_tui.engine.poker.replay import action_behind, states
from casino_tui.engine.poker.view import view
from casino_tui.formats.hand_files import hand_texts, read_hand
from tests.benchmarks.bots.pluribus import PLAYER
from tests.benchmarks.coach.blunders import blunder


def main(path, most=None):
    costs, grades, planted, seconds = [], Counter(), defaultdict(Counter), 0
    for text in islice(hand_texts(Path(path)), most and int(most)):
        started = time.process_time()
        record = read_hand(text)
        seat = record.setup.names.index(PLAYER)
        reviews = review(record.setup, record.events, seat)
        seconds += time.process_time() - started
        grades.update(each.grade for each in reviews)
        blind = record.setup.big_blind
        costs.append([sum(r.cost for r in reviews if r.grade == grade) / blind for grade in FAULTS])
        hands = {len(hand.log): hand for hand in states(record.setup, record.events)}
        for each in reviews:
            seen = view(hands[each.event], seat)
            if found := blunder(seen, action_behind(record.events[each.event])):
                planted[found[0]][review_move(seen, found[1]).grade] += 1
    print(f"{len(costs):,} hands, {1000 * seconds / len(costs):.0f} CPU seconds for 1,000")
    print(f"{grades.total():,} decisions:", *(f"{grade} {grades[grade]}" for grade in GRADES))
    for grade, column in zip(FAULTS, 100 * np.array(costs).T, strict=True):
        margin = 1.96 * column.std() / len(column) ** 0.5
        print(f"{grade}: {column.mean():.1f} ± {margin:.1f} big blinds in 100 hands")
    for name, counts in [*sorted(planted.items()), ("all", sum(planted.values(), Counter()))]:
        found = sum(counts[grade] for grade in FAULTS) / counts.total()
        print(f"{name:32}{counts.total():5} planted, {found:6.1%} found, {counts['good']} ticked")


if __name__ == "__main__":
    main(*sys.argv[1:])
