"""A live table of classic craps."""

from casino_tui.bots.chance import Chance
from casino_tui.engine.craps import classic
from casino_tui.engine.craps.dice import Roll
from casino_tui.play.rounds import booked
from casino_tui.store.craps import ClassicCrapsGame, ClassicCrapsSitting
from casino_tui.store.player import CrapsRecord
from casino_tui.store.record import Result
from casino_tui.store.save import Save


def sitting_of(save: Save) -> ClassicCrapsSitting:
    assert isinstance(save.table, ClassicCrapsSitting), "no classic craps table is open"
    return save.table


def state_of(save: Save) -> classic.State:
    sitting = sitting_of(save)
    return sitting.state(save.player(sitting.player))


def start_afresh(save: Save) -> Save:
    """Give a returning player who is broke their fresh start."""
    save = _with_state(save, classic.on_return(state_of(save)))
    player = save.player(sitting_of(save).player).but(craps_stake=classic.LEAST_STAKE)
    save = save.with_players(player)
    return save.but(table=sitting_of(save).but(last=None))


def bet_and_roll(save: Save, side: classic.Side, stake: int) -> Save:
    state, _ = classic.step(state_of(save), classic.Stake(side=side, amount=stake))
    return roll(_with_state(save, state))


def double(save: Save) -> Save:
    return _with_state(save, classic.step(state_of(save), classic.Double())[0])


def roll(save: Save) -> Save:
    before, sitting = state_of(save), sitting_of(save)
    dice = Chance(sitting.seed, save.rounds).dice(len(before.game.rolls) if before.game else 0)
    state, (*_, ended) = classic.step(before, Roll(dice=dice))
    save = _with_state(save, state)
    if not isinstance(ended, classic.GameEnded):
        return save
    game = ClassicCrapsGame(bankroll=before.bankroll, game=ended.game, net=ended.net)
    result = Result(player=sitting.player, outcome="win" if game.net > 0 else "loss", net=game.net)
    bet = {"craps_side": game.game.side, "craps_stake": game.game.first_stake}
    save = save.with_players(save.player(sitting.player).but(**bet))
    save = save.but(table=sitting_of(save).but(last=game))
    return booked(save, sitting, "bankroll", [result], game)


def _with_state(save: Save, state: classic.State) -> Save:
    sitting = sitting_of(save)
    record = CrapsRecord(**{count: getattr(state, count) for count in CrapsRecord.model_fields})
    player = save.player(sitting.player).but(bankroll=state.bankroll, craps=record)
    return save.with_players(player).but(table=sitting.but(in_play=state.game))
