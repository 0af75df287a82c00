"""Keeps a model's schema out of the save's until a value of that model turns up."""

from collections.abc import Callable
from typing import Any, get_args

from pydantic import BaseModel, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from casino_tui.engine.model import Refusal
from casino_tui.engine.words import listed, quoted


def _schema(source: Any, _handler: object) -> CoreSchema:
    models: tuple[type[BaseModel], ...] = get_args(source) or (source,)

    def validated(value: Any) -> BaseModel:
        if isinstance(value, models):
            return value
        try:
            return _model_for(value, models).model_validate(value)
        except (ArithmeticError, LookupError):
            # Checking a table runs the engine, on rules that no table file could have given it.
            raise Refusal("No game can be played by its rules.") from None

    return _opaque(validated, lambda model: model)


def _opaque(read: Callable[[Any], Any], write: Callable[[Any], BaseModel]) -> CoreSchema:
    def written(value: Any) -> BaseModel:
        model = write(value)
        type(model).model_rebuild()  # Does nothing once the schema exists.
        return model

    return core_schema.no_info_plain_validator_function(
        read, serialization=core_schema.plain_serializer_function_ser_schema(written)
    )


def _model_for(value: Any, models: tuple[type[BaseModel], ...]) -> type[BaseModel]:
    if len(models) == 1 or not isinstance(value, dict):
        return models[0]
    kinds = {model.model_fields["kind"].default: model for model in models}
    for kind, model in kinds.items():
        if value.get("kind") == kind:
            return model
    raise Refusal(f"Its 'kind' should be {listed(map(quoted, kinds), 'or')}.")


def stored_as(read: Callable[[Any], Any], write: Callable[[Any], BaseModel]) -> GetPydanticSchema:
    """Annotates a value that is stored as another model. Neither's schema is built for it."""
    return GetPydanticSchema(lambda _source, _handler: _opaque(read, write))


ON_USE = GetPydanticSchema(_schema)
"""Annotates a model, or a union told apart by `kind`, so a launch builds only the open game's."""
