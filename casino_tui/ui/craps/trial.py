"""The terms that the simulator screen runs on, each stepped through a few usual values."""

from typing import Any, NamedTuple, Self

from casino_tui.analysis.simulation import RunSettings
from casino_tui.catalog.games import CRAPS
from casino_tui.catalog.tables import CLASSIC, table_paths
from casino_tui.engine.model import replaced
from casino_tui.engine.money import DOLLAR, dollars

_STOPS = (None, *(each * DOLLAR for each in (50, 100, 200, 500, 1000, 5000)))
_WALLETS = tuple(each * DOLLAR for each in (100, 200, 300, 500, 1000, 2000, 5000, 10_000, 100_000))


class Term(NamedTuple):
    label: str
    about: str
    values: tuple[Any, ...]
    value: Any
    is_money: bool = False

    @property
    def text(self) -> str:
        if self.value is None:
            return "none"
        if self.is_money:
            return dollars(self.value, brief=True)
        return f"{self.value:,}" if isinstance(self.value, int) else str(self.value)


class Trial(NamedTuple):
    terms: tuple[Term, ...]
    """In the order of a RunSettings's fields, then the table."""

    @property
    def plan(self) -> RunSettings:
        return RunSettings(*(term.value for term in self.terms[:-1]))

    @property
    def table(self) -> str:
        return self.terms[-1].text

    @property
    def caption(self) -> str:
        runs, rolls, wallet, *_ = (term.text for term in self.terms)
        return f"{runs} runs of {rolls} rolls from {wallet}"

    def rows(self) -> tuple[tuple[str, str], ...]:
        return tuple((term.label, f"◂ {term.text} ▸") for term in self.terms)

    def changed(self, index: int, step: int) -> Self:
        term = self.terms[index]
        value = term.values[(term.values.index(term.value) + step) % len(term.values)]
        return self._replace(terms=replaced(self.terms, index, term._replace(value=value)))


def first_trial() -> Trial:
    usual = RunSettings()
    tables = tuple(name for name in table_paths(CRAPS) if name != CLASSIC)
    runs, rolls = (1000, 10_000, 100_000, 1_000_000), (25, 50, 100, 200, 500, 1000, 10_000)
    return Trial(
        (
            Term("Runs", "How many visits to play. More runs narrow the margin.", runs, usual.runs),
            Term("Rolls", "The most rolls in a visit; 100 is about an hour.", rolls, usual.rolls),
            Term("Wallet", "What each visit starts with.", _WALLETS, usual.wallet, is_money=True),
            Term("Stop win", "Leave once this far up.", _STOPS, None, is_money=True),
            Term("Stop loss", "Leave once this far down.", _STOPS, None, is_money=True),
            Term("Table", "The table whose rules and payouts apply.", tables, tables[0]),
        )
    )
