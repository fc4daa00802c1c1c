"""The page prints as a blank worksheet."""

import pytest

import wordlace
from tests.render.samples import birds, pages_of, search, smallest_text
from tests.render.web.solver import consent, each_kind, zoo


@pytest.fixture
def printed(tmp_path):
    def print_out(page):
        page.pdf(path=tmp_path / "page.pdf", prefer_css_page_size=True, print_background=True)
        return pages_of(tmp_path / "page.pdf")

    return print_out


@pytest.mark.parametrize(
    ("make", "options", "last"),
    [
        (zoo, {"name_line": True}, "slowly"),
        (birds, {"word_bank": True}, "sparrow"),
        (lambda: search(size=20), {}, "camel"),
    ],
)
def test_it_takes_one_page_without_buttons_or_grey(play, printed, make, options, last):
    [sheet] = printed(play(make(), **options))
    assert last in sheet.extract_text() and "Check" not in sheet.extract_text()
    assert smallest_text([sheet]) >= 6.9
    areas = [x for x in sheet.rects if x["fill"] and min(x["width"], x["height"]) > 5]
    assert {x["non_stroking_color"] for x in areas} <= {(1, 1, 1)}


@pytest.mark.parametrize("kind", ["fill-in", "smudged", "wordsearch"])
def test_a_finished_puzzle_prints_as_it_did_before_play(play, printed, kind):
    def marks(page):
        [sheet] = printed(page)
        letters = [
            (x["text"], round(x["x0"]), round(x["top"]), x["fontname"][7:]) for x in sheet.chars
        ]
        return letters, len(sheet.rects), len(sheet.curves)

    page = play(each_kind()[kind])
    blank = marks(page)
    consent(page, "Reveal all")
    assert marks(page) == blank


def test_paper_large_print_and_the_name_line_are_obeyed(play, printed):
    page = play(birds(), paper="a4", large_print=True, name_line=True)
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 21
    sheets = printed(page)
    assert (sheets[0].width, sheets[0].height) == pytest.approx((595, 842), abs=1.5)
    assert smallest_text(sheets) >= 15.9 and sheets[0].extract_text().startswith("Name Date")


def test_large_print_that_cannot_fit_is_noted(tmp_path):
    notes = []
    with wordlace.Run(on_note=notes.append):
        wordlace.save(zoo(), tmp_path / "x.html", paper="a5", name_line=True)
        wordlace.save(zoo(), tmp_path / "x.html", large_print=True, paper="a5")
    assert ["prints it smaller" in str(note) for note in notes] == [True]
