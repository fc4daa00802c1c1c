"""What the user may state about a list, and how it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wordlace.core.messages import Choice, Message, MessagePart, some_of
from wordlace.core.options import Options, option
from wordlace.formats.delimited import Record

RowRole = Literal["header", "heading", "entry", "ignored"]
ColumnRole = Literal["word", "clue", "score", "list", "option", "ignored"]


@dataclass(frozen=True, kw_only=True)
class ListLayout(Options):
    list_name: str | None = option(
        None, "Use one list of the file: a sheet, a column, a theme or a heading.", "NAME"
    )
    encoding: str | None = option(None, "The encoding of text files, if not detected.", "NAME")
    separator: str | None = option(None, "What ends a word: text, tab, newline or none.", "TEXT")
    word_column: str | int | None = option(None, "The column of words, or all.", "NAME|N")
    clue_column: str | int | None = option(None, "The column of clues, or none.", "NAME|N")
    header: bool | None = option(None, "Whether the list's first row is a header.")
    odd_lines: Literal["keep", "skip", "join"] | None = option(
        None, "For a line unlike the rest: keep it, skip it, or join it to the clue above."
    )


class Listed(NamedTuple):
    row: Record
    text: str
    clue: str | None
    score: float | None
    list_name: str


@dataclass
class Reading:
    """A file's filled rows, a role for each row and column, and the words that follow from those.

    A heading names the list below it. An option column holds one value for each list.
    """

    layout: ListLayout
    is_table: bool = False  # The file is sure to have columns.
    wants_clues: bool = True
    takes_passage: bool = False  # The caller has that option, so an error may offer it.
    list_column: str | None = None
    separator: str = ""
    is_run: bool = False  # Every cell is a word, and columns mean nothing.
    rows: list[Record] = field(default_factory=list)
    numbered: set[int] = field(default_factory=set)  # The lines that had a number or a bullet.
    row_roles: list[RowRole] = field(default_factory=list)
    column_roles: list[ColumnRole] = field(default_factory=list)
    words: list[Listed] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    faults: list[Message] = field(default_factory=list)  # With any, the list is refused.

    def having(self, role: RowRole) -> list[Record]:
        return [row for row, own in zip(self.rows, self.row_roles, strict=True) if own == role]

    def columns(self, role: ColumnRole) -> list[int]:
        return [k for k, own in enumerate(self.column_roles) if own == role]

    @property
    def header(self) -> list[str]:
        return next((row.cells for row in self.having("header")), [])

    def note(self, rows: Sequence[Record], template: str) -> None:
        """One note for all these rows, if there are any. They are quoted in place of `{}`."""
        if rows:
            self.notes.append(Message((template.format(quoted(rows)),), line=rows[0].line))

    def ask(self, line: int, question: str, *readings: Choice) -> None:
        """Refuse to choose. Each fix settles the question, and its label shows what it gives."""
        parts: list[MessagePart] = [question]
        for fix in readings:
            parts += [f" {fix.label}: use ", fix, "."]
        self.faults.append(Message(tuple(parts), line=line))


def quoted(rows: Sequence[Record]) -> str:
    return some_of([", ".join(filter(None, row.cells)) for row in rows], 3)


def as_pair(word: str, clue: str) -> str:
    return f"The word {some_of([word.strip()])} with the clue {some_of([clue.strip()])}"


def as_words(cells: Sequence[str]) -> str:
    texts = [cell.strip() for cell in cells if cell.strip()]
    return f"The {'words' if texts[1:] else 'one entry'} {some_of(texts, 3)}"
