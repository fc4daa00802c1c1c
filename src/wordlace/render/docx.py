"""A Word file to edit: each board is a table of square cells, and everything else is text.

The parts of a sheet and their sizes come from `parts.py` and `layout.py`, as a PDF's do.
"""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from itertools import chain, islice
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.rich_text import spans
from wordlace.core.run import tick
from wordlace.letters import Cell
from wordlace.puzzles.class_sets import ClassSet
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.boards import holes, size_of_numbers
from wordlace.render.drawing import (
    BLACK,
    DARK,
    END,
    LIGHT,
    MEDIUM,
    MIDDLE,
    PALE,
    SILVER,
    START,
    THIN,
)
from wordlace.render.layout import MARGIN, Draft, page_area, plain_plan
from wordlace.render.parts import (
    CLUE_SHARE,
    GAP,
    Arrows,
    Body,
    CodeTable,
    ColumnSpec,
    MessageBoxes,
    NameLine,
    Paragraph,
    Part,
    PrintArea,
    SmallPrint,
    Title,
    WordBank,
)
from wordlace.render.printing import HALF_MARGIN, Pack, half_page_area, pack_of
from wordlace.render.sheet import BLANK, Board, Item, Sheet
from wordlace.render.style import INCH, Style
from wordlace.render.typesetter import Estimator, starts_right_to_left, tidy

_LONGEST_PAGE = 22  # Inches. Word takes no longer one.
_MOST_CELLS = 2_000_000  # Their markup stays under the 2 GiB of a plain zip file's member.
_SPARE = 12  # Of a page's height, since Word sets the text and we only guess how.
_STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))  # To the cell beyond each of the sides.
_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
_UNDERSCORE = 0.556  # Its width in Arial.


def as_docx(subject: Puzzle | ClassSet, style: Style) -> bytes:
    if max(style.page) > _LONGEST_PAGE * INCH:
        cause = f"A Word page is at most {_LONGEST_PAGE} inches a side. Use a smaller "
        raise InputError(cause, Fix("paper"), ", or .pdf.")
    pack = pack_of(subject, style)
    if sum(x.board.width * x.board.height for x in [*pack.sheets, *pack.keys]) > _MOST_CELLS:
        raise InputError(
            f"A Word file holds at most {_MOST_CELLS:,} cells. Use fewer or smaller grids, or .pdf."
        )
    return packed(_body(pack, style), pack.sheets[0].title, pack.sheets[0].author)


def _body(pack: Pack, style: Style) -> Iterator[str]:
    """A page at a time, since a class set's markup may come to hundreds of megabytes."""
    sheets, keys = pack
    areas = page_area(style, Estimator()), half_page_area(style, Estimator())
    whole, half = (replace(x, height=x.height - _SPARE) for x in areas)
    if style.per_page == 2:
        pages, setup = _halves(sheets, half), section(*style.page.landscape, HALF_MARGIN)
    else:
        pages, setup = (_sheet(x, whole) for x in sheets), section(*style.page, MARGIN)
    yield from (
        paragraph("", 1, new_page=True) + page if k else page for k, page in enumerate(pages)
    )
    if keys:
        yield f"<w:p><w:pPr><w:rPr>{_size(1)}</w:rPr>{setup}</w:pPr></w:p>"  # Ends the section.
        yield from [_sheet(keys[0], whole)] if len(keys) == 1 else _small_keys(keys, whole)
        setup = section(*style.page, MARGIN)
    yield setup


def _halves(sheets: Sequence[Sheet], half: PrintArea) -> Iterator[str]:
    width = half.width + HALF_MARGIN
    area = replace(half, width=width - 2 * GAP)
    for first in range(0, len(sheets), 2):
        left, right, *_ = *(_sheet(x, area) for x in sheets[first : first + 2]), ""
        cells = [
            cell(left, width, borders=border("right", THIN, SILVER, "dashed")),
            cell(right, width),
        ]
        yield "".join(table([cells], [width, width], padding=GAP))


