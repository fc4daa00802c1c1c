import base64
import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.studio.page.visitor import pdf_texts

THEMES = """theme,word,level
Birds,owl,easy
Birds,wren,
Birds,robin,
Fish,cod,hard
Fish,trout,
Fish,perch,
"""


def grids(author):
    author.preview()
    return [(x.get("title"), x["puzzle"]["grid"]) for x in author.project()["puzzles"]]


def test_an_author_makes_a_book_that_the_command_prints_alike(visit, cli):
    author = visit("book")
    author.sees("Your book will appear here")
    author.give("Add files", "themes.csv", THEMES)
    assert "1. Birds" in author.preview()
    assert "1. Birds" in author.printed()[1]
    author.sees("Use Download for the whole book.")
    author.press("Add puzzle")
    author.field("Words").fill("elm: It grows tall\nmaple: It gives syrup\nash: It has keys")
    author.field("Title").fill("Trees")
    author.choose("Crisscross crossword")
    assert "3. Trees" in author.preview()
    author.press("All puzzles")
    birds, fish, trees = grids(author)
    assert [x.get("level") for x in author.project()["puzzles"]] == ["easy", "hard", "hard"]

    author.press("Move up: Trees")
    author.press("Shuffle: Birds")
    shuffled, *others = grids(author)
    assert others == [trees, fish] and shuffled != birds

    author.choose("Book")
    author.field("Title").fill("Outdoors")
    author.field("Paper").select_option("6 × 9 in")
    author.choose("Text")
    author.press("Add a page at the front")
    author.page.keyboard.type("Welcome")
    author.field("Heading").press("Tab")
    author.page.keyboard.type("Take a pencil.")
    assert "Take a pencil." in " ".join(author.preview())
    author.choose("Cover")
    author.field("Text for the back").fill("Three puzzles.")
    assert "Three puzzles." in author.preview()
    author.sees("KDP binds 24 to 828")

    pages = pdf_texts(interior := author.download("Interior for KDP"))
    expect(author.page.locator(".facts strong")).to_have_text(f"{len(pages)} pages")
    assert "Outdoors" in pages[0] and "Welcome" in pages[2] and "2. Trees" in pages[2]
    cover, saved = author.download("Cover for KDP"), author.download("This project")
    assert cli("book", saved, "-o", "book.pdf", "--cover", "cover.pdf").status == 0
    assert Path("book.pdf").read_bytes() == interior.read_bytes()
    assert Path("cover.pdf").read_bytes() == cover.read_bytes()

    author.press("New")
    author.press("My work")
    author.give("Open a saved file", saved.name, saved.read_bytes())
    assert grids(author) == [shuffled, trees, fish]

    author.press("3 Fish")  # A book is not printed without a puzzle that failed.
    author.field("Size").fill("3")
    author.sees("TROUT has 5 letters")
    author.press("Download")
    author.press("The book, with bookmarks")
    expect(author.page.get_by_text("Not in the book yet: “Fish”")).to_have_count(2)


def test_a_crossword_with_no_clues_is_shown_but_not_printed(visit):
    author = visit("book")
    author.press("Add puzzle")
    author.choose("Newspaper grid")
    author.field("Size").fill("5")
    author.unfold("More options")
    author.field("Suggest clues").select_option("No")
    author.sees("Write the clues beside their words, or list its words with “Word bank”.")
    author.ask_for("The book")
    expect(author.page.locator(".errand .fault").first).to_contain_text("it has no clue for")
    author.field("Word bank").check()
    assert pdf_texts(author.download("The book"))


def test_clues_are_suggested_in_the_language_of_the_puzzle(visit):
    author = visit("book")
    author.press("Add puzzle")
    author.field("Words").fill("pain\nchat")
    author.unfold("More options")
    author.field("Language").select_option("French")
    author.sees("2 words")
    author.press("Suggest clues")
    author.sees("Clues are suggested in English only.")


