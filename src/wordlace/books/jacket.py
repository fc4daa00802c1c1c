"""A book's jacket: the back, the spine and the front in one piece, with bleed all around."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from wordlace.books import press
from wordlace.books.binding import Interior
from wordlace.books.manifest import Manifest
from wordlace.books.press import Pixels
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
from wordlace.render.sheet import Board, puzzle_sheet
from wordlace.render.style import INCH, LARGE_PRINT, Look, Style
from wordlace.render.translations import translation
from wordlace.render.typesetter import needs_shaping, starts_right_to_left, tidy

Color = tuple[int, int, int]

_GOLD, _RED, _CREAM, _NIGHT = (255, 201, 60), (214, 48, 49), (252, 246, 232), (28, 32, 48)
_HIGHLIGHTS = (_GOLD, (255, 143, 128), (128, 222, 200), (150, 200, 255))
_READ_FORWARDS = {Direction.E.value, Direction.S.value, Direction.SE.value}
_SHORT_TITLE, _LONGEST_TILED, _MOST_TILED_ROWS = 14, 11, 4
_SMALLEST_CELL = 2  # In points. A denser grid would print as a smudge.


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (round(x + share * (y - x)) for x, y in zip(color, other, strict=True))
    return red, green, blue


class Palette(NamedTuple):
    """All of a cover's colors follow from the one that its author chose."""

    ground: Color

    @property
    def is_light(self) -> bool:
        """By the luma of ITU-R BT.601."""
        red, green, blue = self.ground
        return 0.299 * red + 0.587 * green + 0.114 * blue > 150

    @property
    def ink(self) -> int:
        return BLACK if self.is_light else WHITE

    @property
    def deep(self) -> Color:
        """Dark enough to stand on white."""
        return mixed(self.ground, _NIGHT, 0.8 if self.is_light else 0.45)

    @property
    def accent(self) -> Color:
        return self.deep if self.is_light else _GOLD

    @property
    def faint(self) -> Color:
        return mixed(self.ground, _NIGHT if self.is_light else (255, 255, 255), 0.16)


class Front(NamedTuple):
    options: BookOptions
    puzzles: Sequence[Puzzle]
    palette: Palette
    area: PrintArea
    panel: Box
    """The whole front with its bleed, from the safe area's corner."""
    badges: list[str]
    """The number of puzzles, its caption, and perhaps a word for large print."""
    picture: Callable[[Box], Photo] | None

    @property
    def unit(self) -> float:
        return min(self.area.width, self.area.height * 0.8) / 100

    def band(self, top: float, bottom: float, fill: Ink) -> Box:
        top, bottom = max(top, self.panel.y), min(bottom, self.panel.y + self.panel.height)
        return self.panel._replace(y=top, height=bottom - top, fill=fill)

    def title(self, ink: Ink, size: float, area: PrintArea | None = None) -> Block:
        area = (area or self.area).in_face("display")
        return display(self.options.title, area, size * self.unit, ink=ink, leading=1.02)

    def subtitle(self, ink: Ink, area: PrintArea | None = None) -> Block:
        text, size = self.options.subtitle, 4.5 * self.unit
        return display(text, (area or self.area).in_face("heading"), size, lines=2, ink=ink)

    def author(self, ink: Ink) -> Block:
        area = self.area.in_face("heading")
        return display(self.options.author, area, 4.8 * self.unit, lines=1, ink=ink)

    def foot(self, block: Block) -> list[Mark]:
        return moved(block.marks, 0, self.area.height - block.height)


def bold(front: Front) -> Iterator[Mark]:
    """A huge title, a strip of squares, and puzzles spread on a darker ground."""
    (_, _, palette, area, panel, *_), unit = front, front.unit
    size = 24 if len(front.options.title) <= _SHORT_TITLE else 18
    top = stacked([front.title(palette.accent, size), front.subtitle(palette.ink)], 2 * unit)
    strip, side = top.height + 4 * unit, panel.width / 30
    yield front.band(strip, math.inf, palette.deep)
    for k in range(30):
        yield Box(panel.x + k * side, strip + k % 2 * side, side, side, None, WHITE)
    author = front.author(WHITE)
    yield from _showcase(front, strip + 2 * side + 4 * unit, area.height - author.height - 3 * unit)
    yield from (*top.marks, *front.foot(author))


