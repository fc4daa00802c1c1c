"""Make a book's puzzles, so that the book does not repeat itself.

No topic and no grid comes twice, no long fill word comes more than twice in fifty puzzles, and an
answer that comes again gets another clue. Only puzzles of built-in words make way for the others.
A finished one never changes, and one from the author's list only if its grid is taken.

The result does not depend on the number of cores. Fills are made two abreast, so each knows all
earlier ones but the last. A word that has been used once is therefore open to only one of any two
neighbours, and not to the first that could learn of that use. Two neighbours may still find the
same new words, and then the second is made again.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple
from zlib import crc32

from wordlace.books.manifest import Manifest
from wordlace.books.recipes import Recipe, make_puzzle, with_presets
from wordlace.books.workers import workers
from wordlace.core.errors import GaveUp, Impossible, InputError, WordlaceError
from wordlace.core.messages import Message
from wordlace.core.run import Run, about, note, report
from wordlace.letters import Alphabet, Grid
from wordlace.lexicon import MODEL_WRITTEN
from wordlace.lexicon.headwords import variety_of
from wordlace.lexicon.topic import topic_named, topics
from wordlace.puzzles.check import checked
from wordlace.puzzles.kinds import kind_named, kind_of
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.suggestions import suggested_clues, with_suggested_clues
from wordlace.puzzles.word_sources import ANY, FOR_A_YOUNG_PAGE

STRETCH, LONG_WORD, MOST_USES = 50, 5, 2
_MOST_SHARED = 2  # Long words that a fill may have in common with the one before it.
_ATTEMPTS = 20  # At a grid that is not in the book yet. A few short words have few grids.
_FEWEST_FILLS = 4  # With fewer, each worker's index of the dictionary costs more than it saves.

Made = tuple[Recipe, Puzzle]


def made_puzzles(manifest: Manifest, seed: int) -> list[Made]:
    """Each recipe, with its topic chosen, and its puzzle. Faults go to the manifest's."""
    maker, made = _Maker(manifest, seed), list[Made]()
    outcomes = maker.outcomes()
    for k, recipe in enumerate(maker.recipes):
        with manifest.faults.gathered(recipe.source):
            made.append((recipe, maker.with_new_grid(recipe, outcomes[k].told())))
    return _freshly_clued(made)


class _Outcome(NamedTuple):
    """A puzzle or an error, and its notes, kept to be told in the book's order."""

    result: Puzzle | WordlaceError
    notes: list[Message]

    @classmethod
    def of(cls, make: Callable[..., Puzzle], *arguments: object) -> "_Outcome":
        notes: list[Message] = []
        try:
            with Run(on_note=notes.append, on_progress=lambda _: None):
                return cls(make(*arguments), notes)
        except WordlaceError as error:
            return cls(error, notes)

    @property
    def entries(self) -> Sequence[Entry]:
        return self.result.entries if isinstance(self.result, Puzzle) else ()

    def told(self) -> Puzzle:
        for message in self.notes:
            if message.parts == (MODEL_WRITTEN,):  # It is told once, and of no one puzzle.
                with about(None):
                    note(MODEL_WRITTEN)
            else:
                note(*message.parts, source=message.source, line=message.line)
        if isinstance(self.result, WordlaceError):
            raise self.result
        return self.result


