""".jpz, Crossword Compiler's XML, zipped or not. It is translated into ipuz, and read as that."""

import html
import io
import re
import zipfile
import zlib
from html.entities import name2codepoint
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.core.rich_text import from_html_if_any, to_html
from wordlace.core.run import tick
from wordlace.formats.ipuz import from_ipuz
from wordlace.formats.solving_apps import LONGEST_SIDE, check_size, damaged, unsupported
from wordlace.puzzles.puzzle import Puzzle

MOST_BYTES = 20_000_000

_NO_CROSSWORD = "this is not a crossword. Give a .puz, .ipuz, .jpz or .xd file, or a puzzle file."
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_TEXTS = {
    "title": "{*}metadata/{*}title",
    "author": "{*}metadata/{*}creator",
    "copyright": "{*}metadata/{*}copyright",
    "intro": "{*}instructions",
    "notes": "{*}metadata/{*}description",
}

Path = list[list[int]]
"""A word's cells, each as its column and row, from 1."""


def from_jpz(data: bytes) -> Puzzle:
    try:
        return from_ipuz(_as_ipuz(_root(_unzipped(data) if data.startswith(b"PK") else data)))
    except RecursionError:
        raise damaged("its text is nested too deeply") from None


def _unzipped(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # A Mac adds a folder of its own to any archive.
            parts = [x for x in archive.infolist() if x.file_size and "__MACOSX" not in x.filename]
            # Other methods than these two are unpacked all at once, whatever their size.
            if len(parts) == 1 and parts[0].compress_type in _METHODS:
                with archive.open(parts[0]) as part:
                    return part.read(MOST_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise damaged("it cannot be unzipped") from None
    raise InputError(_NO_CROSSWORD)


def _root(data: bytes) -> Element:
    def by_number(reference: re.Match[bytes]) -> bytes:
        """Publishers use HTML's names, such as `&nbsp;`, which XML lacks."""
        code = name2codepoint.get(reference[1].decode())
        return b"&#%d;" % code if code else reference[0]

    if len(data) > MOST_BYTES:
        raise InputError(f"its XML is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        return fromstring(re.sub(rb"&(\w+);", by_number, data.lstrip()))
    except (ParseError, LookupError, ValueError):
        raise damaged("it is not XML, or it is cut short") from None


def _as_ipuz(root: Element) -> dict[str, Any]:
    puzzle = next((x for x in root.iter() if _tag(x) == "rectangular-puzzle"), None)
    body = None if puzzle is None else puzzle.find("*/{*}grid/..")
    if puzzle is None or body is None:
        raise InputError(_NO_CROSSWORD)
    if _tag(body) != "crossword":
        raise InputError(
            f"this is a .jpz {some_of([_tag(body)])}. wordlace opens plain crosswords."
        )
    grid = body.findall("{*}grid")[0]
    width, height = _number(grid.get("width", "")), _number(grid.get("height", ""))
    check_size(width, height)
    cells = {(x.get("x"), x.get("y")): x for x in grid.iterfind("{*}cell")}
    void = Element("cell", type="void")
    rows = [
        [cells.get((f"{x + 1}", f"{y + 1}"), void) for x in range(width)] for y in range(height)
    ]
    return {
        "kind": ["http://ipuz.org/crossword#1"],
        **{key: _markup(puzzle.find(path)) for key, path in _TEXTS.items()},
        "dimensions": {"width": width, "height": height},
        "puzzle": [[_square(cell) for cell in row] for row in rows],
        "solution": [[cell.get("solution") for cell in row] for row in rows],
        "clues": _clues(body),
    }


def _square(cell: Element) -> dict[str, Any]:
    tick()
    if cell.find("{*}clue") is not None:
        raise unsupported("clues inside its grid")
    is_given = cell.get("hint") == "true" or cell.get("type") == "clue"
    return {
        "cell": None if cell.get("type") in ("block", "void") else cell.get("number", ""),
        "value": is_given and cell.get("solution", cell.get("solve-state")),
        "style": {
            "shapebg": cell.get("background-shape"),
            "color": cell.get("background-color"),
            "barred": any(
                cell.get(f"{x}-bar") == "true" for x in ("top", "left", "right", "bottom")
            ),
            "mark": cell.get("top-right-number"),
            "imagebg": cell.find("{*}background-picture") is not None,
        },
    }


def _clues(body: Element) -> dict[str, list[dict[str, Any]]]:
    """A clue's word tells its direction, since a list's title may be in any language."""
    words = {word.get("id"): word for word in body.iterfind("{*}word")}
    lists: dict[str, list[dict[str, Any]]] = {"Across": [], "Down": []}
    for clue in body.iterfind("{*}clues/{*}clue"):
        if clue.get("is-link"):  # It only points to the clue whose word runs on here.
            continue
        if (word := words.pop(clue.get("word"), None)) is None or not (path := _path(word)):
            raise damaged("a clue has no word of its own")
        told = {"number": clue.get("number"), "enumeration": clue.get("format"), "cells": path}
        way = "Across" if path[0][1] == path[:2][-1][1] else "Down"
        lists[way].append(told | {"clue": _markup(clue)})
    return lists


def _path(word: Element) -> Path:
    """A word, and each `cells` inside it, may name a cell or a range such as `x="1-5"`."""
    path: Path = []
    for part in word.iter():
        tick()
        if "x" in part.attrib:
            columns, rows = _range(part.get("x", "")), _range(part.get("y", ""))
            if min(len(columns), len(rows)) != 1 or len(path) > LONGEST_SIDE:
                raise unsupported("an answer that does not follow its row or column")
            path += ([x, y] for y in rows for x in columns)
    return path


def _range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(_number(first), _number(last or first) + 1)


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text.strip()):
        raise damaged(f"{some_of([text])} is not a row or a column")
    return int(text)


def _markup(element: Element | None) -> str:
    """An element's contents as HTML. Some programs nest their tags, and others escape them."""
    if element is None:
        return ""
    return _nested(element) if len(element) else to_html(from_html_if_any(element.text or ""))


def _nested(element: Element) -> str:
    markup = [html.escape(element.text or "")]
    for child in element:
        start = "img " if (name := _tag(child)) == "img" else name
        markup.append(f"<{start}>{_nested(child)}</{name}>{html.escape(child.tail or '')}")
    return "".join(markup)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
