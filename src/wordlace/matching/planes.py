"""Lay a few stencils on a grid with bit planes, as the shift-and algorithm does in one dimension.

See Baeza-Yates and Gonnet, "A new approach to text searching" (1992).

A *stencil* is a word in one direction, or a shape in one orientation. A letter's *plane* has a 1
wherever the letter is. Shift each plane back by its letter's offset and AND them: the ones that
remain are the anchors where the whole stencil fits. The grid is taken a *band* of rows at a time,
copied with margins all around, so that no offset needs a test for edges.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, pairwise, repeat
from operator import or_
from threading import local
from typing import Any, NamedTuple

from wordlace.core.kernels import (
    ByteArray,
    Bytes,
    Int64s,
    Text,
    as_int64s,
    as_uint32s,
    count_ones,
    helper,
    kernel,
    lowest_bit,
    signed,
    unsigned,
    where_between,
    zeros,
)
from wordlace.core.run import cores
from wordlace.letters import Cell, Direction
from wordlace.letters.codes import OUTSIDE, WIDE, Cells, measure_rectangle
from wordlace.matching.engine import (
    COMPASS,
    DOWNS,
    EMPTY,
    RIGHTS,
    Extent,
    Match,
    Scan,
    bit_set,
    folded,
    members,
)
from wordlace.matching.words import SoughtWords

BAND = 2**17
"""The cells of a band that stays in the processor's cache, and whose matches can all be held."""
BANDS_IN_A_TASK = 32
"""Enough to keep a thread busy for a millisecond."""
EFFORT = 2**23
"""The comparisons, each of 64 cells, between two returns to Python."""
MOST_PLANES, MOST_PLANE_WORDS = 32, 2**21
"""The planes kept for a band, and their 64-bit words in all. Fewer are made again more often."""

# A program has four integers for each step: its kind, and then what the comment says.
HAS = 0  # An offset in the band, and the first and last of some codes: the cell holds one of them.
LACKS = 1  # Likewise, but it holds none of them.
OPENS = 2  # Like HAS, but for every stencil up to the next such step.
UNEVEN = 3  # An offset, a step and a length: that line is no palindrome.
WITHIN = 4  # Rows, columns and the band's stride: the anchor is in that corner of the grid.
UNTAKEN = 5  # Whether the stencil follows a twin, whose anchors it must then leave alone.
END = 6  # The stencil's number, and its word's.
_OUTSIDE, _ZERO, _NINE = f"{OUTSIDE}09".encode()

Span = tuple[int, int]
"""The first and the last of some codes."""


class Stencil(NamedTuple):
    """Codes that must lie at offsets from an anchor."""

    word: int
    """The number of its word or shape."""
    offsets: tuple[Cell, ...]
    direction: Direction | None = None
    classes: Sequence[Sequence[Span]] = ()
    """For each offset, the codes that will do."""
    orientation: str | None = None
    corners: tuple[Cell, ...] = ()
    """The top left and bottom right of a shape's picture, which must be inside the grid."""
    period: Cell | None = None
    """The rows and columns after which a move across joined edges lays the stencil on itself, as
    two columns do for ABAB on a ring ABAB. Only the anchors before those count."""
    follows_twin: bool = False
    """Whether the stencil before it may fit the same cells, and so take the match."""
    skips_palindromes: bool = False

    def match(self, name: str, row: int, column: int, extent: Extent) -> Match:
        cells = [(row + r, column + c) for r, c in self.offsets + self.corners[:1]]
        if extent.wrap_rows or extent.wrap_columns:
            cells = [extent.wrapped(*cell) for cell in cells]
        top_left = cells.pop() if self.corners else None
        return Match(name, tuple(cells), self.direction, self.orientation, top_left)


@lru_cache(maxsize=256)
def line_offsets(direction: Direction, length: int) -> tuple[Cell, ...]:
    """A line's cells from its anchor, which is its first end in reading order."""
    top, left = min(direction.line((0, 0), length))
    return direction.line((-top, -left), length)


class Sizes(NamedTuple):
    """A kernel's scratch is four sets of anchors, each plane's codes, the planes and the band."""

    anchors: int
    plane: int
    """The 64-bit words in a set of anchors, and in a plane."""
    planes: int
    """A power of two."""
    bits: int
    """The bytes before the band, which has a cell for each bit of a plane."""


