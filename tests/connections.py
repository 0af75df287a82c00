"""A connection for tests, which proves that all it carries would survive a pipe."""

from casino_tui.host.local_connection import LocalConnection
from casino_tui.protocol.wire import decoded, encoded


class JsonConnection(LocalConnection):
    """Every request, answer and update is turned into JSON and back. `lines` is all it was told."""

    def __init__(self, host, guest=None):
        self.host, self.lines, self.unanswered, self.traffic = host, [], 0, 0
        super().__init__(host, guest)

    async def ask(self, request, progress=None):
        self.unanswered += 1
        try:
            answer = await super().ask(decoded(encoded(request)), progress)
        finally:
            self.unanswered, self.traffic = self.unanswered - 1, self.traffic + 1
        return None if answer is None else self._carried(answer)

    def receive(self, message):
        super().receive(self._carried(message))

    def _carried(self, message):
        self.lines.append(encoded(message))
        self.traffic += 1
        return decoded(self.lines[-1])
