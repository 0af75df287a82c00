"""The players on this machine, ranked by their winnings."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import ordinal
from casino_tui.store.books.ledger import Ledger
from casino_tui.store.books.ledgers import ledgers_of
from casino_tui.store.books.standings import BOARDS, HEADINGS, Standing, cells, standings
from casino_tui.ui.art.canvas import Canvas
from casino_tui.ui.lookback.art import draw_felt
from casino_tui.ui.lookback.base import LookbackScreen, while_open
from casino_tui.ui.lookback.guide import LEADERBOARD
from casino_tui.ui.lookback.notice import Notice, Placard
from casino_tui.ui.lookback.tabs import TabBar, Tabs
from casino_tui.ui.screens.base import Section
from casino_tui.ui.widgets.banner import Banner, Heading
from casino_tui.ui.widgets.keybar import KeyBar
from casino_tui.ui.widgets.picture import Picture
from casino_tui.ui.widgets.rows import Column, Listing, Rows

_LIST_TRIM = 3
_CUP = ("╭─┬───────┬─╮", "╰─┤   ★   ├─╯", "╰──┬─┬──╯", "╭─┴─┴─╮", "╰─────╯")
_ROOM_FOR_A_CUP = 12
_COLUMNS = (
    Column(HEADINGS[0], "right", "$muted"),
    Column(HEADINGS[1], ink="bold", gives=True),
    Column(HEADINGS[2], "right", "bold"),
    *(Column(heading, "right") for heading in HEADINGS[3:]),
)


class Medal(NamedTuple):
    place: int
    name: str
    net: str


class Podium(Picture[tuple[Medal, ...]]):
    def paint(self, canvas: Canvas, scene: tuple[Medal, ...]) -> None:
        room = draw_felt(canvas, canvas.region)
        cup = _CUP if room.height >= _ROOM_FOR_A_CUP else ("★ ★ ★",)
        width, rise = min(32, room.width // 3), min(4, max(1, (room.height - len(cup) - 7) // 2))
        floor = room.bottom - (room.height - len(cup) - 5 - 2 * rise) // 3
        for medal, column in zip(scene, (0, -1, 1), strict=False):
            x = room.x + (room.width - width) // 2 + column * width
            height = 3 + rise * (3 - medal.place)
            step = Region(x, floor - height, width, height)
            ink = "$felt-gold" if medal.place == 1 else "$felt-ink"
            canvas.box(step, ink, "$felt-shade")
            place = ordinal(medal.place)
            canvas.write(x, step.y + (height - 1) // 2, width, place, f"bold {ink}", "centre")
            for y, line in enumerate(cup * (medal.place == 1), step.y - 2 - len(cup)):
                canvas.write(x, y, width, line, f"bold {ink}", "centre")
            canvas.write(x, step.y - 2, width, medal.name, f"bold {ink}", "centre")
            canvas.write(x, step.y - 1, width, medal.net, "$felt-ink", "centre")


class LeaderboardScreen(LookbackScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "The board to the left", id="leaders.left"),
        Binding("right", "turn(1)", "The board to the right", id="leaders.right"),
        Binding("up", "move(-1)", "The player above", id="leaders.up"),
        Binding("down", "move(1)", "The player below", id="leaders.down"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._tables: list[list[Standing]] = []
        self._board = self._cursor = 0

    def compose(self) -> ComposeResult:
        yield Banner()
        yield TabBar()
        with Vertical(id="body"):
            yield Podium()
            yield Rows(classes="panel")
        yield Placard()
        yield KeyBar(classes="footer")

    def help_sections(self) -> Sequence[Section]:
        return LEADERBOARD

    def on_mount(self) -> None:
        self.query_one(Banner).show(Heading("Leaderboard", ("rounds with a seed do not count",)))
        self.query_one(KeyBar).show(
            (self.paired("leaders.left", "leaders.right", "Board"), *self.closing_offers())
        )
        self.redraw()
        self._read()

    @work
    @while_open
    async def _read(self) -> None:
        players = self.save.players
        try:
            ask = partial(ledgers_of, players=[each.id for each in players])
            ledgers: list[Ledger] = await self.consult(ask)
        except Refusal as refusal:
            self.announce(Notice("No leaderboard", str(refusal)))
            return
        self._tables = [standings(board, players, ledgers) for board in BOARDS]
        self.query_one(Rows).styles.height = max(map(len, self._tables)) + _LIST_TRIM
        self.action_board(next((n for n, table in enumerate(self._tables) if table), 0))

    def redraw(self) -> None:
        board = BOARDS[self._board]
        titles = tuple(each.title for each in BOARDS)
        self.query_one(TabBar).show((Tabs(titles, self._board, "board"),))
        if not self._tables:
            return
        table = self._tables[self._board]
        text = (
            f"Everyone who plays {board.title.lower()} is ranked here by what they have won. "
            "Rounds played with a seed do not count."
        )
        self.announce(None if table else Notice("No leaders yet", text))
        rows = tuple(cells(board, each) for each in table)
        medals = (Medal(each.place, *row[1:3]) for each, row in zip(table[:3], rows, strict=False))
        self.query_one(Podium).show(tuple(medals))
        self.query_one(Rows).show(Listing(_COLUMNS, rows, self._cursor))

    def action_turn(self, by: int) -> None:
        self.action_board((self._board + by) % len(BOARDS))

    def action_board(self, board: int) -> None:
        table = self._tables[board] if self._tables else []
        own = (n for n, each in enumerate(table) if each.player.id in self.save.party)
        self._board, self._cursor = board, next(own, 0)
        self.redraw()

    def action_move(self, by: int) -> None:
        if self._tables and self._tables[self._board]:
            self._cursor = (self._cursor + by) % len(self._tables[self._board])
            self.redraw()
