"""Which sentences a puzzle with jugs needs."""

from kitgen.small_puzzles.parts import Rule
from kitgen.wording.language import Language, join_sentences
from .model import DRAIN, NAMES, TAP, Jugs, Pour, Rules


def piece_word(language: Language, rules: Rules) -> str:
    return language.say("piece.counter")


def goal_words(language: Language, rules: Rules) -> str:
    return language.say("jug.goal")


def list_rules(language: Language, rules: Rules) -> list[Rule]:
    def holding(*held: int) -> Jugs:
        return Jugs(held, (3, 2), 0)

    say, pour = language.say, Pour(0, 1)
    listed = [
        Rule(say("jug.pour_to_full"), [(holding(3, 0), pour), (holding(1, 2), pour)]),
        Rule(say("jug.pour_to_empty"), [(holding(1, 1), Pour(1, 0))]),
    ]
    if rules.has_drain:
        listed.insert(0, Rule(say("jug.empty"), [(holding(2, 0), Pour(0, DRAIN))]))
    if rules.has_tap:
        listed.insert(0, Rule(say("jug.fill"), [(holding(1, 0), Pour(TAP, 0))]))
    return [
        *listed,
        Rule(say("jug.no_guessing" if rules.has_tap and rules.has_drain else "jug.nothing_else")),
    ]


def position_alt(language: Language, rules: Rules, jugs: Jugs) -> str:
    each = zip(NAMES, jugs.held, jugs.sizes, strict=False)
    told = [language.say("jug.holds", name=name, held=held, size=size) for name, held, size in each]
    return join_sentences(
        [*told, language.say("jug.wanted", amount=jugs.wanted) if jugs.wanted else None]
    )


def _say_move(language: Language, prefix: str, move: Pour) -> str:
    if move.source == TAP:
        return language.say(f"jug.{prefix}_fill", name=NAMES[move.target])
    if move.target == DRAIN:
        return language.say(f"jug.{prefix}_empty", name=NAMES[move.source])
    return language.say(f"jug.{prefix}_pour", source=NAMES[move.source], target=NAMES[move.target])


def move_words(language: Language, rules: Rules, before: Jugs, move: Pour) -> str:
    return _say_move(language, "move", move)


def short_move(language: Language, rules: Rules, move: Pour) -> str:
    return _say_move(language, "short", move)


def move_prompt(language: Language, rules: Rules) -> str:
    moves = [Pour(TAP, 0)] * rules.has_tap + [Pour(0, 1)] + [Pour(1, DRAIN)] * rules.has_drain
    return language.say("jug.write", moves=[short_move(language, rules, move) for move in moves])


def stand_in_words(language: Language, rules: Rules) -> str:
    return language.say("jug.use")
