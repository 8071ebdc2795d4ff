"""The kinds of puzzle. Only this module names them, and it loads each when first needed."""

from importlib import import_module

from kitgen.errors import bad_input
from kitgen.messages import choices
from kitgen.puzzle.family import Family

# By the name that an activity file gives: the module that has its FAMILY.
FAMILIES = {
    name: f"kitgen.families.{name}.family"
    for name in ("cards", "boards", "crossings", "jugs", "flips", "tubes")
}


def load_family(name: object) -> Family:
    if not (isinstance(name, str) and name in FAMILIES):
        fix = choices(name, FAMILIES)
        raise bad_input("value.wrong", name="family", value=name, fix=fix)
    family: Family = import_module(FAMILIES[name]).FAMILY
    return family
