"""What differs from one casino craps table to another: limits, odds, commission and pay tables."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    TypeAdapter,
    model_validator,
)

from casino_tui.engine.craps.bet import Commission, CommissionRounding
from casino_tui.engine.craps.dice import POINTS, TOTALS, true_odds
from casino_tui.engine.model import Frozen
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import listed, printable, quoted

HIGHEST_LIMIT = 1_000_000 * DOLLAR
HARD_NUMBERS = (4, 6, 8, 10)
FIRE_POINTS = 6
SideBet = Literal["fire", "small", "tall", "all"]
SIDE_BETS: tuple[SideBet, ...] = ("fire", "small", "tall", "all")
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


def _checked_lay_odds(typed: object) -> object:
    """One multiple is kept as a number, which is how a save holds it."""
    if typed is None:
        return None
    by_point = _BY_POINT.validate_python(_for_every_point(typed))
    return by_point if isinstance(typed, dict) else by_point[POINTS[0]]


def _unquoted(typed: object) -> object:
    return int(str(typed)) if typed in ("2", "12") else typed


def _keyed_by(allowed: Iterable[int]) -> AfterValidator:
    def checked(table: dict[int, object]) -> dict[int, object]:
        if strays := sorted(set(table) - set(allowed)):
            raise ValueError(f"Its keys can be {listed(allowed, 'or')}, not {strays[0]}.")
        return table

    return AfterValidator(checked)


Ratio = Annotated[str, BeforeValidator(_checked_ratio)]
Limit = Annotated[int, Field(strict=True)]
Multiple = Annotated[int, Field(ge=1, le=1000, strict=True)]
Percent = Annotated[str, BeforeValidator(_checked_percent)]
_BY_POINT: TypeAdapter[dict[int, int]] = TypeAdapter(
    Annotated[dict[int, Multiple], _keyed_by(_ALL_BUT_SEVEN)], config=ConfigDict(defer_build=True)
)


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
    lay_odds: Annotated[int | dict[int, int] | None, BeforeValidator(_checked_lay_odds)] = None
    """Times the flat bet. On a point that it leaves out, the don't side may lay to win `odds`."""
    commission: Percent
    commission_up_front: StrictBool
    pays: Pays
    buy_commission: Percent | None = None
    lay_commission: Percent | None = None
    buy_commission_up_front: StrictBool | None = None
    lay_commission_up_front: StrictBool | None = None
    payout_rounding: Literal["cent", "dollar"] = "cent"
    commission_rounding: CommissionRounding = "exact"
    hardways_on_come_out: StrictBool = True
    odds_above_maximum: StrictBool = False
    bar: Annotated[Literal[2, 12], BeforeValidator(_unquoted)] = 12
    side_bets: tuple[SideBet, ...] = SIDE_BETS

    @property
    def points(self) -> tuple[int, ...]:
        return _ALL_BUT_SEVEN if self.crapless else POINTS

    @property
    def payout_step(self) -> int:
        """Each win is rounded down to a multiple of so many cents."""
        return DOLLAR if self.payout_rounding == "dollar" else 1

    def commission_on(self, word: Literal["buy", "lay"], base: Fraction) -> Commission:
        """`base` is what the percentage is taken of, for a stake of one."""
        percent, up_front = {
            "buy": (self.buy_commission, self.buy_commission_up_front),
            "lay": (self.lay_commission, self.lay_commission_up_front),
        }[word]
        percent = percent or self.commission
        return Commission(
            percent=percent,
            share=Fraction(percent.rstrip("%")) / 100 * base,
            up_front=self.commission_up_front if up_front is None else up_front,
            rounding=self.commission_rounding,
        )

    def lay_multiple(self, point: int) -> Fraction:
        """The most that may be laid, as a multiple of the flat bet."""
        given = self.lay_odds.get(point) if isinstance(self.lay_odds, dict) else self.lay_odds
        return Fraction(given) if given else self.odds[point] * true_odds(point)

    @property
    def odds_sign(self) -> str:
        """`3-4-5x odds`, or `10x odds`."""
        multiples = dict.fromkeys(self.odds[point] for point in self.points)
        return f"{'-'.join(map(str, multiples))}x odds"

    @property
    def rounding_sign(self) -> str:
        """What is rounded to the dollar, in a sentence or two. Empty if nothing is."""
        sentences = []
        if self.payout_rounding == "dollar":
            sentences.append("Wins are rounded down to the dollar.")
        if self.commission_rounding == "nearest":
            sentences.append("Commission is to the nearest dollar.")
        elif self.commission_rounding != "exact":
            sentences.append(f"Commission is rounded {self.commission_rounding} to the dollar.")
        return " ".join(sentences)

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
