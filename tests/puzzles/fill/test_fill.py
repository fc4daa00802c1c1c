import json
import re
import warnings
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import wordlace
from wordlace import CheckFailed, GaveUp, Grid, InputError, Note
from wordlace.puzzles.check import check
from wordlace.puzzles.fill import plan

RING = "...\n.#.\n..."
WORDS = ["cat", "pen", "cup", "tin"]
FILES = {"ring.txt": RING, "words.txt": "\n".join(WORDS)}


def picture(puzzle):
    return "/".join("".join(letter or "#" for letter in row) for row in puzzle.grid.rows)


def slots_of(rows):
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    return [run for line in lines for run in re.findall("[^#]{2,}", line)]


def fills_by_brute_force(rows, words):
    """Try every letter in every empty cell, and read the words off the result."""
    text, before = "/".join(rows), slots_of(rows)
    for letters in product("AB", repeat=text.count(".")):
        filled = text.replace(".", "{}").format(*letters)
        after = slots_of(filled.split("/"))
        written = [word for word, slot in zip(after, before, strict=True) if "." in slot]
        if all(word in words and after.count(word) == 1 for word in written):
            yield filled


@st.composite
def patterns(draw):
    width = draw(st.integers(2, 4))
    row = st.lists(st.sampled_from(".....##AB"), min_size=width, max_size=width).map("".join)
    return draw(st.lists(row, min_size=1, max_size=12 // width))


ALL_WORDS = ["".join(word) for n in (2, 3, 4) for word in product("AB", repeat=n)]


@given(patterns(), st.sets(st.sampled_from(ALL_WORDS), max_size=16))
def test_fills_are_those_of_brute_force(rows, left_out):
    assume(slots_of(rows))
    words = [word for word in ALL_WORDS if word not in left_out]
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        solutions = wordlace.fill("\n".join(rows), words)
    assume(not notes)  # A cell in no slot has a test of its own.
    expected = sorted(fills_by_brute_force(rows, words))
    puzzles = list(solutions)
    assert sorted(map(picture, puzzles)) == expected
    assert solutions.count() == len(expected)
    for puzzle in puzzles[:3]:
        check(puzzle)


@given(st.lists(st.text("AB", min_size=3, max_size=3), min_size=4, max_size=4, unique=True))
def test_a_list_with_no_word_to_spare_agrees_with_brute_force(words):
    expected = sorted(fills_by_brute_force(RING.split(), words))
    assert sorted(map(picture, wordlace.fill(RING, words))) == expected


def test_a_complete_slot_stands_and_uses_up_its_word():
    assert picture(wordlace.fill("CQT\n.#.\n...", WORDS).solve()) == "CQT/U#I/PEN"
    assert wordlace.fill("POP\n.##\n.##", ["pop"]).count() == 0
    assert wordlace.fill("POP\n.##\n.##", ["pop", "pen"]).count() == 1


def test_a_finished_grid_is_its_own_fill():
    (puzzle,) = wordlace.fill("AB\nBA", WORDS)
    assert [entry.word for entry in puzzle.entries] == ["AB", "BA", "AB", "BA"]
    check(puzzle)


def test_words_that_differ_only_in_case_are_one_word():
    assert wordlace.fill("...", ["Cat", "cat", "CAT"]).count() == 1


def test_entries_keep_their_text_and_clues():
    puzzle = wordlace.fill("N......", {"New York": "A city", "Nairobi": None}).solve()
    (entry,) = wordlace.fill("NE.....", {"New York": "A city", "Nairobi": None}).solve().entries
    assert (entry.text, entry.clue, puzzle.givens) == ("New York", "A city", ((0, 0),))


def test_void_cells_of_a_grid_are_blocks():
    grid = Grid([["C", "", ""], ["", None, ""], ["", "", ""]])
    assert wordlace.fill(grid, WORDS).count() == 2


def test_a_seed_picks_a_fill_and_repeats():
    words = ["".join(word) for word in product("ABC", repeat=3)]
    fills = [wordlace.fill(RING, words, seed=seed).solve() for seed in (1, 2, 3, 4, 1)]
    assert fills[0] == fills[-1] and fills[0].seed == 1
    assert len(set(map(picture, fills))) > 1


def test_a_cell_in_no_slot_stays_empty_with_a_note(cli):
    status, out, err = cli("fill", "-", "--words", "words.txt", stdin="P..#.", files=FILES)
    assert (status, out) == (0, "PEN#.\n")
    assert "row 1, column 5" in err
    with pytest.warns(Note):
        check(wordlace.fill("P..#.", WORDS).solve())


def test_too_few_words_is_proved_without_a_search():
    words = ["".join(word) for word in product("ABC", repeat=3)]
    solutions = wordlace.fill("#".join(["..."] * 28), words)
    assert solutions.count(max_nodes=10) == 0
    assert "28 slots take 3 letters" in solutions.obstacle


@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize("slots", [28, 60])
def test_too_few_words_of_one_length_end_the_filler_too(slots, limit):
    words = ["".join(word) for length in (3, 5) for word in product("ABC", repeat=length)]
    solutions = wordlace.fill("#".join(["..."] * slots), words)
    assert solutions.solve(max_nodes=limit, timeout=20) is None
    assert f"{slots} slots take 3 letters" in solutions.obstacle


def test_a_limit_is_never_taken_for_no_fill(cli):
    with pytest.raises(GaveUp):
        wordlace.fill(RING, WORDS).solve(max_nodes=1)
    assert cli("fill", "ring.txt", "--words", "words.txt", "--max-nodes", 1, files=FILES)[:2] == (
        3,
        "",
    )


@pytest.mark.parametrize(
    ("pattern", "flags", "out"),
    [
        (".A.\n.#.\n...", [], "CAT\nU#I\nPEN\n"),
        ("-a-+\n-+-+\n---+\n++++", ["--block", "+", "--empty=-"], "CAT+\nU+I+\nPEN+\n++++\n"),
        ("_A_\n_x_\n___", ["--block", "x", "--empty", "_"], "CAT\nUxI\nPEN\n"),
        (". A .\n. # .\n. . .", [], "CAT\nU#I\nPEN\n"),
        (".A.\n.\n...", ["--block", " "], "CAT\nU  \nPEN\n"),
        (RING, ["--count"], "2\n"),
        (".A.\n.#.\n...", ["--unique"], "unique\n"),
    ],
)
def test_the_command_prints_in_the_patterns_notation(cli, pattern, flags, out):
    assert cli("fill", "-", "--words", "words.txt", *flags, stdin=pattern, files=FILES) == (
        0,
        out,
        "",
    )


@pytest.mark.parametrize(
    ("pattern", "says"),
    [
        ("..Q\n.#.\n...", "No word fits 1 Across (row 1, column 1, 3 letters): ??Q"),
        ("...\n.#Q\n...", "No word fits 2 Down (row 1, column 3, 3 letters): ?Q?"),
        ("P..\n.#.\n...", "There is no fill"),
    ],
)
def test_no_fill_says_why(cli, pattern, says):
    files = {"words.txt": "\n".join([*WORDS, "pot", "pad"])}
    status, out, err = cli("fill", "-", "--words", "words.txt", stdin=pattern, files=files)
    assert (status, out) == (1, "")
    assert says in err


def test_a_saved_fill_passes_the_check(cli, tmp_path):
    arguments = "fill", "ring.txt", "--words", "words.txt", "--title", "Ring"
    assert cli(*arguments, "-o", "fill.json", files=FILES).status == 0
    saved = (tmp_path / "fill.json").read_text()
    assert saved == cli(*arguments, "--json").out
    assert json.loads(saved)["title"] == "Ring"
    assert cli("check", "fill.json").status == 0


@pytest.mark.parametrize(
    ("grid", "words", "options", "says"),
    [
        (RING, [], {}, "no words"),
        (RING, "cat", {}, "list"),
        (RING, WORDS, {"block": "."}, "both"),
        (RING, WORDS, {"block": "##"}, "one character"),
        (RING, WORDS, {"empty": ""}, "one character"),
        ("-..\n.#.", WORDS, {}, "Row 1, column 1"),
        (".#\n#.", WORDS, {}, "no slot"),
        (7, WORDS, {}, "Grid"),
    ],
)
def test_bad_input_is_refused(grid, words, options, says):
    with pytest.raises(InputError, match=says):
        wordlace.fill(grid, words, **options)


def test_the_checker_refuses_a_repeated_word_a_lost_entry_and_a_stray_letter():
    twice = wordlace.fill("POP#POP#X", WORDS).solve()
    check(twice)
    for broken, says in [
        (replace(twice, givens=twice.givens[1:]), "POP is used 2 times"),
        (replace(twice, entries=twice.entries[1:]), "not an entry"),
        (replace(twice, givens=twice.givens[:-1]), "X at row 1, column 9"),
    ]:
        with pytest.raises(CheckFailed, match=says):
            check(broken)


def test_a_grid_is_read_in_its_own_language_and_in_any_case():
    assert picture(wordlace.fill(Grid.parse("IJ.", language="nl"), ["ijs"]).solve()) == "IJS"
    assert wordlace.fill(Grid(["c.."]), WORDS).count() == 2
    check(wordlace.fill("S K I J A S", WORDS, language="nl").solve())


def test_a_pattern_may_be_given_as_rows():
    assert wordlace.fill(["...", ".#.", "..."], ["cat", "pen", "cup", "tin"]).count() == 2


@pytest.mark.parametrize(
    ("pattern", "message"), [("mini.txt", "Use read_grid"), (["." * 400] * 400, "100,000 cells")]
)
def test_patterns_that_are_refused(pattern, message):
    with pytest.raises(InputError, match=message):
        wordlace.fill(pattern, WORDS)


def test_a_symbol_that_no_word_has_may_be_a_block():
    assert "name it with block=" in repr(wordlace.fill("..■", ["cat"]))


def test_word_lists_are_joined(cli):
    files = {"p.txt": "...\n.#.\n...", "a.txt": "cat\npen", "b.txt": "cup\ntin"}
    run = cli("fill", "p.txt", "--words", "a.txt", "--words", "b.txt", "--count", files=files)
    assert run == (0, "2\n", "")


@pytest.mark.parametrize("pattern", ["...\n. ..\n...", ". . .\n. ....\n. . .", "|A..|\n|B..|"])
def test_no_hint_names_a_flag_that_fill_lacks(cli, pattern):
    run = cli("fill", "p.txt", "--words", "w.txt", files={"p.txt": pattern, "w.txt": "cat"})
    assert run.err and "--raw" not in run.err


def test_a_numpy_seed_is_saved_as_a_number(tmp_path):
    wordlace.save(wordlace.fill("...", ["cat"], seed=np.int64(1)).solve(), tmp_path / "p.json")
    assert wordlace.read_puzzle(tmp_path / "p.json").seed == 1


@pytest.mark.parametrize("min_score", [None, 1])
def test_a_model_too_large_to_hold_is_refused(monkeypatch, min_score):
    monkeypatch.setattr(plan, "MOST_OPTIONS", 16)
    assert wordlace.fill(RING, WORDS, min_score).count() == 2
    with pytest.raises(InputError, match=r"fit the slots in 20 ways.*can hold 16"):
        wordlace.fill(RING, [*WORDS, "owl"], min_score).count()
