"""What the table is asking for, and the choices that it offers."""

from typing import NamedTuple

from textual.content import Content

from casino_tui.engine.money import dollars
from casino_tui.engine.poker.actions import Action, Betting, Call, Drawing, Fold, Raise
from casino_tui.engine.poker.entry import Cash, OwnChips
from casino_tui.engine.poker.seating import Finish
from casino_tui.engine.poker.view import View
from casino_tui.engine.words import counted, ordinal
from casino_tui.play.poker.hands import person_to_act, sitting_of
from casino_tui.store.poker import PokerSitting
from casino_tui.store.save import Save
from casino_tui.ui.poker.amount import VERBS, raise_choices
from casino_tui.ui.poker.scene import FeltScene


class Prompt(NamedTuple):
    text: Content
    choices: dict[str, str]
    """A label for each binding, by its id."""


LINGERING = Prompt(Content.styled("These are your new cards.", "bold"), {"go": "Cover them"})


def asked(save: Save, scene: FeltScene) -> Prompt:
    """The prompt once the screen has caught up with the save."""
    if scene.view.ended:
        return _between_rounds(sitting_of(save), scene.view)
    if scene.cover:
        text = Content.assemble((f"{scene.cover}'s turn.", "bold"), " Everyone else, look away.")
        return Prompt(text, {"go": "Show my cards"})
    if scene.view.legal and person_to_act(save) is not None:
        return _decision(scene.view, len(scene.marked))
    return waiting(scene.view)


def waiting(view: View) -> Prompt:
    text = "" if view.turn is None else f"{view.seats[view.turn].name} is thinking…"
    out = view.seat is not None and view.seats[view.seat].status != "live" and not view.ended
    return Prompt(Content.styled(text, "$muted"), {"go": "Skip to the result" if out else "Skip"})


def _decision(view: View, marked: int) -> Prompt:
    can, amount = view.legal, view.rules.amount
    assert can is not None, "it is not the viewer's turn"
    seat = view.seats[can.seat]
    lead = Content.styled(f"Your turn, {seat.name}: ", "bold")
    if isinstance(can, Drawing):
        draw = f"Draw {marked}" if marked else "Stand pat"
        text = lead + "mark the cards to throw away."
        return Prompt(text, {"confirm": draw})
    if not isinstance(can, Betting):
        return Prompt(lead + "your hand is beaten.", {"go": "Muck", "poker.seats": "Show it"})
    choices = {"poker.fold": "Fold"} if can.may_fold else {}
    if can.bring_in:
        state, call = "you open the betting.", f"Bring in {amount(can.call)}"
    elif can.call:
        state, call = f"{amount(can.call)} to call.", f"Call {amount(can.call)}"
    else:
        state, call = "nothing to call.", "Check"
    choices["poker.call"] = call + ", all-in" * (can.call == seat.stack)
    if can.least is not None:
        choices["poker.raise"] = f"{VERBS[can.verb]} {raise_choices(view, can)}"
    return Prompt(lead + state, choices)


def doubt(view: View, action: Action) -> tuple[str, str] | None:
    """A question to ask once before an action that is easily regretted, and the word for yes."""
    can = view.legal
    if not isinstance(can, Betting):
        return None
    seat = view.seats[can.seat]
    if isinstance(action, Fold) and not can.call:
        return "You can check for nothing. Fold anyway?", "Fold"
    paid = action.to - seat.bet if isinstance(action, Raise) else can.call
    if isinstance(action, Raise | Call) and paid == seat.stack:
        return f"That puts you all-in, for {view.rules.amount(paid)}.", "Go all-in"
    return None


def out_of_chips(sitting: PokerSitting) -> int | None:
    """The chair of the first person who must get more chips or leave."""
    taken = sitting.ring.taken.items()
    return next((at for at, chair in taken if chair.player and not chair.stack), None)


def _between_rounds(sitting: PokerSitting, view: View) -> Prompt:
    ring, text = sitting.ring, _nets(sitting, view)
    if (broke := out_of_chips(sitting)) is not None:
        name = ring.taken[broke].name
        fresh = (
            "Buy in again"
            if isinstance(ring.table.entry, Cash)
            else f"Reset to {ring.table.fresh_stack}"
        )
        text = Content.assemble(text, (f"{name} is out of chips.", "bold"))
        return Prompt(
            text,
            {"confirm": fresh, "back": f"{name} leaves" if len(sitting.people) > 1 else "Leave"},
        )
    if not sitting.is_tournament:
        return Prompt(text, {"go": "Deal", "poker.seats": "Seats", "last-round": "Review"})
    news = [
        each
        for each in ring.finishes
        if each.name in view.setup.names and (each.player or each.place == 1)
    ]
    if news:
        text = Content.styled(" ".join(map(_placed, reversed(news))), "bold")
    if not ring.taken:
        return Prompt(text, {"go": "Leave", "last-round": "Review"})
    if not sitting.people:
        return Prompt(
            text, {"poker.fold": "Fast-forward", "go": "Watch a hand", "last-round": "Review"}
        )
    return Prompt(text, {"go": "Deal", "last-round": "Review"})


def farewell(save: Save) -> Content:
    sitting = sitting_of(save)
    ring, amount = sitting.ring, sitting.ring.table.rules.amount
    lines = [_placed(each) for each in reversed(ring.finishes) if each.player or each.place == 1]
    for chair in ring.taken.values():
        if chair.player is None:
            continue
        player, net = save.player(chair.player), amount(chair.stack - chair.bought, signed=True)
        if isinstance(ring.table.entry, OwnChips):
            record = player.poker
            counts = (
                counted(record.wins, "win"),
                counted(record.losses, "loss", "losses"),
                counted(record.folds, "fold"),
            )
            lines.append(
                f"{chair.name} has {counted(chair.stack, 'chip')} ({net}): {', '.join(counts)}."
            )
        elif isinstance(ring.table.entry, Cash):
            lines.append(
                f"{chair.name} cashes out {amount(chair.stack)} ({net}), "
                f"and has {dollars(player.wallet)}."
            )
        else:
            lines.append(
                f"{chair.name}'s seat and {counted(chair.stack, 'chip')} are kept for later."
            )
    return Content("\n".join(lines) or "Everyone has left the table.")


def _placed(finish: Finish) -> str:
    prize = f", for {dollars(finish.prize, brief=True)}" if finish.prize else ""
    deed = "wins the tournament" if finish.place == 1 else f"finishes {ordinal(finish.place)}"
    return f"{finish.name} {deed}{prize}."


def _nets(sitting: PokerSitting, view: View) -> Content:
    parts = []
    for seat, player, opening in zip(view.seats, sitting.players, view.setup.stacks, strict=True):
        if player:
            net = seat.stack - opening
            change = f"{'gains' if net > 0 else 'loses'} {view.rules.amount(abs(net))}"
            ink = "bold $good" if net > 0 else "bold $bad" if net else "bold"
            parts.append((f"{seat.name} {change if net else 'breaks even'}. ", ink))
    return Content.assemble(*parts)
