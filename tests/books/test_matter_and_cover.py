"""Front and back matter, the contents and the cover, read back from their PDFs."""

import io
import re

import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageColor

import wordlace
from tests.render.samples import MARKUP, body, by_hand, margins, pages_of, search, squeezed
from wordlace import InputError, Note, Source
from wordlace.books import press
from wordlace.books.jacket import _color
from wordlace.books.typography import Markdown
from wordlace.render.drawing import Text
from wordlace.render.layout import page_area
from wordlace.render.style import Style, parse_paper
from wordlace.render.typesetter import Typesetter

pytestmark = pytest.mark.filterwarnings("ignore:This book has", "ignore:The spine is blank")

TINY = by_hand(["AB", "CD"], [("ab", 2)])


@pytest.fixture
def bound(tmp_path):
    def bind(puzzles=(TINY,), **keys):
        document = {"title": "Zoo", "author": "Me", "paper": "6x9", **keys}
        document["puzzles"] = [{"puzzle": puzzle} for puzzle in puzzles]
        wordlace.book(document, tmp_path / "book.pdf", cover=tmp_path / "cover.pdf")
        return pages_of(tmp_path / "book.pdf"), pages_of(tmp_path / "cover.pdf")[0]

    return bind


@pytest.mark.parametrize("count", [3, 70])
def test_the_contents_give_the_real_pages(bound, count):
    front = [{"text": "For the keepers"}, {"heading": "Hello", "text": "Long text. " * 700}]
    keys = {"contents": True, "how_to_play": True, "copyright": "© Me", "front": front}
    pages, _ = bound([TINY] * count, **keys, back=[{"heading": "Farewell"}])
    texts = [squeezed(body(page)) for page in pages]
    assert texts[1:3] == ["©Me", "Forthekeepers"] and texts[3].startswith("Contents")
    listing = "".join(x for x in texts if x.startswith("Contents"))
    for title in [
        "Hello",
        "Howtoplay",
        *(f"Puzzle{k + 1}" for k in range(count)),
        "Answers",
        "Farewell",
    ]:
        number = next(k for k, x in enumerate(texts, 1) if re.match(rf"{title}(\D|$)", x))
        assert f"{title}{number}" in listing
        assert squeezed(pages[number - 1]).endswith(str(number))
    assert min(min(margins(page)) for page in pages if page.chars) >= 0.375


def test_heads_run_and_no_blank_page_comes_before_the_first_puzzle(bound):
    pages, _ = bound([TINY] * 2, front=[{"heading": "Hello"}])
    heads = [page.extract_text().splitlines()[0] for page in pages[2:5]]
    assert heads == ["Hello", "Word search · Easy Me", "Zoo Word search · Easy"]


def test_markdown_is_set_and_markup_stays_text(bound):
    text = "Run in **eight** *ways*.\n\n1. One\n2. Two\n\n<b>x</b> [site](https://a.example)"
    pages, _ = bound(front=[{"heading": MARKUP, "text": text}])
    page = body(pages[2])
    assert "".join(MARKUP.split()) in squeezed(page)
    assert page.extract_text().splitlines()[-4:] == [
        *("Run in eight ways.", "1. One", "2. Two", "<b>x</b> site (https://a.example)")
    ]
    run, eight, ways = (page.search(word)[0]["chars"][0] for word in ("Run", "eight", "ways"))
    assert run["fontname"] != eight["fontname"]
    assert run["matrix"][2] == 0 < ways["matrix"][2]


@pytest.mark.parametrize(
    "text",
    [
        "- - - - - - - - - - cut here - - - - - - - - - -",
        "~~~ cut here",
        "[cut]: here",
        "".join(f"{'  ' * k}- deep\n" for k in range(40)) + "  " * 40 + "- cut here",
        ">" * 500 + " cut here",
        "1. " * 500 + "cut here",
        "*" * 3000 + "cut here" + "*" * 3000,
        "[" * 500 + "cut here",
        "## Word\n\nText.\n\n" * 600 + "cut here",
        "## Word\n" * 60 + "cut here",
    ],
    ids=lambda text: text[:12],
)
def test_markdown_loses_no_text(text):
    blocks = Markdown(page_area(Style(), Typesetter()), 300, 10).blocks(
        f"Before\n\n{text}\n\n# Last"
    )
    shown = "".join(x.text for block in blocks for x in block.marks if isinstance(x, Text))
    assert "".join(re.findall("[A-Za-z]", shown)) == re.sub("[^A-Za-z]", "", f"Before{text}Last")
    assert max(block.height for block in blocks) < 200


