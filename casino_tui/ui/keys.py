"""A screen's `BINDINGS` are the one source for its keys, hints, help and remapping."""

from collections.abc import Mapping
from functools import cache

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import format_key

HELP = Binding("question_mark", "help", "Keys and rules", id="help")
BACK = Binding("escape", "back", "Go back", id="back")

_SPELLINGS = {"escape": "esc", "enter": "enter", "pageup": "pgup", "pagedown": "pgdn"}


@cache
def bindings_of(node: type[DOMNode]) -> Mapping[str, Binding]:
    """The bindings with ids that a screen or widget has, its own before those it inherits."""
    found: dict[str, Binding] = {}
    for each in node.__mro__:
        for binding in vars(each).get("BINDINGS", ()):
            if isinstance(binding, Binding) and binding.id:
                found.setdefault(binding.id, binding)
    return found


def keys_of(binding: Binding, remapped: Mapping[str, str]) -> list[str]:
    return remapped.get(binding.id or "", binding.key).split(",")


def key_name(key: str) -> str:
    """A key as it is written on screen: `?`, `esc`, `ctrl+p`."""
    return _SPELLINGS.get(key) or format_key(key)


def key_label(binding: Binding, remapped: Mapping[str, str]) -> str:
    """The one key to show beside a choice."""
    if binding.key_display and binding.id not in remapped:
        return binding.key_display
    return key_name(keys_of(binding, remapped)[0])
