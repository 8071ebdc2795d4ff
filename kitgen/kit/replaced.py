"""Work out which keys a folder is about to lose, and how its host can get them again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from kitgen import progress
from kitgen.errors import BadInput
from kitgen.library.load import load
from kitgen.messages import Message, message
from kitgen.puzzle.deal import replay
from kitgen.puzzle.game import Activity
from kitgen.solve.prove import named_start
from kitgen.wording.command_line import command_line

LONGEST_COMMAND = 8000  # characters: cmd takes no more


class _Deal(BaseModel, defer_build=True):
    activity: str | None = None  # in a booklet
    deal: str | None = None
    start: Any
    key: list[Any]

    @property
    def pieces(self) -> str:
        """Give the start without the names of its places, which an author may change."""
        return repr(list(self.start.values()) if isinstance(self.start, dict) else self.start)


class _Kit(BaseModel, defer_build=True):
    """What matters here of a kit.json, whichever command or release wrote it."""

    activity: str
    deals: list[_Deal]
    example: _Deal | None = None
    questions: list[Any] = []
    examples: list[_Deal] = []
    bound: int | None = None
    activity_files: dict[str, str] = {}

    @property
    def deals_by_game(self) -> dict[str, list[_Deal]]:
        games: dict[str, list[_Deal]] = {}
        for deal in self.deals:
            games.setdefault(deal.activity or self.activity, []).append(deal)
        return games

    @property
    def example_by_game(self) -> dict[str, str]:
        examples = self.examples or ([self.example] if self.example else [])
        return {each.activity or self.activity: each.pieces for each in examples}


class Replaced(NamedTuple):
    notices: list[Message]
    needs_old_keys: bool = False  # no command gives some of them, so their file must stay
    has_other_example: bool = False


def compare_kits(old_manifest: Mapping[str, Any], new_manifest: Mapping[str, Any]) -> Replaced:
    try:
        old = _Kit.model_validate(old_manifest)
    except ValidationError:  # a damaged manifest tells nothing of what the keys were
        return Replaced([], needs_old_keys=True)
    new = _Kit.model_validate(new_manifest)
    notices, needs_old_keys = [], any(each not in new.questions for each in old.questions)
    for game, gone in _deals_gone(old, new):
        names = [deal.deal or message("deal.as_typed") for deal in gone]
        places = [old.activity_files.get(game), new.activity_files.get(game), game]
        if command := _key_command(list(filter(None, places)), gone, old.bound):
            notices.append(message("deal.replaced", names=names, command=command))
        else:
            notices.append(message("deal.replaced_keys_kept", names=names, activity=game))
            needs_old_keys = True
    before = old.example_by_game
    changed = any(before.get(game, now) != now for game, now in new.example_by_game.items())
    return Replaced(notices, needs_old_keys, changed)


def _deals_gone(old: _Kit, new: _Kit) -> Iterator[tuple[str, list[_Deal]]]:
    for game, deals in old.deals_by_game.items():
        staying = {deal.pieces for deal in new.deals_by_game.get(game, ())}
        if gone := [deal for deal in deals if deal.pieces not in staying]:
            yield game, gone


def _key_command(places: Sequence[str], deals: Sequence[_Deal], bound: int | None) -> str | None:
    """Write a command for these keys, if one of the places still has the game that they solve."""
    for place in places:
        with suppress(BadInput):
            activity, words = load(place), ["kitgen", "key", place]
            for deal in deals:
                progress.poll()
                words += _proved_flag(activity, deal)
            command = command_line([*words, "--bound", str(bound)] if bound else words)
            return command if len(command) <= LONGEST_COMMAND else None
    return None


def _proved_flag(activity: Activity, deal: _Deal) -> list[str]:
    """Name a deal for the game as it is now, and refuse one whose key no longer wins."""
    rules, notation, name = activity.rules, activity.family.notation, deal.deal or ""
    try:
        start = notation.read_position_json(rules, deal.start)
        key = [notation.read_move_json(rules, move) for move in deal.key]
    except (LookupError, TypeError, AttributeError):  # a damaged manifest may have any shape
        raise BadInput from None
    replay(rules, start, key)
    starts = [named_start(rules, named) for named in activity.deals if named.name == name]
    if name.isdecimal():
        starts.append(activity.family.referee.numbered(rules, int(name)))
    return ["--deal", name] if start in starts else ["--layout", notation.layout_text(rules, start)]
