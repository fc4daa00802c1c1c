"""The cells of Excel's three formats: .xlsx (ECMA-376), .xlsb ([MS-XLSB]) and, by xlrd, .xls."""

import io
import posixpath
import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element

from wordlace.core.run import tick
from wordlace.formats.workbooks.archive import (
    ERROR,
    FORMAT,
    NO_VALUE,
    Archive,
    Cell,
    Shown,
    Tabs,
    placed,
)

_TRUE = ("1", "true")
_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")  # How XML holds a control character.

# The types of .xlsb records.
_ROW, _SHORT_NUMBER, _ERROR, _BOOLEAN, _NUMBER, _TEXT, _SHARED_TEXT = 0, 2, 3, 4, 5, 6, 7
_RESULTS = {8: _TEXT, 9: _NUMBER, 10: _BOOLEAN, 11: _ERROR}  # A formula starts with its value.
_STRING, _FORMAT, _STYLE, _PROPERTIES, _SHEET, _CELL_STYLES_BEGIN = 19, 44, 47, 153, 156, 617

# The formats that a file names only by their number.
_BUILT_IN = {0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 49: "@"}
_BUILT_IN |= {5: "$#,##0", 6: "$#,##0", 7: "$#,##0.00", 8: "$#,##0.00", 9: "0%", 10: "0.00%"}
_BUILT_IN |= {11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 48: "##0.0E+0"}
_BUILT_IN |= {37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00"}
_BUILT_IN |= {41: "#,##0", 42: "$#,##0", 43: "#,##0.00", 44: "$#,##0.00"}
_BUILT_IN |= dict.fromkeys([*range(14, 23), 45, 47], "yyyy-mm-dd h:mm") | {46: "[h]:mm:ss"}
_LONGEST_FORMAT = 255  # Excel's own limit.
_LAST_DAY = 2_957_000  # In the year 9999, counted from either epoch.


class Styles(NamedTuple):
    """What decides how a workbook shows its numbers (ECMA-376, 18.8.30)."""

    format_ids: Sequence[int]
    """One for each style."""
    formats: Mapping[int, str]
    counts_from_1904: bool

    def shown(self, value: float, style: int) -> Shown:
        """A number as its format shows it; failing that, plainly and with a doubt."""
        format_id = self.format_ids[style] if style < len(self.format_ids) else 0
        form = self.formats.get(format_id) or _BUILT_IN.get(format_id, "General")
        if form.lower() in ("general", "@"):
            return f"{value:.15g}", ""
        form = form[:_LONGEST_FORMAT].partition(";")[0]
        is_date = re.search("(?i)[dmyhs]", re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", form))
        if is_date and 0 <= value < _LAST_DAY:
            span = timedelta(seconds=round(value * 86_400))
            return str(span) if re.search(r"(?i)\[[hms]+]", form) else self._date(span), FORMAT
        return _number(value, form)

    def _date(self, span: timedelta) -> str:
        # Excel counts a 29 February 1900, its day 60, that never was.
        epoch_1900 = datetime(1899, 12, 31 if span.days < 60 else 30)
        epoch = datetime(1904, 1, 1) if self.counts_from_1904 else epoch_1900
        moment = epoch + span
        return str(moment if span.days else moment.time()).removesuffix(" 00:00:00")


def _number(value: float, form: str) -> Shown:
    plain = f"{value:.15g}"
    form = re.sub(r'\[\$([^]-]*)[^]]*]|[_*].|["\\]', r"\1", form)
    if value > 0 and (parts := re.fullmatch(r"# \?+/(\?+)", form)):
        whole, rest = divmod(Fraction(plain).limit_denominator(10 ** len(parts[1]) - 1), 1)
        return " ".join(str(x) for x in (whole, rest) if x) or "0", ""
    parts = re.fullmatch(r"([^#0?[]*)(#,##0|#*0+)(?:\.(0+))?([^#0?.,]*)", form)
    if not parts or not 0 <= value < 1e15 or len(parts[3] or "") > 9:
        return plain, FORMAT
    before, digits, decimals, after = parts.groups("")
    number = Decimal(plain) * (100 if "%" in form else 1)
    number = number.quantize(Decimal(f"1.{decimals}"), ROUND_HALF_UP)
    width = digits.count("0") + len(decimals) + bool(decimals)
    grouping = "," if "," in digits else ""
    return f"{before}{number:0{width}{grouping}f}{after}", ""


def xlsx_tabs(archive: Archive) -> Tabs:
    paths = _linked_parts(archive, "xl/_rels/workbook.xml.rels")
    book = list(archive.elements("xl/workbook.xml", ("workbookPr", "sheet")))
    shared = paths.get("sharedStrings", "xl/sharedStrings.xml")
    strings = list(map(_text, archive.elements(shared, whole=("si",)))) if shared in archive else []
    styles = Styles(
        *_xlsx_formats(archive, paths.get("styles", "xl/styles.xml")),
        any(x.get("date1904") in _TRUE for x in book),
    )
    for tab in book:
        if tab.tag == "sheet" and tab.get("state", "visible") == "visible":
            link = next(x for key, x in tab.items() if key.endswith(":id"))
            elements = archive.elements(paths[link], ("row",), ("c",))
            yield tab.attrib["name"], _xlsx_cells(elements, strings, styles)


def _xlsx_formats(archive: Archive, part: str) -> tuple[list[int], dict[int, str]]:
    format_ids, formats = list[int](), dict[int, str]()
    for x in archive.elements(part, ("cellXfs", "xf"), ("numFmts",)) if part in archive else ():
        if x.tag == "numFmts":
            formats |= {int(y.get("numFmtId", 0)): y.get("formatCode", "") for y in x}
        elif x.tag == "cellXfs":
            format_ids.clear()  # Those before it are named styles.
        else:
            format_ids.append(int(x.get("numFmtId", 0)))
    return format_ids, formats


def _linked_parts(archive: Archive, links: str) -> dict[str, str]:
    """The path of each part of the workbook, by its link's id and by the last word of its type."""
    paths = {}
    for link in archive.elements(links, ("Relationship",)):
        path = posixpath.normpath(posixpath.join("/xl", link.attrib["Target"])).lstrip("/")
        paths[link.attrib["Id"]] = paths[posixpath.basename(link.get("Type", ""))] = path
    return paths


def _xlsx_cells(elements: Iterator[Element], strings: list[str], styles: Styles) -> Iterator[Cell]:
    """A row or a cell that states no place follows the last."""
    row, column, is_hidden = 0, 0, False
    for element in elements:
        place = element.get("r")
        if element.tag == "row":
            row, column = int(float(place)) if place else row + 1, 0
            is_hidden = element.get("hidden") in _TRUE
        else:
            column = _column_number(place) if place else column + 1
            if len(element) and any(shown := _xlsx_shown(element, strings, styles)):
                yield placed(row, column, shown, is_hidden)


def _column_number(place: str) -> int:
    number = 0
    for letter in place.rstrip("0123456789").upper()[:4]:
        number = 26 * number + ord(letter) - ord("@")
    return number


def _xlsx_shown(cell: Element, strings: list[str], styles: Styles) -> Shown:
    kind, value = cell.get("t"), cell.findtext("v", "")
    if (inline := cell.find("is")) is not None:
        return _text(inline), ""
    if kind in ("str", "inlineStr"):
        return _unescaped(value), ""
    if not value.strip():
        return "", "" if cell.find("f") is None else NO_VALUE
    match kind:
        case "s":
            return strings[int(value)], ""
        case "b":
            return str(value in _TRUE).upper(), ""
        case "e":
            return "", ERROR
        case "d":
            return value.replace("T", " ").removesuffix(" 00:00:00"), FORMAT
    return styles.shown(float(value), int(cell.get("s") or 0))


def _text(string: Element) -> str:
    """Its plain text or its runs, without the phonetic guide that may follow them."""
    runs = (x.text if x.tag == "t" else x.findtext("t") for x in string if x.tag != "rPh")
    return _unescaped("".join(filter(None, runs)))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)


def xlsb_tabs(archive: Archive) -> Tabs:
    def found(part: str) -> Iterator[tuple[int, bytes]]:
        return _records(archive.open(part)) if part in archive else iter(())

    paths = _linked_parts(archive, "xl/_rels/workbook.bin.rels")
    book = [record for record in found("xl/workbook.bin") if record[0] in (_PROPERTIES, _SHEET)]
    strings = [_string(data, 1) for kind, data in found("xl/sharedStrings.bin") if kind == _STRING]
    format_ids, formats = list[int](), {}
    for kind, data in found("xl/styles.bin"):
        if kind == _FORMAT:
            formats[_integer(data[:2])] = _string(data, 2)
        elif kind == _CELL_STYLES_BEGIN:
            format_ids.clear()  # Those before it are named styles.
        elif kind == _STYLE:
            format_ids.append(_integer(data[2:4]))
    styles = Styles(format_ids, formats, any(x[0] & 1 for kind, x in book if kind == _PROPERTIES))
    for kind, data in book:
        if kind == _SHEET and not _integer(data[:4]):  # Any other state is hidden.
            link = _string(data, 8)
            name = _string(data, 12 + 2 * len(link))
            yield name, _xlsb_cells(_records(archive.open(paths[link])), strings, styles)


def _records(part: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each has a type and a length, both written seven bits to a byte, and then its data."""

    def number() -> int:
        value = 0
        for shift in range(0, 28, 7):
            byte = stream.read(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    with io.BufferedReader(part) as stream:  # type: ignore[type-var]
        while stream.peek(1):
            tick()
            yield number(), stream.read(number())


def _xlsb_cells(
    records: Iterator[tuple[int, bytes]], strings: list[str], styles: Styles
) -> Iterator[Cell]:
    row, is_hidden = 0, False
    for kind, data in records:
        if kind == _ROW:
            row, is_hidden = _integer(data[:4]) + 1, bool(data[11] & 0x10)
        elif _SHORT_NUMBER <= (kind := _RESULTS.get(kind, kind)) <= _SHARED_TEXT:
            shown = _xlsb_shown(kind, data, strings, styles)
            yield placed(row, _integer(data[:4]) + 1, shown, is_hidden)


def _xlsb_shown(kind: int, data: bytes, strings: list[str], styles: Styles) -> Shown:
    """A cell has four bytes for its column and four for its style, and then its value."""
    if kind == _ERROR:
        return "", ERROR
    if kind == _BOOLEAN:
        return str(bool(data[8])).upper(), ""
    if kind in (_TEXT, _SHARED_TEXT):
        return _string(data, 8) if kind == _TEXT else strings[_integer(data[8:12])], ""
    value = struct.unpack_from("<d", data, 8)[0] if kind == _NUMBER else _short_number(data[8:12])
    return styles.shown(value, _integer(data[4:7]))


def _short_number(data: bytes) -> float:
    """An RkNumber: 30 bits of an integer or of a double's top, and a bit for hundredths."""
    (bits,) = struct.unpack("<i", data)
    value = bits >> 2 if bits & 2 else struct.unpack("<d", struct.pack("<ii", 0, bits & ~3))[0]
    return float(value / 100 if bits & 1 else value)


def _integer(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _string(data: bytes, at: int) -> str:
    return data[at + 4 : at + 4 + 2 * _integer(data[at : at + 4])].decode("utf-16-le", "replace")


def xls_tabs(data: bytes) -> Tabs:
    import xlrd

    def cells(tab: Any) -> Iterator[Cell]:
        for r in range(tab.nrows):
            tick()
            is_hidden = r in tab.rowinfo_map and tab.rowinfo_map[r].hidden
            for c, kind in enumerate(tab.row_types(r)):
                if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    yield placed(r + 1, c + 1, shown(tab.cell(r, c)), is_hidden)

    def shown(cell: Any) -> Shown:
        match cell.ctype:
            case xlrd.XL_CELL_TEXT:
                return cell.value, ""
            case xlrd.XL_CELL_BOOLEAN:
                return str(bool(cell.value)).upper(), ""
            case xlrd.XL_CELL_ERROR:
                return "", ERROR
        return styles.shown(cell.value, cell.xf_index)

    sparingly = {"on_demand": True, "ragged_rows": True, "logfile": io.StringIO()}
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, **sparingly)
    formats = {key: form.format_str for key, form in book.format_map.items()}
    styles = Styles([style.format_key for style in book.xf_list], formats, bool(book.datemode))
    for number in range(book.nsheets):
        if not (tab := book.sheet_by_index(number)).visibility:
            yield tab.name, cells(tab)
        book.unload_sheet(number)
