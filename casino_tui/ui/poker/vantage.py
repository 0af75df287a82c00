"""Whose eyes the table is drawn for, and what they are pointing at."""

from dataclasses import dataclass

from casino_tui.engine.poker.actions import Drawing
from casino_tui.engine.poker.view import View, view
from casino_tui.play.poker.hands import hand_of, person_to_act, sitting_of
from casino_tui.store.save import Save
from casino_tui.ui.poker.scene import FeltScene, Flight


@dataclass
class Vantage:
    """None of this is saved, so a resumed table opens covered."""

    uncovered: int | None = None
    lingering: bool = False
    marked: frozenset[int] = frozenset()
    cursor: int = 0
    moment: tuple[View, tuple[Flight, ...]] | None = None
    """What is on screen while an animation catches up with the save."""
    anchor: int = 0

    def cover(self) -> None:
        self.move_on(mid_round=False)

    def move_on(self, *, mid_round: bool) -> None:
        """After a step, the cover falls unless someone is still looking at what they drew."""
        self.marked, self.cursor = frozenset(), 0
        if not (mid_round and self.lingering):
            self.uncovered, self.lingering = None, False

    def view(self, save: Save) -> View:
        """One person sees their own cards throughout. Several see theirs only when uncovered."""
        people = [seat for seat, player in enumerate(sitting_of(save).players) if player]
        return view(hand_of(save), people[0] if len(people) == 1 else self.uncovered)

    def scene(self, save: Save, *, busy: bool) -> FeltScene:
        seen, flights = self.moment or (self.view(save), ())
        turn = None if busy else person_to_act(save)
        # The table stays turned to the last person who played, rather than spinning for a bot.
        anchors = (seen.seat, turn, self.anchor % len(seen.seats))
        self.anchor = next(seat for seat in anchors if seat is not None)
        return FeltScene(
            seen,
            self.anchor,
            self.marked,
            self.cursor if isinstance(seen.legal, Drawing) else None,
            flights,
            cover=seen.seats[turn].name if turn is not None and seen.seat is None else "",
        )
