"""class.json: the pupils, the options, and all that was issued. This is a stored format."""

import json
from pathlib import Path
from statistics import mode
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from kitgen.activity.level import Level
from kitgen.activity.load import RULE_KEYS, restore
from kitgen.activity.model import Activity, Rules
from kitgen.activity.notation import layout_text, move_text, parse_layout, parse_move
from kitgen.errors import BadInput
from kitgen.messages import Message, message
from kitgen.play.deal import Deal, Outcome, Verdict
from kitgen.play.example import MOST_SHOWN, Example
from kitgen.play.replay import replay
from kitgen.printing.options import OPTION_NAMES, resolve_options
from kitgen.printing.plan import Seat
from kitgen.storage.kit_folders import CLASS_FILE
from kitgen.storage.reading import read_bytes
from kitgen.storage.writing import json_bytes

FORMAT = 2
MAX_BYTES = 500_000_000
MAX_GROUP = 40
MAX_SPARES = 1000

Count = Annotated[int, Field(ge=0)]


class _Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Pupil(_Stored):
    name: str  # as printed, with any "(2)"
    level: Level | None = None  # from the roster; otherwise the class's level holds
    group: str | None = None  # pupils who share one stay together
    apart: tuple[str, ...] = ()
    print: Literal["large"] | None = None
    language: str | None = None


class Choices(_Stored):
    """How pupils are grouped and dealt. The class has the latest, and each round its own."""

    seed: str = "0"
    group_size: int = Field(default=1, ge=1, le=MAX_GROUP)
    level: Level = "easy"
    spares: int = Field(default=0, ge=0, le=MAX_SPARES)
    group_by: Literal["level", "mixed"] = "mixed"
    same_deal: bool = False


class StoredDeal(_Stored):
    """A deal with its key, so that a reprint never depends on what a later solver finds."""

    name: str | None
    level: Level | None
    start: str
    key: list[str]
    shortest: bool
    no_peek: bool


class IssuedSheet(_Stored):
    group: Count = 0
    spare: Count = 0
    players: list[str] = []
    deal: StoredDeal
    pages: tuple[Count, Count] = (0, 0)  # in records.pdf, counted from 0, the second excluded


class Round(_Stored):
    activity: str
    source: dict[str, Any]  # the activity file as it was, with `extends` resolved
    options: dict[str, Any]
    example: StoredDeal
    shown: int = Field(default=MOST_SHOWN, ge=1)  # the most of its moves that were printed
    withdrawn_examples: list[StoredDeal] = []
    issues: list[IssuedSheet] = Field(min_length=1)
    withdrawn: list[IssuedSheet] = []  # replaced by a rebuild, but perhaps already handed out
    shuffles: Count = 0  # how often its groups were started afresh
    editions: dict[str, str] = {}  # for each reusable part, a digest of all that shapes it
    records: str = ""  # the digests of records.pdf and of kit.json
    kit: str = ""
    choices: Choices = Field(default_factory=Choices)
    levels: dict[str, Level] = {}  # each pupil's, when it was dealt
    variants: dict[int, Literal["large"]] = {}  # by group, where its sheets differ from the rest
    languages: dict[str, str] = {}  # by pupil, where it was not the round's own
    variant_records: dict[str, str] = {}  # the digest of each variant's records.pdf

    def has_rules_of(self, activity: Activity) -> bool:
        source = json.loads(activity.source)
        return all(self.source.get(key) == source.get(key) for key in RULE_KEYS)


class ClassFile(Choices):
    format: Literal[1, 2] = 2
    options: dict[str, Any] = {}  # the print options that the host typed
    pupils: list[Pupil] = []
    rounds: list[Round] = []

    def round(self, number: int) -> Round | None:
        return self.rounds[number - 1] if number <= len(self.rounds) else None

    @property
    def choices(self) -> Choices:
        return Choices(**{name: getattr(self, name) for name in Choices.model_fields})


def class_bytes(stored: ClassFile) -> bytes:
    return json_bytes({"format": FORMAT} | stored.model_dump(mode="json"))


