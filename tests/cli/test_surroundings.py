"""The real command in a hostile place: closed streams, a full disk, little memory, Ctrl-C."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from textwrap import dedent

import pytest

import wordlace
from wordlace.cover import Problem, write_dlx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These rely on Linux's devices.")

FIND = "wordlace find examples/grid.txt XMAS"
BUILD = "wordlace wordsearch examples/animals.txt --seed 1"
COVER = "wordlace cover examples/seating.dlx --count"


def write_queens(n):
    queens = Problem([(axis, k) for axis in "rc" for k in range(n)])
    for r, c in (divmod(cell, n) for cell in range(n * n)):
        queens.add((r, c), covers=[("r", r), ("c", c)], claims=[("up", r + c), ("down", r - c)])
    write_dlx(queens, "queens.dlx")


@pytest.mark.parametrize("line", [FIND, BUILD, "wordlace --help"])
@pytest.mark.parametrize("output", [">/dev/full", ">&-"])
def test_a_result_that_cannot_be_printed_is_an_error(shell, line, output):
    status, _, err = shell(f"{line} {output}")
    assert status == 2 and err.startswith("Output: ") and err.count("\n") == 1


def test_streams_that_are_not_needed_may_be_closed(shell):
    assert shell(f"{BUILD} -o out.json <&- >&- 2>&-").status == 0
    assert wordlace.read_puzzle("out.json").seed == 1
    assert shell(f"{COVER} --stats 2>&-").out == shell(COVER).out
    assert shell("wordlace find - cat <&- 2>&-") == (2, "", "")


@pytest.mark.parametrize("line", [FIND, BUILD, COVER, "wordlace --help", "wordlace box --help"])
def test_a_closed_pipe_is_silent_and_is_no_proof(shell, line):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:  # noqa: PTH123
        done = subprocess.run(line.split(), stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("name", ["out.json", "out.pdf"])
def test_a_full_disk_leaves_the_old_file(shell, name):
    Path(name).write_text("old")
    # The limit would also cut short any bytecode that Python caches, and spoil later runs.
    status, _, err = shell(f"ulimit -f 1; PYTHONDONTWRITEBYTECODE=1 {BUILD} -o {name}")
    assert status == 2 and "File too large" in err and err.count("\n") == 1
    assert Path(name).read_text() == "old"
    assert {path.name for path in Path().iterdir()} == {"examples", name}


def test_a_named_pipe_is_written_to_and_not_replaced(cli):
    os.mkfifo("out.json")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("out.json").read_text()))
    reader.daemon = True
    reader.start()
    assert cli("wordsearch", "-", "-o", "out.json", stdin="cat").status == 0
    reader.join(10)
    assert Path("out.json").is_fifo() and json.loads(received[0])["kind"] == "wordsearch"


def test_ascii_output_still_holds_every_letter(shell):
    status, out, _ = shell("echo école | PYTHONIOENCODING=ascii wordlace wordsearch - --json")
    assert status == 0 and out.isascii() and json.loads(out)["entries"][0]["word"] == "ÉCOLE"


def test_a_grid_keeps_its_columns_on_an_ascii_terminal(shell):
    screen, terminal = os.openpty()
    settings = os.environ | {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    subprocess.run(FIND.split(), stdout=terminal, env=settings, check=True)
    first_row = os.read(screen, 4096).splitlines()[0]
    os.close(screen), os.close(terminal)
    assert first_row.decode() == shell(FIND).out.splitlines()[0].replace("·", ".")


def test_a_bug_is_one_line_and_is_no_proof(shell):
    script = "from wordlace import cli; cli.main = lambda: 1 / 0; cli.run()"
    status, _, err = shell(f"PYTHONDEVMODE= '{sys.executable}' -c '{script}'")
    assert status == 70 and "ZeroDivisionError" in err and err.count("\n") == 1


def test_an_unexpected_end_of_file_is_a_bug_and_no_interruption(cli, monkeypatch):
    monkeypatch.setattr("wordlace.cli.topics.topics", lambda: pickle.loads(b""))
    with pytest.raises(EOFError):
        cli("topics")


def test_ordinary_jobs_fit_in_two_gigabytes(shell):
    write_queens(11)
    jobs = f"wordlace cover queens.dlx --count --threads 4 && {BUILD} -o out.png"
    assert shell(f"ulimit -v 2000000; {jobs}") == (0, "2680\n", "")


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("truncate -s 3G big; wordlace find big cat", "2 GiB"),
        ("yes AB | head -1000001 | wordlace find - cat", "1,000,000 on a side"),
        ("seq 5000001 | wordlace find examples/grid.txt --words -", "5,000,000 words"),
        ("printf 'a%.0s' {0..1000} | wordlace wordsearch -", "1,000"),
        ("echo {a..z}{a..z}{a..z} | tr ' ' '\\n' | wordlace wordsearch -", "5,000"),
        ("echo {a..z}{a..z}{a..z} | tr ' ' '\\n' | wordlace crisscross -", "5,000"),
        ("echo {a..z}{a..z}s | tr ' ' '\\n' | wordlace crisscross - --fill-in", "500"),
        (f"{BUILD} --size 501", "500"),
        ("wordlace box $(printf 'a%.0s' {0..500}) aa aa aa", "500"),
        ("yes AB | head -301 | wordlace find - ab -o out.pdf", "300"),
        ("yes $(printf 'A%.0s' {1..99}) | head -99 | wordlace find - aa -o out.pdf", "20,000"),
        (f"{BUILD} --size 40 --paper a3 --dpi 1200 -o out.png", "too large"),
    ],
)
def test_limits_refuse_within_two_gigabytes(shell, line, limit):
    status, out, err = shell(f"ulimit -v 2000000; {line}")
    assert (status, out) == (2, "") and limit in err.splitlines()[-1]


def test_ctrl_c_is_not_lost_in_a_finalizer(shell):
    write_queens(20)
    script = """
        import signal, weakref
        from wordlace import cli
        def main(usual=cli.main):
            weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
            return usual(["cover", "queens.dlx", "--count", "--timeout", "30"])
        cli.main = main
        import wordlace.cli.cover
        cli.run()
    """
    done = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (130, b"Interrupted.")


@pytest.mark.parametrize("flags", [[], ["--cluster", "local"]])
def test_ctrl_c_ends_a_search_with_one_line(shell, flags):
    write_queens(20)
    with subprocess.Popen(
        ["wordlace", "cover", "queens.dlx", "--all", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as search:
        try:
            search.stdout.readline()
            os.killpg(search.pid, signal.SIGINT)  # As a terminal does: to the workers as well.
            _, err = search.communicate(timeout=60)
        finally:
            search.kill()
    assert (search.returncode, err.strip()) == (130, b"Interrupted.")
