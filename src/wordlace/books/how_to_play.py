"""The rules of each kind, as far as a book's own puzzles need them, and a small worked example."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wordlace.letters import Direction
from wordlace.lexicon.headwords import variety_of
from wordlace.puzzles.kinds import Presentation, kind_named
from wordlace.render.boards import BoardDrawer
from wordlace.render.drawing import DARK, Block, Line, moved, stacked
from wordlace.render.parts import GAP, Columns, ColumnSpec, PrintArea
from wordlace.render.sheet import Board, Item, Section, Sheet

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
