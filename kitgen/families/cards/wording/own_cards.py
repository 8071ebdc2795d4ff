"""The guide's sentences for a host whose players use their own decks."""

from collections.abc import Iterator
from math import ceil

from kitgen.families.cards.model import Game, Odds
from kitgen.families.cards.rules.pile_heights import usual_height
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.printing.options import PrintOptions
from kitgen.printing.origin import Origin
from kitgen.printing.paper import INCH, Size
from kitgen.printing.plan import PrintPlan
from kitgen.sheets.advice import shop_deck, shop_decks, who_sets_up
from kitgen.wording.language import join_sentences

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


def own_cards_advice(
    say: GameWording, game: Game, options: PrintOptions, plan: PrintPlan, origin: Origin
) -> Iterator[str]:
    yield join_sentences([say("own.decks", count=shop_decks(say.rules.deck)), shop_deck(say)])
    (width, depth), card = table_size(game, options.card), options.card
    yield say(
        "own.table",
        card=f"{card.width:g} × {card.height:g}",
        centimetres=f"{ceil(width / 10)} × {ceil(depth / 10)}",
        inches=f"{ceil(width / INCH)} × {ceil(depth / INCH)}",
    )
    yield say("own.labels")
    yield who_sets_up(say, options, plan, origin)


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
            say("own.luck" if say.rules.hides_cards else "own.skill"),
        ]
    )
