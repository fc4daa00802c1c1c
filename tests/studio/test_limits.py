"""Jobs report, stop and stay apart, and what is over a limit is refused before any work."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.studio.serving import ENTRY, Client, said, serving, until, upload
from wordlace.studio import limits
from wordlace.studio.jobs import JOBS


def test_a_job_tells_its_progress_and_closing_the_request_cancels_it(client, gate):
    with client.stream("POST", "/api/wait", content="{}") as response:
        assert {"doing": "Waiting", "fraction": 0.5} in map(json.loads, response.iter_lines())
    until(lambda: gate.endings)
    assert gate.endings == ["Cancelled"]


def test_a_job_that_outlasts_the_limit_gives_up(client, gate, monkeypatch):
    monkeypatch.setattr(limits, "JOB_SECONDS", 0.05)
    error = client.reply("wait")["error"]
    assert error["kind"] == "GaveUp"
    assert "stops a job after 0.05 s, so the answer is unknown" in said(error["messages"])


def test_jobs_at_once_are_limited_and_keep_their_own_notes(gate, monkeypatch):
    monkeypatch.setattr(limits, "MOST_JOBS", 3)
    with serving() as studio, Client(studio) as client, ThreadPoolExecutor(3) as threads:
        replies = threads.map(lambda name: client.reply("wait", name=name), "ABC")
        until(lambda: gate.waiting == 3)
        busy = client.post("/api/catalogue", content="{}")
        gate.opened.set()
        assert (busy.status_code, "busy with 3 jobs" in busy.text) == (429, True)
        assert [said(reply["notes"]) for reply in replies] == [f"{x} is waiting." for x in "ABC"]
        assert client.result("catalogue")


def test_a_refused_or_abandoned_request_gives_its_place_back(gate, monkeypatch):
    monkeypatch.setattr(limits, "MOST_JOBS", 1)
    monkeypatch.setattr(limits, "LARGEST_REQUEST", 100)
    with serving() as studio, Client(studio) as client:
        assert client.post("/api/catalogue", content=" " * 101).status_code == 413
        with client.stream("POST", "/api/wait", content="{}") as response:
            assert response.status_code == 200
        until(lambda: client.post("/api/catalogue", content="{}").status_code == 200)
    assert gate.endings == ["Cancelled"]


def test_a_request_that_is_too_large_is_refused_before_it_is_sent(studio):
    head = f"POST /api/read?token={studio.token} HTTP/1.1\r\nhost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", studio.port)) as connection:
        connection.sendall(f"{head}content-length: {limits.LARGEST_REQUEST + 1}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_request_of_unstated_length_is_cut_off(client, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_REQUEST", limits.MIB)
    response = client.post("/api/read", content=iter([b" " * limits.MIB, b"{}"]))
    assert (response.status_code, response.text) == (413, "The studio takes up to 1 MiB at once.")


def test_an_upload_that_stalls_gives_up_its_place(studio, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.05)
    head = f"POST /api/read?token={studio.token} HTTP/1.1\r\nhost: localhost\r\n"
    with socket.create_connection(("127.0.0.1", studio.port)) as connection:
        connection.sendall(f"{head}content-length: 10\r\n\r\n{{".encode())
        assert connection.recv(12) == b"HTTP/1.1 408"


def test_a_file_is_taken_up_to_the_limit(client):
    def reply(size):
        return client.refusal("gather", files=[upload("scan.pdf", b"%PDF-".ljust(size))])

    assert "a list of up to" in reply(limits.LARGEST_UPLOAD)
    assert "files up to 24 MiB" in reply(limits.LARGEST_UPLOAD + 1)


def building(**keys):
    return "build", {"entry": ENTRY | keys}


OVER = {
    "100x100 here, not 101x101": building(size=101),
    "100x100 here, not 20x400": building(kind="crisscross", max_size="20x400"),
    "100x100 here, not 120x2": building(mask=("#" * 120 + "\n") * 2),
    "31x31 here, not 32x32": building(kind="crossword", pattern=("." * 32 + "\n") * 32),
    "takes 100 letters": building(words=["ab" * 51]),
    "1,000 words in a puzzle, not 1,001": building(words=[f"w{k}" for k in range(1001)]),
    "800 puzzles in a book, not 801": ("bind", {"manifest": {"puzzles": [ENTRY] * 801}}),
    "800 puzzles in a book, not 9,000": building(per_list=9000),
    "800 puzzles in a book, not 99,999": (
        "bind",
        {"manifest": {"defaults": {"per_list": 99_999}, "puzzles": [ENTRY | {"per_list": None}]}},
    ),
    "20,000 words in a list": ("read", {"given": {"text": "owl\n" * 20_001}, "layout": {}}),
    "a list of up to 2 MiB": (
        "read",
        {"given": {"file": upload("a.csv", "owl," * 2**20)}, "layout": {}},
    ),
    "31x31 here, not 32x1": ("survey", {"sketch": {"grid": [[""] * 32]}}),
    "200x200 here, not 201x2": (
        "find",
        {"grid": {"text": ("A" * 201 + "\n") * 2}, "options": {}, "alphabet": {}},
    ),
    "2 MiB for a class list": (
        "draw",
        {"entry": ENTRY, "style": {}, "show": "all", "pupils": {"text": "Ann\n" * 2**20}},
    ),
    "Shorten the text to 20,000": (
        "draw",
        {"entry": ENTRY, "style": {"caption": "owl " * 2**20}, "show": "all"},
    ),
    "200 pupils in a set, not 201": (
        "draw",
        {"entry": ENTRY, "style": {}, "show": "all", "pupils": {"text": "Ann\n" * 201}},
    ),
}


@pytest.mark.parametrize("refusal", OVER)
def test_what_is_over_a_limit_is_refused_by_name(client, refusal):
    job, request = OVER[refusal]
    assert refusal in client.refusal(job, **request)


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b'{"a": NaN}', b"\xff", b"[" * 100_000])
def test_a_request_that_is_no_object_is_told_so(client, body):
    error = client.post("/api/catalogue", content=body).json()["error"]
    assert error["kind"] == "InputError" and "JSON" in said(error["messages"])


def test_a_fault_in_a_job_is_owned_and_its_details_stay_in_the_terminal(
    client, monkeypatch, caplog
):
    monkeypatch.setitem(JOBS, "broken", lambda: {}["private"])
    reply = client.reply("broken")
    assert "fault in wordlace" in said(reply["error"]["messages"])
    assert "private" not in str(reply) and "private" in caplog.text
