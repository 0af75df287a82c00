"""Saves for tests to start from. Hands are scripted, so they do not depend on how bots play."""

from casino_tui.engine.cards import parse_cards
from casino_tui.engine.poker.actions import Betting, Call, Deal, Discard, Drawing, Fold, Raise, Show
from casino_tui.engine.poker.machine import legal, start
from casino_tui.engine.poker.seating import next_hand
from casino_tui.play import players, tables
from casino_tui.play.poker import hands, seats
from casino_tui.store.save import Save


def with_players(*names, **balances):
    save = players.gather(Save(), names)
    return save.with_players(*(player.but(**balances) for player in save.players))


def plan(game, table="classic", **options):
    return tables.Plan(
        game, tables.load_table(game, table), **{"level": "easy", "seed": 1} | options
    )


def seated(game, table="classic", names=("Ann",), save=None, **options):
    """A table with its first cards dealt."""
    return tables.open_table(save or with_players(*names), plan(game, table, **options))


def stacked(save, game, table, *holdings, bots=0):
    """A first hand with these cards, from the dealer's left round to the dealer."""
    terms = tables.load_table(game, table)
    save = seats.open_table(save, terms, bots=bots, level="easy", seed=1, buy_in=None)
    ring, setup = next_hand(save.table.ring)
    people = tuple(ring.taken[chair].player for chair in ring.order)
    save = save.but(table=save.table.but(ring=ring, hand=start(setup), players=people))
    for cards in holdings:
        save = hands._stepped(save, Deal(cards=parse_cards(cards)))
    return save


def played(save, script):
    """`c` checks or calls, `f` folds, a number raises to it, `-` stands pat and `s` shows."""
    for word in script.split():
        simple = {"c": Call(), "f": Fold(), "-": Discard(), "s": Show()}
        save = hands.act(save, simple.get(word) or Raise(to=int(word)))
    return save


def checked_down(save):
    while save.table.mid_round:
        waiting = type(legal(save.table.hand))
        save = played(save, {Betting: "c", Drawing: "-"}.get(waiting, "s"))
    return save


def until_turn_of(save, name):
    """Everyone calls until it is this player's turn."""
    while save.table.hand.setup.names[legal(save.table.hand).seat] != name:
        save = played(save, "c")
    return save
