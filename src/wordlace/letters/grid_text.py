"""Find the rows of a grid in text as people type, paste and export it. Start with `read_rows`.

Headings, frames and the numbers of rows come off first. Their lines are blanked and never dropped,
so that line numbers stay true. Blank lines then cut the text into blocks. The grid is the run of
blocks whose rows have the commonest width; text above and below it is skipped with a note. Where a
line could be either a row or not, the text is refused.
"""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from string import ascii_uppercase, punctuation
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.files import garbled
from wordlace.core.messages import Fix, MessagePart, some_of
from wordlace.core.run import note, tick
from wordlace.letters.alphabet import Alphabet, Letter, graphemes, stands_alone, visible
from wordlace.letters.codes import check_grid_size

Row = Sequence[Letter | None]

TOGETHER, SPACE, BAR = "", " ", "|"
BARS = "|│┃║｜¦"
LONGEST_TILE = 3

_DELIMITERS = "\t|,;，、"

_RULE = r"[-+=|:_\s\u2500-\u257f]+"
_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 400
"""How much of a text votes on its separator. More is surer, and slower on a large grid."""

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
    heading = _skip_heading(lines, keep)
    lines = [""] * heading.end + lines[heading.end :]
    if inside := _unframed(lines, keep):
        note("skipped the frame around the grid.", *way_out)
        lines = inside
    if bare := _unnumbered(lines):
        note("skipped the numbers of the rows.", *way_out)
        lines = bare
    separator = _choose_separator(lines, keep)
    rows = _Reader(alphabet, separator, keep).rows(lines)
    if "".join(lines[heading.end :][:1]).strip():  # Past a blank line, a number may be a title.
        heading.check(len(rows), len(rows[0].letters))
    if not keep and _is_drawing(lines, separator) and not _has_letters(lines):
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
            if len(line.letters) != width and _is_rule(line.text):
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
        rules = _rule_numbers(texts, self.keep) if self.separator == BAR else set()
        lines = (self.read(k, text) for k, text in enumerate(texts, 1) if k not in rules)
        runs = groupby(lines, lambda line: bool(line.fault) or any(line.letters))
        blocks = [list(run) for filled, run in runs if filled]
        return blocks if self.separator in (TOGETHER, SPACE) else _without_trailing_cells(blocks)

    def read(self, number: int, text: str) -> _TextLine:
        tick()
        if re.fullmatch(r"\s*```\w*\s*", text) and "`" not in self.keep:
            return _TextLine(number, text, "")
        plain = self.separator and _closed_up(text, self.separator)
        if plain and not self.alphabet.all_digraphs:
            return _TextLine(number, text, self.alphabet.split(plain))
        cells = _split_cells(visible(text), self.separator, self.keep)
        if isinstance(cells, str):
            return _TextLine(number, text, self.alphabet.split(cells), _fault_in(cells))
        letters = [self.alphabet.letter(cell) or None for cell in cells]
        faults = (_fault_in(cell) if _is_tile(cell) else _no_tile(cell) for cell in cells)
        fault = next(filter(None, faults), ())
        if len(cells) == 1 and not fault and len(self.alphabet.letters(cells[0])) > 1:
            fault = ("this row's letters are run together, and the others' are not.",)
        return _TextLine(number, text, letters, fault)

    def outlined(self, block: _TextBlock) -> _TextBlock:
        """Spaced rows of uneven length are whole if their letters line up to make a figure."""
        if len({len(line.letters) for line in block}) == 1:
            return block
        rows = _outline([line.text for line in block])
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
        _note_outside([other.text for other in block], side, line.number)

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
    headed, numbered = _labelled_edges([line.letters for line in lines])
    if headed or numbered:
        note("skipped the labels of rows or columns.", line=lines[0].number)
    return [line._replace(letters=line.letters[numbered:]) for line in lines[headed:]]


# Text in which a space is a cell, so that nothing can be told from its layout


def _rows_with_spaces(lines: list[str], alphabet: Alphabet, keep: str) -> list[Row]:
    """The rows of a pattern whose empty cells are spaces, or are left blank in a table."""
    heading = _skip_heading(lines, keep)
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
    return _is_rule(line) and bool(set(line) - set(f"{keep}\t{BARS}"))


