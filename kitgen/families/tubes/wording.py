"""Which sentences a puzzle with tubes needs."""

from kitgen.small_puzzles.parts import Rule
from kitgen.wording.language import Language, join_sentences
from .model import SIGNS, Move, Rules, Tubes, measure_height


def piece_word(language: Language, rules: Rules) -> str:
    return language.say("piece.counter")


def goal_words(language: Language, rules: Rules) -> str:
    return language.say("tube.goal")


def list_rules(language: Language, rules: Rules) -> list[Rule]:
    say, move = language.say, Move(0, 1)
    return [
        Rule(say("tube.to_empty"), [(("BAB", "", "ABA"), move)]),
        Rule(
            say("tube.to_own"),
            [(("BBA", "BA", "A"), move), (("BBA", "AB", "A"), move)],
            shows_result=False,
        ),
        Rule(say("tube.room"), [(("BA", "BBA", "A"), move)]),
    ]


def name_colour(language: Language, colour: str) -> str:
    return language.say(f"suit.{SIGNS[colour]}")


def position_alt(language: Language, rules: Rules, tubes: Tubes) -> str:
    told = [language.say("tube.height", height=measure_height(tubes))]
    for number, tube in enumerate(tubes, start=1):
        signs = [name_colour(language, colour) for colour in tube]
        told.append(
            language.say("tube.holds" if tube else "tube.empty", number=number, signs=signs)
        )
    return join_sentences(told)


def move_words(language: Language, rules: Rules, before: Tubes, move: Move) -> str:
    return language.say("tube.move", source=move.source + 1, target=move.target + 1)


def short_move(language: Language, rules: Rules, move: Move) -> str:
    return language.say("small.short_places", source=move.source + 1, target=move.target + 1)


def move_prompt(language: Language, rules: Rules) -> str:
    return language.say("small.write_places")


def stand_in_words(language: Language, rules: Rules) -> str:
    return language.say("tube.use")
