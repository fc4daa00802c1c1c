"""What the formats of workbooks share: the zip archive that they read, and the cells they yield.

Each part of an archive is read as a stream, never as a whole.
"""

import io
import zipfile
from collections.abc import Callable, Container, Iterator
from typing import IO, NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wordlace.core.run import tick

_CHUNK = 2**18
_DEEPEST = 100
_MOST_DESCENDANTS = 100_000  # Of one cell, which holds at most 32,767 characters.

# What may be said of a cell or a row, with its name in place of the braces.
ERROR = "skipped the error in {}."
NO_VALUE = "skipped the formula in {}, which has no saved value. Open the file and save it again."
HIDDEN = "skipped the hidden row {}."
FORMAT = "the number or date in {} may be shown differently there. Format it as text to be sure."

Shown = tuple[str, str]
"""A cell's text, and any doubt about it."""


class Cell(NamedTuple):
    row: int
    column: int
    """Both count from 1."""
    text: str
    doubt: str = ""


Tabs = Iterator[tuple[str, Iterator[Cell]]]
"""The name and cells of each visible tab. Take all of one's cells before the next tab."""


def placed(row: int, column: int, shown: Shown, is_hidden: bool) -> Cell:
    return Cell(row, column, "", HIDDEN) if is_hidden and any(shown) else Cell(row, column, *shown)


class Archive:
    """`spend` is told the size of each part before it is unpacked, and may refuse it."""

    def __init__(self, data: bytes, spend: Callable[[int], None]) -> None:
        self._zip, self._spend = zipfile.ZipFile(io.BytesIO(data)), spend
        self._parts = {x.filename.lower().replace("\\", "/"): x for x in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def open(self, name: str) -> IO[bytes]:
        part = self._parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("no workbook is packed so, and zipfile would unpack it all at once")
        self._spend(part.file_size)
        return self._zip.open(part)

    def elements(
        self, name: str, bare: Container[str] = (), whole: Container[str] = ()
    ) -> Iterator[Element]:
        """The XML elements with these tags, in order. Those in `bare` come without their contents.

        Tags lose their namespace prefixes, and attributes keep theirs.
        """
        picker, parser = _Picker(bare, whole), expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = picker.start, picker.end
        parser.CharacterDataHandler, parser.buffer_text = picker.text, True
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration
        with self.open(name) as part:
            while chunk := part.read(_CHUNK):
                tick()
                parser.Parse(chunk)
                yield from picker.found
                picker.found.clear()
        parser.Parse(b"", True)
        yield from picker.found


class _Picker:
    """Builds the elements that are wanted as the parser meets them, and keeps nothing else."""

    def __init__(self, bare: Container[str], whole: Container[str]) -> None:
        self.found: list[Element] = []
        self._bare, self._whole = bare, whole
        self._builder: TreeBuilder | None = None
        self._depth = self._root_depth = self._descendants = 0

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._depth += 1
        if not self._builder and tag in self._whole:
            self._builder, self._root_depth, self._descendants = TreeBuilder(), self._depth, 0
        if self._builder:
            self._builder.start(tag, attributes)
            self._descendants += 1
        elif tag in self._bare:
            self.found.append(Element(tag, attributes))
        if self._depth > _DEEPEST or self._descendants > _MOST_DESCENDANTS:
            raise ValueError("no workbook has such an element")

    def end(self, name: str) -> None:
        if self._builder:
            element = self._builder.end(name.rpartition(":")[2])
            if self._depth == self._root_depth:
                self.found.append(element)
                self._builder = None
        self._depth -= 1

    def text(self, text: str) -> None:
        if self._builder:
            self._builder.data(text)


def _refuse_declaration(*_: object) -> NoReturn:
    raise ValueError("no workbook has a document type, whose declarations could multiply its text")
