"""The ways that the rest of a round of betting can go between two players."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from casino_tui.bots.sizing import pot_of, raises
from casino_tui.engine.poker import betting
from casino_tui.engine.poker.actions import Betting, Call, Fold, Raise
from casino_tui.engine.poker.state import Hand

Bet = Fold | Call | Raise

FOLD, CALL = Fold(), Call()
_MOST_RAISES = 4


class Leaf(NamedTuple):
    """An end of the round, in terms of the first live seat's chips from the root on."""

    path: tuple[int, ...]
    """The branches that lead here."""
    sure: float
    """What that seat gains or loses whatever the cards."""
    pot: float
    """What the cards will decide."""
    stack: float
    """The most that can still be bet."""


class Node(NamedTuple):
    player: int
    """0 or 1, in seat order."""
    path: tuple[int, ...]
    bets: tuple[Bet, ...]
    branches: range
    cut: bool
    """A raise is allowed here, but the tree stops short of it."""


@dataclass(eq=False)
class Tree:
    root: Hand
    nodes: list[Node] = field(default_factory=list)
    leaves: list[Leaf] = field(default_factory=list)
    after: list[int | None] = field(default_factory=list)
    """For each branch, the node that it leads to, if any."""


def grow(root: Hand, first_raise: int | None = None) -> Tree:
    """The tree from this decision on. `first_raise` replaces the usual sizes at the root."""
    blank = ((),) * len(root.stacks)
    up = root.up if root.this_street.open_pair else blank
    # Without the cards, which no bet depends on, the same tree serves many hands.
    bare = root.but(log=(), down=blank, up=up, board=(), out=(), discards=blank)
    return _grown(bare, first_raise)


@lru_cache(maxsize=64)
def _grown(root: Hand, first_raise: int | None) -> Tree:
    tree = Tree(root)
    _branch(tree, root, (), 0, first_raise)
    return tree


def usual_raises(hand: Hand, can: Betting) -> tuple[int, ...]:
    opens = hand.round is not None and hand.round.count <= (hand.street == 0)
    if not opens:
        return raises(hand, can, (0.9,))
    if hand.street == 0:
        return raises(hand, can, (0.75, 1.5))
    return raises(hand, can, (0.4, 0.9))


def _branch(
    tree: Tree, hand: Hand, path: tuple[int, ...], raised: int, forced: int | None = None
) -> None:
    can = betting.choices(hand)
    totals = (forced,) if forced else usual_raises(hand, can)
    cut = bool(totals) and raised == _MOST_RAISES
    bets: list[Bet] = [FOLD, CALL] if can.may_fold and can.call else [CALL]
    bets += [] if cut else [Raise(to=total) for total in totals]
    branches = range(len(tree.after), len(tree.after) + len(bets))
    tree.after += [None] * len(bets)
    tree.nodes.append(Node(hand.live.index(can.seat), path, tuple(bets), branches, cut))
    for branch, bet in zip(branches, bets, strict=True):
        played = betting.act(hand, bet)
        turn = betting.next_to_act(played, can.seat + 1)
        if turn is None:
            tree.leaves.append(_leaf(tree.root, played, (*path, branch)))
        else:
            tree.after[branch] = len(tree.nodes)
            _branch(tree, played.but(turn=turn), (*path, branch), raised + isinstance(bet, Raise))


def _leaf(root: Hand, hand: Hand, path: tuple[int, ...]) -> Leaf:
    first, second = root.live
    paid, pot = root.stacks[first] - hand.stacks[first], pot_of(hand)
    if len(hand.live) == 1:
        return Leaf(path, pot * (first in hand.live) - paid, 0, 0)
    unmatched = hand.bets[first] - hand.bets[second]
    pot -= abs(unmatched)
    return Leaf(path, max(unmatched, 0) - paid, pot, min(hand.stacks[first], hand.stacks[second]))
