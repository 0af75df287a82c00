"""Adds a recorded round to a player's statistics."""

from casino_tui.engine.poker.entry import Tournament
from casino_tui.reports.game_stats import GameStats, PokerStyle
from casino_tui.rounds.poker import PokerHand
from casino_tui.rounds.record import Record, Result
from casino_tui.stats.craps_rounds import bet_results_of, dice_of, is_beatable


def add_round(stats: GameStats, record: Record, result: Result) -> None:
    detail, net, player = record.detail, result.net, result.player
    closing = {each.id: each for each in record.closing}[player]
    is_ranked = not record.seeded and not is_beatable(record)
    if isinstance(detail, PokerHand):
        _add_to_style(stats.style, detail, detail.players.index(player), result)
        if stats.purse == "tournament":
            net = _add_tournament_hand(stats, detail)
    for dice in dice_of(record):
        stats.dice[sum(dice)] += 1
    stats.expected += sum(float(each.expected) for each in bet_results_of(record, player))
    classic = {"bankroll": closing.bankroll, "chips": closing.chips}
    balance = classic.get(stats.purse, closing.wallet)
    stats.balance.add(balance - net, balance)
    stats.winnings.add(0, stats.totals.net + net)
    stats.totals.add(result.outcome, net)
    if is_ranked:
        stats.ranked.add(result.outcome, net)
    _add_outcome(stats, result.outcome)


def _add_outcome(stats: GameStats, outcome: str) -> None:
    if outcome == "win":
        stats.streak = max(stats.streak, 0) + 1
    elif outcome == "loss":
        stats.losses += 1
        stats.streak = min(stats.streak, 0) - 1
    elif outcome == "fold":
        stats.folds += 1
    stats.best_streak = max(stats.best_streak, stats.streak)
    stats.worst_streak = max(stats.worst_streak, -stats.streak)


def _add_tournament_hand(stats: GameStats, hand: PokerHand) -> int:
    """Counts any place, and returns the net: the fee with the first hand, a prize with the last."""
    net, seating = 0, hand.tournament
    if seating and seating.hands == 1 and isinstance(seating.table.entry, Tournament):
        net -= seating.table.entry.fee
    for finish in hand.finishes:
        if finish.player == stats.player:
            stats.places[finish.place] = stats.places.get(finish.place, 0) + 1
            net += finish.prize
    return net


def _add_to_style(style: PokerStyle, hand: PokerHand, seat: int, result: Result) -> None:
    street = won = folds = 0
    entered = opened = False
    for event in hand.events:
        if event.kind == "street":
            street = event.street
        elif event.kind == "folded":
            folds += 1
        elif event.kind == "awarded" and seat in event.winners:
            won += event.shares[event.winners.index(seat)]
        elif event.kind == "raised" and event.seat == seat:
            style.raises += street > 0
            entered, opened = entered or street == 0, opened or street == 0
        elif event.kind == "called" and event.seat == seat and event.paid:
            style.calls += street > 0
            entered = entered or (street == 0 and not event.bring_in)
    setup, worth = hand.setup, hand.setup.rules.chip or 1
    style.entered += entered
    style.opened += opened
    if result.outcome != "fold" and len(setup.names) - folds > 1:
        style.showdowns += 1
        style.showdowns_won += result.outcome == "win"
    style.biggest_pot = max(style.biggest_pot, won * worth)
    big_blind = max(setup.blinds) or max(setup.antes) or setup.rules.bring_in or 1
    blinds = result.net / worth / big_blind
    style.blinds += blinds
    style.blinds_squared += blinds * blinds
