"""Which sentences a river crossing needs."""

from kitgen.small_puzzles.parts import Rule
from kitgen.wording.language import Language, join_sentences
from .model import Party, River, Rules, make_party
from .notation import move_text


def name_kind(language: Language, rules: Rules, kind: int) -> str:
    table = rules.kinds[kind]
    own = f"traveller.{table.picture}"
    return (
        language.say(own)
        if own in language.sentences and not table.name
        else language.noun(table.name or table.picture)
    )


def name_party(language: Language, rules: Rules, party: Party) -> list[str]:
    names = ((name_kind(language, rules, kind), count) for kind, count in enumerate(party) if count)
    return [
        language.say("river.several", name=name, number=n) if n > 1 else name for name, n in names
    ]


def piece_word(language: Language, rules: Rules) -> str:
    return language.say("piece.piece")


def goal_words(language: Language, rules: Rules) -> str:
    return language.say("river.goal")


def list_rules(language: Language, rules: Rules) -> list[Rule]:
    say, kinds = language.say, range(len(rules.kinds))
    rowers = sorted((n for n in kinds if rules.kinds[n].rows), key=lambda n: rules.kinds[n].seats)
    others, (small, large) = [n for n in kinds if n not in rowers], (rowers[0], rowers[-1])

    def attempt(bank: list[int], seats: int, *crossing: int) -> tuple[River, Party]:
        return River(make_party(rules, *bank), make_party(rules), seats), make_party(
            rules, *crossing
        )

    def name(*some: int) -> list[str]:
        return [name_kind(language, rules, kind) for kind in some]

    pair = [small, others[0] if others else small]
    room = sum(rules.kinds[kind].seats for kind in pair)
    rowing = [
        attempt(pair, room, *pair),
        *(attempt(pair, room, kind) for kind in others[:1]),
    ]
    listed = [Rule(say("river.rows", rowers=name(*rowers)), rowing, shows_result=False)]
    wide = [
        say("river.takes", name=name(n)[0], count=rules.kinds[n].seats)
        for n in kinds
        if rules.kinds[n].seats > 1
    ]
    seats = join_sentences([say("river.seats"), *wide, say("river.one_each") if wide else None])
    listed.append(Rule(seats, [attempt([large, small], rules.kinds[large].seats, large, small)]))
    for place, (eater, eaten) in enumerate(rules.dangers):
        words = say(
            "river.unsafe", eater=name(eater)[0], eaten=name(eaten)[0], rowers=name(*rowers)
        )
        listed.append(
            Rule(words, [attempt([small, eater, eaten], room, small)] if place < 2 else [])
        )
    return listed


def position_alt(language: Language, rules: Rules, river: River) -> str:
    near, far = (
        name_party(language, rules, bank) or [language.say("river.nobody")] for bank in river[:2]
    )
    boat = language.say(
        "river.boat_far" if river.is_boat_far else "river.boat_near", seats=river.seats
    )
    return join_sentences([language.say("river.banks", near=near, far=far), boat])


def move_words(language: Language, rules: Rules, before: River, party: Party) -> str:
    return language.say(
        "river.back" if before.is_boat_far else "river.over",
        party=name_party(language, rules, party),
    )


def short_move(language: Language, rules: Rules, party: Party) -> str:
    return move_text(rules, party)


def move_prompt(language: Language, rules: Rules) -> str:
    letters = (
        language.say("key.letter", letter=kind.mark, pile=name_kind(language, rules, place))
        for place, kind in enumerate(rules.kinds)
    )
    return join_sentences([*letters, language.say("river.write")])


def stand_in_words(language: Language, rules: Rules) -> str:
    return language.say("river.use")
