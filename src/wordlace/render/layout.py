"""Page layout: share each page between a sheet's board and its lists, or among answer keys.

draft   a sheet whose `parts.py` are measured, so that the room left for its body is known
plan    a size for the board and a place for the lists, which several drafts may share

`lay_out_alike` is the way in. Sheets of one kind get one plan, so that a book's pages match.
There are three kinds of plan, and `_plan_for` says in which order they are tried:

_lists_below      the lists under the board; first the lists shrink, and then the board
_clues_around     the board in a corner and the clues around it, as in a newspaper
_lists_overleaf   the board as large as it can be, and the lists on further pages

Word and the web page cannot flow text around a board, so they take `plain_plan`.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import attrgetter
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
    GUTTER,
    Body,
    CodeTable,
    Columns,
    ColumnSpec,
    Part,
    PrintArea,
    drawn,
    list_indent,
    parts_of,
)
from wordlace.render.sheet import Section, Sheet
from wordlace.render.style import INCH, LOOKS, SMALLEST_TEXT, Style
from wordlace.render.typesetter import Typesetter, tidy

MARGIN = 0.6 * INCH

_CLUE_SIZES = [quarters / 4 for quarters in range(28, 49)]
_LARGEST_CLUE = 14
_SPANS = ((3, 4), (2, 3), (4, 5), (3, 5), (4, 6), (1, 2))
"""The board takes so many columns of so many."""
_MOST_COLUMNS = 6
_BLANK_LINE = 9  # The length of one to write a word on, in units of the text's size.
_MANY_CLUES = 36  # More are set in narrow columns, as in a newspaper.
_FEW_CLUES = 16  # So few look lost in narrow columns around a board.
_SUNDAY_CLUES = 100  # More may be set solid, as a newspaper sets them, to keep to one page.
_NARROWEST_CLUE = 9.5  # In units of the text's size.
_TIGHT = 0.76  # The most of its cell that a letter's size may be.
_SPREAD = 1.24  # Large letters are set tightly, so their columns take any width that is spare.
_NEWSPAPER_SIDE = 2.4
"""The side of a cell that is as easy on the eye as clues of size 1."""
_BOXED_BALANCE, _SEARCH_BALANCE = 5.6, 6.6
"""Lists of 12 pt look right under cells of 12 * 12 / balance. More favours lists over cells."""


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
        look = area.style.design
        self.sheet, self.area = sheet, (area := area.in_face(look.face))
        self.look = look.for_crossword(area.width) if sheet.board.boxed else look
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


class ListNeeds(NamedTuple):
    """What some lists ask of their columns."""

    widest: float
    """Of the words, with their tick boxes, at size 1."""
    items: int
    headings: int
    has_clues: bool
    has_answers: bool

    @classmethod
    def of(cls, sections: Sequence[Section], typesetter: Typesetter) -> "ListNeeds":
        items = [item for section in sections for item in section.items]
        indent, measure = list_indent(sections, typesetter), typesetter.width
        widths = [indent + (measure(tidy(item.text)) or _BLANK_LINE) for item in items]
        headings = [measure(section.heading, True) for section in sections if section.heading]
        has_clues = any(item.number and item.text for item in items)
        widest, has_answers = max(widths + headings, default=1), any(x.answer for x in items)
        return cls(widest, len(items), len(headings), has_clues, has_answers)

    def spec(self, size: float, width: float) -> ColumnSpec:
        """Clues in columns of even width, and words in as many as fit."""
        if self.has_clues or self.has_answers:
            most = 1 if self.has_answers else 4 if self.items > _MANY_CLUES else 2
            return ColumnSpec.even(size, max(1, min(most, int(width / size / 12))), width)
        room = width / size + GUTTER
        count = min(max(1 if room < 24 else 2, int(room / (self.widest + GUTTER))), _MOST_COLUMNS)
        rows = max(math.ceil(self.items / count), 4 if self.headings == 1 else 1)
        count = math.ceil(self.items / rows) or 1
        column = min(self.widest, room / count - GUTTER) * size
        spread = (width - column) / max(1, count - 1)
        return ColumnSpec(size, count, column, min(spread, column + 3.5 * size))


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
    if (plan := _plan_for(drafts)) or len(drafts) == 1:
        plan = plan or _lists_overleaf(drafts[0])
        yield from ((draft, plan.pages(draft)) for draft in drafts)
    else:
        for family in _subfamilies(drafts):
            yield from _laid_out(family)


def _subfamilies(drafts: Sequence[Draft]) -> list[Sequence[Draft]]:
    """Set apart those that need more than a page. Failing that, as many as can share a plan stay
    together, starting from the least demanding."""
    plans = {draft: plan for draft in drafts if (plan := _plan_for([draft]))}
    if len(plans) < len(drafts):
        return [*([draft] for draft in drafts if draft not in plans), *filter(None, [list(plans)])]
    order = sorted(plans, key=lambda x: (plans[x].spec.size, plans[x].box.side), reverse=True)
    count = bisect_left(range(len(order)), True, 2, key=lambda k: not _plan_for(order[:k])) - 1
    return [order[:count], order[count:]]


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


class Plan(NamedTuple):
    header: float
    """The height of the tallest header."""
    box: BoardBox
    spec: ColumnSpec
    overflows: bool = False
    """The lists need another page."""
    starts_overleaf: bool = False
    """They leave the first page to the board."""

    def lists(self, draft: Draft) -> list[Block]:
        """What each page holds of them."""
        columns, whole = draft.columns(self.spec), draft.full_room
        room = draft.room(self.header) - self.box.height - GAP
        if not self.overflows:
            return [columns.balanced(room)]
        if columns.least_height <= whole:
            return [Block(), columns.balanced(whole)]
        return list(columns.paged(0 if self.starts_overleaf else room, whole))

    def pages(self, draft: Draft) -> list[Block]:
        box, width, (first, *others) = self.box, draft.area.width, self.lists(draft)
        if self.spec.span:
            board = moved(box.draw(draft, box.width).marks, width - box.width, 0)
            body = [Block([*board, *first.marks], max(box.height, first.height))]
        else:
            body = [box.draw(draft, width), first]
        return [draft.page(self.header, body), *map(draft.over_small_print, others)]


def plain_plan(draft: Draft) -> Plan:
    """The lists below the board, on its page if they fit."""
    return _lists_below([draft]) or _lists_overleaf(draft)


def _plan_for(drafts: Sequence[Draft]) -> Plan | None:
    """One that keeps each to a page. Many clues, or more than a few under a masthead, ask for a
    newspaper's page. Otherwise that is a last resort."""
    first, items = drafts[0], max(draft.needs.items for draft in drafts)
    board = first.sheet.board
    if not (board.numbers and items) or first.needs.has_answers or math.isinf(first.area.height):
        return _lists_below(drafts)
    if (board.blocks and items > _MANY_CLUES) or (first.look.masthead and items > _FEW_CLUES):
        return _clues_around(drafts) or _lists_below(drafts)
    return _lists_below(drafts) or _clues_around(drafts)


