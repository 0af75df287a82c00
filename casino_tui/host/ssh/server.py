"""The SSH server: it listens, and keeps track of its connections."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import asyncssh

from casino_tui.host.guests.addresses import listening_socket, reachable_addresses
from casino_tui.host.guests.hosting import Hosting
from casino_tui.host.ssh.host_key import host_key
from casino_tui.host.ssh.login import SshConnections, SshLogin
from casino_tui.protocol.host_controls import USUAL_PORT, Directions, SshDirections

_KEEPALIVE_SECONDS = 10
_HANGING_UP_SECONDS = 0.5


class SshServer:
    def __init__(self, folder: Path, address: str | None = None, port: int = USUAL_PORT) -> None:
        """Takes the port, on every interface if there is no `address`. Callers wait for `open`."""
        self._key = host_key(folder)
        self._socket = listening_socket(address, port, "--port")
        self._directions = SshDirections(
            tuple(reachable_addresses(address)),
            self._socket.getsockname()[1],
            self._key.get_fingerprint(),
        )
        self._connections = SshConnections()
        self._listener: asyncssh.SSHAcceptor | None = None

    def add_to(self, directions: Directions) -> Directions:
        return replace(directions, ssh=self._directions)

    async def open(self, hosting: Hosting) -> None:
        self._listener = await asyncssh.listen(
            sock=self._socket,
            config=None,
            server_factory=partial(SshLogin, hosting, self._connections),
            server_host_keys=[self._key],
            login_timeout=0,  # `SshLogin` has its own, which gives a reason.
            max_startups=None,  # Its own limits let neither idlers nor many keys shut a guest out.
            max_auth_tries=None,
            keepalive_interval=_KEEPALIVE_SECONDS,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            encoding=None,
            gss_host=None,
            password_auth=False,
            host_based_auth=False,
        )

    async def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._socket.close()
        # `ssh` drops what it has yet to show if we hang up first, so it is given time to.
        with suppress(TimeoutError):
            async with asyncio.timeout(_HANGING_UP_SECONDS):
                for connection in self._connections.all - set(self._connections.strangers):
                    await connection.wait_closed()
        for connection in list(self._connections.all):
            connection.close()
