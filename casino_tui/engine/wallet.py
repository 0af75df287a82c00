"""The wallet that every casino table plays from."""

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, dollars

FULL_WALLET = 1000 * DOLLAR


def may_refill(wallet: int, needed: int) -> bool:
    """`needed` is the table's least bet or buy-in."""
    return wallet < min(needed, FULL_WALLET)


def refilled(wallet: int, needed: int) -> int:
    if not may_refill(wallet, needed):
        least = dollars(min(needed, FULL_WALLET))
        raise Refusal(f"A wallet is refilled only when it holds less than {least}.")
    return FULL_WALLET
