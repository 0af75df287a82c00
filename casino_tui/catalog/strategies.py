"""Craps strategy files: the built-in ones, and a player's own."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from casino_tui.catalog.files import Dollars, read_toml, validated
from casino_tui.catalog.folders import built_in_files, own_files, own_name, typed_path
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.words import did_you_mean, listed, printable, quoted

MOST_ENTRIES = 40
_USUAL_ORDER = ("pass", "pass-odds", "dont-pass-odds", "molly", "place-6-8", "iron-cross")

Progression = Annotated[tuple[Dollars, ...], Field(max_length=30)]


class Entry(Frozen):
    """One `[[bet]]` of a strategy file."""

    make: str
    when: str = ""
    after_wins: Progression = ()
    after_losses: Progression = ()

    @model_validator(mode="after")
    def _has_one_progression(self) -> Self:
        if self.after_wins and self.after_losses:
            raise Refusal("A bet can have 'after_wins' or 'after_losses', but not both.")
        return self


def _some_bets(value: object) -> object:
    if not isinstance(value, list) or not 1 <= len(value) <= MOST_ENTRIES:
        raise Refusal(f"Give 1 to {MOST_ENTRIES} bets, each under [[bet]] in double brackets.")
    return value


class _StrategyFile(Frozen):
    about: Annotated[str, AfterValidator(printable)] = ""
    bet: Annotated[list[dict[str, Any]], BeforeValidator(_some_bets)]


class Strategy(NamedTuple):
    name: str
    path: Path
    about: str
    entries: tuple[Entry, ...]


def strategy_paths() -> dict[str, Path]:
    """Every strategy by name: the built-in ones, then the player's own."""
    paths = built_in_files("strategies", _USUAL_ORDER)
    for path in own_files("strategies"):
        paths[own_name(path, paths)] = path
    return paths


def load_strategy(name_or_file: str) -> Strategy:
    paths, name = strategy_paths(), name_or_file.lower()
    path = paths.get(name)
    if path is None:
        path = typed_path(name_or_file)
        if not path.suffix and len(path.parts) < 2 and not path.is_file():
            raise Refusal(
                f"There is no strategy called {quoted(name_or_file)}.{did_you_mean(name, paths)} "
                f"The strategies are {listed(paths)}."
            )
        name = printable(path.stem)
    file = validated(_StrategyFile, read_toml(path), path)
    entries = (validated(Entry, bet, f"{path}, bet {n}") for n, bet in enumerate(file.bet, 1))
    return Strategy(name, path, file.about, tuple(entries))
