"""How a page should look: the options that every printed format shares."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, cast

from wordlace.core.errors import InputError
from wordlace.core.files import Readable
from wordlace.core.messages import Fix
from wordlace.core.options import Options, option, settings_of
from wordlace.puzzles.building import PuzzleOptions
from wordlace.puzzles.kinds import Kind
from wordlace.render.drawing import Face

LookName = Literal["classroom", "early-years", "large-print", "newspaper", "manuscript"]

SMALLEST_TEXT, LARGE_PRINT = 7, 16


class Look(NamedTuple):
    """Sizes are in points."""

    smallest: float = SMALLEST_TEXT
    list_sizes: tuple[float, ...] = (18, 16, 14, 13, 12, 11, 10, 9)
    """The sizes that a list may take, the largest first."""
    overleaf_sizes: tuple[float, ...] = (11, 10, 9)
    """Those that it may take on a page of its own."""
    largest_side: float = 64
    """Of a cell."""
    cramped_side: float = 13
    """Rather than shrink cells further, lists take another page."""
    shortest_line: float = 28
    """The page's width in units of the lists' size. With less, the lists would dwarf the board."""
    bold: bool = False
    """The grid's letters are bold."""
    lowercase: bool = False
    ruled: bool = False
    """Faint lines separate the letters of a word search."""
    sort: bool = False
    capitals: bool = False
    tick_boxes: bool = True
    name_line: bool = True
    masthead: bool = False
    """The title starts at the margin, over a rule, and clues run around the grid."""
    face: Face | None = None

    @property
    def large_print(self) -> bool:
        return self.smallest >= LARGE_PRINT

    def enlarged(self) -> "Look":
        """Without tick boxes a list takes more columns, and leaves more of the page to the grid."""
        sizes = 20, 18, LARGE_PRINT
        look = self._replace(
            smallest=LARGE_PRINT, list_sizes=sizes, overleaf_sizes=(24, 22, *sizes)
        )
        return look._replace(bold=True, tick_boxes=False)

    def for_crossword(self, width: float) -> "Look":
        """In large print, a cell must leave room to write beside its number. A narrow page asks
        for less, or a small puzzle would take two pages that are half empty."""
        if not self.large_print:
            return self
        look = self._replace(list_sizes=self.overleaf_sizes, shortest_line=22)
        return look._replace(cramped_side=min(30, width / 14), largest_side=80)


LOOKS: dict[str, Look] = {
    "classroom": Look(),
    "early-years": Look(
        smallest=10,
        list_sizes=(24, 22, 20, 18, 16, 14),
        overleaf_sizes=(11, 10),
        largest_side=80,
        shortest_line=22,
        lowercase=True,
        ruled=True,
        face="infant",
    ),
    "large-print": Look(sort=True, capitals=True, name_line=False).enlarged(),
    "newspaper": Look(
        list_sizes=(12, 11, 10, 9, 8),
        bold=True,
        sort=True,
        capitals=True,
        tick_boxes=False,
        name_line=False,
        masthead=True,
    ),
    "manuscript": Look(list_sizes=(11,), name_line=False, masthead=True),
}


INCH = 72.0
MILLIMETRE = INCH / 25.4


class Paper(NamedTuple):
    """A page's size in points."""

    width: float
    height: float

    @property
    def landscape(self) -> "Paper":
        return Paper(max(self), min(self))


_PAPERS = {
    "letter": Paper(8.5 * INCH, 11 * INCH),
    "legal": Paper(8.5 * INCH, 14 * INCH),
    "a3": Paper(297 * MILLIMETRE, 420 * MILLIMETRE),
    "a4": Paper(210 * MILLIMETRE, 297 * MILLIMETRE),
    "a5": Paper(148 * MILLIMETRE, 210 * MILLIMETRE),
}
_SHORTEST, _LONGEST = 4, 200  # Inches. PDF readers open nothing longer.
_UNITS = {
    "in": INCH,
    "inch": INCH,
    "inches": INCH,
    '"': INCH,
    "cm": 10 * MILLIMETRE,
    "mm": MILLIMETRE,
}
_LENGTH = rf"([0-9]+(?:\.[0-9]+)?) *({'|'.join(_UNITS)})?"


