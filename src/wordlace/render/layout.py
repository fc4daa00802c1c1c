"""Page layout: share each page between a sheet's board and its lists.

draft   a sheet whose `parts.py` are measured, so that the room left for its body is known
plan    a size for the board and a place for the lists, which several drafts may share

`lay_out_alike` is the way in. Sheets of one kind get one plan, so that a book's pages match.
A plan puts the lists below the board, and shrinks first the lists and then the board; or it runs
clues around the board, as a newspaper does. Where neither fits, the lists overflow to another page.
Word and the web page cannot flow text around a board, so they take `plain_plan`.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, MessagePart, some_of
from wordlace.core.run import note, tick
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import (
    Block,
    Mark,
    Photo,
    Redrawn,
    Text,
    in_face,
    mirrored,
    moved,
    stacked,
)
from wordlace.render.parts import (
    GAP,
    MANY_CLUES,
    Body,
    CodeTable,
    Columns,
    ColumnSpec,
    ListNeeds,
    Part,
    PrintArea,
    drawn,
    parts_of,
)
from wordlace.render.sheet import Sheet
from wordlace.render.style import INCH, LOOKS, SMALLEST_TEXT, Style
from wordlace.render.typesetter import Typesetter

MARGIN = 0.6 * INCH

_CRAMPED_SIDE = 13  # Rather than shrink cells further, lists take another page.
_CLUE_SIZES = [quarters / 4 for quarters in range(28, 49)]
_SPANS = ((3, 4), (2, 3), (4, 5), (3, 5), (4, 6), (1, 2))
"""The board takes so many columns of so many."""
_FEW_CLUES = 16  # So few look lost in narrow columns around a board.
_SUNDAY_CLUES = 100  # More may be set solid, as a newspaper sets them, to keep to one page.
_NARROWEST_CLUE = 9.5  # In units of the text's size.
_TIGHT = 0.76  # The most of its cell that a letter's size may be.
_SPREAD = 1.24  # Large letters are set tightly, so their columns take any width that is spare.
_NEWSPAPER_SIDE = 2.4
"""The side of a cell that is as easy on the eye as clues of size 1."""
_LEAST_LINE, _LEAST_EARLY_LINE = 28, 22
"""The page's width in units of the lists' size. With less, the lists would dwarf the board."""
_BOXED_BALANCE, _SEARCH_BALANCE = 5.6, 6.6
"""Lists of 12 pt look right under cells of 12 * 12 / balance. More favours lists over cells."""
_OVERLEAF_SIZES = (11, 10, 9)


class Draft:
    def __init__(
        self,
        sheet: Sheet,
        area: PrintArea,
        *,
        name_line: bool = False,
        picture: Photo | None = None,
    ) -> None:
        tick()
        area = area.in_face(area.style.design.face)
        self.sheet, self.area, self.look = sheet, area, area.style.design
        self.parts = list(parts_of(sheet, area, name_line=name_line))
        body = self.parts.index(Body())
        self.picture, self.header = picture, _header(self.parts[:body], area, picture)
        self.footer = drawn(self.parts[body + 1 : -1], area)
        self._small_print = self.parts[-1].draw(area)
        self.drawer = BoardDrawer(sheet.board, area.typesetter, self.look)
        self.needs = ListNeeds.of(sheet.sections, area.typesetter)

    def checked(self) -> "Draft":
        """Raise whatever would stop the sheet from being printed legibly."""
        area, room = self.area, self.room(self.header.height)
        if any(isinstance(x, CodeTable) and not x.is_legible(area) for x in self.parts):
            raise InputError("The table of numbers does not fit. Use a wider ", Fix("paper"), ".")
        if self.drawer.largest_side(area.width, room) < self.drawer.smallest_side:
            raise _too_large(self.sheet, area, self.drawer, room)
        return self

    @property
    def full_room(self) -> float:
        """The height above the small print."""
        return self.area.height - (self._small_print.height and self._small_print.height + GAP / 2)

    def room(self, header: float) -> float:
        """The height left for the board and the lists, under a header of this height."""
        return self.full_room - sum(x + GAP for x in (header, self.footer.height) if x)

    def columns(self, spec: ColumnSpec) -> Columns:
        return Columns(self.sheet.sections, self.area.typesetter, self.area.width, spec)

    def page(self, header: float, body: Iterable[Block]) -> Block:
        """The sheet's first page, with its header given so much height."""
        return self.over_small_print(
            stacked([Block(self.header.marks, header), *body, self.footer], GAP)
        )

    def over_small_print(self, block: Block) -> Block:
        """A block over the small print, mirrored if the puzzle is read from the right."""
        marks, height = block
        if small := self._small_print.height:
            top = GAP / 2 + (height if math.isinf(self.area.height) else self.full_room)
            marks, height = [*marks, *moved(self._small_print.marks, 0, top)], top + small
        marks = in_face(marks, self.look.face)
        right_to_left = self.sheet.board.right_to_left
        return Block(mirrored(marks, self.area.width) if right_to_left else marks, height)


