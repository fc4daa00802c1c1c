"""What the formats of solving apps share: a puzzle as a grid and numbered clues, and back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.core.rich_text import joined, rewritten, single_spaced
from wordlace.core.run import note, tick
from wordlace.letters import Alphabet, Cell, Grid, cell_name
from wordlace.letters.grid import reads_right_to_left
from wordlace.puzzles.clues import (
    clue_with_lengths,
    has_number,
    is_pointer,
    lengths_of,
    shows_lengths,
)
from wordlace.puzzles.kinds import Presentation, kind_of
from wordlace.puzzles.puzzle import UNKNOWN, Entry, Puzzle
from wordlace.puzzles.slots import Slot, numbering, runs, slot_name

# Writing


class Clue(NamedTuple):
    number: int
    slot: Slot
    text: str
    """Empty for a word that is listed, not clued."""
    enumeration: str
    """Empty if the solver is told no lengths, or the text has them."""


def numbered_clues(puzzle: Puzzle) -> Iterator[Clue]:
    """In order of number, across before down."""
    if kind_of(puzzle).presentation is Presentation.CODE:
        raise InputError("Files for solving apps cannot hold a codeword. Save it as .html to play.")
    numbers = numbering(entry.cells for entry in puzzle.entries)
    _note_missing_clues(puzzle, numbers)
    with_lengths = shows_lengths(puzzle)
    for entry in sorted(puzzle.entries, key=lambda entry: entry.cells):
        text = _clue(puzzle, entry)
        if not has_number(puzzle, entry):  # The parts of a listed phrase would tell where it goes.
            lengths = f"({len(entry.cells)})"
        elif with_lengths and text and clue_with_lengths(puzzle, entry) != entry.clue:
            lengths = lengths_of(puzzle, entry)
        else:
            lengths = ""
        yield Clue(numbers[entry.cells[0]], entry.cells, text, lengths)


def _note_missing_clues(puzzle: Puzzle, numbers: Mapping[Cell, int]) -> None:
    """A word that is neither clued nor listed leaves the solver with nothing to go on."""
    blank = sorted(x.cells for x in puzzle.entries if has_number(puzzle, x) and not x.clue)
    if blank and len(blank) == len(puzzle.entries):
        note("This crossword has no clues, so a solving app will show only its grid.")
    elif blank:
        names = some_of([slot_name(slot, numbers) for slot in blank])
        note(f"A solving app will show no clue for {names}.")


def unclued_words(puzzle: Puzzle) -> list[str]:
    """The words that have no clue, a line for each length: `(3) BUT, NOT`."""
    listed = sorted(
        (len(entry.cells), entry.word) for entry in puzzle.entries if not has_number(puzzle, entry)
    )
    return [
        f"({length}) {', '.join(word for _, word in words)}"
        for length, words in groupby(listed, key=lambda pair: pair[0])
    ]


def one_line(text: str) -> str:
    """Control characters become spaces: apps cannot show them, and NUL would end a .puz string."""
    return rewritten(text, lambda stretch: re.sub("[\x00-\x1f\x7f-\x9f]", " ", stretch))


def note_if_mirrored(puzzle: Puzzle, suffix: str) -> None:
    if reads_right_to_left(puzzle.grid):
        note(
            f"In {suffix} files, across words run left to right. Use .html to play this unmirrored."
        )


def _clue(puzzle: Puzzle, entry: Entry) -> str:
    return one_line(entry.clue or "") if kind_of(puzzle).shows_clues else ""


# Reading

LONGEST_SIDE, LONGEST_REBUS = 255, 40

_PLACEHOLDERS = {"", UNKNOWN, "-", "_", "*", "0", "X"}
"""What publishers fill a grid with when they keep its solution back."""


def unsupported(what: str, cell: Cell | None = None) -> InputError:
    place = f" (at {cell_name(cell)})" if cell else ""
    return InputError(
        f"this puzzle has {what}{place}, which wordlace cannot represent. Open it in a solving app."
    )


def damaged(cause: str) -> InputError:
    return InputError(f"this file is damaged: {cause}. Download or export it again.")


def check_size(width: int, height: int) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise InputError(f"the grid is over the limit of {LONGEST_SIDE} cells a side.")


def grid_of(rows: Sequence[Sequence[str | None]], givens: Iterable[Cell] = ()) -> Grid:
    """A block is None. Any other cell is kept whole, so that a rebus is one letter of the grid."""
    check_size(max(map(len, rows), default=0), len(rows))
    if len(set(map(len, rows))) > 1:
        raise damaged("the rows of its grid differ in length")
    alphabet = Alphabet()
    letters = {
        (r, c): alphabet.letter(x.strip())
        for r, row in enumerate(rows)
        for c, x in enumerate(row)
        if x is not None
    }
    if not letters:
        raise damaged("its grid has no letters")
    hidden = letters.keys() - set(givens)
    if len(answers := {letters[cell] for cell in hidden}) == 1 and answers <= _PLACEHOLDERS:
        letters |= dict.fromkeys(hidden, UNKNOWN)
    for cell, letter in letters.items():
        tick()
        if letter == "":
            raise unsupported("a square whose answer is blank", cell)
        if not letter.replace("\u200d", "").isprintable():
            raise damaged(f"{cell_name(cell)} holds no letter")
        if len(letter) > LONGEST_REBUS:
            raise unsupported(f"a rebus of over {LONGEST_REBUS} characters", cell)
    return Grid([[letters.get((r, c)) for c in range(len(row))] for r, row in enumerate(rows)])


def slots_of(grid: Grid) -> list[Slot]:
    """In order of number, across before down."""
    if not (slots := sorted(runs(cell for cell, _ in grid.items()))):
        raise damaged("its grid has no words")
    return slots


def crossword_of(
    grid: Grid,
    clues: Mapping[Slot, str],
    *,
    title: str,
    author: str,
    copyright: str,
    instructions: str,
    circles: Iterable[Cell],
    givens: Iterable[Cell] = (),
) -> Puzzle:
    """It has no style, since other people's puzzles may keep any rules."""
    entries = []
    for slot in runs(cell for cell, _ in grid.items()):
        tick()
        letters = tuple(grid[cell] or "" for cell in slot)
        entries.append(Entry("".join(letters), letters, slot, _line(clues.get(slot, ""))))
    return Puzzle(
        kind="crossword",
        grid=grid,
        entries=tuple(entries),
        title=_line(title[:]),  # A slice is plain text: only clues keep their emphasis.
        author=_line(author[:]),
        copyright=_line(copyright[:]),
        instructions="\n".join(filter(None, map(_line, instructions[:].splitlines()))) or None,
        circles=tuple(cell for cell in sorted(circles) if grid[cell]),
        givens=tuple(cell for cell in sorted(givens) if grid[cell]),
    )


def with_own_lengths(puzzle: Puzzle, lengths: Mapping[Slot, str], *, always: bool) -> Puzzle:
    """A file's lengths join its clues if it asks for that, or if a page would show lengths."""

    def told(entry: Entry) -> Entry:
        own = re.sub(
            r"(?<=\d)[,. ]+(?=\d+\b(?! [^\W\d]))", ",", _line(lengths.get(entry.cells, "")) or ""
        )
        if not (own and entry.clue) or is_pointer(entry.clue) or entry.clue.endswith(f"({own})"):
            return entry
        is_typed = clue_with_lengths(puzzle, entry) == entry.clue
        return entry if is_typed else replace(entry, clue=joined(entry.clue, f" ({own})"))

    if not (always or shows_lengths(puzzle)):
        return puzzle
    return replace(puzzle, entries=tuple(map(told, puzzle.entries)))


def _line(text: str) -> str | None:
    """JSON can hold half of a surrogate pair, which no file that we write can."""
    whole = rewritten(text, lambda stretch: stretch.encode(errors="replace").decode())
    return single_spaced(one_line(whole)) or None
