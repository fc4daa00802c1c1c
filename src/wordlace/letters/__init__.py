"""Alphabets, words, grids, directions and shapes: immutable values.

Start with `alphabet.py`, which turns text into letters, and `grid.py`. `grid_text.py` finds a grid
in text as people type it.
"""

from wordlace.letters.alphabet import Alphabet, Letter, Letters, choose_alphabet, is_right_to_left
from wordlace.letters.geometry import Cell, Direction, Shape, cell_name
from wordlace.letters.grid import Grid
from wordlace.letters.word import Word, WordList, spell_words

__all__ = [
    "Alphabet",
    "Cell",
    "Direction",
    "Grid",
    "Letter",
    "Letters",
    "Shape",
    "Word",
    "WordList",
    "cell_name",
    "choose_alphabet",
    "is_right_to_left",
    "spell_words",
]
