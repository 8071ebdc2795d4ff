"""For players with their own decks: which cards to take, and a label for each pile."""

from functools import partial

from kitgen.art.lettering import shrink_size, text_box
from kitgen.art.picture import Picture, centre_at, stack_pictures
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block, Cell, Heading, Lettering, Paragraph, Space, TableBlock
from kitgen.document.sections import BlankBacks, Document, Flow, Masthead
from kitgen.families.cards.art.signs import sign
from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.sheets.mats import mat_shaped_by
from kitgen.families.cards.wording.alt_text import place_alt
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.names import pile_label, place_words
from kitgen.families.cards.wording.own_cards import shop_deck, shop_decks
from kitgen.puzzle.sharing import a_copy_for_each_table
from kitgen.puzzle.sheet import ForPlayers, Reuse, Sheet
from kitgen.sheets.titles import sheet_title
from kitgen.wording.language import join_sentences

SIZE = 13
FEW = 12  # piles, whose labels can be large


def write_labels(kit: ForPlayers) -> Document:
    game, options, language = kit.game, kit.options, kit.language
    style, rules, say = (
        players_style(options, language),
        game.rules,
        GameWording(language, game.rules),
    )
    piles = [pile for pile in rules.piles if not pile.spot]  # overlapping cards leave no room
    kind, few = say("sheet.labels"), len(piles) <= FEW
    across, least = (3, 34.0) if few else (4, 13.0)
    cells: list[Cell] = [
        [
            Lettering(
                partial(_label, style, rules, pile, 26 if few else 18, least),
                spoken=place_alt(language, rules, pile),
            )
        ]
        for pile in piles
    ]
    cells += [()] * (-len(cells) % across)
    rows = [cells[first : first + across] for first in range(0, len(cells), across)]
    blocks: list[Block] = [
        Heading(say("labels.cards"), SIZE),
        Paragraph(
            join_sentences([say("labels.decks", count=shop_decks(rules.deck)), shop_deck(say)]),
            SIZE,
        ),
        Heading(say("labels.labels"), SIZE),
        Paragraph(say("labels.help"), SIZE, leads_on=True),
        Space(2),
    ]
    table = TableBlock([1] * across, rows, ruling="cuts", padding=2, middle=True)
    flow = Flow(Masthead(kind, game.title), [*blocks, table], kind)
    backs: BlankBacks = "between pages" if options.duplex else None
    return Document(sheet_title(style, game, kind), style, options.paper_size, [flow], backs)


LABELS = Sheet(
    "labels",
    write_labels,
    a_copy_for_each_table,
    is_wanted=lambda occasion: occasion.options.own_cards,
    audience="players",
    is_handed_round=True,
    reuse=Reuse("tables", mat_shaped_by),
)


def _label(
    style: Style, rules: Rules, pile: Pile, size: float, least: float, width: float
) -> Picture:
    name, room = pile_label(style.language, pile), width - 4
    parts = [
        text_box(
            style,
            name,
            room,
            shrink_size(style, name, room, size, 14, True),
            style.label,
            bold=True,
            align=0.5,
        )
    ]
    if pile.suit:
        parts.append(sign(style, rules.deck, rules.deck.suit(pile.suit), 7))
    if legend := place_words(style.language, rules, pile):
        parts.append(text_box(style, legend, room, 12, style.quiet, align=0.5))
    whole = stack_pictures(parts, 0.8, align=0.5)
    height = max(least, whole.height)
    return Picture(width, height, [centre_at(whole, width / 2, height / 2)])
