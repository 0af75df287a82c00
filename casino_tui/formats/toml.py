"""Parses TOML as people type it, with exact decimals."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import printable

# Word processors curl quotes and put in no-break spaces, and TOML takes neither.
_STRAIGHTENED = str.maketrans("“”‘’\u00a0", "\"\"'' ")


def parse_toml(text: str, source: str, first_line: int = 1) -> dict[str, Any]:
    """`source` is the subject of a refusal, and `first_line` is where the text starts in it."""
    try:
        try:
            return tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_STRAIGHTENED), parse_float=Decimal)
    except RecursionError:
        raise Refusal(f"{source} is nested too deeply to read.") from None
    except tomllib.TOMLDecodeError as error:
        why = re.sub(r"(?<=at line )\d+", lambda at: str(int(at[0]) + first_line - 1), str(error))
        raise Refusal(f"{source} is not valid TOML: {printable(why[-200:])}.") from None
    except (ValueError, ArithmeticError):
        raise Refusal(f"{source} holds a number too large to read.") from None
