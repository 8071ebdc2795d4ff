"""Code that draws for players is handed nothing that it could leak."""

import gc
from types import FunctionType, ModuleType

import pytest

from kitgen.families.cards.model import Move
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import library, load
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import Deal, Outcome, Step
from kitgen.puzzle.game import Activity, NamedDeal


def reachable(*roots):
    seen, waiting = {}, list(roots)
    while waiting:
        value = waiting.pop()
        if id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen[id(value)] = value
            waiting += gc.get_referents(value)
    return list(seen.values())


@pytest.mark.parametrize("name", library())
def test_a_players_sheet_can_reach_no_key(name):
    kit = kit_contents(load(name), name, DealRequest(), PrintOptions(slides=True))
    parts = [part for part in kit.plan if part.sheet.audience != "host"]
    handed = [kit.given_to(part, {}) for part in parts]
    for part, given in zip(parts, handed, strict=True):
        list(part.sheet.write(given).sections)
    found = reachable(handed)
    assert len(handed) == 5 and len(found) > 100
    assert not [v for v in found if isinstance(v, Activity | NamedDeal | Deal | Outcome | Step)]
    assert not [v for v in found if isinstance(v, str) and '"deals"' in v]
    # What is cached on the rules must not spell a key out either. The lesson has a few moves.
    assert len([v for v in found if isinstance(v, Move)]) < 60
