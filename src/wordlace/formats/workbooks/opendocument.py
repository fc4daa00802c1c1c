"""The cells of an .ods file (OpenDocument 1.3, part 3, chapter 9), which saves each as shown."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from xml.etree.ElementTree import Element

from wordlace.formats.workbooks.archive import ERROR, NO_VALUE, Archive, Cell, Shown, Tabs, placed

_LONGEST_TEXT = 2**20
_VALUES = ("string-value", "value", "date-value", "time-value", "boolean-value")
_LOCAL_NUMBER = re.compile(r"-?\d[\d.,\s]*[.,\s]\d+")  # 1.000,5 is one language's 1,000.5


def ods_tabs(archive: Archive) -> Tabs:
    for name, cells in groupby(_cells(archive), key=itemgetter(0)):
        yield name, map(itemgetter(1), cells)


def _cells(archive: Archive) -> Iterator[tuple[str, Cell]]:
    """One element stands for a run of equal rows or cells, and most such runs are empty."""
    hidden_styles, tab = set[str | None](), None
    rows, columns, is_hidden = range(1, 1), range(1, 1), False
    whole = ("style", "table-cell", "covered-table-cell")
    for element in archive.elements("content.xml", ("table", "table-row"), whole):
        if element.tag == "style":
            if any(x.get("table:display") == "false" for x in element):
                hidden_styles.add(element.get("style:name"))
        elif element.tag == "table":
            is_visible = element.get("table:style-name") not in hidden_styles
            tab, rows = element.get("table:name") if is_visible else None, range(1, 1)
        elif element.tag == "table-row":
            rows, columns = _run_after(rows, element, "rows"), range(1, 1)
            is_hidden = element.get("table:visibility") in ("collapse", "filter")
        else:
            columns = _run_after(columns, element, "columns")
            if tab is not None and any(shown := _shown(element)):
                yield from ((tab, placed(r, c, shown, is_hidden)) for r in rows for c in columns)


def _run_after(last: range, element: Element, axis: str) -> range:
    count = int(element.get(f"table:number-{axis}-repeated", 1))
    return range(last.stop, last.stop + max(1, count))


def _shown(cell: Element) -> Shown:
    if cell.get("calcext:value-type") == "error":
        return "", ERROR
    if sum(abs(int(x.get("text:c", 1))) for x in cell.iter("s")) > _LONGEST_TEXT:
        raise ValueError("no cell has so many spaces")
    text = "\n".join(map(_text, cell.findall("p")))  # A comment's paragraphs lie deeper.
    value = next((x for key in _VALUES if (x := cell.get(f"office:{key}"))), "")
    if cell.get("office:value-type") == "float" and value and _LOCAL_NUMBER.fullmatch(text):
        return f"{float(value):.15g}", ""
    is_unsaved = cell.get("table:formula") and not (value or len(cell))
    return text or value, NO_VALUE if is_unsaved else ""


def _text(element: Element) -> str:
    if element.tag == "s":
        return " " * int(element.get("text:c", 1))
    own = {"tab": "\t", "line-break": "\n"}.get(element.tag, element.text or "")
    return own + "".join(_text(child) + (child.tail or "") for child in element)
