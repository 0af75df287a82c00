"""Takes the party to a table, asking whatever must be asked on the way."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import dollars
from casino_tui.engine.poker.entry import OwnChips
from casino_tui.engine.poker.table import Table
from casino_tui.engine.wallet import FULL_WALLET
from casino_tui.engine.words import counted, listed
from casino_tui.play import players, tables
from casino_tui.play.poker import seats
from casino_tui.play.tables import Plan
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.ui import places
from casino_tui.ui.screens.dialogs import Choice, Question, Typed

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp


def arrive(app: "CasinoApp", plan: Plan, names: Sequence[str] = ()) -> None:
    """The first screen when a game was named: its table, or with nobody named, the lobby."""

    async def go() -> None:
        try:
            await app.change(players.gather, names)
            if await sit_down(app, plan):
                return
        except Refusal as refusal:
            app.notify(str(refusal), severity="warning", markup=False)
        places.lobby(app, plan=plan)

    if names:
        app.run_worker(go())
    else:
        places.lobby(app, plan=plan)


async def sit_down(app: "CasinoApp", plan: Plan) -> bool:
    """Go to a table, and return whether the party did."""
    if not tables.resumes(app.store.save, plan):
        tables.check_company(plan, len(app.store.save.party))
        if (unfinished := await _clear_the_table(app)) is not None:
            return unfinished
        if isinstance(plan.table, Table) and not tables.set_aside(app.store.save, plan):
            for player in app.store.save.party:
                if not await able_to_sit(app, player, plan.table):
                    await app.change(players.toggle, player)
            if not app.store.save.party:
                return False
        await app.change(tables.open_table, plan)
    places.table(app)
    return True


async def able_to_sit(app: "CasinoApp", player_id: str, table: Table) -> bool:
    """Offer a player who cannot afford a table the way to. False if they would rather not."""
    player = app.store.save.player(player_id)
    if not seats.is_broke(player, table):
        return True
    if isinstance(table.entry, OwnChips):
        text = f"{player.name} has no chips, and must reset to {table.fresh_stack} to sit down."
        label = f"Reset to {table.fresh_stack}"
    elif table.least_cost > FULL_WALLET:
        raise Refusal(f"{player.name} needs {dollars(table.least_cost)} to play at this table.")
    else:
        text = (
            f"{player.name} has {dollars(player.wallet)}, and this table takes "
            f"{dollars(table.least_cost)}. Refills are counted."
        )
        label = f"Refill to {dollars(FULL_WALLET, brief=True)}"
    question = Question("Out of money", text, [Choice("enter", label, "yes")], "Do not sit down")
    if not await app.push_screen_wait(question):
        return False
    if isinstance(table.entry, OwnChips):
        await app.change(seats.reset_chips, player_id, table)
    else:
        await app.change(players.refill, player_id, table.least_cost)
    return True


async def ask_name(
    app: "CasinoApp", title: str, text: str, step: Callable[[Save, str], Save], name: str = ""
) -> bool:
    """Ask for a name until `step` takes it, and return whether one was given."""

    def read(typed: str) -> str:
        step(app.store.save, typed)
        return typed

    typed = await app.push_screen_wait(Typed(title, text, read, name))
    if typed is not None:
        await app.change(step, typed)
    return typed is not None


async def _clear_the_table(app: "CasinoApp") -> bool | None:
    """Close the open table and return None; or else, whether the party went back to finish it."""
    before = app.store.save
    if (sitting := before.table) is None:
        return None
    if sitting.mid_round:
        who = listed(before.player(each).name for each in sitting.people) or "The computer"
        text = (
            f"{who} left a round of {tables.describe(sitting)} unfinished.\n\n"
            "Settling it risks nothing more: in poker, people check or fold; in craps, "
            "bets come down if they can, and the rest are rolled out."
        )
        choices = [Choice("enter", "Finish it", "finish"), Choice("s", "Settle it now", "settle")]
        answer = await app.push_screen_wait(Question("One table at a time", text, choices))
        if answer == "finish":
            places.table(app)
        if answer != "settle":
            return answer is not None
        await settle(app)
    await app.change(tables.close)
    return None


async def settle(app: "CasinoApp") -> None:
    """Settle the open round, and say what came of it."""
    before = app.store.save
    if before.table and before.table.mid_round:
        settled = await asyncio.to_thread(tables.settle, before)
        await app.change(lambda save: settled.but(settings=save.settings, party=save.party))
        changes = [
            _change(before.player(each), settled.player(each)) for each in before.table.people
        ]
        app.notify(" ".join(["Settled.", *changes]), markup=False)


def _change(before: Player, after: Player) -> str:
    cents = after.wallet + after.bankroll - before.wallet - before.bankroll
    chips = after.chips - before.chips
    if not (net := cents or chips):
        return f"{after.name}'s balances are unchanged."
    amount = dollars(abs(cents)) if cents else counted(abs(chips), "chip")
    return f"{after.name} {'won' if net > 0 else 'lost'} {amount}."
