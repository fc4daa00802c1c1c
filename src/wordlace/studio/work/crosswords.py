"""A crossword in the making: its faults, the words that fit, fills, and suggested clues.

A grid is rows of cells: None for a block, "" for an empty one. A slot goes by its cells.
"""

import hashlib
import json
import re
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import TYPE_CHECKING

from wordlace.core.errors import InputError
from wordlace.core.run import Run
from wordlace.formats.word_lists import read_side_list
from wordlace.letters import Alphabet, Cell, Letters, spell_words
from wordlace.letters.word import WordList
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.checkers.grid_styles import GridStyle, broken_rules
from wordlace.puzzles.fill.pattern import FillOptions, Pattern
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.review import review as review_of
from wordlace.puzzles.slots import Slot
from wordlace.puzzles.suggestions import suggested_clues, with_suggested_clues
from wordlace.render.sheet import LONGEST_TEXT
from wordlace.studio import limits
from wordlace.studio.wire import Document, Upload, keywords_for

if TYPE_CHECKING:
    from wordlace.puzzles.fill.draft import GridDraft

_MOST_CANDIDATES = 300
_INDEXING = Lock()
"""Jobs that come together would each index the same dictionary."""
_recent = OrderedDict[str, WordList]()
"""The scored lists that were used last, by their hashes."""
_lock = Lock()


class Forgotten(InputError):
    """The request must be made again, with the list's file."""


@dataclass(frozen=True)
class ScoredList:
    """A list goes by its hash, so that its file need not be sent with every job."""

    digest: str
    file: Upload | None = None

    def words(self) -> WordList:
        with _lock:
            if self.digest in _recent:
                _recent.move_to_end(self.digest)
                return _recent[self.digest]
        if not self.file:
            raise Forgotten("The studio no longer has this word list. Load it again.")
        return _remember(self.file)[1]


def _remember(file: Upload) -> tuple[str, WordList]:
    """A list's hash, and its words."""
    digest = hashlib.sha256(json.dumps(vars(file)).encode()).hexdigest()
    words = read_side_list(file.source())
    limits.check_count(len(words), limits.MOST_SCORED_WORDS, "words in a list", "Shorten it.")
    with _lock:
        _recent[digest] = words
        while (
            len(_recent) > limits.MOST_JOBS
            or sum(map(len, _recent.values())) > limits.MOST_SCORED_WORDS
        ):
            _recent.popitem(last=False)
    return digest, words


@dataclass(frozen=True)
class Sketch:
    """The grid as it stands, and the words that may go into it."""

    grid: list[list[str | None]]
    alphabet: Document = field(default_factory=dict)
    scored: ScoredList | None = None
    options: Document = field(default_factory=dict)
    """Those of a fill, as they were typed."""
    avoid: tuple[str, ...] = ()

    def letters(self) -> Alphabet:
        return Alphabet(**keywords_for(Alphabet, self.alphabet))

    def pattern(self) -> Pattern:
        widths, alphabet = set(map(len, self.grid)), self.letters()
        if len(widths) != 1 or 0 in widths:
            raise InputError("The grid must be a rectangle of cells.")
        limits.check_sides(width := widths.pop(), len(self.grid), limits.LONGEST_CROSSWORD_SIDE)
        rows = enumerate(self.grid)
        cells = {(r, c): x for r, row in rows for c, x in enumerate(row) if x is not None}
        longest = max(map(len, cells.values()), default=0)
        limits.check_count(longest, limits.LONGEST_CELL, "characters in a cell", "Shorten it.")
        givens = {cell: letter for cell, x in cells.items() if (letter := alphabet.letter(x))}
        whites = bytes(x is not None for row in self.grid for x in row)
        return Pattern(len(self.grid), width, whites, givens)

    def draft(self) -> "GridDraft":
        from wordlace.puzzles.fill.draft import GridDraft  # These load NumPy.
        from wordlace.puzzles.fill.vocabulary import vocabulary

        pattern, words = self.pattern(), self.scored.words() if self.scored else None
        floor = keywords_for(FillOptions, self.options).get("min_score")
        with _INDEXING:
            usable = vocabulary(words, self.letters(), floor, self.avoid)
        return GridDraft(pattern, usable)


@dataclass(frozen=True)
class Wording:
    """How a complete slot's answer is written, and its clue."""

    cells: Slot
    text: str
    clue: str | None = None


def rules(sketch: Sketch, style: GridStyle | None) -> list[Document]:
    """Each fault, with its cells. This needs no dictionary, so it never waits for one."""
    pattern = sketch.pattern()
    broken = broken_rules(pattern.cells, pattern.height, pattern.width, style) if style else []
    return [{"text": x.text, "cells": x.cells} for x in broken]


