"""What the guide says at each step of a round. It fits three lines of 80 columns."""

from casino_tui.engine.poker.actions import Betting, Drawing, Showing
from casino_tui.engine.poker.view import View

_STREETS = {
    "holdem": (
        "Your hand is the best five of your two cards and five shared ones to come.",
        "The flop: three cards that everyone shares. Your hand so far is named by your cards.",
        "The turn: a fourth shared card, and another round of betting.",
        "The river: the last shared card, and the last round of betting.",
    ),
    "stud": (
        "Two cards are hidden and one shows. You get seven, and the best five play.",
        "Everyone gets another card face up. Compare your hand with what the others show.",
        "A fifth card. A card that you need is less likely to come if others show its like.",
        "The last card face up. Only the three hidden ones will be secret.",
        "The last card is hidden, and this is the last round of betting.",
    ),
    "draw": (
        "You have five hidden cards. After the betting you may swap any of them, once.",
        "This is the last round of betting. Someone who drew few cards may well have a good hand.",
    ),
}


def guide_text(view: View, advised: str, *, is_finished: bool) -> str:
    """`advised` is the coach's move, once there is one."""
    if view.ended and not is_finished:
        return "The guide will explain the next round, from its first card."
    if view.ended and "loss" in view.ended.outcomes:
        return "At the showdown the best hand wins; Help ranks them. That is the whole game."
    if view.ended:
        return "The last one in wins the pot, whatever their cards. That is the whole game."
    advice = f"The coach says: {advised[0].lower()}{advised[1:]}." if advised else ""
    return " ".join(filter(None, (_step(view), _choices(view), advice)))


def _step(view: View) -> str:
    me = None if view.seat is None else view.seats[view.seat]
    if isinstance(view.legal, Showing):
        return "A better hand has been shown."
    if view.rules.streets[view.street].draw and me and me.status == "live" and me.drew is None:
        return "Each player in turn throws away some cards, and draws as many."
    step = _STREETS[view.rules.game][view.street]
    if view.street:
        return step
    if any(view.setup.blinds):
        return f"{step} Two forced bets, the blinds, start the pot."
    return f"{step} All paid an ante to start the pot."


def _choices(view: View) -> str:
    match view.legal:
        case Showing():
            return "To muck is to give yours up unseen."
        case Drawing():
            return "Keep pairs, or four to a straight or flush. To stand pat is to keep all five."
        case Betting(bring_in=True):
            return "The lowest card must open: bring in, or bet in full."
        case Betting(call=0):
            return "Check to go on for free, or bet if you like your hand."
        case Betting():
            return "Call to match the bet, raise it, or fold to give up."
    if view.seat is not None and view.seats[view.seat].status != "live":
        return "You are out, and lose only what you put in."
    return ""
