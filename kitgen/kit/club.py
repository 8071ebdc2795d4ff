"""What a club holds: a small kit for each station, and the sheets that span them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any, NamedTuple

from kitgen.document.sections import Bundle
from kitgen.kit.booklet import Order, how_to_make_again
from kitgen.kit.contents import KitContents
from kitgen.kit.plan import plan_parts
from kitgen.kit.print_job import HOSTS_JOB, PLAYERS_JOB
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table
from kitgen.puzzle.game import Activity
from kitgen.puzzle.sheet import ForPlayers, Occasion, Part, PrintPlan
from kitgen.sheets.key import KEY
from kitgen.sheets.rota import CLUB_SCOREBOARD, ROTA
from kitgen.sheets.stations import PASSPORTS, PUZZLES, SIGNS, ForClub, Station, list_route


def _start_job(club: Any) -> Bundle:
    return Bundle(club.style.language.say("station.club"), club.style, ())


JOBS = [replace(job, write=_start_job) for job in (PLAYERS_JOB, HOSTS_JOB)]


def equip_station(
    activity: Activity, wanted: DealRequest, options: PrintOptions, languages: Sequence[str]
) -> KitContents:
    """Choose a station's ladder. Its one table stands for readers of every language."""
    kit = kit_contents(activity, activity.name, wanted, options)
    ((plain, deal),), (ladder,) = kit.deals.items(), kit.ladders.values()
    table = plain._replace(languages=tuple(("", code) for code in languages))
    pieces = [each for each in activity.family.materials.sheets if each.audience == "players"]
    plan = plan_parts((PUZZLES, *pieces, KEY), Occasion((table,), options))
    plan = tuple(part._replace(game=activity.name) for part in plan)
    return replace(kit, plan=plan, deals={table: deal}, ladders={table: ladder})


class Club(NamedTuple):
    kits: Sequence[KitContents]  # of each station
    groups: Sequence[Table]
    minutes: int
    order: Order

    @property
    def plan(self) -> PrintPlan:
        occasion, sets = Occasion((), self.order.options), ceil(len(self.groups) / len(self.kits))
        own = [
            part._replace(copies=sets if part.sheet.audience == "players" else 1)
            for kit in self.kits
            for part in kit.plan
        ]
        shared = plan_parts((SIGNS, PASSPORTS, ROTA, CLUB_SCOREBOARD), occasion)
        parts = sorted([*shared, *own], key=lambda part: part.sheet.audience == "host")
        return *parts, *plan_parts(JOBS, occasion)

    def given_to(self, part: Part, pages: Mapping[Part, int]) -> ForPlayers | ForClub:
        if part.game:
            return next(kit for kit in self.kits if kit.activity.name == part.game).given_to(
                part, pages
            )
        stations = [Station(n, _list_views(kit)) for n, kit in enumerate(self.kits, start=1)]
        club = ForClub(stations, self.groups, self.minutes, self.order.options)
        if part.sheet is not ROTA:
            return club
        return club._replace(
            ending=how_to_make_again(club.style._replace(least_type=0), self.order)
        )

    def describe(self, printed: list[dict[str, Any]]) -> dict[str, Any]:
        names, each = (
            [kit.activity.name for kit in self.kits],
            [kit.describe([]) for kit in self.kits],
        )
        examples = [{"activity": kit["activity"], **kit["example"]} for kit in each]
        routes = {f"Group {group.group}": list_route(group, len(names)) for group in self.groups}
        return {
            "activity": names[0],
            **self.order.recipe.json,
            "print": printed,
            "example": examples[0],
            "examples": examples,
            "deals": [
                {"activity": kit["activity"], **deal} for kit in each for deal in kit["deals"]
            ],
            "groups": {
                name: [*group.players] for name, group in zip(routes, self.groups, strict=True)
            },
            "minutes": self.minutes,
            "rota": [
                {name: names[route[turn]] for name, route in routes.items()}
                for turn in range(len(names))
            ],
        }


def _list_views(kit: KitContents) -> list[ForPlayers]:
    """Give a station as its players see it, in each of their languages."""
    (table,), options = kit.deals, kit.plan[0].options
    parts = (Part(SIGNS, (table,), options, code) for code in (options.language, *table.readers))
    return [kit.given_to(part, {}) for part in parts]
