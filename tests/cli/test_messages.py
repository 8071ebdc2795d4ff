"""Messages, which share their gaps, plurals and lists with the sheets."""

import pickle
import re
from html import unescape

import pytest
from jinja2 import Environment, FileSystemLoader

from kitgen.browser.form import WORDS
from kitgen.errors import BadInput
from kitgen.messages import FieldName, catalogue, format_message, message, message_grammar
from kitgen.messages.grammar import GAP
from kitgen.printing.options import OPTIONS
from kitgen.storage.package_data import TEMPLATES
from kitgen.wording.maker_labels import CONTROLS

MANY = ", ".join(map(str, range(20)))


@pytest.mark.parametrize(
    ("template", "fact", "expected"),
    [
        ("{it}", ["a", 2], "a, 2"),
        ("{it:typed}", "{it} ¶\n", '"{it} ¶ "'),
        ("{it:typed}", ["a"], "['a']"),
        ("{it:typed}", "x" * 61, f'"{"x" * 57}..."'),
        ("{it:each:or}", ["a", True, FieldName("one_pdf")], '"a" or true or --one-pdf'),
        ("{it:lines}", [message("count.copy", count=n) for n in (1, 21)], "1 copy\n21 copies"),
        ("{it:rows}", [3], "row 3"),
        ("{it:rows}", list(range(23)), f"rows {MANY} and 3 more"),
        ("{it:thousands} {it:hex}", 1234, "1,234 04D2"),
        ("{flag:deals} {flag:no_keys} {it}", "x", "--deals --no-keys x"),
    ],
)
def test_a_messages_gaps_take_their_forms(template, fact, expected):
    told = message("page.deal", it=fact)
    assert format_message(told, instead={"page.deal": template}) == expected


def test_every_gap_is_well_formed_and_asks_for_a_form_that_exists():
    grammar = message_grammar()
    known = {
        form for kind in ("lists", "counted", "formats", "functions") for form in grammar[kind]
    }
    for table in *catalogue().values(), WORDS["override"]:
        for entry in table.values():
            for template in [entry] if isinstance(entry, str) else entry.values():
                assert not re.search(r"[{}]|<\w+>", GAP.sub("", template)), template
                for name, forms in GAP.findall(template):
                    assert name == "flag" or known.issuperset(forms.split(":")[1:]), template


def test_the_maker_shows_every_label_that_a_message_or_a_sheet_quotes():
    maker = Environment(loader=FileSystemLoader(TEMPLATES / "site")).get_template("maker.html")
    page = unescape(maker.render(print_options=OPTIONS, say=str, entries={}, languages={}))
    assert not [label for label in CONTROLS.values() if f">{label}" not in page]


def test_an_error_can_pass_between_processes():
    error = pickle.loads(pickle.dumps(BadInput(message("page.which_round", field="round"))))
    assert (str(error), error.problem.field) == ("Choose a round.", "round")
