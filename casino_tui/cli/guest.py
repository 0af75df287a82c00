"""A guest's process, which the door starts with the number of its socket. It is no command."""

import asyncio
import gc
import socket
import sys
from pathlib import Path

from casino_tui.cli.launch import colourless
from casino_tui.protocol import pipe

_LONGEST_LOG = 20_000


def main() -> int:
    gc.disable()  # Nothing that start-up builds is garbage.
    from casino_tui.ui.base_app import Flags
    from casino_tui.ui.guest_app import GuestApp
    from casino_tui.ui.terminal_guard import run_guarded

    host = socket.socket(fileno=int(sys.argv[1]))

    def send_log(log: str) -> Path:
        host.setblocking(True)
        host.sendall(pipe.framed(pipe.UNASKED, pipe.Crashed(log[-_LONGEST_LOG:])))
        return Path("the host's crash.log")

    async def connect() -> pipe.PipeConnection:
        # A copy, so that the socket outlasts the app, to carry a crash's log.
        streams = await asyncio.open_connection(sock=host.dup(), limit=pipe.LONGEST_ANSWER)
        return await pipe.PipeConnection.opened(*streams)

    runner = asyncio.Runner()
    try:
        connection = runner.run(connect())
    except (ValueError, OSError):  # The guest left, or was sent away, while this was loading.
        return 0
    app = GuestApp(connection, Flags(colourless=colourless()))
    gc.freeze()
    gc.enable()
    return run_guarded(app, send_log, runner)


if __name__ == "__main__":
    sys.exit(main())
