"""The puzzle file: one JSON document that holds a solved puzzle of any kind.

Reading checks the file's form. Whether the puzzle keeps its rules is the checker's business.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, Source, file_suffix, name_of, read_source, read_text
from wordlace.core.options import is_text, is_whole
from wordlace.core.rich_text import RichText, from_html, to_html
from wordlace.core.run import about, tick
from wordlace.letters import Alphabet, Cell, Direction, Grid
from wordlace.letters.word import Words
from wordlace.puzzles.clues import with_clues
from wordlace.puzzles.kinds import KINDS, Kind, kind_named, kind_of
from wordlace.puzzles.puzzle import Entry, Puzzle

FORMAT, VERSION = "wordlace", 1

_WAY_OUT = "Make one by saving a puzzle as .json."
_IPUZ_MARK = re.compile(rb'"(?:version|kind)"\s*:[\s\[]*"[^"]{0,20}ipuz\.org')
_CREDITS = ("author", "copyright")

_Read = TypeVar("_Read")


def puzzle_json(puzzle: Puzzle) -> str:
    """The text of a puzzle file, with a line for each key, row and entry."""
    lines = [f' "{key}": {_laid_out(key, value)}' for key, value in puzzle_document(puzzle).items()]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def puzzle_document(puzzle: Puzzle) -> dict[str, Any]:
    """A puzzle file's keys and values, ready for `json.dumps`."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "kind": puzzle.kind,
        "title": puzzle.title,
        "seed": puzzle.seed,
        "language": puzzle.alphabet.language,
        "digraphs": puzzle.alphabet.digraphs,
        "strip_accents": puzzle.alphabet.strip_accents,
        "match_case": puzzle.alphabet.match_case,
        "edition": puzzle.alphabet.edition,
        "grid": puzzle.grid.rows,
        "entries": [_entry_document(entry) for entry in puzzle.entries],
        "givens": puzzle.givens,
        "left_out": puzzle.left_out,
    }
    document |= {"skip_articles": True} if puzzle.alphabet.skip_articles else {}
    document |= {name: value for name in _CREDITS if (value := getattr(puzzle, name))}
    document |= {name: getattr(puzzle, name) for name in kind_of(puzzle).stores}
    if "directions" in document:
        document["directions"] = [direction.name for direction in puzzle.directions]
    return document


def _entry_document(entry: Entry) -> dict[str, Any]:
    document = {"text": entry.text, "word": entry.word, "cells": entry.cells, "clue": entry.clue}
    if isinstance(entry.clue, RichText):
        document |= {"clue": entry.clue[:], "clue_html": to_html(entry.clue)}
    return document


def _laid_out(key: str, value: Any) -> str:
    if key in ("grid", "entries") and value:
        return "[\n  " + ",\n  ".join(map(_safe_json, value)) + "\n ]"
    return _safe_json(value)


def _safe_json(value: object) -> str:
    """JSON in which letters stay readable, and nothing can steer a terminal."""
    unsafe = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(unsafe, lambda found: f"\\u{ord(found[0]):04x}", text)


def read_puzzle(path: Readable, *, clue_list: Words | None = None) -> Puzzle:
    """Load a puzzle file, or a crossword from .puz, ipuz, .jpz, .xd or Across Lite's text.

    `clue_list` gives it new clues. A damaged file, a newer version, or what wordlace cannot
    represent is an `InputError`.
    """
    with about(name_of(path)):
        puzzle = _opened(read_source(path))
    return puzzle if clue_list is None else with_clues(puzzle, clue_list)