def test_lines_print_as_they_were_typed(bound):
    lines = ["Roses are red", "- - - cut here - - -", "1. Hatched", "7. Fledged"]
    text = "\n".join(lines)
    pages, cover = bound(front=[{"heading": "Hello", "text": text}], cover={"text": text})
    assert body(pages[2]).extract_text().splitlines()[1:] == lines
    back = cover.crop((0, 0, cover.width / 2, cover.height))
    assert back.extract_text().splitlines()[1:5] == lines


@pytest.mark.parametrize(("stock", "thickness"), [("white", 0.002252), ("cream", 0.0025)])
def test_the_cover_wraps_the_book(bound, stock, thickness):
    blurb = {"text": "A fine book. " * 90, "color": "teal"}
    pages, cover = bound([search()] + [TINY] * 118, key=False, stock=stock, cover=blurb)
    spine = 122 * thickness
    assert len(pages) == 121
    assert (cover.width / 72, cover.height / 72) == pytest.approx((12.25 + spine, 9.25), abs=1e-3)
    boxes = [[x[side] / 72 for side in ("x0", "top", "x1", "bottom")] for x in cover.chars]
    on_spine = [box for box in boxes if box[2] > 6.125 - 0.125 and box[0] < 6.125 + spine + 0.125]
    assert len(on_spine) == len("Zoo  ·  Me")
    assert all(6.125 + 0.0625 <= x0 < x1 <= 6.125 + spine - 0.0625 for x0, _, x1, _ in on_spine)
    assert all(min(x0, top) >= 0.25 and x1 <= 12 + spine and low <= 9 for x0, top, x1, low in boxes)
    assert all(low <= 9.125 - 0.25 - 1.2 for x0, _, _, low in boxes if x0 < 6)


def test_a_thin_book_has_a_blank_spine_and_says_so(bound):
    with pytest.warns(Note, match="spine is blank: 4 pages"):
        _, cover = bound()
    assert all(char["upright"] for char in cover.chars)


def test_a_right_to_left_book_has_its_front_on_the_left(bound):
    _, cover = bound([by_hand(["של", "ום"], [("של", 2)])])
    assert cover.search("Me")[0]["x1"] < cover.width / 2


def test_with_a_cover_the_interior_has_no_bookmarks_or_metadata(bound, tmp_path):
    bound()
    with pypdfium2.PdfDocument(tmp_path / "book.pdf") as document:
        assert list(document.get_toc()) == []
    assert pdfplumber.open(tmp_path / "book.pdf").metadata == {}


def test_a_picture_fills_the_front(bound):
    Image.new("RGBA", (300, 200), "red").save(file := io.BytesIO(), "PNG")
    with pytest.warns(Note, match="art.png: it prints at 22 dpi"):
        _, cover = bound(cover={"picture": Source("art.png", file.getvalue())})
    [image] = cover.images
    assert (image["x1"], image["height"], image["width"]) == pytest.approx(
        (cover.width, 666, 441), abs=0.02
    )


@pytest.mark.parametrize(
    ("cover", "cause"),
    [
        ({"color": "sunset"}, "not a colour"),
        ({"picture": Source("art.png", b"text")}, "art.png: this is not a JPEG or PNG"),
        ({"text": "Too much. " * 900}, "more text than fits"),
    ],
)
def test_a_bad_cover_writes_nothing(bound, tmp_path, cover, cause):
    with pytest.raises(InputError, match=cause):
        bound(cover=cover)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("paper", "white", "cream"),
    [
        ("5x8", 828, 776),
        ("8x10", 828, 776),
        ("8.25x6", 800, 750),
        ("a4", 780, 730),
        ("8.5x8.5", 590, 550),
        ("letter", 590, 550),
    ],
)
def test_page_limits(paper, white, cream):
    for stock, most in ("white", white), ("cream", cream):
        notes = []
        with wordlace.Run(on_note=notes.append):
            for pages in 24, most, most + 1:
                press.note_limits(pages, parse_paper(paper), stock)
        assert [x.text for x in notes] == [
            f"This book has {most + 1} pages; KDP binds 24 to {most} of this size."
        ]


@pytest.mark.parametrize("paper", ["legal", "a3", "4x5", "11x8.5"])
def test_a_trim_that_kdp_lacks_gets_a_note(paper):
    with pytest.warns(Note, match="KDP does not print"):
        press.note_limits(100, parse_paper(paper), "white")


def test_a_colour_is_read_as_pillow_reads_it():
    forms = ["Dark Red", "#1F4E79", "#08a", "#08af", "hsl(180, 100%, 25%)"]
    for name in [*forms, "rgb(0, 128, 7)", *ImageColor.colormap]:
        assert _color(name) == ImageColor.getrgb(name.replace(" ", ""))[:3]


@pytest.mark.parametrize("name", ["", "#12", "currentcolor", "rgb(1,", "lab(1, 2, 3)"])
def test_what_is_no_colour_is_refused(name):
    with pytest.raises(InputError, match="not a colour"):
        _color(name)
