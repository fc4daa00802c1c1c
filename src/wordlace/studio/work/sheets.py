"""Take a whole word search apart: its title, its grid and its words, from text or from a PDF.

The grid is the longest run of lines that look like rows. The words are below it, or else above.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import groupby, pairwise, product
from statistics import median
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.files import Source
from wordlace.core.run import about, note
from wordlace.formats.list_rules import MARKER
from wordlace.formats.tables import lines_or_tabs
from wordlace.letters import Word
from wordlace.letters.alphabet import graphemes
from wordlace.puzzles.building import Size
from wordlace.puzzles.wordsearch.masks import FIGURES, Figure
from wordlace.studio import limits

_FEWEST_ROWS = 4
_MOST_LINES = 2_000
_MOST_CHARACTERS = 100_000
_NO_WORDS = re.compile(
    r"(?i)__|©|://|www\.|[.:?!]$|\(\d[-\d, ]*\)$|^name\b.*\bdate\b|^(name|date)$"
    r"|^(hidden message|word (bank|list)|words( to find)?|find these words|answer key)\b(:|$)"
)
"""A blank to fill in, small print, a sentence, a clue or a label."""


class PastedSheet(NamedTuple):
    grid: Source
    title: str | None = None
    words: Sequence[Word] = ()


class _Line(NamedTuple):
    number: int
    text: str
    middles: Sequence[float] = ()
    """In a PDF, how far across the page each character is, spaces aside."""


def is_pdf(source: Source) -> bool:
    return source.data.startswith(b"%PDF-")


def take_apart(source: Source) -> PastedSheet:
    """What is not plainly a sheet is left whole, for the reader of grids to judge."""
    with about(source.name):
        lines = [line for line in _lines(source) if line.text.strip()]
        rows = _spaced_rows(lines) or _solid_rows(lines)
        if not rows and is_pdf(source):
            raise InputError("its first page has no grid of letters. A scan cannot be read.")
        if not rows:
            return PastedSheet(source)
        own = lines[rows.start : rows.stop]
        texts = {line.number: text for line, text in zip(own, _aligned(own), strict=True)}
    grid = "\n".join(texts.get(k, "") for k in range(max(texts) + 1))  # Lines keep their numbers.
    above = _wording(lines[: rows.start])
    after = lines[rows.stop :]
    key = _spaced_rows(after)  # The answers may have been copied too.
    below = _wording(after[: key.start] if key else after)
    title = above[0] if above and len(_cells(above[0])) == 1 else None
    listed = [x for x in below if not (key and title and title in x)] or above[bool(title) :]
    words = [Word(cell) for line in listed for cell in _cells(line)]
    return PastedSheet(Source("The grid", grid.encode("utf-8-sig")), title, words)


def _lines(source: Source) -> list[_Line]:
    if is_pdf(source):
        return _first_page(source.data)
    limits.check_list(source)
    texts, _ = lines_or_tabs(source, None)
    return [_Line(*line) for line in enumerate(texts)] if len(texts) <= _MOST_LINES else []


def _first_page(data: bytes) -> list[_Line]:
    try:
        import pypdfium2
    except ModuleNotFoundError:
        raise InputError("the website cannot read a PDF. Copy its text, and paste that.") from None

    from wordlace.render.pdf import PDFIUM

    try:
        with PDFIUM, pypdfium2.PdfDocument(data) as pdf, closing(pdf[0].get_textpage()) as page:
            count = page.count_chars()
            limits.check_count(count, _MOST_CHARACTERS, "letters on a page", "Paste the puzzle.")
            marks = [
                (page.get_text_range(k, 1), page.get_charbox(k, loose=True)) for k in range(count)
            ]
    except pypdfium2.PdfiumError:
        raise InputError("this PDF cannot be opened. It may be damaged or locked.") from None
    runs = groupby(marks, lambda mark: mark[0] in ("\r", "\n"))
    lines = (list(run) for is_break, run in runs if not is_break)
    return [
        _Line(k, "".join(x for x, _ in line), [(b[0] + b[2]) / 2 for x, b in line if x.strip()])
        for k, line in enumerate(lines)
    ]


def _longest_run(lines: list[_Line], form: Callable[[str], object]) -> range:
    """Of lines that have the same form, other than none."""
    runs = groupby(range(len(lines)), lambda k: form(lines[k].text))
    longest = max((list(run) for shared, run in runs if shared), key=len, default=[])
    return range(longest[0], longest[-1] + 1) if len(longest) >= _FEWEST_ROWS else range(0)


def _spaced_rows(lines: list[_Line]) -> range:
    def is_row(text: str) -> bool:
        cells = text.split()
        return 3 * sum(len(graphemes(cell)) == 1 for cell in cells) > 2 * len(cells)

    return _with_no_stray_row(lines, _longest_run(lines, is_row))


def _solid_rows(lines: list[_Line]) -> range:
    rows = _longest_run(lines, lambda text: text.strip().isalpha() and len(text.strip()))
    return _with_no_stray_row(lines, rows)


def _with_no_stray_row(lines: list[_Line], rows: range) -> range:
    """A mistyped row must be told of, and never be taken for a word or a title."""
    if not rows:
        return rows
    first, last = lines[rows.start], lines[rows.stop - 1]
    row = first.text.strip()
    for text in (x.text.strip() for x in lines if x.number in (first.number - 1, last.number + 1)):
        is_as_long = len(text) >= len(row) - 1 and abs(text.count(" ") - row.count(" ")) <= 2
        if is_as_long and (" " in text) == (" " in row) and text.isupper() == row.isupper():
            return range(0)
    return rows


def _aligned(rows: list[_Line]) -> list[str]:
    """Copying a shaped grid loses its gaps. A PDF still has them, and a figure implies them."""
    cells = [row.text.split() for row in rows]
    if len(set(map(len, cells))) == 1 and not rows[0].middles:
        return [row.text for row in rows]
    is_indented = any(re.search(r"^\s|\S(\t|  )+\s\S", row.text) for row in rows)
    places = _printed_columns(rows) or (None if is_indented else _figure([*map(len, cells)]))
    if not places:
        return [row.text for row in rows]
    width = 1 + max(map(max, places))
    filled = (dict(zip(*pair, strict=True)) for pair in zip(places, cells, strict=True))
    return ["\t".join(row.get(column, "") for column in range(width)) for row in filled]


def _printed_columns(rows: list[_Line]) -> list[list[int]] | None:
    if any(len(row.middles) != len(row.text.split()) for row in rows):
        return None
    steps = [b - a for row in rows for a, b in pairwise(row.middles)]
    if not steps or (step := median(steps)) < 1:
        return None
    left = min(min(row.middles) for row in rows)
    places = [[round((x - left) / step) for x in row.middles] for row in rows]
    limits.check_sides(1 + max(map(max, places)), len(rows), limits.LONGEST_SEARCHED_SIDE)
    return places if all(len(set(row)) == len(row) for row in places) else None


def _figure(counts: list[int]) -> list[list[int]] | None:
    """The columns of each row in the built-in shape, if any, whose rows are just this long."""
    width, height = max(counts), len(counts)
    limits.check_sides(width, height, limits.LONGEST_SEARCHED_SIDE)
    margins = range(4)  # A figure may not reach the edges of its grid.
    for (name, holds), wider, taller in product(FIGURES.items(), margins, margins):
        figure, size = Figure(holds), Size(width + wider, height + taller)
        rows = ([c for c in range(size.width) if figure((r, c), size)] for r in range(size.height))
        if [*map(len, places := list(filter(None, rows)))] == counts:
            note(f"its rows are those of a {name}, so they were laid out as one.")
            return places
    return None


def _wording(lines: list[_Line]) -> list[str]:
    texts = (line.text.strip() for line in lines)
    texts = (re.sub(r"(?i)^(find|words?)\b[\w ]{0,20}: *(?=\w)", "", text) for text in texts)
    return [text for text in texts if not _NO_WORDS.search(text)]


def _cells(line: str) -> list[str]:
    cells = (cell.strip() for cell in re.split(r"[\t,;•☐□]|  ", line))
    bare = (cell[found.end() :] if (found := re.match(MARKER, cell)) else cell for cell in cells)
    return [cell for cell in bare if any(map(str.isalpha, cell))]
