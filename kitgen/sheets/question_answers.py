"""The host's answers to questions: their letters at a glance, and then the reason for each."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import Any

from kitgen.activity.level import LEVELS
from kitgen.art.lettering import centred_bold, set_names, text_box
from kitgen.art.picture import Mark, Picture
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock, Tiles
from kitgen.document.elements import Figure, Heading, Lettering, Paragraph, Space
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.printing.card_grid import split_into_rows
from kitgen.printing.plan import Table
from kitgen.puzzle.deal import play
from kitgen.puzzle.game import Game, Rules
from kitgen.puzzle.question import LETTERS, Question, QuestionSet, read_layout
from kitgen.puzzle.sheet import ForHost, Sheet
from kitgen.sheets.key_parts import LEAST_TYPE
from kitgen.sheets.questions import write_moves
from kitgen.solve.solvers import map_positions
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.captions import group_words, join_with_dots, player_names, round_words
from kitgen.wording.language import Language, join_sentences, load_language

MOST_MAPPED = 20
STRIP = 15  # letters in a row


def explain_answer(language: Language, rules: Rules, question: Question) -> str:
    """Say why the right choice is right."""
    say, asked, family = language.say, question.asked, rules.family
    position, right = read_layout(rules, asked.layout), asked.choices[question.answer]
    if asked.kind == "impossible":
        return say(f"proof.{question.proof}", **question.facts)
    if asked.kind == "pattern":
        counts = [*(moves for _, moves in asked.table), int(right)]
        *steps, step = (later - earlier for earlier, later in pairwise(counts))
        return say("because.pattern", steps=steps, step=step, last=counts[-2], next=counts[-1])
    if question.key:
        key = write_moves(language, rules, question.key)
        return say(f"because.{asked.kind}", count=len(key), moves=key)
    if asked.kind == "mistake":
        *before, slip = (
            family.notation.parse_move(rules, t) for t in asked.choices[: question.answer + 1]
        )
        for move in before:
            position = family.referee.after(rules, position, move)
        assert family.questioning.explain_slip, "a family that lists slips can explain them"
        return family.questioning.explain_slip(language, rules, position, slip)
    played = play(
        rules, position, [family.notation.parse_move(rules, text) for text in asked.moves]
    )
    told = [family.sentences.line_words(language, rules, step) for step in played]
    return join_sentences([*told, say(f"because.{asked.kind}")])


def explain_mistakes(language: Language, question: Question) -> list[str | None]:
    """Say what each wrong choice suggests."""
    return [language.say(f"belief.{belief}") if belief else None for belief in question.beliefs]


def question_json(rules: Rules, question: Question) -> dict[str, Any]:
    language = load_language(DEFAULT_LANGUAGE)
    asked, each = (
        question.asked,
        zip(question.afters, explain_mistakes(language, question), strict=True),
    )
    choices = [
        {"text": text, "after": after, "suggests": belief}
        for text, (after, belief) in zip(asked.choices, each, strict=True)
    ]
    described: dict[str, Any] = {
        "kind": asked.kind,
        "level": asked.level,
        "layout": asked.layout,
        "moves": [*asked.moves],
    }
    if asked.table:
        described["table"] = [list(row) for row in asked.table]
    return described | {
        "choices": choices,
        "answer": question.letter,
        "why": explain_answer(language, rules, question),
    }


def _draw_map(style: Style, game: Game, layout: str, width: float) -> Tiles:
    """Picture everything that an impossible start leads to, and say where each leads."""
    family, rules, say = game.family, game.rules, style.language.say
    mapped = map_positions(rules, read_layout(rules, layout), MOST_MAPPED) or {}
    numbers, items, widest = (
        {position: n for n, position in enumerate(mapped, start=1)},
        list[Cell](),
        24.0,
    )
    for position, reached in mapped.items():
        view, leads = (
            family.referee.view(rules, position),
            sorted({numbers[each] for each in reached}),
        )
        picture = family.pictures.fitted_position(style, game, view, LEAST_TYPE, width)
        words = say("proof.leads", numbers=leads) if leads else say("proof.no_move")
        alt = family.sentences.position_alt(style.language, rules, view)
        items.append(
            [
                Paragraph(words, LEAST_TYPE, marker=str(numbers[position]), spaced=False),
                Figure(picture, alt),
            ]
        )
        widest = max(widest, picture.width)
    return Tiles(items, max(1, int((width + 3) // (widest + 3))), 3, row_gap=1)


def write_reasons(
    style: Style, game: Game, questions: Sequence[Question], width: float, first: int = 1
) -> list[Block]:
    language, blocks = style.language, list[Block]()
    for number, question in enumerate(questions, start=first):
        alike: dict[str, list[str]] = {}
        for letter, belief in zip(LETTERS, explain_mistakes(language, question), strict=False):
            if belief:
                alike.setdefault(belief, []).append(letter)
        wrong = [
            language.say("because.ticked", letters=letters, belief=belief)
            for belief, letters in alike.items()
        ]
        lead = language.say(
            "because.lead", letter=question.letter, kind=language.say(f"kind.{question.asked.kind}")
        )
        words = join_sentences([explain_answer(language, game.rules, question), *wrong])
        has_map = question.proof == "map"
        blocks.append(Paragraph(words, LEAST_TYPE, lead=lead, marker=str(number), leads_on=has_map))
        if has_map:
            blocks += [
                _draw_map(style, game, question.asked.choices[question.answer], width),
                Space(1),
            ]
    return blocks


def _centre(style: Style, words: str, size: float, bold: bool = False) -> Cell:
    return [Lettering(text_box(style, words, 60, size, bold=bold), align="centre")]


def write_strip(style: Style, questions: Sequence[Question], width: float) -> list[Block]:
    """Set each question's number over its letter."""
    blocks: list[Block] = []
    for some in split_into_rows(list(enumerate(questions, start=1)), STRIP):
        head = [_centre(style, str(number), LEAST_TYPE) for number, _ in some]
        letters = [_centre(style, question.letter, 16, bold=True) for _, question in some]
        strip = TableBlock(
            [1] * len(some),
            [letters],
            head,
            ruling="grid",
            padding=0.8,
            width=width * len(some) / STRIP,
        )
        blocks += [strip, Space(2)]
    return blocks


