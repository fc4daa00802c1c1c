"""From an entry of a manifest to its recipes, and from a recipe to its puzzle."""

import base64
import hashlib
import json
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from wordlace.books.schema import OF_THE_WHOLE_BOOK, Table, default_keys, kind_keys
from wordlace.core.errors import InputError
from wordlace.core.faults import Faults
from wordlace.core.files import Readable, Source, file_suffix, name_of, read_bytes
from wordlace.core.messages import Fix, some_of
from wordlace.core.options import Setting, settings_of
from wordlace.core.run import note
from wordlace.formats import workbooks
from wordlace.formats.list_rules import NUMBER, ListLayout, as_number, named, role_of
from wordlace.formats.option_files import READERS, SEVERAL
from wordlace.formats.puzzle_file import puzzle_in, read_puzzle
from wordlace.formats.word_lists import read_word_lists
from wordlace.letters import Alphabet, Word
from wordlace.letters.word import as_word, listed
from wordlace.lexicon.headwords import variety_of
from wordlace.lexicon.topic import topic_named
from wordlace.puzzles.builders import BUILDERS
from wordlace.puzzles.building import LEVEL_DIRECTIONS, LEVELS, Level
from wordlace.puzzles.check import check_printable
from wordlace.puzzles.kinds import Presentation, kind_named, kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.wordsearch.masks import FIGURES
from wordlace.render.style import Style
from wordlace.render.terminal import printable

MOST_PUZZLES = 10_000

_HEADINGS = {
    **dict.fromkeys(["fun_fact", "fact", "did_you_know", "trivia"], "caption"),
    "shape": "mask",
    "difficulty": "level",
    "type": "kind",
    "hidden_message": "message",
}
_NUMBER = re.compile(r"(?i)(puzzle|list|no\.?)? ?#?\d{1,3}\.?")


class Recipe(NamedTuple):
    source: str
    """What messages call it."""
    keys: Table
    """Its own and the book's defaults."""
    words: Sequence[Word] = ()
    puzzle: Puzzle | None = None
    copy: int = 0
    """Its number among the puzzles of one list."""
    file: Readable | None = None
    """Where its words or its puzzle were read."""

    @property
    def kind(self) -> str:
        return self.puzzle.kind if self.puzzle else self.keys.get("kind", "wordsearch")

    @property
    def is_built_in(self) -> bool:
        """Whether the author brings none of its words."""
        own = {"dictionary", "clue_list", "passage"} & self.keys.keys()
        return not (self.puzzle or self.words or own)

    @property
    def is_filled(self) -> bool:
        """Whether its words come from a dictionary."""
        return self.kind in BUILDERS and "dictionary" in kind_keys(self.kind)


def recipes_of(keys: Table, source: str, folder: Path | None, faults: Faults) -> Iterator[Recipe]:
    """One entry may name a folder, or a file of many lists."""
    if keys.get("per_list", 1) > MOST_PUZZLES:
        raise InputError(Fix("per_list"), f" may be {MOST_PUZZLES:,} at most.")
    if "puzzle" in keys:
        given, words = keys["puzzle"], _typed_words(keys)
        yield Recipe(source, keys, words, given if isinstance(given, Puzzle) else puzzle_in(given))
    elif "list" in keys or "file" in keys:
        for file in files_in(file_of(keys.get("list", keys.get("file")), folder)):
            with faults.gathered(name_of(file)):
                recipes = list(islice(_in_file(file, keys, folder), MOST_PUZZLES + 1))
                yield from (recipe._replace(file=file) for recipe in recipes)
    else:
        yield from _copies(Recipe(source, keys, _typed_words(keys)))


def _typed_words(keys: Table) -> list[Word]:
    words = keys.get("words", [])
    if isinstance(words, str):
        raise InputError('words must be a list, as in ["owl", "wren"]. For a file, use list.')
    return [as_word(word) for word in listed(words)]


def _in_file(file: Readable, keys: Table, folder: Path | None) -> Iterator[Recipe]:
    if file_suffix(file) in PUZZLE_SUFFIXES:
        clues = (keys := dict(keys)).pop("clue_list", None)
        clue_list: Any = clues and _loaded(clues, "clues", keys.get("encoding"), folder)
        yield Recipe(name_of(file), keys, puzzle=read_puzzle(file, clue_list=clue_list))
        return
    layout = ListLayout(**only(keys, ListLayout))
    lists = read_word_lists(file, layout, keys.get("column"), keys.get("language"))
    for name, words in lists.items():
        title = title_of(file) if re.fullmatch(r"(Sheet ?\d+)?", name) else name
        if len(lists) == 1:
            title = keys.get("title", title)
        cells, themes = dict(words.options), [x for x in words.options if role_of(x) == "list"]
        if themes and _NUMBER.fullmatch(name):  # One column counts the lists, and one names them.
            title = cells.pop(min(themes, key=named))
        own = {**keys, "title": title, **_from_columns(cells, folder)}
        yield from _copies(
            Recipe(f"{name_of(file)}, {name}" if name else name_of(file), own, words)
        )


