"""Where the viewer's rounds come from: a place in the history, or in some files."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Protocol

from casino_tui.catalog.craps import script_steps
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable
from casino_tui.formats.craps.script import ScriptMistake
from casino_tui.formats.hand_files import hand_texts, read_hand
from casino_tui.formats.recorded import BadHand, HandText
from casino_tui.store.books.entry import Entry, records_of
from casino_tui.store.books.shelves import Filter, page
from casino_tui.store.poker import PokerHand
from casino_tui.ui.lookback.craps_film import craps_film
from casino_tui.ui.lookback.craps_steps import recorded_steps, scripted_rounds
from casino_tui.ui.lookback.film import Blank, Film
from casino_tui.ui.lookback.poker_film import PokerFilm
from casino_tui.ui.lookback.words import time_of

if TYPE_CHECKING:
    from casino_tui.ui.lookback.base import LookbackScreen


class Reel(Protocol):
    """One place among some rounds. It never changes: moving makes another."""

    async def film(self, screen: "LookbackScreen") -> Film: ...

    async def moved(self, screen: "LookbackScreen", by: int) -> "Reel | None":
        """The next place (1) or the one before (-1), if there is one."""


class HistoryReel(NamedTuple):
    wanted: Filter
    entry: Entry
    onlooker: bool = False

    async def film(self, screen: "LookbackScreen") -> Film:
        entry, player = self.entry, self.wanted.player
        details = printable(entry.table), time_of(entry).strip(), *("seeded",) * entry.seeded
        try:
            records = await asyncio.to_thread(records_of, screen.casino.store.folder, entry)
            if isinstance(hand := records[0].detail, PokerHand):
                seat = None if self.onlooker else hand.players.index(player)
                return PokerFilm(hand.setup, hand.events, seat, details)
            return craps_film(recorded_steps(records, player), details)
        except Refusal as refusal:
            return Blank(str(refusal), details)

    async def moved(self, screen: "LookbackScreen", by: int) -> "HistoryReel | None":
        # The list has the newest first, but the next hand is the one played after this.
        backwards = (by > 0) == (self.wanted.order == "newest")
        ask = partial(page, wanted=self.wanted, count=1, after=self.entry, backwards=backwards)
        found = (await screen.consult(ask)).entries
        return self._replace(entry=found[0]) if found else None


class LatestReel(NamedTuple):
    """The newest round in any of some lists."""

    lists: Sequence[Filter]
    onlooker: bool

    async def film(self, screen: "LookbackScreen") -> Film:
        reel = await self._found(screen)
        return await reel.film(screen) if reel else Blank("There is no finished round to replay.")

    async def moved(self, screen: "LookbackScreen", by: int) -> HistoryReel | None:
        reel = await self._found(screen)
        return reel and await reel.moved(screen, by)

    async def _found(self, screen: "LookbackScreen") -> HistoryReel | None:
        reels = [
            HistoryReel(wanted, entry, self.onlooker)
            for wanted in self.lists
            for entry in (await screen.consult(partial(page, wanted=wanted, count=1))).entries
        ]
        return max(reels, key=lambda reel: reel.entry.number + reel.entry.rounds, default=None)


class Files:
    """The rounds of some files, each read when it is first reached."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._unread = (maker for path in paths for maker in _makers(path))
        self._reached: list[Callable[[], Film]] = []
        self._reading = Lock()

    def reaches(self, index: int) -> bool:
        with self._reading:
            while len(self._reached) <= index and (maker := next(self._unread, None)):
                self._reached.append(maker)
        return 0 <= index < len(self._reached)

    def film(self, index: int) -> Film:
        return self._reached[index]() if self.reaches(index) else Blank("There is no such round.")


class FileReel(NamedTuple):
    files: Files
    place: int = 0

    async def film(self, screen: "LookbackScreen") -> Film:
        return await asyncio.to_thread(self.files.film, self.place)

    async def moved(self, screen: "LookbackScreen", by: int) -> "FileReel | None":
        reached = await asyncio.to_thread(self.files.reaches, self.place + by)
        return self._replace(place=self.place + by) if reached else None


def _makers(path: Path) -> Iterator[Callable[[], Film]]:
    name = printable(path.name)
    try:
        if path.suffix.lower() == ".craps":
            count = 0
            for count, steps in enumerate(scripted_rounds(script_steps(path)), 1):
                yield partial(craps_film, steps, (f"round {count:,}", name))
            if not count:
                raise Refusal(f"{path} has no bet or roll to show.")
        else:
            texts = list(hand_texts(path))
            for number, text in enumerate(texts, 1):
                place = (f"{number:,} of {len(texts):,}",) * (len(texts) > 1)
                yield partial(_hand_film, text, place, name)
    except ScriptMistake as mistake:
        yield partial(Blank, f"{name}, line {mistake.line}: {mistake}", (name,))
    except Refusal as refusal:
        yield partial(Blank, str(refusal), (name,))


def _hand_film(text: HandText, place: tuple[str, ...], name: str) -> Film:
    hand = read_hand(text)
    if isinstance(hand, BadHand):
        where = f", action {hand.action}" if hand.action else ""
        return Blank(f"{name}{where}: {hand.error}", (*place, name))
    details = (*place, *filter(None, (hand.title, name)))
    return PokerFilm(hand.setup, hand.events, None, details, hand.comments)
