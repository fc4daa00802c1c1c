"""Paint a page as SVG. Its text stays text, and its fonts travel inside it."""

import base64
import hashlib
import math
from collections.abc import Iterator
from html import escape
from itertools import compress, starmap

from wordlace.core.run import tick
from wordlace.render.drawing import END, MIDDLE, SLANT, START, Box, Ink, Line, Page, Photo, Text
from wordlace.render.typesetter import Font, Typesetter, tidy

_SKEW = math.tan(math.radians(SLANT))
_ANCHORS = {START: "start", MIDDLE: "middle", END: "end"}


def svg_text(page: Page, typesetter: Typesetter, title: str | None = None) -> str:
    return "\n".join(_elements(page, typesetter, title)) + "\n"


def _elements(page: Page, typesetter: Typesetter, title: str | None) -> Iterator[str]:
    width, height = _number(page.width), _number(page.height)
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" role="img" xml:space="preserve">'
    )
    if title:
        yield f"<title>{escape(tidy(title), quote=False)}</title>"
    subsets = typesetter.subsets([page])
    # Pictures on one web page share their font names, so each name comes from its font's bytes.
    names = {font: f"w{hashlib.sha256(data).hexdigest()[:6]}" for font, data in subsets.items()}
    yield "<style>"
    for font, data in subsets.items():
        source = f"url(data:font/otf;base64,{base64.b64encode(data).decode()})"
        yield f"@font-face{{font-family:{names[font]};font-weight:100 900;src:{source}}}"
    yield "</style>"
    yield f'<rect width="{width}" height="{height}" fill="#fff"/>'
    for mark in typesetter.plain_marks(page):
        tick()
        if isinstance(mark, Text):
            runs = typesetter.in_face(mark.face).runs(mark.text, mark.bold)
            yield _text(mark, runs, names)
        elif isinstance(mark, Photo):
            yield _photo(mark)
        else:
            yield _box(mark) if isinstance(mark, Box) else _line(mark)
    yield "</svg>"


def _text(text: Text, runs: list[tuple[Font, str]], names: dict[Font, str]) -> str:
    def content(font: Font, run: str) -> str:
        """A browser would take spaces and digits from the emoji font, if the whole line had it."""
        shown = escape(run, quote=False)
        return shown if font in fonts else f'<tspan font-family="{names[font]}">{shown}</tspan>'

    fonts = [font for font, _ in runs if not font.is_emoji]
    family = ",".join([*dict.fromkeys(names[font] for font in fonts), "Arial", "sans-serif"])
    anchor = _ANCHORS[END - text.anchor if text.right_to_left else text.anchor]
    x, y = _number(text.x), _number(text.y)
    optional = {
        ' font-weight="bold"': text.bold,
        ' xml:space="preserve"': text.text[:1] == " " or text.text[-1:] == " ",  # Not inherited.
        ' direction="rtl"': text.right_to_left,
        f' transform="rotate(90 {x} {y})"': text.downward,
        f' transform="matrix(1 0 {-_SKEW:.4f} 1 {_number(_SKEW * text.y)} 0)"': text.slanted,
    }
    return (
        f'<text x="{x}" y="{y}" font-family="{family}" font-size="{_number(text.size)}" '
        f'text-anchor="{anchor}" fill="{_color(text.ink)}"'
        f"{''.join(compress(optional, optional.values()))}>"
        f"{''.join(starmap(content, runs))}</text>"
    )


def _box(box: Box) -> str:
    return (
        f'<rect x="{_number(box.x)}" y="{_number(box.y)}" width="{_number(box.width)}" '
        f'height="{_number(box.height)}" fill="{_color(box.fill)}" stroke="{_color(box.ink)}" '
        f'stroke-width="{_number(box.weight)}"/>'
    )


def _line(line: Line) -> str:
    points = " ".join(f"{_number(x)},{_number(y)}" for x, y in line.points)
    return (
        f'<polyline points="{points}" fill="none" stroke="{_color(line.ink)}" '
        f'stroke-width="{_number(line.weight)}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _photo(photo: Photo) -> str:
    x, y, width, height = map(_number, photo[:4])
    data = f"data:image/jpeg;base64,{base64.b64encode(photo.jpeg).decode()}"
    return f'<image x="{x}" y="{y}" width="{width}" height="{height}" href="{data}"/>'


def _color(ink: Ink | None) -> str:
    return "none" if ink is None else "#" + bytes([ink] * 3 if isinstance(ink, int) else ink).hex()


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
