"""The drills, each a file in `data/drills` that lists its topics."""

from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from casino_tui.catalog.files import Dollars, read_toml, validated
from casino_tui.catalog.folders import built_in_files
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.money import DOLLAR
from casino_tui.engine.words import did_you_mean, listed, quoted

NAME_THE_DICE = "dice"
"""It is offered beside the drills, but is a table to play at and has no questions."""

DrillKind = Literal["craps"]
"""Each has its own topics, requests and screen."""


class CrapsTopic(Frozen):
    name: str
    rating: int
    """That of a player who gets half of these right."""
    ask: Literal["win", "proper bet", "full odds", "stake to win"]
    bets: Annotated[tuple[str, ...], Field(min_length=1)]
    stakes: tuple[Dollars, Dollars]
    """The least and the most. For `full odds`, of the flat bet."""
    step: Dollars = DOLLAR
    improper: bool = False
    tip: str = ""


class _DrillFile(Frozen):
    title: str
    about: str
    kind: DrillKind
    table: str
    topic: Annotated[tuple[CrapsTopic, ...], Field(min_length=1)]


class Drill(NamedTuple):
    name: str
    title: str
    about: str
    kind: DrillKind
    table: str
    topics: tuple[CrapsTopic, ...]


def drill_names() -> list[str]:
    return list(built_in_files("drills", ()))


@cache
def load_drill(name: str) -> Drill:
    paths = built_in_files("drills", ())
    if name not in paths:
        names = [*paths, NAME_THE_DICE]
        raise Refusal(
            f"There is no drill called {quoted(name)}.{did_you_mean(name, names)} "
            f"Choose {listed(names, 'or')}."
        )
    file = validated(_DrillFile, read_toml(paths[name]), paths[name])
    return Drill(name, file.title, file.about, file.kind, file.table, file.topic)
