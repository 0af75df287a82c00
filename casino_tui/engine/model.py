"""What every state, action and event is built from."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict

_SLOTS = ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
_set_fields, _set_given, _set_extra, _set_private = (vars(BaseModel)[s].__set__ for s in _SLOTS)
_new = object.__new__


class Frozen(BaseModel):
    """An immutable value that survives a trip through JSON. It has fields and nothing else."""

    # Schemas are built on first use, so a launch pays only for the game being played.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed. The new values are not validated."""
        # A third of the time of `model_copy`, which also keeps count of which fields were given.
        copy = _new(type(self))
        _set_fields(copy, self.__dict__ | changes)
        _set_given(copy, self.__pydantic_fields_set__)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy


class Refusal(ValueError):
    """Something cannot be done. The message is a whole sentence, fit to show the player."""


_Fields = ParamSpec("_Fields")
_Value = TypeVar("_Value", bound=Frozen)
_Answer = TypeVar("_Answer")


def reusing(model: Callable[_Fields, _Value]) -> Callable[_Fields, _Value]:
    """A constructor for small values that recur, which builds each once and hands it out again."""
    return cast("Callable[_Fields, _Value]", lru_cache(maxsize=2048)(model))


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
