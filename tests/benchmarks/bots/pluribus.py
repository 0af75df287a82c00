"""Expert in Pluribus's own spots, with its cards. Give it the path of a file of its hands."""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from casino_tui.analysis.masks import mask
from casino_tui.bots.tracker import track
from casino_tui.engine.poker.actions import Call, Fold, Raise
from casino_tui.engine.poker.replay import action_behind, states
from casino_tui.engine.poker.view import view
from casino_tui.formats.hand_files import hand_texts, read_hand

PLAYER = "Pluribus"


def decisions(path):
    """The hand at each of Pluribus's bets, and what it did."""
    for text in hand_texts(path):
        record = read_hand(text)
        seat = record.setup.names.index(PLAYER)
        for hand in states(record.setup, record.events):
            if hand.phase == "bet" and hand.turn == seat:
                yield hand, action_behind(record.events[len(hand.log)]).but(seat=None)


def spot_of(hand):
    """The name of the frequency that this decision counts towards, and the kind of bet counted."""
    seat, raisers, street = hand.turn, defaultdict(list), 0
    for event in hand.log:
        if event.kind == "street":
            street = event.street
        elif event.kind == "raised":
            raisers[street].append(event.seat)
    first, now, is_new = raisers[0], raisers[street], hand.round.acted_at[seat] is None
    if street == 0 and len(first) == 2 and first[0] == seat:
        return "Fold to a 3-bet, having opened", Fold
    if street == 0 and len(first) == 1 and seat == 0 and is_new:
        return "Flat call from the small blind", Call
    if street == 1 and first and not now:
        if first[-1] == seat:
            return "Continuation bet", Raise
        if first[-1] > seat:
            return "Lead into the raiser", Raise
    if street == 2 and len(now) == 1:
        return "Raise a turn bet", Raise
    return None, None


def main():
    spots = defaultdict(list)
    for hand, did in decisions(Path(sys.argv[1])):
        name, kind = spot_of(hand)
        if name:
            options = track(view(hand, hand.turn)).policy().options(mask(hand.down[hand.turn]))
            chance = sum(each.frequency for each in options if isinstance(each.bet, kind))
            spots[name].append((isinstance(did, kind), chance))
    for name, pairs in spots.items():
        theirs, ours = 100 * np.mean(pairs, axis=0)
        print(f"{name:32}{len(pairs):4} spots: Pluribus {theirs:3.0f}%, expert {ours:3.0f}%")


if __name__ == "__main__":
    main()
