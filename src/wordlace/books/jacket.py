"""A book's jacket: the back, the spine and the front in one piece, with bleed all around."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from wordlace.books import kdp, photos
from wordlace.books.binding import Interior
from wordlace.books.designs import DESIGNS, Color, Front, Palette
from wordlace.books.manifest import Manifest
from wordlace.books.matter import display
from wordlace.books.photos import Pixels
from wordlace.books.rich_text import RichText
from wordlace.books.schema import BookOptions
from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import note
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.puzzle import Puzzle
from wordlace.render.drawing import (
    MIDDLE,
    WHITE,
    Block,
    Box,
    Ink,
    Mark,
    Page,
    Text,
    moved,
    scaled,
    stacked,
)
from wordlace.render.parts import GAP, PrintArea
from wordlace.render.style import INCH, LARGE_PRINT, Style
from wordlace.render.translations import translation
from wordlace.render.typesetter import starts_right_to_left, tidy

_BLEED, _SAFE = kdp.BLEED * INCH, 0.5 * INCH
_SMALLEST = 7
_SAMPLES = 3


def jacket_page(
    manifest: Manifest, interior: Interior, puzzles: Sequence[Puzzle], pixels: Pixels | None = None
) -> Page:
    """If the picture is a small copy that stands in for another, `pixels` is the size of that."""
    options, cover, style = manifest.options, manifest.cover, Style(paper=manifest.options.paper)
    (width, height), palette = style.page, Palette(_color(cover.color))
    spine = kdp.spine(len(interior.pages), options.stock) * INCH
    jacket = Box(0, 0, 2 * (width + _BLEED) + spine, height + 2 * _BLEED, None, palette.ground)
    picture = (
        None if cover.picture is None else partial(photos.filling, cover.picture, pixels=pixels)
    )
    design = cover.design or ("banded" if picture else "bold")
    if picture is None and design in ("banded", "art", "wrap"):
        raise InputError(Fix("design", design), " needs a ", Fix("picture"), " for the cover.")
    if picture and design == "wrap":
        return Page(jacket.width, jacket.height, [picture(jacket)])
    back, front, top = _BLEED, _BLEED + width + spine, _BLEED + _SAFE
    if interior.right_to_left:
        back, front = front, back
    area = PrintArea(width - 2 * _SAFE, height - 2 * _SAFE, style, interior.typesetter)
    left = -_SAFE - (_BLEED if interior.right_to_left else 0)
    panel = Box(left, -top, width + _BLEED, jacket.height, None, palette.ground)
    if picture and design == "art":
        drawn: list[Mark] = [picture(panel)]
    else:
        badges = _badges(interior, puzzles)
        drawn = [*DESIGNS[design](Front(options, puzzles, palette, area, panel, badges, picture))]
    marks = [
        jacket,
        *moved(drawn, front + _SAFE, top),
        *moved(
            _back(manifest, area, palette, _samples(interior, puzzles)).marks, back + _SAFE, top
        ),
        *_spine(options, len(interior.pages), jacket, spine, area, palette.ink),
    ]
    return Page(jacket.width, jacket.height, marks)


def _badges(interior: Interior, puzzles: Sequence[Puzzle]) -> list[str]:
    """Large print is claimed only if it is true of every puzzle's page."""
    language, count = puzzles[0].alphabet.language, len(puzzles)
    marks = (x for start in interior.starts for x in interior.pages[start - 1].marks)
    is_large = all(x.size >= LARGE_PRINT for x in marks if isinstance(x, Text))
    if is_english(language):
        return [str(count), "PUZZLES" if count > 1 else "PUZZLE", *["LARGE PRINT"] * is_large]
    return [f"{count}×", translation(language).labels.puzzle, *[f"{LARGE_PRINT} pt+"] * is_large]


