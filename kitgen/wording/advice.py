"""Choose the sentences of the host's guide that follow from the rules and the plan."""

from collections.abc import Iterator

from kitgen.activity.model import Deck
from kitgen.activity.schema import ORDINARY_RANKS
from kitgen.printing.fans import MOST_DOTS
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import CARD_SIZES
from kitgen.printing.plan import REUSABLE, PrintPlan, Seat, SheetKind
from kitgen.wording.game_wording import GameWording
from kitgen.wording.language import join_sentences
from kitgen.wording.names import pile_label, rank_word, suit_word
from kitgen.wording.sample_moves import sample_move


def printing_advice(
    say: GameWording, options: PrintOptions, plan: PrintPlan, unusual_example: bool
) -> Iterator[str]:
    paper = say(f"paper.{options.paper}")
    size = say("printing.any_size" if options.own_cards else "printing.actual_size", paper=paper)
    yield join_sentences([size, say("printing.check_ruler") if _has_cutting(plan) else None])
    how = f"flip_{options.duplex}" if options.duplex else "one_sided"
    sides = [say(f"printing.job_{how}" if options.one_pdf else f"printing.{how}")]
    sides += [say("printing.collated")] if options.one_pdf and is_for_a_class(plan) else []
    if options.duplex and not options.own_cards:
        right, down = (f"{shift:g}" for shift in options.back_offset)
        name = "printing.offset" if any(options.back_offset) else "printing.calibrate"
        sides.append(say(name, right=right, down=down))
    yield join_sentences([*sides, say("printing.folders")])
    if reused := [part for part in plan if part.reused]:
        parts = list(dict.fromkeys(say(f"reused.{part.sheet}") for part in reused))
        more = any(part.copies for part in plan if part.sheet in REUSABLE)
        top_up = (
            say("printing.job_top_up" if options.one_pdf else "printing.top_up") if more else None
        )
        yield join_sentences([say("printing.reuse", parts=parts), top_up])
    elif unusual_example:
        yield say("printing.own_example")
    elif options.own_cards:
        yield say("own.keep")
    elif is_for_a_class(plan):
        yield say("printing.collect")
    else:
        yield say("printing.keep")


def _has_cutting(plan: PrintPlan) -> bool:
    return any(p.copies for p in plan if p.sheet in (SheetKind.CARDS, SheetKind.DEALING_ORDER))


def setup_advice(
    say: GameWording, options: PrintOptions, plan: PrintPlan, mat_sheets: int
) -> Iterator[str]:
    deck, decks = say.rules.deck, shop_decks(say.rules.deck)
    if pieces := join_sentences(
        [
            *(_cutting(say, options) if _has_cutting(plan) else ()),
            say("ready.sets") if is_for_a_class(plan) else None,
            say("ready.dots") if 1 < deck.copies <= MOST_DOTS else None,
        ]
    ):
        yield pieces
    if large := [seat.group for seat in plan_seats(plan) if seat.variant]:
        yield say("ready.large_tables", groups=large, count=len(large))
    if any(part.is_in_own_language for part in plan):
        yield say("ready.own_rules")
    if mat_sheets > 1:
        yield say("ready.tiles", count=mat_sheets)
    if options.dealing_order:
        rest = say("ready.rest_is_stock") if say.rules.stock else None
        down = say("ready.some_face_down") if any(p.face_down for p in say.rules.piles) else None
        dealt = say("ready.deal_out", piles=piles) if (piles := list(_dealing(say))) else None
        yield join_sentences([say("ready.dealing_order"), dealt, down, rest])
    yield who_sets_up(say, options, plan)
    if deck.ordinary:
        yield join_sentences(
            [
                say(f"ready.decks_{decks}" if decks < 5 else "ready.decks", count=decks),
                shop_deck(say),
                say(_shop_card_fit(options)),
            ]
        )
    yield join_sentences([say(f"ready.no_cost_{deck.pieces}"), say("ready.helper")])


def who_sets_up(say: GameWording, options: PrintOptions, plan: PrintPlan) -> str:
    if not say.rules.hides_cards:
        return say("ready.players_set_up")
    listed = "ready.stacking_list" if _has_key(plan) else "ready.setup_sheet"
    quicker = None if options.own_cards or not _has_key(plan) else say("ready.quicker")
    stacking = [] if options.dealing_order else [say(listed), quicker]
    return join_sentences([say("ready.host_sets_up"), *stacking])


def _shop_card_fit(options: PrintOptions) -> str:
    width, height = options.card
    for name in "poker", "bridge":
        if CARD_SIZES[name].width <= width and CARD_SIZES[name].height <= height:
            return f"ready.fits_{name}"
    return "ready.larger"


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


def what_is_needed(say: GameWording) -> str:
    deck = say.rules.deck
    if deck.ordinary:
        return join_sentences([say("needs.or_decks", count=shop_decks(deck)), shop_deck(say)])
    return say("needs.pieces", count=len(deck.cards))


def running_advice(say: GameWording, options: PrintOptions, plan: PrintPlan) -> list[str]:
    rules = say.rules
    always_solvable = all(pile.deal == "legal" for pile in rules.piles) and len(rules.piles) > 2
    proved = [
        say("running.proved"),
        None if always_solvable or options.own_cards else say("running.do_not_shuffle"),
        say("running.luck") if rules.hides_cards else None,
    ]
    hints = say("running.hints") if _has_key(plan) else None
    marks = (
        is_for_a_class(plan)
        and not options.own_cards
        and not rules.hides_cards
        and not rules.removal
    )
    move = sample_move(say.language, rules)
    marking = say("running.marking", round=plan_seats(plan)[0].round, move=move) if marks else None
    stuck = join_sentences([hints, say("running.any_solution"), marking])
    return [
        join_sentences(proved),
        stuck,
        say("own.pace" if options.own_cards else "running.no_scores"),
    ]


def again_sentence(plan: PrintPlan) -> str:
    if is_for_a_class(plan):
        return "guide.lost_sheet"
    return "guide.again" if _has_key(plan) else "guide.again_with_key"


def plan_seats(plan: PrintPlan) -> tuple[Seat, ...]:
    return next(part.seats for part in plan if part.sheet is SheetKind.GUIDE)


def _has_key(plan: PrintPlan) -> bool:
    return any(part.sheet is SheetKind.KEY for part in plan)


def is_for_a_class(plan: PrintPlan) -> bool:
    return bool(plan[0].seats[0].round)


def _cutting(say: GameWording, options: PrintOptions) -> Iterator[str]:
    if say.rules.deck.on_pegs:
        yield say(f"ready.cut_{'folding_' * options.fold}{say.rules.deck.pieces}")
        return
    yield say("ready.cut_at_marks" if options.bleed else "ready.cut_on_lines")
    if options.fold:
        yield say("ready.fold")


def _dealing(say: GameWording) -> Iterator[str]:
    """Name the face-up piles in the order that they are dealt."""
    for kind in say.rules.kinds.values():
        if kind[0].rule.hidden or not (piles := [p for p in kind if p.deal or p.pinned]):
            continue
        counts = [
            len(p.pinned) * (len(kind) > 1) + p.deal for p in piles if isinstance(p.deal, int)
        ]
        first, last = (pile_label(say.language, pile) for pile in (piles[0], piles[-1]))
        named = say("ready.piles", first=first, last=last) if len(piles) > 1 else first
        if len(set(counts)) > 1:
            named = say("ready.cards_in_turn", piles=named, counts=counts)
        elif any(counts):
            name = "ready.cards_for_each" if len(piles) > 1 else "ready.cards_for_pile"
            named = say(name, piles=named, count=counts[0])
        yield named
