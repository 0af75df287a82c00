"""The leaderboard: players ranked by what they have won in rounds that had no seed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from casino_tui.catalog.games import CRAPS
from casino_tui.engine.words import ordinal
from casino_tui.store.books.figures import NO_FIGURE, amount, share
from casino_tui.store.books.ledger import Ledger, Score
from casino_tui.store.player import Player
from casino_tui.store.record import Purse

HEADINGS = ("", "Player", "Net", "Played", "Won", "Best")


class Board(NamedTuple):
    title: str
    purse: Purse
    counts: Callable[[Ledger], bool]


BOARDS = (
    Board("Classic poker", "chips", lambda ledger: ledger.purse == "chips"),
    Board("Classic craps", "bankroll", lambda ledger: ledger.purse == "bankroll"),
    Board("Casino poker", "wallet", lambda each: each.purse == "wallet" and each.game != CRAPS),
    Board("Casino craps", "wallet", lambda each: each.purse == "wallet" and each.game == CRAPS),
    Board("Tournaments", "tournament", lambda ledger: ledger.purse == "tournament"),
)


class Standing(NamedTuple):
    place: int
    player: Player
    score: Score


def standings(board: Board, players: Sequence[Player], ledgers: Iterable[Ledger]) -> list[Standing]:
    """The best first. Equal winnings share a place."""
    scores: dict[str, Score] = {}
    for ledger in filter(board.counts, ledgers):
        if ledger.unseeded.rounds:
            scores[ledger.player] = scores.get(ledger.player, Score()) + ledger.unseeded
    nets = sorted((scores[each.id].net for each in players if each.id in scores), reverse=True)
    placed = (
        Standing(nets.index(scores[each.id].net) + 1, each, scores[each.id])
        for each in players
        if each.id in scores
    )
    return sorted(placed, key=lambda standing: standing.place)


def cells(board: Board, standing: Standing) -> tuple[str, ...]:
    """One under each of the HEADINGS."""
    score = standing.score
    return (
        ordinal(standing.place),
        standing.player.name,
        amount(board.purse, score.net, signed=True),
        f"{score.rounds:,}",
        share(score.wins, score.rounds),
        amount(board.purse, score.best, signed=True) if score.best else NO_FIGURE,
    )
