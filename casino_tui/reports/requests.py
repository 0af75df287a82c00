"""What a screen may ask about past rounds. A round is named by its id, never by its place."""

from typing import Generic, TypeVar

from pydantic import Field

from casino_tui.coach.decision_review import DecisionReview
from casino_tui.engine.model import Frozen
from casino_tui.engine.poker.events import Event
from casino_tui.engine.poker.rules import Setup
from casino_tui.reports.game_stats import GameStats
from casino_tui.reports.leaderboard import Standing
from casino_tui.reports.round_list import ListedRound, Page, RoundFilter
from casino_tui.reports.seen_rounds import SeenRound
from casino_tui.reports.visit import Visit, VisitResults

Answer = TypeVar("Answer")
Equities = list[dict[int, float]]
"""For each frame of a replay, each known hand's share of the pot, by seat."""

LONGEST_PAGE = 500


class Request(Frozen, Generic[Answer]):
    pass


class ListRounds(Request[Page]):
    """The entries that follow the one `after`, or lead the list. `backwards` reads from its end."""

    wanted: RoundFilter
    count: int = Field(ge=1, le=LONGEST_PAGE)
    after: str | None = None
    backwards: bool = False


class GetLatestRound(Request[ListedRound | None]):
    player: str
    visit: Visit | None = None


class GetRound(Request[SeenRound]):
    player: str
    round: str
    as_onlooker: bool = False


class GetStats(Request[list[GameStats]]):
    player: str


class GetLeaderboard(Request[list[list[Standing]]]):
    """The standings on each of the `BOARDS`."""


class GetVisitResults(Request[VisitResults]):
    player: str
    visit: Visit


class ReviewRound(Request[list[DecisionReview]]):
    player: str
    round: str


class GetRoundEquities(Request[Equities]):
    player: str
    round: str
    as_onlooker: bool = False


class ReviewHand(Request[list[DecisionReview]]):
    """For a hand from a file."""

    setup: Setup
    events: tuple[Event, ...]
    seat: int


class GetHandEquities(Request[Equities]):
    """For a hand from a file."""

    setup: Setup
    events: tuple[Event, ...]
