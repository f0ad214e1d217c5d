"""Opening replays. What each game counts is tested with that game."""

import gzip
import io
import json
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cogas
from cogas.lab.replays import unpacking
from support import cogas_cli, cogas_json, refusal


def zipped(entries):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def bundle(data, folder=""):
    manifest = json.dumps({"files": {"replay": "game/replay", "results": "results.json"}})
    return zipped({f"{folder}manifest.json": manifest, f"{folder}results.json": "{}", f"{folder}game/replay": data})


WRAPPERS = {
    "gzip": gzip.compress,
    "zlib": zlib.compress,
    "bundle": bundle,
    "gzip in a bundle in a folder": lambda data: bundle(gzip.compress(data), "episode/"),
    "zipped alone": lambda data: zipped({"replay.json": data}),
    "an editor's": lambda data: json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode("utf-8-sig"),
    "a Windows shell's": lambda data: data.decode().encode("utf-16"),
}


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    path = tmp_path_factory.mktemp("audit") / "replay.json"
    cogas.run("tribal-village", "baseline", settings={"max_steps": 100}, replay=path)
    return path


def audit_of(data, beside):
    path = beside.with_name("misnamed.z")
    path.write_bytes(data)
    return cogas.audit(path)


@pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)
def test_a_wrapper_changes_nothing_unless_it_is_cut_short(replay, wrap):
    data = wrap(replay.read_bytes())
    assert audit_of(data, replay) == cogas.audit(replay)
    with pytest.raises(cogas.InputError, match="truncated"):
        audit_of(data[: len(data) // 4 * 2], replay)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"<html>", "not a replay"),
        (b"\x89PNG\r\n", "not a replay"),
        (b'{"scores": []}', "not a replay of tribal-village"),
        (b"[" * 1_000_000, "nested too deeply"),
        (zipped({"a": "", "b": ""}), "no manifest.json"),
        (zipped({"manifest.json": "{}"}), "no replay in it"),
        (b'{"schema": "tribal-village-replay-v2"}', "as tribal-village: it has no initial, so it is damaged"),
        (b'{"schema": "tribal-village-replay-v1", "config": {"seed": "x"}}', "config.seed should be int, got str"),
        (b'{"schema": "tribal-village-replay-v3"}', "only tribal-village-replay-v1 and"),
        (b'{"protocol": "lantern.replay.v1", "game_version": "3"}', "rules are version '3'"),
        (b'{"protocol": "lantern.replay.v2"}', "reads only lantern.replay.v1"),
        (b'{"protocol": "cogweb.replay.v2", "frames": [{"lobby": {"gameId": "polis"}}]}', "only cogweb.replay.v1"),
        (gzip.compress(b'{"a":[' + b"[]," * 4_000_000 + b"[]]}", 1), "4,000,000 lists and objects"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_named_as_such(replay, data, message):
    with pytest.raises(cogas.InputError, match=message):
        audit_of(data, replay)


@pytest.mark.parametrize("wrap", [bytes, gzip.compress, zlib.compress, bundle])
def test_the_limit_applies_after_unpacking(replay, wrap, monkeypatch):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 1 << 20)
    with pytest.raises(cogas.InputError, match="the limit is 1 MiB"):
        audit_of(wrap(b" " * (2 << 20)), replay)


@given(
    st.sampled_from([bytes, gzip.compress, zlib.compress, bundle]),
    st.floats(0, 0.999),
    st.binary(min_size=1, max_size=4),
)
def test_damage_gives_an_audit_or_a_message(replay, wrap, place, noise):
    data = bytearray(wrap(replay.read_bytes()))
    start = int(place * len(data))
    data[start : start + len(noise)] = noise
    try:
        outcome = audit_of(data, replay).game
    except cogas.InputError as error:
        outcome = str(error)
    assert outcome == "tribal-village" or "misnamed.z" in outcome


def test_a_wrong_score_is_reported_with_exit_1_and_names_cannot_steer_the_terminal(replay, tmp_path):
    document = json.loads(replay.read_bytes())
    document["results"]["scores"][0] += 1
    document["initial"]["players"][0] = "[/bold]\x1b[2J"
    (tmp_path / "changed").write_text(json.dumps(document))
    assert cogas_json("audit", tmp_path / "changed", code=1)["verified"] is False
    assert r"[/bold]\x1b[2J" in cogas_cli("audit", tmp_path / "changed", code=1).out


def test_the_page_never_replaces_the_replay(replay):
    assert "the file being read" in refusal("audit", replay, "--html", replay)
