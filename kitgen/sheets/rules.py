"""The rules sheet. It is handed a Lesson, which holds nothing hidden and no dealt puzzle."""

from collections.abc import Iterator, Sequence
from functools import partial

from kitgen.art.lettering import SMALLEST, set_text
from kitgen.art.marks import CROSS, TICK, draw_mark
from kitgen.art.picture import POINT, Inset, Picture, stack_pictures
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block, Cell, Columns, Steps, Tiles, Together
from kitgen.document.elements import Divider, Figure, Heading, Paragraph, Space, draw_at_width
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box
from kitgen.puzzle.deal import Lesson
from kitgen.puzzle.game import Game
from kitgen.puzzle.presentation import NO_LIMIT, Scene, TaughtRule
from kitgen.puzzle.sheet import Edition, ForPlayers, Reuse, Sheet, a_copy_for_each_reader
from kitgen.sheets.titles import game_facts
from kitgen.wording.language import Language, join_sentences

GAP = 6
TEXT_SHARE = 0.42  # of the width, that words need beside their pictures
# The sizes of the text and of the pictures' lettering, and the words' share, to be tried in turn.
SIZES = ((13, 11), (12, 10), (12, 9.5), (12, 9), (12, 8), (12, 8, 0.52))
LONG_RULES_SIZES = ((12, 11), (12, 9), (12, 8, 0.52))


def write_rules(kit: ForPlayers) -> Document:
    shared = kit.languages[kit.options.language] if kit.part.is_in_own_language else None
    return kit.make_document([rules_pages(kit.game, kit.lesson, kit.options, kit.language, shared)])


def _shaped_by(edition: Edition) -> list[object]:
    return [edition.source, *edition.example, list(edition.shaping.values()), *edition.wording]


RULES = Sheet(
    "rules",
    write_rules,
    a_copy_for_each_reader,
    audience="players",
    reuse=Reuse("readers", _shaped_by),
)


def rules_pages(
    game: Game,
    lesson: Lesson,
    options: PrintOptions,
    language: Language,
    shared: Language | None = None,
) -> Flow:
    """Write the rules. `shared` is the language of the mat, where that is another."""
    style, paper = players_style(options, language), options.paper_size
    kind = language.say("sheet.rules")

    def write(size: float, pictures: float, share: float = TEXT_SHARE) -> list[Block]:
        blocks: list[Block] = []
        if game.summary:
            blocks.append(Paragraph(game.summary, size, "quiet"))
        if shared and (names := _mat_names(game, language, shared)):
            blocks.append(Paragraph(names, size))
        blocks += rules_blocks(
            style, game, lesson, text_width(paper), size, pictures, share, options.own_cards
        )
        return blocks

    emblem = game.family.pictures.emblem(style, game)
    masthead = Masthead(kind, game.title, game_facts(language, game), emblem=emblem)
    sizes = LONG_RULES_SIZES if game.family.page_choices(game).has_long_rules else SIZES
    attempts = [partial(write, *each) for each in ([(16, 16)] if style.large else sizes)]
    return Flow(masthead, FewestPages(attempts), kind)


def _mat_names(game: Game, language: Language, shared: Language) -> str:
    """Say what the mat calls each place, for a reader of another language than the mat's."""
    pairs = [
        language.say("rules.also_called", own=language.noun(name), shared=str(shared.noun(name)))
        for name in game.rules.place_names
        if language.noun(name) != shared.noun(name)
    ]
    return language.say("rules.on_the_mat", names=pairs) if pairs else ""


def rules_blocks(
    style: Style,
    game: Game,
    lesson: Lesson,
    width: float,
    size: float,
    pictures: float,
    share: float = TEXT_SHARE,
    own_pieces: bool = False,
) -> Iterator[Block]:
    """Compose the rules, for the sheet and the site alike. `pictures` is their lettering's size."""
    language, say, family = style.language, style.language.say, game.family
    choices = family.page_choices(game)
    if not style.large:
        pictures *= choices.picture_scale
    for name, words, view in (
        ("goal", family.sentences.goal_words(language, game.rules), lesson.finish),
        ("setup", family.sentences.setup_words(language, game.rules), lesson.start),
    ):
        text: Cell = [Heading(say(f"rules.{name}"), size), Paragraph(words, size)]
        figure = family.teaching.table_figure(style, game, view, pictures, NO_LIMIT, "centre")
        yield Together([Divider(), *_set_beside(text, [figure], width, share)])

    rows = []
    for number, rule in enumerate(family.teaching.rules_to_teach(style, game), start=1):
        text = [Paragraph(rule.words, size, marker=str(number))]
        rows.append(list(_set_beside(text, _rule_figures(style, rule, pictures), width, share)))
    yield from (Divider(), Heading(say("rules.moves"), size, spaced=False), Steps(rows))
    yield from (Divider(), _worked_example(style, game, lesson, width, size, pictures))

    tips = [Paragraph(tip, size, lead=say("rules.tip"), spaced=False) for tip in game.tips]
    if stuck := choices.stuck_words(language, own_pieces):
        tips.append(Paragraph(stuck, size, lead=say("rules.stuck"), spaced=False))
    if tips:
        yield Divider()
        yield from tips


