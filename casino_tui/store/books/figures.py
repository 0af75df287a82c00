"""A ledger in words: the figures that `casino stats` and the records screen both show."""

from typing import NamedTuple

from casino_tui.catalog.games import CRAPS, TITLES
from casino_tui.engine.craps.dice import THROWS, WAYS
from casino_tui.engine.money import dollars
from casino_tui.engine.words import counted, ordinal
from casino_tui.store.books.ledger import Ledger
from casino_tui.store.record import Purse

_KINDS: dict[Purse, str] = {
    "bankroll": "Classic",
    "chips": "Classic",
    "wallet": "Casino",
    "tournament": "Tournaments",
}
NO_FIGURE = "-"


class Figure(NamedTuple):
    label: str
    value: str


class Group(NamedTuple):
    heading: str
    figures: list[Figure]


def kind_of(ledger: Ledger) -> str:
    return _KINDS[ledger.purse]


def title_of(ledger: Ledger) -> str:
    return f"{TITLES[ledger.game]}, {kind_of(ledger).lower()}"


def round_noun(game: str, purse: Purse) -> str:
    return "hand" if game != CRAPS else "game" if purse == "bankroll" else "roll"


def amount(purse: Purse, value: int, *, signed: bool = False) -> str:
    """In a ledger's unit. A tournament's ledger counts fees and prizes, not chips."""
    if purse != "chips":
        return dollars(value, signed=signed)
    sign = "-" if value < 0 else "+" if signed and value else ""
    return sign + counted(abs(value), "chip")


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else NO_FIGURE


def dice_expected(ledger: Ledger) -> dict[int, float]:
    rolls = sum(ledger.dice.values())
    return {total: rolls * WAYS[total] / len(THROWS) for total in ledger.dice}


def groups(ledger: Ledger) -> list[Group]:
    last = Group("Luck", _luck(ledger)) if ledger.game == CRAPS else Group("Style", _style(ledger))
    return [Group("Results", _results(ledger)), Group("Highs and lows", _highs(ledger)), last]


def _results(ledger: Ledger) -> list[Figure]:
    score, played = ledger.score, ledger.score.rounds
    counts = {"Wins": score.wins, "Losses": ledger.losses}
    if ledger.game != CRAPS:
        counts["Folds"] = ledger.folds
    elif ledger.purse == "wallet":
        counts["Even"] = played - score.wins - ledger.losses
    return [
        Figure(f"{round_noun(ledger.game, ledger.purse).capitalize()}s", f"{played:,}"),
        *(Figure(label, f"{n:,} ({share(n, played)})") for label, n in counts.items()),
        Figure("Net", amount(ledger.purse, score.net, signed=True)),
    ]


def _highs(ledger: Ledger) -> list[Figure]:
    def money(value: int) -> str:
        return amount(ledger.purse, abs(value)) if value else NO_FIGURE

    pot = ledger.habits.biggest_pot
    if ledger.purse == "tournament":
        places = (f"{ordinal(place)} x{n:,}" for place, n in sorted(ledger.places.items()))
        sizes = [
            Figure("Biggest pot", counted(pot, "chip") if pot else NO_FIGURE),
            Figure("Places", ", ".join(places) or NO_FIGURE),
        ]
    else:
        best = ("Biggest win", ledger.score.best) if ledger.game == CRAPS else ("Biggest pot", pot)
        sizes = [Figure(best[0], money(best[1])), Figure("Biggest loss", money(ledger.score.worst))]
    now = counted(ledger.streak, "win") if ledger.streak > 0 else _losses(-ledger.streak)
    return [
        *sizes,
        Figure("Best streak", counted(ledger.best_streak, "win")),
        Figure("Worst streak", _losses(ledger.worst_streak)),
        Figure("Streak now", now if ledger.streak else NO_FIGURE),
    ]


def _losses(count: int) -> str:
    return counted(count, "loss", "losses")


def _style(ledger: Ledger) -> list[Figure]:
    habits, hands = ledger.habits, ledger.score.rounds
    rate, margin = ledger.win_rate
    return [
        Figure("VPIP", share(habits.entered, hands)),
        Figure("PFR", share(habits.opened, hands)),
        Figure("Aggression", f"{habits.raises / habits.calls:.1f}" if habits.calls else NO_FIGURE),
        Figure("Showdowns won", f"{habits.showdowns_won:,} of {habits.showdowns:,}"),
        Figure("BB/100", f"{round(rate):+,}" + ("" if margin is None else f" +/-{margin:,.0f}")),
    ]


def _luck(ledger: Ledger) -> list[Figure]:
    expected = round(ledger.expected)
    thrown, sevens = sum(ledger.dice.values()), ledger.dice[7]
    return [
        Figure("Dice thrown", f"{thrown:,}"),
        Figure("Sevens", f"{sevens:,} ({share(sevens, thrown)})"),
        Figure("Expected net", dollars(expected, signed=True)),
        Figure("Luck", dollars(ledger.score.net - expected, signed=True)),
    ]
