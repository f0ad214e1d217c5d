"""The engines and modes of Cogs vs Clips. A server's first frame says which it plays."""

from enum import IntEnum


class Mode(IntEnum):
    METTAGRID = 0
    COOPERATIVE = 1  # This and FourScore run on Polyworld.
    FOUR_SCORE = 2

    @property
    def seats(self) -> int:
        return 32 if self is Mode.FOUR_SCORE else 8

    @property
    def mission(self) -> str:
        return "four_score" if self is Mode.FOUR_SCORE else "machina_1"

    @property
    def deadline(self) -> float:
        """Seconds for a reply."""
        return 0.1 if self is Mode.METTAGRID else 30.0
