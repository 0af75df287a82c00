"""What every open table has, whatever its game."""

from abc import abstractmethod
from typing import Self

from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount
from casino_tui.store.player import Player


class Sitting(Frozen):
    """Some people's stay at one table."""

    seed: int | None = None
    since: Amount
    """How many rounds the history held when they sat down."""

    @property
    @abstractmethod
    def game(self) -> str: ...

    @property
    @abstractmethod
    def table_name(self) -> str: ...

    @property
    @abstractmethod
    def people(self) -> tuple[str, ...]:
        """The ids of the players at the table."""

    @property
    @abstractmethod
    def mid_round(self) -> bool:
        """Something is at stake, so the table cannot simply be closed."""

    @abstractmethod
    def renamed(self, player: str, name: str) -> Self: ...

    def funded(self, player: Player) -> Self:
        """The table in step with a seated player's balance, which may have been edited.

        Refuses a balance that does not cover what they have at stake.
        """
        return self
