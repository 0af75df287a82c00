"""What the lines of a hand say. No rule of poker is applied here, and amounts are in hundredths."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from casino_tui.engine.cards import UNKNOWN, Cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable, quoted
from casino_tui.formats.recorded import NotPlayed
from casino_tui.formats.rooms.heading import Heading, read_heading
from casino_tui.formats.rooms.notation import AMOUNT, card_groups, hundredths

_LONGEST_LINE = 1000
_MOST_SEATS = 23  # As many as a deck can serve.

_TABLE = re.compile(r"Table ['‘’](.*)['’]")
_BUTTON = re.compile(r"Seat #(\d{1,3}) is the button$")
_SEAT = re.compile(rf"Seat (\d{{1,3}}): (.+) \(({AMOUNT}) in chips[^()]*\)(.*)")
_MARKER = re.compile(r"\*\*\* ?(?:(FIRST|SECOND|THIRD) )?([A-Za-z0-9 -]+?) ?\*\*\*(.*)")
_RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
_BOARD_AFTER = {"FLOP": 3, "TURN": 4, "RIVER": 5}
_DEALS = ("HOLE CARDS", "DEALING HANDS", "3RD STREET", "4TH STREET", "5TH STREET", "6TH STREET")

_WITH_AMOUNT = re.compile(
    rf"([A-Za-z][a-z &]*?|raises {AMOUNT} to) ({AMOUNT})( and is all-in| and has reached .*)?"
)
_VERBS = {
    "calls": "call",
    "bets": "bet",
    "raises to": "raise",
    "completes it to": "raise",
    "completes to": "raise",
    "brings in for": "bring-in",
    "posts the ante": "ante",
    "posts ante": "ante",
    "posts small blind": "small blind",
    "posts big blind": "big blind",
    "posts small & big blinds": "both blinds",
    "posts missed blind": "dead blind",
    "posts dead blind": "dead blind",
    "posts straddle": "straddle",
    "posts a straddle": "straddle",
    "straddle": "straddle",
    "posts": "post",
}
_POSTS = ("ante", "small blind", "big blind", "both blinds", "dead blind", "straddle", "post")
_DISCARDS = re.compile(r"discards (\d) cards?(.*)")
_GG_CASH_OUT = re.compile(rf"(Pays Cashout Risk|Receives Cashout) \(({AMOUNT})\)")
_CASHED_OUT = re.compile(rf"(.+) cashed out the hand for ({AMOUNT})(?: \| .*)?")
_COLLECTED = re.compile(rf"(.+) collected ({AMOUNT}) from (?:the )?(?:main |side )?pot(?:-\d+)?")
_UNCALLED = re.compile(rf"Uncalled bet \(({AMOUNT})\) returned to (.+)")
_CASH_DROP = re.compile(rf"Cash Drop to Pot ?: total ({AMOUNT})")
_A_STRANGER = re.compile(r"(.+): (?:folds|checks|(?:calls|bets|raises|posts) .*\d)")
_TOTAL = re.compile(rf"Total pot ({AMOUNT})")
_FEE = re.compile(rf"\| *[A-Za-z][A-Za-z ]*? ({AMOUNT})")
_WON = re.compile(rf"(?:won|collected) \(({AMOUNT})\)")
_RESULT = re.compile(r"\b(showed|mucked|folded|collected|won)\b( \[[^\]]*\])?")


class Step(NamedTuple):
    """A line that the engine has to hear of."""

    line: int
    verb: str
    name: str = ""
    amount: int = 0
    cards: Cards = ()
    all_in: bool = False


@dataclass(slots=True)
class Player:
    seat: int
    stack: int
    out_of_hand: bool
    took_part: bool = False
    dealt: list[Cards] = field(default_factory=list)
    """The new cards of each line that deals to them."""
    revealed: list[Step] = field(default_factory=list)
    """Each line that shows their cards, or mucks them."""
    returned: int = 0
    collected: int = 0
    won: int = 0
    """By the summary, which counts a pot that a cash-out gave up."""
    cashed_out_for: int | None = None
    """PokerStars pays this in place of the pot."""
    cash_out_gain: int = 0
    """GGPoker pays the pot, and then the difference."""


class Transcript:
    def __init__(self, first_line: int) -> None:
        self.line = first_line
        """The one being read or played, which is the one to blame for a refusal."""
        self.heading: Heading
        self.table, self.button = "", 0
        self.players: dict[str, Player] = {}
        self.posts: list[Step] = []
        self.steps: list[Step] = []
        self.boards: list[Cards] = [()]
        """One for each run."""
        self.added = self.total = self.fees = self.total_line = 0
        self.in_hundredths = False
        """Some amount is not whole."""
        self._deals = 0
        self._longest_first: list[str] = []

    def read(self, text: str) -> None:
        numbered = enumerate(text.split("\n"), self.line)
        lines = [(at, line.strip()[:_LONGEST_LINE]) for at, line in numbered if line.strip()]
        self.heading = read_heading(lines[0][1])
        read_line = self._seating
        for self.line, line in lines[1:]:
            if line.startswith("*** SUMMARY") and read_line != self._summary:
                read_line = self._summary
            elif not read_line(line):
                read_line = self._play
                read_line(line)
        if not self.total_line:
            raise Refusal("The hand is cut short: it has no summary with its total pot.")

    def _amount(self, text: str) -> int:
        amount = hundredths(text)
        if amount % 100:
            self.in_hundredths = True
        return amount

    def _seating(self, line: str) -> bool:
        """False at the first line after the seats."""
        if seat := _SEAT.fullmatch(line):
            number, name = int(seat[1]), seat[2].strip()
            if name in self.players or any(each.seat == number for each in self.players.values()):
                raise Refusal(f"Seat {number}, or the name {quoted(name)}, is given twice.")
            if len(self.players) == _MOST_SEATS:
                raise Refusal(f"A table has at most {_MOST_SEATS} seats.")
            self.players[name] = Player(number, self._amount(seat[3]), "out of hand" in seat[4])
        elif self.players or line.startswith(("***", "Hand cancelled")):
            self._longest_first = sorted(self.players, key=len, reverse=True)
            return False
        elif table := _TABLE.match(line):
            button = _BUTTON.search(line)
            self.table, self.button = printable(table[1]), int(button[1]) if button else 0
        return True

    def _play(self, line: str) -> bool:
        # No verb holds a colon, so the last one ends the name, whatever the name holds.
        name, _, words = line.rpartition(": ")
        if name in self.players and " from " not in words:
            self._action(name, words)
        elif line.startswith("***") and (marker := _MARKER.fullmatch(line)):
            self._marker(_RUNS[marker[1]], marker[2].upper(), marker[3])
        elif line.startswith("Dealt to ") and (name := self._name_at(line[9:])):
            self._dealt(name, card_groups(line[9 + len(name) :]))
        elif line.startswith("Hand cancelled"):
            raise NotPlayed("The hand was cancelled.")
        elif not (line.endswith('"') and ' said, "' in line):
            self._money(line)
        return True

    def _action(self, name: str, words: str) -> None:
        if words == "folds":
            self._step("fold", name)
        elif words == "checks":
            self._step("call", name)
        elif (match := _WITH_AMOUNT.fullmatch(words)) and (verb := _verb(match[1])):
            self._player(name)
            step = Step(self.line, verb, name, self._amount(match[2]), (), bool(match[3]))
            (self.posts if verb in _POSTS else self.steps).append(step)
        elif words.startswith("folds ["):
            self._step("fold", name)
            self._reveal("fold", name, words)
        elif words.startswith(("shows", "mucks", "doesn't show")):
            self._reveal("show" if words.startswith("shows") else "muck", name, words)
        elif words.startswith("stands pat"):
            self._step("discard", name)
        elif match := _DISCARDS.fullmatch(words):
            self._step("discard", name, int(match[1]), sum(card_groups(match[2]), ()))
        elif match := _GG_CASH_OUT.fullmatch(words):
            amount = self._amount(match[2])
            self._player(name).cash_out_gain += -amount if match[1].startswith("Pays") else amount
        elif any(map(str.isdigit, words)):
            raise Refusal(f"{quoted(words)} is not an action that is known here.")

    def _dealt(self, name: str, groups: list[Cards]) -> None:
        if groups:
            dealt = self._player(name).dealt
            if self.heading.game == "stud":  # A street's line that is missing must leave a gap.
                dealt += [(UNKNOWN,)] * (self._deals - 1 - len(dealt))
            dealt.append(groups[-1])

    def _marker(self, run: int, name: str, rest: str) -> None:
        cards = sum(card_groups(rest), ())
        if name in _DEALS or (name == "RIVER" and self.heading.game == "stud"):
            self.steps.append(Step(self.line, "deal"))
            self._deals += 1
            self.boards[0] += cards  # Stud's last card is shared when the deck runs short.
        elif name in _BOARD_AFTER:
            self.boards += [self.boards[0]] * (run + 1 - len(self.boards))
            size, before = _BOARD_AFTER[name], self.boards[run]
            board = before[: max(0, size - len(cards))] + cards
            if not cards or len(board) != size or (not run and board[: len(before)] != before):
                raise Refusal(f"These cards do not make a board of {size} with those before them.")
            self.boards[run] = board
            if not run:
                self.steps.append(Step(self.line, "deal"))

    def _money(self, line: str) -> None:
        """Any other line, such as one about who joins or leaves, is passed over."""
        if match := _UNCALLED.fullmatch(line):
            self._player(match[2]).returned += self._amount(match[1])
        elif match := _COLLECTED.fullmatch(line):
            name = match[1] if match[1] in self.players else match[1].removesuffix(":")
            self._player(name).collected += self._amount(match[2])
        elif match := _CASHED_OUT.fullmatch(line):
            self._player(match[1]).cashed_out_for = self._amount(match[2])
        elif match := _CASH_DROP.fullmatch(line):
            self.added += self._amount(match[1])
        elif match := _A_STRANGER.match(line):
            self._player(match[1])

    def _summary(self, line: str) -> bool:
        if line.startswith("Seat ") and (name := self._name_at(rest := line.partition(": ")[2])):
            if result := _RESULT.search(rest, len(name)):
                if result[1] in ("showed", "mucked"):
                    self._reveal("show" if result[1] == "showed" else "muck", name, result[0])
                self._player(name).won = sum(map(self._amount, _WON.findall(rest, len(name))))
        elif (total := _TOTAL.match(line)) and not self.total_line:
            self.total, self.total_line = self._amount(total[1]), self.line
            self.fees = sum(map(self._amount, _FEE.findall(line)))
        elif line.startswith("Board [") and len(self.boards) == 1:
            if sum(card_groups(line), ())[: len(self.boards[0])] != self.boards[0]:
                raise Refusal("The summary's board is not the one that was dealt.")
        elif line.startswith("Hand cancelled"):
            raise NotPlayed("The hand was cancelled.")
        elif total or line.startswith("*** SUMMARY"):
            raise Refusal("This is the end of another hand, whose start is missing.")
        return True

    def _step(self, verb: str, name: str, amount: int = 0, cards: Cards = ()) -> None:
        self.players[name].took_part = True
        self.steps.append(Step(self.line, verb, name, amount, cards))

    def _reveal(self, verb: str, name: str, text: str) -> None:
        groups = card_groups(text)
        step = Step(self.line, verb, name, cards=groups[0] if groups else ())
        self._player(name).revealed.append(step)

    def _player(self, name: str) -> Player:
        if name not in self.players:
            raise Refusal(f"{quoted(name)} has no seat at this table.")
        player = self.players[name]
        player.took_part = True
        return player

    def _name_at(self, text: str) -> str:
        """The seated name that starts the text, or nothing."""
        for name in self._longest_first:
            if text.startswith(name) and text[len(name) : len(name) + 1] in ("", " "):
                return name
        return ""


def _verb(words: str) -> str | None:
    return "raise" if words.startswith("raises") and words.endswith("to") else _VERBS.get(words)
