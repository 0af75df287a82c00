"""Turns a validation error into a sentence that names the key and what is allowed."""

from typing import Any

from pydantic import ValidationError

from casino_tui.engine.words import printable, quoted

# Pydantic's names for these are Python's, which mean nothing to someone editing a file.
_SHAPES = {
    "tuple_type": "a list in brackets",
    "list_type": "a list in brackets",
    "dict_type": "a group of keys",
    "model_type": "a group of keys",
}
_MOST_LISTED = 50_000  # Listing more, just to name the first, would take too much memory.


def first_error(error: ValidationError) -> str:
    """Such as `'players.0.chips' should be a valid integer, not 'many'.`"""
    if error.error_count() > _MOST_LISTED:
        return f"It has {error.error_count():,} values that are wrong or missing."
    problems = error.errors(include_url=False)
    # A misspelt key is also a missing one, and the misspelling is what helps.
    problem = next((each for each in problems if each["type"] == "extra_forbidden"), problems[0])
    key = "'" + printable(".".join(map(str, problem["loc"])))[:120] + "'"
    subject, found = key if problem["loc"] else "It", _found(problem["input"])
    match problem["type"]:
        case "missing":
            return f"{key} is missing."
        case "extra_forbidden":
            return f"{key} is not a key here."
        case "value_error":
            reason = str(problem["ctx"]["error"])
            return f"{key} is wrong. {reason}" if problem["loc"] else reason
        case kind if kind in _SHAPES:
            return f"{subject} should be {_SHAPES[kind]}{found}."
    _, should, rest = problem["msg"].replace(" after validation", "").partition("should ")
    if should:
        return f"{subject} should {rest}{found}."
    return f"{subject} is wrong: {printable(problem['msg'])}."


def _found(value: Any) -> str:
    if isinstance(value, dict | list | tuple):
        return ""
    return f", not {quoted(value) if isinstance(value, str) else str(value)[:40]}"
