"""The options of a page, and the pages of newspaper kinds."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import wordlace
from tests.render.samples import (
    ANIMALS,
    birds,
    crossword,
    grid_on,
    margins,
    newspaper,
    search,
    smallest_text,
    squeezed,
)
from wordlace import InputError, Note
from wordlace.render.sheet import puzzle_sheet
from wordlace.render.style import Style
from wordlace.render.translations import language_files, translation
from wordlace.render.typesetter import Typesetter

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests/promises/saved/puzzles"


def listed(puzzle, **options):
    sections = puzzle_sheet(puzzle, Style(**options)).sections
    return [item.text for section in sections for item in section.items]


@pytest.mark.parametrize("format", ["svg", "html", "txt"])
def test_every_format_has_the_instructions_and_the_caption(format):
    text = wordlace.to_bytes(search(), format, instructions="Ring them", caption="Lions roar.")
    assert text.index(b"Ring them") < text.index(b"Lions roar.")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        (None, ["ant", "Ápple", "ice cap", "iceman", "Zebra"]),
        ("es", ["nube", "ñandú", "oso"]),
        ("sv", ["apa", "zebra", "älg", "örn"]),
    ],
)
def test_a_sorted_list_is_filed_as_its_language_files_it(language, words):
    puzzle = wordlace.wordsearch(words[::-1], language=language, seed=1)
    assert listed(puzzle, sort=True) == words and listed(puzzle) == words[::-1]


def test_capitals_follow_the_language_and_keep_the_accents():
    alphabet = wordlace.Alphabet("tr", strip_accents=True)
    puzzle = wordlace.wordsearch(["kedi evi", "kâğıt"], alphabet=alphabet, seed=1)
    assert listed(puzzle, capitals=True) == ["KEDİ EVİ", "KÂĞIT"]


def test_an_option_overrides_its_look():
    assert listed(search(), look="large-print") == sorted(map(str.upper, ANIMALS))
    assert listed(search(), look="large-print", sort=False, capitals=False) == ANIMALS


def test_early_years_has_small_letters_in_ruled_cells(printed):
    page, _ = printed(search(), look="early-years")
    assert grid_on(page) == [tuple(map(str.lower, row)) for row in search().grid.rows]
    assert len(page.rects) > 100


def test_no_word_list_gives_the_count_and_only_the_key_has_the_words(printed):
    page, key = map(squeezed, printed(search(), word_list=False))
    assert "Wordstofind:6." in page and "zebra" not in page and "zebra" in key


def test_arrows_stand_in_for_a_sentence_that_we_cannot_translate():
    german, finnish = (puzzle_sheet(search(level="easy", language=x)) for x in ("de", "fi"))
    assert (
        german.directions_line
        == "Die Wörter verlaufen von links nach rechts und von oben nach unten."
    )
    assert (len(german.arrows), finnish.directions_line, len(finnish.arrows)) == (0, None, 2)


def test_every_translation_is_whole():
    def blanks(language):
        _, labels, phrases = translation(language)
        tables = labels._asdict(), phrases
        return [{k: sorted(re.findall(r"\{.*?\}", x)) for k, x in t.items()} for t in tables]

    assert len(language_files()) >= 14
    for language in language_files():
        assert translation(language).language == language and blanks(language) == blanks("en")


def test_starter_letters_reach_every_word_and_give_none_away():
    def shown(count):
        board = puzzle_sheet(crossword(), Style(starter_letters=count)).board
        assert all(x in ("", crossword().grid[cell]) for cell, x in board.items())
        return [[bool(board.rows[r][c]) for r, c in entry.cells] for entry in crossword().entries]

    assert all(map(any, shown(5)))
    with pytest.warns(Note, match="would give whole words away"):
        assert not any(map(all, shown(99)))


@pytest.mark.parametrize(
    "title", ["Supercalifragilistic Search", "Mother-of-Pearl-Coloured-Things"]
)
def test_a_title_breaks_only_at_a_space_or_a_hyphen(printed, title):
    page, _ = printed(search(title=title), paper="4x9", large_print=True, name_line=False)
    assert all(part in page.extract_text() for part in re.split("[ -]", title))


def cell_side(page):
    return min(rect["width"] for rect in page.rects)


@pytest.mark.parametrize("paper", ["letter", "6x9"])
def test_a_few_clues_in_large_print_share_the_page_of_their_grid(printed, paper):
    [page] = printed(birds(5), look="large-print", key=False, paper=paper)
    assert cell_side(page) >= 24 and smallest_text([page]) >= 16


def test_large_print_moves_the_clues_overleaf_rather_than_shrink_the_cells(printed):
    [usual] = printed(birds(14), key=False)
    grid, clues = printed(birds(14), look="large-print", key=False)
    assert cell_side(grid) >= max(30, cell_side(usual)) and smallest_text([grid]) >= 16
    assert smallest_text([clues]) >= 20 and squeezed(clues).count("(") == 14


def test_large_print_enlarges_numbers_and_letters_with_their_cells(printed):
    _, key = printed(newspaper("CAT O.E WET"), large_print=True)
    sizes = {char["text"]: char["size"] for char in key.chars}
    assert sizes["1"] > 24 and sizes["W"] > 48


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"look": "fancy"}, "look must be classroom"),
        ({"per_page": 3}, "must be 1 or 2"),
        ({"caption": 7}, "must be text"),
        ({"clues": True, "word_list": False}, "not both"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        wordlace.to_bytes(search(), "txt", **options)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_newspaper_crossword_has_its_grid_and_every_clue_on_one_page(printed, paper):
    puzzle = newspaper(title="Monday", author="By Ann", copyright="2027 Ann")
    [page] = printed(puzzle, paper=paper, key=False)
    text, [black] = squeezed(page), [x for x in page.rects if x["fill"] and x["height"] > 300]
    assert all(entry.clue.replace(" ", "") in text for entry in puzzle.entries)
    assert text.startswith("MondayByAnn") and text.endswith("©2027Ann") and "(" not in text
    assert squeezed(page.crop(pdf_box(black))).isdigit()
    assert min(margins(page)) >= 0.5


def pdf_box(thing):
    return thing["x0"], thing["top"], thing["x1"], thing["bottom"]


def test_lengths_are_given_only_in_the_british_style():
    lattice = "CAT O.E WET"
    assert listed(newspaper(lattice, style="british"))[0] == "Clue0 (3)"
    assert listed(newspaper(lattice))[0] == "Clue0 (3)"
    assert listed(newspaper(style="american"))[0] == listed(newspaper())[0] == "Clue0"


def test_a_theme_written_into_a_pattern_is_not_given_away():
    filled = replace(newspaper("CAT O.E WET"), kind="fill", givens=((0, 0), (0, 1), (0, 2), (2, 1)))
    assert [cell for cell, shown in puzzle_sheet(filled).board.items() if shown] == [(2, 1)]


def test_a_codeword_shows_numbers_starters_and_a_table_but_no_words(printed):
    puzzle = wordlace.read_puzzle(SAVED / "codeword.json")
    page, key = map(squeezed, printed(puzzle))
    starters = {puzzle.grid[cell] for cell in puzzle.givens}

    def cells(letters, shown):
        return "".join(f"{puzzle.code.index(x) + 1}{x * (x in shown)}" for x in letters)

    grid = [letter for _, letter in puzzle.grid.items()]
    told, alphabet = "Eachnumberstandsforadifferentletter.", "".join(sorted(puzzle.code))
    assert page == told + cells(grid, starters) + alphabet + cells(puzzle.code, starters)
    assert key == "Answers" + cells(grid, grid) + cells(puzzle.code, grid)


def test_circles_are_drawn_and_a_rebus_shrinks_to_its_cell(printed):
    page, key = printed(wordlace.read_puzzle(SAVED / "crossword-rebus.json"))
    cells = [rect for rect in key.rects if rect["non_stroking_color"] in (1, (1,), (1, 1, 1))]
    assert [len(x.curves) for x in (page, key)] == [2, 2]
    assert pdf_box(key.curves[0]) == pytest.approx(pdf_box(cells[1]), abs=1)
    assert squeezed(key.within_bbox(pdf_box(cells[0]))) == "1STAR"
    assert "One square holds four letters.\nThe circles" in page.extract_text()


def test_no_line_of_a_word_bank_starts_with_a_dot():
    bank, wrap = puzzle_sheet(birds(), Style(word_bank=True)).word_bank_line, Typesetter().wrap
    assert not any(line.startswith("·") for room in range(10, 40) for line in wrap(bank, room))
