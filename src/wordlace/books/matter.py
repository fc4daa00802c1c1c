"""The pages around the puzzles: the title, the copyright, the contents, the author's own pages,
the rules, and the divider that opens a section."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordlace.books import press
from wordlace.books.schema import BookOptions, MatterOptions
from wordlace.books.typography import RichText
from wordlace.core.errors import InputError
from wordlace.letters import Direction
from wordlace.lexicon.headwords import is_english, variety_of
from wordlace.puzzles.kinds import Presentation, kind_named
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import (
    BLACK,
    DARK,
    END,
    MIDDLE,
    PALE,
    SILVER,
    Block,
    Box,
    Ink,
    Line,
    Text,
    mirrored,
    moved,
    stacked,
)
from wordlace.render.parts import GAP, Columns, ColumnSpec, PrintArea
from wordlace.render.sheet import Board, Item, Section, Sheet
from wordlace.render.typesetter import starts_right_to_left, tidy

_LONGEST_LINE = 36  # In units of the text's size. The eye loses its way in a longer one.
_FEW_ROWS = 14  # So short a table of contents is set larger.


class Game(NamedTuple):
    """Some puzzles of one kind, as their rules need to know them."""

    sheets: list[Sheet]
    directions: set[Direction]

    @property
    def title(self) -> str:
        return kind_named(self.sheets[0].kind or "").title


def display(
    text: str | None,
    area: PrintArea,
    size: float,
    *,
    lines: int = 3,
    bold: bool = True,
    ink: Ink = BLACK,
    leading: float = 1.15,
) -> Block:
    """Large centred type, in even lines that break only at spaces, unless that would dwarf it."""
    typesetter, words = area.typesetter, tidy(text or "").split()

    def wrapped(room: float) -> list[str]:
        rows = words[:1]
        for word in words[1:]:
            if typesetter.width(longer := f"{rows[-1]} {word}", bold) <= room:
                rows[-1] = longer
            else:
                rows.append(word)
        return rows

    if not words:
        return Block()
    least, widest = area.size(size / 3), max(typesetter.width(x, bold) for x in words)
    size = min(area.size(size), area.width / max(widest, 1))
    while size * 0.95 >= least and len(wrapped(area.width / size)) > lines:
        size *= 0.95
    if size < least:
        size, rows = least, typesetter.wrap(" ".join(words), area.width / least, bold)
    else:
        count = len(wrapped(room := area.width / size))
        while room * 0.95 >= widest > 0 and len(wrapped(room * 0.95)) == count:
            room *= 0.95
        rows = wrapped(room)
    line = Text(area.width / 2, 0, "", size, MIDDLE, bold, ink, starts_right_to_left(words[0]))
    marks = [
        line._replace(y=(0.92 + k * leading) * size, text=row, face=typesetter.face)
        for k, row in enumerate(rows)
    ]
    return Block(marks, ((len(rows) - 1) * leading + 1.15) * size)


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
    blocks = RichText(area.typesetter, area.width, area.size(9), MIDDLE).blocks(text)
    return [_lowered(page, 1, area) for page in _paged(blocks, area)]


def matter_pages(matter: MatterOptions, area: PrintArea) -> list[Block]:
    blocks = _prose(matter.text, area, 0 if matter.heading else MIDDLE)
    if matter.picture is not None:
        share = 0.4 if blocks else 0.8
        photo = press.within(matter.picture, area.width, share * area.height)
        blocks.insert(
            0, Block([photo.moved((area.width - photo.width) / 2, 0)], photo.height + GAP)
        )
    if matter.heading:
        return _paged([heading(matter.heading, area), *blocks], area)
    return [_lowered(page, 0.3, area) for page in _paged(blocks, area)]


def _prose(markdown: str, area: PrintArea, anchor: float = 0) -> list[Block]:
    size = area.size(13 if area.width > 400 else 11)
    width = min(area.width, _LONGEST_LINE * size)
    blocks = RichText(area.typesetter, width, size, anchor).blocks(markdown)
    return [Block(moved(x.marks, (area.width - width) / 2, 0), x.height) for x in blocks]


def how_to_play(games: Iterable[Game]) -> MatterOptions:
    told = [f"## {game.title}\n\n{text}" for game in games if (text := rules(*game))]
    return MatterOptions(heading="How to play", text="\n\n".join(told))


def divider_page(title: str, numbers: range, games: Sequence[Game], area: PrintArea) -> Block:
    """A section's title and, in English, as much of its rules and an example as a page holds."""
    sheet = games[0].sheets[0]
    speaks, span = is_english(sheet.language), f"{numbers[0]}–{numbers[-1]}"
    if len(numbers) == 1:
        which = f"{sheet.labels.puzzle} {numbers[0]}"
    else:
        which = f"Puzzles {span}" if speaks else span
    name = display(title, area.headings, area.width / 10, lines=2)
    if (top := stacked([name, area.centred(which, 15, ink=DARK)], 4)).height > area.height / 2:
        raise InputError("A section's name is too long for a page. Shorten it.")
    top, choices = stacked([top, _ornament(area)], GAP), list[list[Block]]()
    if speaks and len(games) == 1:
        told = stacked(_prose(rules(*games[0]), area, MIDDLE))
        choices += [[told, _example(sheet, area, side)] for side in (42, 32, 24)]
        choices += [[_example(sheet, area, 28)], [told]]
    elif speaks:
        choices.append([stacked(_prose(how_to_play(games).text, area))])
    pages = (stacked([top, *blocks], 1.5 * GAP) for blocks in choices)
    return _lowered(next((x for x in pages if x.height <= area.height), top), 0.3, area)


