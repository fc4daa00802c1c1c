"""The table of formats, and how a puzzle is checked and saved in one.

A format's code loads only when it is used.
"""

import csv
import io
import json
import os
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from os.path import isfile
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from wordlace.core.errors import InputError
from wordlace.core.files import (
    FilePath,
    Source,
    file_suffix,
    paths_in,
    read_source,
    read_text,
    write_together,
)
from wordlace.core.messages import Fix, Message, some_of
from wordlace.core.options import keywords, settings_of
from wordlace.core.run import Run, note
from wordlace.puzzles.check import check_printable
from wordlace.puzzles.class_sets import ClassSet
from wordlace.puzzles.kinds import Kind, kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.suggestions import is_built_in
from wordlace.render.style import DRAWN, Style

if TYPE_CHECKING:
    from wordlace.matching import Matches


class Format(NamedTuple):
    title: str
    media_type: str
    module: str
    function: str
    """It takes a puzzle and, if it is in `render`, a `Style`. It returns text or bytes."""
    gives_answers_away: bool = False
    """It is handed to solvers, and cannot be made without the answers."""

    def write(self, subject: object, style: Style) -> bytes:
        if self.gives_answers_away and style.key is False:
            cause = f"An {self.title} file holds every answer. Use .html, or save it without "
            raise InputError(cause, Fix("key", False), ".")
        writer = getattr(import_module(f"wordlace.{self.module}"), self.function)
        written = writer(subject, style) if self.module.startswith("render.") else writer(subject)
        return written.encode() if isinstance(written, str) else bytes(written)


_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMATS = {
    ".pdf": Format("PDF", "application/pdf", "render.printing", "as_pdf"),
    ".docx": Format("Word file", _DOCX, "render.docx", "as_docx"),
    ".svg": Format("SVG picture", "image/svg+xml", "render.printing", "as_svg"),
    ".png": Format("PNG picture", "image/png", "render.printing", "as_png"),
    ".html": Format("Playable page", "text/html", "render.web.page", "html_text"),
    ".txt": Format("Plain text", "text/plain", "render.terminal", "text_file"),
    ".json": Format("Puzzle file", "application/json", "formats.puzzle_file", "puzzle_json"),
    ".ipuz": Format("ipuz", "application/json", "formats.ipuz", "to_ipuz", gives_answers_away=True),
    ".puz": Format(
        "Across Lite", "application/x-crossword", "formats.puz", "to_puz", gives_answers_away=True
    ),
    ".csv": Format("Clue sheet", "text/csv", "formats.clue_sheet", "to_clue_sheet"),
}
CLASS_FORMATS = {suffix: FORMATS[suffix] for suffix in (".pdf", ".docx")}
MATCH_FORMATS = {suffix: FORMATS[suffix] for suffix in DRAWN} | {
    ".json": FORMATS[".json"]._replace(module="formats.matches", function="matches_json")
}


def suffix_of(path: FilePath, known: Collection[str] = FORMATS) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{path!r} is not a file's name. Give one such as puzzle.pdf.")
    if (suffix := PurePath(path).suffix.lower()) not in known:
        cause = f"the end of the name picks the format. Use {', '.join(known)}."
        raise InputError(cause, source=os.fspath(path))
    return suffix


Saveable = Union[Puzzle, ClassSet, "Matches"]


@keywords(Style)
def save(puzzle: Saveable, path: FilePath | Iterable[FilePath], style: Style) -> None:
    """Write a puzzle, a class set or the matches of `find`, in the format that the suffix names.

    Several paths are written together, or not at all. `title` replaces the puzzle's own.
    A file that holds clues which the new one lacks is never replaced.
    """
    paths = paths_in(path)
    suffixes = [suffix_of(each, _formats_for(puzzle)) for each in paths]
    files = dict(zip(paths, _written(puzzle, suffixes, style), strict=True))
    spare_written_clues(files)
    write_together(files)


@keywords(Style)
def to_bytes(puzzle: Saveable, format: str, style: Style) -> bytes:
    """What `save` would write, in a format such as "pdf"."""
    if (suffix := f".{str(format).lower().lstrip('.')}") not in (known := _formats_for(puzzle)):
        raise InputError(f"{format!r} is not a format for this. Use {', '.join(known)}.")
    return _written(puzzle, [suffix], style)[0]


def prepared(puzzle: Puzzle, suffixes: Sequence[str], style: Style) -> Puzzle:
    """The puzzle with its title, once it is fit to hand out. A puzzle file may hold any puzzle."""
    if set(suffixes) != {".json"}:
        check_printable(puzzle)
    _note_idle_options(style, suffixes, kind_of(puzzle))
    return replace(puzzle, title=style.title or puzzle.title)


def _formats_for(subject: object) -> dict[str, Format]:
    if isinstance(subject, Puzzle):
        return FORMATS
    if isinstance(subject, ClassSet):
        return CLASS_FORMATS
    from wordlace.matching import Matches

    if not isinstance(subject, Matches):
        raise InputError(
            f"Cannot save a {type(subject).__name__}. Give a Puzzle, a ClassSet or Matches."
        )
    return MATCH_FORMATS


