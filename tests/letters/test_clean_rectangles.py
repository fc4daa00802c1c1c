"""The fast reader takes only what the forgiving one reads alike, and with no note."""

import pickle
from string import printable

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from wordlace import Alphabet, Grid, Run, Source, read_grid
from wordlace.letters.grid import clean_grid

ALPHABETS = [Alphabet(), Alphabet(match_case=True), Alphabet("tr"), Alphabet("nl")]


@st.composite
def near_rectangles(draw):
    """A rectangle of a few characters, and perhaps a slip somewhere in it."""
    usual = st.text("ABIJabijxXZ0123#.+:", min_size=1, max_size=4)
    characters = draw(usual) + draw(st.just("") | st.text(printable + "\0\x1a\x7f", max_size=1))
    width, ending = draw(st.integers(1, 6)), draw(st.sampled_from(["\n", "\r\n"]))
    rows = draw(st.lists(st.text(characters, min_size=width, max_size=width), min_size=1))
    start, end = draw(st.sampled_from(["", "\ufeff"])), ending * draw(st.integers(0, 2))
    text = start + ending.join(rows) + end
    if draw(st.integers(0, 3)) == 0:
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.text("A\r\n é", max_size=1)) + text[at + draw(st.booleans()) :]
    return text.encode()


@settings(max_examples=400)
@given(
    near_rectangles(), st.sampled_from(ALPHABETS), st.booleans(), st.sampled_from(["", "#.", "# "])
)
@example(b"3x3\nABC\nDEF\nGHI", Alphabet(), False, "")
@example(b"2\nA\nB", Alphabet(), False, "")
@example(b"Zoo\nABC\nDEF", Alphabet(), False, "")
@example(b"A\nB\n\n", Alphabet(), True, "")
def test_both_readers_give_the_same_grid(data, alphabet, raw, keep):
    assert_read_alike(data, alphabet, raw, keep)


@pytest.mark.parametrize(
    "layout", ["A?B\nC?D", "?A?\n?B?", "???\nABC\nDEF", "?ABC\nDEFG", "?A?B?\n?????\n?C?D?", "A\n?"]
)
def test_no_character_is_taken_for_a_letter_where_it_may_part_or_frame_them(layout):
    for character in map(chr, range(128)):
        assert_read_alike(layout.replace("?", character).encode(), Alphabet(), False, "")


def assert_read_alike(data, alphabet, raw, keep):
    fast = clean_grid(data, alphabet, raw or " " in keep)
    if not fast:
        return
    notes, source = [], Source("grid.csv" if len(data) % 2 else "grid.txt", data)
    with Run(on_note=notes.append):  # A named encoding goes to the forgiving reader.
        forgiving = read_grid(source, alphabet=alphabet, encoding="utf-8", raw=raw, keep=keep)
    assert (fast, fast.rows, hash(fast), notes) == (forgiving, forgiving.rows, hash(forgiving), [])


@pytest.mark.parametrize("data", [b"A#\n.7", b"a#\n.7\n", b"\xef\xbb\xbfA#\r\n.7\r\n\r\n"])
def test_an_ordinary_file_is_taken_as_it_is(data):
    grid = pickle.loads(pickle.dumps(clean_grid(data, Alphabet(), verbatim=False)))
    assert (grid, grid[0, 0], grid[-1, -1]) == (Grid(["A#", ".7"]), "A", "7")
    with pytest.raises(IndexError, match="outside the grid"):
        grid[0, 2]
