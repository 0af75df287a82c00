"""Reads a TOML file into a model, or says which file and key are wrong."""

import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from casino_tui.engine.model import Refusal
from casino_tui.engine.money import parse_dollars
from casino_tui.engine.words import did_you_mean, listed, quoted
from casino_tui.formats.mistakes import first_mistake
from casino_tui.formats.text import KB, read_text

LARGEST_FILE = 64 * KB

# Word processors curl quotes and put in no-break spaces, and TOML takes neither.
_STRAIGHTENED = str.maketrans("“”‘’\u00a0", "\"\"'' ")

Model = TypeVar("Model", bound=BaseModel)

Dollars = Annotated[int, BeforeValidator(lambda typed: parse_dollars(str(typed)))]
"""Written as `5`, `0.25` or `"$1,000"`; held as cents."""


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, LARGEST_FILE)
    try:
        try:
            return tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_STRAIGHTENED), parse_float=Decimal)
    except RecursionError:
        raise Refusal(f"{path} is nested too deeply to read.") from None
    except ValueError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None


def validated(model: type[Model], values: dict[str, Any], path: Path) -> Model:
    for key in values:
        if key not in model.model_fields:
            raise Refusal(
                f"{path}: {quoted(key)} is not a key here.{did_you_mean(key, model.model_fields)} "
                f"The keys are {listed(model.model_fields)}."
            )
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Refusal(f"{path}: {first_mistake(error)}") from None
