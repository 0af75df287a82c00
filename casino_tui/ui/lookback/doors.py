"""The ways in from a table: the round just played, and the summary of a stay."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from casino_tui.catalog.games import CRAPS
from casino_tui.store.books.shelves import Filter
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.store.sitting import Sitting
from casino_tui.ui.lookback.picker import Picker

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

_PRIVATE = "A player's own view shows their cards, so the others may want to look away."


def open_last_round(app: "CasinoApp") -> None:
    from casino_tui.ui.lookback.reels import LatestReel
    from casino_tui.ui.lookback.replay import ReplayScreen

    save = app.store.save
    sitting, people = save.table, _people(save, save.table)
    if not people or save.rounds <= (sitting.since if sitting else 0):
        where = " at this table" if sitting else ""
        app.notify(f"No round has finished{where} yet.", markup=False)
        return
    game, table = (sitting.game, sitting.table_name) if sitting else (None, None)

    def watch(player: Player | None) -> None:
        lists = [Filter(each.id, game, table) for each in ([player] if player else people)]
        app.push_screen(ReplayScreen(LatestReel(lists, onlooker=player is None)))

    onlooker = [None] if len(people) > 1 and game != CRAPS else []
    _ask(app, "Replay as", [*onlooker, *people], watch, game)


def open_summary(app: "CasinoApp", sitting: Sitting) -> None:
    from casino_tui.ui.lookback.summary import SummaryScreen

    def show(player: Player | None) -> None:
        if player:
            app.push_screen(SummaryScreen(sitting, player))

    _ask(app, "Summary for", _people(app.store.save, sitting), show, sitting.game)


def _people(save: Save, sitting: Sitting | None) -> list[Player]:
    """The party too, as someone who has lost their seat may still want to look back."""
    ids = (*save.party, *(sitting.people if sitting else ()))
    return [each for each in save.players if each.id in ids]


def _ask(
    app: "CasinoApp",
    title: str,
    choices: Sequence[Player | None],
    then: Callable[[Player | None], None],
    game: str | None,
) -> None:
    """Whose view to show, if there is a choice. None is an onlooker's."""
    if len(choices) == 1:
        then(choices[0])
    elif choices:
        names = [each.name if each else "An onlooker" for each in choices]
        picker = Picker(title, names, text=_PRIVATE * (game != CRAPS))
        app.push_screen(picker, lambda index: None if index is None else then(choices[index]))
