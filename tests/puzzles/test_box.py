import json
import subprocess
import sys
from dataclasses import replace
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wordlace
from wordlace import CheckFailed, Entry, GaveUp, Grid, InputError, Puzzle
from wordlace.cover import Problem
from wordlace.puzzles.check import check

MODELS = ["colors", "exclusion"]
RING = ["CAT", "PEN", "CUP", "TIN"]


def picture(puzzle):
    return "/".join("".join(letter or "." for letter in row) for row in puzzle.grid.rows)


def pictures_by_brute_force(words, any_side):
    """Slide the words over a sheet of paper, and keep each picture in which they agree."""
    orders = (
        permutations(words)
        if any_side
        else (a + d for a, d in product(permutations(words[:2]), permutations(words[2:])))
    )
    found = set()
    for top, bottom, left, right in set(orders):
        for width, height in product(range(2, len(top)), range(2, len(left))):
            shifts = product(
                range(len(top) - width),
                range(len(bottom) - width),
                range(len(left) - height),
                range(len(right) - height),
            )
            for t, b, le, ri in shifts:
                written = [((0, k - t), x) for k, x in enumerate(top)]
                written += [((height, k - b), x) for k, x in enumerate(bottom)]
                written += [((k - le, 0), x) for k, x in enumerate(left)]
                written += [((k - ri, width), x) for k, x in enumerate(right)]
                paper = dict(written)
                if all(paper[cell] == x for cell, x in written):
                    rows, columns = (range(min(k), max(k) + 1) for k in zip(*paper, strict=True))
                    found.add(
                        "/".join("".join(paper.get((r, c), ".") for c in columns) for r in rows)
                    )
    return found


@st.composite
def four_words(draw):
    pool = draw(st.lists(st.text("AAB", min_size=3, max_size=5), min_size=1, max_size=5))
    return tuple(draw(st.sampled_from(pool)) for _ in range(4))


@pytest.mark.parametrize("model", MODELS)
@settings(max_examples=40)
@given(words=four_words(), any_side=st.booleans())
def test_each_model_draws_the_pictures_that_brute_force_does(model, words, any_side):
    solutions = wordlace.box(*words, model=model, any_side=any_side)
    puzzles = list(solutions)
    assert sorted(map(picture, puzzles)) == sorted(pictures_by_brute_force(words, any_side))
    assert solutions.count() == len(puzzles)
    for puzzle in puzzles[:5]:
        check(puzzle)
        assert sorted(entry.text for entry in puzzle.entries) == sorted(words)


@pytest.mark.parametrize("model", MODELS)
def test_a_word_given_both_across_and_down_runs_once_each_way(model):
    words = ("ABA", "ACA", "ABA", "ACA")
    assert wordlace.box(*words, model=model).count() == 4
    assert wordlace.box(*words, model=model, any_side=True).count() == 6


@pytest.mark.parametrize("model", MODELS)
def test_equal_words_count_each_picture_once(model):
    assert wordlace.box(*["A" * 12] * 4, model=model).count() == 148225


@settings(max_examples=150)
@given(
    st.lists(st.text("EEETTAONS", min_size=3, max_size=9), min_size=4, max_size=4), st.booleans()
)
def test_the_placements_that_are_left_out_are_in_no_solution(words, any_side):
    boxes = wordlace.box(*words, any_side=any_side)
    whole = boxes.solutions(forbid=[])  # A search that names labels takes the whole model.
    assert sorted(map(picture, boxes)) == sorted(map(picture, whole))


def test_a_checkpoint_is_of_the_whole_model(tmp_path):
    """The fingerprint is the one that the first release wrote for these words."""
    boxes = wordlace.box("letter", "better", "teeter", "settle")
    assert boxes.count(checkpoint=tmp_path / "c.json") == boxes.count() == 12
    assert "bb5579f2a847059a2fd7e37d3bc364ba" in (tmp_path / "c.json").read_text()


def test_the_colors_model_has_six_secondary_items_and_no_exclusions():
    assert tuple(wordlace.box(*RING).size) == (8, 6, 8, 0)


def test_exclusions_join_only_facts_that_can_occur():
    # Each corner has two letters across and two down, of which one pair agrees. All sides are 3.
    assert wordlace.box(*RING, model="exclusion").size.exclusions == 4 * 3


def test_the_view_is_lazy_and_repeatable():
    solutions = wordlace.box(*["A" * 12] * 4)
    assert picture(next(iter(solutions))) == picture(next(iter(solutions)))
    assert solutions and not solutions.is_unique()
    assert len(list(solutions.solutions(at_most=3))) == solutions.count(at_most=3) == 3
    with pytest.raises(GaveUp):
        solutions.count(max_nodes=5)


def test_stating_a_long_box_can_be_cancelled(monkeypatch):
    added = []
    with wordlace.Run() as run, pytest.raises(wordlace.Cancelled):
        monkeypatch.setattr(Problem, "add", lambda *_, **__: added.append(run.cancel()))
        wordlace.box(*["A" * 200] * 4).count()
    assert 0 < len(added) < 200


def test_a_short_word_is_no_solution_and_says_why():
    solutions = wordlace.box("AT", *RING[1:])
    assert not solutions and solutions.solve() is None
    assert "AT is too short" in solutions.obstacle


