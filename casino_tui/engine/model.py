"""What every state, action and event is built from."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable value that survives a trip through JSON."""

    # Schemas are built on first use, so a launch pays only for the game being played.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. The new values are not validated."""
        return self.model_copy(update=changes)


class Refusal(ValueError):
    """Something cannot be done. The message is a whole sentence, fit to show the player."""


def replaced(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])
