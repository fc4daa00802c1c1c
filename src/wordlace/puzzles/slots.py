"""What every kind of crossword shares: slots, their numbers, and the lengths shown after clues."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, product
from typing import Any

from wordlace.core.kernels import ByteArray, Bytes, Int64s, kernel, zeros
from wordlace.letters import Alphabet, Cell

Slot = tuple[Cell, ...]

_MARKS = "'-,"
"""What separates the lengths of an answer. Where several meet, the last of these is shown."""


def runs(cells: Iterable[Cell]) -> list[Slot]:
    """Each unbroken line of two or more cells: all across, then all down, in reading order."""
    if not (present := set(cells)):
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*present, strict=True))
    every = tuple(product(rows, columns))
    return [every[x] for x in slices(spans(bytes(map(present.__contains__, every)), len(columns)))]


def spans(is_present: bytes, width: int) -> Any:
    """The `runs` of a rectangle whose cells are in reading order: a start, stop and step each."""
    found = zeros(3 * len(is_present), "q")
    return found[: _list_spans(is_present, width, found)]


def slices(spans: Any) -> Iterator[slice]:
    return map(slice, spans[::3], spans[1::3], spans[2::3])


@kernel
def _list_spans(is_present: Bytes, width: int, found: Int64s) -> int:
    count = 0
    for step, line in ((1, width), (width, len(is_present))):
        for start in range(len(is_present)):
            stop, first = start, start - start % line
            if start - step < first or not is_present[start - step]:
                while stop < first + line and is_present[stop]:
                    stop += step
            if stop > start + step:
                found[count], found[count + 1], found[count + 2] = start, stop, step
                count += 3
    return count


def take_marks(marks: bytearray, spans: Any) -> bytearray:
    """For each run, whether it has a marked cell. Only the cells in no run stay marked."""
    _take_marks(marks, spans, met := bytearray(len(spans) // 3))
    return met


@kernel
def _take_marks(marks: ByteArray, spans: Int64s, met: ByteArray) -> None:
    for is_taking in (False, True):
        for k in range(len(met)):
            for cell in range(spans[3 * k], spans[3 * k + 1], spans[3 * k + 2]):
                met[k] |= marks[cell]
                marks[cell] &= not is_taking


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
