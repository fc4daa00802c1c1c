import io
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from wordlace import (
    Alphabet,
    Cancelled,
    Direction,
    Fix,
    GaveUp,
    Grid,
    InputError,
    Match,
    Note,
    Run,
    Shape,
    Word,
    WordList,
    find,
)


def test_matches_are_lazy_and_can_be_read_again():
    matches = find(Grid(["AB" * 1000] * 2000), "ABAB", directions="E")
    first = Match("ABAB", ((0, 0), (0, 1), (0, 2), (0, 3)), Direction.E)
    assert list(islice(matches, 1)) == list(islice(matches, 1)) == [first]
    assert matches.count() == 999 * 2000


@pytest.mark.parametrize(
    ("grid", "words", "options", "count"),
    [
        ("NEWYORK", "New York", {}, 1),
        ("X-RAY\nXRAYS", "x-ray", {"directions": "E"}, 1),
        ("XRAYS", [Word("x-ray", "A scan"), "#"], {}, 1),
        ("RUN", ["run (v.)", "urn (n)"], {}, 1),
        ("F(N.)", "f (n.)", {"directions": "E"}, 1),
        ("CŒUR", ["coeur"], {"language": "fr"}, 1),
        ("ANO", "año", {}, 0),
        ("ANO", "año", {"alphabet": Alphabet(strip_accents=True)}, 1),
        ("FUß", ["fuss"], {}, 1),
        ("FUSS", ["fuß"], {}, 1),
        ("İKI", "ikı", {"language": "tr"}, 1),
        ("IJS\nAB", ["ijs", "js"], {"language": "nl"}, 1),
        ("IJ S\nA B", ["ijs", "js"], {}, 1),
        ("Qu I T", ["quit", "uit"], {}, 1),
        ("CATS", ["a", "at", "cat", "cats"], {"min_length": 3}, 2),
        ("CA\nST", ["a", "at", "cat", "cats"], {"min_length": 3, "paths": 4}, 2),
        ("AB\nCD", ["abd", "dba"], {"paths": 4, "directions": "E,S"}, 1),
        (Grid(["abc"]), "ABC", {}, 1),
        (Grid.parse("A B", raw=True), "a b", {}, 1),
        ("AB", [], {}, 0),
        ("...", ".#.", {}, 0),
        ("...", ["a-b", ".#", ".."], {}, 2),
        ("..कि", [".#", ". ."], {}, 1),
        (["IJS", "AB"], ["ijs", "js"], {"language": "nl"}, 1),
        ("CATS", ["at", "cats"], {"min_length": np.int64(3)}, 1),
    ],
)
@pytest.mark.filterwarnings("ignore::wordlace.Note")
def test_spelling_for_the_grid(grid, words, options, count):
    matches = find(grid, words, **options)
    assert (matches.count(), bool(matches)) == (count, count > 0)


@pytest.mark.parametrize(
    "grid",
    [
        ["a,b", "c|d"],
        ["a,b\n", "c|d\r\n"],
        [["a", ",", "b"], ["c", "|", "d"]],
        np.array(["a,b", "c|d"]),
        np.array([list("a,b"), list("c|d")]),
        np.frombuffer(b"a,bc|d", np.uint8).reshape(2, 3),
        iter(["a,b", "c|d"]),
        io.StringIO("a,b\nc|d\n"),
    ],
)
def test_a_grid_may_be_given_as_rows(grid):
    assert [match.cells for match in find(grid, "A,B")] == [((0, 0), (0, 1), (0, 2))]


@pytest.mark.parametrize("rows", [["ab", "cd"], np.frombuffer(b"abcd", np.uint8).reshape(2, 2)])
def test_clean_rows_are_the_same_grid_as_their_text(rows):
    assert find(rows, "a").grid == Grid(["AB", "CD"])


