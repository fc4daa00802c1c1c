"""What a reader sees, whatever the kind of puzzle and whatever it is drawn on.

board    a grid as it is shown: letters, blank cells, numbers and marks
section  a list of words or clues, perhaps under a heading
sheet    a title, a board and its sections: the puzzle as handed out, or its key
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from unicodedata import combining, normalize

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, some_of
from wordlace.core.run import note, tick
from wordlace.letters import Alphabet, Cell, Direction, Grid
from wordlace.letters.grid import reads_right_to_left
from wordlace.puzzles.clues import clue_with_lengths, has_number, shows_lengths, starter_cells
from wordlace.puzzles.kinds import Presentation, kind_of
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.slots import is_across, numbering
from wordlace.render.style import PLAIN, Style
from wordlace.render.translations import Labels, has_labels, translation

if TYPE_CHECKING:
    from wordlace.matching import Match

T = TypeVar("T")

LONGEST_SIDE, MOST_MATCHES = 300, 20_000
LONGEST_TEXT = 20_000
"""In characters: more than a page holds."""
_LONGEST_CODE_ROW = 17

BLANK = ""
BoardRows = Sequence[Sequence[str | None]]


# Letters that these languages file after another, where most ignore the accent.
_FILED_AFTER = {
    "cs": {"c": "č", "r": "ř", "s": "š", "z": "ž"},
    "da": {"z": "æøå"},
    "es": {"n": "ñ"},
    "fi": {"z": "åäö"},
    "nb": {"z": "æøå"},
    "no": {"z": "æøå"},
    "pl": {"a": "ą", "c": "ć", "e": "ę", "l": "ł", "n": "ń", "o": "ó", "s": "ś", "z": "źż"},
    "ru": {"и": "й"},
    "sv": {"z": "åäö"},
    "tr": {"c": "ç", "g": "ğ", "h": "ı", "o": "ö", "s": "ş", "u": "ü"},
    "uk": {"г": "ґ", "е": "є", "и": "іїй"},
}


class Item(NamedTuple):
    """One line of a list. With no text, it is a line to write on."""

    text: str
    number: int | None = None
    cells: tuple[Cell, ...] = ()
    has_line: bool = False
    """The answer is to be written under it."""
    answer: str | None = None
    """In a manuscript, it stands beside the clue."""


class Section(NamedTuple):
    heading: str | None
    items: Sequence[Item]
    to_tick: bool = True
    """A word has a box to tick when it is found."""


@dataclass(frozen=True)
class Board:
    """A cell of `rows` holds a letter, is `BLANK` for the solver to fill, or is void."""

    rows: BoardRows
    right_to_left: bool = False
    boxed: bool = False
    """Each cell has a border, as in a crossword."""
    blocks: bool = False
    """Void cells are printed black."""
    numbers: Mapping[Cell, int] = field(default_factory=dict)
    traces: Sequence[Sequence[Cell]] = ()
    """Words to ring, each as its cells in reading order."""
    shaded: frozenset[Cell] = frozenset()
    circles: frozenset[Cell] = frozenset()
    rebuses: frozenset[Cell] = frozenset()
    """The cells of a crossword that hold several letters."""
    message: frozenset[Cell] = frozenset()
    """The cells that spell a hidden message, in a key."""

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def items(self) -> list[tuple[Cell, str]]:
        """Each cell that is not void, with what it shows."""
        return [
            ((r, c), shown)
            for r, row in enumerate(self.rows)
            for c, shown in enumerate(row)
            if shown is not None
        ]

    @property
    def marked(self) -> frozenset[Cell]:
        """The cells that stand out in a key."""
        return self.message.union(self.shaded, *self.traces)

    @property
    def needs_numbers(self) -> bool:
        """In a key, and in a codeword, a cell that has its letter can do without its number."""
        shown = [x for row in self.rows for x in row if x is not None]
        return not all(shown) and len(self.numbers) < len(shown)

    def showing(self, cells: set[Cell]) -> "Board":
        """With every other cell blank."""
        rows = [
            [x if x is None or (r, c) in cells else BLANK for c, x in enumerate(row)]
            for r, row in enumerate(self.rows)
        ]
        return replace(self, rows=rows)


@dataclass(frozen=True)
class Sheet:
    title: str | None
    board: Board
    sections: Sequence[Section] = ()
    language: str | None = None
    kind: str | None = None
    is_key: bool = False
    author: str | None = None
    copyright: str | None = None
    instructions: Sequence[str] = ()
    directions_line: str | None = None
    """The sentence that says which ways words run."""
    arrows: Sequence[Direction] = ()
    """They stand for that sentence where we do not have the solver's language."""
    caption: Sequence[str] = ()
    blanks: Sequence[int] = ()
    """The length of each word of the message that is to be found."""
    message: str | None = None
    """The message itself, in a key."""
    word_bank: Sequence[str] = ()
    """The answers to the clues, in an order that tells nothing."""
    code_table: Board | None = None
    """A codeword's numbers, each in a cell for its letter."""
    letters: Sequence[str] = ()
    """A codeword's alphabet, to cross off."""
    pupil: str | None = None
    key_code: str | None = None
    """What leads from a sheet of a class set to its key."""

    @property
    def labels(self) -> Labels:
        return translation(self.language).labels

    @property
    def heading(self) -> tuple[str | None, str | None]:
        """Its large line and its small one."""
        if not self.is_key:
            return self.title, self.author
        return (self.title, self.labels.answers) if self.title else (self.labels.answers, None)

    @property
    def word_bank_line(self) -> str | None:
        whole = (word.replace(" ", "\N{NO-BREAK SPACE}") for word in self.word_bank)
        words = "\N{NO-BREAK SPACE}· ".join(whole)
        return f"{self.labels.words}: {words}" if words else None

    @property
    def message_line(self) -> str | None:
        """The message, or a blank for each of its letters, as plain text."""
        blanks = " / ".join("\N{NO-BREAK SPACE}".join(["___"] * count) for count in self.blanks)
        return f"{self.labels.message}: {text}" if (text := self.message or blanks) else None


