"""What differs from one casino craps table to another: limits, odds, commission and pay tables."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, model_validator

from casino_tui.engine.craps.dice import POINTS, TOTALS
from casino_tui.engine.model import Frozen
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import listed, printable, quoted

HIGHEST_LIMIT = 1_000_000 * DOLLAR
HARD_NUMBERS = (4, 6, 8, 10)
FIRE_POINTS = 6
_ALL_BUT_SEVEN = tuple(total for total in TOTALS if total != 7)
_RATIO = re.compile(r"([1-9]\d{0,4}|[1-9]\d?,\d{3})(?:\s*(?::|to|/)\s*([1-9]\d{0,2}))?", re.ASCII)
_PERCENT = re.compile(r"(\d{1,2}(?:\.\d{1,2})?)\s*(%?)", re.ASCII)
_MULTIPLE = re.compile(r"([1-9]\d{0,2}|1000)\s*x?", re.ASCII | re.IGNORECASE)


def _checked_ratio(typed: object) -> str:
    match = _RATIO.fullmatch(str(typed).strip().lower())
    if not match:
        raise ValueError(f'A payout is written as 30 or "7:6", not {quoted(str(typed))}.')
    return f"{match[1].replace(',', '')}:{match[2] or 1}"


def _checked_percent(typed: object) -> str:
    match = _PERCENT.fullmatch(str(typed).strip())
    if not match or Fraction(match[1]) > 10:
        raise ValueError(f"Commission is a percentage from 0 to 10, not {quoted(str(typed))}.")
    if 0 < Fraction(match[1]) < 1 and not match[2]:
        raise ValueError(f'Commission is a percentage: write 5 for 5%, or "{match[1]}%" if meant.')
    return f"{match[1]}%"


def _for_every_point(typed: object) -> object:
    if isinstance(typed, dict):
        return typed
    if match := _MULTIPLE.fullmatch(str(typed).strip()):
        return dict.fromkeys(_ALL_BUT_SEVEN, int(match[1]))
    raise ValueError("It should be a whole number from 1 to 1000, or one for each point.")


def _keyed_by(allowed: Iterable[int]) -> AfterValidator:
    def checked(table: dict[int, object]) -> dict[int, object]:
        if strays := sorted(set(table) - set(allowed)):
            raise ValueError(f"Its keys can be {listed(allowed, 'or')}, not {strays[0]}.")
        return table

    return AfterValidator(checked)


Ratio = Annotated[str, BeforeValidator(_checked_ratio)]
Limit = Annotated[int, Field(strict=True)]
Multiple = Annotated[int, Field(ge=1, le=1000, strict=True)]


def fraction(ratio: str) -> Fraction:
    """`7:6` as 7/6."""
    return Fraction(ratio.replace(":", "/"))


class Pays(Frozen):
    place: Annotated[dict[int, Ratio], _keyed_by(_ALL_BUT_SEVEN)]
    hard: Annotated[dict[int, Ratio], _keyed_by(HARD_NUMBERS)]
    field: Annotated[dict[int, Ratio], _keyed_by(_ALL_BUT_SEVEN)]
    fire: Annotated[dict[int, Ratio], _keyed_by(range(1, FIRE_POINTS + 1))]
    seven: Ratio
    craps: Ratio
    two: Ratio
    three: Ratio
    yo: Ratio
    twelve: Ratio
    hop: Ratio
    hop_pair: Ratio
    small: Ratio
    tall: Ratio
    all: Ratio


class Rules(Frozen):
    title: Annotated[str, Field(min_length=1, max_length=40), AfterValidator(printable)]
    minimum: Limit
    small_minimum: Limit
    maximum: Limit
    crapless: StrictBool
    odds: Annotated[
        dict[int, Multiple], BeforeValidator(_for_every_point), _keyed_by(_ALL_BUT_SEVEN)
    ]
    lay_odds: Multiple
    commission: Annotated[str, BeforeValidator(_checked_percent)]
    commission_up_front: StrictBool
    pays: Pays

    @property
    def points(self) -> tuple[int, ...]:
        return _ALL_BUT_SEVEN if self.crapless else POINTS

    @property
    def commission_rate(self) -> Fraction:
        return Fraction(self.commission.rstrip("%")) / 100

    @property
    def odds_sign(self) -> str:
        """`3-4-5x odds`, or `10x odds`."""
        multiples = dict.fromkeys(self.odds[point] for point in self.points)
        return f"{'-'.join(map(str, multiples))}x odds"

    def __hash__(self) -> int:
        # The pay tables are dicts, which have no hash. Equality still compares them.
        return hash((self.title, self.minimum, self.maximum))

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if not 0 < self.maximum <= HIGHEST_LIMIT:
            raise ValueError(f"'maximum' should be from $0.01 to {dollars(HIGHEST_LIMIT)}.")
        for key in ("minimum", "small_minimum"):
            if not 0 < getattr(self, key) <= self.maximum:
                raise ValueError(
                    f"'{key}' should be from $0.01 to the maximum, {dollars(self.maximum)}."
                )
        for key, table, numbers in (
            ("odds", self.odds, self.points),
            ("pays.place", self.pays.place, self.points),
            ("pays.hard", self.pays.hard, HARD_NUMBERS),
        ):
            if missing := [number for number in numbers if number not in table]:
                raise ValueError(f"'{key}' needs an entry for {listed(missing)} too.")
        return self
