"""The pages around the puzzles: the title, the copyright, the contents, the author's own pages,
the rules, and the divider that opens a section."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordlace.books import press
from wordlace.books.schema import BookOptions, MatterOptions
from wordlace.books.typography import Markdown, display
from wordlace.core.errors import InputError
from wordlace.letters import Direction
from wordlace.lexicon.headwords import is_english, variety_of
from wordlace.puzzles.kinds import Presentation, kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import (
    BLACK,
    DARK,
    END,
    MIDDLE,
    PALE,
    SILVER,
    START,
    Block,
    Box,
    Line,
    Text,
    mirrored,
    moved,
    stacked,
)
from wordlace.render.parts import GAP, Columns, ColumnSpec, PrintArea
from wordlace.render.sheet import Board, Item, Section, Sheet

_LONGEST_LINE = 36  # In units of the text's size. The eye loses its way in a longer one.
_NARROW = 400  # In points. A page with no more width than this gets smaller type.
_FEW_ROWS = 14  # So short a table of contents is set larger.


Printed = Sequence[tuple[Puzzle, Sheet]]
"""Some puzzles, as their rules need to know them."""


def _ornament(area: PrintArea, side: float = 9) -> Block:
    """A row of a crossword."""
    left = area.width / 2 - 2.5 * side
    fills = [None if k % 2 else BLACK for k in range(5)]
    return Block([Box(left + k * side, 0, side, side, BLACK, x) for k, x in enumerate(fills)], side)


def title_page(options: BookOptions, area: PrintArea) -> Block:
    parts = [
        display(options.title, area.headings, area.width / 9),
        _ornament(area, area.width / 40),
        display(options.subtitle, area, area.width / 24, bold=False, ink=DARK, leading=1.3),
        display(options.author, area.headings, area.width / 26, lines=2),
    ]
    if (block := stacked(parts, 2 * GAP)).height > area.height:
        raise InputError("The title page has more text than fits. Shorten the title.")
    return _lowered(block, 0.35, area)


def copyright_pages(text: str, area: PrintArea) -> list[Block]:
    blocks = Markdown(area, area.width, area.size(9), MIDDLE).blocks(text)
    return [_lowered(page, 1, area) for page in _paged(blocks, area.height)]


def matter_pages(matter: MatterOptions, area: PrintArea) -> list[Block]:
    blocks = _prose(matter.text, area, START if matter.heading else MIDDLE)
    if matter.picture is not None:
        photo = press.within(matter.picture, area.width, (0.4 if blocks else 0.8) * area.height)
        centred = photo.moved((area.width - photo.width) / 2, 0)
        blocks.insert(0, Block([centred], photo.height + GAP))
    if matter.heading:
        return _paged([_heading(matter.heading, area), *blocks], area.height)
    return [_lowered(page, 0.3, area) for page in _paged(blocks, area.height)]


def _prose(markdown: str, area: PrintArea, anchor: float = START) -> list[Block]:
    size = area.size(13 if area.width > _NARROW else 11)
    return Markdown(area, min(area.width, _LONGEST_LINE * size), size, anchor).blocks(markdown)


def divider_page(title: str, numbers: range, section: Printed, area: PrintArea) -> Block:
    """A section's title and, in English, as much of its rules and an example as a page holds."""
    puzzle, sheet = section[0]
    speaks, which = is_english(sheet.language), f"{numbers[0]}–{numbers[-1]}"
    if len(numbers) == 1:
        which = f"{sheet.labels.puzzle} {numbers[0]}"
    elif speaks:
        which = f"Puzzles {which}"
    name = display(title, area.headings, area.width / 10, lines=2)
    if (top := stacked([name, area.centred(which, 15, ink=DARK)], 4)).height > area.height / 2:
        raise InputError("A section's name is too long for a page. Shorten it.")
    top, choices = stacked([top, _ornament(area)], GAP), list[list[Block]]()
    if speaks and all(x.kind == puzzle.kind for x, _ in section):
        told = stacked(_prose(_rules(section), area, MIDDLE))
        choices += [[told, _worked_example(puzzle, area, side)] for side in (42, 32, 24)]
        choices += [[_worked_example(puzzle, area, 28)], [told]]
    elif speaks:
        choices.append([stacked(_prose(how_to_play(section).text, area))])
    pages = (stacked([top, *blocks], 1.5 * GAP) for blocks in choices)
    return _lowered(next((x for x in pages if x.height <= area.height), top), 0.3, area)


def notes_page(language: str | None, area: PrintArea) -> Block:
    """Ruled lines, for a page that is needed only to make the next two face each other."""
    top = _heading("Notes", area) if is_english(language) else Block()
    depths = range(int(top.height) + 2 * GAP, int(area.height), 2 * GAP + 4)
    return Block(
        [*top.marks, *(Line([(0, y), (area.width, y)], SILVER) for y in depths)], area.height
    )


