"""The events that the envelope alone can tell: talk, rejections and fallbacks."""

from collections.abc import Callable, Iterator

from cogas.cogweb.replay import Replay
from cogas.game import Event


def table_events(replay: Replay, tick_of: Callable[[int], int]) -> Iterator[Event]:
    """`tick_of` takes the game's own number for a turn."""
    for prompt in replay.prompts:
        tick, seat = tick_of(prompt.turn), prompt.seat
        for line in prompt.lines:
            hearers = () if line.to is None else (line.to,)
            verb = "says" if line.to is None else f"tells seat {line.to}"
            yield Event(tick, "talk", f"seat {seat} {verb}: {line.text}", (seat, *hearers))
        for reason in prompt.rejections():
            yield Event(tick, "rejection", f"seat {seat} has a reply rejected: {reason}", (seat,))
        if prompt.used_fallback:
            yield Event(tick, "fallback", f"seat {seat} gets the idle decision in place of its own", (seat,))
