"""Tiny alphabets make second occurrences and nested words the rule, not the exception."""

from contextlib import suppress
from dataclasses import replace
from itertools import compress
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.harness import word_list
from tests.puzzles.wordsearch.promise import assert_kept, is_clean, layouts
from wordlace import Direction, Impossible, InputError, wordsearch
from wordlace.puzzles.building import Size
from wordlace.puzzles.wordsearch import exhaustive, packer
from wordlace.puzzles.wordsearch.draft import encoding_of
from wordlace.puzzles.wordsearch.job import Job
from wordlace.puzzles.wordsearch.packer import CROSSINGS, NO_ROOM

pytestmark = pytest.mark.filterwarnings("ignore::wordlace.Note")

seeds = st.integers(0, 99)
directions = st.lists(st.sampled_from(list(Direction)), min_size=1, unique=True)


def lists(letters, longest, most, shortest=1):
    word = st.text(letters, min_size=shortest, max_size=longest)
    return st.lists(word, min_size=1, max_size=most, unique=True)


def job_for(words, ways=tuple(Direction), avoid=(), seed=0):
    return Job(
        words=tuple(map(tuple, words)),
        directions=tuple(ways),
        message=(),
        avoided=tuple(map(tuple, avoid)),
        padding={},
        mask=None,
        seed=seed,
    )


def assert_clean_layout(layout, frame, words, ways, avoid=()):
    lines = [tuple(map(frame.cell, line)) for line in layout]
    letters = {}
    for word, line in zip(words, lines, strict=True):
        assert line in [way.line(line[0], len(word)) for way in ways]
        assert all(letters.setdefault(cell, x) == x for cell, x in zip(line, word, strict=True))
    assert set(letters) <= set(map(frame.cell, frame.cells))
    assert is_clean(letters, lines, [*words, *avoid])


@given(lists("ABC", 5, 8), lists("ABCX", 3, 3, shortest=2), directions, seeds)
def test_any_list_gets_a_puzzle_that_keeps_the_promise(words, avoid, ways, seed):
    assert_kept(wordsearch(words, avoid=avoid, directions=ways, seed=seed), words, avoid)


@given(lists("AB", 5, 4, shortest=3), st.text("ABZ", min_size=1, max_size=6), seeds)
@settings(max_examples=25)
def test_a_message_never_shows_a_word_again(words, message, seed):
    puzzle = wordsearch(words, message=message, seed=seed)
    assert_kept(puzzle, words)
    taken = {cell for entry in puzzle.entries for cell in entry.cells}
    leftover = "".join(x for cell, x in puzzle.grid.items() if cell not in taken)
    assert leftover.startswith(message)


@given(lists("ABC", 3, 4), st.integers(1, 3), st.integers(1, 3), directions)
@settings(max_examples=80)
@example(["ABC", "BCA", "CAB", "AAA"], 3, 3, [Direction.E, Direction.S])
@example(["AB", "BA"], 2, 1, list(Direction))
@example(["AB", "BA"], 3, 1, list(Direction))
def test_impossible_is_said_exactly_when_brute_force_finds_nothing(words, width, height, ways):
    every = layouts(words, width, height, ways)
    possible = any(is_clean(letters, lines, words) for letters, lines in every)
    options = {"size": (width, height), "directions": ways, "filter": False, "seed": 0}
    if possible:
        assert_kept(wordsearch(words, **options), words)
    else:
        with pytest.raises(Impossible):
            wordsearch(words, **options)


@pytest.mark.parametrize(
    "search",
    [packer.pack_briefly, exhaustive.search_briefly, lambda job, frame: packer.pack(job, frame, 5)],
    ids=["spread", "exact cover", "min-conflicts"],
)
def test_each_search_alone_gives_only_clean_layouts(search):
    found = 0
    for seed in range(60):
        random = Random(seed)
        texts = ["".join(random.choices("ABC", k=random.randint(1, 4))) for _ in range(6)]
        words, avoid = list(dict.fromkeys(texts[1:])), [texts[0] + "A"]
        ways = random.sample(list(Direction), random.randint(2, 8))
        job = job_for(words, ways, avoid, seed)
        frame = job.frame(Size(random.randint(4, 5), 4))
        with suppress(Impossible):
            if layout := search(job, frame):
                assert_clean_layout(layout, frame, words, ways, avoid)
                found += 1
    assert found >= 10


def test_the_packer_keeps_its_books():
    words = [*word_list("states"), *word_list("elements"), *word_list("greek")]
    job = job_for(words)
    search = packer.Search(job, frame := job.frame(Size(22, 22)), Random(0))
    packing, draft, codes = search.packing, search.draft, encoding_of(job).codes
    assert not packer.advance(packing, 3000, 0, 10**6)
    weights, written = dict.fromkeys(frame.cells, 0), 0
    for word in compress(range(len(words)), packing.placed):
        for k, letter in enumerate(words[word]):
            cell, written = draft.start[word] + k * draft.step[word], written + 1
            assert draft.letter_at[cell] == codes[letter]
            weights[cell] += packing.weight[word]
    assert list(packing.weight_at) == [weights.get(cell, NO_ROOM) for cell in range(frame.span)]
    assert packing.tally[CROSSINGS] == written - sum(weight > 0 for weight in weights.values())


@pytest.mark.parametrize(
    ("name", "side"),
    [
        ("states", 19),
        ("presidents", 15),
        ("elements", 16),
        ("mathematicians", 13),
        ("nato", 11),
        ("greek", 9),
        ("months", 9),
    ],
)
def test_tight_grids(name, side):
    puzzle = wordsearch(word_list(name), size=side, seed=123)
    assert (puzzle.grid.width, puzzle.grid.height) == (side, side)
    assert_kept(puzzle, word_list(name), ["ASS", "SEX", "TIT", "ANAL", "ANUS"])


@given(st.lists(st.text(min_size=1, max_size=5), min_size=1, max_size=3), seeds)
@example(["ª"], 0)
def test_any_text_gives_a_puzzle_or_a_clear_refusal(words, seed):
    try:
        puzzle = wordsearch(words, seed=seed)
    except InputError as error:
        assert "no words" in str(error)
    else:
        assert_kept(puzzle, list(dict.fromkeys(filter(None, map(puzzle.alphabet.spell, words)))))


@pytest.mark.parametrize("seed", range(3))
def test_the_packer_moves_on_when_a_finished_layout_spoils_the_message(seed):
    words = word_list("greek")
    job = replace(job_for(words, seed=seed), message=tuple("PIANDXI"))
    frame = job.frame(Size(10, 10))
    layout = packer.pack(job, frame, 25)
    lines = zip([*layout, frame.leftover(layout)], [*words, job.message], strict=True)
    letters = {frame.cell(cell): x for pair in lines for cell, x in zip(*pair, strict=False)}
    assert len(letters) == len({cell for line in layout for cell in line}) + len(job.message)
    assert is_clean(letters, [map(frame.cell, line) for line in layout], words)


def test_a_number_search_gets_padding_though_most_draws_spell_a_listed_number():
    words = [str(n) for n in Random(1).sample(range(100, 1000), 90)]
    puzzle = wordsearch(words, seed=1)
    assert_kept(puzzle, words)
    assert all(letter.isdigit() for _, letter in puzzle.grid.items())
