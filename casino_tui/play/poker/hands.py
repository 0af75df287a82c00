"""Hands at a live poker table, each step a new save to commit before it is shown."""

from collections.abc import Mapping

from casino_tui.bots.chance import Chance
from casino_tui.bots.interface import Bot
from casino_tui.bots.loop import next_action
from casino_tui.engine.poker.actions import (
    Action,
    Betting,
    Call,
    Dealing,
    Discard,
    Drawing,
    Fold,
    Muck,
    Showing,
)
from casino_tui.engine.poker.entry import Cash, OwnChips
from casino_tui.engine.poker.events import Ended
from casino_tui.engine.poker.machine import legal, start, step
from casino_tui.engine.poker.seating import Seating, after_hand, next_hand
from casino_tui.engine.poker.state import Hand
from casino_tui.play.rounds import booked
from casino_tui.store.player import Player
from casino_tui.store.poker import PokerHand, PokerSitting
from casino_tui.store.record import Purse, Result
from casino_tui.store.save import Save

_PURSES: dict[str, Purse] = {"chips": "chips", "cash": "wallet", "tournament": "tournament"}
_COUNTS = {"win": "wins", "loss": "losses", "fold": "folds"}


def sitting_of(save: Save) -> PokerSitting:
    assert isinstance(save.table, PokerSitting), "no poker table is open"
    return save.table


def hand_of(save: Save) -> Hand:
    hand = sitting_of(save).hand
    assert hand is not None, "no hand has been dealt"
    return hand


def deal(save: Save) -> Save:
    """Start a hand, and deal its first cards."""
    sitting = sitting_of(save)
    ring, setup = next_hand(sitting.ring)
    players = tuple(ring.taken[chair].player for chair in ring.order)
    sitting = sitting.but(ring=ring, hand=start(setup), players=players)
    return _dealt(save.but(table=sitting))


def act(save: Save, action: Action) -> Save:
    """Take a step, and deal any cards that it calls for."""
    return _dealt(_stepped(save, action))


def person_to_act(save: Save) -> int | None:
    """The seat of the person whose decision the hand waits for."""
    waiting = legal(hand_of(save))
    if waiting is None or isinstance(waiting, Dealing):
        return None
    if isinstance(waiting, Showing) and not waiting.beaten:
        return None
    return waiting.seat if sitting_of(save).players[waiting.seat] else None


def computer_action(save: Save) -> Action:
    """What happens next when no person is to act. It may take a bot some thought."""
    sitting = sitting_of(save)
    action = next_action(hand_of(save), _bots(sitting), _chance(sitting))
    assert action is not None, "the hand is over, or waits for a person"
    return action


def play_out(save: Save) -> Save:
    """Finish the hand now. People check or fold, stand pat, and muck what is beaten."""
    while sitting_of(save).mid_round:
        waiting = legal(hand_of(save))
        action: Action
        if person_to_act(save) is None:
            action = computer_action(save)
        elif isinstance(waiting, Betting):
            action = Fold() if waiting.call and waiting.may_fold else Call()
        else:
            action = Discard() if isinstance(waiting, Drawing) else Muck()
        save = act(save, action)
    return save


def _chance(sitting: PokerSitting) -> Chance:
    return Chance(sitting.seed, sitting.since + sitting.ring.hands)


def _bots(sitting: PokerSitting) -> Mapping[int, Bot]:
    # Imported here because it brings NumPy, which must not hold up the first screen.
    from casino_tui.bots.roster import opponent

    names = sitting.hand.setup.names if sitting.hand else ()
    return {
        seat: opponent(name, sitting.level)
        for seat, (name, player) in enumerate(zip(names, sitting.players, strict=True))
        if player is None
    }


def _dealt(save: Save) -> Save:
    while isinstance(legal(hand_of(save)), Dealing):
        action = next_action(hand_of(save), {}, _chance(sitting_of(save)))
        assert action is not None
        save = _stepped(save, action)
    return save


def _stepped(save: Save, action: Action) -> Save:
    hand, _ = step(hand_of(save), action)
    save = save.but(table=sitting_of(save).but(hand=hand))
    return _finished(save, hand, hand.log[-1]) if isinstance(hand.log[-1], Ended) else save


def _finished(save: Save, hand: Hand, ended: Ended) -> Save:
    before = sitting_of(save)
    ring = after_hand(_tallied(before.ring, ended), ended.stacks)
    sitting = before.but(ring=ring)
    finishes = ring.finishes[len(before.ring.finishes) :]
    worth = hand.setup.rules.chip or 1
    results = [
        Result(player=player, outcome=outcome, net=(closing - opening) * worth)
        for player, outcome, opening, closing in zip(
            sitting.players, ended.outcomes, hand.setup.stacks, ended.stacks, strict=True
        )
        if player
    ]
    prizes = {finish.player: finish.prize for finish in finishes}
    paid = [
        _paid(save.player(each.player), sitting, each, prizes.get(each.player, 0))
        for each in results
    ]
    save = save.with_players(*paid).but(table=sitting)
    if not results:  # Only computer players are left in a tournament.
        return save
    detail = PokerHand(
        setup=hand.setup,
        events=hand.log,
        players=sitting.players,
        finishes=finishes,
        tournament=ring if sitting.is_tournament else None,
    )
    return booked(save, sitting, _PURSES[ring.table.entry.kind], results, detail)


def _tallied(ring: Seating, ended: Ended) -> Seating:
    """Count the hand in each chair's own record, which lasts only while they sit there."""
    chairs = list(ring.chairs)
    for index, outcome in zip(ring.order, ended.outcomes, strict=True):
        chair = ring.taken[index]
        chairs[index] = chair.but(
            wins=chair.wins + (outcome == "win"), losses=chair.losses + (outcome == "loss")
        )
    return ring.but(chairs=tuple(chairs))


def _paid(player: Player, sitting: PokerSitting, result: Result, prize: int) -> Player:
    match sitting.ring.table.entry:
        case OwnChips():
            count = _COUNTS[result.outcome]
            record = player.poker.but(**{count: getattr(player.poker, count) + 1})
            return player.but(chips=player.chips + result.net, poker=record)
        case Cash():
            return player.but(wallet=player.wallet + result.net)
    return player.but(wallet=player.wallet + prize)
