"""Paint pages as a PDF with its fonts embedded, and turn a PDF into a PNG.

Three private methods of fpdf2 are used. `_out` writes letters and lines: for a class set, the
public call for either makes the file take 1.3 times as long. `_add_pdf_obj` lets the last quarter
of that time be cancelled. `_add_info` leaves out the date, as KDP asks; no public call does.
"""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import NamedTuple

from fontTools.ttLib import TTFont
from fpdf import FPDF
from fpdf.bidi import BidiParagraph
from fpdf.drawing_primitives import convert_to_device_color
from fpdf.enums import TextDirection
from fpdf.output import OutputProducer, PDFInfo
from fpdf.syntax import PDFObject

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import report, tick
from wordlace.render.drawing import SLANT, Box, Ink, Line, Page, Photo, Text
from wordlace.render.typesetter import Font, Typesetter, needs_shaping, tidy
from wordlace.version import __version__

MOST_PIXELS = 100_000_000
PDFIUM = Lock()
"""PDFium is not thread-safe. Hold this to use any of its objects, and to close them."""

_device_color = lru_cache(convert_to_device_color)
_Stretch = tuple[int, Font, str]  # Its level is odd if it runs right to left.


class About(NamedTuple):
    """What a document's properties say."""

    title: str | None = None
    author: str | None = None
    seed: int | None = None


def pdf_bytes(pages: Sequence[Page], typesetter: Typesetter, about: About | None) -> bytes:
    """With no `about`, the document has no properties and no bookmarks, as a printer asks."""
    painter, subsets = _Painter(typesetter, about), typesetter.subsets(pages)
    with _scratch_folder() as folder:  # fpdf2 reads fonts by name.
        for font, subset in subsets.items():
            painter.embed(font, subset, folder)
        for done, page in enumerate(pages):
            report("Printing", done / len(pages))
            painter.paint(page)
        return bytes(painter.pdf.output(output_producer_class=_Writer if about else _Anonymous))


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        cause = f"Cannot put the fonts in a temporary folder: {error.strerror or error}."
        raise InputError(f"{cause} Set TMPDIR to a folder that has room.") from None


def png_bytes(page: Page, typesetter: Typesetter, dpi: int) -> bytes:
    import pypdfium2

    finest = int(72 * math.sqrt(MOST_PIXELS / (page.width * page.height)))
    if dpi > finest:
        raise InputError(
            f"This picture is too large at {dpi} dpi. Use ", Fix("dpi", finest), ", or .svg."
        )
    file = io.BytesIO()
    pdf = pdf_bytes([page], typesetter, About())
    with (
        PDFIUM,
        pypdfium2.PdfDocument(pdf) as document,
        closing(document[0].render(scale=dpi / 72, grayscale=True)) as bitmap,
    ):
        image = bitmap.to_pil().copy()
    tick()
    image.save(file, "PNG", dpi=(dpi, dpi))
    return file.getvalue()


class _Writer(OutputProducer):
    def _add_pdf_obj(self, pdf_obj: PDFObject, trace_label: str | None = None) -> int:
        tick()  # Compressing a thick book's pages takes a while.
        return super()._add_pdf_obj(pdf_obj, trace_label)


class _Anonymous(_Writer):
    def _add_info(self) -> PDFInfo:
        info = super()._add_info()
        vars(info).update(creator=None, producer=None, creation_date=None)
        return info


