"""Regular expressions, against `re` tried at every cell of every line."""

import re
from collections import Counter
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace import Alphabet, Direction, Grid, InputError, find
from wordlace.matching import patterns

atoms = st.sampled_from(
    ["A", "b", "1", "Ж", ".", "[AB]", "[^A]", "[]A]", r"\d", r"\W", r"\.", "#", "[A1-9Ж]"]
)
fixed = st.recursive(
    atoms,
    lambda inner: (
        st.lists(inner, min_size=2, max_size=3).map("".join)
        | st.tuples(inner, inner).map("({0[0]}|{0[1]})".format)
        | st.tuples(inner, st.integers(0, 3)).map("(?:{0[0]}){{{0[1]}}}".format)
    ),
    max_leaves=5,
)
varying = st.tuples(fixed, st.sampled_from(["+", "*", "?", "+?", "$", "(?=A)", "|B"]), fixed)
expressions = fixed | varying.map("(?:{0[0]}){0[1]}{0[2]}".format) | st.just(r"(.)\1|^B")
grids = st.tuples(
    st.sampled_from(["AB", "AB1.#", "ABЖ", ["A", "B", None]]), st.integers(1, 6)
).flatmap(
    lambda drawn: st.lists(
        st.lists(st.sampled_from(drawn[0]), min_size=drawn[1], max_size=drawn[1]),
        min_size=1,
        max_size=6,
    )
)


def by_re(rows, pattern, directions):
    letters = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row) if x}
    found = set()
    for direction, start in product(directions, letters):
        (down, right), line = direction.value, [start]
        if (start[0] - down, start[1] - right) in letters:
            continue
        while (line[-1][0] + down, line[-1][1] + right) in letters:
            line.append((line[-1][0] + down, line[-1][1] + right))
        text = "".join(map(letters.get, line))
        spans = [x.span() for k in range(len(text)) if (x := pattern.match(text, k)) and x[0]]
        for a, b in spans:
            if not any(c <= a and b <= d and (c, d) != (a, b) for c, d in spans):
                found.add((text[a:b], frozenset(line[a:b])))
    return found


@settings(max_examples=600)
@given(
    grids, expressions, st.just(list(Direction)) | st.sets(st.sampled_from(Direction), min_size=1)
)
def test_a_pattern_matches_as_re_does(rows, expression, directions):
    expected = by_re(rows, re.compile(expression, re.IGNORECASE), directions)
    matches = find(Grid(rows), re.compile(expression), directions=directions)
    assert Counter((x.word, frozenset(x.cells)) for x in matches) == Counter(expected)
    assert all(x.cells == x.direction.line(x.cells[0], len(x.word)) for x in matches)
    assert (matches.count(), matches.missing()) == (len(expected), [] if expected else [expression])
    used = {cell for _, cells in expected for cell in cells}
    assert set(zip(*matches.mask().nonzero(), strict=True)) == used


@pytest.mark.parametrize("expression", ["C[AU].T", r"\d{3}", "(CA|DO)[TG]", "(?P<x>C)UT|DOG"])
def test_a_fixed_length_never_reaches_re(expression):
    with patch.object(patterns, "_Lines", None):
        assert find("cart\ncut1\ndog2\n9873\n", re.compile(expression)).count() > 0


def test_numbers_beside_symbols():
    grid = Grid.parse("467..114..\n...*......\n..35..633.")
    symbols = find(grid, re.compile(r"[^\d.]")).mask()
    numbers = find(grid, re.compile(r"\d+"), directions="E")
    near = [
        x.word
        for x in numbers
        if any(symbols[max(0, r - 1) : r + 2, max(0, c - 1) : c + 2].any() for r, c in x.cells)
    ]
    assert near == ["467", "35"]


def test_case_is_asked_about_where_it_may_matter():
    grid, small = "aA#\nB.b", re.compile("[a-z]")
    with pytest.raises(InputError, match="both"):
        find(grid, small)
    assert find(grid, small, alphabet=Alphabet(match_case=True)).count() == 2
    assert (
        find(grid, re.compile("[a-z]", re.I)).count() == find(grid, re.compile(r"\w")).count() == 4
    )


@pytest.mark.parametrize(
    ("grid", "pattern", "options", "message"),
    [
        ("AB", re.compile(b"A"), {}, "of text"),
        ("AB", re.compile("A"), {"paths": 8}, "straight"),
        ("AB", re.compile("A"), {"wrap": "both"}, "within the edges"),
        (Grid([["QU", "I"]]), re.compile("Q."), {}, "one character in each cell"),
    ],
)
def test_what_a_pattern_cannot_do(grid, pattern, options, message):
    with pytest.raises(InputError, match=message):
        find(grid, pattern, **options)


def test_the_command(cli):
    run = cli("find", "-", "--regex", "C[AU].T", stdin="CART\nUXXX\nLXXX\nTXXX\n")
    assert "CART  row 1, column 1, E\nCULT  row 1, column 1, S\n" in run.out
    assert '"text": "CART"' in cli("find", "-", "--regex", "C.*", "--json", stdin="CART\n").out
    assert "not a regular expression" in cli("find", "-", "--regex", "(", stdin="AB\n").err


@pytest.mark.parametrize(
    ("row", "expression", "alphabet", "count"),
    [
        ("οδός", "οδός", Alphabet("el"), 1),
        ("CAFE", "(?i)c(?P<fin>afé)", Alphabet(strip_accents=True), 1),
        ("CAFÉ", "cafe\u0301+", Alphabet(), 1),
        ("ıı", "ii", Alphabet("tr"), 0),
        ("İİ", "ii", Alphabet("tr"), 1),
        ("가나", "[\uf900-\ufaff]", Alphabet(), 0),
    ],
)
def test_a_patterns_letters_are_spelled_by_the_alphabet(row, expression, alphabet, count):
    assert find([row], re.compile(expression), alphabet=alphabet).count() == count


def test_a_choice_whose_first_letter_is_absent_takes_no_match_from_the_others():
    assert find(["345", "X4X", "XX5"], re.compile("(12|34)5")).count() == 2