@pytest.mark.parametrize(
    ("grid", "words", "message"),
    [
        (Path("grid"), "a", "Use read_grid"),
        ("grid.txt", "a", "Use read_grid"),
        (["AB\nCD", "", "EF"], "a", "Row 2 has 0"),
        (["AB", "CD", list("E")], "a", "Row 3 has 1"),
        (b"AB", "a", "not bytes"),
        ({"AB", "CD"}, "a", "rows in order"),
        (np.eye(2), "1", "astype"),
        ("XMAS", Grid(["XMAS"]), "grid comes first"),
    ],
)
def test_what_is_no_grid(grid, words, message):
    with pytest.raises(InputError, match=message):
        find(grid, words)


@pytest.mark.parametrize(
    "word",
    ["X.AS", "X?AS", "XMA?", "X*", "XM/AS", "XM\nAS", "C[AU]T", "C(A|U)T", "^XM", "XM+", "X{2}"],
)
@pytest.mark.parametrize("others", [[], ["lion"]])
def test_a_pattern_is_never_matched_without_its_marks(word, others):
    with pytest.warns(Note, match="use a shape"):
        matches = find(["XMASCAUT", "XASXMAXM"], [word, *others])
    assert matches.count() == 0 and matches.missing() == [word, *others]


@pytest.mark.parametrize("word", ["XX.", "xx.", ".XX", "X.X", "XX-", "XX_", "XX#", Word("X.X")])
@pytest.mark.parametrize("paths", [None, 8])
def test_a_symbol_that_the_grid_lacks_matches_nothing(word, paths):
    with pytest.warns(Note, match="cannot match"):
        assert find(["XXO", "OOX", "XOO"], [word], paths=paths).count() == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "word",
    ["Mr.", "U.S.A.", "Ph.D.", "St. Louis", "Why?", "x-ray\n", Word("etc."), Word("AC/DC")],
)
def test_punctuation_is_dropped(word):
    assert find("MRUSAPHDSTLOUISWHYXRAYETCACDC", [word], directions="E").count() == 1


@pytest.mark.filterwarnings("error")
def test_prose_and_the_marks_of_the_grid_get_no_note():
    find(
        "C+", ["C++", "go (v.)", "U.S.A.", "Paris, Texas", "Mr. O'Neil-Smith", "Guess who?", "R&B"]
    )


@pytest.mark.parametrize(
    ("sought", "noted"), [("lion,bear", "one by one"), (Shape.parse("X?AS"), "wildcard=")]
)
def test_a_list_in_one_word_and_an_unknown_wildcard_get_a_note(sought, noted):
    with pytest.warns(Note, match=noted):
        find("XMAS", sought)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("gap", [" ", "  ", "\t", ",", ", ", " | "])
@pytest.mark.parametrize("last", ["g", "Qu"])
def test_separated_rows_are_the_same_grid_as_their_text(gap, last):
    rows = [gap.join("cat"), gap.join(["d", "o", last])]
    assert find(rows, "cat").count() == 1
    assert find(rows, "cat").grid == Grid.parse("\n".join(rows))


@pytest.mark.parametrize("rows", [["#  #", "#  #"], [" # #", "# # "], ["A B", "CDE"]])
def test_spaces_in_a_picture_are_cells(rows):
    assert find(rows, "A").grid == Grid(rows)


MAP = ["Sabq", "abcs", "accE"]


@pytest.mark.parametrize(
    "grid",
    [
        MAP,
        MAP[::-1],
        "\n".join(MAP[::-1]),
        "\n".join(map(" ".join, MAP)),
        [" ".join(row) for row in MAP],
        [list(row) for row in MAP],
        Grid(MAP),
        Grid.parse("\n".join(MAP), raw=True),
    ],
)
def test_a_letter_in_both_cases_needs_a_choice(grid):
    for sought in ("S", "Sab", ["ab", "cs"], Shape.parse("s")):
        with pytest.raises(InputError, match="both 'S' and 's'"):
            find(grid, sought)
    assert find(grid, "S", ignore_case=True).count() == 2
    assert find(grid, "E").count() == 1


