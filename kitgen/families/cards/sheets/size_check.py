"""Refuse cards that, with their mat, do not fit the paper, and say which would."""

from dataclasses import replace

from kitgen.errors import BadInput
from kitgen.families.cards.model import Game
from kitgen.families.cards.sheets.cards import make_grid
from kitgen.families.cards.sheets.mat_layout import lay_out_mat
from kitgen.messages import message
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import CARD_SIZES, SMALLEST_CARD
from kitgen.wording.language import Language


def check_fit(game: Game, options: PrintOptions, language: Language) -> None:
    if options.own_cards:
        if not game.rules.deck.ordinary:
            raise BadInput(message("option.no_ordinary_deck", field="own_cards", title=game.title))
        return

    def fits(size: str | None) -> bool:
        sized = replace(options, card_size=size)
        return bool(make_grid(game.rules.deck, sized) and lay_out_mat(game, sized, language))

    if fits(options.card_size):
        return
    card, least = options.card, SMALLEST_CARD
    longest = int(min(max(card), max(options.paper_size)))
    smaller = []
    for side in range(longest, 0, -1):
        width, height = (int(length * (side / max(card))) for length in card)
        smaller.append(f"{max(least.width, width)}x{max(least.height, height)}mm")
    named = [name for name in CARD_SIZES if fits(name)]
    code = "size.no_room_with_extras" if options.bleed or options.fold else "size.no_room"
    largest = next(filter(fits, smaller))
    advice = "size.largest_and_named" if named else "size.largest"
    fix = message(advice, size=largest, named=named[-1:])
    paper = options.paper.title()
    raise BadInput(message(code, field="card_size", **card._asdict(), paper=paper, fix=fix))
