"""The proof sheet: every word and clue of a book, puzzle by puzzle, for reading through."""

from collections.abc import Sequence

from wordlace.books.binding import Interior
from wordlace.books.manifest import Manifest
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.drawing import END, Page, Text, moved, stacked
from wordlace.render.layout import MARGIN, page_area
from wordlace.render.parts import GAP, Columns, ColumnSpec
from wordlace.render.sheet import Item, Section
from wordlace.render.style import Style

_SIZE = 9.5


def proof_pages(manifest: Manifest, puzzles: Sequence[Puzzle], interior: Interior) -> list[Page]:
    """On office paper, whatever the book's own size."""
    is_metric = (interior.pages[0].width * 4) % 9 != 0  # American trims are in 32nds of an inch.
    area = page_area(Style(paper="a4" if is_metric else "letter"), interior.typesetter)
    title, styles = manifest.options.title, (manifest.style_of(x.keys) for x in manifest.recipes)
    sections = [
        Section(f"{interior.pages[start - 1].bookmark}, page {start}", _items(puzzle, style), False)
        for puzzle, style, start in zip(puzzles, styles, interior.starts, strict=True)
    ]
    facts = f"Proof sheet. The book’s smallest type is {interior.smallest_type():g} pt."
    top = stacked([area.centred(title, 16, bold=True, lines=1), area.centred(facts, _SIZE)])
    columns = Columns(sections, area.typesetter, area.width, ColumnSpec.even(_SIZE, 2, area.width))
    first, *others = columns.paged(area.height - top.height - GAP, area.height)
    pages = []
    for number, block in enumerate([stacked([top, first], GAP), *others], 1):
        folio = Text(area.width, area.height + GAP, str(number), _SIZE, END)
        pages.append(Page(*area.style.page, moved([*block.marks, folio], MARGIN, MARGIN)))
    return pages


def _items(puzzle: Puzzle, style: Style) -> list[Item]:
    """A line for each clue that is printed, and one paragraph of the other words."""
    entries = sorted(puzzle.entries, key=lambda entry: entry.word)
    is_clued = kind_of(puzzle).shows_clues and (kind_of(puzzle).boxed or style.clues)
    lines = [f"{x.text.upper()}: {x.clue}" for x in entries if is_clued and x.clue]
    lines.append(", ".join(x.text.upper() for x in entries if not (is_clued and x.clue)))
    lines.append((puzzle.message and f"Hidden message: {puzzle.message}") or "")
    return [Item(line) for line in lines if line]
