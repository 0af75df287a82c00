"""Where dice, cards and a bot's luck come from: the operating system, or a seed."""

from random import Random, SystemRandom
from typing import NamedTuple

from casino_tui.engine.cards import Cards


class Chance(NamedTuple):
    """The chance of one round.

    Under a seed every draw depends only on its purpose, round and step, so neither a bot's
    thinking nor a restart can shift the cards.
    """

    seed: int | None = None
    round: int = 0

    def source(self, purpose: str, step: int) -> Random:
        if self.seed is None:
            return SystemRandom()
        return Random(f"{self.seed}/{purpose}/{self.round}/{step}")

    def dice(self, step: int) -> tuple[int, int]:
        source = self.source("dice", step)
        return source.randint(1, 6), source.randint(1, 6)

    def cards(self, deck: Cards, count: int, step: int) -> Cards:
        return tuple(self.source("cards", step).sample(deck, count))
