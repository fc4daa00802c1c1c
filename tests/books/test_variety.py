"""A book of built-in words: its sections, its variety, its large print and its covers."""

import io
import json
import math
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from textwrap import dedent

import pytest
from PIL import Image

import wordlace
from tests.render.samples import body, pages_of, search, smallest_text, squeezed
from wordlace import InputError, Note, Source
from wordlace.books import variety, workers
from wordlace.books.making import make_book
from wordlace.books.manifest import parse_manifest
from wordlace.books.schema import CoverOptions
from wordlace.render.drawing import Box, Line, Photo, Text

pytestmark = pytest.mark.filterwarnings("ignore::wordlace.Note")

SMALL = {"effort": "first", "size": 9}
MIXED = [
    {"section": "Searches", "topic": "any", "level": "medium", "pick": 8, "per_list": 3},
    {"topic": "birds", "level": "easy"},
    {"section": "Fill-Ins", "kind": "fill-in", "topic": "any", "pick": 6},
    {"section": "Crosswords", "kind": "crossword", "level": "hard", "per_list": 2, **SMALL},
]


def made(puzzles, **keys):
    return make_book(parse_manifest({"seed": 1, "puzzles": puzzles, **keys}))


def texts(page):
    return [x.text for x in page.marks if isinstance(x, Text)]


def picture(width, height):
    Image.new("RGB", (width, height), "red").save(file := io.BytesIO(), "PNG")
    return Source("art.png", file.getvalue())


@pytest.fixture(scope="module")
def mixed():
    return made(MIXED, title="Zoo", subtitle="Searches, Crosswords and Fill-Ins", contents=True)


def test_the_contents_list_sections_and_each_page_says_its_kind_and_level(mixed, tmp_path):
    (tmp_path / "book.pdf").write_bytes(mixed.pdf())
    pages = [squeezed(page) for page in pages_of(tmp_path / "book.pdf")]
    assert pages[2] == "ContentsSearches4Fill-Ins9Crosswords11Answers143"
    assert re.match("SearchesPuzzles1–4Everyword.*Forexample.*DOGrunsdown", pages[3])
    assert "backward" not in pages[3] and "message" not in pages[3]
    labels = [re.search(r"Zoo(\D+)\d+$", pages[k - 1])[1] for k in mixed.interior.starts]
    assert labels == [
        *["Wordsearch·Medium"] * 3,
        *("Wordsearch·Easy", "Fill-in·Easy", "Crossword·Hard", "Crossword·Hard"),
    ]
    assert all(pages[2:])


@pytest.mark.parametrize(
    ("language", "words"), [("en", "backward. Circle"), ("en-GB", "backwards. Ring")]
)
def test_the_rules_are_in_the_books_own_english(language, words):
    book = made([{"words": ["owl", "wren"]}], language=language, how_to_play=True)
    assert words in " ".join(texts(book.interior.pages[2]))


def test_no_topic_comes_twice():
    deck = [{"topic": "any", "pick": 3, "size": 12, "per_list": 60}, {"topic": "Bird", "pick": 3}]
    assert len({puzzle.title for puzzle in made(deck, key=False).puzzles}) == 61


def test_fills_share_few_words_and_no_clue_and_are_the_same_on_any_number_of_cores(monkeypatch):
    entries = [{"kind": "crossword", "per_list": 8, "effort": "first", "size": 7}]
    books = []
    for cores in 1, 3:
        monkeypatch.setattr(workers, "cores", lambda cores=cores: cores)
        books.append(made(entries, key=False).puzzles)
    assert books[0] == books[1]
    clues = Counter((x.word, x.clue) for puzzle in books[0] for x in puzzle.entries)
    assert max(clues.values()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="Only there are the workers processes.")
def test_a_worker_that_dies_ends_the_book_and_leaves_no_process():
    script = """
        import io, multiprocessing, os, wordlace
        from wordlace.books import variety, workers
        workers.cores, variety.make_puzzle = lambda: 2, lambda *_: os._exit(1)
        try:
            wordlace.book({"puzzles": [{"kind": "codeword", "per_list": 4}]}, io.BytesIO())
        except wordlace.GaveUp:
            print(multiprocessing.active_children())
    """
    ended = subprocess.run([sys.executable, "-c", dedent(script)], capture_output=True, timeout=60)
    assert ended.stdout.strip() == b"[]"


def test_a_long_word_that_finished_puzzles_have_twice_does_not_come_again():
    entry = {"kind": "crossword", "effort": "first", "size": 7, "seed": 3}
    [alone] = made([entry]).puzzles
    *finished, new = made([{"puzzle": alone}, {"puzzle": alone}, entry]).puzzles
    assert finished == [alone, alone]
    assert not {x.word for x in alone.entries if len(x.word) > 4} & {x.word for x in new.entries}


