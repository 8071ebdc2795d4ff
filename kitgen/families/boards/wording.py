"""Which sentences a board puzzle needs."""

from kitgen.small_puzzles.parts import Rule
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.wording.language import Language, join_sentences, load_language
from .model import (
    ANYTHING,
    EMPTY,
    KNIGHT,
    LINES,
    SLANTED,
    WALL,
    Board,
    Kind,
    Move,
    MoveRule,
    Rules,
    list_pieces,
    list_places,
    split_board,
)
from .notation import ARROWS
from .rules.referee import Route, judge, may_jump
from .teaching import picture_goal, picture_rule


def name_kind(language: Language, kind: Kind) -> str:
    if kind.name:
        return language.noun(kind.name)
    own = f"piece.{kind.picture}"
    return language.say(own if own in language.sentences else "piece.piece")


def _name_kinds(language: Language, kinds: list[Kind]) -> str:
    names = [name_kind(language, kind) for kind in kinds]
    return names[0] if len(set(names)) == 1 else language.say("piece.piece")


def piece_word(language: Language, rules: Rules) -> str:
    return _name_kinds(language, list(rules.kinds))


def goal_words(language: Language, rules: Rules) -> str:
    say, goal, piece = language.say, rules.goal, piece_word(language, rules)
    if goal.left:
        return say("board.goal_left", count=goal.left, piece=piece)
    if not goal.pattern:
        marks = goal.order.replace(EMPTY, "")
        if len(rules.kinds) == 2 and len(rules.usual.shape) == 1 and goal.order[1:-1] == EMPTY:
            left, right = (name_kind(language, rules.kind_of[mark]) for mark in marks)
            return say("board.goal_swap", left=left, right=right)
        is_counting = marks.isdecimal() and goal.order == "".join(sorted(marks)) + EMPTY
        return (
            say("board.goal_order", piece=piece)
            if is_counting
            else say("board.goal_picture", piece=piece)
        )
    (mark, cells), *more = list_pieces(rules, goal.pattern)
    if ANYTHING not in goal.pattern.cells:
        if more or rules.moves_by_name:
            return say("board.goal_picture", piece=piece)
        return say(
            "board.goal_last", piece=piece, number=list_places(goal.pattern).index(cells[0]) + 1
        )
    if more or EMPTY in goal.pattern.cells or not rules.moves_by_name:
        must_be_empty = say("board.goal_empties") if EMPTY in goal.pattern.cells else None
        return join_sentences([say("board.goal_part", piece=piece), must_be_empty])
    return say("board.goal_flag", mark=mark)


def find_pictured_goal(rules: Rules) -> Board | None:
    """Give the goal's picture, if its words lean on that."""
    english = load_language(DEFAULT_LANGUAGE)
    words, piece = goal_words(english, rules), piece_word(english, rules)
    leaning = tuple(english.say(f"board.goal_{name}", piece=piece) for name in ("picture", "part"))
    return picture_goal(rules) if words.startswith(leaning) else None


def _say_ways(language: Language, rules: Rules, rule: MoveRule) -> str:
    say, lines, vectors = language.say, LINES[rules.grid], set(rule.vectors)
    if rule.is_lengthwise:
        return say("way.along")
    if len(rules.usual.shape) == 1:
        vectors = {vector for vector in vectors if not vector[1]} or vectors
    ways = []
    for name, whole in (
        (rules.grid, set(lines.values())),
        ("diagonal", set(SLANTED.values())),
        ("knight", set(KNIGHT)),
    ):
        if whole <= vectors:
            ways.append(say(f"way.{name}"))
            vectors -= whole
    ways += [say(f"way.{name}") for name, vector in (lines | SLANTED).items() if vector in vectors]
    return say("way.any_of" if len(rule.vectors) > 1 else "way.only", ways=ways)


