"""Turn the schema's complaints into faults an author can fix."""

import contextlib
import copy
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kitgen.activity.schema import TomlTable, json_schema
from kitgen.errors import BadInput
from kitgen.messages import Message, choices, message, nearest
from kitgen.storage.toml_file import Where

# By pydantic's name for the complaint.
_FIXES = {
    "int_type": "value.whole_number",
    "bool_type": "value.true_or_false",
    "string_type": "value.text",
    "list_type": "value.list",
    "model_type": "value.table",
    "greater_than_equal": "value.too_low",
    "less_than_equal": "value.too_high",
    "string_too_long": "value.too_long",
    "too_long": "value.too_many",
    "too_short": "value.too_few",
}

T = TypeVar("T")
File = TypeVar("File", bound=TomlTable)


class Fault(NamedTuple):
    where: Where
    problem: Message
    guessed: bool = False  # checking went on with a value that the author may not have meant


Faults = list[Fault]


def dotted(where: Where) -> str:
    return ".".join(step for step in where if isinstance(step, str))


def fault_in(where: Where, cause: Message) -> Fault:
    """Blame a key for a problem that does not name it."""
    return Fault(where, message("key.faulty", name=dotted(where), cause=cause))


def attempt(where: Where, faults: Faults, read: Callable[[], T]) -> T | None:
    """Read a value, or if it is refused, note that as a fault."""
    try:
        return read()
    except BadInput as error:
        faults.append(fault_in(where, error.problem))
        return None


def validate_file(model: type[File], data: dict[str, Any]) -> tuple[File | None, Faults]:
    """Check the file's shape.

    A faulty file comes back too if the suggested fixes make it whole, so that the
    faults in its meaning can be reported in the same run.
    """
    try:
        return model.model_validate(data), []
    except ValidationError as invalid:
        errors = invalid.errors()
    fixed = copy.deepcopy(data)
    faults = [_explain(model, error, fixed) for error in errors]
    # A misspelt key is one fault, not an unknown key and a missing one.
    faults = [
        fault
        for fault, error in zip(faults, errors, strict=True)
        if error["type"] != "missing" or fault.where[-1] not in _holder(fixed, fault.where)
    ]
    with contextlib.suppress(ValidationError):
        return model.model_validate(fixed), faults
    return None, faults


def _holder(data: Any, where: Where) -> Any:
    for step in where[:-1]:
        data = data[step]
    return data


def _explain(model: type[TomlTable], error: ErrorDetails, fixed: dict[str, Any]) -> Fault:
    """Word one complaint, and make its suggested fix in `fixed`."""
    where, value, context = error["loc"], error["input"], error.get("ctx", {})
    if "item" in context:  # of a list that is checked whole
        where, value = (*where, context["item"]), value[context["item"]]
    holder, last, name = _holder(fixed, where), where[-1], dotted(where)
    if error["type"] == "missing":
        return Fault(where, message("key.missing", name=name))
    if error["type"] == "extra_forbidden":
        known = _known_keys(model, where[:-1])
        del holder[last]
        if len(where) > 1 and last in _known_keys(model, ()):
            return Fault(where, message("key.misplaced", name=name))
        if guess := nearest(str(last), known):
            holder.setdefault(guess, value)
        return Fault(where, message("key.unknown", name=name, choices=choices(last, known)))
    if error["type"] == "literal_error":
        known = re.findall(r"'([^']*)'", context["expected"]) or [context["expected"]]
        guess = nearest(str(value), known)
        holder[last] = guess or known[0]
        problem = message("value.wrong", name=name, value=value, fix=choices(value, known))
        return Fault(where, problem, not guess)
    if len(where) == 1 or where[0] in ("guide", "record", "look"):
        # Prose and labels have no bearing on the rules, so checking can go on without them.
        if last == "title":
            holder[last] = "Untitled"
        elif isinstance(holder, dict):
            del holder[last]
    if error["type"] == "list_type" and isinstance(value, dict):
        return Fault(where, message("key.needs_double_brackets", name=name))
    if error["type"] in _FIXES:
        fix: object = message(_FIXES[error["type"]], **context)
    else:
        fix = context.get("error") or f"{error['msg']}."
    return Fault(where, message("value.wrong", name=name, value=value, fix=fix))


def _known_keys(model: type[TomlTable], where: Where) -> list[str]:
    schema = table = json_schema(model)
    for step in where:
        if isinstance(step, str) and step in table["properties"]:  # and is no language's code
            (name,) = re.findall(r"#/\$defs/(\w+)", str(table["properties"][step]))
            table = schema["$defs"][name]
    return list(table["properties"])
