"""Saves with a craps table open, and the dice that it will roll."""

from casino_tui.bots.chance import Chance
from casino_tui.catalog.craps import load_craps_table
from casino_tui.formats.craps.words import actions_of, parse_order
from casino_tui.play import players
from casino_tui.play.craps import casino, tables
from casino_tui.store.save import Save
from tests.engine.craps.tables import dice_for


def seated(table, *names, seed=1, **balances):
    """`balances` are the first player's."""
    save = players.gather(Save(), names or ["Ann"])
    save = save.with_players(save.players[0].but(**balances))
    return tables.open_table(save, load_craps_table(table), seed=seed)


def bet(save, *lines, seat=0):
    for line in lines:
        state = save.table.state
        save = casino.move(save, actions_of(parse_order(line, state.bets), state, seat))
    return save


def load_dice(monkeypatch, *totals):
    throws = map(dice_for, totals)
    monkeypatch.setattr(Chance, "dice", lambda chance, step: next(throws))
