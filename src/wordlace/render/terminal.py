"""Draw grids and sheets as lines of text."""

import os
import textwrap
import unicodedata
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TextIO

from wordlace.core.rich_text import Marks, excerpts, marked_up, rewritten
from wordlace.core.run import tick
from wordlace.letters import Cell, cell_name
from wordlace.render.style import PLAIN, Style

if TYPE_CHECKING:
    from wordlace.puzzles.puzzle import Puzzle
    from wordlace.render.sheet import Board, Section, Sheet

WIDTH = 78
_BOLD, _MARKED, _DIM, _RESET = "\x1b[1m", "\x1b[1;32m", "\x1b[2m", "\x1b[0m"
_ANSI_EMPHASIS: Marks = {
    "bold": (_BOLD, _RESET),
    "italic": ("\x1b[3m", _RESET),
    "struck": ("\x1b[9m", _RESET),
    "underlined": ("\x1b[4m", _RESET),
}
_TYPED_EMPHASIS: Marks = {
    "bold": ("*", "*"),
    "italic": ("_", "_"),
    "struck": ("~", "~"),
    "underlined": ("_", "_"),
}
_UNMARKED = "\N{MIDDLE DOT}"
_LEFT_TO_RIGHT = "\N{LEFT-TO-RIGHT MARK}"
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def wants_color(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def printable(text: str) -> str:
    """The text on one line, with whatever would steer a terminal written out, as in `\\x1b`."""
    return text if text.isprintable() else "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character in "\t\n\r\u2028\u2029":
        return " "
    steers = unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff"
    if steers or unicodedata.bidirectional(character) in _REORDERING:
        return character.encode("unicode_escape").decode()
    return character


def grid_lines(
    rows: Sequence[Sequence[str | None]],
    marked: Container[Cell] | None = None,
    *,
    color: bool = False,
    right_to_left: bool = False,
) -> list[str]:
    """Rows in even columns. Cells that are not marked are dimmed, or without colour are dots."""
    shown = {x: " " if x is None else printable(x) or "?" for row in rows for x in set(row)}
    width = max(map(text_width, shown.values()), default=1)
    padded = {letter: pad(text, width) for letter, text in shown.items()}
    dot = pad(_UNMARKED, width)

    def cell(position: Cell, letter: str | None) -> str:
        if marked is None or letter is None:
            return padded[letter]
        if color:
            return f"{_MARKED if position in marked else _DIM}{padded[letter]}{_RESET}"
        return padded[letter] if position in marked else dot

    lines = ([cell((r, c), letter) for c, letter in enumerate(row)] for r, row in enumerate(rows))
    if right_to_left:  # The marks stop a terminal that knows such scripts from mirroring it again.
        return ["".join(f"{_LEFT_TO_RIGHT}{x} " for x in line[::-1]).rstrip() for line in lines]
    return [" ".join(line).rstrip() for line in lines]


def puzzle_text(puzzle: "Puzzle", style: Style = PLAIN, *, color: bool = False) -> str:
    """The puzzle, then its key. Unless told, only a crossword has one: empty, it shows little."""
    from wordlace.render.sheet import has_key, key_sheet, manuscript_sheet, puzzle_sheet

    if style.look == "manuscript":
        return sheet_text(manuscript_sheet(puzzle, style), color=color)
    sheet = puzzle_sheet(puzzle, style)
    text = sheet_text(sheet, color=color)
    if (sheet.board.boxed or style.key) and has_key(puzzle, style):
        text += "\n\n" + sheet_text(key_sheet(puzzle, style), color=color)
    return text


def text_file(puzzle: "Puzzle", style: Style) -> str:
    return f"{puzzle_text(puzzle, style)}\n"


def sheet_text(sheet: "Sheet", *, color: bool = False) -> str:
    return "\n\n".join("\n".join(lines) for lines in _paragraphs(sheet, color))


def _paragraphs(sheet: "Sheet", color: bool) -> Iterator[list[str]]:
    if title := sheet.labels.answers if sheet.is_key else sheet.title:
        yield [_heading(title, color)]
    for line in filter(None, [sheet.author, *sheet.instructions]):
        yield _wrapped(line, "")
    yield _board_lines(sheet.board, color)
    if sheet.code_table:
        yield _board_lines(sheet.code_table, color)
    for line in filter(None, [sheet.message_line, sheet.word_bank_line]):
        yield _wrapped(line, "")
    for section in sheet.sections:
        if sheet.board.boxed and not any(x.text or x.answer for x in section.items):
            continue  # A crossword whose clues are still to be written.
        heading = [_heading(section.heading, color)] if section.heading else []
        yield heading + (_located(section) if sheet.is_key else _listed(section, color))
    for line in filter(None, [*sheet.caption, sheet.copyright]):
        yield _wrapped(line, "")


def _board_lines(board: "Board", color: bool) -> list[str]:
    """In a crossword to be filled in, a cell shows its given letter, its number, or a blank."""
    rows, width = [*map(list, board.rows)], len(str(max(board.numbers.values(), default=0)))
    for (r, c), shown in board.items() if board.boxed else ():
        rows[r][c] = shown or str(board.numbers.get((r, c), "")).ljust(width, "_")
    return grid_lines(rows, board.marked or None, color=color, right_to_left=board.right_to_left)


def _listed(section: "Section", color: bool) -> list[str]:
    """Clues one under another; words in columns."""
    if section.items and section.items[0].number:
        answers = [printable(f"{x.answer}  " if x.answer else "") for x in section.items]
        width = max(map(text_width, answers))
        clues = (
            (x.text or "_" * 12, f"{x.number:>3}  {pad(answer, width)}")
            for x, answer in zip(section.items, answers, strict=True)
        )
        return [line for clue in clues for line in _wrapped(*clue, color)]
    words = [printable(item.text) for item in section.items]
    width = max(map(text_width, words), default=0) + 3
    height = -(-len(words) // max(1, WIDTH // width))
    return ["".join(pad(word, width) for word in words[k::height]).rstrip() for k in range(height)]


def _located(section: "Section") -> list[str]:
    """Where each word starts and ends."""
    words = [printable(item.text) for item in section.items]
    width = max(map(text_width, words), default=0)
    return [
        f"{pad(word, width)}  {cell_name(item.cells[0])} to {cell_name(item.cells[-1])}"
        for word, item in zip(words, section.items, strict=True)
    ]


def _wrapped(text: str, lead: str, color: bool = False) -> list[str]:
    tick()
    text = rewritten(text, printable)
    if not color:
        text = marked_up(text, _TYPED_EMPHASIS)
    lines = excerpts(text, textwrap.wrap(text, WIDTH - len(lead)))
    return [
        (" " * len(lead) if k else lead) + marked_up(line, _ANSI_EMPHASIS)
        for k, line in enumerate(lines)
    ]


def _heading(text: str, color: bool) -> str:
    return f"{_BOLD}{printable(text)}{_RESET}" if color else printable(text)


def pad(text: str, width: int) -> str:
    return text + " " * (width - text_width(text))


@lru_cache(maxsize=4096)
def text_width(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(1, int(wcswidth(text)))
