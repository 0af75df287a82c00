"""What every table in the save has, whatever its game."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from casino_tui.engine.lazy_schema import model_named
from casino_tui.engine.model import Frozen
from casino_tui.engine.money import Amount
from casino_tui.engine.wallet import Balance

if TYPE_CHECKING:
    from casino_tui.tables.sharing.state import Sharing
else:
    Sharing = Annotated[Any, model_named("casino_tui.tables.sharing.state:Sharing")]


class TableState(Frozen):
    if TYPE_CHECKING:

        @property
        def kind(self) -> str:
            """A field of each subclass, which names it in the save."""

    seed: int | None = None
    since: Amount
    """How many rounds the history held when the table opened."""
    rounds: Amount = 0
    """How many have been finished here."""
    paused: bool = False
    """Set aside, as a tournament is while its people play elsewhere."""
    opener: str | None = None
    """The guest who opened it; None for the casino's own keyboard."""
    sharing: Sharing | None = Field(default=None, exclude_if=lambda value: value is None)
    """At a table that was opened with the door open, which anyone may join or watch."""

    @property
    @abstractmethod
    def game(self) -> str: ...

    @property
    @abstractmethod
    def table_name(self) -> str: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def balance(self) -> Balance:
        """The one that it is played from."""

    @property
    @abstractmethod
    def people(self) -> tuple[str, ...]:
        """The ids of the players at the table."""

    @property
    def staying(self) -> tuple[str, ...]:
        """Its people, less any who have left a shared table and are still being played out."""
        sharing = self.sharing
        return tuple(each for each in self.people if not (sharing and sharing.member(each).leaving))

    @property
    def seated(self) -> int:
        """Computer players too."""
        return len(self.people)

    @property
    def knocked_out(self) -> tuple[str, ...]:
        return ()

    @property
    def past_people(self) -> tuple[str, ...]:
        """The ids of those who have left, and whom the table still names."""
        return self.knocked_out

    @property
    def has_fixed_seats(self) -> bool:
        """Its people cannot take their chips away, so leaving sets it aside."""
        return False

    @property
    @abstractmethod
    def mid_round(self) -> bool:
        """Something is at stake, so the table cannot simply be closed."""

    @property
    @abstractmethod
    def decision(self) -> str:
        """Names what the table is waiting for. It changes once that has been answered."""

    @abstractmethod
    def escrow(self, player: str) -> int:
        """How much of a seated player's balance the table needs held."""

    @abstractmethod
    def funded(self, player: str, funds: int) -> Self:
        """The table in step with what a seated player has for it, which may have been edited.

        Refuses funds that do not cover what they have at stake.
        """

    def renamed(self, player: str, name: str) -> Self:
        return self

    def without(self, player: str) -> Self:
        """With no trace of a deleted player's id."""
        return self
