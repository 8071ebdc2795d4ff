import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen.storage.package_data import language_codes
from kitgen.wording import captions
from kitgen.wording.captions import read_deal_name
from kitgen.wording.language import load_language


@pytest.mark.parametrize(
    "text",
    [
        "Deal 445501",
        "deal #445501",
        "DEAL#445501",
        "Deal: 445,501",
        "Donne n° 445\u202f501",
        "Auslage Nr. 445.501",
        "#445501",
        " 445 501\n",
        "٤٤٥٬٥٠١",
        "\u202b445501 التوزيعة\u202c",
        "Puzzle 3 · Deal 445501",
    ],
)
def test_a_number_is_read_however_it_was_copied(text):
    assert read_deal_name(text) == "445501"


@given(
    st.sampled_from(language_codes()), st.sampled_from(["7", "Classic", "Deal", "Deal-2", "no2"])
)
def test_every_languages_caption_gives_back_the_name(code, name):
    assert (
        read_deal_name(load_language(code).say("sheet.deal", name=name))
        == name
        == read_deal_name(name)
    )


@pytest.mark.parametrize("text", ["12,34", "1 2", "1.5", "1,234.567", "Deal 1 2", "Group 2", ""])
def test_what_is_not_one_deal_is_left_to_be_refused(text):
    assert read_deal_name(text) == text


def test_a_plain_deal_opens_no_catalogue(monkeypatch):
    monkeypatch.delattr(captions, "load_language")
    assert [*map(read_deal_name, ["445,501", "445 501", "classic"])] == [
        "445501",
        "445501",
        "classic",
    ]


def test_key_takes_a_deal_as_it_is_printed(run):
    said = run("key", "descending-colour-columns", "--deal", "Deal 55,569").stdout
    assert said.startswith("Deal 55569: solved")
