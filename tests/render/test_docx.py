"""Word files, read back by python-docx and as LibreOffice prints them."""

import io
import os
import shutil
import subprocess
import tracemalloc
import zipfile
from dataclasses import replace

import docx
import pytest

import wordlace
from tests.render.samples import (
    ANIMALS,
    CLUES,
    MARKUP,
    birds,
    by_hand,
    crossword,
    margins,
    newspaper,
    pages_of,
    search,
    squeezed,
)
from tests.render.web.solver import corner, each_kind

WIDE = by_hand(["CAT" + "DEFGHIJKLM" * 7, "OXY" + "KLMNOPQRST" * 7], [("cat", 3)])


def opened(subject, **options):
    return docx.Document(io.BytesIO(wordlace.to_bytes(subject, "docx", **options)))


def texts(table):
    return [tuple(cell.text for cell in row.cells) for row in table.rows]


def test_the_grid_is_a_table_of_square_cells_and_the_words_are_text():
    grid, words, key, located = opened(search()).tables
    assert texts(grid) == texts(key) == list(search().grid.rows)
    assert {row.height for row in grid.rows} == {column.width for column in grid.columns}
    assert all(word in "".join(texts(words)[0]) for word in ANIMALS)
    listed = " ".join(" ".join(texts(located)[0]).split())
    for entry in search().entries:
        row, column = entry.cells[0]
        assert f"{entry.text} R{row + 1} C{column + 1} " in listed


def test_a_key_tints_its_words_and_fades_the_padding():
    key = opened(search()).tables[2]._element
    assert set(key.xpath(".//w:shd/@w:fill")) == {"E2E2E2"}
    assert set(key.xpath(".//w:color/@w:val")) == {"828282"}


def test_only_the_key_of_a_crossword_has_letters():
    grid, clues, key = opened(crossword()).tables
    assert not any(map(str.isalpha, "".join(sum(texts(grid), ()))))
    assert all(clue in "".join(texts(clues)[0]) for clue in CLUES.values())
    letters = [tuple(text[-1:] or None for text in row) for row in texts(key)]
    assert letters == list(crossword().grid.rows)


def test_any_text_stays_text_and_needs_no_font():
    title = f"{MARKUP} \N{LINEAR B SYLLABLE B008 A}"
    paragraphs = opened(replace(search(), title=f"{title}\x01"), name_line=False).paragraphs
    assert paragraphs[0].text == rf"{title}\x01"


def test_a_rebus_is_blank_on_the_sheet_and_whole_in_the_key():
    puzzle = each_kind()["crossword-rebus"]
    [rebus] = {letter for _, letter in puzzle.grid.items() if len(letter) > 1}
    grid, *_, key = opened(puzzle).tables
    assert rebus not in str(texts(grid)) and rebus in str(texts(key))


def test_a_starter_letter_keeps_its_clue_number_in_a_small_cell():
    puzzle = corner("CATERPILLARSANDBUTTERFLIESANDMOTHS", givens=((0, 0),))
    assert texts(opened(puzzle).tables[0])[0][0] == "1C"


def test_no_table_is_wider_than_word_allows():
    document = opened(WIDE, paper="17x11")
    assert max(map(len, document.element.xpath("//w:tblGrid"))) == 63
    left, right = (texts(cell.tables[0]) for cell in document.tables[0].rows[0].cells)
    assert [a + b for a, b in zip(left, right, strict=True)] == list(WIDE.grid.rows)


def test_what_word_cannot_open_is_refused():
    with pytest.raises(wordlace.InputError, match="at most 22 inches"):
        opened(search(), paper="20x23")
    made = wordlace.class_set(ANIMALS, copies=1, size=60, seed=1)
    with pytest.raises(wordlace.InputError, match="at most 2,000,000 cells"):
        opened(replace(made, handouts=made.handouts * 300))


def test_a_class_set_is_never_in_memory_as_a_whole():
    made = wordlace.class_set(ANIMALS, copies=30, size=12, seed=1)
    opened(search())
    tracemalloc.start()
    file = wordlace.to_bytes(made, "docx")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < zipfile.ZipFile(io.BytesIO(file)).getinfo("word/document.xml").file_size


def test_the_file_holds_no_time():
    archive = zipfile.ZipFile(io.BytesIO(wordlace.to_bytes(search(), "docx")))
    assert {member.date_time[0] for member in archive.infolist()} == {1980}


def test_libreoffice_gives_each_sheet_and_key_its_page(tmp_path):
    if not shutil.which("soffice") and not os.environ.get("CI"):
        pytest.skip("LibreOffice is not installed")
    names = ["Ada", "Bo", "Chidi"]
    jobs = {
        "search": (search(message="Well done"), {"caption": "Lions roar.", "paper": "a4"}),
        "wide": (WIDE, {"paper": "17x11"}),
        "newspaper": (newspaper(), {}),
        "large": (birds(14), {"large_print": True, "caption": "Tweet."}),
        "class": (wordlace.class_set(ANIMALS, pupils=names, seed=1), {"per_page": 2}),
    }
    for name, (subject, options) in jobs.items():
        wordlace.save(subject, tmp_path / f"{name}.docx", **options)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", *tmp_path.glob("*.docx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    printed = {name: pages_of(tmp_path / f"{name}.pdf") for name in jobs}
    assert [len(pages) for pages in printed.values()] == [2, 2, 2, 3, 3]
    grid, clues, _ = map(squeezed, printed["large"])
    assert grid.endswith("Tweet.") and clues.startswith("Across")
    for row in WIDE.grid.rows:
        lines = printed["wide"][0].extract_text().replace(" ", "").splitlines()
        assert "".join(row) in lines
    assert min(min(margins(page)) for pages in printed.values() for page in pages) >= 0.4
    sheet, key = map(squeezed, printed["search"])
    assert "Lionsroar." in sheet and "Welldone" not in sheet and "Welldone" in key
    found = [[name for name in names if name in squeezed(page)] for page in printed["class"]]
    assert found == [["Ada", "Bo"], ["Chidi"], names]


def test_columns_of_clues_have_a_gutter_of_more_than_a_letter():
    clues = opened(birds()).tables[1]
    [padding] = clues._tbl.xpath("w:tblPr/w:tblCellMar/w:right/@w:w")
    assert 2 * int(padding) / 20 > clues.cell(0, 0).paragraphs[0].runs[0].font.size.pt
