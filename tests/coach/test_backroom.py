import asyncio
import os
from functools import partial

import pytest

from casino_tui.coach.backroom import Backroom
from casino_tui.engine.model import Refusal
from tests.coach import backroom_jobs as jobs


@pytest.fixture
def backroom():
    room = Backroom()
    yield room
    room.close()


async def test_jobs_share_one_other_process_and_report_progress(backroom):
    reports = []
    process = await backroom.run(jobs.count_to_three, lambda *each: reports.append(each))
    with pytest.raises(Refusal, match="No more bets"):
        await backroom.run(jobs.refuse)
    assert await backroom.run(jobs.count_to_three) == process != os.getpid()
    assert reports == [(0, 3), (1, 3), (2, 3)]


async def test_a_cancelled_job_neither_starts_nor_answers_for_the_next(backroom, tmp_path):
    running = asyncio.create_task(backroom.run(partial(jobs.touch, tmp_path / "first")))
    waiting = asyncio.create_task(backroom.run(partial(jobs.touch, tmp_path / "second")))
    await asyncio.sleep(0)
    running.cancel()
    waiting.cancel()
    assert await backroom.run(partial(jobs.touch, tmp_path / "third")) == "third"
    assert {path.name for path in tmp_path.iterdir()} == {"first", "third"}


async def test_a_process_that_dies_is_told_of_and_replaced(backroom):
    with pytest.raises(Refusal, match="stopped"):
        await backroom.run(jobs.die)
    assert await backroom.run(jobs.count_to_three) != os.getpid()


async def test_closing_ends_a_job_at_once(backroom):
    with pytest.raises(Refusal, match="stopped"):
        await backroom.run(jobs.dawdle, lambda *_: backroom.close())