def _small_keys(keys: Sequence[Sheet], area: PrintArea) -> Iterator[str]:
    """Two abreast, if their letters can then be read."""
    cramped = area.width / 2 < 1.5 * area.style.smallest * max(key.board.width for key in keys)
    across = 1 if cramped else 2
    share = replace(area, width=area.width / across, height=area.height / across)

    def row(first: int) -> list[str]:
        markup = [_small_key(key, share) for key in keys[first : first + across]]
        return [cell(x, share.width) for x in [*markup, ""][:across]]

    rows = map(row, range(0, len(keys), across))
    return table(rows, [share.width] * across, padding=GAP / 2, whole_rows=True)


def _sheet(sheet: Sheet, area: PrintArea) -> str:
    """Lists that start a page of their own come after all else but the small print."""
    draft = Draft(_located(sheet), area, name_line=area.style.design.name_line).checked()
    plan = plain_plan(draft)
    markup = ["".join(_part(part, draft, plan.box.side)) for part in draft.parts]
    lists = (_clues_and_answers if draft.needs.has_answers else _lists)(draft, plan.spec)
    if plan.starts_overleaf and (area.style.per_page == 1 or draft.needs.has_answers):
        markup.insert(-1, paragraph("", 1, new_page=True) + lists)
    else:
        markup.insert(draft.parts.index(Body()) + 1, lists)
    return "".join(markup)


def _part(part: Part, draft: Draft, board_side: float) -> Iterator[str]:
    board, area = draft.sheet.board, draft.area
    match part:
        case NameLine():
            yield _name_line(part, area, board.right_to_left)
        case Title(text, size, byline, byline_size):
            yield _line(text, size, bold=True) + _line(byline, byline_size, DARK)
        case Paragraph(text, size, ink) | WordBank(Paragraph(text, size, ink)):
            yield _line(text, size, ink)
        case Arrows(directions, size):  # An arrow fills about five sixths of its character.
            yield _line(" ".join(_arrow(board, *x.value) for x in directions), 1.2 * size, DARK)
        case Body():
            yield paragraph("", GAP / 2) + _board(board, board_side, area, GAP * 0.7)
        case CodeTable(letters, size, cells, side):
            yield _line("  ".join(letters), size) + _board(cells, side, area, GAP / 2)
        case MessageBoxes(label, _, side):
            yield _line(*label)
            for row in part.rows(area.width, gap=1):
                boxes = [x for length in row for x in [*[BLANK] * length, None]][:-1]
                yield _board(Board([boxes], board.right_to_left, boxed=True), side, area, 4)
        case SmallPrint(notice, key_code, size):
            yield _line(notice, size, DARK) + _line(key_code, size, MEDIUM, anchor=END)


def _small_key(key: Sheet, area: PrintArea) -> str:
    """A class set's key, with its words run together beneath it."""
    tick()
    key = _located(key)
    words = " · ".join(item.text for section in key.sections for item in section.items)
    side = min((area.width - 2 * GAP) / key.board.width, 0.7 * area.height / key.board.height, 30)
    board = _board(replace(key.board, numbers={}), side, area, 3)
    under = _line(words, area.size(8)) + _line(key.message_line, area.size(9))
    return _line(key.title, area.size(11), bold=True) + board + under + paragraph("", GAP / 2)


def _located(sheet: Sheet) -> Sheet:
    """A table cannot ring a word, so a key says in which row and column it starts, and its way."""

    def placed(item: Item) -> Item:
        (row, column), (r, c) = item.cells[0], item.cells[:2][-1]
        place = f"R{row + 1} C{column + 1} {_arrow(sheet.board, r - row, c - column)}"
        return item._replace(text=f"{item.text} {place}".replace(" ", "\N{NO-BREAK SPACE}"))

    if not sheet.is_key:
        return sheet
    return replace(
        sheet, sections=[x._replace(items=[*map(placed, x.items)]) for x in sheet.sections]
    )


