"""The jobs of a teacher who has no list, an awkward list, or a class."""

import io
import json
from itertools import product
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

import wordlace
from tests.studio.page.visitor import pdf_texts
from tests.studio.serving import WORDS
from wordlace.studio import limits

SOURCE = Path(wordlace.__file__).parent
SAVED = Path(__file__).parents[2] / "promises/saved"
XD = "Title: Mini\n\n\nAB\nCD\n\n\nA1. W ~ AB\nA3. X ~ CD\n\nD1. Y ~ AC\nD2. Z ~ BD\n"
PASSAGE = (
    "Beavers build dams across rivers with branches and mud. The pond behind a dam protects "
    "their lodge from wolves. Their orange teeth never stop growing, so they gnaw on bark. "
    "In winter the family feeds on twigs that it has stored under the ice."
)


def words_of(teacher):
    return teacher.project()["puzzles"][0]["words"]


def retype(teacher, cell, old, new):
    expect(teacher.field(cell)).to_have_value(old)
    teacher.field(cell).fill(new)


def test_a_topic_a_passage_and_a_bare_list_each_give_a_clued_sheet(visit):
    teacher = visit()
    teacher.page.evaluate("window.print = () => (document.title = 'printing'); 0")
    teacher.choose("Birds")
    teacher.sees("written by a language model")
    teacher.choose("Crisscross crossword")
    teacher.press("Print")
    expect(teacher.page).to_have_title("printing")
    sheet, _key = teacher.printed()
    assert "Birds" in sheet and "Across" in sheet

    teacher.field("Words").fill(PASSAGE)
    teacher.press("of its key words")
    expect(teacher.field("Passage")).to_have_value(PASSAGE)
    teacher.sees("clues")
    assert all(word in PASSAGE.lower() and "__" in clue for word, clue in words_of(teacher))
    expect(teacher.field("Title")).to_have_value("")

    teacher.field("Words").fill("otter\nheron\ntrout\nreed")
    teacher.press("Suggest clues")
    teacher.sees("4 words, 4 clues")
    teacher.field("Make a pack of three").check()
    teacher.sees("Three puzzles, each checked")
    assert len(pdf_texts(teacher.download("PDF"))) == 6
    printed = teacher.printed_when_ready()
    assert len(printed) == 6 and "Start from" not in "".join(printed)


def test_a_list_is_never_misread_for_an_edit_or_a_doubt(visit):
    teacher = visit()
    teacher.field("Words").fill("otter\theron\ttrout\nreed\twillow\tnewt\nvole\tperch\ttoad")
    teacher.press("Every one of these is a word")
    teacher.sees("9 words in")
    for start in "owl: Hoots\nwren: Is small", "owl\nSt. Bernard":
        teacher.field("Words").fill(start)
        expect(teacher.field("Word 1")).to_be_editable()
        teacher.field("Word 1").fill("rook")
        teacher.field("Words").press("Control+End")
        teacher.page.keyboard.insert_text("\nswan: A white bird")
        expect(teacher.field("Word 3")).to_have_value("swan")
        expect(teacher.field("Clue 3")).to_have_value("A white bird")

    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ("Word", "Clue", "French"),
        ("otter", "Swims", "loutre"),
        ("toad", "Hops", "crapaud"),
    ):
        workbook.active.append(row)
    workbook.save(file)
    teacher.drop("week_1.txt", "elm\nmaple")
    expect(teacher.field("Title")).to_have_value("Week 1")
    teacher.drop("week_2.xlsx", file.getvalue())
    expect(teacher.field("Clue 1")).to_have_value("Swims")
    expect(teacher.field("Title")).to_have_value("Week 2")
    teacher.field("Clue 1").fill("Eats fish")
    teacher.field("Column 3 holds").select_option("Word")
    expect(teacher.field("Word 1")).to_have_value("loutre")
    assert words_of(teacher) == [["loutre", "Eats fish"], ["crapaud", "Hops"]]


def test_an_edit_in_the_table_changes_nothing_else_in_pasted_text(visit):
    teacher = visit()
    box = teacher.field("Words")
    box.fill("Week 1\nWord,French,Clue\notter,loutre,Swims\ntoad,crapaud,Hops")
    retype(teacher, "Clue 1", "Swims", "Dives, for fish")
    edited = "# Week 1\nWord\tFrench\tClue\notter\tloutre\tDives, for fish\ntoad\tcrapaud\tHops"
    expect(box).to_have_value(edited)
    saved = teacher.download("This project")
    teacher.press("New")
    teacher.drop(saved.name, saved.read_bytes())
    expect(box).to_have_value(edited)

    box.press("Control+End")
    teacher.page.keyboard.insert_text("\nswan: A white bird")
    expect(teacher.field("Clue 3")).to_have_value("A white bird")
    assert words_of(teacher) == [
        ["otter", "Dives, for fish"],
        ["toad", "Hops"],
        ["swan", "A white bird"],
    ]

    box.fill("Spelling words: week 1\n\n1. elm\n2. ash\n3. fir")
    retype(teacher, "Word 2", "ash", "yew")
    box.press("Control+End")
    teacher.page.keyboard.insert_text("\noak")
    assert {entry.text for entry in teacher.puzzle().entries} == {"elm", "yew", "fir", "oak"}

    box.fill("Birds:\nowl\nwren\n\nFish:\ncod\neel")
    retype(teacher, "Word 4", "eel", "pike")
    expect(box).to_have_value("Birds:\nowl\nwren\nFish:\ncod\npike")
    teacher.page.get_by_label("This has 2 lists").select_option("Fish")
    expect(teacher.field("Word 2")).to_have_value("pike")
    teacher.field("Word 1").fill("carp")
    teacher.page.get_by_label("This has 2 lists").select_option("Birds")
    expect(teacher.field("Word 1")).to_have_value("owl")


