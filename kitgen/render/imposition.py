"""Set a booklet's pages two to a side, so that the sheets can be folded and stapled."""

import zlib
from collections.abc import Sequence
from itertools import zip_longest

from kitgen.render.operators import LaidOutDocument, LaidOutSection, Page, pack_content


def pair_pages(count: int) -> list[tuple[int, int]]:
    """Give each side's odd and even page, counted from 1, from the outer sheet's front inward."""
    return [(n, count + 1 - n) if n % 2 else (count + 1 - n, n) for n in range(1, count // 2 + 1)]


def impose(documents: Sequence[LaidOutDocument]) -> LaidOutDocument:
    """Join documents of half sheets, which come to a multiple of four pages, into one of sheets.

    Each page was laid out on its own half. The tags keep the order of reading.
    """
    sections = [section for document in documents for section in document.sections]
    pairs = pair_pages(sum(len(section.pages) for section in sections))
    side_of = {number: side for side, pair in enumerate(pairs) for number in pair}
    pages, templates, tops, first_tag = list[Page](), [], [], 1
    for section in sections:
        tags = range(first_tag, first_tag + section.tags.count("\n"))
        sides = [f"{{pages[{side_of[len(pages) + n + 1]}]}}" for n in range(len(section.pages))]
        gaps = [f"{{{tag}}}" for tag in tags]
        templates.append(section.tags.format(*gaps, pages=sides, top="{0}", language=""))
        pages += [page._replace(owners=[tags[n] for n in page.owners]) for page in section.pages]
        tops += [f"{gap} 0 R" for gap in gaps[:1]]
        first_tag = tags.stop
    root = f"<</S/Part/P {{top}} 0 R/K[{' '.join(tops)}]>>\n"
    joined = [_join_halves(pages[odd - 1], pages[even - 1]) for odd, even in pairs]
    return documents[0]._replace(
        sections=[LaidOutSection(joined, root + "".join(templates))],
        forms={name: form for each in documents for name, form in each.forms.items()},
        characters={
            bold: set().union(*(d.characters[bold] for d in documents)) for bold in (False, True)
        },
    )


def _join_halves(odd: Page, even: Page) -> Page:
    operators = "".join(zlib.decompress(page.content.stream).decode() for page in (odd, even))
    # The canvas gave the two halves' pieces alternate numbers. A spare number gets the root.
    owners = [tag for pair in zip_longest(even.owners, odd.owners, fillvalue=0) for tag in pair]
    return Page(pack_content(operators, odd.content.boxes), owners, ())
