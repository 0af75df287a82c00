"""The rules of classic craps, as `?` shows them."""

from casino_tui.engine.craps import classic
from casino_tui.engine.money import dollars
from casino_tui.ui.screens.base import Section

CLASSIC_HELP: tuple[Section, ...] = (
    (
        "Classic craps",
        f"Bet for or against the dice, from {dollars(classic.LEAST_STAKE)} up to your bankroll. "
        "Type digits to set the stake. Every win pays even money.",
    ),
    (
        "The first roll",
        "For wins on 7 or 11, and loses on 2, 3 or 12. Against is the reverse. "
        "Any other total becomes the point.",
    ),
    (
        "The point",
        "You may double the stake once, right after the point is set, if the bankroll covers it. "
        "Then roll on: for wins if the point comes before a 7, and against wins if the 7 does.",
    ),
    (
        "Going broke",
        f"Play ends under {dollars(classic.LEAST_STAKE)}. Next time you start from "
        f"{dollars(classic.FRESH_BANKROLL)}, with the four counts at zero.",
    ),
)
