"""The clue sheet: a puzzle's entries as CSV, for writing clues in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence

from wordlace.core.rich_text import RichText, from_html, to_html
from wordlace.core.run import tick
from wordlace.formats.delimited import Record
from wordlace.letters import Direction, Word
from wordlace.puzzles.clues import ClueSheet, Start, start_of
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.slots import is_across, numbering

_PLACE = ("number", "direction", "row", "column")
_WAYS = {"across": Direction.E, "down": Direction.S}
_NUMBER = re.compile(r"[0-9]{1,3}(\.0*)?")
_MONTH = "(jan|ene|f[eé][bv]|m[aä]r|a[bpv]r|ma[yi]|ju[nli]|aug|ago|aoû|sep|o[ck]t|nov|d[eéi][cz])"
# What a spreadsheet would take for a formula, a truth value, a number, a date or a time.
_NOT_TEXT = re.compile(
    rf"(?i)[-=+@#].*|true|false|(?=.*\d)(?:[-\d\s.,:/%$€£()+]|{_MONTH}[^\W\d]*|[ap]m|e)++"
)


def to_clue_sheet(puzzle: Puzzle) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles it."""
    is_boxed, entries = kind_of(puzzle).boxed, puzzle.entries
    numbers = numbering(entry.cells for entry in entries)
    writer = csv.writer(text := io.StringIO())
    has_markup = is_boxed and any(isinstance(entry.clue, RichText) for entry in entries)
    writer.writerow([*(_PLACE if is_boxed else ()), *["markup"] * has_markup, "word", "clue"])
    if is_boxed:
        entries = tuple(sorted(entries, key=lambda x: (not is_across(x.cells), x.cells)))
    for entry in entries:
        (row, column), direction = start_of(entry)
        way = "Across" if direction is Direction.E else "Down"
        place = [numbers[row, column], way, row + 1, column + 1] if is_boxed else []
        clue, markup = entry.clue or "", [""] * has_markup
        if has_markup and isinstance(clue, RichText):
            clue, markup = to_html(clue), ["html"]
        writer.writerow([*place, *markup, _guarded(entry.text), _guarded(clue)])
    return text.getvalue().encode("utf-8-sig")


def clue_sheet(header: Sequence[str], rows: Sequence[tuple[Record, Word]]) -> ClueSheet:
    """The words of a clue sheet that has been read as a list, and where each one starts."""
    columns = {heading.lower(): k for k, heading in enumerate(header)}
    words, starts = list[Word](), dict[Start, Word]()
    for record, word in rows:
        tick()
        clue = word.clue and _unguarded(word.clue)
        if clue and "markup" in columns and record.cell(columns["markup"]).lower() == "html":
            clue = from_html(clue)
        words.append(Word(_unguarded(word.text), clue))
        _, way, *place = (record.cell(columns[heading]).lower() for heading in _PLACE)
        row, column = (int(float(x)) - 1 if _NUMBER.fullmatch(x) else -1 for x in place)
        if way in _WAYS and min(row, column) >= 0:
            starts[(row, column), _WAYS[way]] = words[-1]
    return ClueSheet(words, starts)


def is_clue_sheet(header: Sequence[str]) -> bool:
    return {*_PLACE, "word", "clue"} <= {heading.lower() for heading in header}


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _NOT_TEXT.fullmatch(cell.lstrip("'")) else cell


def _guarded(text: str) -> str:
    """An apostrophe in front keeps a cell as text. `_unguarded` takes exactly that one away."""
    text = " ".join(text.split())
    return f"'{text}" if _NOT_TEXT.fullmatch(text.lstrip("'")) else text
