"""ipuz, the open JSON format of solving apps.

Crosswords and word searches are written in version 2. Crosswords are read from version 1 or 2.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.core.rich_text import from_html, joined, to_html
from wordlace.core.run import note, tick
from wordlace.formats.solving_apps import (
    Clue,
    check_size,
    crossword_of,
    damaged,
    grid_of,
    note_if_mirrored,
    numbered_clues,
    one_line,
    slots_of,
    unclued_words,
    unsupported,
    with_own_lengths,
)
from wordlace.letters import Cell, Grid, cell_name
from wordlace.letters.grid import reads_right_to_left
from wordlace.puzzles.clues import is_pointer
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.slots import Slot, is_across, numbering, slot_name

# Writing

_CREDITS = ("title", "author", "copyright")


def to_ipuz(puzzle: Puzzle) -> bytes:
    is_search = not kind_of(puzzle).boxed
    # The usual marks of an empty cell and of a block give way to a letter that looks the same.
    letters = {letter for _, letter in puzzle.grid.items()}
    empty, block = "_" if "0" in letters else 0, "■" if "#" in letters else "#"
    document = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://ipuz.org/{'wordsearch' if is_search else 'crossword'}#1"],
        "origin": "wordlace",
        **{key: _html(text) for key in _CREDITS if (text := getattr(puzzle, key))},
        "block": block,
        "empty": empty,
        "dimensions": {"width": puzzle.grid.width, "height": puzzle.grid.height},
        **(_word_search(puzzle, empty) if is_search else _crossword(puzzle, empty, block)),
    }
    return f"{json.dumps(document, ensure_ascii=False)}\n".encode()


def _word_search(puzzle: Puzzle, empty: str | int) -> dict[str, Any]:
    """The solution lists words only: apps disagree on whether coordinates start at 0 or at 1."""
    rows = [[empty if letter == "" else letter for letter in row] for row in puzzle.grid.rows]
    return {
        "puzzle": [row[::-1] for row in rows] if reads_right_to_left(puzzle.grid) else rows,
        "solution": [entry.word for entry in puzzle.entries],
        "showanswers": "during",
        "zigzag": False,
        **({"explanation": _html(puzzle.message)} if puzzle.message else {}),
    }


def _crossword(puzzle: Puzzle, empty: str | int, block: str) -> dict[str, Any]:
    note_if_mirrored(puzzle, ".ipuz")
    grid, givens, clues = puzzle.grid, set(puzzle.givens), list(numbered_clues(puzzle))
    numbers = {clue.slot[0]: clue.number for clue in clues}
    circles = set(puzzle.circles)

    def labeled(cell: Cell) -> object:
        label = block if grid[cell] is None else numbers.get(cell, empty)
        more: dict[str, object] = {"value": grid[cell]} if cell in givens else {}
        more |= {"style": {"shapebg": "circle"}} if cell in circles else {}
        return {"cell": label, **more} if more else label

    solution = [[letter or block for letter in row] for row in grid.rows]
    texts = {"intro": unclued_words(puzzle), "notes": (puzzle.instructions or "").splitlines()}
    return {
        **{key: "<br/>".join(map(_html, lines)) for key, lines in texts.items() if lines},
        "puzzle": [[labeled((r, c)) for c in range(grid.width)] for r in range(grid.height)],
        **({"solution": solution} if puzzle.has_solution else {}),
        "showenumerations": any(clue.enumeration for clue in clues),
        "clues": {
            "Across": [_clue(clue) for clue in clues if is_across(clue.slot)],
            "Down": [_clue(clue) for clue in clues if not is_across(clue.slot)],
        },
    }


def _clue(clue: Clue) -> dict[str, Any]:
    lengths = {"enumeration": clue.enumeration.strip("()")} if clue.enumeration else {}
    return {"number": clue.number, "clue": _html(clue.text), **lengths}


def _html(text: str) -> str:
    """In ipuz, titles and clues are HTML."""
    return to_html(one_line(text))


# Reading

Json = Mapping[str, Any]

_KINDS = ("crossword", "crossword/crypticcrossword")
# Styles that a solver needs. The rest, such as the colour of a border, only decorate.
_REFUSED_STYLES = {
    "barred": "bars between squares",
    "dotted": "dotted edges",
    "dashed": "dashed edges",
    "divided": "a divided square",
    "label": "a label in a square",
    "mark": "marks in the corners of a square",
    "imagebg": "a picture in a square",
    "hidden": "a hidden square",
    **dict.fromkeys(("lessthan", "greaterthan", "equal"), "signs between squares"),
}
_PART = re.compile(r"(?i)(\d+)[- ]?([ad]?)")  # The 1d of `4, 1d`.


class _Square(NamedTuple):
    label: str | None
    """Its number; empty if it has none, and None for a block."""
    style: Json
    given: str = ""


def from_ipuz(file: Json) -> Puzzle:
    _check_kind(file)
    squares = {cell: _square(file, cell, x) for cell, x in _cells(file, "puzzle")}
    grid = _solution(file, squares)
    circles, slots = _circles(squares), slots_of(grid)
    _check_numbers(squares, slots)
    clues, lengths = _clues(file.get("clues") or {}, slots)
    puzzle = crossword_of(
        grid,
        clues,
        title=_text(file.get("title")),
        author=_text(file.get("author")),
        copyright=_text(file.get("copyright")),
        instructions="\n".join(dict.fromkeys(_text(file.get(x)) for x in ("intro", "notes"))),
        circles=circles,
        givens=(cell for cell, square in squares.items() if square.given),
    )
    always = bool(file.get("showenumerations", "cryptic" in str(file["kind"])))
    return with_own_lengths(puzzle, lengths, always=always)


def _check_kind(file: Json) -> None:
    """A kind from another publisher is judged by what its puzzle holds."""
    kinds = file.get("kind")
    if not isinstance(kinds, list):
        raise damaged("it does not say what kind of puzzle it is")
    names = re.findall(r"//(?:www\.)?ipuz\.org/([\w/]*\w)", " ".join(map(str, kinds)))
    if others := [name for name in names if name not in _KINDS] if names else [*map(str, kinds)]:
        raise InputError(
            f"this is an ipuz {some_of(others[-1:])}. wordlace opens plain crosswords."
        )
    for key, what in ("zones", "zones"), ("fakeclues", "fake clues"):
        if file.get(key):
            raise unsupported(what)


def _token(value: object) -> str:
    """A number may be written 2, 2.0 or "2"."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _cells(file: Json, key: str) -> Iterator[tuple[Cell, object]]:
    match file.get("dimensions"), file.get(key):
        case {"width": width, "height": height}, list(rows) if str(len(rows)) == _token(height):
            for r, row in enumerate(rows):
                tick()
                if not isinstance(row, list) or str(len(row)) != _token(width):
                    raise damaged(f"row {r + 1} of its {key} is not as wide as it states")
                check_size(len(row), len(rows))
                yield from (((r, c), value) for c, value in enumerate(row))
        case _:
            raise damaged(f"its {key} is not of the size that it states")


