"""What must hold for every registered game."""

import contextlib
import functools
import json

import msgspec
import pytest

import cogas
from cogas.registry import GAMES, find_game, find_settings
from cogas.seats.loading import built_in_settings
from cogas.seats.names import find_policy
from support import EVERY_GAME, SHORT, Command, Serve, cogas_cli, short, write_policy

FLAKY = """
    import cogas

    class Mine:
        def __init__(self, game="", log=""):
            self.inner, self.log, self.calls = cogas.policy(game, "baseline"), log, []

        def act(self, observation):
            self.calls.append("act")
            action = self.inner.act(observation)
            if self.calls.count("act") in (2, 5):
                raise RuntimeError("a bug of mine")
            return object() if self.calls.count("act") == 7 else action

        def observe(self, observation):
            self.calls.append("observe")
            getattr(self.inner, "observe", id)(observation)

        def finish(self):
            with open(self.log, "a") as log:
                print(*self.calls, file=log)
"""

PROTOCOLS = [
    (name, version)
    for name in GAMES
    for version in find_game(name).versions or [""]
    if version != "v1"  # Lantern's v1 takes no orders from a program.
]


@functools.cache
def usual(game):
    return cogas.run(game, seed=3, settings=SHORT[game])


@pytest.mark.parametrize("game", GAMES)
def test_every_policy_builds_and_every_variant_has_sides(game):
    record = find_game(game)
    assert {"baseline", "champion", "idle"} <= set(record.policies)
    for name in record.policies:
        settings = ",".join(
            f"{key}={each.default}" for key, each in built_in_settings(find_policy(record, name)).items()
        )
        assert callable(cogas.policy(game, f"{name}@{settings}" if settings else name).act)
    for variant in record.variants:
        seats = sorted(seat for side in record.sides(find_settings(record, variant, {})[1]) for seat in side)
        assert seats == list(range(len(seats)))


@pytest.mark.parametrize("game", EVERY_GAME)
def test_the_same_seed_gives_the_same_result_in_another_process_and_its_replay_verifies(game, tmp_path):
    replay = tmp_path / "replay"
    done = cogas_cli("run", game, "--seed", 3, *short(game), "--replay", replay, "--json", env={"PYTHONHASHSEED": "7"})
    assert json.loads(done.out) == msgspec.to_builtins(usual(game))
    assert not any(usual(game).fallbacks)

    audit = cogas.audit(replay, html=tmp_path / "page.html")
    assert (audit.game, audit.verified) == (game, True)
    assert audit.side_scores == pytest.approx(usual(game).side_scores)
    assert all(len(counter.sides) == len(audit.sides) for counter in audit.counters.values())
    assert "<svg" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("game", "version"), PROTOCOLS)
def test_serve_with_play_gives_the_result_of_run(game, version):
    options = ["--seed", 3, "--lockstep", *short(game), *(["--protocol", version] if version else [])]
    rivals = ["-p", "baseline"] if len(usual(game).sides) > 1 else []
    # Revisions of Lantern differ in what they make of a stale `pry`, and `run` follows the default one.
    policy = "champion" if version in ("", *find_game(game).versions[:1]) else "baseline"
    local = usual(game) if policy == "champion" else cogas.run(game, policy, seed=3, settings=SHORT[game])
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(Serve(game, "-p", "remote", *rivals, *options))
        players = [
            stack.enter_context(Command("play", game, "-p", policy, "--url", server.url(s)))
            for s in usual(game).sides[0]
        ]
        served = server.json()
        for player in players:
            assert "Traceback" not in player.finish().err
    assert (served["scores"], served["fallbacks"]) == (local.scores, local.fallbacks)


@pytest.mark.parametrize("game", EVERY_GAME)
def test_a_failing_policy_gets_the_same_calls_and_score_locally_and_on_a_socket(game, tmp_path, capsys):
    log = tmp_path / "calls"
    policy = f"{write_policy(tmp_path, FLAKY)}@game={game},log={log}"
    local = cogas.run(game, "baseline", seats={0: policy}, seed=3, settings=SHORT[game])
    assert local.fallbacks == [3] + [0] * (len(local.scores) - 1)
    assert capsys.readouterr().err.count("a bug of mine\n") == 1

    with Serve(game, "-p", "baseline", "--seat", "0=remote", "--seed", 3, "--lockstep", *short(game)) as server:
        played = cogas_cli("play", game, "-p", policy, "--url", server.url(0))
        assert server.json()["scores"] == local.scores
    assert played.err.count("Traceback") == 2  # As it happens, and in the summary.
    assert "3 fallbacks" in played.err
    here, there = log.read_text().splitlines()
    assert here == there


@pytest.mark.parametrize("game", EVERY_GAME)
def test_late_actions_fall_back_for_side_0_alone(game):
    result = cogas.run(game, "baseline", seed=3, settings=SHORT[game], late=1.0)
    for seat, fallbacks in enumerate(result.fallbacks):
        assert 0 < fallbacks <= result.steps if seat in result.sides[0] else fallbacks == 0
