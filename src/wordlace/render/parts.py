"""A sheet as the parts that are printed, from top to bottom, each with its size.

`parts_of` decides the order and the sizes for every format. A part draws itself for a PDF or a
picture, and `docx.py` writes the same parts in Word's markup. Only the `Body` has no size yet:
`layout.py` gives the room that the others leave to its board, and to the `Columns` of its lists.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from wordlace.core.run import tick
from wordlace.letters import Direction
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import (
    BLACK,
    DARK,
    END,
    MEDIUM,
    MIDDLE,
    START,
    Block,
    Box,
    Face,
    Line,
    Mark,
    Text,
    moved,
    stacked,
)
from wordlace.render.sheet import Board, Item, Section, Sheet
from wordlace.render.style import Style
from wordlace.render.typesetter import LEADING, Typesetter, tidy

GAP = 14
"""Between the large things on a page, in points."""

# Sizes in points, before the look or a narrow page changes them.
_TITLE, _BYLINE, _SENTENCE, _LABEL, _ARROW, _SMALL_PRINT = 26, 13, 12, 11, 10, 8
_CODE_CELL, _MESSAGE_BOX = 34, 21
_FULL_WIDTH = 450  # Sentences shrink on a narrower page, which leaves more of it to the board.


@dataclass(frozen=True)
class PrintArea:
    """The room on a page that may be printed on, and how it is printed on."""

    width: float
    height: float
    style: Style
    typesetter: Typesetter
    heading_face: Face | None = None

    def in_face(self, face: Face | None) -> "PrintArea":
        return replace(self, typesetter=self.typesetter.in_face(face))

    @property
    def headings(self) -> "PrintArea":
        """The same room, for a title. A look that has a face of its own keeps to it."""
        return self.in_face(self.style.design.face or self.heading_face)

    def size(self, wanted: float) -> float:
        """A size of text, raised if need be to the smallest that the style allows."""
        return max(wanted, self.style.smallest)

    def sentence_size(self, wanted: float = _SENTENCE) -> float:
        """Smaller on a narrow page, and larger for young readers."""
        scale = min(1, max(0.85, self.width / _FULL_WIDTH))
        return self.size(wanted * (scale * (1.25 if self.style.design.lowercase else 1)))

    def fitted(self, text: str, size: float, *, bold: bool = False, lines: int = 2) -> float:
        """The size of a title. It shrinks by up to a half to fit in so many lines, and as far as
        it must to split no word."""
        whole = self.width / max(self.typesetter.widest_word(text, bold), 1)
        size, least = self.size(min(size, whole - 0.01)), self.size(size / 2)
        while size > least and self.typesetter.overflows(text, self.width / size, bold, lines):
            size = max(least, size - 1)
        return size

    def centred(
        self, text: str | None, size: float, *, bold: bool = False, ink: int = BLACK, lines: int = 2
    ) -> Block:
        if not text:
            return Block()
        size = self.fitted(text, size, bold=bold, lines=lines)
        return self.typesetter.paragraph(text, self.width, size, anchor=MIDDLE, bold=bold, ink=ink)


def parts_of(sheet: Sheet, area: PrintArea, *, name_line: bool) -> Iterator["Part"]:
    look, labels = area.style.design, sheet.labels

    def sentence(text: str, size: float = _SENTENCE, ink: int = BLACK) -> Paragraph:
        return Paragraph(text, area.sentence_size(size), BLACK if look.large_print else ink)

    if (name_line or sheet.pupil) and not sheet.is_key:
        yield NameLine(labels.name, labels.date, sheet.pupil, area.size(_LABEL))
    title, byline = sheet.heading
    if title or byline:
        small = area.size(_LABEL) if look.masthead else area.fitted(byline or "", _BYLINE)
        yield Title(title, _title_size(title or "", area.headings), byline, small)
    yield from map(sentence, sheet.instructions)
    if sheet.directions_line:
        yield sentence(sheet.directions_line, _LABEL, DARK)
    if sheet.arrows:
        yield Arrows(sheet.arrows, area.size(_ARROW))
    yield Body()
    if table := sheet.code_table:
        side = min(area.width / (table.width + 0.1), max(_CODE_CELL, 2.4 * look.smallest))
        yield CodeTable(sheet.letters, area.size(0.4 * side), table, side)
    if sheet.blanks:
        side = max(1.4 * look.smallest, min(_MESSAGE_BOX, area.width / 22))
        yield MessageBoxes(sentence(labels.message, _LABEL), sheet.blanks, side)
    elif sheet.message_line:
        yield sentence(sheet.message_line, _BYLINE)
    if sheet.word_bank_line:
        yield WordBank(sentence(sheet.word_bank_line))
    yield from map(sentence, sheet.caption)
    yield SmallPrint(sheet.copyright, sheet.key_code, area.size(_SMALL_PRINT))


def _title_size(text: str, area: PrintArea) -> float:
    """A title shrinks a little to keep to one line, and more to keep to two."""
    size = _TITLE if area.style.design.large_print else min(_TITLE, area.width / 16)
    single = area.fitted(text, size, bold=True, lines=1)
    fits = not area.typesetter.overflows(text, area.width / single, True, lines=1)
    return single if fits and single >= 0.7 * size else area.fitted(text, 0.8 * size, bold=True)


class NameLine(NamedTuple):
    name_label: str
    date_label: str
    pupil: str | None
    size: float

    def draw(self, area: PrintArea) -> Block:
        size, split, typesetter = self.size, 0.64 * area.width, area.typesetter
        marks: list[Mark] = []
        height = LEADING * size
        for label, filled, start, end in (
            (self.name_label, self.pupil, 0, split - size),
            (self.date_label, None, split, area.width),
        ):
            marks += moved(typesetter.paragraph(label, area.width, size).marks, start, 0)
            start += (typesetter.width(label) + 0.4) * size
            if filled:
                room = replace(area, width=end - start)
                large = room.fitted(filled, 1.25 * size, bold=True, lines=1)
                name = typesetter.paragraph(filled, room.width, large, bold=True)
                marks += moved(name.marks, start, size - large)
                height = max(height, name.height + size - large)
            else:
                marks.append(Line([(start, 1.1 * size), (end, 1.1 * size)], MEDIUM))
        return Block(moved(marks, 0, 0.25 * size), height + 0.25 * size)


class Title(NamedTuple):
    text: str | None
    size: float
    byline: str | None
    byline_size: float

    def draw(self, area: PrintArea) -> Block:
        if area.style.design.masthead:
            return stacked(
                [self._masthead(area), Block([Box(0, 0, area.width, 1.5, None, BLACK)], 3)], 2
            )
        title = area.headings.centred(self.text, self.size, bold=True, lines=99)
        return stacked([title, area.centred(self.byline, self.byline_size, ink=DARK)])

    def _masthead(self, area: PrintArea) -> Block:
        """The title at the margin and the byline opposite, or beneath if both are long."""
        (title, size, byline, small), typesetter = self, area.typesetter
        headings = area.headings.typesetter
        block = headings.paragraph(title, area.width, size, bold=True) if title else Block()
        if not byline:
            return block
        taken = size * headings.width(tidy(title or ""), True)
        if not title or taken + small * (2 + typesetter.width(tidy(byline))) > area.width:
            return stacked([block, Paragraph(byline, area.sentence_size(_LABEL)).draw(area)])
        opposite = typesetter.paragraph(byline, area.width, small, anchor=END)
        return Block([*block.marks, *moved(opposite.marks, 0, size - small)], block.height)


class Paragraph(NamedTuple):
    text: str
    size: float
    ink: int = BLACK

    def draw(self, area: PrintArea) -> Block:
        text, size, ink = self
        anchor = START if area.style.design.masthead else MIDDLE
        return area.typesetter.paragraph(text, area.width, size, anchor=anchor, ink=ink)


class Arrows(NamedTuple):
    directions: Sequence[Direction]
    size: float

    def draw(self, area: PrintArea) -> Block:
        marks, size, last = [], self.size, len(self.directions) - 1
        for k, direction in enumerate(self.directions):
            middle = complex(area.width / 2 + (k - last / 2) * 1.9 * size, size)
            heading = complex(*direction.value[::-1])
            half = heading / abs(heading) * size / 2
            tip = middle + half
            barbs = [tip - half * (0.6 + 0.6j), tip, tip - half * (0.6 - 0.6j)]
            for points in ([middle - half, tip], barbs):
                marks.append(Line([(point.real, point.imag) for point in points], DARK, size / 9))
        return Block(marks, 1.5 * size)


class Body(NamedTuple):
    """The place of the board and its lists."""

    def draw(self, area: PrintArea) -> Block:
        return Block()


class CodeTable(NamedTuple):
    """A codeword's alphabet, with the given letters crossed off, over a cell for each number."""

    letters: Sequence[str]
    size: float
    table: Board
    side: float

    def draw(self, area: PrintArea) -> Block:
        letters, size, table, side = self
        width, known = side * table.width, {letter for _, letter in table.items()}
        rows = math.ceil(len(letters) * 1.05 * size / width)
        across, left = math.ceil(len(letters) / max(rows, 1)), (area.width - width) / 2
        marks: list[Mark] = []
        for k, letter in enumerate(letters):
            row, column = divmod(k, across)
            x, y = left + (column + 0.5) * width / across, (1 + 1.4 * row) * size
            marks.append(Text(x, y, tidy(letter), size, MIDDLE))
            if letter in known:
                stroke = [(x - 0.45 * size, y + 0.1 * size), (x + 0.45 * size, y - 0.8 * size)]
                marks.append(Line(stroke))
        cells = self._drawer(area).draw(side, area.width)
        return stacked([Block(marks, 1.4 * rows * size), cells], GAP / 2)

    def is_legible(self, area: PrintArea) -> bool:
        return self.side >= self._drawer(area).smallest_side

    def _drawer(self, area: PrintArea) -> BoardDrawer:
        return BoardDrawer(self.table, area.typesetter, area.style.design)


