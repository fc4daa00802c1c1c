"""Built-in clues: when they are given, which is chosen, and that they guard no file."""

from dataclasses import replace
from functools import cache

import pytest

import wordlace
from wordlace import Alphabet, InputError
from wordlace.lexicon import MODEL_WRITTEN
from wordlace.puzzles.review import review
from wordlace.puzzles.suggestions import suggested_clues, with_suggested_clues

pytestmark = pytest.mark.filterwarnings("ignore::wordlace.Note")


@cache
def made(seed):
    return wordlace.crossword(seed=seed)


def clues(puzzle):
    return {entry.text: entry.clue for entry in puzzle.entries}


def test_a_crossword_comes_out_finished_with_one_note():
    notes = []
    with wordlace.Run(on_note=notes.append):
        puzzle = wordlace.crossword({"ocean": "My own"}, size=5, seed=1)
    assert all(clues(puzzle).values()) and clues(puzzle)["ocean"] == "My own"
    assert list(map(str, notes)) == [MODEL_WRITTEN]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_clue_is_missing_or_holds_an_answer(seed):
    assert review(made(seed)).flaws == []


def test_a_list_of_ones_own_is_clued_only_on_request():
    own = {"pattern": "...", "words": ["cat"]}
    assert clues(wordlace.crossword(**own)) == {"cat": None}
    assert clues(wordlace.crossword(**own, suggest_clues=True))["cat"]
    assert not any(clues(wordlace.crossword(size=5, seed=1, suggest_clues=False)).values())
    for build in wordlace.crisscross, wordlace.wordsearch:
        assert not any(clues(build(["cat", "tiger"], seed=1)).values())
        assert all(clues(build(["cat", "tiger"], seed=1, suggest_clues=True)).values())
    with pytest.raises(InputError, match="English only"):
        wordlace.crisscross(["Hut", "Tag"], language="de", suggest_clues=True)


def test_a_clue_that_is_used_or_tells_an_answer_is_passed_over():
    bare = wordlace.crisscross(["cat"], seed=1)
    first, second = suggested_clues("CAT", Alphabet())
    assert clues(with_suggested_clues(bare, {first})) == {"cat": second}
    assert clues(with_suggested_clues(bare, {second})) == {"cat": first}
    assert suggested_clues("CAT", Alphabet(), first.split()) == [second, first]


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.ipuz", "a.puz"])
def test_only_a_persons_clue_stops_a_file_from_being_replaced(tmp_path, name):
    for puzzle in wordlace.crisscross(topic="pets", seed=1), made(1), made(2):
        wordlace.save(puzzle, tmp_path / name)
    one, *rest = made(2).entries
    clue = next(x.clue for x in rest if x.clue not in clues(made(1)).values())
    moved = replace(made(2), entries=(replace(one, clue=clue), *rest))
    wordlace.save(moved, tmp_path / name)
    with pytest.raises(InputError, match="would be lost"):
        wordlace.save(made(1), tmp_path / name)