def _opened(file: Source) -> Puzzle:
    """A file is known by what it holds, since downloads often lose their names."""
    if b"ACROSS&DOWN\0" in (data := file.data):  # JSON cannot hold the NUL that ends this mark.
        from wordlace.formats.puz import from_puz

        return from_puz(data)
    suffix = file_suffix(file)
    plain = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")  # Even UTF-16.
    if plain.startswith((b"{", b"ipuz(")):
        return _from_ipuz_text(file) if _IPUZ_MARK.search(plain) else parse_puzzle(data)
    if plain.startswith(b"PK") or b"rectangular-puzzle" in plain or suffix == ".jpz":
        from wordlace.formats.jpz import from_jpz

        return from_jpz(data)
    from wordlace.formats.text_crosswords import from_across_text, from_xd

    if plain[:20].upper().startswith(b"<ACROSS PUZZLE"):
        return from_across_text(read_text(file))
    if suffix == ".xd" or re.search(rb"(?m)^[ \t]*[AD]1\. [^\n]* ~ ", plain):
        return from_xd(read_text(file))
    if suffix == ".puz":
        raise InputError("this is not a .puz file. Download or export it again.")
    return parse_puzzle(data)


def _from_ipuz_text(file: Source) -> Puzzle:
    """Version 1 is wrapped as `ipuz(...)`. Some programs leave tabs and line breaks unescaped."""
    from wordlace.formats.ipuz import from_ipuz
    from wordlace.formats.solving_apps import damaged

    text = read_text(file)
    wrapped = re.fullmatch(r"(?s)(\s*)ipuz\((.*)\);?\s*", text)
    try:
        document = json.loads(wrapped[1] + wrapped[2] if wrapped else text, strict=False)
    except json.JSONDecodeError as error:
        raise damaged(f"line {error.lineno} is not JSON from column {error.colno} on") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict):
        raise damaged("it holds no puzzle")
    return from_ipuz(document)


def parse_puzzle(data: bytes) -> Puzzle:
    """The puzzle in the text of a puzzle file."""
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        cause = f"this is not JSON, or it is cut short (column {error.colno}). {_WAY_OUT}"
        raise InputError(cause, line=error.lineno) from None
    except UnicodeDecodeError:
        raise InputError(f"this is not a wordlace puzzle: it is not UTF-8. {_WAY_OUT}") from None
    except (ValueError, RecursionError):  # A number or a nesting that no puzzle needs.
        document = None
    return puzzle_in(document)


def puzzle_in(document: object) -> Puzzle:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"this is not a wordlace puzzle. {_WAY_OUT}")
    if is_whole(version := document.get("version")) and version > VERSION:
        cause = (
            f"this file has version {version}, newer than {VERSION}. Upgrade wordlace to read it."
        )
        raise InputError(cause)
    try:
        return _puzzle(_Field(document, ""))
    except InputError as error:
        cause = f"this file is damaged: {error} Restore it, or make the puzzle again."
        raise InputError(cause) from None


class _Field:
    """A value from the file and its place there, such as `entries[2].cells`."""

    def __init__(self, value: Any, place: str) -> None:
        self.value, self.place = value, place

    def __getitem__(self, key: str) -> "_Field":
        self.expect(isinstance(self.value, dict), "an object")
        return _Field(self.value.get(key), f"{self.place}.{key}" if self.place else key)

    def expect(self, holds: bool, what: str) -> None:
        if not holds:
            raise InputError(f"{self.place} must be {what}.")

    def optional(self, read: Callable[["_Field"], _Read]) -> _Read | None:
        return None if self.value is None else read(self)

    def each(self, read: Callable[["_Field"], _Read]) -> tuple[_Read, ...]:
        self.expect(isinstance(self.value, list), "a list")
        tick()
        return tuple(read(_Field(x, f"{self.place}[{k}]")) for k, x in enumerate(self.value))

    def each_if_any(self, read: Callable[["_Field"], _Read]) -> tuple[_Read, ...]:
        return () if self.value is None else self.each(read)

    def text(self) -> str:
        self.expect(is_text(self.value), "text")
        return str(self.value)

    def number(self) -> int:
        self.expect(is_whole(self.value) and self.value >= 0, "a whole number, 0 or more")
        return int(self.value)

    def flag(self) -> bool:
        self.expect(self.value is None or isinstance(self.value, bool), "true or false")
        return bool(self.value)

    def choice(self, names: Sequence[str]) -> Any:
        self.expect(self.value in names, f"one of {', '.join(names)}")
        return self.value

    def direction(self) -> Direction:
        return Direction[self.choice(list(Direction.__members__))]

    def cell(self, grid: Grid) -> Cell:
        pair = self.each(_Field.number)
        self.expect(len(pair) == 2, "a row and a column")
        inside = pair[0] < grid.height and pair[1] < grid.width
        self.expect(inside, f"inside the {grid.width}x{grid.height} grid")
        return pair[0], pair[1]


