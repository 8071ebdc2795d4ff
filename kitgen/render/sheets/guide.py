"""The host's guide: what to print, how to get ready, and how to run a round."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from reportlab.platypus import Flowable

from kitgen.activity.model import Activity
from kitgen.options import PrintOptions
from kitgen.play.deal import View
from kitgen.printlist import PrintItem, sheets_in_all
from kitgen.render.art import diagrams
from kitgen.render.document import Document, Pdf
from kitgen.render.furniture import Heading
from kitgen.render.look import Look, hosts_look
from kitgen.render.prose import Figure, heading, para, space, table_row
from kitgen.wording.advice import Advice
from kitgen.wording.names import facts_words
from kitgen.wording.phrases import label

SIZE = 10.5
FILE = "host/guide.pdf"


def guide_pdf(
    activity: Activity,
    options: PrintOptions,
    items: Sequence[PrintItem],
    advice: Advice,
    layout: View,
) -> Pdf:
    kind, look = label("sheet.guide"), hosts_look(options)
    document = Document(FILE, f"{activity.title}: {kind}", look, options.sheet)
    emblem = diagrams.emblem(look, activity.rules.deck)
    document.sheet(Heading(kind, activity.title, facts_words(activity), host=True, emblem=emblem))
    say = partial(para, look, size=SIZE)
    bare_table = [
        say(label("guide.no_mat")),
        Figure(partial(diagrams.table, look, activity, layout, 9.5, height=90)),
    ]
    bare_table[0].keepWithNext = 1
    sections: dict[str, list[Flowable]] = {
        "purpose": [*map(say, advice.purpose)],
        "print": [
            *_print_table(look, items, document.width),
            space(2.5),
            *map(say, advice.printing),
        ],
        "setup": [*map(say, advice.setup), *(bare_table if advice.tiled else ())],
        "running": [say(words, bullet="•") for words in advice.running],
        "adaptations": [say(words, bullet="•") for words in advice.adaptations],
        "about": [para(look, words, 9.5, look.quiet) for words in advice.about],
    }
    for section, flowables in sections.items():
        if flowables:
            document.flow([heading(look, label(f"guide.{section}"), SIZE), flowables[0]])
            document.bookmark(label(f"guide.{section}"))
            document.flow(flowables[1:])
    return document.finish()


def _print_table(look: Look, items: Sequence[PrintItem], width: float) -> Iterator[Flowable]:
    widths = [share * width for share in (0.27, 0.28, 0.1, 0.1, 0.15, 0.1)]

    def row(words: Sequence[object], bold: bool = False) -> Flowable:
        colour = look.accent if bold else look.ink
        cells = [
            [para(look, str(word), 9.5, colour, bold=bold)] if word != "" else [] for word in words
        ]
        return table_row(look, cells, widths, 0.9)

    yield row(label("guide.columns").split(","), bold=True)
    for item in items:
        what = label(f"guide.{PurePosixPath(item.file).stem}")
        copies = item.copies or f"0, {label('guide.reuse')}"
        yield row((item.file, what, item.pages, copies, label(f"guide.{item.sides}"), item.sheets))
    yield row(("", label("guide.total"), "", "", "", sheets_in_all(items)), bold=True)
