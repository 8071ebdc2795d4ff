"""Write the library as pages that work from a folder and fetch nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kitgen.activity.load import load
from kitgen.activity.model import Activity
from kitgen.api import Wish, order_for
from kitgen.files import ASSETS, TEMPLATES
from kitgen.folders import check_destination
from kitgen.folding import folded
from kitgen.kit import Order, make, with_manifest
from kitgen.options import PrintOptions
from kitgen.play.replay import replay
from kitgen.printlist import KEY, PrintItem
from kitgen.publish import publish
from kitgen.site.figures import figures
from kitgen.solve.pool import Progress, quietly
from kitgen.wording.hints import hints
from kitgen.wording.names import key_summary, move_words
from kitgen.wording.phrases import LANGUAGE, label
from kitgen.wording.rulebook import rulebook

MANIFEST = "site.json"
PAPERS = ("a4", "letter")


def write_site(
    names: Sequence[str],
    out: Path,
    keys: bool,
    font: str | None = None,
    progress: Progress = quietly,
) -> list[str]:
    """Write a page and downloads for each activity, and give any notices."""
    check_destination(out)
    activities = {name: load(name) for name in names}
    files = {"style.css": (ASSETS / "site" / "style.css").read_bytes()}
    entries: list[dict[str, Any]] = []
    for name, activity in activities.items():
        slug = _slug(activity.name, [entry["slug"] for entry in entries])
        entries.append(_entry(activity, name, slug, keys, font, files))
        progress("Making kits", len(entries), len(activities))
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES / "site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(
        label=label, language=LANGUAGE, keys=keys, entries=entries, papers=PAPERS
    )

    def page(file: str, template: str, **values: object) -> None:
        root = "../" * file.count("/")
        files[file] = templates.get_template(template).render(root=root, **values).encode()

    page("index.html", "index.html")
    for entry in entries:
        related = [
            other for other in entries if other["activity"].name in entry["activity"].related
        ]
        page(f"{entry['slug']}/index.html", "activity.html", entry=entry, related=related)
        if keys:
            page(f"{entry['slug']}/key.html", "key.html", entry=entry)
    return publish(out, with_manifest(files, {}, MANIFEST), MANIFEST)


def _slug(name: str, taken: Sequence[str]) -> str:
    """Name an activity's folder so that any browser and any disk accept it."""
    stem = "-".join(re.findall("[a-z0-9]+", folded(name)))[:60] or "activity"
    slugs = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in slugs if slug not in taken)


def _entry(
    activity: Activity, name: str, slug: str, keys: bool, font: str | None, files: dict[str, bytes]
) -> dict[str, Any]:
    """Add an activity's downloads and pictures to `files`, and gather what its pages say."""
    order = order_for(activity, name, Wish(), PrintOptions(font=font))
    downloads: dict[str, list[PrintItem]] = {}
    for paper in PAPERS:
        made = make(
            replace(
                order,
                options=PrintOptions(paper=paper, font=font),
                command=order.command + (paper != "a4") * f" --paper {paper}",
            )
        )
        downloads[paper] = [item for item in made.items if keys or item.file != KEY]
        files |= {f"{slug}/{paper}/{item.file}": made.files[item.file] for item in downloads[paper]}
    pictures, images = figures(activity, order.lesson, font)
    files |= {f"{slug}/{file}": image for file, image in images.items()}
    deck = activity.rules.deck
    return {
        "slug": slug,
        "activity": activity,
        "book": rulebook(activity.rules),
        "figures": pictures,
        "complete": order.lesson.complete,
        "downloads": downloads,
        "needs": label(
            "guide.needs",
            count=len(deck.cards),
            piece=deck.pieces[:-1],
            decks=deck.ordinary and deck.copies,
        ),
        "key": _key(order) if keys else None,
    }


def _key(order: Order) -> dict[str, Any]:
    rules, (_, deal) = order.activity.rules, order.dealt[0]
    steps = replay(rules, deal.start, deal.key)
    return {
        "deal": deal.name,
        "summary": key_summary(rules, deal),
        "hints": hints(rules, steps),
        "moves": [move_words(rules, step.move, step.refill) for step in steps],
    }
