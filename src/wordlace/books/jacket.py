"""A book's jacket: the back, the spine and the front in one piece, with bleed all around.

Each side is drawn within its safe area, from that area's corner.
"""

import math
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, zip_longest
from random import Random
from typing import Any, NamedTuple

from wordlace.books import press
from wordlace.books.binding import Interior
from wordlace.books.manifest import Manifest
from wordlace.books.schema import BookOptions
from wordlace.books.typography import Markdown, display
from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import note
from wordlace.letters import Cell, Direction
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import (
    BLACK,
    MIDDLE,
    WHITE,
    Block,
    Box,
    Face,
    Ink,
    Line,
    Mark,
    Page,
    Photo,
    Text,
    mirrored,
    moved,
    scaled,
    stacked,
)
from wordlace.render.parts import GAP, PrintArea
from wordlace.render.sheet import puzzle_sheet
from wordlace.render.style import INCH, LARGE_PRINT, Look, Style
from wordlace.render.translations import translation
from wordlace.render.typesetter import needs_shaping, starts_right_to_left, tidy

Color = tuple[int, int, int]

_BLEED, _SAFE = press.BLEED * INCH, 0.5 * INCH
_SMALLEST = 7
_SAMPLES = 3
_GOLD, _RED, _CREAM, _NIGHT = (255, 201, 60), (214, 48, 49), (252, 246, 232), (28, 32, 48)
_WHITE = (WHITE, WHITE, WHITE)
_LIGHT, _DARK = 150, 110  # By the luma of ITU-R BT.601. Gold stands out only on a dark ground.
_HIGHLIGHTS = (_GOLD, (255, 143, 128), (128, 222, 200), (150, 200, 255))
_READ_FORWARDS = {Direction.E.value, Direction.S.value, Direction.SE.value}
_SHORT_TITLE, _LONGEST_TILED, _MOST_TILED_ROWS = 14, 11, 4
_FIELD_COLUMNS, _UNDER_THE_BADGE = 11, 3  # The badge takes so many rows and columns of the field.
_SMALLEST_CELL = 2  # In points. A denser grid would print as a smudge.
_TOO_MUCH = "The cover has more text than fits. Shorten the title."


def jacket_page(
    manifest: Manifest, interior: Interior, puzzles: Sequence[Puzzle], pixels: press.Pixels | None
) -> Page:
    """If the picture is a small copy that stands in for another, `pixels` is the size of that."""
    options, cover, style = manifest.options, manifest.cover, Style(paper=manifest.options.paper)
    (width, height), palette = style.page, _Palette.of(_color(cover.color))
    spine = press.spine(len(interior.pages), options.stock) * INCH
    jacket = Box(0, 0, 2 * (width + _BLEED) + spine, height + 2 * _BLEED, None, palette.ground)
    design, picture = cover.design or ("bold" if cover.picture is None else "banded"), None
    if cover.picture is not None:
        is_alone = design in ("art", "wrap")
        picture = partial(press.filling, cover.picture, pixels=pixels, is_meant_whole=is_alone)
        if design == "wrap":
            return Page(jacket.width, jacket.height, [picture(jacket)])
    elif design in ("banded", "art", "wrap"):
        raise InputError(Fix("design", design), " needs a ", Fix("picture"), " for the cover.")
    sides, top = (_BLEED + _SAFE, _BLEED + width + spine + _SAFE), _BLEED + _SAFE
    back, front = reversed(sides) if interior.right_to_left else sides
    area = PrintArea(width - 2 * _SAFE, height - 2 * _SAFE, style, interior.typesetter)
    left = -_SAFE - (_BLEED if interior.right_to_left else 0)
    panel = Box(left, -top, width + _BLEED, jacket.height, None, palette.ground)
    designs = _Front(options, puzzles, palette, area, panel, _claims(interior, puzzles), picture)
    samples = _samples(interior, puzzles, area, palette.edge)
    marks = [
        jacket,
        *moved(getattr(designs, design)(), front, top),
        *moved(_back(manifest, area, palette, samples), back, top),
        *_spine(options, len(interior.pages), jacket, spine, area, palette.ink),
    ]
    return Page(jacket.width, jacket.height, marks)


