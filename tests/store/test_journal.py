"""Whatever moves money is in the journal, so the money adds up after any damage."""

import json
import shutil
from collections import Counter
from contextlib import closing

import pytest

from casino_tui.engine.poker.actions import Reveal
from casino_tui.engine.poker.machine import step
from casino_tui.host import players
from casino_tui.host.bookkeeping import close_table, record_change
from casino_tui.host.guests.prizes import with_tournaments_ended
from casino_tui.host.lobby import with_settings
from casino_tui.protocol.host_controls import EndGames
from casino_tui.protocol.opening import LeaveTable
from casino_tui.store.backups import backup_paths
from casino_tui.store.history import (
    history_path,
    read_entries,
    read_journal,
    read_records,
    transfers_path,
)
from casino_tui.store.personal import personal_path
from casino_tui.store.store import FolderStore, read_save
from casino_tui.store.tournaments import tournament_steps
from casino_tui.tables.logic import Change
from tests import saves
from tests.host.guests.evenings import an_evening, with_guests
from tests.store.books import check_journal
from tests.store.steps import (
    TABLES,
    company,
    edit,
    format_2_folder,
    lines,
    play,
    played,
    reopened,
    seated,
)

THREE = ("Ann", "Bob", "Cy")
ROUND_KEYS = {"format", "id", "number", "time", "game", "table", "table_id", "seeded", "purse"}


def damage(home, backups=4):
    for path in (home / "save.json", *backup_paths(home)[:backups]):
        if path.exists():
            path.write_bytes(b"")


def wallets(save):
    return {player.name: player.wallet for player in save.players}


def tournament_nets(home, save):
    nets = Counter()
    for line in (*read_journal(home), *save.pending_entries):
        for each in tournament_steps(line):
            nets[save.player(each.player).name] += each.net
    return dict(nets)


def store_with_guests(home):
    store = FolderStore(home)
    store.commit(with_guests(*THREE))
    return store


@pytest.mark.parametrize(("game", "table"), TABLES)
def test_the_journal_explains_every_balance_and_stack_at_every_table(home, game, table):
    save = played(home, 2, then_steps=0, game=game, table=table, names=company(game, table))
    check_journal(home, save)
    with closing(FolderStore(home)) as store:
        store.commit(close_table(store.save, saves.table_id(store.save)))
    check_journal(home, store.save)
    assert store.save.escrow == ()


def test_the_check_notices_a_table_that_closes_without_an_entry(home):
    save = played(home, 1, table="no-limit")
    with pytest.raises(AssertionError, match="the tables hold"):
        check_journal(home, save.but(tables={}, escrow=()))


def test_the_history_is_still_one_round_a_line(home):
    played(home, 2, table="tournament")
    rounds = list(map(json.loads, lines(home)))
    assert [each["number"] for each in rounds] == [1, 2]
    assert all(each.keys() == ROUND_KEYS | {"results", "closing", "detail"} for each in rounds)
    fees = json.loads(transfers_path(home).read_bytes().splitlines()[-1])["transfers"]
    assert [(each["reason"], each["amount"]) for each in fees] == [("fee", 50_00)] * 2


@pytest.mark.parametrize("backups", [1, 4])
@pytest.mark.parametrize("then", ["nothing", "a hand"])
async def test_shared_prizes_are_in_the_journal_and_the_tournament_stays_over(home, backups, then):
    async with an_evening(store=store_with_guests(home)) as evening:
        await evening.sit("holdem", "tournament", *THREE)
        await evening.ready(*THREE)
        await evening.next_hand()
        await evening.next_hand()
        await evening.ask(None, EndGames(share_prizes=True))
        paid = wallets(evening.host.save)
        if then == "a hand":
            await evening.sit("holdem", "no-limit", "Ann", "Bob")
            await evening.fold_out()
        before = wallets(evening.host.save)
    assert len(set(paid.values())) > 1
    assert tournament_nets(home, read_save(home)) == {n: w - 1000_00 for n, w in paid.items()}
    damage(home, backups)
    save = reopened(home).save
    assert (wallets(save), sum(before.values()), save.tables) == (before, 3000_00, {})
    assert len(save.guests) == 3
    check_journal(home, save)


