"""Messages as JSON, for a connection that leaves the process."""

import re
from functools import cache
from importlib import import_module
from typing import Any

from pydantic import TypeAdapter, ValidationError

from casino_tui.engine.model import Refusal
from casino_tui.protocol.message import Message

_PACKAGE = "casino_tui.protocol"
_HEADER = re.compile(rb"([a-z][a-z_]{0,39})\.([A-Za-z]{1,40}) ")


def encoded(message: Message) -> bytes:
    """One line, without its end: the message's type, a space, and its fields as JSON."""
    kind: type = type(message)
    name = f"{kind.__module__.removeprefix(_PACKAGE + '.')}.{kind.__name__} "
    return name.encode("ascii") + _adapter(kind).dump_json(message)


def decoded(line: bytes) -> Message:
    """Refuses anything that is not a whole, valid message of this package."""
    header = _HEADER.match(line)
    try:
        kind = header and getattr(
            import_module(f"{_PACKAGE}.{header[1].decode()}"), header[2].decode()
        )
    except (ImportError, AttributeError):
        kind = None
    if not (header and isinstance(kind, type) and Message in kind.__mro__[1:]):
        raise Refusal("A message is of no kind known here.")
    try:
        message: Message = _adapter(kind).validate_json(line[header.end() :])
    except ValidationError:
        # Pydantic's own words would repeat the message, which may hold cards.
        raise Refusal(f"A {kind.__name__} message is damaged.") from None
    return message


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
