from pathlib import Path

import pytest
import uharfbuzz
from fontpkg_noto_sans import ROOT
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import wordlace
from tests.render.samples import by_hand, fonts_are_embedded, grid_on, pages_of, search
from wordlace import InputError
from wordlace.render.drawing import Page, Text
from wordlace.render.typesetter import REGULAR, Font, Typesetter


def font_file(path, characters, *, inked=True, permissions=0):
    """A font named after its file, which draws a triangle for each character."""
    pen = TTGlyphPen(None)
    if inked:
        pen.moveTo((0, 0))
        pen.lineTo((400, 700))
        pen.lineTo((800, 0))
        pen.closePath()
    glyph, names = pen.glyph(), [".notdef", *(f"g{ord(x)}" for x in characters)]
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord(x): f"g{ord(x)}" for x in characters})
    font.setupGlyf(dict.fromkeys(names, glyph))
    font.setupHorizontalMetrics(dict.fromkeys(names, (800, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular"})
    font.setupOS2(fsType=permissions)
    font.setupPost()
    font.save(path)
    return path


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    """A computer with no fonts of its own until a test installs one."""
    (tmp_path / "fonts").mkdir()
    monkeypatch.setattr("wordlace.render.typesetter.font_folders", lambda: [tmp_path / "fonts"])
    monkeypatch.chdir(tmp_path)
    return tmp_path / "fonts"


def first_page(puzzle, **options):
    wordlace.save(puzzle, "sheet.pdf", name_line=False, **options)
    return pages_of(Path("sheet.pdf"))[0]


def font_of(character, page):
    return next(char["fontname"] for char in page.chars if char["text"] == character)


@pytest.mark.parametrize("letters", ["ÉÑŐĞŁẞỆÅÇ", "ΑΒΓΔΩΣΨΞΛ", "ЁЖЩЇҐЉЫЭЮ", "कखगघचछजझट"])
def test_scripts_that_work_as_installed(letters):
    rows = [letters[:3], letters[3:6], letters[6:]]
    page = first_page(by_hand(rows, [(rows[0], 3)]))
    assert grid_on(page) == [tuple(row) for row in rows]
    assert fonts_are_embedded([page])


@pytest.mark.parametrize("word", ["น้ำ", "क़िताब", "سؤال", "שָׁלוֹם", "(אב)", "a\u200db"])
def test_an_embedded_font_shapes_text_as_the_whole_font_does(word):
    typesetter = Typesetter()
    page = Page(100, 100, [Text(0, 0, word, 12)])
    subsets = typesetter.subsets([page])
    for font, run in typesetter.runs(word, False):
        embedded = Font(uharfbuzz.Face(subsets[font]), REGULAR)
        assert embedded.width(run, shaped=True) == pytest.approx(font.width(run, shaped=True), 0.01)


def test_arabic_letters_join_in_words():
    typesetter = Typesetter()
    assert typesetter.width("سبب") < 0.8 * sum(map(typesetter.width, "سبب"))


@pytest.mark.parametrize(
    ("title", "seen"), [("אב 12 (cd) גד", "דג(cd)12בא"), ("ab אב 12 גד cd", "abדג12באcd")]
)
def test_mixed_directions_are_in_reading_order(title, seen):
    chars = [char for char in first_page(search(), title=title).chars if char["top"] < 60]
    text = "".join(char["text"] for char in sorted(chars, key=lambda char: char["x0"]))
    # A mirrored bracket may read back as either of its pair.
    assert text.replace(" ", "").replace(")", "(") == seen.replace(")", "(")


@pytest.mark.parametrize("name", ["x.pdf", "x.svg", "x.png"])
def test_a_letter_with_no_glyph_is_named_with_the_way_out(name):
    with pytest.raises(InputError, match=r"猫 \(U\+732B.*font="):
        wordlace.save(search(), name, title="A 猫")
    assert not Path(name).exists()


def test_a_system_font_draws_what_ours_cannot(system):
    (system / "broken.ttf").write_text("not a font")
    font_file(system / "Cats.ttf", "猫A")
    page = first_page(search(), title="A 猫")
    assert "Cats" in font_of("猫", page) and "NotoSans" in font_of("A", page)
    assert fonts_are_embedded([page])


def test_the_language_picks_the_regional_forms_of_han(system):
    for region in ("JP", "SC", "TC"):
        font_file(system / f"Han {region}.ttf", "猫")
    assert "HanJP" in font_of("猫", first_page(search(language="ja"), title="猫"))
    assert "HanSC" in font_of("猫", first_page(search(), title="猫"))


def test_the_users_font_comes_first_and_ours_fill_its_gaps(tmp_path):
    page = first_page(search(), font=font_file(tmp_path / "Mine.ttf", "A"))
    assert "Mine" in font_of("A", page) and "NotoSans" in font_of("E", page)


def test_a_glyph_with_no_ink_does_not_count(tmp_path):
    with pytest.raises(InputError, match="U\\+732B"):
        first_page(search(), title="猫", font=font_file(tmp_path / "Blank.ttf", "猫", inked=False))


def test_each_weight_is_embedded_under_its_own_name():
    page = first_page(search(), title="§")
    assert font_of("§", page) != font_of("E", page)


def test_fonts_that_cannot_be_used_are_refused(tmp_path):
    whole = next(ROOT.rglob("NotoSans[[]*.ttf")).read_bytes()
    Path("cut.ttf").write_bytes(whole[:5000])
    font_file(tmp_path / "locked.ttf", "A", permissions=2)
    for name, cause in [("cut", "damaged"), ("locked", "forbids"), ("missing", "cannot read")]:
        with pytest.raises(InputError, match=f"{name}.ttf: .*{cause}"):
            first_page(search(), font=f"{name}.ttf")
