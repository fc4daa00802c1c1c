"""`wordlace fill` and `wordlace box`, which solve a puzzle, or count or list its solutions."""

import sys
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import Any

import click

from wordlace.cli import NONE, RESULT, options
from wordlace.cli.options import Command
from wordlace.cli.output import Output, output_options
from wordlace.cli.searching import SearchFlags, Subject, print_count, search_options
from wordlace.core.errors import Impossible, InputError
from wordlace.core.files import read_text
from wordlace.core.options import settings_of
from wordlace.core.run import note
from wordlace.formats.grids import read_grid
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.word_lists import read_list
from wordlace.letters import Alphabet, Cell, Letter
from wordlace.letters.alphabet import graphemes
from wordlace.puzzles.box import BoxOptions, box
from wordlace.puzzles.building import PuzzleOptions
from wordlace.puzzles.fill.builder import PatternOptions, fill
from wordlace.puzzles.fill.pattern import FillOptions, Pattern
from wordlace.puzzles.kinds import kind_named
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.solutions import Solutions, why_none
from wordlace.render.terminal import printable


def _own_flags(declared: type) -> Callable[[Command], Command]:
    """Those of every puzzle go with the search's, and word lists are read with their layout."""
    names = (x for x in settings_of(declared) if x not in ("words", *settings_of(PuzzleOptions)))
    return options.flags_of(declared, *names, into="chosen")


@click.command("fill")
@click.argument("path", type=options.FILE, metavar="GRID")
@options.flags_of(FillOptions, "words")
@_own_flags(PatternOptions)
@search_options
@options.title
@options.alphabet
@options.list_layout
@output_options(kind_named("fill"))
def fill_command(
    path: str,
    words: tuple[str, ...],
    chosen: dict[str, Any],
    search: SearchFlags,
    title: str | None,
    alphabet: Alphabet,
    layout: dict[str, Any],
    output: Output,
) -> int:
    """Fill GRID, a pattern of blocks, empty cells and given letters, using no word twice.

    Fills crosswords and word squares, from the built-in dictionary or your own lists, and solves
    printed fill-ins. A slot that is already complete stands, even when its word is not listed.

    \b
    Examples:
      wordlace fill mini.txt --seed 1
      wordlace fill sunday.txt --words scored.txt --min-score 50 --effort hard
      wordlace fill fill-in.txt --words list.txt --block + --empty=- --unique
      wordlace fill faded.txt --words list.txt --smudged
    """
    require_one_puzzle(search, output)
    block, empty = (chosen.get(x, getattr(PatternOptions, x)) for x in ("block", "empty"))
    encoding = layout.get("encoding")
    grid = read_grid(
        path, alphabet=alphabet, encoding=encoding, keep=block + empty, raw=block == " "
    )
    cells = Pattern.of(grid, block, empty, alphabet).cells
    lists = (read_list(each, ListLayout(**layout), alphabet.language) for each in words)
    solutions = fill(
        grid,
        reduce(add, lists) if words else None,
        **chosen,
        title=title,
        timeout=search.timeout,
        alphabet=alphabet,
    )
    subject = subject_of(solutions, lambda cell: empty if cell in cells else block)
    if not search.wants_one:
        return search.report(subject, output.as_json)
    try:
        puzzle = search.solve(subject)
    except Impossible:  # Only now are the slots in conflict known.
        raise Impossible(*why_none(solutions)) from None
    output.deliver(puzzle, subject.as_text(puzzle))
    return RESULT


@click.command("box")
@click.argument("words", nargs=-1, metavar="[H1 H2 V1 V2]")
@_own_flags(BoxOptions)
@search_options
@options.title
@options.alphabet
@options.encoding
@output_options(kind_named("box"))
def box_command(
    words: Sequence[str],
    chosen: dict[str, Any],
    search: SearchFlags,
    title: str | None,
    alphabet: Alphabet,
    encoding: str | None,
    output: Output,
) -> int:
    """Cross the across words H1 and H2 with both down words, V1 and V2.

    Parallel words keep at least one row or column apart. Prints the grid if there is exactly one
    solution, and otherwise the number of solutions. With no words, reads four lines from standard
    input.

    \b
    Examples:
      wordlace box SIN BUT SOB NOT
      wordlace box letter better teeter settle --any-side --all
    """
    require_one_puzzle(search, output)
    four = _four_words(words, encoding)
    solutions = box(*four, **chosen, title=title, timeout=search.timeout, alphabet=alphabet)
    subject = subject_of(solutions, lambda _: ".")
    if not search.wants_one:
        return search.report(subject, output.as_json)

    with search.running(solutions) as engine:
        count = solutions.count(**engine)
        engine["progress"] = None  # The statistics are those of the count.
        puzzle = solutions.solve(**engine) if count == 1 or (count and output.paths) else None
    if puzzle is None:
        print_count(count, output.as_json)
    else:
        output.deliver(puzzle, subject.as_text(puzzle))
        if count > 1:
            note(f"Saved one of {count} solutions. --seed picks another.")
    return RESULT if count else NONE


def _four_words(arguments: Sequence[str], encoding: str | None) -> tuple[str, str, str, str]:
    words, source = list(arguments), None
    if words in ([], ["-"]):
        if sys.stdin and sys.stdin.isatty():
            note("Type four words, one to a line, then Ctrl-D.")
        words = [line.strip() for line in read_text("-", encoding).split("\n") if line.strip()]
        words, source = words[0].split() if len(words) == 1 else words, "standard input"
    if len(words) != 4:
        got = f"got {len(words)}" if words else "the input is empty"
        cause = f"A box needs four words, but {got}. Give two across words, then two down words."
        raise InputError(cause, source=source)
    return words[0], words[1], words[2], words[3]


def require_one_puzzle(search: SearchFlags, output: Output) -> None:
    if output.paths and not search.wants_one:
        raise InputError(
            "-o saves one puzzle, so it does not go with --count, --all, --unique or "
            "--max-solutions. To keep their output, redirect it with > FILE."
        )


def subject_of(solutions: Solutions, mark: Callable[[Cell], str]) -> Subject[Puzzle]:
    """`mark` gives what to print in a cell that has no letter."""

    def as_text(puzzle: Puzzle) -> str:
        rows = [
            [letter or mark((r, c)) for c, letter in enumerate(row)]
            for r, row in enumerate(puzzle.grid.rows)
        ]
        gap = "" if all(_reads_plainly(row, puzzle.alphabet) for row in rows) else " "
        return "\n".join(printable(gap.join(row)) for row in rows)

    return Subject(solutions, as_text, _as_document, lambda: why_none(solutions))


def _reads_plainly(row: list[Letter], alphabet: Alphabet) -> bool:
    """Whether a row with no spaces shows one letter to a cell, and reads back the same."""
    text = "".join(row)
    return len(graphemes(text)) == len(alphabet.split(text)) == len(row)


def _as_document(puzzle: Puzzle) -> object:
    from wordlace.formats.puzzle_file import puzzle_document

    return puzzle_document(puzzle)
