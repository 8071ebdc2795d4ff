"""The host's guide: what to print, how to get ready, and how to run a round."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import partial

from kitgen.art.lettering import text_box
from kitgen.art.style import Style
from kitgen.document.blocks import (
    Block,
    Bookmark,
    Cell,
    Heading,
    ItemList,
    Lettering,
    Paragraph,
    Space,
    TableBlock,
    Together,
)
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.plan import Origin, sheets_in_all
from kitgen.puzzle.sheet import ForHost, Part, Sheet, print_item
from kitgen.sheets.advice import (
    again_advice,
    printing_advice,
    running_advice,
    translation_advice,
    typed_lines,
    without_talk_of_a_key,
)
from kitgen.sheets.key import KEY
from kitgen.sheets.titles import game_facts
from kitgen.storage.package_data import own_name
from kitgen.wording.captions import join_with_dots
from kitgen.wording.maker_labels import DOWNLOADS

SIZES = (10.5, 10, 9.5)
_COLUMNS = {"file": 28, "what": 33, "pages": 9, "copies": 9, "sides": 13, "sheets": 8}


def write_guide(kit: ForHost) -> Document:
    game, style, say = kit.game, kit.style, kit.language.say
    own, ready = kit.activity.guide, game.family.materials.getting_ready(kit)
    adaptations, provenance = list(own.adaptations), own.provenance or ""
    if not kit.has_sheet(KEY):  # the site's own page has these notes whole
        adaptations = list(filter(None, map(without_talk_of_a_key, adaptations)))
        provenance = without_talk_of_a_key(provenance)

    def write(size: float) -> list[Block]:
        def prose(*texts: str | None) -> list[Block]:
            return [Paragraph(text, size) for text in texts if text]

        sections: dict[str, list[Block]] = {
            say("guide.purpose"): prose(own.purpose or game.summary),
            say("guide.print"): [_print_table(kit), Space(2.5), *prose(*printing_advice(kit))],
        }
        for heading, paragraphs, pictured in ready:
            sections[heading] = prose(*paragraphs)
            if pictured:
                sections[heading].append(Together([*prose(pictured[0]), pictured[1]]))
        sections[say("guide.running")] = [ItemList([*own.running, *running_advice(kit)], size)]
        sections[say("guide.adaptations")] = [ItemList(adaptations, size)] if adaptations else []
        sections[say("guide.about")] = _small_print(kit, provenance)
        return [
            block
            for heading, blocks in sections.items()
            if blocks
            for block in (Bookmark(heading), Heading(heading, size), *blocks)
        ]

    facts, emblem = game_facts(kit.language, game), game.family.pictures.emblem(style, game)
    masthead = Masthead(kit.sheet_name, game.title, facts, host=True, emblem=emblem)
    return kit.make_document([Flow(masthead, FewestPages([partial(write, n) for n in SIZES]))])


GUIDE = Sheet("guide", write_guide, lists_parts=True)


def _small_print(kit: ForHost, provenance: str) -> list[Block]:
    related, notation = kit.activity.related, kit.game.family.notation
    texts = [
        provenance,
        related and kit.language.say("guide.related", names=[*related], count=len(related)),
        translation_advice(kit),
    ]
    blocks: list[Block] = [Paragraph(text, 9, "quiet") for text in texts if text]
    if again := again_advice(kit):
        typed = [deal.start for deal in kit.deals.values() if not deal.name]
        layout = notation.layout_text(kit.game.rules, typed[0]) if typed else ""
        to_type = kit.command if kit.origin is Origin.COMMAND else layout
        blocks += typed_lines(kit.style, again, to_type)
    return blocks


def _variant_words(style: Style, part: Part) -> Iterator[str]:
    if part.variant and part.tables[0].variant:
        yield style.language.say("variant.large")
    if part.is_in_own_language:
        yield style.language.say("variant.language", language=own_name(part.language))


def _print_table(kit: ForHost) -> TableBlock:
    style, origin = kit.style, kit.origin
    items = {part: print_item(part, pages) for part, pages in kit.pages.items()}
    say, columns = style.language.say, dict(_COLUMNS)
    if origin is Origin.SITE:  # its links are labelled by what they are
        del columns["file"]

    def cells(facts: Mapping[str, object], bold: bool = False) -> list[Cell]:
        write = partial(text_box, size=9.5, colour=style.accent if bold else style.ink, bold=bold)
        texts = (str(facts.get(column, "")) for column in columns)
        return [[Lettering(partial(write, style, text))] if text else [] for text in texts]

    rows = []
    for part, item in items.items():
        if part.options.one_pdf and not (part.sheet.is_job or part.sheet.audience == "screen"):
            continue
        what = join_with_dots(say(f"part.{part.sheet.name}"), *_variant_words(style, part))
        sides = say(f"print_table.{item.sides}")
        file = item.file if origin is Origin.COMMAND else DOWNLOADS.get(part.sheet.name, "")
        facts = asdict(item) | {"file": file, "what": what, "sides": sides, "sheets": item.sheets}
        rows.append(cells(facts))
    total = {"what": say("print_table.total"), "sheets": sheets_in_all(items.values())}
    heads = {column: say(f"print_table.{column}") for column in columns}
    if origin is Origin.MAKER:
        heads["file"] = say("print_table.download")
    rows.append(cells(total, bold=True))
    return TableBlock([*columns.values()], rows, cells(heads, bold=True), padding=0.47)
