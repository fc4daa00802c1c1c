"""Put a book's pages in order, with margins that meet Amazon KDP's rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

from wordlace.books import matter, press
from wordlace.books.manifest import Manifest
from wordlace.books.matter import Game
from wordlace.books.recipes import LEVELS, Level, Recipe, file_of, level_of
from wordlace.books.schema import MatterOptions
from wordlace.core.errors import InputError
from wordlace.core.faults import Faults
from wordlace.core.files import Readable
from wordlace.core.messages import Fix
from wordlace.core.run import note, tick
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
    """Takes puzzles one at a time, then gives their pages."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._options = manifest, manifest.options
        style = manifest.style_of({})
        width, height = style.page
        typesetter = Typesetter(style.font, manifest.document.get("language"))
        self._area = PrintArea(
            width - _SIDES, height - _TOP - _BOTTOM, style, typesetter, "heading"
        )
        self._chapters: list[_Chapter] = []
        self._pictures: dict[Readable, Photo] = {}
        self._title = matter.title_page(self._options, self._area)  # A fault here needs no puzzles.

    def add(self, puzzle: Puzzle, recipe: Recipe) -> None:
        """Measure the next puzzle. If it cannot be printed, say so now."""
        area = replace(self._area, style=self._manifest.style_of(recipe.keys))
        sheet, number = puzzle_sheet(puzzle, area.style), len(self._chapters) + 1
        area.typesetter.language = area.typesetter.language or puzzle.alphabet.language
        title = f"{sheet.labels.puzzle} {number}"
        if sheet.title and sheet.title.casefold() not in (title.casefold(), str(number)):
            title = f"{number}. {sheet.title}"
        draft = Draft(replace(sheet, title=title), area, picture=self._picture(recipe)).checked()
        key = replace(key_sheet(puzzle, area.style), title=title)
        if self._options.key and not fits_a_page(key, self._area):
            raise InputError(
                "its answer key does not fit on this paper. Use a larger ", Fix("paper"), "."
            )
        section = recipe.keys.get("section") or next((x.section for x in self._chapters[-1:]), None)
        level = level_of(puzzle, recipe.keys.get("level"))
        self._chapters.append(_Chapter(puzzle, draft, key, level, recipe.source, section))

    def _picture(self, recipe: Recipe) -> Photo | None:
        if "picture" not in recipe.keys:
            return None
        if (file := file_of(recipe.keys["picture"], self._manifest.folder)) not in self._pictures:
            room = _PICTURE[0] * self._area.width, _PICTURE[1] * self._area.height
            self._pictures[file] = press.within(file, *room)
        return self._pictures[file]

    def bind(self, faults: Faults) -> Interior:
        """Tell every fault so far, or else give the pages."""
        manifest, options, area = self._manifest, self._options, self._area
        rules = [matter.how_to_play(_games(self._chapters))] if options.how_to_play else []
        opening = [_Leaf(self._title)]
        with faults.gathered("The copyright page"):
            text = options.copyright
            opening += map(_Leaf, matter.copyright_pages(text, area) if text else [Block()])
        front = self._matter([*manifest.front, *rules], "Front matter", faults)
        back = self._matter(manifest.back, "Back matter", faults)
        middle = list(self._puzzles_and_dividers(faults))
        faults.report()
        if not self._chapters:
            raise InputError("There are no puzzles for the book. Give it at least one.")
        while front and not front[0].is_numbered:  # A dedication comes before the contents.
            opening.append(front.pop(0))
        leaves = self._in_order(opening, front, middle, [*self._key_leaves(), *back])
        starts = [k for k, leaf in enumerate(leaves, 1) if leaf.chapter and leaf.heading]
        press.note_limits(len(leaves), area.style.page, options.stock)
        inside, right_to_left = inside_margin(len(leaves)), self._right_to_left
        bound = [self._page(k, leaf, inside, right_to_left) for k, leaf in enumerate(leaves, 1)]
        return Interior(bound, area.typesetter, starts, right_to_left)

    def _in_order(
        self, opening: list[_Leaf], front: list[_Leaf], middle: list[list[_Leaf]], back: list[_Leaf]
    ) -> list[_Leaf]:
        unnumbered = [*front, *(own[0] for own in middle), *back]
        room = len(self._contents((leaf, 0) for leaf in unnumbered))
        leaves = [*opening, *[_Leaf()] * room, *front]
        for own in middle:
            if len(own) > 1 and len(leaves) % 2 == 0:  # Its first two pages must face each other.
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

    def _matter(self, parts: Iterable[MatterOptions], source: str, faults: Faults) -> list[_Leaf]:
        leaves: list[_Leaf] = []
        for part in parts:
            with faults.gathered(source):
                blocks = matter.matter_pages(part, self._area)
                leaves += _leaves(blocks, part.heading) if part.heading else map(_Leaf, blocks)
        return leaves

    def _puzzles_and_dividers(self, faults: Faults) -> Iterator[list[_Leaf]]:
        """The leaves of each."""
        chapters, number = self._chapters, 1
        laid_out = iter(lay_out_alike([x.draft for x in chapters]))
        for name, group in groupby(chapters, key=lambda x: x.section):
            section = list(group)
            numbers = range(number, number := number + len(section))
            with faults.gathered(section[0].source):
                divider = name and matter.divider_page(name, numbers, _games(section), self._area)
                dividers = [_leaves([divider], name)] if divider else []
            yield from dividers
            for chapter, blocks in zip(section, laid_out, strict=False):
                if len(blocks) > 1 and len(blocks := _crowded(chapter.draft) or blocks) > 1:
                    with faults.gathered(chapter.source):
                        note(_OVERFLOW)
                leaves = _leaves(blocks, chapter.draft.sheet.title, has_running_head=True)
                yield [leaf._replace(chapter=chapter) for leaf in leaves]

    def _key_leaves(self) -> list[_Leaf]:
        if not self._options.key:
            return []
        keys = [x.key for x in self._chapters]
        blocks = key_pages(keys, self._area, self._options.keys_per_page, self._right_to_left)
        return _leaves(blocks, keys[0].labels.answers, has_running_head=True)

    @property
    def _right_to_left(self) -> bool:
        return all(x.key.board.right_to_left for x in self._chapters)

    def _page(self, number: int, leaf: _Leaf, inside: float, right_to_left: bool) -> Page:
        """A page beside the spine, with its running head, and its number at the outer corner."""
        tick()
        area, (width, height) = self._area, self._area.style.page
        spine_on_left = (number % 2 == 1) != right_to_left
        left = inside if spine_on_left else _SIDES - inside
        marks: list[Mark] = []
        if leaf.has_running_head:
            name = (self._options.author if number % 2 == 0 else None) or self._options.title
            head = _running_head(name, leaf.chapter, area, is_mirrored=not spine_on_left)
            marks += moved(
                head if spine_on_left else mirrored(head, area.width), left, _RUNNING_HEAD
            )
        if leaf.is_numbered:
            x, anchor = (left + area.width, END) if spine_on_left else (left, START)
            marks.append(Text(x, height - _PAGE_NUMBER, str(number), area.size(10), anchor))
        whole = Redrawn(lambda: moved(leaf.block.marks, left, _TOP) + marks)
        return Page(width, height, whole, leaf.heading)