def _from_format_1(stored: ClassFile) -> ClassFile:
    """Work out each round's choices and levels, which format 1 kept only for the latest."""
    rounds = []
    for past in stored.rounds:
        choices = stored.choices
        if past is not stored.rounds[-1]:
            sheets = past.issues
            sizes = [len(sheet.players) for sheet in sheets if sheet.group] or [1]
            # Joiners and leavers may have left a table one too full, or one table too many.
            tables = -(-sum(sizes) // stored.group_size)
            same_size = max(sizes) <= stored.group_size + 1 and abs(len(sizes) - tables) <= 1
            choices = choices.model_copy(
                update={
                    "group_size": stored.group_size if same_size else max(sizes),
                    "level": mode(sheet.deal.level or stored.level for sheet in reversed(sheets)),
                    "spares": sum(bool(sheet.spare) for sheet in sheets),
                }
            )
        levels = {pupil.name: pupil.level or choices.level for pupil in stored.pupils}
        rounds.append(past.model_copy(update={"choices": choices, "levels": levels}))
    return stored.model_copy(update={"format": FORMAT, "rounds": rounds})


def damaged(folder: Path, cause: Message) -> BadInput:
    return BadInput(message("class_file.damaged", path=folder / CLASS_FILE, cause=cause))


def read_class(folder: Path) -> ClassFile | None:
    path = folder / CLASS_FILE
    if not path.exists():
        return None
    try:
        data = json.loads(read_bytes(path, MAX_BYTES))
    except json.JSONDecodeError as error:
        raise damaged(folder, message("class_file.not_json_at", number=error.lineno)) from None
    except (ValueError, RecursionError):
        raise damaged(folder, message("class_file.not_json")) from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise BadInput(message("class_file.newer", path=path, found=version, known=FORMAT))
    try:
        stored = ClassFile.model_validate(data)
        added = {"group_by", "same_deal"} if version == 1 else set()
        if missing := set(ClassFile.model_fields) - added - stored.model_fields_set:
            raise BadInput(message("class_file.missing", part=min(missing)))
        if not (stored.pupils and stored.rounds):
            raise BadInput(message("class_file.empty"))
        if len({pupil.name for pupil in stored.pupils}) < len(stored.pupils):
            raise BadInput(message("class_file.namesakes"))
        read = {pupil.language for pupil in stored.pupils}.union(
            *(r.languages.values() for r in stored.rounds)
        )
        for code in filter(None, read):
            resolve_options({"language": code})
        for options in stored.options, *(past.options for past in stored.rounds):
            if unknown := set(options) - set(OPTION_NAMES):
                raise BadInput(message("class_file.unknown_option", name=min(unknown)))
            resolve_options(options)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        where = ".".join(map(str, fault["loc"]))
        raise damaged(
            folder, message("class_file.invalid", where=where, cause=fault["msg"])
        ) from None
    except BadInput as error:
        raise damaged(folder, error.problem) from None
    return _from_format_1(stored) if stored.format == 1 else stored


def activity_of(folder: Path, past: Round) -> Activity:
    try:
        return restore(past.activity, past.source)
    except BadInput as error:
        raise damaged(folder, error.problem) from None


def stored_deal(rules: Rules, deal: Deal) -> StoredDeal:
    return StoredDeal(
        name=deal.name,
        level=deal.level,
        start=layout_text(deal.start),
        key=[move_text(rules, move) for move in deal.key],
        shortest=deal.outcome.shortest,
        no_peek=deal.outcome.no_peek,
    )


def restored_deal(folder: Path, rules: Rules, stored: StoredDeal, whole_deck: bool = True) -> Deal:
    try:
        start = parse_layout(rules, stored.start, whole_deck=whole_deck)
        key = tuple(parse_move(rules, move) for move in stored.key)
        if not replay(rules, start, key):
            raise BadInput(message("class_file.no_moves"))
    except BadInput as error:
        cause = message("class_file.bad_deal", name=stored.name, cause=error.problem)
        raise damaged(folder, cause) from None
    return Deal(
        stored.name,
        start,
        Outcome(Verdict.SOLVED, key, stored.shortest, stored.no_peek),
        stored.level,
    )


def restored_examples(folder: Path, rules: Rules, past: Round) -> list[Example]:
    """Give a round's example, and then any that it had before."""
    shown = [(past.example, past.shown), *((old, MOST_SHOWN) for old in past.withdrawn_examples)]
    return [
        Example(restored_deal(folder, rules, stored, whole_deck=False), min(most, len(stored.key)))
        for stored, most in shown
    ]


def seat_of(past: Round, issue: IssuedSheet, number: int) -> Seat:
    variant = past.variants.get(issue.group, "")
    readers = tuple(
        (name, past.languages[name]) for name in issue.players if name in past.languages
    )
    players = tuple(issue.players)
    return Seat(issue.deal.name, players, number, issue.group, issue.spare, variant, readers)