async def test_fees_outlast_any_damage_before_the_first_hand_and_a_refund_does_too(home):
    async with an_evening(store=store_with_guests(home)) as evening:
        await evening.sit("holdem", "tournament", *THREE)
        await evening.ask("Cy", LeaveTable(evening.table_id))
    damage(home)
    save = reopened(home).save
    [table] = save.tables.values()
    assert wallets(save) == {"Ann": 950_00, "Bob": 950_00, "Cy": 1000_00}
    assert [save.player(each).name for each in table.people] == ["Ann", "Bob"]
    assert tournament_nets(home, save) == {"Ann": -50_00, "Bob": -50_00, "Cy": 0}


def test_a_deleted_player_stays_deleted_and_their_tournament_goes_on(home):
    played(home, 1, then_steps=0, table="tournament")
    with closing(FolderStore(home)) as store:
        store.commit(players.delete(saves.left(store.save), store.save.named("Bob").id))
    damage(home)
    save = reopened(home).save
    [table] = save.tables.values()
    assert (wallets(save), len(table.people), table.seated) == ({"Ann": 950_00}, 1, 2)


def test_a_balance_edited_by_hand_is_entered(home):
    played(home, 1, then_steps=0)
    edit(home, "players.0.chips", 500)
    edited = reopened(home)
    assert edited.notices == []
    check_journal(home, edited.save)
    reasons = [each.reason for _, entry in read_entries(home) for each in entry.transfers]
    assert reasons[-2:] == ["edit", "adjustment"]
    damage(home)
    assert reopened(home).save.players == edited.save.players


@pytest.mark.parametrize("path", [history_path, transfers_path])
def test_a_journal_that_has_lost_lines_says_so_once_and_still_holds_the_money(home, path):
    save = played(home, 3, table="no-limit")
    lost = len(path(home).read_bytes().splitlines())
    path(home).write_bytes(b"")
    heard = []
    read_save(home, heard.append)
    [notice] = reopened(home).notices
    assert f"{path(home)} has lost its last {lost} " in notice
    assert (heard, reopened(home).notices) == ([notice], [])
    damage(home)
    assert reopened(home).save.players == save.players


@pytest.mark.parametrize("pasted", [1, 3])
def test_entries_pasted_twice_count_once(home, pasted):
    save = played(home, 2, table="tournament")
    entries = transfers_path(home).read_bytes().splitlines(keepends=True)
    transfers_path(home).write_bytes(b"".join(entries + entries[:pasted]))
    assert (reopened(home).save, reopened(home).notices) == (save, [])
    check_journal(home, save)


def trained(home):
    with closing(FolderStore(home)) as store:
        store.commit(players.create_guest(seated(store.save), "Cy"))
        play(store, 1)
        save, ann, cy = store.save, store.save.named("Ann").id, store.save.named("Cy").id
        progress = save.drill_progress(ann, "pot-odds").after("flop", 1000, is_right=True)
        save = save.with_drill_progress(ann, "pot-odds", progress)
        for guest in (None, cy):
            notes = {"notes": {f"{guest or ann} Vera": "limps aces"}}
            save = with_settings(save, players.actor_for(save, guest), notes)
        store.commit(save)
        return store.save


@pytest.mark.parametrize("backups", [1, 4])
def test_ratings_and_notes_outlast_the_save_and_its_backups(home, backups):
    save = trained(home)
    damage(home, backups)
    store = reopened(home)
    restored = store.save
    assert (restored.drills, restored.settings) == (save.drills, save.settings)
    assert restored.guests == save.guests
    assert "Ratings" not in store.notices[0]


def test_a_save_from_before_a_drill_that_is_put_back_costs_no_rating(home):
    ann, old = trained(home).named("Ann").id, (home / "save.json").read_bytes()
    with closing(FolderStore(home)) as store:
        progress = store.save.drill_progress(ann, "pot-odds").after("flop", 1000, is_right=True)
        store.commit(store.save.with_drill_progress(ann, "pot-odds", progress))
    (home / "save.json").write_bytes(old)
    restored = reopened(home)
    assert restored.save.drill_progress(ann, "pot-odds").answered == 2
    assert "were kept" in restored.notices[0]
    assert reopened(home).notices == []


