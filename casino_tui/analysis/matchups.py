"""Sets up an equity question from a game's streets or from a player's view."""

from collections.abc import Sequence

from casino_tui.analysis.equity import Matchup
from casino_tui.analysis.masks import mask
from casino_tui.engine.poker.rules import Street
from casino_tui.engine.poker.view import View


def empty_matchup(streets: Sequence[Street]) -> Matchup:
    """What these streets deal, with nobody in the hand yet."""
    return Matchup(
        hands=(),
        own=sum(street.down + street.up for street in streets),
        shared=sum(street.shared for street in streets),
        draws=any(street.draw for street in streets),
    )


def seen_cards(view: View) -> int:
    """Every card that the viewer has seen, folded upcards and their own discards included."""
    seen = mask(view.board)
    for event in view.log:
        if event.kind == "dealt":
            seen |= mask(event.down + event.up)
        elif event.kind == "dealt-unseen":
            seen |= mask(event.up)
        elif event.kind == "shown":
            seen |= mask(event.cards)
    return seen


def matchup_in(view: View) -> Matchup:
    """The live seats' known cards, in seat order."""
    game = empty_matchup(view.rules.streets)
    hands = tuple(mask(view.seats[seat].down + view.seats[seat].up) for seat in view.live)
    board = mask(view.board)
    # When Stud runs short, a shared card takes the place of everyone's last.
    instead = max(0, len(view.board) - game.shared)
    return game._replace(
        hands=hands,
        own=game.own - instead,
        shared=game.shared + instead,
        board=board,
        dead=seen_cards(view) & ~(sum(hands) | board),
    )


def has_yet_to_draw(view: View, seat: int) -> bool:
    return view.seats[seat].drew is None and any(street.draw for street in view.rules.streets)
