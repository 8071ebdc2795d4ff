"""The host's guide: what to print, how to get ready, and how to run a round."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from kitgen.art.lettering import text_box
from kitgen.art.style import Style, hosts_style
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
    TableBlock,
    Together,
)
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.families.cards.art import diagrams, miniatures
from kitgen.families.cards.model import Activity, Odds
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.sheets.mats import mat_layout
from kitgen.families.cards.wording.alt_text import position_alt
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.own_cards import own_cards_advice, shuffle_advice
from kitgen.printing.options import PrintOptions
from kitgen.printing.origin import Origin
from kitgen.printing.plan import JOBS, Part, PrintItem, SheetKind, sheets_in_all
from kitgen.sheets.advice import (
    again_sentence,
    has_part,
    printing_advice,
    running_advice,
    setup_advice,
    translation_advice,
    without_talk_of_a_key,
)
from kitgen.sheets.titles import sheet_title
from kitgen.sheets.typed_lines import typed_lines
from kitgen.storage.languages import own_name
from kitgen.wording.captions import dotted, game_facts
from kitgen.wording.language import Language
from kitgen.wording.maker_labels import DOWNLOADS

SIZES = (10.5, 10, 9.5)
_COLUMNS = {"file": 28, "what": 33, "pages": 9, "copies": 9, "sides": 13, "sheets": 8}


class AboutKit(NamedTuple):
    example: View  # the start of the rules sheet's example
    unusual_example: bool
    origin: Origin
    command: str  # makes the same sheets again
    layout: str  # of a deal that was typed, and so has no number
    odds: Odds | None  # where the host may choose to just shuffle


def guide_sheet(
    activity: Activity,
    items: Mapping[Part, PrintItem],
    kit: AboutKit,
    options: PrintOptions,
    language: Language,
) -> Document:
    plan, example, origin = tuple(items), kit.example, kit.origin
    style, game, kind = hosts_style(options, language), activity.game, language.say("sheet.guide")
    say, own = GameWording(language, game.rules), activity.guide
    layout = None if options.own_cards else mat_layout(game, options, language)
    mat_sheets = len(layout.tiling.tiles) if layout else 0
    if options.own_cards:
        getting_ready = [*own_cards_advice(say, game, options, plan, origin)]
    else:
        getting_ready = [*setup_advice(say, options, plan, origin, mat_sheets)]
    bare_table = Figure(
        partial(diagrams.fitted_position, style, game, example, 9.5, height=90),
        position_alt(language, game.rules, example),
    )
    adaptations, provenance = list(own.adaptations), own.provenance or ""
    if not has_part(plan, SheetKind.KEY):  # the site's own page has these notes whole
        adaptations = list(filter(None, map(without_talk_of_a_key, adaptations)))
        provenance = without_talk_of_a_key(provenance)
    again = again_sentence(say, plan, origin)
    to_type = kit.command if origin is Origin.COMMAND else kit.layout
    about = [
        provenance,
        activity.related
        and say("guide.related", names=[*activity.related], count=len(activity.related)),
        translation_advice(say, plan, origin),
    ]

    def write(size: float) -> list[Block]:
        def prose(*texts: str | None) -> list[Block]:
            return [Paragraph(text, size) for text in texts if text]

        no_mat = [Together([*prose(say("guide.no_mat")), bare_table])] if mat_sheets != 1 else []
        sections: dict[str, Sequence[Block]] = {
            "guide.purpose": prose(own.purpose or game.summary),
            "guide.print": [
                _print_table(style, items, origin),
                Space(2.5),
                *prose(*printing_advice(say, options, plan, origin, kit.unusual_example)),
            ],
            "guide.setup": [*prose(*getting_ready), *no_mat],
            "guide.shuffle": prose(shuffle_advice(say, kit.odds)) if kit.odds else [],
            "guide.running": [
                ItemList([*own.running, *running_advice(say, options, plan, origin)], size)
            ],
            "guide.adaptations": [ItemList(adaptations, size)] if adaptations else [],
            "guide.about": [
                *(Paragraph(text, 9, "quiet") for text in about if text),
                *(typed_lines(style, again, to_type) if again else ()),
            ],
        }
        return [
            block
            for name, blocks in sections.items()
            if blocks
            for block in (Bookmark(say(name)), Heading(say(name), size), *blocks)
        ]

    emblem = miniatures.emblem(style, game.rules.deck)
    masthead = Masthead(kind, game.title, game_facts(language, game), host=True, emblem=emblem)
    flow = Flow(masthead, FewestPages([partial(write, size) for size in SIZES]))
    return Document(sheet_title(style, game, kind), style, options.paper_size, [flow])


def _variant_words(style: Style, part: Part) -> Iterator[str]:
    if part.variant and part.tables[0].variant:
        yield style.language.say("variant.large")
    if part.is_in_own_language:
        yield style.language.say("variant.language", language=own_name(part.language))


def _print_table(style: Style, items: Mapping[Part, PrintItem], origin: Origin) -> TableBlock:
    say, columns = style.language.say, dict(_COLUMNS)
    if origin is Origin.SITE:  # its links are labelled by what they are
        del columns["file"]

    def cells(facts: Mapping[str, object], bold: bool = False) -> list[Cell]:
        write = partial(text_box, size=9.5, colour=style.accent if bold else style.ink, bold=bold)
        texts = (str(facts.get(column, "")) for column in columns)
        return [[Lettering(partial(write, style, text))] if text else [] for text in texts]

    rows = []
    for part, item in items.items():
        if part.options.one_pdf and part.sheet not in (*JOBS, SheetKind.SLIDES):
            continue
        what = dotted(say(f"part.{part.sheet}"), *_variant_words(style, part))
        sides = say(f"print_table.{item.sides}")
        file = item.file if origin is Origin.COMMAND else DOWNLOADS.get(part.sheet, "")
        facts = asdict(item) | {"file": file, "what": what, "sides": sides, "sheets": item.sheets}
        rows.append(cells(facts))
    total = {"what": say("print_table.total"), "sheets": sheets_in_all(items.values())}
    heads = {column: say(f"print_table.{column}") for column in columns}
    if origin is Origin.MAKER:
        heads["file"] = say("print_table.download")
    rows.append(cells(total, bold=True))
    return TableBlock([*columns.values()], rows, cells(heads, bold=True), padding=0.47)