def _square(file: Json, cell: Cell, value: object) -> _Square:
    empty = _token(file.get("empty", 0))
    full: Json = value if isinstance(value, dict) else {"cell": value}
    label, style = full.get("cell", empty), full.get("style") or {}
    if isinstance(style, str) and isinstance(file.get("styles"), dict):
        style = file["styles"].get(style)
    if not isinstance(style, dict) or isinstance(label, list | dict):
        raise damaged(f"the number or style of {cell_name(cell)} cannot be read")
    for key, what in _REFUSED_STYLES.items():
        if style.get(key):
            raise unsupported(what, cell)
    if label is None or (label := _token(label)) == _token(file.get("block", "#")):
        return _Square(None, style)
    return _Square("" if label in (empty, "0") else label, style, _token(full.get("value") or ""))


def _solution(file: Json, squares: Mapping[Cell, _Square]) -> Grid:
    answers = dict(_cells(file, "solution")) if file.get("solution") else {}
    rows: dict[int, list[str | None]] = {}
    for cell, square in squares.items():
        answer = None if square.label is None else _answer(file, cell, answers.get(cell))
        rows.setdefault(cell[0], []).append(square.given if answer == "" else answer)
    return grid_of(list(rows.values()), (cell for cell, x in squares.items() if x.given))