def test_a_puzzle_of_the_authors_own_words_ignores_the_rest():
    own = {"kind": "crossword", "words": ["heron"], **SMALL, "size": 5}
    other = {"kind": "crossword", "per_list": 3, **SMALL, "size": 5}
    assert made([own]).puzzles[0] == made([other, own]).puzzles[-1]


def test_a_saved_book_keeps_its_sections_topics_and_pictures(tmp_path):
    art = picture(900, 900)
    puzzles = [{**MIXED[0], "picture": art}]
    document = {"puzzles": puzzles, "front": [{"heading": "Hi", "picture": art}], "seed": 2}
    wordlace.book(document, [tmp_path / "a.pdf", tmp_path / "a.json"])
    wordlace.book(tmp_path / "a.json", tmp_path / "b.pdf")
    first, again = (pages_of(tmp_path / name) for name in ("a.pdf", "b.pdf"))
    assert list(map(squeezed, first)) == list(map(squeezed, again))
    assert [len(page.images) for page in again] == [0, 0, 1, 0, 1, 1, 1, 0]
    saved = json.loads((tmp_path / "a.json").read_text())["puzzles"]
    assert len({x["topic"] for x in saved} - {"any"}) == 3


@pytest.mark.parametrize("pick", [12, 20, 24])
def test_large_print_is_one_thing_and_enlarges_the_grid(pick):
    def letters(**keys):
        pages = made([{"topic": "birds", "pick": pick}], **keys).interior.pages
        marks = ([x for x in page.marks if isinstance(x, Text)] for page in pages[2:4])
        return [Counter(x.size for x in each).most_common(1)[0][0] for each in marks], pages

    (usual, _), _ = letters()
    (large, key), pages = letters(large_print=True)
    assert large > 1.1 * usual and large >= key >= 16
    assert [[*x.marks] for x in pages] == [[*x.marks] for x in letters(look="large-print")[1]]


def test_the_smallest_type_is_reported_and_the_proof_has_every_clue(tmp_path):
    birds = [("heron", "Wader"), ("wren", "Tiny singer"), ("raven", "Big crow")]
    document = {"puzzles": [{"kind": "crisscross", "words": birds}, {"words": ["owl", "emu"]}]}
    with pytest.warns(Note, match="smallest type in the book is 16 pt"):
        wordlace.book(document, tmp_path / "a.pdf", proof=tmp_path / "p.pdf", large_print=True)
    assert smallest_text(pages_of(tmp_path / "a.pdf")) == pytest.approx(16)
    [proof] = pages_of(tmp_path / "p.pdf")
    listed = "Puzzle1,page3HERON:WaderRAVEN:BigcrowWREN:TinysingerPuzzle2,page4EMU,OWL"
    assert listed in squeezed(proof)


def test_the_keys_of_one_kind_keep_one_arrangement():
    small, large = (wordlace.wordsearch(["owl"], size=size, seed=1) for size in (8, 34))
    pages = made([{"puzzle": x} for x in [small] * 5 + [large]]).interior.pages[8:]
    assert [sum(x.startswith("Puzzle ") for x in texts(page)) for page in pages] == [2, 2, 2]


def test_clues_that_cannot_share_a_page_come_first_and_face_the_grid(tmp_path):
    entry = {"kind": "crossword", "effort": "first", "size": 11}
    wordlace.book({"puzzles": [entry], "large_print": True, "seed": 1}, tmp_path / "a.pdf")
    notes, clues, grid = (squeezed(body(page)) for page in pages_of(tmp_path / "a.pdf")[2:5])
    assert notes == "Notes" and clues.startswith("Puzzle1Across")
    assert re.fullmatch(r"Puzzle\d+", grid)


def test_no_page_of_notes_comes_between_a_divider_and_its_first_puzzle():
    entry = {"section": "Grids", "kind": "crossword", "effort": "first", "size": 11}
    pages = made([entry], large_print=True, contents=True).interior.pages
    assert [texts(page)[0] for page in pages[3:7]] == ["Notes", "Grids", "Puzzle 1", "Puzzle 1"]


def cover_of(book, **cover):
    return replace(book, manifest=replace(book.manifest, cover=CoverOptions(**cover))).cover()


@pytest.mark.parametrize("design", ["bold", "tiles", "letters", "classic"])
def test_every_design_counts_the_puzzles_and_breaks_no_word(mixed, design):
    cover = cover_of(mixed, design=design)
    lines = texts(cover)
    assert lines[lines.index("PUZZLES") - 1 :][:2] == ["7", "PUZZLES"]
    assert any(x.endswith("Fill-Ins") for x in lines) and "LARGE PRINT" not in lines
    assert "Word search · Medium" in lines  # On a sample page.
    marked = [x.points for x in cover.marks if isinstance(x, Line) and isinstance(x.ink, tuple)]
    assert marked and all(b[0] >= a[0] and b[1] >= a[1] for a, b in marked)


