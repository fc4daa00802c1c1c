"""Try every layout in a small frame, so that finding none is a proof.

The model is exact cover with colors (Knuth, The Art of Computer Programming, 7.2.2.1).
"""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from wordlace.core.errors import GaveUp, Impossible
from wordlace.core.run import tick
from wordlace.letters import Cell, Direction, Letters
from wordlace.puzzles.wordsearch.draft import new_draft, unwanted_lines
from wordlace.puzzles.wordsearch.job import Frame, Job, WordLayout, WordLine

if TYPE_CHECKING:
    from wordlace.cover import Problem


def search_briefly(job: Job, frame: Frame) -> WordLayout | None:
    """Settle a tiny job, where a proof costs little."""
    return _search(job, frame, most_options=500, most_nodes=300, most_layouts=100)


def search_at_length(job: Job, frame: Frame) -> WordLayout | None:
    return _search(job, frame, most_options=12_000, most_nodes=500_000, most_layouts=5_000)


def _search(
    job: Job, frame: Frame, *, most_options: int, most_nodes: int, most_layouts: int
) -> WordLayout | None:
    """Go through every layout, within limits, for one that has no unwanted word."""
    steps = [frame.steps[way] for way in job.directions]
    starts = (frame.starts(step, len(word)) for word, step in product(job.words, steps))
    if sum(cells.bit_count() for cells in starts) > most_options:
        return None
    solutions = _problem(job, frame).solutions(threads=1, max_nodes=most_nodes)
    seen = 0
    try:
        for seen, solution in enumerate(solutions, 1):
            layout = [line for _, line in sorted(solution, key=lambda label: label[0])]
            if _keeps_the_promise(job, frame, layout):
                return layout
            tick()
            if seen == most_layouts:
                return None
    except GaveUp:
        tick()
        return None
    if not seen:
        raise Impossible(f"The words cannot all fit in {frame.size}: every way was tried.")
    no_room = ", or leaves no room for the message" if job.message else ""
    raise Impossible(
        f"Every way to fit the words in {frame.size} shows a word twice or one to avoid{no_room}."
    )


def _problem(job: Job, frame: Frame) -> "Problem":
    """Each word is covered once, and colors its cells with its letters."""
    from wordlace.cover import Problem

    problem = Problem(primary=range(len(job.words)))
    longest = max(job.words, key=len)
    for number, word in enumerate(job.words):
        lines = list(_lines(job, frame, word))
        if word is longest and not job.message:
            lines = _up_to_symmetry(job, frame, lines)
        for line in lines:
            colors = dict(zip(map(frame.cell, line), word, strict=True))
            problem.add((number, line), covers=[number], colors=colors)
    return problem


def _lines(job: Job, frame: Frame, word: Letters) -> Iterator[WordLine]:
    for direction in job.directions[: 1 if len(word) == 1 else None]:
        step = frame.steps[direction]
        starts = frame.starts(step, len(word))
        yield from (range(c, c + step * len(word), step) for c in frame.cells if starts >> c & 1)


def _up_to_symmetry(job: Job, frame: Frame, lines: list[WordLine]) -> list[WordLine]:
    """One line of each family that turning or mirroring the whole puzzle would exchange."""
    width, height = frame.size
    cells = set(map(frame.cell, frame.cells))

    def image(cell: Cell, turn: tuple[bool, ...]) -> Cell:
        upside_down, mirrored, transposed = turn
        row = height - 1 - cell[0] if upside_down else cell[0]
        column = width - 1 - cell[1] if mirrored else cell[1]
        return (column, row) if transposed else (row, column)

    def is_symmetry(turn: tuple[bool, ...]) -> bool:
        row, column = image((0, 0), turn)
        ends = (image(way.value, turn) for way in job.directions)
        ways = {Direction((r - row, c - column)) for r, c in ends}
        return ways == set(job.directions) and {image(cell, turn) for cell in cells} == cells

    turns = list(filter(is_symmetry, product((False, True), repeat=3)))

    def is_first(line: WordLine) -> bool:
        own = [frame.cell(number) for number in line]
        return all(own <= [image(cell, turn) for cell in own] for turn in turns)

    return list(filter(is_first, lines))


def _keeps_the_promise(job: Job, frame: Frame, layout: WordLayout) -> bool:
    spare = len(frame.leftover(layout)) - len(job.message)
    has_room = spare == 0 if job.no_padding else spare >= 0
    return has_room and not unwanted_lines(job, frame, new_draft(job, frame, layout))