def test_plain_and_listed_words_ignore_the_cases_of_an_answer_key():
    assert find("lioNX\nLOOwl", ["lion", Word("OWL")], directions="E").count() == 2


@pytest.mark.filterwarnings("ignore::wordlace.Note")
@pytest.mark.parametrize(
    "grid", ["Tuba\nUtah", "Qu T\nU Th", "Try us\n\ntuba\nutah", ["Tut", "Ubu"]]
)
def test_capitals_that_only_start_a_row_a_tile_or_a_title_need_none(grid):
    assert find(grid, ["tu", "ut"])


@pytest.mark.filterwarnings("error")
def test_matches_say_what_they_are_without_searching():
    assert "of 'St. Louis?' in a 3x2 grid" in repr(find("ABC\nDEF", "St. Louis?"))
    assert "of the shape A./.B in" in repr(find("AB", Shape.parse("A./.B")))


def test_every_orientation_has_its_name():
    shape = Shape.parse("AB/C.")
    names = {
        "AB\nCX": "as given",
        "CA\nXB": "turned 90",
        "BA\nXC": "mirrored",
        "AC\nBX": "mirrored, turned 270",
    }
    assert {grid: next(iter(find(grid, shape))).orientation for grid in names} == names


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (7, {}, "list of words"),
        (["a", None], {}, "None is not a word"),
        (" ", {}, "No word has any letters"),
        (["b", "a" * 1001], {"paths": 8}, "limit for a word"),
        ("a", {"wrap": True}, "not a way to wrap"),
        ("a", {"paths": 6}, "4 or 8"),
        ("a", {"paths": 4, "directions": "SE"}, "diagonal"),
        ("a", {"directions": 3}, "not a direction"),
        ("a", {"orientations": "fixed"}, "for a shape"),
        ("a", {"min_length": 0}, "min_length"),
        ("a", {"timeout": 0}, "timeout"),
        ("a", {"language": "tr"}, "another alphabet"),
        (Shape.parse("A"), {"paths": 8}, "for words"),
        (Shape.parse("A"), {"orientations": "some"}, "rotations"),
    ],
)
@pytest.mark.filterwarnings("ignore::wordlace.Note")
def test_bad_arguments(words, options, message):
    with pytest.raises(InputError, match=message):
        find(Grid.parse("AB"), words, **options)


def test_limits_give_up_and_do_not_answer(monkeypatch):
    board, word = Grid(["A" * 6] * 6), "A" * 30
    with pytest.raises(GaveUp, match="timeout="):
        find(board, word, paths=8, timeout=1e-9).count()
    monkeypatch.setattr("wordlace.matching.trie.MOST_PATHS", 100)
    with pytest.raises(GaveUp, match="paths"):
        find(board, word, paths=8).count()


@pytest.mark.parametrize(
    ("words", "options"),
    [("AB", {}), (Shape.parse("AB"), {}), ("AC", {"paths": 4}), ([f"A{k}" for k in range(99)], {})],
)
def test_a_search_reports_to_its_run_and_is_cancelled_with_it(words, options, monkeypatch):
    monkeypatch.setattr("wordlace.matching.planes.BANDS_IN_A_TASK", 1)
    reports = []
    with Run(on_progress=lambda status: (reports.append(status), run.cancel())) as run:
        matches = find(Grid(["AC" * 500] * 2000), words, **options)
    with pytest.raises(Cancelled):
        matches.count()
    assert len(reports) == 1 and 0 < reports[0].fraction < 1


def test_a_listing_stops_at_the_next_match():
    with Run() as run:
        stream = iter(find("AAAA", Shape.parse("AA")))
    next(stream)
    run.cancel()
    with pytest.raises(Cancelled):
        next(stream)


def test_a_word_that_differs_only_in_accents_gets_one_note_with_a_fix():
    notes = []
    with Run(on_note=notes.append):
        matches = find("CAFE", ["café", "thé"], directions=iter("E"))
    assert matches.missing() == matches.missing() == ["café", "thé"]
    assert [note.fixes for note in notes] == [(Fix("strip_accents", True),)]


