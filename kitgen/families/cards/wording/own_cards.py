"""What a host needs whose players use their own decks."""

from kitgen.families.cards.file.schema import ORDINARY_RANKS
from kitgen.families.cards.model import Deck, Game, Rules
from kitgen.families.cards.rules.pile_heights import usual_height
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.names import rank_word, suit_word
from kitgen.printing.paper import Size
from kitgen.puzzle.game import Odds
from kitgen.wording.language import Language, join_sentences

BETWEEN = 12  # millimetres between piles, for fingers
LABEL = 30  # and above each row
INDEX = 0.25  # the share of a bought card that a fan must leave showing


def table_size(game: Game, card: Size) -> Size:
    """Measure the table that the piles take, laid out as on the mat."""
    rules = game.rules

    def length(index: int) -> float:
        pile = rules.piles[index]
        cards = usual_height(rules, pile) if pile.rule.spread == "fanned" else 1
        return LABEL + card.height * (1 + INDEX * (pile.spot[0] * 2 if pile.spot else cards - 1))

    def across(row: tuple[int | None, ...]) -> float:
        spots = [spot for n in row if n is not None and (spot := rules.piles[n].spot)]
        return len(row) - len(spots) + max((x / 2 + 1 for _, x in spots), default=0)

    depth = sum(max(length(index) for index in row if index is not None) for row in game.mat)
    return Size(max(map(across, game.mat)) * (card.width + BETWEEN) - BETWEEN, depth)


def shuffle_advice(say: GameWording, odds: Odds) -> str:
    share = 100 * odds.solved // odds.deals
    return join_sentences(
        [
            say("own.shuffle"),
            say(
                "own.odds_at_least" if odds.unknown else "own.odds",
                share=share,
                deals=odds.deals,
                solved=odds.solved,
            ),
            say("own.luck" if say.rules.hides_pieces else "own.skill"),
        ]
    )


def shop_decks(deck: Deck) -> int:
    """Count the ordinary decks that a game needs. Many copies of one suit can be of any suits."""
    return deck.copies // 4 if _ignores_suits(deck) else deck.copies


def _ignores_suits(deck: Deck) -> bool:
    return len(deck.faces) == deck.ranks == ORDINARY_RANKS and deck.copies == 8


def shop_deck(say: GameWording) -> str:
    """Say which cards of an ordinary deck the game uses."""
    deck = say.rules.deck
    if _ignores_suits(deck):
        return say("ready.any_suits")
    suits = [suit_word(say.language, deck, suit.id) for suit in deck.suits]
    return say(
        "ready.whole_deck" if len(deck.faces) == 52 else "ready.short_deck",
        suits=suits,
        highest=rank_word(say.language, deck, deck.ranks),
    )


def what_is_needed(language: Language, rules: Rules) -> str:
    say, deck = GameWording(language, rules), rules.deck
    if deck.ordinary:
        return join_sentences([say("needs.or_decks", count=shop_decks(deck)), shop_deck(say)])
    return say("needs.pieces", count=len(deck.cards))
