"""The plain facts of a decision, which its reason and its topic are drawn from."""

from typing import Literal, NamedTuple

from casino_tui.coach.positions import Position, position_of
from casino_tui.engine.cards import RANK
from casino_tui.engine.poker.actions import Betting, Call, Fold, Raise
from casino_tui.engine.poker.view import View

Topic = Literal[
    "opening",
    "limped",
    "facing-raise",
    "facing-3-bet",
    "shoving",
    "facing-shove",
    "third-street",
    "continuation-bet",
    "facing-continuation-bet",
    "betting",
    "facing-bet",
    "facing-last-bet",
    "drawing",
]

SHORT_STACK = 15
"""Big blinds. From here down, most first bets at no-limit are all-in."""
_LARGEST_ORDINARY = 1.5
"""In pots. What a larger bet gains depends on reading the ranges exactly."""


class Circumstances(NamedTuple):
    topic: Topic
    position: Position | None
    is_first_street: bool
    is_last_street: bool
    raises: int
    """Bets and raises in this round. Blinds and the bring-in are not counted."""
    rivals: tuple[int, ...]
    """Facing a bet, those who have matched it or are all-in. Otherwise everyone else."""
    to_act: int
    """How many would still have a turn after a check or a call."""
    has_position: bool
    """The player acts after every rival on the later streets."""
    raiser_to_act: bool
    """Nobody has bet, and the last street's raiser has yet to act."""
    depth: float
    """The most that the player can win or lose against a rival from here, in big blinds."""
    is_facing_all_in: bool
    """A call would leave the player, or all their rivals, with no chips."""
    call_ends_betting: bool
    """The same, with nobody else left who could raise."""


def circumstances(view: View, can: Betting) -> Circumstances:
    me, seats = view.seats[can.seat], view.seats
    raisers, acted = _betting_so_far(view)
    now, level = raisers[view.street], max(seat.bet for seat in seats)
    others = [seat for seat in view.live if seat != can.seat]
    matched = [seat for seat in others if seats[seat].bet == level or not seats[seat].stack]
    rivals = tuple(matched if now and matched else others)
    with_chips = [seat for seat in others if seats[seat].stack]
    # A player who has matched the bet has a turn only if someone else has more than that too.
    may_be_raised = sum(seats[seat].stack + seats[seat].bet > level for seat in view.live) > 1
    to_act = [s for s in with_chips if seats[s].bet < level or (s not in acted and may_be_raised)]
    reach = min(me.stack + me.bet, max(seats[seat].stack + seats[seat].bet for seat in rivals))
    earlier = raisers[view.street - 1][-1:] if view.street else []
    position = position_of(view.setup, can.seat)
    facts = Circumstances(
        topic="betting",
        position=position,
        is_first_street=view.street == 0,
        is_last_street=view.street == len(view.rules.streets) - 1,
        raises=len(now),
        rivals=rivals,
        to_act=len(to_act),
        has_position=position is not None and can.seat > max(rivals),
        raiser_to_act=not now and any(seat in to_act for seat in earlier),
        depth=reach / view.setup.big_blind,
        is_facing_all_in=can.call > 0 and reach <= me.bet + can.call,
        call_ends_betting=can.call == me.stack or not with_chips,
    )
    if facts.is_first_street:
        return facts._replace(topic=_first_topic(view, facts, is_limped=bool(acted)))
    is_flop = view.street == 1 and bool(view.board)
    if not now:
        return (
            facts._replace(topic="continuation-bet") if is_flop and earlier == [can.seat] else facts
        )
    if is_flop and now == earlier:
        return facts._replace(topic="facing-continuation-bet")
    return facts._replace(topic="facing-last-bet" if facts.is_last_street else "facing-bet")


def is_ordinary_size(view: View, bet: Fold | Call | Raise) -> bool:
    """Anything but an overbet by the viewer. What nobody can call does not count."""
    if not isinstance(bet, Raise):
        return True
    assert view.seat is not None
    level, seats = max(seat.bet for seat in view.seats), view.seats
    reach = max(seats[seat].stack + seats[seat].bet for seat in view.live if seat != view.seat)
    pot_after_call = view.pot + level - seats[view.seat].bet
    return min(bet.to, reach) - level <= _LARGEST_ORDINARY * pot_after_call


def higher_upcards(view: View, seat: int) -> int:
    """How many of the others show a card above the viewer's best."""
    best = max(RANK[card] for card in view.seats[seat].up)
    return sum(any(RANK.get(card, 0) > best for card in view.seats[each].up) for each in view.live)


def _first_topic(view: View, facts: Circumstances, *, is_limped: bool) -> Topic:
    if facts.position is None:
        return "third-street"
    is_no_limit = view.rules.betting.kind == "no-limit"
    if facts.raises:
        if facts.is_facing_all_in and is_no_limit:
            return "facing-shove"
        return "facing-raise" if facts.raises == 1 else "facing-3-bet"
    if not any(view.setup.blinds):
        return "betting"
    if is_limped:
        return "limped"
    return "shoving" if is_no_limit and facts.depth <= SHORT_STACK else "opening"


def _betting_so_far(view: View) -> tuple[list[list[int]], set[int]]:
    """Who raised on each street, and who has checked, called or raised on this one."""
    raisers: list[list[int]] = []
    acted: set[int] = set()
    for event in view.log:
        if event.kind == "street":
            raisers.append([])
            acted = set()
        elif event.kind == "raised" or event.kind == "called":
            acted.add(event.seat)
            if event.kind == "raised":
                raisers[-1].append(event.seat)
    return raisers, acted
