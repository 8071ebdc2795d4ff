"""Rules as framed cards, each with its words and its pictures of moves, allowed and not."""

from collections.abc import Sequence
from itertools import accumulate

from kitgen.art.lettering import LEADING, draw_to_fit, set_text, wrap_text
from kitgen.art.marks import CROSS, EXCLAMATION, MUST, TICK, draw_mark
from kitgen.art.paths import line
from kitgen.art.picture import POINT, Inset, Picture, Shape, stack_pictures
from kitgen.art.style import WHITE, Style, Tone
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Columns, Tiles
from kitgen.document.elements import Figure, Heading, Paragraph, Space, draw_at_width
from kitgen.printing.options import LARGE_PRINT
from kitgen.printing.paper import Box
from kitgen.puzzle.presentation import NO_LIMIT, Scene, TaughtRule
from kitgen.wording.language import join_sentences

GAP = 4
NARROWEST_TEXT = 7.5  # ems, beside pictures


def rule_cards(
    style: Style, rules: Sequence[TaughtRule], width: float, size: float, pictures: float
) -> Tiles:
    """Number the rules, and set two to a row wherever both fit. `pictures` is a size of type."""
    whole = width - 2 * PANEL_PADDING
    half = (width - GAP) / 2 - 2 * PANEL_PADDING
    figures = [_picture_rule(style, rule, pictures, whole) for rule in rules]
    is_roomy = half > 2 * NARROWEST_TEXT * style.size(size) * POINT
    fits_half = [is_roomy and _measure_row(own, whole) <= half for own in figures]
    wide, place = set(), 0
    while place < len(rules):
        if fits_half[place : place + 2] == [True, True]:
            place += 2
        else:
            wide.add(place)
            place += 1
    items: list[Cell] = []
    wide_items = set[int]()
    for place, (rule, own) in enumerate(zip(rules, figures, strict=True)):
        text = Paragraph(rule.words, size, marker=str(place + 1), is_ringed=True, spaced=False)
        # Large pictures that must go one under another get a card each, so that a page can turn.
        kept = (
            1 if style.least_type > LARGE_PRINT and _measure_row(own, whole) > whole else len(own)
        )
        cards: list[Cell] = [
            set_with_pictures(style, [text], own[:kept], whole if place in wide else half),
            *([figure] for figure in own[kept:]),
        ]
        if place in wide:
            wide_items.update(range(len(items), len(items) + len(cards)))
        items += cards
    return Tiles(items, 2, GAP, row_gap=2.2, panel="rule", wide=wide_items)


def _picture_rule(style: Style, rule: TaughtRule, size: float, room: float) -> list[Figure]:
    if rule.figure:
        return [rule.figure(size * 0.8)]
    words = min(13, max(9, size * 0.9))
    return [judged_figure(style, s, rule.is_forced, size, words, room) for s in rule.scenes]


def _measure_row(figures: Sequence[Figure], room: float) -> float:
    return sum(draw_at_width(figure.drawing, room).width + GAP for figure in figures) - GAP


def set_with_pictures(
    style: Style, text: Sequence[Heading | Paragraph], figures: Sequence[Figure], width: float
) -> list[Block]:
    """Set words with their pictures beside them or beneath them, whichever is the shorter."""
    if not figures:
        return list(text)
    drawn = [draw_at_width(figure.drawing, width) for figure in figures]
    fixed = [figure._replace(drawing=own) for figure, own in zip(figures, drawn, strict=True)]
    widths, tall = [own.width + 0.01 for own in drawn], max(own.height for own in drawn)
    beside, em = width - sum(widths) - GAP * len(widths), style.size(text[-1].size) * POINT

    def measure_words(room: float) -> float:
        rows = (wrap_text(style, part.text, room - 1.8 * em, part.size) for part in text)
        return sum(map(len, rows)) * LEADING * em

    if beside > NARROWEST_TEXT * em and measure_words(beside) <= measure_words(width) + tall:
        # Words that have more room than they need keep their pictures near.
        spare = max(0, beside - 22 * em) / len(widths)
        shares = [beside - spare * len(widths), *(each + spare for each in widths)]
        return [Columns([text, *([figure] for figure in fixed)], shares, GAP, middle=True)]
    blocks: list[Block] = list(text)
    while fixed:
        ends = accumulate(each + GAP for each in widths)
        count = max(1, sum(end - GAP <= width + 0.02 for end in ends))
        row = Columns([[figure] for figure in fixed[:count]], widths[:count], GAP)
        blocks += [Space(1 if len(blocks) == len(text) else 2.5), row]
        del fixed[:count], widths[:count]
    return blocks


def draw_verdict_mark(style: Style, tone: Tone, side: float) -> Picture:
    """Draw a tick, a cross, or for a move that must be made, an exclamation mark."""
    box = Box(0, 0, side, side).grown(-0.06 * side)
    shapes = [draw_mark({"yes": TICK, "no": CROSS, "must": MUST}[tone], box, style.colour(tone))]
    if tone == "must":
        shapes.append(draw_mark(EXCLAMATION, box, WHITE))
    return Picture(side, side, shapes, keeps_order=True)


def draw_verdict(style: Style, scene: Scene, size: float, is_forced: bool = False) -> Picture:
    em, tone = style.size(size) * POINT, verdict_tone(scene, is_forced)
    ink = style.ink if style.large else style.colour(tone)
    label = set_text(style, _verdict_words(style, tone), 1.45 * em, 0.65 * em, size, ink, bold=True)
    mark = Inset(draw_verdict_mark(style, tone, 1.3 * em), 0, 0)
    return Picture(label.x + label.width, 1.3 * em, [mark, label])


def judged_figure(
    style: Style,
    scene: Scene,
    is_forced: bool,
    size: float,
    words: float,
    room: float,
    height: float = NO_LIMIT,
) -> Figure:
    """Picture a scene with lettering of up to one size, under its verdict in another."""
    verdict, tone = draw_verdict(style, scene, words, is_forced), verdict_tone(scene, is_forced)

    def draw(points: float) -> Picture:
        move = scene.draw(points, tone)
        # The line shows where one scene ends and its neighbour begins.
        span = max(move.width, verdict.width)
        under = Picture(span, 0, [Shape(line(0, 0, span, 0), None, style.colour(tone), 0.2)])
        return stack_pictures([verdict, under, move], 0.45, align=0.5)

    picture = draw_to_fit(style, draw, size, room, height)
    return Figure(picture, judged_alt(style, scene, is_forced), "centre")


def verdict_tone(scene: Scene, is_forced: bool) -> Tone:
    return "no" if not scene.is_allowed else "must" if is_forced else "yes"


def _verdict_words(style: Style, tone: Tone) -> str:
    names = {"no": "rules.illegal", "must": "rules.forced", "yes": "rules.legal"}
    return style.language.say(names[tone])


def judged_alt(style: Style, scene: Scene, is_forced: bool) -> str:
    words = _verdict_words(style, verdict_tone(scene, is_forced))
    return join_sentences([style.language.say("alt.legend", words=words), scene.alt])
