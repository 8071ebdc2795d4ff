"""A pictured move under its tick or cross, which the rules sheet and the slides share."""

from kitgen.art.lettering import set_text
from kitgen.art.marks import CROSS, TICK, draw_mark
from kitgen.art.picture import POINT, Inset, Picture, stack_pictures
from kitgen.art.style import Style
from kitgen.printing.paper import Box
from kitgen.puzzle.presentation import Scene
from kitgen.wording.language import join_sentences


def verdict_picture(style: Style, scene: Scene, size: float, is_forced: bool = False) -> Picture:
    em, colour = style.size(size) * POINT, style.yes if scene.is_allowed else style.no
    words, ink = _verdict_words(style, scene, is_forced), style.ink if style.large else colour
    label = set_text(style, words, 1.25 * em, 0.55 * em, size, ink, bold=True)
    shape = draw_mark(TICK if scene.is_allowed else CROSS, Box(0, 0, em, em), colour)
    sign = Inset(Picture(em, em, [shape], keeps_order=True), 0, 0.05 * em)
    return Picture(label.x + label.width, 1.15 * em, [sign, label])


def judged_picture(
    style: Style, scene: Scene, is_forced: bool, size: float, words: float
) -> Picture:
    """Draw a scene with lettering of one size, under its verdict in another."""
    picture = scene.draw(size, "yes" if scene.is_allowed else "no")
    return stack_pictures(
        [verdict_picture(style, scene, words, is_forced), picture], 0.8, align=0.5
    )


def judged_alt(style: Style, scene: Scene, is_forced: bool) -> str:
    verdict = style.language.say("alt.legend", words=_verdict_words(style, scene, is_forced))
    return join_sentences([verdict, scene.alt])


def _verdict_words(style: Style, scene: Scene, is_forced: bool) -> str:
    if not scene.is_allowed:
        return style.language.say("rules.illegal")
    return style.language.say("rules.forced" if is_forced else "rules.legal")
