"""The ways in from a table: the round just played, and the summary of a stay."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from casino_tui.catalog.games import CRAPS
from casino_tui.store.player import Player
from casino_tui.store.shelves import Filter
from casino_tui.store.sitting import Sitting
from casino_tui.ui.lookback.picker import Picker

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

_PRIVATE = "A player's own view shows their cards, so the others may want to look away."


def open_last_round(app: "CasinoApp") -> None:
    from casino_tui.ui.lookback.reels import LatestReel
    from casino_tui.ui.lookback.replay import ReplayScreen

    sitting = app.store.save.table
    if sitting is None or app.store.save.rounds <= sitting.since:
        app.notify("No round has finished at this table yet.", markup=False)
        return
    people = _people(app, sitting)

    def watch(player: Player | None) -> None:
        lists = [
            Filter(each.id, sitting.game, sitting.table_name)
            for each in ([player] if player else people)
        ]
        app.push_screen(ReplayScreen(LatestReel(lists, onlooker=player is None)))

    _ask_whose(app, "Replay as", sitting, watch, onlooker=sitting.game != CRAPS)


def open_summary(app: "CasinoApp", sitting: Sitting) -> None:
    from casino_tui.ui.lookback.summary import SummaryScreen

    def show(player: Player | None) -> None:
        if player:
            app.push_screen(SummaryScreen(sitting, player))

    _ask_whose(app, "Summary for", sitting, show, onlooker=False)


def _people(app: "CasinoApp", sitting: Sitting) -> list[Player]:
    """The party too, as someone who has lost their seat may still want to look back."""
    save = app.store.save
    return [each for each in save.players if each.id in (*sitting.people, *save.party)]


def _ask_whose(
    app: "CasinoApp",
    title: str,
    sitting: Sitting,
    then: Callable[[Player | None], None],
    *,
    onlooker: bool,
) -> None:
    people = _people(app, sitting)
    if len(people) == 1:
        then(people[0])
    elif people:
        choices = [*[None] * onlooker, *people]
        names = [each.name if each else "An onlooker" for each in choices]
        picker = Picker(title, names, text=_PRIVATE * (sitting.game != CRAPS))
        app.push_screen(picker, lambda index: None if index is None else then(choices[index]))
