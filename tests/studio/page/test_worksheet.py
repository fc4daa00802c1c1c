import io

import openpyxl
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import wordlace
from tests.studio.page.visitor import pdf_texts
from tests.studio.serving import WORDS
from wordlace.render.saving import FORMATS

HOSTILE = "<img src=x onerror=alert(1)></script>&"


def test_a_teacher_makes_a_word_search_and_a_class_set(visit):
    teacher = visit()
    assert {"Under the Sea", "Octopus"} <= set(teacher.preview())
    teacher.field("Words").fill("\n".join([*WORDS, "otter"]))
    teacher.sees("Skipped 'otter': a repeat.")
    expect(teacher.field("Title")).to_have_value("")
    teacher.field("Title").fill("River")
    teacher.choose("Easy")
    teacher.field("Size").fill("4")
    teacher.press("Use 6x6")
    teacher.sees("6 words in 6x6. Checked")
    teacher.field("Size").fill("")
    teacher.choose("Heart")
    teacher.field("Hidden message").fill("Well done")
    shown, puzzle = teacher.preview(), teacher.puzzle()
    options = {"level": "easy", "mask": "heart", "message": "Well done", "title": "River"}
    assert puzzle == wordlace.wordsearch(WORDS, seed=puzzle.seed, **options)
    assert "".join(letter for _, letter in puzzle.grid.items()) in "".join(shown)
    pdf = teacher.download("PDF")
    assert (pdf.name, pdf.read_bytes()) == (
        "River.pdf",
        wordlace.to_bytes(puzzle, "pdf", paper="a4"),
    )

    teacher.choose("Answers")
    assert "Well done" in " ".join(teacher.preview())
    teacher.press("Shuffle")
    assert teacher.puzzle().grid != puzzle.grid
    teacher.press("Undo")
    assert teacher.puzzle() == puzzle

    teacher.choose("Puzzle")
    teacher.unfold("Class set")
    teacher.field("Names").fill("Ann\nBo\nCy")
    teacher.sees("Class set: 3 pupils")
    assert "Ann" in teacher.preview()
    sheets = pdf_texts(teacher.download("PDF"))
    assert all(name in text for name, text in zip(["Ann", "Bo", "Cy"], sheets, strict=False))

    teacher.page.get_by_role("radio", name="2", exact=True).check()
    teacher.page.evaluate("window.print = () => (document.title = 'printing'); 0")
    teacher.press("Print")
    expect(teacher.page).to_have_title("printing")
    assert len(teacher.printed()) == 3  # Two, and the keys.


def test_a_spreadsheet_is_read_as_its_table_shows_and_saved_in_every_format(visit, pytestconfig):
    teacher, workbook, file = visit(), openpyxl.Workbook(), io.BytesIO()
    for row in [
        ("English", "French"),
        ("otter", "loutre"),
        ("trout", "truite"),
        ("toad", "crapaud"),
    ]:
        workbook.active.append(row)
    workbook.save(file)
    teacher.drop("week_2.xlsx", file.getvalue())
    expect(teacher.field("Word 1")).to_have_value("otter")
    expect(teacher.field("Title")).to_have_value("Week 2")
    teacher.field("Column 2 holds").select_option("Word")
    expect(teacher.field("Word 1")).to_have_value("loutre")
    teacher.field("Clue 3").fill(HOSTILE)
    teacher.page.keyboard.press("Enter")
    teacher.choose("Crisscross crossword")
    clues = {entry.text: entry.clue for entry in teacher.puzzle().entries}
    assert clues == {"loutre": "otter", "truite": "trout", "crapaud": HOSTILE}

    puzzle = teacher.puzzle()
    for suffix, format in FORMATS.items():
        if suffix == ".png" and pytestconfig.option.site:
            continue  # There the browser paints it.
        with wordlace.Run(on_note=lambda _: None):
            expected = wordlace.to_bytes(puzzle, suffix, paper="a4")
        assert teacher.download(format.title).read_bytes() == expected, suffix

    teacher.press("Play")
    game = teacher.page.frame_locator("iframe")
    expect(game.locator(".clues", has_text=HOSTILE)).to_be_visible()
    game.locator("#reveal-all").click()
    game.locator("#consent").click()
    letters = game.locator("#grid input").evaluate_all("(all) => all.map((x) => x.value)")
    assert letters == [letter for _, letter in puzzle.grid.items()]
    assert teacher.page.locator("img[src=x]").count() == game.locator("img").count() == 0


def test_a_picture_gives_the_shape_and_errors_lead_to_their_way_out(visit):
    teacher, picture, file = visit(), Image.new("L", (90, 90), "white"), io.BytesIO()
    teacher.choose("Newspaper grid")
    teacher.press("Use “Crisscross crossword”")
    teacher.sees("every run of letters is one of the words")
    teacher.choose("Word search")
    ImageDraw.Draw(picture).polygon([(0, 0), (0, 89), (89, 89)], "black")
    picture.save(file, "PNG")
    teacher.give("From a picture", "sail.png", file.getvalue())
    expect(teacher.page.get_by_role("radio", name="Yours")).to_be_checked()
    rows = teacher.puzzle().grid.rows
    assert rows[1][-1] is None and all(rows[-1][:-1])
    teacher.drop("scan.pdf", b"%PDF-1.7")
    teacher.sees("This is a PDF. Save it as plain text or CSV.")
    teacher.press("Remove scan.pdf")
    teacher.sees("Your page will appear here")


def test_a_look_that_has_no_name_line_can_be_given_one(visit):
    teacher = visit()
    teacher.field("Look").select_option("Newspaper")
    assert "Date" not in teacher.preview()
    teacher.unfold("More options")
    teacher.field("Line for name and date").select_option("Yes")
    assert "Date" in teacher.preview()
