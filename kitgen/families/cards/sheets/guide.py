"""What the host's guide says of getting a card game ready."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from kitgen.document.elements import Figure
from kitgen.printing.paper import CARD_SIZES, INCH
from kitgen.puzzle.presentation import Advice
from kitgen.puzzle.sheet import ForHost
from kitgen.sheets.guide import has_cutting, how_to, needs_advice
from kitgen.sheets.key import KEY
from kitgen.solve.levels import odds_of
from kitgen.wording.language import join_sentences
from ..art.card_faces import MOST_DOTS
from ..art.positions import draw_position
from ..wording.alt_text import position_alt
from ..wording.own_cards import count_bought_decks, decks_needed_words, measure_table, shuffle_words
from ..wording.pieces import cutting_words
from ..wording.piles import GameWording, pile_label
from .key import SETUP
from .mat_layout import lay_out_mat


def getting_ready(kit: ForHost) -> list[Advice]:
    game, language, say = kit.game, kit.language, GameWording(kit.language, kit.game.rules)
    start = kit.lesson.start
    draw = partial(draw_position, kit.style, game, start, 9.5, height=90)
    no_mat = say("guide.no_mat"), Figure(draw, position_alt(language, game.rules, start))
    if kit.options.own_cards:
        odds = odds_of(kit.activity)
        return [
            Advice(say("guide.setup"), list(_advise_on_own_cards(say, kit)), no_mat),
            Advice(say("guide.shuffle"), [shuffle_words(say, odds)]),
        ]
    layout = lay_out_mat(game, kit.options, language)
    mat_sheets = len(layout.tiling.tiles) if layout else 0
    paragraphs = list(_advise_on_printed_cards(say, kit, mat_sheets))
    return [Advice(say("guide.setup"), paragraphs, None if mat_sheets == 1 else no_mat)]


def _advise_on_own_cards(say: GameWording, kit: ForHost) -> Iterator[str]:
    yield decks_needed_words(say, "own.decks")
    card = kit.options.card
    width, depth = measure_table(kit.game, card)
    yield say(
        "own.table",
        card=f"{card.width:g} × {card.height:g}",
        centimetres=f"{ceil(width / 10)} × {ceil(depth / 10)}",
        inches=f"{ceil(width / INCH)} × {ceil(depth / INCH)}",
    )
    yield say("own.labels")
    yield _say_who_sets_up(say, kit)


def _advise_on_printed_cards(say: GameWording, kit: ForHost, mat_sheets: int) -> Iterator[str]:
    deck, options = say.rules.deck, kit.options
    pieces = cutting_words(say, deck, options) if has_cutting(kit) else []
    if kit.part.is_for_a_class:
        pieces.append(say("ready.sets"))
    if 1 < deck.copies <= MOST_DOTS:
        pieces.append(say("ready.dots"))
    if pieces:
        yield join_sentences(pieces)
    yield from needs_advice(kit)
    if mat_sheets > 1:
        yield say("ready.tiles", count=mat_sheets)
    if options.dealing_order:
        rest = say("ready.rest_is_stock") if say.rules.stock else None
        down = say("ready.some_face_down") if any(p.face_down for p in say.rules.piles) else None
        piles = list(_list_dealt_piles(say))
        dealt = say("ready.deal_out", piles=piles) if piles else None
        where = "ready.dealing_order_in_job" if options.one_pdf else "ready.dealing_order_file"
        yield join_sentences([say(where), say("ready.dealing_order"), dealt, down, rest])
    yield _say_who_sets_up(say, kit)
    if deck.ordinary:
        decks = count_bought_decks(deck)
        needed = decks_needed_words(say, f"ready.decks_{decks}" if decks < 5 else "ready.decks")
        yield join_sentences([needed, _say_if_bought_cards_fit(say, kit)])
    yield join_sentences([say(f"ready.no_cost_{deck.pieces}"), say("ready.helper")])


def _say_who_sets_up(say: GameWording, kit: ForHost) -> str:
    if not say.rules.hides_pieces:
        return say("ready.players_set_up")
    sentences: list[str | None] = [say("ready.host_sets_up")]
    if not kit.options.dealing_order:
        where = "ready.setup_sheet" if kit.has_sheet(SETUP) else "ready.stacking_list"
        sentences.append(
            say("ready.look_up" if kit.options.own_cards and kit.has_sheet(KEY) else where)
        )
        if not kit.options.own_cards:
            sentences.append(how_to(kit, "ready.quicker", "dealing_order"))
    return join_sentences(sentences)


def _say_if_bought_cards_fit(say: GameWording, kit: ForHost) -> str:
    width, height = kit.options.card
    for name in "poker", "bridge":
        if CARD_SIZES[name].width <= width and CARD_SIZES[name].height <= height:
            return say(f"ready.fits_{name}")
    larger_mat = how_to(kit, "ready.poker_mat", "card_size", size="poker")
    return join_sentences([say("ready.larger"), larger_mat])


def _list_dealt_piles(say: GameWording) -> Iterator[str]:
    """Name the face-up piles in the order that they are dealt."""
    for kind in say.rules.kinds.values():
        if kind[0].rule.hidden or not (piles := [p for p in kind if p.deal or p.pinned]):
            continue
        counts = [pile.deal for pile in piles if isinstance(pile.deal, int)]
        if len(kind) > 1:
            counts = [len(p.pinned) + p.deal for p in piles if isinstance(p.deal, int)]
        first, last = (pile_label(say.language, pile) for pile in (piles[0], piles[-1]))
        named = say("ready.piles", first=first, last=last) if len(piles) > 1 else first
        if len(set(counts)) > 1:
            named = say("ready.cards_in_turn", piles=named, counts=counts)
        elif any(counts):
            name = "ready.cards_for_each" if len(piles) > 1 else "ready.cards_for_pile"
            named = say(name, piles=named, count=counts[0])
        yield named
