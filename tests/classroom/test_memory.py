"""A class knows its pupils by id, whatever lists come and go. No page is drawn here."""

from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from kitgen.activity.level import LEVELS
from kitgen.classroom.class_file import on_list
from kitgen.classroom.pupils import apply_list, roster_of
from kitgen.commands.roster import RosterRequest, pupils_from_list
from kitgen.errors import BadInput
from kitgen.messages import format_message
from kitgen.roster.entries import Entry, Roster
from kitgen.roster.plain_list import plain_list_text

PLAIN = "name,level,group,apart,print,language"
CLASS = [
    PLAIN,
    "Ada Okoro,hard,,Ben Li,,",
    "Ben Li,medium,,,large,uk",
    "Cy Young,,,,,",
    "Di Ng,,,,,",
]


def read(lines, known=(), **ways):
    Path("list.csv").write_text("\n".join(lines), encoding="utf-8")
    return pupils_from_list(RosterRequest(Path("list.csv")), known, **ways)


def after(*lists):
    pupils = []
    for lines in lists:
        pupils, _, _, doubts = read(lines, pupils)
        assert not doubts
    return pupils


def plain(pupils):
    return plain_list_text(roster_of(pupils).entries).splitlines()


def test_a_pupil_who_is_away_comes_back_with_everything():
    whole = after(CLASS)
    without = [line for line in plain(whole) if not line.startswith("Ben")]
    away = after(CLASS, without)
    assert "Ben" not in "".join(plain(away))
    for back in (
        [*plain(away), "Ben Li,,,,,,"],
        ["Name", "Ada Okoro", "Cy Young", "Di Ng", "ben li"],
    ):
        ada, *_, ben = read(back, away).pupils
        assert (ben.id, ben.level, ben.print, ben.language) == (2, "medium", "large", "uk")
        assert ada.apart == (2,) and ben.on_list


def test_a_row_typed_for_a_pupil_who_is_back_can_be_used_week_after_week():
    without = [line for line in plain(after(CLASS)) if not line.startswith("Ben")]
    typed = [*plain(after(CLASS, without)), "Ben Li,,,,,,"]
    ada, *_, ben = pupils = after(CLASS, without, typed, typed, typed)
    assert (ada.apart, ben.language) == ((2,), "uk")
    # Once kitgen has written his row, the host has seen his needs, and can end them.
    ended = [line.replace(",uk,", ",,").replace(",Ben Li,", ",,") for line in plain(pupils)]
    ada, *_, ben = read(ended, pupils).pupils
    assert (ada.apart, ben.language, ben.print) == ((), None, "large")


def test_a_newcomer_who_is_given_a_leavers_number_is_not_that_leaver():
    without = [line for line in plain(after(CLASS)) if not line.startswith("Ben")]
    typed = [*plain(after(CLASS, without)), "Zara Quist,,,,,,2"]
    ada, _, _, zara, ben = after(CLASS, without, typed, typed)
    assert (zara.id, zara.language, ada.apart, ben.on_list) == (5, None, (2,), False)


def test_a_list_changes_only_what_it_has_a_column_for():
    names = ["Di Ng", "Cy Young", "Ben Li", "Ada Okoro"]
    assert after(CLASS, ["Name", *names]) == after(CLASS)[::-1]
    _, _, ben, ada = after(CLASS, ["Name,Level", *(f"{name},easy" for name in names)])
    assert (ben.level, ben.language, ada.apart) == ("easy", "uk", (2,))
    _, _, ben, ada = after(CLASS, [PLAIN, *(f"{name},,,,," for name in names)])
    assert (ben.level, ben.language, ada.apart) == (None, None, ())


def test_a_corrected_name_is_the_same_pupil_and_outlasts_the_next_export():
    corrected = [line.replace("Ben Li,medium", "Benji Lee,medium") for line in plain(after(CLASS))]
    export = ["Name", "Ada Okoro", "Ben Li", "Cy Young", "Di Ng"]
    ada, ben, *rest = after(CLASS, corrected, export)
    assert (ben.id, ben.name, ben.language, ada.apart, len(rest)) == (2, "Benji Lee", "uk", (2,), 2)


