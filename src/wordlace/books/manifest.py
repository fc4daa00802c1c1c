"""Read a manifest, in TOML as people type it or JSON as it is saved, and the files it names."""

import json
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from wordlace.books import schema
from wordlace.books.recipes import MOST_PUZZLES, Recipe, file_of, only, recipes_of
from wordlace.books.schema import (
    FORMAT,
    BookOptions,
    CoverOptions,
    MatterOptions,
    Place,
    Table,
    given,
)
from wordlace.core.errors import InputError
from wordlace.core.faults import Faults
from wordlace.core.files import Readable, file_suffix, name_of, read_bytes, read_source, read_text
from wordlace.core.messages import Fix
from wordlace.core.options import settings_of
from wordlace.letters.alphabet import Alphabet
from wordlace.render.style import PageStyle, Style

LineOf = Callable[[Place], int | None]
_Options = TypeVar("_Options")

# Each pattern is tried on the faulty line, with tomllib's complaint on a second line.
_SLIPS = {
    r".*\nCannot (overwrite|declare)": "Give each key once, and head each puzzle with [[puzzles]].",
    r".*\\": "In a path, write / in place of \\.",
    r"\[": "A heading is one word, as in [cover] or [[puzzles]].",
    r"[\w -]+:": 'Put = after a key, as in title = "Birds".',
    r"\w+( \w+)+ *=": "Join the words of a key with _, as in large_print.",
    r"(?i).*= *(yes|no|on|off|true|false)\s*[#\n]": "Write true or false, in small letters.",
    r'[^"\n]*= *"[^"\n]*\n|.*\nUnterminated': (
        'End the text with a straight ". Text of several lines goes between """ and """.'
    ),
    r'[^"\n]*= *"[^"\n]*".*"': "Text that has quotes inside goes between ''' and '''.",
    "": 'Put text in straight quotes, as in title = "Birds".',
}


def is_manifest(path: Readable) -> bool:
    suffix = file_suffix(path)
    with suppress(InputError, ValueError, RecursionError, AttributeError):
        return suffix == ".toml" or (
            suffix == ".json" and json.loads(read_bytes(path)).get("format") == FORMAT
        )
    return False  # The reader of puzzle files will say what is wrong with it.


def read_document(path: Readable) -> tuple[Table, LineOf]:
    text = read_text(path) if file_suffix(path) == ".toml" else None
    try:
        document = json.loads(read_bytes(path)) if text is None else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _not_toml(str(error), text or "", name_of(path)) from None
    if (document.get("key"), document.get("keys_per_page")) == (False, 0):  # As once stored.
        document["keys_per_page"] = None
    return document, _line_finder(text or "")


def manifest_json(document: Table) -> bytes:
    """A line for each key, and one for each puzzle."""
    dumps = partial(json.dumps, default=str)  # TOML has dates.
    head = [f" {dumps(x)}: {dumps(y)}" for x, y in document.items() if x != "puzzles"]
    puzzles = ",\n  ".join(map(dumps, document["puzzles"]))
    return ("{\n" + ",\n".join([*head, f' "puzzles": [\n  {puzzles}\n ]']) + "\n}\n").encode()


def _not_toml(cause: str, text: str, source: str) -> InputError:
    found = re.search(r" \(at line (\d+), column \d+\)", cause)
    line = int(found[1]) if found else None
    typed = text.split("\n")[line - 1] if line else ""
    hint = next(x for slip, x in _SLIPS.items() if re.match(slip, f"{typed.strip()}\n{cause}"))
    cause = cause.removesuffix(found[0]) if found else cause[:100]
    return InputError(
        f"this is not TOML: {cause[:1].lower()}{cause[1:]}. {hint}", source=source, line=line
    )


