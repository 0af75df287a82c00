"""Several connections at several tables, acting in a random order."""

import asyncio
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from random import Random

import pytest

from casino_tui.engine.model import Refusal
from casino_tui.engine.poker import view
from casino_tui.engine.poker.actions import Call, Discard, Drawing
from casino_tui.engine.wallet import FULL_WALLET
from casino_tui.host import bot_jobs, players
from casino_tui.host.dealer import RandomDealer
from casino_tui.host.worker import ThreadWorker
from casino_tui.protocol.accounts import transfers
from casino_tui.protocol.accounts.player import Player
from casino_tui.protocol.accounts.settings import Guest
from casino_tui.protocol.opening import LeaveTable, OpenTable, SettleTable
from casino_tui.protocol.poker import DealHand, PokerUpdate
from casino_tui.protocol.table import AddBot, Join, ListSeats, Ready, SeatCommand, Stand, TopUp
from casino_tui.protocol.wire import decoded
from casino_tui.store.save import Save
from casino_tui.tables import logic
from tests.connections import JsonConnection
from tests.host.hosts import CountingStore, StoppedTimer, hosting, idle
from tests.saves import reloaded
from tests.store.steps import random_command

SEED = 987_654_321_987
STRETCHES, STEPS = 4, 40
TABLES = [
    ("holdem", "no-limit"),
    ("craps", "casino"),
    ("draw", "classic"),
    ("craps", "classic"),
    ("holdem", "tournament"),
    ("stud", "limit"),
]
CARD = re.compile(rb'"([2-9TJQKA][cdhs])"')


class Callers(ThreadWorker):
    """Computer players that think in no time."""

    async def run_once(self, job, progress=None):
        if getattr(job, "func", None) is not bot_jobs.decide:
            return None
        await asyncio.sleep(0)
        return Discard() if isinstance(job.args[0].view.legal, Drawing) else Call()


class Evening:
    """The keyboard with two players, and three guests."""

    def __init__(self, keyboard, store, seed):
        self.host, self.store, self.rng = keyboard.host, store, Random(seed)
        guests = (JsonConnection(self.host, guest) for guest in self.host.save.guests)
        self.connections = {keyboard: None} | dict(zip(guests, self.host.save.guests, strict=True))
        self.done, self.to_open = Counter(), islice(cycle(TABLES), seed, None)

    async def play(self):
        for _ in range(STEPS):
            await asyncio.gather(*(self.act() for _ in range(self.rng.randint(1, 3))))
            await idle(self.host)
            await self.try_what_must_be_refused()

    def actor(self, connection):
        return players.actor_for(self.host.save, self.connections[connection])

    def open_tables(self):
        return [(key, table) for key, table in self.host.save.tables.items() if not table.paused]

    async def act(self):
        connection = self.rng.choice(list(self.connections))
        with suppress(Refusal):
            request = await self.request(connection)
            await connection.ask(request)
            self.done[type(request).__name__] += 1

    async def request(self, connection):
        rng, save, actor = self.rng, self.host.save, self.actor(connection)
        tables = self.open_tables()
        if len(tables) < 3 or rng.random() < 0.05:
            game, name = next(self.to_open)
            bots = None if game == "craps" else 1
            return OpenTable(game, name, bots, "easy", None if actor.guest else SEED)
        key, table = rng.choice([each for each in tables if actor.is_at(each[1])] * 3 + tables)
        await connection.watch(key)
        player = rng.choice(sorted(actor.players))
        if rng.random() < 0.08:
            return rng.choice([LeaveTable(key), SettleTable(key), ListSeats(key)])
        command = players_command(save, table, rng)
        if player not in table.people:
            command = Join(player)
        elif rng.random() < 0.1:
            command = rng.choice([TopUp(player), Stand(save.player(player).name), AddBot()])
        return replace(command, table=key, decision=table.decision)

    async def try_what_must_be_refused(self):
        """A command that is right in all but its decision, and then in all but its sender."""
        before = self.host.save
        for key, table in self.open_tables():
            command = replace(players_command(before, table, self.rng), table=key)
            if isinstance(command, SeatCommand):  # It answers no decision, so it is never late.
                continue
            for connection in self.connections:
                actor = self.actor(connection)
                if actor.is_at(table) or actor.guest == table.opener:
                    attempt, kind = replace(command, decision=f"{table.decision}1"), "stale"
                else:
                    attempt, kind = replace(command, decision=table.decision), "foreign"
                with suppress(Refusal):
                    await connection.ask(attempt)
                assert self.host.save is before, f"a {kind} command changed the save"
                self.done[kind] += 1

    def check_money(self):
        """After every commit, by books kept apart from the host's own."""
        fees, gains = {}, Counter()
        for save in self.store.commits:
            for key, table in save.tables.items():
                if table.has_fixed_seats:
                    fees |= {(key, player): table.entry.fee for player in table.people}
            for record in save.pending:
                for result in record.results:
                    gains[result.player, record.purse] += result.net
                for finish in getattr(record.detail, "finishes", ()):
                    gains[finish.player, "wallet"] += finish.prize
            on_tables = Counter()
            for key, table in save.tables.items():
                on_tables.update({(key, each): table.escrow(each) for each in table.people})
            held = {(each.table, each.player): each.amount for each in save.escrow}
            assert held == dict(+on_tables), "escrow is not what the tables hold"
            for player in save.players:
                paid = sum(fee for (_, payer), fee in fees.items() if payer == player.id)
                expected = {
                    "wallet": FULL_WALLET - paid + gains[player.id, "wallet"],
                    "chips": 1000 + gains[player.id, "chips"],
                    "bankroll": 100_000 + gains[player.id, "bankroll"],
                }
                for balance, amount in expected.items():
                    escrow = sum(
                        e.amount
                        for e in save.escrow
                        if (e.player, e.balance) == (player.id, balance)
                    )
                    free = save.accounts.available(player.id, balance)
                    assert free + escrow == amount, "money was made or lost"
        assert reloaded(self.host.save).players == self.host.save.players

    def check_secrets(self):
        """Each line is searched as bytes, so that no field can be overlooked."""
        states = {
            (key, table.decision): table
            for save in self.store.commits
            for key, table in save.tables.items()
        }
        for connection in self.connections:
            own = self.actor(connection).players
            for line in connection.lines:
                assert str(SEED).encode() not in line
                cards, message = {card.decode() for card in CARD.findall(line)}, decoded(line)
                if isinstance(message, PokerUpdate):
                    table = states[message.table, message.decision]
                    assert cards <= seen_by(own, table), "a hidden card was sent"
                    self.done["update"] += 1
                else:
                    assert not cards
            connection.lines.clear()


