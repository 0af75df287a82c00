"""A hand's first line: the room, the game, the stakes and the time."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import SYMBOLS
from casino_tui.engine.words import quoted
from casino_tui.formats.recorded import NotPlayed, Origin, currency_of
from casino_tui.formats.rooms.cutting import HEADING
from casino_tui.formats.rooms.notation import AMOUNT, hundredths

GAMES = {"holdem": "Hold'em", "stud": "7 Card Stud", "draw": "5 Card Draw"}
STRUCTURES = {"no-limit": "No Limit", "pot-limit": "Pot Limit", "limit": "Limit"}

_STRUCTURE = re.compile(r"(?:(No|Pot|Fixed)[ -])?Limit\b")
_OUR_GAME = re.compile(r"(?P<holdem>Hold ?['’`]?em)|(?P<stud>7 Card Stud)|(?P<draw>5 Card Draw)")
_OTHER_GAME = re.compile(
    r"(?:\d Card )?(?:Omaha|Courchevel)(?: Hi/Lo)?|PLO(?:-?\d)?\b|7 Card Stud Hi/Lo|Razz|Badugi"
    r"|(?:Single|Triple) Draw 2-7 Lowball|Short ?Deck|Fusion"
    r"|(?:6\+|Showtime|Split|Swap|Unfold|Tempest|Deep Water) Hold'em"
)
_STAKES = re.compile(rf"\(({AMOUNT})/({AMOUNT})")
_CAP = re.compile(rf"({AMOUNT}) Cap\b")
_CODE = re.compile(r" ([A-Z]{3})\)")
_TIME = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?):(\d\d?)", re.ASCII)
_CLUB = re.compile(r"\{[^{}]*\}")


class Heading(NamedTuple):
    origin: Origin
    """Its stakes can be out of date."""
    game: str
    structure: str
    cap: int | None
    symbol: str


def read_heading(line: str) -> Heading:
    opening = HEADING.match(line)
    if not opening:
        raise Refusal("The hand's first line, with its number and game, is missing or damaged.")
    rest = _CLUB.sub("", line[opening.end() :])
    game, structure, end = _game(rest)
    stakes = _STAKES.search(rest, end)
    if not stakes:
        raise Refusal("The hand's first line gives no stakes, such as ($1/$2).")
    tournament = "Tournament #" in rest
    symbol = "" if tournament else stakes[1].strip("0123456789,.")
    code, cap = _CODE.search(rest, end), _CAP.search(rest, end)
    currency = code[1] if code and symbol else currency_of(symbol)
    sizes = hundredths(stakes[1]), hundredths(stakes[2])
    site = "GGPoker" if opening["site"] == "Poker" else opening["site"]
    return Heading(
        origin=Origin(site, opening["number"], _time(rest), "", currency, tournament, sizes),
        game=game,
        structure=structure,
        cap=hundredths(cap[1]) if cap else None,
        symbol=SYMBOLS.get(currency, symbol if symbol.isprintable() else ""),
    )


def _game(text: str) -> tuple[str, str, int]:
    """The game, its betting, and where they end. A tournament's name may name others before."""
    ours, others = list(_OUR_GAME.finditer(text)), list(_OTHER_GAME.finditer(text))
    structures = list(_STRUCTURE.finditer(text))
    if others and (not ours or others[-1].end() >= ours[-1].end()):
        raise NotPlayed(f"{others[-1][0]} is not played here.")
    if not structures:
        raise Refusal("The hand's first line names no game, such as Hold'em No Limit.")
    structure = structures[-1]
    if not ours:
        words = " ".join(text[: structure.start()].split()[-3:])
        raise NotPlayed(f"The game {quoted(words)} is not played here.")
    kind = {"No": "no-limit", "Pot": "pot-limit"}.get(structure[1], "limit")
    return ours[-1].lastgroup or "", kind, max(structure.end(), ours[-1].end())


def _time(text: str) -> datetime | None:
    if match := _TIME.search(text):
        year, month, day, hour, minute, second = map(int, match.groups())
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None