class _Painter:
    def __init__(self, typesetter: Typesetter, about: About | None) -> None:
        self.pdf = pdf = FPDF(unit="pt")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # Else "{nb}" in a clue is replaced.
        pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # The same pages, the same bytes.
        pdf.c_margin = 0
        pdf.set_creator(f"wordlace {__version__}")
        self._has_bookmarks, about = about is not None, about or About()
        if about.title:
            pdf.set_title(tidy(about.title))
        if about.author:
            pdf.set_author(tidy(about.author))
        if about.seed is not None:
            pdf.set_keywords(f"seed {about.seed}")
        self._typesetter = typesetter
        self._families: dict[Font, str] = {}
        self._encoded: dict[tuple[Font, str], str] = {}
        self._font: tuple[Font, float] | None = None
        self._fill: Ink | None = None

    def embed(self, font: Font, subset: bytes, folder: Path) -> None:
        family = self._families[font] = f"font{len(self._families)}"
        path = folder / f"{family}.otf"
        try:  # fpdf2 reads most of a font only as it finishes, when nothing says which one failed.
            checked = TTFont(io.BytesIO(subset), recalcTimestamp=False)
            checked.ensureDecompiled()
            checked.save(path)
            self.pdf.add_font(family, fname=path)
        except OSError:
            raise
        except Exception:
            raise font.damaged() from None
        # A printer takes fonts of one name for one font, and two weights may share their name.
        self.pdf.fonts[family].name += f"-{len(self._families)}"

    def paint(self, page: Page) -> None:
        self.pdf.add_page(format=(page.width, page.height))
        if page.bookmark and self._has_bookmarks:
            self.pdf.start_section(tidy(page.bookmark))
        for mark in self._typesetter.plain_marks(page):
            tick()
            if isinstance(mark, Text):
                (self._transformed_text if mark.slanted or mark.downward else self._text)(mark)
            elif isinstance(mark, Box):
                self._box(mark)
            elif isinstance(mark, Photo):
                self.pdf.image(io.BytesIO(mark.jpeg), *mark[:4])
            else:
                self._line(mark)

    def _box(self, box: Box) -> None:
        if box.ink is not None:
            self._stroke_with(box.ink, box.weight)
        if box.fill is not None:
            self._fill_with(box.fill)
        style = "F" if box.ink is None else "D" if box.fill is None else "DF"
        self.pdf.rect(box.x, box.y, box.width, box.height, style)

    def _line(self, line: Line) -> None:
        self._stroke_with(line.ink, line.weight)
        # fpdf2 offers round ends only through a graphics state, which costs more than the line.
        height = self.pdf.h
        start, *others = (f"{x:.2f} {height - y:.2f}" for x, y in line.points)
        self.pdf._out(f"q 1 J 1 j {start} m {' l '.join(others)} l S Q")

    def _transformed_text(self, text: Text) -> None:
        x, y = text.x, text.y
        with self.pdf.rotation(-90, x, y) if text.downward else self.pdf.skew(SLANT, 0, x, y):
            self._text(text)
        self._font = self._fill = None  # Its end restored what was set before it.

    def _text(self, text: Text) -> None:
        self._fill_with(text.ink)
        typesetter = self._typesetter.in_face(text.face)
        runs = typesetter.runs(text.text, text.bold)
        x = text.x - text.anchor * typesetter.width(text.text, text.bold) * text.size
        if len(runs) == 1 and not (text.right_to_left or needs_shaping(text.text)):
            self._write_with(runs[0][0], text.size)
            self._plain_text(x, text.y, runs[0][0], text.text)
            return
        for font, run, rtl in _left_to_right(runs, text.right_to_left):
            self._write_with(font, text.size)
            width = font.width(run, shaped=rtl or needs_shaping(run)) * text.size
            if rtl or needs_shaping(run):
                self.pdf.set_text_shaping(direction="rtl" if rtl else "ltr")
                self.pdf.set_xy(x, text.y - 0.8 * text.size)  # A cell's baseline is 0.8 down.
                self.pdf.cell(width or None, text.size, run)
                self.pdf.set_text_shaping(False)
            else:
                self._plain_text(x, text.y, font, run)
            x += width

    # Most marks repeat a letter, or the state of the one before, and fpdf2 is slow to notice.

    def _plain_text(self, x: float, y: float, font: Font, text: str) -> None:
        pdf = self.pdf
        if pdf.current_font_is_set_on_page and (shown := self._encoded.get((font, text))):
            pdf._out(f"BT {x:.2f} {pdf.h - y:.2f} Td {shown} ET")
        else:
            pdf.text(x, y, text)
            assert pdf.current_font
            self._encoded[font, text] = pdf.current_font.encode_text(text)

    def _write_with(self, font: Font, size: float) -> None:
        if self._font != (font, size):
            self._font = font, size
            self.pdf.set_font(self._families[font], size=size)

    def _fill_with(self, ink: Ink) -> None:
        if self._fill != ink:
            self._fill = ink
            self.pdf.set_fill_color(color := _device_color(ink))
            self.pdf.set_text_color(color)

    def _stroke_with(self, ink: Ink, weight: float) -> None:
        self.pdf.set_draw_color(_device_color(ink))
        self.pdf.set_line_width(weight)


def _left_to_right(
    runs: Sequence[tuple[Font, str]], right_to_left: bool
) -> Iterator[tuple[Font, str, bool]]:
    """Stretches of one font and one direction, in the order that Unicode says to show them."""
    base = TextDirection.RTL if right_to_left else TextDirection.LTR
    fonts = [font for font, run in runs for _ in run]
    line = BidiParagraph("".join(run for _, run in runs), base, preserve_bn_chars=True)
    stretches = [
        (level, font, "".join(x.character for x in characters))
        for (level, font), characters in groupby(
            line.characters, key=lambda x: (x.embedding_level, fonts[x.character_index])
        )
    ]
    for depth in range(max((level for level, _, _ in stretches), default=0), 0, -1):
        stretches = list(_reversed_from(depth, stretches))
    return ((font, text, level % 2 == 1) for level, font, text in stretches)


def _reversed_from(depth: int, stretches: Iterable[_Stretch]) -> Iterator[_Stretch]:
    for deep, group in groupby(stretches, key=lambda stretch: stretch[0] >= depth):
        yield from list(group)[:: -1 if deep else 1]
