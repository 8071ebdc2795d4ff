"""The commands for one kit: list, build and key."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kitgen.cli import flags
from kitgen.cli.report import progress_bars, settings_used, summary
from kitgen.errors import BadInput, NoKey
from kitgen.options import layered

if TYPE_CHECKING:
    from kitgen.activity.model import Rules
    from kitgen.play.deal import Deal


@click.command("list")
def list_activities() -> None:
    """List the built-in activities."""
    from kitgen.activity.load import library, load
    from kitgen.wording.names import facts_words

    width = max(map(len, library())) + 2
    for name in library():
        click.echo(f"{name:<{width}}{facts_words(load(name))}")


@click.command()
@click.argument("activity")
@click.option("--deal", metavar="NUMBER|NAME", help="One given deal.")
@click.option("--layout", metavar="TEXT", help='Your own deal: piles bottom to top, "/" between.')
@click.option("--level", type=flags.LEVEL, help="Choose proved deals of this level.")
@click.option("--deals", type=int, metavar="N", help="How many distinct deals to choose.")
@click.option("--seed", metavar="S", help="Any word or number; another seed chooses other deals.")
@click.option("--out", type=flags.PATH, metavar="DIR", help="Default: output/ACTIVITY.")
@flags.bound
@flags.print_options
def build(activity: str, out: Path | None, **values: Any) -> None:
    """Make a kit to print and a key to keep.

    ACTIVITY is a name from `kitgen list`, or the path of a .toml file.
    """
    from kitgen.api import Wish, build_kit
    from kitgen.settings import read_settings

    settings, typed = read_settings(), flags.typed_options(values)
    options = layered(settings, typed)
    names = "deal", "layout", "level", "deals", "seed", "bound"
    wish = Wish(**{name: values[name] for name in names if values[name] is not None})
    with progress_bars() as progress:
        kit = build_kit(activity, wish, options, out, progress)
    summary(kit, options)
    settings_used(settings, options, typed)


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
    from kitgen.activity.load import load
    from kitgen.play.deal import deal_json
    from kitgen.solve.deals import from_layout, from_name
    from kitgen.solve.solvers import DEFAULT_BOUND

    loaded, solvers = load(activity), {"deal": from_name, "layout": from_layout}
    if not ctx.meta["asked"]:
        named = f"--deal {loaded.deals[0].name}" if loaded.deals else "--deal 1"
        raise BadInput(f"Say which deal, with --deal or --layout. For example: {named}")
    waiting = {kind: iter(texts) for kind, texts in asked.items()}
    with progress_bars() as progress:
        deals = []
        for kind in ctx.meta["asked"]:
            deals.append(solvers[kind](loaded, next(waiting[kind]), bound or DEFAULT_BOUND))
            progress("Solving", len(deals), len(ctx.meta["asked"]))
    for deal in deals:
        lines = (
            [json.dumps(deal_json(loaded.rules, deal))]
            if as_json
            else _in_words(loaded.rules, deal)
        )
        click.echo("\n".join(lines))
    if keyless := sum(not deal.solved for deal in deals):
        raise NoKey(f"No key for {keyless} of {len(deals)}.")


def _in_words(rules: "Rules", deal: "Deal") -> Iterator[str]:
    from kitgen.activity.notation import layout_text
    from kitgen.play.deal import Verdict
    from kitgen.play.replay import replay
    from kitgen.wording.names import key_summary, move_words

    subject = f"Deal {deal.name}" if deal.name else "Layout"
    if deal.outcome.verdict is Verdict.UNKNOWN:
        yield (
            f"{subject}: unknown after {deal.outcome.visited:,} positions. Raise --bound to "
            "search longer."
        )
    elif not deal.solved:
        yield f"{subject}: unsolvable. Every line of play was tried."
    else:
        yield f"{subject}: solved. {key_summary(rules, deal)}"
    yield f"  Start: {layout_text(deal.start)}"
    for step in replay(rules, deal.start, deal.key) if deal.solved else ():
        yield f"  {step.number}. {move_words(rules, step.move, step.refill)}"


COMMANDS = [list_activities, build, key]
