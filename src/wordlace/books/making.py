"""From a manifest, or from puzzles and lists, to a book and its files."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

from wordlace.books import schema
from wordlace.books.binding import Binder, Interior, proof_pages
from wordlace.books.jacket import jacket_page
from wordlace.books.manifest import (
    Manifest,
    is_manifest,
    manifest_json,
    parse_manifest,
    read_document,
)
from wordlace.books.press import Pixels
from wordlace.books.recipes import Recipe, file_of, inlined, options_of
from wordlace.books.schema import BookOptions, Table
from wordlace.books.variety import made_puzzles
from wordlace.core.errors import InputError
from wordlace.core.files import FilePath, Source, keep_apart, name_of, paths_in, write_together
from wordlace.core.messages import Fix, Message, some_of
from wordlace.core.options import keywords, settings_of
from wordlace.core.run import Run, about, note
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.puzzle_file import puzzle_document
from wordlace.puzzles.building import choose_seed
from wordlace.puzzles.clues import has_number
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.drawing import Page
from wordlace.render.saving import spare_written_clues, suffix_of

Puzzles = Iterable[Puzzle | FilePath | Source] | Table | FilePath | Source

MOST_BLANK = 0.25  # The share of its clues that a printed puzzle may lack. A theme may want a few.


@dataclass(frozen=True, kw_only=True)
class BookKeywords(BookOptions):
    defaults: Table | None = None
    cover: FilePath | None = None
    proof: FilePath | None = None
    timeout: float | None = None


@dataclass(frozen=True)
class Book:
    manifest: Manifest
    seed: int | None
    """What its new puzzles were made from, if it has any."""
    puzzles: list[Puzzle]
    interior: Interior

    def pdf(self, *, for_printer: bool = False) -> bytes:
        if unclued := list(self.unclued(MOST_BLANK)):
            raise InputError.of(unclued)
        options = self.manifest.options
        seed = None if options.key is False else self.seed  # It would give the answers away.
        about = None if for_printer else (options.title, options.author, seed)
        return self._pdf(self.interior.pages, about)

    def unclued(self, allowed: float = 0) -> Iterator[Message]:
        """Each puzzle with more than this share of its clues blank, and no word bank."""
        for recipe, puzzle in zip(self.manifest.recipes, self.puzzles, strict=True):
            bare = [x.text for x in puzzle.entries if has_number(puzzle, x) and not x.clue]
            has_bank = recipe.keys.get("word_bank", self.manifest.options.word_bank)
            if len(bare) > allowed * len(puzzle.entries) and not has_bank:
                cause = f"it has no clue for {some_of(bare)}. Bring clues with "
                way_out = Fix("clue_list"), ", or list its words with ", Fix("word_bank", True)
                yield Message((cause, *way_out, "."), recipe.source)

    def cover(self, pixels: Pixels | None = None) -> Page:
        return jacket_page(self.manifest, self.interior, self.puzzles, pixels)

    def cover_pdf(self) -> bytes:
        return self._pdf([self.cover()], None)

    def proof_pdf(self) -> bytes:
        pages = proof_pages(self.manifest, self.puzzles, self.interior)
        return self._pdf(pages, (self.manifest.options.title, None, None))

    def _pdf(
        self, pages: Sequence[Page], about: tuple[str | None, str | None, int | None] | None
    ) -> bytes:
        from wordlace.render.pdf import About, pdf_bytes  # fpdf2 is slow to load.

        return pdf_bytes(pages, self.interior.typesetter, About(*about) if about else None)

    def saved(self) -> dict[str, Any]:
        """The manifest with every puzzle and file inside, so that it prints the same for ever."""
        manifest = self.manifest
        document = {
            "format": schema.FORMAT,
            "version": schema.VERSION,
            **_as_table(manifest.options),
            "seed": manifest.options.seed if self.seed is None else self.seed,
            "cover": _as_table(manifest.cover),
            "front": list(map(_as_table, manifest.front)),
            "back": list(map(_as_table, manifest.back)),
            "studio": manifest.document.get("studio"),
            "puzzles": list(map(self._entry, manifest.recipes, self.puzzles)),
        }
        return schema.given(document)

    def _entry(self, recipe: Recipe, puzzle: Puzzle) -> dict[str, Any]:
        """Its words and options stay beside the puzzle, for whoever changes it later."""
        spent = {*schema.ORIGINS, *settings_of(ListLayout), "column", "per_list"}
        files = {x for x, setting in schema.default_keys().items() if setting.reads}
        keys = {x: y for x, y in recipe.keys.items() if x not in spent | files}
        for key in files & recipe.keys.keys():
            read = recipe.keys if recipe.puzzle else options_of(recipe, self.manifest.folder)
            if isinstance(value := read.get(key), str):
                keys[key] = value
        if "picture" in recipe.keys:
            keys["picture"] = inlined(file_of(recipe.keys["picture"], self.manifest.folder))
        keys |= {"avoid": list(puzzle.avoid)} if puzzle.avoid else {}
        keys |= {"words": [x if x.clue else x.text for x in recipe.words]} if recipe.words else {}
        return keys | {"puzzle": puzzle_document(puzzle)}


def _as_table(options: Any) -> dict[str, Any]:
    table = {key: getattr(options, key) for key in settings_of(options.__class__)}
    return table | {key: inlined(table[key]) for key in ("font", "picture") if table.get(key)}


def make_book(manifest: Manifest) -> Book:
    """Make and lay out every puzzle. One error names every fault."""
    seed, binder = choose_seed(manifest.options.seed), Binder(manifest)
    interior = binder.bind(made := made_puzzles(manifest, seed))
    is_new = any(recipe.puzzle is None for recipe in manifest.recipes)
    manifest = replace(manifest, recipes=[recipe for recipe, _ in made])
    return Book(manifest, seed if is_new else None, [puzzle for _, puzzle in made], interior)


@keywords(BookKeywords).given
def book(
    puzzles: Puzzles, path: FilePath | Iterable[FilePath] | IO[bytes], given: dict[str, Any]
) -> None:
    """Write a book as a PDF or, to a .json file, as a manifest with its finished puzzles inside.

    Give a manifest, as a path or a dict, or a list of puzzles and of the paths of word lists,
    puzzle files and folders. Keywords override a manifest's keys. `defaults` holds options for
    every puzzle, such as `kind`. `cover` is the path of a second PDF, for the wraparound cover,
    and `proof` of one that lists every word and clue. Several paths are written together, or not
    at all.
    """
    stream: Any = path if hasattr(path, "write") else None
    paths = [] if hasattr(path, "write") else paths_in(path)
    suffixes = {each: suffix_of(each, [".pdf", ".json"]) for each in paths}
    cover, proof, taken = given.pop("cover", None), given.pop("proof", None), list(paths)
    for name, extra in ("cover", cover), ("proof", proof):
        if extra is not None:
            suffix_of(extra, [".pdf"])
            if os.path.realpath(extra) in map(os.path.realpath, taken):
                cause = f"The {name} needs a file of its own. Give "
                raise InputError(cause, Fix(name), " another name.")
            taken.append(extra)
    with Run(given.pop("timeout", None)):
        manifest = _manifest(puzzles, given, paths)
        keep_apart(paths, (recipe.file for recipe in manifest.recipes))
        made, written = make_book(manifest), dict[str, bytes]()
        if stream or ".pdf" in suffixes.values():
            written[".pdf"] = made.pdf(for_printer=bool(cover))
        if ".json" in suffixes.values():
            written[".json"] = manifest_json(made.saved())
        files = {each: written[suffix] for each, suffix in suffixes.items()}
        files |= {} if cover is None else {cover: made.cover_pdf()}
        files |= {} if proof is None else {proof: made.proof_pdf()}
        spare_written_clues(files)
    write_together(files)
    if stream:
        stream.write(written[".pdf"])
    for message in made.unclued():
        note(*message.parts, source=message.source)
    if manifest.style_of(manifest.recipes[0].keys).design.large_print:
        note(f"The smallest type in the book is {made.interior.smallest_type():g} pt.")
    if made.seed is not None and manifest.options.seed is None and ".json" not in written:
        note("To make the same book again, add ", Fix("seed", made.seed), ".")


def _manifest(puzzles: Puzzles, given: dict[str, Any], outputs: list[FilePath]) -> Manifest:
    if isinstance(given.get("font"), str):
        given["font"] = Path(given["font"])

    def overridden(document: Table) -> Table:
        defaults = document.get("defaults") or {}
        if isinstance(defaults, Mapping):
            defaults = {**defaults, **(given.get("defaults") or {})}
        return {**document, **given, "defaults": defaults}

    if isinstance(puzzles, Mapping):
        return parse_manifest(overridden(puzzles), Path())
    if not isinstance(puzzles, Iterable | os.PathLike):
        raise InputError("A book takes a list of puzzles, such as those that wordsearch() returns.")
    each: list[Any] = (
        [puzzles] if isinstance(puzzles, str | os.PathLike | Source) else list(puzzles)
    )
    if strays := [
        Message((f"this is a {type(x).__name__}. Build a Puzzle from it.",), f"Puzzle {k}")
        for k, x in enumerate(each, 1)
        if not isinstance(x, Puzzle | str | os.PathLike | Source)
    ]:
        raise InputError.of(strays)
    keep_apart(outputs, each)
    each = [Path(x) if isinstance(x, str) else x for x in each]
    if not (manifests := [x for x in each if not isinstance(x, Puzzle) and is_manifest(x)]):
        entries = [{"puzzle" if isinstance(x, Puzzle) else "list": x} for x in each]
        return parse_manifest(overridden({"puzzles": entries}), Path())
    with about(name_of(file := manifests[0])):
        if len(each) > 1:
            raise InputError("a manifest describes a whole book. Name the other files in it.")
        document, line_of = read_document(file)
        folder = None if isinstance(file, Source) else Path(file).parent
        return parse_manifest(overridden(document), folder, line_of)
