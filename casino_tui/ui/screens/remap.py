"""Lets a player choose their own key for any binding."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Key

from casino_tui.engine.model import Refusal
from casino_tui.ui.keys import BACK, bindings_of, key_name, keys_of
from casino_tui.ui.navigation import Navigation
from casino_tui.ui.screens.base import CasinoScreen, Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.lines import Lines
from casino_tui.ui.widgets.row_table import Column, RowTable

_TYPING_KEYS = {*"0123456789", "full_stop", "backspace", "ctrl+c", "ctrl+q", "ctrl+p", "ctrl+z"}

Groups = Sequence[tuple[str, Mapping[str, Binding]]]
"""A screen's name, and bindings by id that are in use together there."""


def binding_groups(routes: Navigation) -> Groups:
    groups: list[tuple[str, Mapping[str, Binding]]] = []
    for name, screen in routes.screen_classes():
        place = name.replace("-", " ")
        groups.append((place, bindings_of(screen)))
        for widget in getattr(screen, "KEYED_WIDGETS", ()):
            # A widget may reuse its screen's keys, but not those that commit, leave or help.
            shared = {key: each for key, each in bindings_of(screen).items() if "." not in key}
            groups.append((place, {**bindings_of(widget), **shared}))
    return groups


def remapped(
    groups: Groups, keys: Mapping[str, str], binding_id: str, key: str | None
) -> dict[str, str]:
    """`keys` with one binding moved to `key`, or with None back to its own. Refuses a clash."""
    if key and key in _TYPING_KEYS:
        raise Refusal(f"The key {key_name(key)} is kept for typing amounts or for the whole app.")
    changed = {each: value for each, value in keys.items() if each != binding_id}
    if key:
        changed[binding_id] = key
    for place, group in groups:
        if binding_id in group:
            wanted = set(keys_of(group[binding_id], changed))
            for other in group.values():
                if other.id != binding_id and (same := wanted & set(keys_of(other, changed))):
                    taken = f"{key_name(same.pop())} is taken in {place}"
                    raise Refusal(f"The key {taken}: {other.description}.")
    return changed


class RemapScreen(CasinoScreen[None]):
    CSS_PATH = "settings.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("tab", "next_place", "Jump to the next screen's keys", id="keys.next"),
        Binding("enter", "listen", "Give it the next key pressed", id="keys.change"),
        Binding("r", "restore", "Restore its usual key", id="keys.restore"),
        Binding("q", "back", show=False),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._groups = binding_groups(self.casino.routes)
        self._listed: dict[str, tuple[str, Binding]] = {}
        for place, group in self._groups:
            for binding_id, binding in group.items():
                is_shared = binding_id in self._listed
                self._listed[binding_id] = "several" if is_shared else place, binding
        self._rows, self._listening = RowTable(classes="panel"), False

    def compose(self) -> ComposeResult:
        yield Banner()
        with Vertical():
            yield self._rows
            yield Lines(classes="refusal")
        yield KeyBar(classes="footer")

    def on_mount(self) -> None:
        self.query_one(Banner).show(Heading("Keys"))
        self._redraw()

    def help_sections(self) -> Sequence[Section]:
        return [("Your own keys", "A key that is in use on the same screen must be moved first.")]

    def on_key(self, event: Key) -> None:
        if self._listening:
            event.stop()
            self._listening = False
            if event.key == "escape":
                self._redraw()
            else:
                is_capital = event.character is not None and event.character.isupper()
                self._assign(event.character if is_capital else event.key)

    def action_move(self, by: int) -> None:
        self._rows.step(by)

    def on_data_table_row_highlighted(self) -> None:
        self._listening = False
        self._redraw()

    def action_next_place(self) -> None:
        seen = [place for place, _ in self._listed.values()]
        starts = sorted(seen.index(place) for place in set(seen))
        later = (start for start in starts if start > self._rows.cursor_row)
        self._rows.move_cursor(row=next(later, 0))

    def action_listen(self) -> None:
        self._listening = True
        self._redraw()

    def action_restore(self) -> None:
        self._assign(None)

    def _assign(self, key: str | None) -> None:
        binding_id = list(self._listed)[self._rows.cursor_row]
        try:
            keys = remapped(self._groups, self.settings.keys, binding_id, key)
        except Refusal as refusal:
            self._redraw(str(refusal))
        else:
            self.casino.change_settings(self._redraw, keys=keys)

    def _redraw(self, refusal: str = "") -> None:
        keys, rows, use = self.settings.keys, [], ""
        for index, (place, binding) in enumerate(self._listed.values()):
            shown = " ".join(map(key_name, keys_of(binding, keys)))
            if binding.id in keys:
                shown += f" (was {key_name(keys_of(binding, {})[0])})"
            use = binding.description or use  # The keys of a set are described by its first.
            asking = self._listening and index == self._rows.cursor_row
            rows.append((place, "press a key…" if asking else shown, use))
        columns = (
            Column("Screen", style="$muted"),
            Column("Key", style="bold"),
            Column("Use", flexible=True),
        )
        self._rows.show(columns, rows)
        self.query_one(Lines).show(refusal)
        labels = {
            "keys.change": "Change",
            "keys.restore": "Restore",
            "keys.next": "Next screen",
            "help": "Help",
            "back": "Back",
        }
        self.query_one(KeyBar).show(self.key_hints(labels))
