"""The player's own faults, as spots for the drill that brings them back."""

from pathlib import Path

from casino_tui.coach.spot import Spot
from casino_tui.engine.model import Refusal
from casino_tui.library.database import Owner
from casino_tui.study.cache import with_cache
from casino_tui.study.hands import own_hand

_MOST_HANDS = 50


def costliest(folder: Path, owner: Owner) -> list[str]:
    """Of the hands reviewed so far, each fault as `hand@event`."""
    hands = with_cache(folder, owner.player or "", lambda cache: cache.costliest(_MOST_HANDS))
    return [
        f"{key}@{each.event}" for key, found in hands.items() for each in found if each.is_fault
    ]


def spot_of(folder: Path, owner: Owner, fault: str) -> Spot:
    entry_id, _, event = fault.rpartition("@")
    if not event.isdecimal() or len(event) > len("9999"):
        raise Refusal("That is not one of the player's decisions.")
    hand = own_hand(folder, owner, entry_id)
    return Spot.of(Spot(hand.setup, hand.events[: int(event)], hand.seat).decision())