def contents_pages(
    title: str, rows: Sequence[tuple[str, int]], area: PrintArea, right_to_left: bool
) -> list[Block]:
    """The pages that these take do not depend on their numbers."""
    is_short = len(rows) <= _FEW_ROWS and area.width > _NARROW
    size, longest, space = (area.size(16), 24, 1) if is_short else (area.size(11), _LONGEST_LINE, 0)
    top, row_height = _heading(title, area), 1.75 * size
    room = area.height - top.height
    count = 2 if len(rows) * row_height > room and area.width >= 30 * size else 1
    width = min((area.width + 2 * GAP) / count - 2 * GAP, longest * size)
    lines = [stacked([Block((), space * size), _contents_row(*x, size, width, area)]) for x in rows]
    columns = _paged(lines, room)
    if count > 1:  # Even out the columns, where that takes no more pages.
        most = math.ceil(len(columns) / count) * count
        evened = _paged(lines, min(stacked(lines).height / most + row_height, room))
        columns = evened if len(evened) <= most else columns
    left, pages = (area.width - count * (width + 2 * GAP) + 2 * GAP) / 2, []
    for start in range(0, len(columns), count):
        marks = [*top.marks]
        for k, column in enumerate(columns[start : start + count]):
            marks += moved(column.marks, left + k * (width + 2 * GAP), top.height)
        pages.append(Block(mirrored(marks, area.width) if right_to_left else marks, area.height))
    return pages


def _contents_row(title: str, number: int, size: float, width: float, area: PrintArea) -> Block:
    typesetter = area.typesetter
    words = typesetter.paragraph(title, width - 3.2 * size, size)
    last = next(mark for mark in reversed(words.marks) if isinstance(mark, Text))
    start = (typesetter.width(last.text) + 0.4) * size
    end = width - (typesetter.width(str(number)) + 0.4) * size
    leader = Line([(start, last.y), (end, last.y)], SILVER)
    page_number = Text(width, last.y, str(number), size, END)
    return Block([*words.marks, leader, page_number], words.height + 0.45 * size)


def _heading(text: str, area: PrintArea) -> Block:
    words = area.headings.centred(text, min(30, area.width / 15), bold=True)
    return Block(words.marks, words.height + 1.5 * GAP)


def _paged(blocks: Iterable[Block], room: float) -> list[Block]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for block in blocks:
        if block.height > room:
            raise InputError("A heading is too long for a page. Shorten it.")
        if used + block.height <= room:
            pages[-1].append(block)
            used += block.height
        elif block.marks:
            pages.append([block])
            used = block.height
    return [stacked(page) for page in pages]


def _lowered(block: Block, share: float, area: PrintArea) -> Block:
    return Block(moved(block.marks, 0, share * (area.height - block.height)), area.height)


# The rules of each kind, as far as a book's own puzzles need them, and a small worked example

_BACKWARDS = {Direction.W, Direction.N, Direction.NW, Direction.SW}
_WORDING = {
    "US": {"ring": "Circle", "tick": "check", "back": "backward", "brackets": "parentheses"},
    "GB": {"ring": "Ring", "tick": "tick", "back": "backwards", "brackets": "brackets"},
}


def how_to_play(printed: Printed) -> MatterOptions:
    told = []
    for kind in dict.fromkeys(kind_of(puzzle) for puzzle, _ in printed):
        if text := _rules([(x, sheet) for x, sheet in printed if x.kind == kind.name]):
            told.append(f"## {kind.title}\n\n{text}")
    return MatterOptions(heading="How to play", text="\n\n".join(told))


def _rules(alike: Printed) -> str:
    """For puzzles of one kind."""
    return " ".join(_sentences(alike)).format_map(_WORDING[variety_of(alike[0][1].language)])


def _sentences(alike: Printed) -> Iterator[str]:
    presentation, sheets = kind_of(alike[0][0]).presentation, [sheet for _, sheet in alike]
    sections = [section for sheet in sheets for section in sheet.sections]
    clues = [item.text for x in sections for item in x.items if item.number and item.text]
    lists = [x for x in sections if not all(item.number for item in x.items)]
    if presentation is Presentation.CODE:
        yield "Each number stands for one letter, and every letter of the alphabet is used."
        if any(shown for sheet in sheets for _, shown in sheet.board.items()):
            yield "Begin with the letters that are given."
        yield "Work out the letters so that every run across or down is a word."
    elif presentation is Presentation.SEARCH:
        yield "Every word is hidden in the grid once, in a straight line."
        if any(_BACKWARDS.intersection(puzzle.directions) for puzzle, _ in alike):
            yield "Some words run {back}."
        if clues:
            yield "Solve each clue to learn which word to look for, and write it on its line."
        if lists:
            verb = "{tick}" if any(x.to_tick for x in lists) else "cross"
            yield f"{{ring}} each word as you find it, and {verb} it off the list."
        yield "Words may cross and share letters."
        if any(sheet.blanks for sheet in sheets):
            yield "Where a puzzle has a hidden message, the unused letters spell it, from the top."
    else:
        if clues:
            yield "Solve each clue, and write its answer from the square with the same number,"
            yield "across or down. Answers that cross share a letter."
        if any(clue.endswith(")") and clue[-2:-1].isdigit() for clue in clues):
            yield "The numbers in {brackets} give the length of each word of the answer."
        if any(sheet.word_bank for sheet in sheets):
            yield "Where there is a word bank, it holds all the answers."
        if lists:
            yield "Fit every listed word into the grid, across or down, using each once."
            yield "Begin with a length that few words have, and let the crossings lead you on."
        if presentation is Presentation.FILL_IN:
            yield "There is exactly one solution."


