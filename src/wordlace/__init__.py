"""Find words in letter grids, fit words into them, and prove the answers.

The names in `__all__`, here and in `wordlace.cover`, are the public API. Every other module is
internal and may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wordlace.core.errors import (
    Cancelled,
    CheckFailed,
    GaveUp,
    Impossible,
    InputError,
    Note,
    WordlaceError,
)
from wordlace.core.files import Source
from wordlace.core.messages import Fix, Message
from wordlace.core.run import Run, Status
from wordlace.version import __version__

if TYPE_CHECKING:
    from wordlace.books.making import book
    from wordlace.formats.grids import read_grid
    from wordlace.formats.puzzle_file import read_puzzle
    from wordlace.formats.word_lists import read_words
    from wordlace.letters import Alphabet, Direction, Grid, Shape, Word, WordList
    from wordlace.matching import Match, Matches, find
    from wordlace.puzzles.box import box
    from wordlace.puzzles.check import check
    from wordlace.puzzles.class_sets import ClassSet, class_set
    from wordlace.puzzles.codeword.builder import codeword
    from wordlace.puzzles.crisscross.builder import crisscross
    from wordlace.puzzles.crossword import crossword
    from wordlace.puzzles.fill.builder import fill
    from wordlace.puzzles.puzzle import Entry, Puzzle
    from wordlace.puzzles.solutions import Solutions
    from wordlace.puzzles.wordsearch.builder import wordsearch
    from wordlace.render.saving import save, to_bytes

__all__ = [
    "Alphabet",
    "Cancelled",
    "CheckFailed",
    "ClassSet",
    "Direction",
    "Entry",
    "Fix",
    "GaveUp",
    "Grid",
    "Impossible",
    "InputError",
    "Match",
    "Matches",
    "Message",
    "Note",
    "Puzzle",
    "Run",
    "Shape",
    "Solutions",
    "Source",
    "Status",
    "Word",
    "WordList",
    "WordlaceError",
    "__version__",
    "book",
    "box",
    "check",
    "class_set",
    "codeword",
    "crisscross",
    "crossword",
    "fill",
    "find",
    "read_grid",
    "read_puzzle",
    "read_words",
    "save",
    "to_bytes",
    "wordsearch",
]

# Each name is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "Alphabet": "letters",
    "ClassSet": "puzzles.class_sets",
    "Direction": "letters",
    "Entry": "puzzles.puzzle",
    "Grid": "letters",
    "Match": "matching",
    "Matches": "matching",
    "Puzzle": "puzzles.puzzle",
    "Shape": "letters",
    "Solutions": "puzzles.solutions",
    "Word": "letters",
    "WordList": "letters",
    "book": "books.making",
    "box": "puzzles.box",
    "check": "puzzles.check",
    "codeword": "puzzles.codeword.builder",
    "class_set": "puzzles.class_sets",
    "crisscross": "puzzles.crisscross.builder",
    "crossword": "puzzles.crossword",
    "fill": "puzzles.fill.builder",
    "find": "matching",
    "read_grid": "formats.grids",
    "read_puzzle": "formats.puzzle_file",
    "read_words": "formats.word_lists",
    "save": "render.saving",
    "to_bytes": "render.saving",
    "wordsearch": "puzzles.wordsearch.builder",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'wordlace' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"wordlace.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