@pytest.mark.parametrize("design", ["bold", "tiles", "letters", "classic"])
@pytest.mark.parametrize("paper", ["6x9", "8.5x11"])
def test_the_badge_hides_no_marked_word(design, paper):
    for seed in range(4):
        book = made([{"topic": "any", "level": "easy"}], paper=paper, seed=seed, key=False)
        marks = cover_of(book, design=design).marks
        *marked, badge = (x for x in marks if isinstance(x, Line) and isinstance(x.ink, tuple))
        assert marked
        for word in marked:
            assert math.dist(word.points[-1], badge.points[0]) > (word.weight + badge.weight) / 2


@pytest.mark.parametrize(
    ("design", "pixels", "said"),
    [
        ("wrap", (1728, 1125), None),
        ("wrap", (1728, 1728), "3.02 in is cut from its top and bottom. .* 17.286x11.250 in"),
        ("art", (1125, 1125), "1.31 in is cut from its left and right. .* 8.625x11.250 in"),
        ("banded", (1125, 1125), None),
    ],
)
def test_art_that_stands_alone_is_not_cropped_in_silence(mixed, design, pixels, said):
    notes = []
    with wordlace.Run(on_note=notes.append):
        cover_of(mixed, design=design, picture=picture(*pixels))
    cuts = [x.text for x in notes if "is cut" in x.text]
    assert re.match(said, cuts[0]) if said else not cuts


@pytest.mark.parametrize("color", ["navy", "teal", "tomato", "gray", "orange", "white"])
def test_the_title_and_the_sample_pages_stand_out_on_any_ground(mixed, color):
    def luma(ink):
        return Image.new("RGB", (1, 1), ink).convert("L").getpixel((0, 0))

    ground, *marks = cover_of(mixed, color=color).marks
    title = next(x for x in marks if isinstance(x, Text) and x.text == "Zoo")
    assert abs(luma(title.ink) - luma(ground.fill)) > 90
    papers = [x for x in marks if isinstance(x, Box) and x.fill == 255 and x.width > 150]
    assert len(papers) == 6 and all(x.ink or luma(ground.fill) < 200 for x in papers)


def test_only_a_large_print_book_says_so_on_its_cover():
    assert "LARGE PRINT" in texts(made([{"puzzle": search()}], large_print=True).cover())


def test_the_authors_art_can_stand_alone(mixed):
    [wrap] = (cover := cover_of(mixed, design="wrap", picture=picture(90, 60))).marks
    assert wrap[:4] == (0, 0, cover.width, cover.height)
    marks = cover_of(mixed, design="art", picture=picture(90, 60)).marks
    [art] = [x for x in marks if isinstance(x, Photo)]
    assert all(x.x < art.x for x in marks if isinstance(x, Text))
    with pytest.raises(InputError, match="needs a picture"):
        cover_of(mixed, design="art")


def test_two_fills_that_are_made_abreast_are_not_much_the_same():
    entry = {"kind": "crossword", "style": "british", "per_list": 2}
    book = made([entry], paper="a4", language="en-GB", large_print=True, seed=3)
    first, second = ({x.word for x in each.entries if len(x.word) > 4} for each in book.puzzles)
    assert len(first & second) <= 2


def test_where_the_other_clue_would_give_an_answer_away_the_earlier_puzzle_takes_it(monkeypatch):
    grids = iter([{"ache": "Yearn", "cat": "Mouser"}, {"ache": "Yearn", "pain": "Soreness"}])
    monkeypatch.setattr(variety, "make_puzzle", lambda *_: wordlace.crisscross(next(grids), seed=1))
    puzzles = made([{"kind": "crisscross", "topic": "any", "per_list": 2}]).puzzles
    clues = [x.clue for puzzle in puzzles for x in puzzle.entries if x.word == "ACHE"]
    assert clues == ["Dull pain", "Yearn"]


def test_a_fill_is_made_again_if_its_neighbour_has_an_answer_with_one_clue(monkeypatch):
    def make(recipe, seed, folder, attempt, avoid):
        words = ["beach", "shade" if "PARASOL" in avoid else "parasol"]
        return wordlace.crisscross({word: word[::-1] for word in words}, seed=recipe.copy)

    monkeypatch.setattr(variety, "make_puzzle", make)
    puzzles = made([{"kind": "crossword", "per_list": 2}]).puzzles
    assert [x.word for puzzle in puzzles for x in puzzle.entries].count("PARASOL") == 1
