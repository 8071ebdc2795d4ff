from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kitgen.errors import BadInput
from kitgen.families.cards.sheets.tiling import tile_places
from kitgen.printing.card_grid import card_grid, cut_and_stack, cut_marks, place_back
from kitgen.printing.paper import MARGIN, PAPERS, Box, Size, card_size

papers = st.sampled_from(list(PAPERS.values())) | st.builds(
    Size, st.floats(150, 330), st.floats(200, 480)
)
cards = st.builds(Size, st.floats(30, 150), st.floats(40, 200))
bleeds = st.just(0) | st.floats(0.5, 10)


@settings(max_examples=100)
@given(papers, cards, bleeds, st.integers(1, 80))
def test_cards_are_true_size_apart_and_marked_outside_themselves(paper, card, bleed, count):
    grid = card_grid(paper, card, bleed, 7)
    assume(grid)
    safe, cells = Box(0, 0, *paper).grown(-MARGIN), grid.cells[:count]
    for cell in cells:
        assert sorted([cell.width, cell.height]) == pytest.approx(sorted(card))
        assert safe.holds(cell.grown(bleed)) and not cell.grown(bleed - 1e-5).overlaps(grid.strip)
    assert not any(a.grown(2 * bleed - 1e-5).overlaps(b) for a, b in combinations(cells, 2))
    marks = [Box(*mark) for mark in cut_marks(grid, len(cells))]
    for mark in marks:
        assert safe.holds(mark)
        assert not any(mark.overlaps(cell.grown(bleed - 1e-5)) for cell in cells)
    for cell in cells:
        for x in cell.left, cell.right:
            assert any(
                abs(m.left - x) + m.width < 1e-5 and m.grown(bleed + 1).overlaps(cell)
                for m in marks
            )
        for y in cell.top, cell.bottom:
            assert any(
                abs(m.top - y) + m.height < 1e-5 and m.grown(bleed + 1).overlaps(cell)
                for m in marks
            )


@given(papers, cards, bleeds)
def test_the_grid_turns_cards_when_that_saves_paper(paper, card, bleed):
    upright, turned = (card_grid(paper, size, bleed, 7) for size in (card, card.turned()))
    assert (upright and len(upright.cells)) == (turned and len(turned.cells))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "count"), [("small", 16), ("bridge", 9), ("poker", 9), ("large", 4)]
)
def test_cards_to_a_sheet(paper, name, count):
    assert len(card_grid(PAPERS[paper], card_size(name), 0, 7).cells) == count


def test_a_back_mirrors_its_front_and_moves_by_the_offset():
    front, paper = Box(10, 20, 50, 80), Size(200, 300)
    assert place_back(front, paper, "long", (0, 0)) == (150, 20, 190, 80)
    assert place_back(front, paper, "short", (1, -2)) == (11, 218, 51, 278)


@given(st.integers(1, 208), st.integers(1, 60))
def test_cutting_and_stacking_restores_the_pack(count, per_sheet):
    sheets = cut_and_stack(count, per_sheet)
    heaps = [sheet[cell] for cell in range(per_sheet) for sheet in sheets if cell < len(sheet)]
    assert heaps == list(range(count)) and len(sheets) == -(-count // per_sheet)


@given(
    st.lists(st.tuples(st.integers(1, 12), st.floats(60, 400)), min_size=1, max_size=4),
    st.floats(33, 150),
)
def test_tiles_hold_every_place_whole_unless_it_is_longer_than_a_sheet(shape, width):
    rows, heights = [list(range(n)) for n, _ in shape], [height for _, height in shape]
    areas = {False: Size(197, 260), True: Size(284, 173)}
    tiling = tile_places(
        [[height] * n for n, height in shape], Size(width, 60), areas[False], areas[True]
    )
    area = areas[tiling.landscape]
    assert width <= tiling.pitch and tiling.pitch * tiling.columns <= area.width + 1e-6
    for row, height in enumerate(heights):
        for column in rows[row]:
            bands = [
                b for t in tiling.tiles for b in t.bands if b.row == row and column in t.columns
            ]
            assert sum(band.end - band.start for band in bands) == pytest.approx(height)
            assert all(band.top + band.end - band.start <= area.height + 1e-6 for band in bands)
            assert len(bands) == 1 or max(heights) > 260


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("60x90mm", (60, 90)),
        ("2.5x3.5in", (63.5, 88.9)),
        ("6,5 × 9 cm", (65, 90)),
        ("Poker", (63, 88)),
    ],
)
def test_card_sizes_as_typed(text, size):
    assert card_size(text) == pytest.approx(size)


@pytest.mark.parametrize("text", ["pokr", "60x90", "0x0mm", "nanxinfmm", "-60x90mm"])
def test_bad_card_sizes(text):
    with pytest.raises(BadInput, match="card size"):
        card_size(text)
