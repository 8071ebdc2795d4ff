"""The page's actions that keep nothing: all that it makes without a class, and a check."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from kitgen.browser.form import Form, Reply, kit_reply, page_texts
from kitgen.browser.saved_class import zip_folder
from kitgen.commands.booklet import BookletRequest, write_booklet
from kitgen.commands.build import BuildRequest, build_kit
from kitgen.commands.check import check_activity
from kitgen.commands.questions import QuestionsRequest, write_questions
from kitgen.commands.roster import RosterRequest
from kitgen.commands.stations import StationsRequest, write_stations
from kitgen.commands.store_kit import WrittenKit
from kitgen.errors import BadInput, NoKey
from kitgen.kit.single_kit import DealRequest
from kitgen.library.load import load
from kitgen.library.units import is_unit, load_unit
from kitgen.printing.plan import Origin
from kitgen.puzzle.question import KINDS
from kitgen.storage.folders import MANIFEST
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.storage.toml_file import read_toml
from kitgen.wording.language import load_language

OUT = Path(".kit")
DEALS_CHECKED = 20
PICTURE_DPI = 80


def load_page_language(form: Form) -> Reply:
    load_language(form.text("language") or DEFAULT_LANGUAGE)
    return Reply({}, {})


def make_kit(form: Form) -> Reply:
    chosen = form.deals(), form.text("layout"), form.text("level")
    deals = DealRequest(
        *chosen, form.number("deals"), form.text("seed"), ladder=form.number("ladder")
    )
    options = form.options | {"one_pdf": True}
    request = BuildRequest(form.text("activity"), deals, options, OUT, origin=Origin.MAKER)
    kit = build_kit(request)
    activity = load(form.text("activity"))
    name = activity.name
    if len(kit.deals) == 1 and kit.deals[0]:
        name += f"-{kit.deals[0]}"
    return written_kit_reply(kit, name, activity.game.title)


def make_booklet(form: Form) -> Reply:
    easy, medium, hard = map(form.number, ("easy", "medium", "hard"))
    title, seed = form.text("title"), form.text("seed") or "0"
    games, options = form.values["activities"], form.options
    request = BookletRequest(
        games,
        OUT,
        easy,
        medium,
        hard,
        title,
        seed,
        options,
        origin=Origin.MAKER,
        pencil=form.is_ticked("pencil"),
    )
    return written_kit_reply(write_booklet(request), "puzzles", title or "Your booklet")


def make_questions(form: Form) -> Reply:
    request = QuestionsRequest(
        form.values["activities"],
        OUT,
        form.number("count"),
        form.text("question_level") or "easy",
        [kind for kind in KINDS if form.is_ticked(f"kind_{kind}")],
        form.text("seed") or "0",
        form.options,
        origin=Origin.MAKER,
    )
    return written_kit_reply(write_questions(request), "pencil", "Your questions")


def make_club(form: Form) -> Reply:
    file = form.text("club_list")
    if names := form.text("club_names"):
        Path(file := "names.txt").write_text(names, encoding="utf-8-sig")
    reading = form.words("club_name_column"), form.text("club_encoding"), form.text("club_sheet")
    given = {name: form.number(name) for name in ("players", "minutes", "ladder")}
    given["group_size"] = form.number("club_size")
    request = StationsRequest(
        form.values["activities"],
        OUT,
        RosterRequest(Path(file), *reading) if file else None,
        accept_doubts=form.is_ticked("accept_doubts"),
        level=form.text("club_level") or "medium",
        seed=form.text("seed") or "0",
        options=form.options | {"one_pdf": True},
        origin=Origin.MAKER,
    )
    typed: dict[str, Any] = {name: number for name, number in given.items() if number is not None}
    return written_kit_reply(write_stations(request._replace(**typed)), "club", "Your club")


def written_kit_reply(kit: WrittenKit, name: str, title: str, listing: str = MANIFEST) -> Reply:
    facts, files = kit_reply(kit.folder, name, title, kit.options.paper, listing)
    facts |= {"notices": page_texts(kit.notices), "zip": f"{name}.zip"}
    return Reply(facts, files | {f"{name}.zip": zip_folder(kit.folder, name)})


def find_own_games(form: Form) -> Reply:
    """Pick out, of the activity files that were opened together, those that no other uses."""
    names, parents = form.values["activities"], set[str]()
    for name in names:
        with suppress(BadInput):  # checking it will give the fault
            data = read_toml(Path(name)).data
            lessons = data.get("lessons") if isinstance(data.get("lessons"), list) else None
            games = [each.get("game") for each in lessons or () if isinstance(each, dict)]
            parents.update(Path(str(each)).name for each in (data.get("extends"), *games))
    return Reply({"games": [name for name in names if name not in parents] or names}, {})


def check_own_game(form: Form) -> Reply:
    name = form.text("activity")
    report = check_activity(name, DEALS_CHECKED, None, form.font_path())
    if report.verdict:
        raise NoKey(*report.verdict.problems)
    unit = load_unit(name) if is_unit(name) else None
    title = unit.file.title if unit else load(name).game.title
    facts = {"title": title, "unit": unit and unit.settings}
    return Reply(facts | {"notices": page_texts(report.findings)}, {})


def render_page(form: Form) -> Reply:
    from kitgen.render.pixels import page_pixels  # the rasteriser is a part of its own

    data = Path(form.text("pdf")).read_bytes()
    width, pages, pixels = page_pixels(data, form.values["page"], PICTURE_DPI)
    return Reply({"width": width, "pages": pages}, {"pixels": pixels})
