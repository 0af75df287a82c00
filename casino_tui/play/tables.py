"""Opening, resuming, settling and closing the one open table."""

from typing import NamedTuple

from casino_tui.catalog.craps import CrapsTable, load_craps_table
from casino_tui.catalog.games import CRAPS, TITLES
from casino_tui.catalog.poker import load_poker_table
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.table import Table
from casino_tui.play.craps import tables as craps
from casino_tui.play.poker import hands, seats
from casino_tui.store.poker import PokerSitting
from casino_tui.store.save import MOST_SET_ASIDE, Save
from casino_tui.store.sitting import Sitting


class Plan(NamedTuple):
    """A table that the party wants to sit at. What is None is left to the usual choice."""

    game: str
    table: Table | CrapsTable
    bots: int | None = None
    level: str | None = None
    seed: int | None = None
    buy_in: int | None = None


def load_table(game: str, name_or_file: str) -> Table | CrapsTable:
    return load_craps_table(name_or_file) if game == CRAPS else load_poker_table(game, name_or_file)


def describe(sitting: Sitting) -> str:
    """`Texas Hold'em (no-limit)`."""
    return f"{TITLES.get(sitting.game, sitting.game)} ({sitting.table_name})"


def check_company(plan: Plan, people: int) -> None:
    """Refuse too many players for the table, or too few."""
    if isinstance(plan.table, Table):
        seats.bot_count(plan.table, people, plan.bots)
    elif plan.bots:
        raise Refusal("Craps is played against the house, with no computer players.")
    else:
        craps.check_company(plan.table, people)


def resumes(save: Save, plan: Plan) -> bool:
    """The open table is the one planned: unfinished, or else no different from a new one."""
    sitting = save.table
    if sitting is None or not _is_for(sitting, plan, save.party):
        return False
    if sitting.mid_round:
        return True
    if not isinstance(sitting, PokerSitting):
        return sitting.seed == plan.seed
    bots = len(sitting.ring.taken) - len(sitting.people)
    return (
        (sitting.seed, sitting.ring.table) == (plan.seed, plan.table)
        and plan.bots in (None, bots)
        and plan.level in (None, sitting.level)
        and bool(sitting.people)
    )


def set_aside(save: Save, plan: Plan) -> PokerSitting | None:
    """The party's tournament at this table, if one is waiting."""
    return next((each for each in save.aside if _is_for(each, plan, save.party)), None)


def open_table(save: Save, plan: Plan) -> Save:
    save = close(save)
    table = plan.table
    settings = save.settings.but(game=plan.game, table=table.name)
    save = save.but(settings=settings)
    if isinstance(table, CrapsTable):
        return craps.open_table(save, table, seed=plan.seed)
    if waiting := set_aside(save, plan):
        return save.but(
            table=waiting, aside=tuple(each for each in save.aside if each is not waiting)
        )
    level = plan.level or settings.level
    return hands.deal(
        seats.open_table(
            save, table, bots=plan.bots, level=level, seed=plan.seed, buy_in=plan.buy_in
        )
    )


def settle(save: Save) -> Save:
    """Finish the open round now, risking nothing more."""
    if save.table is None or not save.table.mid_round:
        return save
    return hands.play_out(save) if isinstance(save.table, PokerSitting) else craps.settle(save)


def close(save: Save) -> Save:
    """Get up from the open table. A tournament that people are still in is set aside."""
    sitting = save.table
    if sitting and sitting.mid_round:
        raise Refusal(f"A round of {describe(sitting)} must be finished first.")
    if isinstance(sitting, PokerSitting) and sitting.is_tournament and sitting.people:
        if len(save.aside) >= MOST_SET_ASIDE:
            raise Refusal(f"At most {MOST_SET_ASIDE} tournaments can be set aside. Finish one.")
        save = save.but(aside=(*save.aside, sitting))
    return save.but(table=None)


def _is_for(sitting: Sitting, plan: Plan, party: tuple[str, ...]) -> bool:
    if (sitting.game, sitting.table_name) != (plan.game, plan.table.name):
        return False
    finishes = sitting.ring.finishes if isinstance(sitting, PokerSitting) else ()
    knocked_out = {finish.player for finish in finishes}
    return set(party) - knocked_out == set(sitting.people)