class Band(NamedTuple):
    """The rows of anchors that are laid at once, and the margins that their stencils reach into."""

    extent: Extent
    rows: int
    up: int
    down: int
    side: int
    stride: int
    sizes: Sizes

    @classmethod
    def of(cls, extent: Extent, up: int, down: int, side: int) -> "Band":
        stride = extent.width + 2 * side
        rows = min(extent.height, max(1, BAND // stride, up + down))
        sizes = _sizes(rows * stride, (up + down) * stride + 2 * side)
        return cls(extent, rows, up, down, side, stride, sizes)

    def offset(self, row: int, column: int) -> int:
        return (self.up + row) * self.stride + self.side + column

    def scratch(self, cells: Cells) -> bytearray:
        return bytearray(self.sizes.bits + 64 * self.sizes.plane * cells.size)


class Planes:
    def __init__(self, stencils: Sequence[Stencil], names: Sequence[str], extent: Extent) -> None:
        offsets = [(0, 0), *(cell for x in stencils for cell in (*x.offsets, *x.corners))]
        side = max(abs(column) for _, column in offsets)
        self._band = Band.of(extent, -min(offsets)[0], max(offsets)[0], side)
        self._names, self._stencils, self._program = names, stencils, zeros(0, "q")
        for number, stencil in enumerate(stencils):
            self._program.extend(chain.from_iterable(_steps(stencil, number, self._band)))

    def tally(self, cells: Cells, scan: Scan) -> tuple[int, Int64s]:
        band, program, found = self._band, self._program, bit_set(len(self._names))
        if band.rows == cells.height and len(program) * band.sizes.plane < EFFORT:
            return _lay(cells, band, program, 0, 0, False, band.scratch(cells), found)[1], found

        def tally_of(tops: range) -> tuple[int, Int64s]:
            scratch, found = band.scratch(cells), bit_set(len(self._names))
            laid = (self._hits(cells, top, False, scratch, found, scan) for top in tops)
            return sum(count for _, count in chain.from_iterable(laid)), found

        scan.tick()  # No other thread is in the caller's run.
        tops, total = range(0, cells.height, band.rows), 0
        tasks = [tops[k : k + BANDS_IN_A_TASK] for k in range(0, len(tops), BANDS_IN_A_TASK)]
        for task, (count, more) in zip(tasks, _on_every_core(tally_of, tasks), strict=True):
            scan.reach(task[0], cells.height)
            total, found = total + count, array("q", map(or_, found, more))
        return total, found

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        band, scratch = self._band, self._band.scratch(cells)
        fits = memoryview(scratch)[: 8 * band.sizes.anchors].cast("q")
        for top in range(0, cells.height, band.rows):
            scan.reach(top, cells.height)
            hits: list[tuple[int, int, Stencil]] = []
            for k, count in self._hits(cells, top, True, scratch, EMPTY, scan):
                hits += zip(members(fits, count), repeat(k), repeat(self._stencil(k)))
            for position, _, stencil in sorted(hits):
                scan.tick()
                row, column = divmod(position, band.stride)
                yield stencil.match(self._names[stencil.word], top + row, column, band.extent)

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        band, scratch = self._band, self._band.scratch(cells)
        for top in range(0, cells.height, band.rows):
            scan.reach(top, cells.height)
            for k, _ in self._hits(cells, top, True, scratch, EMPTY, scan):
                for row, column in self._stencil(k).offsets:
                    scan.tick()
                    _mark(cells, band, scratch, top + row, column, used)

    def _stencil(self, number: int) -> Stencil:
        return self._stencils[number]

    def _hits(
        self, cells: Cells, top: int, singly: bool, scratch: bytearray, found: Int64s, scan: Scan
    ) -> Iterator[tuple[int, int]]:
        """For each call of the kernel with hits: the last stencil that it ended, and the hits."""
        step, band, program = 0, self._band, self._program
        while step < len(program):
            scan.tick()
            step, count, stencil = _lay(cells, band, program, top, step, singly, scratch, found)
            if count:
                yield stencil, count


class WordPlanes(Planes):
    """For words that are shorter than any loop across joined edges. A kernel writes the program."""

    def __init__(self, words: SoughtWords, ways: int, extent: Extent) -> None:
        longest = max(1, words.longest)
        band = Band.of(extent, 0, min(longest, extent.height) - 1, min(longest, extent.width) - 1)
        sought = [x if words.distinct.get(x) == k else "" for k, x in enumerate(words.codes)]
        text = OUTSIDE.join(sought)
        program = zeros(_program_size(len(text)), "q")
        del program[_write_program(text.encode(WIDE), ways, band, program) :]
        self._band, self._program, self._names, self._codes = band, program, words.names, sought

    def _stencil(self, number: int) -> Stencil:
        word, way = divmod(number, len(COMPASS))
        return Stencil(word, line_offsets(COMPASS[way], len(self._codes[word])), COMPASS[way])


def _steps(stencil: Stencil, number: int, band: Band) -> Iterator[tuple[int, int, int, int]]:
    """A stencil's part of the program. A class is its whole range of codes, without its gaps."""
    tests = []
    for cell, spans in zip(stencil.offsets, stencil.classes, strict=True):
        tests.append((HAS, band.offset(*cell), spans[0][0], spans[-1][1]))
        for (_, last), (first, _) in pairwise(spans):
            tests.append((LACKS, band.offset(*cell), last + 1, first - 1))
    for corner in set(stencil.corners).difference(stencil.offsets):
        tests.append((LACKS, band.offset(*corner), _OUTSIDE, _OUTSIDE))
    yield OPENS, *tests[0][1:]
    yield from tests[1:] or tests  # Each stencil needs a test of its own.
    if stencil.skips_palindromes:
        anchor = band.offset(0, 0)
        step = band.offset(*sorted(stencil.offsets)[1]) - anchor
        yield UNEVEN, anchor, step, len(stencil.offsets)
    if stencil.period:
        yield WITHIN, *stencil.period, band.stride
    yield UNTAKEN, stencil.follows_twin, 0, 0
    yield END, number, stencil.word, 0


def _on_every_core(work: Callable[[range], Any], tasks: list[range]) -> Iterator[Any]:
    if len(tasks) == 1 or cores() == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(cores(), "wordlace")
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@helper
def _sizes(anchors: int, reach: int) -> Sizes:
    """For stencils whose offsets go up to `reach`. Words come in fours, as vectors hold them."""
    words, planes = ((anchors >> 6) + 4) & -4, MOST_PLANES
    plane = words + (((reach >> 6) + 5) & -4)
    while planes > 1 and planes * plane > MOST_PLANE_WORDS:
        planes >>= 1
    return Sizes(words, plane, planes, 8 * (4 * words + MOST_PLANES + planes * plane))


# Writing the program for words.


@helper
def _program_size(characters: int) -> int:
    return 4 * 10 * (characters + 1)


@kernel
def _write_program(text: Bytes, ways: int, band: Band, program: Int64s) -> int:
    return _write_lines(as_uint32s(text), 0, ways, band.extent, band.stride, band.side, program)[0]


@helper
def _write_lines(
    words: Any, case_bit: int, ways: int, extent: Extent, stride: int, anchor: int, program: Int64s
) -> tuple[int, int]:
    """Write a stencil for each word in each way. Return the program's length and last offset.

    `OUTSIDE` separates the words. A palindrome is one match, so only the first of two opposite ways
    takes it; and one letter is the same in every way. A `case_bit` of 32 makes capitals small.
    """
    at = reach = first = number = 0
    while first < len(words):
        last = first - 1
        while last + 1 < len(words) and words[unsigned(last + 1)] != _OUTSIDE:
            last += 1
        span, untried = last - first, ways if last >= first else 0
        if _is_palindrome(words, first, last, 1):
            untried &= ~(untried << 4) if span else -untried
        opened = -1
        while untried:
            way = lowest_bit(untried)
            untried ^= 1 << way
            down, right = DOWNS[way], RIGHTS[way]
            if (down and span >= extent.height) or (right and span >= extent.width):
                continue
            step = down * stride + right
            top, onward = (first, 1) if way < 4 else (last, -1)  # The letter on the anchor.
            if top != opened:
                code, opened = signed(words[top]) | case_bit, top
                at = _write(program, at, OPENS, anchor, code, code)
            for k in range(min(1, span), span + 1):
                code = signed(words[unsigned(top + k * onward)]) | case_bit
                at = _write(program, at, HAS, anchor + k * abs(step), code, code)
            at = _write(program, at, END, 8 * number + way, number, 0)
            reach = max(reach, anchor + span * abs(step))
        first, number = last + 2, number + 1
    return at, reach


@helper
def _write(program: Int64s, at: int, kind: int, first: int, second: int, third: int) -> int:
    program[unsigned(at)], program[unsigned(at + 1)] = kind, first
    program[unsigned(at + 2)], program[unsigned(at + 3)] = second, third
    return at + 4


@helper
def _is_palindrome(codes: Any, first: int, last: int, step: int) -> bool:
    while first < last and codes[unsigned(first)] == codes[unsigned(last)]:
        first, last = first + step, last - step
    return first >= last


# Running a program.


@kernel
def _lay(
    cells: Cells,
    band: Band,
    program: Int64s,
    top: int,
    step: int,
    singly: bool,
    scratch: ByteArray,
    found: Int64s,
) -> tuple[int, int, int]:
    """Run the program from a step. Return the next step, the hits, and the last stencil ended.

    Step 0 first copies the band. With `singly`, it stops after a stencil that has hits, whose bits
    are then at the start of the scratch.
    """
    sizes = band.sizes
    bits, copy = as_int64s(scratch[: sizes.bits]), scratch[sizes.bits :]
    if step == 0:
        _choose_anchors(band, top, bits[sizes.anchors : 2 * sizes.anchors])
    if cells.size == 1:
        if step == 0:
            _copy_band(cells, cells.data, band, top, copy)
        return _run(program, top, step, singly, sizes, bits, copy, found)
    if step == 0:
        _copy_band(cells, as_uint32s(cells.data), band, top, as_uint32s(copy))
    return _run(program, top, step, singly, sizes, bits, as_uint32s(copy), found)


@helper
def _run(
    program: Int64s,
    top: int,
    step: int,
    singly: bool,
    sizes: Sizes,
    bits: Int64s,
    band: Any,
    found: Int64s,
) -> tuple[int, int, int]:
    """Of the band's `own` anchors, the `opened` have passed OPENS, and `fits` every step so far."""
    words = sizes.anchors
    fits, own, opened = bits[:words], bits[words : 2 * words], bits[2 * words : 3 * words]
    taken, held = bits[3 * words : 4 * words], bits[4 * words : 4 * words + MOST_PLANES]
    planes = bits[4 * words + MOST_PLANES :]
    if step == 0:
        held[:] = -1
    work = hits = stencil = 0
    any_opened = any_fit = True
    is_first = step == 0 or program[step - 4] in (OPENS, END)
    while step < len(program) and work < EFFORT and not (singly and hits):
        kind, first = program[unsigned(step)], program[unsigned(step + 1)]
        second, third = program[unsigned(step + 2)], program[unsigned(step + 3)]
        if kind == END:
            count = count_ones(fits) if any_fit else 0
            if count and len(found):
                found[second >> 6] |= 1 << (second & 63)
            hits, stencil, any_fit = hits + count, first, any_opened
        elif kind == UNTAKEN:
            _take(fits, taken, first != 0)
        elif any_fit and kind in (UNEVEN, WITHIN):
            work += _sift(fits, band, top, kind, first, second, third)
        elif any_fit or kind == OPENS:
            start = 64 * _plane_of(sizes, planes, held, band, second, third) + first
            if kind == OPENS:
                any_opened = any_fit = _narrow(own, opened, planes, start, False)
                if not any_opened:
                    fits[:] = 0
            elif is_first:
                any_fit = _narrow(opened, fits, planes, start, kind == LACKS)
            else:
                any_fit = _narrow(fits, fits, planes, start, kind == LACKS)
            work += sizes.plane
        step, is_first = step + 4, kind in (OPENS, END)
    return step, hits, stencil


@helper
def _plane_of(sizes: Sizes, planes: Int64s, held: Int64s, band: Any, low: int, high: int) -> int:
    """Where the plane of these codes starts. The band must have 64 cells or more.

    The planes are a direct-mapped cache, and `held` says which codes each one is for.
    """
    slot = low + 5 * (high - low) & sizes.planes - 1
    start = slot * sizes.plane
    if held[unsigned(slot)] != low << 32 | high:
        held[unsigned(slot)] = low << 32 | high
        plane = planes[start : start + sizes.plane]
        whole = 0 if low >> 8 * band.itemsize else len(band) >> 6
        for word in range(whole):
            plane[word] = where_between(band, 64 * word, low, high)
        plane[whole:] = 0
        if whole and len(band) & 63:
            last = unsigned(where_between(band, len(band) - 64, low, high))
            plane[whole] = last >> unsigned(-len(band) & 63)
    return start


@helper
def _narrow(before: Int64s, fits: Int64s, planes: Int64s, start: int, lacks: bool) -> bool:
    """Keep the anchors that have a one, or lack it, in the bits from `start` on. Are there any?"""
    first, shift, union, flipped = start >> 6, start & 63, 0, -1 if lacks else 0
    for word in range(len(fits)):
        low, high = planes[unsigned(first + word)], planes[unsigned(first + word + 1)]
        shifted = signed(unsigned(low) >> unsigned(shift)) | (high << 64 - shift if shift else 0)
        fits[word] = kept = before[word] & (shifted ^ flipped)
        union |= kept
    return union != 0


@helper
def _sift(fits: Int64s, band: Any, top: int, kind: int, first: int, second: int, third: int) -> int:
    """Take a step that looks at the anchors one by one. Return a bound on its work."""
    work = count_ones(fits) * (third if kind == UNEVEN else 1)
    for word, ones in enumerate(fits):
        while ones:
            bit = lowest_bit(ones)
            ones, anchor = ones & ones - 1, 64 * word + bit
            if kind == UNEVEN:
                end = first + anchor
                fails = _is_palindrome(band, end, end + (third - 1) * second, second)
            else:
                fails = top + anchor // third >= first or anchor % third >= second
            fits[word] ^= fails << bit
    return work


@helper
def _take(fits: Int64s, taken: Int64s, follows_twin: bool) -> None:
    """Drop the anchors that a twin before this stencil has taken, and take the rest."""
    for word in range(len(fits)):
        earlier = taken[word] if follows_twin else 0
        taken[word], fits[word] = earlier | fits[word], fits[word] & ~earlier


@helper
def _copy_band(cells: Cells, codes: Any, band: Band, top: int, copy: Any) -> None:
    width, side = cells.width, band.side
    copy[:] = _OUTSIDE
    for k in range(band.up + min(band.rows, cells.height - top) + band.down):
        row, line = top - band.up + k, copy[k * band.stride : (k + 1) * band.stride]
        if band.extent.wrap_rows or 0 <= row < cells.height:
            row = row % cells.height if band.extent.wrap_rows else row
            first = cells.start + row * cells.stride
            for column in range(width):
                line[unsigned(side + column)] = folded(codes[unsigned(first + column)], cells.folds)
            for column in range(side if band.extent.wrap_columns else 0):
                line[column] = line[side + (column - side) % width]
                line[side + width + column] = line[side + column % width]


@helper
def _choose_anchors(band: Band, top: int, own: Int64s) -> None:
    """Give `own` a bit for each cell of the band's rows. Position 0 is the first of them."""
    own[:] = 0
    for row in range(min(band.rows, band.extent.height - top)):
        first, last = row * band.stride, row * band.stride + band.extent.width - 1
        for word in range(first >> 6, (last >> 6) + 1):
            ones = -1 << max(0, first - 64 * word)
            own[word] |= ones & ~(-2 << min(63, last - 64 * word))


@kernel
def _mark(cells: Cells, band: Band, scratch: Bytes, top: int, left: int, used: ByteArray) -> None:
    """Mark a cell for each anchor, when the band's first anchor would mark this one."""
    row, first = top % cells.height, 0
    for word, ones in enumerate(as_int64s(scratch)[: band.sizes.anchors]):
        while ones:
            position = 64 * word + lowest_bit(ones)
            ones &= ones - 1
            while position >= first + band.stride:
                row, first = row + 1 if row + 1 < cells.height else 0, first + band.stride
            column = position - first + left
            column = column % cells.width if band.extent.wrap_columns else column
            used[row * cells.stride + column] = 1


# Counting in a small text. It is one call, since each call costs as much as the search itself.

SMALL_GRID, SMALL_WORDS = 2**15, 2**9
"""The characters of a grid, and of its words. A thread that counts them keeps 570 kB."""
_EVERY_WAY = 255
_SMALL_PROGRAM = 8 * _program_size(SMALL_WORDS)


class _PerThread(local):
    @cached_property
    def scratch(self) -> bytearray:
        return bytearray(_SMALL_PROGRAM + _sizes(SMALL_GRID, 2 * SMALL_GRID).bits + 64)


per_thread = _PerThread()


@kernel
def count_in_text(text: Text, words: Text, scratch: ByteArray) -> int:
    """The matches of distinct words in every direction, or -1 if the text needs a closer look.

    The text is its own band, with its line endings as the margin.
    """
    _, height, width, stride, has_capitals, has_small = measure_rectangle(text, False)
    may_have_heading = (has_capitals and has_small) or (height and _ZERO <= text[0] <= _NINE)
    if not height or may_have_heading or len(text) > SMALL_GRID or len(words) > SMALL_WORDS:
        return -1
    program, rest = as_int64s(scratch[:_SMALL_PROGRAM]), scratch[_SMALL_PROGRAM:]
    extent, case_bit = Extent(height, width, False, False), 32 if has_small else 0
    length, reach = _write_lines(words, case_bit, _EVERY_WAY, extent, stride, 0, program)
    sizes, band = _sizes(len(text), reach), text
    if len(text) < 64:
        padded = rest[sizes.bits : sizes.bits + 64]
        for place in range(64):
            padded[place] = text[place] if place < len(text) else _OUTSIDE
        band = padded
    bits = as_int64s(rest[: sizes.bits])
    bits[sizes.anchors : 2 * sizes.anchors] = -1  # Every place is an anchor.
    step, hits, _ = _run(program[:length], 0, 0, False, sizes, bits, band, bits[:0])
    return hits if step == length else -1
