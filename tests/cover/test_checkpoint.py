import json
import subprocess
import sys
import time
from contextlib import suppress
from random import Random

import pytest

from tests.cover.models import dominoes, queens
from wordlace import GaveUp, InputError, Note
from wordlace.cover import counting, write_dlx


@pytest.fixture
def file(tmp_path):
    """A count of 10 queens, stopped part of the way."""
    path = tmp_path / "count.json"
    with pytest.raises(GaveUp):
        queens(10).count(checkpoint=path, max_nodes=5000)
    return path


def test_a_count_resumes_again_and_again(file):
    counts = [int(json.loads(file.read_text())["count"])]
    while counts[-1] < 724:
        with suppress(GaveUp):
            queens(10).count(checkpoint=file, max_nodes=3000)
        counts.append(int(json.loads(file.read_text())["count"]))
    assert len(counts) > 3
    assert (
        queens(10).count(checkpoint=file) == queens(10).count(checkpoint=file, max_nodes=0) == 724
    )


def test_ctrl_c_saves_the_parts_of_every_thread(tmp_path, forced, monkeypatch):
    def interrupt(progress):
        if progress.fraction > 0.3 and not progress.finished:
            raise KeyboardInterrupt

    search, path = forced("threads"), tmp_path / "count.json"
    monkeypatch.setattr("wordlace.cover.search.REPORT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        queens(11).count(checkpoint=path, progress=interrupt, **search)
    assert len(json.loads(path.read_text())["parts"]) > 1
    assert queens(11).count(checkpoint=path, threads=1) == 2680


def test_a_count_past_64_bits_is_kept_whole(tmp_path):
    count = dominoes(120, 2).count(checkpoint=tmp_path / "c.json")
    assert dominoes(120, 2).count(checkpoint=tmp_path / "c.json", max_nodes=0) == count > 2**64


def test_kills_at_random_moments(tmp_path):
    write_dlx(queens(16), tmp_path / "p.dlx")
    eager = "import wordlace.cli, wordlace.cover.counting as c; c.SAVE_SECONDS = 0"
    eager += "; wordlace.cli.run()"
    command = [sys.executable, "-c", eager, "cover", "p.dlx", "--count", "--checkpoint", "c.json"]
    random, counts = Random(1), [0]

    def saved():
        path = tmp_path / "c.json"
        return int(json.loads(path.read_text())["count"]) if path.exists() else 0

    for _ in range(4):
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
            while saved() == counts[-1] and run.poll() is None:
                time.sleep(0.005)
            time.sleep(random.uniform(0, 0.25))
            run.kill()
        counts.append(saved())
    assert 0 < counts[1] < 14772512
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "14772512\n"


def refused(file, problem, message, **search):
    before = file.read_bytes()
    with pytest.raises(InputError, match=message):
        problem.count(checkpoint=file, **search)
    assert file.read_bytes() == before


def test_another_problem_is_refused(file):
    refused(file, queens(9), "different problem")
    refused(file, queens(10), "different problem", forbid=[0])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"count": "1"}, "damaged"),
        ({"parts": []}, "damaged"),
        ({"version": 2}, "damaged"),
        ({"version": 3}, "newer version 3"),
        ({"format": "wordlace"}, "not a wordlace checkpoint"),
    ],
)
def test_a_changed_file_is_refused(file, change, message):
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    refused(file, queens(10), message)


@pytest.mark.parametrize(
    "change",
    [
        {"parts": [[[99, 0, 1, 1]]]},
        {"parts": [[[0, 0, 1, 1]] * 99]},
        {"parts": [[[0, 1, 1, 1]]]},
        {"parts": [[[0, 0.5, 1, 1]]]},
        {"parts": 3},
        {"count": 7},
        {"nodes": None},
    ],
)
def test_nonsense_under_a_right_checksum_is_refused(file, change):
    document = json.loads(file.read_text()) | change
    del document["checksum"]
    file.write_text(json.dumps(document | {"checksum": counting._digest(document)}))
    refused(file, queens(10), "damaged")


def test_fuzzed_files_are_refused_or_still_exact(file):
    whole, random, problem, refusals = file.read_bytes(), Random(2), queens(10), 0
    for _ in range(300):
        place = random.randrange(len(whole))
        noise = bytes(random.choices(b'0123456789[]{},:"- \xff', k=random.randrange(3)))
        file.write_bytes(whole[:place] + noise + whole[place + random.choice([0, 1, 1, 9999]) :])
        try:
            assert problem.count(checkpoint=file) == 724
        except InputError:
            refusals += 1
    assert refusals > 200


def test_a_file_that_cannot_be_written_is_refused_before_the_search(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        queens(30).count(checkpoint=tmp_path / "missing" / "c.json")


def test_a_count_outlives_a_save_that_is_refused(tmp_path, monkeypatch):
    write, saves = counting.write_whole, []

    def refuse_the_second(path, data):
        saves.append(data)
        if len(saves) == 2:
            raise InputError("cannot write it: Access is denied.")
        write(path, data)

    monkeypatch.setattr(counting, "write_whole", refuse_the_second)
    monkeypatch.setattr(counting, "SAVE_SECONDS", 0)
    with pytest.warns(Note, match="Access is denied. The count goes on"):
        assert queens(8).count(checkpoint=tmp_path / "count.json") == 92
    assert json.loads((tmp_path / "count.json").read_text())["count"] == "92"