def test_pasted_text_that_is_longer_than_the_table_keeps_its_columns_too(visit):
    teacher, count = visit(), limits.MOST_TABLE_ROWS + 1
    teacher.unfold("More options")
    teacher.field("Use only this many words").fill("3")
    stems = ["".join(x) for x in product("bdglmnprs", "aeiou", "bdgmn")][:count]
    teacher.field("Words").fill("Word\tClue\tFrench" + "".join(f"\n{x}\tA\t{x}e" for x in stems))
    teacher.field("Column 3 holds").wait_for()
    teacher.field("Clue 1").fill("The first")
    teacher.field("Column 3 holds").select_option("Word")
    expect(teacher.field("Word 1")).to_have_value("babe")
    assert words_of(teacher) == [["babe", "The first"], *([f"{x}e", "A"] for x in stems[1:])]
    teacher.press("Edit as text")
    teacher.sees("Undo brings back the rest.")


def test_a_class_is_shown_by_name_and_level_and_directions_replace_a_level(visit):
    teacher = visit()
    teacher.drop("4B.csv", "Name,Level\nAnn,easy\nBo,\nCy,hard", on="summary:has-text('Class set')")
    expect(teacher.page.locator(".roll li")).to_have_text(["Ann Easy", "Bo Medium", "Cy Hard"])
    teacher.press("Cy Hard")
    assert {"Cy", "Octopus"} <= set(teacher.preview())
    *sheets, keys = teacher.printed_when_ready()
    for name, sheet in zip(["Ann", "Bo", "Cy"], sheets, strict=True):
        assert name in sheet and name in keys

    teacher.press("Remove 4B.csv")
    teacher.unfold("More options")
    teacher.field("Up").check()
    expect(teacher.page.get_by_role("radio", name="Hard")).not_to_be_checked()
    assert all(x.cells[0][0] > x.cells[1][0] for x in teacher.puzzle().entries)
    teacher.choose("Easy")
    expect(teacher.field("Up")).not_to_be_checked()


def test_our_files_open_anywhere_under_any_name_and_can_be_renamed(visit):
    teacher, puzzle = visit("solve"), wordlace.wordsearch(WORDS, seed=1, title="River")
    teacher.drop("download", wordlace.to_bytes(puzzle, "json"))
    expect(teacher.field("Title")).to_have_value("River")
    assert teacher.puzzle() == puzzle
    teacher.drop("mini.txt", XD)
    expect(teacher.page.locator("main.crossword .square-cell")).to_have_count(4)
    teacher.go("Book")
    teacher.drop("birds (1).txt", (SAVED / "studio/worksheet.wordlace.json").read_bytes())
    expect(teacher.field("Title")).to_have_value("Birds")

    teacher.press("My work")
    teacher.sees("Word search · otter")
    teacher.press("Rename “River”")
    teacher.field("Name").fill("For Monday")
    teacher.page.keyboard.press("Enter")
    with teacher.page.expect_download() as download:
        teacher.press("Save “For Monday”")
    assert json.loads(download.value.path().read_bytes())["studio"]["name"] == "For Monday"
    teacher.page.reload()
    teacher.press("My work")
    teacher.sees("For Monday")


def test_no_message_names_a_control_that_is_not_there(visit):
    """Each option that the library can name is put in a message on a screen with one control."""
    code = "".join(path.read_text("utf-8") for path in SOURCE.rglob("*.py"))
    options = sorted({x.partition('"')[0] for x in code.split('Fix("')[1:]} - {"clue_list"})
    shown = visit("solve").page.evaluate(
        """async (options) => {
          const main = document.querySelector("script[type=module]").src;
          const { messageBox } = await import(new URL("parts/messages.js", main));
          const formFor = (name) => name === "size" && { holds: () => false };
          const size = { option: "size", value: 9 };
          return options.map((option) => {
            const parts = ["No room. Use ", size, ". Or see ", { option, value: null }, "."];
            return messageBox({ parts }, "fault", formFor).querySelector("p").textContent;
          });
        }""",
        options,
    )
    expected = dict.fromkeys(options, "No room. Use 9x9.")
    assert dict(zip(options, shown, strict=True)) == expected | {
        "size": "No room. Use 9x9. Or see “Size”."
    }


def test_play_takes_the_keyboard_and_the_grid_of_the_pupil_in_sight(visit):
    teacher = visit()
    teacher.unfold("Class set")
    teacher.field("Names").fill("Ann\nBo")
    teacher.page.locator(".roll button", has_text="Bo").click()
    expect(teacher.page.locator(".roll [aria-current]")).to_contain_text("Bo")
    letters = [text for text in teacher.preview() if len(text) == 1]
    teacher.press("Play")
    game = teacher.page.frame_locator("iframe")
    expect(game.locator("#grid .cell")).to_have_text(letters)
    teacher.press("Close")

    teacher.choose("Crisscross crossword")
    teacher.press("Play")
    expect(teacher.page.locator("iframe")).to_be_focused()
    teacher.page.keyboard.press("q")
    expect(game.locator("#grid input:focus")).to_have_count(1)
    teacher.page.keyboard.press("Escape")
    expect(teacher.page.locator("iframe")).to_have_count(0)
