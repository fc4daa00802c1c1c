import json
import re
from pathlib import Path

from playwright.sync_api import expect

import wordlace
from wordlace.formats.puzzle_file import puzzle_in

REBUS = Path(__file__).parents[2] / "promises/saved/puzzles/crossword-rebus.json"
SQUARES = "bat;90\nare;90\nten;90\nbar;80\nace;50\ncat;60\nore;60\nwed;60\ncow;60\nted;60\n"


def rows(constructor):
    marks = constructor.page.locator(".square-cell").evaluate_all(
        """(all) => all.map((x) => x.matches(".block") ? "#"
          : x.matches(".ghost") ? "." : x.lastChild.textContent || ".")"""
    )
    side = int(len(marks) ** 0.5)
    return ["".join(marks[k : k + side]) for k in range(0, len(marks), side)]


def blank(constructor):
    constructor.field("Width").fill("3")
    constructor.field("Height").fill("3")
    constructor.press("Start blank")


def offered(constructor):
    expect(constructor.page.locator(".candidates")).to_have_attribute("aria-busy", "false")
    return constructor.page.locator(".candidates strong").all_inner_texts()


def test_a_constructor_builds_a_grid_by_keyboard_from_a_scored_list(visit, cli):
    constructor = visit("crossword")
    keys = constructor.page.keyboard
    blank(constructor)
    keys.press(".")
    assert rows(constructor) == ["#..", "...", "..#"]
    constructor.sees("1 Across has 2 letters, and 3 are needed.")
    keys.press("Control+z")
    constructor.sees("The grid keeps every rule.")

    constructor.unfold("Word list")
    constructor.give("Load a scored list", "mine.txt", SQUARES)
    constructor.sees("10 words, scored 50 to 90")
    assert offered(constructor)[0] == "BAT"
    constructor.press("Ban BAT")
    assert "BAT" not in offered(constructor)
    constructor.page.locator(".square-cell").first.click()
    keys.type("ca")
    assert offered(constructor) == ["CAT"]
    keys.type("x")
    constructor.sees("3 Down: none")
    constructor.sees("CAX is not in the word list.")
    expect(constructor.page.get_by_text("keeps every rule")).to_have_count(0)
    keys.press("Backspace")
    assert offered(constructor) == ["CAT"]
    constructor.field("Clue for 1 Across").wait_for(state="hidden")
    constructor.page.locator(".candidates .row").press("Enter")
    constructor.field("Clue for 1 Across").fill("Mouser")

    constructor.page.reload()
    constructor.press("Fill")
    constructor.sees("Fill again")
    assert rows(constructor) == ["CAT", "ORE", "WED"]
    puzzle = wordlace.read_puzzle(constructor.download("Across Lite"))
    assert (str(puzzle.grid), puzzle.entries[0].clue) == ("CAT\nORE\nWED", "Mouser")
    assert (
        cli("book", constructor.download("This project"), "--word-bank", "-o", "a.pdf").status == 0
    )
    constructor.press("Test-solve")
    expect(constructor.page.frame_locator("iframe").locator(".clues").first).to_contain_text(
        "Mouser"
    )
    frame = constructor.page.frame_locator("iframe")
    frame.get_by_role("button", name="Reveal word").click()
    expect(frame.locator(".revealed")).to_have_count(3)
    expect(frame.locator("#unsaved")).to_be_hidden()


def test_themes_stay_while_a_region_is_filled_and_the_command_fills_the_rest(visit, cli):
    constructor = visit("crossword")
    constructor.field("Themes").fill("ice cream: A cold treat\nlemonade")
    constructor.field("Size").select_option("9 × 9")
    constructor.choose("British")
    constructor.press("Design and fill")
    constructor.press("Clear fill")
    bare = rows(constructor)
    assert sum(map(str.isalpha, "".join(bare))) == 16

    cells = constructor.page.locator(".square-cell")
    cells.nth(0).drag_to(cells.nth(10))
    constructor.press("Fill region")
    constructor.sees("Fill region again")
    filled = rows(constructor)
    assert "." not in filled[0][:2] + filled[1][:2] and "." in "".join(filled)

    assert cli("book", constructor.download("This project"), "-o", "b.json").status == 0
    book = json.loads(Path("b.json").read_text())
    puzzle = puzzle_in(book["puzzles"][0]["puzzle"])
    assert all(filled[r][c] in (".", letter) for (r, c), letter in puzzle.grid.items())
    assert ("ice cream", "A cold treat") in [(x.text, x.clue) for x in puzzle.entries]


def test_a_puz_file_comes_out_as_it_went_in(visit):
    constructor, data = visit("crossword"), wordlace.to_bytes(wordlace.read_puzzle(REBUS), "puz")
    blank(constructor)
    constructor.drop("rebus.puz", data)
    constructor.sees("The last one is kept in My work.")
    assert constructor.puzzle() == wordlace.read_puzzle(wordlace.Source("rebus.puz", data))


def test_a_word_with_a_clue_outlasts_another_fill(visit):
    blank(constructor := visit("crossword"))
    constructor.press("Fill")
    constructor.field("Clue for 1 Across").fill("My own")
    word = rows(constructor)[0]
    constructor.field("Answer to 1 Across").fill(spaced := f"{word[0]} {word[1:]}")
    constructor.page.reload()
    expect(constructor.field("Answer to 1 Across")).to_have_value(spaced)
    with constructor.page.expect_request("**/api/fill") as asked:
        constructor.press("Fill again")
    assert asked.value.post_data_json["sketch"]["grid"] == [list(word), [""] * 3, [""] * 3]
    asked.value.response().finished()
    constructor.press("Clear fill")
    assert rows(constructor) == [word, "...", "..."]
    expect(constructor.field("Clue for 1 Across")).to_have_value("My own")