def _line_finder(text: str) -> LineOf:
    """tomllib keeps no positions, so a second reading has each key's line in the key's name."""
    lines = text.split("\n")

    @cache
    def marked() -> Any:
        keys = re.compile(r"(?<![\w-])[A-Za-z][\w-]*+(?=\s*=)")
        with suppress(ValueError):
            return tomllib.loads(
                "\n".join(keys.sub(rf"\g<0>-{k}", x) for k, x in enumerate(lines, 1))
            )
        return {}

    def line_of(place: Place) -> int | None:
        node, line = marked(), None
        for step in place:
            if isinstance(node, list) and isinstance(step, int):
                node = node[step]
                continue
            names = {x.rpartition("-")[0]: x for x in node} if isinstance(node, dict) else {}
            if step in names and names[step].rpartition("-")[2].isdecimal():
                node, line = node[names[step]], int(names[step].rpartition("-")[2])
            elif isinstance(node, dict) and step in node:
                node = node[step]
            else:
                return line
        named = re.compile(rf"\W*{re.escape(str(place[-1]))}(?![\w-])").match
        return line or next((k for k, x in enumerate(lines, 1) if named(x)), None)

    return line_of


@dataclass(frozen=True)
class Manifest:
    document: Table
    options: BookOptions
    front: list[MatterOptions]
    back: list[MatterOptions]
    cover: CoverOptions
    recipes: list[Recipe]
    folder: Path | None
    faults: Faults
    """Those of its files. They are told with those of its puzzles, once all have been tried."""

    def style_of(self, keys: Table) -> Style:
        """That of a page with these keys of its own."""
        own = {x: y for x, y in keys.items() if x not in schema.OF_THE_WHOLE_BOOK}
        return Style(**{x: own.get(x, getattr(self.options, x)) for x in settings_of(PageStyle)})


def parse_manifest(
    document: Table, folder: Path | None = None, line_of: LineOf = lambda _: None
) -> Manifest:
    """Paths are relative to the folder. With no folder, any path is refused."""
    if faults := [schema.message_of(x, line_of(at)) for at, x in schema.faults_of(document)]:
        raise InputError.of(faults)
    document, defaults = given(document), given(document.get("defaults"))
    lifted = {x: defaults.pop(x) for x in schema.OF_THE_WHOLE_BOOK if x in defaults}
    options = _options(BookOptions, lifted | document, folder)
    cover = _options(CoverOptions, document.get("cover"), folder)
    shared, kept, recipes = only(document, Alphabet) | defaults, Faults(), list[Recipe]()
    # A default topic or passage is for the puzzles that have no words of their own.
    wordless = {x: y for x, y in shared.items() if x not in schema.SOURCES_OF_WORDS}
    for number, entry in enumerate(map(given, document.get("puzzles", [])), 1):
        keys = (shared if schema.SOURCES_OF_WORDS.isdisjoint(entry) else wordless) | entry
        with kept.gathered(source := f"Puzzle {number}"):
            recipes += islice(recipes_of(keys, source, folder, kept), MOST_PUZZLES + 1)
        if len(recipes) > MOST_PUZZLES:
            raise InputError(f"A book may have {MOST_PUZZLES:,} puzzles at most. Make several.")
    _refuse_idle_defaults(defaults, recipes)
    front, back = ([_matter(x, folder) for x in document.get(key, [])] for key in ("front", "back"))
    return Manifest(document, options, front, back, cover, recipes, folder, kept)


def _options(options: type[_Options], table: Table | None, folder: Path | None) -> _Options:
    """Its font or picture is read once, here."""
    keys = only(given(table), options)
    files = {x: read_source(file_of(keys[x], folder)) for x in ("font", "picture") if x in keys}
    return options(**keys | files)


def _matter(table: Table, folder: Path | None) -> MatterOptions:
    if table.get("file") is not None:
        table = {**table, "text": read_text(file_of(table["file"], folder))}
    return _options(MatterOptions, table, folder)


def _refuse_idle_defaults(defaults: Table, recipes: list[Recipe]) -> None:
    """A default need not suit every kind in a book, but must suit one."""
    kind = defaults.get("kind", "wordsearch")
    used = {kind, *(recipe.keys.get("kind", kind) for recipe in recipes)}
    for key in schema.keys_of_other_kinds(defaults, used):
        value = False if defaults[key] is False else None
        raise InputError(Fix(key, value), " does not go with ", Fix("kind", kind), ".")
