"""How a player departs from sound play."""

from typing import NamedTuple


class Habits(NamedTuple):
    """Each is from 0, for a sound player, to 1."""

    wild: float = 0
    """How often they bet or raise whatever their cards."""
    passive: float = 0
    """How often they only check or call when they should raise."""
    sticky: float = 0
    """How often they call when they should fold."""
    timid: float = 0
    """How many of the hands that should stay in they fold, from the weakest up."""


SOUND = Habits()