def players_command(save, table, rng):
    command = random_command(save, table, rng)
    return Ready() if isinstance(command, DealHand) else command


def seen_by(people, table):
    seen = set()
    for event in table.hand.log:
        if event.kind == "dealt":
            seen |= {*event.up, *(event.down if table.players[event.seat] in people else ())}
        elif event.kind in ("board", "shown"):
            seen |= set(event.cards)
    return seen


async def an_evening(seed):
    # Rich enough that nobody resets, which would be money from the house.
    names = ("Ann", "Bob", "Gus", "Hal", "Ivy")
    everyone = tuple(Player(id=name, name=name, chips=1000, bankroll=100_000) for name in names)
    save = Save(players=everyone, party=names[:2], guests=dict.fromkeys(names[2:], Guest()))
    store = CountingStore(save)
    parts = {"worker": Callers(), "dealers": dealers_from(seed), "timer": StoppedTimer()}
    async with hosting(save, store, **parts) as keyboard:
        evening = Evening(keyboard, store, seed)
        for _ in range(STRETCHES):
            await evening.play()
            evening.check_money()
            evening.check_secrets()
    return evening


def dealers_from(seed):
    """So that a guest's table, which can have no seed, repeats too."""
    return lambda own_seed, number: RandomDealer(own_seed or seed, number)


@pytest.mark.parametrize("seed", range(4))
async def test_money_is_conserved_bad_commands_do_nothing_and_no_secret_is_sent(seed):
    evening = await an_evening(seed)
    assert max(len(save.tables) for save in evening.store.commits) >= 3
    assert evening.host.save.rounds >= 5
    assert min(evening.done[kind] for kind in ("Move", "Join", "stale", "foreign", "update")) > 0


def pay_nothing(patch):
    patch.setitem(transfers._EFFECTS, "result", (0, 1))


def leave_escrow_alone(patch):
    patch.setitem(transfers._EFFECTS, "result", (1, 0))


def trust_every_sender(patch):
    patch.setattr(logic.Actor, "plays_for", lambda actor, player: True)
    patch.setattr(logic.Actor, "is_at", lambda actor, table: bool(actor.players & {*table.people}))


def hide_nothing(patch):
    patch.setattr(view, "redact", lambda event, seat: event)


@pytest.mark.parametrize(
    ("flaw", "found"),
    [
        (pay_nothing, "money was made|escrow is not"),
        (leave_escrow_alone, "escrow is not"),
        (trust_every_sender, "a foreign command"),
        (hide_nothing, "a hidden card"),
    ],
)
async def test_a_planted_flaw_is_found(monkeypatch, flaw, found):
    flaw(monkeypatch)
    with pytest.raises(AssertionError, match=found):
        await an_evening(0)
