"""Reads a file of poker hands, and plays each through the engine."""

from collections.abc import Iterator
from pathlib import Path

from casino_tui.engine.model import Refusal
from casino_tui.formats.phh import reader as phh
from casino_tui.formats.recorded import BadHand, HandText, RecordedHand
from casino_tui.formats.text import KB, MB, read_text

LARGEST_FILE = 256 * MB
LARGEST_HAND = 256 * KB


def hand_texts(path: Path) -> Iterator[HandText]:
    """The file cut into hands, so that a fault in one spoils no other. Cutting is quick.

    Raises `Refusal` at once if the file itself cannot be read.
    """
    text = read_text(path, LARGEST_FILE)
    if not phh.A_FIELD.search(text):
        raise Refusal(f"{path} holds no hands.")
    suffix = path.suffix.lower()
    if suffix not in (".phh", ".phhs") and "variant" not in text:
        raise Refusal(f"{path} is not a hand history, and only a .craps file is read as a script.")
    return phh.cut(text, single=suffix == ".phh")


def read_hand(source: HandText) -> RecordedHand | BadHand:
    if len(source.text) > LARGEST_HAND:
        limit = f"The hand is larger than {LARGEST_HAND // KB} KB, the limit for one."
        return BadHand(source.label, limit)
    return phh.read_hand(source)
