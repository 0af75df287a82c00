"""The dice and the bets of a recorded round of craps, at either kind of table."""

from casino_tui.coach.craps_review import BetResult, casino_results, classic_results
from casino_tui.engine.craps.dice import Dice
from casino_tui.store.craps import CasinoCrapsRoll, ClassicCrapsGame
from casino_tui.store.record import Record


def dice_of(record: Record) -> tuple[Dice, ...]:
    match record.detail:
        case ClassicCrapsGame(game=game):
            return game.rolls
        case CasinoCrapsRoll(events=events):
            return tuple(event.dice for event in events if event.kind == "dice_rolled")
    return ()


def accounts_of(record: Record, player: str) -> list[BetResult]:
    match record.detail:
        case ClassicCrapsGame(game=game, net=net):
            return classic_results(game, net)
        case CasinoCrapsRoll(before=before, events=events, players=players):
            return casino_results(before, events, players.index(player))
    return []
