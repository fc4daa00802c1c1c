"""Text for a page: a font for every letter, widths, and lines that fit.

HarfBuzz reads, shapes and subsets the fonts. Lines are broken greedily.
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cache, cached_property, lru_cache
from importlib.metadata import entry_points
from itertools import groupby, islice, tee
from pathlib import Path
from statistics import median

import uharfbuzz as hb
from fontTools.unicodedata import script
from wcwidth import iter_graphemes

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, name_of, read_bytes
from wordlace.core.messages import Fix
from wordlace.core.rich_text import RichText, joined, rewritten, spans
from wordlace.core.run import tick
from wordlace.render.drawing import (
    BLACK,
    MIDDLE,
    START,
    THIN,
    Block,
    Face,
    Line,
    Mark,
    Page,
    Text,
    in_face,
)
from wordlace.render.terminal import printable, text_width

# Font files: where they are found, what they can draw, and the small copies that are embedded

REGULAR, BOLD = 400, 700

_PACKAGED = ("noto_sans", "heebo", "noto_sans_arabic", "noto_sans_thai")
_FACES = {"heading": "bitter", "display": "lilita_one", "infant": "lexend"}
_EMOJI = Path(__file__).parent / "emoji"
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_NEEDED_TABLES = {"cmap", "head", "hhea", "hmtx", "maxp", "name", "post", "OS/2"}
_PLAIN_FAMILIES = ("Noto Sans", "Source Han Sans", "DejaVu Sans", "Segoe UI", "Arial")
_HAN_STYLES = {"ja": "JP", "ko": "KR", "zh-tw": "TC", "zh-hant": "TC", "zh-hk": "HK"}


class Font:
    """One face of a font file, at one weight if the face has a choice of them."""

    def __init__(self, face: hb.Face, weight: int) -> None:
        self._face = face
        self._font = hb.Font(face)
        self._axes = {
            axis.tag: min(max(weight, axis.min_value), axis.max_value)
            for axis in face.axis_infos
            if axis.tag == "wght"
        }
        self._font.set_variations(self._axes)
        self._draws = cache(self._has_ink)

    @cached_property
    def family(self) -> str:
        return str(self._face.get_name(hb.OTNameIdPredefined.FONT_FAMILY) or "")

    @property
    def is_emoji(self) -> bool:
        return self.family == "Noto Emoji"

    def oddness(self, weight: int, region: str = "") -> tuple[object, ...]:
        """Fonts sort by this, with the plainest first."""
        return (
            bool(self._font.get_style_value(hb.StyleTag.SLANT_ANGLE)),
            abs(self._font.get_style_value(hb.StyleTag.WEIGHT) - weight),
            "Mono" in self.family,
            [not self.family.startswith(family) for family in _PLAIN_FAMILIES],
            not self.family.endswith(region),
            self.family,
        )

    def has(self, text: str) -> bool:
        return all(map(self._draws, text))

    def width(self, text: str, *, shaped: bool) -> float:
        """The width of text at size 1."""
        if shaped:
            buffer = hb.Buffer()
            buffer.add_str(text)
            buffer.guess_segment_properties()
            hb.shape(self._font, buffer)
            advances = [position.x_advance for position in buffer.glyph_positions]
        else:
            glyphs = (self._font.get_nominal_glyph(ord(character)) for character in text)
            advances = [self._font.get_glyph_h_advance(glyph) for glyph in glyphs]
        return float(sum(advances) / self._face.upem)

    def middle(self, character: str) -> float:
        """How far above the baseline the middle of a character's ink is, at size 1."""
        ink = self._font.get_glyph_extents(self._font.get_nominal_glyph(ord(character)) or 0)
        return float(ink.y_bearing + ink.height / 2) / int(self._face.upem) if ink else 0

    def subset(self, characters: Iterable[str]) -> bytes:
        """A font file of one weight, with only what these characters need."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update({ord(character) for character in characters})
        wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE
        wanted.drop_table_tag_set.add(int.from_bytes(b"gasp"))  # It only steers hinting.
        if self._face.has_var_data:
            wanted.pin_all_axes_to_default(self._face)
        for tag, value in self._axes.items():
            wanted.pin_axis_location(self._face, tag, value)
        try:
            return bytes(hb.subset(self._face, wanted).blob.data)
        except RuntimeError:
            raise self.damaged() from None

    def damaged(self) -> InputError:
        return InputError(
            f"The font {self.family!r} is damaged. Name another with ", Fix("font"), "."
        )

    def _has_ink(self, character: str) -> bool:
        """A font may claim a letter and draw nothing for it."""
        if not (glyph := self._font.get_nominal_glyph(ord(character))):
            return False
        ink = self._font.get_glyph_extents(glyph)
        return character.isspace() or not character.isprintable() or bool(ink and ink.width)


def read_face(path: Readable) -> hb.Face:
    """The first face of a font file that the user named."""
    face = hb.Face(read_bytes(path))
    if fault := _fault(face):
        raise InputError(f"{fault}. Use another .ttf, .otf or .ttc file.", source=name_of(path))
    return face


def packaged_fonts(weight: int, face: Face | None = None) -> Iterator[Font]:
    """That of a face. With no face, our own and then those of any other installed font package."""
    packages = {package.name: package for package in entry_points(group="fontpkg.family")}
    others = sorted(packages.keys() - {*_PACKAGED, *_FACES.values()})
    for name in [_FACES[face]] if face else [*_PACKAGED, *others]:
        if name in packages:
            yield from _fonts_in([packages[name].load().ROOT], weight)[:1]


@cache
def emoji_font() -> Font:
    """Noto Emoji, whose outlines print in black and white. Its licence lies beside it."""
    return Font(_faces_in(_EMOJI)[0], REGULAR)


def system_fonts(weight: int, language: str | None) -> list[Font]:
    """This computer's fonts. The language chooses among the regional forms of Han characters."""
    code = (language or "").lower().replace("_", "-")
    region = next((style for start, style in _HAN_STYLES.items() if code.startswith(start)), "SC")
    return _fonts_in(font_folders(), weight, region)