class MessageBoxes(NamedTuple):
    """A box for each letter of the hidden message."""

    label: Paragraph
    word_lengths: Sequence[int]
    side: float

    def rows(self, width: float, gap: float) -> list[list[int]]:
        """The lengths of the words in each row, with a gap of so many boxes between words."""
        most, rows = int(width / self.side), list[list[int]]()
        for length in self.word_lengths:
            for piece in (min(most, length - done) for done in range(0, length, most)):
                if not rows or sum(rows[-1]) + gap * len(rows[-1]) + piece > most:
                    rows.append([])
                rows[-1].append(piece)
        return rows

    def draw(self, area: PrintArea) -> Block:
        side, rows, marks = self.side, self.rows(area.width, gap=0.5), list[Mark]()
        for r, row in enumerate(rows):
            taken = (sum(row) + 0.5 * (len(row) - 1)) * side
            x = 0 if area.style.design.masthead else (area.width - taken) / 2
            for length in row:
                marks += [Box(x + k * side, r * 1.3 * side, side, side) for k in range(length)]
                x += (length + 0.5) * side
        return stacked([self.label.draw(area), Block(marks, (1.3 * len(rows) - 0.3) * side)], 3)


class WordBank(NamedTuple):
    words: Paragraph

    def draw(self, area: PrintArea) -> Block:
        marks, height = self.words.draw(area)
        rules = [Line([(0, y), (area.width, y)], MEDIUM) for y in (0, height + 8)]
        return Block([*rules, *moved(marks, 0, 3)], height + 8)