def _header(parts: Sequence[Part], area: PrintArea, picture: Photo | None) -> Block:
    """A picture stands beside the title and the instructions."""
    if picture is None:
        return drawn(parts, area)
    words = drawn(parts, replace(area, width=area.width - picture.width - GAP))
    marks = moved(words.marks, 0, max(0, picture.height - words.height) / 2)
    marks.append(picture.moved(area.width - picture.width, 0))
    return Block(marks, max(words.height, picture.height))


def page_area(style: Style, typesetter: Typesetter) -> PrintArea:
    width, height = style.page
    return PrintArea(width - 2 * MARGIN, height - 2 * MARGIN, style, typesetter)


def lay_out(sheet: Sheet, area: PrintArea, *, name_line: bool = False) -> list[Block]:
    """A block for each page that the sheet takes."""
    return lay_out_alike([Draft(sheet, area, name_line=name_line).checked()])[0]


def lay_out_alike(drafts: Sequence[Draft]) -> list[list[Block]]:
    """The pages of each draft. Those of one kind and look share a plan, where one suits them."""
    families = defaultdict[object, list[Draft]](list)
    for draft in drafts:
        sheet, area = draft.sheet, draft.area
        family = sheet.kind, sheet.is_key, draft.needs.has_clues, draft.look, area.width
        side = sheet.board.blocks and sheet.board.width
        families[*family, side, draft.picture is None].append(draft)
    pages = dict(pair for family in families.values() for pair in _laid_out(family))
    return [pages[draft] for draft in drafts]


def _laid_out(drafts: Sequence[Draft]) -> Iterator[tuple[Draft, list[Block]]]:
    if plan := _plan_for(drafts):
        for draft in drafts:
            tick()
            yield draft, [plan.page(draft)]
    elif len(drafts) == 1:
        yield drafts[0], _overflowing(drafts[0])
    else:
        for family in _subfamilies(drafts):
            yield from _laid_out(family)


def _subfamilies(drafts: Sequence[Draft]) -> list[Sequence[Draft]]:
    """Set apart those that need more than a page. Failing that, as many as can share a plan stay
    together, starting from the least demanding."""
    alone = {draft: _plan_for([draft]) for draft in drafts}
    plans = {draft: plan for draft, plan in alone.items() if plan}
    if len(plans) < len(drafts):
        return [*([draft] for draft in drafts if draft not in plans), *filter(None, [list(plans)])]
    order = sorted(plans, key=lambda x: (plans[x].spec.size, plans[x].box.side), reverse=True)
    low, high = 1, len(order)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if _plan_for(order[:middle]) else (low, middle)
    return [order[:low], order[low:]]


