"""Regular expressions along a grid's lines.

One that has a fixed length is a row of character classes, or a choice among several such rows, and
becomes stencils for the bit planes. Any other is left to `re`, a line at a time.
"""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import Any

from wordlace.core.errors import InputError
from wordlace.letters import Alphabet, Direction
from wordlace.letters.codes import OUTSIDE, VOID, Cells
from wordlace.matching.engine import Engine, Extent, Figures, Match, Scan, SearchGrid
from wordlace.matching.planes import Planes, Span, Stencil, line_offsets

MOST_ROWS, LONGEST_ROW = 256, 1000
"""A pattern with more choices than this, or a longer one, is quicker in `re` than on the planes."""

_CLASS = r"\[\^?\]?(?:\\.|[^\]\\])*\]"
_TOKEN = re.compile(
    rf"""(?P<atom> {_CLASS} | \\[dDsSwW\W] | [^\\\[(){{|*+?^$] )
    | \{{(?P<times>\d{{1,4}})\}} | \((?:\?:|\?P<\w+>|(?!\?)) | [|)]""",
    re.VERBOSE | re.DOTALL,
)
_LITERAL = re.compile(
    rf"""\\N\{{.*?\}} | \\. | {_CLASS} | \(\?[^:=!)>]*
    | (?P<letter> [^\W\d_][\u0300-\u036f]* )""",
    re.VERBOSE | re.DOTALL,
)
_ASCII = frozenset(map(chr, range(128)))
_GAPS = VOID + OUTSIDE
_UNBROKEN = re.compile(f"[^{_GAPS}\r]+")

Row = tuple[str, ...]
"""For each cell of a match, the pattern of its one letter."""


def prepare_pattern(
    given: re.Pattern[str],
    directions: Sequence[Direction],
    min_length: int,
    grid: SearchGrid,
    extent: Extent,
) -> tuple[Figures, Engine]:
    figures, codes = Figures("pattern", [given.pattern]), sorted(possible_codes(grid.cells))
    if long := [x for x, code in grid.codebook.borrowed.items() if code in codes]:
        cause = f"A regular expression needs one character in each cell, but one holds {long[0]!r}."
        raise InputError(f"{cause} Use words or a shape.")
    named = re.sub(r"\\.|\(\?P[<=]\w+", "", given.pattern)
    if not given.flags & re.IGNORECASE and named.upper() != named.lower():
        figures.symbols = set(codes)
    text = _spelled(given.pattern, grid.alphabet)
    pattern = re.compile(text, given.flags | (0 if grid.alphabet.match_case else re.IGNORECASE))
    try:
        rows = None if pattern.flags & re.VERBOSE else _fixed_rows(text)
    except OverflowError:
        rows = None
    if rows is None:
        return figures, _Lines(pattern, directions, min_length)
    spans = {atom: _spans(re.compile(atom, pattern.flags), codes) for row in rows for atom in row}
    classes = [tuple(map(spans.__getitem__, row)) for row in rows if len(row) >= min_length]
    stencils = _stencils([x for x in classes if all(x)], directions, extent)
    return figures, _Fixed(list(stencils), figures.names, extent)


def possible_codes(cells: Cells) -> frozenset[str]:
    """A prepared pattern suits any grid for which these are the same."""
    return _ASCII if cells.size == 1 else frozenset(_GAPS).union(*cells.rows())


def _spelled(pattern: str, alphabet: Alphabet) -> str:
    """The pattern with its letters as the grid holds them. Classes are left as they are."""
    has_two_is = alphabet.letter("i") != alphabet.letter("I") and not alphabet.match_case

    def spelled(token: re.Match[str]) -> str:
        if not token["letter"] or (token[0].isascii() and not has_two_is):
            return token[0]
        letter = alphabet.letter(token[0])
        return f"(?-i:{letter})" if has_two_is and letter in "Iİ" else re.escape(letter)

    return _LITERAL.sub(spelled, pattern)


def _fixed_rows(pattern: str) -> list[Row] | None:
    """The rows that a pattern chooses among, if it is only such a choice among equal lengths."""
    tokens = list(_TOKEN.finditer(pattern))
    if sum(len(token[0]) for token in tokens) < len(pattern):
        return None
    groups: list[list[list[list[Row]]]] = [[[]]]  # Each open group's branches, and their pieces.
    for token in tokens:
        pieces = groups[-1][-1]
        if token["atom"]:
            pieces.append([(token[0],)])
        elif token["times"]:
            pieces[-1:] = [_joined(pieces[-1:] * int(token["times"]))]
        elif token[0] == "|":
            groups[-1].append([])
        elif token[0] == ")":
            rows = [row for branch in groups.pop() for row in _joined(branch)]
            groups[-1][-1].append(rows)
        else:
            groups.append([[]])
    rows = [row for branch in groups[0] for row in _joined(branch)]
    return rows if len(set(map(len, rows))) == 1 and rows[0] else None


