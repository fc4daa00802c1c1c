"""Worksheets and pictures: the sheets of a puzzle, a class set or a search, on their paper."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import note, tick
from wordlace.matching import Matches
from wordlace.puzzles.class_sets import ClassSet, Handout
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import SILVER, Block, Line, Mark, Page, moved
from wordlace.render.layout import MARGIN, Draft, key_pages, lay_out, lay_out_alike, page_area
from wordlace.render.parts import PrintArea
from wordlace.render.sheet import (
    Sheet,
    has_key,
    key_sheet,
    manuscript_sheet,
    puzzle_sheet,
    solved_sheet,
)
from wordlace.render.style import INCH, Paper, Style
from wordlace.render.svg import svg_text
from wordlace.render.typesetter import Typesetter

HALF_MARGIN = 0.45 * INCH
_PICTURE_SIDE, _PICTURE_MARGIN = 30, 18


class Pack(NamedTuple):
    """All that is printed of a puzzle or a class set."""

    sheets: Sequence[Sheet]
    keys: Sequence[Sheet] = ()


def pack_of(subject: Puzzle | ClassSet, style: Style) -> Pack:
    """Two to a page, a single puzzle is printed twice."""
    if isinstance(subject, Puzzle) and style.look == "manuscript":
        return Pack([manuscript_sheet(subject, style)])
    if isinstance(subject, Puzzle):
        sheets = [puzzle_sheet(subject, style)] * style.per_page
        keys = [key_sheet(subject, style)] if has_key(subject, style) else []
    else:
        sheets = [_pupils_sheet(handout, style) for handout in subject.handouts]
        keys = [_teachers_key(handout, style) for handout in subject.handouts]
    return Pack(sheets, () if style.key is False else keys)


def _pupils_sheet(handout: Handout, style: Style) -> Sheet:
    """Where the level has not changed the grid, it sets how much help the page gives."""
    puzzle = handout.puzzle
    if kind_of(puzzle).boxed and handout.level in ("easy", "medium"):
        easy = handout.level == "easy"
        starters = max(style.starter_letters, len(puzzle.entries) // (1 if easy else 2))
        style = replace(style, starter_letters=starters, word_bank=style.word_bank or easy)
    return replace(puzzle_sheet(puzzle, style), pupil=handout.name, key_code=handout.key_code)


def _teachers_key(handout: Handout, style: Style) -> Sheet:
    title = " · ".join(filter(None, [handout.key_code, handout.name, handout.level]))
    return replace(key_sheet(handout.puzzle, style), title=title)


def half_page_area(style: Style, typesetter: Typesetter) -> PrintArea:
    """One half of a landscape page."""
    long, short = style.page.landscape
    return PrintArea(long / 2 - 2 * HALF_MARGIN, short - 2 * HALF_MARGIN, style, typesetter)


def worksheets(pack: Pack, style: Style, typesetter: Typesetter) -> list[Page]:
    """The sheets, whole or two to a page, and then the keys."""
    whole = page_area(style, typesetter)
    area = half_page_area(style, typesetter) if style.per_page == 2 else whole
    drafts = [Draft(x, area, name_line=style.design.name_line).checked() for x in pack.sheets]
    laid = lay_out_alike(drafts)
    blocks = [block for sheet in laid for block in sheet]
    if style.per_page == 2 and len(blocks) > len(laid):
        note("A list needs a half page of its own. ", Fix("per_page", 1), " gives it more room.")
    if len(pack.keys) == 1:
        keys = lay_out(pack.keys[0], whole)
    else:
        keys = list(key_pages(pack.keys, whole, None, pack.sheets[0].board.right_to_left))
    halves, wholes = (blocks, keys) if style.per_page == 2 else ([], blocks + keys)
    pages = list(_side_by_side(halves, style.page.landscape))
    for block in wholes:
        tick()
        pages.append(Page(*style.page, moved(block.marks, MARGIN, MARGIN)))
    return pages


def _side_by_side(halves: Sequence[Block], paper: Paper) -> Iterator[Page]:
    """Two to a landscape page, with a dashed line to cut along."""
    middle, ends = paper.width / 2, (int(HALF_MARGIN), int(paper.height - HALF_MARGIN) - 5)
    cut = [Line([(middle, y), (middle, y + 5)], SILVER) for y in range(*ends, 12)]
    for first in range(0, len(halves), 2):
        tick()
        marks: list[Mark] = [*cut]
        for k, block in enumerate(halves[first : first + 2]):
            marks += moved(block.marks, k * middle + HALF_MARGIN, HALF_MARGIN)
        yield Page(*paper, marks)


def _picture(sheet: Sheet, style: Style, typesetter: Typesetter) -> Page:
    """A sheet on a page that is cut to fit it."""
    area = replace(page_area(style, typesetter), height=math.inf)
    drawer = BoardDrawer(sheet.board, typesetter, style.design)
    wanted = max(_PICTURE_SIDE * drawer.across, 26 * area.size(14))
    width = max(min(wanted, area.width), 1.7 * drawer.smallest_side * drawer.across)
    [block] = lay_out(sheet, replace(area, width=width), name_line=bool(style.name_line))
    marks = moved(block.marks, _PICTURE_MARGIN, _PICTURE_MARGIN)
    return Page(width + 2 * _PICTURE_MARGIN, block.height + 2 * _PICTURE_MARGIN, marks)


def as_pdf(subject: Puzzle | ClassSet | Matches, style: Style) -> bytes:
    from wordlace.render.pdf import About, pdf_bytes

    if isinstance(subject, Matches):
        pack, seed = Pack([_shown(subject, style)]), None
        style = replace(style, name_line=bool(style.name_line))
    else:
        pack, seed = pack_of(subject, style), subject.seed
    if style.key is False:
        seed = None  # With the words, it would make the key again.
    first = pack.sheets[0]
    typesetter = Typesetter(style.font, first.language)
    pages = worksheets(pack, style, typesetter)
    return pdf_bytes(pages, typesetter, About(first.title, first.author, seed))


def as_png(subject: Puzzle | Matches, style: Style) -> bytes:
    from wordlace.render.pdf import png_bytes

    sheet = _shown(subject, style)
    typesetter = Typesetter(style.font, sheet.language)
    return png_bytes(_picture(sheet, style, typesetter), typesetter, style.dpi)


def as_svg(subject: Puzzle | Matches, style: Style) -> str:
    sheet = _shown(subject, style)
    typesetter = Typesetter(style.font, sheet.language)
    return svg_text(_picture(sheet, style, typesetter), typesetter, sheet.title)


def notebook_svg(puzzle: Puzzle) -> str | None:
    """What a notebook shows. None, for a puzzle that cannot be drawn, makes it show text."""
    try:
        return as_svg(puzzle, Style(key=False).for_kind(kind_of(puzzle)))
    except InputError:
        return None


def _shown(subject: Puzzle | Matches, style: Style) -> Sheet:
    if isinstance(subject, Matches):
        return solved_sheet(subject.grid, subject, style.title)
    if style.look == "manuscript":
        return manuscript_sheet(subject, style)
    solved = kind_of(subject).solved if style.key is None else style.key
    return key_sheet(subject, style) if solved else puzzle_sheet(subject, style)
