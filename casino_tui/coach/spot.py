"""A moment in a hand as one seat saw it, which is all that the coach needs to be told."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Action, Betting, Deal, Discard, Drawing, Forfeit
from casino_tui.engine.poker.events import Seen
from casino_tui.engine.poker.machine import start, step
from casino_tui.engine.poker.replay import action_behind
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.poker.view import View, redact, view


class Spot(NamedTuple):
    setup: Setup
    events: tuple[Seen, ...]
    seat: int

    @classmethod
    def of(cls, seen: View) -> "Spot":
        assert seen.seat is not None
        return cls(seen.setup, seen.log, seen.seat)

    def actions(self) -> list[Action | Forfeit]:
        """Up to the first cards shown, with `??` for each that the seat could not see."""
        actions: list[Action | Forfeit] = []
        for event in self.events:
            if event.kind == "shown" or event.kind == "mucked":
                break
            if event.kind == "dealt" or event.kind == "discarded":
                event = redact(event, self.seat)
            if event.kind == "dealt-unseen":
                actions.append(Deal(to=event.seat, cards=(UNKNOWN,) * event.hidden + event.up))
            elif event.kind == "discarded-unseen":
                actions.append(Discard(seat=event.seat, cards=(UNKNOWN,) * event.count))
            elif action := action_behind(event):
                actions.append(action)
        return actions

    def view(self) -> View:
        """Refuses events that the rules would not have produced."""
        if not 0 <= self.seat < len(self.setup.names):
            raise Refusal("That seat is not in the hand.")
        return view(hand_after(self.setup, self.actions()), self.seat)

    def decision(self) -> View:
        """The view, if the seat is to bet or draw with cards that are known."""
        seen = self.view()
        if not isinstance(seen.legal, Betting | Drawing) or seen.seats[self.seat].hidden:
            raise Refusal(f"{self.setup.names[self.seat]} has no decision to make here.")
        return seen


def hand_after(setup: Setup, actions: Iterable[Action | Forfeit]) -> Hand:
    hand = start(setup)
    for action in actions:
        hand, _ = step(hand, action)
    return hand


def with_hidden_cards(
    actions: Sequence[Action | Forfeit], seat: int, cards: Sequence[str]
) -> list[Action | Forfeit]:
    """These cards dealt in place of a seat's latest unknown ones. Its discards stay unknown."""
    left, filled = list(cards), []
    for action in reversed(actions):
        if isinstance(action, Deal) and action.to == seat:
            dealt = [
                left.pop() if card == UNKNOWN and left else card for card in action.cards[::-1]
            ]
            action = action.but(cards=tuple(dealt[::-1]))
        filled.append(action)
    return filled[::-1]