def _samples(interior: Interior, puzzles: Sequence[Puzzle]) -> list[Page]:
    """The first page of each kind, and then others."""
    firsts = {
        puzzle.kind: start
        for puzzle, start in zip(puzzles[::-1], interior.starts[::-1], strict=True)
    }
    kinds = sorted(firsts.values())
    spread = kinds[:: 2 if len(kinds) > _SAMPLES + 1 else 1]
    return [interior.pages[k - 1] for k in dict.fromkeys([*spread, *interior.starts])][:_SAMPLES]


def _back(manifest: Manifest, area: PrintArea, palette: Palette, samples: Sequence[Page]) -> Block:
    """It ends above the corner where KDP prints the barcode. Long text displaces the samples."""
    room = area.height + _SAFE - (kdp.BARCODE[1] + kdp.BARCODE_INSET) * INCH - GAP
    title = display(
        manifest.options.title,
        area.in_face("heading"),
        area.width / 14,
        lines=2,
        ink=palette.accent,
    )
    width, largest = 0.88 * area.width, round(area.width / 30)
    for pages, least in (_side_by_side(samples, area), 0.7 * largest), (Block(), _SMALLEST + 1):
        for size in range(largest, int(least), -1):
            setter = RichText(area.typesetter, width, size, ink=palette.ink)
            text = stacked(setter.blocks(manifest.cover.text or ""))
            text = Block(moved(text.marks, (area.width - width) / 2, 0), text.height)
            if (whole := stacked([title, text, pages], 2 * GAP)).height <= room:
                return Block(moved(whole.marks, 0, 0.4 * (room - whole.height)), room)
    raise InputError("The back of the cover has more text than fits. Shorten it.")


def _side_by_side(pages: Sequence[Page], area: PrintArea) -> Block:
    gap = area.width / 40
    width = (area.width - (_SAMPLES - 1) * gap) / _SAMPLES
    scale, left = width / pages[0].width, (_SAMPLES - len(pages)) * (width + gap) / 2
    marks: list[Mark] = []
    for k, page in enumerate(pages):
        paper = Box(0, 0, page.width, page.height, None, WHITE)
        marks += moved(scaled([paper, *page.marks], scale), left + k * (width + gap), 0)
    return Block(marks, scale * pages[0].height)


def _spine(
    options: BookOptions, pages: int, jacket: Box, width: float, area: PrintArea, ink: Ink
) -> list[Mark]:
    text = tidy("  ·  ".join(filter(None, [options.title, options.author])))
    typesetter = area.typesetter.in_face("heading")
    across = (width - 2 * kdp.SPINE_CLEARANCE * INCH) / 1.25  # Accents and tails take this much.
    size = min(across, area.height / (typesetter.width(text, True) or 1), 22)
    if pages < kdp.FEWEST_FOR_SPINE_TEXT or size < _SMALLEST:
        if across >= _SMALLEST:
            note("The spine is blank: the title is too long for it.")
        else:
            note(f"The spine is blank: {pages} pages are too few to hold text.")
        return []
    x, right_to_left = jacket.width / 2 - 0.3 * size, starts_right_to_left(text)
    line = Text(x, jacket.height / 2, text, size, MIDDLE, True, ink, right_to_left)
    return [line._replace(downward=True, face=typesetter.face)]


def _color(name: str) -> Color:
    from fpdf.html import COLOR_DICT  # fpdf2 is slow to load.

    text = name.replace(" ", "").lower()
    if re.fullmatch("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text := COLOR_DICT.get(text, text)):
        digits = text[1:] if len(text) > 5 else "".join(2 * x for x in text[1:])
        red, green, blue, *_ = bytes.fromhex(digits)
        return red, green, blue
    if text.endswith(")"):  # As in rgb(0, 128, 128).
        from PIL import ImageColor

        with suppress(ValueError):
            red, green, blue = (min(x, 255) for x in ImageColor.getrgb(text)[:3])
            return red, green, blue
    raise InputError(f"{name[:60]!r} is not a colour. Use a name such as teal, or #rrggbb.")
