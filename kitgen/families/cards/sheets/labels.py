"""For players with their own decks: which cards to take, and a label for each pile."""

from functools import partial

from kitgen.art.lettering import centred_lines, shrink_size
from kitgen.art.picture import Picture, centre_at, stack_pictures
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock
from kitgen.document.elements import Heading, Lettering, Paragraph, Space
from kitgen.document.sections import Document, Flow, Masthead
from kitgen.families.cards.art.suit_signs import draw_sign
from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.sheets.mats import mat_shaped_by
from kitgen.families.cards.wording.alt_text import place_alt
from kitgen.families.cards.wording.own_cards import decks_needed_words
from kitgen.families.cards.wording.piles import GameWording, pile_label, place_words
from kitgen.printing.card_grid import fill_rows
from kitgen.puzzle.sheet import ForPlayers, Reuse, Sheet, a_copy_for_each_table

SIZE = 13
FEW = 12  # piles, whose labels can be large


def write_labels(kit: ForPlayers) -> Document:
    style, rules, say = kit.style, kit.game.rules, GameWording(kit.language, kit.game.rules)
    piles = [pile for pile in rules.piles if not pile.spot]  # overlapping cards leave no room
    across, size, least_height = (3, 26, 34) if len(piles) <= FEW else (4, 18, 13)
    cells: list[Cell] = []
    for pile in piles:
        draw = partial(_draw_label, style, rules, pile, size, least_height)
        cells.append([Lettering(draw, spoken=place_alt(kit.language, rules, pile))])
    blocks: list[Block] = [
        Heading(say("labels.cards"), SIZE),
        Paragraph(decks_needed_words(say, "labels.decks"), SIZE),
        Heading(say("labels.labels"), SIZE),
        Paragraph(say("labels.help"), SIZE, leads_on=True),
        Space(2),
        TableBlock([1] * across, fill_rows(cells, across), ruling="cuts", padding=2, middle=True),
    ]
    flow = Flow(Masthead(kit.sheet_name, kit.game.title), blocks, kit.sheet_name)
    return kit.make_document([flow], "between pages")


LABELS = Sheet(
    "labels",
    write_labels,
    a_copy_for_each_table,
    is_wanted=lambda occasion: occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    reuse=Reuse("tables", mat_shaped_by),
)


def _draw_label(
    style: Style, rules: Rules, pile: Pile, size: float, least: float, width: float
) -> Picture:
    name, room = pile_label(style.language, pile), width - 4
    size = shrink_size(style, name, room, size, 14, True)
    parts = [centred_lines(style, name, room, size, style.label, bold=True)]
    if pile.suit:
        parts.append(draw_sign(style, rules.deck, pile.suit, 7))
    if legend := place_words(style.language, rules, pile):
        parts.append(centred_lines(style, legend, room, 12, style.quiet))
    whole = stack_pictures(parts, 0.8, align=0.5)
    height = max(least, whole.height)
    return Picture(width, height, [centre_at(whole, width / 2, height / 2)])
