import warnings
from pathlib import Path

import pytest

import wordlace
from tests.render.samples import ANIMALS, body, newspaper, pages_of, search, smallest_text, squeezed
from wordlace import Note
from wordlace.books.making import make_book
from wordlace.books.manifest import parse_manifest

pytestmark = pytest.mark.filterwarnings("ignore:This book has")


def test_every_page_of_a_kind_has_one_box_letter_size_and_list_position(tmp_path):
    puzzles = [
        {"words": ANIMALS[:3], "size": 10, "title": "Few"},
        {"words": ANIMALS, "size": 13, "title": "A title so long that it must take two lines " * 2},
        {
            "words": ["hippopotamus", *ANIMALS],
            "size": "13x12",
            "caption": "A fact.",
            "message": "Hi",
        },
    ]
    wordlace.book({"puzzles": puzzles, "seed": 1, "key": False}, tmp_path / "book.pdf")

    def measures(page):
        frame, first_word = page.rects[0], page.rects[1]
        [letter, *_] = (x for x in page.chars if x["top"] > frame["top"])
        place = first_word["x0"] - frame["x0"], first_word["top"]
        return frame["top"], frame["width"], frame["height"], letter["size"], *place

    first, *others = map(measures, pages_of(tmp_path / "book.pdf")[2:])
    assert others == [pytest.approx(first, abs=0.05)] * 2


def test_fifty_puzzles_in_large_print_with_four_keys_to_a_page():
    manifest = {"puzzles": [{"puzzle": search(size=15)}] * 50, "large_print": True}
    with pytest.warns(Note, match="keys_per_page=4 the answers are set as small as 1. pt"):
        book = make_book(parse_manifest(manifest | {"keys_per_page": 4}))
    assert len(book.interior.pages) == 2 + 50 + 13


def test_a_column_of_fun_facts_prints_as_captions(cli):
    sheet = "theme,word,Fun fact\nSea,crab,Crabs moult.\nSea,shark,\nSea,eel,\n"
    sheet += "Sky,star,\nSky,rain,\nSky,moon,"
    cli("book", "s.csv", "--look", "large-print", "-o", "book.pdf", files={"s.csv": sheet})
    sea, sky = pages_of(Path("book.pdf"))[2:4]
    assert body(sea).extract_text().endswith("CRAB EEL SHARK\nCrabs moult.")
    assert "moult" not in squeezed(sky) and smallest_text([sea]) >= 16


def large_keys(tmp_path, puzzles):
    """How many keys each page of answers has, in large print."""
    with pytest.warns(Note, match="fewer than 4 answer keys"):
        wordlace.book(puzzles, tmp_path / "book.pdf", large_print=True)
    pages = [x for x in pages_of(tmp_path / "book.pdf") if "Answers" in squeezed(x)]
    assert smallest_text(pages) >= 16
    return [squeezed(page).count("Animals") for page in pages]


def test_a_key_that_needs_a_whole_page_takes_no_other_with_it(tmp_path):
    usual, large = search(size=15), search(size=17)
    assert large_keys(tmp_path, [usual] * 4 + [large] + [usual] * 2) == [2, 2, 1, 2]


def test_a_key_keeps_no_room_for_numbers_that_it_does_not_print(tmp_path):
    assert large_keys(tmp_path, [newspaper(title="Animals")] * 3) == [2, 1]


def test_keys_in_a_row_are_level_whatever_their_titles(tmp_path):
    puzzles = [search(), search(title="A title that takes two lines over its small key")]
    wordlace.book(puzzles, tmp_path / "book.pdf", paper="6x9")
    left, right = pages_of(tmp_path / "book.pdf")[-1].rects
    assert left["top"] == pytest.approx(right["top"], abs=0.01)


def test_clues_around_a_grid_grow_to_fill_a_small_page(tmp_path):
    entry = {"kind": "crossword", "effort": "first", "size": 11}
    wordlace.book({"puzzles": [entry], "seed": 1, "paper": "6x9"}, tmp_path / "book.pdf")
    page = body(pages_of(tmp_path / "book.pdf")[2])
    assert max(char["bottom"] for char in page.chars) > 0.8 * 9 * 72


def test_a_fill_ins_words_stay_under_their_length_where_there_is_room(tmp_path):
    words = ["sack", "yard", "jersey", "spiral", "tackle", "audible", "kickoff"]
    puzzle = wordlace.crisscross([*words, "Hail Mary", "tight end"], fill_in=True, seed=2)
    wordlace.book([puzzle], tmp_path / "book.pdf", large_print=True, key=False)
    starts = {x["text"]: x["x0"] for x in pages_of(tmp_path / "book.pdf")[2].extract_words()}
    assert starts["JERSEY"] == starts["SPIRAL"] == starts["TACKLE"]
    assert starts["AUDIBLE"] == starts["KICKOFF"]


@pytest.mark.parametrize(("language", "title"), [("en", "Jo’s“Zoo”"), ("de", 'Jo\'s"Zoo"')])
def test_an_english_book_has_curly_quotes(tmp_path, language, title):
    manifest = {"puzzles": [{"words": ANIMALS}], "title": 'Jo\'s "Zoo"', "language": language}
    with warnings.catch_warnings(action="ignore"):
        wordlace.book(manifest | {"seed": 1}, tmp_path / "book.pdf", cover=tmp_path / "cover.pdf")
    for name in ("book.pdf", "cover.pdf"):
        assert title in squeezed(pages_of(tmp_path / name)[0])
