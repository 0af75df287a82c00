"""The host's side of one connection: who it is, what it watches, and what it has been told."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from casino_tui.host.host import Host
from casino_tui.host.lobby import lobby_for
from casino_tui.host.players import actor_for
from casino_tui.host.table_runner import TableRunner
from casino_tui.protocol.lobby import Lobby, Notice, SaveProblem
from casino_tui.protocol.message import Message
from casino_tui.store.save import Save
from casino_tui.tables.logic import Actor, logic_of
from casino_tui.tables.state import TableState

if TYPE_CHECKING:
    from casino_tui.host.practice import Practice


@dataclass
class _Watch:
    runner: TableRunner
    told: TableState | None = None
    sequence: int = 0


class Session:
    def __init__(self, host: Host, guest: str | None, send: Callable[[Message], None]) -> None:
        """`guest` is a player's id, or None for the casino's own keyboard. `send` must not wait."""
        self.host, self.guest, self._send = host, guest, send
        self.practice: Practice | None = None
        self._watches: dict[str, _Watch] = {}
        self._lobby: Lobby | None = None
        host.sessions.append(self)
        host.writer.listeners.append(self._tell_changes)
        host.table_listeners.append(self._tell_notice)
        self._tell_changes()

    @property
    def actor(self) -> Actor:
        return self.actor_in(self.host.save)

    def actor_in(self, save: Save) -> Actor:
        return actor_for(save, self.guest)

    def watch(self, table_id: str) -> None:
        """Send a snapshot now, and an update after each change."""
        self.unwatch(table_id)
        runner = self.host.runner(table_id)
        self._watches[table_id] = _Watch(runner)
        self._tell_table(table_id)
        runner.watchers += 1
        runner.wake()

    def unwatch(self, table_id: str) -> None:
        if watch := self._watches.pop(table_id, None):
            watch.runner.watchers -= 1
            watch.runner.fast_forward &= watch.runner.watchers > 0
            watch.runner.wake()

    def is_watching(self, table_id: str) -> bool:
        return table_id in self._watches

    def tell(self, message: Message) -> None:
        self._send(message)

    def end_practice(self) -> None:
        if self.practice:
            self.practice.end()
            self.practice = None

    def close(self) -> None:
        self.end_practice()
        for table_id in list(self._watches):
            self.unwatch(table_id)
        if self in self.host.sessions:
            self.host.sessions.remove(self)
            self.host.writer.listeners.remove(self._tell_changes)
            self.host.table_listeners.remove(self._tell_notice)

    def tell_lobby(self) -> None:
        """If it has changed."""
        host = self.host
        lobby = lobby_for(host.save, self.actor, host.notices if self.guest is None else ())
        if host.is_hosting:
            lobby = replace(lobby, hosting=host.hosting.summary_for(self))
        if lobby != self._lobby:
            self._lobby = lobby
            self._send(lobby)

    def _tell_changes(self) -> None:
        self.tell_lobby()
        for table_id in list(self._watches):
            self._tell_table(table_id)
        if problem := self.host.writer.problem:
            # The cause names the host's own folder.
            self._send(SaveProblem(problem if self.guest is None else "The host cannot save."))

    def _tell_table(self, table_id: str) -> None:
        save, watch = self.host.save, self._watches[table_id]
        table = save.tables.get(table_id)
        if table is None:
            self.unwatch(table_id)
        elif table is not watch.told:
            update = replace(
                logic_of(table.kind).update(table, self.actor, save.accounts),
                table=table_id,
                sequence=watch.sequence,
                decision=table.decision,
                mid_round=table.mid_round,
                seeded=table.seed is not None,
            )
            watch.told, watch.sequence = table, watch.sequence + 1
            self._send(update)

    def _tell_notice(self, table_id: str, text: str) -> None:
        if table_id in self._watches:
            self._send(Notice(text))
