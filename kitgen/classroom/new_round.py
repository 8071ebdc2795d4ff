"""Make up a round: who sits with whom, which deal each table plays, and the worked example."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from kitgen import progress
from kitgen.activity.level import LEVELS, Level
from kitgen.classroom.class_file import Choices, ClassFile, Pupil, StoredRound
from kitgen.classroom.groups import (
    Group,
    SeatingRules,
    mix_groups,
    renumber,
    seating_rules,
    team_homes,
    teams_of,
)
from kitgen.classroom.question_sets import hand_out_questions, list_kept_sets
from kitgen.classroom.reseating import reseat
from kitgen.classroom.round import DealtSheet, History, Round
from kitgen.errors import NoKey, bad_input
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.printing.plan import Table, variant_for
from kitgen.puzzle.caching import cached_on_owner
from kitgen.puzzle.deal import Deal, Example, Ladder
from kitgen.puzzle.game import Activity, Form, Position
from kitgen.puzzle.question import list_asked_positions, read_layout
from kitgen.puzzle.unit import LessonPlan
from kitgen.solve.choose import shortage_message, unused_deals
from kitgen.solve.example import (
    example_for,
    filter_secret,
    gives_away,
    safe_moves,
    taught_positions,
)
from kitgen.solve.ladders import choose_ladder

Place = tuple[int, int]  # a group's number and 0, or 0 and a spare sheet's


class RoundUpdate(NamedTuple):
    """One round to issue, or to build again."""

    stored: ClassFile
    number: int
    activity: Activity
    options: PrintOptions
    pupils: list[Pupil]  # whom it is for
    choices: Choices
    lesson: LessonPlan | None
    regroup: bool = False
    in_batch: bool = False

    @property
    def old(self) -> StoredRound | None:
        return self.stored.round(self.number)

    @property
    def earlier(self) -> list[StoredRound]:
        return self.stored.rounds[: self.number - 1]


def deal_round(
    update: RoundUpdate, kept: Round | None, history: History
) -> tuple[Round, list[Message]]:
    """Seat and deal a round. If one is `kept`, its tables and deals change only where they must."""
    activity, rules, choices = update.activity, update.activity.rules, update.choices
    seating = seating_rules(update.pupils, choices)
    progress.step("groups")
    shuffles = update.old.shuffles if update.old else 0
    if update.regroup:
        shuffles += 1
    seed = f"{choices.seed}:{update.number}:{shuffles}"
    if kept:
        example = kept.example
        places, deals = _keep_tables(update, kept, seating, seed)
    else:
        example = _choose_example(activity, history, ())
        places, deals = _with_spares(_new_groups(update, seating, seed), choices), {}

    taught = history.taught | taught_positions(rules, [example])
    # A new deal keeps clear of the questions that stay, as far as it can.
    kept_sets = list_kept_sets(kept, choices.questions, update.lesson)
    starters = _list_starters(update)
    asked = starters.union(list_asked_positions(rules, kept_sets))
    dealer = Dealer(activity, taught | asked, seed, history.issued)
    for done, (place, players) in enumerate(places.items()):
        progress.step("deals", done, len(places))
        if choices.same_deal and deals:
            deals[place] = next(iter(deals.values()))
        elif place not in deals:
            players = list(seating.levels) if choices.same_deal else players
            level = _lowest_level(seating, players) or choices.level
            shared = (deal for deal in deals.values() if choices.ladder and deal.level == level)
            deals[place] = next(shared, None) or dealer.deal(level, players)
    progress.step("deals", len(places), len(places))

    ladders = {sheet.deal.start: sheet.ladder for sheet in kept.sheets} if kept else {}
    for deal in deals.values():
        if len(ladders.setdefault(deal.start, ())) != choices.ladder:
            ladders[deal.start] = dealer.add_rungs(deal, choices.ladder, taught, starters)
    notices = dealer.shortages
    dealt = [rung for deal in deals.values() for rung in ladders[deal.start] or [deal]]
    if safe_moves(rules, example.deal, dealt) < example.shown:
        example = _choose_example(activity, history, dealt)
    if history.taught and not taught_positions(rules, [example]) <= history.taught:
        notices.append(message("class.new_example"))
    if given := [deal.name for deal in dealt if gives_away(rules, history.taught, deal)]:
        notices.append(message("class.given_away", names=list(dict.fromkeys(given))))

    pupils = {pupil.id: pupil for pupil in update.pupils}
    sheets = [_make_sheet(update, at, [pupils[n] for n in places[at]], deals[at]) for at in places]
    sheets = [sheet._replace(ladder=ladders[sheet.deal.start]) for sheet in sheets]
    options, pupils_now, in_batch = update.options, update.pupils, update.in_batch
    issued = Round(
        activity, options, choices, pupils_now, example, sheets, shuffles, in_batch, update.lesson
    )
    if choices.questions:
        issued = hand_out_questions(issued, kept, history.asked | starters, seed)
    return issued, notices


def _list_starters(update: RoundUpdate) -> set[Form]:
    """Give the position that the class will talk through, which is then no one's puzzle."""
    rules, starter = update.activity.rules, update.lesson and update.lesson.starter
    if not (starter and starter.layout):
        return set()
    return {rules.family.referee.canonical_form(rules, read_layout(rules, starter.layout))}


