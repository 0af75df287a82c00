"""Where the program starts. It imports nothing until it is ready for Ctrl+C."""

import gc
import sys

_INTERRUPTED = 130


def run() -> None:
    try:
        gc.disable()  # Importing makes no garbage, so looking for some would only slow the start.
        from casino_tui.cli.main import main

        gc.freeze()
        gc.enable()
        main()
    except (KeyboardInterrupt, Exception) as error:
        if not _is_from_interrupt(error):
            raise
        print("Stopped.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


def _is_from_interrupt(error: BaseException | None) -> bool:
    """One that lands while a class or a library is being set up comes out as another error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


if __name__ == "__main__":
    run()