def _answer(file: Json, cell: Cell, value: object) -> str:
    """An object has a `value` or one for each direction. Crossword Compiler adds its number."""
    if isinstance(value, dict):
        values = [x for key, x in value.items() if key == "value" or key[:1].isupper()]
        value = values[0] if values and values.count(values[0]) == len(values) else values
    if isinstance(value, list) and len(value) < 2:
        value = next(iter(value), None)
    if isinstance(value, list | dict):
        raise unsupported("a square with several answers", cell)
    # Some files mark an empty cell "0", and have the digit among their answers too.
    is_known = value == "0" or value not in (None, file.get("block", "#"), file.get("empty", 0))
    return _token(value) if is_known else ""


def _circles(squares: Mapping[Cell, _Square]) -> list[Cell]:
    """Circles can stand for shading, as long as only one kind of square is set apart."""
    marked: dict[tuple[str, str], list[Cell]] = {}
    for cell, (label, style, _) in squares.items():
        shape, color = str(style.get("shapebg") or ""), str(style.get("color") or "")
        if shape not in ("", "circle"):
            raise unsupported(f"the shape {some_of([shape])} in a square", cell)
        shade = "highlight" if style.get("highlight") else re.sub("(?i)^#?f+$", "", color)
        if label is not None and (shape or shade):
            marked.setdefault((shape, shade.lower()), []).append(cell)
    if len(marked) > 1:
        raise unsupported("shaded squares in several colours, or beside circled ones")
    if any(not shape for shape, _ in marked):
        note("its shaded squares are shown as circles.")
    return next(iter(marked.values()), [])


def _check_numbers(squares: Mapping[Cell, _Square], slots: list[Slot]) -> None:
    """Clues cite each other by number, so a grid cannot be numbered anew."""
    numbers = numbering(slots) if any(square.label for square in squares.values()) else {}
    for cell, square in squares.items():
        if (square.label or "") != str(numbers.get(cell, "")):
            raise unsupported("a numbering of its own, or words with no number", cell)


def _clues(lists: object, slots: list[Slot]) -> tuple[dict[Slot, str], dict[Slot, str]]:
    """Each slot's clue, and its lengths.

    A clue to several slots stands at the first, and the others point to it, as in print.
    """
    numbers = numbering(slots)
    named = {slot_name(slot, numbers): slot for slot in slots}
    listed: dict[str, Json] = {}
    for way, clue in _listed(lists, named):
        tick()
        name = f"{_parts(clue)[0][0]} {way}"
        if name not in named:
            raise unsupported(f"a clue for {some_of([name])}, where no word starts")
        if name in listed:
            raise unsupported(f"two clues for {name}")
        if clue.get("image"):
            raise unsupported("a picture for a clue", named[name][0])
        listed[name] = clue
    texts = {name: _text(clue.get("clue")) for name, clue in listed.items()}
    clued = {name for name, text in texts.items() if text.strip() and not is_pointer(text.strip())}
    openings = {slot[:2]: name for name, slot in named.items()}
    for name, clue in listed.items():
        tick()
        rest = _along_cells(name, clue.get("cells"), named, openings)
        if name in clued and (rest := rest or _linked(name, clue, named, clued)):
            texts[name] = joined(f"& {', '.join(rest)}: ", texts[name])
            texts |= {other: f"See {name}" for other in rest if not texts.get(other)}
    lengths = {name: _text(x.get("enumeration")).strip("() ") for name, x in listed.items()}
    return {named[k]: x for k, x in texts.items()}, {named[k]: x for k, x in lengths.items()}


