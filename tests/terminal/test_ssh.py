"""`casino host`, reached with the real `ssh` client in a pty."""
# ruff: noqa: B023  Each condition is used up within its own turn of the loop.

import re
import socket
import subprocess
from contextlib import ExitStack

import pytest

from casino_tui.catalog.games import TITLES
from casino_tui.store.history import read_records
from tests.terminal.remote import (
    LOOPBACK,
    PATIENCE,
    HeadlessHost,
    is_called,
    needs_ssh,
    passive_turn,
    press,
    press_until,
    wait_until,
    with_regulars,
)

NAMES = ("Ann", "Bob", "Cy")
LEFT, DOWN = "\x1b[D", "\x1b[B"


def only_table(host):
    return next(iter(host.save.tables.values()), None)


def play_a_hand(host, friends):
    while (table := only_table(host)).mid_round:
        name, key = passive_turn(table)
        wait_until(friends.values(), lambda: is_called(friends[name]) or key == " ")
        press_until(friends[name], key, lambda: only_table(host).decision != table.decision)


def all_sit_down(host, friends, game):
    for count, friend in enumerate(friends.values(), 1):
        friend.wait_for("Running tables")
        press_until(friend, LEFT, lambda: re.search(f"╚═* {TITLES[game]}", friend.text))
        if game == "craps":
            press_until(friend, DOWN, lambda: "▶ Casino" in friend.text)
        press_until(friend, "\r", lambda: (t := only_table(host)) and len(t.people) == count)


def all_ready(host, friends):
    before = only_table(host).decision
    for name, friend in friends.items():
        player = host.save.named(name).id

        def is_ready(player=player):
            table = only_table(host)
            return table.decision != before or table.sharing.member(player).ready

        press_until(friend, " ", is_ready)
    wait_until(friends.values(), lambda: only_table(host).decision != before)


@needs_ssh
def test_three_friends_play_each_game(home):
    with_regulars(home, NAMES, pace="instant")
    with HeadlessHost(home, "--owner", "Ann") as host, ExitStack() as stack:
        friends = {name: stack.enter_context(host.ssh(name)) for name in NAMES}
        ann = friends["Ann"]
        for game in ("holdem", "stud", "draw", "craps"):
            # Ann pauses the game while they sit down, so that all three are in the first hand.
            ann.wait_for("Running tables")
            ann.send("\x0f")
            ann.wait_for("p Pause")
            press_until(ann, "p", lambda: "p Go on" in ann.text)
            ann.send("q")
            ann.wait_until(lambda: "Hosting" not in ann.text)
            all_sit_down(host, friends, game)
            press_until(ann, "\x0f", lambda: "p Go on" in ann.text)
            press_until(ann, "p", lambda: "p Pause" in ann.text)
            ann.send("q")
            if game == "craps":
                for friend in friends.values():
                    press_until(friend, "\r", lambda: "+ $5.00 on the felt" in friend.text)
                all_ready(host, friends)
                break
            wait_until(friends.values(), lambda: only_table(host).mid_round)
            play_a_hand(host, friends)
            for friend in friends.values():
                friend.send("q")
            for friend in friends.values():
                friend.wait_for("Thanks")
                press_until(friend, "\r", lambda: "Thanks" not in friend.text)
            wait_until(friends.values(), lambda: not host.save.tables)
        played = {each.game for _, each in read_records(home) if len(each.results) == 3}
        assert played == {"holdem", "stud", "draw", "craps"}
        assert all(
            b"\x07" in friend.output.replace(b"Casino\x07", b"") for friend in friends.values()
        )
        press(ann, "\x03")
        assert (ann.wait_for_exit(), ann.restored) == (0, True)


