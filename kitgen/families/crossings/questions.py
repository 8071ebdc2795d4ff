"""The mistakes that people make at a river, and how the crossings grow with the party."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from operator import sub

from kitgen.puzzle.question import Growth, Misplay, Questioning, Slip
from kitgen.wording.language import Language
from .model import Party, River, Rules, has_rower, is_safe, make_party
from .notation import layout_text
from .rules import after, count_seats, find_invariant
from .wording import name_kind, name_party


def list_slips(rules: Rules, river: River) -> Iterator[Slip]:
    bank = river.far if river.is_boat_far else river.near
    for party in product(*(range(count + 1) for count in bank)):
        broken = {
            "no_rower": not has_rower(rules, party),
            "any_load": count_seats(rules, party) > river.seats,
            "unwatched": not is_safe(rules, tuple(map(sub, bank, party))),
        }
        if 0 < sum(party) <= river.seats and sum(broken.values()) == 1:
            yield Slip(party, after(rules, river, party), max(broken, key=broken.__getitem__))


def list_misplays(rules: Rules, river: River, party: Party) -> Iterator[Misplay]:
    yield Misplay(after(rules, river, party)._replace(is_boat_far=river.is_boat_far), "boat_stays")


def list_suspects(rules: Rules, river: River) -> Iterator[River]:
    if river.seats > rules.boats[0]:
        yield river._replace(seats=river.seats - 1)


def _label_growth(rules: Rules, large: int, small: int, language: Language) -> str:
    piece, other = (name_kind(language, rules, kind) for kind in (large, small))
    return language.say("growth.adults", piece=piece, other=other, count=2)


def list_growths(rules: Rules) -> list[Growth]:
    """Ferry more and more who fill the boat alone, with two who can share it."""
    rowers = sorted((kind.seats, place) for place, kind in enumerate(rules.kinds) if kind.rows)
    (small_seats, small), (seats, large) = rowers[0], rowers[-1]
    if seats != 2 * small_seats:
        return []
    parties = (make_party(rules, small, small, *[large] * count) for count in range(1, 6))
    layouts = [layout_text(rules, River(party, make_party(rules), seats)) for party in parties]
    label = partial(_label_growth, rules, large, small)
    return [Growth("adults", label, [({}, layout) for layout in layouts], layouts[1])]


def write_move(language: Language, rules: Rules, party: Party) -> str:
    return " + ".join(name_party(language, rules, party))


QUESTIONING = Questioning(
    list_slips,
    list_misplays,
    list_suspects,
    list_growths,
    find_invariant=find_invariant,
    write_move=write_move,
)
