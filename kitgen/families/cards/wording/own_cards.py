"""What a host needs whose players use their own decks."""

from kitgen.activity.schema import OddsTable
from kitgen.printing.paper import Size
from kitgen.wording.language import Language, join_sentences
from ..model import Deck, Game, Rules
from ..rules.pile_roles import usual_height
from ..schema import ORDINARY_RANKS
from .pieces import rank_word, suit_word
from .piles import GameWording

BETWEEN = 12  # millimetres between piles, for fingers
LABEL = 30  # and above each row
INDEX = 0.25  # the share of a bought card that a fan must leave showing


def measure_table(game: Game, card: Size) -> Size:
    """Measure the table that the piles take, laid out as on the mat."""
    rules = game.rules

    def measure_pile(index: int) -> float:
        pile = rules.piles[index]
        covered = usual_height(rules, pile) - 1 if pile.rule.spread == "fanned" else 0
        return LABEL + card.height * (1 + INDEX * (pile.spot[0] * 2 if pile.spot else covered))

    def count_across(row: tuple[int | None, ...]) -> float:
        spots = [spot for n in row if n is not None and (spot := rules.piles[n].spot)]
        piles = (rules.piles[index] for index in row if index is not None)
        fanned = sum(usual_height(rules, p) - 1 for p in piles if p.rule.spread == "sideways")
        beside = fanned * INDEX * card.width / (card.width + BETWEEN)
        return beside + len(row) - len(spots) + max((x / 2 + 1 for _, x in spots), default=0)

    depth = sum(max(measure_pile(index) for index in row if index is not None) for row in game.mat)
    return Size(max(map(count_across, game.mat)) * (card.width + BETWEEN) - BETWEEN, depth)


def shuffle_words(say: GameWording, odds: OddsTable) -> str:
    name = "own.odds_at_least" if odds.unknown else "own.odds"
    chance = say(name, share=100 * odds.solved // odds.deals, deals=odds.deals, solved=odds.solved)
    depends_on = say("own.luck" if say.rules.hides_pieces else "own.skill")
    return join_sentences([say("own.shuffle"), chance, depends_on])


def count_bought_decks(deck: Deck) -> int:
    """Count the ordinary decks that a game needs. Many copies of one suit can be of any suits."""
    return deck.copies // 4 if _ignores_suits(deck) else deck.copies


def _ignores_suits(deck: Deck) -> bool:
    return len(deck.faces) == deck.ranks == ORDINARY_RANKS and deck.copies == 8


def decks_needed_words(say: GameWording, sentence: str) -> str:
    """Say how many ordinary decks a game needs, in this sentence, and then which of their cards."""
    deck = say.rules.deck
    suits = [suit_word(say.language, deck, suit.id) for suit in deck.suits]
    name = "ready.whole_deck" if len(deck.faces) == 52 else "ready.short_deck"
    highest = rank_word(say.language, deck, deck.ranks)
    cards = say("ready.any_suits" if _ignores_suits(deck) else name, suits=suits, highest=highest)
    return join_sentences([say(sentence, count=count_bought_decks(deck)), cards])


def what_is_needed(language: Language, rules: Rules) -> str:
    say = GameWording(language, rules)
    if rules.deck.ordinary:
        return decks_needed_words(say, "needs.or_decks")
    return say("needs.pieces", count=len(rules.deck.cards))
