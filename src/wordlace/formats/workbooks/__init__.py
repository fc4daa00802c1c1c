"""The tabs of a workbook, with each cell as the spreadsheet shows it; and a Word file's lines.

Each format's module yields only the cells that exist, one at a time. Here they become rows, for
as long as they fit the allowance of a file of this size.

The usual libraries do not serve. openpyxl's public views fill every gap and tell of no hidden row.
calamine gives no formats, takes memory for every cell up to the last, and aborts when it runs out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree.ElementTree import Element

from wordlace.core.errors import InputError, WordlaceError
from wordlace.core.messages import Message
from wordlace.core.run import tick
from wordlace.formats.delimited import Record
from wordlace.formats.workbooks import excel, opendocument
from wordlace.formats.workbooks.archive import HIDDEN, Archive, Cell, Tabs

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MOST_CELLS = 10_000_000

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A few bytes can stand for millions of cells. Real workbooks unpack to 5 to 50 times their size.
_EXPANSION, _LEAST_ALLOWANCE, _MOST_ALLOWANCE = 100, 2**24, 2**28
# What is charged to the allowance, in bytes, besides the text itself.
_ROW_COST, _EMPTY_ROW_COST, _CELL_COST = 200, 4, 16
_MOST_NAMED = 5
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}  # In a Word file.


class Tab(NamedTuple):
    """The rows that hold anything, and what could not be read as it is shown."""

    rows: list[Record]
    doubts: list[Message]

    def rectangle(self) -> list[list[str]]:
        """The cells from the top left corner, blanks included."""
        rows = dict(self.rows)
        height, width = max(rows, default=0), max(map(len, rows.values()), default=0)
        _check_cell_count(height * width)
        cells = (rows.get(line, []) for line in range(1, height + 1))
        return [row + [""] * (width - len(row)) for row in cells]


def is_workbook(data: bytes, suffix: str) -> bool:
    if data.startswith(_ZIP):
        return suffix in SUFFIXES or b"xl/workbook" in data or b"opendocument.spread" in data[:99]
    return data.startswith(_COMPOUND_FILE) and suffix in SUFFIXES


def read_tabs(data: bytes) -> dict[str, Tab]:
    """The visible tabs that are not empty, by name."""
    allowance = _Allowance(len(data))
    with _or_refused("workbook. It may be damaged or have a password. Save it as CSV."):
        tabs = {name: _gathered(cells, allowance) for name, cells in _tabs(data)}
    return {name: tab for name, tab in tabs.items() if tab.rows or tab.doubts}


def is_word_file(data: bytes) -> bool:
    return data.startswith(_ZIP) and b"word/document.xml" in data


def word_file_lines(data: bytes) -> list[str]:
    """A Word file is packed as a workbook is, and has the same allowance."""
    with _or_refused("Word file. Save it as plain text."):
        return list(_paragraphs(Archive(data, _Allowance(len(data)).spend)))


def _paragraphs(archive: Archive) -> Iterator[str]:
    """Headings and the items of lists are marked as in Markdown. Tabs separate cells."""
    for element in archive.elements("word/document.xml", whole=("p", "tr")):
        if element.tag == "tr":
            cells = (" ".join(map(_text, cell.iter("p"))) for cell in element.findall("tc"))
            yield "\t".join(" ".join(cell.split()) for cell in cells)
            continue
        style = "".join(x.get("w:val", "") for x in element.findall("pPr/pStyle"))
        is_item = element.find("pPr/numPr") is not None or style.startswith(("ListB", "ListN"))
        mark = "# " if style.startswith(("Heading", "Title", "Subtitle")) else "• " * is_item
        yield from (line and mark + line for line in _text(element).split("\n"))


def _text(paragraph: Element) -> str:
    parts = (part for run in paragraph.iter("r") for part in run)
    return "".join(x.text or "" if x.tag == "t" else _CHARACTERS.get(x.tag, "") for x in parts)


@contextmanager
def _or_refused(what: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, WordlaceError):
        raise
    except Exception:  # Damage can break any step of unpacking and parsing.
        raise InputError(f"cannot open this {what}") from None


def _check_cell_count(count: int) -> None:
    if count > MOST_CELLS:
        cause = f"a sheet is over the limit of {MOST_CELLS:,} cells."
        raise InputError(f"{cause} Delete any stray cell far from the rest.")


class _Allowance:
    """The bytes that a file may still expand to."""

    def __init__(self, file_size: int) -> None:
        self._limit = min(max(_EXPANSION * file_size, _LEAST_ALLOWANCE), _MOST_ALLOWANCE)
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            raise InputError(
                f"this workbook expands to over {self._limit // 2**20} MiB, the limit for a file "
                "of its size. Delete any stray cell far from the rest, or save it as CSV."
            )


def _tabs(data: bytes) -> Tabs:
    if data.startswith(_COMPOUND_FILE):
        return excel.xls_tabs(data)
    archive = Archive(data, _Allowance(len(data)).spend)
    if "content.xml" in archive:
        return opendocument.ods_tabs(archive)
    return (excel.xlsb_tabs if "xl/workbook.bin" in archive else excel.xlsx_tabs)(archive)


def _gathered(cells: Iterator[Cell], allowance: _Allowance) -> Tab:
    rows: dict[int, list[str]] = {}
    places: dict[str, dict[str, None]] = {}
    count = 0
    for row, column, text, doubt in cells:
        tick()
        allowance.spend(_CELL_COST + len(text) + len(doubt))
        if min(row, column) < 1:
            raise ValueError("a cell is outside the sheet")
        if doubt and len(named := places.setdefault(doubt, {})) <= _MOST_NAMED:
            named[str(row) if doubt == HIDDEN else f"{_column_name(column)}{row}"] = None
        if text.strip():
            texts = rows.setdefault(row, [])
            added = max(0, column - len(texts))
            _check_cell_count(count := count + added)
            allowance.spend(_CELL_COST * max(0, added - 1) + (0 if texts else _ROW_COST))
            texts += [""] * added
            texts[column - 1] = text
    allowance.spend(_EMPTY_ROW_COST * max(rows, default=0))
    doubts = [Message((doubt.format(_first_few([*at])),)) for doubt, at in places.items()]
    return Tab([Record(*row) for row in sorted(rows.items())], doubts)


def _column_name(number: int) -> str:
    return _column_name((number - 1) // 26) + chr(65 + (number - 1) % 26) if number else ""


def _first_few(places: list[str]) -> str:
    return ", ".join(places[:_MOST_NAMED]) + (", ..." if len(places) > _MOST_NAMED else "")
