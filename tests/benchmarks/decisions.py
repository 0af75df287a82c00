"""How long expert takes to decide. Set OPENBLAS_NUM_THREADS=1, as `casino` does."""

import time
from random import Random

from casino_tui.bots.chance import Chance
from casino_tui.bots.loop import play_on
from casino_tui.bots.roster import find_bot
from casino_tui.catalog.poker import load_poker_table
from casino_tui.engine.poker.machine import start
from tests.benchmarks.matches import TABLES

HANDS = 60


class Timed:
    def __init__(self, bot):
        self.bot, self.times = bot, []

    def decide(self, view, luck):
        start = time.process_time()
        action = self.bot.decide(view, luck)
        self.times.append(1000 * (time.process_time() - start))
        return action


def main():
    print("Processor time in ms. One expert plays medium bots, so that no work is shared, and")
    print("stacks change each hand, so that none is reused.")
    for game, name in TABLES:
        table = load_poker_table(game, name)
        for seats in (2, table.seats):
            expert, rng = Timed(find_bot("expert")), Random(1)
            for number in range(HANDS):
                stacks = [round(table.fresh_stack * rng.uniform(0.5, 1.5)) for _ in range(seats)]
                bots = dict.fromkeys(range(seats), find_bot("medium")) | {number % seats: expert}
                hand = start(table.setup(("",) * seats, tuple(stacks)))
                list(play_on(hand, bots, Chance(1, number)))
            times = sorted(expert.times)
            print(
                f"{game:7}{name:9}{seats:2} seats {len(times):4} decisions: "
                f"mean {sum(times) / len(times):4.1f}, "
                f"99th percentile {times[len(times) * 99 // 100]:5.1f}, most {times[-1]:5.1f}"
            )


if __name__ == "__main__":
    main()
