"""`wordlace.fill`: fill a pattern from a list of words, or restore a smudged word search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.options import keywords, option
from wordlace.core.run import note, tick
from wordlace.cover import Problem, SearchOptions
from wordlace.letters import Alphabet, Cell, Direction, Grid, Letters, cell_name
from wordlace.letters.grid import Rows, alphabet_for
from wordlace.letters.word import WordList, spell_words
from wordlace.puzzles.building import PuzzleOptions
from wordlace.puzzles.fill.pattern import FillOptions, Lookup, Pattern, entry_of
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.slots import Slot
from wordlace.puzzles.solutions import Plan, Solutions


@dataclass(frozen=True, kw_only=True)
class PatternOptions(PuzzleOptions, FillOptions):
    filter: bool = option(True, "Keep out offensive words, as is the default.")
    block: str = option("#", "A block.", "MARK")
    empty: str = option(".", "An empty cell.", "MARK")
    smudged: bool = option(False, "The grid is a word search: place every word in it.")


@keywords(PatternOptions)
def fill(grid: Grid | str | Rows, options: PatternOptions) -> Solutions:
    """Every way to fill a pattern of blocks, empty cells and given letters with different words.

    The pattern is a `Grid`, its text or its rows. With no `words`, the built-in dictionary is used.
    For one fill, call `solve()` on the result: it is far quicker than iterating, and spends
    `effort` on words that score well. A slot that is already complete stands, even when its word is
    not listed. Offensive words are used only if `filter` is off. With `smudged`, the grid is a word
    search with letters missing, and every word is placed in one of 8 directions.
    """
    alphabet, smudged = alphabet_for(grid, options.language, options.alphabet), options.smudged
    pattern = Pattern.of(grid, options.block, options.empty, alphabet)
    plan, lookup = (_smudged_plan if smudged else _plan)(pattern, options, alphabet)

    def draw(solution: list[Entry | tuple[Slot, Letters]], seed: int | None) -> Puzzle:
        chosen = [x if isinstance(x, Entry) else entry_of(*x, lookup, alphabet) for x in solution]
        entries = tuple(chosen) if smudged else pattern.entries(chosen, lookup, alphabet)
        return Puzzle(
            kind="smudged" if smudged else "fill",
            grid=_restored(pattern, entries) if smudged else pattern.filled(entries),
            entries=entries,
            givens=tuple(pattern.givens),
            title=options.title or None,
            seed=seed,
            alphabet=alphabet,
        )

    return Solutions(plan, draw, SearchOptions(seed=options.seed, timeout=options.timeout))


def _plan(pattern: Pattern, options: PatternOptions, alphabet: Alphabet) -> tuple[Plan, Lookup]:
    if not pattern.slots:
        raise InputError("The pattern has no slot. A slot is two or more cells in a line.")
    if alone := [cell for cell in pattern.unreached() if cell not in pattern.givens]:
        more = f" and {len(alone) - 1} more" if len(alone) > 1 else ""
        note(f"No slot reaches the cell at {cell_name(alone[0])}{more}; left empty.")
    from wordlace.puzzles.fill.plan import fill_plan  # These load NumPy.
    from wordlace.puzzles.fill.vocabulary import vocabulary

    is_built_in = options.words is None
    floor, added = options.min_score, options.more_words
    whole = vocabulary(options.words, alphabet, floor, options.avoid, filter=False, more=added)
    usable = whole.inoffensive() if options.filter else whole
    plan = fill_plan(pattern, usable, usable if is_built_in else whole, options.effort)
    return plan, whole.dictionary.lookup


def _smudged_plan(
    pattern: Pattern, options: FillOptions, alphabet: Alphabet
) -> tuple[Plan, Lookup]:
    if options.words is None:
        raise InputError(
            "A smudged grid needs the words to place. Give them with ", Fix("words"), "."
        )
    if options.min_score is not None:
        raise InputError("A smudged grid takes every word. Leave out ", Fix("min_score"), ".")
    given = WordList(options.words) + WordList(options.more_words or ())
    if not (listed := spell_words(given, alphabet)):
        raise InputError("There are no words. Give at least one.")
    avoided = spell_words(options.avoid, alphabet, quiet=True)
    words = [x for x in listed if x not in avoided]
    if lost := next((x for x in words if not any(_lines(pattern, x))), None):
        cause = f"{''.join(lost)} fits nowhere in the grid."
        return Plan(lambda: Problem(primary=words), lambda: (cause,)), listed.get
    otherwise = "There is no way to place every word: each fits alone, but not all together."
    return Plan(lambda: _smudged_model(pattern, words), otherwise=otherwise), listed.get


def _restored(pattern: Pattern, entries: Sequence[Entry]) -> Grid:
    placed = {cell: x for e in entries for cell, x in zip(e.cells, e.letters, strict=True)}
    return replace(pattern, givens=pattern.givens | placed).filled(unknown="")


def _smudged_model(pattern: Pattern, words: Sequence[Letters]) -> Problem:
    """Each word is a primary item, and an option lays it along a line that agrees with the grid.

    The option colors the empty cells that it passes, so that crossings agree.
    """
    problem = Problem(primary=words)
    for word in words:
        for line in _lines(pattern, word):
            tick()
            colors = {c: x for c, x in zip(line, word, strict=True) if c not in pattern.givens}
            problem.add((line, word), covers=[word], colors=colors)
    return problem


def _lines(pattern: Pattern, word: Letters) -> Iterator[tuple[Cell, ...]]:
    """Where the word fits. A word and a set of cells are one place, even for a palindrome."""
    directions = list(Direction)[: 1 if len(word) == 1 else 4 if word == word[::-1] else 8]
    for start in sorted(pattern.cells):
        if _allows(pattern, start, word[0]):
            for direction in directions:
                line = direction.line(start, len(word))
                if line[-1] in pattern.cells and all(
                    _allows(pattern, cell, letter) for cell, letter in zip(line, word, strict=True)
                ):
                    yield line


def _allows(pattern: Pattern, cell: Cell, letter: str) -> bool:
    return cell in pattern.cells and pattern.givens.get(cell, letter) == letter
