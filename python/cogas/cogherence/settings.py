"""The parameters of `--set`."""

from typing import Annotated

from msgspec import Meta, Struct


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    seats: Annotated[int, Meta(ge=3, le=6, description="Cogs at the table; the league has four")] = 4
