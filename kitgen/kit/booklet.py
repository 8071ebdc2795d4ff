"""Make a booklet of puzzles, and its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from kitgen.activity.level import LEVELS, Level
from kitgen.art.style import Style, players_style
from kitgen.document.blocks import Block
from kitgen.document.sections import Chapter, Document, ending_with
from kitgen.families.cards.model import Activity
from kitgen.families.cards.rules.view import view
from kitgen.families.cards.sheets.cut_outs import cut_outs_sheet
from kitgen.families.cards.teaching.lesson import lesson_for
from kitgen.kit.contents import SPARE_ROWS, record_rows
from kitgen.kit.preflight import unprintable
from kitgen.kit.recipe import Recipe
from kitgen.printing.options import PrintOptions
from kitgen.printing.origin import Origin
from kitgen.printing.plan import PrintItem, Sides
from kitgen.progress import Progress
from kitgen.puzzle.deal import Deal
from kitgen.puzzle.deal_json import deal_json, example_json
from kitgen.puzzle.example import Example
from kitgen.render.read_back import read_back
from kitgen.render.writer import write_job, write_pdf
from kitgen.sheets.answers import answers_sheet
from kitgen.sheets.cover import cover_sheet
from kitgen.sheets.puzzles import Puzzle, puzzles_sheet
from kitgen.sheets.rules import rules_sheet
from kitgen.sheets.typed_lines import typed_lines
from kitgen.solve.levels import levels_of
from kitgen.storage.kit_folders import MANIFEST
from kitgen.storage.manifest import with_manifest
from kitgen.wording.captions import dotted
from kitgen.wording.language import Language, join_sentences
from kitgen.wording.maker_labels import CONTROLS

SMALL_CUT_OUTS = "30x42mm"  # a whole pack takes two pages


@dataclass(frozen=True)
class BookletGame:
    activity: Activity
    language: Language  # with this game's own words
    deals: Mapping[Level, Sequence[Deal]]
    example: Example


@dataclass(frozen=True)
class Booklet:
    title: str
    games: Sequence[BookletGame]
    counts: Mapping[Level, int]  # as they were asked for; empty for the usual ones
    recipe: Recipe
    origin: Origin


def cut_out_options(options: PrintOptions) -> PrintOptions:
    usual = "small" if options.large_print else SMALL_CUT_OUTS
    return replace(options, card_size=options.card_size or usual)


def booklet_files(
    booklet: Booklet,
    options: PrintOptions,
    language: Language,
    progress: Progress,
) -> tuple[dict[str, bytes], tuple[PrintItem, ...]]:
    title, games = booklet.title, booklet.games
    style, paper = players_style(options, language), options.paper_size
    numbered = list(_numbered(games, progress))
    puzzles = {puzzle: deal for _, puzzle, deal in numbered}
    progress.step("sheets")
    chapters = _chapters(style, title, games, list(puzzles), options)
    answers = answers_sheet(style, paper, title, puzzles)
    answers = ending_with(answers, _how_to_make_again(style, booklet, options, progress))
    pdfs = [
        write_job("players/booklet.pdf", title, style, chapters, options.duplex, progress),
        write_pdf("host/answers.pdf", answers, options.duplex or "one-sided", progress),
    ]
    files = {pdf.file: read_back(pdf, progress).data for pdf in pdfs}
    if options.preview:
        from kitgen.render.preview import previews  # it is slow to import

        files |= previews(pdfs, progress)
    sides: tuple[Sides, Sides] = "two-sided" if options.duplex else "one-sided", "either"
    items = tuple(
        PrintItem(pdf.file, pdf.pages, 1, side) for pdf, side in zip(pdfs, sides, strict=True)
    )
    examples = [
        {"activity": game.activity.name, **example_json(game.activity.rules, game.example)}
        for game in games
    ]
    description = {
        "activity": games[0].activity.name,
        **booklet.recipe.json,
        "print": [asdict(item) for item in items],
        "example": examples[0],
        "examples": examples,
        "deals": [{"activity": a.name, **deal_json(a.rules, deal)} for a, _, deal in numbered],
    }
    return with_manifest(files, description, MANIFEST), items


def _how_to_make_again(
    style: Style, booklet: Booklet, options: PrintOptions, progress: Progress
) -> list[Block]:
    say, seed = style.language.say, str(booklet.recipe.seed)
    if booklet.origin is Origin.COMMAND:
        flags = [word for level, n in booklet.counts.items() for word in (f"--{level}", str(n))]
        if booklet.title != say("booklet.title"):
            flags.append(f"--title={booklet.title}")
        flags += ["--out", "booklet-again"]
        command = booklet.recipe.command("booklet", flags, options)
        return typed_lines(style, say("guide.again"), command)
    filled_in = [f"{CONTROLS[level]} {count}" for level, count in booklet.counts.items()]
    # The page reads no sign by its number, so a word that cannot be printed is only referred to.
    can_print = seed.isprintable() and not unprintable([seed], options.font, progress)
    if can_print:
        filled_in.append(f"{CONTROLS['seed']} “{seed}”")
    sentences = [
        say("maker.booklet_again"),
        say("maker.fill_in", fields=filled_in) if filled_in else None,
        None if can_print else say("maker.same_seed", control=CONTROLS["seed"]),
    ]
    return typed_lines(style, join_sentences(sentences), "")


def _numbered(
    games: Sequence[BookletGame], progress: Progress
) -> Iterator[tuple[Activity, Puzzle, Deal]]:
    number = 0
    for level in LEVELS:
        for game in games:
            activity, levels = game.activity, levels_of(game.activity, progress)
            by_length = levels.by == "moves"
            lines = (
                levels.band(level)[1] + SPARE_ROWS if by_length else record_rows(activity, progress)
            )
            for deal in game.deals.get(level, ()):
                number += 1
                start = view(activity.rules, deal.start)
                facts = str(deal.name), level, start, lines
                yield activity, Puzzle(number, activity.game, game.language, *facts), deal


def _chapters(
    style: Style,
    title: str,
    games: Sequence[BookletGame],
    puzzles: Sequence[Puzzle],
    options: PrintOptions,
) -> Iterator[Chapter]:
    say, paper = style.language.say, options.paper_size
    first, last = (say(f"level.{puzzle.level}") for puzzle in (puzzles[0], puzzles[-1]))
    levels = first if first == last else say("booklet.range", first=first, last=last)
    subtitle = dotted(say("booklet.count", count=len(puzzles)), levels)
    lessons = {g.activity.game: lesson_for(g.activity.rules, g.example) for g in games}

    def chapter(name: str, *sheets: Document) -> Chapter:
        return Chapter(name, [replace(sheet, in_a_book=True) for sheet in sheets])

    yield chapter(title, cover_sheet(style, paper, title, subtitle, list(lessons)))
    for each in games:
        game, own_style = each.activity.game, style._replace(language=each.language)
        sheets = [rules_sheet(game, lessons[game], options, each.language)]
        if not options.own_cards:
            sheets.append(cut_outs_sheet(own_style, game, cut_out_options(options)))
        yield chapter(game.title, *sheets)
    yield chapter(say("booklet.puzzles"), puzzles_sheet(style, paper, title, puzzles, lessons))
