"""What one request may ask of the studio. The command and the library go further."""

import io
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

from wordlace.books.manifest import Manifest, parse_manifest
from wordlace.books.recipes import Recipe, options_of
from wordlace.books.schema import Table
from wordlace.core.errors import InputError
from wordlace.core.files import Source
from wordlace.core.options import is_whole
from wordlace.letters import Alphabet
from wordlace.puzzles.building import Size, parse_size
from wordlace.puzzles.fill.pattern import Pattern
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.wordsearch.masks import DrawnMask, parse_mask

MIB = 2**20

LARGEST_UPLOAD = 24 * MIB
LARGEST_TEXT_LIST = 2 * MIB  # A hundred bytes for each row of the longest list.
LARGEST_BOOK_LIST = 4 * MIB
LARGEST_WORKBOOK = 16 * MIB  # Unpacked, and without its pictures.
LARGEST_REQUEST = 40 * MIB  # An upload grows by a third in base64, and has a project beside it.
UPLOAD_SECONDS = 60
JOB_SECONDS = 180
MOST_JOBS = 48

LONGEST_PUZZLE_SIDE = 100
LONGEST_CROSSWORD_SIDE = 31
LONGEST_SEARCHED_SIDE = 200
LONGEST_CELL = 100
MOST_LIST_ROWS = 20_000
MOST_TABLE_ROWS = 200
MOST_SCORED_WORDS = 1_500_000
MOST_PLACED_WORDS = 1_000
MOST_PUPILS = 200
MOST_BOOK_PUZZLES = 800


def check_count(count: int, most: int, things: str, advice: str) -> None:
    if count > most:
        raise InputError(f"The studio takes up to {most:,} {things}, not {count:,}. {advice}")


def check_list(source: Source, most: int = LARGEST_TEXT_LIST) -> None:
    """Refuse a file by its size, before any time goes on reading it."""
    size = len(source.data)
    if source.data.startswith((b"PK", b"\xd0\xcf")):  # A workbook or a Word file.
        most = LARGEST_WORKBOOK
        with suppress(BadZipFile, ValueError, NotImplementedError):
            parts = ZipFile(io.BytesIO(source.data)).infolist()
            size = sum(x.file_size for x in parts if x.filename.endswith((".xml", ".bin")))
    if size > most:
        raise InputError(
            f"the studio takes a list of up to {most // MIB} MiB, and this holds more. "
            "Shorten it, or use the wordlace command.",
            source=source.name,
        )


def check_sides(width: int, height: int, longest: int) -> None:
    if max(width, height) > longest:
        raise InputError(
            f"The studio takes grids up to {longest}x{longest} here, not {width}x{height}."
        )


def manifest_of(document: Table) -> Manifest:
    _check_book(_most_copies(document))
    manifest = parse_manifest(document)
    manifest.faults.report()
    _check_book(len(manifest.recipes))
    for recipe in manifest.recipes:
        _check_recipe(recipe)
    return manifest


def check_puzzle(puzzle: Puzzle) -> None:
    check_sides(puzzle.grid.width, puzzle.grid.height, LONGEST_PUZZLE_SIDE)


def _check_book(puzzles: int) -> None:
    advice = "Split it, or use the wordlace command."
    check_count(puzzles, MOST_BOOK_PUZZLES, "puzzles in a book", advice)


def _most_copies(document: Table) -> int:
    """The puzzles that it asks for before any file is read. A malformed one is told of later."""
    with suppress(AttributeError, KeyError, TypeError):
        usual = (document.get("defaults") or {}).get("per_list", 1)
        asked = (entry.get("per_list") or usual for entry in document["puzzles"])
        return sum(count if is_whole(count) else 1 for count in asked)
    return 0


def _check_recipe(recipe: Recipe) -> None:
    if recipe.puzzle:
        check_puzzle(recipe.puzzle)
        return
    keys, longest = recipe.keys, LONGEST_PUZZLE_SIDE
    placed = min(len(recipe.words), keys.get("pick", len(recipe.words)))
    check_count(placed, MOST_PLACED_WORDS, "words in a puzzle", "Use fewer.")
    for text in (word.text for word in recipe.words if len(word.text) > longest):
        if len(Alphabet().spell(text)) > longest:
            raise InputError(f"{text[:20]!r}... is too long. The studio takes {longest} letters.")
    for size in map(parse_size, [keys.get("size"), keys.get("max_size")]):
        if isinstance(size, Size):
            check_sides(*size, longest)
    drawn = {x: keys[x] for x in ("kind", "encoding", "mask", "pattern") if x in keys}
    options = options_of(recipe._replace(keys=drawn), None)
    mask = parse_mask(options.get("mask"))
    if isinstance(mask, DrawnMask) and not mask.any_size and "size" not in keys:
        check_sides(*mask.size, longest)
    if "pattern" in options:
        pattern = Pattern.of(options["pattern"], "#", ".", Alphabet())
        check_sides(pattern.width, pattern.height, LONGEST_CROSSWORD_SIDE)
