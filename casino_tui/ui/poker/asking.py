"""Amounts of chips, as people type them."""

from typing import Any

from textual.app import App

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import DOLLAR, parse_dollars
from casino_tui.engine.poker.rules import Rules
from casino_tui.ui.screens.dialogs import Typed


def read_chips(typed: str, rules: Rules) -> int:
    """Dollars at a cash table, and chips at the others."""
    chips, odd = divmod(parse_dollars(typed), rules.chip or DOLLAR)
    if odd:
        raise Refusal(f"The smallest chip here is {rules.amount(1)}.")
    return chips


def typed_form(chips: int, rules: Rules) -> str:
    return rules.amount(chips).lstrip("$").replace(",", "")


async def ask_chips(app: App[Any], title: str, rules: Rules, least: int, most: int) -> int | None:
    allowed = f"{rules.amount(least)} to {rules.amount(most)}"

    def read(typed: str) -> int:
        chips = read_chips(typed, rules)
        if not least <= chips <= most:
            raise Refusal(f"It must be from {allowed}, not {rules.amount(chips)}.")
        return chips

    dialog = Typed(title, f"How much, from {allowed}?", read, typed_form(most, rules))
    return await app.push_screen_wait(dialog)
