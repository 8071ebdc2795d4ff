"""The rules sheet. It is handed a Lesson, which holds no hidden card and no dealt puzzle."""

from collections.abc import Iterator, Sequence
from functools import partial

from kitgen.art.fitting import SMALLEST
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import (
    Block,
    Cell,
    Columns,
    Divider,
    Figure,
    Heading,
    Paragraph,
    Space,
    Steps,
    Tiles,
    Together,
    drawn,
)
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.families.cards.art import diagrams, miniatures
from kitgen.families.cards.model import Game
from kitgen.families.cards.sheets.rule_figures import (
    is_narrow,
    judged_alt,
    judged_picture,
    order_figure,
    step_figure,
    table_figure,
)
from kitgen.families.cards.teaching.lesson import Lesson
from kitgen.families.cards.teaching.rule_list import Rule, Topic, rule_list
from kitgen.families.cards.teaching.scenes import scenes
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.goal_and_setup import goal_words, setup_words, stuck_words
from kitgen.families.cards.wording.names import step_words
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.printing.options import PrintOptions
from kitgen.sheets.titles import sheet_title
from kitgen.wording.captions import game_facts
from kitgen.wording.language import Language

GAP = 6
TEXT_SHARE = 0.42  # of the width, that words need beside their pictures
# The sizes of the text and of the pictures' lettering, and the words' share, to be tried in turn.
SIZES = ((13, 11), (12, 10), (12, 9.5), (12, 9), (12, 8), (12, 8, 0.52))
PACK_SIZES = ((12, 11), (12, 9), (12, 8, 0.52))  # for an ordinary pack, whose games are longer


def rules_sheet(
    game: Game,
    lesson: Lesson,
    options: PrintOptions,
    language: Language,
    shared: Language | None = None,
) -> Document:
    """Write the rules. `shared` is the language of the mat, where that is another."""
    style, paper, kind = (
        players_style(options, language),
        options.paper_size,
        language.say("sheet.rules"),
    )

    def write(size: float, pictures: float, share: float = TEXT_SHARE) -> list[Block]:
        summary = [Paragraph(game.summary, size, "quiet")] if game.summary else []
        blocks = rules_blocks(
            style, game, lesson, text_width(paper), size, pictures, share, options.own_cards
        )
        names = _mat_names(game, language, shared) if shared else ""
        return [*summary, *[Paragraph(names, size)] * bool(names), *blocks]

    emblem = miniatures.emblem(style, game.rules.deck)
    masthead = Masthead(kind, game.title, game_facts(language, game), emblem=emblem)
    sizes = PACK_SIZES if game.rules.deck.ordinary else SIZES
    attempts = [partial(write, *each) for each in ([(16, 16)] if style.large else sizes)]
    flow = Flow(masthead, FewestPages(attempts), kind)
    return Document(sheet_title(style, game, kind), style, paper, [flow])


def _mat_names(game: Game, language: Language, shared: Language) -> str:
    pairs = [
        language.say("rules.also_called", own=language.noun(kind), shared=str(shared.noun(kind)))
        for kind in game.rules.kinds
        if language.noun(kind) != shared.noun(kind)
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
    light_record: bool = False,
) -> Iterator[Block]:
    """Compose the rules, for the sheet and the site alike. `pictures` is their lettering's size."""
    say = GameWording(style.language, game.rules)
    if game.rules.deck.pieces == "disks" and not style.large:
        pictures *= 1.2  # a disk is only one line tall, so it can afford more
    for name, words, view in (
        ("goal", goal_words(say), lesson.finish),
        ("setup", setup_words(say), lesson.start),
    ):
        text: Cell = [Heading(say(f"rules.{name}"), size), Paragraph(words, size)]
        figure = table_figure(style, game, view, pictures, align="centre")
        yield Together([Divider(), *_beside(text, [figure], width, share)])
    rows = [
        list(
            _beside(
                [Paragraph(rule_words(style.language, game.rules, rule), size, marker=str(n))],
                _figures(style, game, rule, pictures),
                width,
                share,
            )
        )
        for n, rule in enumerate(rule_list(game.rules), start=1)
    ]
    yield from (Divider(), Heading(say("rules.moves"), size, spaced=False), Steps(rows))
    yield from (Divider(), *_example(style, game, lesson, width, size, pictures))
    tips = [Paragraph(tip, size, lead=say("rules.tip"), spaced=False) for tip in game.tips]
    if stuck := stuck_words(say, game, light_record):
        tips.append(Paragraph(stuck, size, lead=say("rules.stuck"), spaced=False))
    if tips:
        yield Divider()
        yield from tips


def _figures(style: Style, game: Game, rule: Rule, size: float) -> list[Figure]:
    if rule.topic is Topic.ORDER:
        return [order_figure(style, game, size * 0.8, "centre")]
    return [
        Figure(
            judged_picture(style, game, shown, rule.is_forced, size, min(11, max(9, size * 0.9))),
            judged_alt(style, game, shown, rule.is_forced),
            "centre",
        )
        for shown in scenes(game.rules, rule)
    ]


def _beside(text: Cell, figures: Sequence[Figure], width: float, share: float) -> Iterator[Block]:
    """Set words with their pictures beside them, or beneath them where there is no room."""
    room = width * (1 - share) - GAP
    widths = [drawn(figure.drawing, room).width + 0.01 for figure in figures]
    # A table that must fold its rows to stand beside the words is better beneath them.
    folds = any(drawn(f.drawing, room).height > drawn(f.drawing, width).height for f in figures)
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


def _example(
    style: Style, game: Game, lesson: Lesson, width: float, size: float, pictures: float
) -> Iterator[Block]:
    say = style.language.say
    items: list[Cell] = []
    for number, step in enumerate(lesson.steps, start=1):
        words = Paragraph(
            step_words(style.language, game.rules, step), size, marker=str(number), spaced=False
        )
        items.append([words, Space(1), step_figure(style, game, step, pictures)])
    if lesson.solved and is_narrow(game):
        solved = Paragraph(say("rules.solved"), size, "yes", bold=True, spaced=False)
        items.append([solved, Space(1), table_figure(style, game, lesson.solved, pictures)])
    smallest = diagrams.position(style, game, lesson.start, SMALLEST, width).width
    fitting = int((width + 5) // (smallest + 5)) if is_narrow(game) else 4
    across = max(1, min(2 if style.large else 4, fitting, max(3, len(items))))
    heading = Heading(
        say("rules.example" if lesson.solved else "rules.opening"), size, spaced=False
    )
    unlike = lesson.unlike_start
    note = [Paragraph(say(f"rules.{unlike}"), size, "quiet")] if unlike else []
    yield Together([heading, *note, Tiles(items, across, gap=5, row_gap=4, aligned=True)])
