"""Make the library's pages, which work from a folder and fetch nothing."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kitgen.art.emblems import draw_medallion
from kitgen.art.style import Style
from kitgen.document.elements import Figure
from kitgen.library.load import place_in_library
from kitgen.library.units import list_units
from kitgen.printing.options import OPTIONS
from kitgen.puzzle.deal import Deal, Lesson, list_hints, printed_lines
from kitgen.puzzle.game import Activity, Game
from kitgen.puzzle.question import KINDS
from kitgen.render.preview import encode_png, make_thumbnail, render_picture
from kitgen.render.writer import Pdf
from kitgen.sheets.key_parts import key_summary
from kitgen.sheets.rules import rules_blocks
from kitgen.sheets.titles import age_words
from kitgen.site.filters import FILTERS, list_matches
from kitgen.site.html import WIDTH, HtmlWriter
from kitgen.site.look import style_files
from kitgen.site.maker.packing import quickest_activity
from kitgen.site.maker.page import FOLDER, maker_files
from kitgen.storage.package_data import TEMPLATES, language_codes, language_names
from kitgen.text import normalise
from kitgen.wording.captions import range_words
from kitgen.wording.language import Language

THUMBNAIL = 300, 200  # pixels, in the maker's list of games
SIZE = 18  # points: the type that the rules are composed for, which sizes their pictures


class Download(NamedTuple):
    paper: str
    sheet: str
    pdf: Pdf


class Entry(NamedTuple):
    activity: Activity
    lesson: Lesson
    deal: Deal | None  # None where the key is to be left out
    downloads: Sequence[Download]
    own_file: bytes | None  # of a game that is not built in, for the maker


def site_files(
    entries: Sequence[Entry],
    language: Language,
    font: str | None,
    maker: Mapping[str, bytes] | None,
) -> dict[str, bytes]:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES / "site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(say=language.say, language=language.code, range_words=range_words)
    templates.globals.update(maker=bool(maker), filters=FILTERS, list_matches=list_matches)
    templates.globals.update(age_words=partial(age_words, language))
    templates.globals.update(sample_layout=_write_sample_layout)
    styles = style_files()
    files = dict(styles)

    def page(file: str, template: str, **values: object) -> None:
        root = "../" * file.count("/")
        files[file] = templates.get_template(template).render(root=root, **values).encode()

    folders: dict[str, Entry] = {}
    reserved = [FOLDER] if maker else []
    for entry in sorted(entries, key=lambda entry: place_in_library(entry.activity)):
        folders[_folder_name(entry.activity.name, [*folders, *reserved])] = entry
    covers, cover_files = {}, {}
    for folder, entry in folders.items():
        game, lesson = entry.activity.game, entry.lesson
        html, activity = HtmlWriter(Style(language, font=font, look=game.look)), entry.activity
        draw = partial(game.family.pictures.fitted_position, html.style, game, lesson.start, 15)
        start = Figure(draw, language.say("alt.cover", game=game.title))
        covers[folder] = html.image(start, f"{folder}/")
        (cover,) = html.images.values()
        cover_files[f"covers/{folder}.png"] = make_thumbnail(cover, THUMBNAIL)
        emblem = _draw_emblem(html.style)
        files[f"{folder}/emblem.png"] = cover_files[f"emblems/{folder}.png"] = emblem
        rules = html.blocks(rules_blocks(html.style, game, lesson, 2 * WIDTH, SIZE, 0.85 * SIZE))
        needs = game.family.materials.what_is_needed(language, game.rules)
        related = {f: e for f, e in folders.items() if e.activity.name in activity.related}
        own_page = partial(page, entry=entry, folder=folder)
        own_page(f"{folder}/index.html", "activity.html", rules=rules, needs=needs, related=related)
        if entry.deal:
            own_page(f"{folder}/key.html", "key.html", **_key_facts(language, game, entry.deal))
        files |= {f"{folder}/{file}": image for file, image in html.images.items()}
        files |= {f"{folder}/{paper}/{pdf.file}": pdf.data for paper, _, pdf in entry.downloads}
    page("index.html", "index.html", entries=folders, covers=covers)
    if maker:
        own = {f"games/{folder}.toml": e.own_file for folder, e in folders.items() if e.own_file}
        quickest = quickest_activity()

        def render(release: str) -> bytes:
            form = templates.get_template("maker.html")
            choices = {
                "print_options": OPTIONS,
                "question_kinds": KINDS,
                "languages": {code: language_names(code) for code in language_codes()},
                "units": [unit for unit in list_units() if set(unit.games) <= set(folders)],
                "trial": quickest,
            }
            return form.render(root="../", release=release, entries=folders, **choices).encode()

        files |= maker_files(maker, styles | cover_files | own, render)
    return files


def _write_sample_layout(entry: Entry) -> str:
    """Write the start that a small puzzle's rules picture, to show how a layout is typed."""
    game = entry.activity.game
    if not game.family.page_choices(game).has_short_moves:
        return ""
    return game.family.notation.layout_text(game.rules, entry.lesson.start)


def _draw_emblem(style: Style) -> bytes:
    image = render_picture(draw_medallion(style, 20), style, 200)
    return encode_png(image.quantize(32))


def _folder_name(name: str, taken: Sequence[str]) -> str:
    """Name an activity's folder so that any browser and any disk accept it."""
    stem = "-".join(re.findall("[a-z0-9]+", normalise(name)))[:60] or "activity"
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    return next(free for free in names if free not in taken)


def _key_facts(language: Language, game: Game, deal: Deal) -> dict[str, Any]:
    rules, sentences = game.rules, game.family.sentences
    lines = printed_lines(rules, deal)
    return {
        "summary": key_summary(language, game, deal),
        "hints": list_hints(language, rules, deal),
        "moves": [sentences.line_words(language, rules, line) for line in lines],
    }
