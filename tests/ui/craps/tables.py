"""Betting at the casino craps screen."""

from casino_tui.ui.craps.felt.casino import CasinoFelt
from tests.saves import table_of
from tests.ui.driver import press, saved, settle


def stakes(pilot, seat=0):
    wagers = table_of(saved(pilot.app)).state.seats[seat].wagers
    return {wager.spot: wager.stake // 100 for wager in wagers}


async def click(pilot, spot, **how):
    felt = pilot.app.screen.query_one(CasinoFelt)
    while spot not in (cells := {cell.spot: cell for cell in felt.layout_for(felt.scene).cells}):
        await press(pilot, "b")
    await pilot.click(felt, cells[spot].region.offset, **how)
    await settle(pilot)


async def type_line(pilot, line):
    await press(pilot, *line, "enter")
