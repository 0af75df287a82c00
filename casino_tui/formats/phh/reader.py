"""Reads `.phh` and `.phhs` files, and plays each hand through the engine."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.state import Hand
from casino_tui.engine.words import printable
from casino_tui.formats.phh.amounts import Chip
from casino_tui.formats.phh.fields import Fields
from casino_tui.formats.phh.notation import bet_in, parse_action, parts
from casino_tui.formats.phh.playback import Playback
from casino_tui.formats.recorded import BadHand, HandText, RecordedHand
from casino_tui.formats.toml import parse_toml
from casino_tui.formats.validation import first_error

# A heading is `[label]` alone on a line, and not as the last row of an array. Strings and comments
# are matched only to be passed over, as they may hold what looks like one.
_HEADING = re.compile(
    r"""^[^\S\n]*+\[[ \t]*+(?P<label>(?!_)[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\]
        (?=[^\S\n]*+(?:\#|$)) (?!\s*+[\],])
    | \"\"\"(?s:.*?)\"\"\" | '''(?s:.*?)''' | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#.*+""",
    re.MULTILINE | re.VERBOSE,
)
A_FIELD = re.compile(r"^[^\S\n]*+[^\s#]", re.MULTILINE)


def read_hand(source: HandText) -> RecordedHand | BadHand:
    try:
        values = parse_toml(source.text, "The hand", source.first_line)
        if source.label is not None:
            values = next(iter(values.values()))
        return _played(source.label, values)
    except ValidationError as error:
        return BadHand(source.label, first_error(error))
    except Refusal as refusal:
        return BadHand(source.label, str(refusal))


def cut(text: str, *, single: bool) -> Iterator[HandText]:
    label, start, line = None, 0, 1
    for heading in _HEADING.finditer(text):
        if heading["label"] is None:
            continue
        piece = text[start : heading.start()]
        if A_FIELD.search(piece):
            if single and label is None and not heading["label"].isdigit():
                break  # A table within the one hand.
            yield HandText(label, piece, line, heading.start() / len(text))
        label, start = printable(heading["label"].strip("'\"")[:80]), heading.start()
        line += piece.count("\n")
    yield HandText(label, text[start:], line)


def _played(label: str | None, values: dict[str, Any]) -> RecordedHand | BadHand:
    fields = Fields.model_validate(values)
    entries = [parts(entry) for entry in fields.actions]
    bets = [bet_in(words) for words, _ in entries]
    chip = fields.chip(bets)
    setup = fields.setup(chip, bets)
    playback = Playback(setup)
    comments: dict[int, str] = {}
    try:
        for playback.number, (words, comment) in enumerate(entries, 1):
            if comment:
                at = len(playback.hand.log)
                comments[at] = f"{comments.get(at, '')} {printable(comment)}".strip()
            if words:
                playback.play(parse_action(words, len(setup.names), chip))
        playback.finish()
    except Refusal as refusal:
        return BadHand(label, str(refusal), playback.number)
    hand = playback.hand
    given = [printable(name).strip() for name in fields.players or setup.names]
    names = tuple([name or plain for name, plain in zip(given, setup.names, strict=True)])
    return RecordedHand(
        label=label,
        title=_title(values),
        setup=setup.but(names=names),
        events=hand.log,
        comments=comments,
        finished=hand.phase == "over",
        stacks=_stacks(hand, fields, chip),
    )


def _stacks(hand: Hand, fields: Fields, chip: Chip) -> tuple[int | Decimal | None, ...]:
    """The engine's stacks. A recorded one may differ by part of a chip, as in a split pot."""
    known = zip(hand.stacks, fields.starting_stacks, strict=True)
    stacks = tuple([chip.value(chips) if opening else None for chips, opening in known])
    recorded = fields.finishing_stacks or ()
    for name, ours, theirs in zip(hand.setup.names, stacks, recorded, strict=False):
        if ours is not None and abs(ours - theirs) >= chip.value(1):
            stop = "" if hand.phase == "over" else ", which stop before the hand is over,"
            raise Refusal(
                f"'finishing_stacks' gives {name} {str(theirs)[:30]}, "
                f"but the actions{stop} leave {ours}."
            )
    return stacks


def _title(values: dict[str, Any]) -> str:
    event, year, hand = (printable(str(values.get(key, ""))) for key in ("event", "year", "hand"))
    pieces = (event, "" if year in event else year, hand and f"hand {hand}")
    return ", ".join(filter(None, pieces))
