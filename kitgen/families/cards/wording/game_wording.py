"""Say sentences about one game."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.wording.names import order_word, piece_word, pile_kind, pile_kinds
from kitgen.messages.grammar import Word
from kitgen.wording.language import Language


@dataclass(frozen=True)
class GameWording:
    """Says sentences about one game, and fills the gaps that any of them may have."""

    language: Language
    rules: Rules

    def __call__(self, name: str, about: Pile | None = None, /, **facts: object) -> str:
        if about:
            facts["pile"] = pile_kind(self.language, self.rules, about)
            facts["sources"] = self.kinds(about.sources)
        return self.language.say(name, **self._facts | facts)

    def kinds(self, indexes: Iterable[int]) -> list[Word]:
        return pile_kinds(self.language, self.rules, indexes)

    @cached_property
    def _facts(self) -> dict[str, object]:
        language, rules, deck = self.language, self.rules, self.rules.deck
        return {
            "piece": piece_word(language, deck),
            "rank": language.say("name.rank" if deck.ordinary else "name.number"),
            "total": len(deck.cards),
            "lowest": order_word(language, rules, 1),
            "highest": order_word(language, rules, deck.ranks),
            "stock": rules.stock and pile_kind(language, rules, rules.stock),
        }
