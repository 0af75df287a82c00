"""Craps tables from their files."""

from typing import TYPE_CHECKING, NamedTuple

from casino_tui.engine.craps.classic import LEAST_STAKE
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars, parse_dollars
from casino_tui.formats.catalog.files import validated
from casino_tui.formats.catalog.games import CRAPS
from casino_tui.formats.catalog.tables import CLASSIC, TablePath, find_table

if TYPE_CHECKING:
    from casino_tui.engine.craps.rules import Rules

CASINO = "casino"
_LIMITS = ("minimum", "small_minimum", "maximum")


class CrapsTable(NamedTuple):
    name: str
    title: str
    rules: "Rules | None"
    """None for classic craps."""

    @property
    def stakes(self) -> str:
        if self.rules is None:
            return f"For or against, from {dollars(LEAST_STAKE, brief=True)}"
        least, most = (
            dollars(each, brief=True) for each in (self.rules.minimum, self.rules.maximum)
        )
        return f"{least} to {most}, {self.rules.odds_sign}"


def load_craps_table(name_or_file: str | TablePath) -> CrapsTable:
    name, path, values, changed = find_table(CRAPS, name_or_file)
    if name == CLASSIC:
        return CrapsTable(name, values["title"], None)
    from casino_tui.engine.craps.rules import Rules  # Classic craps launches without it.

    for key in _LIMITS:
        try:
            values[key] = parse_dollars(str(values[key]))
        except Refusal as refusal:
            raise Refusal(f"{path}: '{key}' is wrong. {refusal}") from None
    if "odds" in changed and "lay_odds" not in changed:
        del values["lay_odds"]  # The don't side then lays to win what `odds` says.
    rules = validated(Rules, values, path)
    return CrapsTable(name, rules.title, rules)


def casino_rules(name_or_file: str) -> "Rules":
    """The rules of a table with the full layout."""
    rules = load_craps_table(name_or_file).rules
    if rules is None:
        raise Refusal("Classic craps has only its one bet: choose another table, such as casino.")
    return rules


def built_in_rules() -> dict[str, "Rules"]:
    return {name: casino_rules(name) for name in (CASINO, "crapless", "strip")}
