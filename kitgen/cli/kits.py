"""The commands for one kit and its printer: list, build, booklet, questions, key and so on."""

import json
from pathlib import Path
from typing import Any

import click

from kitgen.cli import flags
from kitgen.cli.output import print_summary, with_progress
from kitgen.printing.options import typed_options


@click.command("list")
@click.option("--age", type=click.IntRange(0), metavar="N", help="Only the games for this age.")
@click.option("--json", "as_json", is_flag=True, help="Write the list as JSON.")
def list_activities(age: int | None, as_json: bool) -> None:
    """List the built-in activities."""
    from kitgen.commands.library import list_activities

    listings = list_activities(age)
    if as_json:
        click.echo(json.dumps([each.json for each in listings], indent=2))
    elif not listings:
        click.echo(f"Nothing built in is meant for age {age}. Leave out --age to see everything.")
    else:
        name_width = max(len(each.name) for each in listings)
        group_width = max(len(each.group) for each in listings)
        for each in listings:
            click.echo(f"{each.name:<{name_width}}  {each.group:<{group_width}}  {each.facts}")


@click.command()
@click.argument("activity")
@click.option(
    "--deal", "names", multiple=True, metavar="NUMBER|NAME", help="May be given many times."
)
@click.option(
    "--layout",
    "layouts",
    multiple=True,
    metavar="TEXT",
    help='Your own deal: each place from bottom to top, with "/" between.',
)
@click.option("--level", type=flags.LEVEL, help="Choose proved deals of this level.")
@click.option("--deals", type=int, metavar="N", help="How many distinct deals to choose.")
@click.option(
    "--ladder", type=int, metavar="N", help="2 to 8 puzzles on a sheet, rising to the level."
)
@click.option("--seed", metavar="S", help="Any word or number; another seed chooses other deals.")
@click.option("--out", type=flags.PATH, metavar="DIR", help="Default: output/ACTIVITY.")
@flags.bound
@flags.print_options
@flags.no_settings
def build(
    activity: str, out: Path | None, layouts: tuple[str, ...], no_settings: bool, **values: Any
) -> None:
    """Make a kit to print and a key to keep.

    ACTIVITY is a name from `kitgen list`, or the path of a .toml file.
    """
    from kitgen.commands.build import BuildRequest, build_kit
    from kitgen.kit.single_kit import DealRequest

    if len(layouts) > 1:
        raise click.UsageError("Give --layout once. Build a kit for each layout.")
    wanted = DealRequest(layout=next(iter(layouts), None), **flags.pick_fields(DealRequest, values))
    request = BuildRequest(activity, wanted, typed_options(values), out, not no_settings)
    print_summary(with_progress(build_kit, request))


@click.command()
@click.argument("activities", nargs=-1, required=True, metavar="ACTIVITY...")
@click.option("--easy", type=int, metavar="N", help="Easy puzzles of each game.")
@click.option("--medium", type=int, metavar="N", help="Medium puzzles of each game.")
@click.option(
    "--hard", type=int, metavar="N", help="Hard ones. With none of these three: up to 4 of each."
)
@click.option("--pencil", is_flag=True, help="Questions to tick, with nothing to cut out.")
@click.option("--title", metavar="TEXT", help="For the cover.")
@click.option("--seed", metavar="S", help="Any word or number; another seed chooses other puzzles.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The booklet's folder.")
@flags.print_options
@flags.no_settings
def booklet(no_settings: bool, **values: Any) -> None:
    """Make a booklet of puzzles, from easy to hard, with the answers apart."""
    from kitgen.commands.booklet import BookletRequest, write_booklet

    given = flags.pick_fields(BookletRequest, values)
    request = BookletRequest(options=typed_options(values), use_settings=not no_settings, **given)
    print_summary(with_progress(write_booklet, request))


@click.command()
@click.argument("activities", nargs=-1, required=True, metavar="ACTIVITY...")
@click.option(
    "--count", "how_many", type=int, metavar="N", help="In all. Default: 6 for each game."
)
@click.option("--level", type=flags.LEVEL, help="Default: easy.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="K",
    help="allowed, mistake, result, best, fewest, impossible or pattern. May be given many times.",
)
@click.option("--seed", metavar="S", help="Any word or number; another seed asks other questions.")
@click.option("--out", type=flags.PATH, required=True, metavar="DIR", help="The questions' folder.")
@flags.print_options
@flags.no_settings
def questions(no_settings: bool, **values: Any) -> None:
    """Make questions that need only a pencil, with proved answers apart."""
    from kitgen.commands.questions import QuestionsRequest, write_questions

    given = flags.pick_fields(QuestionsRequest, values)
    request = QuestionsRequest(options=typed_options(values), use_settings=not no_settings, **given)
    print_summary(with_progress(write_questions, request))


class _InOrder(click.Command):
    """Remember how --deal and --layout were interleaved, which click forgets."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, order = self.make_parser(ctx).parse_args(list(args))
        ctx.meta["asked"] = [option.name for option in order if option.name in ("deal", "layout")]
        return super().parse_args(ctx, args)


@click.command(cls=_InOrder)
@click.argument("activity")
@click.option("--deal", multiple=True, metavar="NUMBER|NAME", help="May be given many times.")
@click.option("--layout", multiple=True, metavar="TEXT", help="May be given many times.")
@flags.bound
@flags.as_json
@click.pass_context
def key(
    ctx: click.Context, /, activity: str, bound: int | None, as_json: bool, **asked: tuple[str, ...]
) -> None:
    """Solve deals, and show their keys without making a kit."""
    from kitgen.commands.key import find_keys

    waiting = {kind: iter(texts) for kind, texts in asked.items()}
    starts = [(kind, next(waiting[kind])) for kind in ctx.meta["asked"]]
    report = with_progress(find_keys, activity, starts, bound)
    for found in report.keys:
        click.echo(json.dumps(found.make_json()) if as_json else found.write_text())
    if report.verdict:
        raise report.verdict


@click.command()
@click.option(
    "--out", type=flags.PATH, default="output/calibration.pdf", metavar="FILE", show_default=True
)
@flags.print_option("paper")
@flags.print_option("language")
def calibrate(out: Path, **values: Any) -> None:
    """Make a sheet that shows your printer's scale, flip and offset."""
    from kitgen.commands.calibrate import calibrate

    written = with_progress(calibrate, out, typed_options(values))
    click.echo(f"Wrote {written.file}: one sheet.")
    click.echo(f"Printer settings: {written.paper.title()}, actual size (100%), two-sided.")
    if written.settings_used:
        click.echo(written.settings_used)


@click.command()
@click.option("--reset", is_flag=True, help="Forget the saved settings first.")
@flags.print_options
def settings(reset: bool, **values: Any) -> None:
    """Save print options for every later kit, or show those saved."""
    from kitgen.commands.settings import change_settings
    from kitgen.printing.settings import settings_path

    saved = change_settings(typed_options(values), reset)
    click.echo(settings_path() if saved else f"{settings_path()}: nothing is saved")
    for name, value in saved.items():
        click.echo(f"  {name} = {value}")


COMMANDS = [list_activities, build, booklet, questions, key, calibrate, settings]
