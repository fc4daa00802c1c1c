"""What a fill is asked for: a pattern of blocks, empty cells and letters, and which words."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import chain, compress, product
from typing import Literal, cast

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.options import Options, is_text, option
from wordlace.letters import Alphabet, Cell, Grid, Letter, Letters, Word, cell_name
from wordlace.letters.grid import Rows, as_grid
from wordlace.letters.word import Words
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.slots import Slot, spans

MOST_CELLS = 100_000

Lookup = Callable[[Letters], Word | None]
"""Gives a word as it was listed, if it was."""
Blanks = tuple[Letter | None, ...]
"""A slot's given letters, and None for each of the others."""
Effort = Literal["first", "normal", "hard"]
Score = float


@dataclass(frozen=True)
class FillOptions(Options):
    words: Words | None = option(
        None,
        "Fill from this list, with its scores, and not from the built-in dictionary.",
        "FILE",
        reads="words",
    )
    min_score: Score | None = option(
        None, "Use no word that scores less. Built-in English needs 25, or 45 in a codeword.", "N"
    )
    effort: Effort = option(
        "normal",
        "first stops at the first fill; normal improves it for a moment; hard, for some seconds.",
    )
    _: KW_ONLY
    more_words: Words | None = option(
        None, "Add this list, with its scores, to the dictionary in use.", "FILE", reads="words"
    )
    avoid: Iterable[str | Word] = option((), "Never fill with these words.", "FILE", reads="words")


@dataclass(frozen=True)
class Pattern:
    height: int
    width: int
    cells: frozenset[Cell]
    """Every cell that is not a block."""
    givens: dict[Cell, Letter]

    @classmethod
    def of(cls, grid: Grid | str | Rows, block: str, empty: str, alphabet: Alphabet) -> "Pattern":
        """Read a grid's marks. A void cell is a block too, and a cell that holds "" is empty."""
        keep = f"{block}{empty}"
        block, empty = _mark("block", block, alphabet), _mark("empty", empty, alphabet)
        if block == empty:
            raise InputError(
                f"Blocks and empty cells are both {block!r}. Change ", Fix("block"), "."
            )
        grid = as_grid(grid, alphabet, keep=keep, raw=block == " ")
        if grid.height * grid.width > MOST_CELLS:
            size = f"{grid.width:,}x{grid.height:,}"
            raise InputError(f"The pattern is {size}, and the limit is {MOST_CELLS:,} cells.")
        typed = list(chain.from_iterable(grid.rows))
        marks = {x: block if x is None else alphabet.letter(x) for x in set(typed)}
        letters = list(map(marks.__getitem__, typed))
        every = list(product(range(grid.height), range(grid.width)))
        givens = {c: x for c, x in zip(every, letters, strict=True) if x not in (empty, block, "")}
        for cell, letter in givens.items():
            if not alphabet.spell(letter):
                raise InputError(
                    f"{cell_name(cell).capitalize()} of the pattern has {letter!r}, which is "
                    f"no letter. Blocks are {block!r} and empty cells {empty!r}; name other marks "
                    "with ",
                    Fix("block"),
                    " and ",
                    Fix("empty"),
                    ".",
                )
        return cls(
            grid.height, grid.width, frozenset(compress(every, map(block.__ne__, letters))), givens
        )

    @cached_property
    def every_cell(self) -> tuple[Cell, ...]:
        """Blocks too, in reading order."""
        return tuple(product(range(self.height), range(self.width)))

    @cached_property
    def spans(self) -> list[slice]:
        """For each slot, its part of `every_cell`."""
        return spans(bytes(map(self.cells.__contains__, self.every_cell)), self.width)

    @cached_property
    def slots(self) -> list[Slot]:
        return list(map(self.every_cell.__getitem__, self.spans))

    @cached_property
    def blanks(self) -> list[Blanks]:
        """For each slot."""
        return list(map(tuple(map(self.givens.get, self.every_cell)).__getitem__, self.spans))

    @cached_property
    def standing(self) -> dict[Slot, Letters]:
        """The slots that are given whole. They stand, whether or not their words are listed."""
        each = zip(self.slots, self.blanks, strict=True)
        return {slot: cast(Letters, letters) for slot, letters in each if None not in letters}

    @cached_property
    def open_slots(self) -> dict[Slot, Blanks]:
        return {slot: x for slot, x in zip(self.slots, self.blanks, strict=True) if None in x}

    def shown(self, slot: Slot) -> str:
        """Such as `C?T`."""
        return "".join(self.givens.get(cell, "?") for cell in slot)

    def entries(
        self, chosen: Iterable[Entry], lookup: Lookup, alphabet: Alphabet
    ) -> tuple[Entry, ...]:
        """These and those that stand: all across, then all down."""
        standing = [entry_of(*x, lookup, alphabet) for x in self.standing.items()]
        by_slot = {entry.cells: entry for entry in chain(standing, chosen)}
        return tuple(map(by_slot.__getitem__, self.slots))

    def filled(self, entries: Iterable[Entry], unknown: Letter | None) -> Grid:
        """The grid with these entries written in, and `unknown` in the cells that none reaches."""
        letters = dict.fromkeys(self.cells, unknown) | self.givens
        for entry in entries:
            letters.update(zip(entry.cells, entry.letters, strict=True))
        flat = list(map(letters.get, self.every_cell))
        return Grid([flat[k : k + self.width] for k in range(0, len(flat), self.width)])


def entry_of(slot: Slot, letters: Letters, lookup: Lookup, alphabet: Alphabet) -> Entry:
    if (word := lookup(letters)) is None:
        text = "".join(letters)  # Spaces keep two cells from reading as one digraph.
        word = Word(text if alphabet.letters(text) == letters else " ".join(letters))
    return Entry(word.text, letters, slot, word.clue)


def _mark(name: str, text: str, alphabet: Alphabet) -> Letter:
    letters = alphabet.letters(text) if is_text(text) else ()
    if len(letters) != 1:
        raise InputError(Fix(name), f" must be one character, and {text!r} is not.")
    return letters[0]
