"""Which entries share a root, as TRAY and TRAYS do, or DEEP and DEEPLY. Editors allow none that do.

This is affix stripping (Lovins, 1968), which keeps every base that a word might have. It needs no
dictionary, so it errs towards kinship: CORNER might be one who corns.

root  one of an entry's words, or anything that such a word may be made from
part  what an entry starts or ends with. Another may do so too, but not have it as a root
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from wordlace.core.kernels import (
    Int32s,
    Int64s,
    UInt32s,
    helper,
    kernel,
    lowest_bit,
    unsigned,
    zeros,
)
from wordlace.letters import Alphabet
from wordlace.letters.codes import WIDE

MoreRoots = Callable[[str], tuple[Iterable[str], Iterable[str]]]
"""Gives the roots and the parts that only a list knows one of its words to have."""

SHORTEST_ROOT = 3
SHORTEST_PART = 5
"""A word so long is heard at the end of another: HOUSE in COURTHOUSE, but not RATE in SEPARATE."""

_ENDINGS = {
    "de": "E|E?N|E?S|E[MR]|E?S?T|E?TEN?",
    "es": "[AEO]?S|[AEO]N?|[AEI]R|[AI]D[AO]S?",
    "fr": "E?S?|X|E[RZ]|ENT|ONS|ÉE?S?|AI[ST]?|ANT",
    "it": "[AEIO]|[AEI]RE|[AIU]T[AEIO]",
    "nl": r"S|T|(?<=(.))\1?EN?|[DT]EN?",
    "pt": "[AEO]?S|[AEO]M?|[AEI]R|[AI]D[AO]S?",
    "ru": "[АЕИОУЫЬЮЯ]|[АЯ](?:М|МИ|Х|Я)|[ЕО][ВЙМ]|[ИЫ][ЕЙМХ]",
}
_GAP, _MARKS = re.compile(r"[\s-]+"), re.compile(r"['’]S\b|[^\w\s-]")
_LITTLE_WORDS = {"THE", "AND", "FOR", "OFF", "OUT", "NOT", "YOU", "ITS", "ALL", "WITH", "INTO"}
"""Two phrases may both have these."""


class Kinship:
    """Finds the families among any texts of one language."""

    def __init__(self, alphabet: Alphabet, more_roots: MoreRoots | None = None) -> None:
        self._alphabet, self._more_roots = alphabet, more_roots
        endings = _ENDINGS.get((alphabet.language or "")[:2])
        self._endings = re.compile(f"(?:{endings})?") if endings else None
        self._cached_line = lru_cache(maxsize=2**15)(self._line)

    def families(self, texts: Iterable[str]) -> list[tuple[int, ...]]:
        """For each root that several of these entries share, their places."""
        knows_more = self._endings or self._more_roots
        lines = [self._cached_line(x) if knows_more or not x.isalpha() else x for x in texts]
        text = self._alphabet.fold("\n".join(["", *lines, ""])).upper()
        codes: Any = array("I", text.encode(WIDE))
        grammar, holders = NO_GRAMMAR if self._endings else ENGLISH, defaultdict(set)
        held = Holdings.of(len(text))
        while (count := _find_shared(codes, grammar, held)) < 0:
            held = Holdings.of(2 * len(held.keys))
        for k in held.shared[:count]:
            holders[held.keys[k]].add(abs(held.holders[k]) - 1)
        return sorted({tuple(sorted(family)) for family in holders.values()})

    def _line(self, text: str) -> str:
        """An entry run together, then its other roots after spaces, and more parts after tabs."""
        words = _GAP.split(_MARKS.sub("", self._alphabet.fold(text).upper()))
        whole = "".join(words)
        others = (x for x in words if x != whole and x not in _LITTLE_WORDS)
        roots = [x for x in others if len(x) >= SHORTEST_ROOT]
        if self._endings:
            cuts = ((x, k) for x in (whole, *roots) for k in range(SHORTEST_ROOT, len(x) + 1))
            roots = [word[:k] for word, k in cuts if self._endings.fullmatch(word, k)]
        more, parts = self._more_roots(text) if self._more_roots else ((), ())
        return "\t".join([" ".join([whole, *roots, *more]), *parts])


# The kernel, which also knows English


class Holdings(NamedTuple):
    """Each root and part of each entry."""

    size: Int32s
    keys: Int64s
    holders: Int32s
    """Its entry, counted from 1. For a part, this is negated."""
    table: Int32s
    """A hash table: for each root, 1 more than one of its places."""
    shared: Int32s
    """The places where two entries have one key, if it is a root of either."""

    @classmethod
    def of(cls, room: int) -> "Holdings":
        return cls(zeros(1), zeros(room, "q"), zeros(room), zeros(2 * room), zeros(2 * room))


class Grammar(NamedTuple):
    """Each table has some keys, and then their values."""

    prefixes: Int64s
    """The fewest letters that must follow."""
    suffixes: Int64s
    """The longest of these ends that a word has says how many letters its suffix takes."""
    irregular: Int64s
    """The key of a form's base."""


