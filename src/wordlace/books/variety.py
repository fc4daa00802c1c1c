"""Make a book's puzzles, so that the book does not repeat itself.

No topic and no grid comes twice, no long fill word comes more than twice in fifty puzzles, and an
answer that comes again gets another clue. Only puzzles of built-in words make way for the others.
A finished one never changes, and one from the author's list only if its grid is taken.

The result does not depend on the number of cores. Fills are made two abreast, so each knows all
earlier ones but the last. A word that has been used once is therefore open to only one of any two
neighbours, and not to the first that could learn of that use. Two neighbours may also find
much the same fill, and then the second is made again.
"""

import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import copy_context
from dataclasses import replace
from functools import cache, cached_property, partial
from random import Random
from typing import NamedTuple
from zlib import crc32

from wordlace.books.manifest import Manifest
from wordlace.books.recipes import Recipe, make_puzzle, presets
from wordlace.books.schema import kind_keys
from wordlace.core.errors import GaveUp, Impossible, InputError, WordlaceError
from wordlace.core.messages import Message
from wordlace.core.run import Run, about, cores, note, report, tick
from wordlace.letters import Alphabet, Grid
from wordlace.lexicon import MODEL_WRITTEN
from wordlace.lexicon.headwords import Variety, variety_of
from wordlace.lexicon.topic import Topic, topic_named, topics
from wordlace.puzzles.builders import BUILDERS
from wordlace.puzzles.check import checked
from wordlace.puzzles.kinds import kind_named, kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.suggestions import suggested_clues, with_suggested_clues
from wordlace.puzzles.word_sources import ANY, FOR_A_YOUNG_PAGE

# Several cores

_FEWEST_JOBS = 4  # With fewer, each worker's index of the dictionary costs more than it saves.
_MOST_WORKERS = 2  # Fills wait for all but the last one before them, so more would stand idle.
_POLL_SECONDS = 0.05


class Outcome(NamedTuple):
    """A puzzle or an error, and its notes, kept to be told in the book's order."""

    result: Puzzle | WordlaceError
    notes: list[Message]

    @classmethod
    def of(cls, make: Callable[[], Puzzle]) -> "Outcome":
        notes: list[Message] = []
        try:
            with Run(on_note=notes.append, on_progress=lambda _: None):
                return cls(make(), notes)
        except WordlaceError as error:
            return cls(error, notes)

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


Promise = Callable[[], Outcome]
Make = Callable[..., Puzzle]


class Workers(NamedTuple):
    begin: Callable[[Promise], Promise]
    """Work may wait only for what was begun before it."""
    make: Make
    """Perhaps in another process, so its arguments must be plain values."""


@contextmanager
def workers(make: Make, jobs: int) -> Iterator[Workers]:
    count = min(cores(), _MOST_WORKERS)
    if count < 2 or jobs < _FEWEST_JOBS:
        yield Workers(cache, make)
        return
    from concurrent.futures import ThreadPoolExecutor

    def in_run(work: Promise) -> Outcome:
        with run:
            return work()

    with ExitStack() as stack:
        if sys.platform == "linux" and threading.active_count() == 1:
            make = stack.enter_context(_forked(make, count))
        threads, run = ThreadPoolExecutor(count, "wordlace"), Run()
        stack.callback(threads.shutdown, cancel_futures=True)
        stack.callback(run.cancel)
        yield Workers(lambda work: threads.submit(copy_context().run, in_run, work).result, make)


_inherited: list[Make] = []


@contextmanager
def _forked(make: Make, count: int) -> Iterator[Make]:
    import multiprocessing

    def remotely(*arguments: object) -> Puzzle:
        assert pool
        pending = pool.apply_async(_make_inherited, arguments)
        while not pending.ready():
            pending.wait(_POLL_SECONDS)
            tick()
        return pending.get().told()

    try:
        pool = multiprocessing.get_context("fork").Pool(count, _inherit, [make])
    except (OSError, AssertionError):  # There are no semaphores, or this process is a daemon.
        pool = None
    with pool or nullcontext():
        yield remotely if pool else make


def _inherit(make: Make) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _inherited.append(make)


def _make_inherited(*arguments: object) -> Outcome:
    return Outcome.of(partial(_inherited[0], *arguments))


# The puzzles

STRETCH, LONG_WORD, MOST_USES = 50, 5, 2
_MOST_SHARED = 2  # Long words that a fill may have in common with the one before it.
_ATTEMPTS = 20  # At a grid that is not in the book yet. A few short words have few grids.