def _cells(line: str, separator: str, alphabet: Alphabet) -> Row:
    if separator not in BARS:
        return [alphabet.letter(cell) or " " for cell in _split_cells(line, separator)]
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


# The separator between cells


def _choose_separator(lines: Sequence[str], keep: str = "") -> str:
    """The separator that most lines use. A symbol that separates no single letters is a letter.

    Prose, such as a title or a word list, has no vote. Against a separator vote the lines of one
    length that it does not separate.
    """
    sample = [line[:_SAMPLE_WIDTH] for line in _sample(lines)]
    solid = [line for line in sample if len(line.split()) == 1 and not _is_rule(line)]
    best, most = TOGETHER, 0
    for separator in (*(d for d in _DELIMITERS if d not in keep), SPACE):
        separated = {line for line in sample if _separates_letters(line, separator, keep)}
        votes = sum(len(line) for line in sample if line in separated)
        lengths = Counter(len(x) for x in solid if x not in separated and x.strip(separator))
        against = max((length * n for length, n in lengths.items() if n > 1), default=0)
        if votes > max(most, against):
            best, most = separator, votes
    return TOGETHER if _is_drawing(lines, best) and not _is_table(sample, best, keep) else best


def _is_drawing(lines: Sequence[str], separator: str) -> bool:
    """Whether the text is a solid rectangle of symbols, of which the separator may be just one."""
    if separator in (TOGETHER, SPACE):
        return False
    sample = _sample(lines)
    if len(set(map(len, sample))) > 1 or any(re.search(r'[\s"]', line) for line in sample):
        return False
    rows = _unruled(sample)
    symbols = set(punctuation) - {separator, BAR}
    return 2 * sum(not symbols.isdisjoint(row) for row in rows) >= len(rows)


def _split_cells(line: str, separator: str, keep: str = "") -> str | list[str]:
    """The letters of a line run together, or the text of each cell, which may be empty."""
    if separator == TOGETHER:
        return line.strip()
    if separator == SPACE:
        return line.split()
    if separator == BAR:
        line = re.sub(f"[{BARS}]", lambda bar: bar[0] if bar[0] in keep else BAR, line).strip()
        return [cell.strip() for cell in line.removeprefix(BAR).split(BAR)]
    cells = _quoted_cells(line, separator) if '"' in line else line.split(separator)
    return [cell.strip() for cell in cells]


def _closed_up(line: str, separator: str) -> str | None:
    """The letters of a plainly separated line, run together: a quick way through large grids."""
    line = line.strip(" ")
    letters, gaps = line[::2], line[1::2]
    if len(letters) <= len(gaps) or gaps.count(separator) < len(gaps) or not stands_alone(letters):
        return None
    is_plain = letters.isprintable() and not any(x in letters for x in f'{separator} "{BARS}')
    return letters if is_plain else None


def _is_rule(line: str) -> bool:
    """Whether a line could be a table's horizontal border."""
    return bool(re.fullmatch(_RULE, line)) and bool(line.strip(" \t+|:"))


def _is_tile(cell: str) -> bool:
    """Whether text could be one cell: a letter of any kind, or a few such as Qu or 12."""
    if len(cell) <= 1:
        return True
    parts = graphemes(cell)
    return len(parts) == 1 or (len(parts) <= LONGEST_TILE and all(p[0].isalnum() for p in parts))


