"""Reads one hand of a room's history, and checks its money against the engine's."""

from collections.abc import Iterator
from operator import sub

from pydantic import ValidationError

from casino_tui.engine.cards import UNKNOWN
from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR
from casino_tui.engine.poker.events import CashedOut
from casino_tui.engine.poker.machine import waiting_for
from casino_tui.engine.poker.rules import Setup
from casino_tui.engine.poker.settlement import Settlement, returned, settled, total_pot
from casino_tui.engine.poker.state import Hand
from casino_tui.formats.amounts import Chip
from casino_tui.formats.recorded import (
    BadHand,
    HandText,
    NotPlayed,
    RecordedHand,
    with_short_blinds,
)
from casino_tui.formats.rooms.playback import Playback
from casino_tui.formats.rooms.setups import seat_orders, setup_of
from casino_tui.formats.rooms.transcript import Player, Transcript
from casino_tui.formats.validation import first_error


def read_hand(source: HandText) -> RecordedHand | BadHand:
    transcript = Transcript(source.first_line)
    failures: list[BadHand] = []
    try:
        transcript.read(source.text)
        chip = _chip(transcript)
        transcript.line = source.first_line
        for order, setup in _readings(transcript, chip):
            try:
                return _played(source.label, transcript, order, setup, chip)
            except Refusal as refusal:
                failures.append(BadHand(source.label, str(refusal), line=transcript.line))
    except NotPlayed as reason:
        return BadHand(source.label, str(reason), skipped=True)
    except Refusal as refusal:
        failures.append(BadHand(source.label, str(refusal), line=transcript.line))
    except ValidationError as error:
        failures.append(BadHand(source.label, first_error(error), line=transcript.line))
    return failures[0]


def _chip(transcript: Transcript) -> Chip:
    """A cent where there is a currency, and else a whole chip if every amount is whole."""
    heading = transcript.heading
    fractional = any(amount % DOLLAR for amount in (*heading.origin.stakes, heading.cap or 0))
    return Chip(1 if heading.symbol or fractional or transcript.in_hundredths else DOLLAR)


def _readings(transcript: Transcript, chip: Chip) -> Iterator[tuple[list[str], Setup]]:
    """The ways in which the seats and posts can be meant. The hand's own lines choose one."""
    for order in seat_orders(transcript):
        setup = setup_of(transcript, order, chip)
        yield order, setup
        if (lowered := with_short_blinds(setup)) != setup:
            yield order, lowered


def _played(
    label: str | None, transcript: Transcript, order: list[str], setup: Setup, chip: Chip
) -> RecordedHand:
    playback = Playback(transcript, order, setup, chip)
    playback.play()
    transcript.line = transcript.total_line
    hand = _reconciled(playback.hand, transcript, playback.players, chip)
    reserves = setup.reserves or (0,) * len(order)
    origin = transcript.heading.origin._replace(table=transcript.table)
    return RecordedHand(
        label=label,
        title=f"{origin.site} hand {origin.number}",
        setup=hand.setup,
        events=hand.log,
        comments=playback.comments,
        finished=True,
        stacks=tuple([chip.value(sum(each)) for each in zip(hand.stacks, reserves, strict=True)]),
        net=tuple(map(chip.value, map(sub, hand.stacks, setup.stacks))),
        rake=chip.value(chip.count(transcript.fees)),
        hero=_hero(playback.players, order),
        origin=origin,
        warnings=tuple(playback.warnings),
    )


def _reconciled(hand: Hand, transcript: Transcript, players: list[Player], chip: Chip) -> Hand:
    """What went in must be the total pot, and that must be what was collected plus the fees."""
    if hand.phase not in ("over", "show"):
        raise Refusal(f"The hand stops before it is over. {waiting_for(hand)}")
    worded = hand.setup.rules.amount
    total, fees = chip.count(transcript.total), chip.count(transcript.fees)
    by_summary = not any(each.collected or each.cashed_out_for is not None for each in players)
    collected = [
        chip.count(each.won if by_summary or _gave_up_a_pot(each) else each.collected)
        for each in players
    ]
    unsaid = _unsaid_returns(hand, players, chip)
    if total == total_pot(hand) + sum(unsaid):  # Older histories count them as won.
        shares = tuple(map(sub, collected, unsaid))
    elif total == total_pot(hand):
        shares = tuple(collected)
    else:
        put_in = worded(total_pot(hand))
        raise Refusal(f"The total pot is given as {worded(total)}, but {put_in} went in.")
    if sum(collected) + fees != total:
        raise Refusal(
            f"The total pot is {worded(total)}, but {worded(sum(collected))} is collected "
            f"and {worded(fees)} raked."
        )
    cash_outs = [
        CashedOut(seat=seat, gain=chip.count(_cash_out_gain(each)))
        for seat, each in enumerate(players)
        if each.cashed_out_for is not None or each.cash_out_gain
    ]
    return settled(hand, Settlement(shares, tuple(transcript.boards[1:]), tuple(cash_outs)))


def _unsaid_returns(hand: Hand, players: list[Player], chip: Chip) -> list[int]:
    """By seat, the uncalled bets that no line gives back."""
    unsaid = []
    for name, player, due in zip(hand.setup.names, players, returned(hand), strict=True):
        said = chip.count(player.returned)
        unsaid.append(due - said)
        # Only an ante that nobody could match may be missing from a line that is there.
        if said and not 0 <= due - said <= max(hand.setup.antes):
            worded = hand.setup.rules.amount
            raise Refusal(f"{worded(said)} goes back to {name}, but {worded(due)} was uncalled.")
    return unsaid


def _gave_up_a_pot(player: Player) -> bool:
    return player.cashed_out_for is not None and player.won > player.collected


def _cash_out_gain(player: Player) -> int:
    if player.cashed_out_for is None:
        return player.cash_out_gain
    return player.cashed_out_for - max(0, player.won - player.collected)


def _hero(players: list[Player], names: list[str]) -> int | None:
    """The one who is dealt cards face down. GGPoker always calls them Hero."""
    seats = [
        seat
        for seat, each in enumerate(players)
        if each.dealt and len(each.dealt[0]) > 1 and UNKNOWN not in each.dealt[0]
    ]
    if len(seats) > 1:
        seats = [seat for seat in seats if names[seat] == "Hero"]
    return seats[0] if seats else None
