"""Puzzles to draw, and a reader that measures a PDF with a library that did not write it."""

import io
from collections import Counter
from functools import cache
from itertools import groupby
from pathlib import Path

import pdfplumber
from pdfminer.pdftypes import resolve_all

import wordlace
from wordlace import Direction, Entry, Grid, Puzzle
from wordlace.puzzles.slots import runs

ANIMALS = ["lion", "tiger", "zebra", "Polar bear", "otter", "camel"]
CLUES = {
    "heron": "Long-legged fisher",
    "robin": "It has a red breast",
    "barn owl": "Pale hunter",
    "wren": "Tiny singer",
    "raven": "Large and black",
}
AMERICAN = """
    CPR.MUSCLE.BIDE RAY.UNLOCK.IDEA ADD.THUNDERBOLT CREATORS..ELLIS KERNELS.MULE...
    ...DRY.BARI.LAO TSARS.RAINCHECK BITE.CORNS.ETTA SNOWGLOBE.GASSY PEP.OATS.SIR...
    ...WOWS.TURTLES THAIS..HANDSOME SUMMERHOUSE.TAP PLOP.NIPPER.TIA SASS.ASSETS.ALL
"""
MARKUP = """</script><b onclick="x()">&amp; 'a' {nb} **b** $c (\\)"""


@cache
def search(**options):
    return wordlace.wordsearch(ANIMALS, **{"size": 10, "seed": 1, "title": "Animals"} | options)


@cache
def crossword(**options):
    return wordlace.crisscross(CLUES, **{"seed": 1, "title": "Birds"} | options)


@cache
def birds(count=14):
    words = list(wordlace.read_words(Path(__file__).parents[2] / "examples/birds.csv"))[:count]
    return wordlace.crisscross(words, seed=7, title="Birds")


def newspaper(rows=AMERICAN, **fields):
    """A crossword whose clues are as long as real ones."""
    grid = Grid([[None if x == "." else x for x in row] for row in rows.split()])
    entries = []
    for k, cells in enumerate(runs(cell for cell, _ in grid.items())):
        letters, clue = tuple(grid[x] for x in cells), f"Clue{k}" + " of some length" * (k % 3)
        entries.append(Entry("".join(letters), letters, cells, clue))
    return Puzzle(kind="crossword", grid=grid, entries=tuple(entries), **fields)


def by_hand(rows, words, **fields):
    """A word search whose words start the rows."""
    entries = tuple(
        Entry(text, tuple(rows[r][:length]), Direction.E.line((r, 0), length))
        for r, (text, length) in enumerate(words)
    )
    fields = {"kind": "wordsearch", "directions": (Direction.E,)} | fields
    return Puzzle(grid=Grid(rows), entries=entries, **fields)


def pages_of(path):
    return pdfplumber.open(io.BytesIO(path.read_bytes())).pages


def body(page):
    """A book's page without its running head and its number."""
    return page.crop((0, 50, page.width, page.height - 50))


def squeezed(page):
    """A page's characters in the order they were set, less spaces."""
    return "".join("".join(char["text"] for char in page.chars).split())


def grid_on(page):
    """The rows of the page's most common size of text, as the eye meets them."""
    [(size, _)] = Counter(round(char["size"], 2) for char in page.chars).most_common(1)
    chars = [char for char in page.chars if round(char["size"], 2) == size]
    chars.sort(key=lambda char: (round(char["top"]), char["x0"]))
    return [tuple(x["text"] for x in row) for _, row in groupby(chars, lambda x: round(x["top"]))]


def margins(page):
    """The clear space to the left, top, right and bottom of everything drawn, in inches."""
    things = [thing for kind in page.objects.values() for thing in kind]
    return (
        min(thing["x0"] for thing in things) / 72,
        min(thing["top"] for thing in things) / 72,
        (page.width - max(thing["x1"] for thing in things)) / 72,
        (page.height - max(thing["bottom"] for thing in things)) / 72,
    )


def smallest_text(pages):
    return round(min(char["size"] for page in pages for char in page.chars), 2)


def fonts_are_embedded(pages):
    fonts = [
        x for page in pages for x in resolve_all(page.page_obj.resources.get("Font", {})).values()
    ]
    descriptions = [font["DescendantFonts"][0]["FontDescriptor"] for font in fonts]
    return bool(fonts) and all({"FontFile2", "FontFile3"} & set(x) for x in descriptions)
