"""`casino stats`: the players' balances and records."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click
from rich.cells import cell_len

from casino_tui.catalog.folders import home_folder
from casino_tui.catalog.games import CRAPS
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import decimal, dollars
from casino_tui.engine.words import did_you_mean, printable, quoted
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.store.store import read_save

if TYPE_CHECKING:
    from casino_tui.store.books.ledger import Ledger

_HEADINGS = ("Player", "Bankroll", "Won", "Lost", "For", "Against")
_POKER_HEADINGS = ("Chips", "Won", "Lost", "Folded", "Wallet")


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
        click.echo(balances_text(save, [each.id for each in players]))
        for line in (line for each in own for line in _records(*each)):
            click.echo(line)
        for line in _leaderboard(players, ledgers) if player is None else ():
            click.echo(line)


def saved_casino() -> Save:
    """The save, read with no lock. Any damage is told on stderr."""
    return read_save(home_folder(), lambda sentence: click.echo(printable(sentence), err=True))


def find_player(save: Save, name: str) -> Player:
    if player := save.named(name):
        return player
    nearest = did_you_mean(name, [each.name for each in save.players])
    raise Refusal(f"There is no player called {quoted(name)}.{nearest}")


def balances_text(save: Save, player_ids: Iterable[str]) -> str:
    """A table of these players' balances, each with its classic record. It needs no index."""
    rows: list[tuple[str, ...]] = [(*_HEADINGS, *_POKER_HEADINGS)]
    for player in map(save.player, player_ids):
        craps, poker = player.craps, player.poker
        counts = (craps.wins, craps.losses, craps.bets_for, craps.bets_against, player.chips)
        numbers = (f"{n:,}" for n in (*counts, poker.wins, poker.losses, poker.folds))
        rows.append((player.name, dollars(player.bankroll), *numbers, dollars(player.wallet)))
    widths = _widths(rows)
    spans = (widths[:1], widths[1 : len(_HEADINGS)], widths[len(_HEADINGS) : -1], widths[-1:])
    over = zip(("", "Classic craps", "Classic poker", "Casino"), spans, strict=True)
    top = "  ".join(title.ljust(sum(span) + 2 * len(span) - 2) for title, span in over)
    return "\n".join([top.rstrip(), *_aligned(rows)])


def _aligned(rows: Sequence[Sequence[str]], names: int = 1) -> list[str]:
    """The first `names` columns stand to the left, and the others to the right."""
    widths = _widths(rows)
    lefts = [column < names for column in range(len(widths))]
    return ["  ".join(map(_padded, row, widths, lefts)) for row in rows]


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def _padded(text: str, width: int, left: bool) -> str:
    spaces = " " * (width - cell_len(text))
    return text + spaces if left else spaces + text


# The index and its figures are imported on use: quitting a game prints only `balances_text`.
def _ledgers(save: Save, players: Sequence[Player]) -> list["Ledger"]:
    from casino_tui.cli.progress import progress_bar
    from casino_tui.store.books.index import consult
    from casino_tui.store.books.ledgers import ledgers_of

    ids = [player.id for player in players]
    with progress_bar("Reading the history") as report:
        return consult(home_folder(), lambda index: ledgers_of(index, ids, save.pending), report)


def _records(player: Player, ledgers: list["Ledger"]) -> Iterator[str]:
    from casino_tui.store.books.figures import Figure, dice_expected, groups, title_of

    if player.refills or ledgers:
        yield f"\n{player.name}: wallet refills {player.refills:,}"
    for ledger in ledgers:
        yield f"\n{player.name}: {title_of(ledger)}"
        columns = [group.figures for group in groups(ledger)]
        lines = zip_longest(*columns, fillvalue=Figure("", ""))
        rows = [[cell for figure in line for cell in figure] for line in lines]
        for row in rows:
            cells = list(map(_padded, row, _widths(rows), (True, False) * len(columns)))
            pairs = map(" ".join, zip(cells[::2], cells[1::2], strict=True))
            yield f"  {'   '.join(pairs)}".rstrip()
        if ledger.game == CRAPS:
            dice = [
                ["Total", *map(str, ledger.dice)],
                ["Rolled", *map(str, ledger.dice.values())],
                ["Expected", *(f"{n:.{n < 100:d}f}" for n in dice_expected(ledger).values())],
            ]
            yield from (f"  {line}" for line in _aligned(dice))


def _leaderboard(players: Sequence[Player], ledgers: list["Ledger"]) -> Iterator[str]:
    from casino_tui.store.books.standings import BOARDS, HEADINGS, cells, standings

    for board in BOARDS:
        if table := standings(board, players, ledgers):
            yield f"\nLeaderboard: {board.title.lower()}"
            rows = [HEADINGS, *(cells(board, standing) for standing in table)]
            yield from (f"  {line}" for line in _aligned(rows, names=2))


def _player_json(player: Player, ledgers: list["Ledger"]) -> dict[str, object]:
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


def _ledger_json(ledger: "Ledger") -> dict[str, object]:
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
