"""A roll of the dice, as it is written in a script or named in practice."""

import re

from casino_tui.engine.craps.dice import FACES, THROWS, TOTALS, Dice
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import quoted

_FACES = {str(face): face for face in FACES}


def parse_dice(words: list[str]) -> Dice:
    """`3 4`, `3-4` or `3, 4`."""
    faces = " ".join(words).replace(",", " ").split()
    if len(faces) == 1 and len(halves := faces[0].replace("+", "-").split("-")) == 2:
        faces = halves
    if len(faces) != 2:
        raise Refusal("A roll names both dice, as in 'roll 3 4'.")
    for face in faces:
        if face not in _FACES:
            raise Refusal(f"A die shows 1 to 6, not {quoted(face)}.")
    return _FACES[faces[0]], _FACES[faces[1]]


def parse_named_roll(words: list[str]) -> Dice:
    """Both dice, or a total such as `8` or `hard 8`. A total alone comes the easy way if it can."""
    match = re.fullmatch(r"(hard |easy )?([0-9]{1,2})", " ".join(words))
    if not match:
        return parse_dice(words)
    total, is_hard = int(match[2]), match[1] == "hard "
    if total not in TOTALS:
        raise Refusal(f"Two dice make 2 to 12, not {total}. Put a space between two dice: 3 4.")
    throws = [dice for dice in THROWS if sum(dice) == total]
    if is_hard and total % 2:
        raise Refusal(f"No pair makes {total}, so it has no hard way.")
    return max(throws, key=lambda dice: (dice[0] == dice[1]) == is_hard)
