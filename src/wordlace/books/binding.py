"""Put a book's pages in order, with margins that meet Amazon KDP's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby, product
from typing import NamedTuple

from wordlace.books import matter, press
from wordlace.books.manifest import Manifest
from wordlace.books.recipes import Recipe, file_of, level_of
from wordlace.books.schema import MatterOptions
from wordlace.core.errors import InputError
from wordlace.core.files import Readable
from wordlace.core.messages import Fix
from wordlace.core.run import note, report, tick
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.building import LEVELS, Level
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.drawing import (
    BLACK,
    DARK,
    END,
    MIDDLE,
    START,
    Block,
    Box,
    Mark,
    Page,
    Photo,
    Redrawn,
    Text,
    mirrored,
    moved,
    stacked,
)
from wordlace.render.layout import (
    MARGIN,
    BoardBox,
    Draft,
    fits_a_page,
    key_pages,
    lay_out_alike,
    page_area,
)
from wordlace.render.parts import GAP, Columns, ColumnSpec, PrintArea
from wordlace.render.sheet import Item, Section, Sheet, key_sheet, puzzle_sheet
from wordlace.render.style import INCH, Style
from wordlace.render.translations import translation
from wordlace.render.typesetter import Typesetter, starts_right_to_left

# The two side margins add up to the same in a book of any thickness, so a page can be laid out
# before the pages are counted.
_SIDES, _TOP, _BOTTOM = 1.25 * INCH, 0.8 * INCH, 0.8 * INCH
_RUNNING_HEAD, _PAGE_NUMBER = 0.56 * INCH, 0.45 * INCH  # Baselines, from the nearer edge.
_PICTURE = 0.3, 0.15  # The most of a page's width and height that one beside a puzzle takes.
_FACING_SIZES = (14, 12, 11, 10, 9)
_OVERFLOW = "It takes two facing pages or more. Fewer words or a larger paper would save one."


class Interior(NamedTuple):
    pages: list[Page]
    typesetter: Typesetter
    starts: list[int]
    """The number of each puzzle's first page."""
    right_to_left: bool

    def smallest_type(self) -> float:
        """In points, to a tenth."""
        sizes = (x.size for page in self.pages for x in page.marks if isinstance(x, Text))
        return int(10 * min(sizes) + 1e-6) / 10


class _Chapter(NamedTuple):
    """A puzzle, measured for its page."""

    puzzle: Puzzle
    draft: Draft
    key: Sheet
    level: Level
    source: str
    section: str | None
    """Its own, or that of the puzzle before it."""


class _Leaf(NamedTuple):
    """A page that has no number or margins yet."""

    block: Block = Block()
    heading: str | None = None
    """What starts on it, for the bookmarks and the contents."""
    is_numbered: bool = False
    has_running_head: bool = False
    chapter: _Chapter | None = None

    @property
    def is_in_contents(self) -> bool:
        return bool(self.heading) and not (self.chapter and self.chapter.section)


