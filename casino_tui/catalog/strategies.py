"""Craps strategy files: the built-in ones, and a player's own."""

from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from casino_tui.catalog.files import Dollars, read_toml, validated
from casino_tui.catalog.folders import data_folder, home_folder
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
            raise ValueError("A bet can have 'after_wins' or 'after_losses', but not both.")
        return self


class _StrategyFile(Frozen):
    about: Annotated[str, AfterValidator(printable)] = ""
    bet: Annotated[tuple[Entry, ...], Field(min_length=1, max_length=MOST_ENTRIES)]


class Strategy(NamedTuple):
    name: str
    path: Path
    about: str
    entries: tuple[Entry, ...]


def strategy_paths() -> dict[str, Path]:
    """Every strategy by name: the built-in ones, then the player's own."""
    built_in = {path.stem: path for path in (data_folder() / "strategies").glob("*.toml")}
    paths = {name: built_in[name] for name in (*_USUAL_ORDER, *sorted(built_in))}
    for path in sorted((home_folder() / "strategies").glob("*")):
        if path.suffix.lower() == ".toml":
            name = printable(path.stem).lower()
            paths[f"my-{name}" if name in paths else name] = path
    return paths


def load_strategy(name_or_file: str) -> Strategy:
    paths, name = strategy_paths(), name_or_file.lower()
    path = paths.get(name)
    if path is None:
        path = Path(name_or_file).expanduser()
        if not path.suffix and len(path.parts) < 2 and not path.is_file():
            raise Refusal(
                f"There is no strategy called {quoted(name_or_file)}.{did_you_mean(name, paths)} "
                f"The strategies are {listed(paths)}."
            )
        name = printable(path.stem)
    file = validated(_StrategyFile, read_toml(path), path)
    return Strategy(name, path, file.about, file.bet)
