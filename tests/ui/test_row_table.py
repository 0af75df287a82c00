from contextlib import asynccontextmanager

from textual.app import App

from casino_tui.ui.themes import theme
from casino_tui.ui.widgets.row_table import Column, RowTable, Styled
from tests.ui.driver import screen_text

COLUMNS = (Column("Name", flexible=True), Column("Net", "right", "$muted"))
MANY = [(f"row {n}", str(n)) for n in range(30)]


class Bare(App):
    CSS = "* { scrollbar-size-vertical: 1; }"

    def __init__(self):
        super().__init__()
        self.told = []
        self.wear("felt")

    def wear(self, look):
        chosen = theme(look, four_colour=False)
        self.register_theme(chosen)
        self.theme = chosen.name

    def compose(self):
        yield RowTable()

    def on_row_table_clicked(self, message):
        self.told.append(("clicked", message.row))

    def on_data_table_row_highlighted(self, message):
        self.told.append(("moved", message.cursor_row))


@asynccontextmanager
async def showing(rows, **options):
    async with Bare().run_test(size=(24, 5)) as pilot:
        table = pilot.app.query_one(RowTable)
        table.show(COLUMNS, rows, **options)
        await pilot.pause()
        yield pilot, table


def lines(pilot):
    return screen_text(pilot.app).splitlines()


async def test_text_is_plain_aligned_and_cut_to_fit():
    rows = [("[b]Ann[/]\x1b", "5"), ("A name that is far too long", Styled("-1,000", "$bad"))]
    async with showing(rows) as (pilot, _):
        assert lines(pilot)[:3] == [
            "  Name              Net",
            "▶ [b]Ann[/]           5",
            "  A name that …  -1,000",
        ]
        await pilot.resize_terminal(40, 5)
        await pilot.pause()
        assert lines(pilot)[2] == "  A name that is far too long    -1,000"


async def test_new_rows_keep_the_cursor_and_the_scroll_and_tell_nobody():
    async with showing(MANY, cursor=20) as (pilot, table):
        before = lines(pilot)
        assert before[4].startswith("▶ row 20")
        table.show(COLUMNS, [("first", "0"), *MANY[1:]])
        await pilot.pause()
        assert lines(pilot) == before
        table.show(COLUMNS, MANY[:2])
        await pilot.pause()
        assert lines(pilot)[2].startswith("▶ row 1")
        assert pilot.app.told == []


async def test_keys_steps_and_one_click_move_the_cursor():
    async with showing(MANY) as (pilot, table):
        await pilot.click(offset=(3, 2))
        await pilot.press("end")
        table.step(1)
        await pilot.pause()
        assert pilot.app.told == [("moved", 1), ("clicked", 1), ("moved", 29), ("moved", 0)]


async def test_a_style_follows_the_theme():
    async with showing(MANY) as (pilot, _):
        assert pilot.app.screen.get_style_at(21, 2).color.name == "#9aa39d"
        pilot.app.wear("light")
        await pilot.pause()
        assert pilot.app.screen.get_style_at(21, 2).color.name == "#5c6259"


async def test_no_rows_says_why():
    async with showing([], empty="Nobody yet") as (pilot, table):
        table.step(1)
        assert [line.strip() for line in lines(pilot) if line] == ["Nobody yet"]
