"""Each move and picture that a sheet shows outside its key, held against the referee."""

import re
from functools import cache
from itertools import pairwise

import pytest
from pages import CARD_GAMES, COLUMNS, ENGLISH, TOWER, text_of

from kitgen.art.style import Style
from kitgen.families.cards.art.moves import draw_move
from kitgen.families.cards.marking.follow import follow
from kitgen.families.cards.marking.written_moves import read_moves
from kitgen.families.cards.model import MoveKind, Position, view
from kitgen.families.cards.rules.building import Objection, is_run, renumber_ranks
from kitgen.families.cards.rules.deal_numbers import numbered
from kitgen.families.cards.rules.effects import make_move
from kitgen.families.cards.rules.referee import legal_moves, objection, won
from kitgen.families.cards.teaching.lesson import lesson_for
from kitgen.families.cards.teaching.rule_list import Topic, list_rules
from kitgen.families.cards.teaching.scenes import make_scenes
from kitgen.families.cards.wording.alt_text import move_alt
from kitgen.families.cards.wording.hints import write_hints
from kitgen.families.cards.wording.moves import step_words, written_move
from kitgen.families.cards.wording.pieces import card_words
from kitgen.families.cards.wording.piles import pile_words
from kitgen.families.cards.wording.sample_moves import sample_move, sample_scene
from kitgen.library.load import load
from kitgen.puzzle.deal import replay, replay_deal
from kitgen.solve.example import example_for
from kitgen.solve.prove import prove_name_or_number
from kitgen.solve.solvers import solve

loaded = cache(load)
NOT_FREE = Objection.NOT_ON_TOP, Objection.COVERED, Objection.FACE_DOWN


@cache
def keys(name):
    """Replay the named deal, and the first numbered ones that are soon solved."""
    activity = loaded(name)
    rules, is_small = activity.rules, len(activity.rules.deck.cards) < 20
    starts = [numbered(rules, number) for number in range(60 if is_small else 4)]
    if name == COLUMNS:
        starts += [numbered(rules, 55569), numbered(rules, 8002)]
    solved = ((start, solve(rules, start, 2000).key) for start in starts)
    named = prove_name_or_number(activity, activity.deals[0].name)
    return [replay_deal(rules, named), *(replay(rules, start, key) for start, key in solved if key)]


def cards_in(rules, text):
    """Find the cards that a sentence names, in order."""
    deck = rules.deck
    names = {card_words(ENGLISH, deck, card).lower(): card for card in deck.faces}
    return [names[name] for name in re.findall(rf"\b(?:{'|'.join(names)})(?!\w)", text.lower())]


def piles_in(rules, text):
    names = {pile_words(ENGLISH, pile): pile.index for pile in rules.piles}
    return [names[name] for name in re.findall(rf"\b(?:{'|'.join(names)})\b", text)]


def check_hint(game, steps, hint):
    rules, start = game.rules, steps[0].before
    cards, piles = tuple(cards_in(rules, hint)), piles_in(rules, hint)
    moves = [step.move for step in steps]
    if hint.startswith("When you first have a choice"):
        steps = [step for step in steps if len(legal_moves(rules, step.before)) > 1]
    seen, move = view(rules, steps[0].before).piles, steps[0].move
    if hint.startswith("Begin like this"):
        followed = follow(rules, start, read_moves(game, hint))
        assert followed.moves and followed.moves == moves[: len(followed.moves)]
    elif hint.startswith("Aim to move"):
        assert len(cards) == 1 and cards[0] in seen[piles[0]]
        assert any((m.cards[0], [m.source, m.target]) == (cards[0], piles) for m in moves[1:])
    elif hint.startswith(("When you turn over", "Wait for")):
        for card, pile in zip(cards, piles or [None], strict=True):
            first = next(
                s
                for s in steps
                if card in s.before[rules.stock.index][-1:]
                and s.after[rules.stock.index] != s.before[rules.stock.index]
            )
            assert first.move.source == rules.stock.index and pile in (None, first.move.target)
    elif hint.startswith("Nothing useful"):
        assert rules.stock.index in (move.source, move.target) and piles == [rules.stock.index]
    elif hint.startswith("Look out for"):
        assert any(cards[0] in m.cards for m in moves if m.source != rules.stock.index)
    elif "ook at" in hint:
        assert piles == [move.source] and seen[move.source]
    else:
        lifted = tuple(card for each in move.lifted for card in each.cards)
        assert cards in (lifted, lifted[:1]) and piles in ([], [move.target])
        assert all(set(each.cards) <= set(seen[each.source]) for each in move.lifted)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_each_hint_is_true_of_the_table_that_the_player_sees(name):
    game = loaded(name).game
    for steps in keys(name):
        for hint in write_hints(ENGLISH, game.rules, steps):
            check_hint(game, steps, hint)


def test_a_hint_names_no_card_of_the_stock_as_one_to_move():
    game = loaded("golf").game
    steps = keys("golf")[0]
    late = steps[next(s.number for s in steps if s.move.source == game.rules.stock.index) - 1 :]
    gentle, *others = write_hints(ENGLISH, game.rules, late)
    assert "Go to the stock first" in gentle
    for hint in others:
        check_hint(game, late, hint)


