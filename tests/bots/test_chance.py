"""Cards and dice are uniform, by a chi-squared test that a biased dealer fails."""

from collections import Counter
from itertools import permutations, product
from random import SystemRandom

import pytest

from casino_tui.bots.chance import Chance
from casino_tui.engine.cards import DECK

DRAWS = 20_000
THROWS = list(product(range(1, 7), repeat=2))
# Unseeded draws differ on every run, and a fair source goes past this about once in 10^9.
MOST_SIGMAS = 6


def is_uniform(draws, outcomes):
    counts, freedom = Counter(draws), len(outcomes) - 1
    assert counts.keys() <= set(outcomes)
    expected = counts.total() / len(outcomes)
    chi_squared = sum((counts[each] - expected) ** 2 / expected for each in outcomes)
    # The cube root of chi-squared over its degrees of freedom is close to normal.
    variance = 2 / (9 * freedom)
    return ((chi_squared / freedom) ** (1 / 3) - 1 + variance) / variance**0.5 < MOST_SIGMAS


def dice_are_fair(kind, seed):
    return is_uniform((kind(seed, n // 10).dice(n % 10) for n in range(DRAWS)), THROWS)


def cards_are_fair(kind, seed):
    """Each card is as likely in each place of a deal, and so is each order of a short deck."""
    deals = [kind(seed, n // 10).cards(DECK, 2, n % 10) for n in range(DRAWS)]
    orders = (kind(seed, n).cards(DECK[:4], 4, 0) for n in range(DRAWS // 2))
    return all(is_uniform(place, DECK) for place in zip(*deals, strict=True)) and is_uniform(
        orders, list(permutations(DECK[:4]))
    )


@pytest.mark.parametrize("seed", [None, 1])
def test_dice_and_cards_are_uniform(seed):
    assert dice_are_fair(Chance, seed)
    assert cards_are_fair(Chance, seed)


def test_without_a_seed_chance_comes_from_the_operating_system():
    assert type(Chance().source("cards", 0)) is SystemRandom


class LoadedDice(Chance):
    def dice(self, step):
        """One time in 25, the second die copies the first."""
        first, second = super().dice(step)
        return first, first if self.source("cheat", step).random() < 0.04 else second


class NaiveShuffle(Chance):
    def cards(self, deck, count, step):
        """Swaps each card with any other, where it should be with a later one."""
        source, cards = self.source("cards", step), list(deck)
        for at in range(len(cards)):
            other = source.randrange(len(cards))
            cards[at], cards[other] = cards[other], cards[at]
        return tuple(cards[:count])


class ShortDeck(Chance):
    def cards(self, deck, count, step):
        """Never reaches the last card of a full deck."""
        return super().cards(deck[:51], count, step)


def test_loaded_dice_fail():
    assert not dice_are_fair(LoadedDice, 1)


@pytest.mark.parametrize("dealer", [NaiveShuffle, ShortDeck])
def test_a_biased_dealer_fails(dealer):
    assert not cards_are_fair(dealer, 1)
