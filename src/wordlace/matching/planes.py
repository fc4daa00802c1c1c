"""Lay a few stencils on a grid with bit planes, as the shift-and algorithm does in one dimension.

See Baeza-Yates and Gonnet, "A new approach to text searching" (1992).

A letter's plane has a 1 wherever the letter is. Shift each plane back by its letter's offset and
AND them: the ones that remain are the anchors where the whole stencil fits. The grid is taken a
*band* of rows at a time, copied with margins all round, so that no offset needs a test for edges.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from wordlace.core.kernels import (
    ByteArray,
    Bytes,
    Int64s,
    as_int64s,
    as_uint32s,
    helper,
    kernel,
    lowest_bit,
    popcount,
    unsigned,
    where_between,
)
from wordlace.core.run import cores
from wordlace.letters.codes import OUTSIDE, Cells
from wordlace.matching.engine import Extent, Match, Scan, Tally, code_at, zeros
from wordlace.matching.stencils import Stencil

BAND = 2**17
"""The cells of a band that stays in the processor's cache, and whose matches can all be held."""
BANDS_IN_A_TASK = 32
"""Enough to keep a thread busy for a millisecond."""
EFFORT = 2**23
"""The comparisons, each of 64 cells, between two returns to Python."""

# A program has four integers for each step: its kind, and then what the comment says.
HAS = 0  # A row, a column and a range: the cell at that offset holds one of those codes.
LACKS = 1  # Likewise, but it holds none of them.
UNEVEN = 2  # A row and a column to step by, and a length: that line is no palindrome.
END = 3  # Whether the stencil follows its twin, its number, and its word's number.
_OUTSIDE = ord(OUTSIDE)


class Plan(NamedTuple):
    """All the stencils as one program, and the shape of a band."""

    program: Int64s
    rows: int
    up: int
    down: int
    side: int
    """How far a stencil reaches from its anchor."""
    wrap_rows: bool
    wrap_columns: bool


