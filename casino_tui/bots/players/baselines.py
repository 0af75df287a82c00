"""Simple players to measure the others against."""

from random import Random

from casino_tui.bots.interface import Bot
from casino_tui.bots.players.drawing import discarding, usual_keep
from casino_tui.bots.players.equity_bot import chance_against_any, raise_by
from casino_tui.engine.poker.actions import Action, Betting, Call, Discard, Fold, Raise
from casino_tui.engine.poker.view import View


class _Baseline:
    """Draws soundly, so that only its betting is naive."""

    def decide(self, view: View, luck: Random) -> Action:
        if isinstance(view.legal, Betting):
            return self.bet(view, view.legal, luck)
        return discarding(view.cards, usual_keep(view.cards))

    def bet(self, view: View, can: Betting, luck: Random) -> Action:
        return Call()


class AlwaysCall(_Baseline):
    pass


class AlwaysRaise(_Baseline):
    """By the least allowed."""

    def bet(self, view: View, can: Betting, luck: Random) -> Action:
        return Call() if can.least is None else Raise(to=can.least)


class Threshold(_Baseline):
    """Raises with well over its share against any cards, and calls when the pot's odds allow."""

    LEAD = 0.3
    """Of the way from an even share of the pot to all of it."""
    SIZE = 0.75

    def bet(self, view: View, can: Betting, luck: Random) -> Action:
        chance, share = chance_against_any(view, luck), 1 / len(view.live)
        if chance > share + self.LEAD * (1 - share) and (to := raise_by(view, can, self.SIZE)):
            return Raise(to=to)
        return Fold() if can.may_fold and chance * (view.pot + can.call) < can.call else Call()


class AtRandom:
    """Picks evenly among folding to a bet, calling and raising, and among amounts and discards."""

    def decide(self, view: View, luck: Random) -> Action:
        can = view.legal
        if not isinstance(can, Betting):
            return Discard(cards=tuple(card for card in view.cards if luck.random() < 0.5))
        actions: list[Action] = [Call(), Fold()] if can.may_fold and can.call else [Call()]
        if can.least is not None and can.most is not None:
            ends = can.least, can.most
            actions.append(Raise(to=luck.choice(ends) if can.fixed else luck.randint(*ends)))
        return luck.choice(actions)


BASELINES: dict[str, Bot] = {
    "call": AlwaysCall(),
    "raise": AlwaysRaise(),
    "random": AtRandom(),
    "threshold": Threshold(),
}
