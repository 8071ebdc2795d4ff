"""The rules sheet's pictures as images, each with words for those who cannot see it."""

from dataclasses import dataclass

from kitgen.activity.model import Activity, Move, Rules
from kitgen.play.deal import View
from kitgen.play.lesson import Lesson, Shown
from kitgen.render.art import diagrams
from kitgen.render.look import Look
from kitgen.render.picture import Picture
from kitgen.render.preview import picture_images, png
from kitgen.render.sheets.rules import NARROW
from kitgen.wording.names import card_words, move_words
from kitgen.wording.phrases import label
from kitgen.wording.rulebook import verdict_words

SIZE = 15
ROOM = 170
SHARPNESS = 2  # image pixels to each of the page's


@dataclass(frozen=True)
class Figure:
    file: str
    width: int
    height: int
    alt: str
    caption: str
    legal: bool


def _described(rules: Rules, view: View, only: Move | None = None) -> str:
    piles = []
    for pile, cards in zip(rules.piles, view.piles, strict=True):
        shown = cards if pile.index in rules.givers else cards[-1:]
        if not only or pile.index in (only.source, only.target):
            names = [card_words(rules.deck, card) for card in shown]
            piles.append(
                label(
                    "site.pile",
                    name=pile.name,
                    cards=names,
                    hidden=pile.rule.hidden and view.face_down,
                )
            )
    return label("site.table", piles=piles)


def figures(
    activity: Activity, lesson: Lesson, font: str | None
) -> tuple[dict[str, list[Figure]], dict[str, bytes]]:
    """Give the figures by section, and their image files."""
    look, rules = Look(font=font), activity.rules
    drawn: list[tuple[str, Picture, str, str, bool]] = []

    def whole(section: str, view: View, caption: str, move: Move | None = None) -> None:
        picture = diagrams.table(look, activity, view, SIZE, ROOM, move=move)
        drawn.append((section, picture, _described(rules, view), caption, True))

    def pair(section: str, shown: Shown, caption: str) -> None:
        colour = look.no if shown.objection else look.yes
        picture = diagrams.one_move(look, rules, shown, SIZE, ROOM / 2, colour)
        drawn.append(
            (
                section,
                picture,
                _described(rules, shown.before, shown.move),
                caption,
                not shown.objection,
            )
        )

    whole("start", lesson.start, label("rules.a_start"))
    whole("finish", lesson.finish, label("rules.finished"))
    for shown in lesson.legal, *lesson.illegal:
        pair("tries", shown, verdict_words(rules, shown))
    for step in lesson.steps:
        words = move_words(rules, step.move, step.refill)
        if len(rules.piles) <= NARROW and step.after:
            whole("example", step.after, words, step.move)
        else:
            pair("example", step, words)
    sections: dict[str, list[Figure]] = {}
    files = {}
    images = picture_images([picture for _, picture, *_ in drawn], look, 96 * SHARPNESS)
    for (section, _, alt, caption, legal), image in zip(drawn, images, strict=True):
        file = f"pictures/{section}-{len(sections.setdefault(section, [])) + 1}.png"
        files[file] = png(image)
        size = image.width // SHARPNESS, image.height // SHARPNESS
        sections[section].append(Figure(file, *size, alt, caption, legal))
    return sections, files
