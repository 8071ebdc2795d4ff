"""A card game's rules and example, as the rules sheet and the slides take them."""

from functools import partial

from kitgen.art.fitting import draw_to_fit
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.document.blocks import Align, Figure
from kitgen.families.cards.art import diagrams, moves
from kitgen.families.cards.model import Game, MoveKind
from kitgen.families.cards.rules.view import View
from kitgen.families.cards.teaching.lesson import ShownMove
from kitgen.families.cards.teaching.rule_list import Topic, list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.families.cards.teaching.staging import pictured_lowest
from kitgen.families.cards.wording.alt_text import arrow_alt, move_alt, position_alt, suits_alt
from kitgen.families.cards.wording.names import pile_label, rank_word
from kitgen.families.cards.wording.reasons import reason_words
from kitgen.families.cards.wording.rule_sentences import rule_words
from kitgen.puzzle.presentation import Scene, TaughtRule
from kitgen.wording.language import join_sentences

NARROW = 6  # a table of one row, with no more piles than this, is pictured whole at each move
_QUIZZED = (
    Topic.BUILD,
    Topic.REMOVE,
    Topic.COVERED,
    Topic.FOUNDATION,
    Topic.EMPTY,
    Topic.RUN,
    Topic.LIFT,
    Topic.ENDS,
    Topic.CELL,
)


def rules_to_teach(style: Style, game: Game) -> list[TaughtRule]:
    taught = []
    for rule in list_rules(game.rules):
        words = rule_words(style.language, game.rules, rule)
        if rule.topic is Topic.ORDER:
            taught.append(TaughtRule(words, figure=partial(order_figure, style, game)))
        else:
            pictured = [_scene(style, game, shown) for shown in make_scenes(game.rules, rule)]
            taught.append(TaughtRule(words, pictured, rule.is_forced))
    return taught


def quiz_scenes(style: Style, game: Game) -> list[Scene]:
    """Picture the rules that are worth asking about, with other cards than the rules sheet's."""
    quizzed = [rule for topic in _QUIZZED for rule in list_rules(game.rules) if rule.topic is topic]
    asked = dict.fromkeys(
        shown for rule in quizzed for shown in make_scenes(game.rules, rule, True)
    )
    return [_scene(style, game, shown) for shown in asked]


def _scene(style: Style, game: Game, shown: ShownMove) -> Scene:
    return Scene(
        draw=partial(scene_picture, style, game, shown),
        alt=move_alt(style.language, game.rules, shown),
        is_allowed=not shown.objection,
        explain=partial(reason_words, style.language, game.rules, shown, pictured=True),
    )


def is_narrow(game: Game) -> bool:
    rules = game.rules
    fanned = rules.deck.on_pegs or all(p.rule.spread == "fanned" for p in rules.piles)
    return len(rules.piles) <= NARROW and len(game.mat) == 1 and fanned and not rules.removal


def table_figure(
    style: Style, game: Game, view: View, size: float, height: float, align: Align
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


def order_figure(style: Style, game: Game, size: float) -> Figure:
    deck, language = game.rules.deck, style.language
    first = pictured_lowest(game.rules) - 1
    cards = (*deck.faces[first : deck.ranks], *deck.faces[:first])
    alt = language.say("alt.ranks", ranks=[rank_word(language, deck, card.rank) for card in cards])
    return Figure(partial(diagrams.in_a_row, style, deck, cards, size), alt, "centre")


def scene_picture(
    style: Style, game: Game, shown: ShownMove, size: float, tone: Tone, numbered: bool = False
) -> Picture:
    """Draw a move's two piles. They are named if the game has several kinds, or if `numbered`."""
    rules, language = game.rules, style.language
    source, target = (
        pile_label(language, pile)
        if (numbered or pile.step > 1) and shown.move.kind is not MoveKind.ROW
        else (language.noun(pile.kind) if len(rules.kinds) > 1 else "")
        for pile in (rules.piles[shown.move.source], rules.piles[shown.move.target])
    )
    return moves.move_picture(style, rules, shown, size, style.colour(tone), (source, target))


def step_figure(
    style: Style,
    game: Game,
    step: ShownMove,
    size: float,
    height: float,
    align: Align,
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
        return draw_to_fit(style, scene, size, room, height)

    return Figure(draw, move_alt(language, rules, step), align)
