"""Turn the schema's complaints into faults an author can mend."""

import contextlib
import copy
import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kitgen.activity.schema import ActivityFile, json_schema
from kitgen.errors import choose_from, nearest, quoted
from kitgen.tomlfile import Where

_MENDS = {
    "int_type": "Write a whole number, with no quotes.",
    "bool_type": "Write true or false, with no quotes.",
    "string_type": 'Write it as text in "quotes".',
    "list_type": "Write it as a list in [square brackets].",
    "model_type": "Write it as a table of keys and values.",
    "greater_than_equal": "The least allowed is {ge}.",
    "less_than_equal": "The limit is {le}.",
    "string_too_long": "The limit is {max_length} characters.",
    "too_long": "The limit is {max_length} entries.",
    "too_short": "Give at least {min_length}.",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Fault:
    where: Where
    text: str
    guessed: bool = False  # checking went on with a value that the author may not have meant


def dotted(where: Where) -> str:
    return ".".join(step for step in where if isinstance(step, str))


def validated(data: dict[str, Any]) -> tuple[ActivityFile | None, list[Fault]]:
    """Check the file's shape.

    A faulty file comes back too if the suggested mends make it whole, so that the
    faults in its meaning can be reported in the same run.
    """
    try:
        return ActivityFile.model_validate(data), []
    except ValidationError as invalid:
        errors = invalid.errors()
    mended = copy.deepcopy(data)
    faults = [_explain(error, mended) for error in errors]
    # A misspelt key is one fault, not an unknown key and a missing one.
    faults = [
        fault
        for fault, error in zip(faults, errors, strict=True)
        if error["type"] != "missing" or fault.where[-1] not in _holder(mended, fault.where)
    ]
    with contextlib.suppress(ValidationError):
        return ActivityFile.model_validate(mended), faults
    return None, faults


def _holder(data: Any, where: Where) -> Any:
    for step in where[:-1]:
        data = data[step]
    return data


def _explain(error: ErrorDetails, mended: dict[str, Any]) -> Fault:
    """Word one complaint, and make its suggested mend in `mended`."""
    where, value, context = error["loc"], error["input"], error.get("ctx", {})
    holder, last, name = _holder(mended, where), where[-1], dotted(where)
    if error["type"] == "missing":
        return Fault(where, f"{name} is missing. Add it.")
    if error["type"] == "extra_forbidden":
        known = _known_keys(where[:-1])
        del holder[last]
        if len(where) > 1 and last in _known_keys(()):
            return Fault(
                where, f"{quoted(name)} is in the wrong place. Move it above the first [table]."
            )
        if guess := nearest(str(last), known):
            holder.setdefault(guess, value)
        return Fault(where, f"{quoted(name)} is not a key. {choose_from(str(last), known)}")
    if error["type"] == "literal_error":
        known = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
        guess = nearest(str(value), known)
        holder[last] = guess or known[0]
        return Fault(
            where, f"{name} is {quoted(value)}. {choose_from(str(value), known)}", not guess
        )
    if len(where) == 1 or where[0] in ("guide", "record"):
        # Prose and labels have no bearing on the rules, so checking can go on without them.
        if last == "title":
            holder[last] = "Untitled"
        elif isinstance(holder, dict):
            del holder[last]
    if error["type"] == "list_type" and isinstance(value, dict):
        return Fault(
            where, f"{name} is a list of blocks. Head each with double brackets: [[{name}]]."
        )
    mend = _MENDS.get(error["type"], "").format(**context) or f"{error['msg']}."
    return Fault(where, f"{name} is {quoted(value)}. {mend}")


def _known_keys(where: Where) -> list[str]:
    schema = table = json_schema()
    for step in where:
        if isinstance(step, str):
            (name,) = re.findall(r"#/\$defs/(\w+)", str(table["properties"][step]))
            table = schema["$defs"][name]
    return list(table["properties"])
