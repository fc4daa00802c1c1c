"""Printing stops when it is told to, refuses what no page holds, and gives no key away."""

import io
from dataclasses import replace

import pdfplumber
import pytest

import wordlace
from tests.render.samples import ANIMALS, crossword, search
from wordlace.core.errors import Cancelled
from wordlace.render.saving import FORMATS
from wordlace.render.style import Style
from wordlace.render.typesetter import Font

SHEETS = [".pdf", ".docx", ".svg", ".png", ".html", ".txt"]


@pytest.mark.parametrize("suffix", SHEETS)
def test_each_format_keeps_to_the_time_limit(suffix):
    puzzle = search()
    with pytest.raises(wordlace.GaveUp), wordlace.Run(timeout=1e-9):
        FORMATS[suffix].write(puzzle, Style())


@pytest.mark.parametrize("name", ["title", "caption", "instructions"])
def test_a_long_text_is_measured_no_further_once_cancelled(name, monkeypatch):
    puzzle, run, measured, measure = search(), wordlace.Run(), [], Font.width

    def width(font, text, shaped):
        measured.append(text)
        if text == "w1000":
            run.cancel()
        return measure(font, text, shaped=shaped)

    monkeypatch.setattr(Font, "width", width)
    with pytest.raises(Cancelled), run:
        wordlace.to_bytes(puzzle, "pdf", **{name: " ".join(f"w{k}" for k in range(3000))})
    assert measured[-1] == "w1000"


@pytest.mark.parametrize("suffix", SHEETS)
@pytest.mark.parametrize("name", ["title", "caption", "instructions"])
def test_a_text_past_the_limit_is_refused(suffix, name):
    with pytest.raises(wordlace.InputError, match=f"The {name}: 20,001 characters"):
        wordlace.to_bytes(search(), suffix, **{name: "x" * 20_001})


def test_a_clue_past_the_limit_is_refused():
    first, *others = crossword().entries
    puzzle = replace(crossword(), entries=(replace(first, clue="x" * 20_001), *others))
    with pytest.raises(wordlace.InputError, match=f"The clue for {first.word}: 20,001"):
        wordlace.to_bytes(puzzle, "pdf")


@pytest.mark.filterwarnings("ignore::wordlace.Note")
def test_a_web_page_is_made_even_if_its_small_print_would_fill_the_paper():
    puzzle = replace(crossword(), copyright="All rights are reserved. " * 200)
    with wordlace.Run(timeout=60):
        assert b"Pale hunter" in wordlace.to_bytes(puzzle, "html", large_print=True)


def test_only_a_pdf_with_a_key_tells_its_seed():
    def keywords(subject, **options):
        file = io.BytesIO(wordlace.to_bytes(subject, "pdf", **options))
        return pdfplumber.open(file).metadata.get("Keywords")

    for subject in search(), wordlace.class_set(ANIMALS, copies=2, seed=1):
        assert (keywords(subject), keywords(subject, key=False)) == ("seed 1", None)


@pytest.mark.parametrize("suffix", [".ipuz", ".puz"])
def test_a_file_for_solvers_that_holds_the_answers_is_not_made_without_a_key(suffix):
    with pytest.raises(wordlace.InputError, match="holds every answer"):
        wordlace.to_bytes(crossword(), suffix, key=False)