def made_puzzles(manifest: Manifest, seed: int) -> Generator[tuple[Recipe, Puzzle]]:
    """Each recipe, with its topic chosen, and its puzzle. Faults go to the manifest's."""
    maker = _Maker(manifest, seed)
    with workers(maker.make, sum(not maker.recipes[k].puzzle for k in maker.fills)) as team:
        promises = maker.begun(team)
        for k, recipe in enumerate(maker.recipes):
            report("Making puzzles", k / len(promises))
            puzzle = None
            with manifest.faults.gathered(recipe.source):
                puzzle = maker.settled(k, promises[k]().told())
            if puzzle:
                yield recipe, puzzle


def _is_built_in(recipe: Recipe) -> bool:
    own = {"dictionary", "clue_list", "passage"} & recipe.keys.keys()
    return not (recipe.puzzle or recipe.words or own)


def _is_filled(recipe: Recipe) -> bool:
    """Whether its words come from a dictionary."""
    kind = recipe.puzzle.kind if recipe.puzzle else recipe.keys.get("kind", "wordsearch")
    return kind in BUILDERS and "dictionary" in kind_keys(kind)


class _Maker:
    def __init__(self, manifest: Manifest, seed: int) -> None:
        self._manifest, self._seed = manifest, seed
        self._shared_seed = (manifest.document.get("defaults") or {}).get("seed")
        self.recipes = list(self._dealt(manifest.recipes))
        self.fills = [k for k, recipe in enumerate(self.recipes) if _is_filled(recipe)]
        finished = [recipe.puzzle for recipe in self.recipes if recipe.puzzle]
        self._grids = {puzzle.grid for puzzle in finished}
        self._attempts = Counter[Grid]()  # By the grid that they were to replace.
        self._clues = {x.clue for puzzle in finished for x in puzzle.entries if x.clue}

    def _dealt(self, recipes: Sequence[Recipe]) -> Iterator[Recipe]:
        """Each recipe of built-in words gets its number, a seed of its own and perhaps a topic."""
        deck, copies = _Deck(recipes, self._seed), Counter[str]()
        for number, recipe in enumerate(recipes, 1):
            if _is_built_in(recipe):
                recipe = recipe._replace(source=f"Puzzle {number}")
                if _wants_any(recipe):
                    with self._manifest.faults.gathered(recipe.source):
                        recipe = recipe._replace(keys={**recipe.keys, "topic": deck.deal(recipe)})
                if not self._has_own_seed(recipe):
                    copies[kind := recipe.keys.get("kind", "wordsearch")] += 1
                    recipe = recipe._replace(copy=copies[kind] - 1)
            yield recipe

    def _has_own_seed(self, recipe: Recipe) -> bool:
        return recipe.keys.get("seed") not in (None, self._shared_seed) and not recipe.copy

    def begun(self, team: Workers) -> list[Promise]:
        """Only new fills are begun at once. Those that make way come last, to wait for the rest."""
        yielding = [k for k in self.fills if _is_built_in(self.recipes[k])]
        promises: list[Promise] = []
        for k, recipe in enumerate(self.recipes):
            is_slow = k in self.fills and k not in yielding and not recipe.puzzle
            work = partial(Outcome.of, partial(team.make if is_slow else self.make, k))
            promises.append(team.begin(work) if is_slow else cache(work))
        for turn, k in enumerate(yielding):
            unknown, newest = yielding[max(0, turn - 1) :], yielding[max(0, turn - 2)]
            near = [j for j in self.fills if abs(j - k) < STRETCH and j not in unknown]
            # Twice over, the words of the newest fill that is known count as used up.
            known = [promises[j] for j in near for _ in range(1 + (j == newest))]
            last = promises[unknown[0]] if turn else None
            fill = partial(self._fill_unlike, last, partial(self._fill, team, k, known, turn))
            promises[k] = team.begin(partial(Outcome.of, fill))
        return promises

    def make(self, k: int, attempt: int = 0, avoid: Sequence[str] = ()) -> Puzzle:
        recipe = self.recipes[k]._replace(attempt=attempt)
        if recipe.puzzle:
            checked(recipe.puzzle)
        elif _is_built_in(recipe):
            suited = presets(recipe.keys, self._manifest.style_of(recipe.keys))
            if "pick" in suited and "topic" in recipe.keys:
                words = topic_named(recipe.keys["topic"]).words(_variety(recipe))
                suited["pick"] = min(suited["pick"], len(words))
            recipe = recipe._replace(keys=suited | dict(recipe.keys))
        return make_puzzle(recipe, self._seed, self._manifest.folder, avoid)

    @staticmethod
    def _fill_unlike(last: Promise | None, fill: Callable[[list[str]], Puzzle]) -> Puzzle:
        """Made again without the long words of the last fill, if it has several of them."""
        puzzle = fill([])
        if last and isinstance(before := last().result, Puzzle):
            taken = _long_words(before)
            if len({*taken} & {*_long_words(puzzle)}) > _MOST_SHARED:
                return fill(taken)
        return puzzle

    def _fill(
        self, team: Workers, k: int, known: Sequence[Promise], turn: int, taken: list[str]
    ) -> Puzzle:
        """Without the words that are used up. Failing that, short ones may come back; then any."""
        recipe = self.recipes[k]
        puzzles = [x for promise in known if isinstance(x := promise().result, Puzzle)]
        entries = [x for puzzle in puzzles for x in puzzle.entries]
        long = Counter(x for puzzle in puzzles for x in _long_words(puzzle))
        spent = _used_up(long, lambda _: MOST_USES, turn) + taken
        clued = Counter(x.word for x in entries if x.clue)
        if not kind_named(recipe.keys["kind"]).shows_clues:
            clued.clear()
        alphabet = Alphabet(recipe.keys.get("language"))
        stale = _used_up(clued, lambda x: len(suggested_clues(x, alphabet)) or STRETCH, turn)
        for attempt, avoid in enumerate([spent + stale, spent, spent]):
            with suppress(GaveUp, Impossible):
                return team.make(k, attempt, avoid)
        puzzle = team.make(k)
        if spent:
            note("it repeats words of other puzzles, since it could not be filled without them.")
        return puzzle

    def settled(self, k: int, puzzle: Puzzle) -> Puzzle:
        """The puzzle with a grid, and built-in clues, that the book does not have yet."""
        if (recipe := self.recipes[k]).puzzle:
            return puzzle
        first, is_chosen = puzzle.grid, self._has_own_seed(recipe)
        for _ in range(0 if is_chosen else _ATTEMPTS):
            if puzzle.grid in self._grids:
                self._attempts[first] += 1
                puzzle = self.make(k, self._attempts[first])
        if puzzle.grid in self._grids:
            way_out = "another seed" if is_chosen else "more words"
            note(f"this repeats another grid. Give it {way_out}.")
        self._grids.add(puzzle.grid)
        if kind_of(puzzle).boxed or recipe.keys.get("clues"):
            puzzle = self._freshly_clued(puzzle) if _is_built_in(recipe) else puzzle
            self._clues.update(x.clue for x in puzzle.entries if x.clue)
        return puzzle

    def _freshly_clued(self, puzzle: Puzzle) -> Puzzle:
        """A clue that the book has gives way to one that it lacks, where the lexicon has one."""
        if self._clues.isdisjoint(x.clue for x in puzzle.entries):
            return puzzle
        bare = tuple(replace(x, clue=None) if x.clue in self._clues else x for x in puzzle.entries)
        with Run(on_note=lambda _: None):
            fresh = with_suggested_clues(replace(puzzle, entries=bare), self._clues).entries
        pairs = zip(puzzle.entries, fresh, strict=True)
        return replace(puzzle, entries=tuple(y if x.clue and y.clue else x for x, y in pairs))


