"""Text that runs leftwards, and letters that differ by country."""

import pytest

from kitgen.art.shaping import guess_han_language, shape_text
from kitgen.text import compose_accents


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("علي Ali (2)", "Ali (2) يلع"),
        ("ضع A3 على B4.", ".B4 ىلع A3 عض"),
        ("بالترتيب 4، 3، 2", "2 ،3 ،4 بيترتلاب"),
        ("من A1، B2", "B2 ،A1 نم"),
        ("أضف --mono", "--mono فضأ"),
    ],
)
def test_arabic_is_seen_in_the_right_order(written, seen):
    assert shape_text(written, False, None, True).visual == seen


@pytest.mark.parametrize(
    ("name", "language"),
    [("王小明", "zh-Hans"), ("陳美玲", "zh-Hant"), ("山田 直子", "ja"), ("直子さん", "ja")],
)
def test_a_name_gets_its_countrys_forms(name, language):
    assert guess_han_language(name) == language


def test_those_forms_differ_and_a_compatibility_ideograph_is_kept():
    chinese, japanese = (shape_text(name, False, None) for name in ("直", "直 の"))
    assert not japanese.outline.startswith(chinese.outline)
    assert compose_accents("\ufa19田 Jose\u0301") == "\ufa19田 José"