def _copies(recipe: Recipe) -> Iterator[Recipe]:
    return (recipe._replace(copy=k) for k in range(recipe.keys.get("per_list", 1)))


def _from_columns(cells: dict[str, str], folder: Path | None) -> dict[str, Any]:
    """The options that a spreadsheet's further columns give to one list.

    A column may be there for another purpose, as a level of A1 is, so a misfit is only noted.
    """
    keys: dict[str, Any] = {}
    for heading, text in cells.items():
        key = re.sub(r"\W+", "_", heading.lower()).strip("_")
        key = _HEADINGS.get(key, key)
        if not (setting := default_keys().get(key)) or key in (*OF_THE_WHOLE_BOOK, "per_list"):
            note(f"skipped the column {heading!r}, which is no option of a puzzle.")
            continue
        try:
            keys[key] = _from_cell(text, setting, folder)
        except InputError as error:
            note(f"skipped {some_of([text])} in the column {heading!r}: {error}")
    return keys


def _from_cell(text: str, setting: Setting, folder: Path | None) -> object:
    is_decimal = setting.kind is float and re.fullmatch(NUMBER, text)
    setting.checked(value := as_number(text) if is_decimal else setting.from_text(text))
    if setting.reads and text.lower() not in FIGURES:
        read_bytes(file_of(text, folder))
    return value


def make_puzzle(
    recipe: Recipe,
    seed: int,
    folder: Path | None = None,
    attempt: int = 0,
    avoid: Sequence[str] = (),
) -> Puzzle:
    """The grid depends only on these. A later `attempt` gives another."""
    keys = recipe.keys
    if recipe.puzzle:
        check_printable(recipe.puzzle)
        return replace(recipe.puzzle, title=keys.get("title") or recipe.puzzle.title)
    builder = BUILDERS[recipe.kind]()
    build = (builder.build_one_of_many if attempt else None) or builder.build
    options = options_of(recipe, folder)
    if avoid:
        options["avoid"] = [*listed(options.get("avoid", ())), *avoid]
    if "seed" not in keys or recipe.copy or attempt:
        told = [keys.get("seed", seed), recipe.kind, recipe.copy, [x.text for x in recipe.words]]
        told += [attempt] if attempt else []
        options["seed"] = int.from_bytes(hashlib.sha256(json.dumps(told).encode()).digest()[:4])
    return build(recipe.words, alphabet=Alphabet(**only(keys, Alphabet)), **options)


def options_of(recipe: Recipe, folder: Path | None) -> dict[str, Any]:
    """The keywords for its kind's builder, with the files that they name read."""
    keys = dict(recipe.keys)
    if re.fullmatch(r"\d{1,9}", str(keys.get("size"))):  # A flag or a cell gives it as text.
        keys["size"] = int(keys["size"])
    return {
        setting.name: _loaded(keys[key], setting.reads, keys.get("encoding"), folder)
        for key, setting in kind_keys(keys.get("kind", "wordsearch")).items()
        if key in keys
    }


def _loaded(value: Any, reads: str | None, encoding: str | None, folder: Path | None) -> object:
    """A figure's name, a picture in lines of text and a list of words stand for themselves."""
    if reads is None or (isinstance(value, str) and ("\n" in value or value.lower() in FIGURES)):
        return value
    if reads not in SEVERAL:
        return READERS[reads](file_of(value, folder), encoding)
    values = value if isinstance(value, list | tuple) and not isinstance(value, Source) else None
    if values is not None and all(isinstance(x, str) for x in values):
        return values
    return READERS[reads]([file_of(x, folder) for x in values or [value]], encoding)


def only(keys: Table, options: type) -> dict[str, Any]:
    return {name: keys[name] for name in settings_of(options) if name in keys}


PUZZLE_SUFFIXES = (".json", ".puz", ".ipuz", ".jpz", ".xd")
_SUFFIXES = (".txt", ".csv", ".tsv", *workbooks.SUFFIXES, *PUZZLE_SUFFIXES)


def file_of(value: object, folder: Path | None) -> Readable:
    """Text is a path from the folder. With no folder, a manifest can name no file at all."""
    match value:
        case Source() | os.PathLike():  # These come from Python, never from a file.
            return "-" if value == Path("-") else value
        case str() if folder is None:
            raise InputError(f"{value[:60]!r} names a file. Put its contents in the book instead.")
        case str() if folder:
            return folder / value.replace("\\", "/")
        case {"name": str(name), "base64": str(data)}:
            try:
                return Source(name, base64.b64decode(data, validate=True))
            except ValueError:
                raise InputError("the copy inside the book is damaged.", source=name) from None
    raise InputError(f"this is a {type(value).__name__}, where a puzzle or a file's name belongs.")