class Planes:
    """Each stencil comes with the number of its word among the `names`."""

    def __init__(
        self, numbered: Sequence[tuple[int, Stencil]], names: Sequence[str], extent: Extent
    ) -> None:
        self._stencils = stencils = [stencil for _, stencil in numbered]
        self._names, self._words = [names[word] for word, _ in numbered], len(names)
        self._extent, self._has_echoes = extent, any(stencil.echoes for stencil in stencils)
        program = zeros(0)
        for number, (word, stencil) in enumerate(numbered):
            program.extend(chain.from_iterable(_tests(stencil)))
            program.extend((END, stencil.follows_twin, number, word))
        offsets = [(0, 0), *(cell for x in stencils for cell in (*x.offsets, *x.corners))]
        up, down = -min(offsets)[0], max(offsets)[0]
        side = max(abs(column) for _, column in offsets)
        self._stride = extent.width + 2 * side
        rows = min(extent.height, max(1, BAND // self._stride, up + down))
        self._plan = Plan(program, rows, up, down, side, extent.wrap_rows, extent.wrap_columns)
        # Three sets of bits, and the band, which may be read up to 64 cells past its margin.
        self._bit_bytes = 24 * (rows * self._stride // 64 + 1)
        self._band_cells = (up + rows + down) * self._stride + 2 * side + 64
        self._is_brief = rows == extent.height and len(program) * self._bit_bytes < EFFORT

    def tally(self, cells: Cells, start_scan: Callable[[], Scan]) -> Tally:
        found = bytearray(self._words)
        if self._is_brief and not self._has_echoes:
            scratch = bytearray(self._bit_bytes + self._band_cells * cells.size)
            return _lay(cells, self._plan, 0, 0, False, scratch, found)[1], found
        scan, tops = start_scan(), range(0, cells.height, self._plan.rows)

        def hits_from(first: int) -> Counter[int]:
            """The hits in some bands, by how many of them make one match."""
            hits, scratch = Counter[int](), self._scratch(cells)
            for top in tops[first : first + BANDS_IN_A_TASK]:
                for k, count in self._band(cells, top, self._has_echoes, scratch, found, scan):
                    hits[1 + len(self._stencils[k].echoes)] += count
            return hits

        firsts, total = range(0, len(tops), BANDS_IN_A_TASK), Counter[int]()
        for first, hits in zip(firsts, _on_every_core(hits_from, firsts), strict=True):
            scan.reach(tops[first], cells.height)
            total += hits
        return sum(hits // each for each, hits in total.items()), found

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        found, scratch = bytearray(self._words), self._scratch(cells)
        positions = zeros(self._plan.rows * cells.width)
        for top in range(0, cells.height, self._plan.rows):
            scan.reach(top, cells.height)
            hits = [
                (position, stencil)
                for stencil, _ in self._band(cells, top, True, scratch, found, scan)
                for position in positions[: _list_ones(scratch[: self._bit_bytes // 3], positions)]
            ]
            for position, k in sorted(hits):
                scan.tick()
                row, column = divmod(position, self._stride)
                anchor = top + row, column
                if match := self._stencils[k].match(self._names[k], anchor, self._extent):
                    yield match

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        found, scratch = bytearray(self._words), self._scratch(cells)
        for top in range(0, cells.height, self._plan.rows):
            scan.reach(top, cells.height)
            for k, _ in self._band(cells, top, True, scratch, found, scan):
                for row, column in self._stencils[k].offsets:
                    scan.tick()
                    _mark(
                        cells, self._plan, scratch[: self._bit_bytes // 3], top + row, column, used
                    )

    def _scratch(self, cells: Cells) -> memoryview:
        return memoryview(bytearray(self._bit_bytes + self._band_cells * cells.size))

    def _band(
        self,
        cells: Cells,
        top: int,
        singly: bool,
        scratch: memoryview,
        found: bytearray,
        scan: Scan,
    ) -> Iterator[tuple[int, int]]:
        """For each call of the kernel with hits: the last stencil that it ended, and the hits."""
        step, program = 0, self._plan.program
        while step < len(program):
            scan.tick()
            step, count, stencil = _lay(cells, self._plan, top, step, singly, scratch, found)
            if count:
                yield stencil, count


def _tests(stencil: Stencil) -> Iterator[tuple[int, int, int, int]]:
    """The steps that lay a stencil. A class is its whole range of codes, without its gaps."""
    for offset, code in zip(stencil.offsets, stencil.codes, strict=True):
        spans = [(ord(code), ord(code))] if isinstance(code, str) else code
        yield HAS, *offset, spans[0][0] << 32 | spans[-1][1]
        for (_, last), (first, _) in pairwise(spans):
            yield LACKS, *offset, last + 1 << 32 | first - 1
    for corner in stencil.corners:
        yield LACKS, *corner, _OUTSIDE << 32 | _OUTSIDE
    if stencil.skips_palindromes:
        yield UNEVEN, *sorted(stencil.offsets)[1], len(stencil.offsets)


def _on_every_core(work: Callable[[int], Counter[int]], tasks: range) -> Iterator[Counter[int]]:
    if len(tasks) == 1 or cores() == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(cores(), "wordlace")
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@kernel
def _lay(
    cells: Cells,
    plan: Plan,
    top: int,
    step: int,
    singly: bool,
    scratch: ByteArray,
    found: ByteArray,
) -> tuple[int, int, int]:
    """Run the program from a step. Return the next step, the hits, and the last stencil ended.

    Step 0 first copies the band. With `singly`, it stops after a stencil that has hits, whose bits
    are then at the start of the scratch.
    """
    size = 8 * (plan.rows * (cells.width + 2 * plan.side) // 64 + 1)
    bits, band = as_int64s(scratch[: 3 * size]), scratch[3 * size :]
    if cells.size == 1:
        return _run(cells, cells.data, plan, top, step, singly, bits, band, found)
    return _run(
        cells, as_uint32s(cells.data), plan, top, step, singly, bits, as_uint32s(band), found
    )


@helper
def _run(
    cells: Cells,
    codes: Any,
    plan: Plan,
    top: int,
    step: int,
    singly: bool,
    bits: Int64s,
    band: Any,
    found: ByteArray,
) -> tuple[int, int, int]:
    words, stride, program = len(bits) // 3, cells.width + 2 * plan.side, plan.program
    fits, taken, own = bits[:words], bits[words : 2 * words], bits[2 * words :]
    if step == 0:
        _copy_band(cells, codes, plan, top, band, own)
    work = hits = stencil = 0
    any_fit = True
    while step < len(program) and work < EFFORT and not (singly and hits):
        kind, row, column, code = (
            program[step],
            program[step + 1],
            program[step + 2],
            program[step + 3],
        )
        if kind == END:
            count = _end_stencil(fits, taken, row != 0)
            if count:  # Threads share these flags, so they are only ever set.
                found[code] = 1
            hits, stencil, any_fit = hits + count, column, True
        elif any_fit and kind == UNEVEN:
            line = band[plan.up * stride + plan.side :]
            work += code * _drop_palindromes(fits, line, row * stride + column, code)
        elif any_fit:
            before = own if step == 0 or program[step - 4] == END else fits
            start = (plan.up + row) * stride + plan.side + column
            any_fit = _narrow(before, fits, band, start, code, kind == LACKS)
            work += words
        step += 4
    return step, hits, stencil


@helper
def _narrow(before: Int64s, fits: Int64s, band: Any, start: int, span: int, lacks: bool) -> bool:
    """Keep the anchors at whose offset the band has one of some codes, or none. Are there any?"""
    low, high = span >> 32, span & 0xFFFFFFFF
    if low >> 8 * band.itemsize:
        fits[:] = 0
        return False
    union, flipped = 0, -1 if lacks else 0
    for word in range(len(fits)):
        fits[word] = before[word] & (where_between(band, start + 64 * word, low, high) ^ flipped)
        union |= fits[word]
    return union != 0


@helper
def _drop_palindromes(fits: Int64s, band: Any, step: int, length: int) -> int:
    """Return how many anchors were looked at."""
    count = 0
    for word, ones in enumerate(fits):
        count += popcount(ones)
        while ones:
            bit = lowest_bit(ones)
            ones ^= 1 << bit
            first, last = 64 * word + bit, 64 * word + bit + (length - 1) * step
            while first < last and band[unsigned(first)] == band[unsigned(last)]:
                first, last = first + step, last - step
            fits[word] ^= (first >= last) << bit
    return count


@helper
def _end_stencil(fits: Int64s, taken: Int64s, follows_twin: bool) -> int:
    """Drop the anchors that a twin before it has taken, and count the rest."""
    count = 0
    for word in range(len(fits)):
        earlier = taken[word] if follows_twin else 0
        taken[word], fits[word] = earlier | fits[word], fits[word] & ~earlier
        count += popcount(fits[word])
    return count


@helper
def _copy_band(cells: Cells, codes: Any, plan: Plan, top: int, band: Any, own: Int64s) -> None:
    """Fill the band, and give `own` a bit for each anchor: position 0 is the first own cell."""
    width, side, rows = cells.width, plan.side, min(plan.rows, cells.height - top)
    stride = width + 2 * side
    band[:], own[:] = _OUTSIDE, 0
    for k in range(plan.up + rows + plan.down):
        row, line = top - plan.up + k, band[k * stride : (k + 1) * stride]
        if plan.wrap_rows or 0 <= row < cells.height:
            first = cells.start + (row % cells.height if plan.wrap_rows else row) * cells.stride
            for column in range(width):
                line[unsigned(side + column)] = code_at(cells, codes, first + column)
            for column in range(side if plan.wrap_columns else 0):
                line[column] = line[side + (column - side) % width]
                line[side + width + column] = line[side + column % width]
    for row in range(rows):
        first, last = row * stride, row * stride + width - 1
        for word in range(first >> 6, (last >> 6) + 1):
            ones = -1 << max(0, first - 64 * word)
            own[word] |= ones & ~(-2 << min(63, last - 64 * word))


@kernel
def _list_ones(bits: Bytes, positions: Int64s) -> int:
    count = 0
    for word, ones in enumerate(as_int64s(bits)):
        while ones:
            positions[count] = 64 * word + lowest_bit(ones)
            ones ^= 1 << lowest_bit(ones)
            count += 1
    return count


@kernel
def _mark(cells: Cells, plan: Plan, bits: Bytes, top: int, left: int, used: ByteArray) -> None:
    """Mark a cell for each anchor, when the band's first anchor would mark this one."""
    stride, row, first = cells.width + 2 * plan.side, top % cells.height, 0
    for word, ones in enumerate(as_int64s(bits)):
        while ones:
            position = 64 * word + lowest_bit(ones)
            ones ^= 1 << lowest_bit(ones)
            while position >= first + stride:
                row, first = row + 1 if row + 1 < cells.height else 0, first + stride
            column = position - first + left
            used[row * cells.width + (column % cells.width if plan.wrap_columns else column)] = 1
