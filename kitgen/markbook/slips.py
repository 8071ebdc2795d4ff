"""A slip for each pupil to take home. It says what they did, and never ranks them."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.emblems import draw_medallion
from kitgen.art.lettering import text_box
from kitgen.document.blocks import Block, Cell, Columns, TableBlock
from kitgen.document.elements import Decoration, Lettering, Paragraph, Space
from kitgen.document.sections import Bundle, Flow, Masthead
from kitgen.markbook.take_home import PupilSummary, Summaries, bundle_pupils
from kitgen.puzzle.sheet import Sheet
from kitgen.wording.captions import join_with_dots
from kitgen.wording.language import join_sentences


def write_slips(given: Summaries) -> Bundle:
    return bundle_pupils(given, "slips", _write_slips)


SLIPS = Sheet("slips", write_slips, is_handed_round=True, reaches_players=True)


def _write_slips(pupils: Sequence[PupilSummary]) -> list[Flow]:
    style = pupils[0].style
    kind, slips = style.language.say("sheet.slips"), [_write_slip(pupil) for pupil in pupils]
    masthead = Masthead(style.language.say("slip.cut"), kind, host=True)
    if style.large:  # a slip may need a whole page, or more
        return [
            Flow(
                Masthead(pupil.unit or "", style.language.say("certificate.title")),
                slip[1:],
                pupil.name,
            )
            for pupil, slip in zip(pupils, slips, strict=True)
        ]
    rows = [[[Columns([slip[:1], slip[1:], []], (1, 6, 0.01), 2, middle=True)]] for slip in slips]
    return [Flow(masthead, [TableBlock([1], rows, ruling="cuts", padding=3)], kind)]


def _write_slip(pupil: PupilSummary) -> Cell:
    style, say, titles = pupil.style, pupil.style.language.say, list(pupil.games)
    did = [
        say("slip.played", games=titles) if titles else say("slip.welcome"),
        say("slip.solved", count=pupil.solved) if pupil.solved else None,
        say("slip.answered", count=pupil.answered) if pupil.answered else None,
    ]
    blocks: list[Block] = [
        Decoration(draw_medallion(style, 20), "end"),
        Lettering(partial(text_box, style, pupil.name, size=15, colour=style.label, bold=True), 2),
        Paragraph(
            join_sentences(did),
            11,
            lead=say("slip.unit", title=pupil.unit) if pupil.unit else "",
            spaced=False,
        ),
    ]
    if pupil.lessons:
        lessons = Paragraph(
            join_with_dots(*pupil.lessons), 11, lead=say("slip.lessons"), spaced=False
        )
        blocks += [Space(1), lessons]
    if titles:
        blocks += [
            Space(1),
            Paragraph(say("slip.ask", game=titles[-1]), 11, lead=say("slip.home"), spaced=False),
        ]
    return blocks
