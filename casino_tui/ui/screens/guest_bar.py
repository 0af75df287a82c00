"""The line that a shared table has: what it is waiting for, its clock, and the latest chat."""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rich.cells import cell_len
from textual import work
from textual.content import Content
from textual.geometry import Region

from casino_tui.engine.model import Refusal
from casino_tui.protocol.message import Message
from casino_tui.protocol.sharing import ChatLine, GetChat, GetTableStatus, TableStatus
from casino_tui.protocol.table import Standing
from casino_tui.ui.screens import guest_keys
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.screens.title import mark_title
from casino_tui.ui.widgets.art.canvas import Canvas
from casino_tui.ui.widgets.keybar import KeyHint
from casino_tui.ui.widgets.picture import Picture

CHAT_SECONDS = 12
_CHAT_KEPT = 20
_TICK_SECONDS = 0.25

_STANDINGS: dict[Standing, str] = {
    "next": "You are dealt in at the next hand",
    "waiting": "You come in at the big blind",
    "posting": "You post a blind to come in",
    "out": "You are sitting out",
    "broke": "You are out of chips",
    "leaving": "You leave after this round",
}
_SITTING: dict[Standing | None, str] = {
    None: "Sit down",
    "playing": "Sit out",
    "next": "Sit out",
    "waiting": "Post now",
    "posting": "Wait",
    "out": "Sit in",
    "broke": "Buy in",
    "leaving": "Stay",
}


class News(NamedTuple):
    text: str
    fg: str = "$muted"
    hints: tuple[KeyHint, ...] = ()


class GuestBar(Picture[News]):
    """It also rings the bell and marks the title, even while the help covers the table."""

    DEFAULT_CSS = "GuestBar { height: 1; background: $surface; }"

    def __init__(
        self, owner: CasinoScreen[None], table_id: str, on_change: Callable[[], None]
    ) -> None:
        """`on_change` is called for each new status or line of chat, and as a clock runs."""
        super().__init__()
        self.status = TableStatus(table_id, "", ())
        self._owner, self._on_change, self._told_at = owner, on_change, 0.0
        self._chat: deque[tuple[ChatLine, float]] = deque(maxlen=_CHAT_KEPT)
        """Each line, and when it came."""

    def on_mount(self) -> None:
        self._ticker = self.set_interval(_TICK_SECONDS, self._tick, pause=True)
        self._owner.listen(self._hear)
        self._fetch_status()

    def on_unmount(self) -> None:
        mark_title(self._owner, own_turn=False)

    @property
    def standing(self) -> Standing | None:
        """Of this connection's first player here. None for someone who only watches."""
        return next((each.standing for each in self.status.sitters if each.is_own), None)

    @property
    def is_ready(self) -> bool:
        return any(each.is_own and each.is_ready for each in self.status.sitters)

    @property
    def chat_line(self) -> str:
        """The latest, while it is on show."""
        return chat_words(self._new_chat[-1]) if self._new_chat else ""

    @property
    def seconds_left(self) -> float | None:
        seconds = self.status.seconds
        return seconds and max(0, seconds - (self._now - self._told_at))

    @property
    def away(self) -> list[str]:
        return [each.name for each in self.status.sitters if each.is_away]

    @property
    def seat_notes(self) -> dict[str, str]:
        """By name: who is away, and the clock of whoever must act."""
        status, left = self.status, self.seconds_left
        notes = dict.fromkeys(self.away, "away")
        if status.turn and left is not None:
            notes[status.turn] = f"{clock_words(status, left)} {notes.get(status.turn, '')}".strip()
        return notes

    def chat(self, *, new_only: bool) -> list[Content]:
        return list(
            map(chat_content, self._new_chat if new_only else (line for line, _ in self._chat))
        )

    def redraw(self, *, may_sit: bool, hides_status: bool, shows_chat: bool) -> None:
        if not self.status.decision:
            return
        chat = self._new_chat[-1] if shows_chat and self._new_chat else None
        labels = guest_keys.labels(self._owner.lobby)
        if hides_status:
            news = News(chat_words(chat) if chat else "", "bold")
        else:
            news = table_news(self.status, self.seconds_left, self.standing, chat)
            if may_sit:
                labels = {"sharing.sit": _SITTING[self.standing]} | labels
        self.show(news._replace(hints=self._owner.key_hints(labels)))

    @property
    def _now(self) -> float:
        return self._owner.casino.clock.now()

    @property
    def _new_chat(self) -> list[ChatLine]:
        return [line for line, time in self._chat if self._now - time <= CHAT_SECONDS]

    def _tick(self) -> None:
        if self.app.is_running and self._owner.is_open:  # A closing screen has lost its widgets.
            self._on_change()
        if not (self._new_chat or self.seconds_left):
            self._ticker.pause()  # An idle table wakes nothing.

    @work
    async def _fetch_status(self) -> None:
        said = (await self._owner.connection.ask(GetChat())).lines
        self._chat = deque(((line, -math.inf) for line in said), _CHAT_KEPT)
        with suppress(Refusal):
            self._hear(await self._owner.connection.ask(GetTableStatus(self.status.table)))

    def _hear(self, message: Message) -> None:
        if not self._owner.is_open:
            return
        if isinstance(message, TableStatus) and message.table == self.status.table:
            self._take_status(message)
        elif isinstance(message, ChatLine):
            self._chat.append((message, self._now))
        else:
            return
        self._ticker.resume()
        self._on_change()

    def _take_status(self, status: TableStatus) -> None:
        owner, before = self._owner, self.status
        self.status, self._told_at = status, self._now
        if status.is_own_turn != before.is_own_turn:
            mark_title(owner, own_turn=status.is_own_turn)
        is_new = not before.is_own_turn or before.decision != status.decision
        # The help or a replay may be covering the warning of the dice.
        is_warned = status.is_urgent and not (before.is_urgent or owner.is_active or self.is_ready)
        if ((status.is_own_turn and is_new) or is_warned) and owner.settings.shared_bell:
            self.app.bell()

    def paint(self, canvas: Canvas, scene: News) -> None:
        """The keys give way to the text, from the last. A page has them as buttons."""
        end = canvas.write(1, 0, canvas.width - 2, scene.text, scene.fg)
        widths = [cell_len(f"{key} {label}") + 2 for key, label, _ in scene.hints]
        while widths and (self._owner.casino.in_browser or end + sum(widths) >= canvas.width):
            widths.pop()
        x = canvas.width + 1 - sum(widths)
        for width, (key, label, action) in zip(widths, scene.hints, strict=False):
            canvas.put(canvas.put(x, 0, key, "bold $gold") + 1, 0, label, "$muted")
            canvas.on_click(Region(x, 0, width - 2, 1), action)
            x += width


