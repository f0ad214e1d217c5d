"""Episodes and views for the Polis tests."""

from cogas.polis import GAME, Settings
from cogas.polis.engine import PolisEngine

DEFAULT = Settings()


def play(policies, seed, settings=DEFAULT, record=False):
    """The engine after one episode of these policy classes."""
    engine, seats = PolisEngine(seed, settings, record), [policy() for policy in policies]
    while not engine.done:
        engine.step({seat: GAME.checked(seats[seat].act(seen)) for seat, seen in engine.awaited().items()})
    return engine


def score(policy, field, seed, settings=DEFAULT):
    """The policy's Hearts in a seat that turns with the seed."""
    seat = seed % 3
    return play([*field[:seat], policy, *field[seat:]], seed, settings).scores()[seat]
