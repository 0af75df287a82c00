"""Reviews a player's decisions in files of hands, on every core."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from casino_tui.analysis.parallel import core_count, in_order
from casino_tui.coach.advice import Advice, advise
from casino_tui.coach.review import Grade, review
from casino_tui.engine.cards import Cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR
from casino_tui.engine.names import name_key
from casino_tui.engine.poker.actions import Betting, Discard, Fold, Raise
from casino_tui.engine.poker.replay import action_behind, states
from casino_tui.engine.poker.view import View, view
from casino_tui.engine.poker.wording import choice_words
from casino_tui.formats.amounts import Chip
from casino_tui.formats.downloads import Found, hands_under
from casino_tui.formats.hand_files import read_hand
from casino_tui.formats.recorded import BadHand, RecordedHand

_HANDS_A_BATCH = 20
_BATCHES_WORTH_PROCESSES = 4
_RAREST_SHOWN = 0.005


class Step(NamedTuple):
    """One part of expert's plan."""

    do: str
    to: int | Decimal | None
    """A raise's total, in the file's units."""
    chance: float
    words: str


class Graded(NamedTuple):
    """One decision. If the hand stops at it, `did` and `grade` are None."""

    street: int
    street_name: str
    cards: Cards
    board: Cards
    did: str | None
    played: str
    grade: Grade | None
    cost: float
    """In big blinds, or antes."""
    plan: tuple[Step, ...]
    reason: str


class ReviewedHand(NamedTuple):
    source: str
    label: str | None
    progress: float
    player: str | None = None
    """None if the hand is of another game, or the player is not in it."""
    decisions: tuple[Graded, ...] = ()
    error: str = ""


def review_files(paths: Sequence[Path], player: str | None) -> Iterator[ReviewedHand]:
    """In order. With no name, the player is the one whose cards each hand deals."""
    hands = (found for found in hands_under(paths) if not found.is_other_file)
    batches = iter(lambda: list(islice(hands, _HANDS_A_BATCH)), [])
    first, work = list(islice(batches, _BATCHES_WORTH_PROCESSES)), partial(_reviewed, player)
    if len(first) < _BATCHES_WORTH_PROCESSES or core_count() < 2:
        return chain.from_iterable(map(work, chain(first, batches)))
    return chain.from_iterable(in_order(work, chain(first, batches), core_count(), "reviewing"))


def _reviewed(player: str | None, batch: list[Found]) -> list[ReviewedHand]:
    return [_reviewed_hand(found, player) for found in batch]


def _reviewed_hand(found: Found, player: str | None) -> ReviewedHand:
    if isinstance(found.item, Refusal):
        return ReviewedHand(found.file, None, found.progress, error=str(found.item))
    hand = read_hand(found.item)
    result = ReviewedHand(found.file, hand.label, found.progress)
    if isinstance(hand, BadHand):
        return result if hand.skipped else result._replace(error=hand.error)
    if player is None and hand.hero is None:
        return result._replace(error="It does not deal just one player's cards, so give --player.")
    keys = [name_key(name) for name in hand.setup.names]
    seat = hand.hero if player is None else None
    if player is not None and name_key(player) in keys:
        seat = keys.index(name_key(player))
    if seat is None:
        return result
    return result._replace(player=hand.setup.names[seat], decisions=tuple(_graded(hand, seat)))


def _graded(record: RecordedHand, seat: int) -> Iterator[Graded]:
    hands = {len(hand.log): hand for hand in states(record.setup, record.events)}
    for verdict in review(record.setup, record.events, seat):
        action = action_behind(record.events[verdict.index])
        yield _asked(view(hands[verdict.index], seat), verdict.advice)._replace(
            did=_kind(action),
            played=verdict.played,
            grade=verdict.grade,
            cost=float(verdict.cost) / record.setup.big_blind,
        )
    last = view(hands[max(hands)], seat)
    if last.legal is not None and (advice := advise(last)).action is not None:
        yield _asked(last, advice)


def _asked(seen: View, advice: Advice) -> Graded:
    plan = _plan(seen, advice) or (Step("draw", None, 1, advice.move),)
    name = seen.rules.streets[seen.street].name
    return Graded(seen.street, name, seen.cards, seen.board, None, "", None, 0, plan, advice.reason)


def _plan(seen: View, advice: Advice) -> tuple[Step, ...]:
    can, chip = seen.legal, Chip(seen.rules.chip or DOLLAR)
    if not isinstance(can, Betting):
        return ()
    options = [option for option in advice.options if option.frequency >= _RAREST_SHOWN]
    total = sum(option.frequency for option in options)
    return tuple(
        Step(
            _kind(bet),
            chip.value(bet.to) if isinstance(bet, Raise) else None,
            frequency / total,
            choice_words(seen.rules, can, bet),
        )
        for bet, frequency, _ in options
    )


def _kind(action: object) -> str:
    kinds: dict[type, str] = {Fold: "fold", Raise: "raise", Discard: "draw"}
    return kinds.get(type(action), "call")
