"""The hard and expert levels, which put every player on a range."""

from random import Random
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.masks import mask
from casino_tui.bots.drawing import best_keep, discarding, disguised, winning_chances
from casino_tui.bots.reading import Reading, read
from casino_tui.bots.style import Mix, Style, shifted
from casino_tui.engine.poker.actions import Action, Drawing
from casino_tui.engine.poker.view import View


class Reader(NamedTuple):
    style: Style
    solves: bool

    def decide(self, view: View, luck: Random) -> Action:
        reading = read(view, solves=self.solves)
        if isinstance(view.legal, Drawing):
            keep = best_keep(view.cards, winning_chances(view, reading))
            return discarding(view.cards, disguised(view.cards, keep, luck))
        last = view.street == len(view.rules.streets) - 1
        return self.style.choose(lambda shift: mix(view, reading, shift), luck, last=last)


def mix(view: View, reading: Reading, shift: float = 0) -> Mix:
    """How often the viewer makes each bet, taking their hand to be better by `shift`."""
    seat = reading.hand.turn
    classes = reading.classes[seat]
    place = classes.place(mask(view.seats[seat].down))
    if shift:
        shares = classes.shares(reading.ranges[seat].weights)
        standings = shares.cumsum() - shares / 2
        if place < len(shares) - 1:
            place = int(np.abs(standings - shifted(standings[place], shift)).argmin())
    bets, chances = reading.strategy()
    return dict(zip(bets, chances[:, place].tolist(), strict=True))