def _joined(pieces: Iterable[list[Row]]) -> list[Row]:
    """Every row that the pieces make, one after another."""
    rows: list[Row] = [()]
    for piece in pieces:
        if len(rows) * len(piece) > MOST_ROWS or max(map(len, rows)) > LONGEST_ROW:
            raise OverflowError
        rows = [first + rest for first, rest in product(rows, piece)]
    return rows


def _spans(atom: re.Pattern[str], letters: Sequence[str]) -> tuple[Span, ...]:
    """The ranges of codes that hold the letters which match, and none of the others."""
    runs = groupby(letters, lambda letter: letter not in _GAPS and bool(atom.match(letter)))
    return tuple(
        (ord(run[0]), ord(run[-1])) for matches, each in runs if matches for run in [[*each]]
    )


def _stencils(
    rows: list[tuple[tuple[Span, ...], ...]], directions: Sequence[Direction], extent: Extent
) -> Iterator[Stencil]:
    """A palindrome is one match, so only the first of two opposite directions takes it."""
    for k, direction in enumerate(directions if rows else ()):
        (down, right), length = direction.value, len(rows[0])
        if (
            (down and length > extent.height)
            or (right and length > extent.width)
            or (k and length == 1)
        ):
            continue
        offsets, opposite = line_offsets(direction, length), direction.opposite
        line = Stencil(0, offsets, direction, skips_palindromes=opposite in directions[:k])
        for number, row in enumerate(rows):
            yield line._replace(classes=row, follows_twin=number > 0)


class _Fixed(Planes):
    """Names each match by the letters that it has."""

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        text = cells.text()
        for match in super().matches(cells, scan):
            word = "".join([text[row * cells.stride + column] for row, column in match.cells])
            yield Match(word, match.cells, match.direction)


class _Lines:
    """Tries a pattern at every cell of every line, and drops a match that lies inside the last."""

    def __init__(
        self, pattern: re.Pattern[str], directions: Sequence[Direction], min_length: int
    ) -> None:
        self._pattern, self._directions, self._min_length = pattern, directions, min_length

    def tally(self, cells: Cells, scan: Scan) -> tuple[int, Any]:
        count = sum(1 for _ in self._found(cells, scan))
        return count, array("q", [count > 0])

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        for start, k, word, _ in sorted(self._found(cells, scan)):
            scan.tick()
            direction, cell = self._directions[k], divmod(start, cells.stride)
            yield Match(word, direction.line(cell, len(word)), direction)

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        for start, _, word, step in self._found(cells, scan):
            for place in range(start, start + len(word) * step, step):
                used[place] = True

    def _found(self, cells: Cells, scan: Scan) -> Iterator[tuple[int, int, str, int]]:
        """Each match's place, the number of its direction, its letters, and its step."""
        text, palindromes = cells.text(), set()
        for k, direction in enumerate(self._directions):
            step = direction.value[0] * cells.stride + direction.value[1]
            for first, line in _lines(text, step):
                scan.tick()
                for offset, word in self._in_line(line, scan):
                    start = first + offset * step
                    if word == word[::-1]:
                        ends = frozenset((start, start + (len(word) - 1) * step))
                        if ends in palindromes:
                            continue
                        palindromes.add(ends)
                    yield start, k, word, step

    def _in_line(self, line: str, scan: Scan) -> Iterator[tuple[int, str]]:
        start = covered = 0
        while (
            covered < len(line)
            and start < len(line)
            and (found := self._pattern.search(line, start))
        ):
            if found.end() > max(covered, found.start()):
                covered = found.end()
                if len(found[0]) >= self._min_length:
                    yield found.start(), found[0]
            start = found.start() + 1
            if start % 256 == 0:
                scan.tick()


def _lines(text: str, step: int) -> Iterator[tuple[int, str]]:
    """Each unbroken run of letters that a step follows through the text, and where it starts."""
    for first in range(len(text))[:step] if step > 0 else range(len(text))[step:]:
        for run in _UNBROKEN.finditer(text[first::step]):
            yield first + run.start() * step, run[0]