@helper
def _key(letters: Any) -> int:
    key = 0
    for letter in letters:
        key = (key * 0x2545F491 + letter) & 2**62 - 1
    return key


def _table(values: dict[str, int]) -> Any:
    return array("q", [*(_key(x.encode()) for x in values), *values.values()])


_ENDS = """
    -ED -EN -ER -EST -ING -ABLE -ISH S-OR T-OR S-ION T-ION H-ES I-ES O-ES S-ES X-ES Z-ES
    -Y AY- EY- OY- -S SS- -LY -NESS -LESS -FUL -MENT
"""
"""The suffix is what follows the hyphen. So OR is one only after S or T, and AY has none."""
_IRREGULAR = """
    EAT:ATE RUN:RAN SIT:SAT SEE:SAW:SEEN SAY:SAID PAY:PAID LAY:LAID LIE:LAIN:LYING TIE:TYING
    DIE:DYING GET:GOT MEET:MET LEAD:LED FEED:FED WIN:WON LIGHT:LIT HAVE:HAS:HAD MAKE:MADE
    TAKE:TOOK GIVE:GAVE COME:CAME RISE:ROSE ARISE:AROSE RIDE:RODE TEAR:TORE:TORN WEAR:WORE:WORN
    SELL:SOLD TELL:TOLD SEND:SENT LEND:LENT LOSE:LOST SING:SANG:SUNG STEAL:STOLE SLEEP:SLEPT
    GONE:GOES:WENT:GOING DONE:DOES:DID:DOING MAN:MEN WOMAN:WOMEN FOOT:FEET TOOTH:TEETH
    MOUSE:MICE GOOSE:GEESE LEAF:LEAVES ELF:ELVES CHILD:CHILDREN
"""
_FORMS = [x.split(":") for x in _IRREGULAR.split()]
ENGLISH = Grammar(
    _table(
        {"UN": 3, "RE": 3} | dict.fromkeys(["EN", "DIS", "MIS", "PRE", "NON", "OUT", "OVER"], 4)
    ),
    _table({x.replace("-", ""): len(x.partition("-")[2]) for x in _ENDS.split()}),
    _table({form: _key(base.encode()) for base, *forms in _FORMS for form in forms}),
)
NO_GRAMMAR = Grammar(*[_table({})] * 3)
_LONGEST_AFFIX = 4
_NEWLINE, _TAB, _SPACE, _A, _E, _I, _O, _U, _S, _W, _Y = b"\n\t AEIOUSWY"

_AS_IT_IS, _WITH_Y, _WITH_E = range(3)
"""The ways that a base may end."""
_WAYS = 3
"""A set of bases has a bit for each way and each length, down to 20 letters less than the word."""