def puzzle_sheet(puzzle: Puzzle, style: Style = PLAIN) -> Sheet:
    """The puzzle as it is handed out, with no answers."""
    sheet = _bare_sheet(puzzle, style)
    board, labels = sheet.board, sheet.labels
    if not kind_of(puzzle).shows_letters:
        board = board.showing(_shown_cells(puzzle, style))
    told = _lines(style.instructions or puzzle.instructions)
    sections: list[Section] = []
    if table := sheet.code_table:
        known = {shown for _, shown in board.items()}
        starters = table.showing({cell for cell, letter in table.items() if letter in known})
        letters = _alphabetical(puzzle, [letter for _, letter in table.items()], str)
        sheet = replace(sheet, code_table=starters, letters=letters)
        told = told or [labels.coded]
    elif board.boxed:
        sections = _crossword_sections(puzzle, labels, style)
    else:
        sections = _search_sections(puzzle, style)
        told += [] if style.word_list else [labels.hidden.format(len(puzzle.entries))]
    speaks = has_labels(sheet.language, "".join(entry.word for entry in puzzle.entries))
    lengths = [len(puzzle.alphabet.spell(word)) for word in (puzzle.message or "").split()]
    has_bank = style.word_bank and (board.boxed or style.clues)
    return replace(
        sheet,
        board=board,
        sections=sections,
        author=puzzle.author,
        copyright=_with_sign(puzzle.copyright),
        instructions=told,
        directions_line=labels.directions_line(puzzle.directions) if speaks else None,
        arrows=() if speaks else puzzle.directions,
        caption=_lines(style.caption),
        blanks=[length for length in lengths if length],
        word_bank=_word_bank(puzzle, style) if has_bank else (),
    )


def has_key(puzzle: Puzzle, style: Style) -> bool:
    """Whether a key follows the puzzle. One that is not known is left out, unless asked for."""
    if style.key is None and not puzzle.has_solution:
        note("This puzzle comes with no solution, so it is printed without a key.")
        return False
    return style.key is not False


def key_sheet(puzzle: Puzzle, style: Style = PLAIN) -> Sheet:
    """The answers: every letter, a ring around each hidden word, and the message."""
    if not puzzle.has_solution:
        raise InputError(
            "This puzzle comes with no solution, so it has no key and no playable page. "
            "Print it blank, or ask its maker for a copy that has the answers."
        )
    sheet = replace(_bare_sheet(puzzle, style), is_key=True)
    if sheet.board.boxed:
        return sheet
    traces = [entry.cells for entry in puzzle.entries]
    board = replace(sheet.board, traces=traces, message=frozenset(puzzle.message_cells))
    sections = _search_sections(puzzle, style, answers=True)
    return replace(sheet, board=board, sections=sections, message=puzzle.message)


