"""Opens a craps table, and settles one that is to be left."""

from itertools import chain

from casino_tui.catalog.craps import CrapsTable
from casino_tui.engine.craps.actions import TakeDown
from casino_tui.engine.craps.casino import legal
from casino_tui.engine.craps.table import MOST_SEATS, Seat, State
from casino_tui.engine.model import Refusal
from casino_tui.play.craps import casino, classic
from casino_tui.store.craps import CasinoCrapsSitting, ClassicCrapsSitting, Move, Visitor
from casino_tui.store.save import Save


def check_company(table: CrapsTable, people: int) -> None:
    if not people:
        raise Refusal("Pick a player first.")
    if table.rules is None and people > 1:
        raise Refusal(
            f"Classic craps is for one player, not {people}; "
            f"up to {MOST_SEATS} can share the casino table."
        )
    if people > MOST_SEATS:
        raise Refusal(f"A craps table seats at most {MOST_SEATS} players, not {people}.")


def open_table(save: Save, table: CrapsTable, *, seed: int | None) -> Save:
    """Seat the party."""
    check_company(table, len(save.party))
    party = [save.player(player) for player in save.party]
    if table.rules is None:
        return save.but(table=ClassicCrapsSitting(seed=seed, since=save.rounds, player=party[0].id))
    seats = tuple(Seat(name=player.name, rack=player.wallet) for player in party)
    sitting = CasinoCrapsSitting(
        seed=seed,
        since=save.rounds,
        name=table.name,
        visitors=tuple(Visitor(player=player.id) for player in party),
        before=State(rules=table.rules, seats=seats),
    )
    return save.but(table=sitting)


def settle(save: Save) -> Save:
    """Take down every bet that may come down, and roll until the rest are decided."""
    while save.table and save.table.mid_round:
        if isinstance(save.table, ClassicCrapsSitting):
            save = classic.roll(save)
            continue
        sitting = casino.sitting_of(save)
        allowed = enumerate(legal(sitting.state))
        downs = [
            TakeDown(seat=seat, spot=spot) for seat, each in allowed for spot in each.take_down
        ]
        if downs:
            # Odds go first, or their flat bet would take them along.
            downs.sort(key=lambda down: sitting.state.bets[down.spot].behind is None)
            save = save.but(table=sitting.but(moves=_with_downs(sitting, downs)))
        else:
            save = casino.roll(save)
    return save


def _with_downs(sitting: CasinoCrapsSitting, downs: list[TakeDown]) -> tuple[Move, ...]:
    """As one move, so that a table at the limit of moves can still be settled."""
    return ((*chain(*sitting.moves), *downs),)