def table_of(rules, shown):
    """Lay a picture out. A face-down card is the one that it tries to lift, or any other."""
    seen, spare = shown.before, rules.deck.faces[:1]
    under = (
        shown.move.cards
        if not set(shown.move.cards) & set(seen.piles[shown.move.source])
        else spare
    )
    piles = tuple(
        under * down + cards for cards, down in zip(seen.piles, seen.face_down, strict=True)
    )
    return Position(piles, seen.face_down, 0, seen.lowest)


def pictures(rules):
    """Give each rule's pictures: the rules sheet's and the slides', and the slides' questions."""
    for rule in list_rules(rules):
        for shown in (*make_scenes(rules, rule), *make_scenes(rules, rule, True)):
            yield rule, shown


@pytest.mark.parametrize("name", CARD_GAMES)
def test_each_rules_picture_is_judged_as_the_referee_judges_it(name):
    rules = loaded(name).rules
    for rule, shown in pictures(rules):
        table, move = table_of(rules, shown), shown.move
        reason = objection(rules, table, move)
        if rule.topic is Topic.TURN_UP:
            assert rules.piles[move.source].face_down and len(table[move.source]) == 1
        elif rule.topic is Topic.REFILL:
            assert rules.piles[move.target].refill == move.source and not table[move.target]
        elif rule.topic is Topic.RUN_LEAVES:
            assert len(move.cards) == rules.deck.ranks and is_run(rules, rule.piles[0], move.cards)
        elif shown.stays:
            assert shown.objection == (reason if reason in NOT_FREE else None)
        else:
            assert shown.objection == reason, (rule, shown)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_picture_shows_a_covered_card_face_up_only_as_play_does(name):
    rules = loaded(name).rules

    def covered(seen):
        for pile, cards in zip(rules.piles, seen.piles, strict=True):
            if cards and any(seen.piles[n] or seen.face_down[n] for n in pile.covered_by):
                yield pile.kind, "overlapped"
            for pair in pairwise(() if pile.rule.hidden else renumber_ranks(rules, seen, cards)):
                yield pile.kind, "in a run" if is_run(rules, pile, pair) else "in no run"

    tables = (view(rules, step.before) for steps in keys(name) for step in steps)
    played = {sort for seen in tables for sort in covered(seen)}
    for _, shown in pictures(rules):
        assert set(covered(shown.before)) <= played, shown


@pytest.mark.parametrize("name", ["canfield", "klondike", "tripeaks"])
def test_a_face_down_card_is_neither_drawn_nor_spoken(name):
    rules = loaded(name).rules
    shown = next(s for _, s in pictures(rules) if s.objection is Objection.FACE_DOWN)
    (cover,) = (card for cards in shown.before.piles for card in cards)
    picture = draw_move(Style(ENGLISH), rules, shown, 10, "ink", ("", ""))
    assert "".join(label.text for _, label in picture.words).rstrip("CDHS") == cover.name[:-1]
    assert cards_in(rules, move_alt(ENGLISH, rules, shown)) == [cover]


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_worked_example_is_played_as_it_is_pictured_and_worded(name):
    activity = loaded(name)
    rules, example = activity.rules, example_for(activity, ())
    lesson, position = lesson_for(rules, example), example.deal.start
    written = written_move(activity.game, ENGLISH, lesson.steps[0].move)  # as a booklet has it
    followed = follow(rules, position, read_moves(activity.game, written))
    assert followed.moves == [lesson.steps[0].move]
    for step in lesson.steps:
        assert step.before == view(rules, position) and not objection(rules, position, step.move)
        position, by_itself = make_move(rules, position, step.move)
        named = cards_in(rules, step_words(ENGLISH, rules, step))
        moved = {card for each in step.move.lifted for card in each.cards}
        assert set(named) <= {*moved, *step.before.piles[step.move.target][-1:], *by_itself.refills}
        assert step.move.kind in (MoveKind.ROW, MoveKind.REDEAL) or named[0] in moved
    assert bool(lesson.solved) == won(rules, position)


@pytest.mark.parametrize("name", CARD_GAMES)
def test_the_guides_sample_is_a_legal_move_and_the_record_shows_none(built, name):
    game = loaded(name).game
    rules, shown = game.rules, sample_scene(game.rules)
    written = read_moves(game, sample_move(ENGLISH, rules))
    table = table_of(rules, shown)
    assert shown.move in legal_moves(rules, table)
    assert won(rules, table) or follow(rules, table, written).moves == [shown.move]
    record = text_of(built(name) / "players/records.pdf")
    table_text = re.split("Your (?:moves|chain|pairs|progress)|How it went", record)[1]
    without_prompt = table_text.replace(f"like {rules.deck.faces[0].name}", "")
    assert not re.search(
        r"\b(?:[A-D][0-9]|(?:[0-9]+|[AJQK])[CDHS]|disk [0-9])\b|[0-9] \+ [0-9]",
        re.sub("= [0-9]+", "=", without_prompt),
    )


def test_the_towers_guide_suggests_pegs_that_it_has(run):
    run("class", TOWER, "--players", 1, "--out", "c")
    assert '--moves "1-2"' in text_of("c/round-01/host/guide.pdf")
