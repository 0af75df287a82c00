"""A screen's `BINDINGS` are the one source for its keys, hints, help and remapping."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import TypeVar

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import format_key

Value = TypeVar("Value")

HELP = Binding("question_mark", "help", "Keys and rules", id="help")
BACK = Binding("escape", "back", "Go back", id="back")

_SPELLINGS = {"escape": "esc", "enter": "enter", "pageup": "pgup", "pagedown": "pgdn"}
# In the kitty keyboard protocol, modifiers are keys of their own and the keypad has its own names.
_MODIFIERS = {
    f"{side}_{name}"
    for side in ("left", "right")
    for name in ("shift", "control", "alt", "super", "hyper", "meta")
} | {"caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"}
_KEYPAD = {
    "add": "plus",
    "subtract": "minus",
    "multiply": "asterisk",
    "divide": "slash",
    "decimal": "full_stop",
    "equal": "equals_sign",
    "separator": "comma",
}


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


def usual_key(key: str, is_bound: Callable[[str], bool]) -> str | None:
    """The name that bindings know a key by, or None for Shift or the like on its own.

    A capital stands for its small letter unless it has a binding, so Caps Lock does no harm.
    """
    if key.rpartition("+")[2] in _MODIFIERS:
        return None
    if key.startswith("shift+") and len(letter := key.removeprefix("shift+")) == 1:
        key = letter.upper()
    if len(key) == 1 and key.isupper() and not is_bound(key):
        return key.lower()
    return _KEYPAD.get(key, key)


def next_in(value: Value, values: Sequence[Value]) -> Value:
    """For a key that goes round some choices."""
    return values[(values.index(value) + 1) % len(values) if value in values else 0]


def unknown_key_hint(character: str, remapped: Mapping[str, str]) -> str:
    if character.isalpha() and not character.isascii():
        return f"“{character}” is no key here. The keys are Latin letters: switch your layout."
    return f"“{character}” is no key here. {key_label(HELP, remapped)} lists the keys."