def _lists_below(drafts: Sequence[Draft]) -> Plan | None:
    """The largest lists that leave the board enough room."""
    first, header = drafts[0], max(draft.header.height for draft in drafts)
    if first.needs.has_answers and math.isfinite(first.area.height):
        return None  # A manuscript's grid has a page to itself.
    look, width, smallest = first.look, first.area.width, first.look.list_sizes[-1]
    balance = _BOXED_BALANCE if first.sheet.board.boxed else _SEARCH_BALANCE
    needs = ListNeeds(*map(max, zip(*(draft.needs for draft in drafts), strict=True)))
    largest = BoardBox.within(drafts, width, min(draft.room(header) for draft in drafts))
    sizes = [x for x in look.list_sizes if smallest < x <= width / look.shortest_line]
    # Words that run on into another column lose the heading that gives their length.
    sizes += [smallest] if needs.headings > 1 and not needs.has_clues else []
    for size, is_last_resort in [*((x, False) for x in sizes), (smallest, True)]:
        enough = size**2 / balance if size > smallest else look.cramped_side
        enough = min(largest.side, enough, 0.8 * look.largest_side) - 1e-9
        least = enough * max(draft.drawer.down for draft in drafts)
        specs = [needs.spec(size, width)]
        specs += [ColumnSpec.even(size, 1, width)] if needs.has_clues and is_last_resort else []
        height, spec = max((_left_over(drafts, header, x, least, is_last_resort), x) for x in specs)
        if height >= least and (box := BoardBox.within(drafts, width, height)).holds(drafts):
            return Plan(header, box, spec)
    return None