def _choose_example(activity: Activity, history: History, dealt: Sequence[Deal]) -> Example:
    """Pick an example that spares every key, or failing that all that are still secret."""
    with suppress(NoKey):
        return example_for(activity, [*history.keys, *dealt], lasting=True)
    secret = [deal for deal in history.keys if not gives_away(activity.rules, history.taught, deal)]
    return example_for(activity, [*secret, *dealt], lasting=True)


def _make_sheet(update: RoundUpdate, place: Place, players: list[Pupil], deal: Deal) -> DealtSheet:
    names, usual = tuple(pupil.name for pupil in players), update.options.language
    size = max((pupil.type_size for pupil in players), default=0)
    variant = variant_for(size, update.options)
    languages = tuple((p.name, p.language) for p in players if p.language and p.language != usual)
    table = Table(deal.name, names, update.number, *place, variant, languages)
    return DealtSheet(table, [pupil.id for pupil in players], deal)


def _need_large_print(pupils: list[Pupil], options: PrintOptions) -> set[int]:
    """Find the pupils who need larger print than the whole round has."""
    return {pupil.id for pupil in pupils if pupil.type_size > options.least_type}


def _lowest_level(seating: SeatingRules, players: Iterable[int]) -> Level | None:
    return min((seating.levels[pupil] for pupil in players), key=LEVELS.index, default=None)


def _with_spares(groups: dict[int, Group], choices: Choices) -> dict[Place, Group]:
    spares: dict[Place, Group] = {(0, spare): [] for spare in range(1, choices.spares + 1)}
    return {(number, 0): group for number, group in groups.items()} | spares


def _new_groups(update: RoundUpdate, seating: SeatingRules, seed: str) -> dict[int, Group]:
    earlier = [[sheet.ids for sheet in past.issues] for past in update.stored.rounds]
    groups = dict(enumerate(mix_groups(list(seating.levels), seating, earlier, seed), start=1))
    homes = team_homes(update.pupils, update.stored.rounds[: update.number])
    had_large = {s.group for past in update.earlier for s in past.issues if s.variant}
    numbers = renumber(groups, homes, _need_large_print(update.pupils, update.options), had_large)
    return dict(sorted((numbers[table], group) for table, group in groups.items()))


def _keep_tables(
    update: RoundUpdate, old: Round, seating: SeatingRules, seed: str
) -> tuple[dict[Place, Group], dict[Place, Deal]]:
    """Seat the pupils at a round's own tables, and give the deals that stay."""
    sheets = {sheet.table.group: sheet for sheet in old.sheets if sheet.table.group}
    dealt = {
        n: s.deal.level for n, s in sheets.items() if s.deal.level and not old.choices.same_deal
    }
    groups = reseat({number: sheet.ids for number, sheet in sheets.items()}, dealt, seating, seed)
    places = _with_spares(groups, update.choices)
    kept = _kept_deals(old, places, seating, update.choices)
    # A team that is new to this round takes its number from the round before.
    homes = {}
    if teams_of(update.pupils) != teams_of(old.pupils):
        homes = team_homes(update.pupils, update.stored.rounds[: update.number])
    numbers = {0: 0} | renumber(groups, homes, set(), set())
    moved = {(group, spare): (numbers[group], spare) for group, spare in places}
    in_order = sorted(places, key=lambda place: (place[1], moved[place]))
    return {moved[at]: places[at] for at in in_order}, {moved[at]: kept[at] for at in kept}


