"""Answers the requests of the history, replay and records screens."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from casino_tui.coach import review_jobs
from casino_tui.coach.backroom import Backroom, Report
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.events import Seen
from casino_tui.engine.poker.rules import Setup
from casino_tui.reports import requests as r
from casino_tui.reports.leaderboard import BOARDS, standings
from casino_tui.reports.seen_rounds import SeenHand, frame_ends
from casino_tui.stats.index import query_index, query_index_if_near
from casino_tui.stats.past_rounds import records_of, seen_round
from casino_tui.stats.round_index import find_round, page
from casino_tui.stats.stats_index import game_stats_of
from casino_tui.stats.visits import latest_round, rounds_of, visit_results
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerHand
from casino_tui.store.record import Record

Answer = TypeVar("Answer")

_NEAR_BYTES = 1_000_000
"""A few hundred rounds, which a thread reads sooner than another process would start."""


class HistoryService:
    def __init__(self, folder: Path, players: Callable[[], Sequence[Player]]) -> None:
        self._folder, self._players = folder, players
        self.worker = Backroom()

    async def answer(self, request: r.Request[Any], report: Report) -> Any:
        query = partial(self._query, report=report)
        match request:
            case r.ListRounds():
                return await query(partial(page, **dict(request)))
            case r.GetLatestRound(player=player, visit=visit):
                return await query(partial(latest_round, player=player, visit=visit))
            case r.GetRound(player=player):
                records = await self._records(player, request.round, report)
                return seen_round(records, player, as_onlooker=request.as_onlooker)
            case r.GetStats(player=player):
                return await query(partial(game_stats_of, players=[player]))
            case r.GetLeaderboard():
                players = self._players()
                found = await query(partial(game_stats_of, players=[each.id for each in players]))
                return [standings(board, players, found) for board in BOARDS]
            case r.GetVisitResults(player=player, visit=visit):
                rounds = await query(partial(rounds_of, player=player, visit=visit))
                return await asyncio.to_thread(visit_results, self._folder, player, visit, rounds)
            case r.ReviewRound(player=player):
                hand = (await self._records(player, request.round, report))[0].detail
                assert isinstance(hand, PokerHand)
                seat = hand.players.index(player)
                return await self._run(partial(review_jobs.reviews, hand.setup, hand.events, seat))
            case r.GetRoundEquities(player=player):
                records = await self._records(player, request.round, report)
                seen = seen_round(records, player, as_onlooker=request.as_onlooker)
                assert isinstance(seen, SeenHand)
                return await self._equities(seen.setup, seen.events, report)
            case r.ReviewHand(setup=setup, events=events, seat=seat):
                return await self._run(partial(review_jobs.reviews, setup, events, seat))
            case r.GetHandEquities(setup=setup, events=events):
                return await self._equities(setup, events, report)

    async def _records(self, player: str, entry_id: str, report: Report) -> list[Record]:
        found = await self._query(partial(find_round, player=player, entry_id=entry_id), report)
        return await asyncio.to_thread(records_of, self._folder, found, player)

    async def _equities(self, setup: Setup, seen: Sequence[Seen], report: Report) -> r.Equities:
        return await self._run(partial(review_jobs.equities, setup, seen, frame_ends(seen)), report)

    async def _query(self, ask: Callable[[sqlite3.Connection], Answer], report: Report) -> Answer:
        """In a thread, or in the worker if the index has far to catch up. `ask` must pickle."""
        found = await asyncio.to_thread(query_index_if_near, self._folder, ask, _NEAR_BYTES)
        if found:
            return found[0]
        report(0, 1)
        return await self._run(partial(query_index, self._folder, ask), report)

    async def _run(self, job: Callable[[Report], Answer], report: Report | None = None) -> Answer:
        """A job whose worker is killed gets one more try, in a new worker."""
        with suppress(Refusal):
            return await self.worker.run(job, report)
        return await self.worker.run(job, report)
