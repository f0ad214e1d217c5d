"""Real processes and sockets for the tests, all on 127.0.0.1."""

import contextlib
import importlib.util
import json
import os
import subprocess
import sys
import textwrap
import threading

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from cogas.registry import GAMES

TOKEN = "s3cr3t-T0KEN"

# Settings that make each game short.
SHORT = {
    "tribal-village": {"max_steps": 80},
    "cogs-vs-clips": {"max_steps": 60},
    "lantern": {"prep_ticks": 240, "hunt_ticks": 360},
    "cogherence": {},
    "polis": {"horizon_turns": 8},
}

needs_mettagrid = pytest.mark.skipif(not importlib.util.find_spec("mettagrid"), reason="needs the extra cogs-vs-clips")
EVERY_GAME = list(GAMES)


def short(game):
    return [word for key, value in SHORT[game].items() for word in ("--set", f"{key}={value}")]


class Command(subprocess.Popen):
    """`cogas ARGUMENTS`, started at once. As a context manager, it is killed on the way out."""

    def __init__(self, *arguments, env=None, **options):
        super().__init__(
            [sys.executable, "-m", "cogas", *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
            **options,
        )

    def __exit__(self, *error):
        self.kill()
        return super().__exit__(*error)

    def finish(self, code=0):
        self.out, self.err = self.communicate(timeout=200)
        assert self.returncode == code, self.err
        return self

    def json(self, code=0):
        return json.loads(self.finish(code).out)


def cogas_cli(*arguments, code=0, **options):
    with Command(*arguments, **options) as command:
        return command.finish(code)


def cogas_json(*arguments, code=0, **options):
    return json.loads(cogas_cli(*arguments, "--json", code=code, **options).out)


def refusal(*arguments, **options):
    """The message with which a command refuses bad input."""
    done = cogas_cli(*arguments, code=2, **options)
    assert not done.out
    assert "Traceback" not in done.err
    return done.err


class Serve(Command):
    def __init__(self, game, *arguments, token=TOKEN):
        super().__init__("serve", game, "--port", 0, "--json", *(["--token", token] if token else []), *arguments)
        while not (line := self.stderr.readline()).startswith("Serving"):
            assert line, "the server did not start"
        self.port = int(line.rpartition(":")[2])

    def url(self, seat, token=TOKEN):
        return seat_url(self.port, seat, token)


def seat_url(port, seat=0, token=TOKEN):
    return f"ws://127.0.0.1:{port}/player?slot={seat}&token={token}"


@contextlib.contextmanager
def mock_server(handler, **options):
    """Runs `handler(socket)` for each connection, and gives a seat's URL."""

    def attend(socket):
        with contextlib.suppress(ConnectionClosed):
            handler(socket)

    with serve(attend, "127.0.0.1", 0, **{"max_size": None, **options}) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield seat_url(server.socket.getsockname()[1])


def cut(socket):
    """Drops a connection with no close frame."""
    with contextlib.suppress(OSError):
        socket.socket.shutdown(2)


def write_policy(folder, source, name="mine"):
    """Writes a file that defines `Mine`, and returns the POLICY that names it."""
    path = folder / f"{name}.py"
    path.write_text(textwrap.dedent(source))
    return f"{path}:Mine"


def village_frame(tick, last=80, kind="observation"):
    """A frame of Tribal Village for seat 0 of seed 6, as the hosted server writes it."""
    return json.dumps(
        {
            "type": kind,
            "slot": 0,
            "name": "Agent 0",
            "tick": tick,
            "max_steps": last,
            "reward": 0.0,
            "score": 0.0,
            "terminated": False,
            "truncated": tick == last,
            "done": kind == "final",
            "action_space": {"type": "discrete", "n": 64, "verb_count": 8, "argument_count": 8},
            "game_config": {"seed": 6, "max_steps": last, "team_count": 3},
        }
    )
