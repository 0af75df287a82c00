"""The lines under the casino table: about the spot under the cursor, and the keys that apply."""

from typing import TYPE_CHECKING, NamedTuple

from textual.content import Content

from casino_tui.analysis.bet_help import describe, mean_next_roll
from casino_tui.engine.craps.actions import MakeBet, Refill
from casino_tui.engine.money import dollars
from casino_tui.engine.wallet import FULL_WALLET
from casino_tui.play.craps.casino import move_to_undo
from casino_tui.ui.art.canvas import clipped, first_that_fits
from casino_tui.ui.craps.selected_bet import Actions
from casino_tui.ui.craps.typed_line import TypedLine
from casino_tui.ui.widgets.keybar import Offer

if TYPE_CHECKING:
    from casino_tui.ui.craps.casino import CasinoCrapsScreen


class Advice(NamedTuple):
    about: Content
    moves: tuple[Offer, ...]
    footer: tuple[Offer, ...]


def while_rolling(screen: "CasinoCrapsScreen") -> Advice:
    return Advice(Content(), (), (screen.offer("go", "Skip"), *_always(screen)))


def offered(screen: "CasinoCrapsScreen") -> Advice:
    if screen.has_class("-typing"):
        advice = _while_typing(screen)
    else:
        advice = Advice(_about(screen), _moves(screen), _footer(screen))
    return (
        advice._replace(about=Content.styled(screen.refusal, "$bad")) if screen.refusal else advice
    )


def _while_typing(screen: "CasinoCrapsScreen") -> Advice:
    line = screen.query_one(TypedLine)
    words = "  ".join(choice.split()[-1] for choice in line.choices(line.value))
    hint = "The amount goes last, as in: place 6 12, odds pass full, hop 2 3 1, inside 22."
    footer = (
        Offer("enter", "Bet", "submit"),
        screen.offer("craps.complete", "Complete", line)._replace(action="focused.complete"),
        Offer("esc", "Cancel", "back"),
    )
    return Advice(Content.styled(words if line.value and words else hint, "$muted"), (), footer)


def _about(screen: "CasinoCrapsScreen") -> Content:
    spot, width = screen.spot, screen.app.size.width - 2
    price, standing = describe(spot.state, spot.seat, spot.bets[0])
    if spot.allowed(lambda: (Refill(seat=spot.seat),)):
        standing = f"Your wallet cannot cover the minimum: refill it to {dollars(FULL_WALLET)}."
    elif screen.save.settings.coach and spot.state.seats[spot.seat].wagers:
        mean = round(mean_next_roll(spot.state, spot.seat))
        coach = f"Coach: on average, the next roll is worth {dollars(mean, signed=True)} to you."
        standing = first_that_fits(width, f"{standing} {coach}", coach)
    return Content.assemble(price, "\n" if len(price) <= width else " ", (standing, "$muted"))


def _cost(actions: Actions) -> str:
    return dollars(sum(each.amount for each in actions if isinstance(each, MakeBet)), brief=True)


def _moves(screen: "CasinoCrapsScreen") -> tuple[Offer, ...]:
    spot, offers = screen.spot, []
    if spot.allowed(lambda: (Refill(seat=spot.seat),)):
        offers.append(screen.offer("craps.refill", "Refill"))
    if spot.is_family:
        offers.append(screen.offer("craps.bet", "Choose"))
    elif actions := spot.allowed(lambda: spot.bet(screen.chips.in_hand)):
        offers.append(screen.offer("craps.bet", f"Bet {_cost(actions)}"))
    if actions := spot.allowed(spot.odds):
        offers.append(screen.offer("craps.odds", f"Odds {_cost(actions)}"))
    if actions := spot.allowed(spot.press):
        has_room = len(offers) < 2 or screen.has_class("-wide")
        offers.append(screen.offer("craps.press", "Press" + f" {_cost(actions)}" * has_room))
    if spot.allowed(spot.down):
        offers.append(screen.offer("craps.take-down", "Down"))
    if spot.allowed(spot.switch):
        offers.append(screen.offer("craps.switch", "On" if spot.switch()[0].on else "Off"))
    return tuple(offers)


def _footer(screen: "CasinoCrapsScreen") -> tuple[Offer, ...]:
    sitting, seats = screen.sitting, screen.sitting.before.seats
    is_wide = screen.has_class("-wide")
    offers = [screen.offer("go", "Roll"), screen.offer("craps.type", "Type")]
    if screen.scene.open_family:
        offers[1] = screen.offer("back", "Back")
    if not is_wide:
        offers.append(screen.offer("craps.view", "More bets"))
    if move_to_undo(sitting, screen.seat) is not None:
        offers.append(screen.offer("craps.undo", "Undo"))
    if actions := screen.spot.allowed(screen.repeated):
        offers.append(screen.offer("craps.repeat", f"Repeat {_cost(actions)}"))
    if len(seats) > 1:
        name = seats[(screen.seat + 1) % len(seats)].name
        offers.append(screen.offer("craps.player", clipped(name, 20 if is_wide else 8)))
    if sitting.last_roll and (is_wide or len(offers) < 5):
        offers.append(screen.offer("craps.log", "Log"))
    if is_wide and len(offers) < 7:
        offers += screen.offers({"coach": "Coach", "last-round": "Replay"})
    return (*offers, *_always(screen))


def _always(screen: "CasinoCrapsScreen") -> tuple[Offer, ...]:
    return screen.offer("help", "Help"), screen.offer("leave", "Leave")
