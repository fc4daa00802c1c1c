"""Parts of a search: the one mechanism behind threads, checkpoints and clusters.

At each node the search picks an item. Branch k takes that item's k-th live option and rules out
the ones before it. A *part* is a prefix of such steps, with the branches that are still to do at
each. Every step but the last is in the middle of its first branch, which the next step continues.
The empty prefix is the whole search.
"""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

ANY = -1
"""In place of an item, at a node that is a solution already: any live option may extend it."""

MILLISECOND = 1_000_000
"""In units of work."""
BATCH = 1 << 17
"""A task returns once the solutions that it lists hold this many options in all."""
NO_LIMIT = 1 << 62


class Step(NamedTuple):
    """Branches `start` to `stop - 1` of the `width` that a node has on `item`."""

    item: int
    start: int
    stop: int
    width: int


Part = tuple[Step, ...]
WHOLE: Part = ()
Solution = tuple[int, ...]
"""Places in the problem, in order."""


class Task(NamedTuple):
    """Search a part until it ends or one of the allowances runs out."""

    part: Part
    seconds: float
    nodes: int
    wanted: int | None
    """How many solutions to list. None only counts them."""
    work: int = NO_LIMIT
    """An allowance that repeats, unlike seconds, and cuts no sweep short, unlike nodes."""
    ranks: Sequence[int] = ()
    """If given, only the solutions with these places in the part are listed, and all are found."""
    aided: bool = True
    """Whether a long walk may take up the memo and the endgame, which outlast the task."""


class Result(NamedTuple):
    """What came of a task. Solutions lie end to end in the array `options`, each unsorted."""

    found: int = 0
    nodes: int = 0
    rest: Part | None = None
    options: Any = array("i")
    sizes: Any = array("i")
    work: int = 0
    """What a kernel spent, in nanoseconds very roughly. It is counted, so it repeats."""
    part: Part = WHOLE
    """The part that the task began with."""

    def solutions(self) -> list[Solution]:
        options, ends = self.options.tolist(), accumulate(self.sizes.tolist(), initial=0)
        return [tuple(sorted(options[start:stop])) for start, stop in pairwise(ends)]

    @property
    def crowded(self) -> bool:
        """Whether solutions come so fast that more workers would only wait for their reader."""
        return len(self.options) >= BATCH


class Turn(NamedTuple):
    work: int
    nodes: int = 0
    solution: Solution | None = None
    done: bool = False
    """Whether this search has now given every solution that it was after, and proved that."""


def unexplored(path: Iterable[Iterable[int]]) -> Part | None:
    """The part that is left, given each level's step from the branch that it took last."""
    steps = list(map(Step._make, path))
    while steps:
        last = steps.pop()
        if last.start + 1 < last.stop:
            return (*steps, last._replace(start=last.start + 1))
    return None


def split(part: Part) -> list[Part]:
    """Cut a part in two near the root, in search order. A single branch stays as it is."""
    for depth, step in enumerate(part):
        if step.stop - step.start > 1:
            middle = (step.start + step.stop) // 2
            before, after = part[:depth], part[depth + 1 :]
            return [
                (*before, step._replace(stop=middle), *after),
                (*before, step._replace(start=middle)),
            ]
    return [part]


def share(part: Part) -> float:
    """The part's share of the search tree, if sibling branches were all the same size."""
    left = 1.0
    for step in reversed(part):
        left = (left + step.stop - step.start - 1) / step.width
    return left