def test_with_no_id_a_near_spelling_is_a_doubt_and_a_far_one_a_joiner():
    near = read(["Name", "Ada Okorro", "Ben Li", "Cy Young", "Ed Roy"], after(CLASS))
    assert [doubt.facts for doubt in near.doubts] == [{"was": "Ada Okoro", "now": "Ada Okorro"}]
    assert [(p.id, p.on_list) for p in near.pupils] == [
        *((n, True) for n in (1, 2, 3, 5)),
        (4, False),
    ]


SAMS = ["Name,Student ID,Large print", "Sam Lee,S71,yes", "Sam Lee,S92,no", "Ada Okoro,S13,no"]


def test_namesakes_are_told_apart_by_the_schools_ids():
    turned = after(SAMS, [SAMS[0], *SAMS[:0:-1]])
    assert [(p.name, p.print) for p in turned[1:]] == [("Sam Lee (2)", None), ("Sam Lee", "large")]
    stays, _, leaves = after(SAMS, ["Name,Student ID", "Sam Lee,S92", "Ada Okoro,S13"])
    assert (stays.id, stays.name, stays.print, leaves.on_list) == (2, "Sam Lee", None, False)
    third = after(SAMS, ["Name,Student ID", "Sam Lee,S55", "Sam Lee,S92", "Ada Okoro,S13"])[0]
    assert (third.id, third.print) == (4, None)


def test_a_namesake_who_was_away_gets_their_own_name_back():
    pupils = after(SAMS, [SAMS[0], *SAMS[2:]], [SAMS[0], *SAMS[:0:-1]])
    assert {pupil.id: pupil.name for pupil in pupils[1:]} == {1: "Sam Lee", 2: "Sam Lee (2)"}


def test_the_schools_ids_come_through_the_plain_list(run):
    Path("export.csv").write_text("\n".join(SAMS))
    lines = run("roster", "export.csv", "--csv").stdout.splitlines()
    stays, *_ = after(lines, ["Name,Student ID", "Sam Lee,S92", "Ada Okoro,S13"])
    assert (stays.id, stays.print) == (2, None)


def test_whatever_a_list_ends_is_named():
    rows = ["Ada Okoro,easy,,,,", "Ben Li,medium,,,,uk", *CLASS[3:]]
    (told,) = read([PLAIN, *rows], after(CLASS)).changes
    assert format_message(told) == (
        "Changed by this list: Ada Okoro (level is easy, not hard; no longer apart from Ben Li), "
        "Ben Li (print is no longer large)."
    )


def test_where_nothing_tells_namesakes_apart_kitgen_asks():
    with pytest.raises(BadInput, match="more pupils named Sam Lee"):
        read(["Name", "Sam Lee", "Ada Okoro"], after(SAMS))
    assert after(SAMS, ["Name", "Sam Lee", "Ada Okoro", "Sam Lee"])[0].print == "large"
    both_away = read(["Name", "Ada Okoro"], after(SAMS), replacing=True).pupils
    assert read(["Name", "Ada Okoro", "Sam Lee"], both_away).doubts[0].code == "class.namesakes"
    swapped = ["Name,Large print", "Sam Lee,no", "Sam Lee,yes", "Ada Okoro,no"]
    assert [doubt.code for doubt in read(swapped, after(SAMS)).doubts] == ["class.namesakes"]


def test_ids_that_slipped_a_row_are_not_believed():
    lines = plain(after(CLASS))
    lines[1:3] = lines[1][:-1] + "2", lines[2][:-1] + "1"
    listed = read(lines, after(CLASS))
    assert listed.pupils == after(CLASS) and listed.doubts[0].code == "class.crossed_ids"


