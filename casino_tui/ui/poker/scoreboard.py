"""The table after a round: each player's record, chips and hand."""

from typing import NamedTuple

from rich.cells import cell_len

from casino_tui.engine.money import dollars
from casino_tui.engine.poker.table import OwnChips
from casino_tui.engine.poker.view import View
from casino_tui.engine.words import ordinal
from casino_tui.play.poker.hands import sitting_of
from casino_tui.store.save import Save
from casino_tui.ui.art.canvas import Canvas, first_that_fits
from casino_tui.ui.art.cards import Held, draw_inline, inline_width
from casino_tui.ui.poker.scene import board_of, cards_of
from casino_tui.ui.widgets.picture import Picture

_NARROW = 60


class Score(NamedTuple):
    name: str
    figures: tuple[str, str, str, str]
    """Wins, losses, chips, and the change in chips."""
    won: bool
    cards: list[Held]
    hand: tuple[str, ...]
    """Its names, the longest first."""


class Scores(NamedTuple):
    rows: tuple[Score, ...]
    board: list[Held]


def scores(save: Save, view: View) -> Scores:
    """`view` is an onlooker's, of the hand just finished."""
    assert view.ended, "the hand is not over"
    sitting, amount = sitting_of(save), view.rules.amount
    chairs = {chair.name: chair for chair in sitting.ring.taken.values()}
    places = {finish.name: finish for finish in sitting.ring.finishes}
    people = {player.id: player for player in save.players}
    rows = []
    for seat, (sitter, player) in enumerate(zip(view.seats, sitting.players, strict=True)):
        classic = isinstance(sitting.ring.table.entry, OwnChips) and player in people
        record = people[player].poker if player and classic else chairs.get(sitter.name)
        counts = (f"{record.wins:,}", f"{record.losses:,}") if record else ("-", "-")
        net = amount(sitter.stack - view.setup.stacks[seat], signed=True)
        best = view.best_hand(seat)
        hand: tuple[str, ...] = (best.name, best.category.title) if best else (sitter.status,)
        if sitter.status == "live" and not best:
            hand = ("not shown",)
        if finish := places.get(sitter.name):
            place = ordinal(finish.place) + f", {dollars(finish.prize, brief=True)}" * bool(
                finish.prize
            )
            hand = (*(f"{name} ({place})" for name in hand), place)
        won = view.ended.outcomes[seat] == "win"
        cards = cards_of(view, seat, mark_all=True) if best else []
        rows.append(Score(sitter.name, (*counts, amount(sitter.stack), net), won, cards, hand))
    return Scores(tuple(rows), board_of(view))


class Scoreboard(Picture[Scores]):
    """A row a player where it is wide, and a few lines a player in the side panel."""

    def paint(self, canvas: Canvas, scene: Scores) -> None:
        if canvas.width < _NARROW:
            _paint_stacked(canvas, scene)
        else:
            _paint_rows(canvas, scene)


def _paint_rows(canvas: Canvas, scene: Scores) -> None:
    titles = ("Wins", "Losses", "Chips", "Net")
    widths = [
        max(len(title), *(len(row.figures[at]) for row in scene.rows))
        for at, title in enumerate(titles)
    ]
    cards = max(inline_width(row.cards) for row in scene.rows)
    board = 2 * bool(scene.board)
    pitch = 2 if 2 * len(scene.rows) + 2 + board <= canvas.height else 1
    hands = max(
        len(row.hand[-1]) + (inline_width(row.cards) + 1) * (pitch == 1) for row in scene.rows
    )
    spare = canvas.width - sum(widths) - len(widths) - 5 - max(hands, cards)
    names = max(6, min(spare, max(cell_len(row.name) for row in scene.rows)))
    gap = 1 + min(2, (spare - names) // 6) if spare > names else 1
    y = max(0, (canvas.height - pitch * len(scene.rows) - pitch - board) // 2)

    def figures(y: int, cells: tuple[str, ...], ink: str, net_ink: str) -> int:
        x = 2 + names
        for at, (width, cell) in enumerate(zip(widths, cells, strict=True)):
            x = canvas.write(x + gap, y, width, cell, net_ink if at == 3 else ink, "right")
        return x + gap + 1

    canvas.put(2, y, "Player", "$felt-muted")
    canvas.put(figures(y, titles, "$felt-muted", "$felt-muted"), y, "Hand", "$felt-muted")
    for row in scene.rows:
        y += pitch
        ink = "bold $felt-gold" if row.won else "$felt-ink"
        canvas.put(0, y, "★" * row.won, ink)
        canvas.write(2, y, names, row.name, ink)
        left = figures(y, row.figures, ink, ink)
        x = draw_inline(canvas, left, y, row.cards)
        below = pitch == 2 and x + len(row.hand[0]) > canvas.width
        x = left if below else x
        name = first_that_fits(canvas.width - x, *row.hand)
        canvas.put(x, y + below, name, ink if row.cards else "italic $felt-muted")
    if scene.board:
        draw_inline(canvas, canvas.put(2, y + 2, "Shared  ", "$felt-muted"), y + 2, scene.board)


def _paint_stacked(canvas: Canvas, scene: Scores) -> None:
    def height(row: Score) -> int:
        return 2 + (bool(row.cards) and (roomy or inline_width(row.cards) > 8)) + bool(row.cards)

    roomy = True
    roomy = sum(map(height, scene.rows)) + len(scene.rows) - 1 <= canvas.height
    y = 0
    for row in scene.rows:
        wins, losses, chips, net = row.figures
        ink = "bold $gold" if row.won else "bold"
        status = "" if row.cards else f" {row.hand[-1]}"
        room = canvas.width - len(chips) - len(status) - 1
        canvas.put(
            canvas.write(0, y, room, "★ " * row.won + row.name, ink), y, status, "italic $muted"
        )
        canvas.write(0, y, canvas.width, chips, ink, "right")
        canvas.put(0, y + 1, f"won {wins}, lost {losses}", "$muted")
        canvas.write(0, y + 1, canvas.width, net, "$good" if net[0] == "+" else "$muted", "right")
        if row.cards:
            x = draw_inline(canvas, 0, y + 2, row.cards)
            x = x if height(row) == 3 else 0
            canvas.put(x, y + height(row) - 1, first_that_fits(canvas.width - x, *row.hand))
        y += height(row) + roomy
