"""How the parts of a screen ask about past rounds."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from casino_tui.reports.requests import Request

Answer = TypeVar("Answer")
Progress = Callable[[int, int], None]
"""Hears how much of a long job is done, and out of how much."""


class Ask(Protocol):
    async def __call__(
        self, request: Request[Answer], progress: Progress | None = None
    ) -> Answer: ...