def _overflowing(draft: Draft) -> list[Block]:
    """The board has a page, and the lists the next; if that is too little, they start below it."""
    area, (header, box, spec, _) = draft.area, _lists_overleaf(draft)
    board, columns = box.draw(draft, area.width), draft.columns(spec)
    if draft.needs.has_answers:
        pages = columns.paged(draft.full_room, draft.full_room)
        return [draft.page(header, [board]), *map(draft.over_small_print, pages)]
    if columns.least_height <= draft.full_room:
        return [
            draft.page(header, [board]),
            draft.over_small_print(columns.balanced(draft.full_room)),
        ]
    first, *others = columns.paged(draft.room(header) - box.height - GAP, draft.full_room)
    return [draft.page(header, [board, first]), *map(draft.over_small_print, others)]


class BoardBox(NamedTuple):
    """The room for a board, and what all the boards that are drawn in it share."""

    width: float
    height: float
    side: float
    """Of the smallest cells. Crosswords all have them; word searches spread to fill the box."""
    letter_size: float

    @classmethod
    def within(cls, drafts: Sequence[Draft], width: float, height: float) -> "BoardBox":
        largest = drafts[0].look.largest_side
        sides = [
            min(x.drawer.largest_side(width, height), max(largest, x.drawer.smallest_side))
            for x in drafts
        ]
        if drafts[0].sheet.board.boxed:
            sides = [min(sides)] * len(sides)
        boards = [(draft.drawer, side) for draft, side in zip(drafts, sides, strict=True)]
        # The densest grid is set tightly, rather than leave the others with tiny letters.
        easy = max(drawer.letter_size(side) for drawer, side in boards)
        spreads = drafts[0].look.large_print and not drafts[0].sheet.board.boxed
        natural = max(drawer.across * side for drawer, side in boards)
        return cls(
            min(width, _SPREAD * natural) if spreads else natural,
            max(drawer.down * side for drawer, side in boards),
            min(sides),
            min(easy, *(drawer.letter_size(side, _TIGHT) for drawer, side in boards)),
        )

    def side_of(self, draft: Draft) -> float:
        boxed = draft.sheet.board.boxed
        return self.side if boxed else draft.drawer.largest_side(self.width, self.height)

    def holds(self, drafts: Sequence[Draft]) -> bool:
        return all(self.side_of(x) >= x.drawer.smallest_side - 1e-9 for x in drafts)

    def draw(self, draft: Draft, width: float) -> Block:
        side = self.side_of(draft)
        return draft.drawer.draw_in(self.width, self.height, width, side, self.letter_size)


class ListsBelow(NamedTuple):
    """The board, and the lists below it."""

    header: float
    """The height of the tallest header."""
    box: BoardBox
    spec: ColumnSpec
    overflows: bool = False
    """The lists need another page."""

    def page(self, draft: Draft) -> Block:
        room = draft.room(self.header) - self.box.height - GAP
        lists = draft.columns(self.spec).balanced(room)
        return draft.page(self.header, [self.box.draw(draft, draft.area.width), lists])


class CluesAround(NamedTuple):
    """As in a newspaper: the board in the top right corner, and clues beside and below it."""

    header: float
    """The height of the tallest header."""
    box: BoardBox
    spec: ColumnSpec
    span: int

    @property
    def tops(self) -> list[float]:
        return [0.0] * (self.spec.columns - self.span) + [self.box.height + GAP * 0.7] * self.span

    def fits(self, draft: Draft) -> bool:
        tick()
        return draft.columns(self.spec).fits(self.tops, draft.room(self.header) - 0.25)

    def page(self, draft: Draft) -> Block:
        board = self.box.draw(draft, self.box.width)
        clues = draft.columns(self.spec).flowed(self.tops)
        marks = [*moved(board.marks, draft.area.width - self.box.width, 0), *clues.marks]
        return draft.page(self.header, [Block(marks, max(board.height, clues.height))])


PagePlan = ListsBelow | CluesAround


