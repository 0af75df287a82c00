"""The rounds of some hand histories and craps scripts, each read when it is first reached."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from casino_tui.catalog.craps import script_steps
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable
from casino_tui.formats.craps.script import ScriptMistake
from casino_tui.formats.hand_files import hand_texts, read_hand
from casino_tui.formats.recorded import BadHand, HandText
from casino_tui.ui.replay.craps_frames import craps_replay
from casino_tui.ui.replay.craps_steps import script_parts
from casino_tui.ui.replay.frames import Replay, Unreadable
from casino_tui.ui.replay.poker_frames import FileHandReplay

Loader = Callable[[], Replay]


class RoundFiles:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._unread = (loader for path in paths for loader in _loaders(path))
        self._reached: list[Loader] = []
        self._reading = Lock()

    def has(self, position: int) -> bool:
        with self._reading:
            while len(self._reached) <= position and (loader := next(self._unread, None)):
                self._reached.append(loader)
        return 0 <= position < len(self._reached)

    def replay(self, position: int) -> Replay:
        if not self.has(position):
            return Unreadable("There is no such round.")
        return self._reached[position]()


def _loaders(path: Path) -> Iterator[Loader]:
    name = printable(path.name)
    try:
        is_script = path.suffix.lower() == ".craps"
        yield from _script_loaders(path, name) if is_script else _hand_loaders(path, name)
    except ScriptMistake as mistake:
        yield partial(Unreadable, f"{name}, line {mistake.line}: {mistake}", (name,))
    except Refusal as refusal:
        yield partial(Unreadable, str(refusal), (name,))


def _script_loaders(path: Path, name: str) -> Iterator[Loader]:
    number = 0
    for number, part, steps in script_parts(script_steps(path)):
        label = f"round {number:,}" if part == 1 else f"round {number:,}, part {part:,}"
        yield partial(craps_replay, steps, (label, name))
    if not number:
        raise Refusal(f"{path} has no bet or roll to show.")


def _hand_loaders(path: Path, name: str) -> Iterator[Loader]:
    texts = list(hand_texts(path))
    for number, text in enumerate(texts, 1):
        label = f"{number:,} of {len(texts):,}" if len(texts) > 1 else ""
        yield partial(_hand_replay, text, label, name)


def _hand_replay(text: HandText, label: str, name: str) -> Replay:
    hand = read_hand(text)
    if isinstance(hand, BadHand):
        where = f", action {hand.action}" if hand.action else ""
        return Unreadable(f"{name}{where}: {hand.error}", tuple(filter(None, (label, name))))
    return FileHandReplay(hand, tuple(filter(None, (label, hand.title, name))))
