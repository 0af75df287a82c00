"""The levels, and the cast of computer players in `data/opponents.toml`."""

from functools import cache
from typing import Annotated

from pydantic import Field

from casino_tui.catalog.files import read_toml, validated
from casino_tui.catalog.folders import data_folder
from casino_tui.engine.model import Frozen
from casino_tui.engine.names import Name, name_key

LEVELS = ("easy", "medium", "hard", "expert")

_Leaning = Annotated[float, Field(ge=-1, le=1)]


class Opponent(Frozen):
    """A character, who can play at any level."""

    name: Name
    style: str
    about: str
    looseness: _Leaning = 0
    aggression: _Leaning = 0
    guile: Annotated[float, Field(ge=0, le=1)] = 0


class _Cast(Frozen):
    opponents: tuple[Opponent, ...]


@cache
def cast() -> tuple[Opponent, ...]:
    path = data_folder() / "opponents.toml"
    return validated(_Cast, read_toml(path), path).opponents


def character(name: str) -> Opponent | None:
    return next((each for each in cast() if name_key(each.name) == name_key(name)), None)
