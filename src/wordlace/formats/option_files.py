"""Options whose values people keep in files, by what their `Setting` says that it `reads`."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from pathlib import Path
from typing import Any

from wordlace.core.files import FilePath, Readable, read_text
from wordlace.formats.list_rules import ListLayout
from wordlace.letters.alphabet import Alphabet
from wordlace.letters.word import Word, WordList


def _words(paths: Sequence[FilePath], encoding: str | None) -> list[Word]:
    from wordlace.formats.word_lists import read_side_list

    layout = ListLayout(encoding=encoding)
    return reduce(add, (read_side_list(path, layout, False) for path in paths), WordList())


def _clues(path: FilePath, encoding: str | None) -> list[Word]:
    from wordlace.formats.word_lists import read_side_list

    return read_side_list(path, ListLayout(encoding=encoding))


def _mask(mask: Readable, encoding: str | None) -> str:
    """A figure's name stands for itself."""
    from wordlace.puzzles.wordsearch.masks import FIGURES, read_mask

    if isinstance(mask, str) and (
        mask.lower() in FIGURES or (mask.isalpha() and not Path(mask).exists())
    ):
        return mask
    return read_mask(mask, encoding)


def _pattern(path: FilePath, encoding: str | None) -> object:
    """Its letters are left as they were typed, for the puzzle's own alphabet to judge."""
    from wordlace.formats.grids import read_grid

    return read_grid(path, alphabet=Alphabet(match_case=True), encoding=encoding, keep="#.").rows


def _pupils(path: Readable, encoding: str | None) -> object:
    from wordlace.formats.pupils import read_pupils

    return read_pupils(path, encoding)


READERS: dict[str, Callable[[Any, str | None], object]] = {
    "words": _words,
    "clues": _clues,
    "mask": _mask,
    "passage": read_text,
    "pattern": _pattern,
    "pupils": _pupils,
    "font": lambda path, _: path,
}
SEVERAL = {"words"}
"""These take a list of files."""
