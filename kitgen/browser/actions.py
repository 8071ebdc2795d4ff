"""All that the page can ask for. Each action runs in a folder of its own, on copies."""

from collections.abc import Callable, Mapping
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kitgen.browser import classes, kits, markbook, saved_class, table
from kitgen.browser.form import Form, Reply, problem_json
from kitgen.errors import KitgenError

ACTIONS: dict[str, Callable[[Form], Reply]] = {
    "start": kits.load_page_language,
    "kit": kits.make_kit,
    "booklet": kits.make_booklet,
    "questions": kits.make_questions,
    "club": kits.make_club,
    "games": kits.find_own_games,
    "check": kits.check_own_game,
    "picture": kits.render_page,
    "list": table.read_list,
    "workbook": table.download_table,
    "save": saved_class.save_class,
    "save-json": saved_class.save_class_file,
    "undo": classes.undo_rounds,
    "open": classes.open_saved,
    "round": classes.make_rounds,
    "issued": classes.offer_issued_round,
    "reprint": classes.reprint_sheet,
    "mark": classes.mark_moves,
    "form": markbook.download_form,
    "read-form": markbook.read_filled_form,
    "suggest": markbook.list_suggestions,
    "report": markbook.make_reports,
}


def answer(action: str, values: Mapping[str, Any], files: Mapping[str, bytes]) -> Reply:
    with TemporaryDirectory() as folder, chdir(folder):
        for name, data in files.items():
            Path(Path(name).name).write_bytes(data)
        try:
            return ACTIONS[action](Form(values))
        except KitgenError as error:
            return Reply({"problems": [problem_json(problem) for problem in error.problems]}, {})