class _Maker:
    def __init__(self, manifest: Manifest, seed: int) -> None:
        self._manifest, self._seed = manifest, seed
        self.recipes = list(self._dealt(manifest.recipes))
        self._grids = {recipe.puzzle.grid for recipe in self.recipes if recipe.puzzle}
        self._attempts = Counter[Grid]()  # By the grid that they were to replace.

    def _dealt(self, recipes: Sequence[Recipe]) -> Iterator[Recipe]:
        """Each recipe of built-in words gets its number, a seed of its own and perhaps a topic."""
        deck, copies = _deck(recipes, self._seed), Counter[str]()
        for number, recipe in enumerate(recipes, 1):
            if recipe.is_built_in:
                recipe = recipe._replace(source=f"Puzzle {number}")
                if _wants_any(recipe):
                    with self._manifest.faults.gathered(recipe.source):
                        recipe = recipe._replace(keys={**recipe.keys, "topic": _deal(deck, recipe)})
                if not self._has_own_seed(recipe):
                    recipe = recipe._replace(copy=copies[recipe.kind])
                    copies[recipe.kind] += 1
            yield recipe

    def _has_own_seed(self, recipe: Recipe) -> bool:
        shared = (self._manifest.document.get("defaults") or {}).get("seed")
        return recipe.keys.get("seed") not in (None, shared) and not recipe.copy

    def outcomes(self) -> dict[int, _Outcome]:
        """By the puzzle's place. The fills that make way come last, to know all the rest."""
        recipes, done, last = self.recipes, dict[int, _Outcome](), list[Entry]()
        fills = [k for k, recipe in enumerate(recipes) if recipe.is_filled and not recipe.puzzle]
        yielding = [k for k in fills if recipes[k].is_built_in]

        def begin_fill(turn: int) -> Callable[[], _Outcome]:
            k = yielding[turn]
            near = (j for j in range(k - STRETCH + 1, k + STRETCH) if j in done)
            known = [x for j in near if recipes[j].is_filled for x in done[j].entries]
            # Twice over, the words of the last fill that is known count as used up.
            return begin(k, *_used_up(known + last, recipes[k], turn))

        make = partial(_Outcome.of, self._make)
        with workers(make, are_wanted=len(fills) >= _FEWEST_FILLS) as begin:
            waits = {k: begin(k) for k in sorted(set(range(len(recipes))).difference(yielding))}
            for k, wait in waits.items():
                report("Making puzzles", len(done) / len(recipes))
                done[k] = wait()
            running = deque([begin_fill(0)] if yielding else [])
            for turn, k in enumerate(yielding):
                report("Making puzzles", len(done) / len(recipes))
                if turn + 1 < len(yielding):
                    running.append(begin_fill(turn + 1))
                outcome = running.popleft()()
                if _are_alike(last, outcome.entries, recipes[k]):
                    outcome = begin_fill(turn)()
                done[k], last = outcome, list(outcome.entries)
        return done

    def _make(self, k: int, *avoided: Sequence[str]) -> Puzzle:
        """Without the words of the first of these lists that allows a fill, or else with any."""
        for attempt, avoid in enumerate(avoided):
            with suppress(GaveUp, Impossible):
                return self._attempt(self.recipes[k], attempt, avoid)
        puzzle = self._attempt(self.recipes[k])
        if avoided and avoided[-1]:
            note("it repeats words of other puzzles, since it could not be filled without them.")
        return puzzle

    def _attempt(self, recipe: Recipe, attempt: int = 0, avoid: Sequence[str] = ()) -> Puzzle:
        if recipe.puzzle:
            checked(recipe.puzzle)
        elif recipe.is_built_in:
            recipe = with_presets(recipe, self._manifest.style_of(recipe.keys))
        return make_puzzle(recipe, self._seed, self._manifest.folder, attempt, avoid)

    def with_new_grid(self, recipe: Recipe, puzzle: Puzzle) -> Puzzle:
        if recipe.puzzle:
            return puzzle
        first, is_chosen = puzzle.grid, self._has_own_seed(recipe)
        for _ in range(0 if is_chosen else _ATTEMPTS):
            if puzzle.grid in self._grids:
                self._attempts[first] += 1
                puzzle = self._attempt(recipe, self._attempts[first])
        if puzzle.grid in self._grids:
            way_out = "another seed" if is_chosen else "more words"
            note(f"this repeats another grid. Give it {way_out}.")
        self._grids.add(puzzle.grid)
        return puzzle


# Words and clues


