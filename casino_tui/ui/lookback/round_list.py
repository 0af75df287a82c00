"""The history's list."""

from typing import NamedTuple

from textual.geometry import Region

from casino_tui.engine.cards import face
from casino_tui.engine.words import printable
from casino_tui.store.books.entry import Entry
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.lookback.art import gain_ink
from casino_tui.ui.lookback.window import Window
from casino_tui.ui.lookback.words import OUTCOMES, net_words, place_of, time_of
from casino_tui.ui.widgets.picture import Picture

_WIDE = 116
_WHEN, _PLACE, _CARDS, _RESULT = 12, 18, 24, 6
SEEDED = "#"


class Listed(NamedTuple):
    window: Window
    cursor: int


class RoundList(Picture[Listed]):
    """It scrolls only when the cursor reaches an edge, so most key presses repaint two rows."""

    _top = 0

    def paint(self, canvas: Canvas, scene: Listed) -> None:
        window, cursor = scene
        room = canvas.height - 1
        top = min(max(self._top, cursor - room + 1), cursor, window.places.stop - room)
        self._top = top = max(top, window.first)
        places = range(top, min(top + room, window.places.stop))
        nets = max(
            12 if canvas.width >= _WIDE else 10,
            *(len(net_words(each.purse, each.net)) for each in map(window.at, places)),
        )
        wide = canvas.width >= _WIDE
        gap = 2 + wide
        place_x = 2 + _WHEN + 3
        cards_x = place_x + _PLACE + gap
        net_x = canvas.width - 2 - nets
        note_x, result_x = cards_x + wide * (_CARDS + gap), net_x - wide * (_RESULT + gap)
        titles = {2: "When", place_x: "Table", cards_x: "Cards or dice" * wide, note_x: "Round"}
        for x, title in (titles | {result_x: "Result" * wide}).items():
            canvas.put(x, 0, title, "$muted")
        canvas.write(net_x, 0, nets, "Net", "$muted", "right")
        for y, place in enumerate(places, 1):
            entry, line = window.at(place), Region(0, y, canvas.width - 1, 1)
            if chosen := place == cursor:
                canvas.fill(line, "$panel")
                canvas.put(0, y, "▶", "$gold")
            canvas.put(2, y, time_of(entry), "bold $gold" if chosen else "$muted")
            canvas.put(2 + _WHEN + 1, y, SEEDED * entry.seeded, "$gold")
            canvas.write(place_x, y, _PLACE, place_of(entry), "bold $gold" if chosen else "")
            x = note_x
            if wide or len(entry.cards.split()) <= 2:
                x = max(note_x, _draw_cards(canvas, cards_x, y, entry))
            canvas.put(cards_x, y, entry.totals * wide, "$muted")
            canvas.write(x, y, result_x - x - 1, printable(entry.note), "bold" * chosen)
            ink = gain_ink(entry.net)
            canvas.put(result_x, y, OUTCOMES[entry.outcome] * wide, "$muted")
            canvas.write(net_x, y, nets, net_words(entry.purse, entry.net), f"bold {ink}", "right")
            canvas.spot(line, f"pick({place})")
        if window.total > room:
            _draw_scrollbar(canvas, top, window.total)


def _draw_cards(canvas: Canvas, x: int, y: int, entry: Entry) -> int:
    for card in entry.cards.split():
        x = canvas.put(x, y, face(card), "bold $bad" if card[1] in "dh" else "bold") + 1
    return x + bool(entry.cards)


def _draw_scrollbar(canvas: Canvas, top: int, total: int) -> None:
    room = canvas.height - 1
    length = max(1, room * room // total)
    start = round((room - length) * top / (total - room))
    for row in range(room):
        held = start <= row < start + length
        canvas.put(canvas.width - 1, row + 1, "┃" if held else "·", "$gold" if held else "$muted")
