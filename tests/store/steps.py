"""Random legal play, one save at a time, and a look at what reached the disk."""

import json
from contextlib import closing
from random import Random

from casino_tui.catalog.folders import data_folder
from casino_tui.catalog.games import CRAPS
from casino_tui.engine.craps.actions import MakeBet
from casino_tui.engine.craps.casino import objection
from casino_tui.engine.craps.classic import LEAST_STAKE, is_broke
from casino_tui.engine.poker.actions import Betting, Call, Discard, Drawing, Fold, Raise, Show
from casino_tui.engine.poker.machine import legal
from casino_tui.play import players, tables
from casino_tui.play.craps import casino, classic
from casino_tui.play.craps import tables as craps
from casino_tui.play.poker import hands, seats
from casino_tui.store.history import history_path, read_records
from casino_tui.store.store import Store

TABLES = sorted((path.parent.name, path.stem) for path in data_folder().glob("tables/*/*.toml"))


def company(game, table):
    return ("Ann",) if (game, table) == (CRAPS, "classic") else ("Ann", "Bob", "Cy")


def seated(save, game="holdem", table="classic", names=("Ann", "Bob"), seed=1, bots=0):
    save = players.gather(save, names)
    terms = tables.load_table(game, table)
    if game == CRAPS:
        return craps.open_table(save, terms, seed=seed)
    return seats.open_table(save, terms, bots=bots, level="easy", seed=seed, buy_in=None)


def stepped(save, rng):
    """The save after one more step at its open table."""
    steps = {"poker": _poker, "classic-craps": _classic_craps, "casino-craps": _casino_craps}
    return steps[save.table.kind](save, rng)


def _classic_craps(save, rng):
    if save.table.mid_round:
        return classic.roll(save)
    if is_broke(classic.state_of(save)):
        return classic.start_afresh(save)
    return classic.bet_and_roll(save, rng.choice(["for", "against"]), LEAST_STAKE)


def _casino_craps(save, rng):
    state = save.table.state
    if len(save.table.moves) < 2:
        for spot in rng.sample(list(state.bets), len(state.bets)):
            bet = MakeBet(seat=rng.randrange(len(state.seats)), spot=spot, amount=12_00)
            if not objection(state, bet):
                return casino.move(save, [bet])
    return casino.roll(save)


def _poker(save, rng):
    sitting = save.table
    if not sitting.mid_round:
        for index, chair in sitting.ring.taken.items():
            if chair.player and not chair.stack:
                if seats.top_up_range(save, index) is None:
                    return players.refill(save, chair.player, sitting.ring.table.least_cost)
                return seats.top_up(save, index, seats.top_up_range(save, index)[1])
        return hands.deal(save)
    match legal(sitting.hand):
        case Betting() as turn:
            folds = [Fold()] if turn.may_fold and turn.call else []
            raises = [Raise(to=turn.least)] if turn.least else []
            return hands.act(save, rng.choice([Call(), Call(), Call(), *folds, *raises]))
        case Drawing(seat=seat):
            return hands.act(save, Discard(cards=sitting.hand.down[seat][: rng.randrange(4)]))
    return hands.act(save, Show())


def play(store, rounds, *, then_steps=0):
    rng, goal = Random(store.save.rounds), store.save.rounds + rounds
    while store.save.rounds < goal:
        store.commit(stepped(store.save, rng))
    for _ in range(then_steps):
        store.commit(stepped(store.save, rng))


def played(folder, rounds=3, *, then_steps=1, **table):
    """A closed casino with some history and, unless told otherwise, an open round."""
    with closing(Store(folder)) as store:
        store.commit(seated(store.save, **table))
        play(store, rounds, then_steps=then_steps)
        return store.save


def ending_round(save):
    """A step that finishes the round, not yet committed."""
    rng = Random(0)
    while not save.pending:
        save = stepped(save, rng)
    return save


def reopened(folder):
    with closing(Store(folder)) as store:
        return store


def numbers(folder):
    return [record.number for _, record in read_records(folder)]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lines(folder):
    return history_path(folder).read_bytes().splitlines(keepends=True)


def edit(folder, key, value):
    """Change one value of the save, such as `players.0.chips`, as a person would."""
    path = folder / "save.json"
    inner = values = json.loads(path.read_bytes())
    *outer, last = (int(part) if part.isdigit() else part for part in key.split("."))
    for part in outer:
        inner = inner[part]
    inner[last] = value
    path.write_text(json.dumps(values), encoding="utf-8")
