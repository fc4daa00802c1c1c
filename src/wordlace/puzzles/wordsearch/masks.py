"""The outline of a word search: a named figure or a picture, stretched to any size."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, Source, read_source, read_text
from wordlace.core.run import about
from wordlace.letters import Cell
from wordlace.puzzles.building import LONGEST_PUZZLE_SIDE, Size
from wordlace.puzzles.wordsearch.job import Mask

_VOID = " .·_-0□░⬜\u00a0\u3000"
_ANY_SIZE = "any size\n"
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")


def _circle(x: float, y: float) -> bool:
    return x * x + y * y <= 1


def _diamond(x: float, y: float) -> bool:
    return x + abs(y) <= 1 + 1e-9


def _heart(x: float, y: float) -> bool:
    """Two round lobes above a point."""
    in_lobe = (x - 0.47) ** 2 + (y - 0.47) ** 2 <= 0.53**2
    return in_lobe or (y <= 0.4 and x <= min(0.85, 0.06 + 0.75 * (y + 1)))


def _star(x: float, y: float) -> bool:
    """Five points, plump enough to hold words."""
    x, y = x * 0.88, y * 0.83 + 0.09
    turn = abs((math.atan2(x, y) + math.pi / 5) % (2 * math.pi / 5) - math.pi / 5)
    along, across = math.hypot(x, y) * math.cos(turn), math.hypot(x, y) * math.sin(turn)
    return across <= 0.49 * (1 - along)


FIGURES = {"circle": _circle, "heart": _heart, "star": _star, "diamond": _diamond}


@dataclass(frozen=True)
class Figure:
    """A symmetric figure, told by its right half: x runs from 0 to 1, and y up from -1 to 1."""

    holds: Callable[[float, float], bool]

    def __call__(self, cell: Cell, size: Size) -> bool:
        x = abs(2 * cell[1] + 1 - size.width) / size.width
        y = (size.height - 2 * cell[0] - 1) / size.height
        # In an even size the tips fall between two cells, and would be lost.
        return self.holds(x if size.width % 2 else max(0, x - 0.5 / size.width), y)


@dataclass(frozen=True)
class DrawnMask:
    """A mask drawn in text."""

    rows: tuple[str, ...]
    any_size: bool = False
    """It gives the grid its proportions but not its size, as a silhouette does."""

    @property
    def size(self) -> Size:
        return Size(len(self.rows[0]), len(self.rows))

    def __call__(self, cell: Cell, size: Size) -> bool:
        if self.any_size:
            rows, columns = map(_share, cell, size[::-1], self.size[::-1])
            marks = "".join(row[columns] for row in self.rows[rows])
            return 2 * sum(map(marks.count, _VOID)) <= len(marks)
        row = self.rows[(2 * cell[0] + 1) * len(self.rows) // (2 * size.height)]
        return row[(2 * cell[1] + 1) * len(row) // (2 * size.width)] not in _VOID


def _share(place: int, count: int, length: int) -> slice:
    """The marks, in a line of some length, that one of so many cells touches."""
    return slice(place * length // count, math.ceil((place + 1) * length / count))


def read_mask(file: Readable, encoding: str | None = None) -> str:
    """The picture in a file, as text. An image is traced, and may then take any size."""
    source = read_source(file)
    with about(source.name):
        if source.name.lower().endswith(_IMAGES) or source.data.startswith(b"\x89PNG"):
            from wordlace.core.pictures import read_picture
            from wordlace.puzzles.wordsearch.silhouettes import traced

            text = _ANY_SIZE + "\n".join(traced(read_picture(source)))
        else:
            text = read_text(source, encoding) + "\n"
        parse_picture(text)
    return text


def parse_mask(mask: str | Path | Source | None, *, mirrored: bool = False) -> Mask | None:
    """A figure by its name, or a picture: a file, or text with at least one line break."""
    if mask is None:
        return None
    if isinstance(mask, Path | Source):
        mask = read_mask(mask)
    if isinstance(mask, str) and "\n" in mask:
        return parse_picture(mask, mirrored=mirrored)
    if not isinstance(mask, str) or mask.lower() not in FIGURES:
        cause = f"Use {', '.join(FIGURES)}, or the path of a picture: a PNG, or one drawn in text."
        raise InputError(f"{mask!r} is not a mask. {cause}")
    return Figure(FIGURES[mask.lower()])


def parse_picture(text: str, *, mirrored: bool = False) -> DrawnMask:
    """Read a picture in which dots and spaces are void, and other marks are cells."""
    any_size, text = text.startswith(_ANY_SIZE), text.removeprefix(_ANY_SIZE)
    if not any(mark not in _VOID and not mark.isspace() for mark in text):
        cause = "the mask has no cells. Draw them with #, and the gaps with dots."
        raise InputError(cause)
    lines = [line.replace("\t", " ").replace("\ufe0f", "").rstrip() for line in text.splitlines()]
    margin = min(len(line) - len(line.lstrip()) for line in lines if line)
    rows = "\n".join(line[margin:] for line in lines).strip("\n").split("\n")
    if not any(row[1::2].strip() for row in rows):  # Drawn with a space after each mark.
        rows = [row[::2] for row in rows]
    width = max(map(len, rows))
    if max(width, len(rows)) > LONGEST_PUZZLE_SIDE:
        cause = f"the mask is {width}x{len(rows)}. Draw it with sides up to {LONGEST_PUZZLE_SIDE}."
        raise InputError(cause)
    return DrawnMask(tuple(row.ljust(width)[:: -1 if mirrored else 1] for row in rows), any_size)