def _listed(lists: object, named: Mapping[str, Slot]) -> Iterator[tuple[str, Json]]:
    """Each clue in its fullest form, with its direction. `Across:Horizontales` is Across."""
    if not isinstance(lists, dict) or not all(isinstance(x, list) for x in lists.values()):
        raise damaged("its clues are not in lists")
    for heading, clues in lists.items():
        if not clues:
            continue
        if (way := heading.partition(":")[0].strip().title()) not in ("Across", "Down"):
            raise unsupported(f"clues that are neither across nor down, under {some_of([heading])}")
        in_order = [name for name in named if name.endswith(way)]
        for k, clue in enumerate(clues):
            match clue:
                case [number, text]:
                    yield way, {"number": number, "clue": text}
                case {"number": _} | {"numbers": [_, *_]} | {"label": _}:
                    yield way, clue
                case str() if len(clues) == len(in_order):
                    yield way, {"number": in_order[k].split()[0], "clue": clue}
                case _:
                    raise unsupported("clues with no numbers")


def _parts(clue: Json) -> list[tuple[str, str]]:
    """The number of each of a clue's slots, and the initial of its direction if that is told."""
    stated = clue.get("numbers") or clue.get("number") or []
    stated = " ".join(map(_token, stated if isinstance(stated, list) else [stated]))
    parts, shown = _PART.findall(stated), _PART.findall(_token(clue.get("label", "")))
    if not parts or [x for x, _ in shown[: len(parts)]] == [x for x, _ in parts]:
        parts = shown or [("?", "")]
    if (continued := clue.get("continued")) and isinstance(continued, list):
        later = [x if isinstance(x, dict) else {} for x in continued]
        return [parts[0], *((_token(x.get("number")), str(x.get("direction"))[:1]) for x in later)]
    return parts


def _linked(first: str, clue: Json, named: Mapping[str, Slot], clued: set[str]) -> list[str]:
    """The later slots of a clue. A bare number means the slot that has no clue of its own."""
    names, own_way = [first], first.split()[1]
    for number, initial in _parts(clue)[1:]:
        ways = [way for way in ("Across", "Down") if way[0] == initial.upper()]
        choices = [f"{number} {way}" for way in ways or (own_way, "Across", "Down")]
        if not (found := [name for name in choices if name in named]):
            raise unsupported(f"a clue for {some_of(choices[:1])}, where no word starts")
        names.append(min(found, key=lambda name: (name in names, name in clued)))
    return list(dict.fromkeys(names))[1:]


def _along_cells(
    first: str, cells: object, named: Mapping[str, Slot], openings: Mapping[Slot, str]
) -> list[str]:
    """The later slots that a clue's `[column, row]` pairs run through. Apps count from 0 or 1."""
    if not cells:
        return []
    pairs = cells if isinstance(cells, list) else []
    for base in 0, 1:
        path, names, at = [_cell_at(pair, base) for pair in pairs], list[str](), 0
        while (name := openings.get(tuple(path[at : at + 2]))) and named[name] == tuple(
            path[at : at + len(named[name])]
        ):
            names.append(name)
            at += len(named[name])
        if at == len(path) and names[:1] == [first]:
            return names[1:]
    raise unsupported("an answer that does not follow its row or column", named[first][0])


def _cell_at(pair: object, base: int) -> Cell:
    match pair:
        case [int() | float() as column, int() | float() as row] if abs(row) + abs(column) < 1e6:
            return int(row) - base, int(column) - base
    raise damaged("the cells of a clue cannot be read")


def _text(value: object) -> str:
    """Text in ipuz is HTML."""
    if isinstance(value, list | dict):
        raise damaged("a clue or a title is not text")
    if re.search(r"(?i)<img\s", markup := "" if value is None else _token(value)):
        raise unsupported("a picture in its text")
    return from_html(markup)