class _Example(NamedTuple):
    solved: Board
    given: str
    """The letters that show from the start."""
    lists: list[Section]
    steps: str


def _rows(text: str) -> list[list[str | None]]:
    return [[None if x == "." else x for x in row] for row in text.split()]


def _words(heading: str | None, *words: str) -> Section:
    return Section(heading, [*map(Item, words)], to_tick=False)


def _clues(heading: str, clues: dict[int, str]) -> Section:
    return Section(heading, [Item(text, number) for number, text in clues.items()])


_CODED = Board(_rows("TREE E..A S..S TENT"), boxed=True, blocks=True)
_EXAMPLES = {
    Presentation.SEARCH: _Example(
        Board(
            _rows("CATR MLPD HENO UKIG"),
            traces=[[(0, 0), (0, 1), (0, 2)], [(2, 0), (2, 1), (2, 2)], [(1, 3), (2, 3), (3, 3)]],
        ),
        "CATRMLPDHENOUKIG",
        [_words(None, "CAT", "DOG", "HEN")],
        "Look for a word’s first letter, then for its second letter next to that. "
        "CAT and HEN run across, and DOG runs down.",
    ),
    Presentation.FREEFORM: _Example(
        Board(_rows("FISH R..E O..N G..."), boxed=True, numbers={(0, 0): 1, (0, 3): 2}),
        "",
        [
            _clues("Across", {1: "It has fins"}),
            _clues("Down", {1: "It croaks", 2: "It lays eggs"}),
        ],
        "1 Across is FISH. That gives you the first letters of FROG and HEN.",
    ),
    Presentation.FILL_IN: _Example(
        Board(_rows("STAR U..O N..S ...E"), boxed=True),
        "",
        [_words("3 letters", "SUN"), _words("4 letters", "ROSE", "STAR")],
        "Only SUN has three letters, so it goes in first. Its S begins STAR, whose R begins ROSE.",
    ),
    Presentation.NEWSPAPER: _Example(
        Board(
            _rows("COW ARE BET"),
            boxed=True,
            blocks=True,
            numbers={(0, 0): 1, (0, 1): 2, (0, 2): 3, (1, 0): 4, (2, 0): 5},
        ),
        "",
        [
            _clues("Across", {1: "It moos", 4: "Exist", 5: "Wager"}),
            _clues("Down", {1: "Taxi", 2: "Mined rock", 3: "Not dry"}),
        ],
        "1 Across is COW. That gives you the first letters of CAB, ORE and WET.",
    ),
    Presentation.CODE: _Example(
        replace(_CODED, numbers={cell: "TREASN".index(x) + 1 for cell, x in _CODED.items()}),
        "TE",
        [],
        "You are told that 1 is T and 3 is E. The top row looks like TREE, so try R for 2. "
        "With S for 5, the words down are TEST and EAST.",
    ),
}


def _worked_example(puzzle: Puzzle, page: PrintArea, side: float) -> Block:
    """In a frame: a tiny puzzle of the same kind beside its answer, its lists, and the steps."""
    if not (example := _EXAMPLES.get(kind_of(puzzle).presentation)):
        return Block()
    solved, given, lists, steps = example
    area = replace(page, width=page.width - 2 * GAP)
    start = replace(solved, traces=()).showing({cell for cell, x in solved.items() if x in given})
    look = area.style.design._replace(ruled=False)  # An answer is never ruled, and the two match.
    drawers = [BoardDrawer(board, area.typesetter, look) for board in (start, solved)]
    side = max(min(side, 0.38 * area.width / drawers[0].across), drawers[0].smallest_side)
    before, after = (drawer.draw(side, area.width) for drawer in drawers)
    apart, x, y = side * drawers[0].across / 2 + 2 * GAP, area.width / 2, before.height / 2
    arrow = [(x - GAP, y), (x + GAP, y)], [(x + 7, y - 6), (x + GAP, y), (x + 7, y + 6)]
    boards = [*moved(before.marks, -apart, 0), *moved(after.marks, apart, 0)]
    size = area.sentence_size(13)
    if solved.boxed:
        width = min(area.width / 2 - size, 8.5 * size)
        spec = ColumnSpec(size, 2, width, width + size)
    else:
        spec = ColumnSpec(size, 3, 2.4 * size, 4.5 * size)
    parts = [
        area.headings.centred("For example", 15, bold=True),
        Block([*boards, *(Line(points, DARK, 2) for points in arrow)], before.height),
        Columns(lists, area.typesetter, area.width, spec).balanced(),
        stacked(_prose(steps, area, MIDDLE)),
    ]
    marks, height = stacked(parts, GAP)
    frame = Box(0, 0, page.width, height + 2 * GAP, PALE - 30, None, 1.5)
    return Block([frame, *moved(marks, GAP, GAP)], frame.height)
