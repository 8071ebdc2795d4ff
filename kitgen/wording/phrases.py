"""Render the templates. An author's text is only ever a value here, never a template."""

import tomllib
from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from kitgen.files import TEMPLATES

LANGUAGE = "en"


def _listed(items: Iterable[object], joiner: str = "and") -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def _a(noun: str) -> str:
    vowel = noun[0].lower() in "aeiou8" or noun.split()[0] == "11"
    return f"{'an' if vowel else 'a'} {noun}"


def _plural(noun: str, count: int = 2) -> str:
    return noun if count == 1 else noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / LANGUAGE),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        optimized=False,  # each template runs a few times, so compiling it is the greater cost
    )
    environment.filters.update(
        listed=_listed,
        a=_a,
        plural=_plural,
        counted=lambda count, noun: f"{count} {_plural(noun, count)}",
        cap=lambda text: text[:1].upper() + text[1:],
    )
    return environment


@cache
def _labels() -> dict[str, dict[str, str]]:
    return tomllib.loads((TEMPLATES / LANGUAGE / "labels.toml").read_text(encoding="utf-8"))


@cache
def _compiled(text: str) -> Template:
    return _environment().from_string(text)


def label(label_name: str, /, **values: object) -> str:
    """Fill in one short phrase from labels.toml."""
    section, key = label_name.split(".")
    text = _labels()[section][key]
    return " ".join((_compiled(text).render(values) if "{" in text else text).split())


def rendered(template: str, /, **values: object) -> str:
    return _environment().get_template(f"{template}.j2").render(values) + "\n"


def say(template: str, /, **values: object) -> list[str]:
    """Render a template into paragraphs, which blank lines separate."""
    text = rendered(template, **values)
    return [" ".join(part.split()) for part in text.split("\n\n") if part.strip()]
