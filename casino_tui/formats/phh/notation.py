"""One entry of `actions`, read as an action of the engine."""

import re
from decimal import Decimal
from typing import NamedTuple

from casino_tui.engine.cards import parse_cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.actions import Action, Call, Deal, Discard, Fold, Muck, Raise, Show
from casino_tui.engine.words import quoted
from casino_tui.formats.amounts import Chip, hundredths

_PLAYER = re.compile(r"p(\d{1,4})", re.ASCII)
_AMOUNT = re.compile(r"\d{1,30}(\.\d{0,30})?|\.\d{1,30}", re.ASCII)


class BringIn(NamedTuple):
    """The engine has one action for `pb` and `cc`, and a file must use the right one."""

    seat: int


def parts(entry: str) -> tuple[list[str], str]:
    """The action's words, and its commentary."""
    action, _, commentary = entry.partition("#")
    return action.lower().split(), commentary.strip()


def bet_in(words: list[str]) -> int:
    """The hundredths that an action bets. A faulty one bets none, and is refused in its turn."""
    try:
        return _amount(words[2]) if len(words) == 3 and words[1] == "cbr" else 0
    except Refusal:
        return 0


def parse_action(words: list[str], players: int, chip: Chip) -> Action | BringIn:
    match words:
        case ["d", "dh", player, *cards] if cards:
            return Deal(to=_seat(player, players), cards=parse_cards(" ".join(cards)))
        case ["d", "db", *cards] if cards:
            return Deal(to="board", cards=parse_cards(" ".join(cards)))
        case [player, "f"]:
            return Fold(seat=_seat(player, players))
        case [player, "cc"]:
            return Call(seat=_seat(player, players))
        case [player, "pb"]:
            return BringIn(seat=_seat(player, players))
        case [player, "cbr", amount]:
            return Raise(seat=_seat(player, players), to=chip.count(_amount(amount)))
        case [player, "sd", *cards]:
            return Discard(seat=_seat(player, players), cards=parse_cards(" ".join(cards)))
        case [player, "sm"]:
            return Muck(seat=_seat(player, players))
        case [player, "sm", "-"]:
            return Show(seat=_seat(player, players))
        case [player, "sm", *cards]:
            return Show(seat=_seat(player, players), cards=parse_cards(" ".join(cards)))
    raise Refusal(
        f"{quoted(' '.join(words))} is not an action: the dealer's are 'd dh pN CARDS' and "
        "'d db CARDS', and a player's are 'pN' and then f, cc, cbr AMOUNT, pb, sd or sm."
    )


def _seat(word: str, players: int) -> int:
    match = _PLAYER.fullmatch(word)
    if not match or not 1 <= int(match[1]) <= players:
        raise Refusal(f"{quoted(word)} is not a player: this hand has p1 to p{players}.")
    return int(match[1]) - 1


def _amount(word: str) -> int:
    if not _AMOUNT.fullmatch(word):
        raise Refusal(f"{quoted(word)} is not an amount: write digits, such as 1200 or 0.25.")
    try:
        return hundredths(Decimal(word))
    except Refusal as refusal:
        raise Refusal(f"The amount {quoted(word)} is wrong. {refusal}") from None