class Binder:
    """It is made before the puzzles are, so that a fault of the title page is told at once."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._options, self._faults = manifest, manifest.options, manifest.faults
        style = manifest.style_of({})
        room = style.page.width - _SIDES, style.page.height - _TOP - _BOTTOM
        typesetter = Typesetter(style.font, manifest.document.get("language"))
        self._area = PrintArea(*room, style, typesetter, "heading")
        self._chapters: list[_Chapter] = []
        self._photos: dict[Readable, Photo] = {}
        self._title = matter.title_page(self._options, self._area)

    def bind(self, made: Sequence[tuple[Recipe, Puzzle]]) -> Interior:
        """Tell every fault so far, or else give the pages."""
        manifest, options, area = self._manifest, self._options, self._area
        for done, (recipe, puzzle) in enumerate(made):
            report("Laying out pages", done / len(made))
            with self._faults.gathered(recipe.source):
                self._chapters.append(self._chapter(recipe, puzzle))
        rules = [matter.how_to_play(_printed(self._chapters))] if options.how_to_play else []
        opening = [_Leaf(self._title)]
        with self._faults.gathered("The copyright page"):
            opening += map(_Leaf, matter.copyright_pages(options.copyright or "", area))
        front = self._matter([*manifest.front, *rules], "Front matter")
        back = self._matter(manifest.back, "Back matter")
        middle = list(self._puzzles())
        self._faults.report()
        if not made:
            raise InputError("There are no puzzles for the book. Give it at least one.")
        while front and not front[0].is_numbered:  # A dedication comes before the contents.
            opening.append(front.pop(0))
        leaves = self._in_order(opening, front, middle, [*self._keys(), *back])
        press.note_limits(len(leaves), area.style.page, options.stock)
        # The spine gets KDP's gutter for a book this thick, and half of the room that is spare.
        inside = (_SIDES + (press.gutter(len(leaves)) - press.LEAST_OUTSIDE) * INCH) / 2
        pages = [self._page(k, leaf, inside) for k, leaf in enumerate(leaves, 1)]
        starts = [k for k, leaf in enumerate(leaves, 1) if leaf.chapter and leaf.heading]
        area.typesetter.curls_quotes = is_english(area.typesetter.language)
        return Interior(pages, area.typesetter, starts, self._right_to_left)

    def _chapter(self, recipe: Recipe, puzzle: Puzzle) -> _Chapter:
        """Measure the next puzzle, and refuse it if it cannot be printed."""
        keys, area = recipe.keys, replace(self._area, style=self._manifest.style_of(recipe.keys))
        sheet, number = puzzle_sheet(puzzle, area.style), len(self._chapters) + 1
        area.typesetter.language = area.typesetter.language or puzzle.alphabet.language
        title = f"{sheet.labels.puzzle} {number}"
        if sheet.title and sheet.title.casefold() not in (title.casefold(), str(number)):
            title = f"{number}. {sheet.title}"
        photo = self._photo(keys["picture"]) if "picture" in keys else None
        draft = Draft(replace(sheet, title=title), area, picture=photo).checked()
        key = replace(key_sheet(puzzle, area.style), title=title)
        if self._options.key and not fits_a_page(key, self._area):
            cause = "its answer key does not fit on this paper. Use a larger "
            raise InputError(cause, Fix("paper"), ".")
        section = keys.get("section") or (self._chapters[-1].section if self._chapters else None)
        level = level_of(puzzle, keys.get("level"))
        return _Chapter(puzzle, draft, key, level, recipe.source, section)

    def _photo(self, picture: object) -> Photo:
        if (file := file_of(picture, self._manifest.folder)) not in self._photos:
            room = _PICTURE[0] * self._area.width, _PICTURE[1] * self._area.height
            self._photos[file] = press.within(file, *room)
        return self._photos[file]

    def _in_order(
        self, opening: list[_Leaf], front: list[_Leaf], middle: list[list[_Leaf]], back: list[_Leaf]
    ) -> list[_Leaf]:
        unnumbered = [*front, *chain(*middle), *back]
        room = len(self._contents((leaf, 0) for leaf in unnumbered))
        leaves = [*opening, *[_Leaf()] * room, *front]
        for own in middle:
            # The first two pages of a puzzle must face each other.
            places = [k for k, leaf in enumerate(own, len(leaves) + 1) if leaf.chapter]
            if len(places) > 1 and places[0] % 2:
                notes = matter.notes_page(self._area.typesetter.language, self._area)
                leaves.append(_Leaf(notes, None, True))
            leaves += own
        leaves += back
        contents = self._contents((leaf, k) for k, leaf in enumerate(leaves, 1))
        leaves[len(opening) : len(opening) + room] = contents
        return leaves

    def _contents(self, numbered: Iterable[tuple[_Leaf, int]]) -> list[_Leaf]:
        if not self._options.contents:
            return []
        rows = [(leaf.heading or "", number) for leaf, number in numbered if leaf.is_in_contents]
        language = (self._area.typesetter.language or "").replace("_", "-").lower()
        heading = translation(language).labels.contents
        blocks = matter.contents_pages(heading, rows, self._area, self._right_to_left)
        return _leaves(blocks, heading)

    def _matter(self, parts: Iterable[MatterOptions], source: str) -> list[_Leaf]:
        leaves: list[_Leaf] = []
        for part in parts:
            with self._faults.gathered(source):
                blocks = matter.matter_pages(part, self._area)
                leaves += _leaves(blocks, part.heading) if part.heading else map(_Leaf, blocks)
        return leaves

    def _puzzles(self) -> Iterator[list[_Leaf]]:
        """The leaves of each, after the divider if it opens a section."""
        laid_out, number = iter(lay_out_alike([x.draft for x in self._chapters])), 1
        for name, group in groupby(self._chapters, key=lambda x: x.section):
            section, divider = list(group), list[_Leaf]()
            numbers = range(number, number := number + len(section))
            if name:
                with self._faults.gathered(section[0].source):
                    page = matter.divider_page(name, numbers, _printed(section), self._area)
                    divider = _leaves([page], name)
            for chapter, blocks in zip(section, laid_out, strict=False):
                if len(blocks) > 1 and len(blocks := _crowded(chapter.draft) or blocks) > 1:
                    with self._faults.gathered(chapter.source):
                        note(_OVERFLOW)
                leaves = _leaves(blocks, chapter.draft.sheet.title, has_running_head=True)
                yield [*divider, *(leaf._replace(chapter=chapter) for leaf in leaves)]
                divider = []

    def _keys(self) -> list[_Leaf]:
        if not self._options.key:
            return []
        keys = [x.key for x in self._chapters]
        blocks = key_pages(keys, self._area, self._options.keys_per_page, self._right_to_left)
        return _leaves(blocks, keys[0].labels.answers, has_running_head=True)

    @cached_property
    def _right_to_left(self) -> bool:
        return all(x.key.board.right_to_left for x in self._chapters)

    def _page(self, number: int, leaf: _Leaf, inside: float) -> Page:
        """A page beside the spine, with its running head, and its number at the outer corner."""
        tick()
        area, (width, height) = self._area, self._area.style.page
        spine_on_left = (number % 2 == 1) != self._right_to_left
        left = inside if spine_on_left else _SIDES - inside
        marks: list[Mark] = []
        if leaf.has_running_head:
            name = (self._options.author if number % 2 == 0 else None) or self._options.title
            head = _running_head(name, leaf.chapter, area, is_mirrored=not spine_on_left)
            marks += moved(head, left, _RUNNING_HEAD)
        if leaf.is_numbered:
            x, anchor = (left + area.width, END) if spine_on_left else (left, START)
            marks.append(Text(x, height - _PAGE_NUMBER, str(number), area.size(10), anchor))
        whole = Redrawn(lambda: moved(leaf.block.marks, left, _TOP) + marks)
        return Page(width, height, whole, leaf.heading)


def _leaves(
    blocks: Iterable[Block], heading: str | None, *, has_running_head: bool = False
) -> list[_Leaf]:
    return [_Leaf(x, None if k else heading, True, has_running_head) for k, x in enumerate(blocks)]


def _printed(chapters: Sequence[_Chapter]) -> matter.Printed:
    return [(chapter.puzzle, chapter.draft.sheet) for chapter in chapters]


def _running_head(
    name: str, chapter: _Chapter | None, area: PrintArea, *, is_mirrored: bool
) -> list[Mark]:
    """The book's name and, at the outer edge, the puzzle's kind and level."""
    size, room, marks = area.size(9), area.width, list[Mark]()
    if chapter:
        label, pip = _label(chapter), 0.62 * size
        fills = [BLACK if k <= LEVELS.index(chapter.level) else None for k in range(len(LEVELS))]
        for k, fill in enumerate(fills[::-1] if is_mirrored else fills):
            marks.append(Box(room - (3.8 - 1.4 * k) * pip, -pip - 0.4, pip, pip, BLACK, fill))
        room -= 4.8 * pip
        marks.append(Text(room, 0, label, size, END, True, BLACK, starts_right_to_left(label)))
        room -= (area.typesetter.width(label, True) + 1) * size
    first, *rest = area.typesetter.wrap(name, max(1, room / size - 1))
    if not (chapter and rest):  # Beside a label, half a name says less than none.
        x, anchor = (0.0, START) if chapter else (room / 2, MIDDLE)
        name = f"{first}…" if rest else first
        marks.insert(0, Text(x, 0, name, size, anchor, False, DARK, starts_right_to_left(name)))
    return mirrored(marks, area.width) if is_mirrored else marks


def _label(chapter: _Chapter) -> str:
    kind, language = kind_of(chapter.puzzle), chapter.key.language
    spoken, _, phrases = translation(language)
    if spoken == "en":
        return f"{kind.title} · {chapter.level.title()}"
    return phrases.get(kind.name) or phrases["crossword" if kind.boxed else "wordsearch"]


def _crowded(draft: Draft) -> list[Block] | None:
    """For a puzzle that its look cannot keep to a page: one page with smaller lists; or else the
    lists first, and the board on the facing page. None if the lists need more room than that."""
    area, header = draft.area, draft.header.height
    draft.look = draft.look._replace(list_sizes=(area.size(draft.look.list_sizes[-1] - 2),))
    if len(blocks := lay_out_alike([draft])[0]) == 1:
        return blocks
    sizes = draft.look.overleaf_sizes if draft.look.large_print else _FACING_SIZES
    for top, size in product([draft.header, Block()], dict.fromkeys(map(area.size, sizes))):
        room = draft.full_room - (top.height and top.height + GAP)
        columns = draft.columns(draft.needs.spec(size, area.width))
        if columns.least_height <= room:
            lists = draft.over_small_print(stacked([top, columns.balanced(room)], GAP))
            box = BoardBox.within([draft], area.width, draft.room(header))
            return [lists, draft.page(header, [box.draw(draft, area.width)])]
    return None


# The proof sheet: every word and clue, puzzle by puzzle, for reading through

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