def review(sketch: Sketch, wordings: list[Wording]) -> Document:
    """What an editor would say of the entries so far, and the clues that each could have."""
    puzzle = _so_far(sketch, wordings)
    found = review_of(puzzle, sketch.draft().vocabulary.dictionary.score)
    answers, is_whole = [x.text for x in puzzle.entries], not sketch.pattern().open_slots
    return {
        "flaws": [
            {"kind": x.kind, "text": x.text, "slots": [entry.cells for entry in x.entries]}
            for x in found.flaws
        ],
        "excesses": found.excesses if is_whole else [],
        "weakest": [{"cells": x.cells, "word": x.word, "score": y} for x, y in found.weakest],
        "suggestions": {
            x.word: suggested_clues(x.text, puzzle.alphabet, answers) for x in puzzle.entries
        },
    }


def suggest(sketch: Sketch, wordings: list[Wording]) -> list[str | None]:
    """Each entry's clue: its own, or else a built-in one if there is any."""
    puzzle = _so_far(sketch, wordings)
    if is_english(puzzle.alphabet.language):
        with Run(on_note=lambda _: None):  # The screen itself shows which clues are missing.
            puzzle = with_suggested_clues(puzzle)
    return [entry.clue for entry in puzzle.entries]


def _so_far(sketch: Sketch, wordings: list[Wording]) -> Puzzle:
    pattern = sketch.pattern()
    if len(pattern.standing.keys() & {x.cells for x in wordings}) != len(wordings):
        raise InputError("Those squares do not hold a whole word.")
    for text in (x.text + (x.clue or "") for x in wordings):
        limits.check_count(len(text), LONGEST_TEXT, "characters in a clue", "Shorten it.")
    entries = tuple(Entry(x.text, pattern.standing[x.cells], x.cells, x.clue) for x in wordings)
    grid = pattern.filled(unknown="")
    return Puzzle(kind="crossword", grid=grid, entries=entries, alphabet=sketch.letters())


def survey(sketch: Sketch, slot: Slot | None = None, holding: str = "") -> Document:
    """How many words fit each slot and letters each cell, and the candidates for one slot.

    Those are only the ones `holding` some letters, among which `?` stands for any.
    """
    draft = sketch.draft()
    pattern, counts, dictionary = draft.pattern, draft.counts(), draft.vocabulary.dictionary
    scores = {x: dictionary.score(letters) for x, letters in pattern.standing.items()}
    pieces = ("".join(sketch.letters().spell(x)) for x in holding.split("?"))
    wanted, held = re.compile(".".join(map(re.escape, pieces))), pattern.standing.get(slot or ())

    def suits(letters: Letters) -> bool:
        return letters != held and bool(wanted.search("".join(letters)))

    found = _vacated(draft, slot).candidates(slot, _MOST_CANDIDATES, suits) if slot else []
    return {
        "slots": [
            {"ends": [x[0], x[-1]], "count": counts.get(x), "score": scores.get(x)}
            for x in pattern.slots
        ],
        "cells": [{"cell": x, "letters": letters} for x, letters in draft.letters().items()],
        "candidates": [word._asdict() for word in found],
    }


def prospects(sketch: Sketch, slot: Slot, words: list[tuple[str, ...]]) -> list[str]:
    """For each candidate, whether the slots near it could then be filled."""
    limits.check_count(len(words), _MOST_CANDIDATES, "words to try", "Try fewer.")
    draft = _vacated(sketch.draft(), slot)
    return [draft.prospect(slot, x) if len(x) == len(slot) else "dead end" for x in words]


def _vacated(draft: "GridDraft", slot: Slot) -> "GridDraft":
    """A slot that is complete is offered the words that could take its place."""
    pattern = draft.pattern
    if slot not in pattern.slots:
        raise InputError("Those cells are not a slot of the grid.")
    if slot not in pattern.standing:
        return draft
    givens = {cell: x for cell, x in pattern.givens.items() if cell not in slot}
    return type(draft)(replace(pattern, givens=givens), draft.vocabulary)


def fill(
    sketch: Sketch,
    seed: int,
    region: list[Cell] | None = None,
    loose: tuple[Cell, ...] = (),
    seen: tuple[list[list[str | None]], ...] = (),
) -> list[Document]:
    """The new words that complete every slot, or those that reach into a region.

    They replace banned words too, and as few `loose` letters as they must. Or else they give a grid
    that is none of those `seen`.
    """
    from wordlace.puzzles.fill.draft import another_fill, mended

    draft = sketch.draft()
    effort = keywords_for(FillOptions, sketch.options).get("effort", "normal")
    if seen:
        earlier = [replace(sketch, grid=grid).pattern().givens for grid in seen]
        changes = another_fill(draft, earlier, region, effort, seed)
    else:
        banned = spell_words(sketch.avoid, sketch.letters(), quiet=True)
        changes = mended(draft, loose, banned, region, effort, seed)
    filled, words = replace(draft.pattern, givens=draft.pattern.givens | changes), []
    for slot, letters in filled.standing.items():
        if not changes.keys().isdisjoint(slot):
            listed = draft.vocabulary.dictionary.lookup(letters)
            words.append({"cells": slot, "letters": letters} | (listed._asdict() if listed else {}))
    return words


def index(file: Upload) -> Document:
    """What a scored list holds, and the hash that stands for it in later jobs."""
    digest, words = _remember(file)
    scores = words.scores
    return {"digest": digest, "count": len(words), "scores": scores and [min(scores), max(scores)]}