def _plan_for(drafts: Sequence[Draft]) -> PagePlan | None:
    """Many clues, or more than a few under a masthead, ask for a newspaper's page. Otherwise it
    is a last resort."""
    first, items = drafts[0], max(draft.needs.items for draft in drafts)
    if not (first.sheet.board.boxed and first.sheet.board.numbers and items):
        return _lists_below(drafts)
    if first.needs.has_answers:  # A manuscript's grid has a page to itself.
        return None if math.isfinite(first.area.height) else _lists_below(drafts)
    many = first.sheet.board.blocks and items > MANY_CLUES
    if (many or (first.look.masthead and items > _FEW_CLUES)) and math.isfinite(first.area.height):
        return _clues_around(drafts) or _lists_below(drafts)
    return _lists_below(drafts) or _clues_around(drafts)


def _lists_below(drafts: Sequence[Draft]) -> ListsBelow | None:
    """Shrink the lists, then the board."""
    first, header = drafts[0], max(draft.header.height for draft in drafts)
    width, sizes = first.area.width, first.look.list_sizes
    balance = _BOXED_BALANCE if first.sheet.board.boxed else _SEARCH_BALANCE
    needs = ListNeeds.of_all([draft.needs for draft in drafts])
    largest = BoardBox.within(drafts, width, min(draft.room(header) for draft in drafts))
    largest_size = max(
        width / (_LEAST_EARLY_LINE if first.look.lowercase else _LEAST_LINE), sizes[-1]
    )
    for size in (size for size in sizes if size <= largest_size):
        enough = size**2 / balance if size > sizes[-1] else _CRAMPED_SIDE
        enough = min(largest.side, enough, 0.8 * first.look.largest_side) - 1e-9
        least = enough * max(draft.drawer.down for draft in drafts)
        specs = [needs.spec(size, width)]
        specs += [ColumnSpec.even(size, 1, width)] if needs.has_clues and size == sizes[-1] else []
        height, spec = max((_left_over(drafts, header, x, least), x) for x in specs)
        if height >= least and (box := BoardBox.within(drafts, width, height)).holds(drafts):
            return ListsBelow(header, box, spec)
    return None


def plain_plan(draft: Draft) -> ListsBelow:
    """The lists below the board, on its page if they fit."""
    return (None if draft.needs.has_answers else _lists_below([draft])) or _lists_overleaf(draft)


def _lists_overleaf(draft: Draft) -> ListsBelow:
    """For lists that cannot share the board's page: as large as lets them keep to the next."""
    area, header = draft.area, draft.header.height
    specs = [draft.needs.spec(area.size(size), area.width) for size in _OVERLEAF_SIZES]
    spec = next((x for x in specs if draft.columns(x).least_height <= draft.full_room), specs[0])
    return ListsBelow(header, BoardBox.within([draft], area.width, draft.room(header)), spec, True)


def _left_over(drafts: Sequence[Draft], header: float, spec: ColumnSpec, least: float) -> float:
    """The height that the longest lists leave for a board, or any height under the least."""
    height = math.inf
    for draft in drafts:
        tick()
        columns, is_last_resort = draft.columns(spec), spec.size == draft.look.list_sizes[-1]
        lists = columns.least_height if is_last_resort else columns.tidy_height
        if (height := min(height, draft.room(header) - lists - (GAP if lists else 0))) < least:
            break
    return height


def _clues_around(drafts: Sequence[Draft]) -> CluesAround | None:
    """Of the plans that fit, the one whose cells or clues, whichever are worse, are the best."""

    def merit(plan: CluesAround) -> tuple[float, float]:
        cells, clues = plan.box.side / _NEWSPAPER_SIDE, plan.spec.size
        return min(cells, clues), cells + clues

    plans = sorted(_ways_around(drafts), key=merit, reverse=True)
    if drafts[0].needs.items > _SUNDAY_CLUES:
        plans += [plan._replace(spec=plan.spec._replace(is_solid=True)) for plan in plans]
    return next((plan for plan in plans if all(map(plan.fits, drafts))), None)