def test_another_classs_list_is_refused_though_its_ids_fit():
    other = plain(after(["Name", "Gil Moor", "Hal Webb", "Ivy Chen", "Di Ng"]))
    with pytest.raises(BadInput, match=r"only 1 of the class's 4 .* --replace-pupils"):
        read(other, after(CLASS))
    replaced = read(other, after(CLASS), replacing=True).pupils
    assert [(p.id, p.level) for p in on_list(replaced)] == [(n, None) for n in (5, 6, 7, 4)]
    back = read(["Name", "Ada Okoro", "Ben Li", "Cy Young", "Di Ng"], replaced, replacing=True)
    assert on_list(back.pupils) == after(CLASS)


class SchoolYear(RuleBasedStateMachine):
    """Children come, go and are renamed, and each list is checked against who they really are."""

    def __init__(self):
        super().__init__()
        names = [
            "Sam Lee",
            "Sam Lee",
            "Ada Okoro",
            "Ben Li",
            "Cy Young",
            "Di Ng",
            "Ed Roy",
            "Al Ho",
        ]
        self.names = {f"S{number}": name for number, name in enumerate(names)}
        self.here, self.levels, self.apart, self.pupils = set(self.names), {}, set(), []
        self.export(order=list(self.names), level=None)
        self.ids = {pupil.school_id: pupil.id for pupil in self.pupils}

    def apply(self, entries, stated):
        self.pupils, doubts = apply_list(
            Roster(entries, None, [], [], frozenset(stated)), self.pupils
        )
        assert not doubts

    def own_list(self):
        return {entry.id: entry for entry in roster_of(self.pupils).entries}

    @rule(
        order=st.permutations([f"S{n}" for n in range(8)]), level=st.sampled_from([None, *LEVELS])
    )
    def export(self, order, level):
        here = [child for child in order if child in self.here]
        self.apply(
            [Entry(name=self.names[c], level=level, school_id=c) for c in here],
            ["level"] if level else [],
        )
        self.levels |= dict.fromkeys(here, level) if level else {}

    @rule(child=st.sampled_from([f"S{n}" for n in range(8)]))
    def leave_or_return(self, child):
        if len(self.here ^ {child}) >= 5:
            self.here ^= {child}
            self.export(sorted(self.names), None)

    @precondition(lambda self: len(self.here) > 1)
    @rule(data=st.data(), surname=st.sampled_from(["", " Diaz", " Moor"]))
    def edit_the_plain_list(self, data, surname):
        one, other = data.draw(st.permutations(sorted(self.here)))[:2]
        rows = self.own_list()
        row, kept_from = rows[self.ids[one]], rows[self.ids[other]].name
        rows[row.id] = row.model_copy(update={"level": "hard", "apart": (*row.apart, kept_from)})
        self.apply(list(rows.values()), ["level", "apart", "group", "print", "language"])
        self.levels[one] = "hard"
        self.apart.add((self.ids[one], self.ids[other]))
        self.names[one] = " ".join(self.names[one].split()[:2]) + surname

    @invariant()
    def nothing_is_forgotten_or_mixed_up(self):
        assert {pupil.school_id: pupil.id for pupil in self.pupils} == self.ids
        assert {pupil.school_id for pupil in on_list(self.pupils)} == self.here
        assert {p.school_id: p.level for p in self.pupils if p.level} == self.levels
        assert {(p.id, other) for p in self.pupils for other in p.apart} == self.apart
        assert len({pupil.name for pupil in on_list(self.pupils)}) == len(self.here)


TestSchoolYear = SchoolYear.TestCase
TestSchoolYear.settings = settings(max_examples=15, stateful_step_count=15)


def test_a_pupil_whose_name_was_corrected_is_suggested_once(run):
    for name in "Jon Smiht", "Jon Smith":
        Path("list.txt").write_text(f"Ann Lee\nBo Chan\n{name}\n", encoding="utf-8")
        run("class", "make-ten", "--roster", "list.txt", "--accept-doubts", "--out", "class")
    said = run("reprint", "class", "--player", "Jon", "--out", "lost", status=2).stderr
    assert '"Jon Smith"' in said and "Smiht" not in said
