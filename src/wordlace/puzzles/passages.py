"""A passage's key words, each clued by one of its own sentences with a gap: a cloze test.

Words are ranked by tf-idf (Spärck Jones, 1972): often in the passage, and seldom in the language.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from math import log
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.core.run import tick
from wordlace.letters import Alphabet, Word
from wordlace.lexicon.frequencies import base_form, pooled_counts, word_counts
from wordlace.lexicon.topic import topics
from wordlace.puzzles.offensive.lists import offensive_entries

GAP, LEFT_OUT = "_____", "[…]"
LONGEST_PASSAGE = 200_000
SHORTEST_KEY_WORD = 3
TOO_COMMON = 1 / 2000
"""A word that is this share of all speech is no key word, however often a passage has it."""
RARE = 1 / 300_000
"""A rarer word is no likelier to matter."""
AROUND_THE_GAP = 24
"""A longer sentence is cut to this many words."""
TOO_BRIEF = 5
"""A sentence of so few words, such as `This is called _____.`, needs the one before it."""
LONG_TERM = 10
"""In English, a noun of so many letters is likely to be a term of the passage's subject."""

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u064b-\u065f\u200c])+"
_WORD = re.compile(rf"(?<!\w){_LETTERS}(?:-{_LETTERS})*(?!\w|['’](?!s\b)\w)")
"""What stands before an apostrophe, as in couldn't or dall'alto, is a word only before 's."""
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_SELDOM_A_NOUN = re.compile(r".{3,}(ly|ed|ing|est|ous|ful)")
"""In English."""
_DEFINED = re.compile(
    r"\b(?:called|calls? (?:this|these|it|them)|known as) (?:an? |the )?[\"“‘']?(\w+)"
)


class _Use(NamedTuple):
    sentence: int
    text: str


