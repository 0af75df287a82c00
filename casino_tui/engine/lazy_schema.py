"""Fields whose models are imported, and their schemas built, only when a value turns up.

So a launch pays only for the game that is being played.
"""

from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

from pydantic import BaseModel, GetPydanticSchema
from pydantic_core import core_schema

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import listed, quoted


def stored_as(read: Callable[[Any], Any], write: Callable[[Any], BaseModel]) -> GetPydanticSchema:
    """Annotates a value that is stored as another model. Neither's schema is built for it."""

    def written(value: Any) -> BaseModel:
        model = write(value)
        type(model).model_rebuild()  # Does nothing once the schema exists.
        return model

    return GetPydanticSchema(
        lambda _source, _handler: core_schema.no_info_plain_validator_function(
            read, serialization=core_schema.plain_serializer_function_ser_schema(written)
        )
    )


def model_named(name: str) -> GetPydanticSchema:
    """Annotates a value of the model named `module:Class`."""
    return stored_as(lambda value: resolve_name(name).model_validate(value), lambda model: model)


def model_by_kind(models: Mapping[str, str]) -> GetPydanticSchema:
    """Annotates a value whose `kind` picks its model from `models`, each named `module:Class`."""

    def validated(value: Any) -> BaseModel:
        if isinstance(value, BaseModel):
            return value
        if not isinstance(value, dict):
            raise Refusal("It should be a group of keys.")
        kind = value.get("kind")
        if not isinstance(kind, str) or kind not in models:
            raise Refusal(f"Its 'kind' should be {listed(map(quoted, models), 'or')}.")
        model: type[BaseModel] = resolve_name(models[kind])
        try:
            return model.model_validate(value)
        except (ArithmeticError, LookupError):
            # Checking a table runs the engine, on rules that no table file could have given it.
            raise Refusal("No game can be played by its rules.") from None

    return stored_as(validated, lambda model: model)
