"""One pile's place on a mat, under its name."""

from math import inf

from kitgen.art.lettering import shrink_size
from kitgen.art.picture import Picture
from kitgen.art.style import Style
from kitgen.families.cards.art.card_places import PAD, Place
from kitgen.families.cards.art.layout import centred_bold
from kitgen.families.cards.art.piece_art import art_for
from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.wording.piles import pile_label
from kitgen.printing.paper import Box, Size

HEAD = 10.0  # for a pile's name


def draw_mat_place(
    style: Style,
    rules: Rules,
    pile: Pile,
    piece: Size,
    room: Size,
    name_room: float,
    start: float = 0,
    end: float = inf,
) -> Picture:
    """Draw a place, or as much of a long lane as lies between `start` and `end`."""
    x, half = room.width / 2, piece.width / 2
    spare = min(0.8, (room.width - piece.width) / 2 - 0.7)
    top, bottom = 0.3 if start else HEAD, max(0.6, min(room.height, end) - start - 0.3)
    lane = Box(x - half - spare, top, x + half + spare, bottom)
    slot = Box(x - half, HEAD + PAD, x + half, HEAD + PAD + piece.height)
    place = Place(pile, piece, lane, slot, starts_here=not start, ends_here=room.height <= end)
    marks = art_for(rules.deck).draw_place(style, rules, place)
    if place.starts_here:
        name = pile_label(style.language, pile)
        size = shrink_size(style, name, name_room, 15, 10, True)
        marks.append(centred_bold(style, name, x, HEAD - 4.2, size, style.label))
    return Picture(room.width, max(HEAD, bottom + 0.3), marks)
