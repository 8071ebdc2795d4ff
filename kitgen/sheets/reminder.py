"""The rules in short, on one page for the table."""

from collections.abc import Sequence
from functools import partial

from kitgen.art.lettering import SMALLEST, draw_to_fit
from kitgen.art.picture import POINT, Picture, set_side_by_side
from kitgen.art.style import Style
from kitgen.document.blocks import PANEL_PADDING, Block, Cell, Tiles
from kitgen.document.elements import Figure, Paragraph, Space, draw_at_width
from kitgen.document.page_frame import text_width
from kitgen.document.sections import Document, FewestPages, Flow, Masthead
from kitgen.puzzle.game import Game
from kitgen.puzzle.presentation import Scene, TaughtRule
from kitgen.puzzle.sheet import ForPlayers, Sheet, a_copy_for_each_reader
from kitgen.sheets.rule_cards import draw_verdict_mark, judged_alt, set_with_pictures, verdict_tone
from kitgen.sheets.rules import RULES
from kitgen.wording.language import join_sentences

SIZES = (40, 36, 32, 28, 25, 22, 20, 18, 16, 14)  # of the pictures' lettering
LARGEST_WORDS = 24
GAP = 3
RULE_EMS = 12  # the least width of a rule that stands beside others


def write_reminder(kit: ForPlayers) -> Document:
    style, game = kit.style, kit.game
    room = text_width(kit.options.paper_size) - 2 * PANEL_PADDING
    _, *rules = _list_reminders(style, game)

    def write(size: float, count: int, scenes: int) -> list[Block]:
        items: list[Cell] = []
        for rule in rules[:count]:
            text = Paragraph(rule.words, min(size, LARGEST_WORDS), spaced=False)
            figures = [
                _picture_scene(style, rule, scene, size, room) for scene in rule.scenes[:scenes]
            ]
            items.append(set_with_pictures(style, [text], figures, room))
        goal = write_goal(style, game, room, min(size, LARGEST_WORDS), 0.7 * size)
        return [*goal, Space(1), Tiles(items, 1, row_gap=2, panel="rule")]

    # What will not fit gives way: large type, then the second pictures, then the lesser rules.
    sizes = list(dict.fromkeys(map(style.size, SIZES)))
    attempts = [partial(write, size, len(rules), 2) for size in sizes]
    attempts += [partial(write, sizes[-1], count, 1) for count in range(len(rules), 0, -1)]
    masthead = Masthead(kit.sheet_name, game.title)
    return kit.make_document([Flow(masthead, FewestPages(attempts), kit.sheet_name)])


REMINDER = Sheet(
    "reminder",
    write_reminder,
    a_copy_for_each_reader,
    is_wanted=lambda occasion: occasion.options.reminder,
    audience="players",
    reuse=RULES.reuse,
)


def write_goal(style: Style, game: Game, width: float, size: float, pictures: float) -> list[Block]:
    """Say the goal in short, with its picture if the words need one."""
    goal = _list_reminders(style, game)[0]
    aim = Paragraph(goal.words, size, lead=style.language.say("brief.goal"))
    return set_with_pictures(style, [aim], [goal.figure(pictures)] if goal.figure else [], width)


def write_all_rules(
    style: Style, game: Game, width: float, size: float, pictures: float
) -> list[Block]:
    """Give the goal and every rule in little room, for a page that must stand alone."""
    rules, small = game.family.teaching.rules_to_teach(style, game), min(10, size)
    # One rule may point to another by its number.
    numbered = {
        f"{number}." if rules[1:] else "": rule for number, rule in enumerate(rules, start=1)
    }
    pictured = {lead: rule for lead, rule in numbered.items() if rule.scenes}
    smallest = (_picture_scene(style, r, r.scenes[0], SMALLEST, width) for r in pictured.values())
    least = max((draw_at_width(figure.drawing, width).width for figure in smallest), default=0)
    fitting = int((width + GAP) / (max(least, RULE_EMS * style.size(small) * POINT) + GAP))
    across = 2 if (fitting, len(pictured)) == (3, 4) else max(1, min(len(pictured), fitting))
    room, items = (width - GAP * (across - 1)) / across, list[Cell]()
    for lead, rule in pictured.items():
        scenes = rule.scenes[: 3 if across == 1 and not style.large else 1]
        figures = [_picture_scene(style, rule, scene, pictures, room) for scene in scenes]
        words = Paragraph(rule.words, small, lead=lead, spaced=False)
        # Between two rules, a picture could be taken for either.
        is_crowded = across > 2
        items.append(
            [words, Space(1), *figures]
            if is_crowded
            else set_with_pictures(style, [words], figures, room)
        )
    plain = [f"{lead} {rule.words}" for lead, rule in numbered.items() if not rule.scenes]
    listed = [block for item in items for block in (*item, Space(3 if style.large else 1))]
    return [
        *write_goal(style, game, width, size, pictures),
        Space(0.8),
        *([Tiles(items, across, GAP, row_gap=1.5)] if across > 1 else listed),
        *([Paragraph(join_sentences(plain), small, spaced=False)] if plain else []),
    ]


def _list_reminders(style: Style, game: Game) -> Sequence[TaughtRule]:
    if own := game.family.page_choices(game).reminders:
        return own(style)
    goal = TaughtRule(game.family.sentences.goal_words(style.language, game.rules))
    return [goal, *game.family.teaching.rules_to_teach(style, game)]


def _picture_scene(
    style: Style, rule: TaughtRule, scene: Scene, size: float, room: float
) -> Figure:
    """Picture a move beside the mark of its verdict, which here has no room for words."""
    tone = verdict_tone(scene, rule.is_forced)

    def draw(points: float) -> Picture:
        mark = draw_verdict_mark(style, tone, 1.1 * points * POINT)
        # The mark stands nearer to its own move than to the one before.
        move = set_side_by_side([mark, scene.draw(points, tone)], 0.8, align=0.5)
        return set_side_by_side([move, Picture(0.4 * points * POINT, 0)], 0)

    picture = draw_to_fit(style, draw, size, room)
    return Figure(picture, judged_alt(style, scene, rule.is_forced), "centre")
