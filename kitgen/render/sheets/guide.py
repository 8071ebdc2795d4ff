"""The host's guide: what to print, how to get ready, and how to run a round."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from pathlib import PurePosixPath

from reportlab.platypus import Flowable

from kitgen.activity.model import Activity
from kitgen.options import PrintOptions
from kitgen.play.deal import View
from kitgen.printlist import GUIDE, PrintItem, sheets_in_all
from kitgen.render.art import diagrams, miniatures
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.lettering import text
from kitgen.render.look import Look, hosts_look
from kitgen.render.picture import Picture, Shape, line
from kitgen.render.prose import Bookmark, Figure, heading, para, space, with_next
from kitgen.wording.advice import Advice
from kitgen.wording.names import facts_words
from kitgen.wording.phrases import label

SIZES = (10.5, 10, 9.5)


def guide_pdf(
    activity: Activity,
    options: PrintOptions,
    items: Callable[[int], Sequence[PrintItem]],
    advice: Advice,
    layout: View,
) -> Pdf:
    """Draw the guide. It lists its own pages too, so `items` is told how many it has."""
    kind, look, pages = label("sheet.guide"), hosts_look(options), 2
    emblem = miniatures.emblem(look, activity.rules.deck)
    while True:
        document = Document(GUIDE, f"{activity.title}: {kind}", look, options.sheet)
        document.sheet(
            Heading(kind, activity.title, facts_words(activity), host=True, emblem=emblem)
        )
        write = partial(_story, activity, advice, layout, look, document.width)
        short = document.one_page(partial(write, items(1)), SIZES)
        document.flow(short or write(items(pages), SIZES[0]))
        if document.pages == (1 if short else pages):
            return document.finish()
        pages = document.pages


def _story(
    activity: Activity,
    advice: Advice,
    layout: View,
    look: Look,
    width: float,
    items: Sequence[PrintItem],
    size: float,
) -> Iterator[Flowable]:
    say = partial(para, look, size=size)
    bare_table = [
        with_next(say(label("guide.no_mat"))),
        Figure(partial(diagrams.table, look, activity, layout, 9.5, height=90)),
    ]
    sections: dict[str, list[Flowable]] = {
        "purpose": [*map(say, advice.purpose)],
        "print": [*_print_table(look, items, width), space(2.5), *map(say, advice.printing)],
        "setup": [*map(say, advice.setup), *(bare_table if advice.tiled else ())],
        "running": [say(words, bullet="•") for words in advice.running],
        "adaptations": [say(words, bullet="•") for words in advice.adaptations],
        "about": [para(look, words, 9, look.quiet) for words in advice.about],
    }
    for section, flowables in sections.items():
        if flowables:
            title = label(f"guide.{section}")
            yield from (Bookmark(title), heading(look, title, size), *flowables)


def _print_table(look: Look, items: Sequence[PrintItem], width: float) -> Iterator[Flowable]:
    widths = [share * width for share in (0.27, 0.28, 0.1, 0.1, 0.15, 0.1)]

    def row(words: Sequence[object], bold: bool = False) -> Flowable:
        colour = look.accent if bold else look.ink
        edges = zip(words, accumulate(widths, initial=0.0), strict=False)
        cells = [
            text(look, str(word), x, 2.6, 9.5, colour, bold=bold) for word, x in edges if word != ""
        ]
        ruled = Shape(line(0, 5.2, width, 5.2), None, look.rule, 0.15)
        return Figure(Picture(width, 5.3, [*cells, ruled]))

    yield row(label("guide.columns").split(","), bold=True)
    for item in items:
        what = label(f"guide.{PurePosixPath(item.file).stem}")
        yield row(
            (item.file, what, item.pages, item.copies, label(f"guide.{item.sides}"), item.sheets)
        )
    yield row(("", label("guide.total"), "", "", "", sheets_in_all(items)), bold=True)
