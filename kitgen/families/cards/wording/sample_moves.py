"""Show how a move is written, where no deal's own move can be shown.

A first move of the player's deal would be a hint if it could win, and a trap if not. One of
another deal may be impossible. So a record says in words what goes in each column.
"""

from kitgen.wording.language import Language
from ..model import MoveKind, Rules
from ..teaching.lesson import ShownMove
from ..teaching.rule_list import list_rules
from ..teaching.scenes import make_scenes
from .moves import short_move
from .pieces import piece_prompt
from .piles import pile_kinds, short_pile


def column_prompts(language: Language, rules: Rules) -> dict[str, str]:
    """Fill the first row of a record, by the names of its columns."""
    say = language.say
    kinds = pile_kinds(language, rules, range(len(rules.piles)))
    pile = say("prompt.number", thing=kinds[0]) if len(rules.kinds) == 1 else say("prompt.pile")
    return {
        "move": say("prompt.write"),
        "cards": piece_prompt(language, rules.deck),
        "from": pile,
        "to": pile,
        "result": say("prompt.result"),
    }


def sample_scene(rules: Rules) -> ShownMove | None:
    """Find a move that the rules sheet pictures as allowed, which is of no deal."""
    allowed = (
        shown
        for rule in list_rules(rules)
        for shown in make_scenes(rules, rule)
        if not (shown.objection or shown.stays or rule.is_forced)
        and shown.move.kind in (MoveKind.TRANSFER, MoveKind.REMOVAL)
    )
    return next(allowed, None)


def sample_move(language: Language, rules: Rules) -> str:
    """Write a move of this game for the host, in the shortest way that `mark` reads."""
    shown = sample_scene(rules)
    if not shown:
        return rules.deck.faces[0].name
    move = shown.move
    if move.kind is MoveKind.REMOVAL:
        return short_move(language, rules, move)
    return "-".join(short_pile(language, rules, pile) for pile in (move.source, move.target))
