"""What every kind of crossword shares: slots, their numbers, and the lengths shown after clues."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby, product
from operator import attrgetter

from wordlace.letters import Alphabet, Cell

Slot = tuple[Cell, ...]

_RUN = re.compile(b"\1\1+")
_MARKS = "'-,"
"""What separates the lengths of an answer. Where several meet, the last of these is shown."""


def runs(cells: Iterable[Cell]) -> list[Slot]:
    """Each unbroken line of two or more cells: all across, then all down, in reading order."""
    if not (present := set(cells)):
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*present, strict=True))
    every = tuple(product(rows, columns))
    return [every[x] for x in spans(bytes(map(present.__contains__, every)), len(columns))]


def spans(is_present: bytes, width: int) -> list[slice]:
    """The `runs` of a rectangle whose cells are in reading order, as slices of those."""
    across = [
        slice(*run.span(), 1)
        for first in range(0, len(is_present), width)
        for run in _RUN.finditer(is_present, first, first + width)
    ]
    down = [
        slice(first + run.start() * width, first + run.end() * width, width)
        for first in range(width)
        for run in _RUN.finditer(is_present[first::width])
    ]
    return across + sorted(down, key=attrgetter("start"))


def is_across(slot: Slot) -> bool:
    return slot[0][0] == slot[-1][0]


def numbering(slots: Iterable[Slot]) -> dict[Cell, int]:
    """Standard numbering: the cells where slots start, counted from 1 in reading order."""
    return {cell: number for number, cell in enumerate(sorted({slot[0] for slot in slots}), 1)}


def enumeration(text: str, alphabet: Alphabet) -> str:
    """The cells that each part of an answer takes: `(3,4)` for New York, `(1'5)` for O'Brien."""
    shown, gap, lengths = "", "", []
    for mark, part in groupby(alphabet.unlabelled(text), lambda x: _mark_of(x, alphabet)):
        if mark:
            gap = max(mark, gap, key=_MARKS.find)
        elif length := len(alphabet.spell("".join(part))):
            shown, gap = f"{shown}{gap if shown else ''}{length}", ""
            lengths.append(length)
    total = len(alphabet.spell(text))
    # They differ if a digraph spans a gap, and so belongs to neither part.
    return f"({shown if sum(lengths) == total else total})"


def _mark_of(character: str, alphabet: Alphabet) -> str:
    if character in "'’‘ʼ`´׳" and alphabet.edition > 1:
        return "'"
    if character.isspace():
        return ","
    return "-" if unicodedata.category(character) == "Pd" else ""


def slot_name(slot: Slot, numbers: Mapping[Cell, int]) -> str:
    """Such as `17 Across`."""
    return f"{numbers[slot[0]]} {'Across' if is_across(slot) else 'Down'}"