@kernel
def _find_shared(text: UInt32s, grammar: Grammar, held: Holdings) -> int:
    """List what the lines of the text hold, and say how much of `shared` that fills.

    The answer is -1 if that needs more room.
    """
    entry = start = count = 0
    for stop in range(1, len(text)):
        if text[stop] > _SPACE:
            continue
        mark, word, start = text[start], text[start + 1 : stop], stop
        entry += mark == _NEWLINE
        if mark == _TAB:
            _add(held, _key(word), -entry)
        else:
            _add_bases(held, grammar, word, entry)
        if mark == _NEWLINE:
            if _looked_up(grammar.irregular, _key(word), 0):  # GRANDCHILDREN has it as a part.
                _add(held, _key(word), entry)
            for length in range(SHORTEST_PART, len(word) - SHORTEST_ROOT + 1):
                _add(held, _key(word[:length]), -entry)
                _add(held, _key(word[-length:]), -entry)
    for k in range(held.size[0]):
        root = held.table[_bucket(held, held.keys[k])] - 1
        if root >= 0 and held.holders[root] != abs(held.holders[k]):
            held.shared[count], held.shared[count + 1] = root, k
            count += 2
    return count if held.size[0] < len(held.keys) else -1


@helper
def _add(held: Holdings, key: int, holder: int) -> None:
    k = held.size[0]
    if k < len(held.keys):
        held.keys[k], held.holders[k], held.size[0] = key, holder, k + 1
        if holder > 0:
            held.table[_bucket(held, key)] = k + 1


@helper
def _bucket(held: Holdings, key: int) -> int:
    at = (key * 0x9E3779B1 >> 8 & 2**32 - 1) * len(held.table) >> 32
    while held.table[at] and held.keys[held.table[at] - 1] != key:
        at = at + 1 if at + 1 < len(held.table) else 0
    return at


@helper
def _looked_up(table: Int64s, key: int, default: int) -> int:
    """It has no branch, so it compares many keys at a time."""
    size, found = len(table) >> 1, default
    for k in range(size):
        found += (table[unsigned(k)] == key) * (table[unsigned(size + k)] - default)
    return found


@helper
def _add_bases(held: Holdings, grammar: Grammar, word: UInt32s, entry: int) -> None:
    """Take off each prefix in turn, and from what is left each suffix.

    A base's last letter stands in the text only while that base is looked at.
    """
    while len(word):
        waiting = 1
        while waiting:
            cut, way = divmod(lowest_bit(waiting), _WAYS)
            base = word[: len(word) - cut]
            if cut and len(base) < SHORTEST_ROOT:
                break
            last = base[-1]
            base[-1] = _Y if way == _WITH_Y else _E if way == _WITH_E else last
            key = _key(base)
            _add(held, _looked_up(grammar.irregular, key, key), entry)
            waiting = waiting & waiting - 1 | _without_suffix(grammar, base) << _WAYS * cut
            base[-1] = last
        word = word[_prefix_length(grammar, word) or len(word) :]


@helper
def _prefix_length(grammar: Grammar, word: UInt32s) -> int:
    for length in range(2, _LONGEST_AFFIX + 1):
        if length + _looked_up(grammar.prefixes, _key(word[:length]), len(word)) <= len(word):
            return length
    return 0


@helper
def _without_suffix(grammar: Grammar, word: UInt32s) -> int:
    """The set of the bases that one suffix could have made this word from."""
    cut = 0
    for length in range(1, min(_LONGEST_AFFIX, len(word)) + 1):
        longer = _looked_up(grammar.suffixes, _key(word[-length:]), cut)
        cut = longer if longer <= len(word) - 2 else cut
    if not cut:
        return 0
    stem = word[:-cut]
    bases = (stem[-1] == _I) << _WAYS * cut + _WITH_Y  # HAPPINESS
    if _is_vowel(word[-cut]) or word[-cut] == _Y:
        bases |= 1 << _WAYS * (cut - 1) + _WITH_E  # BAKING
        bases |= (stem[-1] == stem[-2]) << _WAYS * (cut + 1)  # STOPPED
        if word[-1] != _S and _is_one_short_syllable(stem):  # BAR would give BARRED.
            return int(bases)
    return int(bases | 1 << _WAYS * cut)


@helper
def _is_one_short_syllable(stem: UInt32s) -> bool:
    vowels = 0
    for letter in stem:
        vowels += _is_vowel(letter)
    return vowels == 1 and _is_vowel(stem[-2]) and not _W <= stem[-1] <= _Y


@helper
def _is_vowel(letter: int) -> bool:
    return (letter == _A) | (letter == _E) | (letter == _I) | (letter == _O) | (letter == _U)
