"""From a replay of either engine to its `Recording`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cogas.cogs_vs_clips.actions import Action
from cogas.cogs_vs_clips.mettagrid.replay import read_mettagrid
from cogas.cogs_vs_clips.modes import Mode
from cogas.cogs_vs_clips.recording import Recording, Verdict
from cogas.cogs_vs_clips.replay import Replay
from cogas.cogs_vs_clips.settings import Settings
from cogas.game import InputError, Tape

Document = Mapping[str, Any] | bytes


def read(document: Document) -> Recording:
    return _played_again(Replay.from_bytes(document)) if isinstance(document, bytes) else read_mettagrid(document)


def script(document: Document) -> Tape[Action]:
    recording = read(document)
    if recording.seed is None:
        raise InputError("the replay has no seed, so it cannot be played again")
    rows = np.array(list(Action), object)[recording.actions].tolist()
    return Tape(recording.seed, recording.settings, rows, Action.NOOP)


def _played_again(replay: Replay) -> Recording:
    world = replay.start()
    stations, history = world.stations, world.trace(replay.actions)

    def verify() -> Verdict:
        if (differs := history["hashes"] != replay.hashes).any():
            fault = f"Played again, the state at tick {differs.argmax()} does not have the recorded hash."
            return False, [
                fault,
                "The replay holds no scores or states: all that is shown comes from playing it again.",
            ]
        return True, []

    if replay.mode is Mode.FOUR_SCORE:
        settings = Settings(world="four-score", max_steps=world.tick)
    else:
        map_seed = None if replay.map_seed == replay.seed else replay.map_seed
        settings = Settings(world="cooperative", max_steps=world.tick, map_seed=map_seed)
    return Recording(
        seed=replay.seed % 2**32,
        settings=settings,
        players=replay.players,
        scores=world.scores.tolist(),
        verify=verify,
        walls=world.walls,
        stations=stations,
        changes=history["changes"],
        actions=replay.actions,
        cogs=history["cogs"],
        teams=history["teams"],
    )