def test_entries_keep_the_text_as_typed():
    puzzle = wordlace.box("c-a-t", "Pen", "cup", "T I N", title="Ring").solve()
    assert [entry.text for entry in puzzle.entries] == ["c-a-t", "Pen", "cup", "T I N"]
    assert (picture(puzzle), puzzle.title) == ("CAT/U.I/PEN", "Ring")


@pytest.mark.parametrize(
    ("words", "options"),
    [
        (["", *RING[1:]], {}),
        ([7, *RING[1:]], {}),
        (["?!", *RING[1:]], {}),
        (RING, {"model": "x"}),
        (["A" * 101] * 4, {"model": "exclusion"}),
    ],
)
def test_bad_input_is_refused(words, options):
    with pytest.raises(InputError):
        wordlace.box(*words, **options)


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "out"),
    [
        (RING, "", 0, "CAT\nU.I\nPEN\n"),
        ([], "cat\r\npen\r\n\r\ncup\r\ntin", 0, "CAT\nU.I\nPEN\n"),
        (["-"], "cat pen cup tin\n", 0, "CAT\nU.I\nPEN\n"),
        ([*RING, "--count"], "", 0, "1\n"),
        ([*RING, "--unique"], "", 0, "unique\n"),
        ([*RING, "--any-side"], "", 0, "2\n"),
        ([*RING, "--any-side", "--json"], "", 0, '{"count": 2}\n'),
        (["CAT", "PEN", "CUP", "TIP"], "", 1, "0\n"),
        (["CAT", "PEN", "CUP", "TIP", "--all"], "", 1, ""),
        (["ijs", "ijs", "ijs", "ijs", "--language", "nl"], "", 1, "0\n"),
        (["ijsij"] * 4 + ["--language", "nl"], "", 0, "IJ S IJ\nS . S\nIJ S IJ\n"),
    ],
)
def test_the_command(cli, arguments, stdin, status, out):
    assert cli("box", *arguments, stdin=stdin)[:2] == (status, out)


def test_all_draws_every_solution(cli):
    drawn = cli("box", *RING, "--any-side", "--all").out.strip().split("\n\n")
    assert sorted(drawn) == ["CAT\nU.I\nPEN", "CUP\nA.E\nTIN"]
    document = json.loads(cli("box", *RING, "--any-side", "--all", "--json").out)
    assert [document["count"], *(s["kind"] for s in document["solutions"])] == [2, "box", "box"]


def test_a_saved_box_is_the_printed_json_and_passes_the_check(cli, tmp_path):
    assert cli("box", *RING, "-o", "box.json").status == 0
    assert (tmp_path / "box.json").read_text() == cli("box", *RING, "--json").out
    assert cli("check", "box.json").status == 0


def test_saving_one_of_several_says_so(cli):
    assert "one of 2" in cli("box", *RING, "--any-side", "-o", "box.json").err


@pytest.mark.parametrize(
    ("arguments", "stdin", "says"),
    [
        (RING[:3], "", "four words, but got 3"),
        ([], "a\nb\nc\nd\ne\n", "standard input: A box needs four words, but got 5"),
        ([], "", "empty"),
        ([*RING, "--all", "-o", "box.json"], "", "-o saves one puzzle"),
    ],
)
def test_the_command_names_bad_input(cli, arguments, stdin, says):
    status, out, err = cli("box", *arguments, stdin=stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


@pytest.mark.parametrize("model", MODELS)
def test_a_small_box_loads_nothing_heavy(model):
    script = (
        f"import sys; from wordlace.cli import main; main({['box', *RING, '--model', model]});"
        "print({'tqdm', 'fpdf'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def hand_made(rows, *slots):
    grid = Grid([None if x == "." else x for x in row] for row in rows.split("/"))
    entries = []
    for direction, start, word in slots:
        cells = wordlace.Direction[direction].line(start, len(word))
        entries.append(Entry(word, tuple(word), cells))
    return Puzzle(kind="box", grid=grid, entries=tuple(entries))


SIDES = [("E", (0, 0), "CAT"), ("E", (2, 0), "PEN"), ("S", (0, 0), "CUP"), ("S", (0, 2), "TIN")]


@pytest.mark.parametrize(
    ("puzzle", "says"),
    [
        (hand_made("CAT/U.I/PEN", *SIDES[:3]), "this has 2 and 1"),
        (hand_made("CAT.X/U.I../PEN..", *SIDES), "X at row 1, column 5"),
        (hand_made("CATS/U.I./PEN.", *SIDES), "CATS"),
        (
            hand_made("CAT./U.I./P.../E.../TRAP", SIDES[0], ("E", (4, 0), "TRAP"),
                      ("S", (0, 0), "CUPET"), ("S", (0, 2), "TI")),
            "TRAP does not cross TI",
        ),
        (
            hand_made("AB/CD", ("E", (0, 0), "AB"), ("E", (1, 0), "CD"),
                      ("S", (0, 0), "AC"), ("S", (0, 1), "BD")),
            "no gap",
        ),
        (replace(hand_made("CAT/U.I/PEN"), entries=()), "no words"),
    ],
)  # fmt: skip
def test_the_checker_names_each_broken_rule(puzzle, says):
    with pytest.raises(CheckFailed, match=says):
        check(puzzle)
