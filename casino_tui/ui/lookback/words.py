"""Rounds and remarks in words."""

from collections.abc import Sequence
from datetime import datetime

from casino_tui.coach.craps_review import BetResult
from casino_tui.coach.study import Remark
from casino_tui.engine.money import DOLLAR, dollars
from casino_tui.engine.poker.rules import Rules
from casino_tui.engine.words import printable
from casino_tui.store.books.entry import Entry
from casino_tui.store.books.figures import amount
from casino_tui.store.record import Purse

GAMES = {"craps": "Craps", "draw": "Draw", "stud": "Stud", "holdem": "Hold'em"}
OUTCOMES = {"win": "Won", "loss": "Lost", "fold": "Folded", "push": "Even"}


def place_of(entry: Entry) -> str:
    return f"{GAMES[entry.game]} {printable(entry.table)}"


def time_of(entry: Entry, *, year: bool = False) -> str:
    try:
        when = datetime.fromtimestamp(entry.time)
    except (OverflowError, OSError, ValueError):
        return ""
    return f"{when.day:2} {when:%b}{f' {when.year},' * year} {when:%H:%M}"


def net_words(purse: Purse, net: int) -> str:
    """For a round, where a tournament's amounts are chips."""
    if purse in ("chips", "tournament"):
        return amount("chips", net, signed=True)
    return dollars(net, signed=True)


def estimate(rules: Rules, chips: float) -> str:
    if rules.chip:
        cents = round(chips * rules.chip)
        whole = cents >= 100 * DOLLAR
        return dollars(round(cents, -2 if whole else -1) or cents, brief=whole)
    return f"{chips:,.{chips < 100:d}f} chips"


def cost_words(rules: Rules, remark: Remark) -> str:
    error = estimate(rules, remark.error).removesuffix(" chips")
    return estimate(rules, remark.cost) + f" (±{error})" * bool(error.strip("$0."))


def odds_words(remark: Remark) -> str:
    """The figures behind the coach's reason."""
    if remark.chance is None:
        return ""
    price = "" if remark.needed is None else f", and a call needs {remark.needed:.0%}"
    return f"You win about {remark.chance:.0%}{price}."


def sign_of(remark: Remark) -> tuple[str, str]:
    """A mark for a decision, and its ink."""
    return ("✗", "bold $bad") if remark.mistake else ("✓", "$good")


def beside(accounts: Sequence[BetResult], *, settled: bool) -> str:
    """What some bets are worth on average, beside what they did."""
    expected = round(sum(each.expected for each in accounts))
    text = f"On average these bets {'win' if expected > 0 else 'lose'} {dollars(abs(expected))}."
    net = sum(each.net for each in accounts)
    result = f"{'won' if net > 0 else 'lost'} {dollars(abs(net))}" if net else "broke even"
    return f"{text} This time they {result}." if settled else text
