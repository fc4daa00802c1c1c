"""The keys of a manifest, and what each may hold. Most are the options of kinds and of pages."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal

from wordlace.books.press import Stock
from wordlace.core.errors import InputError
from wordlace.core.files import Readable, Source
from wordlace.core.messages import Message, MessagePart
from wordlace.core.options import Options, Setting, is_text, option, settings_of
from wordlace.formats.list_rules import ListLayout
from wordlace.letters import Alphabet
from wordlace.puzzles.builders import BUILDERS
from wordlace.render.style import PageStyle

FORMAT, VERSION = "wordlace-book", 1

Table = Mapping[str, Any]
Cause = str | tuple[MessagePart, ...]
Keys = dict[str, Setting | None]
"""The keys of one table. Those with no setting are checked where they are read."""


@dataclass(frozen=True, kw_only=True)
class BookOptions(PageStyle):
    title: str = option("Puzzles", "For the title page and the cover.", "TEXT")
    subtitle: str | None = option(None, "For the title page and the cover.", "TEXT")
    author: str | None = option(None, "For the title page and the cover.", "TEXT")
    copyright: str | None = option(None, "The text of the copyright page, in Markdown.", "TEXT")
    contents: bool = option(False, "Add a contents page.")
    how_to_play: bool = option(False, "Explain each kind of puzzle at the front, in English.")
    key: bool = option(True, "Put the answers at the back, or leave them out.")
    keys_per_page: Literal[1, 2, 4, 6] | None = option(None, "Unless told, up to four.")
    stock: Stock = option("white", "The paper that KDP prints on, which sets the spine's width.")
    seed: int | None = option(None, "The same seed and words give the same grids.", "N")


@dataclass(frozen=True, kw_only=True)
class CoverOptions(Options):
    color: str = option("#1f4e79", "A name such as teal, or #rrggbb.")
    design: Literal["bold", "tiles", "letters", "classic", "banded", "art", "wrap"] | None = option(
        None,
        "banded sets the title over your picture. art is your picture alone on the front, and wrap "
        "is your picture alone all around. Unless told, bold, or banded with a picture.",
    )
    picture: Readable | None = option(None, "Your own art or photograph.", reads="picture")
    text: str | None = option(None, "For the back, in Markdown.")


@dataclass(frozen=True, kw_only=True)
class MatterOptions(Options):
    heading: str | None = option(None, "With none, the text is set like a dedication.")
    text: str = option("", "In Markdown.")
    picture: Readable | None = option(None, "It stands above the text.", reads="picture")


@dataclass(frozen=True, kw_only=True)
class RecipeOptions(Options):
    kind: str = option("wordsearch", "What to make of each word list.")
    column: str | None = option(
        None, "The column that names each puzzle, if it is not headed puzzle or theme.", "NAME"
    )
    per_list: int = option(1, "Make this many puzzles of each list.", "N", least=1)
    section: str | None = option(None, "Start a section with this name, after a divider.", "NAME")
    picture: Readable | None = option(
        None, "Print this picture beside the puzzle's title.", "FILE", reads="picture"
    )


_FILES = (os.PathLike, Source, dict, list, tuple)
"""Besides a name, what may stand for a file or for its contents."""
ORIGINS = ("list", "words", "file", "puzzle")
OF_THE_WHOLE_BOOK = ("paper", "font")
BOOK_KEYS: Keys = {
    **settings_of(BookOptions),
    **settings_of(Alphabet),
    **dict.fromkeys(
        ["format", "version", "defaults", "front", "back", "cover", "puzzles", "studio"]
    ),
}
COVER_KEYS: Keys = {**settings_of(CoverOptions)}
MATTER_KEYS: Keys = {**settings_of(MatterOptions), "file": None}


@cache
def kind_keys(kind: str) -> dict[str, Setting]:
    """A kind's options by key. In a manifest, `words` are the puzzle's own."""
    options = BUILDERS[kind]().options
    return {"dictionary" if x == "words" else x: y for x, y in settings_of(options).items()}


@cache
def default_keys() -> Keys:
    # Of two kinds with one key, the earlier says what it may hold: a size may be "12x15".
    kinds = reversed(BUILDERS)
    keys: Keys = {x: y for kind in kinds for x, y in kind_keys(kind).items()}
    for options in PageStyle, Alphabet, ListLayout, RecipeOptions:
        keys |= settings_of(options)
    return keys | {"kind": settings_of(RecipeOptions)["kind"]._replace(choices=(*BUILDERS,))}


def puzzle_keys() -> Keys:
    return default_keys() | dict.fromkeys([*ORIGINS, "studio"])


def key_faults(table: Table, keys: Keys) -> Iterator[tuple[str, Cause]]:
    """Each key that is unknown or holds the wrong thing, with the cause."""
    for key, value in table.items():
        if key not in keys:
            yield key, _unknown(str(key), keys)
        elif (setting := keys[key]) and value is not None:
            if setting.reads and not (is_text(value) or isinstance(value, _FILES)):
                yield key, f"{key} must be a file's name, not {repr(value)[:60]}."
            try:
                setting._replace(name=key).checked(value)
            except InputError as error:
                yield key, error.messages[0].parts


def _unknown(key: str, keys: Keys) -> str:
    is_slip = key == "puzzle"  # For puzzles.
    if key in puzzle_keys() and "puzzles" in keys and not is_slip:
        return f"{key} is a key of a puzzle. Put it under [defaults] or [[puzzles]]."
    if key in BOOK_KEYS and "puzzles" not in keys:
        return f"{key} is a key of the book. Put it above the first [heading]."
    [nearest] = get_close_matches(key.lower(), keys, n=1, cutoff=0)
    return f"there is no key {key[:60]!r}. The nearest is {nearest}."


def message_of(cause: Cause, line: int | None = None) -> Message:
    return Message((cause,) if isinstance(cause, str) else cause, line=line)