def _arrow(board: Board, down: int, right: int) -> str:
    return _ARROWS[1 + down][1 - right if board.right_to_left else 1 + right]


def _line(
    text: str | None, size: float, ink: int = BLACK, *, bold: bool = False, anchor: float = MIDDLE
) -> str:
    if not text:
        return ""
    runs = run(text, size, bold=bold, ink=ink)
    return paragraph(runs, size, anchor=anchor, after=3, rtl=starts_right_to_left(text))


def _name_line(line: NameLine, area: PrintArea, rtl: bool) -> str:
    size, measure = line.size, area.typesetter.width
    name, date, pupil = f"{line.name_label} ", f"   {line.date_label} ", line.pupil or ""
    room = area.width / size - measure(name + date) - measure(pupil, bold=True) - 1
    runs = run(name, size) + run(pupil or _blank(0.62 * room), size, bold=bool(pupil))
    runs += run(date + _blank(min(room, 12) if pupil else 0.38 * room), size)
    return paragraph(runs, size, after=GAP / 2, rtl=rtl)


def _blank(width: float) -> str:
    """A line to write on, for a width at size 1. Not every program draws a tab as one."""
    return "_" * int(width / _UNDERSCORE)


def _lists(draft: Draft, spec: ColumnSpec) -> str:
    """A table of one row, with a cell for each column."""
    sheet, size, columns = draft.sheet, spec.size, draft.columns(spec)
    rtl, width = sheet.board.right_to_left, min(spec.pitch, draft.area.width / spec.columns)
    padding = size / 4
    if draft.needs.has_clues:  # They fill their lines, so they need the whole gutter.
        width, padding = spec.pitch, (spec.pitch - spec.width) / 2

    def entry(item: Item, heading: str | None) -> str:
        tick()
        lead = run(str(item.number), size, bold=True) if item.number else run("☐", size, ink=DARK)
        text = item.text or _blank((width - columns.indent) / size - 1.5)
        if item.has_line:
            text += f" {_blank((width - columns.indent) / size - 1.5)}"
        runs = (lead + TAB if columns.indent else "") + run(text, size)
        after = size * (0.25 if item.text else 0.5)
        line = paragraph(runs, size, after=after, hanging=columns.indent, rtl=rtl)
        if heading:
            return paragraph(run(heading, size, bold=True), size, after=after, rtl=rtl) + line
        return line

    entries = (
        entry(item, None if k else section.heading)
        for section in sheet.sections
        for k, item in enumerate(section.items)
    )
    cells = [cell("".join(islice(entries, count)), width) for count in columns.counts()]
    lists = table([cells], [width] * len(cells), padding=padding, rtl=rtl, after=4)
    return "".join(lists) if sheet.sections else ""


def _clues_and_answers(draft: Draft, spec: ColumnSpec) -> str:
    """A manuscript's table, with a row for each clue."""
    size, indent, rtl = spec.size, draft.columns(spec).indent, draft.sheet.board.right_to_left
    widths = [share * draft.area.width for share in (CLUE_SHARE, 1 - CLUE_SHARE)]

    def row(clue: str, answer: str | None) -> Iterator[str]:
        tick()
        yield cell(paragraph(clue, size, after=size, hanging=indent, rtl=rtl), widths[0])
        yield cell(paragraph(run(answer or "", size), size, rtl=rtl), widths[1])

    rows = []
    for heading, items, _ in draft.sheet.sections:
        rows.append(row(run(heading or "", size, bold=True), None))
        for item in items:
            number = run(str(item.number or ""), size, bold=True)
            rows.append(row(number + TAB + run(item.text, size), item.answer))
    return "".join(table(rows, widths, rtl=rtl, whole_rows=True))


