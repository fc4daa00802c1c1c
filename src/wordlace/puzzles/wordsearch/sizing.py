"""Choose the size: the one asked for, a comfortable one, the smallest, or the message's own."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from wordlace.core.errors import GaveUp, Impossible, InputError
from wordlace.core.messages import Fix, MessagePart
from wordlace.core.run import note, overtime, report
from wordlace.letters import Grid
from wordlace.puzzles.building import (
    LONGEST_PUZZLE_SIDE,
    MOST_PUZZLE_WORDS,
    SMALLEST,
    Size,
    WantedSize,
)
from wordlace.puzzles.wordsearch.exhaustive import search_at_length, search_briefly
from wordlace.puzzles.wordsearch.job import Frame, Job, WordLayout, count_room
from wordlace.puzzles.wordsearch.masks import DrawnMask
from wordlace.puzzles.wordsearch.packer import pack, pack_briefly
from wordlace.puzzles.wordsearch.padding import padded

Engine = Callable[[Job, Frame], WordLayout | None]
"""Returns a layout with no unwanted word, or None when it gives up. It may raise `Impossible`."""


class Fit(NamedTuple):
    frame: Frame
    layout: WordLayout
    grid: Grid


# Whatever a weaker effort finds, a stronger one finds too. So a size that was found to work with
# little effort is sure to work when the user asks for it.
QUICK: Sequence[Engine] = (pack_briefly,)
THOROUGH: Sequence[Engine] = (*QUICK, search_briefly, partial(pack, rounds=25))
PATIENT: Sequence[Engine] = (*QUICK, search_briefly, partial(pack, rounds=400), search_at_length)


def fit(job: Job, frame: Frame, effort: Sequence[Engine]) -> Fit | None:
    """A full grid that keeps the promise, or None if the effort ran out. May raise `Impossible`."""
    count_room(job, frame)
    for engine in effort:
        report(f"Fitting the words in {frame.size}")
        if (layout := engine(job, frame)) and (grid := padded(job, frame, layout)):
            return Fit(frame, layout, grid)
    return None


_MOST_LETTERS, _MOST_AVOIDED_LETTERS = 100_000, 1_000_000
_COMFORTABLE = 0.6
"""The share of the cells that words and message take when no size is asked for."""
_SHORTEST_COMFORTABLE_SIDE = 6
_GROWTHS = 12
"""How many larger sizes get a quick try before the first gets a thorough one."""
_MOST_SHARED = 0.2
"""The share of the words' letters that may be asked to cross, to make a message fit exactly."""
_EXACT_SIZES_TRIED = 4
"""More sizes let more messages fill the grid exactly, but later ones are less square."""
_ADVICE_SECONDS = 1.0
"""How far an error may overrun the time limit, to name a size that works."""


def arrange(job: Job, wanted: WantedSize) -> Fit:
    """A full grid of the size wanted. Raises `Impossible` or `GaveUp` when there is none."""
    _refuse_the_hopeless(job)
    if wanted == SMALLEST:
        return _smallest(job)
    if isinstance(job.mask, DrawnMask) and job.mask.any_size:
        if wanted is None:
            return _comfortable(job)
        wanted = _scaled(job, wanted.width) if wanted.width == wanted.height else wanted
    if isinstance(wanted, Size):
        return _sized(job, wanted)
    if isinstance(job.mask, DrawnMask):
        return _sized(job, job.mask.size)
    return _filled_by_the_message(job) or _comfortable(job)


def _refuse_the_hopeless(job: Job) -> None:
    if (longest := max(map(len, job.words))) > LONGEST_PUZZLE_SIDE:
        raise InputError(
            f"A word has {longest} letters. Keep words to {LONGEST_PUZZLE_SIDE} or fewer."
        )
    if len(job.words) > MOST_PUZZLE_WORDS or job.letter_count > _MOST_LETTERS:
        raise InputError(
            f"{len(job.words):,} words and {job.letter_count:,} letters are too many for one grid;"
            f" the limits are {MOST_PUZZLE_WORDS:,} and {_MOST_LETTERS:,}."
            " Choose fewer with ",
            Fix("pick"),
            ".",
        )
    if (avoided := sum(map(len, job.avoided))) > _MOST_AVOIDED_LETTERS:
        raise InputError(
            f"The words to avoid have {avoided:,} letters, and the limit is "
            f"{_MOST_AVOIDED_LETTERS:,}. Avoid fewer."
        )
    for word in job.words:
        if len(word) == 1 and word[0] in job.message:
            raise Impossible(f"The message would show {word[0]} a second time. Change one of them.")


def _scaled(job: Job, side: int) -> Size:
    """The size with that longer side: a square, unless a picture has other proportions."""
    shape = job.mask.size if isinstance(job.mask, DrawnMask) else Size(1, 1)
    return Size(*(max(1, round(length * side / max(shape))) for length in shape))


def _try(job: Job, size: Size, effort: Sequence[Engine]) -> Fit | None:
    with suppress(Impossible):
        return fit(job, job.frame(size), effort)
    return None


