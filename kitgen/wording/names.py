"""Name cards, piles and moves as a person would say them."""

from collections.abc import Iterable
from functools import cache

from kitgen.activity.model import Activity, Card, Cards, Deck, Move, Pile, Rules
from kitgen.play.deal import Deal, Seat
from kitgen.wording.phrases import label


def rank_word(deck: Deck, rank: int) -> str:
    sign = deck.rank_name(rank)
    return sign if sign.isdigit() else label(f"rank.{sign}")


def card_words(deck: Deck, card: Card) -> str:
    if deck.pieces == "disks":
        return label("name.disk", rank=card.rank)
    if deck.ordinary:
        return label("name.card", rank=rank_word(deck, card.rank), suit=deck.suit(card.suit).shape)
    return card.name


def cards_words(deck: Deck, cards: Cards) -> str:
    if len(cards) == 1:
        return card_words(deck, cards[0])
    return label("name.run", names=" ".join(card.name for card in cards))


def pile_words(pile: Pile) -> str:
    return pile.name if pile.rule.count > 1 else label("name.only_pile", name=pile.name)


def nouns(rules: Rules, indexes: Iterable[int]) -> list[dict[str, object]]:
    """Name the kinds of these piles. Kinds with one noun go by it, if all of them are meant."""
    kinds = dict.fromkeys(rules.piles[index].kind for index in sorted(indexes))
    found: dict[str, dict[str, object]] = {}
    for kind in kinds:
        rule = rules.kinds[kind][0].rule
        noun = rule.noun or kind
        sharing = [pile for pile in rules.piles if (pile.rule.noun or pile.kind) == noun]
        if any(pile.kind not in kinds for pile in sharing):
            noun = kind if kind.endswith(noun) else label("name.kind_of", name=kind, noun=noun)
            sharing = list(rules.kinds[kind])
        found[noun] = {
            form: label(f"name.{form}", noun=noun, many=len(sharing) > 1)
            for form in ("one", "any", "each", "all")
        } | {"noun": noun}
    return list(found.values())


def move_words(rules: Rules, move: Move, refill: Card | None = None) -> str:
    source = rules.piles[move.source]
    return label(
        "move.turned" if source.rule.hidden else "move.plain",
        cards=cards_words(rules.deck, move.cards),
        source=pile_words(source),
        target=pile_words(rules.piles[move.target]),
        refill=refill and card_words(rules.deck, refill),
    )


@cache
def _numbered(rules: Rules) -> tuple[Pile, ...]:
    """Find the most numerous kind of pile, which a crowded page names by number alone."""
    piles = max(rules.kinds.values(), key=len)
    return piles if len(piles) > 1 else ()


def numbered_noun(rules: Rules) -> object:
    return next((noun["noun"] for noun in nouns(rules, (p.index for p in _numbered(rules)))), None)


def short_pile(rules: Rules, index: int) -> str:
    pile = rules.piles[index]
    return str(pile.number) if any(pile is other for other in _numbered(rules)) else pile.name


def short_move(rules: Rules, move: Move) -> str:
    cards = " ".join(card.name for card in move.cards)
    if rules.deck.pieces == "disks":
        cards = card_words(rules.deck, move.cards[0])
    source, target = short_pile(rules, move.source), short_pile(rules, move.target)
    return label("move.short", cards=cards, source=source, target=target)


def facts_words(activity: Activity) -> str:
    facts = label("sheet.facts", players=activity.players, minutes=activity.minutes)
    return f"{facts} · {activity.skill}" if activity.skill else facts


def deal_words(seat: Seat) -> str:
    return label("sheet.deal", name=seat.deal) if seat.deal else label("sheet.own_deal")


def bookmark_words(seat: Seat) -> str:
    return " · ".join([*seat.players[:3], deal_words(seat)])


def seat_words(seat: Seat, with_round: bool = True) -> str:
    """Name a sheet's round and group, as far as it has them."""
    parts = {"round": with_round and seat.round, "group": seat.group, "spare": seat.spare}
    return " · ".join(label(f"sheet.{part}", number=n) for part, n in parts.items() if n)


def place_words(rules: Rules, pile: Pile) -> list[str]:
    """Say on the mat what a pile starts with."""
    deck, build = rules.deck, pile.rule.build
    if pile.rule.hidden:
        return [label("sheet.face_down")]
    if pile.pinned:
        return [label("sheet.first", first=card_words(deck, pile.pinned[0]))]
    if not pile.first_rank or pile.rule.deal:
        return []
    first = rank_word(deck, pile.first_rank)
    words = [label("sheet.first", first=first)]
    if build.rank in ("up", "down") and not build.wrap:
        last = rank_word(deck, deck.ranks if build.rank == "up" else 1)
        words = [label("sheet.span", first=first, way=build.rank, last=last)]
    return words


def key_summary(rules: Rules, deal: Deal) -> str:
    return label(
        "key.summary",
        level=deal.level,
        moves=len(deal.key),
        shortest=deal.outcome.shortest,
        no_peek=deal.outcome.no_peek,
        hidden=bool(rules.stock and deal.start[rules.stock.index]),
    )
