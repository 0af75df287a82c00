"""`casino review`: grades a player's decisions in files of hands."""

import heapq
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import get_args

import click

from casino_tui.cli.columns import aligned
from casino_tui.cli.progress import progress_bar
from casino_tui.coach.file_review import Graded, ReviewedHand, review_files
from casino_tui.coach.review import Grade
from casino_tui.engine.cards import faces
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import counted, printable, quoted

_STEPS = 1000
_MOST_LEAKS, _MOST_COSTLIEST = 3, 10
_LEAST_FOR_A_LEAK = 3
"""Fewer faults of a kind than this are not yet a habit."""
_DOING = {"fold": "folding", "call": "checking or calling", "raise": "raising", "draw": "drawing"}


@click.command("review")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--player", metavar="NAME", help="Whose decisions, if not those of the file's hero.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON a decision.")
def command(files: tuple[Path, ...], player: str | None, as_json: bool) -> None:
    """Grade a player's poker decisions against expert's.

    FILES are hand histories from a room or in PHH, or folders or .zip archives of them. If a hand
    stops at the player's turn, this says what expert would do there.

    \b
    Examples:
      casino review session.txt
      casino review match.phhs --player Ann --json
    """
    summary, bad = _Summary(), 0
    # Lines that scroll past on a terminal show the progress themselves, and would break a bar.
    with nullcontext(None) if as_json and sys.stdout.isatty() else progress_bar("Reviewing") as bar:
        for hand in review_files(files, player):
            if hand.error:
                bad += 1
                click.echo(printable(_complaint(hand)), file=sys.stderr)
            summary.add(hand)
            for decision in hand.decisions if as_json else ():
                click.echo(_as_json(hand, decision))
            if bar:
                bar(int(hand.progress * _STEPS), _STEPS)
    if summary.hands and not as_json:
        click.echo("\n".join(map(printable, summary.lines())))
    if bad:
        raise Refusal(f"{counted(bad, 'hand or file', 'hands or files')} could not be reviewed.")
    if not summary.hands:
        whom = f"a player called {quoted(player)}" if player else "a game that is played here"
        raise Refusal(f"No hand there has {whom}.")


def _place(hand: ReviewedHand) -> str:
    return hand.source if hand.label is None else f"{hand.source}, hand {hand.label}"


def _complaint(hand: ReviewedHand) -> str:
    return hand.error if hand.error.startswith(hand.source) else f"{_place(hand)}: {hand.error}"


def _as_json(hand: ReviewedHand, decision: Graded) -> str:
    plan = [
        {"do": step.do} | ({} if step.to is None else {"to": step.to}) | {"chance": step.chance}
        for step in decision.plan
    ]
    line = {
        "source": hand.source,
        "hand": hand.label,
        "player": hand.player,
        "street": decision.street,
        "did": decision.did,
        "grade": decision.grade,
        "cost": round(decision.cost, 3),
        "plan": plan,
    }
    return json.dumps(line, default=float)


class _Summary:
    """Keeps only what it will print, however many hands there are."""

    def __init__(self) -> None:
        self.hands = 0
        self._grades, self._habits = Counter[str](), Counter[str]()
        self._costs: dict[str, float] = {}
        self._costliest: list[tuple[float, str, Graded]] = []
        self._questions: list[tuple[str, Graded]] = []

    def add(self, hand: ReviewedHand) -> None:
        if hand.player is not None:
            self.hands += 1
        for decision in hand.decisions:
            if decision.grade is None or decision.did is None:
                self._questions.append((_place(hand), decision))
                continue
            self._grades[decision.grade] += 1
            if decision.grade in ("inaccuracy", "mistake"):
                better = max(decision.plan, key=lambda step: step.chance).do
                instead = "otherwise" if better == decision.did else f"in place of {_DOING[better]}"
                habit = f"{decision.street_name}: {_DOING[decision.did]} {instead}"
                self._habits[habit] += 1
                for key in (habit, decision.grade):
                    self._costs[key] = self._costs.get(key, 0) + decision.cost
                faults = [*self._costliest, (decision.cost, _place(hand), decision)]
                self._costliest = heapq.nlargest(_MOST_COSTLIEST, faults, key=lambda each: each[0])

    def lines(self) -> Iterator[str]:
        yield f"{counted(self._grades.total(), 'decision')} in {counted(self.hands, 'hand')}."
        if self._grades:
            yield from aligned([self._row(grade, self._grades) for grade in get_args(Grade)])
        leaks = [habit for habit, times in self._habits.items() if times >= _LEAST_FOR_A_LEAK]
        if leaks := heapq.nlargest(_MOST_LEAKS, leaks, key=self._costs.__getitem__):
            yield from ("", "Leaks", *aligned([self._row(leak, self._habits) for leak in leaks]))
        if self._costliest:
            yield from ("", "Costliest decisions")
        for cost, place, decision in self._costliest:
            yield from _described(place, decision, f"{decision.played} cost {cost:,.1f} bb. ")
        for place, decision in self._questions:
            yield from ("", *_described(place, decision, ""))
        if self._costs:
            yield from ("", "bb is big blinds, or antes in a game with no blinds.")

    def _row(self, key: str, counts: Counter[str]) -> tuple[str, str, str]:
        cost = (
            f"{100 * self._costs[key] / self.hands:,.1f} bb in 100 hands"
            if key in self._costs
            else ""
        )
        return f"  {key}", f"{counts[key]:,}", cost


def _described(place: str, decision: Graded, cost: str) -> Iterator[str]:
    board = f" on {faces(decision.board)}" if decision.board else ""
    plan = sorted(decision.plan, key=lambda step: -step.chance)
    yield f"  {place}. {decision.street_name}, {faces(decision.cards)}{board}"
    yield f"    {cost}Expert: {', '.join(f'{step.words} {step.chance:.0%}' for step in plan)}."
    yield f"    {decision.reason}"