@needs_ssh
def test_a_seat_and_its_cards_outlast_a_drop_a_second_login_and_a_killed_host(home):
    table = ("holdem", "--table", "no-limit")
    with ExitStack() as stack:
        host, friends = stack.enter_context(HeadlessHost(home, *table)), {}
        for name in NAMES[:2]:
            friends[name] = stack.enter_context(host.ssh(name))
            friends[name].wait_for("Invite code")
            friends[name].send(f"{host.invite}\r")
        wait_until(friends.values(), lambda: (t := only_table(host)) and t.mid_round)
        before, facts = host.save.tables, host.facts
        name, key = passive_turn(only_table(host))
        [other] = (friend for each, friend in friends.items() if each != name)

        def log_in():
            friend = stack.enter_context(host.ssh(name))
            friend.wait_until(lambda: is_called(friend))
            assert (b"Invite" in friend.output, host.save.tables) == (False, before)
            return friend

        friends[name].close()
        other.wait_for("away")
        second = log_in()
        third = log_in()
        assert second.wait_for_exit() == 0
        assert "logged in somewhere else" in second.parting_words
        host.kill()
        third.wait_for_exit()
        host = stack.enter_context(HeadlessHost(home, *table))
        assert host.facts | {"port": 0} == facts | {"port": 0}
        press_until(log_in(), key, lambda: host.save.tables != before)


@needs_ssh
def test_the_door_refuses_all_but_the_game(home):
    with_regulars(home, ["Ann"])
    with HeadlessHost(home) as host, socket.create_server((LOOPBACK, 0)) as elsewhere:

        def refusal(name, *codes, **options):
            with host.ssh(name, **options) as friend:
                for count, code in enumerate(codes, 1):
                    friend.wait_until(lambda: friend.output.count(b"Invite code") == count)
                    friend.send(f"{code}\r")
                assert friend.wait_for_exit() != 0
                return friend.output.decode()

        assert "not right" in refusal("Bob", "1", "2", "")
        assert "Ann is taken" in refusal("ann", host.invite, key="Eve")
        assert "Ann is taken" in refusal("Ann", host.invite, key=False)
        assert "20 columns" in refusal("B" * 21, host.invite)
        assert "not right" in refusal("Bob", "1", "2", "3", key="Ann")

        marker, target = home.parent / "ran", f"{LOOPBACK}:{elsewhere.getsockname()[1]}"
        for options, command, words in (
            (["-T"], [], "only the game"),
            (["-tt"], ["touch", str(marker)], "only the game"),
            (["-s"], ["sftp"], "subsystem request failed"),
            (["-W", target], [], "forwarding failed"),
            (
                ["-N", "-oExitOnForwardFailure=yes", "-R", f"{LOOPBACK}:0:{target}"],
                [],
                "forwarding failed",
            ),
        ):
            ran = subprocess.run(
                [*host.ssh_command("Ann", *options), *command],
                input=b"",
                capture_output=True,
                timeout=PATIENCE,
            )
            assert (ran.returncode != 0, words in (ran.stdout + ran.stderr).decode()) == (
                True,
                True,
            ), ran
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()
        assert not marker.exists()
        assert [player.name for player in host.save.players] == ["Ann"]
        host.process.terminate()
        assert host.process.wait(PATIENCE) == 0


def test_a_busy_port_and_a_damaged_key_each_get_a_sentence(home, run):
    with socket.create_server((LOOPBACK, 0)) as busy:
        port = busy.getsockname()[1]
        command = ("host", "--headless", "--listen", LOOPBACK, "--port", port)
        assert run(*command) == (1, "", f"Port {port} is in use: choose another with --port.\n")
        key = home / "ssh_host_key"
        assert key.stat().st_mode & 0o077 == 0
        for damaged in (key.read_bytes()[:150], b"", b"\xff\x00"):
            key.write_bytes(damaged)
            status, out, err = run(*command)
            assert (status, out, err.count("\n"), "is damaged" in err) == (1, "", 1, True)
            assert key.read_bytes() == damaged


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("holdem --seed 1", "A seed would"),
        ("--bots 2", "need a GAME"),
        ("holdem Ann --headless", "use --owner"),
        ("--owner Ann", "needs --headless"),
        ("craps --bots 1", "no computer players"),
        ("holdem --clock 1", "from 5 to 600"),
    ],
)
def test_wrong_usage(run, args, words):
    status, _, err = run("host", *args.split(), "--listen", LOOPBACK, "--port", 0)
    assert (status, words in err) == (2, True)
