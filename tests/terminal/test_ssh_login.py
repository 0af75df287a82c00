"""What an SSH client must show to get in. The server is real, and no guest's process starts."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from casino_tui.host import players
from casino_tui.host.guests.admission import with_login
from casino_tui.host.ssh import asyncssh, login
from casino_tui.host.ssh.server import SshServer
from casino_tui.protocol.accounts.hosting import LoginKey
from casino_tui.protocol.logins import GiveCode
from tests.host.guests.evenings import an_evening, with_guests
from tests.terminal.remote import LOOPBACK

KEYS = {name: asyncssh.generate_private_key("ssh-ed25519") for name in ("own", "other", "locked")}


class Person(asyncssh.SSHClient):
    def __init__(self, answers):
        self.answers, self.prompts = list(answers), []

    def kbdint_auth_requested(self):
        return ""

    async def kbdint_challenge_received(self, name, instructions, lang, prompts):
        self.prompts += [prompt for prompt, _ in prompts]
        if self.answers == [None]:
            await asyncio.Event().wait()
        return [self.answers.pop(0)] if self.answers else None


def key_pair(name):
    [pair] = asyncssh.load_keypairs([KEYS[name]])
    if name == "locked":  # It is offered, but what it signs is no proof.
        pair.sign = asyncssh.load_keypairs([KEYS["other"]])[0].sign
    return pair


@asynccontextmanager
async def serving(tmp_path, save=None):
    async with an_evening(save or with_guests("Bob")) as evening:
        server = SshServer(tmp_path, LOOPBACK, 0)
        evening.hosting.doors = [server]
        await server.open(evening.hosting)

        async def log_in(name, keys, *answers):
            """Gives what was asked."""
            person = Person(answers)
            async with asyncssh.connect(
                *(LOOPBACK, evening.hosting.directions.ssh.port),
                username=name,
                client_keys=[*map(key_pair, keys)] or None,
                client_factory=lambda: person,
                known_hosts=None,
                config=None,
                agent_path=None,
            ):
                return [prompt.split()[0] for prompt in person.prompts]

        evening.log_in, evening.invite = log_in, evening.host.save.hosting.invite
        yield evening


def remembered(evening, name):
    known = evening.host.save.hosting.login(evening.id_of(name))
    return [each for each, key in KEYS.items() if known.has_key(key.get_fingerprint())]


async def test_only_a_key_that_has_signed_is_remembered(tmp_path):
    async with serving(tmp_path) as evening:
        assert await evening.log_in("Cy", ["locked", "own"], evening.invite) == ["Invite"]
        assert remembered(evening, "Cy") == ["own"]
        assert await evening.log_in("Cy", ["locked", "other", "own"]) == []
        await evening.log_in("Di", ["locked"], evening.invite)
        assert remembered(evening, "Di") == []
        assert evening.id_of("Di") in evening.hosting.admission.untold_codes


async def test_a_guest_with_many_keys_still_comes_to_the_code(tmp_path):
    async with serving(tmp_path) as evening:
        assert await evening.log_in("Cy", ["other"] * 30, evening.invite) == ["Invite"]


async def test_a_personal_code_asks_before_it_remembers_the_machine(tmp_path):
    async with serving(tmp_path) as evening:
        code = (await evening.ask(None, GiveCode(evening.id_of("Bob")))).code
        assert await evening.log_in("Bob", ["other"], code, "") == ["Invite", "Remember"]
        with pytest.raises(asyncssh.PermissionDenied):
            await evening.log_in("Bob", ["other"])
        await evening.log_in("Bob", ["own"], code, " Y")
        assert remembered(evening, "Bob") == ["own"]


@pytest.mark.parametrize("name", ["Bob🎲", "דני2", "O'Brien", "علی\u200cرضا"])
async def test_any_allowed_name_has_a_way_in(tmp_path, name):
    async with serving(tmp_path) as evening:
        assert await evening.log_in("join", ["own"], name, evening.invite) == ["Your", "Invite"]
        assert evening.host.save.players[-1].name == name
        assert await evening.log_in("join", ["other", "own"], name) == ["Your"]
        assert await evening.log_in(name, ["own"]) == []
        with pytest.raises(asyncssh.PermissionDenied):
            await evening.log_in("join", ["own"], "Bob")


async def test_a_guest_who_was_saved_without_a_joiner_keeps_their_line(tmp_path):
    save = players.create_guest(with_guests(), "علیرضا")
    key = LoginKey(fingerprint=KEYS["own"].get_fingerprint())
    save = with_login(save, save.players[0].id, lambda login: login.with_key(key))
    async with serving(tmp_path, save) as evening:
        assert await evening.log_in("علی\u200cرضا", ["own"]) == []


async def test_a_slow_answer_has_minutes_and_then_gets_a_reason(tmp_path, monkeypatch):
    assert login.LOGIN_SECONDS >= 300
    monkeypatch.setattr(login, "LOGIN_SECONDS", 0)
    async with serving(tmp_path) as evening:
        with pytest.raises(asyncssh.DisconnectError, match="took too long"):
            await evening.log_in("Cy", [], None)
