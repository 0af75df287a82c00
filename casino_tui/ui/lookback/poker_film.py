"""A poker hand, step by step."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from textual.content import Content

from casino_tui.catalog.games import TITLES
from casino_tui.coach.backroom import Backroom
from casino_tui.coach.study import Remark, equities, remarks
from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.view import View, redact, view_after
from casino_tui.engine.words import counted
from casino_tui.ui.lookback.film import Film, Frame, Line
from casino_tui.ui.lookback.words import cost_words, estimate, odds_words, sign_of
from casino_tui.ui.poker import story
from casino_tui.ui.poker.felt import PokerFelt
from casino_tui.ui.poker.guide import rules_guide
from casino_tui.ui.poker.scene import FeltScene
from casino_tui.ui.screens.base import Section

_BETS = ("called", "raised", "folded")
_DECISIONS = (*_BETS, "discarded")
_DEALS = ("dealt", "board", "reshuffled")


def cuts_of(events: Sequence[Event]) -> list[int]:
    """How many events each frame shows. One ends at every deal, and on both sides of a decision."""

    def is_cut(last: Event, following: Event) -> bool:
        if following.kind in _DECISIONS or last.kind in (*_BETS, "mucked"):
            return True
        if last.kind == "shown":
            return last.chosen or following.kind != "shown"
        return last.kind in (*_DEALS, "discarded") and following.kind not in _DEALS

    return [n for n in range(1, len(events)) if is_cut(events[n - 1], events[n])] + [len(events)]


class PokerFilm(Film):
    def __init__(
        self,
        setup: Setup,
        events: Sequence[Event],
        seat: int | None,
        details: tuple[str, ...],
        comments: Mapping[int, str] | None = None,
    ) -> None:
        """Shows what `seat` saw, or an onlooker. With `comments` it is a file's, and shows all."""
        self.title, self.details = TITLES.get(setup.rules.game, setup.rules.game), details
        self.is_open, self._comments = comments is not None, comments or {}
        self._setup, self._events, self._cuts = setup, events, cuts_of(events)
        self._seen = list(events) if self.is_open else [redact(event, seat) for event in events]
        self.length, self.progress = len(self._cuts), 0
        busy = Counter(getattr(event, "seat", 0) for event in events if event.kind in _DECISIONS)
        self.seat = max(self._known_seats(), key=busy.__getitem__) if self.is_open else seat
        self._remarks: dict[int | None, list[Remark]] = {None: []}
        self._equities: list[dict[int, float]] | None = None
        self._trouble = ""

    def frame(self, index: int) -> Frame:
        view = self._view(index)
        log = tuple(map(_line, story.log_lines(view)))
        told = len(story.log_lines(self._view(index - 1))) if index else 0
        said = (
            story.result(view)
            if view.ended
            else " ".join(line.text for line in log[told:] or log[-1:])
        )
        if index == self.length - 1 and not view.ended:
            said += " The record stops here."
        talk = (
            Line(said, "bold" if view.ended else ""),
            *self._comment(index),
            *self._verdict(index),
        )
        shares = self._equities[index] if self._equities and not view.ended else {}
        if len(shares) < 2 and not self.is_open:
            shares = {}  # Against any cards at all, it would only contradict the coach.
        notes = {seat: f"{share:.0%}" for seat, share in shares.items()}
        return Frame(
            felt=PokerFelt,
            scene=FeltScene(view, self.seat or 0, notes=notes),
            status=self._status(view),
            talk=talk,
            log=log,
            review=tuple(self._listed(index)),
        )

    @property
    def decisions(self) -> dict[int, bool]:
        return {self.frame_of(each.event): each.mistake for each in self._own_remarks}

    def frame_of(self, event: int) -> int:
        """The frame that comes just before an event."""
        return max(0, bisect_right(self._cuts, event) - 1)

    async def judge(self, backroom: Backroom) -> None:
        if (seat := self.seat) is not None and seat not in self._remarks:
            try:
                found = await backroom.run(partial(remarks, self._setup, self._events, seat))
            except Refusal as refusal:
                found, self._trouble = [], f"There is no review of this hand. {refusal}"
            self._remarks[seat] = found

    async def study(self, backroom: Backroom, changed: Callable[[], object]) -> None:
        def report(done: int, total: int) -> None:
            self.progress = (1 + done / total) / 2
            changed()

        await self.judge(backroom)
        if self._equities is None:
            with suppress(Refusal):
                job = partial(equities, self._setup, self._seen, self._cuts)
                self._equities = await backroom.run(job, report)
        self.progress = None
        changed()

    def follow(self, name: str | None = None) -> str:
        names, known = self._setup.names, self._known_seats()
        if name is None:
            self.seat = next((seat for seat in known if seat > (self.seat or 0)), known[0])
        else:
            self.seat = next((seat for seat in known if names[seat] == name), self.seat)
        if self.seat not in self._remarks:
            self.progress = 0
        return names[self.seat or 0]

    def guide(self) -> Sequence[Section]:
        return rules_guide(self._setup.rules)

    @property
    def _own_remarks(self) -> list[Remark]:
        return self._remarks.get(self.seat, [])

    def _known_seats(self) -> list[int]:
        dealt = (event for event in self._events if event.kind == "dealt")
        known = {event.seat for event in dealt if event.down and UNKNOWN not in event.down}
        return sorted(known) or list(range(len(self._setup.names)))

    def _view(self, index: int) -> View:
        cut = self._cuts[index]
        view = view_after(self._setup, self._seen[:cut], self.seat)
        following = self._events[cut] if cut < len(self._events) else None
        if following and following.kind in _DECISIONS:
            return view.but(turn=getattr(following, "seat", None))
        return view

    def _status(self, view: View) -> str:
        if self.seat is None:
            return "Onlooker"
        seat = view.seats[self.seat]
        net = view.rules.amount(seat.stack - self._setup.stacks[self.seat], signed=True)
        return f"{seat.name}  {net}" if view.ended else seat.name

    def _comment(self, index: int) -> Iterator[Line]:
        """A comment is shown once its event has been."""
        for event, text in self._comments.items():
            if min(bisect_right(self._cuts, event), self.length - 1) == index:
                yield Line(text, "italic $gold")

    def _verdict(self, index: int) -> Iterator[Line]:
        rules, found = self._setup.rules, self._own_remarks
        remark = next((each for each in found if self.frame_of(each.event) == index), None)
        if remark is None:
            yield Line(self._outlook(), "$muted")
            return
        sign, ink = sign_of(remark)
        text = f"{sign} {self._setup.names[self.seat or 0]}: {remark.played}"
        if remark.played == remark.advised:
            text += ", as the coach would."
        elif remark.mistake:
            text += f". Coach: {remark.advised}. Cost: about {cost_words(rules, remark)}."
        elif remark.cost:
            text += f". Coach: {remark.advised}. Too close to call: {cost_words(rules, remark)}."
        else:
            text += f". Coach: {remark.advised}, but this costs nothing."
        yield Line(text, ink)
        yield Line(remark.reason, "$muted")
        yield Line(odds_words(remark), "$muted")

    def _outlook(self) -> str:
        if self._trouble or self.seat is None:
            return self._trouble or "An onlooker sees no private card, so there is no review."
        if self.seat not in self._remarks:
            return "The coach is going over the hand."
        found, name = self._own_remarks, self._setup.names[self.seat]
        if not found:
            return f"{name} has no decision to review in this hand."
        costs = [each.cost for each in found if each.mistake]
        decisions = counted(len(found), "decision") if found[1:] else "one decision"
        if not costs:
            return f"No mistake in {name}'s {decisions}."
        cost = estimate(self._setup.rules, sum(costs))
        return f"{counted(len(costs), 'mistake')} in {name}'s {decisions}, costing about {cost}."

    def _listed(self, index: int) -> Iterator[Line]:
        for street, found in groupby(self._own_remarks, lambda remark: remark.street):
            yield Line(street, "$muted")
            for remark in found:
                (sign, ink), frame = sign_of(remark), self.frame_of(remark.event)
                cost = f" (-{estimate(self._setup.rules, remark.cost)})" * remark.mistake
                ink += " reverse" * (frame == index)
                yield Line(f"{sign} {remark.played}{cost}", ink, frame)
        if not self._own_remarks:
            yield Line(self._outlook(), "$muted")


def _line(content: Content) -> Line:
    """In its colour, if all of it has one."""
    inks = (str(span.style) for span in content.spans if str(span.style).startswith("$"))
    return Line(content.plain, next(inks, ""))