def _sample(lines: Sequence[str]) -> list[str]:
    """Some of the lines that are not blank, from all through the text."""
    return [text for line in lines[:: len(lines) // _SAMPLE_LINES + 1] if (text := line.strip())]


def _unruled(lines: list[str]) -> list[str]:
    return [line for line in lines if not _is_rule(line)] or lines


def _is_table(lines: list[str], separator: str, keep: str) -> bool:
    """Whether the separator cuts every line into as many cells, each of which could be one."""
    lines = _unruled(lines)
    cells = (cell for line in lines for cell in _split_cells(line, separator, keep))
    return len({line.count(separator) for line in lines}) == 1 and all(map(_is_tile, cells))


def _separates_letters(line: str, separator: str, keep: str) -> bool:
    """Whether a line is mostly single letters with this separator between them."""
    cells = [cell for cell in _split_cells(line, separator, keep) if cell]
    singles = sum(len(graphemes(cell)) == 1 or cell.isdigit() for cell in cells)
    return len(cells) > 1 and 2 * singles >= len(cells) and all(map(_is_tile, cells[:-1]))


def _quoted_cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:  # Then the quotation mark is a letter.
        return line.split(separator)


# Frames, rules, and the outline of a figure


def _unframed(lines: list[str], keep: str) -> list[str] | None:
    """The lines without a box drawn around the letters as a whole, if there is one."""
    bars = "".join(bar for bar in BARS if bar not in keep)
    framed = [line for line in map(str.strip, lines) if line[:1] and line[0] in bars]
    insides = [line[1:-1] for line in framed if line[-1] in bars and not _is_rule(line)]
    if len(insides) < 2 or 2 * len(insides) < sum(1 for x in lines if x and not _is_rule(x)):
        return None
    if len(insides) < len(framed) or any(bar in inside for inside in insides for bar in bars):
        return None
    if not all(any(map(str.isalpha, inside)) for inside in insides):
        return None
    return ["" if _is_rule(line) else line.strip().strip(bars) for line in lines]


def _rule_numbers(lines: list[str], keep: str) -> set[int]:
    """The numbers of the lines that are borders in a table with bars.

    A line such as `|-|-|` is a row, unless it comes second, as in Markdown, and no cell is a dash.
    """
    cells = {k: set(_split_cells(x, BAR, keep)) - {""} for k, x in enumerate(lines, 1) if x.strip()}
    rules = {k for k in cells if _is_rule(lines[k - 1])}
    rows = {k for k in rules if all(len(cell) == 1 for cell in cells[k]) and BAR in lines[k - 1]}
    dashes = "-" in keep or any("-" in cells[k] for k in cells if k not in rules)
    if not dashes and len(rows) == 1 and cells[min(rows)] == {"-"}:
        rows -= {k for k in rows if k - 1 in cells and k - 2 not in cells}
    return rules - rows


def _outline(texts: Sequence[str]) -> list[str] | None:
    """The cells of spaced rows that make a figure, such as a heart; a space is a void cell.

    Every letter must stand in an even column. One row that is out of line is only a slip.
    """
    margin = min(len(text) - len(text.lstrip()) for text in texts)
    rows = [text[margin:].rstrip() for text in texts]
    if any(row[1::2].strip(" \xa0") or "\t" in row for row in rows):
        return None
    cells = [row[::2].replace("\xa0", " ") for row in rows]
    if sum(" " in row for row in cells) < 2 or len({len(row.split()) for row in rows}) == 1:
        return None
    return [row.ljust(max(map(len, cells))) for row in cells]


# The numbers of rows and columns. Those typed in front of rows would hide the separator, so they
# come off the text. Those in a table are cells like any other, and are told once the rows are cut.


def _unnumbered(lines: list[str]) -> list[str] | None:
    """The lines without numbers before three or more rows of letters, and a ruler above them."""
    label = re.compile(r"\s*(\d{1,6})[.):]?(?:\s*[|│])?\s+(?=[^\W\d]\D*$)")
    found = {k: match for k, line in enumerate(lines) if (match := label.match(line))}
    if not _counts_up([match[1] for match in found.values()]) or any(
        "\t" in lines[k] for k in found
    ):
        return None
    bare = [line[found[k].end() :] if k in found else line for k, line in enumerate(lines)]
    top = min(found) - 1
    if top > 0 and _is_rule(lines[top]):
        bare[top], top = "", top - 1
    ruler = lines[top].replace(BAR, " ").split() if top >= 0 else []
    if _counts_up(ruler) or (len(ruler) > 2 and ascii_uppercase.startswith("".join(ruler).upper())):
        bare[top] = ""
    return bare


def _labelled_edges(rows: Sequence[Row]) -> tuple[bool, bool]:
    """Whether the top row, and whether the left column, only number a table of letters."""
    top, side = rows[0], [row[0] for row in rows]
    headed = _counts_up(top) or _counts_up(top[1:]) or (top[0] is None and _counts_up(side[1:]))
    numbered = _counts_up(side[1:] if headed else side)
    inner = (x for row in rows[1:] for x in row[1:])
    if not (headed or numbered) or len(rows) < 2 or any(x and x.isdigit() for x in inner):
        return False, False
    return headed, numbered


def _counts_up(cells: Sequence[str | None]) -> bool:
    """Whether three or more cells count up from 0 or 1."""
    if len(cells) < 3 or cells[0] not in ("0", "00", "1", "01"):
        return False
    return all(x in (str(k), f"{k:02}") for k, x in enumerate(cells, int(cells[0] or 0)))


# What a program puts above a grid: comments, and a line or two that give its size

_SIZE = re.compile(r"(?i)\s*\d{1,7}((\s*[x×,;]\s*|\s+by\s+|\s+)\d{1,7})?[\s,;]*")
_COMMENT = re.compile(r"\s*(#|//|%|;|--).*?([^\W\d_]{3}|\d ?x ?\d)")


class _Heading(NamedTuple):
    end: int = 0
    """The number of lines that it takes."""
    sides: tuple[int, ...] = ()
    """A height and a width in either order, or one of them, if it gives any."""

    def fits(self, height: int, width: int) -> bool:
        return self.sides in ((), (height, width), (width, height), (height,), (width,))

    def check(self, height: int, width: int) -> None:
        if not self.fits(height, width):
            stated, found = " by ".join(map(str, self.sides)), f"{width} wide and {height} high"
            cause = f"the size is given as {stated}, but the grid is {found}."
            raise InputError(f"{cause} Mend one, or delete the size.", line=self.end)


def _skip_heading(lines: list[str], keep: str) -> _Heading:
    """Find the heading, if there is one, and tell the user that it is no part of the grid."""
    filled = (k for k, line in enumerate(lines) if line.strip())
    top = list(takewhile(lambda k: _SIZE.fullmatch(lines[k]) or _COMMENT.match(lines[k]), filled))
    heading = _Heading()
    if not top:
        return heading
    rows = [*filter(str.strip, lines[top[-1] + 1 :])] or [lines[top[-1]]]
    for k in top:
        is_size = _SIZE.fullmatch(lines[k])
        sides = tuple(map(int, re.findall(r"\d+", lines[k]))) if is_size else ()
        if is_size and " " not in keep and not _is_size(lines[k:], sides, rows[0]):
            break
        if not is_size and not _is_comment(lines[k], rows, keep, follows=heading.end > 0):
            break
        heading = _Heading(k + 1, heading.sides + sides)
    if heading.end:
        _note_outside([*filter(str.strip, lines[: heading.end])], "above", top[0] + 1)
    return heading


def _note_outside(texts: list[str], side: str, line: int) -> None:
    others = len(texts) - 1
    more = f" and {others} more {'line' if others == 1 else 'lines'}" if others else ""
    note(f"skipped {some_of([texts[0].strip()])}{more} {side} the grid.", line=line)


def _is_size(lines: list[str], sides: tuple[int, ...], row: str) -> bool:
    """A first line that is laid out like a row must be right, and have no digit below it."""
    if not _is_like(lines[0], row):
        return _indent(lines[0]) <= _indent(row)  # Further in, it is the top of a figure.
    below = list(takewhile(str.strip, lines[1:]))
    is_right = _Heading(1, sides).fits(len(below), len(_rough_cells(row)))
    return is_right and not any(re.search(r"\d", line) for line in below)


def _is_comment(line: str, rows: list[str], keep: str, follows: bool) -> bool:
    """A mark that the grid uses too must stand apart from the text, in a line unlike a row."""
    if line.strip()[0] not in rows[0] + keep:
        return follows or " " in keep or not _is_like(line, rows[0])
    if " " in keep:  # Then a short row may have been trimmed, and only a long one is amiss.
        is_unlike = len(set(map(len, rows))) == 1 and len(line) > len(rows[0])
    else:
        is_unlike = not _is_like(line, rows[0])
    return is_unlike and len(line.split()[0]) <= 2


def _is_like(line: str, row: str) -> bool:
    cells, others = _rough_cells(line), _rough_cells(row)
    return type(cells) is type(others) and len(cells) == len(others) and all(map(_is_tile, cells))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _rough_cells(line: str) -> list[str] | tuple[str, ...]:
    """A list if the cells are separated, and a tuple if they are run together."""
    parts = re.split(r"\s*[,;|\s]\s*", line.strip(",;| \t"))
    return parts if len(parts) > 1 else tuple(graphemes(parts[0]))
