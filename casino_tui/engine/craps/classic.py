"""Classic craps: one player, one even-money bet for or against, which may be doubled once."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from casino_tui.engine.craps.dice import POINTS, THROWS, WAYS, Dice, Roll
from casino_tui.engine.model import Frozen, Refusal
from casino_tui.engine.money import DOLLAR, MOST_CENTS, Amount, dollars

FRESH_BANKROLL = 100 * DOLLAR
LEAST_STAKE = 5 * DOLLAR

Side = Literal["for", "against"]
Count = Annotated[int, Field(ge=0, strict=True)]


class Game(Frozen):
    """A game under way."""

    side: Side
    stake: Amount
    doubled: bool = False
    rolls: tuple[Dice, ...] = ()

    @property
    def point(self) -> int | None:
        return sum(self.rolls[0]) if self.rolls else None

    @property
    def first_stake(self) -> int:
        return self.stake // 2 if self.doubled else self.stake


class State(Frozen):
    """The bankroll and the counts are as of the last finished game."""

    bankroll: Amount = FRESH_BANKROLL
    wins: Count = 0
    losses: Count = 0
    bets_for: Count = 0
    bets_against: Count = 0
    game: Game | None = None


class Stake(Frozen):
    kind: Literal["stake"] = "stake"
    side: Side
    amount: int


class Double(Frozen):
    """Rolling on instead declines it."""

    kind: Literal["double"] = "double"


class Staked(Frozen):
    kind: Literal["staked"] = "staked"
    side: Side
    amount: Amount


class Doubled(Frozen):
    kind: Literal["doubled"] = "doubled"
    stake: Amount


class Rolled(Frozen):
    kind: Literal["rolled"] = "rolled"
    dice: Dice


class PointSet(Frozen):
    kind: Literal["point_set"] = "point_set"
    point: int


class GameEnded(Frozen):
    kind: Literal["game_ended"] = "game_ended"
    game: Game
    net: int


Action = Annotated[Stake | Double | Roll, Field(discriminator="kind")]
Event = Annotated[Staked | Doubled | Rolled | PointSet | GameEnded, Field(discriminator="kind")]


class Legal(NamedTuple):
    stakes: range
    """In cents. Empty during a game, and once the player is broke."""
    double: bool
    roll: bool


def is_broke(state: State) -> bool:
    return state.game is None and state.bankroll < LEAST_STAKE


def on_return(state: State) -> State:
    """A returning player carries on, or starts from scratch if broke."""
    return State() if is_broke(state) else state


def legal(state: State) -> Legal:
    may_stake = objection(state, Stake(side="for", amount=LEAST_STAKE)) is None
    return Legal(
        stakes=range(LEAST_STAKE, _most_stake(state) + 1) if may_stake else range(0),
        double=objection(state, Double()) is None,
        roll=objection(state, Roll(dice=THROWS[0])) is None,
    )


def objection(state: State, action: Action) -> str | None:
    """Why the action cannot be taken, if it cannot."""
    game = state.game
    if isinstance(action, Stake):
        return "A game is under way: roll the dice." if game else _to_stake(state, action.amount)
    if game is None:
        return "There is no bet yet: stake an amount for or against first."
    if isinstance(action, Double):
        if not is_time_to_double(game):
            return "The stake can be doubled only once, right after the point is set."
        if 2 * game.stake > state.bankroll:
            return f"The bankroll cannot cover twice the stake, {dollars(2 * game.stake)}."
    return None


def is_time_to_double(game: Game) -> bool:
    return len(game.rolls) == 1 and not game.doubled


def _most_stake(state: State) -> int:
    return min(state.bankroll, (MOST_CENTS - state.bankroll) // 2)


def _to_stake(state: State, amount: int) -> str | None:
    if is_broke(state):
        return f"Play is over: {dollars(state.bankroll)} cannot cover {dollars(LEAST_STAKE)}."
    if amount < LEAST_STAKE:
        return f"The least stake is {dollars(LEAST_STAKE)}."
    if amount > state.bankroll:
        return f"The most you can stake is your bankroll, {dollars(state.bankroll)}."
    if amount > _most_stake(state):
        return f"The house could not pay that: a bankroll stops at {dollars(MOST_CENTS)}."
    return None


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    if reason := objection(state, action):
        raise Refusal(reason)
    if isinstance(action, Stake):
        staked = Staked(side=action.side, amount=action.amount)
        return state.but(game=Game(side=action.side, stake=action.amount)), (staked,)
    assert state.game
    if isinstance(action, Double):
        game = state.game.but(stake=2 * state.game.stake, doubled=True)
        return state.but(game=game), (Doubled(stake=game.stake),)
    return _roll(state, state.game, action.dice)


def _roll(state: State, before: Game, dice: Dice) -> tuple[State, tuple[Event, ...]]:
    total, rolled = sum(dice), Rolled(dice=dice)
    game = before.but(rolls=(*before.rolls, dice))
    winners, losers = deciders(game.side, before.point)
    if total not in winners + losers:
        return state.but(game=game), (rolled,) if before.point else (rolled, PointSet(point=total))
    won = total in winners
    net = game.stake if won else -game.stake
    after = State(
        bankroll=state.bankroll + net,
        wins=state.wins + won,
        losses=state.losses + (not won),
        bets_for=state.bets_for + (game.side == "for"),
        bets_against=state.bets_against + (game.side == "against"),
    )
    return after, (rolled, GameEnded(game=game, net=net))


def actions_of(game: Game) -> tuple[Action, ...]:
    """The actions that make up a game, to play it again."""
    stake = Stake(side=game.side, amount=game.first_stake)
    rolls = [Roll(dice=dice) for dice in game.rolls]
    doubling = [Double()] if game.doubled else []
    return (stake, *rolls[:1], *doubling, *rolls[1:])


def deciders(side: Side, point: int | None) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The totals that win on the next roll, and those that lose."""
    passes, misses = ((point,), (7,)) if point else ((7, 11), (2, 3, 12))
    return (passes, misses) if side == "for" else (misses, passes)


def chance_of_winning(side: Side, point: int | None = None) -> Fraction:
    winning, losing = (sum(WAYS[total] for total in each) for each in deciders(side, point))
    if point:
        return Fraction(winning, winning + losing)
    later = sum(WAYS[total] * chance_of_winning(side, total) for total in POINTS)
    return Fraction(winning + later, len(THROWS))


def worth(side: Side, point: int | None, stake: int) -> Fraction:
    """What a stake gains on average, in cents. With a point on, that is what doubling adds."""
    return stake * (2 * chance_of_winning(side, point) - 1)
