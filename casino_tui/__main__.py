"""Where the program starts. It imports nothing until it is ready for Ctrl+C."""

import gc
import sys

_INTERRUPTED = 130
_REPEAT_SECONDS = 0.05


def run() -> None:
    try:
        sys.unraisablehook = _repeat_lost_interrupt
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


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python ignores a Ctrl+C that lands in a finalizer, and every import runs one."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        from signal import SIGINT, raise_signal
        from threading import Timer

        Timer(_REPEAT_SECONDS, raise_signal, [SIGINT]).start()  # At once, it would land here.
    else:
        sys.__unraisablehook__(lost)


def _is_from_interrupt(error: BaseException | None) -> bool:
    """One that lands while a class or a library is being set up comes out as another error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None


if __name__ == "__main__":
    run()
