"""Refuse cards that, with their mat, do not fit the paper, and say which would."""

from dataclasses import replace

from kitgen.errors import BadInput
from kitgen.families.cards.model import Game
from kitgen.families.cards.sheets.cards import grid_for
from kitgen.families.cards.sheets.mats import mat_layout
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
        return bool(grid_for(game.rules.deck, sized) and mat_layout(game, sized, language))

    if fits(options.card_size):
        return
    card, least = options.card, SMALLEST_CARD
    scales = (
        side / max(card) for side in range(int(min(max(card), max(options.paper_size))), 0, -1)
    )
    smaller = (
        f"{max(least.width, int(card.width * by))}x{max(least.height, int(card.height * by))}mm"
        for by in scales
    )
    named = [name for name in CARD_SIZES if fits(name)]
    code = "size.no_room_with_extras" if options.bleed or options.fold else "size.no_room"
    largest = next(filter(fits, smaller))
    fix = message(
        "size.largest_and_named" if named else "size.largest", size=largest, named=named[-1:]
    )
    paper = options.paper.title()
    raise BadInput(
        message(code, field="card_size", width=card.width, height=card.height, paper=paper, fix=fix)
    )
