"""Turns a validation error into a sentence that names the key and what is allowed."""

from typing import Any

from pydantic import ValidationError

from casino_tui.engine.words import printable, quoted


def first_mistake(error: ValidationError) -> str:
    """Such as `'players.0.chips' should be a valid integer, not 'many'.`"""
    mistakes = error.errors(include_url=False)
    # A misspelt key is also a missing one, and the misspelling is what helps.
    mistake = next((each for each in mistakes if each["type"] == "extra_forbidden"), mistakes[0])
    key = "'" + printable(".".join(map(str, mistake["loc"])))[:120] + "'"
    match mistake["type"]:
        case "missing":
            return f"{key} is missing."
        case "extra_forbidden":
            return f"{key} is not a key here."
        case "value_error":
            reason = str(mistake["ctx"]["error"])
            return f"{key} is wrong. {reason}" if mistake["loc"] else reason
    _, should, rest = mistake["msg"].partition("should ")
    if should:
        return f"{key if mistake['loc'] else 'It'} should {rest}{_found(mistake['input'])}."
    return f"{key} is wrong: {printable(mistake['msg'])}."


def _found(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        return ""
    return f", not {quoted(value) if isinstance(value, str) else str(value)[:40]}"
