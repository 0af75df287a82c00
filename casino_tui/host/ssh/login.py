"""One SSH connection, up to the start of its game.

A key that the guest has used before lets them in. Any other is asked to sign, and is then passed
over, so that the client goes on to the code. Only a key that has signed is ever remembered.

asyncssh refuses every kind of forwarding unless a method here allows it, and none does.
"""

import asyncio
import stringprep
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import asyncssh

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import quoted
from casino_tui.host.guests.admission import Credential, WrongCode
from casino_tui.host.guests.hosting import Hosting
from casino_tui.host.ssh.session import SshSession
from casino_tui.protocol.accounts.hosting import LoginKey
from casino_tui.protocol.host_controls import ASK_MY_NAME

MOST_STRANGERS = 32
LOGIN_SECONDS = 300
"""Long enough to ask a friend for the code."""
_IDLE_SECONDS = 20
"""For a connection that has logged in and asks for no game, as `ssh -N` does."""
_MOST_CODES = 3
_MOST_KEYS = 20

_Challenge = tuple[str, str, str, Sequence[tuple[str, bool]]]
_Reply = bool | _Challenge


@dataclass
class SshConnections:
    all: set[asyncssh.SSHServerConnection] = field(default_factory=set)
    strangers: list[asyncssh.SSHServerConnection] = field(default_factory=list)
    """Those that have no game yet, the oldest first."""


class SshLogin(asyncssh.SSHServer):
    def __init__(self, hosting: Hosting, connections: SshConnections) -> None:
        self._hosting, self._admission, self._connections = hosting, hosting.admission, connections
        self._codes_tried = self._keys_tried = 0
        self._name = self._code = self._offered = ""
        self._signed: list[str] = []
        """The fingerprints of the keys that the client has proved that it holds."""
        self._take_answer: Callable[[str], Awaitable[_Reply]] = self._take_code
        self._credential: Credential | None = None
        self._has_session = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        strangers, self._connection = self._connections.strangers, conn
        # `validate_public_key` below is not told whether a key has signed, but this method is.
        self._verify = conn.validate_public_key
        conn.validate_public_key = self._check_key  # type: ignore[method-assign]
        self._allow(LOGIN_SECONDS, "That took too long. Log in again when you have the code.")
        self._connections.all.add(conn)
        strangers.append(conn)
        if len(strangers) > MOST_STRANGERS:  # The oldest, or idlers could shut all out.
            reason = "Too many others are logging in. Try again."
            strangers.pop(0).disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.all.discard(self._connection)
        self._stop_being_a_stranger()

    def begin_auth(self, username: str) -> bool:
        """A client may change its name between tries, and nothing carries over."""
        save = self._hosting.host.save
        # A guest from format 2 was saved under the name less its joiners.
        plain = "".join(char for char in username if not stringprep.in_table_b1(char))
        self._name = plain if save.named(plain) and not save.named(username) else username
        self._signed, self._credential = [], None
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Whether it is worth a signature, which may cost the guest a passphrase."""
        self._keys_tried += 1
        self._offered = key.get_fingerprint()
        if self._keys_tried > 2 * _MOST_KEYS:  # Each is offered, and then signs.
            return False
        if self._name == ASK_MY_NAME and self._admission.holders_of(self._offered):
            return True
        return not self._signed or bool(self._admission.by_key(self._name, self._offered))

    async def _check_key(
        self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes
    ) -> bool:
        is_good = await self._verify(username, alg, key_data, msg, signature)
        if not (is_good and msg):  # With nothing signed, the key is only being offered.
            return is_good
        self._signed.append(self._offered)
        self._credential = self._admission.by_key(self._name, self._offered)
        return self._credential is not None

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> _Challenge:
        if username == ASK_MY_NAME:
            return self._ask("Your name: ", self._take_name)
        return self._ask_for_code()

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> _Reply:
        try:
            if len(responses) != 1:
                raise Refusal("That is not one answer.")
            return await self._take_answer(responses[0])
        except Refusal as refusal:
            return self._turn_away(str(refusal))

    def auth_completed(self) -> None:
        self._allow(_IDLE_SECONDS, "There is only the game here: use plain ssh.")

    def session_requested(self) -> SshSession | bool:
        if self._has_session or self._credential is None:
            return False
        self._has_session = True
        return SshSession(self._hosting, self._credential, self._stop_being_a_stranger)

    def _ask(
        self, prompt: str, take: Callable[[str], Awaitable[_Reply]], remark: str = ""
    ) -> _Challenge:
        self._take_answer = take
        return "", remark, "", [(prompt, True)]

    def _ask_for_code(self, remark: str = "") -> _Challenge:
        return self._ask("Invite code, or your personal code: ", self._take_code, remark)

    async def _take_name(self, typed: str) -> _Reply:
        self._name = typed
        known = (self._admission.by_key(typed, each) for each in self._signed)
        self._credential = next(filter(None, known), None)
        return self._credential is not None or self._ask_for_code()

    async def _take_code(self, typed: str) -> _Reply:
        self._codes_tried += 1
        if self._codes_tried > _MOST_CODES:
            raise Refusal("That is too many tries.")
        try:
            kind = self._admission.check_code(self._name, typed)
        except WrongCode as wrong:
            if self._codes_tried < _MOST_CODES:
                return self._ask_for_code(str(wrong))
            raise
        self._code = typed
        if kind == "personal" and self._signed:  # The machine may be a borrowed one.
            question = "Remember this machine, so that it gets in with no code? [y/N] "
            return self._ask(question, self._take_yes_or_no)
        return await self._admit(remember=True)

    async def _take_yes_or_no(self, typed: str) -> _Reply:
        return await self._admit(remember=typed.strip().casefold() in ("y", "yes"))

    async def _admit(self, *, remember: bool) -> bool:
        key = LoginKey(fingerprint=self._signed[0]) if remember and self._signed else None
        self._credential = await self._admission.by_code(self._name, self._code, key)
        return True

    def _allow(self, seconds: float, reason: str) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._turn_away, reason)

    def _stop_being_a_stranger(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._connection in self._connections.strangers:
            self._connections.strangers.remove(self._connection)

    def _turn_away(self, reason: str) -> bool:
        self._hosting.log(f"Turned away {quoted(self._name)}. {reason}")
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
        return False
