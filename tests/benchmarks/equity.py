"""Hold'em equity against poker-equity on one thread. Needs `uv sync --group bench`."""

import time

import poker_equity

from casino_tui.analysis.equity import Matchup, equity
from casino_tui.analysis.masks import mask
from casino_tui.engine.cards import parse_cards

TRIALS = 1_000_000
SIX_KNOWN = ["AsKs", "QdQc", "JhTh", "8c8d", "7s6s", "Ad5d"]
ONE_KNOWN = ["AsKs", *["**"] * 5]
HEADS_UP = ["AsKs", "QdQc"]


def matchup(hands):
    return Matchup(tuple(mask(parse_cards(hand.strip("*"))) for hand in hands), own=2, shared=5)


def race(label, ours, theirs):
    """Take turns, and keep each side's least processor time."""
    times = {ours: [], theirs: []}
    for _ in range(5):
        for run, taken in times.items():
            start = time.process_time()
            run()
            taken.append(time.process_time() - start)
    result, peer = ours(), theirs()["players"][0]["equity"]
    assert abs(result.shares[0] - peer) < 0.003, (result, peer)
    our_rate, their_rate = (result.trials / min(taken) / 1e6 for taken in times.values())
    print(
        f"{label}: {our_rate:.1f} million deals a second, poker-equity {their_rate:.1f}: "
        f"{our_rate / their_rate:.1f} times"
    )


def main():
    for label, hands in (("Six known hands", SIX_KNOWN), ("One known and five not", ONE_KNOWN)):
        race(
            label,
            lambda hands=hands: equity(matchup(hands), TRIALS, seed=1, most_counted=0),
            lambda hands=hands: poker_equity.chunk_from_text(
                "holdem", hands, samples=TRIALS, threads=1
            ),
        )
    race(
        "Heads-up, exact",
        lambda: equity(matchup(HEADS_UP)),
        lambda: poker_equity.exact_from_text("holdem", HEADS_UP),
    )


if __name__ == "__main__":
    main()
