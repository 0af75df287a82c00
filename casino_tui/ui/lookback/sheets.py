"""The pages of the records screen."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from casino_tui.catalog.games import CRAPS
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.words import counted
from casino_tui.store.books import figures
from casino_tui.store.books.figures import Group, amount, round_noun, share
from casino_tui.store.books.ledger import Ledger
from casino_tui.store.player import Player
from casino_tui.ui.art.canvas import Canvas, first_that_fits
from casino_tui.ui.art.chips import draw_stacks
from casino_tui.ui.lookback.art import draw_felt, draw_panel, draw_text, gain_ink
from casino_tui.ui.lookback.charts import draw_curve, draw_dice, sparkline
from casino_tui.ui.widgets.picture import Picture

_FIGURES = 5
_ROOMY = 32
_LEAST_CHART = 8
_BALANCES = {"bankroll": "Bankroll", "chips": "Chips", "wallet": "Wallet", "tournament": "Wallet"}


class Overview(NamedTuple):
    player: Player
    ledgers: tuple[Ledger, ...]
    plain: bool
    """ASCII mode is on."""


class GameSheet(NamedTuple):
    ledger: Ledger
    winnings: bool
    """Chart the running net, and not the balance."""


class RecordSheet(Picture[Overview | GameSheet]):
    def paint(self, canvas: Canvas, scene: Overview | GameSheet) -> None:
        roomy = canvas.height >= _ROOMY
        if isinstance(scene, Overview):
            balances, games = canvas.region.split_horizontal(11 if roomy else 7)
            _draw_balances(canvas, balances, scene.player)
            needed = (1 + roomy) * len(scene.ledgers) + 3
            if scene.ledgers and games.height - needed >= _LEAST_CHART:
                games, chart = games.split_horizontal(needed)
                favourite = max(scene.ledgers, key=lambda ledger: ledger.score.rounds)
                _draw_chart(canvas, chart, favourite, False, f"{figures.title_of(favourite)} · ")
            _draw_games(canvas, draw_panel(canvas, games, "Games"), scene)
            return
        chart, below = canvas.region.split_horizontal(
            -2 - (2 * _FIGURES - 1 if roomy else _FIGURES)
        )
        ledger = scene.ledger
        if ledger.game == CRAPS:
            chart, dice = chart.split_vertical(-max(37, chart.width * 2 // 5))
            room = draw_felt(canvas, dice, "Dice")
            draw_dice(canvas, room, ledger.dice, figures.dice_expected(ledger))
        _draw_chart(canvas, chart, ledger, scene.winnings)
        _draw_groups(canvas, below, figures.groups(ledger))


def _draw_chart(
    canvas: Canvas, region: Region, ledger: Ledger, winnings: bool, lead: str = ""
) -> None:
    curve, chips = ledger.winnings if winnings else ledger.balance, ledger.purse == "chips"
    title = "Net" if winnings else _BALANCES[ledger.purse]
    played = counted(ledger.score.rounds, round_noun(ledger.game, ledger.purse))
    room = draw_felt(canvas, region, f"{lead}{title} over {played}")

    def label(value: int) -> str:
        return f"{value:,}" if chips else dollars(value, brief=True)

    ends = "first", f"latest: {amount(ledger.purse, curve.latest, signed=winnings)}"
    draw_curve(canvas, room, curve.values, label, 1 if chips else DOLLAR, ends)


def _draw_groups(canvas: Canvas, region: Region, groups: list[Group]) -> None:
    needs = [max(len(label) + len(value) for label, value in each.figures) + 5 for each in groups]
    spare, x = region.width - sum(needs), region.x
    for index, (group, need) in enumerate(zip(groups, needs, strict=True)):
        width = need + (spare + index) // len(groups)
        room = draw_panel(canvas, Region(x, region.y, width, region.height), group.heading)
        pitch = 2 if room.height > _FIGURES else 1
        for row, (label, value) in enumerate(group.figures):
            y, left = room.y + row * pitch, room.width - min(len(value), room.width - 4)
            signed = value[0] in "+-" and value != figures.NO_FIGURE
            ink = gain_ink(1 if value[0] == "+" else -1) if signed else ""
            canvas.write(room.x, y, left - 1, label, "$muted")
            canvas.write(room.x + left, y, room.width - left, value, f"bold {ink}")
        x += width


def _draw_balances(canvas: Canvas, region: Region, player: Player) -> None:
    craps, poker, third = player.craps, player.poker, region.width // 3
    left, rest = region.split_vertical(third)
    middle, right = rest.split_vertical(-third)
    sides = f"For {craps.bets_for:,}, against {craps.bets_against:,}"
    record = "Classic craps", f"Won {craps.wins:,}, lost {craps.losses:,}", sides
    room = draw_felt(canvas, left, "Bankroll")
    _draw_balance(canvas, room, player.bankroll // DOLLAR, dollars(player.bankroll), record)
    record = (
        "Classic poker",
        f"Won {poker.wins:,}, lost {poker.losses:,}",
        f"Folded {poker.folds:,}",
    )
    room = draw_felt(canvas, middle, "Chips")
    _draw_balance(canvas, room, player.chips, f"{player.chips:,}", record)
    record = "Casino tables", counted(player.refills, "refill"), ""
    room = draw_felt(canvas, right, "Wallet")
    _draw_balance(canvas, room, player.wallet // DOLLAR, dollars(player.wallet), record)


def _draw_balance(
    canvas: Canvas, room: Region, chips: int, value: str, record: tuple[str, ...]
) -> None:
    y = room.bottom - len(record) - 2
    if y > room.y:
        draw_stacks(canvas, room.x + room.width // 2, y - 2, chips, most=5, tall=3)
    canvas.write(room.x, y, room.width, value, "bold $felt-gold", "centre")
    for row, line in enumerate(record):
        ink = "$felt-ink" if row else "$felt-muted"
        canvas.write(room.x, y + 2 + row, room.width, line, ink, "centre")


def _draw_games(canvas: Canvas, room: Region, scene: Overview) -> None:
    if not scene.ledgers:
        text = (
            f"Each game that {scene.player.name} plays gets a line here, and a page with a chart "
            "of the balance, wins and losses, streaks and style of play."
        )
        draw_text(
            canvas,
            Region(room.x + (room.width - 56) // 2, room.y + room.height // 2 - 1, 56, 4),
            text,
            "$muted",
        )
        return
    rows = [
        (
            f"{each.score.rounds:,}",
            share(each.score.wins, each.score.rounds),
            amount(each.purse, each.score.net, signed=True),
        )
        for each in scene.ledgers
    ]
    titles = ("Played", "Won", "Net")
    widths = [
        max(map(len, column)) + 1 + room.width // 40 for column in zip(titles, *rows, strict=True)
    ]
    names = min(
        max(cell_len(figures.title_of(each)) for each in scene.ledgers), room.width - sum(widths)
    )
    trend = room.x + names + sum(widths) + 3
    pitch = 2 if 2 * len(rows) < room.height else 1

    def cells(y: int, row: tuple[str, ...], inks: tuple[str, ...]) -> None:
        x = room.x + names
        for text, width, ink in zip(row, widths, inks, strict=True):
            x = canvas.write(x, y, width, text, ink, "right")

    cells(room.y, titles, ("$muted",) * 3)
    canvas.put(trend, room.y, first_that_fits(room.right - trend, "Net over time", ""), "$muted")
    for index, (ledger, row) in enumerate(
        zip(scene.ledgers[: room.height - 1], rows, strict=False)
    ):
        y, ink = room.y + pitch * (index + 1), gain_ink(ledger.score.net)
        canvas.write(room.x, y, names, figures.title_of(ledger), "bold")
        cells(y, row, ("", "", f"bold {ink}"))
        canvas.put(
            trend, y, sparkline(ledger.winnings.values, room.right - trend, plain=scene.plain), ink
        )
        canvas.spot(Region(room.x, y, room.width, 1), f"ledger({index})")
