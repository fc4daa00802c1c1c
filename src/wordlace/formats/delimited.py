"""Text whose cells are separated by a delimiter, by the rules of CSV."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.run import tick


class Record(NamedTuple):
    """A row of cells, and the line where it starts."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""

    @property
    def first(self) -> str:
        """The first cell that holds anything."""
        return next(filter(None, self.cells), "")

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def declared_delimiter(lines: list[str]) -> str | None:
    """The delimiter that Excel's `sep=;` first line names. That line is blanked."""
    if lines and (declared := re.fullmatch(r'"?sep=([^\w"])"?[,;\s]*', lines[0], re.I)):
        lines[0] = ""
        return declared[1]
    return None


def split_records(lines: list[str], delimiter: str, numbers: Sequence[int] = ()) -> list[Record]:
    """A quoted cell may span lines. They have these `numbers`, if some were left out."""
    numbers = numbers or range(1, len(lines) + 1)
    if delimiter == "|":  # A Markdown table has outer bars, and a rule.
        lines = [re.sub(r"^[-+=|:\s]*$|^\||\|$", "", line.strip()) for line in lines]
    reader = csv.reader((f"{x}\n" for x in lines), delimiter=delimiter, skipinitialspace=True)
    records, start = [], 1
    try:
        for cells in reader:
            tick()
            spanned = lines[start - 1 : reader.line_num]
            if len(spanned) > 1 or (cells and cells[-1].endswith("\n")):
                _check_quotes(spanned, delimiter)
            elif '"' in spanned[0]:
                cells = _with_inner_quotes(spanned[0], cells, delimiter)
            records.append(Record(numbers[start - 1], cells))
            start = reader.line_num + 1
    except csv.Error:
        cause = "a quotation mark opens a cell here and is not closed. Close it or delete it."
        if '"' not in lines[start - 1]:
            cause = f"a cell is over the limit of {csv.field_size_limit():,} characters."
        raise InputError(cause, line=numbers[start - 1]) from None
    return records


def _check_quotes(lines: list[str], delimiter: str) -> None:
    trimmed = (f"{line.rstrip(' ')}\n" for line in lines)
    list(csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=True))


def _with_inner_quotes(line: str, cells: list[str], delimiter: str) -> list[str]:
    """Keep the marks of a cell that only starts with a quotation: `"Jaws" star`."""
    plain = line.split(delimiter)
    if len(plain) != len(cells):
        return cells
    quotation = re.compile(r'\s*"[^"]+"[^"]*[^"\s]\s*')
    return [x if quotation.fullmatch(x) else cell for x, cell in zip(plain, cells, strict=True)]
