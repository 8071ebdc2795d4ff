"""A card game's rules and example, as the rules sheet and the slides take them."""

from functools import partial

from kitgen.art.lettering import draw_to_fit
from kitgen.art.picture import Picture
from kitgen.art.style import Style, Tone
from kitgen.document.elements import Align, Figure
from kitgen.puzzle.presentation import Scene, TaughtRule
from kitgen.wording.language import join_sentences
from ..art.moves import draw_move, draw_move_on_table, draw_removal_among_piles
from ..art.piece_art import art_for
from ..art.positions import draw_card_row, draw_position, draw_whole_pack
from ..model import Game, MoveKind, Pile, Rules, View
from ..rules.pile_roles import shows_only_its_top
from ..teaching.lesson import ShownMove, pictured_lowest
from ..teaching.rule_list import Topic, list_rules
from ..teaching.scenes import make_scenes
from ..wording.alt_text import arrow_alt, move_alt, position_alt
from ..wording.brief import brief_goal, list_brief_rules
from ..wording.moves import question_words
from ..wording.pieces import rank_word, suits_alt
from ..wording.piles import pile_label
from ..wording.reasons import reason_words
from ..wording.rule_sentences import rule_words

NARROW = 6  # a table of one row, with no more piles than this, is pictured whole at each move
_QUIZZED = (
    "build",
    "remove",
    "set",
    "reach",
    "covered",
    "foundation",
    "empty",
    "run",
    "lift",
    "ends",
    "cell",
)


def rules_to_teach(style: Style, game: Game) -> list[TaughtRule]:
    taught = []
    for rule in list_rules(game.rules):
        words = rule_words(style.language, game.rules, rule)
        if rule.topic is Topic.ORDER:
            taught.append(TaughtRule(words, figure=partial(_picture_rank_order, style, game)))
        else:
            pictured = [_make_scene(style, game, shown) for shown in make_scenes(game.rules, rule)]
            taught.append(TaughtRule(words, pictured, rule.is_forced))
    return taught


def quiz_scenes(style: Style, game: Game) -> list[Scene]:
    """Picture the rules that are worth asking about, with other cards than the rules sheet's."""
    quizzed = [rule for topic in _QUIZZED for rule in list_rules(game.rules) if rule.topic == topic]
    asked = (shown for rule in quizzed for shown in make_scenes(game.rules, rule, True))
    return [_make_scene(style, game, shown) for shown in dict.fromkeys(asked)]


def _make_scene(style: Style, game: Game, shown: ShownMove, is_named: bool = True) -> Scene:
    def draw_bare(size: float, tone: Tone) -> Picture:
        return draw_move(style, game.rules, shown, size, tone, ("", ""))

    return Scene(
        draw=partial(_draw_scene, style, game, shown) if is_named else draw_bare,
        alt=move_alt(style.language, game.rules, shown),
        is_allowed=not shown.objection,
        explain=partial(reason_words, style.language, game.rules, shown, pictured=True),
        ask=partial(question_words, style.language, game.rules, shown),
    )


def is_narrow(game: Game) -> bool:
    return _is_one_short_row(game) and not game.rules.removal


def _is_one_short_row(game: Game) -> bool:
    rules = game.rules
    if len(rules.piles) > NARROW or len(game.mat) > 1:
        return False
    is_all_fanned = all(pile.rule.spread == "fanned" for pile in rules.piles)
    return is_all_fanned or art_for(rules.deck).is_seen_from_side


def _shows_removals_in_place(game: Game) -> bool:
    """See if the example takes cards from among their piles: one row, or piles that are refilled.

    Any other table is too tall to draw at each move.
    """
    rules = game.rules
    if not rules.removal or rules.deck.on_pegs:
        return False
    piles = [rules.piles[index] for index in rules.removal.sources]
    if any(pile.spot for pile in piles):
        return False
    is_one_row = any(rules.removal.sources <= set(row) for row in game.mat)
    return is_one_row or any(pile.refill is not None for pile in piles)


