"""Options that several commands take."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from casino_tui.accounts.settings import PACES

Command = TypeVar("Command", bound=Callable[..., Any])


def display_options(command: Command) -> Command:
    """`--pace` and `--ascii`, which hold for this run and are not remembered."""
    pace = click.option(
        "--pace", type=click.Choice(PACES, case_sensitive=False), help="How fast the table moves."
    )
    ascii_only = click.option(
        "--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only."
    )
    return pace(ascii_only(command))