def test_a_book_from_topics_with_a_photograph_on_its_cover(visit):
    author = visit("book")
    author.press("Start from topics")
    expect(author.page.locator("dialog [placeholder]")).to_have_count(0)
    for kind, count in {"Word Searches": 24, "Fill-Ins": 1, "Crosswords": 0}.items():
        author.field(kind).fill(str(count))
    for kind in "Crisscrosses", "Codewords":
        author.field(kind).fill("0")
    author.field("Topics").fill("birds")
    author.press("Make the puzzles")
    author.sees("Within KDP’s limits")
    before = grids(author)
    assert before[0][0] == "Birds" and len({title for title, _ in before}) == 25

    author.page.get_by_role("button", name="Remove: Birds").dblclick()
    author.page.locator(".rows .row").nth(20).click()
    expect(author.field("Words")).to_be_in_viewport()
    author.field("Move to number").fill("1")
    author.field("Move to number").press("Enter")
    author.press("All puzzles")
    assert grids(author) == [before[21], *before[1:21], *before[22:]]

    noise = Image.effect_noise((900, 700), 60)
    noise.save(photo := io.BytesIO(), "PNG")
    author.choose("Cover")
    author.give("Picture", "photo.png", photo.getvalue())
    author.sees("it prints at 62 dpi")
    author.choose("Book")
    with author.page.expect_request("**/api/bind") as posted:
        author.choose("Easy")
    assert base64.b64encode(photo.getvalue()).decode()[:999] not in posted.value.post_data
    assert "Word search · Easy" in " ".join(pdf_texts(author.download("The book")))
    expect(author.page.get_by_text("Within KDP’s limits")).to_have_count(0)
    saved = author.project()
    assert base64.b64decode(saved["cover"]["picture"]["base64"]) == photo.getvalue()
    assert [x["kind"] for x in saved["puzzles"]] == ["wordsearch"] * 23 + ["fill-in"]


def from_topics(author, topics, counts):
    author.press("Start from topics")
    for kind in "Word Searches", "Crisscrosses", "Fill-Ins", "Crosswords", "Codewords":
        author.field(kind).fill(str(counts.get(kind, 0)))
    author.field("Topics").fill(topics)
    author.press("Make the puzzles")


def test_the_topics_of_a_book_are_checked_before_it_is_made(visit):
    author = visit("book")
    from_topics(author, "birds, vulcanoes", {"Word Searches": 2})
    author.sees("There is no topic 'vulcanoes'. Try “Volcanoes”")
    author.field("Topics").fill("birds, trains, weather")
    author.press("Make the puzzles")
    author.sees("Each topic needs a word search")
    author.field("Topics").fill("bird, aztecs, maya and incas, Birds")
    author.press("Make the puzzles")
    assert [title for title, _ in grids(author)] == ["Birds", "Aztecs, Maya and Incas"]


def test_built_in_words_and_clues_are_corrected_in_a_book(visit):
    author = visit("book")
    from_topics(author, "Scotland", {"Crisscrosses": 1, "Crosswords": 1})
    author.sees("written by a language model")
    before = grids(author)
    author.press("1 Scotland")
    author.field("Clue 1").fill("Mine")
    author.page.keyboard.type(" alone")
    author.press("All puzzles")
    author.press("2 Untitled")
    author.unfold("Clues")
    author.page.locator("details[open] input").first.fill("Also")
    author.page.keyboard.type(" mine")
    assert grids(author) == before
    proof = " ".join(pdf_texts(author.download("Proof sheet")))
    assert "Mine alone" in proof and "Also mine" in proof

    author.press("All puzzles")
    author.press("1 Scotland")
    author.field("Words").press("Control+End")
    author.page.keyboard.insert_text("\nneeps: Turnips")
    author.sees("17 words, 17 clues")
    author.preview()
    assert "NEEPS: Turnips" in " ".join(pdf_texts(author.download("Proof sheet")))
