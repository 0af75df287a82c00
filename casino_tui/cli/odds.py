"""`casino odds`: each poker hand's chance at showdown, or the edge of every craps bet."""

import json
from collections import Counter
from importlib import import_module
from math import ceil

import click

from casino_tui.analysis.equity import MOST_COUNTED, USUAL_TRIALS, Equity, Spot, equity
from casino_tui.analysis.masks import mask
from casino_tui.analysis.spots import empty_spot
from casino_tui.catalog.games import CRAPS, TITLES, find_game
from casino_tui.cli.progress import progress_bar
from casino_tui.engine.cards import UNKNOWN, Cards, face, faces, parse_cards
from casino_tui.engine.model import Refusal
from casino_tui.engine.poker.variants import STREETS
from casino_tui.engine.words import counted, quoted

MOST_HANDS = 10
MOST_TRIALS = 10**9
_DRAW_TRIALS = 200_000  # Each costs several times as much as in the other games.


class _Odds(click.Command):
    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: object,
    ) -> click.Context:
        """Hand `casino odds craps` over whole, as it has options of its own."""
        if args and args[0].lower() == CRAPS:
            craps: click.Command = import_module("casino_tui.cli.odds_craps").command
            return craps.make_context(f"{info_name} {CRAPS}", args[1:], parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("odds", cls=_Odds)
@click.argument("game")
@click.argument("hands", nargs=-1, metavar="HAND...")
@click.option("--board", default="", metavar="CARDS", help="The shared cards so far.")
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of the deck.")
@click.option(
    "--opponents",
    type=click.IntRange(0, MOST_HANDS - 1),
    default=0,
    metavar="N",
    help="Add this many unknown hands.",
)
@click.option(
    "--trials",
    type=click.IntRange(1, MOST_TRIALS),
    metavar="N",
    help="Sample this many deals, even where all could be counted.",
)
@click.option("--seed", type=int, metavar="N", help="Sample the same deals each time.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(
    game: str,
    hands: tuple[str, ...],
    board: str,
    dead: str,
    opponents: int,
    trials: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Each poker hand's chance at showdown, or the edge of every craps bet.

    Give the cards that are known, and the rest are dealt. In Draw, give the cards that each
    player keeps, and put their discards in --dead; an unknown hand is dealt five, and draws.

    \b
    Examples:
      casino odds holdem AsKs QdQc
      casino odds holdem "ah 10h" --board "9h 8h 2c" --opponents 3
      casino odds stud AsAd7c KhQh9h --dead 2h,Ac
      casino odds draw AsAd KhQhJh9h
      casino odds craps --table crapless
    """
    try:
        game = find_game(game)
        if game == CRAPS:
            raise Refusal("Put the game first, as in: casino odds craps --table crapless.")
        held = [*map(parse_cards, hands), *[()] * opponents]
        spot = _spot(game, held, parse_cards(board), parse_cards(dead))
        with progress_bar("Dealing") as report:
            result = equity(
                spot,
                trials or (_DRAW_TRIALS if spot.draws else USUAL_TRIALS),
                None if seed is None else abs(seed),
                most_counted=0 if trials else MOST_COUNTED,
                report=report,
            )
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None
    click.echo(_as_json(spot, held, result) if as_json else _as_text(spot, held, result))


def _spot(game: str, hands: list[Cards], board: Cards, dead: Cards) -> Spot:
    spot, title = empty_spot(STREETS[game]), TITLES[game]
    if len(hands) < 2:
        raise Refusal("Give two hands or more, or add unknown ones with --opponents.")
    if len(hands) > MOST_HANDS:
        raise Refusal(f"There can be at most {MOST_HANDS} hands, not {len(hands)}.")
    for hand in hands:
        if len(hand) > spot.own:
            raise Refusal(
                f"A hand in {title} has at most {spot.own} cards, "
                f"and {quoted(''.join(hand))} has {len(hand)}."
            )
        if len(hand) == 1 and spot.shared:
            raise Refusal(
                f"{hand[0]} is one card. Put a hand's cards, and the board's, together, as in "
                f"AsKs, or write {hand[0]}?? if the other is unknown."
            )
    if len(board) > spot.shared:
        most = f"at most {spot.shared} cards on the board" if spot.shared else "no board"
        raise Refusal(f"{title} has {most}.")
    for card, times in Counter(sum(hands, board + dead)).items():
        if times > 1 and card != UNKNOWN:
            raise Refusal(f"The {face(card)} is given {times} times, and a deck has one.")
    return spot._replace(hands=tuple(map(mask, hands)), board=mask(board), dead=mask(dead))


def _as_json(spot: Spot, hands: list[Cards], result: Equity) -> str:
    rows = [
        {"cards": "".join(hand) or UNKNOWN * spot.own, "equity": round(share, 4)}
        | ({} if result.exact else {"margin": ceil(margin * 10_000) / 10_000})
        for hand, share, margin in zip(hands, result.shares, result.margins, strict=True)
    ]
    return json.dumps({"exact": result.exact, "trials": result.trials, "hands": rows})


def _as_text(spot: Spot, hands: list[Cards], result: Equity) -> str:
    labels = [_label(spot, hand) for hand in hands]
    width = max(map(len, labels))
    lines = [
        f"{label:<{width}}  {share:7.2%}" + ("" if result.exact else f" ± {margin:.2%}")
        for label, share, margin in zip(labels, result.shares, result.margins, strict=True)
    ]
    deals = counted(result.trials, "deal")
    method = f"Exact, over {deals}." if result.exact else f"Sampled over {deals}, with 95% margins."
    return "\n".join([*lines, f"{method} A split pot counts as its share."])


def _label(spot: Spot, hand: Cards) -> str:
    known = mask(hand).bit_count()
    if not known:
        return "unknown"
    if not spot.draws:
        return faces(hand)
    return f"{faces(hand)}, " + (f"draws {spot.own - known}" if known < spot.own else "stands pat")
