import json
import subprocess
import sys

import pytest

ZOO = {"g.txt": "LIONH\nRAEBI\n"}


def test_the_command_shows_the_grid_and_lists_words_in_their_order(cli):
    assert cli("find", "g.txt", "Bear", "lion", "emu\x1b", files=ZOO) == (
        0,
        "L I O N ·\nR A E B ·\n\n"
        "Bear  row 2, column 4, W\nlion  row 1, column 1, E\n\n"
        "2 matches.\nNot found: emu\\x1b\n",
        "",
    )


def test_json(cli):
    match = {"word": "HI", "text": "hi!", "cells": [[0, 4], [1, 4]], "direction": "S"}
    run = cli("find", "g.txt", "hi!", "emu", "--json", files=ZOO)
    assert json.loads(run.out) == {"count": 1, "matches": [match], "missing": ["emu"]}
    run = cli("find", "g.txt", "--shape", "L./.A", "--json")
    assert json.loads(run.out)["matches"][0]["orientation"] == "as given"
    assert cli("find", "g.txt", "emu", "--json", "--count") == (1, '{"count": 0}\n', "")
    assert json.loads(cli("find", "g.txt", "emu", "--json").out)["matches"] == []


def test_the_leftover_letters_come_with_a_note_of_missing_words(cli):
    run = cli("find", "g.txt", "--words", "-", "--leftover", stdin="lion, bear, emu", files=ZOO)
    assert run == (0, "HI\n", "Note: Not found: emu\n")


def test_a_word_that_differs_only_in_accents_gets_a_hint(cli):
    run = cli("find", "-", "café", "thé", stdin="CAFE")
    assert (run.status, run.err) == (1, "Note: --strip-accents would find 'café'.\n")


def test_a_grid_after_its_word_gets_a_hint(cli):
    run = cli("find", "lion", "g.txt", files=ZOO)
    assert run == (2, "", "The grid comes first: wordlace find g.txt lion\n")


def test_a_shape_with_an_escaped_newline_gets_a_hint(cli):
    assert "Put / between" in cli("find", "g.txt", "--shape", r"LI\nRA", files=ZOO).err


def test_a_shape_from_a_file(cli):
    files = ZOO | {"s.txt": "L O\n A\n"}
    run = cli("find", "g.txt", "--shape-file", "s.txt", "--wildcard", " ", "--count", files=files)
    assert run == (0, "1\n", "")


def test_the_solved_grid_is_drawn(cli, tmp_path):
    assert cli("find", "g.txt", "lion", "-o", "key.svg", files=ZOO) == (0, "", "")
    assert "<svg" in (tmp_path / "key.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Nothing to find"),
        (["g.txt"], "put --words before it"),
        (["lion", "--shape", "A"], "do not go together"),
        (["lion", "--count", "--leftover"], "do not go together"),
        (["lion", "--wildcard", "?"], "for a shape"),
        (["lion", "--min-length", "5"], "shorter"),
        (["--words", "nowhere.txt"], "nowhere.txt: cannot read it"),
    ],
)
def test_bad_commands(cli, arguments, message):
    run = cli("find", "g.txt", *arguments, files=ZOO)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


@pytest.mark.parametrize("sought", [["lion", "bear"], ["--shape", "L./.A"], ["lie", "--paths=8"]])
def test_a_small_search_loads_nothing_heavy(sought):
    script = (
        f"import sys; from wordlace.cli import main; assert main({['find', '-', *sought]}) == 0;"
        "assert not {'numpy', 'fpdf'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], input=b"LION\nRAEB", check=True)


@pytest.mark.parametrize("flags", [["--leftover"], ["--json"], []])
def test_a_search_that_gives_up_prints_nothing(cli, flags):
    files = {"g.txt": f"{'A' * 2000}\n" * 2000, "s.txt": f"{'A' * 100}\n" * 100}
    run = cli("find", "g.txt", "--shape-file", "s.txt", "--timeout", 0.4, *flags, files=files)
    assert (run.status, run.out) == (3, "")
