"""Name piles as a person would say them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kitgen.messages.grammar import Word, with_trait
from kitgen.puzzle.caching import cached_on_owner
from kitgen.wording.language import Language
from ..model import Pile, Rules
from .pieces import card_words, choose_sentence, order_word, piece_word


def pile_label(language: Language, pile: Pile) -> str:
    """Name a pile as it stands on the mat."""
    return _label_pile(language, pile.kind, pile.number if pile.rule.count > 1 else 0)


@lru_cache(maxsize=1024)
def _label_pile(language: Language, kind: str, number: int) -> str:
    name = language.noun(kind)
    return language.say("name.numbered_pile", name=name, number=number) if number else name


def pile_words(language: Language, pile: Pile) -> str:
    """Name a pile within a sentence."""
    if pile.rule.count > 1:
        return pile_label(language, pile)
    return _name_only_pile(language, pile.kind)


@lru_cache(maxsize=256)
def _name_only_pile(language: Language, kind: str) -> str:
    return language.say("name.only_pile", name=language.noun(kind))


def pile_kinds(language: Language, rules: Rules, indexes: Iterable[int]) -> list[Word]:
    """Name the kinds of these piles. Kinds with one noun go by it, if all of them are meant."""
    kinds = dict.fromkeys(rules.piles[index].kind for index in sorted(indexes))
    found = {}
    for kind in kinds:
        shared = rules.kinds[kind][0].rule.noun or kind
        sharing = [pile for pile in rules.piles if (pile.rule.noun or pile.kind) == shared]
        name, noun = language.noun(kind), language.noun(shared)
        if any(pile.kind not in kinds for pile in sharing):
            # Only some that share the noun are meant, so the kind must be named too.
            is_in_name = f" {shared} " in f" {kind} "
            noun = name if is_in_name else language.say("name.kind_of_pile", name=name, noun=noun)
            sharing = list(rules.kinds[kind])
        found[noun] = with_trait(noun, "several" if len(sharing) > 1 else "only")
    return list(found.values())


def pile_kind(language: Language, rules: Rules, pile: Pile) -> Word:
    return pile_kinds(language, rules, [pile.index])[0]


@cached_on_owner
def numbered_piles(rules: Rules) -> range:
    """Find the most numerous kind of pile, which a crowded page names by number alone."""
    piles = max(rules.kinds.values(), key=len)
    return range(piles[0].index, piles[-1].index + 1) if len(piles) > 1 else range(0)


def explain_bare_numbers(
    rules: Rules, language: Language, sentence: str, **facts: object
) -> str | None:
    """Say which kind of pile goes by its number alone, if any does."""
    kinds = pile_kinds(language, rules, numbered_piles(rules))
    return language.say(sentence, pile=kinds[0], **facts) if kinds else None


def short_pile(language: Language, rules: Rules, index: int) -> str:
    pile = rules.piles[index]
    return str(pile.number) if index in numbered_piles(rules) else pile_label(language, pile)


def place_words(language: Language, rules: Rules, pile: Pile) -> str | None:
    """Say on the mat what a pile starts with."""
    deck, build = rules.deck, pile.rule.build
    if pile.rule.hidden:
        return language.say("mat.face_down")
    if pile.pinned:
        return language.say("mat.first", first=card_words(language, deck, pile.pinned[0]))
    if pile.index == rules.sets_lowest:
        return language.say("mat.sets_lowest")
    if not pile.first_rank or pile.deal:
        return None
    first = order_word(language, rules, pile.first_rank)
    if rules.sets_lowest is not None:
        return language.say("mat.first_of_any", first=first)
    if build.rank not in ("up", "down") or build.wrap or pile.step != 1:
        return language.say("mat.first", first=first)
    last = order_word(language, rules, deck.ranks if build.rank == "up" else 1)
    return language.say(f"mat.{build.rank}", first=first, last=last)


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