def font_folders() -> list[Path]:
    """Where Linux, macOS and Windows keep fonts."""
    folders = [
        "~/.local/share/fonts",
        "~/.fonts",
        "/usr/local/share/fonts",
        "/usr/share/fonts",
        "~/Library/Fonts",
        "/Library/Fonts",
        "/System/Library/Fonts",
        "~/AppData/Local/Microsoft/Windows/Fonts",
        os.environ.get("WINDIR", "/Windows") + "/Fonts",
    ]
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111 (never raises)


def _fonts_in(folders: Iterable[Path], weight: int, region: str = "") -> list[Font]:
    fonts = (Font(face, weight) for folder in folders for face in _faces_in(folder))
    return sorted(fonts, key=lambda font: font.oddness(weight, region))


@cache
def _faces_in(folder: Path) -> list[hb.Face]:
    faces = []
    for path in sorted(folder.rglob("*")):
        # macOS's LastResort claims every character, and draws a box for each.
        if path.suffix.lower() in _SUFFIXES and "lastresort" not in path.name.lower():
            try:
                blob = hb.Blob.from_file_path(path)
            except hb.HarfBuzzError:
                continue
            faces += [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
    return [face for face in faces if not _fault(face)]


def _fault(face: hb.Face) -> str | None:
    """Why a face cannot be embedded, if it cannot."""
    tables = set(face.table_tags)
    if not tables >= _NEEDED_TABLES or not all(map(face.reference_table, _NEEDED_TABLES)):
        return "this is not a font, or it is damaged"
    if not tables & {"glyf", "CFF "} or tables & {"COLR", "CBDT", "sbix", "SVG "}:
        return "this font has no plain outlines to print"
    permissions = int.from_bytes(face.reference_table("OS/2").data[8:10])
    if permissions & 0xF == 0x2:
        return "this font's licence forbids embedding it"
    return None


# Lines of text

LEADING = 1.3

_MOST_EVENED_LINES = 12  # Under more, a short last line looks like any paragraph's.
_RULES = {"struck": -0.28, "underlined": 0.12}  # How far below the baseline, at size 1.
_RULE_WEIGHT = 0.06
_INVISIBLE = re.compile(  # Unicode's Default_Ignorable_Code_Point.
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Scripts, by their codes in ISO 15924.
_COMMON = "Zyyy"
_UNSPACED = {"Hani", "Hira", "Kana"}
_UNSHAPED = {"Latn", "Grek", "Cyrl", _COMMON, *_UNSPACED}
# These match text in which each character has been replaced by its `_stand_in`.
_DASHED = "[^ 字〇]{2,}?[-–—/](?=[a字ー]{2})"  # Well-known may break; X-ray may not.
_WORD = f"[字〇][.,/)ー]*|{_DASHED}|[^ 字〇]+"
_UNBREAKABLE = re.compile(rf" *(?:{_WORD})(?: \([-,0-9]+\)$)?")  # (3,4) never stands alone.
_QUOTES = frozenset("'\"")
_NO_PROSE = re.compile(r"""[<={\\]|\d'\d|^[^"]*\d\"""")  # Code, or feet and inches.
_CURLS = (
    (re.compile(r"(?i)(?<![^\s(\[/—–\"“])'(?!\d0s|(?:tis|twas|em|n|til)\b)(?=\S)"), "‘"),
    (re.compile(r"(?<=\S)'|'(?=\S)"), "’"),
    (re.compile(r'(?<![^\s(\[/—–‘])"(?=\S)'), "“"),
    (re.compile(r'(?<=\S)"'), "”"),
)


def curled(text: str) -> str:
    """With English quotation marks and apostrophes in place of the keyboard's straight ones."""
    if _NO_PROSE.search(plain := text[:]):
        return text
    for pattern, mark in _CURLS:
        plain = pattern.sub(mark, plain)
    return RichText(plain, text.emphases) if isinstance(text, RichText) else plain


def needs_shaping(text: str) -> bool:
    """Whether letters join, stack or reorder. Other text is set glyph by glyph, which is faster."""
    if text.isascii() or (len(text) == 1 and text.isalpha()):
        return False
    return any(map(_is_shaped, text)) or bool(_INVISIBLE.search(text))


@lru_cache(maxsize=4096)
def _is_shaped(character: str) -> bool:
    is_simple = script(character) in _UNSHAPED or "가" <= character <= "힣"
    joins_emoji = "🇦" <= character <= "🇿" or "🏻" <= character <= "🏿"  # Flags and skin tones.
    return (
        joins_emoji or not is_simple or unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    )


@lru_cache(maxsize=512)  # A clue is wrapped again for each plan that is tried.
def _unbreakable_runs(text: str) -> list[str]:
    """The pieces between which a line may break, each with the spaces before it."""
    stand_ins = "".join(map(_stand_in, text))
    return [text[run.start() : run.end()] for run in _UNBREAKABLE.finditer(stand_ins)]


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    """One character for all that break alike, since `re` knows no scripts or categories."""
    if character in " -–—/(,)0123456789ー":
        return character
    if script(character) in _UNSPACED:
        return "字" if character.isalpha() else "〇"
    if unicodedata.category(character) in ("Mn", "Mc", "Me", "Pe", "Po"):
        return "."
    return "a" if character.isalpha() else "+"


def starts_right_to_left(text: str) -> bool:
    """A paragraph runs the way of its first letter."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text))


def _between(text: str, start: int, end: int) -> str:
    """A line of a text, with its emphasis and without the spaces before it."""
    line = text[start:end].lstrip(" ")
    if isinstance(text, RichText):
        return joined(RichText(line, text.emphases[end - len(line) : end]))
    return line


class Typesetter:
    """Sets one document. Each letter takes the first font that has it: the user's, then a
    packaged one, then the emoji font, then one of the system's."""

    def __init__(self, font: Readable | None = None, language: str | None = None) -> None:
        self._own = [] if font is None else [read_face(font)]
        self.language = language
        self.curls_quotes = False
        self._fonts = {False: self._candidates(REGULAR), True: self._candidates(BOLD)}
        self._runs: dict[tuple[str, bool], list[tuple[Font, str]]] = {}
        self._widths: dict[tuple[str, bool], float] = {}
        self.face: Face | None = None
        self._face_fonts: dict[bool, Font] = {}
        self._by_face: dict[Face | None, Typesetter] = {None: self}

    def in_face(self, face: Face | None) -> "Typesetter":
        """This typesetter, but with a face for each line whose letters the face has. The user's own
        font takes the place of every face."""
        if face and face not in self._by_face:
            other = self._by_face[face] = copy(self._by_face[None])
            other.face, other._widths = face, {}
            weights = {} if self._own else {False: REGULAR, True: BOLD}
            other._face_fonts = {bold: next(packaged_fonts(x, face)) for bold, x in weights.items()}
        return self._by_face[face]

    def runs(self, text: str, bold: bool) -> list[tuple[Font, str]]:
        """The text in stretches that one font draws."""
        if (preferred := self._face_fonts.get(bold)) and preferred.has(text):
            return [(preferred, text)]
        if (text, bold) not in self._runs:
            pairs = groupby(self._with_fonts(text, bold), key=lambda pair: pair[0])
            self._runs[text, bold] = [(font, "".join(x for _, x in run)) for font, run in pairs]
        return self._runs[text, bold]

    def width(self, text: str, bold: bool = False) -> float:
        """The width of a line at size 1."""
        if (text, bold) not in self._widths:
            tick()
            widths = (font.width(x, shaped=needs_shaping(x)) for font, x in self.runs(text, bold))
            self._widths[text, bold] = sum(widths)
        return self._widths[text, bold]

    def middle(self, letters: Iterable[str]) -> float:
        """The height above the baseline that a typical one of these letters is centred on."""
        heights = [font.middle(x[0]) for letter in letters for font, x in self.runs(letter, False)]
        return median(heights or [0])

    def widest_word(self, text: str, bold: bool = False) -> float:
        """The least room, at size 1, in which `wrap` splits no word."""
        bold = bold or any("bold" in emphasis for _, emphasis in spans(text))
        words = _unbreakable_runs(tidy(text).strip(" "))
        return max((self.width(word.lstrip(" "), bold) for word in words), default=0)

    def wrap(self, text: str, room: float, bold: bool = False) -> list[str]:
        """Lines no wider than `room` at size 1. Only a word too long for a line is split."""
        return list(self._lines(text, room, bold))

    def overflows(self, text: str, room: float, bold: bool, lines: int) -> bool:
        """Whether `wrap` would give more than so many lines."""
        return next(islice(self._lines(text, room, bold), lines, None), None) is not None

    def paragraph(
        self,
        text: str,
        width: float,
        size: float,
        *,
        anchor: float = START,
        bold: bool = False,
        ink: int = BLACK,
        leading: float = LEADING,
    ) -> Block:
        wrap = self._wrap_evenly if anchor == MIDDLE else self.wrap
        lines = wrap(text, width / size + 1e-9, bold)
        x, right_to_left = anchor * width, starts_right_to_left(text)
        marks = [
            Text(x, (1 + k * leading) * size, line, size, anchor, bold, ink, right_to_left)
            for k, line in enumerate(lines)
        ]
        return Block(in_face(marks, self.face), len(lines) * leading * size)

    def plain_marks(self, page: Page) -> Iterator[Mark]:
        """A page's marks for painting: a line of rich text is a mark for each of its spans."""
        for mark in page.marks:
            if self.curls_quotes and isinstance(mark, Text) and not _QUOTES.isdisjoint(mark.text):
                mark = mark if mark.right_to_left else mark._replace(text=curled(mark.text))
            if isinstance(mark, Text) and isinstance(mark.text, RichText):
                yield from self._span_marks(mark)
            else:
                yield mark

    def _span_marks(self, line: Text) -> Iterator[Mark]:
        parts = [(text, line.bold or "bold" in x, x) for text, x in spans(line.text)]
        widths = {part: self.in_face(line.face).width(*part[:2]) * line.size for part in parts}
        x = line.x - line.anchor * sum(widths[part] for part in parts)
        for part in reversed(parts) if line.right_to_left else parts:
            (text, bold, emphasis), end = part, x + widths[part]
            slanted = line.slanted or "italic" in emphasis
            yield line._replace(x=x, text=text, anchor=START, bold=bold, slanted=slanted)
            for y in (line.y + drop * line.size for k, drop in _RULES.items() if k in emphasis):
                yield Line([(x, y), (end, y)], line.ink, max(THIN, _RULE_WEIGHT * line.size))
            x = end

    def subsets(self, pages: Iterable[Page]) -> dict[Font, bytes]:
        """A file to embed for each font that the pages use."""
        texts: dict[tuple[str, bool, Face | None], None] = {}
        for page in pages:
            tick()
            lines = (x for x in self.plain_marks(page) if isinstance(x, Text))
            texts |= dict.fromkeys((x.text, x.bold, x.face) for x in lines)
        used: dict[Font, set[str]] = defaultdict(set)
        for text, bold, face in texts:
            for font, run in self.in_face(face).runs(text, bold):
                used[font].update(run, _shaping_may_use(run) if needs_shaping(run) else "")
        return {font: font.subset(characters) for font, characters in used.items()}

    def _lines(self, text: str, room: float, bold: bool) -> Iterator[str]:
        tick()
        text = rewritten(text, tidy) if isinstance(text, RichText) else tidy(text)

        def fits(start: int, end: int) -> bool:
            line = spans(_between(text, start, end))
            return sum(self.width(x, bold or "bold" in emphasis) for x, emphasis in line) <= room

        start = end = len(text) - len(text.lstrip(" "))
        if fits(start, last := len(text.rstrip(" "))):
            yield _between(text, start, last)
            return
        for word in _unbreakable_runs(text[start:last]):
            for piece in [word] if fits(end, end + len(word)) else iter_graphemes(word):
                if not fits(start, end + len(piece)) and (line := _between(text, start, end)):
                    yield line
                    start = end
                end += len(piece)
        yield _between(text, start, end)

    def _wrap_evenly(self, text: str, room: float, bold: bool) -> list[str]:
        """As few lines as `wrap` gives, with no stray word left alone on the last."""
        lines = self.wrap(text, room, bold)
        for share in (0.9, 0.8, 0.7, 0.6) if 1 < len(lines) <= _MOST_EVENED_LINES else ():
            narrower = self.wrap(text, share * room, bold)
            if len(narrower) == len(lines) and self.widest_word(text, bold) <= share * room:
                lines = narrower
        return lines

    def _with_fonts(self, text: str, bold: bool) -> Iterator[tuple[Font, str]]:
        first = self._font_for("", bold)
        if first and first.has(text):
            yield first, text
            return
        font = None
        for letter in iter_graphemes(text):
            tick()
            visible = _INVISIBLE.sub("", letter)
            # Spaces and punctuation stay in the font of the words around them, but not of emoji.
            is_common = set(map(script, visible)) <= {_COMMON}
            if not (font and not font.is_emoji and is_common and font.has(visible)):
                font = self._font_for(visible, bold)
            if font is None:
                raise _no_glyph(letter, text)
            yield font, letter

    def _font_for(self, letter: str, bold: bool) -> Font | None:
        """A font is opened only when all before it have failed, and `tee` then keeps it."""
        self._fonts[bold], fonts = tee(self._fonts[bold])
        return next((font for font in fonts if font.has(letter)), None)

    def _candidates(self, weight: int) -> Iterator[Font]:
        yield from (Font(face, weight) for face in self._own)
        yield from packaged_fonts(weight)
        yield emoji_font()
        yield from system_fonts(weight, self.language)


class Estimator(Typesetter):
    """Measures text roughly as Arial sets it, with no font at hand. Word or a browser sets it."""

    def width(self, text: str, bold: bool = False) -> float:
        return (0.54 if bold else 0.5) * text_width(text) + 0.2 * sum(map(str.isupper, text))

    def middle(self, letters: Iterable[str]) -> float:
        return 0


def _shaping_may_use(text: str) -> str:
    """The parts that letters are split into, Khmer's included; a space, which hides an invisible
    character; and the dotted circle that carries a stray mark."""
    return unicodedata.normalize("NFKD", text) + "\N{KHMER VOWEL SIGN E} \N{DOTTED CIRCLE}"


def _no_glyph(letter: str, text: str) -> InputError:
    names = ", ".join(f"U+{ord(x):04X} {unicodedata.name(x, '')}".strip() for x in letter)
    place = "" if text == letter else f" in {text[:60]!r}"
    return InputError(
        f"No font here can print {letter} ({names}){place}. Name one that can with ",
        Fix("font"),
        ", or install one: wordlace[fonts] has Hebrew, Arabic and Thai, and Noto Sans CJK has "
        "Chinese, Japanese and Korean. An .html page needs no font.",
    )
