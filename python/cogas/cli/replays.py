"""The commands that read replays: audit and show."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from cogas import files
from cogas.cli import options, streams
from cogas.game import InputError, dump_json
from cogas.lab.numbers import bounds, number, share

if TYPE_CHECKING:
    from cogas.cli.tables import Printer
    from cogas.lab.replays.auditing import Audit
    from cogas.lab.replays.folders import Survey
    from cogas.lab.replays.players import Player, Sign
    from cogas.lab.replays.viewing import Tick

PLAYERS_ACROSS = 6  # In one table of counters.


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--html", metavar="FILE", help="Write one replay's page, which steps through it tick by tick.")
@click.option("--csv", metavar="FILE", help="Write a row for each side of each game.")
@options.as_json
def audit(paths: tuple[str, ...], html: str | None, csv: str | None, as_json: bool) -> None:
    """Play replays again, check all that they record and count what happened. Exits 1 if one does not verify.

    With a folder or several files, it compares the players.
    """
    from cogas.lab.replays import folders, spreadsheet, viewing

    out = streams.claim_stdout()
    if csv is not None:
        for path in paths:
            files.check_writable(csv, apart_from=path)
    if len(paths) == 1 and not Path(paths[0]).is_dir():
        result = viewing.audit(paths[0], html=html)
        if csv is not None:
            files.write_whole(csv, spreadsheet.as_csv(paths, [result]))
        streams.show(out, result, as_json, _print_audit, failed=result.verified is False)
        return
    if html is not None:
        raise InputError("--html writes the page of one replay: name one file")
    survey = folders.survey(paths, apart_from=csv)
    if csv is not None:
        files.write_whole(csv, spreadsheet.as_csv(survey.paths, survey.replays))
    streams.show(out, survey, as_json, _print_survey, failed=any(each.verified is False for each in survey.replays))


def _span(_context: click.Context, _parameter: click.Parameter, text: str | None) -> tuple[int, int | None]:
    if text is None:
        return 0, None
    if not (match := re.fullmatch(r"([0-9]{1,9})(-([0-9]{1,9})?)?", text.strip())):
        raise InputError(f"--ticks takes a tick or a range, as in 120, 120-130 or 120-, not {text!r}")
    return int(match[1]), int(match[3]) if match[3] else None if match[2] else int(match[1])


@click.command()
@click.argument("replay")
@click.option("--seat", "seats", type=int, multiple=True, metavar="N", help="Only these seats, and their events.")
@click.option("--ticks", metavar="A-B", callback=_span, help="Only these ticks, both included.")
@options.as_json
def show(replay: str, seats: tuple[int, ...], ticks: tuple[int, int | None], as_json: bool) -> None:
    """Print what each seat had, did and noted, tick by tick. Exits 1 if the replay does not verify."""
    from cogas.lab.replays import viewing

    out = streams.claim_stdout()
    loaded = viewing.load_replay(replay)
    chosen, found = loaded.ticks(*ticks, seats=seats or None), loaded.audit
    with out:
        if as_json:
            _write_json(out, {"game": found.game, "verified": found.verified, "players": found.players}, chosen)
        else:
            from cogas.cli.tables import printable

            out.writelines(printable("".join(_lines(tick))) for tick in chosen)
    if found.verified is False:
        print(found.verdict, "These ticks may not be the recorded game's.", file=sys.stderr)
        raise click.exceptions.Exit(1)


def _write_json(out: TextIO, head: dict[str, Any], ticks: Iterable["Tick"]) -> None:
    """Tick by tick, since a whole game may run to a hundred megabytes."""
    write = out.buffer.write
    write(dump_json(head | {"ticks": []}).removesuffix("]}").encode())
    for count, tick in enumerate(ticks):
        write((b"," if count else b"") + dump_json(tick).encode())
    write(b"]}\n")


def _lines(tick: "Tick") -> Iterator[str]:
    yield f"tick {tick.tick}\n"
    for seat in tick.seats:
        action = "-" if seat.action is None else _brief(seat.action)
        state = _pairs({name: value for name, value in seat.state.items() if value})
        yield f"  seat {seat.seat}  {action}{' (failed)' if seat.failed else ''}  | {state}\n"
        for note in seat.notes:
            yield f"    note: {_brief(note.label)} {_pairs(note.values)}".rstrip() + "\n"
    for event in tick.events:
        place = f" at {_brief(event.place)}" if event.place else ""
        yield f"  {_brief(event.kind)}: {_brief(event.text)}{place}\n"


def _pairs(values: dict[str, Any]) -> str:
    return " ".join([f"{_brief(name)}={_brief(value)}" for name, value in values.items()])


def _brief(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\n", "\\n")
    return f"{value:.6g}" if isinstance(value, float) else dump_json(value)


def _print_audit(printer: "Printer", result: "Audit") -> None:
    seed = "" if result.seed is None else f", seed {result.seed}"
    printer.line(f"{result.game}{seed}: {result.steps} ticks", "bold")
    sides = range(len(result.sides))
    printer.table(["Side", "Score", "Players"], zip(sides, result.side_scores, result.side_names(), strict=True))
    printer.table(
        ["Counter", *(f"Side {side}" for side in sides), ""],
        [(name, *counter.sides, counter.about) for name, counter in result.counters.items()],
    )
    if len(result.players) > len(sides):
        printer.line("Counters by seat are in --json and --html.")
    for note in result.notes:
        printer.line(note)
    printer.line(result.verdict, "bold")


def _print_survey(printer: "Printer", survey: "Survey") -> None:
    from cogas.lab.replays.players import contests

    audits = list(zip(survey.paths, survey.replays, strict=True))
    verdicts = {True: "yes", False: "NO", None: "-"}
    printer.table(
        ["Replay", "Game", "Seed", "Verified", "Scores", "Players"],
        [
            (path, each.game, each.seed, verdicts[each.verified], _scores(each), " | ".join(each.side_names()))
            for path, each in audits
        ],
    )
    for contest, compared in contests(survey.compared()).items():
        players = [each for each in survey.players if (each.game, each.sides) == contest]
        _print_contest(
            printer, compared, players, [each for each in survey.winning if (each.game, each.sides) == contest]
        )
    for skipped in survey.unreadable:
        printer.line(f"Skipped: {skipped.error}")
    for path, original in survey.copies.items():
        printer.line(f"Compared once: {path} is the same game as {original}")
    for path, each in audits:
        if each.verified is False:
            printer.line(f"NOT verified, so not compared: {path}", "bold")
    printer.line(f"{len(audits)} replays read, {len(survey.unreadable)} skipped.", "bold")


def _scores(result: "Audit") -> str:
    return " | ".join(map(number, result.side_scores))


def _print_contest(
    printer: "Printer", audits: Sequence["Audit"], players: Sequence["Player"], signs: Sequence["Sign"]
) -> None:
    sides, lengths = len(audits[0].sides), sorted({each.steps for each in audits})
    printer.line(f"{audits[0].game}, {sides}-sided games: {len(audits)} compared", "bold")
    if len(lengths) > 1:
        printer.line(f"They last from {lengths[0]} to {lengths[-1]} ticks, and the means mix those lengths.")
    printer.table(
        ["Player", "Games", "Mean score", "95% interval", "First places"],
        [(each.player, each.games, each.mean, bounds(each.ci95), share(each.first_rate)) for each in players],
    )
    # A side's counts say little of one player in it.
    shared = any(len({each.players[seat] for seat in side}) > 1 for each in audits for side in each.sides)
    means = [each.counters | each.seat_counters if shared else each.counters for each in players]
    by_seat = {name for each in players for name in each.seat_counters if shared}
    names = dict.fromkeys(name for each in means for name in each)
    for start in range(0, len(players), PLAYERS_ACROSS):
        some = slice(start, start + PLAYERS_ACROSS)
        printer.table(
            ["Mean of", *(each.player for each in players[some])],
            [(name + ", a seat" * (name in by_seat), *(each.get(name) for each in means[some])) for name in names],
        )
    if signs:
        rows = [(sign.counter, sign.correlation, sign.games, sign.about) for sign in signs]
        printer.table(["Goes with the score", "Correlation", "Games", ""], rows)
