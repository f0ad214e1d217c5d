"""The parameters of `--set`."""

from typing import Annotated

from msgspec import Meta, Struct

from cogas.cogs_vs_clips.rules import TICKS


class Settings(Struct, frozen=True):
    max_steps: Annotated[int, Meta(ge=1, le=TICKS)] = TICKS  # A shorter game is the start of a full one.
    shared_junctions: bool = True  # An Aligner may take a Clip junction, which then has both teams' tags.