def tiles(front: Front) -> Iterator[Mark]:
    """The title in the squares of a crossword, on a faint grid."""
    (_, _, palette, area, panel, *_), unit = front, front.unit
    side = panel.width / 14
    for k in range(1, 14):
        yield Box(panel.x + k * side, panel.y, 1.5, panel.height, None, palette.faint)
    for k in range(1, math.ceil(panel.height / side)):
        yield Box(panel.x, panel.y + k * side, panel.width, 1.5, None, palette.faint)
    title = _tiled(front) or front.title(palette.accent, 16)
    top, author = stacked([title, front.subtitle(palette.ink)], 3 * unit), front.author(WHITE)
    bottom = area.height - author.height - 2.5 * unit
    if author.height:
        yield front.band(bottom, math.inf, palette.deep)
    yield from _showcase(front, top.height + 4 * unit, bottom - 3 * unit)
    yield from (*top.marks, *front.foot(author))


def _tiled(front: Front) -> Block | None:
    """A row of squares for each long word, if the title is short and its letters stand alone."""
    title, area = tidy(front.options.title).upper(), front.area.in_face("display")
    longest = max(7, *map(len, title.split()), 0)
    rows = title.split()[:1]
    for word in title.split()[1:]:
        joined = f"{rows[-1]} {word}"
        rows[-1:] = [joined] if len(joined) <= longest else [rows[-1], word]
    if needs_shaping(title) or longest > _LONGEST_TILED or not 0 < len(rows) <= _MOST_TILED_ROWS:
        return None
    side, marks = min(area.width / longest, 0.42 * area.height / len(rows)), list[Mark]()
    for r, row in enumerate(rows):
        fill = WHITE if r % 2 == len(rows) % 2 else _GOLD
        for c, letter in enumerate(row):
            x, y = (area.width - len(row) * side) / 2 + c * side, r * side
            tile = Box(x + 0.04 * side, y + 0.04 * side, 0.92 * side, 0.92 * side, None, fill)
            if letter != " ":
                marks += [_shadow(tile, front, 0.04 * side), tile]
                text = Text(x + side / 2, y + 0.77 * side, letter, 0.78 * side, MIDDLE, True)
                marks.append(text._replace(ink=front.palette.deep, face="display"))
    return Block(marks, len(rows) * side)


def letters(front: Front) -> Iterator[Mark]:
    """A field of letters in which some of the book's words are marked, around a white label."""
    (_, _, palette, area, _, _, picture), unit = front, front.unit
    inner, author = replace(area, width=area.width - 16 * unit), front.author(palette.ink)
    words = [front.title(palette.deep, 15, inner), front.subtitle(palette.deep, inner)]
    label = stacked(words, 2 * unit)
    columns, side = 11, area.width / 11
    rows = int((area.height - author.height - unit) / side)
    taken = math.ceil((label.height + 8 * unit) / side)
    if (first := min(2, rows - taken - 3)) < 0:
        raise _too_much()
    paper = Box(2 * unit, first * side, area.width - 4 * unit, taken * side, None, WHITE)
    if picture:
        yield picture(front.panel)
        yield front.band(area.height - author.height - 2 * unit, math.inf, palette.ground)
    else:
        free = [r for r in range(rows) if not first <= r < first + taken]
        yield from _field(front, free, columns, side)
    yield from (_shadow(paper, front, 1.2 * unit), paper)
    yield from moved(label.marks, 8 * unit, paper.y + (paper.height - label.height) / 2)
    yield from _badges(
        front, area.width - 13 * unit, rows * side - 11 * unit, rows * side - 13 * unit
    )
    yield from front.foot(author)