def manuscript_sheet(puzzle: Puzzle, style: Style) -> Sheet:
    """As an editor reads a crossword: the filled grid, then each clue beside its answer."""
    key, sheet = key_sheet(puzzle, style), puzzle_sheet(puzzle, style)
    if not (key.board.numbers and kind_of(puzzle).shows_clues):
        raise InputError("A manuscript is for a puzzle with clues. Use another ", Fix("look"), ".")
    if style.key is False:
        raise InputError("A manuscript shows every answer. Leave out ", Fix("key", False), ".")
    answers = {entry.cells: entry.word for entry in puzzle.entries}
    sections = [
        section._replace(items=[x._replace(answer=answers[x.cells]) for x in section.items])
        for section in sheet.sections
    ]
    return replace(sheet, board=key.board, sections=sections, word_bank=())


def solved_sheet(grid: Grid, matches: Iterable["Match"], title: str | None) -> Sheet:
    """A searched grid, with the words found ringed and listed, and the shapes found shaded."""
    _refuse_long("The title", title)
    if max(grid.width, grid.height) > LONGEST_SIDE:
        cause = f"is too large to draw: the limit is {LONGEST_SIDE} cells a side"
        raise InputError(f"A {grid.width}x{grid.height} grid {cause}. List the matches instead.")
    found = list(islice(matches, MOST_MATCHES + 1))
    if len(found) > MOST_MATCHES:
        raise InputError(
            f"Over {MOST_MATCHES:,} matches are too many to draw. List the matches instead."
        )
    words = [match for match in found if match.orientation is None]
    shapes = [match for match in found if match.orientation is not None]
    board = Board(
        grid.rows,
        right_to_left=reads_right_to_left(grid),
        traces=[word.cells for word in words],
        shaded=frozenset(cell for shape in shapes for cell in shape.cells),
    )
    listed = [Item(text) for text in dict.fromkeys(word.word for word in words)]
    return Sheet(title, board, [Section(None, listed, to_tick=False)] if listed else [])


def _bare_sheet(puzzle: Puzzle, style: Style) -> Sheet:
    """The title, the solved board, and a codeword's table."""
    for name in ("title", "author", "copyright", "instructions", "message"):
        _refuse_long(f"The {name}", getattr(puzzle, name))
    _refuse_long("The instructions", style.instructions)
    _refuse_long("The caption", style.caption)
    for entry in puzzle.entries:
        _refuse_long("A word", entry.text)
        _refuse_long(f"The clue for {entry.word}", entry.clue)
    kind, right_to_left = kind_of(puzzle), reads_right_to_left(puzzle.grid)
    codes = {
        letter: number
        for number, letter in enumerate(puzzle.code, 1)
        if kind.presentation is Presentation.CODE
    }

    def board_of(rows: BoardRows, blocks: bool) -> Board:
        numbers = {cell: codes[x] for cell, x in Board(rows).items() if x in codes} if codes else {}
        if puzzle.lowercase or style.design.lowercase:
            rows = [[letter and puzzle.alphabet.lower(letter) for letter in row] for row in rows]
        return Board(rows, right_to_left, kind.boxed, blocks, numbers)

    board = board_of(puzzle.grid.rows, kind.blocks or bool(puzzle.style))
    if kind.boxed:
        spell = puzzle.alphabet.spell
        rebuses = (cell for cell, x in board.items() if len(x) > 1 and len(spell(x)) > 1)
        board = replace(board, circles=frozenset(puzzle.circles), rebuses=frozenset(rebuses))
        if any(has_number(puzzle, entry) for entry in puzzle.entries):
            board = replace(board, numbers=numbering(entry.cells for entry in puzzle.entries))
    table = board_of(_in_rows(puzzle.code), blocks=False) if codes else None
    language = puzzle.alphabet.language
    return Sheet(puzzle.title, board, language=language, kind=kind.name, code_table=table)


def _refuse_long(name: str, text: str | None) -> None:
    tick()
    if text and len(text) > LONGEST_TEXT:
        cause = f"{len(text):,} characters are too many to print"
        raise InputError(f"{name}: {cause}. Shorten the text to {LONGEST_TEXT:,} or fewer.")


def _lines(text: str | None) -> list[str]:
    return [line for line in (text or "").splitlines() if line.strip()]


def _in_rows(letters: Sequence[str]) -> BoardRows:
    """As few rows as will hold them, of one length."""
    width = math.ceil(len(letters) / math.ceil(len(letters) / _LONGEST_CODE_ROW))
    padded = [*letters, *[None] * (-len(letters) % width)]
    return [padded[start : start + width] for start in range(0, len(padded), width)]


