"""Histories for tests and benchmarks, made by playing at the real tables."""

import random
from datetime import datetime, timedelta

from casino_tui.catalog.craps import load_craps_table
from casino_tui.catalog.poker import load_poker_table
from casino_tui.engine.cards import parse_cards
from casino_tui.engine.craps.actions import MakeBet
from casino_tui.engine.craps.classic import legal as legal_stakes
from casino_tui.engine.poker.actions import (
    Betting,
    Call,
    Deal,
    Discard,
    Drawing,
    Fold,
    Muck,
    Raise,
    Show,
)
from casino_tui.engine.poker.machine import legal, start
from casino_tui.engine.poker.seating import next_hand
from casino_tui.play.craps import casino, classic
from casino_tui.play.craps import tables as craps_tables
from casino_tui.play.poker import hands, seats
from casino_tui.store.history import history_path
from casino_tui.store.player import Player
from casino_tui.store.save import Save
from casino_tui.store.store import Store

OPENING_NIGHT = datetime(2026, 3, 14, 19).astimezone()  # Reads the same in any time zone.
CRAPS_TABLES = [("craps", name) for name in ("classic", "casino", "crapless")]
POKER_TABLES = [
    *[(game, name) for game in ("draw", "stud", "holdem") for name in ("classic", "limit")],
    *[("holdem", name) for name in ("pot-limit", "no-limit", "tournament")],
]
TABLES = CRAPS_TABLES + POKER_TABLES


def casino_of(*names):
    people = tuple(Player(id=f"id{n}", name=name) for n, name in enumerate(names))
    return Save(players=people, party=tuple(each.id for each in people))


def played(save, game, table, rounds, *, seed=1, seeded=False, bots=2):
    """The save after some rounds of careless play. They are pending, and the table is closed.

    The cards always come from `seed`. `seeded` says whether the records admit it.
    """
    luck, before = random.Random(seed), len(save.pending)
    if game != "craps":
        save = _poker(save, load_poker_table(game, table), rounds, seed, bots, luck)
    elif table == "classic":
        alone = craps_tables.open_table(
            save.but(party=save.party[:1]), load_craps_table(table), seed=seed
        )
        save = _classic(alone, rounds, luck).but(party=save.party)
    else:
        save = _casino(
            craps_tables.open_table(save, load_craps_table(table), seed=seed), rounds, luck
        )
    new = (
        each.but(seeded=seeded, time=OPENING_NIGHT + timedelta(minutes=each.number))
        for each in save.pending[before:]
    )
    return save.but(table=None, pending=(*save.pending[:before], *new))


def scripted(save, game, table, *scripts, seed=None):
    """Hands among the party, each such as `AsAh KsKh r6 c 2c7d9h c f`, in the engine's order."""
    save = seats.open_table(
        save, load_poker_table(game, table), bots=0, level="easy", seed=seed, buy_in=None
    )
    for script in scripts:
        ring, setup = next_hand(save.table.ring)
        people = tuple(ring.taken[chair].player for chair in ring.order)
        save = save.but(table=save.table.but(ring=ring, hand=start(setup), players=people))
        for word in script.split():
            save = hands._stepped(save, _action(word))
        assert not save.table.mid_round, legal(save.table.hand)
    return save.but(table=None)


def _action(word):
    if word[0] == "r":
        return Raise(to=int(word[1:]))
    return {"c": Call(), "f": Fold(), "s": Show(), "m": Muck()}.get(word) or Deal(
        cards=parse_cards(word)
    )


def tour(save, rounds, tables=TABLES):
    for game, table in tables:
        save = played(save, game, table, rounds)
    return save


def kept(folder, save):
    """Put the save and its rounds on disk, and return it with none pending."""
    store = Store(folder)
    store.commit(save)
    store.close()
    return store.save


def repeated(folder, save, rounds):
    """A history of so many rounds, made of the save's own over and over."""
    kept(folder, save.but(pending=(), rounds=rounds))
    with history_path(folder).open("w", encoding="utf-8") as file:
        for n in range(rounds):
            record = save.pending[n % len(save.pending)].but(number=n + 1, id=f"{n:032x}")
            file.write(record.model_dump_json() + "\n")


def _classic(save, rounds, luck):
    for _ in range(rounds):
        save = classic.bet_and_roll(
            classic.start_afresh(save), luck.choice(["for", "against"]), 500
        )
        if legal_stakes(classic.state_of(save)).double and luck.random() < 0.5:
            save = classic.double(save)
        save = craps_tables.settle(save)
    return save


def _casino(save, rounds, luck):
    for _ in range(rounds):
        for seat in range(len(save.party)):
            state = save.table.state
            spots = ["place 6", "hard 8", "field", "come", "yo"] if state.puck.point else ["pass"]
            if state.seats[seat].rack >= 1200 and luck.random() < 0.8:
                save = casino.move(save, [MakeBet(seat=seat, spot=luck.choice(spots), amount=1200)])
        save = casino.roll(save)
    return save


def _poker(save, table, rounds, seed, bots, luck):
    for player in map(save.player, save.party):
        if seats.is_broke(player, table):
            save = save.with_players(player.but(chips=20, wallet=100_000))
    save = seats.open_table(save, table, bots=bots, level="easy", seed=seed, buy_in=None)
    for _ in range(rounds):
        if not save.table.people:
            break
        for chair, sitter in save.table.ring.taken.items():
            if sitter.player and not sitter.stack:
                if not seats.top_up_range(save, chair):
                    return save
                save = seats.top_up(save, chair, seats.top_up_range(save, chair)[1])
        save = hands.deal(save)
        while save.table.mid_round:
            save = hands.act(save, _careless(hands.hand_of(save), luck))
    return save


def _careless(hand, luck):
    can = legal(hand)
    if isinstance(can, Drawing):
        return Discard(cards=hand.down[can.seat][: luck.randrange(4)])
    if not isinstance(can, Betting):
        return Show() if not can.beaten else Muck()
    chance = luck.random()
    if chance < 0.2 and can.call and can.may_fold:
        return Fold()
    return Raise(to=can.least) if chance > 0.75 and can.least else Call()