def _puzzle(file: _Field) -> Puzzle:
    file["version"].expect(file["version"].number() == VERSION, str(VERSION))
    kind = kind_named(file["kind"].choice(list(KINDS)))
    alphabet = Alphabet(
        language=file["language"].optional(_Field.text),
        digraphs=file["digraphs"].each_if_any(_Field.text),
        strip_accents=file["strip_accents"].flag(),
        skip_articles=file["skip_articles"].flag(),
        match_case=file["match_case"].flag(),
        edition=file["edition"].optional(_Field.number) or 1,
    )
    grid = _grid(file["grid"], kind)
    return Puzzle(
        kind=kind.name,
        grid=grid,
        entries=file["entries"].each(lambda entry: _entry(entry, grid, alphabet)),
        title=file["title"].optional(_Field.text),
        seed=file["seed"].optional(_Field.number),
        alphabet=alphabet,
        givens=file["givens"].each_if_any(lambda given: given.cell(grid)),
        left_out=file["left_out"].each_if_any(_Field.text),
        **_own_keys(file, kind, grid),
    )


_OWN_KEYS: dict[str, Callable[[_Field], object]] = {
    "directions": lambda field: field.each_if_any(_Field.direction) or tuple(Direction),
    "filter": _Field.flag,
    "avoid": lambda field: field.each_if_any(_Field.text),
    "lowercase": _Field.flag,
    "code": lambda field: field.each(_Field.text),
}
"""How to read the keys that some kinds store. Any other is optional text."""


def _own_keys(file: _Field, kind: Kind, grid: Grid) -> dict[str, Any]:
    readers = _OWN_KEYS | {"circles": lambda field: field.each_if_any(lambda x: x.cell(grid))}
    return {
        name: readers[name](file[name]) if name in readers else file[name].optional(_Field.text)
        for name in (*_CREDITS, *kind.stores)
    }


def _grid(field: _Field, kind: Kind) -> Grid:
    def letter(cell: _Field) -> str | None:
        # Only a restored word search may have cells that no word explains.
        cell.expect(cell.value != "" or (kind.solved and not kind.boxed), "a letter or null")
        return cell.optional(_Field.text)

    rows = field.each(lambda row: row.each(letter))
    field.expect(len({len(row) for row in rows}) <= 1, "a rectangle, but its rows differ in length")
    field.expect(any(x is not None for row in rows for x in row), "at least one letter")
    return Grid(rows)


def _entry(field: _Field, grid: Grid, alphabet: Alphabet) -> Entry:
    word = field["word"].text()
    cells = field["cells"].each(lambda cell: cell.cell(grid))
    field["word"].expect(bool(word), "at least one letter")
    field["cells"].expect(bool(cells), "at least one cell")
    # Only the grid knows whether the IJ of SKI JAS is one letter or two.
    letters = tuple(grid[cell] or "" for cell in cells)
    if "".join(letters) != word or not all(letters):
        letters = alphabet.letters(word)
    clue, markup = (field[key].optional(_Field.text) for key in ("clue", "clue_html"))
    if markup and (rich := from_html(markup)) == clue:  # Otherwise the clue has been rewritten.
        clue = rich
    return Entry(field["text"].text(), letters, cells, clue)
