"""Put words in a pattern that has its blocks already: all of some themes, or as many as fit.

The second suits a list such as a class's vocabulary, whose words need no partners. A grid is
designed around a few of the longest. Each of the others is then tried in the slots of its length,
and stays if the slots around it can be filled again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import prod
from random import Random

from wordlace.core.errors import GaveUp
from wordlace.core.messages import Fix
from wordlace.core.run import report
from wordlace.letters import Cell, Letter, Letters
from wordlace.puzzles.building import Size
from wordlace.puzzles.checkers.grid_styles import SHORTEST
from wordlace.puzzles.design.brief import Brief, Themes, grouped, write
from wordlace.puzzles.design.designer import MOST_STEPS, Designer, steps_to_fill, unintended
from wordlace.puzzles.fill.backtracking import EXHAUSTED, FILLED, OPEN
from wordlace.puzzles.fill.filler import FillSearch, Improver, first_fill
from wordlace.puzzles.fill.pattern import Effort, Pattern
from wordlace.puzzles.fill.vocabulary import Vocabulary
from wordlace.puzzles.slots import Slot, is_across

ASSIGNMENTS = 200
"""The tries at placing themes in a given pattern."""
GRIDS: dict[Effort, int] = {"first": 1, "normal": 5, "hard": 25}
"""How many grids each effort chooses among."""
STEPS_FOR_A_GRID, STEPS_FOR_A_PLACE = MOST_STEPS // 50, 3_000_000
MOST_WORDS, PLACES = 150, 12
"""So many words are tried, each in so many slots."""
REACH = 4
"""The slots that come within so many cells of a new word are filled again."""


def assigned_fill(
    pattern: Pattern, themes: Sequence[Letters], vocabulary: Vocabulary, random: Random
) -> FillSearch:
    """The search that filled a pattern with the themes somewhere in it."""
    hopeless, steps_left = [], MOST_STEPS
    for attempt in range(ASSIGNMENTS):
        report("Placing the themes")
        letters = _assign(themes, pattern, random)
        if letters is None or letters in hopeless:
            continue
        themed, outcome = replace(pattern, givens=letters), EXHAUSTED
        if pattern.standing.keys() >= set(unintended(themed, themes, vocabulary)):
            search = FillSearch(vocabulary, themed, random)
            if (
                outcome := first_fill(search, steps=steps_to_fill(pattern, 8 + 2 * attempt))
            ) == FILLED:
                return search
            if (steps_left := steps_left - search.meter.steps) < 0:
                break
        if outcome == EXHAUSTED:
            hopeless.append(letters)
    cause = "Gave up: no places were found for the themes that let the pattern fill."
    raise GaveUp(f"{cause} Type them into it to learn why, or leave out ", Fix("pattern"), ".")


def _assign(
    themes: Sequence[Letters], pattern: Pattern, random: Random
) -> dict[Cell, Letter] | None:
    """A pattern's letters with the themes in random slots, opposite and across if they can be."""
    letters, free = dict(pattern.givens), list(pattern.open_slots)
    brief = Brief(Size(pattern.width, pattern.height), "american")
    random.shuffle(free)
    if random.random() < 0.7:
        free.sort(key=lambda slot: not is_across(slot))
    for group in sorted(grouped(themes, brief), key=lambda group: -len(group[0])):
        fitting = [slot for slot in free if len(slot) == len(group[0])]
        fitting.sort(key=lambda slot: (brief.partner(slot) == slot) != (len(group) == 1))
        for word in group:
            slot = next((slot for slot in fitting if write(letters, slot, word)), None)
            if slot is None:
                return None
            free.remove(slot)
            fitting.remove(slot)
            fitting.sort(key=brief.partner(slot).__ne__)
    return letters


def fullest_design(
    brief: Brief, words: Themes, vocabulary: Vocabulary, effort: Effort, random: Random
) -> Improver | None:
    """Of a few grids, the one with the most of these words."""
    fitting = [x for x in words if SHORTEST <= len(x) <= brief.size.width]
    lengths = [length for length, count in Counter(map(len, fitting)).items() if count > 1]
    brief = brief._replace(likes_long=False, liked_lengths=frozenset(lengths))
    groups, grids = brief.size.height // (3 if brief.is_lattice else 5), list[Improver]()
    while len(grids) < GRIDS[effort] and groups >= 0:
        themes = {x: words[x] for x in _longest(fitting, groups, brief, random)}
        steps = STEPS_FOR_A_GRID if groups else MOST_STEPS // 2
        if improver := Designer(brief, themes, vocabulary, random, steps).best("first"):
            grids.append(worked_in(improver, words))
        else:
            groups -= 1
    return max(grids, key=lambda x: len(x.pattern.standing), default=None)


def _longest(words: Sequence[Letters], groups: int, brief: Brief, random: Random) -> list[Letters]:
    """The words of so many groups, with luck in it. A pair counts for more than a word alone."""
    each = grouped(random.sample(words, len(words)), brief)
    each.sort(key=lambda group: (min(len(group[0]), 9) + 4 * len(group)) * random.uniform(1, 1.5))
    return [word for group in each[::-1][:groups] for word in group]


def worked_in(improver: Improver, words: Themes) -> Improver:
    """The fill with more of the words standing in it, the longest first."""
    how_many = cache(improver.search.vocabulary.how_many)

    def choices(pattern: Pattern) -> int:
        changed = pattern.givens.keys() - improver.pattern.givens.keys()
        crossing = (slot for slot in pattern.open_slots if not changed.isdisjoint(slot))
        return prod(how_many(tuple(map(pattern.givens.get, slot))) for slot in crossing)

    tried = improver.random.sample(list(words), min(len(words), MOST_WORDS))
    for word in sorted(tried, key=len, reverse=True):
        report("Working in the words")
        places = _places(improver.pattern, word)
        for slot in sorted(places, key=lambda x: -choices(places[x]))[:PLACES]:
            if choices(places[slot]) and (fuller := _refilled(improver, places[slot], slot, words)):
                improver = fuller
                break
    return improver


def _places(pattern: Pattern, word: Letters) -> dict[Slot, Pattern]:
    """Each slot that could take a word which is not yet used, and the pattern with it there."""
    places = {}
    for slot in () if word in pattern.standing.values() else pattern.open_slots:
        if len(slot) == len(word) and write(letters := dict(pattern.givens), slot, word):
            places[slot] = replace(pattern, givens=letters)
    return places


def _refilled(improver: Improver, pattern: Pattern, slot: Slot, words: Themes) -> Improver | None:
    vocabulary, ((top, left), (bottom, right)) = improver.search.vocabulary, (slot[0], slot[-1])
    if set(unintended(pattern, words, vocabulary)) - improver.pattern.standing.keys():
        return None
    search = FillSearch(vocabulary, pattern, improver.random)
    roles = search.roles.copy()
    for k, other in enumerate(pattern.slots):
        gaps = top - other[-1][0], other[0][0] - bottom, left - other[-1][1], other[0][1] - right
        word = improver.words[k]
        if roles[k] == OPEN and max(gaps) > REACH and search.vocabulary.allows(word):
            roles[k] = word
    if first_fill(search, roles, steps=STEPS_FOR_A_PLACE) != FILLED:
        return None
    fuller = Improver(search, [words[x].text for x in pattern.standing.values() if x in words])
    fuller.mend(STEPS_FOR_A_PLACE)
    return None if len(fuller.blemished) > len(improver.blemished) else fuller