def _long_words(puzzle: Puzzle) -> list[str]:
    return [x.word for x in puzzle.entries if len(x.letters) >= LONG_WORD]


def _used_up(uses: Counter[str], most: Callable[[str], int], turn: int) -> list[str]:
    """A word's last use is open only to every other turn."""
    return [x for x, count in uses.items() if count + (crc32(x.encode()) + turn) % 2 >= most(x)]


def _wants_any(recipe: Recipe) -> bool:
    return not _is_filled(recipe) and str(recipe.keys.get("topic")).strip().lower() == ANY


def _variety(recipe: Recipe) -> Variety:
    return variety_of(recipe.keys.get("language"))


class _Deck:
    """The topics, shuffled by the seed, with those that the book names at the bottom."""

    def __init__(self, recipes: Sequence[Recipe], seed: int) -> None:
        self._seed, self._uses = seed, Counter[str]()
        for name in (x.keys["topic"] for x in recipes if "topic" in x.keys and not _wants_any(x)):
            with suppress(InputError):  # Its puzzle will say what is wrong with it.
                self._uses[topic_named(name).name] += 1

    @cached_property
    def _shuffled(self) -> list[Topic]:
        return Random(self._seed).sample(list(topics().values()), len(topics()))

    def deal(self, recipe: Recipe) -> str:
        """An easy word search prefers a topic with enough words that children know."""
        keys, variety = recipe.keys, _variety(recipe)
        is_young = keys.get("level") == "easy" and keys.get("kind", "wordsearch") == "wordsearch"
        fewest = min(self._uses[topic.name] for topic in self._shuffled)
        fresh = [topic for topic in self._shuffled if self._uses[topic.name] == fewest]
        wanted = keys.get("pick", FOR_A_YOUNG_PAGE)
        suited = (x for x in fresh if len(x.words(variety, young=is_young)) >= wanted)
        topic = next(suited, fresh[0])
        if fewest:
            note(f"there are only {len(topics())} topics, so this one comes again.")
        self._uses[topic.name] += 1
        return topic.name