def say_rule(language: Language, rules: Rules, kinds: list[Kind], rule: MoveRule) -> str:
    say, piece, ways = language.say, _name_kinds(language, kinds), _say_ways(language, rules, rule)
    if rule.kind != "jump":
        is_leap = set(KNIGHT) & set(rule.vectors)
        could_turn = any(kind.size[-1] > 1 for kind in kinds) and not rule.is_lengthwise
        moving = say("board.leap" if is_leap else f"board.{rule.kind}", piece=piece, ways=ways)
        return join_sentences([moving, say("board.no_turning") if could_turn else None])
    jumped = [other for other in rules.kinds if may_jump(rule, kinds[0], other)] or list(
        rules.kinds
    )
    over = _name_kinds(language, jumped)
    is_vague = rule.over != "any" and over in (
        name_kind(language, k) for k in rules.kinds if k not in jumped
    )
    return join_sentences(
        [
            say("board.jump", piece=piece, ways=ways, over=over),
            say(f"board.over_{rule.over}")
            if is_vague or (rule.over == "other" and jumped[1:])
            else None,
            say("board.takes" if rule.takes else "board.stays"),
        ]
    )


def list_rules(language: Language, rules: Rules) -> list[Rule]:
    """Say each way of moving once, for all the kinds that share it."""
    listed, said = [], set[MoveRule]()
    for kind in rules.kinds:
        for rule in (rule for rule in kind.moves if rule not in said):
            is_shared = rule.over == "any" and all(rule in other.moves for other in rules.kinds)
            if is_shared:
                said.add(rule)
            kinds = list(rules.kinds) if is_shared else [kind]
            words = say_rule(language, rules, kinds, rule)
            names = [name_kind(language, other) for other in rules.kinds]
            if not is_shared and names.count(name_kind(language, kind)) > 1:
                words = language.say("board.for_marks", marks=list(kind.marks), rule=words)
            listed.append(
                Rule(words, picture_rule(rules, max(kinds, key=lambda k: len(k.marks)), rule))
            )
    listed += [
        Rule(language.say("board.fixed", piece=name_kind(language, k)))
        for k in rules.kinds
        if not k.moves
    ]
    return listed


def position_alt(language: Language, rules: Rules, board: Board) -> str:
    def name(mark: str) -> str:
        if mark == ANYTHING:
            return mark
        if mark in (EMPTY, WALL):
            return language.say("board.gap" if mark == EMPTY else "board.wall")
        kind = rules.kind_of[mark]
        return name_kind(language, kind) if kind.is_alike and not shows_mark(rules, kind) else mark

    rows = enumerate(split_board(board), start=1)
    return join_sentences(
        [language.say("board.row", number=n, marks=list(map(name, row))) for n, row in rows]
    )


def shows_mark(rules: Rules, kind: Kind) -> bool:
    """See if a piece must carry its mark: to be named by, or to be told from another kind."""
    has_twin = sum(other.picture == kind.picture for other in rules.kinds) > 1
    return rules.moves_by_name or not kind.is_alike or has_twin


def say_named_move(language: Language, rules: Rules, move: Move) -> str:
    say, piece = language.say, name_kind(language, rules.kind_of[move.piece])
    facts = {"piece": piece, "mark": move.piece, "way": say(f"way.{move.direction}")}
    if move.distance:
        return say("board.move_far", count=move.distance, **facts)
    return say("board.move_named", **facts)


def move_words(language: Language, rules: Rules, before: Board, move: Move) -> str:
    if move.piece:
        return say_named_move(language, rules, move)
    say, route = language.say, judge(rules, before, move)
    if isinstance(route, Route) and route.over is not None:
        over = list_places(before).index(route.over) + 1
        return say("board.move_jump", source=move.source, over=over, target=move.target)
    return say("board.move_step", source=move.source, target=move.target)


def short_move(language: Language, rules: Rules, move: Move) -> str:
    if not move.piece:
        return language.say("small.short_places", source=move.source, target=move.target)
    return f"{move.piece}{ARROWS.get(move.direction, '')}{move.distance or ''}"


def move_prompt(language: Language, rules: Rules) -> str:
    if not rules.moves_by_name:
        return language.say("small.write_places")
    slides = any(kind.can_slide for kind in rules.kinds)
    return language.say("board.write_slide" if slides else "board.write_step")


def stand_in_words(language: Language, rules: Rules) -> str:
    if any(kind.size[-1] > 1 for kind in rules.kinds):
        return language.say("board.use_bricks")
    if not all(kind.is_alike for kind in rules.kinds):
        return language.say("board.use_labels")
    return language.say("board.use_two_sorts" if rules.kinds[1:] else "board.use_coins")
