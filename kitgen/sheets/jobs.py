"""The two print jobs. Each gathers its folder's parts, which are added as it is assembled."""

from dataclasses import replace

from kitgen.document.sections import Bundle
from kitgen.puzzle.sharing import one_for_all
from kitgen.puzzle.sheet import ForPlayers, Sheet
from kitgen.sheets.titles import sheet_title


def _start_job(kit: ForPlayers) -> Bundle:
    kind = kit.language.say(f"sheet.{kit.part.sheet.name}")
    return Bundle(sheet_title(kit.hosts_style, kit.game, kind), kit.hosts_style, ())


PLAYERS_JOB = Sheet(
    "players-job",
    _start_job,
    one_for_all,
    is_wanted=lambda occasion: occasion.options.one_pdf,
    audience="players",
    is_handed_round=True,
    is_job=True,
)
HOSTS_JOB = replace(PLAYERS_JOB, name="hosts-job", audience="host")