def _kept_deals(
    old: Round, places: dict[Place, Group], seating: SeatingRules, choices: Choices
) -> dict[Place, Deal]:
    """Find the places that keep their deals: all but those whose players' levels now differ."""
    if (old.choices.same_deal, bool(old.choices.ladder)) != (
        choices.same_deal,
        bool(choices.ladder),
    ):
        return {}
    levels_then = seating.levels | old.choices.levels_of(old.pupils)

    def keeps(sheet: DealtSheet, seated: Group) -> bool:
        if choices.same_deal:
            seated = list(seating.levels)
        elif sheet.table.spare:
            return old.choices.level == choices.level
        elif set(seated).isdisjoint(sheet.ids):
            return False  # a new table has taken its number
        lowest, dealt = _lowest_level(seating, seated) or "easy", sheet.deal.level or "easy"
        if LEVELS.index(lowest) <= LEVELS.index(dealt):
            return lowest == dealt
        # The deal is easier than it need be, which is no reason to change it after a leaver.
        return all(levels_then[pupil] == seating.levels[pupil] for pupil in seated)

    sheets = {(sheet.table.group, sheet.table.spare): sheet for sheet in old.sheets}
    return {at: sheets[at].deal for at in places if at in sheets and keeps(sheets[at], places[at])}


@cached_on_owner
def _find_form(activity: Activity, start: Position) -> Form:
    return activity.family.referee.canonical_form(activity.rules, start)


@dataclass
class _Use:
    deal: Deal
    last: int = 0  # when it was last given to anyone
    players: dict[int, int] = field(default_factory=dict)  # and to each pupil


class Dealer:
    """`taught` holds the positions that the class's worked examples have moved from."""

    def __init__(
        self,
        activity: Activity,
        taught: set[Form],
        seed: str,
        issued: Iterable[tuple[Deal, Sequence[int]]],
    ) -> None:
        self._activity, self._taught, self._seed = activity, taught, seed
        self._taken: set[Form] = set()
        self._uses: dict[Form, _Use] = {}
        self._streams: dict[Level, Iterator[Deal]] = {}
        self._passed_over: dict[Level, list[Deal]] = defaultdict(list)
        self._pools: dict[Level, list[_Use]] = {}
        self._clock = 0
        self.shortages: list[Message] = []
        for deal, players in issued:
            progress.poll()
            self._record_use(deal, players)

    def _use_of(self, deal: Deal) -> _Use:
        form = _find_form(self._activity, deal.start)
        self._taken.add(form)
        return self._uses.setdefault(form, _Use(deal))

    def _record_use(self, deal: Deal, players: Sequence[int]) -> None:
        self._clock += 1
        use = self._use_of(deal)
        use.last = self._clock
        use.players.update(dict.fromkeys(players, self._clock))

    def deal(self, level: Level, players: Sequence[int]) -> Deal:
        if level not in self._streams:
            seed, rules = f"{self._seed}:{level}", self._activity.rules
            unused = unused_deals(self._activity, level, seed, self._taken)
            passed_over = self._passed_over[level]
            self._streams[level] = filter_secret(rules, unused, self._taught, passed_over)
        deal = next(self._streams[level], None) or self._choose_repeat(level, players)
        self._record_use(deal, players)
        return deal

    def add_rungs(self, top: Deal, count: int, taught: set[Form], seen: set[Form]) -> Ladder:
        if not count:
            return ()
        ladder = choose_ladder(self._activity, top, count, self._seed, taught, self._taken | seen)
        for rung in ladder:
            self._use_of(rung)
        return ladder

    def _choose_repeat(self, level: Level, players: Sequence[int]) -> Deal:
        def familiarity(use: _Use) -> tuple[int, int, int]:
            seen = [use.players[player] for player in players if player in use.players]
            return len(seen), max(seen, default=0), use.last

        if level not in self._pools:
            self._pools[level] = self._repeatable_deals(level)
        return min(self._pools[level], key=familiarity).deal

    def _repeatable_deals(self, level: Level) -> list[_Use]:
        """List the deals to repeat: those still secret, or if there are none, all."""
        for deal in self._passed_over[level]:
            self._use_of(deal)
        uses = self._uses.values()
        of_level = [use for use in uses if use.deal.level == level and len(use.deal.key) > 1]
        pool = [u for u in of_level if not gives_away(self._activity.rules, self._taught, u.deal)]
        cause = shortage_message(self._activity, level, len(of_level))
        if not of_level:
            raise bad_input("pool.empty", field="level", cause=cause)
        code = "pool.repeats_secret" if 0 < len(pool) < len(of_level) else "pool.repeats"
        self.shortages.append(message(code, cause=cause, count=len(pool)))
        return pool or of_level
