"""The host's guide: what to print, how to get ready, and how to run a round."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from functools import partial

from kitgen.art.fonts import is_plain
from kitgen.art.lettering import text_box
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock, Together
from kitgen.document.elements import Bookmark, Heading, ItemList, Lettering, Paragraph, Space
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.printing.plan import Origin, sheets_in_all
from kitgen.puzzle.sheet import ForHost, Part, Sheet, print_item
from kitgen.sheets.key import KEY
from kitgen.sheets.titles import game_facts
from kitgen.storage.package_data import DEFAULT_LANGUAGE, own_name
from kitgen.wording.captions import join_with_dots, variant_words
from kitgen.wording.command_line import escape_signs
from kitgen.wording.language import join_sentences
from kitgen.wording.maker_labels import CONTROLS, DOWNLOADS

SIZES = (10.5, 10, 9.5)
_COLUMNS = {"file": 28, "what": 33, "pages": 9, "copies": 9, "sides": 13, "sheets": 8}


def write_guide(kit: ForHost) -> Document:
    game, say = kit.game, kit.language.say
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
        page: list[Block] = []
        for title, blocks in sections.items():
            page += [Bookmark(title), Heading(title, size), *blocks] if blocks else []
        return page

    masthead = Masthead(kit.sheet_name, game.title, game_facts(kit.language, game), host=True)
    return kit.make_document([Flow(masthead, FewestPages([partial(write, n) for n in SIZES]))])


GUIDE = Sheet("guide", write_guide, lists_parts=True)


def _small_print(kit: ForHost, provenance: str) -> list[Block]:
    related, notation = kit.activity.related, kit.game.family.notation
    others = related and kit.language.say("guide.related", names=[*related], count=len(related))
    texts = provenance, others, translation_advice(kit)
    blocks: list[Block] = [Paragraph(text, 9, "quiet") for text in texts if text]
    if again := again_advice(kit):
        typed = [deal.start for deal in kit.deals.values() if not deal.name]
        layout = notation.layout_text(kit.game.rules, typed[0]) if typed else ""
        to_type = kit.command if kit.origin is Origin.COMMAND else layout
        blocks += typed_lines(kit.style, again, to_type)
    return blocks


def _variant_words(style: Style, part: Part) -> Iterator[str]:
    if part.variant and part.tables[0].variant:
        yield variant_words(style.language, part.tables[0])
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


SIZE = 9
MOST_WORDS = 200  # in one block, since a block cannot turn a page


def _sayer(kit: ForHost) -> Callable[..., str]:
    """Say sentences that may name the game's pieces."""
    piece = kit.game.family.sentences.piece_word(kit.language, kit.game.rules)
    return partial(kit.language.say, piece=piece)


def how_to(kit: ForHost, name: str, control: str, **facts: object) -> str | None:
    """Tell of something that a host does with kitgen: by a command, or by a control of the maker.

    A site's host has only finished files, and so is not told.
    """
    if kit.origin is Origin.MAKER:
        return _sayer(kit)(f"maker.{name.partition('.')[2]}", control=CONTROLS[control], **facts)
    return _sayer(kit)(name, **facts) if kit.origin is Origin.COMMAND else None


def has_cutting(kit: ForHost) -> bool:
    return any(part.copies and part.sheet.is_cut_out for part in kit.pages)


def printing_advice(kit: ForHost) -> list[str]:
    say, options = _sayer(kit), kit.options
    paper = say(f"paper.{options.paper}")
    size = say("printing.any_size" if options.own_cards else "printing.actual_size", paper=paper)
    ruler = say("printing.check_ruler") if has_cutting(kit) else None
    return [join_sentences([size, ruler]), _sides_advice(kit), _reuse_advice(kit)]


def _sides_advice(kit: ForHost) -> str:
    say, options = _sayer(kit), kit.options
    how = f"flip_{options.duplex}" if options.duplex else "one_sided"
    told: list[str | None] = [say(f"printing.job_{how}" if options.one_pdf else f"printing.{how}")]
    if options.one_pdf and kit.part.is_for_a_class:
        told.append(say("printing.collated"))
    if options.duplex and not options.own_cards:
        right, down = (f"{shift:g}" for shift in options.back_offset)
        if any(options.back_offset):
            told.append(say("printing.offset", right=right, down=down))
        else:
            told.append(how_to(kit, "printing.calibrate", "back_offset"))
    secrecy = "printing.folders" if kit.origin is Origin.COMMAND else "printing.host_only"
    return join_sentences([*told, say(secrecy, mark=say("sheet.host_only"))])


