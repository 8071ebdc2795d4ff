"""Resolve a well-shaped file into an Activity, collecting every fault in its meaning."""

from functools import partial

from kitgen.activity.faults import Fault, attempt, dotted
from kitgen.activity.schema import ActivityFile, StartTable
from kitgen.messages import message
from kitgen.puzzle.family import Family
from kitgen.puzzle.game import Activity, Levels, NamedDeal, Odds, Rules
from kitgen.storage.toml_file import Where


def resolve_activity(
    name: str, file: ActivityFile, family: Family, source: str, faults: list[Fault]
) -> Activity | None:
    if not (game := family.file.resolve_game(file, family, faults)):
        return None
    deals: list[NamedDeal] = []
    for index, deal in enumerate(file.deals):
        if deal.name in (earlier.name for earlier in deals):
            problem = message("activity.same_deal_name", name=deal.name)
            faults.append(Fault(("deals", index, "name"), problem))
        deals.append(_read_start(game.rules, deal.name, deal, ("deals", index), faults))
    example = None
    if file.example:
        example = _read_start(game.rules, "example", file.example, ("example",), faults)
    return Activity(
        name=name,
        game=game,
        related=tuple(file.related),
        levels=_read_levels(file, faults),
        odds=_read_odds(file, faults),
        deals=tuple(deals),
        example=example,
        guide=file.guide,
        source=source,
    )


def _read_levels(file: ActivityFile, faults: list[Fault]) -> Levels | None:
    if not (table := file.levels):
        return None
    bands = tuple((low, high) for low, high in (table.easy, table.medium, table.hard))
    ordered = sorted(bands)
    if ordered[0][1] >= ordered[1][0] or ordered[1][1] >= ordered[2][0]:
        faults.append(Fault(("levels",), message("activity.levels_overlap")))
    return Levels(table.by, bands, table.games)


def _read_odds(file: ActivityFile, faults: list[Fault]) -> Odds | None:
    if not (table := file.odds):
        return None
    if table.solved + table.unknown > table.deals:
        faults.append(Fault(("odds",), message("activity.odds_over")))
    return Odds(table.deals, table.solved, table.unknown)


def _read_start(
    rules: Rules, name: str, table: StartTable, where: Where, faults: list[Fault]
) -> NamedDeal:
    if (table.layout is None) == (table.number is None):
        faults.append(Fault(where, message("activity.layout_or_number", name=dotted(where))))
    layout, lines, notation = table.layout, table.key, rules.family.notation
    start = key = None
    if layout is not None:
        start = attempt((*where, "layout"), faults, lambda: notation.parse_layout(rules, layout))
    if lines is not None:
        moves = [
            attempt((*where, "key", item), faults, partial(notation.parse_move, rules, line))
            for item, line in enumerate(lines)
        ]
        key = None if None in moves else tuple(moves)
    return NamedDeal(name, start, table.number, key)
