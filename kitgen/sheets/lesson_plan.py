"""A lesson on one page, for whoever teaches it. It is in English, as a unit's own words are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kitgen.art.lettering import text_box
from kitgen.art.picture import Picture, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, Columns, TableBlock
from kitgen.document.elements import Heading, ItemList, Lettering, Paragraph, Space
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.messages import format_message, message
from kitgen.puzzle.deal import Verdict, explain_unsolvable
from kitgen.puzzle.question import read_layout
from kitgen.puzzle.sheet import ForHost, Part, Sheet, print_item
from kitgen.puzzle.unit import LessonPlan, Prompt
from kitgen.sheets.guide import has_cutting
from kitgen.sheets.questions import picture_layout, write_moves
from kitgen.sheets.slides import SLIDES, list_later_slides
from kitgen.solve.solvers import solve
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import join_with_dots, range_words
from kitgen.wording.language import join_sentences

SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5)
MOST_MOVES = 12  # of the starter's key, to write out


def _plan_text(name: str, /, **facts: Any) -> str:
    return format_message(message(f"plan.{name}", **facts))


def write_lesson_plan(kit: ForHost) -> Document:
    lesson = kit.lesson_plan
    assert lesson, "the sheet is wanted only for a lesson"
    answer = _solve_starter(kit, lesson)

    def write(size: float) -> list[Block]:
        aim = [Paragraph(lesson.aim, size + 1, lead=_plan_text("aim"))] if lesson.aim else []
        printing = Paragraph(_list_printing(kit), size, lead=_plan_text("print"), spaced=False)
        bringing = Paragraph(_list_needs(kit, lesson), size, lead=_plan_text("bring"), spaced=False)
        rows = list(_write_stages(kit, lesson, answer, size))
        return [
            *aim,
            Columns([[printing], [bringing]], gap=3, panels=["rule", "rule"]),
            Space(1),
            TableBlock((1, 7.2), rows, row_heads=True, padding=1.3, gap=2),
            *_write_support(lesson, size),
            Space(1),
            *(Paragraph(words, 8, "quiet", spaced=False) for words in _list_small_print(lesson)),
        ]

    place = _plan_text("place", number=lesson.number, of=lesson.of)
    kind = join_with_dots(lesson.unit_title, kit.game.title)
    minutes = _plan_text("minutes", count=sum(_list_minutes(kit, lesson).values()))
    masthead = Masthead(kind, lesson.title, badge=place, aside=minutes, host=True)
    ways = FewestPages([partial(write, size) for size in SIZES])
    return kit.make_document([Flow(masthead, ways, lesson.title)])


def _in_english(whole: Part) -> list[Part]:
    options = replace(whole.options, language=DEFAULT_LANGUAGE)
    return [whole._replace(options=options, language=DEFAULT_LANGUAGE)]


LESSON = Sheet(
    "lesson",
    write_lesson_plan,
    _in_english,
    is_wanted=lambda occasion: occasion.is_a_lesson,
    lists_parts=True,
)


def _list_printing(kit: ForHost) -> str:
    own = [part for part in kit.pages if part.sheet.audience == "players"]

    def name(parts: Sequence[Part]) -> list[str]:
        return list(dict.fromkeys(_name_part(kit, part) for part in parts if not part.sheet.is_job))

    sheets = sum(print_item(part, kit.pages[part]).sheets for part in own)
    how = "print_job" if kit.options.one_pdf else "print_files"
    told = [_plan_text(how, count=sheets, parts=name([part for part in own if part.copies]))]
    if reused := name([part for part in own if part.reused]):
        told.append(_plan_text("reuse", parts=reused))
    return join_sentences([*told, _plan_text("print_own")])


def _name_part(kit: ForHost, part: Part) -> str:
    return (
        _plan_text("pieces")
        if part.sheet.is_cut_out
        else kit.language.say(f"sheet.{part.sheet.name}").lower()
    )


def _list_needs(kit: ForHost, lesson: LessonPlan) -> str:
    tables = sum(bool(table.group) for table in kit.deals)
    cutting = _plan_text("cut") if has_cutting(kit) else None
    return join_sentences([_plan_text("needs", count=tables), cutting, lesson.bring])


def _list_minutes(kit: ForHost, lesson: LessonPlan) -> dict[str, int]:
    """Give the length of each stage that this lesson has."""
    lacking = {"starter": not lesson.starter, "questions": not kit.questions}
    lacking["closing"] = not lesson.closing
    return {stage: minutes for stage, minutes in lesson.minutes if not lacking.get(stage)}


def _solve_starter(kit: ForHost, lesson: LessonPlan) -> str | None:
    if not (lesson.starter and lesson.starter.layout):
        return None
    rules = kit.game.rules
    outcome = solve(rules, read_layout(rules, lesson.starter.layout))
    if outcome.verdict is Verdict.UNSOLVABLE:
        return _plan_text("unsolvable", why=explain_unsolvable(outcome))
    if not 0 < len(outcome.key) <= MOST_MOVES:
        return None
    texts = [rules.family.notation.move_text(rules, move) for move in outcome.key]
    moves = [f"({n}) {move}" for n, move in enumerate(write_moves(kit.language, rules, texts), 1)]
    is_fewest = outcome.shortest and rules.family.questioning.lengths_vary(rules)
    return _plan_text("shortest" if is_fewest else "solved", count=len(moves), moves=moves)


def _write_prompts(prompts: Sequence[Prompt], size: float) -> list[Block]:
    blocks: list[Block] = []
    for prompt in prompts:
        listen = _plan_text("listen", words=prompt.listen) if prompt.listen else ""
        blocks += [Space(0.8), Paragraph(listen, size, lead=f"“{prompt.question}”", spaced=False)]
    return blocks[1:]


def _write_stages(
    kit: ForHost, lesson: LessonPlan, answer: str | None, size: float
) -> Iterator[list[Cell]]:
    text = partial(Paragraph, size=size, spaced=False)
    starter = _write_prompts([lesson.starter] if lesson.starter else [], size)
    starter += [Space(0.8), text(answer, tone="quiet")] if answer else []
    if lesson.starter and lesson.starter.layout:
        picture = picture_layout(kit.style, kit.game, lesson.starter.layout, 11, 3 * size)
        starter = [Columns([starter, [picture]], (5, 3), 3)]
    rungs = max(map(len, kit.ladders.values()), default=1)
    asked = dict.fromkeys(each.asked.kind for own in kit.questions.values() for each in own)
    kinds = [_plan_text(f"kind_{kind}") for kind in asked]
    count = max(map(len, kit.questions.values()), default=0)
    playing = join_sentences([_plan_text("play", count=rungs), lesson.play])
    stages: dict[str, Cell] = {
        "rules": [text(_plan_text("new_rules" if lesson.is_new_game else "old_rules"))],
        "starter": starter,
        "play": [text(playing), Space(0.8), *_write_prompts(lesson.ask, size)],
        "questions": [
            text(join_sentences([_plan_text("questions", count=count, kinds=kinds), lesson.alone]))
        ],
        "closing": _write_prompts(lesson.closing, size),
    }
    clock, slides = 0, _number_slides(kit, lesson)
    for stage, minutes in _list_minutes(kit, lesson).items():
        when = _plan_text("span", range=range_words((clock, clock + minutes)))
        shown = _plan_text(
            "slides", count=len(set(slides[stage])), range=range_words(slides[stage])
        )
        head = partial(_draw_stage, kit.style, _plan_text(f"stage_{stage}"), (when, shown), size)
        yield [[Lettering(head)], stages[stage]]
        clock += minutes


def _number_slides(kit: ForHost, lesson: LessonPlan) -> dict[str, tuple[int, ...]]:
    later = list_later_slides(lesson, bool(kit.questions))
    last = next(pages for part, pages in kit.pages.items() if part.sheet is SLIDES) - len(later)
    return {"rules": (1, last)} | {stage: (n,) for n, stage in enumerate(later, start=last + 1)}


def _draw_stage(style: Style, name: str, notes: Sequence[str], size: float, room: float) -> Picture:
    title = text_box(style, name, room, size + 0.5, style.accent, bold=True)
    return stack_pictures([title, *(text_box(style, n, room, 8, style.quiet) for n in notes)])


def _write_support(lesson: LessonPlan, size: float) -> list[Block]:
    cells: list[Cell] = []
    if lesson.mistakes:
        cells.append([Heading(_plan_text("mistakes"), size), ItemList(lesson.mistakes, size)])
    ways = {"help": lesson.help, "stretch": lesson.stretch}
    if told := [
        Paragraph(words, size, lead=_plan_text(way)) for way, words in ways.items() if words
    ]:
        cells.append([Heading(_plan_text("support"), size), *told])
    return [Space(2), Columns(cells)] if cells else []


def _list_small_print(lesson: LessonPlan) -> Iterator[str]:
    if lesson.england:
        yield _plan_text("england", aims=[aim.replace("-", " ") for aim in lesson.england])
    if lesson.practices:
        yield _plan_text(
            "common_core", practices=[_plan_text(f"practice_{n}") for n in lesson.practices]
        )
    if lesson.provenance:
        yield lesson.provenance