def _list_letters(
    style: Style, askers: Mapping[Table, QuestionSet], labels: Mapping[QuestionSet, str]
) -> TableBlock:
    quiet, rows = partial(Paragraph, size=LEAST_TYPE, tone="quiet", spaced=False), []
    for table, questions in askers.items():
        names = player_names(style.language, table)
        row: list[Cell] = [
            [quiet(group_words(style.language, table))],
            [Lettering(partial(set_names, style, names, size=LEAST_TYPE, bold=False))],
            [Lettering(partial(_draw_letters, style, questions))],
            [quiet(labels[questions])] if labels else [],
        ]
        rows.append(row)
    return TableBlock((1.1, 3, 3.6, 0.9), rows, row_heads=True, padding=0.9, gap=2)


def _draw_letters(style: Style, questions: Sequence[Question], width: float) -> Picture:
    """Set letters in fixed columns, in threes, so that the eye can run down them."""
    pitch, row, marks = 5.2, 5.0, list[Mark]()
    across = 3 * int(width // (3 * pitch + 2.5))
    for place, question in enumerate(questions):
        line, column = divmod(place, across)
        x = (column + 0.5) * pitch + column // 3 * 2.5
        marks.append(centred_bold(style, question.letter, x, (line + 0.5) * row, 12))
    return Picture(width, ceil(len(questions) / across) * row, marks)


def write_class_answers(kit: ForHost) -> Document:
    style, say, width = kit.style, kit.language.say, text_width(kit.options.paper_size)
    holders = {questions: table for table, questions in kit.questions.items()}
    sets = sorted(holders, key=lambda each: LEVELS.index(each[0].asked.level))
    # A reprint has only some of a round's sets, so numbers would not match those of the round.
    is_whole = len(kit.questions) > len(sets) or len(kit.part.tables) > 1
    labels = {
        each: say("because.set", number=n) for n, each in enumerate(sets, start=1) if is_whole
    }
    aside = round_words(kit.language, kit.part.tables[0])
    masthead = Masthead(kit.sheet_name, kit.game.title, aside=aside, host=True)
    letters: list[Block] = [
        Paragraph(say("because.class_help"), LEAST_TYPE, "quiet"),
        _list_letters(style, kit.questions, labels),
    ]
    reasons: list[Block] = [Paragraph(say("because.help"), LEAST_TYPE, "quiet")]
    for each in sets:
        whose = [labels[each]] if labels else player_names(kit.language, holders[each])
        level = say("name.level", level=say(f"level.{each[0].asked.level}"))
        reasons.append(Heading(join_with_dots(*whose, level), LEAST_TYPE))
        reasons += write_reasons(style, kit.game, each, width)
    flows = Flow(masthead, letters, kit.sheet_name), Flow(masthead, reasons, say("because.reasons"))
    return kit.make_document(flows)


CLASS_ANSWERS = Sheet(
    "answers",
    write_class_answers,
    is_wanted=lambda occasion: bool(occasion.askers),
    least_type=LEAST_TYPE,
)
