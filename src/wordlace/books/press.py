"""What the press asks: Amazon KDP's figures for a paperback in black ink, and pictures to suit.

The figures are in inches, as KDP gives them.
"""

import io
from typing import TYPE_CHECKING, Literal

from wordlace.core.files import Readable, name_of
from wordlace.core.messages import Message
from wordlace.core.run import note
from wordlace.render.drawing import WHITE, Box, Photo
from wordlace.render.style import INCH, Paper

Stock = Literal["white", "cream"]

BLEED = 0.125
LEAST_OUTSIDE = 0.25
BARCODE, BARCODE_INSET = (2, 1.2), 0.25
FEWEST_PAGES, FEWEST_FOR_SPINE_TEXT = 24, 80
SPINE_CLEARANCE = 0.0625
LEAST_DPI = 300

_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875}  # By the most pages.
_PAGE_THICKNESS = {"white": 0.002252, "cream": 0.0025}
_WIDTHS, _HEIGHTS = (4, 8.5), (6, 11.69)
# The most pages on white and on cream, by the largest trim that they hold for. A size that KDP
# does not list takes those of the first that contains it.
_MOST_PAGES = {
    (8, 10): (828, 776),
    (8.25, 8.25): (800, 750),
    (8.27, 11.69): (780, 730),
    (8.5, 11.69): (590, 550),
}
_ROUNDING = 0.005


def gutter(pages: int) -> float:
    return next((x for most, x in _GUTTERS.items() if pages <= most), max(_GUTTERS.values()))


def spine(pages: int, stock: Stock) -> float:
    return (pages + pages % 2) * _PAGE_THICKNESS[stock]


def objects(message: Message) -> bool:
    """Whether a note tells of a broken rule. Each that does names the printer."""
    return "KDP" in message.text


def note_limits(pages: int, paper: Paper, stock: Stock) -> None:
    """A book outside KDP's limits may be meant for another printer, so it is only noted."""
    width, height = paper.width / INCH, paper.height / INCH
    limits = [
        most
        for (wide, high), most in _MOST_PAGES.items()
        if _WIDTHS[0] - _ROUNDING <= width <= wide + _ROUNDING
        and _HEIGHTS[0] - _ROUNDING <= height <= high + _ROUNDING
    ]
    if not limits:
        note(
            f"KDP does not print {width:.4g}x{height:.4g} inches. Its pages are {_WIDTHS[0]} to "
            f"{_WIDTHS[1]} inches wide and {_HEIGHTS[0]} to {_HEIGHTS[1]} high."
        )
        return
    most = limits[0][stock == "cream"]
    if not FEWEST_PAGES <= pages + pages % 2 <= most:
        note(f"This book has {pages} pages; KDP binds {FEWEST_PAGES} to {most} of this size.")


# Pictures: upright, opaque, and no finer than they print

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = tuple[int, int]


def filling(file: Readable, panel: Box, pixels: Pixels | None, *, is_meant_whole: bool) -> Photo:
    """The middle of the picture, cropped to fill the panel.

    If the file is a small copy that stands in for a picture, `pixels` is the size of that one.
    """
    from PIL import ImageOps  # A book with no picture needs no Pillow.

    picture, (x, y, width, height, _, ground, _) = _read(file), panel
    across, down = pixels or picture.size
    _note_resolution(file, (across, down), width, height)
    lost = max(across / down * height - width, down / across * width - height) / INCH
    if is_meant_whole and lost > 2 * BLEED:
        edges = "left and right" if across / down > width / height else "top and bottom"
        cause = f"{lost / 2:.2f} in is cut from its {edges}."
        shape = f"{width / INCH:.3f}x{height / INCH:.3f} in"
        note(f"{cause} To keep it whole, make it {shape}.", source=name_of(file))
    dpi = min(LEAST_DPI, _dpi(picture.size, width, height))
    fitted = ImageOps.fit(picture, _pixels(width, height, dpi))
    return Photo(x, y, width, height, _jpeg(fitted, "RGB", ground))


def within(file: Readable, width: float, height: float) -> Photo:
    """The whole picture in black ink, as large as fits."""
    picture = _read(file)
    scale = min(width / picture.width, height / picture.height)
    width, height = scale * picture.width, scale * picture.height
    _note_resolution(file, picture.size, width, height)
    picture.thumbnail(_pixels(width, height, LEAST_DPI))
    return Photo(0, 0, width, height, _jpeg(picture, "L", WHITE))


def small_copy(file: Readable, longest: int) -> tuple[bytes, Pixels]:
    """A JPEG of at most so many pixels a side, and the size of the picture itself."""
    pixels = (picture := _read(file)).size
    picture.thumbnail((longest, longest))
    return _jpeg(picture, "RGB", (WHITE,) * 3, quality=70), pixels


def _note_resolution(file: Readable, pixels: Pixels, width: float, height: float) -> None:
    if (dpi := round(_dpi(pixels, width, height))) < LEAST_DPI:
        across, down = _pixels(width, height, LEAST_DPI)
        asked = f"KDP asks for {LEAST_DPI}: {across}x{down} px."
        note(f"it prints at {dpi} dpi. {asked}", source=name_of(file))


def _read(file: Readable) -> "Image":
    from wordlace.core.pictures import read_picture

    return read_picture(file)


def _dpi(pixels: Pixels, width: float, height: float) -> float:
    return INCH * min(pixels[0] / width, pixels[1] / height)


def _pixels(width: float, height: float, dpi: float) -> Pixels:
    return max(1, round(width / INCH * dpi)), max(1, round(height / INCH * dpi))


def _jpeg(
    picture: "Image", mode: str, ground: int | tuple[int, ...] | None, quality: int = 92
) -> bytes:
    from PIL import Image

    flat = Image.new(mode, picture.size, ground)
    flat.paste(picture.convert(mode), mask=picture)
    flat.save(jpeg := io.BytesIO(), "JPEG", quality=quality)
    return jpeg.getvalue()
