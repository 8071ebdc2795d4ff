"""Make a club: a station for each game, and groups that go round them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kitgen.activity.level import Level
from kitgen.classroom.class_file import MAX_GROUP, Choices, Pupil
from kitgen.classroom.groups import mix_groups, seating_rules
from kitgen.classroom.pupils import apply_list, numbered_roster
from kitgen.commands.roster import RosterRequest, pupils_from_list, refuse_doubts
from kitgen.commands.store_kit import WrittenKit, store_kit
from kitgen.errors import bad_input, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.booklet import Order
from kitgen.kit.club import Club, equip_station
from kitgen.kit.contents import check_fit, check_kit_options, check_names
from kitgen.kit.recipe import Recipe
from kitgen.kit.single_kit import DealRequest
from kitgen.library.load import load
from kitgen.messages import FieldName, Message, flag, message
from kitgen.printing.options import PrintOptions, resolve_options, with_larger_type
from kitgen.printing.plan import MAX_SEATS, Origin, Table
from kitgen.printing.settings import read_kit_settings, settings_used
from kitgen.puzzle.game import Activity
from kitgen.puzzle.translated import language_for, translation_notices
from kitgen.solve.ladders import FEWEST_RUNGS, MOST_RUNGS
from kitgen.storage.folders import check_destination
from kitgen.wording.command_line import path_word

MOST_STATIONS, LONGEST_TURN = 12, 120
UNUSED = "slides", "reminder", "dealing_order"  # print options


class StationsRequest(NamedTuple):
    activities: Sequence[str]
    out: Path
    roster: RosterRequest | None = None
    players: int | None = None
    accept_doubts: bool = False
    group_size: int = 4
    minutes: int = 10  # of one turn
    level: Level = "medium"  # of each ladder's last puzzle
    ladder: int = 3
    seed: str = "0"
    options: Mapping[str, Any] = {}  # the print options that were given
    use_settings: bool = False
    origin: Origin = Origin.COMMAND


def write_stations(request: StationsRequest) -> WrittenKit:
    _check(request)
    settings = read_kit_settings() if request.use_settings else {}
    asked = resolve_options(settings, request.options, dict.fromkeys(UNUSED, False))
    check_kit_options(asked)
    activities = _load_games(request.activities)
    pupils, notices = _find_players(request)
    if unused := [FieldName(name) for name in UNUSED if request.options.get(name)]:
        notices.append(message("stations.unused", names=unused))
    # Every group comes to every station, so one player's need is every station's.
    options, size = asked, max(pupil.type_size for pupil in pupils)
    if size > options.least_type:
        options = with_larger_type(options, size)
        notices.append(message("stations.large", size=size))
    check_names([pupil.name for pupil in pupils], options.font)
    groups = _make_groups(pupils, request, options)
    languages = sorted({code for group in groups for code in group.readers})
    for activity in activities.values():
        check_fit(activity.game, options, language_for(options.language, activity.game))
        for code in options.language, *languages:
            notices += translation_notices(activity, code, for_the_host=False)
    check_destination(request.out)
    wanted = DealRequest(level=request.level, seed=request.seed, ladder=request.ladder)
    kits = [equip_station(each, wanted, options, languages) for each in activities.values()]
    built = assemble(
        Club(kits, groups, request.minutes, _write_order(request, activities, options))
    )
    notices += store_kit(request.out, built.files, request.origin)
    used, holds = (
        settings_used(settings, request.options, asked),
        message("stations.proved", count=len(kits)),
    )
    return WrittenKit(request.out, built.items, (), options, tuple(notices), used, holds)


def _check(request: StationsRequest) -> None:
    check_number("players", request.players, 1, MAX_SEATS)
    check_number("group_size", request.group_size, 1, MAX_GROUP)
    check_number("minutes", request.minutes, 1, LONGEST_TURN)
    check_number("ladder", request.ladder, FEWEST_RUNGS, MOST_RUNGS)
    if request.roster and request.players:
        raise bad_input("class.roster_and_players", field="players")
    if not (request.roster or request.players):
        raise bad_input("stations.nobody", field="players")


def _load_games(names: Sequence[str]) -> dict[str, Activity]:
    if not 1 <= len(set(names)) <= MOST_STATIONS:
        raise bad_input("stations.games", field="activities", most=MOST_STATIONS)
    activities, seen = {name: load(name) for name in dict.fromkeys(names)}, set()
    for activity in activities.values():
        if activity.rules.kind != "puzzle":
            raise bad_input("stations.no_puzzle", field="activities", title=activity.game.title)
        if activity.name.casefold() in seen:
            raise bad_input("stations.same_name", field="activities", name=activity.name)
        seen.add(activity.name.casefold())
    return activities


def _find_players(request: StationsRequest) -> tuple[list[Pupil], list[Message]]:
    if not request.roster:
        return apply_list(numbered_roster(request.players or 0), [])[0], []
    listed = pupils_from_list(request.roster, [])
    refuse_doubts(listed, request.accept_doubts)
    return listed.pupils, listed.report


def _make_groups(
    pupils: Sequence[Pupil], request: StationsRequest, options: PrintOptions
) -> list[Table]:
    seating = seating_rules(pupils, Choices(group_size=request.group_size, group_by="mixed"))
    known, groups = {pupil.id: pupil for pupil in pupils}, []
    for number, ids in enumerate(mix_groups(list(known), seating, [], request.seed), start=1):
        own = [known[n] for n in ids]
        readers = [
            (p.name, p.language) for p in own if p.language and p.language != options.language
        ]
        # With no list, a passport's line is left for the group to write its own names.
        names = tuple(pupil.name for pupil in own if request.roster)
        groups.append(Table(None, names, group=number, languages=tuple(readers)))
    return groups


def _write_order(
    request: StationsRequest, activities: Mapping[str, Activity], options: PrintOptions
) -> Order:
    names = "group_size", "minutes", "level", "ladder"
    controls = {name: getattr(request, name) for name in names}
    who = (
        ["--roster", path_word(str(request.roster.file))]
        if request.roster
        else ["--players", str(request.players)]
    )
    flags = [*who, *(word for name, value in controls.items() for word in (flag(name), str(value)))]
    recipe = Recipe({typed: each.name for typed, each in activities.items()}, request.seed)
    return Order("stations", flags, controls, options, recipe, request.origin)
