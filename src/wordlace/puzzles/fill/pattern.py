"""What a fill is asked for: a pattern of blocks, empty cells and letters, and which words."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import compress
from operator import not_
from typing import Any, Literal

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.options import Options, is_text, option
from wordlace.letters import Alphabet, Cell, Grid, Letter, Letters, Word, cell_name
from wordlace.letters.geometry import every_cell
from wordlace.letters.grid import Rows, as_grid, coded, grid_from_letters
from wordlace.letters.word import Words
from wordlace.puzzles.puzzle import Entry
from wordlace.puzzles.slots import Slot, slices, spans, take_marks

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
    whites: bytes
    """In reading order, 0 for a block and 1 for any other cell."""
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
        cells, codebook, _ = coded(grid, alphabet)
        codes = "".join(cells.rows())
        marks = {code: codebook.letter(code) for code in set(codes)}
        whites = codes.translate({ord(code): x not in (None, block) for code, x in marks.items()})
        typed = {code: x for code, x in marks.items() if x and x not in (block, empty)}
        places = compress(enumerate(codes), map(typed.__contains__, codes)) if typed else ()
        givens = {divmod(place, grid.width): typed[code] for place, code in places}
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
        return cls(grid.height, grid.width, whites.encode(), givens)

    @property
    def every_cell(self) -> tuple[Cell, ...]:
        """Blocks too, in reading order."""
        return every_cell(self.height, self.width)

    @cached_property
    def cells(self) -> frozenset[Cell]:
        """Every cell that is not a block."""
        return frozenset(compress(self.every_cell, self.whites))

    @cached_property
    def spans(self) -> Any:
        """For each slot in turn, the start, stop and step of its part of `every_cell`."""
        return spans(self.whites, self.width)

    @cached_property
    def slots(self) -> list[Slot]:
        return list(map(self.every_cell.__getitem__, slices(self.spans)))

    @cached_property
    def is_open(self) -> bytearray:
        """For each slot, whether it has an empty cell."""
        is_empty = bytearray(self.whites)
        for row, column in self.givens:
            is_empty[row * self.width + column] = False
        return take_marks(is_empty, self.spans)

    @cached_property
    def standing(self) -> dict[Slot, Letters]:
        """The slots that are given whole. They stand, whether or not their words are listed."""
        whole = compress(self.slots, map(not_, self.is_open))
        return {slot: tuple(map(self.givens.__getitem__, slot)) for slot in whole}

    @cached_property
    def open_slots(self) -> dict[Slot, Blanks]:
        letters = tuple(map(self.givens.get, self.every_cell))
        blanks = map(letters.__getitem__, slices(self.spans))
        return dict(compress(zip(self.slots, blanks, strict=True), self.is_open))

    def unreached(self) -> list[Cell]:
        """The cells that are in no slot."""
        take_marks(left := bytearray(self.whites), self.spans)
        return list(compress(self.every_cell, left))

    def shown(self, slot: Slot) -> str:
        """Such as `C?T`."""
        return "".join(self.givens.get(cell, "?") for cell in slot)

    def entries(
        self, chosen: Iterable[Entry], lookup: Lookup, alphabet: Alphabet
    ) -> tuple[Entry, ...]:
        """Those of the open slots, which come in order, and among them those that stand."""
        standing = (entry_of(*each, lookup, alphabet) for each in self.standing.items())
        filled = iter(chosen)
        return tuple([next(filled if is_open else standing) for is_open in self.is_open])

    def filled(self, entries: Iterable[Entry] = (), unknown: Letter | None = None) -> Grid:
        """The grid with an entry in each slot, or in none. Empty cells hold `unknown`."""
        letters = list(map((None, unknown).__getitem__, self.whites))
        for (row, column), letter in self.givens.items():
            letters[row * self.width + column] = letter
        for span, entry in zip(slices(self.spans), entries, strict=False):
            letters[span] = entry.letters
        return grid_from_letters(letters, self.width)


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