def _first_side(job: Job, cells: float) -> int:
    """The shortest side that gives so many cells, and that counting does not rule out."""

    def will_do(side: int) -> bool:
        frame = job.frame(_scaled(job, side))
        try:
            count_room(job, frame)
        except Impossible:
            return False
        return len(frame.cells) >= cells

    low = high = min(max(int(cells**0.5), *map(len, job.words)), LONGEST_PUZZLE_SIDE)
    while high < LONGEST_PUZZLE_SIDE and not will_do(high):
        low, high = high + 1, min(high + high // 4 + 1, LONGEST_PUZZLE_SIDE)
    return bisect_left(range(high), True, low, key=will_do)


def _comfortable(job: Job) -> Fit:
    side = max(
        _first_side(job, job.letter_count / _COMFORTABLE),
        min(max(map(len, job.words)) + 1, LONGEST_PUZZLE_SIDE),
        _SHORTEST_COMFORTABLE_SIDE,
    )
    first = _scaled(job, side)
    for _ in range(_GROWTHS):
        if found := _try(job, last := _scaled(job, side), QUICK):
            return found
        side = min(side + side // 12 + 1, LONGEST_PUZZLE_SIDE)
    if found := _try(job, first, THOROUGH):
        return found
    raise GaveUp(
        f"Gave up: no size from {first} to {last} held the words without showing one twice, or one"
        " to avoid. Try without the shortest words, or with fewer words to avoid."
    )


def _smallest(job: Job) -> Fit:
    """Shrink the grid, in leaps and then by ones, until even patience fails."""
    best = _comfortable(job)
    leap = max(best.frame.size) // 8
    try:
        while leap > 1:
            found = _try(job, _scaled(job, max(1, max(best.frame.size) - leap)), THOROUGH)
            best, leap = (found, leap) if found and max(found.frame.size) > 1 else (best, leap // 2)
        for side in range(max(best.frame.size) - 1, 0, -1):
            if not (found := fit(job, job.frame(size := _scaled(job, side)), PATIENT)):
                note(f"{best.frame.size} is the smallest found; {size} is not proved impossible.")
                break
            best = found
    except Impossible:
        pass
    except GaveUp:
        note(f"Time ran out. {best.frame.size} is the smallest that was found by then.")
    return best


def _filled_by_the_message(job: Job) -> Fit | None:
    if not job.message:
        return None
    exact = replace(job, no_padding=True)
    sizes = list(_sizes_for_the_message(job))[:_EXACT_SIZES_TRIED]
    attempts = (_try(exact, size, effort) for effort in (QUICK, THOROUGH) for size in sizes)
    return next(filter(None, attempts), None)


def _sizes_for_the_message(job: Job) -> Iterator[Size]:
    """Sizes that a plausible number of crossings would fill exactly, the squarest first."""
    most_crossings = _MOST_SHARED * (job.letter_count - len(job.message))
    side = _first_side(replace(job, words=tuple(word[:1] for word in job.words)), job.letter_count)
    for slack in range(side // (3 if job.mask is None else 8) + 2):
        for height in range(side, max(0, side * 5 // 6 - slack - 1), -1):
            size = Size(min(height + slack, LONGEST_PUZZLE_SIDE), height)
            with suppress(Impossible):
                count_room(job, frame := job.frame(size))
                if 0 <= job.fewest_crossings(frame) <= most_crossings:
                    yield size


def _sized(job: Job, size: Size) -> Fit:
    try:
        found = fit(job, job.frame(size), PATIENT)
    except Impossible as error:
        raise Impossible(str(error), *_advice(job, size, QUICK)) from None
    except GaveUp:
        raise GaveUp(f"Gave up: time ran out on {size}.", *_advice(job, size, QUICK)) from None
    if not found:
        cause = (
            f"Gave up: found no way to fit the words in {size}, and no proof that there is none."
        )
        raise GaveUp(cause, *_advice(job, size, THOROUGH))
    return found


def _advice(job: Job, failed: Size, effort: Sequence[Engine]) -> tuple[MessagePart, ...]:
    """Name a larger size, having made the puzzle at that size with the same seed."""
    with overtime(_ADVICE_SECONDS), suppress(GaveUp):
        works = _comfortable(job).frame.size
        with suppress(GaveUp):
            sizes = _sizes_between(job, failed, works)
            works = next((size for size in sizes if _try(job, size, effort)), works)
        return *works.advice("size", job.seed), "."
    return (" No size that works was found. Try fewer words, or fewer words to avoid.",)


def _sizes_between(job: Job, failed: Size, roomy: Size) -> Iterator[Size]:
    """Ever larger sizes, which keep as much of the failed one as they can."""
    for side in range(min(failed) + 1, max(roomy), max(roomy) // 40 + 1):
        width, height = _scaled(job, side)
        if (size := Size(max(width, failed.width), max(height, failed.height))) != failed:
            yield size
