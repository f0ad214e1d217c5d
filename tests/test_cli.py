import gzip
import json
import sys
from pathlib import Path

import pytest

import cogas
from cogas import files
from cogas.registry import GAMES
from support import cogas_cli, cogas_json, refusal, short, write_policy


def test_games_lists_variants_policies_and_settings():
    listing = cogas_json("games")["games"]
    assert list(listing) == list(GAMES)
    assert "8-teams" in listing["tribal-village"]["variants"]
    assert listing["cogherence"]["policies"]["baseline"] == {"bid": 2}
    assert "bid=2" in cogas_cli("games", "cogherence").out


def test_the_stock_game_of_seed_6_is_shown_as_a_table():
    rows = cogas_cli("run", "tribal-village", "-p", "baseline", "--seed", 6).out.splitlines()[4:7]
    assert [row.split()[2] for row in rows] == ["1199.77", "990.61", "864.30"]


def test_the_last_policy_fills_the_rest_and_a_seat_can_be_overridden():
    result = cogas.run("tribal-village", ["idle", "baseline"], seats={7: "idle"}, settings={"max_steps": 1})
    assert result.policies == ["idle", "baseline+idle", "baseline"]
    assert cogas.run("polis", settings={"horizon_turns": 1}).policies == ["champion", "baseline", "baseline"]


def test_whatever_a_policy_prints_stays_out_of_the_json(tmp_path):
    source = """
        import os
        print("[/loading]")

        class Mine:
            def act(self, observation):
                os.write(1, b"below Python")
                return 0
    """
    done = cogas_cli("run", "tribal-village", "-p", write_policy(tmp_path, source), "--set", "max_steps=2", "--json")
    assert json.loads(done.out)["steps"] == 2
    assert "[/loading]" in done.err
    assert "below Python" in done.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("run chess", "the games are tribal-village, cogs-vs-clips, lantern, cogherence, polis"),
        ("run polis -p best", "baseline, marfa"),
        ("run polis -p absent.py:Mine", "absent.py: No such file"),
        ("run polis --variant huge", "standard, blitz"),
        ("run polis --set luck=1", "horizon_turns"),
        ("run polis --set horizon_turns=0", "horizon_turns=0"),
        ("run polis --seat 3=idle", "seats 0 to 2"),
        ("run polis --seat first=idle", "N=POLICY"),
        ("run polis -p idle -p idle -p idle -p idle", "3 side"),
        ("run polis --late nan", "from 0 to 1"),
        ("run tribal-village --seed 0", "1 to 2147483647"),
        ("run polis --replay absent/replay.json", "cannot write absent/replay.json"),
        ("run polis --replay .", "cannot write ."),
        ("play polis", "COWORLD_PLAYER_WS_URL"),
        ("serve polis --protocol v9", "strict"),
        ("serve lantern --protocol v9", "v3"),
        ("profile", "GAME"),
    ],
)
def test_a_mistake_gets_a_message_that_names_the_cause(words, message, tmp_path):
    assert message in refusal(*words.split(), cwd=tmp_path)


def test_a_replay_named_gz_is_packed(tmp_path):
    cogas_cli("run", "tribal-village", "-p", "idle", *short("tribal-village"), "--replay", tmp_path / "game.json.gz")
    assert len(json.loads(gzip.decompress((tmp_path / "game.json.gz").read_bytes()))["ticks"]) == 80
    assert [path.name for path in tmp_path.iterdir()] == ["game.json.gz"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a limit on file sizes")
def test_a_full_disk_is_found_before_a_run_and_a_failed_write_keeps_the_old_file(tmp_path):
    import resource

    with pytest.raises(cogas.InputError, match="No space left"):
        files.check_writable("/dev/full")
    assert Path("/dev/full").is_char_device()

    path = tmp_path / "kept"
    path.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(OSError, match="cannot write"):
            files.write_whole(path, bytes(200_000))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
