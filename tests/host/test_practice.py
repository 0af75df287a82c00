import pytest

from casino_tui.engine.craps.actions import MakeBet
from casino_tui.engine.model import Refusal
from casino_tui.protocol.casino_craps import PlaceBets, RollNamedDice
from casino_tui.protocol.opening import LeaveTable, OpenTable
from tests.host.hosts import hosting
from tests.saves import at_craps, bet, table_id


async def test_practice_takes_named_dice_and_leaves_the_casino_as_it_was():
    save = bet(at_craps("casino", wallet=50_00), "field 5")
    async with hosting(save) as connection:
        table = (await connection.ask(OpenTable("craps", "strip", practice=True))).table
        feed = await connection.watch(table)
        await feed.send(PlaceBets(save.party[0], (MakeBet(seat=0, spot="twelve", amount=100),)))
        await feed.send(RollNamedDice((6, 6)))
        feed.skip_to_latest()
        assert (feed.current.is_practice, feed.current.state.seats[0].rack) == (True, 1030_00)
        assert await connection.ask(LeaveTable(table)) is None
        with pytest.raises(Refusal, match="has closed"):
            await connection.watch(table)
        assert connection.host.save is save


async def test_the_dice_cannot_be_named_at_a_real_table_even_while_practising():
    save = at_craps("casino")
    async with hosting(save) as connection:
        await connection.ask(OpenTable("craps", "casino", practice=True))
        feed = await connection.watch(table_id(save))
        with pytest.raises(Refusal, match="not a command at this table"):
            await feed.send(RollNamedDice((6, 6)))
        with pytest.raises(Refusal, match="only at a casino craps table"):
            await connection.ask(OpenTable("craps", "classic", practice=True))
