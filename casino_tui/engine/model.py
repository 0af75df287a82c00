"""What every state, action and event is built from."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict

_new, _set_fields = object.__new__, vars(BaseModel)["__dict__"].__set__


class Frozen(BaseModel):
    """An immutable value that survives a trip through JSON. It has fields and nothing else."""

    # Schemas are built on first use, so a launch pays only for the game being played.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. The new values are not validated."""
        # A quarter of the time of `model_copy`, and every step makes several copies.
        copy = _new(type(self))
        _set_fields(copy, self.__dict__ | changes)
        return copy

    if not TYPE_CHECKING:  # A type checker would take this to allow any attribute.

        def __getattr__(self, name):
            """Supplies pydantic's own bookkeeping, which `but` leaves out, when it is asked for."""
            if name in ("__pydantic_extra__", "__pydantic_private__"):
                return None
            if name == "__pydantic_fields_set__":
                return set(self.__dict__)
            return super().__getattr__(name)


class Refusal(ValueError):
    """Something cannot be done. The message is a whole sentence, fit to show the player."""


_Value = TypeVar("_Value", bound=Frozen)
_Answer = TypeVar("_Answer")


def reusing(model: type[_Value]) -> Callable[..., _Value]:
    """A constructor for small values that recur, which builds each once and hands it out again.

    It takes every field but `kind`, in order.
    """
    fields = [name for name in model.model_fields if name != "kind"]

    @lru_cache(maxsize=2048)
    def build(*values: object) -> _Value:
        return model(**dict(zip(fields, values, strict=True)))

    return build


def remembering_last(question: Callable[[_Value], _Answer]) -> Callable[[_Value], _Answer]:
    """A pure question about a state, not worked out again if asked of it twice running."""
    last: tuple[_Value, _Answer] | None = None

    @wraps(question)
    def ask(state: _Value) -> _Answer:
        nonlocal last
        known = last  # Read once, as another thread may replace it.
        if known is None or known[0] is not state:
            known = last = state, question(state)
        return known[1]

    return ask


def replaced(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)