def _board(board: Board, side: float, area: PrintArea, after: float) -> str:
    look, shown = area.style.design, dict(board.items())
    found, marked = set[Cell]().union(*board.traces), board.marked
    pockets = dict.fromkeys(holes(board) if board.boxed else (), LIGHT)
    size = min(max(look.smallest, 0.55 * side), 0.8 * side)
    number_size = size_of_numbers(side, look)
    needs_numbers = board.needs_numbers

    def borders(row: int, column: int) -> Iterator[str]:
        for name, (down, right) in zip(SIDES, _STEPS, strict=True):
            if board.boxed:
                yield border(name, THIN)
            elif (row + down, column + right) not in shown:
                yield border(name, 1.5)
            elif look.ruled:
                yield border(name, THIN, LIGHT)

    @cache
    def content(
        text: str, number: int | None, size: float, bold: bool, ink: int
    ) -> tuple[str, bool]:
        """A cell's paragraphs, and whether they stand in its middle."""
        rtl, heading = board.right_to_left, ""
        if board.numbers and (not text or number_size + size < 0.87 * side):
            digits = run(f"\N{NO-BREAK SPACE}{number or ''}".rstrip(), number_size)
            heading = paragraph(digits, number_size, rtl=rtl)
        elif number and needs_numbers:  # A starter letter makes way for the number.
            both = run(str(number), number_size) + run(text, min(size, look.smallest), bold=True)
            return paragraph(both, number_size, rtl=rtl), False
        elif look.large_print and board.boxed and len(text) == 1:
            size = 0.7 * side
        letter = paragraph(run(text, size, bold=bold, ink=ink), size, anchor=MIDDLE)
        return heading + letter, not heading

    def square(place: Cell) -> str:
        if place not in shown:
            return cell("", side, fill=BLACK if board.blocks else pockets.get(place))
        text = shown[place]
        own = min(size, 1.25 * side / len(text)) if text and place in board.rebuses else size
        ink = MEDIUM if marked and place not in marked else BLACK
        bold = place in board.message or (look.bold and not found)
        inside, middle = content(text, board.numbers.get(place), own, bold, ink)
        fill = PALE if place in found or place in board.circles else None
        return cell(inside, side, borders="".join(borders(*place)), fill=fill, middle=middle)

    def row(r: int) -> list[str]:
        tick()
        return [square((r, c)) for c in range(board.width)]

    return squares([*map(row, range(board.height))], side, rtl=board.right_to_left, after=after)


# Office Open XML (ECMA-376). Each element's properties are in the order that the schema demands.

SIDES = ("top", "left", "bottom", "right")
TAB = "<w:r><w:tab/></w:r>"

_MOST_COLUMNS = 63  # Word does not open a file that has a wider table.
_ALIGNMENTS = {START: "left", MIDDLE: "center", END: "right"}


def twips(points: float) -> int:
    return int(20 * points)


