"""The host's guide: what to print, how to get ready, and how to run a round."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from kitgen.activity.model import Activity, Odds
from kitgen.art import diagrams, miniatures
from kitgen.art.lettering import text_box
from kitgen.art.look import Look, hosts_look
from kitgen.document.blocks import (
    Block,
    Bookmark,
    Cell,
    Figure,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    Table,
    Together,
)
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.play.view import View
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import JOBS, Part, PrintItem, SheetKind, sheets_in_all
from kitgen.sheets.mats import mat_layout
from kitgen.sheets.titles import sheet_title
from kitgen.storage.languages import DEFAULT_LANGUAGE, own_name
from kitgen.wording.advice import again_sentence, printing_advice, running_advice, setup_advice
from kitgen.wording.alt_text import position_alt
from kitgen.wording.captions import dotted, game_facts
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import Language
from kitgen.wording.own_cards import own_cards_advice, shuffle_advice

SIZES = (10.5, 10, 9.5)
_COLUMNS = {"file": 28, "what": 33, "pages": 9, "copies": 9, "sides": 13, "sheets": 8}


class AboutKit(NamedTuple):
    example: View  # the start of the rules sheet's example
    unusual_example: bool
    command: str  # makes the same sheets again
    odds: Odds | None  # where the host may choose to just shuffle


def guide_sheet(
    activity: Activity,
    items: Mapping[Part, PrintItem],
    kit: AboutKit,
    options: PrintOptions,
    language: Language,
) -> Document:
    plan, example = tuple(items), kit.example
    look, game, kind = hosts_look(options, language), activity.game, language.say("sheet.guide")
    say, own = GameWording(language, game.rules), activity.guide
    layout = None if options.own_cards else mat_layout(game, options, language)
    mat_sheets = len(layout.tiling.tiles) if layout else 0
    if options.own_cards:
        getting_ready = [*own_cards_advice(say, game, options, plan)]
    else:
        getting_ready = [*setup_advice(say, options, plan, mat_sheets)]
    bare_table = Figure(
        partial(diagrams.fitted_position, look, game, example, 9.5, height=90),
        position_alt(language, game.rules, example),
    )
    about = [
        own.provenance,
        activity.related
        and say("guide.related", names=[*activity.related], count=len(activity.related)),
        say(again_sentence(plan), command=kit.command),
        any(part.language != DEFAULT_LANGUAGE for part in plan) and say("guide.translated"),
    ]

    def write(size: float) -> list[Block]:
        def prose(*texts: str | None) -> list[Block]:
            return [Paragraph(text, size) for text in texts if text]

        no_mat = [Together([*prose(say("guide.no_mat")), bare_table])] if mat_sheets != 1 else []
        sections: dict[str, Sequence[Block]] = {
            "guide.purpose": prose(own.purpose or game.summary),
            "guide.print": [
                _print_table(look, items),
                Space(2.5),
                *prose(*printing_advice(say, options, plan, kit.unusual_example)),
            ],
            "guide.setup": [*prose(*getting_ready), *no_mat],
            "guide.shuffle": prose(shuffle_advice(say, kit.odds)) if kit.odds else [],
            "guide.running": [ItemList([*own.running, *running_advice(say, options, plan)], size)],
            "guide.adaptations": [ItemList(own.adaptations, size)] if own.adaptations else [],
            "guide.about": [Paragraph(text, 9, "quiet") for text in about if text],
        }
        return [
            block
            for name, blocks in sections.items()
            if blocks
            for block in (Bookmark(say(name)), Heading(say(name), size), *blocks)
        ]

    emblem = miniatures.emblem(look, game.rules.deck)
    masthead = Masthead(kind, game.title, game_facts(language, game), host=True, emblem=emblem)
    flow = Flow(masthead, FewestPages([partial(write, size) for size in SIZES]))
    return Document(sheet_title(look, game, kind), look, options.paper_size, [flow])


def _variant_words(look: Look, part: Part) -> Iterator[str]:
    if part.variant and part.seats[0].variant:
        yield look.language.say("variant.large")
    if part.is_in_own_language:
        yield look.language.say("variant.language", language=own_name(part.language))


def _print_table(look: Look, items: Mapping[Part, PrintItem]) -> Table:
    say = look.language.say

    def cells(*facts: object, bold: bool = False) -> Iterator[Cell]:
        write = partial(text_box, size=9.5, colour=look.accent if bold else look.ink, bold=bold)
        for fact in map(str, facts):
            yield [Lettering(partial(write, look, fact))] if fact else []

    rows = []
    for part, item in items.items():
        if part.options.one_pdf and part.sheet not in (*JOBS, SheetKind.SLIDES):
            continue
        what = dotted(say(f"part.{part.sheet}"), *_variant_words(look, part))
        sides = say(f"print_table.{item.sides}")
        rows.append([*cells(item.file, what, item.pages, item.copies, sides, item.sheets)])
    total = sheets_in_all(items.values())
    rows.append([*cells("", say("print_table.total"), "", "", "", total, bold=True)])
    head = [*cells(*(say(f"print_table.{column}") for column in _COLUMNS), bold=True)]
    return Table([*_COLUMNS.values()], rows, head, padding=0.47)
