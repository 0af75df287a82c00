"""A strip of felt under the history's list, with the gist of the round at the cursor."""

from pathlib import Path
from typing import NamedTuple

from textual.geometry import Offset, Region

from casino_tui.engine.cards import Cards
from casino_tui.engine.craps.dice import Dice
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.view import redact, view_after
from casino_tui.engine.words import printable
from casino_tui.store.books.entry import Entry, records_of
from casino_tui.store.books.rolls import accounts_of, dice_of
from casino_tui.store.poker import PokerHand
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.art.cards import LARGE, MEDIUM, Held, draw_card
from casino_tui.ui.art.dice import LARGE_DIE, draw_pair, pair_width
from casino_tui.ui.lookback.art import draw_felt, draw_text
from casino_tui.ui.lookback.words import beside, time_of
from casino_tui.ui.poker import story
from casino_tui.ui.widgets.picture import Picture

_LEAST_WORDS = 30


class Glance(NamedTuple):
    title: str
    text: str
    cards: Cards = ()
    board: Cards = ()
    rolls: tuple[Dice, ...] = ()


def glance_at(folder: Path, entry: Entry, player: str) -> Glance:
    title = f"Round {entry.number:,} · {time_of(entry, year=True).strip()}"
    title += " · seeded" * entry.seeded
    try:
        records = records_of(folder, entry)
    except Refusal as refusal:
        return Glance(title, str(refusal))
    if isinstance(hand := records[0].detail, PokerHand):
        view = view_after(hand.setup, [redact(event, None) for event in hand.events])
        return Glance(title, printable(story.result(view)), tuple(entry.cards.split()), view.board)
    accounts = [each for record in records for each in accounts_of(record, player)]
    text = beside(accounts, settled=True)
    return Glance(title, text, rolls=tuple(dice for each in records for dice in dice_of(each)))


class Preview(Picture[Glance]):
    def paint(self, canvas: Canvas, scene: Glance) -> None:
        room = draw_felt(canvas, canvas.region, scene.title)
        text = scene.text
        if scene.rolls:
            x = _draw_dice(canvas, room, scene.rolls[-1])
            text += f"\nRolls: {' '.join(str(sum(dice)) for dice in scene.rolls)}"
        else:
            x = _draw_cards(canvas, room, scene)
        top = (room.height - 2) // 3
        words = Region(x, room.y + top, room.right - x, room.height - top)
        draw_text(canvas, words, text, "$felt-ink")


def _draw_cards(canvas: Canvas, room: Region, scene: Glance) -> int:
    count = len(scene.cards) + len(scene.board)
    fits = room.height >= LARGE.height and count * (LARGE.width + 1) + _LEAST_WORDS <= room.width
    size = LARGE if fits else MEDIUM
    x, y = room.x, room.y + (room.height - size.height) // 2
    for label, cards in (("Held", scene.cards), ("Board", scene.board)):
        if not cards:
            continue
        if y + size.height < room.bottom:
            canvas.centre(
                x + len(cards) * (size.width + fits) // 2, y + size.height, label, "$felt-muted"
            )
        for card in cards:
            draw_card(canvas, x, y, size, Held(card))
            x += size.width + fits
        x += 2
    return x


def _draw_dice(canvas: Canvas, room: Region, dice: Dice) -> int:
    if room.height >= LARGE_DIE.height:
        draw_pair(
            canvas, room.offset + Offset(0, (room.height - LARGE_DIE.height) // 2), LARGE_DIE, dice
        )
        return room.x + pair_width(LARGE_DIE) + 3
    for index, value in enumerate(dice):
        die = Region(room.x + index * 6, room.y, 5, 3)
        canvas.box(die, "$card-edge", "$card")
        canvas.put(die.x + 2, die.y + 1, str(value), "bold $spades")
    return room.x + 13
