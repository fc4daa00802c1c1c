"""Every kind of search, by every engine, against a search that tries each cell in turn."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace import Direction, Grid, Shape, WordList, find
from wordlace.matching.search import Query

pytestmark = pytest.mark.filterwarnings("ignore::wordlace.Note")

ENGINES = {
    "planes": {"search._suits_planes": lambda *_: True},
    "trie": {"search._suits_planes": lambda *_: False},
}
THIN_BANDS = {"planes.BAND": 1, "planes.BANDS_IN_A_TASK": 2, "planes.MOST_PLANE_WORDS": 1}

wraps = st.sampled_from([None, "horizontal", "vertical", "both"])
directions = st.just(list(Direction)) | st.lists(st.sampled_from(Direction), min_size=1)
alphabets = st.sampled_from(["A", "AB", "AB", "AB#", "AЖ", ["A", "कि"]])
voids = st.sampled_from([[], [None]])
habits = st.tuples(st.sampled_from(["\n", "\r\n"]), st.sampled_from([str.upper, str.lower]))


@contextmanager
def engine(name, thin):
    with ExitStack() as stack:
        stack.enter_context(patch("wordlace.matching.search._kept_query", Query))
        for setting, value in (ENGINES[name] | (THIN_BANDS if thin else {})).items():
            stack.enter_context(patch(f"wordlace.matching.{setting}", value))
        yield


@st.composite
def rectangles(draw, cells, height, width):
    size = draw(st.integers(1, width))
    row = st.lists(st.sampled_from(cells), min_size=size, max_size=size)
    return draw(st.lists(row, min_size=1, max_size=height))


@st.composite
def word_searches(draw, height=12, width=6, longest=5):
    letters = list(draw(alphabets))
    rows = draw(rectangles(letters * 4 + draw(voids), height, width))
    present = [x for x in letters if x != "#" or any(x in row for row in rows)]
    word = st.lists(st.sampled_from(present), min_size=1, max_size=longest).map("".join)
    return rows, draw(st.lists(word, min_size=1, max_size=5))


@st.composite
def shape_searches(draw):
    letters = list(draw(alphabets))
    picture = draw(rectangles([*letters, "."], 3, 3).filter(lambda p: set().union(*p) != {"."}))
    return draw(rectangles(letters * 4 + draw(voids), 12, 6)), picture


def grid_of(rows, habit):
    """Where a text can give the grid, it does, and the search is then made in its bytes."""
    ending, case = habit
    if all(cell and cell.isascii() for row in rows for cell in row):
        return Grid.parse(case(ending.join(map("".join, rows))))
    return Grid(rows)


def place(rows, cell, wrap):
    """The cell that a position stands for, or None if it is off the grid."""
    r = cell[0] % len(rows) if wrap in ("vertical", "both") else cell[0]
    c = cell[1] % len(rows[0]) if wrap in ("horizontal", "both") else cell[1]
    return (r, c) if 0 <= r < len(rows) and 0 <= c < len(rows[0]) else None


def cells_of(rows):
    return product(range(len(rows)), range(len(rows[0])))


def spelled(rows, cells):
    return "".join(rows[r][c] or "?" for r, c in cells)


def walks(rows, word, path, steps, wrap):
    if spelled(rows, path) == word:
        yield frozenset(path)
    elif word.startswith(spelled(rows, path)):
        for down, right in steps:
            cell = place(rows, (path[-1][0] + down, path[-1][1] + right), wrap)
            if cell and cell not in path:
                yield from walks(rows, word, [*path, cell], steps, wrap)


def brute_words(rows, words, gaits, wrap):
    return {
        (word, cells)
        for word, start, steps in product(words, cells_of(rows), gaits)
        for cells in walks(rows, word, [start], steps, wrap)
    }


def turned(rows):
    return [list(row) for row in zip(*rows[::-1], strict=True)]


def brute_shape(rows, picture, how_many, wrap):
    pictures = []
    for start in picture, [row[::-1] for row in picture]:
        pictures += [start, turned(start), turned(turned(start)), turned(turned(turned(start)))]
    for p, (top, left) in product(pictures[:how_many], cells_of(rows)):
        under = {(r, c): place(rows, (top + r, left + c), wrap) for r, c in cells_of(p)}
        if None not in under.values() and len(set(under.values())) == len(under):
            wanted = {under[r, c]: p[r][c] for r, c in under if p[r][c] != "."}
            if all(rows[r][c] == letter for (r, c), letter in wanted.items()):
                yield frozenset(wanted)


def assert_same(matches, rows, words, expected):
    listed = list(matches)
    assert Counter((m.word, frozenset(m.cells)) for m in listed) == Counter(expected)
    assert all(spelled(rows, match.cells) == match.word for match in listed)
    assert matches.count() == len(expected)
    found = {word for word, _ in expected}
    assert matches.missing() == [word for word in dict.fromkeys(words) if word not in found]
    assert matches.found() == [word for word in dict.fromkeys(words) if word in found]
    used = {cell for _, cells in expected for cell in cells}
    unused = [cell for cell in cells_of(rows) if cell not in used]
    assert matches.leftover() == spelled(rows, unused).replace("?", "")
    assert set(zip(*matches.mask().nonzero(), strict=True)) == used


@pytest.mark.parametrize("name", ENGINES)
@settings(max_examples=100)
@given(word_searches(), directions, wraps, st.booleans(), habits)
def test_lines(name, search, chosen, wrap, thin, habit):
    rows, words = search
    expected = brute_words(rows, words, [[d.value] for d in chosen], wrap)
    with engine(name, thin):
        matches = find(grid_of(rows, habit), words, directions=chosen, wrap=wrap)
        assert_same(matches, rows, words, expected)
        for match in matches:
            assert match.direction in chosen
            line = match.direction.line(match.cells[0], len(match.cells))
            assert match.cells == tuple(place(rows, cell, wrap) for cell in line)


@settings(max_examples=200)
@given(
    st.sampled_from(["A", "AB", "ABC", "AB1", "AQ1#"]).flatmap(lambda x: rectangles(x, 14, 14)),
    st.lists(st.text("ABQ1", min_size=1, max_size=5), min_size=1, max_size=5, unique=True),
    habits,
)
def test_a_small_text_that_is_counted_in_one_call(rows, words, habit):
    ending, case = habit
    rows[0][0] = "A"  # A number there could give the grid's size.
    text = case("".join("".join(row) + ending for row in rows))
    expected = brute_words(rows, words, [[d.value] for d in Direction], None)
    with patch("wordlace.matching.search._query_for", None):
        matches = find(text, words)
        assert (matches.count(), bool(matches)) == (len(expected), bool(expected))
        assert find(text, words[0].lower()).count() == sum(x == words[0] for x, _ in expected)
    assert_same(matches, rows, words, expected)


@given(st.lists(word_searches(height=3, width=3), min_size=2, max_size=4), st.booleans())
def test_a_list_that_was_prepared_for_other_grids(searches, is_kept_by_itself):
    words = [word for word in searches[0][1] if "#" not in word] or ["A"]
    given = WordList(words) if is_kept_by_itself else words
    for rows, _ in searches * 2:
        expected = brute_words(rows, words, [[d.value] for d in Direction], None)
        assert_same(find(grid_of(rows, ("\n", str.upper)), given), rows, words, expected)


@settings(max_examples=100)
@given(
    shape_searches(), st.sampled_from(["all", "rotations", "fixed"]), wraps, st.booleans(), habits
)
def test_shapes(search, orientations, wrap, thin, habit):
    rows, picture = search
    how_many = {"all": 8, "rotations": 4, "fixed": 1}[orientations]
    expected = set(brute_shape(rows, picture, how_many, wrap))
    shape = Shape.parse("/".join(map("".join, picture)))
    with engine("planes", thin):
        matches = find(grid_of(rows, habit), shape, orientations=orientations, wrap=wrap)
        assert Counter(frozenset(match.cells) for match in matches) == Counter(expected)
        assert matches.count() == len(expected)
        assert set(zip(*matches.mask().nonzero(), strict=True)) == set().union(*expected)


@given(word_searches(height=4, width=4, longest=4), st.sampled_from([4, 8]), wraps, habits)
def test_paths(search, paths, wrap, habit):
    rows, words = search
    steps = [d.value for d in Direction if paths == 8 or len(d.name) == 1]
    matches = find(grid_of(rows, habit), words, paths=paths, wrap=wrap)
    assert_same(matches, rows, words, brute_words(rows, words, [steps], wrap))


@pytest.mark.parametrize("board", ["AAAA/AAAA/AAAA", "AAAA/ABAA/AAAB"])
def test_paths_on_a_board_that_can_be_walked_in_very_many_orders(board):
    rows, words = [list(row) for row in board.split("/")], ["A" * 8, "AAAABAAA", "AA"]
    expected = brute_words(rows, words, [[d.value for d in Direction]], None)
    assert_same(find(Grid(rows), words, paths=8), rows, words, expected)


def test_more_matches_than_the_walk_lists_or_remembers_at_once():
    rows = [["AB"[(r * 37 + c) ** 3 % 13 % 2] for c in range(60)] for r in range(60)]
    expected = brute_words(rows, ["ABA", "AAB"], [[d.value for d in Direction][::2]], None)
    assert len(expected) > 5000
    assert_same(find(Grid(rows), ["ABA", "AAB"], paths=4), rows, ["ABA", "AAB"], expected)


@given(rectangles(["Q", "U", "QU", "I", "UIQ"], 3, 4), st.sampled_from([None, 8]), wraps)
def test_tiles_with_a_whole_dictionary(rows, paths, wrap):
    words = ["".join(word) for size in range(1, 5) for word in product("QUI", repeat=size)]
    steps = [d.value for d in Direction]
    expected = brute_words(rows, words, [steps] if paths else [[step] for step in steps], wrap)
    assert_same(find(Grid(rows), words, paths=paths, wrap=wrap), rows, words, expected)


@given(
    word_searches(height=5, width=5, longest=4), shape_searches(), st.sampled_from([None, "both"])
)
def test_turning_the_grid_turns_the_matches(word_search, shape_search, wrap):
    shape = Shape.parse("/".join(map("".join, shape_search[1])))
    for rows, sought, paths in (
        (*word_search, None),
        (*word_search, 8),
        (shape_search[0], shape, None),
    ):
        before = find(Grid(rows), sought, wrap=wrap, paths=paths)
        after = find(Grid(turned(rows)), sought, wrap=wrap, paths=paths)
        moved = {(m.word, frozenset((c, len(rows) - 1 - r) for r, c in m.cells)) for m in before}
        assert {(m.word, frozenset(m.cells)) for m in after} == moved


@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.parametrize("wrap", [None, "both"])
def test_rows_longer_than_many_machine_words(name, wrap):
    rows = [["AB"[(r * 31 + c) ** 3 % 11 % 2] for c in range(1100)] for r in range(4)]
    expected = brute_words(rows, ["ABBA", "AAB"], [[d.value] for d in Direction], wrap)
    with engine(name, thin=True):
        assert_same(find(Grid(rows), ["ABBA", "AAB"], wrap=wrap), rows, ["ABBA", "AAB"], expected)


@pytest.mark.parametrize("picture", ["AA", "A.A", "A.A./.A.A", "AB/BA", "A../..A", "AAA/A.A/AAA"])
@pytest.mark.parametrize("wrap", ["horizontal", "vertical", "both"])
def test_shapes_that_joined_edges_lay_on_themselves(picture, wrap):
    for height, width, letters in product(range(2, 5), range(2, 7), ["AA", "AB"]):
        rows = [[letters[(r + c) % 2] for c in range(width)] for r in range(height)]
        expected = set(brute_shape(rows, picture.split("/"), 8, wrap))
        with engine("planes", thin=True):
            matches = find(Grid(rows), Shape.parse(picture), wrap=wrap)
            assert Counter(frozenset(match.cells) for match in matches) == Counter(expected)
            assert matches.count() == len(expected)
