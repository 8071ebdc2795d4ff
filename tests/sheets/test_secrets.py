"""Code that draws for players is handed nothing that it could leak."""

import gc
from types import FunctionType, ModuleType

import pytest
from pages import ENGLISH

from kitgen.art.picture import Inset
from kitgen.art.style import Style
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


@pytest.mark.parametrize("name", ["descending-colour-columns", "frogs-and-toads"])
def test_a_move_that_a_slide_asks_about_is_neither_crossed_out_nor_played(name):
    game, style = load(name).game, Style(ENGLISH, mono=True)
    scenes = game.family.teaching.quiz_scenes(style, game)
    for scene in scenes:
        asked = scene.draw(20, "accent")
        assert asked.width < 60  # one position, with no result beside it
        assert scene.is_allowed or count_shapes(asked) == count_shapes(scene.draw(20, "no")) - 2


def count_shapes(picture):
    return sum(count_shapes(m.picture) if isinstance(m, Inset) else 1 for m in picture.marks)
