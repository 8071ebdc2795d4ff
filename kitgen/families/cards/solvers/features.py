"""Name what a game's rules use, so that a solver can list what it supports."""

from kitgen.families.cards.model import Rules


def features(rules: Rules) -> set[str]:
    """Give each key of a pile that is not as usual, and each such rule of the whole game."""
    found = {
        key
        for pile in rules.piles
        for key, field in type(pile.rule).model_fields.items()
        if key not in ("name", "noun", "count", "spread", "build")
        and getattr(pile.rule, key) != field.default
    }
    whole_game = {
        "step": any(pile.step != 1 for pile in rules.piles),
        "remove": rules.removal,
        "lowest": rules.lowest != 1 or rules.sets_lowest is not None,
        f"goal.{rules.goal.kind}": True,
    }
    return found | {name for name, is_used in whole_game.items() if is_used}
