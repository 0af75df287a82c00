"""Feeds a file's actions to the engine.

Other programs record a few things that our machine has no step for, or in another order. Those
are checked and let through here. Everything else is the engine's to allow or refuse, and no
missing action is ever filled in.
"""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from casino_tui.engine.cards import DECK, UNKNOWN, Cards, faces
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Action, Betting, Call, Deal, Discard, Muck, Show
from casino_tui.engine.poker.dealing import check_fresh, wanted
from casino_tui.engine.poker.machine import legal, start, step
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.showdown import betting_is_over
from casino_tui.engine.poker.state import Hand
from casino_tui.formats.phh.notation import BringIn
from casino_tui.formats.recorded import step_leniently


class Playback:
    def __init__(self, setup: Setup, warnings: list[str] | None) -> None:
        """With a list for `warnings`, a raise that only other rule books allow is taken."""
        self._warnings = warnings
        self.hand = self._before = start(setup)
        self.number = 0
        """The action being played, from 1, which is the one to blame for a refusal."""
        self._early_discards: list[tuple[int, Discard]] = []
        self._named_only: dict[int | Literal["board"], Cards] = {}
        """Cards that were named, and that the engine was not given."""

    def play(self, action: Action | BringIn) -> None:
        hand = self.hand
        if isinstance(action, BringIn):
            self._call(action.seat, posted=True)
        elif isinstance(action, Call) and action.seat is not None:
            self._call(action.seat, posted=False)
        elif isinstance(action, Show | Muck) and action.seat in hand.live:
            self._reveal(action, action.seat)
        elif isinstance(action, Discard) and hand.phase == "deal" and hand.this_street.draw:
            self._early_discards.append((self.number, action))
        elif isinstance(action, Deal):
            self._deal(action)
        else:
            self._step(action)

    def finish(self, is_paid: Callable[[Hand, int], bool]) -> None:
        """Settle what was left open when the actions ran out."""
        for seat in self.hand.live:
            hand = self.hand
            # A hand that was never fully shown cannot beat one that was, unless the file says so.
            partly_shown = seat in self._named_only and seat not in hand.shown
            if partly_shown and hand.phase == "show" and hand.shown and not is_paid(hand, seat):
                self._step(Muck(seat=seat))
        reached = self.hand
        while self._early_discards and self.hand.phase == "deal":
            # The file stops in mid-draw. Its last discards are still checked, on a copy.
            self._step(Deal(cards=(UNKNOWN,) * wanted(self.hand).count))
            self._discard_in_turn()
        self.hand = reached

    def _step(self, action: Action) -> None:
        if self._warnings is None:
            after, _ = step(self.hand, action)
        else:
            after = step_leniently(self.hand, action, self._warnings)
        self._before, self.hand = self.hand, after

    def _deal(self, deal: Deal) -> None:
        hand, cards = self.hand, deal.cards
        self._check_not_named(cards, None)
        if hand.phase == "over" and hand.mucked and deal.to == "board":
            # A muck ended an all-in early, and the board was dealt out all the same.
            late = self._named_only.get("board", ()) + cards
            if len(hand.board + late) <= sum(street.shared for street in hand.setup.rules.streets):
                check_fresh(hand, cards)
                self._named_only["board"] = late
                return
        left = len(DECK) - len(hand.out)
        if 0 < left < len(cards):  # The engine takes a draw in two parts, either side of a shuffle.
            self._step(deal.but(cards=cards[:left]))
            deal = deal.but(cards=cards[left:])
        self._step(deal)
        self._discard_in_turn()

    def _discard_in_turn(self) -> None:
        """Some programs take everyone's discards before they deal anyone's draw."""
        number = self.number
        while self._early_discards and self.hand.phase != "deal":
            self.number, discard = self._early_discards.pop(0)
            self._step(discard)
        self.number = number

    def _call(self, seat: int, *, posted: bool) -> None:
        name = self.hand.setup.names[seat]
        if not posted and self._had_nobody_to_bet_against(seat):
            self._before = self.hand
            return
        can = legal(self.hand)
        if isinstance(can, Betting) and can.seat == seat:
            if posted and not can.bring_in:
                raise Refusal(f"{name} may not bring in: no bring-in is due.")
            if can.bring_in and not can.may_fold and not posted:
                raise Refusal(f"{name} has the lowest upcard, and must bring in or complete.")
        self._step(Call(seat=seat))

    def _had_nobody_to_bet_against(self, seat: int) -> bool:
        """The round has just ended without asking this player, the only one with chips."""
        before, hand = self._before, self.hand
        if hand is before or hand.phase == "bet" or hand.round is None or len(hand.live) == 1:
            return False
        just_ended = before.phase == "bet" or before.round is None
        unasked = seat in hand.live and hand.round.acted_at[seat] is None
        return just_ended and unasked and seat in before.with_chips

    def _reveal(self, action: Show | Muck, seat: int) -> None:
        hand, name = self.hand, self.hand.setup.names[seat]
        if isinstance(action, Muck):
            if hand.phase != "over":
                self._step(action)
            elif len(hand.live) > 1 and any(
                event.kind == "awarded" and seat in event.winners for event in hand.log
            ):
                raise Refusal(f"{name} may not muck: the hand was turned up, and has won.")
            return
        self._check_not_named(action.cards, seat)
        if hand.phase == "over" or (UNKNOWN in action.cards and betting_is_over(hand)):
            self._note_show(seat, action.cards)
        else:
            self._step(action)

    def _note_show(self, seat: int, cards: Cards) -> None:
        """Note a show that decides nothing: part of a hand, or one after the pot has gone."""
        held = self.hand.holding(seat)
        known = Counter(card for card in cards if card != UNKNOWN)
        named = tuple((known - Counter(held)).elements())
        if len(cards) > len(held) or len(named) > held.count(UNKNOWN):
            name = self.hand.setup.names[seat]
            raise Refusal(f"{name} holds {faces(held)}, and cannot show {faces(cards)}.")
        check_fresh(self.hand, named)
        self._named_only[seat] = named

    def _check_not_named(self, cards: Cards, seat: int | None) -> None:
        for other, named in self._named_only.items():
            if other != seat:
                check_fresh(self.hand.but(out=named), cards)
