"""A book: gather its puzzles from files, show some of its pages, and write it."""

from base64 import b64encode
from typing import Literal

from wordlace.books import press, schema
from wordlace.books.making import MOST_BLANK, Book, make_book
from wordlace.books.manifest import is_manifest, parse_manifest, read_document
from wordlace.books.recipes import Recipe
from wordlace.books.variety import made_puzzles
from wordlace.core.errors import InputError
from wordlace.core.messages import Message
from wordlace.core.run import Run, about, note
from wordlace.formats.puzzle_file import puzzle_document
from wordlace.puzzles.building import choose_seed
from wordlace.render.drawing import Page
from wordlace.studio import limits
from wordlace.studio.limits import check_puzzle, manifest_of
from wordlace.studio.wire import Document, Upload, download, pictures

_PREVIEW_PIXELS = 800
_SPREADS_AROUND = 5
"""So many are drawn on each side of the one in sight, since laying out the book costs more."""


def gather(files: list[Upload]) -> list[Document]:
    """An entry for each list and each puzzle in the files."""
    sources = [file.source() for file in files]
    for source in sources:
        limits.check_list(source, limits.LARGEST_BOOK_LIST)
    manifest = parse_manifest({"puzzles": [{"list": source} for source in sources]})
    manifest.faults.report()
    advice = "Add fewer, or use the wordlace command."
    limits.check_count(len(manifest.recipes), limits.MOST_BOOK_PUZZLES, "lists at once", advice)
    return list(map(_entry, manifest.recipes))


def _entry(recipe: Recipe) -> Document:
    keys = {key: value for key, value in recipe.keys.items() if key not in schema.ORIGINS}
    if recipe.puzzle:
        check_puzzle(recipe.puzzle)
        return keys | {"puzzle": puzzle_document(recipe.puzzle)}
    limits.check_count(len(recipe.words), limits.MOST_LIST_ROWS, "words in a list", "Shorten it.")
    return keys | {"words": recipe.words}


def deal(manifest: Document) -> Document:
    """The topic and the puzzle of each unfinished entry that can be made, by its `studio` key."""
    parsed = manifest_of(manifest)
    return {
        str(recipe.keys.get("studio")): {
            "topic": recipe.keys.get("topic"),
            "puzzle": puzzle_document(puzzle),
        }
        for recipe, puzzle in made_puzzles(parsed, choose_seed(parsed.options.seed))
        if recipe.puzzle is None
    }


def shrink(file: Upload) -> Document:
    """A small copy of a picture, to stand in for it until the cover is printed."""
    jpeg, pixels = press.small_copy(file.source(), _PREVIEW_PIXELS)
    return {"name": file.name, "base64": b64encode(jpeg).decode(), "pixels": pixels}


def bind(
    manifest: Document,
    page: int = 1,
    heading: str | None = None,
    puzzle: int | None = None,
    cover: bool = False,
    pixels: list[int] | None = None,
) -> Document:
    """The facts of the whole book, with its cover or the pages near one place in it.

    If the cover's picture is a small copy, `pixels` is the size of the picture itself.
    """
    if pixels is not None and not (len(pixels) == 2 and all(0 < x < 10**6 for x in pixels)):
        raise InputError("A picture's size is its width and its height, in pixels.")
    notes: list[Message] = []
    try:
        with Run(on_note=notes.append):
            book = make_book(manifest_of(manifest))
            jacket = _jacket(book, (pixels[0], pixels[1]) if pixels else None, is_shown=cover)
        notes += book.unclued()
    finally:
        for message in notes:
            note(*message.parts, source=message.source, line=message.line)
    pages, typesetter, starts, right_to_left = book.interior
    page = next((k for k, x in enumerate(pages, 1) if heading and x.bookmark == heading), page)
    page = starts[puzzle] if puzzle is not None and 0 <= puzzle < len(starts) else page
    page = max(1, min(page, len(pages)))
    near = [k for k in range(1, len(pages) + 1) if abs(k // 2 - page // 2) <= _SPREADS_AROUND]
    drawn = pictures([jacket] if cover and jacket else [pages[k - 1] for k in near], typesetter)
    is_printable = jacket is not None and not any(book.unclued(MOST_BLANK))
    return {
        **({"cover": drawn[0]} if cover else {"pages": dict(zip(near, drawn, strict=True))}),
        "at": page,
        "count": len(pages),
        "starts": starts,
        "right_to_left": right_to_left,
        "spine": press.spine(len(pages), book.manifest.options.stock),
        "smallest_type": book.interior.smallest_type(),
        "fits_kdp": is_printable and not any(map(press.objects, notes)),
    }


def _jacket(book: Book, pixels: press.Pixels | None, *, is_shown: bool) -> Page | None:
    """While the pages are in sight, the cover speaks only of what would stop it being printed."""
    if is_shown:
        return book.cover(pixels)
    said: list[Message] = []
    try:
        with Run(on_note=said.append):
            jacket, faults = book.cover(pixels), filter(press.objects, said)
    except InputError as error:
        jacket, faults = None, filter(None, error.messages)
    for message in faults:
        note(*message.parts, source=message.source)
    return jacket


def publish(manifest: Document, part: Literal["book", "interior", "cover", "proof"]) -> Document:
    book = make_book(manifest_of(manifest))
    others = {"cover": book.cover_pdf, "proof": book.proof_pdf}
    data = others[part]() if part in others else book.pdf(for_printer=part == "interior")
    return download(data, "application/pdf")


def reopen(file: Upload) -> object:
    """A book that the page did not save, with its puzzles made."""
    with about((source := file.source()).name):
        if not is_manifest(source):
            raise InputError("this is no project or puzzle. Open a list under Worksheet.")
        return make_book(manifest_of(read_document(source)[0])).saved()
