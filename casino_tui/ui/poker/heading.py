"""The poker table's top line."""

from casino_tui.catalog.games import TITLES
from casino_tui.catalog.poker import stakes
from casino_tui.engine.poker.entry import Tournament
from casino_tui.engine.poker.view import View
from casino_tui.engine.words import counted
from casino_tui.store.poker import PokerSitting
from casino_tui.ui.widgets.banner import Heading


def heading(sitting: PokerSitting, view: View) -> Heading:
    """Chips come from `view`, so that the line does not give away a result still being shown."""
    ring = sitting.ring
    number = ring.hands + sitting.mid_round
    terms = stakes(ring.table.after(number - 1))
    if isinstance(entry := ring.table.entry, Tournament):
        left = entry.hands_a_level - (number - 1) % entry.hands_a_level
        details = (ring.table.title, f"{terms}, up in {left}", f"Round {number:,}")
    else:
        details = (ring.table.title, f"Round {number:,}", terms)
    title = TITLES.get(sitting.game, sitting.game)
    return Heading(
        title, details + ("seeded",) * (sitting.seed is not None), _status(sitting, view)
    )


def _status(sitting: PokerSitting, view: View) -> str:
    if view.seat is None:
        return ""
    seat, rules, player = view.seats[view.seat], view.rules, sitting.players[view.seat]
    chair = next((each for each in sitting.ring.taken.values() if each.player == player), None)
    stack = chair.stack if chair and view.ended else seat.stack
    chips = rules.amount(stack) if rules.chip else counted(stack, "chip")
    net = stack - chair.bought if chair and not sitting.is_tournament else 0
    return f"{seat.name}  {chips}" + f" ({rules.amount(net, signed=True)})" * bool(net)