def parse_paper(name: str) -> Paper:
    """The paper with a name such as `a4`, or with a size such as `6x9` (inches) or `17x24cm`."""
    text = name.strip().lower() if isinstance(name, str) else ""
    if text in _PAPERS:
        return _PAPERS[text]
    if not (size := re.fullmatch(f"{_LENGTH} *[x×] *{_LENGTH}", text)):
        raise InputError(
            f"{name!r} is not a paper size. Use {', '.join(_PAPERS)}, or inches as in 6x9."
        )
    width = float(size[1]) * _UNITS[size[2] or size[4] or "in"]
    height = float(size[3]) * _UNITS[size[4] or size[2] or "in"]
    if min(width, height) < _SHORTEST * INCH or max(width, height) > _LONGEST * INCH:
        raise InputError(f"Paper {text}: make each side {_SHORTEST} to {_LONGEST} inches long.")
    return Paper(width, height)


DRAWN = (".pdf", ".svg", ".png")
_PRINTED = (*DRAWN, ".docx", ".html")
_SHOWN = (*_PRINTED, ".txt")


@dataclass(frozen=True, kw_only=True)
class PageStyle(Options):
    """The options of any page, in a book or alone."""

    look: LookName | None = option(
        None,
        "classroom: a worksheet. early-years: small letters in big ruled cells. large-print: bold, "
        "and 16 pt or more. newspaper: compact, and usual for a crossword or codeword. "
        "manuscript: for an editor, the filled grid and then each clue beside its answer.",
        formats=_SHOWN,
    )
    instructions: str | None = option(None, "Print this under the title.", "TEXT", formats=_SHOWN)
    caption: str | None = option(
        None, "Print this, such as a fun fact, under the puzzle.", "TEXT", formats=_SHOWN
    )
    sort: bool | None = option(None, "List the words in alphabetical order.", formats=_SHOWN)
    capitals: bool | None = option(None, "List the words in capitals.", formats=_SHOWN)
    word_list: bool = option(
        True, "List a word search's words, or only say how many there are.", formats=_SHOWN
    )
    word_bank: bool = option(
        False, "List the answers to the clues, in alphabetical order.", formats=_SHOWN
    )
    clues: bool = option(False, "List a word search's clues in place of its words.", formats=_SHOWN)
    starter_letters: int = option(
        0, "Fill in this many of a crossword's letters.", "N", most=1000, formats=_SHOWN
    )
    paper: str = option(
        "letter",
        "letter, a4, a5, a3, legal, inches as in 6x9, or 17x24cm.",
        "SIZE",
        formats=_PRINTED,
    )
    large_print: bool = option(False, "Set all text at 16 pt or more.", formats=_PRINTED)
    font: Readable | None = option(
        None, "Use this .ttf, .otf or .ttc font.", "FILE", reads="font", formats=DRAWN
    )


@dataclass(frozen=True, kw_only=True)
class Style(PageStyle):
    key: bool | None = option(
        None,
        "Show the answers, or leave them out. Unless told, a PDF has them on a page of their own, "
        "a web page has Reveal buttons, and the terminal shows them for every kind but a word "
        "search.",
        usual=True,
        formats=_SHOWN,
    )
    name_line: bool | None = option(
        None, "Print a line for the name and date, as a worksheet does.", formats=_PRINTED
    )
    per_page: Literal[1, 2] = option(
        1, "With 2, each sheet is half a page, to cut apart.", "1|2", formats=(".pdf", ".docx")
    )
    dpi: int = option(150, "Dots per inch of a PNG.", "N", least=10, most=1200, formats=(".png",))
    title: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_paper(self.paper)
        settings_of(PuzzleOptions)["title"].checked(self.title)
        if self.clues and not self.word_list:
            both = Fix("clues", True), " or ", Fix("word_list", False)
            raise InputError("Clues take the place of the word list. Use ", *both, ", not both.")

    def for_kind(self, kind: Kind) -> "Style":
        return replace(self, look=self.look or cast(LookName, kind.look))

    @cached_property
    def page(self) -> Paper:
        return parse_paper(self.paper)

    @cached_property
    def design(self) -> Look:
        """The look that was named, as the other options change it."""
        look = LOOKS[self.look or ("large-print" if self.large_print else "classroom")]
        asked = {name: getattr(self, name) for name in ("sort", "capitals", "name_line")}
        look = look._replace(**{name: x for name, x in asked.items() if x is not None})
        return look.enlarged() if self.large_print else look

    @property
    def smallest(self) -> float:
        """No text is set below this size, in points."""
        return self.design.smallest


PLAIN = Style()