def _field(front: Front, rows: list[int], columns: int, side: float) -> Iterator[Mark]:
    """The badges take the last rows, so those have no marked word."""
    random, palette = Random(0), front.palette
    entries = [x for puzzle in front.puzzles[:12] for x in puzzle.entries[:1] + puzzle.entries[-1:]]
    pool = [letter for puzzle in front.puzzles[:12] for x in puzzle.entries for letter in x.letters]
    words = iter(dict.fromkeys(x.letters for x in entries if 3 < len(x.letters) < columns - 1))
    is_mirrored = puzzle_sheet(front.puzzles[0]).board.right_to_left
    for turn, r in enumerate(rows):
        word = next(words, ()) if turn % 2 == 0 and turn < len(rows) - 2 else ()
        word, y = word[::-1] if is_mirrored else word, (r + 0.5) * side
        start = min(turn % 4 * 2, columns - len(word) - 1) + (turn % 4 == 0)
        if word:
            ends = [((c + 0.5) * side, y) for c in (start, start + len(word) - 1)]
            yield Line(ends, _HIGHLIGHTS[turn // 2 % len(_HIGHLIGHTS)], 0.86 * side)
        # Without vowels, the padding spells nothing by chance.
        padding = [x for x in pool if x not in "AEIOUY"] or pool
        for c in range(columns):
            is_marked = 0 <= c - start < len(word)
            letter = word[c - start] if is_marked else random.choice(padding)
            ink = _NIGHT if is_marked else mixed(palette.ground, palette.faint, 1.8)
            text = Text((c + 0.5) * side, y + 0.24 * side, tidy(letter), 0.68 * side, MIDDLE, True)
            yield text._replace(ink=ink, face="display")


def classic(front: Front) -> Iterator[Mark]:
    """Cream, a double rule, a slab serif, and one puzzle."""
    (options, _, palette, area, panel, *_), unit = front, front.unit
    yield panel._replace(fill=_CREAM)
    for inset, weight in (-1.5 * unit, 0.9 * unit), (0.2 * unit, 0.2 * unit):
        sides = area.width - 2 * inset, area.height - 2 * inset
        yield Box(inset, inset, *sides, palette.deep, None, weight)
    inner = replace(area, width=area.width - 12 * unit)
    title = display(
        options.title, inner.in_face("heading"), 12.5 * unit, ink=palette.deep, leading=1.05
    )
    top = stacked([title, front.subtitle(palette.deep, inner)], 2 * unit)
    author, start = front.author(palette.deep), top.height + 9 * unit
    end = area.height - author.height - 7 * unit
    yield Box(0.2 * unit, start, area.width - 0.4 * unit, end - start, None, palette.ground)
    yield from _showcase(front, start + 4 * unit, end - 3 * unit, most=1, margin=4 * unit)
    yield from moved(top.marks, 6 * unit, 5 * unit)
    yield from moved(front.foot(author), 0, -3.5 * unit)


def banded(front: Front) -> Iterator[Mark]:
    """The author's picture all over, with the words on two bands."""
    palette, unit = front.palette, front.unit
    top = stacked([front.title(palette.accent, 13), front.subtitle(palette.ink)], unit)
    author = front.author(palette.ink)
    bottom = front.area.height - author.height - (2 * unit if author.height else 0)
    if bottom - top.height < front.area.height / 4:
        raise _too_much()
    yield from [front.picture(front.panel)] if front.picture else []
    yield front.band(-math.inf, top.height + 3 * unit, palette.ground)
    yield from [front.band(bottom, math.inf, palette.ground)] if author.height else []
    yield from _badges(front, front.area.width - 12 * unit, bottom - 15 * unit, bottom - 12 * unit)
    yield from (*top.marks, *front.foot(author))


DESIGNS = {"bold": bold, "tiles": tiles, "letters": letters, "classic": classic, "banded": banded}


def _too_much() -> InputError:
    return InputError("The cover has more text than fits. Shorten the title.")


def _showcase(
    front: Front, top: float, bottom: float, most: int = 3, margin: float = 0
) -> Iterator[Mark]:
    """The author's picture, or else puzzles of different kinds on cards; and the badges."""
    width, height, unit = front.area.width - 2 * margin, bottom - top, front.unit
    if height < front.area.height / 5:
        raise _too_much()
    shown = list({x.kind: x for x in reversed(front.puzzles)}.values())
    shown.sort(key=lambda x: (kind_of(x).boxed, not kind_of(x).blocks, bool(x.code)))
    shown = (shown if len(shown) > 2 else [*shown, *front.puzzles[1:-1]])[:most]
    if front.picture:
        yield front.picture(Box(margin, top, width, height, None, front.palette.ground))
    else:
        side = min(height - 3 * unit, 0.72 * width if len(shown) > 1 else 0.8 * width)
        small = min(0.8 * side, 0.52 * width)
        y = top + (height - 3 * unit - side) / 2
        for puzzle, x in zip(shown[1:], (0, width - small), strict=False):
            yield from moved(_card(puzzle, front, small), margin + x, y + (side - small) / 2)
        yield from moved(_card(shown[0], front, side), margin + (width - side) / 2, y)
    yield from _badges(
        front, margin + width - 12 * unit, bottom - 12 * unit, bottom - 8 * unit, margin
    )


def _card(puzzle: Puzzle, front: Front, side: float) -> list[Mark]:
    """A puzzle that someone has begun. Only words that read forwards are marked."""
    paper, board = Box(0, 0, side, side, None, WHITE), puzzle_sheet(puzzle).board
    drawer = BoardDrawer(board, front.area.typesetter, Look(smallest=1, bold=True))
    cell = drawer.largest_side(0.92 * side, 0.92 * side)
    marks: list[Mark] = [_shadow(paper, front, front.unit), paper]
    if cell < _SMALLEST_CELL:
        return marks
    left, top = (side - board.width * cell) / 2, (side - board.height * cell) / 2
    drawn = drawer.draw(cell, side)
    begun: list[Mark] = []
    for entry, ink in zip(_forwards(puzzle, board), _HIGHLIGHTS, strict=False):
        ends = entry[0], entry[-1]
        points = [(left + (c + 0.5) * cell, top + (r + 0.5) * cell) for r, c in ends]
        begun.append(Line(points, ink, 0.8 * cell))
    begun += moved(drawn.marks, 0, (side - drawn.height) / 2)
    return marks + (mirrored(begun, side) if board.right_to_left else begun)


def _forwards(puzzle: Puzzle, board: Board) -> Iterator[Sequence[Cell]]:
    """The cells of some hidden words that do not cross."""
    taken: set[Cell] = set()
    for cells in (x.cells for x in puzzle.entries if len(x.cells) > 1 and not board.boxed):
        step = cells[1][0] - cells[0][0], cells[1][1] - cells[0][1]
        if step in _READ_FORWARDS and taken.isdisjoint(cells):
            taken.update(cells)
            yield cells


def _shadow(box: Box, front: Front, depth: float) -> Box:
    return box.moved(depth, depth)._replace(fill=mixed(front.palette.deep, (0, 0, 0), 0.45))


def _badges(front: Front, x: float, y: float, ribbon: float, left: float = 0) -> Iterator[Mark]:
    """The number of puzzles in a disc about (x, y), and large print on a ribbon at that depth."""
    (count, caption, *large), unit = front.badges, front.unit
    area = replace(front.area.in_face("display"), width=17 * unit)
    for ink, diameter in (WHITE, 24), (_RED, 22.4):
        yield Line([(x, y), (x + 0.01, y)], ink, diameter * unit)
    number = display(count, area, 10.5 * unit, ink=WHITE, lines=1)
    words = display(caption, area, 4 * unit, ink=WHITE, lines=1)
    yield from moved(number.marks, x - area.width / 2, y - 8.6 * unit)
    yield from moved(words.marks, x - area.width / 2, y + 2.4 * unit)
    for text in large:
        middle, area = ribbon + 4 * unit, replace(area, width=36 * unit)
        for ink, weight in (WHITE, 10.6), (_RED, 9):
            yield Line([(left + 5 * unit, middle), (left + 38 * unit, middle)], ink, weight * unit)
        words = display(text, area, 6 * unit, ink=WHITE, lines=1)
        yield from moved(words.marks, left + 3.5 * unit, middle - 0.5 * words.height)


# The whole jacket

_BLEED, _SAFE = press.BLEED * INCH, 0.5 * INCH
_SMALLEST = 7
_SAMPLES = 3


def jacket_page(
    manifest: Manifest, interior: Interior, puzzles: Sequence[Puzzle], pixels: Pixels | None = None
) -> Page:
    """If the picture is a small copy that stands in for another, `pixels` is the size of that."""
    options, cover, style = manifest.options, manifest.cover, Style(paper=manifest.options.paper)
    (width, height), palette = style.page, Palette(_color(cover.color))
    spine = press.spine(len(interior.pages), options.stock) * INCH
    jacket = Box(0, 0, 2 * (width + _BLEED) + spine, height + 2 * _BLEED, None, palette.ground)
    picture = (
        None if cover.picture is None else partial(press.filling, cover.picture, pixels=pixels)
    )
    design = cover.design or ("banded" if picture else "bold")
    if picture is None and design in ("banded", "art", "wrap"):
        raise InputError(Fix("design", design), " needs a ", Fix("picture"), " for the cover.")
    if picture and design == "wrap":
        return Page(jacket.width, jacket.height, [picture(jacket)])
    back, front, top = _BLEED, _BLEED + width + spine, _BLEED + _SAFE
    if interior.right_to_left:
        back, front = front, back
    area = PrintArea(width - 2 * _SAFE, height - 2 * _SAFE, style, interior.typesetter)
    left = -_SAFE - (_BLEED if interior.right_to_left else 0)
    panel = Box(left, -top, width + _BLEED, jacket.height, None, palette.ground)
    if picture and design == "art":
        drawn: list[Mark] = [picture(panel)]
    else:
        badges = _claims(interior, puzzles)
        drawn = [*DESIGNS[design](Front(options, puzzles, palette, area, panel, badges, picture))]
    marks = [
        jacket,
        *moved(drawn, front + _SAFE, top),
        *moved(
            _back(manifest, area, palette, _samples(interior, puzzles)).marks, back + _SAFE, top
        ),
        *_spine(options, len(interior.pages), jacket, spine, area, palette.ink),
    ]
    return Page(jacket.width, jacket.height, marks)


def _claims(interior: Interior, puzzles: Sequence[Puzzle]) -> list[str]:
    """Large print is claimed only if it is true of every puzzle's page."""
    language, count = puzzles[0].alphabet.language, len(puzzles)
    marks = (x for start in interior.starts for x in interior.pages[start - 1].marks)
    is_large = all(x.size >= LARGE_PRINT for x in marks if isinstance(x, Text))
    if is_english(language):
        return [str(count), "PUZZLES" if count > 1 else "PUZZLE", *["LARGE PRINT"] * is_large]
    return [f"{count}×", translation(language).labels.puzzle, *[f"{LARGE_PRINT} pt+"] * is_large]


def _samples(interior: Interior, puzzles: Sequence[Puzzle]) -> list[Page]:
    """The first page of each kind, and then others."""
    firsts = {
        puzzle.kind: start
        for puzzle, start in zip(puzzles[::-1], interior.starts[::-1], strict=True)
    }
    kinds = sorted(firsts.values())
    spread = kinds[:: 2 if len(kinds) > _SAMPLES + 1 else 1]
    return [interior.pages[k - 1] for k in dict.fromkeys([*spread, *interior.starts])][:_SAMPLES]


def _back(manifest: Manifest, area: PrintArea, palette: Palette, samples: Sequence[Page]) -> Block:
    """It ends above the corner where KDP prints the barcode. Long text displaces the samples."""
    room = area.height + _SAFE - (press.BARCODE[1] + press.BARCODE_INSET) * INCH - GAP
    title = display(
        manifest.options.title,
        area.in_face("heading"),
        area.width / 14,
        lines=2,
        ink=palette.accent,
    )
    largest = round(area.width / 30)
    for pages, least in (_side_by_side(samples, area), 0.7 * largest), (Block(), _SMALLEST + 1):
        for size in range(largest, int(least), -1):
            setter = Markdown(area, 0.88 * area.width, size, ink=palette.ink)
            text = stacked(setter.blocks(manifest.cover.text or ""))
            if (whole := stacked([title, text, pages], 2 * GAP)).height <= room:
                return Block(moved(whole.marks, 0, 0.4 * (room - whole.height)), room)
    raise InputError("The back of the cover has more text than fits. Shorten it.")


def _side_by_side(pages: Sequence[Page], area: PrintArea) -> Block:
    gap = area.width / 40
    width = (area.width - (_SAMPLES - 1) * gap) / _SAMPLES
    scale, left = width / pages[0].width, (_SAMPLES - len(pages)) * (width + gap) / 2
    marks: list[Mark] = []
    for k, page in enumerate(pages):
        paper = Box(0, 0, page.width, page.height, None, WHITE)
        marks += moved(scaled([paper, *page.marks], scale), left + k * (width + gap), 0)
    return Block(marks, scale * pages[0].height)


def _spine(
    options: BookOptions, pages: int, jacket: Box, width: float, area: PrintArea, ink: Ink
) -> list[Mark]:
    text = tidy("  ·  ".join(filter(None, [options.title, options.author])))
    typesetter = area.typesetter.in_face("heading")
    across = (width - 2 * press.SPINE_CLEARANCE * INCH) / 1.25  # Accents and tails take this much.
    size = min(across, area.height / (typesetter.width(text, True) or 1), 22)
    if pages < press.FEWEST_FOR_SPINE_TEXT or size < _SMALLEST:
        if across >= _SMALLEST:
            note("The spine is blank: the title is too long for it.")
        else:
            note(f"The spine is blank: {pages} pages are too few to hold text.")
        return []
    x, right_to_left = jacket.width / 2 - 0.3 * size, starts_right_to_left(text)
    line = Text(x, jacket.height / 2, text, size, MIDDLE, True, ink, right_to_left)
    return [line._replace(downward=True, face=typesetter.face)]


def _color(name: str) -> Color:
    from fpdf.html import COLOR_DICT  # fpdf2 is slow to load.

    text = name.replace(" ", "").lower()
    if re.fullmatch("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text := COLOR_DICT.get(text, text)):
        digits = text[1:] if len(text) > 5 else "".join(2 * x for x in text[1:])
        red, green, blue, *_ = bytes.fromhex(digits)
        return red, green, blue
    if text.endswith(")"):  # As in rgb(0, 128, 128).
        from PIL import ImageColor

        with suppress(ValueError):
            red, green, blue = (min(x, 255) for x in ImageColor.getrgb(text)[:3])
            return red, green, blue
    raise InputError(f"{name[:60]!r} is not a colour. Use a name such as teal, or #rrggbb.")
