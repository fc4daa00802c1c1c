"""Which entries share a root, as TRAY and TRAYS do, or DEEP and DEEPLY. Editors allow none that do.

This is affix stripping (Lovins, 1968), which keeps every base that a word might have. It needs no
dictionary, so it errs towards kinship: CORNER might be one who corns.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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
_PREFIX = re.compile("(?:UN|RE)(?=...)|(?:EN|DIS|MIS|PRE|NON|OUT|OVER)(?=....)")
_SUFFIX = re.compile(
    "(?:(?P<starts_with_vowel>"
    "ED|EN|ER|EST|ING|ABLE|ISH|(?<=[ST])OR|(?<=[ST])ION|(?<![AEO])Y|(?<=[HIOSXZ])ES)"
    "|LY|NESS|LESS|FUL|MENT|(?<!S)S|(?<=E)[DR])$"
)
_LONGEST_SUFFIX = 4
_ONE_SHORT_SYLLABLE = re.compile("[^AEIOU]*[AEIOU][^AEIOUWXY]")
_IRREGULAR = """
    EAT:ATE RUN:RAN SIT:SAT SEE:SAW:SEEN SAY:SAID PAY:PAID LAY:LAID LIE:LAIN:LYING TIE:TYING
    DIE:DYING GET:GOT MEET:MET LEAD:LED FEED:FED WIN:WON LIGHT:LIT HAVE:HAS:HAD MAKE:MADE
    TAKE:TOOK GIVE:GAVE COME:CAME RISE:ROSE ARISE:AROSE RIDE:RODE TEAR:TORE:TORN WEAR:WORE:WORN
    SELL:SOLD TELL:TOLD SEND:SENT LEND:LENT LOSE:LOST SING:SANG:SUNG STEAL:STOLE SLEEP:SLEPT
    GONE:GOES:WENT:GOING DONE:DOES:DID:DOING MAN:MEN WOMAN:WOMEN FOOT:FEET TOOTH:TEETH
    MOUSE:MICE GOOSE:GEESE LEAF:LEAVES ELF:ELVES CHILD:CHILDREN
"""
_BASES = {form: x.split(":")[0] for x in _IRREGULAR.split() for form in x.split(":")}
_LITTLE_WORDS = {"THE", "AND", "FOR", "OFF", "OUT", "NOT", "YOU", "ITS", "ALL", "WITH", "INTO"}
"""Two phrases may both have these."""


class Roots(NamedTuple):
    own: set[str]
    """An entry's words, and all that each may be made from."""
    parts: set[str]
    """What it starts and ends with. Another entry may do so too, but not have one as its own."""


def roots_of(text: str, language: str | None) -> Roots:
    text, endings = text.upper(), _ENDINGS.get((language or "en")[:2])
    words = [] if text.isalpha() else _GAP.split(_MARKS.sub("", text))
    whole = "".join(words) if words else text
    own = _stems(whole, endings) if endings else _english_bases(whole)
    for word in words:
        if len(word) >= SHORTEST_ROOT and word not in _LITTLE_WORDS:
            own += _stems(word, endings) if endings else _english_bases(word)
    parts: list[str] = []
    for length in range(SHORTEST_PART, len(whole) - SHORTEST_ROOT + 1):
        parts += whole[:length], whole[-length:]
    return Roots({whole, *own}, set(parts))


def _stems(word: str, endings: str) -> list[str]:
    is_ending = re.compile(f"(?:{endings})?").fullmatch
    return [word[:k] for k in range(SHORTEST_ROOT, len(word) + 1) if is_ending(word, k)]


def _english_bases(word: str) -> list[str]:
    bases = [word]
    for base in bases:
        if (prefix := _PREFIX.match(base)) and base[prefix.end() :] not in bases:
            bases.append(base[prefix.end() :])
        if suffix := _SUFFIX.search(base, max(2, len(base) - _LONGEST_SUFFIX)):
            for stem in _without_suffix(base, suffix):
                if len(stem) >= SHORTEST_ROOT and stem not in bases:
                    bases.append(stem)
    return list(map(_BASES.get, bases, bases))


def _without_suffix(word: str, suffix: re.Match[str]) -> Iterator[str]:
    stem = word[: suffix.start()]
    if word.endswith("IES"):
        yield word[:-1]
    if stem[-1] == "I":
        yield f"{stem[:-1]}Y"
    if not suffix["starts_with_vowel"]:
        yield stem
        return
    yield f"{stem}E"
    if stem[-1] == stem[-2]:
        yield stem[:-1]
    if word.endswith("ES") or not _ONE_SHORT_SYLLABLE.fullmatch(stem):  # BAR would give BARRED.
        yield stem


def repeats(each: Iterable[Roots]) -> list[set[str]]:
    """For each of these entries that shares roots with earlier ones, those roots."""
    owned, heard, found = set[str](), set[str](), []
    for own, parts in each:
        if not heard.isdisjoint(own) or (parts and not owned.isdisjoint(parts)):
            found.append(heard & own | owned & parts)
        owned |= own
        heard |= own
        heard |= parts
    return found


def families(each: Sequence[Roots]) -> list[tuple[int, ...]]:
    """For each root that several of these entries share, their places."""
    holders: dict[str, list[int]] = {root: [] for shared in repeats(each) for root in shared}
    for k, (own, parts) in enumerate(each):
        for root in holders.keys() & (own | parts):
            holders[root].append(k)
    return sorted(set(map(tuple, holders.values())))