def _used_up(known: Sequence[Entry], recipe: Recipe, turn: int) -> list[list[str]]:
    """What a fill avoids on each attempt: long words that are spent and, the first time, answers
    that have had all their clues."""

    def is_over(word: str, uses: int, most: int) -> bool:
        """A word's last use is open only to every other turn."""
        return uses + (crc32(word.encode()) + turn) % 2 >= most

    long = Counter(_long_words(known))
    spent = [word for word, uses in long.items() if is_over(word, uses, MOST_USES)]
    clued = Counter(x.word for x in known if x.clue and kind_named(recipe.kind).shows_clues)
    stale = [word for word, uses in clued.items() if is_over(word, uses, _clue_count(word, recipe))]
    return [spent + stale, spent, spent]


def _are_alike(one: Sequence[Entry], other: Sequence[Entry], recipe: Recipe) -> bool:
    """Whether two fills share several long words, or an answer that has only one clue."""
    answers = {x.word for x in one if x.clue} & {x.word for x in other if x.clue}
    long = {*_long_words(one)} & {*_long_words(other)}
    return len(long) > _MOST_SHARED or any(_clue_count(x, recipe) == 1 for x in answers)


def _long_words(entries: Sequence[Entry]) -> list[str]:
    return [x.word for x in entries if len(x.letters) >= LONG_WORD]


def _clue_count(word: str, recipe: Recipe) -> int:
    """A word that the lexicon lacks never runs out of clues."""
    return len(suggested_clues(word, Alphabet(recipe.keys.get("language")))) or STRETCH


def _freshly_clued(made: list[Made]) -> list[Made]:
    """A built-in clue that comes twice gives way to another, where the lexicon has one.

    The later puzzle is asked first. If the other clue would give away one of its answers, the
    earlier puzzle takes that clue instead.
    """
    clued = [
        k for k, (recipe, x) in enumerate(made) if kind_of(x).boxed or recipe.keys.get("clues")
    ]
    uses = Counter(x.clue for k in clued for x in made[k][1].entries if x.clue)
    for k in reversed(clued):
        recipe, puzzle = made[k]
        bare = tuple(replace(x, clue=None) if uses[x.clue or ""] > 1 else x for x in puzzle.entries)
        if recipe.is_built_in and bare != puzzle.entries:
            with Run(on_note=lambda _: None):
                fresh = with_suggested_clues(replace(puzzle, entries=bare), uses).entries
            pairs = zip(puzzle.entries, fresh, strict=True)
            entries = tuple(new if old.clue and new.clue else old for old, new in pairs)
            uses.subtract(x.clue for x in puzzle.entries if x.clue)
            uses.update(x.clue for x in entries if x.clue)
            made[k] = recipe, replace(puzzle, entries=entries)
    return made


# Topics


def _wants_any(recipe: Recipe) -> bool:
    return not recipe.is_filled and str(recipe.keys.get("topic")).strip().lower() == ANY


def _deck(recipes: Sequence[Recipe], seed: int) -> dict[str, int]:
    """The topics, shuffled by the seed, and how often the book has each. Empty if none is dealt."""
    if not any(map(_wants_any, recipes)):
        return {}
    deck = dict.fromkeys(Random(seed).sample(list(topics()), len(topics())), 0)
    for name in (x.keys["topic"] for x in recipes if "topic" in x.keys and not _wants_any(x)):
        with suppress(InputError):  # Its puzzle will say what is wrong with it.
            deck[topic_named(name).name] += 1
    return deck


def _deal(deck: dict[str, int], recipe: Recipe) -> str:
    """An easy word search prefers a topic with enough words that children know."""
    keys, fewest = recipe.keys, min(deck.values())
    young = keys.get("level") == "easy" and recipe.kind == "wordsearch"
    variety, wanted = variety_of(keys.get("language")), keys.get("pick", FOR_A_YOUNG_PAGE)
    fresh = [name for name, uses in deck.items() if uses == fewest]
    suited = (x for x in fresh if len(topics()[x].words(variety, young=young)) >= wanted)
    deck[name := next(suited, fresh[0])] += 1
    if fewest:
        note(f"there are only {len(deck)} topics, so this one comes again.")
    return name