def _reuse_advice(kit: ForHost) -> str:
    say, options = _sayer(kit), kit.options
    if reused := [say(f"reused.{part.sheet.name}") for part in kit.pages if part.reused]:
        sentences = [say("printing.reuse", parts=list(dict.fromkeys(reused)))]
        if any(part.copies and part.sheet.reuse for part in kit.pages):
            sentences.append(say("printing.job_top_up" if options.one_pdf else "printing.top_up"))
        return join_sentences(sentences)
    if kit.unusual_example:
        return say("printing.own_example")
    if options.own_cards:
        return say("own.keep")
    if kit.part.is_for_a_class:
        return say("printing.collect")
    follow_deals = kit.game.family.page_choices(kit.game).pieces_follow_deals
    return say("small.keep" if follow_deals else "printing.keep")


def needs_advice(kit: ForHost) -> Iterator[str]:
    """Say which tables have large print, and that some pupils have rules of their own."""
    if large := [table.group for table in kit.part.tables if table.variant]:
        yield _sayer(kit)("ready.large_tables", groups=large, count=len(large))
    if any(part.is_in_own_language for part in kit.pages):
        yield _sayer(kit)("ready.own_rules")


def running_advice(kit: ForHost) -> list[str]:
    say, own_pieces, has_key = _sayer(kit), kit.options.own_cards, kit.has_sheet(KEY)
    hides_pieces, choices = kit.game.rules.hides_pieces, kit.game.family.page_choices(kit.game)
    proved = [
        say("running.proved" if has_key else "running.proved_without_key"),
        None if choices.is_always_solvable or own_pieces else say("running.do_not_shuffle"),
        say("running.luck") if hides_pieces else None,
    ]
    stuck = [say("running.hints") if has_key else None, say("running.any_solution")]
    has_written_moves = kit.part.is_for_a_class and not (own_pieces or hides_pieces)
    if has_written_moves and (move := choices.sample_move(kit.language)):
        number = kit.part.tables[0].round
        stuck.append(how_to(kit, "running.marking", "mark", round=number, move=move))
    pace = say("own.pace" if own_pieces else "running.no_scores")
    pace = join_sentences(
        [
            say("ladder.running") if kit.ladders else None,
            say("ask.running") if kit.questions else None,
            pace,
        ]
    )
    return [join_sentences(proved), join_sentences(stuck), pace]


def again_advice(kit: ForHost) -> str | None:
    """Say how to make the same sheets again."""
    if kit.part.is_for_a_class:
        return how_to(kit, "guide.lost_sheet", "reprint")
    if kit.origin is Origin.MAKER and not kit.part.tables[0].deal:
        return kit.language.say("maker.layout_again", control=CONTROLS["layout"])
    if kit.ladders and kit.origin is Origin.MAKER:
        return kit.language.say("ladder.again", control=CONTROLS["seed"])
    return how_to(kit, "guide.again", "deal")


def translation_advice(kit: ForHost) -> str | None:
    if all(part.language == DEFAULT_LANGUAGE for part in kit.pages):
        return None
    say = kit.language.say
    correct = say("guide.correct_translation") if kit.origin is Origin.COMMAND else None
    return join_sentences([say("guide.translated"), correct])


def without_talk_of_a_key(note: str) -> str:
    """Leave out of an author's English note any sentence about the key or its hints."""
    sentences = re.split(r"(?<=[.!?]) ", note)
    return " ".join(s for s in sentences if not re.search(r"(?i)\bthe (keys?|hints?)\b", s))


def typed_lines(style: Style, sentence: str, typed: str) -> list[Block]:
    """Set it apart from its sentence, left to right, and so that a copy of it is one line."""
    words = escape_signs(typed, is_plain).split(" ")
    parts = (" ".join(words[n : n + MOST_WORDS]) for n in range(0, len(words), MOST_WORDS))
    return [
        Paragraph(sentence, SIZE, "quiet", spaced=not typed, leads_on=bool(typed)),
        *(Lettering(partial(text_box, style, p, size=SIZE), spoken=p) for p in parts if p),
    ]
