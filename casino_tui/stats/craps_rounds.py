"""The dice, the bets and the shooter of a recorded round of craps."""

from functools import lru_cache

from casino_tui.analysis.edges import can_be_beaten
from casino_tui.coach.craps_review import BetResult, casino_results, classic_results
from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.craps.table import ROLLS_KEPT
from casino_tui.rounds.casino_craps import CasinoCrapsRoll
from casino_tui.rounds.classic_craps import ClassicCrapsGame
from casino_tui.rounds.record import Record

# It takes as long as indexing fifty rounds, and a history holds few sets of rules.
_can_be_beaten = lru_cache(maxsize=64)(can_be_beaten)


def dice_of(record: Record) -> tuple[Dice, ...]:
    match record.detail:
        case ClassicCrapsGame(game=game):
            return game.rolls
        case CasinoCrapsRoll(events=events):
            return tuple(event.dice for event in events if event.kind == "dice_rolled")
    return ()


def bet_results_of(record: Record, player: str) -> list[BetResult]:
    match record.detail:
        case ClassicCrapsGame(game=game, net=net):
            return classic_results(game, net)
        case CasinoCrapsRoll(before=before, events=events, players=players):
            return casino_results(before, events, players.index(player))
    return []


def is_beatable(record: Record) -> bool:
    """Whether it was played under rules that favour the player."""
    return isinstance(roll := record.detail, CasinoCrapsRoll) and _can_be_beaten(roll.before.rules)


def is_seven_out(roll: CasinoCrapsRoll) -> bool:
    return any(event.kind == "sevened_out" for event in roll.events)


def shooter_marks(record: Record) -> tuple[str | None, str | None]:
    """Who has the dice and what they have thrown, before a casino roll and after it.

    One roll carries on from another at its table when its first mark is the other's second,
    whoever else has come or gone. None is before a shooter's first roll, or after their last.
    """
    roll = record.detail
    if not isinstance(roll, CasinoCrapsRoll):
        return None, None
    before = roll.before

    def mark(rolls: tuple[Dice, ...]) -> str:
        thrown = "".join(f"{first}{second}" for first, second in rolls[-ROLLS_KEPT:])
        return f"{record.table} {before.hand} {roll.players[before.shooter]} {thrown}"

    return (
        mark(before.rolls) if before.rolls else None,
        None if is_seven_out(roll) else mark(before.rolls + dice_of(record)),
    )
