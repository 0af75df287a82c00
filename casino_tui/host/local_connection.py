"""A connection from a screen in the host's own process."""

from typing import cast

from casino_tui.host import requests
from casino_tui.host.host import Host
from casino_tui.host.session import Session
from casino_tui.protocol.connection import Connection
from casino_tui.protocol.message import Answer, Progress, Request


class LocalConnection(Connection):
    def __init__(self, host: Host, guest: str | None = None) -> None:
        """With no `guest` it is the casino's own keyboard, and closing it closes the host."""
        super().__init__()
        self._session = Session(host, guest, self.receive)

    async def ask(self, request: Request[Answer], progress: Progress | None = None) -> Answer:
        answer = await requests.answer(self._session, request, progress or _ignore)
        return cast("Answer", answer)

    async def wait_until_lost(self) -> None:
        await self._session.host.wait_until_failed()

    async def close(self) -> None:
        self._session.close()
        if self._session.guest is None:
            await self._session.host.close()


def _ignore(done: int, total: int) -> None:
    pass