def _example(sheet: Sheet, area: PrintArea, side: float) -> Block:
    inner = replace(area, width=area.width - 2 * GAP)
    if not (example := worked_example(sheet, inner, side)):
        return Block()
    title = inner.headings.centred("For example", 15, bold=True)
    marks, height = stacked([title, example[0], stacked(_prose(example[1], inner, MIDDLE))], GAP)
    frame = Box(0, 0, area.width, height + 2 * GAP, PALE - 30, None, 1.5)
    return Block([frame, *moved(marks, GAP, GAP)], frame.height)


def notes_page(language: str | None, area: PrintArea) -> Block:
    """Ruled lines, for a page that is needed only to make the next two face each other."""
    top = heading("Notes", area) if is_english(language) else Block()
    depths = range(int(top.height) + 2 * GAP, int(area.height), 2 * GAP + 4)
    return Block(
        [*top.marks, *(Line([(0, y), (area.width, y)], SILVER) for y in depths)], area.height
    )


def contents_pages(
    title: str, rows: Sequence[tuple[str, int]], area: PrintArea, right_to_left: bool
) -> list[Block]:
    """The pages that these take do not depend on their numbers."""
    is_short = len(rows) <= _FEW_ROWS and area.width > 400
    size, top = area.size(16 if is_short else 11), heading(title, area)
    is_long = len(rows) * 1.75 * size > area.height - top.height
    columns = 2 if is_long and area.width >= 30 * size else 1
    width = min(
        (area.width + 2 * GAP) / columns - 2 * GAP, (24 if is_short else _LONGEST_LINE) * size
    )
    under = replace(area, height=area.height - top.height)
    lines = [_contents_row(name, number, size, width, area) for name, number in rows]
    lines = [Block(moved(x.marks, 0, size), x.height + size) for x in lines] if is_short else lines
    filled = _paged(lines, under)
    page_count = -(-len(filled) // columns)
    if columns > 1:  # Even out the columns, where that takes no more of them.
        even = sum(x.height for x in lines) / (page_count * columns) + 1.75 * size
        evened = _paged(lines, replace(under, height=min(even, under.height)))
        if len(evened) <= page_count * columns:
            filled = evened
    left, pages = (area.width - columns * (width + 2 * GAP) + 2 * GAP) / 2, []
    for start in range(0, len(filled), columns):
        marks = [*top.marks]
        for k, column in enumerate(filled[start : start + columns]):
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


def heading(text: str, area: PrintArea) -> Block:
    words = area.headings.centred(text, min(30, area.width / 15), bold=True)
    return Block(words.marks, words.height + 1.5 * GAP)


def _paged(blocks: Iterable[Block], area: PrintArea) -> list[Block]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for block in blocks:
        if block.height > area.height:
            raise InputError("A heading is too long for a page. Shorten it.")
        if used + block.height <= area.height:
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


def rules(sheets: Sequence[Sheet], directions: set[Direction]) -> str:
    """For some sheets of one kind, whose hidden words run in these directions."""
    text = " ".join(_sentences(sheets, directions))
    return text.format_map(_WORDING[variety_of(sheets[0].language)])


def _sentences(sheets: Sequence[Sheet], directions: set[Direction]) -> Iterator[str]:
    presentation = _presentation(sheets[0])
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
        if directions & _BACKWARDS:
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


def _presentation(sheet: Sheet) -> Presentation:
    return kind_named(sheet.kind or "").presentation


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


def worked_example(sheet: Sheet, area: PrintArea, side: float) -> tuple[Block, str] | None:
    """A tiny puzzle of this sheet's kind beside its answer, over its list; and how it is solved."""
    if not (example := _EXAMPLES.get(_presentation(sheet))):
        return None
    solved, given, lists, steps = example
    start = replace(solved, traces=()).showing({cell for cell, x in solved.items() if x in given})
    drawers = [BoardDrawer(x, area.typesetter, area.style.design) for x in (start, solved)]
    side = max(min(side, 0.38 * area.width / drawers[0].across), drawers[0].smallest_side)
    before, after = (drawer.draw(side, area.width) for drawer in drawers)
    apart, x, y = side * drawers[0].across / 2 + 2 * GAP, area.width / 2, before.height / 2
    arrow = [(x - GAP, y), (x + GAP, y)], [(x + 7, y - 6), (x + GAP, y), (x + 7, y + 6)]
    marks = [*moved(before.marks, -apart, 0), *moved(after.marks, apart, 0)]
    marks += [Line(points, DARK, 2) for points in arrow]
    size = area.sentence_size(13)
    if len(lists) == 1:
        lists = [_words(None, item.text) for item in lists[0].items]
    width = min(area.width / max(len(lists), 1) - size, (8.5 if solved.boxed else 2.4) * size)
    spec = ColumnSpec(size, 1, width, width)
    columns = [Columns([each], area.typesetter, width, spec).balanced() for each in lists]
    left = (area.width - len(columns) * (width + size) + size) / 2
    listed = [
        x for k, y in enumerate(columns) for x in moved(y.marks, left + k * (width + size), 0)
    ]
    below = Block(listed, max((column.height for column in columns), default=0))
    return stacked([Block(marks, before.height), below], GAP), steps
