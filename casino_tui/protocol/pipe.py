"""A connection over a stream. Each line is a request's number, a space, and a message.

What the host says unasked has the number 0.
"""

import asyncio
import re
from contextlib import suppress
from itertools import count
from typing import Self, cast

from casino_tui.engine.model import Refusal
from casino_tui.protocol.connection import Connection
from casino_tui.protocol.lobby import Lobby
from casino_tui.protocol.message import Answer, Message, Progress, Request
from casino_tui.protocol.wire import decoded, encoded

UNASKED = 0
LONGEST_REQUEST = 64 * 1024
LONGEST_ANSWER = 16 * 1024 * 1024
_NUMBER = re.compile(rb"(\d{1,12}) ")


class Done(Message):
    """The answer to a request that has no other."""


class Refused(Message):
    text: str


class Progressed(Message):
    done: int
    total: int


class Cancelled(Message):
    """Whoever asked has stopped waiting."""


class Crashed(Message):
    """A guest's process has no folder, so the host keeps its log."""

    log: str


def framed(number: int, message: Message) -> bytes:
    return b"%d %s\n" % (number, encoded(message))


def unframed(line: bytes) -> tuple[int, Message]:
    """Refuses anything but a whole, valid line."""
    number = _NUMBER.match(line)
    if number is None or not line.endswith(b"\n"):
        raise Refusal("A message is cut short, or has no number.")
    return int(number[1]), decoded(line[number.end() :])


class PipeConnection(Connection):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        super().__init__()
        self._reader, self._writer, self._numbers = reader, writer, count(1)
        self._asked: dict[int, tuple[asyncio.Future[Message], Progress | None]] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def opened(cls, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> Self:
        """Once the host has sent the lobby, which it does first."""
        _, lobby = unframed(await reader.readline())
        assert isinstance(lobby, Lobby)
        connection = cls(reader, writer)
        connection.receive(lobby)
        return connection

    async def ask(self, request: Request[Answer], progress: Progress | None = None) -> Answer:
        number, future = next(self._numbers), asyncio.get_running_loop().create_future()
        line = framed(number, request)
        if len(line) > LONGEST_REQUEST:
            raise Refusal("That is too long to send to the host.")
        if self._reading.done():
            raise asyncio.CancelledError  # The app is ending, and nothing more can be shown.
        self._asked[number] = future, progress
        self._writer.write(line)
        try:
            answer = await future
        except asyncio.CancelledError:
            if not self._reading.done():
                self._writer.write(framed(number, Cancelled()))
            raise
        finally:
            del self._asked[number]
        if isinstance(answer, Refused):
            raise Refusal(answer.text)
        return cast("Answer", None if isinstance(answer, Done) else answer)

    async def wait_until_lost(self) -> None:
        """Returns when the host hangs up."""
        await asyncio.shield(self._reading)

    async def close(self) -> None:
        self._reading.cancel()
        self._writer.close()

    async def _read(self) -> None:
        try:
            with suppress(ConnectionError):
                while (line := await self._reader.readline()).endswith(b"\n"):
                    self._take(*unframed(line))
        finally:
            for future, _ in self._asked.values():
                future.cancel()

    def _take(self, number: int, message: Message) -> None:
        future, progress = self._asked.get(number, (None, None))
        if number == UNASKED:
            self.receive(message)
        elif isinstance(message, Progressed):
            if progress:
                progress(message.done, message.total)
        elif future and not future.done():
            future.set_result(message)
