"""`wordlace find`: search a grid for words or a shape."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from os.path import isfile, lexists
from typing import Any

import click

from wordlace.cli import NONE, RESULT, options
from wordlace.cli.output import Output, match_options
from wordlace.cli.streams import bar
from wordlace.core.errors import InputError
from wordlace.core.files import name_of, read_text
from wordlace.core.run import Run, about, note
from wordlace.formats.grids import read_grid
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.matches import json_pieces
from wordlace.letters import Alphabet, Cell, Grid, Shape, Word, cell_name
from wordlace.letters.grid import reads_right_to_left
from wordlace.matching import FindOptions, Match, Matches, find
from wordlace.matching.pasted_rows import split_rows
from wordlace.render.terminal import grid_lines, pad, printable, text_width, wants_color


@click.command("find")
@click.argument("grid", type=options.FILE)
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option(
    "--words",
    "lists",
    type=options.FILE,
    multiple=True,
    metavar="FILE",
    help="Find the words of a list, up to a whole dictionary. May be repeated.",
)
@options.flags_of(FindOptions, into="rules")
@click.option("--regex", metavar="C[AU].T", help="Find what a regular expression matches.")
@click.option(
    "--shape",
    multiple=True,
    metavar="M.S/.A./M.S",
    help="Find a picture, with / between its rows. May be repeated.",
)
@click.option("--shape-file", type=options.FILE, metavar="FILE", help="Read the shape from a file.")
@click.option("--wildcard", metavar="MARK", help="Stands for any letter in a shape.  [default: .]")
@click.option("--count", is_flag=True, help="Print only the number of matches.")
@click.option("--leftover", is_flag=True, help="Print the letters that no match uses.")
@click.option("--raw", is_flag=True, help="Take every character of the grid as a letter.")
@options.alphabet
@options.list_layout
@options.timeout
@click.option("--title", metavar="TEXT", help="The heading of the page that -o draws.")
@match_options
def find_command(
    grid: str,
    words: tuple[str, ...],
    lists: tuple[str, ...],
    rules: dict[str, Any],
    regex: str | None,
    shape: tuple[str, ...],
    shape_file: str | None,
    wildcard: str | None,
    count: bool,
    leftover: bool,
    raw: bool,
    alphabet: Alphabet,
    layout: dict[str, Any],
    title: str | None,
    output: Output,
    timeout: float | None,
) -> int:
    """Find words or a shape in GRID: a text, CSV or .xlsx file, or - for standard input.

    \b
    wordlace find grid.txt lion tiger
    wordlace find grid.txt --words animals.txt --leftover
    wordlace find grid.txt --shape M.S/.A./M.S --count
    wordlace find grid.txt --regex 'C[AU].T'
    wordlace find board.txt --words dictionary.txt --paths 8 --min-length 3
    """
    options.at_most_one(count=count, leftover=leftover)
    options.at_most_one(
        words=words or lists, regex=regex is not None, shape=shape, shape_file=shape_file
    )
    if grid != "-" and not lexists(grid) and (files := list(filter(isfile, words))):
        raise InputError(f"The grid comes first: wordlace find {files[0]} {grid}")
    encoding = layout.get("encoding")
    shapes = [x for text in shape or [None] if (x := _shape(text, shape_file, wildcard, encoding))]
    listed = [_read(path, layout, alphabet.language) for path in lists]
    sought = shapes or (_typed(words, lists) if regex is None else _pattern(regex))
    alphabet = replace(alphabet, match_case=rules.pop("match_case", False))
    with Run(timeout):
        letters = read_grid(grid, alphabet=alphabet, encoding=encoding, raw=raw)
        more = [word for each in listed for word in split_rows(letters, each, rules)]
        matches = find(letters, [*map(Word, words), *more] if more else sought, **rules)
    if not matches.words():
        raise InputError("Every word is shorter than --min-length. Lower it.")
    if output.paths:
        output.save(matches, title)
    print_pieces(_answer(matches, count, leftover, output), whole=timeout is not None)
    return RESULT if matches.count() else NONE


def _answer(matches: Matches, count: bool, leftover: bool, output: Output) -> Iterator[str]:
    as_json = output.as_json
    if count:
        yield f"{json.dumps({'count': matches.count()}) if as_json else matches.count()}\n"
    elif leftover:
        yield f"{leftover_line(matches, as_json)}\n"
    elif as_json:
        yield from json_pieces(matches)
    elif not output.paths:
        yield from (f"{line}\n" for line in report_lines(matches))
    elif missing := matches.missing():
        note(not_found(missing))


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(f"{text!r} is not a regular expression: {error}.") from None


def _shape(
    text: str | None, path: str | None, wildcard: str | None, encoding: str | None
) -> Shape | None:
    if text is None and path is None:
        if wildcard is not None:
            raise InputError("--wildcard is for a shape. Try --shape 'C.T'.")
        return None
    if text and "." in text[1:-2] and isfile(text):  # noqa: PTH113 (never raises)
        raise InputError(f"{text!r} is a file. To read the shape from it, use --shape-file.")
    text = text if path is None else f"{read_text(path, encoding)}\n"
    with about(path and name_of(path)):
        return Shape.parse(text or "", wildcard="." if wildcard is None else wildcard)


def _read(path: str, layout: dict[str, Any], language: str | None) -> list[Word]:
    from wordlace.formats.word_lists import read_list

    return read_list(path, ListLayout(**layout), language, wants_clues=False)


def _typed(typed: tuple[str, ...], lists: tuple[str, ...]) -> list[str]:
    if not (typed or lists):
        raise InputError("Nothing to find. Give a WORD, --words FILE, --regex or --shape.")
    for word in typed:
        if "." in word[1:] and isfile(word):  # noqa: PTH113 (never raises)
            raise InputError(f"{word!r} is a file. To find its words, put --words before it.")
    return list(typed)


_LARGEST_SHOWN = 250
"""The side of the largest grid that is drawn."""
_MOST_SORTED = 100_000
"""Up to this many matches are listed word by word. More stream out as they are found."""
_MOST_MISSING = 200


def print_pieces(pieces: Iterable[str], whole: bool) -> None:
    """With `whole`, nothing is printed until all is known, since the search may yet give up."""
    for piece in list(pieces) if whole else pieces:
        bar.clear()
        sys.stdout.write(piece)


def leftover_line(matches: Matches, as_json: bool) -> str:
    """A word that was not found leaves its letters in the message, so say which."""
    letters, missing = matches.leftover(), matches.missing()
    if as_json:
        return json.dumps({"count": matches.count(), "leftover": letters, "missing": missing})
    if missing:
        note(not_found(missing))
    return printable(letters)


def report_lines(matches: Matches) -> Iterator[str]:
    """The grid with its matches marked, then where each is, then what is missing."""
    texts, stream = matches.words(), iter(matches)
    first = list(islice(stream, _MOST_SORTED + 1))
    if len(first) <= _MOST_SORTED:
        order = {word: k for k, word in enumerate(texts)}
        first.sort(key=lambda match: order.get(match.word, 0))
    if first and max(matches.grid.height, matches.grid.width) <= _LARGEST_SHOWN:
        every = first if len(first) <= _MOST_SORTED else matches
        yield from _picture(matches.grid, {cell for match in every for cell in match.cells})
        yield ""
    labels = _aligned({match.word: texts.get(match.word, match.word) for match in first})
    for match in chain(first, stream):
        label = labels.get(match.word) or printable(texts.get(match.word, match.word))
        yield f"{label}  {_place(match)}"
    if first:
        yield ""
    count, missing = matches.count(), matches.missing()
    yield f"{count:,} {'match' if count == 1 else 'matches'}."
    if missing:
        yield not_found(missing)


def _picture(grid: Grid, marked: set[Cell]) -> list[str]:
    mirrored = reads_right_to_left(grid)
    return grid_lines(grid.rows, marked, color=wants_color(sys.stdout), right_to_left=mirrored)


def _aligned(texts: dict[str, str]) -> dict[str, str]:
    shown = {word: printable(text) for word, text in texts.items()}
    width = min(40, max(map(text_width, shown.values()), default=0))
    return {word: pad(text, width) for word, text in shown.items()}


def _place(match: Match) -> str:
    start, way = cell_name(match.cells[0]), match.direction
    if way or match.orientation:
        return f"{start}, {way.name if way else match.orientation}"
    return "".join([start, *(f" > {r + 1},{c + 1}" for r, c in match.cells[1:])])


def not_found(missing: list[str]) -> str:
    listed = ", ".join(map(printable, missing[:_MOST_MISSING]))
    rest = len(missing) - _MOST_MISSING
    return f"Not found: {listed}" + (f" and {rest:,} more; --json lists all." if rest > 0 else "")
