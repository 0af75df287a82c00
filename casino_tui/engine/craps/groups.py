"""The groups of bets that one call can name, such as `inside` or `everything`."""

from collections.abc import Iterable

from casino_tui.engine.craps.bet import numbers_of, word_of

NUMBER_GROUPS = {"inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "across": tuple(range(2, 13))}
"""An amount given with one of these is the sum for all its numbers."""
GROUPS = ("place", *NUMBER_GROUPS, "hardways", "odds", "everything")


def members(group: str, spots: Iterable[str]) -> tuple[str, ...]:
    """A group of numbers takes in those that were bought, as well as those that were placed."""
    return tuple(spot for spot in spots if _is_in(group, spot))


def _is_in(group: str, spot: str) -> bool:
    word = word_of(spot)
    match group:
        case "place":
            return word == "place"
        case "hardways":
            return word == "hard"
        case "odds":
            return word.startswith("odds")
        case "everything":
            return word != "put"  # Its chips lie on a come bet's spot.
    return word in ("place", "buy") and numbers_of(spot)[0] in NUMBER_GROUPS[group]