def test_a_ban_a_region_and_undo(visit):
    constructor = visit("crossword")
    page, cells = constructor.page, constructor.page.locator(".square-cell")
    constructor.field("Width").fill("4")
    constructor.field("Height").fill("4")
    constructor.press("Start blank")
    constructor.press("Fill")
    constructor.sees("8 of 8 clued")
    first = rows(constructor)

    constructor.press("Ban it")
    constructor.sees("That changed")
    mended = rows(constructor)
    changed = sum(x != y for x, y in zip("".join(first), "".join(mended), strict=True))
    assert first[0] not in mended and 0 < changed == page.locator(".fresh").count()
    constructor.sees("8 of 8 clued")
    constructor.press("Undo")
    assert rows(constructor) == first
    expect(page.get_by_label("Banned words")).to_have_value("")
    constructor.press("Redo")
    assert rows(constructor) == mended

    cells.first.click()
    place = page.locator(".board").bounding_box()
    cells.first.drag_to(cells.nth(1))  # From the current square.
    assert page.locator(".square-cell.chosen").count() == 2
    assert page.locator(".board").bounding_box() == place
    seen, none_left = [mended], page.get_by_text("There is no other fill")
    while not none_left.count():
        constructor.press("Fill region again")
        page.wait_for_function(
            """(before) => document.querySelector(".notices .fault") || before !==
              [...document.querySelectorAll(".square-cell span")].map((x) => x.textContent).join("")
            """,
            arg="".join(seen[-1]),
        )
        if not none_left.count():
            seen.append(rows(constructor))
            assert seen[-1] not in seen[:-1] and seen[-1][1:] == mended[1:]
    assert rows(constructor) == seen[-1]


def test_flaws_are_marked_and_told_of_on_the_way_out(visit):
    blank(constructor := visit("crossword"))
    page = constructor.page
    constructor.unfold("Word list")
    constructor.field("Lowest score").fill("lots")
    constructor.sees("“Lowest score” must be a number")
    constructor.field("Lowest score").fill("")
    constructor.field("Language").select_option("Polish")
    constructor.sees("Give a list with “Word list”.")
    constructor.field("Language").select_option("English")
    page.locator(".square-cell").first.click()
    constructor.field("Only words that hold these letters").fill("c?t")
    assert {x[::2] for x in offered(constructor)} == {"CT"}
    expect(page.locator("[data-prospect=fills]").first).to_contain_text("fills")
    page.locator(".square-cell").first.click()
    page.keyboard.type("cat")
    for word in "are", "tex":
        page.keyboard.press("Tab")
        page.keyboard.type(word)
    assert rows(constructor) == ["CAT", "ARE", "TEX"]
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(constructor.field("The grid")).not_to_be_focused()
    constructor.press("Ban it")
    expect(page.locator(".clues li").nth(2)).to_contain_text("TEX is banned.")
    assert rows(constructor)[2] == "TEX"

    clue = constructor.field("Clue for 1 Across")
    height = clue.bounding_box()["height"]
    clue.fill("A clue that goes on and on, and is far too long for a single line")
    assert clue.bounding_box()["height"] > height
    page.locator(".offers button").first.wait_for()
    constructor.download("Across Lite")
    constructor.sees(re.compile("Before you share it: TEX is banned.*CAT is used 2 times"))
    constructor.press("Suggest the missing clues")
    expect(constructor.field("Clue for 4 Across")).not_to_have_value("")
    expect(clue).to_have_value(re.compile("goes on and on"))
    assert "goes on and on" in constructor.printed_when_ready()[0]
    constructor.press("Print")
    assert "Across" in constructor.preview()


def test_a_block_never_takes_a_typed_letter_from_its_mirror_square(visit):
    blank(constructor := visit("crossword"))
    constructor.page.keyboard.type("cat")
    corner = constructor.page.locator(".square-cell").last
    corner.click(button="right")
    constructor.sees("would erase your C at row 1, column 1")
    assert rows(constructor) == ["CAT", "...", "..."]
    constructor.field("Keep blocks symmetric").uncheck()
    corner.click(button="right")
    assert rows(constructor) == ["CAT", "...", "..#"]


def test_mirror_symmetry_is_designed_and_kept(visit):
    constructor = visit("crossword")
    constructor.field("Themes").fill("plum")
    constructor.field("Size").select_option("7 × 7")
    constructor.press("Design and fill")
    constructor.press(re.compile("Use .*mirror"))
    constructor.field("Themes").fill("lemon")
    constructor.press("Design and fill")
    constructor.press("Clear fill")
    row = next(r for r, text in enumerate(rows(constructor)) if text[0] == "." and r != 3)
    constructor.page.locator(".square-cell").nth(7 * row).click(button="right")
    blocks = [[x == "#" for x in text] for text in rows(constructor)]
    assert blocks[row][0] and blocks == [each[::-1] for each in blocks]


def test_only_some_themes_need_have_a_clue(visit):
    constructor = visit("crossword")
    constructor.field("Themes").fill("ice cream: A cold treat\nhot toddy")
    constructor.field("Size").select_option("9 × 9")
    constructor.choose("British")
    constructor.press("Design and fill")
    assert {"ice cream", "hot toddy"} <= {x.text for x in constructor.puzzle().entries}
