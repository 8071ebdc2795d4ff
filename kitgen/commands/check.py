"""Check an activity before paper is spent: its faults, its keys, and how its deals play."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from kitgen.activity.faults import Fault, Faults, fault_in
from kitgen.activity.level import LEVELS, Level
from kitgen.commands.check_unit import check_unit
from kitgen.errors import BadInput, NoKey, check_number
from kitgen.kit.assemble import assemble
from kitgen.kit.contents import check_fit, unprintable
from kitgen.kit.single_kit import DealRequest, kit_contents
from kitgen.library.load import LoadResult, load_with_faults
from kitgen.library.units import is_unit
from kitgen.messages import Message, message
from kitgen.printing.options import PrintOptions
from kitgen.puzzle.deal import BadKey, Outcome, Verdict
from kitgen.puzzle.game import Activity, NamedDeal
from kitgen.puzzle.translated import translation_notices
from kitgen.sheets.rules import RULES
from kitgen.solve.levels import levels_of, sample_deals, survey
from kitgen.solve.prove import prove_named_deal
from kitgen.storage.package_data import DEFAULT_LANGUAGE
from kitgen.storage.toml_file import Where, find_texts
from kitgen.wording.language import load_language

MAX_SAMPLE = 100_000
TRIVIAL = 3  # moves: a median under this is too short to be a puzzle


class CheckReport(NamedTuple):
    findings: list[Message]
    verdict: NoKey | None  # set when there is nothing to print


def check_activity(
    name: str, deals: int | None, bound: int | None, font: str | None
) -> CheckReport:
    """Check an activity, and sample so many of its `deals`."""
    check_number("deals", deals, 1, MAX_SAMPLE)
    check_number("bound", bound, 1)
    if is_unit(name):
        return CheckReport(check_unit(name, font), None)
    activity = _require_sound(load_with_faults(name), font)
    file_format = activity.family.file
    outcomes, graded, stopped_early = survey(activity, deals, bound)
    keys = sum(deal.key is not None for deal in (*activity.deals, activity.example) if deal)
    findings = [
        file_format.summarise_game(activity.game),
        message("check.proved", deals=len(activity.deals), keys=keys),
        *_describe_sample(activity, outcomes, graded),
        *file_format.find_oddities(activity.rules),
    ]
    for code in activity.game.translations:
        findings += translation_notices(activity, code, for_the_host=True)
    if stopped_early:
        findings.append(message("check.stopped_early"))
    has_a_deal = activity.deals or any(outcome.key for outcome in outcomes)
    if not (has_a_deal or sample_deals(activity)):
        proved = all(outcome.verdict is Verdict.UNSOLVABLE for outcome in outcomes)
        problem = message("check.impossible" if proved else "check.none_found")
        return CheckReport(findings, NoKey(problem))
    try:
        return CheckReport([*findings, _make_trial_kit(activity, name, font)], None)
    except NoKey as error:
        return CheckReport(findings, error)


def _make_trial_kit(activity: Activity, name: str, font: str | None) -> Message:
    options = PrintOptions(font=font)
    check_fit(activity.game, options, load_language(DEFAULT_LANGUAGE))
    contents = kit_contents(activity, name, DealRequest(), options)
    pages = {part.sheet: pdf.pages for part, pdf in assemble(contents).pdfs.items()}
    return message("check.trial_kit", pages=sum(pages.values()), rules=pages[RULES])


def _require_sound(loaded: LoadResult, font: str | None) -> Activity:
    """Refuse a file with every fault that can be found in it."""
    faults, activity = list(loaded.faults), loaded.activity
    texts = dict(find_texts(loaded.data))
    missing = unprintable(texts.values(), font)
    faults += [fault_in(where, missing[text]) for where, text in texts.items() if text in missing]
    keyless: Faults = []
    # A key means nothing until the rules that it is played by are sound.
    faulty_keys = {fault.where[0] for fault in loaded.faults}
    if activity and faulty_keys.isdisjoint(loaded.family.file.rule_keys):
        for where, named in _stated_deals(activity):
            try:
                deal = prove_named_deal(activity.rules, named)
            except BadInput as error:
                problem = message("check.bad_deal", cause=error.problem)
                faults.append(Fault((*where, *_part_at_fault(error)), problem))
                continue
            if not deal.key:
                code = "check.already_won" if deal.solved else "check.keyless"
                problem = message(code, name=named.name, verdict=deal.outcome.verdict)
                keyless.append(Fault((*where, "layout"), problem))
    if faults or not activity:
        raise BadInput(*loaded.locate_faults([*faults, *keyless]))
    if keyless:
        raise NoKey(*loaded.locate_faults(keyless))
    return activity


def _part_at_fault(error: BadInput) -> Where:
    if not isinstance(error, BadKey):
        return ("layout",)
    cause = error.problem.facts["cause"]
    number = cause.facts.get("number") if isinstance(cause, Message) else None
    return ("key", number - 1) if isinstance(number, int) else ("key",)


def _stated_deals(activity: Activity) -> Iterator[tuple[Where, NamedDeal]]:
    for index, deal in enumerate([*activity.deals, activity.example]):
        if deal and (deal.start is not None or deal.number is not None):
            yield ("example",) if deal is activity.example else ("deals", index), deal


def _describe_sample(
    activity: Activity, outcomes: list[Outcome], graded: Counter[Level | None]
) -> Iterator[Message]:
    verdicts = Counter(outcome.verdict for outcome in outcomes)
    solved = [outcome for outcome in outcomes if outcome.verdict is Verdict.SOLVED]
    yield message(
        "check.sampled",
        count=len(outcomes),
        solved=len(solved),
        share=len(solved) / len(outcomes),
        unsolvable=verdicts[Verdict.UNSOLVABLE],
        unknown=verdicts[Verdict.UNKNOWN],
    )
    if not solved:
        return
    lengths = sorted(len(outcome.key) for outcome in solved)
    are_shortest = all(outcome.shortest for outcome in solved)
    if lengths[0] == lengths[-1]:
        code = "check.shortest_alike" if are_shortest else "check.keys_alike"
        yield message(code, count=lengths[0])
    else:
        code = "check.shortest" if are_shortest else "check.keys"
        yield message(code, least=lengths[0], most=lengths[-1], median=median(lengths))
    if activity.rules.hides_pieces:
        yield message("check.no_peek", count=sum(outcome.no_peek for outcome in solved))
    levels = levels_of(activity)
    code = "check.levels_stated" if activity.levels else "check.levels_measured"
    yield message(code, measure=message(f"measure.{levels.by}"))
    for level, (low, high) in zip(LEVELS, levels.bands, strict=True):
        yield message("check.level", level=level, low=low, high=high, count=graded[level])
    if median(lengths) < TRIVIAL:
        yield message("check.trivial")
    elif 10 * len(solved) < len(outcomes):
        yield message("check.few_solved")
    if empty := [level for level in LEVELS if not graded[level]]:
        yield message("check.empty_levels", levels=empty)