def _ways_around(drafts: Sequence[Draft]) -> Iterator[CluesAround]:
    first, header = drafts[0], max(draft.header.height for draft in drafts)
    width, room = first.area.width, min(draft.room(header) for draft in drafts)
    sizes = {*first.look.list_sizes, *_CLUE_SIZES}
    for size in sorted(x for x in sizes if first.look.smallest <= x <= first.area.size(14)):
        for span, count in _SPANS:
            spec = ColumnSpec.even(size, count, width)
            box = BoardBox.within(drafts, spec.width + (span - 1) * spec.pitch, room)
            roomy = spec.width >= _NARROWEST_CLUE * size and box.side >= _CRAMPED_SIDE
            if roomy and box.holds(drafts):
                yield CluesAround(header, box, spec, span)


def _too_large(sheet: Sheet, area: PrintArea, drawer: BoardDrawer, room: float) -> InputError:
    board, paper = sheet.board, area.style.page
    width = paper.width + max(0, drawer.across * drawer.smallest_side - area.width)
    height = paper.height + max(0, drawer.down * drawer.smallest_side - room)
    crowded = " beside so much text" if room < area.height / 2 else ""
    smaller: list[MessagePart] = [", ", Fix("large_print", False)] if area.style.large_print else []
    if area.style.look and LOOKS[area.style.look].smallest > SMALLEST_TEXT:
        smaller += [", ", Fix("look", "classroom")]
    paper_fix = Fix("paper", f"{math.ceil(width / INCH + 0.1)}x{math.ceil(height / INCH + 0.5)}")
    cause: list[MessagePart] = [
        f"A {board.width}x{board.height} grid does not fit on this paper{crowded} with letters of "
        f"{area.style.smallest} pt or more. Use ",
        Fix("per_page", 1) if area.style.per_page > 1 else paper_fix,
        *smaller,
        ", less text or a smaller grid." if crowded else " or a smaller grid.",
    ]
    words = (item for section in sheet.sections for item in section.items if not item.number)
    longest = max(words, key=lambda item: len(item.cells), default=None)
    if longest and len(longest.cells) * drawer.smallest_side > max(area.width, room):
        cause.append(f" {some_of([longest.text])} alone takes {len(longest.cells)} cells.")
    return InputError(*cause)


# The back of a book or a class set: answer keys, several to a page

_ARRANGEMENTS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # Keys on a page: columns and rows.

_USUAL_KEY_COUNT = 4
_LARGEST_KEY_SIDE = 30  # Of a cell, so that a small puzzle's key does not fill its share.
_LARGE_PRINT_SIDE = 20  # No larger than the puzzle's own cells, which share their page with a list.


class _SmallKey:
    """One key, measured for its share of a page. If it must, it `may_shrink` below large print."""

    def __init__(self, key: Sheet, area: PrintArea, count: int, may_shrink: bool) -> None:
        area = area.in_face(area.style.design.face)
        self._face = area.style.design.face
        columns, rows = _ARRANGEMENTS[count]
        self.width = (area.width + GAP) / columns - GAP
        self.height = (area.height - _heading(key, area).height) / rows - GAP
        share = replace(area, width=self.width)
        self._title = share.headings.centred(key.title, 11, bold=True)
        self._caption = share.centred(key.message_line, 9)
        self._room = self.height - self._title.height - self._caption.height - GAP / 2
        self._right_to_left = key.board.right_to_left
        look = share.style.design
        self._drawer = BoardDrawer(key.board, area.typesetter, look)
        self._largest = _LARGE_PRINT_SIDE if look.large_print else _LARGEST_KEY_SIDE
        side = self._drawer.largest_side(self.width - GAP / 2, self._room)
        self.shrunk = not self.fits and (may_shrink or not look.large_print)
        if self.shrunk:
            smallest = max(SMALLEST_TEXT, 0.85 * look.smallest * side / self._drawer.smallest_side)
            self._drawer = BoardDrawer(key.board, area.typesetter, look._replace(smallest=smallest))
            self.shrunk = look.large_print

    @property
    def fits(self) -> bool:
        return self._drawer.largest_side(self.width, self._room) >= self._drawer.smallest_side

    def draw(self) -> Block:
        roomy = min(self._largest, self._drawer.largest_side(self.width - GAP / 2, self._room))
        board = self._drawer.draw(max(roomy, self._drawer.smallest_side), self.width)
        marks, height = stacked([self._title, board, self._caption], GAP / 4)
        marks = in_face(marks, self._face)
        return Block(mirrored(marks, self.width) if self._right_to_left else marks, height)


