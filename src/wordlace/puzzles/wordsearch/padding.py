"""Letters for the leftover cells: like those of the words, and spelling nothing unwanted.

They are drawn at random, and then repaired by drawing one cell of each unwanted word again.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from string import ascii_uppercase, digits

from wordlace.core.run import tick
from wordlace.letters import Alphabet, Grid, Letter, Letters
from wordlace.puzzles.wordsearch.draft import (
    EMPTY,
    Draft,
    encoding_of,
    is_spoilt_at,
    new_draft,
    unwanted_lines,
)
from wordlace.puzzles.wordsearch.job import Frame, Job, WordLayout

_CHANGES, _CHANGES_PER_CELL = 500, 5
"""More repairs rescue more layouts, but take longer to give up on a hopeless one."""
_CELLS_IN_A_CHANGE = 50
"""A look for unwanted words in so many cells costs about as much as changing one."""
_SPARE_WEIGHT = 0.15
"""How often a letter that no word has is drawn, against one that the words have once."""
_LAST_RESORT = 1e-7
"""The weight of a letter that would look foreign. It is drawn only where no other will do."""

# By the first word of a letter's Unicode name: what the languages of that script have in common.
_SCRIPTS = {
    "LATIN": ascii_uppercase,
    "DIGIT": digits,
    "GREEK": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "CYRILLIC": "АБВГДЕЖЗКЛМНОПРСТУФХЦЧШ",
    "HEBREW": "אבגדהוזחטיכלמנסעפצקרשת",
    "ARABIC": "ابتثجحخدذرزسشصضطظعغفقلمنو",
    "DEVANAGARI": "कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह",
    "THAI": "กขคงจฉชซญดตถทธนบปผฝพฟภมยรลวศสหอฮ",
    "HIRAGANA": "あいうえおかきくけこさしすせそたちつてとなにのはひほまみもやよらりるれろわ",
    "KATAKANA": "アイウエオカキクケコサシスセソタチツテトナニノハヒホマミモヤヨラリルレロワ",
    "HANGUL": "가나다라마바사아차카타파하고노도로모소오구누두루무부수우기리미비시이",
    "CJK": "人大小山川日月水火木金土天中上下手口心田力文子生年花石雨白言",
}


def padding_weights(words: Iterable[Letters], alphabet: Alphabet) -> dict[Letter, float]:
    """The words' own letters by their frequency, and a little of the rest of their script."""
    counts = Counter(letter for word in words for letter in word)
    weights = {letter: float(count) for letter, count in counts.items()}
    scripts = Counter(map(_script, counts.elements()))
    script = scripts.most_common(1)[0][0]
    spares = _SCRIPTS.get(script) or _neighbours(next(x for x in counts if _script(x) == script))
    for spare in spares:
        for letter in () if spare in weights else alphabet.spell(spare):
            weights.setdefault(letter, _SPARE_WEIGHT if script in _SCRIPTS else _LAST_RESORT)
    return weights


@lru_cache(maxsize=1024)
def _script(letter: Letter) -> str:
    return unicodedata.name(letter[0], "").partition(" ")[0]


def _neighbours(letter: Letter) -> str:
    """The letters that Unicode keeps near this one, or A to Z when it has no such company."""
    first = ord(letter[0]) // 128 * 128
    block = (x for x in map(chr, range(first, first + 128)) if _script(x) == _script(letter))
    company = "".join(x for x in block if unicodedata.category(x) in ("Lu", "Lo"))
    return company if len(company) >= len(digits) else ascii_uppercase


def padded(job: Job, frame: Frame, layout: WordLayout) -> Grid | None:
    """Draw the padding, then change a cell of each unwanted word until there is none."""
    random, codes = job.random(frame, "padding"), encoding_of(job).codes
    weights = {codes[letter]: weight for letter, weight in job.padding.items()}
    draft = new_draft(job, frame, layout)
    cells = [cell for cell in frame.cells if draft.letter_at[cell] == EMPTY]
    drawn = random.choices(list(weights), list(weights.values()), k=len(cells))
    for cell, letter in zip(cells, drawn, strict=True):
        draft.letter_at[cell] = letter
    free, changes = set(cells), _CHANGES + _CHANGES_PER_CELL * len(cells)
    while lines := unwanted_lines(job, frame, draft):
        changed: set[int] = set()
        for line in lines:
            tick()
            if changed.isdisjoint(line):
                changed.add(cell := random.choice(sorted(free.intersection(line))))
                _change(draft, cell, weights, random)
        changes -= len(changed) + len(cells) // _CELLS_IN_A_CHANGE
        if changes < 0:
            return None
    letters = list(map({code: letter for letter, code in codes.items()}.get, draft.letter_at))
    width, height = frame.size
    starts = range(frame.origin, frame.origin + frame.stride * height, frame.stride)
    return Grid(letters[start : start + width] for start in starts)


def _change(draft: Draft, cell: int, weights: dict[int, float], random: Random) -> None:
    """Draw another letter for a cell, among those that spell nothing there if there are any."""
    others = {x: weight for x, weight in weights.items() if x != draft.letter_at[cell]}
    while others:
        [letter] = random.choices(list(others), list(others.values()))
        draft.letter_at[cell] = letter
        if not is_spoilt_at(draft, cell):
            return
        del others[letter]
    draft.letter_at[cell] = random.choice(list(weights))
