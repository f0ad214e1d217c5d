"""The options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from cogas.game import InputError
from cogas.seats.settings import parse_pairs

Command = TypeVar("Command", bound=Callable[..., Any])


def _seats(_context: click.Context, _parameter: click.Parameter, pairs: tuple[str, ...]) -> dict[int, str]:
    seats = parse_pairs(pairs)
    if wrong := [seat for seat in seats if not (seat.isascii() and seat.isdigit() and len(seat) < 10)]:
        raise InputError(f"--seat takes N=POLICY with a seat's number, not {wrong[0]!r}")
    return {int(seat): policy for seat, policy in seats.items()}


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


game = click.argument("game")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
seed = click.option("--seed", type=int, default=1, show_default=True, help="The engine's seed.")
policy = click.option("-p", "--policy", metavar="POLICY", help="The policy.  [default: champion]")
version = click.option(
    "--protocol", "version", metavar="VERSION", help="One revision of the server; see `cogas games`."
)
rules = together(
    click.option("--variant", metavar="V", help="One of the league's variants; see `cogas games`."),
    click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="KEY=VALUE",
        callback=lambda _context, _parameter, pairs: parse_pairs(pairs),
        help="One of the game's own parameters.",
    ),
)
at = click.option(
    "--at", type=int, default=0, metavar="TICK", help="With --from, the recorded actions are played before this tick."
)
verbose = click.option("-v", "--verbose", is_flag=True, help="Show what policies log.")
timeout = click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="A decision that takes longer is a hang.  [default: 10, or the game's deadline if longer]",
)
conduct = together(timeout, click.option("--strict", is_flag=True, help="Stop at a policy's first error."), verbose)
fields = together(
    click.option(
        "--field",
        "fields",
        multiple=True,
        metavar="FIELD",
        help="The rivals: a POLICY, A+B for a mixed table, one of the game's fields, or gauntlet for all of those.",
    ),
    click.option("--seats", type=int, metavar="K", help="Test only K of a side's seats, rotated by seed."),
    click.option("--mates", metavar="POLICY", help="The side's other seats.  [default: the baseline]"),
    rules,
    click.option(
        "--late", type=float, default=0.0, metavar="P", help="The chance that an action of the tested side is late."
    ),
)
pool = together(
    click.option("--out", metavar="DIR", help="Store each episode as it ends; run again to resume."),
    click.option("--depends", multiple=True, metavar="PATH", help="One more file or folder that results are tied to."),
    click.option("--workers", type=int, metavar="N", help="Episodes played at once.  [default: all cores]"),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster."),
    conduct,
)
episode = together(
    game,
    click.option(
        "-p",
        "--policy",
        "policies",
        multiple=True,
        metavar="POLICY",
        help="One for each side, the last filling the rest.",
    ),
    click.option("--seat", "seats", multiple=True, metavar="N=POLICY", callback=_seats, help="Override one seat."),
    seed,
    rules,
    click.option("--late", type=float, default=0.0, metavar="P", help="The chance that an action of side 0 is late."),
    click.option("--late-side", type=int, default=0, metavar="N", help="The side that --late applies to instead."),
    click.option("--lags", metavar="FIELD", help="The late actions of this field, as if that side were under test."),
    click.option("--in-process", is_flag=True, help="Keep Python policies in this process, for a debugger."),
    conduct,
    click.option("--replay", metavar="FILE", help="Write the game's own replay; a name ending in .gz is packed."),
    as_json,
)
