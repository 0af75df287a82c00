"""`casino stats`: the players' balances and records."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import click

from casino_tui.catalog.folders import home_folder
from casino_tui.catalog.games import CRAPS
from casino_tui.cli.columns import aligned, padded
from casino_tui.cli.players import balances_text, find_player, saved_casino
from casino_tui.cli.progress import progress_bar
from casino_tui.engine.money import decimal
from casino_tui.store.books.figures import dice_expected, groups, title_of
from casino_tui.store.books.index import consult
from casino_tui.store.books.ledger import Ledger
from casino_tui.store.books.ledgers import ledgers_of
from casino_tui.store.books.standings import BOARDS, HEADINGS, cells, standings
from casino_tui.store.player import Player
from casino_tui.store.save import Save


@click.command("stats")
@click.argument("player", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(player: str | None, as_json: bool) -> None:
    """Show balances and records, for one player or all.

    The figures are as of the last finished round. This works while a game is open.

    \b
    Examples:
      casino stats
      casino stats Ann
      casino stats --json
    """
    save = saved_casino()
    players = save.players if player is None else (find_player(save, player),)
    ledgers = _ledgers(save, players) if players else []
    own = [(each, [ledger for ledger in ledgers if ledger.player == each.id]) for each in players]
    if as_json:
        click.echo(json.dumps({"players": [_player_json(*each) for each in own]}))
    elif not players:
        click.echo("Nobody has played yet. Run 'casino' to open the lobby.")
    else:
        lines = [balances_text(save, [each.id for each in players])]
        lines += chain.from_iterable(_records(*each) for each in own)
        if player is None:
            lines += _leaderboard(players, ledgers)
        click.echo("\n".join(lines))


def _ledgers(save: Save, players: Sequence[Player]) -> list[Ledger]:
    ids = [player.id for player in players]
    with progress_bar("Reading the history") as report:
        return consult(home_folder(), lambda index: ledgers_of(index, ids, save.pending), report)


def _records(player: Player, ledgers: list[Ledger]) -> Iterator[str]:
    if player.refills or ledgers:
        yield f"\n{player.name}: wallet refills {player.refills:,}"
    for ledger in ledgers:
        yield f"\n{player.name}: {title_of(ledger)}"
        lines = _figures(ledger) + (_dice(ledger) if ledger.game == CRAPS else [])
        yield from (f"  {line}" for line in lines)


def _figures(ledger: Ledger) -> list[str]:
    """The groups side by side, each a column of labels and a column of values."""
    columns = (padded(group.figures) for group in groups(ledger))
    blocks = [[" ".join(figure) for figure in column] for column in columns]
    return aligned(list(zip_longest(*blocks, fillvalue="")), gap="   ")


def _dice(ledger: Ledger) -> list[str]:
    expected = (f"{n:.1f}" if n < 100 else f"{n:.0f}" for n in dice_expected(ledger).values())
    return aligned(
        [
            ["Total", *map(str, ledger.dice)],
            ["Rolled", *map(str, ledger.dice.values())],
            ["Expected", *expected],
        ]
    )


def _leaderboard(players: Sequence[Player], ledgers: list[Ledger]) -> Iterator[str]:
    for board in BOARDS:
        if table := standings(board, players, ledgers):
            yield f"\nLeaderboard: {board.title.lower()}"
            rows = [HEADINGS, *(cells(board, standing) for standing in table)]
            yield from (f"  {line}" for line in aligned(rows, left=(0, 1)))


def _player_json(player: Player, ledgers: list[Ledger]) -> dict[str, object]:
    craps, poker = player.craps, player.poker
    return {
        "name": player.name,
        "bankroll": decimal(player.bankroll),
        "chips": player.chips,
        "wallet": decimal(player.wallet),
        "craps": {
            "wins": craps.wins,
            "losses": craps.losses,
            "for": craps.bets_for,
            "against": craps.bets_against,
        },
        "poker": {"wins": poker.wins, "losses": poker.losses, "folds": poker.folds},
        "refills": player.refills,
        "games": list(map(_ledger_json, ledgers)),
    }


def _ledger_json(ledger: Ledger) -> dict[str, object]:
    def money(value: int) -> int | str:
        return value if ledger.purse == "chips" else decimal(value)

    def ratio(part: int, whole: int) -> float | None:
        return round(part / whole, 4) if whole else None

    score, habits = ledger.score, ledger.habits
    figures: dict[str, object] = {
        "game": ledger.game,
        "purse": ledger.purse,
        "rounds": score.rounds,
        "wins": score.wins,
        "losses": ledger.losses,
        "net": money(score.net),
        "unseeded_net": money(ledger.unseeded.net),
        "streaks": {"now": ledger.streak, "best": ledger.best_streak, "worst": ledger.worst_streak},
    }
    tournament = ledger.purse == "tournament"
    if tournament:
        figures["places"] = dict(sorted(ledger.places.items()))
    else:
        figures |= {"biggest_win": money(score.best), "biggest_loss": money(-score.worst)}
    if ledger.game == CRAPS:
        return figures | {"expected": decimal(round(ledger.expected)), "dice": ledger.dice}
    rate, margin = ledger.win_rate
    return figures | {
        "folds": ledger.folds,
        "biggest_pot": habits.biggest_pot if tournament else money(habits.biggest_pot),
        "vpip": ratio(habits.entered, score.rounds),
        "pfr": ratio(habits.opened, score.rounds),
        "aggression": ratio(habits.raises, habits.calls),
        "showdowns": habits.showdowns,
        "showdowns_won": habits.showdowns_won,
        "bb_per_100": round(rate, 1),
        "bb_margin": None if margin is None else round(margin, 1),
    }
