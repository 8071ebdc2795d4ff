"""A table in which a host looks up each card of an ordinary pack, to see where the deal has it."""

from collections import defaultdict
from string import ascii_lowercase, ascii_uppercase

from kitgen.art.lettering import set_text
from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.document.blocks import Block, Cell, TableBlock, Together
from kitgen.document.elements import Figure, Lettering, Paragraph, Space
from kitgen.sheets.key_parts import LEAST_TYPE
from kitgen.wording.language import Language, join_sentences
from ..art.suit_signs import draw_sign
from ..model import Card, Position, Rules
from ..wording.pieces import suit_word

SUIT_SHARE = 0.6  # of a rank's width


def write_look_up(style: Style, rules: Rules, start: Position) -> list[Block]:
    say, deck, codes = style.language.say, rules.deck, _shorten_kinds(style.language, rules)
    places = defaultdict[Card, list[str]](list)
    for pile, cards in zip(rules.piles, start, strict=True):
        name = codes[pile.kind] + (str(pile.number) if pile.rule.count > 1 else "")
        for depth, card in enumerate(cards, start=1):
            places[card].append(name if len(cards) == 1 else f"{name}·{depth}")

    def write(words: str, bold: bool = False) -> Lettering:
        label = set_text(style, words, 0, 2.1, LEAST_TYPE, bold=bold, leftwards=False)
        return Lettering(Picture(label.width, 4.2, [label]), align="centre")

    ranks = range(1, deck.ranks + 1)
    head: list[Cell] = [[], *([write(deck.rank_name(rank), bold=True)] for rank in ranks)]
    rows: list[list[Cell]] = []
    for suit in deck.suits:
        sign = Figure(
            draw_sign(style, deck, suit.id, 4.2), suit_word(style.language, deck, suit.id), "centre"
        )
        rows.append([[sign], *(list(map(write, places[deck.card(n, suit)])) for n in ranks)])
    legend = [
        say("key.letter", letter=code, pile=style.language.noun(kind))
        for kind, code in codes.items()
        if any(start[pile.index] for pile in rules.kinds[kind])
    ]
    if any(pile.spot for pile in rules.piles):
        legend.append(say("key.look_up_rows"))
    if rules.stock:
        legend.append(say("key.look_up_stack"))
    how = join_sentences([say("key.look_up_help"), *legend])
    table = TableBlock([SUIT_SHARE, *[1] * deck.ranks], rows, head, True, "grid", 0.5, middle=True)
    return [Paragraph(how, LEAST_TYPE, leads_on=True), Together([table, Space(1)])]


def _shorten_kinds(language: Language, rules: Rules) -> dict[str, str]:
    """Give each kind of pile a capital of its own: its initial, or a later letter of its name."""
    codes: dict[str, str] = {}
    for kind in sorted(rules.kinds, key=lambda kind: -len(rules.kinds[kind])):
        # Arabic names all open with the article, and would run the wrong way beside a number.
        name = "" if language.right_to_left else language.noun(kind).upper()
        letters = filter(str.isalpha, name + ascii_uppercase + ascii_lowercase)
        codes[kind] = next(letter for letter in letters if letter not in codes.values())
    return codes