class SmallPrint(NamedTuple):
    """It stands at the very bottom of each of the sheet's pages."""

    copyright: str | None
    key_code: str | None
    size: float

    def draw(self, area: PrintArea) -> Block:
        (notice, code, size), write = self, area.typesetter.paragraph
        right = write(code, area.width, size, anchor=END, ink=MEDIUM) if code else Block()
        room = area.width - (area.typesetter.width(code) + 1) * size if code else area.width
        left = write(notice, room, size, ink=DARK) if notice else Block()
        return Block([*left.marks, *right.marks], max(left.height, right.height))


Part = (
    NameLine | Title | Paragraph | Arrows | Body | CodeTable | MessageBoxes | WordBank | SmallPrint
)
_SPACE_AFTER = {Title: GAP / 4, Paragraph: 1}


def drawn(parts: Iterable[Part], area: PrintArea) -> Block:
    """Parts one under another."""
    blocks: list[Block] = []
    for part in parts:
        blocks += [part.draw(area), Block((), _SPACE_AFTER.get(type(part), 0.7 * GAP))]
    return stacked(blocks[:-1])


# Word lists and clues, in columns

CLUE_SHARE = 0.62
"""Of a manuscript's line. The answer has the rest, and the lines are double-spaced."""

_LEADING = 1.18
_SOLID = 1.03, 0.1  # The leading, and the space between items, when room is short.
_KEPT_TOGETHER = 3  # The last clues of a section, so that none is stranded above the next heading.
# In units of the text's size.
GUTTER, _TICK_BOX, _BETWEEN_SECTIONS, _BETWEEN_ITEMS = 1.2, 1.25, 0.7, 0.27


