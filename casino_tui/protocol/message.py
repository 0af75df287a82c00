"""What everything that crosses a connection is built from."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, dataclass_transform

Progress = Callable[[int, int], None]
"""Hears how much of a long job is done, and out of how much."""


@dataclass_transform(frozen_default=True)
class Message:
    """Subclasses are dataclasses, which are validated when they arrive as JSON.

    Pydantic models would each build a schema at launch, to check what this process just made.
    """

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Left to write these three itself, `dataclass` would take four times as long.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(cls, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


Answer = TypeVar("Answer", bound=Message | None, covariant=True)


class Request(Message, Generic[Answer]):
    """Something asked of the host, which answers it or raises a `Refusal`."""