def _left_over(
    drafts: Sequence[Draft], header: float, spec: ColumnSpec, least: float, is_last_resort: bool
) -> float:
    """The height that the longest lists leave for a board, or any height under the least."""
    height = math.inf
    for draft in drafts:
        columns = draft.columns(spec)
        lists = columns.least_height if is_last_resort else columns.tidy_height
        if (height := min(height, draft.room(header) - lists - (GAP if lists else 0))) < least:
            break
    return height


def _clues_around(drafts: Sequence[Draft]) -> Plan | None:
    """Of the plans that fit, the one whose cells or clues, whichever are worse, are the best.
    Its clues then grow into any room that is spare."""

    def merit(plan: Plan) -> tuple[float, float]:
        cells, clues = plan.box.side / _NEWSPAPER_SIDE, plan.spec.size
        return min(cells, clues), cells + clues

    def fits(plan: Plan) -> bool:
        return all(x.columns(plan.spec).least_height <= x.room(plan.header) for x in drafts)

    plans = sorted(_ways_around(drafts), key=merit, reverse=True)
    if drafts[0].needs.items > _SUNDAY_CLUES:
        plans += [plan._replace(spec=plan.spec._replace(is_solid=True)) for plan in plans]
    if (best := next(filter(fits, plans), None)) is None:
        return None
    alike = attrgetter("spec.span", "spec.columns", "spec.is_solid")
    larger = (x for x in plans if alike(x) == alike(best) and x.spec.size > best.spec.size)
    return next(filter(fits, sorted(larger, key=lambda x: -x.spec.size)), best)


def _ways_around(drafts: Sequence[Draft]) -> Iterator[Plan]:
    first, header = drafts[0], max(draft.header.height for draft in drafts)
    look, room = first.look, min(draft.room(header) for draft in drafts)
    largest = look.list_sizes[0] if look.large_print else _LARGEST_CLUE
    sizes = (x for x in {*look.list_sizes, *_CLUE_SIZES} if look.smallest <= x <= largest)
    for size, (span, count) in product(sorted(sizes), _SPANS):
        spec = ColumnSpec.even(size, count, first.area.width)
        box = BoardBox.within(drafts, spec.width + (span - 1) * spec.pitch, room)
        is_roomy = spec.width >= _NARROWEST_CLUE * size and box.side >= look.cramped_side
        if is_roomy and box.holds(drafts):
            yield Plan(header, box, spec._replace(span=span, drop=box.height + 0.7 * GAP))


def _lists_overleaf(draft: Draft) -> Plan:
    """The lists are as large as lets them keep to the next page. If that is too little, they
    start below the board."""
    area, header = draft.area, draft.header.height
    box = BoardBox.within([draft], area.width, draft.room(header))
    specs = [draft.needs.spec(size, area.width) for size in draft.look.overleaf_sizes]
    for spec in specs:
        if draft.columns(spec).least_height <= draft.full_room:
            return Plan(header, box, spec, overflows=True, starts_overleaf=True)
    plans = [Plan(header, box, spec, True, draft.needs.has_answers) for spec in specs]
    # Large print is enlarged further only where that takes no more pages.
    return min(plans, key=lambda x: len(x.lists(draft))) if draft.look.large_print else plans[0]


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


