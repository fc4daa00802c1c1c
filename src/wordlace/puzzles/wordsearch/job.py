"""What is asked of one word search, the frames to try it in, and counting that rules some out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from wordlace.core.errors import Impossible
from wordlace.letters import Cell, Direction, Letter, Letters
from wordlace.puzzles.building import Size

WordLine = range
WordLayout = list[WordLine]
Mask = Callable[[Cell, Size], bool]

AXES = (Direction.E, Direction.SW, Direction.S, Direction.SE)
"""The directions whose steps are positive."""
VECTOR = 16
"""The packer reads this many cells at a time, so a frame ends with as many spare numbers."""


class Frame:
    """The cells that a mask leaves, numbered in reading order.

    A border of numbers that are not cells surrounds them. So a direction is a constant step, a
    line is a `range`, and no line wraps around an edge.
    """

    def __init__(self, size: Size, mask: Mask | None = None) -> None:
        self.size, self.stride = size, size.width + 1
        self.origin = self.stride + 1
        self.span = self.stride * size.height + 2 * self.origin + VECTOR
        self.steps = {way: way.value[0] * self.stride + way.value[1] for way in Direction}
        self.cells = [
            self.origin + row * self.stride + column
            for row in range(size.height)
            for column in range(size.width)
            if mask is None or mask((row, column), size)
        ]

    def cell(self, number: int) -> Cell:
        return divmod(number - self.origin, self.stride)

    def leftover(self, layout: WordLayout) -> list[int]:
        """The cells that no word takes, in reading order."""
        taken = set[int]().union(*layout)
        return [cell for cell in self.cells if cell not in taken]

    def starts(self, step: int, length: int) -> int:
        """A bit for each cell from which a word of this length stays in the frame."""
        starts = cells = self._bits
        for _ in range(length - 1):
            starts = cells & (starts >> step if step > 0 else starts << -step)
        return starts

    @cached_property
    def _bits(self) -> int:
        digits = bytearray(b"0" * self.span)
        for cell in self.cells:
            digits[~cell] = ord("1")
        return int(digits, 2)


_whole_frame = lru_cache(maxsize=4)(Frame)  # The puzzles of a book have few sizes.


@dataclass(frozen=True, kw_only=True, eq=False)
class Job:
    words: tuple[Letters, ...]
    directions: tuple[Direction, ...]
    message: Letters
    avoided: tuple[Letters, ...]
    padding: dict[Letter, float]
    """The letters that may fill a cell, each with its weight."""
    mask: Mask | None
    seed: int
    no_padding: bool = False
    """Whether the message must take every leftover cell."""

    @cached_property
    def letter_count(self) -> int:
        """The cells that words and message would take if nothing crossed."""
        return sum(map(len, self.words)) + len(self.message)

    def frame(self, size: Size) -> Frame:
        return Frame(size, self.mask) if self.mask else _whole_frame(size)

    def fewest_crossings(self, frame: Frame) -> int:
        """How many letters must share a cell for everything to fit; negative with room to spare."""
        return self.letter_count - len(frame.cells)

    def random(self, frame: Frame, purpose: str) -> Random:
        """Choices that depend on nothing tried before, so a size that worked once works again."""
        return Random(f"{self.seed:x} {frame.size} {purpose}")


def count_room(job: Job, frame: Frame) -> None:
    """Raise `Impossible` if counting shows that the frame is too small."""
    axes = [way for way in AXES if way in job.directions or way.opposite in job.directions]

    def lines(length: int) -> int:
        return sum(frame.starts(frame.steps[axis], length).bit_count() for axis in axes)

    where = f"{frame.size} with this mask" if job.mask else str(frame.size)
    longest = max(job.words, key=len)
    if not lines(len(longest)):
        way = "" if len(axes) == len(AXES) else " in these directions"
        letters = "1 letter" if len(longest) == 1 else f"{len(longest)} letters"
        raise Impossible(f"{''.join(longest)} has {letters} and cannot fit in {where}{way}.")
    if job.fewest_crossings(frame) <= 0:
        return
    needed = _fewest_cells(job.words, len(axes)) + len(job.message)
    if needed > len(frame.cells):
        what = "The words and the message need" if job.message else "The words need"
        raise Impossible(f"{what} at least {needed} cells, and {where} has {len(frame.cells)}.")
    for length in range(2, len(longest) + 1):
        if len(_stretches(job.words, length)) > lines(length):
            raise Impossible(f"{where} has too few lines of {length} cells for all the words.")


def _stretches(words: tuple[Letters, ...], length: int) -> set[Letters]:
    """The different runs of that many letters. Each needs a line of its own, read either way."""
    runs = (word[k : k + length] for word in words for k in range(len(word) - length + 1))
    return {min(run, run[::-1]) for run in runs}


def _fewest_cells(words: tuple[Letters, ...], axes: int) -> int:
    """A letter needs a cell for each use within one word, and a cell serves each axis once."""
    needs: Counter[Letter] = Counter()
    for word in words:
        needs |= Counter(word)
    surroundings = Counter(middle for _, middle, _ in _stretches(words, 3))
    return (needs | Counter({x: -(-count // axes) for x, count in surroundings.items()})).total()
