"""Hand histories written briefly."""

import json

from casino_tui.formats.hand_files import hand_texts, read_hand
from casino_tui.formats.recorded import HandText

DEALT = "d dh p1 AsAh, d dh p2 KsKh, d dh p3 QsQh"
STUD = {
    "variant": '"F7S"',
    "antes": [1, 1, 1],
    "blinds_or_straddles": None,
    "min_bet": None,
    "bring_in": 2,
    "small_bet": 5,
    "big_bet": 10,
}


def history(actions, /, **changes):
    """Three-handed no-limit at 1/2, but for `changes`, which are TOML. None drops a field."""
    fields = {
        "variant": '"NT"',
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": json.dumps(actions.split(", ") if actions else [], ensure_ascii=False),
    } | changes
    return "".join(f"{key} = {value}\n" for key, value in fields.items() if value is not None)


def read(actions, /, *, strict=True, **changes):
    return read_text(history(actions, **changes), strict=strict)


def read_text(text, *, strict=True):
    return read_hand(HandText(None, text), strict=strict)


def read_hands(path):
    return map(read_hand, hand_texts(path))