class Passage:
    """`title` is its first line, if that is a heading."""

    def __init__(self, text: str, alphabet: Alphabet) -> None:
        from simplemma import split_sentences

        if len(text) > LONGEST_PASSAGE:
            raise InputError(f"A passage may have {LONGEST_PASSAGE:,} characters. Give a part.")
        self._alphabet, self._language = alphabet, (alphabet.language or "en")[:2].lower()
        self._counts = word_counts(self._language)
        self.title, body = _title_and_body(unicodedata.normalize("NFC", _CONTROL.sub(" ", text)))
        self._sentences = [" ".join(x.split()) for x in split_sentences(body, self._language)]
        self._uses = defaultdict[str, list[_Use]](list)
        for k, sentence in enumerate(self._sentences):
            tick()
            for word in _WORD.findall(sentence):
                self._uses[self._base(word)].append(_Use(k, word))
        self._check_language()

    def key_words(self, least: int, most: int, longest: int) -> list[Word]:
        """In the passage's order. They share sentences only to reach the `least`, if they can."""
        ranked, chosen, load = self._ranked(longest), dict[str, _Use](), Counter[int]()
        best, others = list(ranked)[:most], list(ranked)[most:]
        told = Counter(k for base in best for k in {use.sentence for use in self._uses[base]})

        def sentence_for(base: str) -> _Use:
            tick()
            return min(ranked[base], key=lambda x: (load[x.sentence], told[x.sentence]))

        for base in best + others[: 2 * most]:
            if len(chosen) < most and not load[(use := sentence_for(base)).sentence]:
                chosen[base], load[use.sentence] = use, 1
        for base in [x for x in ranked if x not in chosen][: max(0, least - len(chosen))]:
            chosen[base] = sentence_for(base)
            load[chosen[base].sentence] += 1
        clued = []
        for base, use in sorted(chosen.items(), key=lambda each: each[1].sentence):
            sharing = [other for other in chosen if chosen[other].sentence in self._quoted(use)]
            clued.append(Word(self._as_listed(base, use.text), self._gapped(use, sharing)))
        return clued

    def _base(self, word: str) -> str:
        return base_form(word, self._language) or word.lower()

    def _check_language(self) -> None:
        words = [use.text.lower() for uses in self._uses.values() for use in uses]
        known = sum(x in self._counts or bool(base_form(x, self._language)) for x in words)
        if 3 * known < 2 * len(words):
            cause = f"Many of the passage's words are not in the dictionary for {self._language}."
            raise InputError(f"{cause} Name its language with ", Fix("language"), ".")

    def _ranked(self, longest: int) -> dict[str, list[_Use]]:
        """The words that could be answers, best first, each with the uses that could be gapped."""
        pooled = pooled_counts(self._counts, self._language)
        total, offensive = pooled.total(), offensive_entries(self._alphabet, False)
        titled = set(map(self._base, _WORD.findall(self.title or "")))
        worth, usable = dict[str, float](), dict[str, list[_Use]]()
        for base, uses in self._uses.items():
            tick()
            usable[base] = [
                use
                for use in uses
                if SHORTEST_KEY_WORD <= len(letters := self._alphabet.spell(use.text)) <= longest
                and letters not in offensive
                and len(self._sentences[use.sentence].split()) > 3
            ]
            share = max(pooled[base], self._counts.get(uses[0].text.lower(), 0)) / total
            if usable[base] and share < TOO_COMMON and base not in titled:
                rarity = log(TOO_COMMON / max(share, RARE))
                worth[base] = (1 + log(len(uses))) * rarity * self._weight(base)
        return {base: usable[base] for base in sorted(worth, key=lambda base: -worth[base])}

    def _weight(self, base: str) -> float:
        """What rarity cannot tell. A word that the passage defines is worth teaching most, and then
        a long term or a topic's word. A passing name is not."""
        first, *others = self._uses[base]
        is_name = self._language != "de" and self._as_listed(base, first.text)[0].isupper()
        is_noun = self._language != "en" or not _SELDOM_A_NOUN.fullmatch(first.text)
        if self._language == "en":
            if base in self._defined and is_noun:
                return 4
            if len(base) >= LONG_TERM and is_noun and not is_name:
                return 2.5
            if base in self._taught:
                return 2
        is_slight = not others and (is_name or len(base) <= SHORTEST_KEY_WORD)
        return 1 if is_noun and not is_slight else 0.5

    @cached_property
    def _defined(self) -> set[str]:
        return set(map(self._base, _DEFINED.findall(" ".join(self._sentences))))

    @cached_property
    def _taught(self) -> set[str]:
        return {word.text for topic in topics().values() for word, _ in topic.marked_words}

    def _as_listed(self, base: str, text: str) -> str:
        """Without a capital that it has only for starting a sentence."""
        within = (x for x in self._uses[base] if not self._sentences[x.sentence].startswith(x.text))
        keeps_capital = self._language == "de" or any(x.text[0].isupper() for x in within)
        return text if keeps_capital or not text.istitle() else text.lower()

    def _quoted(self, use: _Use) -> range:
        """The sentences of its clue."""
        is_brief = len(self._sentences[use.sentence].split()) <= TOO_BRIEF
        return range(max(0, use.sentence - is_brief), use.sentence + 1)

    def _gapped(self, use: _Use, answers: Collection[str]) -> str:
        """The sentence, with a gap for this word, and these answers left out in any form."""

        def hidden(found: re.Match[str]) -> str:
            if found[0].lower() == use.text.lower():
                return GAP
            return LEFT_OUT if self._base(found[0]) in answers else found[0]

        text = " ".join(self._sentences[k] for k in self._quoted(use))
        return " ".join(_shortened(_WORD.sub(hidden, text).split()))


def _shortened(words: list[str]) -> Iterator[str]:
    gap = next(k for k, word in enumerate(words) if GAP in word)
    start = max(0, min(gap - AROUND_THE_GAP // 2, len(words) - AROUND_THE_GAP))
    yield from ["…"] if start else []
    yield from words[start : start + AROUND_THE_GAP]
    yield from ["…"] if start + AROUND_THE_GAP < len(words) else []


def _title_and_body(text: str) -> tuple[str | None, str]:
    """A heading is a short line that ends with no stop, and is not carried on by the next."""
    first, _, rest = text.strip().partition("\n")
    first = first.strip("# \t\r")
    is_short = 0 < len(first.split()) <= 8 and first[-1] not in ".,;:"
    is_heading = is_short and bool(rest.strip()) and not rest[0].islower()
    return (first, rest) if is_heading else (None, text)