class ColumnSpec(NamedTuple):
    """How a width is divided into columns. Lists that share one line up from page to page."""

    size: float
    columns: int
    width: float
    """Of a column."""
    pitch: float
    is_solid: bool = False
    """Its lines have almost no space between them."""
    span: int = 0
    """So many of the last columns lie under a board, and start at the depth `drop`."""
    drop: float = 0

    @classmethod
    def even(cls, size: float, count: int, width: float) -> "ColumnSpec":
        pitch = (width + GUTTER * size) / count
        return cls(size, count, pitch - GUTTER * size, pitch)


class _Unit(NamedTuple):
    """What must stay in one column: an item, with its section's heading if it is the first."""

    block: Block
    space_above: float = 0
    items: int = 1


class Columns:
    """Sections, set in columns that are centred in a width.

    Balancing is the linear partition problem: bisect on the height, and fill the columns greedily.
    """

    def __init__(
        self, sections: Sequence[Section], typesetter: Typesetter, width: float, spec: ColumnSpec
    ) -> None:
        self._typesetter, self._spec, self._size = typesetter, spec, spec.size
        self._left = (width - (spec.columns - 1) * spec.pitch - spec.width) / 2
        self._tops = [0.0] * (spec.columns - spec.span) + [spec.drop] * spec.span
        self.indent = list_indent(sections, typesetter) * spec.size
        self._sections = [list(self._units(section)) for section in sections]
        for section, units in zip(sections[:-1], self._sections, strict=False):
            if section.items[-1].number:
                units[-_KEPT_TOGETHER:] = [_joined(units[-_KEPT_TOGETHER:])]
        self._level = self._shortest([unit for section in self._sections for unit in section])
        self.least_height = self._depth(self._level)

    @property
    def tidy_height(self) -> float:
        return self._depth(self._balanced(math.inf))

    def balanced(self, room: float = math.inf) -> Block:
        return self._side_by_side(self._balanced(room))

    def counts(self) -> list[int]:
        """How many items each column holds."""
        return [sum(unit.items for unit in column) for column in self._balanced(math.inf)]

    def paged(self, first: float, others: float) -> Iterator[Block]:
        """A block for each page, given the height left on the first page and on the others."""
        waiting = deque(x for unit in chain(*self._sections) for x in _split(unit, others))
        height = first
        while waiting:
            columns = _fill(waiting, [height] * self._spec.columns)
            yield self._side_by_side(columns if waiting else self._shortest([*chain(*columns)]))
            height = others

    def _balanced(self, room: float) -> list[list[_Unit]]:
        """Sections stay whole if there is room, and if that costs little."""
        if len(self._sections) < 2 or self._spec.span:
            return self._level
        gap = _BETWEEN_SECTIONS * self._size
        whole = self._shortest([_joined(x)._replace(space_above=gap) for x in self._sections])
        is_short = self._depth(whole) <= min(room, 1.3 * self.least_height + 3 * self._size)
        return whole if is_short else self._level

    def _units(self, section: Section) -> Iterator[_Unit]:
        for k, item in enumerate(section.items):
            if k == 0 and section.heading:
                headed = stacked([self._heading(section.heading), self._item(item)])
                yield _Unit(headed, _BETWEEN_SECTIONS * self._size)
            else:
                yield _Unit(self._item(item))

    def _heading(self, text: str) -> Block:
        words = self._typesetter.paragraph(text, self._spec.width, self._size, bold=True)
        rule = Line([(0, words.height), (self._spec.width, words.height)], MEDIUM)
        return Block([*words.marks, rule], words.height + 0.2 * self._size)

    def _item(self, item: Item) -> Block:
        size, indent, width = self._size, self.indent, self._spec.width
        lead: list[Mark] = []
        if item.number:
            lead = [Text(indent - 0.5 * size, size, str(item.number), size, END, bold=True)]
        elif indent:
            lead = [Box(0, 0.33 * size, 0.65 * size, 0.65 * size, MEDIUM)]
        if item.answer:
            middle, write = CLUE_SHARE * width, self._typesetter.paragraph
            clue = write(item.text, middle - indent - size, size, leading=_LEADING)
            answer = write(item.answer, width - middle, size, leading=_LEADING)
            marks = [*lead, *moved(clue.marks, indent, 0), *moved(answer.marks, middle, 0)]
            return Block(marks, max(clue.height, answer.height) + _LEADING * size)
        if not item.text:
            rule = Line([(indent, 1.15 * size), (width, 1.15 * size)], MEDIUM)
            return Block([*lead, rule], 1.7 * size)
        leading, between = _SOLID if self._spec.is_solid else (_LEADING, _BETWEEN_ITEMS)
        text = self._typesetter.paragraph(item.text, width - indent, size, leading=leading)
        if item.has_line:
            y = text.height + 1.35 * size
            text = Block([*text.marks, Line([(0, y), (width - indent, y)], MEDIUM)], y)
        return Block([*lead, *moved(text.marks, indent, 0)], text.height + between * size)

    def _shortest(self, units: Sequence[_Unit]) -> list[list[_Unit]]:
        """Bisect for the least depth at which the columns hold every unit."""
        low, high = 0.0, _height(units) + self._spec.drop + 1
        while high - low > 0.25:
            middle, waiting = (low + high) / 2, deque(units)
            _fill(waiting, [middle - top for top in self._tops])
            low, high = (middle, high) if waiting else (low, middle)
        return _fill(deque(units), [high - top for top in self._tops])

    def _depth(self, columns: Sequence[Sequence[_Unit]]) -> float:
        ends = (top + _height(x) for top, x in zip(self._tops, columns, strict=True) if x)
        return max(ends, default=0)

    def _side_by_side(self, columns: Sequence[Sequence[_Unit]]) -> Block:
        marks: list[Mark] = []
        for k, (top, units) in enumerate(zip(self._tops, columns, strict=True)):
            marks += moved(_stack(units).marks, self._left + k * self._spec.pitch, top)
        return Block(marks, self._depth(columns))