def test_text_that_is_searched_again_gives_the_same_answers_and_notes():
    notes = []
    with Run(on_note=notes.append):
        for _ in range(2):
            assert find("XRAY\nABCD", "x-ray").count() == 1
            assert find("XRAY\nAB#D", "b#").count() == 1 and not notes
        for _ in range(2):
            assert find("XRAY\nABCD", "b#").count() == 0
            matches = find("xray\nabcd", ["ray", "RAY", "emu"])
            assert (matches.missing(), matches.leftover()) == (["emu"], "XABCD")
            assert find("xray\nabcd", "ray").grid == Grid(["XRAY", "ABCD"])
            with pytest.raises(InputError, match="both"):
                find("xray\naXcd", "X")
    assert len(notes) == 4


@pytest.mark.parametrize(
    ("height", "width"), [(2**14, 1), (2**14 + 1, 1), (1, 2**15 - 1), (2, 2**14 - 1), (180, 181)]
)
@pytest.mark.parametrize("length", [2, 511, 512, 513])
def test_the_largest_texts_and_words_that_are_counted_in_one_call(height, width, length):
    text, word = ("A" * width + "\n") * height, "A" * length
    rows, columns = max(0, height - length + 1), max(0, width - length + 1)
    assert find(text, word).count() == height * columns + width * rows + 2 * rows * columns


@pytest.mark.parametrize(
    ("text", "words", "count", "noted"),
    [
        ("CAT\nDOG\n", ["cat", "CAT"], 1, "a repeat"),
        ("CAT\nDOG\n", ["cat", ""], 1, "no letters"),
        ("CAT\nDOG\n", ["cat\ndog", "cat"], 1, "cannot match"),
        ("2x2\nA22\n", "22", 0, None),
        ("2\nA\nB\n", "2", 0, "skipped '2'"),
    ],
)
def test_a_small_text_gets_the_answers_and_notes_of_its_grid(text, words, count, noted):
    def outcome(**rules):
        notes = []
        with Run(on_note=notes.append):
            try:
                return find(text, words, **rules).count(), list(map(str, notes))
            except InputError as error:
                return 0, [str(error)]

    assert outcome() == outcome(timeout=60)
    assert not noted or (outcome()[0] == count and noted in outcome()[1][0])


def test_a_small_search_keeps_its_words_and_heeds_its_run():
    words = ["cat", "emu"]
    matches = find("CAT\nDOG\n", words)
    words[:] = ["dog"]
    with Run() as run:
        run.cancel()
        assert matches.words() == {"CAT": "cat", "EMU": "emu"}
        with pytest.raises(Cancelled):
            find("CAT\nDOG\n", words)
    assert (matches.found(), matches.missing()) == (["cat"], ["emu"])


def test_threads_count_small_texts_at_once():
    def count(side):
        return {find(("AB" * side + "\n") * 80, "AB").count() for _ in range(50)}

    with ThreadPoolExecutor(4) as pool:
        counts = list(pool.map(count, range(70, 90)))
    assert counts == [{(2 * side - 1) * (80 + 2 * 79)} for side in range(70, 90)]


def test_found_words_are_named_once_as_they_were_typed():
    words = WordList([*(f"w{k}" for k in range(200)), "Toe", "tot", "TOE", "too", "o"])
    assert find("TO\nEO", words, paths=8, min_length=3).found() == ["Toe", "too"]


def test_a_sharp_s_is_two_letters_after_a_grid_of_its_size_that_had_none():
    assert [find(grid, "fuss").count() for grid in ("FUS", "FUß", "FUÉ", "FUß")] == [0, 1, 0, 1]


def test_a_word_list_that_changes_is_prepared_again():
    words = WordList(["cat"])
    counts = [find("CAT\nDOG", words).count()]
    for change in (lambda: words.append(Word("dog")), words.pop, words.clear):
        change()
        counts.append(find("CAT\nDOG", words).count())
    assert counts == [1, 2, 1, 0]
