"""Say sentences about one game."""

from collections.abc import Iterable
from dataclasses import dataclass

from kitgen.families.cards.model import Pile, Rules
from kitgen.families.cards.wording.pieces import choose_sentence, order_word, piece_word
from kitgen.families.cards.wording.piles import pile_kind, pile_kinds
from kitgen.messages.grammar import Word
from kitgen.wording.language import Language


@dataclass(frozen=True)
class GameWording:
    """Says sentences about one game, and fills the gaps that any of them may have."""

    language: Language
    rules: Rules

    def __call__(self, name: str, about: Pile | None = None, /, **facts: object) -> str:
        language, rules, deck = self.language, self.rules, self.rules.deck
        usual: dict[str, object] = {
            "piece": piece_word(language, deck),
            "rank": language.say("name.rank" if deck.ordinary else "name.number"),
            "total": len(deck.cards),
            "lowest": order_word(language, rules, 1),
            "highest": order_word(language, rules, deck.ranks),
            "stock": rules.stock and pile_kind(language, rules, rules.stock),
        }
        if about:
            facts["pile"] = pile_kind(language, rules, about)
            facts["sources"] = self.kinds(about.sources)
        return language.say(choose_sentence(deck, name), **usual | facts)

    def kinds(self, indexes: Iterable[int]) -> list[Word]:
        return pile_kinds(self.language, self.rules, indexes)