def table_figure(
    style: Style, game: Game, view: View, size: float, height: float, align: Align
) -> Figure:
    # A finished table with many piles is mostly gaps, which teach nothing.
    filled = sum(map(bool, view.piles))
    is_sparse = len(view.piles) > NARROW and 3 < filled < len(view.piles) / 2
    if any(view.face_down) and any(pile.spot or pile.face_down for pile in game.rules.piles):
        is_sparse = False
    draw = partial(draw_position, style, game, view, size, height=height, only_filled=is_sparse)
    if pile := _find_whole_pack(game.rules, view):
        draw = partial(draw_whole_pack, style, game.rules, pile, view, size, height=height)
    suits = suits_alt(style.language, game.rules.deck)
    alt = join_sentences([suits, position_alt(style.language, game.rules, view)])
    return Figure(draw, alt, align)


def _find_whole_pack(rules: Rules, view: View) -> Pile | None:
    """Find a pile that holds every card, if its usual picture would be of one card."""
    full = (pile for pile in rules.piles if len(view.piles[pile.index]) == rules.piece_count)
    return next((pile for pile in full if shows_only_its_top(rules, pile)), None)


def _picture_rank_order(style: Style, game: Game, size: float) -> Figure:
    deck, language = game.rules.deck, style.language
    first = pictured_lowest(game.rules) - 1
    cards = (*deck.faces[first : deck.ranks], *deck.faces[:first])
    alt = language.say("alt.ranks", ranks=[rank_word(language, deck, card.rank) for card in cards])
    return Figure(partial(draw_card_row, style, deck, cards, size), alt, "centre")


def _draw_scene(
    style: Style, game: Game, shown: ShownMove, size: float, tone: Tone, numbered: bool = False
) -> Picture:
    """Draw a move's two piles. They are named if the game has several kinds, or if `numbered`."""
    rules, language = game.rules, style.language

    def name(pile: Pile) -> str:
        if (numbered or pile.step > 1) and shown.move.kind is not MoveKind.ROW:
            return pile_label(language, pile)
        return language.noun(pile.kind) if len(rules.kinds) > 1 else ""

    names = name(rules.piles[shown.move.source]), name(rules.piles[shown.move.target])
    return draw_move(style, rules, shown, size, tone, names)


def step_figure(
    style: Style, game: Game, step: ShownMove, size: float, height: float, align: Align
) -> Figure:
    """Picture a move of the example, before it is made."""
    language, rules = style.language, game.rules
    is_removal = step.move.kind is MoveKind.REMOVAL
    is_on_table = _shows_removals_in_place(game) if is_removal else _is_one_short_row(game)
    if is_on_table:
        alts = position_alt(language, rules, step.before), arrow_alt(language, rules, step)
        draw_whole = draw_removal_among_piles if is_removal else draw_move_on_table
        on_table = partial(draw_whole, style, game, step, size, height=height)
        return Figure(on_table, join_sentences(alts), align)

    def draw(room: float) -> Picture:
        scene = partial(_draw_scene, style, game, step, tone="accent", numbered=True)
        return draw_to_fit(style, scene, size, room, height)

    return Figure(draw, move_alt(language, rules, step), align)


def list_reminders(game: Game, style: Style) -> list[TaughtRule]:
    goal = TaughtRule(brief_goal(style.language, game.rules))
    if piles := game.rules.goal.position:
        finish = View(piles, (0,) * len(piles))
        goal = goal._replace(
            figure=lambda size: table_figure(style, game, finish, size, 60, "centre")
        )
    reminders = [goal]
    for rule, words in list_brief_rules(style.language, game.rules):
        shown = make_scenes(game.rules, rule)
        if rule.topic is Topic.FOUNDATION:
            shown = tuple(s for s in shown if s.before.piles[s.move.target])  # not the first card
        scenes = [_make_scene(style, game, each, is_named=False) for each in shown]
        reminders.append(TaughtRule(words, scenes, rule.is_forced))
    return reminders
