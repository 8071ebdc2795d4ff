"""A certificate for each pupil, with the emblems of the games that they played."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.lettering import centred_lines
from kitgen.art.paths import line
from kitgen.art.picture import Picture, Shape, set_side_by_side, stack_pictures
from kitgen.art.style import Style
from kitgen.document.elements import Decoration, Lettering, draw_at_width
from kitgen.document.sections import Bundle, FixedPage, Placed
from kitgen.markbook.take_home import PupilSummary, Summaries, bundle_pupils
from kitgen.printing.paper import Box, Size
from kitgen.puzzle.sheet import Sheet
from kitgen.sheets.cover import EDGE, draw_border, draw_emblems


def write_certificates(given: Summaries) -> Bundle:
    paper = given.options.paper_size
    return bundle_pupils(
        given, "certificates", lambda some: (_draw_certificate(s, paper) for s in some)
    )


CERTIFICATES = Sheet("certificates", write_certificates, audience="players", is_handed_round=True)


def _draw_certificate(pupil: PupilSummary, paper: Size) -> FixedPage:
    style, say = (
        pupil.style._replace(least_type=min(pupil.style.least_type, 20)),
        pupil.style.language.say,
    )
    border, room = Box(0, 0, *paper).grown(-EDGE), paper.width - 2 * EDGE - 30
    write = partial(centred_lines, style, room=room)

    def fit(words: str, sizes: Sequence[float], tallest: float) -> Picture:
        ways = [write(words, size=size, colour=style.accent, bold=True) for size in sizes]
        return next((way for way in ways if way.height <= tallest), ways[-1])

    reason = say("certificate.for_unit", title=pupil.unit) if pupil.unit else say("certificate.for")
    above = [
        Lettering(fit(say("certificate.title"), (50, 40, 30), 26), heading_level=1),
        Lettering(write(say("certificate.goes_to"), size=16)),
        Lettering(fit(pupil.name, (40, 32, 24, 18, 12), 30)),
        Lettering(write(reason, size=16)),
    ]
    placed, y = (
        [Placed(Decoration(Picture(*paper, draw_border(style, border, 1))), claims=())],
        42.0,
    )
    for block in above:
        drawn = draw_at_width(block.drawing, room)
        placed.append(Placed(block, (paper.width - drawn.width) / 2, y))
        y += drawn.height + 4
    labels = ["certificate.signed", "record.date"]
    if style.language.right_to_left:
        labels.reverse()
    blanks = set_side_by_side(
        [_draw_blank(style, say(name), room / 2 - 6) for name in labels],
        12,
    )
    foot = border.bottom - 12 - blanks.height
    looks = [game.look for game in pupil.games.values()] or [style.look]
    art = draw_emblems(style, looks, Size(room, foot - y - 8))
    left = (paper.width - room) / 2
    placed += [Placed(Decoration(art), left, y + 2), Placed(Lettering(blanks), left, foot)]
    return FixedPage(placed, pupil.name)


def _draw_blank(style: Style, label: str, width: float) -> Picture:
    rule = Picture(width, 12, [Shape(line(0, 11, width, 11), None, style.rule)])
    return stack_pictures([rule, centred_lines(style, label, width, 12, style.quiet)], align=0.5)
