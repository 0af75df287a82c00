"""The lines under the casino table: about the bet under the cursor, and the keys that apply."""

from typing import Any, NamedTuple

from textual.content import Content

from casino_tui.analysis.bet_help import describe, mean_next_roll
from casino_tui.engine.craps import shorthands
from casino_tui.engine.craps.actions import MakeBet, Refill
from casino_tui.engine.money import dollars
from casino_tui.engine.wallet import FULL_WALLET
from casino_tui.protocol.casino_craps import CasinoCrapsUpdate, OwnSeat
from casino_tui.ui.art.canvas import clipped, first_that_fits
from casino_tui.ui.craps.felt.geometry import FAMILIES
from casino_tui.ui.craps.selected_bet import Actions, SelectedBet
from casino_tui.ui.craps.typed_line import TypedLine
from casino_tui.ui.screens.base import CasinoScreen
from casino_tui.ui.widgets.keybar import KeyHint

_ALWAYS = {"help": "Help", "leave": "Leave"}
_NARROW_FOOTER, _WIDE_FOOTER = 5, 7
"""With fewer keys in the footer than this, there is room for one that matters less."""


class Prompt(NamedTuple):
    about: Content
    moves: tuple[KeyHint, ...]
    footer: tuple[KeyHint, ...]


def while_rolling(screen: CasinoScreen[Any]) -> Prompt:
    return Prompt(Content(), (), screen.key_hints({"go": "Skip"} | _ALWAYS))


def while_typing(screen: CasinoScreen[Any], line: TypedLine) -> Prompt:
    words = "  ".join(choice.split()[-1] for choice in line.choices(line.value))
    hint = "The amount goes last, as in: place 6 12, odds pass full, hop 2 3 1, inside 22."
    footer = (
        KeyHint("enter", "Bet", "submit"),
        screen.key_hint("craps.complete", "Complete", line)._replace(action="focused.complete"),
        KeyHint("esc", "Cancel", "back"),
    )
    return Prompt(Content.styled(words if line.value and words else hint, "$muted"), (), footer)


def while_betting(
    screen: CasinoScreen[Any], update: CasinoCrapsUpdate, own: OwnSeat, bet: SelectedBet, chip: int
) -> Prompt:
    is_wide = screen.has_class("-wide")
    return Prompt(
        _about(bet, screen.app.size.width - 2, coach=screen.settings.coach),
        screen.key_hints(_moves(bet, chip, is_wide=is_wide)),
        screen.key_hints(_footer(update, own, bet, is_wide=is_wide) | _ALWAYS),
    )


def _about(bet: SelectedBet, width: int, *, coach: bool) -> Content:
    price, standing = describe(bet.state, bet.seat, bet.bets[0])
    if _may_refill(bet):
        standing = f"Your wallet cannot cover the minimum: refill it to {dollars(FULL_WALLET)}."
    elif coach and bet.state.seats[bet.seat].wagers:
        mean = round(mean_next_roll(bet.state, bet.seat))
        advice = f"Coach: on average, the next roll is worth {dollars(mean, signed=True)} to you."
        standing = first_that_fits(width, f"{standing} {advice}", advice)
    return Content.assemble(price, "\n" if len(price) <= width else " ", (standing, "$muted"))


def _moves(bet: SelectedBet, chip: int, *, is_wide: bool) -> dict[str, str]:
    labels = {"craps.refill": "Refill"} if _may_refill(bet) else {}
    if bet.is_family:
        labels["craps.bet"] = "Choose"
    elif actions := bet.allowed(lambda: bet.bet(chip)):
        labels["craps.bet"] = f"Bet {_cost(actions)}"
    if actions := bet.allowed(bet.odds):
        labels["craps.odds"] = f"Odds {_cost(actions)}"
    if actions := bet.allowed(bet.press):
        labels["craps.press"] = f"Press {_cost(actions)}" if is_wide or len(labels) < 2 else "Press"
    if bet.allowed(bet.down):
        labels["craps.take-down"] = "Down"
    if bet.allowed(bet.switch):
        labels["craps.switch"] = "On" if bet.switch()[0].on else "Off"
    return labels


def _footer(
    update: CasinoCrapsUpdate, own: OwnSeat, bet: SelectedBet, *, is_wide: bool
) -> dict[str, str]:
    is_board_open = not bet.is_family and bet.state.bets[bet.cell].word in FAMILIES
    labels = {"go": "Roll"} | ({"back": "Back"} if is_board_open else {"craps.type": "Type"})
    if not is_wide:
        labels["craps.view"] = "More bets"
    if own.may_undo:
        labels["craps.undo"] = "Undo"
    if actions := bet.allowed(lambda: shorthands.repeat(bet.state, own.seat, own.last_bets)):
        labels["craps.repeat"] = f"Repeat {_cost(actions)}"
    if len(update.own_seats) > 1:
        name = update.state.seats[update.own_seat_after(own).seat].name
        labels["craps.player"] = clipped(name, 20 if is_wide else 8)
    if update.last_roll and (is_wide or len(labels) < _NARROW_FOOTER):
        labels["craps.log"] = "Log"
    if is_wide and len(labels) < _WIDE_FOOTER:
        labels |= {"coach": "Coach", "last-round": "Replay"}
    if len(labels) < (_WIDE_FOOTER if is_wide else _NARROW_FOOTER):
        labels["craps.seats"] = "Seats"
    return labels


def _may_refill(bet: SelectedBet) -> bool:
    return bool(bet.allowed(lambda: (Refill(seat=bet.seat),)))


def _cost(actions: Actions) -> str:
    return dollars(sum(each.amount for each in actions if isinstance(each, MakeBet)), brief=True)