def _shown_cells(puzzle: Puzzle, style: Style) -> set[Cell]:
    """The givens and the starter letters."""
    kind, shown = kind_of(puzzle), set(puzzle.givens)
    if kind.solved and kind.boxed and any(entry.clue for entry in puzzle.entries):
        # A whole word that the setter wrote into the pattern is a theme, for the solver to find.
        themes = [entry.cells for entry in puzzle.entries if shown.issuperset(entry.cells)]
        shown = shown.difference(*themes)
    if style.starter_letters and "starter_letters" not in kind.ignores:
        shown |= starter_cells(puzzle.entries, shown, style.starter_letters)
    return shown


def _with_sign(notice: str | None) -> str | None:
    """`2027 Ann Lee` is printed as `© 2027 Ann Lee`."""
    signed = not notice or any(x in notice.lower() for x in ("©", "(c)", "copyright"))
    return notice if signed else f"© {notice}"


def _search_sections(puzzle: Puzzle, style: Style, *, answers: bool = False) -> list[Section]:
    """A word search's words, or its clues, or a line for each word that is found."""
    entries = _alphabetical(puzzle, puzzle.entries) if style.design.sort else puzzle.entries
    if answers or (style.word_list and not style.clues):
        items = [Item(_word(puzzle, entry, style), None, entry.cells) for entry in entries]
        return [Section(None, items, style.design.tick_boxes and not answers)]
    if not style.word_list:
        return [Section(None, [Item("", k, entry.cells) for k, entry in enumerate(entries, 1)])]
    if bare := [entry.text for entry in entries if not entry.clue]:
        if len(bare) == len(entries):
            raise InputError(
                "No word has a clue. Add a column of clues, or use ", Fix("clues", False), "."
            )
        note(f"No clue for {some_of(bare)}, so the puzzle shows the word.")
    clues = [
        Item(clue_with_lengths(puzzle, x) or _word(puzzle, x, style), k, x.cells, bool(x.clue))
        for k, x in enumerate(entries, 1)
    ]
    return [Section(None, clues)]


def _crossword_sections(puzzle: Puzzle, labels: Labels, style: Style) -> list[Section]:
    """The clues across and down, then any words that have no clue, by length."""
    numbers, lengths = numbering(entry.cells for entry in puzzle.entries), shows_lengths(puzzle)
    across, down, unclued = list[Item](), list[Item](), list[Entry]()
    for entry in sorted(puzzle.entries, key=lambda entry: entry.cells):
        if has_number(puzzle, entry):
            text = clue_with_lengths(puzzle, entry) if lengths else entry.clue or ""
            clues = across if is_across(entry.cells) else down
            clues.append(Item(text, numbers[entry.cells[0]], entry.cells))
        else:
            unclued.append(entry)
    sections = [Section(labels.across, across), Section(labels.down, down)]
    unclued = sorted(_alphabetical(puzzle, unclued), key=lambda entry: len(entry.cells))
    for length, entries in groupby(unclued, key=lambda entry: len(entry.cells)):
        items = [Item(_word(puzzle, entry, style), None, entry.cells) for entry in entries]
        sections.append(Section(labels.length.format(length), items, style.design.tick_boxes))
    return [section for section in sections if section.items]


def _word_bank(puzzle: Puzzle, style: Style) -> list[str]:
    clued = [entry for entry in puzzle.entries if has_number(puzzle, entry)]
    return [_word(puzzle, entry, style) for entry in _alphabetical(puzzle, clued)]


def _word(puzzle: Puzzle, entry: Entry, style: Style) -> str:
    """Its capitals are those of the grid, but it keeps its accents and its spaces."""
    has_case = entry.text.lower() != entry.text.upper()
    capitals = style.design.capitals and has_case
    return Alphabet(puzzle.alphabet.language).fold(entry.text) if capitals else entry.text


def _alphabetical(
    puzzle: Puzzle, things: Iterable[T], text: Callable[[T], str] = attrgetter("text")
) -> list[T]:
    """Letter by letter, as a dictionary of the puzzle's language files them."""
    alphabet = Alphabet(puzzle.alphabet.language)
    after = _FILED_AFTER.get((alphabet.language or "").partition("-")[0], {})
    own = {x: (base, k) for base, letters in after.items() for k, x in enumerate(letters, 1)}

    def places(letter: str) -> list[tuple[str, int]]:
        plain = normalize("NFKD", letter.casefold())
        return [own[letter]] if letter in own else [(x, 0) for x in plain if not combining(x)]

    def order(thing: T) -> tuple[object, ...]:
        letters = (x for x in alphabet.lower(alphabet.fold(text(thing))) if x.isalnum())
        return [place for letter in letters for place in places(letter)], text(thing)

    return sorted(things, key=order)
