"""`wordlace.codeword`: fill a lattice with every letter, number them, and choose the starters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.options import keywords, option
from wordlace.core.run import Run, note
from wordlace.letters import Letter, spell_words
from wordlace.letters.alphabet import choose_alphabet
from wordlace.letters.word import Words
from wordlace.lexicon.frequencies import languages
from wordlace.puzzles.building import Size, choose_seed
from wordlace.puzzles.check import checked
from wordlace.puzzles.design.brief import (
    LARGEST,
    SignedOptions,
    check_lengths,
    signed,
)
from wordlace.puzzles.puzzle import Puzzle

SMALLEST = 9


@dataclass(frozen=True, kw_only=True)
class CodewordOptions(SignedOptions):
    size: int = option(
        13, f"The grid's side, from {SMALLEST} to {LARGEST}.", "N", least=SMALLEST, most=LARGEST
    )
    starters: int = option(
        0, "Give at least this many letters, for an easier puzzle than is needed.", "N"
    )


@keywords(CodewordOptions)
def codeword(themes: Words = (), options: CodewordOptions = CodewordOptions()) -> Puzzle:
    """Make a lattice that holds the themes and every letter, each replaced by a number.

    With the starters given, no other reading of the numbers makes every entry a word of the
    list or of the language's built-in dictionary; without any one of them, some does.
    """
    from wordlace.puzzles.codeword.pangram import CELLS_FOR_A_STARTER, pangrams  # These load NumPy.
    from wordlace.puzzles.codeword.starters import needed_starters
    from wordlace.puzzles.fill.vocabulary import built_in, vocabulary

    run, seed, size = Run(options.timeout), choose_seed(options.seed), options.size
    alphabet, random = choose_alphabet(options.language, options.alphabet), Random(seed)
    check_lengths(spelled := spell_words(themes, alphabet), Size(size, size))
    with run:
        floor, more = options.min_score, options.more_words
        usable = vocabulary(options.words, alphabet, floor, options.avoid, plain=True, more=more)
        known = [] if options.words is more is None else [usable.dictionary]
        if (alphabet.language or "en")[:2] in languages():  # A solver knows more than the list.
            known.append(built_in(alphabet, plain=True))
        for pangram in pangrams(size, spelled, usable, random):
            pangram.improver.improve(options.effort)
            fill = pangram.search.entries(pangram.improver.words)
            entries = [
                *pangram.improver.pattern.standing.values(),
                *(entry.letters for entry in fill),
            ]
            starters, uses = needed_starters(entries, *known), Counter(pangram.grid().values())
            if all(uses[letter] >= CELLS_FOR_A_STARTER for letter in starters):
                break
    puzzle = signed("codeword", pangram.improver.pattern, fill, spelled, usable, options)
    starters = _at_least(options.starters, starters, uses)
    return checked(
        replace(
            puzzle,
            seed=seed,
            code=tuple(random.sample(sorted(uses), len(uses))),
            givens=tuple(cell for cell, letter in puzzle.grid.items() if letter in starters),
        )
    )


def _at_least(count: int, needed: Sequence[Letter], uses: Counter[Letter]) -> list[Letter]:
    """The needed starters, and more if asked: common letters, but not the very commonest."""
    if count >= len(uses):
        raise InputError(
            f"The grid has only {len(uses)} letters. Give fewer ", Fix("starters"), "."
        )
    ranked = [letter for letter, _ in uses.most_common() if letter not in needed]
    starters = [*needed, *ranked[2:], *ranked[:2]][: max(count, len(needed))]
    if not starters:
        note(
            "It has one solution with no letter given. To give some, use ", Fix("starters", 3), "."
        )
    return starters