def chat_words(line: ChatLine) -> str:
    """A name cannot start a line as the casino's own words do."""
    return f"<{line.name}> {line.text}" if line.name else f"* {line.text}"


def chat_content(line: ChatLine) -> Content:
    words = Content(chat_words(line))
    return words.stylize("bold", 0, len(line.name) + 2) if line.name else words.stylize("$gold")


def clock_words(status: TableStatus, left: float) -> str:
    """`0:12`, and then `bank 0:58`."""
    is_bank = left <= status.bank
    minutes, seconds = divmod(math.ceil(left if is_bank else left - status.bank), 60)
    return f"{'bank ' if is_bank and status.bank else ''}{minutes}:{seconds:02}"


def table_news(
    status: TableStatus, left: float | None, standing: Standing | None, chat: ChatLine | None
) -> News:
    """`standing` is None for someone who only watches."""
    text = "Your turn" if status.is_own_turn else status.text
    if left is not None and status.turn:
        text += f"  {clock_words(status, left)}"
    elif left is not None:
        text += f" in {math.ceil(left)}" if status.is_countdown else f" ({math.ceil(left)})"
    if any(each.is_own and each.is_ready for each in status.sitters):
        text += " · you are ready"
    if status.is_urgent:
        return News(f" {text} ", "bold reverse $gold")
    if chat:
        lead = f"{text} · " if status.is_own_turn else ""
        return News(lead + chat_words(chat), "bold")
    if status.is_own_turn:
        return News(text, "bold $gold")
    watching = status.own_place or "You are watching"
    if own := watching if standing is None else _STANDINGS.get(standing):
        is_idle = text and not (status.turn or status.is_countdown)
        return News(f"{own} · {text}" if is_idle else own, "$gold")
    return News(text)