def _written(subject: Saveable, suffixes: Sequence[str], style: Style) -> list[bytes]:
    if style.look == "manuscript" and (".html" in suffixes or isinstance(subject, ClassSet)):
        cause = "A manuscript is for an editor, and not for a playable page or a class set."
        raise InputError(f"{cause} Use another ", Fix("look"), ".")
    notes: list[Message] = []
    with Run(on_note=notes.append):
        if isinstance(subject, Puzzle):
            subject = prepared(subject, suffixes, style)
            style = style.for_kind(kind_of(subject))
        elif isinstance(subject, ClassSet):
            each = (
                x._replace(puzzle=prepared(x.puzzle, suffixes, style)) for x in subject.handouts
            )
            subject = replace(subject, handouts=tuple(each))
        written = [_formats_for(subject)[suffix].write(subject, style) for suffix in suffixes]
    for message in dict.fromkeys(notes):  # Formats and handouts repeat each other's.
        note(*message.parts, source=message.source)
    return written


def _note_idle_options(style: Style, suffixes: Sequence[str], kind: Kind) -> None:
    for name, setting in settings_of(Style).items():
        if (value := getattr(style, name)) != setting.default:
            fix = Fix(name, value if isinstance(value, bool) else None)
            if name in kind.ignores:
                note(fix, f" does nothing to a {kind.title.lower()}.")
            elif not set(suffixes) & set(setting.formats):
                note(fix, f" changes only {', '.join(setting.formats)} files.")


# Clues take hours to write, so no file that holds some is replaced by one that lacks them.
# Built-in clues cost nobody any time, and may go.

_WAY_OUT = "Use another name, or delete the file first."
_SIGN_OF_CLUES = re.compile(rb'clue|"words"|ACROSS&DOWN')
_LENGTHS = re.compile(r" ?\(\d\d?([-,' ]\d\d?)*\)$")  # A .puz file has these even with no clue.


def spare_written_clues(files: Mapping[FilePath, bytes]) -> None:
    """Refuse to write these files if a clue in those that they replace would be gone."""
    for path, data in files.items():
        if file_suffix(path) not in _READERS or not isfile(path):  # noqa: PTH113 (never raises)
            continue
        if (old := read_source(path)).data == data:
            continue
        if (written := _clues_in(old)) is None:
            cause = "it may hold clues that would be lost, and cannot be read to find out."
            raise InputError(f"{cause} {_WAY_OUT}", source=old.name)
        kept = {clue for _, clue in written and (_clues_in(old._replace(data=data)) or ())}
        if lost := {
            clue for word, clue in written if clue not in kept and not is_built_in(word, clue)
        }:
            cause = f"its clues would be lost: the new file lacks {some_of(sorted(lost), 3)}."
            raise InputError(f"{cause} {_WAY_OUT}", source=old.name)


def _clues_in(file: Source) -> set[tuple[str, str]] | None:
    """Each clue, after its word if that is known. None if there is no telling."""
    suffix = file_suffix(file)
    if suffix != ".csv" and not _SIGN_OF_CLUES.search(file.data.replace(b"\0", b"")):
        return set()
    try:
        with Run(on_note=lambda _: None):
            clues = _READERS[suffix](file)
    except (ValueError, RecursionError, csv.Error):
        return None
    texts = ((str(word), " ".join(clue.split())) for word, clue in clues if isinstance(clue, str))
    return {(word, bare) for word, clue in texts if (bare := _LENGTHS.sub("", clue))}


def _in_clue_sheet(file: Source) -> list[Any]:
    """Whatever was typed into a clue sheet counts, even where the reader of lists would skip it."""
    from wordlace.formats.word_lists import read_words

    if not (text := read_text(file).strip()):
        return []
    header, *rows = csv.reader(io.StringIO(text))
    if header[-1].lower() == "clue":
        first = len(header) - 1
        return [("".join(row[first - 1 : first]), x) for row in rows for x in row[first:] or row]
    doubts: list[Message] = []
    with Run(on_note=doubts.append):
        words = read_words(file)
    if doubts:
        raise InputError.of(doubts)
    return list(words)


def _in_puzzle(file: Source) -> list[Any]:
    from wordlace.formats.puzzle_file import read_puzzle

    return [(entry.text, entry.clue) for entry in read_puzzle(file).entries]


def _in_json(file: Source) -> list[Any]:
    """A puzzle file, a book or a studio project, of any version and however it was edited."""
    clues: list[Any] = []

    def gather(table: dict[str, Any]) -> None:
        clues.append((table.get("text"), table.get("clue")))
        if isinstance(words := table.get("words"), list):
            clues.extend((word[0], x) for word in words if isinstance(word, list) for x in word[1:])

    if b"ipuz.org" in file.data:
        return _in_puzzle(file)
    json.loads(file.data, object_hook=gather)
    return clues


_READERS = {".csv": _in_clue_sheet, ".json": _in_json, ".ipuz": _in_puzzle, ".puz": _in_puzzle}
