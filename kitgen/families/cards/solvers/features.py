"""Name what a game's rules use, so that a solver can list what it supports."""

from kitgen.families.cards.model import Rules

_IN_EVERY_GAME = "name", "noun", "count", "spread", "build"


def features_used(rules: Rules) -> set[str]:
    """Give each key that a pile sets to other than its default, and each rule of the whole game."""
    found = {f"goal.{rules.goal.kind}"}
    for pile in rules.piles:
        found.update(pile.rule.model_dump(exclude_defaults=True, warnings=False))
        if pile.step != 1:
            found.add("step")
    if rules.removal:
        found.add("remove")
    if rules.lowest != 1 or rules.sets_lowest is not None:
        found.add("lowest")
    return found.difference(_IN_EVERY_GAME)
