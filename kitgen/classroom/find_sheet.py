"""Find the round and the record sheet that a host means."""

import difflib

from kitgen.classroom.class_file import ClassFile, IssuedSheet, Round
from kitgen.errors import BadInput
from kitgen.messages import message
from kitgen.roster.names import tidied
from kitgen.wording.language import Language
from kitgen.wording.spelling import normalised


def round_number(stored: ClassFile, asked: int | None) -> int:
    number = len(stored.rounds) if asked is None else asked
    if not 1 <= number <= len(stored.rounds):
        raise BadInput(
            message("class.no_round", field="round", number=number, last=len(stored.rounds))
        )
    return number


def find_sheet(
    stored: ClassFile, number: int, player: str | None, deal: str | None, language: Language
) -> IssuedSheet:
    if (player is None) == (deal is None):
        raise BadInput(message("class.player_or_deal", field="player"))
    if player is None:
        return _by_deal(stored.rounds[number - 1], number, deal or "")
    return _by_player(stored, number, player, language)


def _by_deal(past: Round, number: int, name: str) -> IssuedSheet:
    """Find a sheet by its deal, though a rebuild may have replaced it."""
    sheets = {str(issue.deal.name): issue for issue in (*past.withdrawn, *past.issues)}
    if name.strip() not in sheets:
        known = list(sheets)
        raise BadInput(
            message("class.no_deal", field="deal", number=number, name=name, known=known)
        )
    return sheets[name.strip()]


def _by_player(stored: ClassFile, number: int, player: str, language: Language) -> IssuedSheet:
    """Take the name as printed, or in any case and without accents if only one pupil fits."""
    issues = stored.rounds[number - 1].issues
    sheets = {language.say("sheet.spare", number=i.spare): i for i in issues if i.spare}
    sheets |= {name: issue for issue in issues for name in issue.players}
    player = tidied(player)
    if player in sheets:
        return sheets[player]
    wanted = normalised(player)
    spellings = wanted, normalised(language.say("name.player", number=player))
    alike = [name for name in sheets if normalised(name) in spellings]
    if len(alike) == 1:
        return sheets[alike[0]]
    plain = {normalised(name): name for name in sheets}
    close = [*alike, *(plain[name] for name in difflib.get_close_matches(wanted, plain, n=3))]
    close += [plain[name] for name in plain if wanted and wanted in name]
    rounds = enumerate(stored.rounds, start=1)
    if others := [n for n, past in rounds if any(player in i.players for i in past.issues)]:
        fix = message("class.in_other_rounds", rounds=others)
    elif close:
        fix = message("class.close_names", names=list(dict.fromkeys(close))[:4])
    else:
        fix = message("class.see_groups")
    raise BadInput(message("class.no_player", field="player", number=number, name=player, fix=fix))
