"""Opens the round just played, or the summary of a visit, for whichever player wants it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from casino_tui.catalog.games import CRAPS
from casino_tui.reports.visit import Visit
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.store.sitting import Sitting
from casino_tui.ui.history.visit_summary import VisitSummaryScreen
from casino_tui.ui.replay.screen import ReplayScreen
from casino_tui.ui.replay.sources import LatestRoundSource
from casino_tui.ui.reports.picker import Picker

if TYPE_CHECKING:
    from casino_tui.ui.app import CasinoApp

_PRIVATE = "A player's own view shows their cards, so the others may want to look away."


def open_last_round(app: "CasinoApp") -> None:
    save = app.store.save
    visit, people = _visit(save.table) if save.table else None, _people(save, save.table)
    if not people or save.rounds <= (visit.since if visit else 0):
        where = " at this table" if visit else ""
        app.notify(f"No round has finished{where} yet.", markup=False)
        return
    is_private = visit is None or visit.game != CRAPS

    def watch(player: Player | None) -> None:
        ids = [each.id for each in ([player] if player else people)]
        app.push_screen(ReplayScreen(LatestRoundSource(ids, visit, as_onlooker=player is None)))

    onlooker = [None] if len(people) > 1 and is_private else []
    _choose_viewer(app, "Replay as", [*onlooker, *people], watch, is_private=is_private)


def open_summary(app: "CasinoApp", sitting: Sitting) -> None:
    def show(player: Player | None) -> None:
        if player:
            app.push_screen(VisitSummaryScreen(_visit(sitting), player))

    people = _people(app.store.save, sitting)
    _choose_viewer(app, "Summary for", people, show, is_private=sitting.game != CRAPS)


def _visit(sitting: Sitting) -> Visit:
    return Visit(sitting.game, sitting.table_name, None, sitting.since)


def _people(save: Save, sitting: Sitting | None) -> list[Player]:
    """The party too, as someone who has lost their seat may still want to look back."""
    ids = (*save.party, *(sitting.people if sitting else ()))
    return [each for each in save.players if each.id in ids]


def _choose_viewer(
    app: "CasinoApp",
    title: str,
    choices: Sequence[Player | None],
    then: Callable[[Player | None], None],
    *,
    is_private: bool,
) -> None:
    """Whose view to show, if there is a choice. None is an onlooker's."""
    if len(choices) == 1:
        then(choices[0])
    elif choices:
        names = [each.name if each else "An onlooker" for each in choices]
        picker = Picker(title, names, text=_PRIVATE if is_private else "")
        app.push_screen(picker, lambda index: None if index is None else then(choices[index]))
