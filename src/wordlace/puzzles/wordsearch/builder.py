"""From words and options to a checked puzzle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from wordlace.core.errors import InputError
from wordlace.core.files import Source
from wordlace.core.messages import Fix, some_of
from wordlace.core.options import is_text, keywords, option
from wordlace.core.run import Run, note
from wordlace.letters import (
    Alphabet,
    Direction,
    Letters,
    Word,
    choose_alphabet,
    is_right_to_left,
)
from wordlace.letters.geometry import Directions, parse_directions
from wordlace.letters.word import Words
from wordlace.puzzles.building import (
    LEVEL_DIRECTIONS,
    LONGEST_PUZZLE_SIDE,
    Level,
    Size,
    SizeLike,
    choose_seed,
    parse_size,
)
from wordlace.puzzles.check import checked
from wordlace.puzzles.offensive.lists import offensive_words
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.suggestions import with_suggested_clues
from wordlace.puzzles.word_sources import ListOptions, choose_words
from wordlace.puzzles.wordsearch.draft import words_within
from wordlace.puzzles.wordsearch.job import Job
from wordlace.puzzles.wordsearch.masks import parse_mask
from wordlace.puzzles.wordsearch.packer import longest_stretch
from wordlace.puzzles.wordsearch.padding import padding_weights
from wordlace.puzzles.wordsearch.sizing import Fit, arrange

_MOST_NAMED = 5
_READABLE = 10
"""So many letters of a message in a row are worth a warning."""


@dataclass(frozen=True, kw_only=True)
class WordSearchOptions(ListOptions):
    size: SizeLike | None = option(
        None, "By default, a comfortable square.", "N|WIDTHxHEIGHT|smallest", parse=parse_size
    )
    level: Level | None = option(
        None,
        "easy: across and down. medium: diagonals too. hard, the default: backwards too.",
        usual="hard",
    )
    directions: Directions | None = option(
        None, "Choose the directions yourself.", "E,S,...", parse=parse_directions
    )
    message: str | None = option(None, "Hide a message in the leftover letters.", "TEXT")
    mask: str | Path | Source | None = option(
        None,
        "circle, heart, star, diamond, a PNG silhouette, or a picture in lines of text.",
        "NAME|FILE",
        reads="mask",
    )
    avoid: Iterable[str | Word] = option(
        (), "Keep these words out of the grid too.", "FILE", reads="words"
    )
    filter: bool = option(True, "Keep out the words of a built-in list of offensive ones.")
    lowercase: bool = option(False, "Print small letters, for young readers.")
    suggest_clues: bool | None = option(None, "Give a built-in clue to each word that has none.")


@keywords(WordSearchOptions)
def wordsearch(words: Words = (), options: WordSearchOptions = WordSearchOptions()) -> Puzzle:
    """Hide every word in a grid exactly once, and keep out the offensive words of a built-in list.

    Raises `Impossible` when there is proof that no such puzzle exists, and `GaveUp` when the
    search ended without one. A size may also be `(width, height)`.
    """
    run, seed, wanted = Run(options.timeout), choose_seed(options.seed), parse_size(options.size)
    message = options.message or None
    alphabet = choose_alphabet(options.language, options.alphabet)
    if alphabet.match_case:
        raise InputError("A word search ignores case. For small letters, use lowercase=True.")
    longest = max(wanted) if isinstance(wanted, Size) else LONGEST_PUZZLE_SIDE
    young = options.level == "easy"
    spelled, title = choose_words(words, options, seed, young=young, longest=longest)
    hidden, avoid = _spell_message(message, alphabet), _texts_to_avoid(options.avoid)
    padding = padding_weights(spelled, alphabet)
    offensive = offensive_words(alphabet, [*padding, *hidden]) if options.filter else ()
    right_to_left = is_right_to_left(letter for word in spelled for letter in word)
    job = Job(
        words=tuple(spelled),
        directions=_choose_directions(options.level, options.directions),
        message=hidden,
        avoided=offensive + tuple(word for word in map(alphabet.spell, avoid) if word),
        padding=padding,
        mask=parse_mask(options.mask, mirrored=right_to_left),
        seed=seed,
    )
    with run:
        fit = arrange(job, wanted)
    puzzle = Puzzle(
        kind="wordsearch",
        grid=fit.grid,
        entries=_entries(spelled, fit),
        title=title,
        seed=seed,
        alphabet=alphabet,
        directions=job.directions,
        message=message,
        filter=bool(options.filter),
        avoid=avoid,
        lowercase=bool(options.lowercase),
    )
    _note_nested_words(job)
    if message:
        _note_readable_message(puzzle)
    return checked(with_suggested_clues(puzzle) if options.suggest_clues else puzzle)


def _spell_message(message: str | None, alphabet: Alphabet) -> Letters:
    letters = alphabet.spell_sentence(message or "")
    if message and not letters:
        raise InputError(f"The message {message!r} has no letters. Write one, or leave it out.")
    return letters


def _texts_to_avoid(avoid: Iterable[str | Word]) -> tuple[str, ...]:
    if isinstance(avoid, Iterable) and not isinstance(avoid, str):
        texts = [word.text if isinstance(word, Word) else word for word in avoid]
        if all(map(is_text, texts)):
            # A set has no order of its own, and the puzzle must not depend on the hash seed.
            return tuple(sorted(set(texts)))
    raise InputError("The words to avoid must be a list of strings, as in ['darn', 'heck'].")


def _choose_directions(level: str | None, directions: Directions | None) -> tuple[Direction, ...]:
    if directions is not None and level is not None:
        cause = "A level is a choice of directions. Give "
        raise InputError(cause, Fix("level"), " or ", Fix("directions"), ", not both.")
    return LEVEL_DIRECTIONS[level or "hard"] if directions is None else parse_directions(directions)


def _entries(spelled: Mapping[Letters, Word], fit: Fit) -> tuple[Entry, ...]:
    return tuple(
        Entry(word.text, letters, tuple(map(fit.frame.cell, line)), word.clue)
        for (letters, word), line in zip(spelled.items(), fit.layout, strict=True)
    )


def _note_readable_message(puzzle: Puzzle) -> None:
    longest = longest_stretch((cell for cell, _ in puzzle.grid.items()), puzzle.message_cells)
    if longest >= _READABLE:
        cause = f"{longest} letters of the message stand in a row, and can be read before play."
        note(f"{cause} More words, or more directions, would break them up.")


def _note_nested_words(job: Job) -> None:
    """Say which words will be seen twice however the grid is made."""
    if single := ["".join(word) for word in job.words if len(word) == 1]:
        note(f"Only one letter in {some_of(single)}: solvers will see it in any word that has it.")
    listed = set(job.words)
    pairs = dict.fromkeys(
        f"{''.join(inner)} inside {''.join(outer)}"
        for outer in job.words
        for stretch in words_within(job, outer)
        for inner in (stretch, stretch[::-1])
        if inner in listed and inner != outer and len(inner) > 1
    )
    if pairs:
        more = f" and {len(pairs) - _MOST_NAMED} more" if len(pairs) > _MOST_NAMED else ""
        named = ", ".join(list(pairs)[:_MOST_NAMED])
        note(f"Solvers will also see {named}{more}. Every word has a place of its own as well.")
