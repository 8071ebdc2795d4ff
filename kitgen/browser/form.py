"""The page's form, read as a request, and results and problems as the page shows them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from kitgen.errors import bad_input
from kitgen.messages import FieldName, Message, format_message, message
from kitgen.messages.grammar import read_catalogue
from kitgen.printing.options import OPTIONS, parse_option
from kitgen.printing.plan import PrintItem, sheets_in_all
from kitgen.storage.folders import MANIFEST, digest, read_manifest
from kitgen.wording.maker_labels import CONTROLS

JOB = "print-all"
WORDS = read_catalogue(Path(__file__).with_name("words.toml"))


class Reply(NamedTuple):
    facts: dict[str, Any]
    files: dict[str, bytes]


def page_text(told: Message) -> str:
    if told.code.startswith(("request.", "value.")) and told.facts.get("name") in CONTROLS:
        told = replace(told, facts={**told.facts, "name": FieldName(str(told.facts["name"]))})
    return format_message(told, lambda field: f"“{CONTROLS[field]}”", WORDS["override"])


def page_texts(notices: Iterable[Message]) -> list[str]:
    return [page_text(notice) for notice in notices]


def problem_json(problem: Message) -> dict[str, Any]:
    controls, section = WORDS["control"], problem.code.partition(".")[0]
    control = controls.get(problem.code) or problem.field or controls.get(section)
    source = _quote_line(problem.file, problem.line)
    return {"text": page_text(problem), "control": control, "row": problem.row, "source": source}


def _quote_line(file: str | None, number: int | None) -> str | None:
    """Quote the line at fault, for a host whose editor does not number them."""
    if not (file and number and Path(file).is_file()):
        return None
    lines = Path(file).read_text(encoding="utf-8-sig", errors="replace").split("\n")
    return "".join(lines[number - 1 : number]).strip()[:200]


def kit_reply(folder: Path, name: str, title: str, paper: str, listing: str = MANIFEST) -> Reply:
    """Offer a written kit's files, each under a name that says whose it is."""
    manifest = read_manifest(folder / listing)
    items = [PrintItem(**item) for item in manifest["print"]]
    offered = dict(_choose_downloads(items, name))
    summary = message(
        "page.summary",
        deals=_describe_deals(manifest),
        sheets=message("count.sheet", count=sheets_in_all(items)),
        paper=paper.title(),
    )
    kit = {
        "title": title,
        "summary": page_text(summary),
        "files": [_file_json(file, item) for file, item in offered.items()],
    }
    files = {file: (folder / item.file).read_bytes() for file, item in offered.items()}
    return Reply({"kits": [kit]}, files)


def _describe_deals(manifest: Mapping[str, Any]) -> Message:
    if "pupils" in manifest:
        return message("page.pupils", count=len(manifest["pupils"]))
    if not (deals := manifest["deals"]):
        return message("page.questions", count=len(manifest["questions"]))
    # In a booklet, two games may each have a deal of the same number.
    distinct = {(deal.get("activity"), deal["deal"]) for deal in deals}
    if len(distinct) > 1:
        return message("page.deals", count=len(distinct))
    name = deals[0]["deal"]
    return message("page.deal", name=name) if name else message("page.layout")


def _choose_downloads(items: Iterable[PrintItem], name: str) -> Iterator[tuple[str, PrintItem]]:
    """Give what is to be printed or shown. The parts inside a print job are left to the zip."""
    for item in items:
        path = PurePosixPath(item.file)
        if path.stem == JOB:
            yield f"{name}-{path.parent}.pdf", item
        elif item.copies or path.stem in ("slides", "lesson"):
            yield f"{name}-{path.stem}-{path.parent}.pdf", item


def _file_json(file: str, item: PrintItem) -> dict[str, str]:
    path = PurePosixPath(item.file)
    part = f"{path.parent}-job" if path.stem == JOB else path.stem
    sides = "two_sided" if item.sides == "two-sided" else "one_sided"
    detail = message(
        f"page.{sides}" if item.copies else "page.screen",
        pages=message("count.page", count=item.pages),
        copies=message("count.copy", count=item.copies),
        sheets=message("count.sheet", count=item.sheets),
    )
    label = WORDS["file"].get(part, part.replace("-", " ").capitalize())
    return {"name": file, "audience": str(path.parent), "label": label, "detail": page_text(detail)}


_THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(,[0-9]{3})+(?!,?[0-9])")


class Form(NamedTuple):
    values: Mapping[str, Any]  # text, or true and false from a tick box

    def text(self, name: str) -> Any:
        return str(self.values.get(name) or "").strip() or None

    def is_ticked(self, name: str) -> bool:
        return self.values.get(name) is True

    def words(self, name: str) -> list[str]:
        return [word.strip() for word in (self.text(name) or "").split(",") if word.strip()]

    def number(self, name: str) -> int | None:
        typed = self.text(name)
        if typed and not (typed.isdecimal() and len(typed) < 10):
            raise bad_input("page.not_a_number", field=name, name=FieldName(name))
        return int(typed) if typed else None

    def deals(self) -> list[str]:
        """Split the deals that were typed, but not at the comma in 445,501."""
        whole_numbers = _THOUSANDS.sub(lambda n: n[0].replace(",", ""), self.text("deal") or "")
        return [part.strip() for part in re.split("[;,]", whole_numbers) if part.strip()]

    def font_path(self, folder: Path = Path()) -> str | None:
        """Put the host's font in a folder, named by its bytes, since it is known by its path."""
        if not (name := self.text("font")):
            return None
        data = Path(name).read_bytes()
        copy = Path("fonts", digest(data)[:12], name)
        (folder / copy).parent.mkdir(parents=True, exist_ok=True)
        (folder / copy).write_bytes(data)
        return copy.as_posix()

    @property
    def options(self) -> dict[str, Any]:
        """Give every option that has a control, so that a class takes what the page shows."""
        options = {}
        for name, declared in OPTIONS.items():
            if name in self.values:
                shown = self.values[name]
                options[name] = declared.default if shown == "" else parse_option(name, shown)
        return options | {"font": self.font_path()}
