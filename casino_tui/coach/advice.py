"""The coach at the poker table. It sees one player's view, and nothing else."""

from typing import NamedTuple

import numpy as np

from casino_tui.analysis.draws import kept
from casino_tui.analysis.equity import equity
from casino_tui.analysis.evaluator import categories, evaluate
from casino_tui.analysis.masks import cards_in, deck_without, mask
from casino_tui.analysis.spots import has_yet_to_draw, seen_cards, spot_in
from casino_tui.bots.players.drawing import best_keep, discarding, winning_chances
from casino_tui.bots.policies.policy import Option
from casino_tui.bots.solver.sizing import effective_stack
from casino_tui.bots.solver.tree import Bet
from casino_tui.bots.tracker import track
from casino_tui.coach.prospects import Prospects, has_cards, imagine
from casino_tui.coach.reasons import draw_words, facts_of, is_first_in, why_bet, why_keep
from casino_tui.engine.cards import Cards
from casino_tui.engine.poker.actions import Action, Betting, Drawing, Raise
from casino_tui.engine.poker.sizing import share_needed
from casino_tui.engine.poker.view import View
from casino_tui.engine.poker.wording import choice_words
from casino_tui.engine.ranking import HAND_SIZE

_REPLAY_TRIALS = 40_000
_PROBABLY_BEST = 0.6
"""An out must beat this much of each opponent's range."""


class Advice(NamedTuple):
    chance: float | None = None
    """The share of the pot won if everyone stays to the end, against the hands that they seem
    to hold. None if the viewer has no hand in play."""
    outs: Cards = ()
    """The next cards that would make a better hand, and probably the best."""
    needed: float | None = None
    """The share of the pot that a call must win to pay for itself, when there is a call to make."""
    action: Action | None = None
    """What expert would most often do, when the decision is the viewer's."""
    move: str = ""
    """That action in words, such as `Raise to $8`."""
    reason: str = ""
    keep: Cards | None = None
    """In Draw, until the viewer has drawn."""
    options: tuple[Option, ...] = ()
    """Each bet that expert considers, how often it makes it, and what it is worth."""


def advise(view: View) -> Advice:
    """The same view always gets the same advice."""
    return advice_and_prospects(view)[0] if has_cards(view) else Advice()


def advice_and_prospects(view: View) -> tuple[Advice, Prospects]:
    assert view.seat is not None
    tracker, keep, can = track(view), None, view.legal
    if has_yet_to_draw(view, view.seat) and len(view.cards) == HAND_SIZE:
        keep = best_keep(view.cards, winning_chances(view, tracker.ranges))
    prospects = imagine(view, tracker.ranges, keep)
    chance, outs = prospects.share(view.seat), _outs(view, prospects, keep)
    kept_cards = None if keep is None else tuple(c for c in view.cards if mask([c]) & keep)
    advice = Advice(chance, outs, keep=kept_cards)
    if isinstance(can, Betting):
        options = tracker.policy().options(mask(view.seats[view.seat].down))
        bet, hand = likeliest(options), tracker.hand
        # First in among several, the pot so far says nothing of what a hand plays for.
        needed = None if is_first_in(hand) and len(hand.live) > 2 else share_needed(view, can)
        is_all_in = isinstance(bet, Raise) and bet.to >= effective_stack(hand, can.seat)
        reason = why_bet(facts_of(hand, chance, needed, len(outs)), bet, is_all_in=is_all_in)
        advice = advice._replace(
            needed=needed,
            action=bet,
            move=choice_words(view.rules, can, bet),
            reason=reason,
            options=options,
        )
    elif isinstance(can, Drawing) and keep is not None and kept_cards is not None:
        action = discarding(view.cards, keep)
        advice = advice._replace(
            action=action, move=draw_words(view.cards, action), reason=why_keep(kept_cards)
        )
    return advice, prospects


def known_equities(view: View) -> dict[int, float]:
    """The share of the pot for each live seat whose cards are all known; the rest may be any."""
    known = [seat for seat in view.live if view.seats[seat].down and not view.seats[seat].hidden]
    if not known or len(view.live) == 1:
        return dict.fromkeys(known, 1.0)
    spot = spot_in(view)
    if spot.draws:
        hands = [
            int(kept(np.array([hand]))[0]) if has_yet_to_draw(view, seat) else hand
            for seat, hand in zip(view.live, spot.hands, strict=True)
        ]
        spot = spot._replace(hands=tuple(hands), dead=spot.seen & ~sum(hands))
    trials = _REPLAY_TRIALS // (len(view.live) if spot.draws else 1)
    shares = equity(spot, trials, seed=0, most_counted=2 * trials).shares
    return {seat: shares[view.live.index(seat)] for seat in known}


def likeliest(options: tuple[Option, ...]) -> Bet:
    """The most frequent kind of bet, and of a raise the most frequent size."""
    raising = sum(each.frequency for each in options if isinstance(each.bet, Raise))

    def order(option: Option) -> tuple[float, float]:
        return raising if isinstance(option.bet, Raise) else option.frequency, option.frequency

    return max(options, key=order).bet


def _outs(view: View, prospects: Prospects, keep: int | None) -> Cards:
    board, own = mask(view.board), mask(view.cards)
    later = view.rules.streets[view.street + 1 :]
    shared = bool(later) and later[0].shared == 1
    if keep is None and not (shared or (later and later[0].down + later[0].up == 1)):
        return ()
    # Until the next card makes five, no one card makes a hand that is likely to last.
    if keep == own or (own | board).bit_count() < HAND_SIZE - 1:
        return ()
    cards = deck_without(seen_cards(view))
    boards = cards | board if shared else np.full_like(cards, board)
    strengths = evaluate(cards | board | (own if keep is None else keep))
    now, board_now = categories(evaluate(np.array([own | board, board])))
    # A card that only pairs the board improves everybody.
    better = categories(strengths) - now > categories(evaluate(boards)) - board_now
    for holdings in prospects.holdings.values():
        theirs = evaluate(boards[:, None] | holdings[:, 0])
        better &= (strengths[:, None] >= theirs).mean(axis=1) > _PROBABLY_BEST
    return cards_in(int(cards[better].sum()))