def _color(text: str) -> Color:
    from tinycss2.color4 import parse_color

    try:
        shares = parse_color(text.replace(" ", "")).to("srgb").coordinates
        red, green, blue = (round(255 * min(max(x, 0), 1)) for x in shares)
    except (AttributeError, NotImplementedError, ValueError):  # None, or none that is in sRGB.
        cause = f"{text[:60]!r} is not a colour. Use a name such as teal, or #rrggbb."
        raise InputError(cause) from None
    return red, green, blue


def _mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(x + share * (y - x)) for x, y in zip(color, other, strict=True))
    return red, green, blue


class _Palette(NamedTuple):
    """All of a cover's colors follow from the one that its author chose."""

    ground: Color
    ink: int
    accent: Color
    deep: Color
    """Dark enough to stand on white."""
    faint: Color
    edge: Color | None = None
    """Around white paper, where the ground is too light to set it off."""

    @classmethod
    def of(cls, ground: Color) -> "_Palette":
        red, green, blue = ground
        if (luma := 0.299 * red + 0.587 * green + 0.114 * blue) > _LIGHT:
            deep = _mixed(ground, _NIGHT, 0.8)
            return cls(ground, BLACK, deep, deep, _mixed(ground, _NIGHT, 0.16), deep)
        accent, deep = _GOLD if luma < _DARK else _WHITE, _mixed(ground, _NIGHT, 0.45)
        return cls(ground, WHITE, accent, deep, _mixed(ground, _WHITE, 0.16))


def _claims(interior: Interior, puzzles: Sequence[Puzzle]) -> list[str]:
    """The number of puzzles, its caption, and large print if that is true of every puzzle."""
    language, count = puzzles[0].alphabet.language, len(puzzles)
    marks = (x for start in interior.starts for x in interior.pages[start - 1].marks)
    is_large = all(x.size >= LARGE_PRINT for x in marks if isinstance(x, Text))
    if is_english(language):
        return [str(count), "PUZZLES" if count > 1 else "PUZZLE", *["LARGE PRINT"] * is_large]
    return [f"{count}×", translation(language).labels.puzzle, *[f"{LARGE_PRINT} pt+"] * is_large]


def _samples(
    interior: Interior, puzzles: Sequence[Puzzle], area: PrintArea, edge: Color | None
) -> Block:
    """Small pages side by side: the first of different kinds, and then others."""
    firsts: dict[str, int] = {}
    for puzzle, start in zip(puzzles, interior.starts, strict=True):
        firsts.setdefault(puzzle.kind, start)
    spread = list(firsts.values())[:: 2 if len(firsts) > _SAMPLES + 1 else 1]
    pages = [interior.pages[k - 1] for k in dict.fromkeys([*spread, *interior.starts])][:_SAMPLES]
    gap = area.width / 40
    width = (area.width - (_SAMPLES - 1) * gap) / _SAMPLES
    scale, left = width / pages[0].width, (_SAMPLES - len(pages)) * (width + gap) / 2
    marks: list[Mark] = []
    for k, page in enumerate(pages):
        paper = Box(0, 0, width, scale * page.height, edge, WHITE)
        marks += moved([paper, *scaled(page.marks, scale)], left + k * (width + gap), 0)
    return Block(marks, scale * pages[0].height)


