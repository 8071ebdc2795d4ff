"""Check the values of a request."""

from kitgen.errors import BadInput
from kitgen.messages import FieldName, message


def check_number(field: str, value: object, least: int, most: int | None = None) -> None:
    """Refuse a request's number unless it is whole and in range, or was not given."""
    if value is None or (type(value) is int and least <= value <= (most or value)):
        return
    code = "request.out_of_range" if most else "request.too_low"
    raise BadInput(
        message(code, field=field, name=FieldName(field), value=value, least=least, most=most)
    )