def fits_a_page(key: Sheet, area: PrintArea) -> bool:
    return _SmallKey(key, area, 1, may_shrink=False).fits


def key_pages(
    keys: Sequence[Sheet], area: PrintArea, most: int | None, right_to_left: bool
) -> Iterator[Block]:
    """Each page takes as many keys as were asked for, even if they are then not in large print,
    unless their letters would be too small to print. Unasked, it takes up to four."""
    thinned, shrunk, wanted = False, list[float](), most or _USUAL_KEY_COUNT
    counts = ((_count_for(group, area, most), group) for group in _groups(keys))
    for count, groups in groupby(counts, key=lambda pair: pair[0]):
        alike = [key for _, group in groups for key in group]
        thinned |= count < min(wanted, len(keys))
        for done in range(0, len(alike), count):
            tick()
            page = [_SmallKey(key, area, count, bool(most)) for key in alike[done : done + count]]
            heading = _heading(alike[done], area)
            block = _arranged(heading, page, _ARRANGEMENTS[count][0], right_to_left)
            if any(key.shrunk for key in page):
                shrunk.append(min(mark.size for mark in block.marks if isinstance(mark, Text)))
            yield block
    if shrunk:
        cause = f" the answers are set as small as {int(min(shrunk))} pt, which is not large print."
        note("With ", Fix("keys_per_page", most), cause)
    if thinned:
        smallest = (
            SMALLEST_TEXT if most or not area.style.design.large_print else area.style.smallest
        )
        note(f"Some pages have fewer than {wanted} answer keys, to keep text at {smallest} pt.")


def _groups(keys: Sequence[Sheet]) -> Iterator[Sequence[Sheet]]:
    """The shortest stretches that divide no kind. Each keeps to one arrangement."""
    last, start, end = {key.kind: k for k, key in enumerate(keys)}, 0, 0
    for k, key in enumerate(keys):
        if k == (end := max(end, last[key.kind])):
            yield keys[start : k + 1]
            start = k + 1


def _count_for(keys: Sequence[Sheet], area: PrintArea, most: int | None) -> int:
    """The most keys to a page with which all of these fit."""
    counts = [count for count in _ARRANGEMENTS if count <= (most or _USUAL_KEY_COUNT)]
    for key in keys:
        tick()
        while counts and not _SmallKey(key, area, counts[0], bool(most)).fits:
            del counts[0]
        if not counts:
            cause = "An answer key does not fit on this paper. Use a larger "
            raise InputError(cause, Fix("paper"), ".", source=key.title)
    return counts[0]


def _heading(key: Sheet, area: PrintArea) -> Block:
    return area.headings.centred(key.labels.answers, 18, bold=True)


def _arranged(
    heading: Block, keys: Sequence[_SmallKey], columns: int, right_to_left: bool
) -> Block:
    def draw() -> list[Mark]:
        marks = list(heading.marks)
        for k, key in enumerate(keys):
            row, column = divmod(k, columns)
            left = (columns - 1 - column if right_to_left else column) * (key.width + GAP)
            marks += moved(key.draw().marks, left, heading.height + GAP + row * (key.height + GAP))
        return marks

    rows = math.ceil(len(keys) / columns)
    return Block(Redrawn(draw), heading.height + rows * (keys[-1].height + GAP))
