"""The keys of a manifest, what each may hold, and the faults of a document that breaks the rules.

Most keys are the options of kinds and of pages.
"""

import os
from collections.abc import Iterator, Mapping, Sequence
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
_DEEPEST, _MOST_DIGITS = 100, 4300
_TOO_LARGE = 10**_MOST_DIGITS

Table = Mapping[str, Any]
Place = Sequence[str | int]
"""The keys and positions that lead to a value."""
Cause = str | tuple[MessagePart, ...]
Keys = Mapping[str, Setting | None]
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
SOURCES_OF_WORDS = {*ORIGINS, "topic", "passage"}
OF_THE_WHOLE_BOOK = ("paper", "font")
_PARTS = ("format", "version", "defaults", "front", "back", "cover", "puzzles", "studio")
BOOK_KEYS: Keys = settings_of(BookOptions) | settings_of(Alphabet) | dict.fromkeys(_PARTS)
COVER_KEYS: Keys = settings_of(CoverOptions)
MATTER_KEYS: Keys = settings_of(MatterOptions) | {"file": None}


@cache
def kind_keys(kind: str) -> dict[str, Setting]:
    """A kind's options by key. In a manifest, `words` are the puzzle's own."""
    options = BUILDERS[kind]().options
    return {"dictionary" if x == "words" else x: y for x, y in settings_of(options).items()}


@cache
def default_keys() -> dict[str, Setting]:
    keys = dict(settings_of(RecipeOptions))
    keys["kind"] = keys["kind"]._replace(choices=tuple(BUILDERS))
    for kind in BUILDERS:
        for key, setting in kind_keys(kind).items():
            # Of two kinds with one key, the earlier says what it may hold: a size may be "12x15".
            keys.setdefault(key, setting._replace(name=key))
    return keys | settings_of(Alphabet) | settings_of(ListLayout) | settings_of(PageStyle)


def puzzle_keys() -> Keys:
    return default_keys() | dict.fromkeys([*ORIGINS, "studio"])


def given(table: Table | None) -> dict[str, Any]:
    """In JSON, null stands for a key that is left out."""
    return {key: value for key, value in (table or {}).items() if value is not None}


def keys_of_other_kinds(table: Table, kinds: set[str]) -> list[str]:
    having = {x: {kind for kind in BUILDERS if x in kind_keys(kind)} for x in table}
    having.pop("level", None)  # In a book, every kind has one.
    return [key for key, found in having.items() if found and not found & kinds]


def faults_of(document: object) -> Iterator[tuple[Place, Cause]]:
    if not isinstance(document, Mapping) or document.get("format", FORMAT) != FORMAT:
        yield ["format"], "this is not a wordlace book."
    elif excess := [([x], cause) for x, y in document.items() if (cause := _excess(y))]:
        yield from excess
    elif (version := document.get("version", VERSION)) != VERSION:
        cause = f"this book has the newer version {repr(version)[:20]}."
        yield ["version"], f"{cause} Upgrade wordlace to read it."
    else:
        yield from _faults_in_tables(given(document))


def _excess(value: object) -> str | None:
    """TOML can hold what Python can neither quote in a message nor save as JSON."""
    level = [value]
    for _ in range(_DEEPEST):
        if any(isinstance(x, int) and abs(x) >= _TOO_LARGE for x in level):
            return f"a number may have {_MOST_DIGITS:,} digits at most."
        nests = (x for x in level if isinstance(x, dict | list))
        level = [y for x in nests for y in (x.values() if isinstance(x, dict) else x)]
    return f"tables and lists may be nested {_DEEPEST} deep at most." if level else None


def _faults_in_tables(document: Table) -> Iterator[tuple[Place, Cause]]:
    defaults = document.get("defaults", {})
    yield from _table_faults([], document, BOOK_KEYS)
    yield from _table_faults(["defaults"], defaults, default_keys())
    yield from _table_faults(["cover"], document.get("cover", {}), COVER_KEYS)
    for name, keys in ("front", MATTER_KEYS), ("back", MATTER_KEYS), ("puzzles", puzzle_keys()):
        if not isinstance(tables := document.get(name, []), list):
            yield [name], f"{name} must be a list of tables. Head each with [[{name}]]."
            continue
        for k, table in enumerate(tables):
            if faults := list(_table_faults([name, k], table, keys)):
                yield from faults
            elif name == "puzzles":
                causes = _entry_faults(
                    given(table), defaults if isinstance(defaults, Mapping) else {}
                )
                yield from (((name, k, key), cause) for key, cause in causes)
            elif table.get("text") and table.get("file"):
                yield [name, k, "file"], "give text or file, not both."


def _table_faults(place: Place, table: object, keys: Keys) -> Iterator[tuple[Place, Cause]]:
    if isinstance(table, Mapping):
        yield from (([*place, key], cause) for key, cause in key_faults(table, keys))
    else:
        yield place[:1], f"{place[0]} must hold keys and values, as under [{place[0]}]."


def _entry_faults(entry: Table, defaults: Table) -> Iterator[tuple[str, str]]:
    origins = [key for key in ORIGINS if key in entry]
    if len(origins) > 1 and origins != ["words", "puzzle"]:
        yield origins[1], f"a puzzle takes {origins[0]} or {origins[1]}, not both."
    for key in entry.keys() & OF_THE_WHOLE_BOOK:
        yield key, f"{key} is the same for the whole book. Put it at the top."
    kind = entry.get("kind") or defaults.get("kind") or "wordsearch"
    if "puzzle" in entry or not isinstance(kind, str) or kind not in BUILDERS:
        return
    if SOURCES_OF_WORDS.isdisjoint({*entry, *defaults}) and BUILDERS[kind]().needs_words:
        first = next(iter(entry), "puzzles")
        yield first, "this puzzle has no words. Give it topic, list, words or file."
    for key in keys_of_other_kinds(entry, {kind}):
        if (key, origins) != ("clue_list", ["file"]):  # Any saved puzzle may be given clues.
            yield key, f"{key} is not an option of a {kind}."


def key_faults(table: Table, keys: Keys) -> Iterator[tuple[str, Cause]]:
    """Each key that is unknown or holds the wrong thing, with the cause."""
    for key, value in table.items():
        if key not in keys:
            yield key, _unknown(str(key), keys)
        elif (setting := keys[key]) and value is not None:
            if setting.reads and not (is_text(value) or isinstance(value, _FILES)):
                yield key, f"{key} must be a file's name, not {repr(value)[:60]}."
            try:
                setting.checked(value)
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
