"""A small puzzle's mat and pieces, which are drawn at one size so that they fit each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kitgen.art.paths import rect
from kitgen.art.picture import POINT, Inset, Mark, Picture, Shape
from kitgen.art.style import Style
from kitgen.document.blocks import Block
from kitgen.document.elements import Figure, Paragraph, Space
from kitgen.document.page_frame import caption_strip, strip_depth, text_width
from kitgen.document.sections import BlankBacks, Document, FixedPage, Flow, Masthead, Placed
from kitgen.errors import bad_input
from kitgen.printing.options import PrintOptions
from kitgen.printing.paper import Box, Size, printable_area
from kitgen.puzzle.game import Game, Position, Rules
from kitgen.puzzle.presentation import Advice, RecordColumn
from kitgen.puzzle.sheet import (
    Edition,
    ForHost,
    ForPlayers,
    Part,
    Reuse,
    Sheet,
    a_copy_for_each_table,
)
from kitgen.sheets.guide import has_cutting, needs_advice
from kitgen.small_puzzles.drawing import PLACE
from kitgen.small_puzzles.figures import fit_drawing
from kitgen.small_puzzles.parts import Parts, Piece
from kitgen.small_puzzles.solving import pool_of
from kitgen.wording.language import Language, join_sentences

PLACE_SHARE = 0.65  # of a card's width, so that the size of cards sizes these pieces too
SET_GAP = 4.0


class MatAndPieces(NamedTuple):
    mat: Picture
    is_landscape: bool
    pieces: Sequence[Piece]
    place: float  # its width, in millimetres


@dataclass(frozen=True)
class Equipment:
    """A family's `Materials`."""

    parts: Parts

    @property
    def sheets(self) -> tuple[Sheet[Any], ...]:
        pieces = Sheet(
            "cards",
            self._write_pieces,
            _share_one_file,
            audience="players",
            is_handed_round=True,
            is_cut_out=True,
            reuse=Reuse("sets", _shaped_by),
            page_owners=lambda kit: [sets[0] for sets, _ in self._fill_pages(kit)],
        )
        mat = Sheet(
            "mats",
            self._write_mat,
            _share_mats,
            audience="players",
            is_handed_round=True,
            reuse=Reuse("tables", _shaped_by),
        )
        return pieces, mat

    def _draw_to_fit(
        self,
        style: Style,
        rules: Rules,
        starts: Sequence[Position],
        options: PrintOptions,
        spaces: Sequence[Size],
    ) -> MatAndPieces:
        """Draw the mat as large as is wanted, in whichever room it comes out larger."""
        wanted, art = PLACE_SHARE * options.card.width / PLACE / POINT, self.parts.art
        drawn_at: dict[Picture, tuple[Style, float]] = {}

        def draw(style: Style, size: float) -> Picture:
            mat = art.draw_mat(style, rules, starts, size)
            drawn_at[mat] = style, size
            return mat

        mats = [fit_drawing(style, draw, wanted, *room) for room in spaces]
        mat = max(mats, key=lambda mat: mat.width)
        style, size = drawn_at[mat]
        pieces = art.list_pieces(style, rules, starts, size)
        return MatAndPieces(mat, mat is not mats[0], pieces, PLACE * size * POINT)

    def _draw_for(self, kit: ForPlayers) -> MatAndPieces:
        """A class keeps its pieces from week to week, so it gets those of every numbered deal."""
        rules, starts = kit.game.rules, list(kit.starts.values())
        starts += [rung.start for rungs in kit.rungs.values() for rung in rungs]
        if kit.part.is_for_a_class:
            starts = list(pool_of(self.parts.dealing, rules).starts)
        paper = kit.options.paper_size
        areas = [_split_page(kit.style, each)[0] for each in (paper, paper.turned())]
        spaces = [Size(area.width - 2, area.height - 2) for area in areas]
        return self._draw_to_fit(kit.style, rules, starts, kit.options, spaces)

    def _write_mat(self, kit: ForPlayers) -> Document:
        (mat, is_landscape, *_), paper = self._draw_for(kit), kit.options.paper_size
        area, strip = _split_page(kit.style, paper.turned() if is_landscape else paper)
        figure = Figure(mat, kit.language.say("small.mat_alt", game=kit.game.title))
        placed = caption_strip(kit.style, strip, (kit.game.title, kit.sheet_name))
        placed.append(
            Placed(figure, area.centre[0] - mat.width / 2, area.centre[1] - mat.height / 2)
        )
        return kit.make_document(
            [FixedPage(placed, kit.sheet_name, is_landscape)], "after sections"
        )

    def _fill_pages(self, kit: ForPlayers) -> list[tuple[list[int], list[Placed]]]:
        """Set each table's pieces down the pages. Give each page's tables, and its rows."""
        style, area = kit.style, _split_page(kit.style, kit.options.paper_size)[0]
        rows = _draw_rows(style, self._draw_for(kit).pieces, area.width - 1)
        pages: list[tuple[list[int], list[Placed]]] = []
        whole, y = sum(picture.height for picture, _ in rows), area.bottom
        tables = kit.part.tables if kit.part.is_for_a_class else kit.part.tables[:1]
        for owner in range(len(tables)):
            if y + whole > area.bottom:
                y = area.bottom  # a set is split only if no page holds it
            for picture, names in rows:
                if y + picture.height > area.bottom:
                    pages.append(([], []))
                    y = area.top + 0.5
                pages[-1][0].append(owner)
                pages[-1][1].append(Placed(Figure(picture, names), area.left + 0.5, y))
                y += picture.height
            y += SET_GAP
        return pages

    def _write_pieces(self, kit: ForPlayers) -> Document:
        say, filled = kit.language.say, self._fill_pages(kit)
        kind, strip = say("sheet.pieces"), _split_page(kit.style, kit.options.paper_size)[1]
        pages = []
        for number, (_, rows) in enumerate(filled, start=1):
            name = say("sheet.numbered", sheet=kind, number=number, total=len(filled))
            pages.append(
                FixedPage([*caption_strip(kit.style, strip, (kit.game.title, name)), *rows], name)
            )
        title = say("sheet.title", game=kit.game.title, sheet=kind)
        return kit.make_document(pages, "after sections")._replace(title=title)

    def cut_outs_sheet(self, style: Style, game: Game, options: PrintOptions) -> Document:
        rules, language, paper = game.rules, style.language, options.paper_size
        starts = pool_of(self.parts.dealing, rules).starts
        room = Size(text_width(paper) - 1, 0.45 * paper.height)
        drawn = self._draw_to_fit(style, rules, starts, options, [room])
        piece = self.parts.words.piece_word(language, rules)
        how = [language.say("booklet.cut", piece=piece), language.say("booklet.places")]
        blocks: list[Block] = [
            Paragraph(join_sentences(how), 12, "quiet"),
            Figure(drawn.mat, language.say("small.mat_alt", game=game.title), "centre"),
            Space(6),
            *(Figure(row, names) for row, names in _draw_rows(style, drawn.pieces, room.width)),
        ]
        title = language.say("booklet.cut_outs", piece=piece)
        backs: BlankBacks = "between pages" if options.duplex else None
        return Document(
            title, style, paper, [Flow(Masthead(game.title, title), blocks, title)], backs
        )

    def check_fit(self, game: Game, options: PrintOptions, language: Language) -> None:
        if options.own_cards:
            raise bad_input("option.no_ordinary_deck", field="own_cards", title=game.title)

    def what_is_needed(self, language: Language, rules: Rules) -> str:
        return join_sentences(
            [language.say("small.needs"), self.parts.words.stand_in_words(language, rules)]
        )

    def getting_ready(self, kit: ForHost) -> list[Advice]:
        say, rules = kit.language.say, kit.game.rules
        cutting = [say("small.cut"), say("small.sets") if kit.part.is_for_a_class else None]
        stand_ins = [self.parts.words.stand_in_words(kit.language, rules)]
        if self.parts.takes_counters:
            stand_ins.append(say("small.place", width=int(0.9 * self._draw_for(kit).place)))
        paragraphs = [
            join_sentences(cutting) if has_cutting(kit) else "",
            join_sentences(stand_ins),
            *needs_advice(kit),
            join_sentences([say("ready.players_set_up"), say("ready.helper")]),
        ]
        return [Advice(say("guide.setup"), paragraphs)]

    def record_columns(self, language: Language, game: Game) -> list[RecordColumn]:
        return [RecordColumn("move", language.say("record.move"))]


