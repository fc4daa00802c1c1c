"""A class set: the same words for every pupil, and a different grid for each."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from itertools import islice
from typing import Any, NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, Message
from wordlace.core.options import Options, is_text, option
from wordlace.core.run import Run, note, report
from wordlace.letters import Grid
from wordlace.letters.word import Words
from wordlace.puzzles.builders import BUILDERS, Builder
from wordlace.puzzles.building import LEVELS, PuzzleOptions, choose_seed
from wordlace.puzzles.kinds import Presentation, kind_named
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.word_sources import choose_words

MOST_COPIES = 1000

_TRIES = 12  # For a grid that no other pupil has.
_CODE_LETTERS = "BCDFGHJKLMNPQRTVWXZ"  # No vowel, and none that passes for a digit.


class Pupil(NamedTuple):
    name: str | None
    level: str | None = None


Pupils = Iterable[str | tuple[str | None, str | None]] | Mapping[str, str | None]


class Handout(NamedTuple):
    """One pupil's puzzle, and the code that is printed on it and on its key."""

    puzzle: Puzzle
    key_code: str
    name: str | None = None
    level: str | None = None


@dataclass(frozen=True)
class ClassSet:
    """What `class_set` makes. `save` writes it as one .pdf or .docx file."""

    handouts: tuple[Handout, ...]
    seed: int

    def __repr__(self) -> str:
        return f"<ClassSet: {len(self.handouts)} handouts, seed {self.seed}>"


@dataclass(frozen=True, kw_only=True)
class ClassOptions(Options):
    copies: int | None = option(
        None,
        "Make a class set of this many different grids, as one file.",
        "N",
        least=1,
        most=MOST_COPIES,
    )
    pupils: Pupils | None = option(
        None,
        "Make a class set for these names, one to a line; a second column may say easy, medium "
        "or hard.",
        "FILE",
        reads="pupils",
    )


def class_set(
    words: Words = (),
    *,
    kind: str = "wordsearch",
    copies: int | None = None,
    pupils: Pupils | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    **options: Any,
) -> ClassSet:
    """Make a different grid of these words for each pupil, or so many copies.

    `pupils` holds names or `(name, level)` pairs, or maps names to levels: easy, medium or hard.
    The other options are those of the kind, such as `title` and `size`.
    """
    builder, roll = _builder(kind, options), _roll(copies, pupils)
    seed = choose_seed(PuzzleOptions(seed=seed).seed)
    if kind_named(kind).presentation is Presentation.CODE and any(pupil.level for pupil in roll):
        cause = f"Levels do nothing to a {kind}. For an easier set, use "
        note(cause, Fix("starters"), ".")
    # Every grid reads these again.
    words = list(words) if isinstance(words, Iterator) else words
    options = {name: list(x) if isinstance(x, Iterator) else x for name, x in options.items()}
    if options.get("topic") or options.get("passage"):  # One choice serves the whole class.
        young = all((pupil.level or options.get("level")) == "easy" for pupil in roll)
        chosen = choose_words(words, builder.options(**options), seed, young=young)
        words = list(chosen.words.values())
        options |= {"title": chosen.title, "topic": None, "passage": None}
    notes: list[Message] = []
    with Run(timeout, on_note=notes.append):
        puzzles = list(_different_puzzles(builder, words, options, roll, seed))
    for message in dict.fromkeys(notes):
        note(*message.parts, source=message.source)
    if (grids := len({x.grid for x in puzzles})) < len(roll):
        note(
            f"These words gave only {grids} different grids for {len(roll)} sheets, so "
            "some are the same. More words would give more."
        )
    handouts = (Handout(x, _code(seed, k + 1), *roll[k]) for k, x in enumerate(puzzles))
    return ClassSet(tuple(handouts), seed)


def _different_puzzles(
    builder: Builder, words: Words, options: dict[str, Any], roll: list[Pupil], seed: int
) -> Iterator[Puzzle]:
    """A pupil's grid depends on the seed and the name, so a newcomer changes no other."""
    build, has_levels = builder.build_one_of_many or builder.build, "level" in _names(builder)
    made, grids, tries = Counter[str | None](), set[Grid](), _TRIES
    for done, (name, level) in enumerate(roll):
        report("Making puzzles", done / len(roll))
        own = options | {"level": level, "directions": None} if level and has_levels else options
        for _ in range(tries):
            made[name] += 1
            with Run(on_progress=lambda _: None):
                puzzle = build(words, **own, seed=_hashed(seed, name, made[name]))
            if puzzle.grid not in grids:
                break
        else:
            tries = max(2, tries // 2)  # The grids have run out, or nearly.
        grids.add(puzzle.grid)
        yield puzzle


def _hashed(*parts: object) -> int:
    return int.from_bytes(hashlib.sha256(ascii(parts).encode()).digest()[:4])


def _code(seed: int, number: int) -> str:
    """`KQ-07`. The letters tell one class set from another."""
    first, second = divmod(_hashed(seed) % len(_CODE_LETTERS) ** 2, len(_CODE_LETTERS))
    return f"{_CODE_LETTERS[first]}{_CODE_LETTERS[second]}-{number:02}"


def _names(builder: Builder) -> set[str]:
    return {each.name for each in fields(builder.options)}


def _builder(name: str, options: Mapping[str, Any]) -> Builder:
    if (kind := kind_named(name)).name not in BUILDERS:
        raise InputError(f"A class set is made from words. Use {', '.join(BUILDERS)}.")
    builder = BUILDERS[name]()
    for stray in sorted(options.keys() - _names(builder)):
        cause = f" is not an option of a {kind.title.lower()}. Those of the page go to save()."
        raise InputError(Fix(stray), cause)
    return builder


def _roll(copies: int | None, pupils: Pupils | None) -> list[Pupil]:
    if (copies is None) == (pupils is None):
        raise InputError("A class set takes either ", Fix("copies"), " or ", Fix("pupils"), ".")
    if pupils is None:
        return [Pupil(None)] * (ClassOptions(copies=copies).copies or 0)
    if isinstance(pupils, str | bytes) or not isinstance(pupils, Iterable):
        raise InputError("The pupils must be a list of names, as in ['Ann', ('Bo', 'easy')].")
    given = pupils.items() if isinstance(pupils, Mapping) else pupils
    roll = [as_pupil(each) for each in islice(given, MOST_COPIES + 1)]
    if not 1 <= len(roll) <= MOST_COPIES:
        raise InputError(f"A class set takes from 1 to {MOST_COPIES:,} pupils.")
    return roll


def as_pupil(given: object, line: int | None = None) -> Pupil:
    pair = (given, None) if isinstance(given, str) else given
    if not (
        isinstance(pair, tuple | list) and len(pair) == 2 and (pair[0] is None or is_text(pair[0]))
    ):
        raise InputError(f"{given!r} is not a pupil. Give a name, or a name and a level.")
    name, level = (pair[0] or "").strip(), pair[1].strip().lower() if is_text(pair[1]) else pair[1]
    if level and level not in LEVELS:
        raise InputError(f"{name}'s level is {pair[1]!r}. Use easy, medium or hard.", line=line)
    return Pupil(name or None, level or None)
