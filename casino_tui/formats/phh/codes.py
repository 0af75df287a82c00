"""Variant codes: a letter for the betting structure, then the game."""

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.rules import Customs, Rules
from casino_tui.engine.poker.variants import STREETS, has_upcards
from casino_tui.engine.words import quoted
from casino_tui.formats.recorded import NotPlayed

_OURS = "X-"
_STRUCTURES = {"limit": "F", "no-limit": "N", "pot-limit": "P", "spread": "S"}
_GAMES = {"holdem": "T", "stud": "7S", "draw": "5D"}
_STANDARD = ("NT", "FT", "F7S")
_NOT_PLAYED = {
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high/low",
    "F7S/8": "fixed-limit seven card stud high/low",
    "FR": "fixed-limit razz",
    "N2L1D": "no-limit deuce-to-seven lowball single draw",
    "F2L3D": "fixed-limit deuce-to-seven lowball triple draw",
    "FB": "fixed-limit badugi",
}


def code_of(rules: Rules) -> str:
    """The standard code where other programs would play by the same rules, or else our own."""
    code = _STRUCTURES[rules.betting.kind] + _GAMES.get(rules.game, rules.game)
    usual = rules.customs == Customs() and bool(rules.bring_in) == has_upcards(rules.game)
    return code if usual and code in _STANDARD else _OURS + code


def is_standard(code: str) -> bool:
    return code.strip().upper() in _STANDARD


def named_by(code: str) -> tuple[str, str]:
    """The game and the kind of betting structure."""
    plain = code.strip().upper()
    if plain in _NOT_PLAYED:
        raise NotPlayed(f"The variant {plain} is {_NOT_PLAYED[plain]}, which is not played here.")
    ours = _OURS + plain if plain in _STANDARD else plain
    for game in STREETS:
        for kind, letter in _STRUCTURES.items():
            if ours == _OURS + letter + _GAMES.get(game, game).upper():
                return game, kind
    raise Refusal(
        f"The variant {quoted(code)} is not known. "
        f"NT, FT, F7S and this program's own {_OURS} codes are played here."
    )