class _SmallKey:
    """One key, measured for its share of a page. If it must, it `may_shrink` below large print."""

    def __init__(self, key: Sheet, area: PrintArea, count: int, may_shrink: bool) -> None:
        look, (columns, rows) = area.style.design, _ARRANGEMENTS[count]
        self.width = (area.width + GAP) / columns - GAP
        self.height = (area.height - _heading(key, area).height) / rows - GAP
        share = replace(area.in_face(look.face), width=self.width)
        self._board, self._look = key.board, look
        self._title = share.headings.centred(key.title, 11, bold=True)
        self._caption = share.centred(key.message_line, 9)
        self._room = self.height - self._title.height - self._caption.height - GAP / 2
        self._drawer = BoardDrawer(key.board, share.typesetter, look)
        self._side = self._drawer.largest_side(self.width - GAP / 2, self._room)
        self.is_under_large_print = look.large_print and not self.fits
        if not self.fits and (may_shrink or not look.large_print):
            scale = 0.85 * self._side / self._drawer.smallest_side
            smaller = look._replace(smallest=max(SMALLEST_TEXT, scale * look.smallest))
            self._drawer = BoardDrawer(key.board, share.typesetter, smaller)

    @property
    def fits(self) -> bool:
        return self._drawer.largest_side(self.width, self._room) >= self._drawer.smallest_side

    def draw(self, beside: Sequence["_SmallKey"]) -> Block:
        """Its board is level with those beside it, as far as there is room."""
        side = min(self._side, _LARGEST_KEY_SIDE)
        board = self._drawer.draw(max(side, self._drawer.smallest_side), self.width)
        marks, height = stacked([self._title, board, self._caption], GAP / 4)
        drop = max(key._title.height for key in beside) - self._title.height
        marks = in_face(moved(marks, 0, max(0, min(drop, self.height - height))), self._look.face)
        return Block(mirrored(marks, self.width) if self._board.right_to_left else marks, height)


def fits_a_page(key: Sheet, area: PrintArea) -> bool:
    return _SmallKey(key, area, 1, may_shrink=False).fits


def key_pages(
    keys: Sequence[Sheet], area: PrintArea, most: int | None, right_to_left: bool
) -> Iterator[Block]:
    """Each page takes as many keys as were asked for, even if they are then not in large print,
    unless their letters would be too small to print. Unasked, it takes up to four."""
    thinned, shrunk, wanted = False, list[float](), most or _USUAL_KEY_COUNT
    counts, done = _key_counts(keys, area, most), 0
    while done < len(keys):
        tick()
        count = next(x for x in _ARRANGEMENTS if x <= min(counts[done : done + x]))
        thinned |= count < min(wanted, len(keys))
        page = [_SmallKey(key, area, count, bool(most)) for key in keys[done : done + count]]
        block = _arranged(_heading(keys[done], area), page, _ARRANGEMENTS[count][0], right_to_left)
        if any(key.is_under_large_print for key in page):
            shrunk.append(min(mark.size for mark in block.marks if isinstance(mark, Text)))
        yield block
        done += count
    if shrunk:
        cause = f" the answers are set as small as {int(min(shrunk))} pt, which is not large print."
        note("With ", Fix("keys_per_page", most), cause)
    if thinned:
        smallest = (
            SMALLEST_TEXT if most or not area.style.design.large_print else area.style.smallest
        )
        note(f"Some pages have fewer than {wanted} answer keys, to keep text at {smallest} pt.")


def _key_counts(keys: Sequence[Sheet], area: PrintArea, most: int | None) -> list[int]:
    """For each key, the most that its page may hold. A kind keeps to one arrangement, but a key
    that needs a whole page does not make the others take one each."""
    counts = [(_count_for(key, area, most), key.kind) for key in keys]
    least = {kind: count for count, kind in sorted(set(counts), reverse=True) if count > 1}
    return [count if count == 1 else least[kind] for count, kind in counts]


def _count_for(key: Sheet, area: PrintArea, most: int | None) -> int:
    """The most keys to a page with which this one fits."""
    tick()
    for count in _ARRANGEMENTS:
        if count <= (most or _USUAL_KEY_COUNT) and _SmallKey(key, area, count, bool(most)).fits:
            return count
    cause = "An answer key does not fit on this paper. Use a larger "
    raise InputError(cause, Fix("paper"), ".", source=key.title)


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
            block = key.draw(beside=keys[row * columns : (row + 1) * columns])
            marks += moved(block.marks, left, heading.height + GAP + row * (key.height + GAP))
        return marks

    rows = math.ceil(len(keys) / columns)
    return Block(Redrawn(draw), heading.height + rows * (keys[-1].height + GAP))
