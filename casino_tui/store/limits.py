"""How much a save, or a line of the history, may hold.

Pydantic notes every fault that it finds, so a few megabytes of them would take gigabytes.
"""

MOST_VALUES = 400_000
"""About twice what 200 players have, with every drill played out."""
MOST_OBJECTS = 60_000
TOO_MUCH = f"more than {MOST_VALUES:,} values or {MOST_OBJECTS:,} objects, the limits for a save"


def holds_too_much(json: bytes) -> bool:
    return json.count(b",") > MOST_VALUES or json.count(b"{") > MOST_OBJECTS
