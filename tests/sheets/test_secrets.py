"""Code that draws for players is handed nothing that it could leak."""

import gc
from types import FunctionType, ModuleType

import pytest

import kitgen
from kitgen.families.cards.model import Activity, Move, NamedDeal
from kitgen.kit import contents
from kitgen.library.load import library
from kitgen.puzzle.deal import Deal, Outcome
from kitgen.puzzle.replay import Step


def reachable(*roots):
    seen, waiting = {}, list(roots)
    while waiting:
        value = waiting.pop()
        if id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen[id(value)] = value
            waiting += gc.get_referents(value)
    return list(seen.values())


@pytest.mark.parametrize("name", library())
def test_a_players_sheet_can_reach_no_key(monkeypatch, name):
    handed = []

    def spy(write):
        return lambda *arguments: handed.append(arguments) or write(*arguments)

    for sheet in "rules_sheet", "cards_sheet", "mats_sheet", "records_sheet":
        monkeypatch.setattr(contents, sheet, spy(getattr(contents, sheet)))
    kitgen.build(name)
    found = reachable(handed)
    assert len(handed) == 4 and len(found) > 100
    assert not [v for v in found if isinstance(v, Activity | NamedDeal | Deal | Outcome | Step)]
    assert not [v for v in found if isinstance(v, str) and '"deals"' in v]
    # What is cached on the rules must not spell a key out either. The lesson has a few moves.
    assert len([v for v in found if isinstance(v, Move)]) < 60
