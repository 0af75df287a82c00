"""What the guide says at each step of a round. It fits three lines of 80 columns."""

from casino_tui.engine.poker.actions import Betting, Drawing, Showing
from casino_tui.engine.poker.view import View

_HOLDEM = (
    "Your two cards are private, and five shared ones will follow. The best five of the seven "
    "are your hand.",
    "The flop: three cards that everyone shares. Your hand so far is named beside your cards.",
    "The turn: a fourth shared card, and another round of betting.",
    "The river: the last shared card, and the last round of betting.",
)
_STUD = (
    "You have two hidden cards and one that all can see. Four more will come, and the best five "
    "are your hand.",
    "Everyone gets another card face up. Compare your hand with what the others show.",
    "A fifth card. A card that you need is less likely to come if others show its like.",
    "The last card face up. Only the three hidden ones will be secret.",
    "The last card is hidden, and this is the last round of betting.",
)
_DRAW = (
    "You have five private cards. After this round of betting you may swap any of them, once.",
    "This is the last round of betting. Someone who drew few cards may well have a good hand.",
)
_STREETS = {"holdem": _HOLDEM, "stud": _STUD, "draw": _DRAW}


def guide_text(view: View) -> str:
    if view.ended:
        if "loss" in view.ended.outcomes:
            return "At the showdown the best five cards win. That is the whole game: good luck!"
        return "The last one in wins the pot, whatever their cards. That is the whole game."
    if view.seat is not None and view.seats[view.seat].status != "live":
        return "You are out of this round, and lose only what you put in. Watch how it ends."
    if isinstance(view.legal, Showing):
        return "A better hand has been shown. To muck is to give yours up unseen."
    if view.rules.streets[view.street].draw and view.seat is not None:
        if isinstance(view.legal, Drawing):
            return (
                "Keep any cards of the same rank, or four to a straight or a flush. Mark the "
                "others, and draw new ones in their place. To stand pat is to keep all five."
            )
        if view.seats[view.seat].drew is None:
            return "Each player in turn throws away some cards, and draws as many."
    street = _STREETS[view.rules.game][view.street]
    if isinstance(view.legal, Betting):
        return f"{street} {_choices(view.legal)}"
    return (
        street if view.street else f"{street} Forced bets have started the pot that all play for."
    )


def _choices(can: Betting) -> str:
    if can.bring_in:
        return "Your card is the lowest showing, so you must open: bring in, or make a full bet."
    if can.call:
        return "To stay in, call: match the bet. Or fold to give up, or raise the price."
    return "You owe nothing: check to go on for free, or bet if you like your hand."