def inlined(file: Readable) -> dict[str, str]:
    return {
        "name": PurePath(name_of(file)).name,
        "base64": base64.b64encode(read_bytes(file)).decode(),
    }


def files_in(file: Readable) -> list[Readable]:
    """The file or, for a folder, its lists and puzzles as a file manager orders them."""
    if not (isinstance(file, os.PathLike) and os.path.isdir(file)):  # noqa: PTH112 (never raises)
        return [file]
    try:
        shown = [x for x in Path(file).iterdir() if not x.name.startswith((".", "~$"))]
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}.", source=name_of(file)) from None
    wanted = [x for x in shown if x.suffix.lower() in _SUFFIXES and not x.is_dir()]
    if not wanted:
        raise InputError(f"this folder has no {', '.join(_SUFFIXES)} file.", source=name_of(file))
    others = set(shown) - set(wanted)
    if skipped := sorted(x.name for x in others if x.suffix not in (".pdf", ".toml")):
        cause = f"only {', '.join(_SUFFIXES)} files are read."
        note(f"skipped {some_of(skipped)}: {cause}", source=name_of(file))
    return [*sorted(wanted, key=_natural_order)]


def _natural_order(path: Path) -> tuple[str, str]:
    """2 comes before 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), path.name.casefold()), path.name


def title_of(file: Readable) -> str | None:
    """`03_farm-animals.txt` is Farm animals. Standard input has no title."""
    stem = printable(PurePath(name_of(file)).stem) if file != "-" else ""
    words = re.sub(r"^[0-9]{1,3}[-_.] *(?=[^0-9])", "", stem).replace("_", " ")
    words = words if " " in stem else words.replace("-", " ")
    return words[:1].upper() + words[1:] or None


# Levels. A word search's is the ways that its words run, and a codeword's is how many letters are
# given. For the other kinds it is their size.

_STARTERS = (6, 4, 2)
_CROSSWORD_SIDES = (11, 13, 15)
_WORDS = (12, 16, 20)
_TIGHT = 1500
_LARGE_PRINT_SIDE, _TIGHT_SIDE = 15, 11  # With these, two keys in large print fit a page.
# By how much a page holds, as its area over the square of its smallest type: the words of a
# word search, the words of a crisscross, and the side of a crossword, at each level.
_BY_CAPACITY = {
    8000: ((14, 20, 24), _WORDS, _CROSSWORD_SIDES),
    4000: ((12, 16, 18), (10, 13, 16), (9, 11, 13)),
    _TIGHT: ((12, 16, 18), (8, 9, 10), (9, 11, 11)),
    0: ((8, 9, 10), (6, 6, 6), (7, 7, 9)),
}


def with_presets(recipe: Recipe, style: Style) -> Recipe:
    """A recipe of built-in words, suited to its level and its page. Its own keys hold."""
    keys, capacity = recipe.keys, style.page.width * style.page.height / style.smallest**2
    hidden, crossed, sides = next(x for least, x in _BY_CAPACITY.items() if capacity >= least)
    step, is_tight = LEVELS.index(keys.get("level", "medium")), capacity < _TIGHT
    presets: dict[str, int] = {}
    match kind_named(recipe.kind).presentation:
        case Presentation.SEARCH:
            presets["pick"] = hidden[step]
            if style.design.large_print and not keys.keys() & {"pick", "mask", "message"}:
                presets["size"] = _TIGHT_SIDE if is_tight else _LARGE_PRINT_SIDE
        case Presentation.CODE:
            if is_tight:
                presets["size"] = _TIGHT_SIDE
            if "level" in keys:
                presets["starters"] = _STARTERS[step]
        case Presentation.NEWSPAPER:
            if "pattern" not in keys:
                presets["size"] = sides[step if "level" in keys else -1]
        case _:
            presets["pick"] = crossed[step]
    if "pick" in presets and "topic" in keys:
        words = topic_named(keys["topic"]).words(variety_of(keys.get("language")))
        presets["pick"] = min(presets["pick"], len(words))
    return recipe._replace(keys={**presets, **keys})


def level_of(puzzle: Puzzle, stated: Level | None) -> Level:
    """The author's word holds, except where the directions of a word search say otherwise."""
    presentation, ways = kind_of(puzzle).presentation, set(puzzle.directions)
    if presentation is Presentation.SEARCH and ways:
        return next(level for level in LEVELS if ways.issubset(LEVEL_DIRECTIONS[level]))
    if stated:
        return stated
    if presentation is Presentation.CODE:
        given = len({letter for cell, letter in puzzle.grid.items() if cell in puzzle.givens})
        return LEVELS[sum(given < x for x in _STARTERS[:2])]
    if presentation is Presentation.NEWSPAPER:
        return LEVELS[sum(puzzle.grid.width > x for x in _CROSSWORD_SIDES[:2])]
    return LEVELS[sum(len(puzzle.entries) > x for x in _WORDS[:2])]
