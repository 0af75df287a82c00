"""Craps as it is stored: the two kinds of open table, a finished game and a finished roll."""

from functools import lru_cache
from itertools import chain
from typing import Literal, Self

from pydantic import Field, model_validator

from casino_tui.catalog.games import CRAPS
from casino_tui.catalog.tables import CLASSIC
from casino_tui.engine.craps import casino, classic
from casino_tui.engine.craps.actions import Action
from casino_tui.engine.craps.events import Event
from casino_tui.engine.craps.table import State
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.money import Amount, dollars
from casino_tui.store.player import Player
from casino_tui.store.sitting import Sitting

MOST_MOVES = 500

Move = tuple[Action, ...]
"""What one key or one typed line did, and so what one undo takes back."""


class ClassicCrapsGame(Frozen):
    kind: Literal["classic-craps"] = "classic-craps"
    bankroll: Amount
    """Before the game."""
    game: classic.Game
    net: int

    @model_validator(mode="after")
    def _was_rolled(self) -> Self:
        if not self.game.rolls:
            raise Refusal("A finished game has at least one roll.")
        return self


class ClassicCrapsSitting(Sitting):
    kind: Literal["classic-craps"] = "classic-craps"
    player: str
    in_play: classic.Game | None = None
    last: ClassicCrapsGame | None = None

    @property
    def game(self) -> str:
        return CRAPS

    @property
    def table_name(self) -> str:
        return CLASSIC

    @property
    def people(self) -> tuple[str, ...]:
        return (self.player,)

    @property
    def mid_round(self) -> bool:
        return self.in_play is not None

    def state(self, player: Player) -> classic.State:
        return classic.State(bankroll=player.bankroll, game=self.in_play, **dict(player.craps))

    def renamed(self, player: str, name: str) -> Self:
        return self

    def funded(self, player: Player) -> Self:
        if self.in_play and player.bankroll < self.in_play.stake:
            raise _underfunded("bankroll", self.in_play.stake, player)
        return self

    @model_validator(mode="after")
    def _game_is_unfinished(self) -> Self:
        if self.in_play:
            state = classic.State(bankroll=self.in_play.stake)
            for action in classic.actions_of(self.in_play):
                state, _ = classic.step(state, action)
            if state.game != self.in_play:
                raise Refusal("Its 'in_play' is not a game that is still under way.")
        return self


class CasinoCrapsRoll(Frozen):
    kind: Literal["casino-craps"] = "casino-craps"
    players: tuple[str, ...]
    """The id of the person in each seat."""
    before: State
    """As the roll before left it. Its `hand` and `shooter` group the rolls."""
    actions: tuple[Action, ...]
    """Everything done since then, this roll last."""
    events: tuple[Event, ...]


class Visitor(Frozen):
    """What the table remembers of the person in a seat."""

    player: str
    won: int = 0
    """Since sitting down."""
    last_bets: dict[str, Amount] = Field(default_factory=dict)
    """Their stakes at the latest roll that took any off the felt, to repeat."""


class CasinoCrapsSitting(Sitting):
    kind: Literal["casino-craps"] = "casino-craps"
    name: str
    visitors: tuple[Visitor, ...] = Field(min_length=1)
    before: State
    """As the last roll left it."""
    moves: tuple[Move, ...] = Field(default=(), max_length=MOST_MOVES)
    last_roll: tuple[Event, ...] = ()

    @property
    def state(self) -> State:
        return _after(self.before, self.moves)

    @property
    def game(self) -> str:
        return CRAPS

    @property
    def table_name(self) -> str:
        return self.name

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(visitor.player for visitor in self.visitors)

    @property
    def mid_round(self) -> bool:
        return any(seat.wagers for seat in self.state.seats)

    def renamed(self, player: str, name: str) -> Self:
        if player not in self.people:
            return self
        return self.but(before=self.before.with_seat(self.people.index(player), name=name))

    def funded(self, player: Player) -> Self:
        index = self.people.index(player.id)
        seat = self.state.seats[index]
        if player.wallet == seat.wallet:
            return self
        if player.wallet < seat.felt:
            raise _underfunded("wallet", seat.felt, player)
        return self.but(
            before=self.state.with_seat(index, rack=player.wallet - seat.felt), moves=()
        )

    @model_validator(mode="after")
    def _moves_are_legal(self) -> Self:
        state, kinds = self.state, {action.kind for action in chain(*self.moves)}
        if len(state.seats) != len(self.visitors) or kinds & {"roll", "join"}:
            raise Refusal("It needs one of 'visitors' for each seat, and only bets in 'moves'.")
        spots = [spot for visitor in self.visitors for spot in visitor.last_bets]
        spots += [event.spot for event in self.last_roll if hasattr(event, "spot")]
        seats = [getattr(event, "seat", 0) for event in self.last_roll]
        if set(spots) - set(state.bets) or set(seats) - set(range(len(state.seats))):
            raise Refusal("Its 'last_bets' or 'last_roll' names a bet or a seat that is not here.")
        return self


@lru_cache(maxsize=4)
def _after(before: State, moves: tuple[Move, ...]) -> State:
    return casino.steps(before, chain(*moves))[0]


def _underfunded(balance: str, at_stake: int, player: Player) -> Refusal:
    return Refusal(
        f"Its '{balance}' cannot be less than the {dollars(at_stake)} "
        f"that {player.name} has on the craps table."
    )