def test_a_save_from_before_a_note_that_is_put_back_costs_no_note(home):
    trained(home)
    old = (home / "save.json").read_bytes()
    with closing(FolderStore(home)) as store:
        owner = players.actor_for(store.save, None)
        store.commit(with_settings(store.save, owner, {"notes": {"x Vera": "never folds"}}))
    (home / "save.json").write_bytes(old)
    restored = reopened(home)
    assert restored.save.settings.notes == {"x Vera": "never folds"}
    assert "were kept" in restored.notices[0]


def test_a_note_that_is_edited_in_the_save_stands(home):
    trained(home)
    path = home / "save.json"
    path.write_bytes(path.read_bytes().replace(b"limps aces", b"limps kings"))
    restored = reopened(home)
    assert ([*restored.save.settings.notes.values()], restored.notices) == (["limps kings"], [])
    assert b"limps kings" in personal_path(home).read_bytes()


@pytest.mark.parametrize("junk", [b"", b"{}", b'{"format": 3}', b'{"format": 3, "drills": 1}'])
def test_a_damaged_second_copy_is_announced_and_made_again(home, junk):
    save, sound = trained(home), personal_path(home).read_bytes()
    personal_path(home).write_bytes(junk)
    store = reopened(home)
    assert (store.save, personal_path(home).read_bytes()) == (save, sound)
    assert f"{personal_path(home)} was damaged" in store.notices[0]


@pytest.mark.parametrize(("backups", "words"), [(1, "as that backup had them"), (4, "were lost")])
def test_ratings_that_are_lost_with_both_copies_are_mentioned(home, backups, words):
    trained(home)
    damage(home, backups)
    personal_path(home).unlink()
    assert words in reopened(home).notices[0].partition("Ratings, notes and settings")[2]


SAMPLE_NETS = {"Ann": -20_00, "Di": -20_67, "Ed": -18_66, "Flo": -67}


def test_prizes_that_format_2_shared_are_entered_on_upgrading(home):
    format_2_folder(home)
    assert tournament_nets(home, read_save(home)) == SAMPLE_NETS
    save = reopened(home).save
    assert tournament_nets(home, save) == SAMPLE_NETS
    check_journal(home, save)


@pytest.mark.parametrize("upgraded", [True, False])
def test_a_tournament_that_format_2_ended_does_not_come_back(home, upgraded):
    whole = read_save(format_2_folder(home))
    if upgraded:
        reopened(home)
    damage(home)
    save = reopened(home).save
    assert wallets(save) == wallets(whole)
    assert [table.table_name for table in save.tables.values()] == ["turbo", "turbo"]
    assert tournament_nets(home, save) == SAMPLE_NETS


def test_who_never_played_again_is_paid_a_share_that_format_2_left_out(home):
    format_2_folder(home)
    flos_roll = next(
        record for _, record in read_records(home) if record.detail.kind == "casino-craps"
    )
    history_path(home).write_bytes(b"".join(lines(home)[: flos_roll.number]))
    shutil.rmtree(home / "backups")
    (home / "save.json").unlink()
    assert [wallets(reopened(home).save)[name] for name in ("Di", "Ed")] == [999_33, 1001_34]


def test_cards_shown_after_a_hand_are_entered_against_it():
    save = saves.stacked(saves.with_players("Ann", "Bob"), "holdem", "no-limit", "AsAh", "7c2d")
    save = saves.played(save, "f")
    table = saves.table_of(save)
    hand, _ = step(table.hand, Reveal(seat=0, cards=("As",)))
    entry = record_change(save, saves.table_id(save), Change(table.but(hand=hand))).pending_entries[
        -1
    ]
    assert (entry.kind, vars(entry.shown)) == ("shown", {"round": 1, "seat": 0, "cards": ("As",)})


async def test_a_prize_that_joins_a_craps_rack_on_opening_is_entered(home):
    async with an_evening(store=store_with_guests(home)) as evening:
        await evening.sit("holdem", "tournament", "Ann", "Bob")
        await evening.ready("Ann", "Bob")
        await evening.sit("craps", "casino", "Ann")
        await evening.host.writer.change(lambda save: with_tournaments_ended(save)[0])
    save = reopened(home).save
    assert [each.amount for each in save.escrow] == [save.named("Ann").wallet]
    check_journal(home, save)
