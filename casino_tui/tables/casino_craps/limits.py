"""The win and loss limits that a player sets for themselves."""

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import MOST_CENTS, dollars
from casino_tui.tables.casino_craps.state import Bettor


def with_limits(bettor: Bettor, stop_win: int | None, stop_loss: int | None) -> Bettor:
    if any(each is not None and not 0 < each <= MOST_CENTS for each in (stop_win, stop_loss)):
        raise Refusal("A limit must be an amount over zero.")
    return bettor.but(stop_win=stop_win, stop_loss=stop_loss)


def limit_reached(bettor: Bettor) -> str:
    """Why they may add nothing to the felt. Empty if they may."""
    if bettor.stop_win and bettor.won >= bettor.stop_win:
        way, kind, limit = "up", "win", bettor.stop_win
    elif bettor.stop_loss and bettor.won <= -bettor.stop_loss:
        way, kind, limit = "down", "loss", bettor.stop_loss
    else:
        return ""
    result, limit_text = (dollars(each, brief=True) for each in (abs(bettor.won), limit))
    return f"You are {result} {way}, and your {kind} limit is {limit_text}: no more bets."