def _rule_figures(style: Style, rule: TaughtRule, size: float) -> list[Figure]:
    if rule.figure:
        return [rule.figure(size * 0.8)]
    verdict_size = min(11, max(9, size * 0.9))
    draw = partial(draw_judged, style, is_forced=rule.is_forced, size=size, words=verdict_size)
    return [Figure(draw(s), judged_alt(style, s, rule.is_forced), "centre") for s in rule.scenes]


def _set_beside(
    text: Cell, figures: Sequence[Figure], width: float, share: float
) -> Iterator[Block]:
    """Set words with their pictures beside them, or beneath them where there is no room."""
    room = width * (1 - share) - GAP
    widths = [draw_at_width(figure.drawing, room).width + 0.01 for figure in figures]
    # A table that must fold its rows to stand beside the words is better beneath them.
    folds = any(
        draw_at_width(f.drawing, room).height > draw_at_width(f.drawing, width).height
        for f in figures
    )
    if not figures:
        yield from text
    elif not folds and sum(widths) + GAP * (len(widths) - 1) <= room + 0.1:
        slot = max((room - 2 * GAP) / 3 - 0.01, *widths)
        slots = [slot] * len(widths) if len(widths) * (slot + GAP) - GAP <= room else widths
        spare = room - sum(slots) - GAP * len(slots)
        cells: list[Cell] = [text, *([figure] for figure in figures)]
        if spare > 0:
            cells, slots = [*cells, []], [*slots, spare]
        yield Columns(cells, [width * share, *slots], GAP, middle=True)
    else:
        across = max(1, min(len(figures), int((width + GAP) // (max(widths) + GAP))))
        yield from (*text, Space(1))
        for first in range(0, len(figures), across):
            yield Columns([[figure] for figure in figures[first : first + across]], gap=GAP)


def _worked_example(
    style: Style, game: Game, lesson: Lesson, width: float, size: float, pictures: float
) -> Block:
    say, teaching = style.language.say, game.family.teaching
    is_narrow = game.family.page_choices(game).is_narrow
    items: list[Cell] = []
    for number, step in enumerate(lesson.steps, start=1):
        words = teaching.step_words(style.language, game.rules, step)
        figure = teaching.step_figure(style, game, step, pictures, NO_LIMIT, "start")
        items.append([Paragraph(words, size, marker=str(number), spaced=False), Space(1), figure])
    if lesson.solved is not None and is_narrow:
        solved = Paragraph(say("rules.solved"), size, "yes", bold=True, spaced=False)
        figure = teaching.table_figure(style, game, lesson.solved, pictures, NO_LIMIT, "start")
        items.append([solved, Space(1), figure])
    fitting = 4
    if is_narrow:
        smallest = game.family.pictures.fitted_position(style, game, lesson.start, SMALLEST, width)
        fitting = int((width + 5) // (smallest.width + 5))
    across = max(1, min(2 if style.large else 4, fitting, max(3, len(items))))
    title = say("rules.opening" if lesson.solved is None else "rules.example")
    blocks: list[Block] = [Heading(title, size, spaced=False)]
    if lesson.unlike_start:
        blocks.append(Paragraph(say(f"rules.{lesson.unlike_start}"), size, "quiet"))
    return Together([*blocks, Tiles(items, across, gap=5, row_gap=4, aligned=True)])


def verdict_picture(style: Style, scene: Scene, size: float, is_forced: bool = False) -> Picture:
    em, colour = style.size(size) * POINT, style.yes if scene.is_allowed else style.no
    words, ink = _verdict_words(style, scene, is_forced), style.ink if style.large else colour
    label = set_text(style, words, 1.25 * em, 0.55 * em, size, ink, bold=True)
    shape = draw_mark(TICK if scene.is_allowed else CROSS, Box(0, 0, em, em), colour)
    sign = Inset(Picture(em, em, [shape], keeps_order=True), 0, 0.05 * em)
    return Picture(label.x + label.width, 1.15 * em, [sign, label])


def draw_judged(style: Style, scene: Scene, is_forced: bool, size: float, words: float) -> Picture:
    """Draw a scene with lettering of one size, under its verdict in another."""
    picture = scene.draw(size, "yes" if scene.is_allowed else "no")
    return stack_pictures([verdict_picture(style, scene, words, is_forced), picture], 0.8, 0.5)


def judged_alt(style: Style, scene: Scene, is_forced: bool) -> str:
    verdict = style.language.say("alt.legend", words=_verdict_words(style, scene, is_forced))
    return join_sentences([verdict, scene.alt])


def _verdict_words(style: Style, scene: Scene, is_forced: bool) -> str:
    if not scene.is_allowed:
        return style.language.say("rules.illegal")
    return style.language.say("rules.forced" if is_forced else "rules.legal")