def _split_page(style: Style, paper: Size) -> tuple[Box, Box]:
    """Give the area that is left, and the strip for the ruler and the caption."""
    page = printable_area(paper)
    top = page.bottom - strip_depth(style.least_type)
    return page._replace(bottom=top), page._replace(top=top)


def _draw_rows(style: Style, pieces: Sequence[Piece], width: float) -> list[tuple[Picture, str]]:
    """Set pieces edge to edge, so that one cut parts two. Give each row and its pieces' names."""
    rows: list[list[Piece]] = [[]]
    for piece in sorted(pieces, key=lambda piece: -piece.picture.height):
        if rows[-1] and sum(each.picture.width for each in (*rows[-1], piece)) > width:
            rows.append([])
        rows[-1].append(piece)
    drawn = []
    for row in rows:
        marks, x = list[Mark](), 0.0
        for picture, _, is_oblong in row:
            cut = Shape(rect(picture.box.moved(x, 0)), None, style.pen(style.quiet), 0.15)
            marks += [Inset(picture, x, 0), cut] if is_oblong else [Inset(picture, x, 0)]
            x += picture.width
        names = style.language.join_list([piece.name for piece in row])
        drawn.append((Picture(x, row[0].picture.height, marks, shared=True), names))
    return drawn


def _share_mats(whole: Part) -> Iterator[Part]:
    """A kit for one table has one mat, which must do for all of its deals."""
    for part in a_copy_for_each_table(whole):
        yield part if whole.is_for_a_class else part._replace(tables=whole.tables)


def _share_one_file(whole: Part) -> Iterator[Part]:
    return (part._replace(copies=1) for part in _share_mats(whole))


def _shaped_by(edition: Edition) -> list[object]:
    return [edition.source, list(edition.shaping.values()), *edition.wording]
