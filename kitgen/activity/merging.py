"""Lay one table of a file over another."""

from typing import Any


def merge_tables(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = merge_tables(under[key], value) if both_tables else value
    return merged