def _back(manifest: Manifest, area: PrintArea, palette: _Palette, samples: Block) -> list[Mark]:
    """It ends above the corner where KDP prints the barcode. Long text displaces the samples."""
    room = area.height + _SAFE - (press.BARCODE[1] + press.BARCODE_INSET) * INCH - GAP
    heading, largest = area.in_face("heading"), round(area.width / 30)
    title = display(manifest.options.title, heading, area.width / 14, lines=2, ink=palette.accent)
    for pages, least in (samples, 0.7 * largest), (Block(), _SMALLEST + 1):
        for size in range(largest, int(least), -1):
            setter = Markdown(area, 0.88 * area.width, size, ink=palette.ink)
            text = stacked(setter.blocks(manifest.cover.text or ""))
            if (whole := stacked([title, text, pages], 2 * GAP)).height <= room:
                return moved(whole.marks, 0, 0.4 * (room - whole.height))
    raise InputError("The back of the cover has more text than fits. Shorten it.")


def _spine(
    options: BookOptions, pages: int, jacket: Box, width: float, area: PrintArea, ink: Ink
) -> list[Mark]:
    text = tidy("  ·  ".join(filter(None, [options.title, options.author])))
    across = (width - 2 * press.SPINE_CLEARANCE * INCH) / 1.25  # Accents and tails take this much.
    size = min(
        across, area.height / (area.typesetter.in_face("heading").width(text, True) or 1), 22
    )
    if pages < press.FEWEST_FOR_SPINE_TEXT or size < _SMALLEST:
        if across >= _SMALLEST:
            note("The spine is blank: the title is too long for it.")
        else:
            note(f"The spine is blank: {pages} pages are too few to hold text.")
        return []
    x, right_to_left = jacket.width / 2 - 0.3 * size, starts_right_to_left(text)
    line = Text(x, jacket.height / 2, text, size, MIDDLE, True, ink, right_to_left)
    return [line._replace(downward=True, face="heading")]


