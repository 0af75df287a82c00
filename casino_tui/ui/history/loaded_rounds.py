"""The part of a long list of rounds that is held in memory, around a cursor."""

from typing import NamedTuple

from casino_tui.reports.requests import ListRounds
from casino_tui.reports.round_list import ListedRound, RoundFilter, RoundGroup
from casino_tui.ui.reports.asking import Ask

HELD_EACH_SIDE = 200


class LoadedRounds(NamedTuple):
    wanted: RoundFilter
    entries: tuple[ListedRound, ...]
    first: int
    """The position in the whole list of the first entry held."""
    total: int
    groups: tuple[RoundGroup, ...]

    @property
    def positions(self) -> range:
        return range(self.first, self.first + len(self.entries))

    def at(self, position: int) -> ListedRound:
        return self.entries[position - self.first]

    def nearest(self, position: int) -> int:
        return max(self.first, min(position, self.positions.stop - 1))

    def needs_more(self, position: int) -> bool:
        """The list goes on beyond an edge that `position` is near."""
        margin = HELD_EACH_SIDE // 2
        near = range(max(0, position - margin), min(self.total, position + margin))
        return near.start < self.positions.start or near.stop > self.positions.stop


async def load_end(ask: Ask, wanted: RoundFilter, *, last: bool) -> LoadedRounds:
    request = ListRounds(wanted=wanted, count=HELD_EACH_SIDE, backwards=last)
    entries, total, groups = await ask(request)
    if last:
        return LoadedRounds(
            wanted, tuple(entries[::-1]), total - len(entries), total, tuple(groups)
        )
    return LoadedRounds(wanted, tuple(entries), 0, total, tuple(groups))


async def load_around(ask: Ask, loaded: LoadedRounds, position: int) -> LoadedRounds:
    entry = loaded.at(position)
    request = ListRounds(wanted=loaded.wanted, count=HELD_EACH_SIDE, after=entry.id)
    before = (await ask(request.but(backwards=True))).entries
    after, total, groups = await ask(request)
    entries = (*reversed(before), entry, *after)
    return LoadedRounds(loaded.wanted, entries, position - len(before), total, tuple(groups))
