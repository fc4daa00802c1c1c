"""Find the rows of a grid in text as people type, paste and export it. Start with `read_rows`.

Blank lines cut the text into blocks. The grid is the run of blocks whose rows have the commonest
width; text above and below it is skipped with a note. Where a line could be either a row or
not, the text is refused.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import wordlace.letters.grid_layout as layout
from wordlace.core.errors import InputError
from wordlace.core.files import garbled
from wordlace.core.messages import Fix, MessagePart, some_of
from wordlace.core.run import note, tick
from wordlace.letters.alphabet import Alphabet, Letter, visible
from wordlace.letters.codes import check_grid_size
from wordlace.letters.grid_layout import BAR, BARS, SPACE, TOGETHER, Row, is_tile

_TITLE = "A title needs a blank line after it."
_SECOND_GRID = "a second grid seems to start here. Keep one grid in a file."
_RAW = " To take every character as a letter, use ", Fix("raw", True), "."


class _TextLine(NamedTuple):
    """A line that is not blank."""

    number: int
    text: str
    letters: Row
    fault: tuple[MessagePart, ...] = ()
    """Why the line cannot be a row."""


_TextBlock = list[_TextLine]


def read_rows(
    lines: list[str], alphabet: Alphabet, keep: str, raw: bool
) -> tuple[Iterable[Row], list[str]]:
    """The letters of each row, and the lines that they were read from."""
    if raw:
        return _padded([alphabet.split(line) for line in lines], None), lines
    if " " in keep:
        return _rows_with_spaces(lines, alphabet, keep), lines
    rows = _typed_rows(lines, alphabet, keep)
    return (row.letters for row in rows), [row.text for row in rows]


def _typed_rows(lines: list[str], alphabet: Alphabet, keep: str) -> list[_TextLine]:
    """The lines that are the grid's rows. `keep` lists what is never a table's border."""
    check_grid_size(sum(map(bool, lines)), 1)
    way_out = () if keep else _RAW  # A pattern names its marks, and cannot be raw.
    heading = layout.skip_heading(lines, keep)
    lines = [""] * heading.end + lines[heading.end :]
    if inside := layout.unframed(lines, keep):
        note("skipped the frame around the grid.", *way_out)
        lines = inside
    if bare := layout.unnumbered(lines):
        note("skipped the numbers of the rows.", *way_out)
        lines = bare
    separator = layout.choose_separator(lines, keep)
    rows = _Reader(alphabet, separator, keep).rows(lines)
    if "".join(lines[heading.end :][:1]).strip():  # Past a blank line, a number may be a title.
        heading.check(len(rows), len(rows[0].letters))
    if not keep and layout.is_drawing(lines, separator) and not _has_letters(lines):
        note(f"read {separator!r} as the separator of cells.", *way_out)
    return rows


class _Reader(NamedTuple):
    alphabet: Alphabet
    separator: str
    keep: str

    def rows(self, texts: list[str]) -> list[_TextLine]:
        blocks = self.blocks(texts)
        if not blocks:
            raise InputError("the grid is empty.")
        if self.separator == SPACE:
            blocks = [self.outlined(block) for block in blocks]
        width = _commonest_width(blocks)
        lines = self.grid_lines(blocks, width)
        for line in lines:
            if len(line.letters) != width and layout.is_rule(line.text):
                cause = "this line is no row. To end the grid here, leave a blank line instead."
                raise InputError(cause, line=line.number)
        for line in lines:
            self.check(line, width)
        check_grid_size(len(lines), width)
        if self.separator == TOGETHER:
            self.refuse_lookalike_title(lines)
            self.note_lookalike_separator(lines)
            return lines
        lines = _without_labels(_without_empty_columns(lines))
        self.note_odd_cells(lines)
        return lines

    def blocks(self, texts: list[str]) -> list[_TextBlock]:
        rules = layout.rule_numbers(texts, self.keep) if self.separator == BAR else set()
        lines = (self.read(k, text) for k, text in enumerate(texts, 1) if k not in rules)
        runs = groupby(lines, lambda line: bool(line.fault) or any(line.letters))
        blocks = [list(run) for filled, run in runs if filled]
        return blocks if self.separator in (TOGETHER, SPACE) else _without_trailing_cells(blocks)

    def read(self, number: int, text: str) -> _TextLine:
        tick()
        if re.fullmatch(r"\s*```\w*\s*", text) and "`" not in self.keep:
            return _TextLine(number, text, "")
        plain = self.separator and layout.closed_up(text, self.separator)
        if plain and not self.alphabet.all_digraphs:
            return _TextLine(number, text, self.alphabet.split(plain))
        cells = layout.split_cells(visible(text), self.separator, self.keep)
        if isinstance(cells, str):
            return _TextLine(number, text, self.alphabet.split(cells), _fault_in(cells))
        letters = [self.alphabet.letter(cell) or None for cell in cells]
        faults = (_fault_in(cell) if is_tile(cell) else _no_tile(cell) for cell in cells)
        fault = next(filter(None, faults), ())
        if len(cells) == 1 and not fault and len(self.alphabet.letters(cells[0])) > 1:
            fault = ("this row's letters are run together, and the others' are not.",)
        return _TextLine(number, text, letters, fault)

    def outlined(self, block: _TextBlock) -> _TextBlock:
        """Spaced rows of uneven length are whole if their letters line up to make a figure."""
        if len({len(line.letters) for line in block}) == 1:
            return block
        rows = layout.outline([line.text for line in block])
        if rows is None or any(_fault_in(row.replace(" ", "")) for row in rows):
            return block
        letters = ([self.alphabet.letter(x.strip()) or None for x in row] for row in rows)
        return [_TextLine(x.number, x.text, row) for x, row in zip(block, letters, strict=True)]

    def grid_lines(self, blocks: list[_TextBlock], width: int) -> list[_TextLine]:
        """The lines from the first block of rows to the last."""
        fitting = [k for k, block in enumerate(blocks) if _fits(block, width)] or [len(blocks) - 1]
        first, last = fitting[0], fitting[-1] + 1
        if self.has_title_as_wide_as_a_row(blocks[first:last]):
            first += 1
        grid = blocks[first:last]
        for block in blocks[:first]:
            self.skip(block, grid, width, "above")
        for block in blocks[last:]:
            self.skip(block, grid, width, "below")
        if len(grid) > 1 and all(len(block) == width > 2 for block in grid):
            raise InputError(_SECOND_GRID, line=grid[1][0].number)
        if len(grid) > 1 and any(len(block) > 1 for block in grid):
            cause = "a blank line comes before this row. The rows on both sides are one grid."
            note(cause, line=grid[1][0].number)
        return [line for block in grid for line in block]

    def has_title_as_wide_as_a_row(self, blocks: list[_TextBlock]) -> bool:
        """Whether a lone first line is written unlike the rows. If it is like them, ask."""
        if len(blocks) < 2 or len(blocks[0]) > 1:
            return False
        title, rest = blocks[0][0], [line for block in blocks[1:] for line in block]
        if self.separator != TOGETHER:
            return self.tile_in(title) is not None and not any(map(self.tile_in, rest))
        if _is_capitalised(title):
            return not any(map(_is_capitalised, rest))
        if len(blocks[1]) > 1:
            cause = "this could be a title or the first row. Delete it, or the blank line after it."
            raise InputError(cause, line=title.number)
        return False

    def skip(self, block: _TextBlock, grid: list[_TextBlock], width: int, side: str) -> None:
        """Pass over text outside the grid, unless it may be a part of it or a second grid."""
        line = block[0]
        if not any(other.fault for other in block):
            is_even = len({len(other.letters) for other in block}) == 1
            if is_even and len(block) > 2 and 2 * len(line.letters) > width:
                raise InputError(_SECOND_GRID, line=max(line.number, grid[0][0].number))
            is_title = side == "above" and len(block) == 1 and max(map(len, grid)) > 1
            near = all(abs(len(other.letters) - width) <= 1 for other in block)
            alike = line.text.isupper() == grid[0][0].text.isupper()
            if near and alike and not (is_title and self.separator == TOGETHER):
                self.check(line, width)
        layout.note_outside([other.text for other in block], side, line.number)

    def check(self, line: _TextLine, width: int) -> None:
        count = len(line.letters)
        if not line.fault and count == width:
            return
        noun = "letter" if count == 1 else "letters"
        uneven = f"this row has {count} {noun}, the others have {width}."
        cause = [*line.fault] or [uneven]
        cause = cause[:1] if self.keep and line.fault[1:] == _RAW else cause
        if not line.fault and self.separator == TOGETHER and self.alphabet.all_digraphs:
            cause.append(" A digraph counts as one; put spaces between the cells to be exact.")
        elif line.number == 1:
            cause.append(f" {_TITLE}")
        raise InputError(*cause, line=line.number)

    def note_odd_cells(self, lines: list[_TextLine]) -> None:
        """Empty cells and tiles are allowed, but each may be a slip of the hand."""
        listed = [line for line in lines if not isinstance(line.letters, str)]
        if gap := next((line for line in listed if None in line.letters), None):
            note("empty cells, here and below, are gaps in the grid.", line=gap.number)
        if line := next(filter(self.tile_in, listed), None):
            note(f"read {self.tile_in(line)!r} as one cell.", line=line.number)

    def tile_in(self, line: _TextLine) -> Letter | None:
        """A cell of several letters, other than Qu and the digraphs."""
        tiles = (x for x in line.letters if x and x[1:2].isalpha() and x.upper() != "QU")
        return next((tile for tile in tiles if len(self.alphabet.letters(tile)) > 1), None)

    def refuse_lookalike_title(self, lines: list[_TextLine]) -> None:
        if (
            len(lines) > 1
            and _is_capitalised(lines[0])
            and all(x.text.isupper() for x in lines[1:])
        ):
            cause = f"{some_of([lines[0].text.strip()])} could be a title or a row. {_TITLE}"
            raise InputError(f"{cause} Write a row in capitals.", line=lines[0].number)

    def note_lookalike_separator(self, lines: list[_TextLine]) -> None:
        """One symbol among letters, in the same places in every row, may not be meant as a cell."""
        first = lines[0].letters
        marks = {x for x in set(first) if x and not x.isalnum()}
        if len(lines) < 2 or len(marks) != 1 or (mark := marks.pop()) not in ",;|/-_\"'":
            return
        places = [k for k, letter in enumerate(first) if letter == mark]
        if mark not in self.keep and all(x.letters[k] == mark for x in lines for k in places):
            note(f"read {mark!r} as a letter of the grid.", line=lines[0].number)


def _has_letters(lines: list[str]) -> bool:
    return any(re.search(r"[^\W_]", line) for line in lines)


def _is_capitalised(line: _TextLine) -> bool:
    return line.text.istitle() and not line.text.isupper()


def _fault_in(letters: str) -> tuple[MessagePart, ...]:
    if letters.isascii() and letters.encode().isalnum():
        return ()
    if re.search(r"\s", letters):
        return "this row has spaces between only some of its letters.", *_RAW
    if odd := re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd]", letters):
        return garbled(odd[0])
    return ()


def _no_tile(cell: str) -> tuple[MessagePart, ...]:
    return f"{some_of([cell])} is too much for one cell. Separate all the letters alike.", *_RAW


def _fits(block: _TextBlock, width: int) -> bool:
    return 2 * sum(len(line.letters) == width and not line.fault for line in block) >= len(block)


def _commonest_width(blocks: list[_TextBlock]) -> int:
    """The width that accounts for most letters, each block voting for its own commonest."""
    weights: defaultdict[int, float] = defaultdict(float)
    for block in reversed(blocks):  # A tie goes to the later block, since titles come first.
        widths = Counter(len(line.letters) for line in block if not line.fault)
        for width, count in widths.most_common(1):
            weights[width] += count * count / len(block)
    return max(weights, key=weights.__getitem__, default=0)


def _without_trailing_cells(blocks: list[_TextBlock]) -> list[_TextBlock]:
    """Drop the empty cells that a final separator leaves, past the last column in use."""
    rows = (line.letters for block in blocks for line in block if not line.fault)
    width = max(map(_used_width, rows), default=0)
    return [[line._replace(letters=line.letters[:width]) for line in block] for block in blocks]


def _used_width(row: Row) -> int:
    return next(k for k in range(len(row), 0, -1) if row[k - 1])


def _without_empty_columns(lines: list[_TextLine]) -> list[_TextLine]:
    """Drop empty columns on the left, and spacers that come between all the others."""
    used = [k for k in range(len(lines[0].letters)) if any(line.letters[k] for line in lines)]
    step = 2 if len(used) > 2 and used == list(range(used[0], used[-1] + 1, 2)) else 1
    return [line._replace(letters=line.letters[used[0] :: step]) for line in lines]


def _without_labels(lines: list[_TextLine]) -> list[_TextLine]:
    headed, numbered = layout.labelled_edges([line.letters for line in lines])
    if headed or numbered:
        note("skipped the labels of rows or columns.", line=lines[0].number)
    return [line._replace(letters=line.letters[numbered:]) for line in lines[headed:]]


# Text in which a space is a cell, so that nothing can be told from its layout


def _rows_with_spaces(lines: list[str], alphabet: Alphabet, keep: str) -> list[Row]:
    """The rows of a pattern whose empty cells are spaces, or are left blank in a table."""
    heading = layout.skip_heading(lines, keep)
    body = dict(enumerate(lines[heading.end :], heading.end + 1))
    table = {k: line for k, line in body.items() if line and not _is_border(line, keep)}
    shared = (x for x in f"\t,;{BARS}" if all(x in line for line in table.values()))
    if table and (separator := next((x for x in shared if x not in keep), None)):
        rows = {k: _cells(line, separator, alphabet) for k, line in table.items()}
    else:
        if any(line.endswith(" ") for line in body.values()):  # No editor has trimmed the rows.
            filled = [k for k, line in body.items() if line]
            body = {k: body[k] for k in range(filled[0], filled[-1] + 1)}
        rows = {k: alphabet.split(line) for k, line in body.items()}
    padded = list(_padded([*rows.values()], " "))
    height, width = len(padded), len(padded[0])
    heading.check(height, width)
    if short := [k for k, row in rows.items() if len(row) < width]:
        cause = "took this short row, and any other, to end in spaces."
        note(f"{cause} The grid is {width} wide and {height} high.", line=short[0])
    return padded


def _is_border(line: str, keep: str) -> bool:
    return layout.is_rule(line) and bool(set(line) - set(f"{keep}\t{BARS}"))


def _cells(line: str, separator: str, alphabet: Alphabet) -> Row:
    if separator not in BARS:
        return [alphabet.letter(cell) or " " for cell in layout.split_cells(line, separator)]
    cells = re.split(f"[{BARS}]", re.sub(rf"^\s*[{BARS}](.*)[{BARS}]\s*$", r"\1", line))
    if len(cells) == 1:  # The bars are only a frame.
        return alphabet.split(cells[0])
    return [alphabet.letter(cell.strip()) or " " for cell in cells]


def _padded(rows: list[Row], padding: Letter | None) -> Iterator[Row]:
    width = max(map(len, rows), default=0)
    if not width:
        raise InputError("the grid is empty.")
    check_grid_size(len(rows), width)
    return (row if len(row) == width else (*row, *[padding] * (width - len(row))) for row in rows)
