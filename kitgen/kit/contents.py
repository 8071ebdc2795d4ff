"""What a kit holds, and the sheet for each part of it. Only here do keys and players meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from kitgen.document.sections import Document
from kitgen.families.cards.model import Activity
from kitgen.families.cards.rules.view import view
from kitgen.families.cards.sheets.cards import cards_sheet, white_strip
from kitgen.families.cards.sheets.dealing_order import dealing_order_sheet
from kitgen.families.cards.sheets.labels import labels_sheet
from kitgen.families.cards.sheets.mats import mats_sheet
from kitgen.families.cards.sheets.setup import setup_sheet
from kitgen.families.cards.teaching.lesson import Lesson, lesson_for
from kitgen.kit.recipe import Recipe
from kitgen.messages import Message, message
from kitgen.printing.origin import Origin
from kitgen.printing.plan import Part, PrintPlan, SheetKind, Table
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.example import Example
from kitgen.puzzle.translated import in_language, translation_notices
from kitgen.sheets.groups import groups_sheet
from kitgen.sheets.hints import hints_sheet
from kitgen.sheets.key import key_sheet
from kitgen.sheets.records import records_sheet
from kitgen.sheets.rules import rules_sheet
from kitgen.sheets.scoreboard import scoreboard_sheet
from kitgen.sheets.slides import slides_sheet
from kitgen.solve.levels import levels_of
from kitgen.solve.outlook import first_moves
from kitgen.wording.language import Language

SPARE_ROWS = 2
MOST_ROWS = 300

_HOSTS_SHEETS = {
    SheetKind.SCOREBOARD: scoreboard_sheet,
    SheetKind.SETUP: setup_sheet,
    SheetKind.GROUPS: groups_sheet,
    SheetKind.DEALING_ORDER: dealing_order_sheet,
}


@dataclass(frozen=True)
class KitContents:
    activity: Activity
    plan: PrintPlan
    deals: Mapping[Table, Deal]
    example: Example
    command: str  # makes the same sheets again
    unusual_example: bool = False  # the usual one would have given one of these keys away
    is_reprint: bool = False
    origin: Origin = Origin.COMMAND
    recipe: Recipe | None = None  # a class has its own file for that

    @cached_property
    def lesson(self) -> Lesson:
        return lesson_for(self.activity.rules, self.example)

    @cached_property
    def translated(self) -> dict[str, tuple[Activity, Language]]:
        codes = {code for part in self.plan for code in (part.language, part.options.language)}
        codes |= {code for table in self.deals for code in table.readers}
        return {code: in_language(self.activity, code) for code in sorted(codes)}

    @property
    def notices(self) -> Iterator[Message]:
        for code in self.translated:
            yield from translation_notices(
                self.activity, code, code == self.plan[0].options.language
            )
        if not all(deal.outcome.no_peek for deal in self.deals.values()):
            yield message("deal.hindsight")
        if self.unusual_example:
            yield message("deal.unusual_example")
        cut_outs = SheetKind.CARDS, SheetKind.DEALING_ORDER
        printed = {part.options for part in self.plan if part.sheet in cut_outs and part.copies}
        strips = (white_strip(self.activity.rules.deck, options) for options in printed)
        if (width := max(strips, default=0)) >= 0.1:
            yield message("option.white_strip", field="back_offset", width=width)


def sheet_for(contents: KitContents, part: Part, progress: Progress) -> Document:
    """Write any part but the guide. A player's sheet gets the Game, and views of the deals."""
    (activity, language), options = contents.translated[part.language], part.options
    game = activity.game
    languages = {code: each for code, (_, each) in contents.translated.items()}
    match part.sheet:
        case SheetKind.RULES:
            shared = languages[options.language] if part.is_in_own_language else None
            return rules_sheet(game, contents.lesson, options, language, shared)
        case SheetKind.CARDS:
            # A variant's cards follow their pupil from table to table, so they have no number.
            sets = [0 if table.variant else table.group for table in part.tables]
            return cards_sheet(game, sets, options, language)
        case SheetKind.MATS:
            return mats_sheet(game, options, language)
        case SheetKind.LABELS:
            return labels_sheet(game, options, language)
        case SheetKind.SLIDES:
            return slides_sheet(game, contents.lesson, options, language)
        case SheetKind.RECORDS:
            starts = {table: view(game.rules, contents.deals[table].start) for table in part.tables}
            rows = record_rows(contents.activity, progress)
            return records_sheet(game, starts, rows, options, language, languages)
    deals = {table: contents.deals[table] for table in part.tables}
    if part.sheet is SheetKind.KEY:
        firsts = {table: first_moves(game.rules, deal, progress) for table, deal in deals.items()}
        is_shared = len(deals) < len(contents.deals)
        return key_sheet(game, deals, firsts, is_shared, options, language)
    if part.sheet is SheetKind.HINTS:
        return hints_sheet(game, deals, options, language, languages)
    return _HOSTS_SHEETS[part.sheet](game, deals, options, language)


def record_rows(activity: Activity, progress: Progress) -> int:
    """Allow for the longest deal of the activity, so that the count says nothing of this one."""
    if activity.game.record.rows:
        return activity.game.record.rows
    levels = levels_of(activity, progress)
    if levels.by == "moves":
        longest = max(high for _, high in levels.bands)
    elif activity.rules.stock:
        longest = 2 * len(activity.rules.deck.cards)
    else:
        longest = len(activity.rules.deck.cards)
    return max(8, min(MOST_ROWS, longest + SPARE_ROWS))
