"""The easy and medium levels, which count their chances against any cards at all."""

from random import Random
from typing import NamedTuple

import numpy as np

from casino_tui.analysis.equity import equity
from casino_tui.analysis.evaluator import evaluate
from casino_tui.analysis.masks import mask
from casino_tui.analysis.matchups import has_yet_to_draw, matchup_in
from casino_tui.bots.players.drawing import discarding, usual_keep
from casino_tui.bots.players.style import Mix, Style, shifted
from casino_tui.bots.ranges.range import any_hand
from casino_tui.bots.solver.sizing import sized
from casino_tui.bots.solver.tree import CALL, FOLD
from casino_tui.engine.poker.actions import Action, Betting, Raise
from casino_tui.engine.poker.view import View

_TRIALS = 300
_MOST_HEEDED_RAISES = 3
_THREAT, _THREAT_BY_PRICE = 0.5, 2
"""Of each raise. Several say more than one, and a large one says more than a small one."""
_EACH_RAISE = 0.6
"""The share of the hands that would have raised that will raise once more."""


class EquityBot(NamedTuple):
    style: Style
    bets_above: float
    """The chance of beating each opponent that is worth a bet. Each raise asks for more."""
    wariness: float
    """How much the others' bets lower that chance. Below 0, they only make the pot tempting."""
    bluffs: float
    size: float
    """Of the pot, where there is no limit."""

    def decide(self, view: View, luck: Random) -> Action:
        can = view.legal
        if not isinstance(can, Betting):
            return discarding(view.cards, usual_keep(view.cards))
        others = len(view.live) - 1
        each = chance_against_any(view, luck) ** (1 / others)
        last = view.street == len(view.rules.streets) - 1
        # In Draw the chance is a rank among hands, which spreads wider than a share of the pot.
        draws = any(street.draw for street in view.rules.streets)
        style = self.style._replace(slips=self.style.slips * (2 if draws else 1))
        return style.choose(lambda shift: self._mix(view, can, each, shift), luck, last=last)

    def _mix(self, view: View, can: Betting, each: float, shift: float) -> Mix:
        others, raises = len(view.live) - 1, _raises_this_round(view)
        threat = min(raises, _MOST_HEEDED_RAISES) * (
            _THREAT + _THREAT_BY_PRICE * can.call / view.pot
        )
        wins = shifted(each ** (others * (1 + threat) ** self.wariness), shift)
        stays = not can.may_fold or wins * (view.pot + can.call) >= can.call
        mix: Mix = {FOLD: float(not stays)} if can.may_fold and can.call else {}
        mix[CALL] = float(stays)
        to = raise_by(view, can, self.size)
        if to is not None:
            worth_it = shifted(each, shift) > 1 - (1 - self.bets_above) * _EACH_RAISE**raises
            chance = 1.0 if worth_it else 0 if can.call else self.bluffs / others
            mix = {bet: share * (1 - chance) for bet, share in mix.items()} | {Raise(to=to): chance}
        return mix


def chance_against_any(view: View, luck: Random) -> float:
    """The viewer's share of the pot if everyone stays in, whatever their face-down cards."""
    assert view.seat is not None
    matchup, place = matchup_in(view), view.live.index(view.seat)
    if not matchup.draws:
        return equity(matchup, _TRIALS, luck.getrandbits(32), most_counted=0).shares[place]
    # Draw shows no cards, so one sample of the other hands serves every deal.
    anything = any_hand(matchup.own)
    others = anything if has_yet_to_draw(view, view.seat) else anything.after_drawing(None)
    ahead = np.sign(evaluate(np.array([mask(view.cards)])) - evaluate(others.hands))
    return float((1 + ahead @ others.weights) / 2) ** (len(view.live) - 1)


def raise_by(view: View, can: Betting, fraction: float) -> int | None:
    """A total that raises by this fraction of the pot, or None if raising could gain nothing."""
    me = view.seats[can.seat]
    theirs = max(view.seats[s].bet + view.seats[s].stack for s in view.live if s != can.seat)
    if can.least is None or theirs <= me.bet + can.call:
        return None
    return sized(view.rules, can, me.bet, view.pot, min(theirs, me.bet + me.stack), fraction)


def _raises_this_round(view: View) -> int:
    raises = 0
    for event in view.log:
        raises = 0 if event.kind == "street" else raises + (event.kind == "raised")
    return raises
