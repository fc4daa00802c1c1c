from dataclasses import replace
from functools import cache
from itertools import permutations
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordlace
from wordlace import Alphabet, CheckFailed, InputError
from wordlace.lexicon.headwords import headword
from wordlace.puzzles.codeword.starters import Decoder, needed_starters
from wordlace.puzzles.fill.dictionary import Dictionary
from wordlace.puzzles.fill.vocabulary import built_in

WORDS = st.lists(st.text("ABCDE", min_size=2, max_size=3), min_size=1, max_size=40, unique=True)


@cache
def made():
    return wordlace.codeword(["giraffe", "zebra"], seed=7, effort="first")


def starters_of(puzzle):
    return {puzzle.grid[cell] for cell in puzzle.givens}


def readings(entries, words, starters):
    """By brute force: how many ways there are to read the entries' letters."""
    used = sorted(set("".join(entries)))
    ways = (dict(zip(used, way, strict=True)) for way in permutations("ABCDE", len(used)))
    return sum(
        all(way[x] == x for x in starters)
        and all("".join(map(way.get, entry)) in {*words, *entries} for entry in entries)
        for way in ways
    )


@given(WORDS, WORDS)
def test_starters_leave_one_reading_and_none_is_needless(words, entries):
    entries = entries[:4]
    starters = needed_starters(list(map(tuple, entries)), Dictionary(words, None, Alphabet()))
    assert readings(entries, words, starters) == 1
    for spared in starters:
        assert readings(entries, words, set(starters) - {spared}) > 1


@given(WORDS, WORDS, WORDS)
def test_a_rival_may_take_its_words_from_either_dictionary(listed, known, entries):
    entries, dictionaries = entries[:4], (Dictionary(x, None, Alphabet()) for x in (listed, known))
    starters = needed_starters(list(map(tuple, entries)), *dictionaries)
    assert readings(entries, [*listed, *known], starters) == 1


def test_a_codeword_from_a_list_is_proved_against_the_language_too(monkeypatch):
    proved = []

    def record(entries, *dictionaries):
        proved.extend(dictionaries)
        return needed_starters(entries, *dictionaries)

    monkeypatch.setattr("wordlace.puzzles.codeword.starters.needed_starters", record)
    english = built_in(Alphabet(), plain=True)
    words = [english.word(n) for n in (english.scores >= 45).nonzero()[0].tolist()]
    puzzle = wordlace.codeword(words=words, seed=1, effort="first")
    assert english in proved
    assert not Decoder([x.letters for x in puzzle.entries], english).misread(starters_of(puzzle))


def test_a_codeword_has_its_themes_every_letter_and_one_solution():
    puzzle, starters = made(), starters_of(made())
    assert {"giraffe", "zebra"} <= {entry.text for entry in puzzle.entries}
    assert sorted(puzzle.code) == list(ascii_uppercase) != list(puzzle.code)
    decoder = Decoder([entry.letters for entry in puzzle.entries], built_in(Alphabet(), plain=True))
    assert starters and len(puzzle.givens) >= 3 * len(starters)
    assert not decoder.misread(starters)
    assert all(decoder.misread(starters - {letter}) for letter in starters)


def test_its_words_are_familiar_and_none_is_a_name():
    listed = [headword(entry.text, "US") for entry in made().entries]
    assert all(x.score >= 45 and x.text.isalpha() and "name" not in x.marks for x in listed)


def test_more_starters_may_be_asked_for_and_the_file_keeps_the_code(tmp_path):
    easier = wordlace.codeword(["giraffe", "zebra"], seed=7, effort="first", starters=4)
    assert easier.grid == made().grid
    assert len(starters_of(easier)) == 4 and starters_of(easier) > starters_of(made())
    wordlace.save(easier, tmp_path / "c.json")
    assert wordlace.read_puzzle(tmp_path / "c.json") == easier


def test_the_checker_rejects_each_kind_of_damage():
    puzzle, code = made(), made().code
    an_e = next(cell for cell, letter in puzzle.grid.items() if letter == "E")
    for damaged, says in [
        (replace(puzzle, code=code[1:]), f"{code[0]} is in the grid, but has no number"),
        (replace(puzzle, code=(*code, "A")), "A has 2 numbers"),
        (replace(puzzle, code=(*code, "Ж")), "Ж has a number, but is not in the grid"),
        (replace(puzzle, givens=(an_e,)), "E is a starter, but not all"),
        (replace(puzzle, entries=puzzle.entries[1:]), "is not an entry"),
    ]:
        with pytest.raises(CheckFailed, match=says):
            wordlace.check(damaged)


@pytest.mark.parametrize(
    ("options", "says"), [({"size": 7}, "9 to 23"), ({"starters": -1}, "from 0 up")]
)
def test_bad_options_are_refused(options, says):
    with pytest.raises(InputError, match=says):
        wordlace.codeword(**options)


def test_a_class_set_says_that_levels_do_nothing():
    with pytest.warns(wordlace.Note, match="Levels do nothing to a codeword"):
        wordlace.class_set([], kind="codeword", pupils={"Ann": "easy"}, effort="first", seed=0)
