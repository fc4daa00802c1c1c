"""Regular expressions along a grid's lines.

One that has a fixed length is a row of character classes, or a choice among several such rows, and
becomes stencils for the bit planes. Any other is left to `re`, a line at a time.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, product

from wordlace.core.errors import InputError
from wordlace.letters import Alphabet, Cell, Direction
from wordlace.letters.codes import OUTSIDE, VOID, WIDE, Cells
from wordlace.matching.engine import Engine, Extent, Match, Scan, SearchGrid, Tally
from wordlace.matching.planes import Planes
from wordlace.matching.stencils import Span, Stencil, line_offsets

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
_ASCII = "".join(map(chr, range(128)))
_GAPS = VOID + OUTSIDE

Row = tuple[str, ...]
"""For each cell of a match, the pattern of its one letter."""


def pattern_engine(
    pattern: re.Pattern[str],
    grid: SearchGrid,
    extent: Extent,
    directions: Sequence[Direction],
    min_length: int,
) -> Engine:
    letters = _ASCII if grid.cells.size == 1 else sorted(set(_GAPS).union(*grid.rows))
    if long := [x for x, code in grid.codebook.borrowed.items() if code in letters]:
        cause = f"A regular expression needs one character in each cell, but one holds {long[0]!r}."
        raise InputError(f"{cause} Use words or a shape.")
    text = _spelled(pattern.pattern, grid.alphabet)
    pattern = re.compile(text, pattern.flags | (0 if grid.alphabet.match_case else re.IGNORECASE))
    try:
        rows = None if pattern.flags & re.VERBOSE else _fixed_rows(text)
    except OverflowError:
        rows = None
    if rows is None:
        return _Lines(pattern, directions, min_length)
    spans = {atom: _spans(re.compile(atom, pattern.flags), letters) for row in rows for atom in row}
    classes = [tuple(map(spans.__getitem__, row)) for row in rows if len(row) >= min_length]
    return _Fixed(list(_stencils([x for x in classes if all(x)], directions, extent)), extent)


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
        offsets, is_second = (
            line_offsets(direction, length),
            Direction((-down, -right)) in directions[:k],
        )
        for number, row in enumerate(rows):
            yield Stencil(
                row, offsets, direction, follows_twin=number > 0, skips_palindromes=is_second
            )


class _Fixed(Planes):
    def __init__(self, stencils: Sequence[Stencil], extent: Extent) -> None:
        super().__init__([(0, stencil) for stencil in stencils], [""], extent)

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        text = _text_of(cells)
        for match in super().matches(cells, scan):
            word = "".join([text[row * (cells.width + 1) + column] for row, column in match.cells])
            yield Match(word, match.cells, match.direction)


class _Lines:
    """Tries a pattern at every cell of every line, and drops a match that lies inside the last."""

    def __init__(
        self, pattern: re.Pattern[str], directions: Sequence[Direction], min_length: int
    ) -> None:
        self._pattern, self._directions, self._min_length = pattern, directions, min_length

    def tally(self, cells: Cells, start_scan: Callable[[], Scan]) -> Tally:
        count = sum(1 for _ in self._found(cells, start_scan()))
        return count, bytearray([count > 0])

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        for start, k, word in sorted(self._found(cells, scan)):
            scan.tick()
            direction, cell = self._directions[k], divmod(start, cells.width + 1)
            yield Match(word, direction.line(cell, len(word)), direction)

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        for start, k, word in self._found(cells, scan):
            cell: Cell = divmod(start, cells.width + 1)
            for row, column in self._directions[k].line(cell, len(word)):
                used[row * cells.width + column] = True

    def _found(self, cells: Cells, scan: Scan) -> Iterator[tuple[int, int, str]]:
        """Each match's place in the grid's text, the number of its direction, and its letters."""
        text, palindromes = _text_of(cells), set()
        for k, direction in enumerate(self._directions):
            step = direction.value[0] * (cells.width + 1) + direction.value[1]
            for first, line in _lines(text, step):
                scan.tick()
                for offset, word in self._in_line(line, scan):
                    start = first + offset * step
                    if word == word[::-1]:
                        ends = frozenset((start, start + (len(word) - 1) * step))
                        if ends in palindromes:
                            continue
                        palindromes.add(ends)
                    yield start, k, word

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
        for run in re.finditer(f"[^{_GAPS}]+", text[first::step]):
            yield first + run.start() * step, run[0]


def _text_of(cells: Cells) -> str:
    """The grid's codes, with `OUTSIDE` after each row."""
    codes: str = cells.data.decode("latin-1" if cells.size == 1 else WIDE)
    starts = range(cells.start, cells.start + cells.height * cells.stride, cells.stride)
    text = "".join([codes[start : start + cells.width] + OUTSIDE for start in starts])
    return text.upper() if cells.folds else text
