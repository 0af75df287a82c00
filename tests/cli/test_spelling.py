import io

import pytest

from casino_tui.cli.main import main
from casino_tui.cli.spelling import spell_readably


@pytest.mark.parametrize(
    ("code_page", "written"),
    [
        ("ascii", "As 10h +/-2 Zoe... \\u5c71"),
        ("cp1252", "As 10h ±2 Zoë… \\u5c71"),
        ("utf-8", "A♠ 10♥ ±2 Zoë… 山"),
    ],
)
def test_what_a_code_page_lacks_is_spelled_another_way(code_page, written):
    stream = io.TextIOWrapper(io.BytesIO(), code_page, write_through=True)
    spell_readably(stream)
    stream.write("A♠ 10♥ ±2 Zoë… 山")
    assert stream.buffer.getvalue().decode(code_page) == written


def test_piped_odds_name_their_cards_in_any_code_page(monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", stream)
    monkeypatch.setattr(
        "sys.argv", ["casino", "odds", "holdem", "AsKs", "QdQc", "--board", "2c3d4h9s"]
    )
    with pytest.raises(SystemExit):
        main()
    assert "As Ks" in stream.buffer.getvalue().decode("cp1252")