def _leaves(
    blocks: Iterable[Block], heading: str | None, *, has_running_head: bool = False
) -> list[_Leaf]:
    return [_Leaf(x, None if k else heading, True, has_running_head) for k, x in enumerate(blocks)]


def _games(chapters: Sequence[_Chapter]) -> list[Game]:
    games: dict[str, Game] = {}
    for chapter in chapters:
        game = games.setdefault(chapter.puzzle.kind, Game([], set()))
        game.sheets.append(chapter.draft.sheet)
        game.directions.update(chapter.puzzle.directions)
    return list(games.values())


def _running_head(
    name: str, chapter: _Chapter | None, area: PrintArea, *, is_mirrored: bool
) -> list[Mark]:
    """For a right-hand page: the book's name and, at the edge, the puzzle's kind and level."""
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
    if chapter and rest:  # Half a name says less than none.
        return marks
    x, anchor = (0.0, START) if chapter else (room / 2, MIDDLE)
    name = f"{first}…" if rest else first
    return [Text(x, 0, name, size, anchor, False, DARK, starts_right_to_left(name)), *marks]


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
    for top, size in product([draft.header, Block()], dict.fromkeys(map(area.size, _FACING_SIZES))):
        room = draft.full_room - (top.height and top.height + GAP)
        columns = draft.columns(draft.needs.spec(size, area.width))
        if columns.least_height <= room:
            lists = draft.over_small_print(stacked([top, columns.balanced(room)], GAP))
            box = BoardBox.within([draft], area.width, draft.room(header))
            return [lists, draft.page(header, [box.draw(draft, area.width)])]
    return None


def inside_margin(page_count: int) -> float:
    """KDP's gutter for a book this thick, and half of the room that its rules leave spare."""
    return (_SIDES + (press.gutter(page_count) - press.LEAST_OUTSIDE) * INCH) / 2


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
