"""What a policy may ask of, and tell to, the seat that it is playing in."""

from collections.abc import Callable
from contextvars import ContextVar

# Each seat calls its policy in a context of its own, in which it has set these.
SEED = ContextVar[int]("seed", default=0)
NOTEBOOK = ContextVar[Callable[[str, dict[str, object]], None] | None]("notebook", default=None)

_notebook = NOTEBOOK.get


def seat_seed() -> int:
    """This seat's own seed, for choices that rivals must not foresee.

    Read it in `act` or `observe`: a seat on a server has it only once it has connected. Outside a seat it is 0.
    """
    return SEED.get()


def note(label: str, /, **values: object) -> None:
    """Ties a label and values to this seat and tick. A pair of numbers is a place, and a list of pairs a route."""
    if (write := _notebook()) is not None:
        write(label, values)
