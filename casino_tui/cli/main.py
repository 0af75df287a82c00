"""`casino`: finds the command, and turns whatever stops it into a sentence and an exit status."""

import io
import os
import sys
from types import ModuleType
from typing import NoReturn

import click

from casino_tui.cli.options import display_options
from casino_tui.cli.spelling import spell_readably
from casino_tui.engine.model import Refusal
from casino_tui.engine.words import did_you_mean, printable
from casino_tui.formats.catalog.games import TITLES, find_game
from casino_tui.protocol.accounts.settings import Pace

_COMMANDS = (
    "tour",
    "daily",
    "train",
    "host",
    "ledger",
    "stats",
    "replay",
    "review",
    "export",
    "import",
    "imports",
    "odds",
    "solve",
    "simulate",
    "match",
)
_INTERRUPTED = 130


def _command(name: str) -> click.Command | None:  # noqa: C901
    """Imported on use, so that play starts without NumPy."""
    match name:
        case "tour":
            from casino_tui.cli.tour import command
        case "daily":
            from casino_tui.cli.daily import command
        case "train":
            from casino_tui.cli.train import command
        case "host":
            from casino_tui.cli.host import command
        case "ledger":
            from casino_tui.cli.ledger import command
        case "stats":
            from casino_tui.cli.stats import command
        case "replay":
            from casino_tui.cli.replay import command
        case "review":
            from casino_tui.cli.review import command
        case "export":
            from casino_tui.cli.export import command
        case "import":
            from casino_tui.cli.import_hands import command
        case "imports":
            from casino_tui.cli.imports import command
        case "odds":
            from casino_tui.cli.odds import command
        case "solve":
            from casino_tui.cli.solve import command
        case "simulate":
            from casino_tui.cli.simulate import command
        case "match":
            from casino_tui.cli.match import command
        case _:
            return None
    return command


class _Casino(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*TITLES, *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if command := _command(name):
            return command
        try:
            game = find_game(name)
        except Refusal as refusal:
            if ctx.resilient_parsing or name.startswith("-"):
                return None
            nearest = did_you_mean(name, self.list_commands(ctx))
            if any(each in nearest for each in _COMMANDS):
                ctx.fail(f"There is no command called '{cmd_name}'.{nearest}")
            ctx.fail(str(refusal))
        from casino_tui.cli.play import game_command

        return game_command(game)


@click.group(
    cls=_Casino,
    invoke_without_command=True,
    subcommand_metavar="[GAME | COMMAND] [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="casino-tui", prog_name="casino")
@display_options
@click.pass_context
def casino(ctx: click.Context, pace: Pace | None, ascii_only: bool) -> None:
    """Craps and poker in the terminal, for play money.

    With no command, opens the lobby, or the table that you left unfinished.

    \b
    Examples:
      casino
      casino holdem Ann
      casino draw Ann Bob --bots 2
      casino stats
    """
    if ctx.invoked_subcommand is None:
        from casino_tui.cli.launch import launch

        ctx.exit(launch(pace=pace, ascii_only=ascii_only))


def main() -> NoReturn:
    # Our matrices are small, and NumPy's extra threads would only spin and cost memory.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    _do_without_pydantic_plugins()
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # It was closed before we started.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            spell_readably(stream)
    try:
        status = casino.main(prog_name="casino", standalone_mode=False)
    except click.ClickException as error:
        _stop(error.format_message(), error.exit_code)
    except Refusal as refusal:
        _stop(str(refusal), 1)
    except click.Abort:
        _stop("Stopped.", _INTERRUPTED)
    except OSError as error:
        where = f" ({os.fsdecode(error.filename)})" if error.filename else ""
        _stop(f"{error.strerror or error}{where}.", 1)
    sys.exit(status or 0)


def _do_without_pydantic_plugins() -> None:
    """Even switched off, their loader imports `email` and `zipfile`, for 3% of a launch."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # For the workers.
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)


def _stop(sentence: str, status: int) -> NoReturn:
    click.echo(" ".join(printable(sentence).split()), err=True)
    sys.exit(status)