def run(text: str, size: float, *, bold: bool = False, ink: int = BLACK) -> str:
    markup = []
    for stretch, emphasis in spans(text):
        looks = "<w:b/><w:bCs/>" if bold or "bold" in emphasis else ""
        looks += "<w:i/><w:iCs/>" if "italic" in emphasis else ""
        looks += "<w:strike/>" if "struck" in emphasis else ""
        looks += "" if ink == BLACK else f'<w:color w:val="{_grey(ink)}"/>'
        looks += _size(size) + ('<w:u w:val="single"/>' if "underlined" in emphasis else "")
        looks += "<w:rtl/>" if starts_right_to_left(stretch) else ""
        shown = escape(tidy(stretch), quote=False)
        markup.append(f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{shown}</w:t></w:r>')
    return "".join(markup)


def paragraph(
    runs: str,
    size: float,
    *,
    anchor: float = START,
    after: float = 0,
    hanging: float = 0,
    rtl: bool = False,
    new_page: bool = False,
) -> str:
    """A tab reaches the `hanging` indent."""
    looks = "<w:pageBreakBefore/>" if new_page else ""
    looks += "<w:bidi/>" if rtl else ""
    looks += f'<w:spacing w:after="{twips(after)}"/>' if after else ""
    looks += f'<w:ind w:left="{twips(hanging)}" w:hanging="{twips(hanging)}"/>' if hanging else ""
    looks += f'<w:jc w:val="{_ALIGNMENTS[anchor]}"/><w:rPr>{_size(size)}</w:rPr>'
    return f"<w:p><w:pPr>{looks}</w:pPr>{runs}</w:p>"


def border(side: str, weight: float, ink: int = BLACK, line: str = "single") -> str:
    return f'<w:{side} w:val="{line}" w:sz="{round(8 * weight)}" w:color="{_grey(ink)}"/>'


def cell(
    content: str, width: float, *, borders: str = "", fill: int | None = None, middle: bool = False
) -> str:
    """Its content must end in a paragraph."""
    looks = f'<w:tcW w:w="{twips(width)}" w:type="dxa"/>'
    looks += f"<w:tcBorders>{borders}</w:tcBorders>" if borders else ""
    looks += "" if fill is None else f'<w:shd w:val="clear" w:fill="{_grey(fill)}"/>'
    looks += '<w:vAlign w:val="center"/>' if middle else ""
    return f"<w:tc><w:tcPr>{looks}</w:tcPr>{content or paragraph('', 1)}</w:tc>"


def squares(rows: Sequence[Sequence[str]], side: float, *, rtl: bool, after: float) -> str:
    """A table of square cells. One too wide for Word is several, edge to edge inside another."""
    count = len(rows[0])
    if count <= _MOST_COLUMNS:
        return "".join(table(rows, [side] * count, height=side, rtl=rtl, after=after))
    starts, widths, cells = range(0, count, _MOST_COLUMNS), list[float](), list[str]()
    for strip in ([row[start : start + _MOST_COLUMNS] for row in rows] for start in starts):
        widths.append(len(strip[0]) * twips(side) / 20)
        cells.append(cell(squares(strip, side, rtl=rtl, after=1), widths[-1]))
    return "".join(table([cells], widths, rtl=rtl, after=after))


def table(
    rows: Iterable[Iterable[str]],
    widths: Sequence[float],
    *,
    height: float = 0,
    padding: float = 0,
    rtl: bool = False,
    whole_rows: bool = False,
    after: float = 1,
) -> Iterator[str]:
    """Centred, a row at a time. A paragraph follows, or Word would join it to the next."""
    row = "<w:cantSplit/>" if whole_rows else ""
    row += f'<w:trHeight w:val="{twips(height)}" w:hRule="exact"/>' if height else ""
    margins = (f'<w:{x} w:w="{twips(padding)}" w:type="dxa"/>' for x in ("left", "right"))
    looks = "<w:bidiVisual/>" if rtl else ""
    looks += f'<w:tblW w:w="{sum(map(twips, widths))}" w:type="dxa"/>'
    looks += '<w:jc w:val="center"/><w:tblLayout w:type="fixed"/>'
    looks += f"<w:tblCellMar>{''.join(margins)}</w:tblCellMar>"
    columns = "".join(f'<w:gridCol w:w="{twips(width)}"/>' for width in widths)
    yield f"<w:tbl><w:tblPr>{looks}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>"
    yield from (f"<w:tr><w:trPr>{row}</w:trPr>{''.join(cells)}</w:tr>" for cells in rows)
    yield "</w:tbl>" + paragraph("", after)


def section(width: float, height: float, margin: float) -> str:
    """The paper of all that comes before it."""
    way = "landscape" if width > height else "portrait"
    margins = dict.fromkeys(SIDES, margin) | {"header": 0, "footer": 0, "gutter": 0}
    paper = f'<w:pgSz w:w="{twips(width)}" w:h="{twips(height)}" w:orient="{way}"/>'
    spaces = " ".join(f'w:{name}="{twips(length)}"' for name, length in margins.items())
    return f"<w:sectPr>{paper}<w:pgMar {spaces}/></w:sectPr>"


def _size(points: float) -> str:
    halves = max(2, int(2 * points))
    return f'<w:sz w:val="{halves}"/><w:szCs w:val="{halves}"/>'


def _grey(ink: int) -> str:
    return f"{ink:02X}" * 3


_SCHEMAS = "http://schemas.openxmlformats.org"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_OFFICE_LINK = f"{_SCHEMAS}/officeDocument/2006/relationships"
_PACKAGE_LINK = f"{_SCHEMAS}/package/2006/relationships"
_PACKAGE_TYPE = "application/vnd.openxmlformats-package"
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_LONGEST_PROPERTY = 255

_TYPES = f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="{_PACKAGE_TYPE}.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/docProps/core.xml" ContentType="{_PACKAGE_TYPE}.core-properties+xml"/>
<Override PartName="/word/document.xml" ContentType="{_WORD_TYPE}.document.main+xml"/>
<Override PartName="/word/settings.xml" ContentType="{_WORD_TYPE}.settings+xml"/>
<Override PartName="/word/styles.xml" ContentType="{_WORD_TYPE}.styles+xml"/>
</Types>"""

_PACKAGE_LINKS = f"""<Relationships xmlns="{_PACKAGE_LINK}">
<Relationship Id="rId1" Type="{_OFFICE_LINK}/officeDocument" Target="word/document.xml"/>
<Relationship Id="rId2" Type="{_PACKAGE_LINK}/metadata/core-properties" Target="docProps/core.xml"/>
</Relationships>"""

_DOCUMENT_LINKS = f"""<Relationships xmlns="{_PACKAGE_LINK}">
<Relationship Id="rId1" Type="{_OFFICE_LINK}/styles" Target="styles.xml"/>
<Relationship Id="rId2" Type="{_OFFICE_LINK}/settings" Target="settings.xml"/>
</Relationships>"""

# Without this, Word opens the file in Compatibility Mode.
_SETTINGS = f"""<w:settings {_WORD}><w:compat>
<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word"
 w:val="15"/>
</w:compat></w:settings>"""

_STYLES = f"""<w:styles {_WORD}>
<w:docDefaults>
<w:rPrDefault><w:rPr>
<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="22"/><w:szCs w:val="22"/>
</w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:spacing w:after="0" w:line="240" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>
</w:styles>"""


def packed(body: Iterable[str], title: str | None, author: str | None) -> bytes:
    """The body is compressed as it comes. The same pages give the same bytes: nothing is dated."""
    parts: dict[str, Iterable[str]] = {
        "[Content_Types].xml": [_TYPES],
        "_rels/.rels": [_PACKAGE_LINKS],
        "docProps/core.xml": [_properties(title, author)],
        "word/document.xml": chain(
            [f"<w:document {_WORD}><w:body>"], body, ["</w:body></w:document>"]
        ),
        "word/_rels/document.xml.rels": [_DOCUMENT_LINKS],
        "word/settings.xml": [_SETTINGS],
        "word/styles.xml": [_STYLES],
    }
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, pieces in parts.items():
            member = ZipInfo(name)
            member.compress_type = ZIP_DEFLATED
            with archive.open(member, "w") as part:
                part.write(b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>')
                part.writelines(map(str.encode, pieces))
    return file.getvalue()


def _properties(*title_and_author: str | None) -> str:
    title, author = (escape(tidy(x or "")[:_LONGEST_PROPERTY]) for x in title_and_author)
    return (
        f'<cp:coreProperties xmlns:cp="{_SCHEMAS}/package/2006/metadata/core-properties" '
        'xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{title}</dc:title><dc:creator>{author}</dc:creator></cp:coreProperties>"
    )
