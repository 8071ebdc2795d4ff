"""Which sentences a stack to flip needs."""

from kitgen.small_puzzles.parts import Rule
from kitgen.wording.language import Language, join_sentences
from .model import Flip, Rules, Stack


def piece_word(language: Language, rules: Rules) -> str:
    return language.say("piece.pancake")


def goal_words(language: Language, rules: Rules) -> str:
    return language.say("flip.goal")


def list_rules(language: Language, rules: Rules) -> list[Rule]:
    return [
        Rule(
            join_sentences([language.say("flip.turn"), language.say("flip.paper")]),
            [((2, 3, 1, 4), 3)],
        ),
        Rule(language.say("flip.whole"), [((2, 4, 1, 3), 4)]),
        Rule(language.say("flip.never_one"), [((3, 1, 4, 2), 1)]),
    ]


def position_alt(language: Language, rules: Rules, stack: Stack) -> str:
    return language.say("flip.stack", sizes=list(stack))


def move_words(language: Language, rules: Rules, before: Stack, flip: Flip) -> str:
    return language.say("flip.move", number=flip)


def short_move(language: Language, rules: Rules, flip: Flip) -> str:
    return language.say("flip.short", number=flip)


def move_prompt(language: Language, rules: Rules) -> str:
    return language.say("flip.write")


def stand_in_words(language: Language, rules: Rules) -> str:
    return language.say("flip.use")
