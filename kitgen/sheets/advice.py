"""Choose the sentences of the host's guide that follow from the rules and the plan."""

import re
from collections.abc import Iterator

from kitgen.families.cards.file.schema import ORDINARY_RANKS
from kitgen.families.cards.model import Deck
from kitgen.families.cards.sheets.fans import MOST_DOTS
from kitgen.families.cards.wording.game_wording import GameWording
from kitgen.families.cards.wording.names import pile_label, rank_word, suit_word
from kitgen.families.cards.wording.sample_moves import sample_move
from kitgen.printing.options import PrintOptions
from kitgen.printing.origin import Origin
from kitgen.printing.paper import CARD_SIZES
from kitgen.printing.plan import REUSABLE, PrintPlan, SheetKind, Table
from kitgen.storage.languages import DEFAULT_LANGUAGE
from kitgen.wording.language import join_sentences
from kitgen.wording.maker_labels import CONTROLS


def printing_advice(
    say: GameWording, options: PrintOptions, plan: PrintPlan, origin: Origin, unusual_example: bool
) -> Iterator[str]:
    paper = say(f"paper.{options.paper}")
    size = say("printing.any_size" if options.own_cards else "printing.actual_size", paper=paper)
    yield join_sentences([size, say("printing.check_ruler") if _has_cutting(plan) else None])
    how = f"flip_{options.duplex}" if options.duplex else "one_sided"
    sides: list[str | None] = [say(f"printing.job_{how}" if options.one_pdf else f"printing.{how}")]
    sides += [say("printing.collated")] if options.one_pdf and is_for_a_class(plan) else []
    if options.duplex and not options.own_cards:
        right, down = (f"{shift:g}" for shift in options.back_offset)
        if any(options.back_offset):
            sides.append(say("printing.offset", right=right, down=down))
        else:
            sides.append(_how_to(say, origin, "printing.calibrate", "back_offset"))
    secrecy = "printing.folders" if origin is Origin.COMMAND else "printing.host_only"
    yield join_sentences([*sides, say(secrecy, mark=say("sheet.host_only"))])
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


def _how_to(
    say: GameWording, origin: Origin, name: str, control: str, **facts: object
) -> str | None:
    """Tell of something that a host does with kitgen: by a command, or by a control of the maker.

    A site's host has only finished files, and so is not told.
    """
    if origin is Origin.MAKER:
        return say(f"maker.{name.partition('.')[2]}", control=CONTROLS[control], **facts)
    return say(name, **facts) if origin is Origin.COMMAND else None


def _has_cutting(plan: PrintPlan) -> bool:
    return any(p.copies for p in plan if p.sheet in (SheetKind.CARDS, SheetKind.DEALING_ORDER))


def setup_advice(
    say: GameWording, options: PrintOptions, plan: PrintPlan, origin: Origin, mat_sheets: int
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
    if large := [table.group for table in plan_seats(plan) if table.variant]:
        yield say("ready.large_tables", groups=large, count=len(large))
    if any(part.is_in_own_language for part in plan):
        yield say("ready.own_rules")
    if mat_sheets > 1:
        yield say("ready.tiles", count=mat_sheets)
    if options.dealing_order:
        rest = say("ready.rest_is_stock") if say.rules.stock else None
        down = say("ready.some_face_down") if any(p.face_down for p in say.rules.piles) else None
        dealt = say("ready.deal_out", piles=piles) if (piles := list(_dealing(say))) else None
        where = "ready.dealing_order_in_job" if options.one_pdf else "ready.dealing_order_file"
        yield join_sentences([say(where), say("ready.dealing_order"), dealt, down, rest])
    yield who_sets_up(say, options, plan, origin)
    if deck.ordinary:
        yield join_sentences(
            [
                say(f"ready.decks_{decks}" if decks < 5 else "ready.decks", count=decks),
                shop_deck(say),
                _shop_card_fit(say, options, origin),
            ]
        )
    yield join_sentences([say(f"ready.no_cost_{deck.pieces}"), say("ready.helper")])


def who_sets_up(say: GameWording, options: PrintOptions, plan: PrintPlan, origin: Origin) -> str:
    if not say.rules.hides_cards:
        return say("ready.players_set_up")
    listed = "ready.setup_sheet" if has_part(plan, SheetKind.SETUP) else "ready.stacking_list"
    quicker = None if options.own_cards else _how_to(say, origin, "ready.quicker", "dealing_order")
    stacking = [] if options.dealing_order else [say(listed), quicker]
    return join_sentences([say("ready.host_sets_up"), *stacking])


def _shop_card_fit(say: GameWording, options: PrintOptions, origin: Origin) -> str:
    width, height = options.card
    for name in "poker", "bridge":
        if CARD_SIZES[name].width <= width and CARD_SIZES[name].height <= height:
            return say(f"ready.fits_{name}")
    larger_mat = _how_to(say, origin, "ready.poker_mat", "card_size", size="poker")
    return join_sentences([say("ready.larger"), larger_mat])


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


def running_advice(
    say: GameWording, options: PrintOptions, plan: PrintPlan, origin: Origin
) -> list[str]:
    rules, has_key = say.rules, has_part(plan, SheetKind.KEY)
    always_solvable = all(pile.deal == "legal" for pile in rules.piles) and len(rules.piles) > 2
    proved = [
        say("running.proved" if has_key else "running.proved_without_key"),
        None if always_solvable or options.own_cards else say("running.do_not_shuffle"),
        say("running.luck") if rules.hides_cards else None,
    ]
    hints = say("running.hints") if has_key else None
    marks = (
        is_for_a_class(plan)
        and not options.own_cards
        and not rules.hides_cards
        and not rules.removal
    )
    move = sample_move(say.language, rules)
    number = plan_seats(plan)[0].round
    marking = _how_to(say, origin, "running.marking", "mark", round=number, move=move)
    stuck = join_sentences([hints, say("running.any_solution"), marking if marks else None])
    return [
        join_sentences(proved),
        stuck,
        say("own.pace" if options.own_cards else "running.no_scores"),
    ]


def again_sentence(say: GameWording, plan: PrintPlan, origin: Origin) -> str | None:
    if is_for_a_class(plan):
        return _how_to(say, origin, "guide.lost_sheet", "reprint")
    if origin is Origin.MAKER and not plan_seats(plan)[0].deal:
        return say("maker.layout_again", control=CONTROLS["layout"])
    return _how_to(say, origin, "guide.again", "deal")


def translation_advice(say: GameWording, plan: PrintPlan, origin: Origin) -> str | None:
    if all(part.language == DEFAULT_LANGUAGE for part in plan):
        return None
    correct = say("guide.correct_translation") if origin is Origin.COMMAND else None
    return join_sentences([say("guide.translated"), correct])


def without_talk_of_a_key(note: str) -> str:
    """Leave out of an author's English note any sentence about the key or its hints."""
    sentences = re.split(r"(?<=[.!?]) ", note)
    return " ".join(s for s in sentences if not re.search(r"(?i)\bthe (keys?|hints?)\b", s))


def plan_seats(plan: PrintPlan) -> tuple[Table, ...]:
    return next(part.tables for part in plan if part.sheet is SheetKind.GUIDE)


def has_part(plan: PrintPlan, sheet: SheetKind) -> bool:
    return any(part.sheet is sheet for part in plan)


def is_for_a_class(plan: PrintPlan) -> bool:
    return bool(plan[0].tables[0].round)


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
