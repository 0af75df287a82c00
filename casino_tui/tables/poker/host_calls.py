"""What the host may call at a poker table: other terms, a bomb pot, the last hand, a stack.

None of it touches a hand in play, and everyone is told of it.
"""

from casino_tui.engine.model import Refusal, replaced
from casino_tui.engine.poker import seating as chairs
from casino_tui.engine.poker.table import Table
from casino_tui.formats.catalog.poker import described
from casino_tui.protocol.accounts.transfers import Accounts, Transfer
from casino_tui.protocol.table import SeatCommand
from casino_tui.tables.logic import Change
from casino_tui.tables.poker.seats import in_chips
from casino_tui.tables.poker.state import PokerTable

_Change = Change[PokerTable]
_CHANGED_NAME = "home-game"


class SetTerms(SeatCommand):
    """What the host makes of a `ChangeTable`, once it has looked up any mix of games."""

    terms: Table


class SettleAdjustments(SeatCommand):
    """The house makes those that waited for the end of a hand."""


def set_terms(table: PokerTable, terms: Table) -> _Change:
    now = table.seating.table
    # The history lists hands under the table's name, and `limit` must not name a no-limit game.
    kinds = {(each.rules.game, each.rules.betting.kind) for each in (terms, now)}
    terms = terms.but(name=now.name if len(kinds) == 1 else _CHANGED_NAME)
    chairs.with_table(table.seating, terms)  # To refuse now what would be refused then.
    seating = chairs.with_buy_in_of(table.seating, terms)
    table = table.but(
        seating=seating, next_terms=None if terms == seating.table else terms, next_game=None
    )
    news = f"From the next hand: {described(terms)}."
    return Change(table if table.hand else table.on_next_terms(), news=(news,))


def call_bomb_pot(table: PokerTable, *, on: bool) -> _Change:
    if table.entry.is_classic:
        raise Refusal("A classic table has no bomb pots.")
    news = "The host calls off the bomb pot."
    if on:
        terms = chairs.call_bomb_pot(table.on_next_terms().seating).table
        when = "the next hand of Hold'em" if terms.games else "the next hand"
        news = f"The host calls a bomb pot for {when}."
    return Change(table.but(seating=table.seating.but(is_bomb_called=on)), news=(news,))


def call_last_hand(table: PokerTable, *, on: bool) -> _Change:
    if table.has_fixed_seats or not table.is_shared:
        raise Refusal("A last hand is called only at a table with guests, and not in a tournament.")
    if on:
        return Change(table.but(is_last_next=True), news=("The next hand is the last.",))
    return Change(table.but(is_last_next=False, closing=None), news=("The game goes on.",))


def adjust_stack(table: PokerTable, player: str, cents: int, accounts: Accounts) -> _Change:
    """Between a player's stack and their own wallet, so that no money is made."""
    if table.rules.chip is None:
        raise Refusal("Stacks are adjusted only at a cash table.")
    in_chips(table, abs(cents))
    index, name = table.chair_of(player), table.name_of(player)
    accounts.check_available(player, table.balance, cents)
    if -cents > table.escrow(player):
        raise Refusal(f"{name} has only {table.rules.amount(table.seating.taken[index].stack)}.")
    if not table.is_in_hand(index):
        return _adjusted(table, player, cents)
    amount = table.rules.amount(cents // table.rules.chip, signed=True)
    news = f"The host will adjust {name}'s stack by {amount} after this hand."
    return Change(table.with_members([player], adjustment=cents), news=(news,))


def settle_adjustments(table: PokerTable, accounts: Accounts) -> _Change:
    """Each is cut to what the stack or the wallet now holds."""
    change = Change(table.with_members(table.members, adjustment=0))
    for player in table.people:
        spare = table.rules.worth(table.rules.chips_for(accounts.available(player, table.balance)))
        if cents := max(-table.escrow(player), min(table.member(player).adjustment, spare)):
            change = change.then(_adjusted(change.table, player, cents))
    return change


def _adjusted(table: PokerTable, player: str, cents: int) -> _Change:
    index, rules, seating = table.chair_of(player), table.rules, table.seating
    chair, chips = seating.taken[index], rules.chips_for(cents)
    chair = chair.but(stack=chair.stack + chips, bought=chair.bought + chips)
    news = (
        f"The host adjusts {chair.name}'s stack by {rules.amount(chips, signed=True)}, "
        f"to {rules.amount(chair.stack)}."
    )
    return Change(
        table.but(seating=seating.but(chairs=replaced(seating.chairs, index, chair))),
        (Transfer(player, table.balance, "adjustment", cents),),
        news=(news,),
    )
