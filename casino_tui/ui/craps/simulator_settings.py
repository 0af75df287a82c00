"""The settings that the simulator screen offers, each stepped through a few usual values."""

from typing import Any, NamedTuple, Self

from casino_tui.analysis.strategy.summary import MOST_ROLLS, RunSettings
from casino_tui.engine.model import replaced
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import counted

_STOPS = (None, *(each * DOLLAR for each in (50, 100, 200, 500, 1000, 5000)))
_WALLETS = tuple(each * DOLLAR for each in (100, 200, 300, 500, 1000, 2000, 5000, 10_000, 100_000))


class Length(NamedTuple):
    rolls: int
    shooters: int | None = None

    def __str__(self) -> str:
        return counted(self.shooters, "shooter") if self.shooters else counted(self.rolls, "roll")


_RUNS = (1000, 10_000, 100_000, 1_000_000)
_LENGTHS = (
    *map(Length, (25, 50, 100, 200, 500, 1000, 10_000)),
    *(Length(MOST_ROLLS, shooters) for shooters in (1, 5, 10, 20, 50)),
)


class Setting(NamedTuple):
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


class Choices(NamedTuple):
    settings: tuple[Setting, ...]

    @property
    def run_settings(self) -> RunSettings:
        runs, (rolls, shooters), wallet, stop_win, stop_loss, _ = (
            each.value for each in self.settings
        )
        return RunSettings(runs, rolls, wallet, stop_win, stop_loss, shooters=shooters)

    @property
    def table(self) -> str:
        return self.settings[-1].text

    @property
    def caption(self) -> str:
        runs, length, wallet, *_ = (setting.text for setting in self.settings)
        return f"{runs} runs of {length} from {wallet}"

    def rows(self) -> tuple[tuple[str, str], ...]:
        return tuple((setting.label, f"◂ {setting.text} ▸") for setting in self.settings)

    def changed(self, index: int, step: int) -> Self:
        setting = self.settings[index]
        value = setting.values[(setting.values.index(setting.value) + step) % len(setting.values)]
        return self._replace(settings=replaced(self.settings, index, setting._replace(value=value)))


def usual_choices(tables: tuple[str, ...]) -> Choices:
    usual = RunSettings()
    return Choices(
        (
            Setting(
                "Runs", "How many visits to play. More runs narrow the margin.", _RUNS, usual.runs
            ),
            Setting(
                "Length",
                "In rolls or shooters. 100 rolls is about an hour.",
                _LENGTHS,
                Length(usual.rolls),
            ),
            Setting(
                "Wallet", "What each visit starts with.", _WALLETS, usual.wallet, is_money=True
            ),
            Setting(
                "Stop win",
                "Leave once this far up. With none, a strategy's own applies.",
                _STOPS,
                None,
                is_money=True,
            ),
            Setting(
                "Stop loss",
                "Leave once this far down. With none, a strategy's own applies.",
                _STOPS,
                None,
                is_money=True,
            ),
            Setting("Table", "The table whose rules and payouts apply.", tables, tables[0]),
        )
    )
