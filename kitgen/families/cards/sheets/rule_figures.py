"""The pictures of rules and of the example, which the rules sheet and the slides share."""

from functools import partial

from kitgen.art.fitting import fitted
from kitgen.art.lettering import text
from kitgen.art.marks import CROSS, TICK, mark
from kitgen.art.picture import POINT, Inset, Picture, stacked
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Align, Figure
from kitgen.families.cards.art import diagrams, moves
from kitgen.families.cards.model import Game, MoveKind
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.staging import pictured_lowest
from kitgen.families.cards.wording.alt_text import arrow_alt, move_alt, position_alt, suits_alt
from kitgen.families.cards.wording.names import pile_label, rank_word
from kitgen.printing.paper import Box
from kitgen.wording.language import join_sentences

NARROW = 6  # a table of one row, with no more piles than this, is pictured whole at each move


def is_narrow(game: Game) -> bool:
    rules = game.rules
    fanned = rules.deck.on_pegs or all(p.rule.spread == "fanned" for p in rules.piles)
    return len(rules.piles) <= NARROW and len(game.mat) == 1 and fanned and not rules.removal


def table_figure(
    style: Style, game: Game, view: View, size: float, height: float = 1e6, align: Align = "start"
) -> Figure:
    # A finished table with many piles is mostly gaps, which teach nothing.
    filled = sum(map(bool, view.piles))
    gaps = len(view.piles) > NARROW and 3 < filled < len(view.piles) / 2
    gaps &= not any(pile.spot or pile.face_down for pile in game.rules.piles) or not any(
        view.face_down
    )
    draw = partial(
        diagrams.fitted_position, style, game, view, size, height=height, only_filled=gaps
    )
    told = [
        suits_alt(style.language, game.rules.deck),
        position_alt(style.language, game.rules, view),
    ]
    return Figure(draw, join_sentences(told), align)


def order_figure(style: Style, game: Game, size: float, align: Align = "start") -> Figure:
    deck, language = game.rules.deck, style.language
    first = pictured_lowest(game.rules) - 1
    cards = (*deck.faces[first : deck.ranks], *deck.faces[:first])
    alt = language.say("alt.ranks", ranks=[rank_word(language, deck, card.rank) for card in cards])
    return Figure(partial(diagrams.in_a_row, style, deck, cards, size), alt, align)


def scene_picture(
    style: Style, game: Game, shown: ShownMove, size: float, tone: Tone, numbered: bool = False
) -> Picture:
    """Draw a move's two piles. They are named if the game has several kinds, or if `numbered`."""
    rules, language = game.rules, style.language
    source, target = (
        pile_label(language, pile)
        if (numbered or pile.step > 1) and shown.move.kind is not MoveKind.ROW
        else language.noun(pile.kind) * (len(rules.kinds) > 1)
        for pile in (rules.piles[shown.move.source], rules.piles[shown.move.target])
    )
    return moves.move_picture(style, rules, shown, size, style.colour(tone), (source, target))


def verdict_words(style: Style, shown: ShownMove, forced: bool) -> str:
    name = "illegal" if shown.objection else "forced" if forced else "legal"
    return style.language.say(f"rules.{name}")


def verdict_picture(style: Style, shown: ShownMove, size: float, forced: bool = False) -> Picture:
    allowed, words = not shown.objection, verdict_words(style, shown, forced)
    em, colour = style.size(size) * POINT, style.yes if allowed else style.no
    label = text(
        style, words, 1.25 * em, 0.55 * em, size, style.ink if style.large else colour, bold=True
    )
    shape = mark(TICK if allowed else CROSS, Box(0, 0, em, em), colour)
    sign = Inset(Picture(em, em, [shape], keeps_order=True), 0, 0.05 * em)
    return Picture(label.x + label.width, 1.15 * em, [sign, label])


def judged_picture(
    style: Style, game: Game, shown: ShownMove, forced: bool, size: float, words: float
) -> Picture:
    scene = scene_picture(style, game, shown, size, "no" if shown.objection else "yes")
    return stacked([verdict_picture(style, shown, words, forced), scene], 0.8, align=0.5)


def judged_alt(style: Style, game: Game, shown: ShownMove, forced: bool) -> str:
    verdict = style.language.say("alt.legend", words=verdict_words(style, shown, forced))
    return join_sentences([verdict, move_alt(style.language, game.rules, shown)])


def step_figure(
    style: Style,
    game: Game,
    step: ShownMove,
    size: float,
    height: float = 1e6,
    align: Align = "start",
) -> Figure:
    """Picture a move of the example, before it is made."""
    language, rules = style.language, game.rules
    if is_narrow(game):
        alt = join_sentences(
            [position_alt(language, rules, step.before), arrow_alt(language, rules, step)]
        )
        return Figure(
            partial(moves.move_on_table, style, game, step, size, height=height), alt, align
        )

    def draw(room: float) -> Picture:
        scene = partial(scene_picture, style, game, step, tone="accent", numbered=True)
        return fitted(style, scene, size, room, height)

    return Figure(draw, move_alt(language, rules, step), align)
