"""What the host is told of a key: its level, its length, and which first moves can win."""

from functools import partial

from kitgen.puzzle.deal import Deal
from kitgen.puzzle.game import Game, Rules
from kitgen.puzzle.replay import printed_lines
from kitgen.solve.outlook import FirstMoves
from kitgen.wording.language import Language, join_sentences


def level_word(language: Language, deal: Deal) -> str | None:
    return deal.level and language.say(f"level.{deal.level}")


def key_summary(language: Language, game: Game, deal: Deal) -> str:
    say, outcome, sentences = language.say, deal.outcome, []
    if level := level_word(language, deal):
        sentences.append(say("key.level", level=level))
    # Where every solution is as long as the next, calling one the shortest would mislead.
    is_shortest = outcome.shortest and game.family.page_choices(game).has_longer_solution(deal)
    count = len(printed_lines(game.rules, deal))
    sentences.append(say("key.shortest" if is_shortest else "key.length", count=count))
    if game.rules.hides_any(deal.start):
        sentences.append(say("key.no_peek" if outcome.no_peek else "key.hindsight"))
    return join_sentences(sentences)


def write_first_moves(
    language: Language, rules: Rules, firsts: FirstMoves | None
) -> dict[str, list[str]]:
    """Write the first moves that are "winning" and those that are "losing", if there are any."""
    write = partial(rules.family.sentences.short_move, language, rules)
    kinds = firsts._asdict() if firsts else {}
    return {name: [write(move) for move in moves] for name, moves in kinds.items() if moves}