@dataclass
class _Front:
    """Each public method draws the design of its name."""

    options: BookOptions
    puzzles: Sequence[Puzzle]
    palette: _Palette
    area: PrintArea
    panel: Box
    """The whole front with its bleed. A design's colors may run on to its edge."""
    claims: list[str]
    picture: Callable[[Box], Photo] | None

    def __post_init__(self) -> None:
        self._unit = min(self.area.width, self.area.height * 0.8) / 100

    def bold(self) -> Iterator[Mark]:
        """A huge title, a strip of squares, and puzzles spread on a darker ground."""
        palette, unit, side = self.palette, self._unit, self.panel.width / 30
        title = self._title(palette.accent, 24 if len(self.options.title) <= _SHORT_TITLE else 18)
        top = stacked([title, self._subtitle(palette.ink)], 2 * unit)
        strip, (author, foot) = top.height + 4 * unit, self._author(WHITE)
        yield self._band(strip, math.inf, palette.deep)
        for k in range(30):
            yield Box(self.panel.x + k * side, strip + k % 2 * side, side, side, None, WHITE)
        yield from self._showcase(strip + 2 * side + 4 * unit, foot - 3 * unit)
        yield from (*top.marks, *author)

    def tiles(self) -> Iterator[Mark]:
        """The title in the squares of a crossword, on a faint grid."""
        palette, unit, panel, side = self.palette, self._unit, self.panel, self.panel.width / 14
        for k in range(1, 14):
            yield Box(panel.x + k * side, panel.y, 1.5, panel.height, None, palette.faint)
        for k in range(1, math.ceil(panel.height / side)):
            yield Box(panel.x, panel.y + k * side, panel.width, 1.5, None, palette.faint)
        title = self._tiled_title() or self._title(palette.accent, 16)
        top = stacked([title, self._subtitle(palette.ink)], 3 * unit)
        author, foot = self._author(WHITE)
        if author:
            yield self._band(foot - 2.5 * unit, math.inf, palette.deep)
        yield from self._showcase(top.height + 4 * unit, foot - 5.5 * unit)
        yield from (*top.marks, *author)

    def letters(self) -> Iterator[Mark]:
        """A field of letters in which some of the book's words are marked, around a white label."""
        palette, unit, width = self.palette, self._unit, self.area.width
        words = self._title(palette.deep, 15, margin=8), self._subtitle(palette.deep, margin=8)
        label, (author, foot) = stacked(words, 2 * unit), self._author(palette.ink)
        side = width / _FIELD_COLUMNS
        rows, taken = int((foot - unit) / side), math.ceil((label.height + 8 * unit) / side)
        if (first := min(2, rows - taken - _UNDER_THE_BADGE)) < 0:
            raise InputError(_TOO_MUCH)
        if self.picture:
            yield self.picture(self.panel)
            yield from [self._band(foot - 2 * unit, math.inf, palette.ground)] if author else []
        else:
            yield from self._field([*range(first), *range(first + taken, rows)], side)
        paper = Box(2 * unit, first * side + unit, width - 4 * unit, taken * side - 3 * unit)
        yield from self._raised(paper, WHITE, 1.2 * unit)
        yield from moved(label.marks, 0, paper.y + (paper.height - label.height) / 2)
        yield from (*self._badges(rows * side + unit, unit), *author)

    def classic(self) -> Iterator[Mark]:
        """Cream, a double rule, a slab serif, and one puzzle."""
        deep, unit, area = self.palette.deep, self._unit, self.area
        yield self.panel._replace(fill=_CREAM)
        for inset, weight in (-1.5 * unit, 0.9 * unit), (0.2 * unit, 0.2 * unit):
            sides = area.width - 2 * inset, area.height - 2 * inset
            yield Box(inset, inset, *sides, deep, None, weight)
        title = self._words(self.options.title, "heading", 12.5, 6, ink=deep, leading=1.05)
        top = stacked([title, self._subtitle(deep, margin=6)], 2 * unit)
        author, foot = self._author(deep)
        start, end = top.height + 9 * unit, foot - 7 * unit
        yield Box(
            0.2 * unit, start, area.width - 0.4 * unit, end - start, None, self.palette.ground
        )
        yield from self._showcase(start + 4 * unit, end - 3 * unit, most=1, margin=4 * unit)
        yield from (*moved(top.marks, 0, 5 * unit), *moved(author, 0, -3.5 * unit))

    def banded(self) -> Iterator[Mark]:
        """The author's picture all over, with the words on two bands."""
        palette, unit = self.palette, self._unit
        top = stacked([self._title(palette.accent, 13), self._subtitle(palette.ink)], unit)
        author, foot = self._author(palette.ink)
        bottom = foot - 2 * unit if author else foot
        if bottom - top.height < self.area.height / 4:
            raise InputError(_TOO_MUCH)
        yield from self.art()
        yield self._band(-math.inf, top.height + 3 * unit, palette.ground)
        if author:
            yield self._band(bottom, math.inf, palette.ground)
        yield from (*self._badges(bottom - 3 * unit), *top.marks, *author)

    def art(self) -> list[Mark]:
        return [self.picture(self.panel)] if self.picture else []

    def _words(
        self, text: str | None, face: Face, size: float, margin: float = 0, **how: Any
    ) -> Block:
        """Centred on the front. The size and the margin are in units."""
        area = replace(self.area.in_face(face), width=self.area.width - 2 * margin * self._unit)
        marks, height = display(text, area, size * self._unit, **how)
        return Block(moved(marks, margin * self._unit, 0), height)

    def _title(self, ink: Ink, size: float, margin: float = 0) -> Block:
        return self._words(self.options.title, "display", size, margin, ink=ink, leading=1.02)

    def _subtitle(self, ink: Ink, margin: float = 0) -> Block:
        return self._words(self.options.subtitle, "heading", 4.5, margin, lines=2, ink=ink)

    def _author(self, ink: Ink) -> tuple[list[Mark], float]:
        """The name at the foot of the front, and the depth at which it starts."""
        marks, height = self._words(self.options.author, "heading", 4.8, lines=1, ink=ink)
        return moved(marks, 0, self.area.height - height), self.area.height - height

    def _band(self, top: float, bottom: float, fill: Ink) -> Box:
        top, bottom = max(top, self.panel.y), min(bottom, self.panel.y + self.panel.height)
        return self.panel._replace(y=top, height=bottom - top, fill=fill)

    def _raised(self, box: Box, fill: Ink, depth: float) -> list[Mark]:
        """A filled box over its shadow."""
        shade = _mixed(self.palette.deep, (0, 0, 0), 0.45)
        shadow = box.moved(depth, depth)._replace(ink=None, fill=shade)
        return [shadow, box._replace(ink=self.palette.edge, fill=fill)]

    def _tiled_title(self) -> Block | None:
        """Rows of squares, if the title is short and its letters stand alone."""
        title, area = tidy(self.options.title).upper(), self.area
        longest = max([7, *map(len, title.split())])
        rows = textwrap.wrap(" ".join(title.split()), longest, break_on_hyphens=False)
        if (
            needs_shaping(title)
            or longest > _LONGEST_TILED
            or not 0 < len(rows) <= _MOST_TILED_ROWS
        ):
            return None
        side, marks = min(area.width / longest, 0.42 * area.height / len(rows)), list[Mark]()
        for r, row in enumerate(rows):
            fill = WHITE if r % 2 == len(rows) % 2 else _GOLD
            for c, letter in enumerate(row):
                x, y = (area.width - len(row) * side) / 2 + c * side, r * side
                if letter != " ":
                    tile = Box(x + 0.04 * side, y + 0.04 * side, 0.92 * side, 0.92 * side)
                    marks += self._raised(tile, fill, 0.04 * side)
                    text = Text(x + side / 2, y + 0.77 * side, letter, 0.78 * side, MIDDLE, True)
                    marks.append(text._replace(ink=self.palette.deep, face="display"))
        return Block(marks, len(rows) * side)

    def _field(self, rows: list[int], side: float) -> Iterator[Mark]:
        """Every other row has a marked word, if that can keep clear of the badges."""
        random, faint = Random(0), _mixed(self.palette.ground, self.palette.faint, 1.8)
        by_puzzle = ([x.letters for x in puzzle.entries] for puzzle in self.puzzles[:12])
        listed = list(filter(None, chain(*zip_longest(*by_puzzle))))
        room = _FIELD_COLUMNS - _UNDER_THE_BADGE
        words = iter(dict.fromkeys(x for x in listed if 3 < len(x) <= room))
        # Without vowels, the padding spells nothing by chance.
        pool = list(chain(*listed))
        padding = [x for x in pool if unicodedata.normalize("NFD", x)[0] not in "AEIOUY"] or pool
        is_mirrored = puzzle_sheet(self.puzzles[0]).board.right_to_left
        for turn, r in enumerate(rows):
            word = next(words, ()) if turn % 2 == 0 and turn < len(rows) - 2 else ()
            word, y = word[::-1] if is_mirrored else word, (r + 0.5) * side
            is_right = turn % 4 and turn < len(rows) - _UNDER_THE_BADGE
            start = _FIELD_COLUMNS - len(word) - 1 if is_right else min(1, room - len(word))
            if word:
                ends = [((c + 0.5) * side, y) for c in (start, start + len(word) - 1)]
                yield Line(ends, _HIGHLIGHTS[turn // 2 % len(_HIGHLIGHTS)], 0.86 * side)
            for c in range(_FIELD_COLUMNS):
                is_marked = 0 <= c - start < len(word)
                letter = tidy(word[c - start] if is_marked else random.choice(padding))
                text = Text((c + 0.5) * side, y + 0.24 * side, letter, 0.68 * side, MIDDLE, True)
                yield text._replace(ink=_NIGHT if is_marked else faint, face="display")

    def _showcase(
        self, top: float, bottom: float, most: int = 3, margin: float = 0
    ) -> Iterator[Mark]:
        """The author's picture, or else puzzles of different kinds on cards; and the badges."""
        width, height = self.area.width - 2 * margin, bottom - top
        if height < self.area.height / 5:
            raise InputError(_TOO_MUCH)
        if self.picture:
            yield self.picture(Box(margin, top, width, height, None, self.palette.ground))
        else:
            shown = list({x.kind: x for x in reversed(self.puzzles)}.values())
            shown.sort(key=lambda x: (kind_of(x).boxed, not kind_of(x).blocks, bool(x.code)))
            shown += [x for x in self.puzzles[:_SAMPLES] if x not in shown]
            first, *others = shown[: most if len(shown) >= most else 1]  # Two would be lopsided.
            height -= 3 * self._unit
            side = min(height, (0.72 if others else 0.8) * width)
            small = min(0.8 * side, 0.52 * width)
            for puzzle, x in zip(others, (0, width - small), strict=False):
                yield from moved(self._card(puzzle, small), margin + x, top + (height - small) / 2)
            x, y = margin + (width - side) / 2, top + (height - side) / 2
            yield from moved(self._card(first, side), x, y)
        yield from self._badges(bottom, margin)

    def _card(self, puzzle: Puzzle, side: float) -> list[Mark]:
        """A puzzle that someone has begun."""
        paper, board = (
            self._raised(Box(0, 0, side, side), WHITE, self._unit),
            puzzle_sheet(puzzle).board,
        )
        drawer = BoardDrawer(board, self.area.typesetter, Look(smallest=1, bold=True))
        if (cell := drawer.largest_side(0.92 * side, 0.92 * side)) < _SMALLEST_CELL:
            return paper
        left, top = (side - board.width * cell) / 2, (side - board.height * cell) / 2
        drawn, marks = drawer.draw(cell, side), list[Mark]()
        for ends, ink in zip([] if board.boxed else _to_mark(puzzle), _HIGHLIGHTS, strict=False):
            points = [(left + (c + 0.5) * cell, top + (r + 0.5) * cell) for r, c in ends]
            marks.append(Line(points, ink, 0.8 * cell))
        marks += moved(drawn.marks, 0, (side - drawn.height) / 2)
        return paper + (mirrored(marks, side) if board.right_to_left else marks)

    def _badges(self, bottom: float, margin: float = 0) -> Iterator[Mark]:
        """Above that depth: the number of puzzles in a disc, and large print on a ribbon."""
        (count, caption, *large), unit = self.claims, self._unit

        def label(text: str, size: float, width: float) -> Block:
            area = replace(self.area.in_face("display"), width=width * unit)
            return display(text, area, size * unit, ink=WHITE, lines=1)

        x, y = self.area.width - margin - 12 * unit, bottom - 12 * unit
        for ink, diameter in (WHITE, 24), (_RED, 22.4):
            yield Line([(x, y), (x + 0.01, y)], ink, diameter * unit)
        yield from moved(label(count, 10.5, 17).marks, x - 8.5 * unit, y - 8.6 * unit)
        yield from moved(label(caption, 4, 17).marks, x - 8.5 * unit, y + 2.4 * unit)
        for text in large:
            y, words = bottom - 4 * unit, label(text, 6, 36)
            for ink, weight in (WHITE, 10.6), (_RED, 9):
                yield Line([(margin + 5 * unit, y), (margin + 38 * unit, y)], ink, weight * unit)
            yield from moved(words.marks, margin + 3.5 * unit, y - words.height / 2)


def _to_mark(puzzle: Puzzle) -> Iterator[tuple[Cell, Cell]]:
    """The ends of hidden words that read forwards, do not cross, and lie above the badges."""
    taken: set[Cell] = set()
    for cells in (x.cells for x in puzzle.entries if len(x.cells) > 1):
        step = cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]
        is_in_sight = cells[-1][0] < 2 / 3 * puzzle.grid.height
        if step in _READ_FORWARDS and is_in_sight and taken.isdisjoint(cells):
            taken.update(cells)
            yield cells[0], cells[-1]