def list_indent(sections: Sequence[Section], typesetter: Typesetter) -> float:
    """The room for a clue's number or a tick box, at size 1."""
    if highest := max((item.number or 0 for x in sections for item in x.items), default=0):
        return typesetter.width(str(highest), bold=True) + 0.5
    return _TICK_BOX if any(section.to_tick for section in sections) else 0


def _fill(waiting: deque[_Unit], heights: Iterable[float]) -> list[list[_Unit]]:
    """Take units from the queue until columns of these heights are full."""
    tick()
    columns = []
    for height in heights:
        column: list[_Unit] = []
        used = -waiting[0].space_above if waiting else 0
        while (
            waiting and (used := used + waiting[0].space_above + waiting[0].block.height) <= height
        ):
            column.append(waiting.popleft())
        columns.append(column)
    return columns


def _split(unit: _Unit, height: float) -> list[_Unit]:
    """A unit taller than a page, cut between its lines of text."""
    if unit.block.height <= height:
        return [unit]
    parts, top, marks = [], 0.0, list[Mark]()
    for mark in unit.block.marks:
        if isinstance(mark, Text) and mark.y + mark.size - top > height:
            parts.append(_Unit(Block(moved(marks, 0, -top), height)))
            top, marks = mark.y - mark.size, []
        marks.append(mark)
    return [*parts, _Unit(Block(moved(marks, 0, -top), min(height, unit.block.height - top)))]


def _joined(units: Sequence[_Unit]) -> _Unit:
    return _Unit(_stack(units), units[0].space_above, sum(unit.items for unit in units))


def _stack(units: Sequence[_Unit]) -> Block:
    return stacked([x for unit in units for x in (Block((), unit.space_above), unit.block)][1:])


def _height(units: Sequence[_Unit]) -> float:
    return sum(unit.block.height for unit in units) + sum(unit.space_above for unit in units[1:])
