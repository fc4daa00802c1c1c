"""The drawing model: a page is text, boxes, lines and photos, for PDF and SVG to paint.

Lengths are in points, from the top left corner. Ink is opaque: a grey from 0 (black) to 255 or,
on a cover, so much red, green and blue.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

Point = tuple[float, float]
Ink = int | tuple[int, int, int]
Face = Literal["heading", "display", "infant"]
"""A typeface other than the text's: for a book's headings, for its cover, or for young readers."""

BLACK, DARK, MEDIUM, SILVER, LIGHT, WHITE = 0, 70, 130, 165, 190, 255
PALE = 226  # A press may lose a tint under 10%.
THIN = 0.75  # The thinnest line that a print-on-demand press promises to keep.
START, MIDDLE, END = 0.0, 0.5, 1.0
SLANT = 12  # Degrees.


class Text(NamedTuple):
    """One line. `y` is its baseline, and `anchor` the share of its width that lies left of `x`."""

    x: float
    y: float
    text: str
    size: float
    anchor: float = START
    bold: bool = False
    ink: Ink = BLACK
    right_to_left: bool = False
    slanted: bool = False
    downward: bool = False
    """It is turned about (x, y) to read from the top down, as on a spine."""
    face: Face | None = None

    def moved(self, right: float, down: float) -> "Text":
        # A book moves millions of letters, and this takes half the time of `Text(...)`.
        return tuple.__new__(Text, (self.x + right, self.y + down, *self[2:]))

    def mirrored(self, width: float) -> "Text":
        return self._replace(x=width - self.x, anchor=END - self.anchor)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    ink: Ink | None = BLACK
    fill: Ink | None = None
    weight: float = THIN

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x + right, self.y + down, *self[2:])

    def mirrored(self, width: float) -> "Box":
        return self._replace(x=width - self.x - self.width)


class Line(NamedTuple):
    """A stroke through points, with round ends and corners."""

    points: Sequence[Point]
    ink: Ink = BLACK
    weight: float = THIN

    def moved(self, right: float, down: float) -> "Line":
        return self._replace(points=[(x + right, y + down) for x, y in self.points])

    def mirrored(self, width: float) -> "Line":
        return self._replace(points=[(width - x, y) for x, y in self.points])


class Photo(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    jpeg: bytes

    def moved(self, right: float, down: float) -> "Photo":
        return Photo(self.x + right, self.y + down, *self[2:])

    def mirrored(self, width: float) -> "Photo":
        return self._replace(x=width - self.x - self.width)


Mark = Text | Box | Line | Photo


class Redrawn(Sequence[Mark]):
    """Marks that are drawn each time that they are read, since a thick book has millions."""

    def __init__(self, draw: Callable[[], Sequence[Mark]]) -> None:
        self._draw = draw

    def __iter__(self) -> Iterator[Mark]:
        return iter(self._draw())

    def __getitem__(self, index: Any) -> Any:
        return self._draw()[index]

    def __len__(self) -> int:
        return len(self._draw())


class Block(NamedTuple):
    """Marks that belong together, drawn from the origin, and the height that they take."""

    marks: Sequence[Mark] = ()
    height: float = 0


class Page(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]
    bookmark: str | None = None


def moved(marks: Iterable[Mark], right: float, down: float) -> list[Mark]:
    return [mark.moved(right, down) for mark in marks]


def scaled(marks: Iterable[Mark], scale: float) -> Iterator[Mark]:
    for mark in marks:
        if isinstance(mark, Line):
            points = [(x * scale, y * scale) for x, y in mark.points]
            yield Line(points, mark.ink, mark.weight * scale)
        else:
            lengths = {"x", "y", "width", "height", "size", "weight"}.intersection(mark._fields)
            yield mark._replace(**{name: getattr(mark, name) * scale for name in lengths})


def in_face(marks: Iterable[Mark], face: Face | None) -> list[Mark]:
    """With this face for all text that has none of its own."""
    return [x._replace(face=x.face or face) if face and isinstance(x, Text) else x for x in marks]


def mirrored(marks: Iterable[Mark], width: float) -> list[Mark]:
    """Everything is laid out left to right; this turns it into a right-to-left page."""
    return [mark.mirrored(width) for mark in marks]


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    """Blocks one under another. An empty block takes no room."""
    marks: list[Mark] = []
    top = 0.0
    for block in blocks:
        if block.height:
            marks += moved(block.marks, 0, top) if top else block.marks
            top += block.height + gap
    return Block(marks, max(0, top - gap))
