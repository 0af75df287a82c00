"""What a hand is worth to each seat, with the mean that dealing it has and far less noise.

Every holding of every seat is played at once, along one public line. A bet that ends the hand is
counted in full, over many deals from the holdings. One of the other bets is drawn, and an
estimate of the luck in that draw and in each card, whose mean is zero, is taken off. The cards of
those who fold are treated as unseen. The random numbers depend only on the seed and the place in
the hand, so that two line-ups played with one seed share their luck.

A seat has a strategy (see `strategies`), or else a real bot, who holds one real hand.
"""

from random import Random

import numpy as np

from casino_tui.analysis.evaluator import evaluate
from casino_tui.analysis.margins import Z95
from casino_tui.analysis.masks import cards_in, deck_without, mask, one_more
from casino_tui.bots.solver.icm import worth
from casino_tui.bots.solver.sizing import pot_of
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.poker import betting
from casino_tui.engine.poker.actions import Betting, Deal, Dealing, Discard
from casino_tui.engine.poker.machine import legal, start, step
from casino_tui.engine.poker.pots import pots
from casino_tui.engine.poker.view import view
from tests.benchmarks.bots.holdings import Holdings, usual_keeps

TRIES, LEAST_DEALS = 3000, 200


class Line:
    def __init__(self, setup, strategies, bots, seed):
        """`strategies` lists pairs of seats and their strategy, the current expert's first."""
        self.hand, self.strategies, self.bots, self.seed = start(setup), strategies, bots, seed
        self.luck, self.steps, self.seen = np.random.default_rng(seed), 0, 0
        size = setup.rules.streets[0].down
        self.holdings = [Holdings(0 if s in bots else size, self.luck) for s in self.hand.live]
        self.total, self.scale = np.zeros(len(setup.stacks)), 1.0

    def play(self):
        """Each seat's gain, in chips, or in a tournament in their worth by ICM."""
        before = None
        while self.scale:
            waiting = legal(self.hand)
            if isinstance(waiting, Betting):
                if before is not None:
                    self.total += self.scale * (before - self._checked_down())
                self._bet(waiting.seat)
                before = self._checked_down() if self.scale and self.hand.phase != "bet" else None
            elif isinstance(waiting, Dealing):
                self._deal(waiting)
            else:
                self._draw(waiting.seat)
        setup = self.hand.setup
        return self.total - worth(np.array([setup.stacks], float), setup.payouts)[0]

    def _bet(self, seat):
        held, deals = self.holdings[seat], self._deals()
        if seat in self.bots:
            bets = [self.bots[seat].decide(view(self.hand, seat), self._random("bot"))]
            chances = np.ones((1, 1))
        else:
            bets, chances = next(s for seats, s in self.strategies if seat in seats).table(
                held.down
            )
        going_on = []
        for bet, row in zip(bets, chances, strict=True):
            weights = row[deals[seat]] / len(deals[seat])
            if not weights.any():
                continue
            hand = betting.act(self.hand, bet)
            if _is_over(hand):
                self.total += self.scale * (weights @ self._shown_down(hand, deals))
            else:
                guess = self._guess(bet, np.bincount(deals[seat], weights, len(row)))
                self.total += self.scale * guess
                odds = weights.sum() * (pot_of(hand) + max(hand.bets))
                going_on.append((odds, weights.sum(), guess, bet, row))
        if not going_on:
            self.scale = 0
            return
        # Lines with larger pots matter more, so they are drawn more often and count for less.
        odds = np.array([each[0] for each in going_on])
        drawn = np.searchsorted(odds.cumsum() / odds.sum(), self._random("bet").random())
        _, chance, guess, bet, row = going_on[drawn]
        self.scale *= odds.sum() / odds[drawn]
        self.total -= self.scale * guess
        self.scale *= chance
        held.reach = held.reach * row
        held.keep(row > 0)
        self._move(bet)
        self.steps += 1

    def _guess(self, bet, weights):
        """Each seat's worth after a bet, by the current expert's values. Any guess is fair."""
        hand, seat = self.hand, self.hand.turn
        others = [other for other in hand.live if other != seat]
        most = max(hand.bets[other] for other in others)
        payers = [other for other in others if hand.bets[other] == most]
        stacks = np.array([hand.stacks], float)
        stacks[0, payers] += pot_of(hand) / len(payers)
        guess = weights.sum() * worth(stacks, hand.setup.payouts)[0]
        gain = weights @ self.strategies[0][1].values(bet, self.holdings[seat].down)
        guess[seat] += gain
        guess[payers] -= gain / len(payers)
        return guess

    def _deal(self, waiting):
        street, to, self.steps = self.hand.this_street, waiting.to, 0
        shown = self._cards(waiting.count if to == "board" else street.up, f"{to} up")
        hidden = real = (UNKNOWN,) * (waiting.count - len(shown))
        if to in self.bots:
            real, held = self._cards(len(hidden), f"{to} down"), self.holdings[to]
            held.down, held.used = held.down | mask(real), held.used | mask(real)
        elif hidden and self.hand.street and not street.draw:
            self.holdings[to].add_a_card(self.seen, self.luck)
        self._move(Deal(to=to, cards=hidden + shown), Deal(to=to, cards=real + shown))

    def _draw(self, seat):
        held, real = self.holdings[seat], None
        if seat in self.bots:
            real = self.bots[seat].decide(view(self.hand, seat), self._random("draw"))
            held.down, count = held.down ^ mask(real.cards), len(real.cards)
        else:
            dealt = self._deals()[seat]
            counts = held.draw(self.luck)
            count = int(np.quantile(counts[dealt], self._random(seat).random(), method="lower"))
            held.keep(counts == count)
        self._move(Discard(cards=(UNKNOWN,) * count), real)

    def _cards(self, count, purpose):
        """Cards that no holding may have from now on, drawn so as to avoid one real deal."""
        if not count:
            return ()
        taken = self._used(self._deals())[0]
        deck = deck_without(0).tolist()
        Random(f"{self.seed} {self.hand.street} {purpose}").shuffle(deck)
        cards = sum([card for card in deck if not card & taken][:count])
        self.seen |= cards
        for held in self.holdings:
            held.keep(held.used & cards == 0)
        return cards_in(cards)

    def _move(self, public, real=None):
        self.hand, _ = step(self.hand, real or public)
        self.strategies = [(seats, each.after(public)) for seats, each in self.strategies]

    def _random(self, purpose):
        return Random(f"{self.seed} {self.hand.street} {self.steps} {purpose}")

    def _deals(self):
        """For each live seat, which holding it has in each of many deals that could be."""
        deals = {seat: np.zeros(0, int) for seat in self.hand.live}
        while len(deals[self.hand.live[0]]) < LEAST_DEALS:
            picks, taken, possible = {}, 0, True
            for seat in deals:
                held = self.holdings[seat]
                counts = self.luck.multinomial(TRIES, held.reach / held.reach.sum())
                picks[seat] = self.luck.permutation(np.arange(len(counts)).repeat(counts))
                possible &= held.used[picks[seat]] & taken == 0
                taken |= held.used[picks[seat]]
            deals = {seat: np.append(deals[seat], picks[seat][possible]) for seat in deals}
        return deals

    def _used(self, deals):
        used = [self.holdings[seat].used[picks] for seat, picks in deals.items()]
        return np.bitwise_or.reduce(used) | self.seen

    def _checked_down(self):
        return self._shown_down(self.hand, self._deals()).mean(axis=0)

    def _shown_down(self, hand, deals):
        """By deal and seat, what the stacks are worth if nobody bets again."""
        streets, gone = hand.setup.rules.streets, self._used(deals)

        def filled(cards, size):
            while len(short := np.flatnonzero(np.bitwise_count(cards) < size)):
                cards[short] |= (dealt := one_more(self.luck, gone[short]))
                gone[short] |= dealt
            return cards

        strengths = np.zeros((len(hand.stacks), len(gone)), np.int16)
        if len(hand.live) > 1:
            board = filled(np.full_like(gone, mask(hand.board)), sum(s.shared for s in streets))
            for seat in hand.live:
                cards = self.holdings[seat].down[deals[seat]] | mask(hand.up[seat])
                if streets[-1].draw and (hand.street == 0 or hand.phase == "draw"):
                    cards = usual_keeps(cards, self.luck)
                cards = filled(cards, sum(s.down + s.up for s in streets))
                strengths[seat] = evaluate(cards | board)
        final = np.tile(np.array(hand.stacks, float), (len(gone), 1))
        for amount, able in pots(hand.setup, np.add(hand.gathered, hand.bets).tolist(), hand.live):
            wins = strengths[list(able)] == strengths[list(able)].max(axis=0)
            final[:, able] += (amount * wins / wins.sum(axis=0)).T
        return worth(final, hand.setup.payouts)


def _is_over(hand):
    """Whether a bet has ended all the betting."""
    is_last = hand.street == len(hand.setup.rules.streets) - 1
    return hand.turn == betting.NOBODY and (is_last or len(hand.with_chips) < 2)


def summary(samples):
    """The mean and its 95% margin, in words."""
    margin = Z95 * np.std(samples, ddof=1) / np.sqrt(len(samples))
    return f"{np.mean(samples):+8,.1f} ± {margin:,.1f}"


def unit_of(setup):
    return max(setup.blinds) or max(setup.antes)
