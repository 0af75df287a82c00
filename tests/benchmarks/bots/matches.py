"""Expert against the baselines, and each level against the one below, as `casino match` plays them.

The sample sizes were fixed from trial matches on another seed. Words given as arguments pick the
matches whose line has them all, as in `... matches stud threshold`.
"""

import os
import sys
from itertools import pairwise

from casino_tui.bots.matches.runner import Match, play
from casino_tui.bots.matches.score import Score
from casino_tui.catalog.opponents import LEVELS
from casino_tui.catalog.poker import load_poker_table

SEEDS = {2: 2001, 6: 2002}
"""By the number of players. Neither was used for tuning the play that it measures."""
GAMES = ("draw", "stud", "holdem")
TABLES = [
    *((game, name) for game in GAMES for name in ("classic", "limit")),
    ("holdem", "no-limit"),
]
FIELD = ("call", "raise", "random", "threshold", "threshold")
AGAINST_THRESHOLD = {("holdem", "classic"): 5000, ("holdem", "no-limit"): 6000}


def matches():
    for game, table in TABLES:
        more = 3 if game == "draw" else 1  # Its edges are smaller, and its hands quicker.
        for baseline in ("call", "raise", "random"):
            yield game, table, ("expert", baseline), 800 * more
        yield (
            game,
            table,
            ("expert", "threshold"),
            AGAINST_THRESHOLD.get((game, table), 1000 * more),
        )
        yield game, table, ("expert", *FIELD), 1200 * more
    for game in GAMES:
        for lower, higher in pairwise(LEVELS):
            yield game, "classic", (higher, lower), 10_000 if game == "draw" else 4000


def main():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for game, name, bots, hands in matches():
        words = [game, name, *(bots if len(bots) == 2 else (bots[0], "field"))]
        if set(sys.argv[1:]) <= set(words):
            table = load_poker_table(game, name)
            score = Score(table, len(bots))
            for deal in play(Match(table, bots, hands // len(bots), SEEDS[len(bots)])):
                score.add(deal.won[0])
            print(
                "{:7}{:9}{:7}v {:10}".format(*words),
                f"{hands:6,} hands {score.mbb:+8,.0f} ± {score.margin:5,.0f}",
                "" if score.mbb > score.margin else "NOT SHOWN",
                flush=True,
            )


if __name__ == "__main__":
    main()
