"""How text becomes letters."""

import re
import unicodedata
from collections.abc import Container, Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

from wordlace.core.errors import InputError
from wordlace.core.options import Options, option
from wordlace.letters.languages import (
    ARABIC_POINTS,
    HEBREW_POINTS,
    Language,
    article_pattern,
    language_tag,
    rules_of,
)

Letter = str
Letters = tuple[Letter, ...]

EDITION = 3
"""Of the rules. A change to how any text is spelled needs a new one, for saved puzzles' sake."""

# Soft hyphens, zero-width spaces, direction marks, tatweel and emoji presentation selectors.
_INVISIBLE = (
    "[\xad\u061c\u0640\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
# Ligatures, positional forms, and full-width, half-width and mathematical letters.
_TYPESET = "[\u0132\u0133\u01c4-\u01cc\ufb00-\ufdf9\ufe70-\uffef\U0001d400-\U0001d7ff]+"
# Vowel signs of Indic scripts and the voicing marks of kana are not accents.
_ACCENTS = f"[\u0300-\u036f{HEBREW_POINTS}{ARABIC_POINTS}]"
# Anything but the characters of common scripts that never join a neighbour in one grapheme.
_MAY_JOIN = (
    "[^\0-\u02ff\u0370-\u0482\u048a-\u058f\u05d0-\u05f4\u0620-\u064a\u1e00-\u1fff\u2010-\u2027"
    "\u2500-\u25ff\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3]"
)
# Gurmukhi, Kannada, Burmese, Khmer and Sinhala write the next consonant below the last after these.
_VIRAMAS = "\u0a4d\u0ccd\u1039\u17d2"
_STACKERS = (*_VIRAMAS, *(f"{virama}\u200d" for virama in _VIRAMAS), "\u0dca\u200d")
_APOSTROPHES = "`\xb4\u02bc"  # Unicode files these under symbols and letters.
_STROKES = str.maketrans("ØøŁłĐđĦħ", "OoLlDdHh")
_GEORGIAN = {capital: capital - 0xBC0 for capital in range(0x1C90, 0x1CC0)}  # It has one case.

# The labels that vocabulary lists put beside a word: `quickly (adv.)`, `[n] ladder`.
_GRAMMAR = (
    "n|v|m|f|nt|nm|nf|pl|sg|vb|vi|vt|adj|adv|art|aux|conj|det|fem|interj|intr|irr|irreg|masc|neut"
    "|phr|prep|pron|refl|sing|tr|adjective|adverb|conjunction|idiom|interjection|noun|phrasal"
    "|phrase|plural|preposition|pronoun|singular|verb"
)
_BRACKETED = rf"[(\[](?:(?:{_GRAMMAR})\b[., /&]*+)++[)\]]"
# One letter in brackets needs a space beside it: O(n) has no label.
_LABEL = rf"(?i)^{_BRACKETED} +(?=\S)|(?<=\S)(?: +|(?=.\w[\w.])){_BRACKETED}\s*$"
# The other gender's ending: `pequeño/a`, `petit(e)`, `Lehrer/in`, `rojo, -a`.
_ENDINGS = "a|as|o|os|e|es|ne|le|ve|se|te|ère|euse|rice|trice|ra|in|innen"
_ENDING = rf"(?<=[^\W\d]{{3}})(?:(?: ?/ ?-?|, -)(?:{_ENDINGS})| ?\(-?(?:{_ENDINGS})\))(?= |$)"


def _checked_digraphs(given: object) -> tuple[str, ...]:
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise InputError(f"digraphs must be a list such as ['LL', 'CH'], not {given!r}.")
    digraphs = tuple(given)
    for digraph in digraphs:
        if not isinstance(digraph, str) or len(digraph) < 2 or any(map(is_punctuation, digraph)):
            raise InputError(f"{digraph!r} is not a digraph. Give two or more letters, as in LL.")
    return digraphs


@dataclass(frozen=True)
class Alphabet(Options):
    """The rules that split text into letters and decide when two letters are the same.

    A letter is a grapheme, or one of the `digraphs` or of the language's own. Letters are
    normalised and, unless `match_case` is set, put in upper case. `edition` is the version of
    these rules; a saved puzzle keeps the one that it was made by.
    """

    language: str | None = option(
        None, "Use a language's letters, as in tr or nl.", "CODE", parse=language_tag
    )
    _: KW_ONLY
    digraphs: tuple[str, ...] = option(
        (), "Letters that share one cell.", "LL,CH", parse=_checked_digraphs
    )
    strip_accents: bool = option(False, "Treat É as E.")
    skip_articles: bool = option(False, "Leave articles out of the grid, as in el mercado.")
    match_case: bool = False
    edition: int = field(default=EDITION, repr=False)

    def letters(self, text: str) -> Letters:
        """Every letter of the text, symbols and spaces included, as a grid holds it.

        What was typed as one character stays in one cell: ß is ẞ here, and SS in `spell`.
        """
        return tuple(self.split(text))

    def split(self, text: str) -> str | Letters:
        """`letters`, but as a string where each letter is one character, which is far smaller."""
        if not self._joiner and stands_alone(text) and len(folded := self.fold(text)) == len(text):
            return folded
        return self._join(filter(None, map(self.letter, graphemes(text, self.edition))))

    def letter(self, text: str) -> Letter:
        """The text as the contents of one cell."""
        return "ẞ" if text in ("ß", "ẞ") and not self.match_case else self.fold(text)

    def spell(self, text: str, keep: Container[Letter] = ()) -> Letters:
        """The letters that a word or phrase takes in a grid: no spaces, punctuation or label.

        Those in `keep` stay all the same. A hyphen splits a digraph: Ban-gor has no NG.
        """
        folded = self.fold(text if text.isalpha() else self.unlabelled(text, keep))
        if folded.isascii() and folded.isalnum():
            return self._join(folded)
        letters = self._join(graphemes(folded, self.edition))
        return tuple(x for x in letters if x in keep or not is_punctuation(x))

    def unlabelled(self, text: str, keep: Container[Letter] = ()) -> str:
        """The text without a grammar label, a second ending or, if so asked, an article."""
        if self.edition > 1 and any(x in text and x not in keep for x in "(["):
            text = re.sub(_LABEL, "", text)
        if self.edition > 2 and any(x in text and x not in keep for x in "(/,"):
            text = re.sub(_ENDING, "", text)
        return re.sub(article_pattern(self.language), "", text) if self.skip_articles else text

    def may_have_labels(self, text: str) -> bool:
        """A quick test, for many words at once, of whether `unlabelled` could change any."""
        return self.skip_articles or any(mark in text for mark in "([/,")

    def spell_sentence(self, text: str) -> Letters:
        """`spell`, but an article stays."""
        return (replace(self, skip_articles=False) if self.skip_articles else self).spell(text)

    def fold(self, text: str) -> str:
        """The one form of all the ways to type this text."""
        if text.isascii() and not self._rules.dotted_i:
            return text if self.match_case else text.upper()
        text = visible(text)
        text = _composed(re.sub(_TYPESET, lambda run: unicodedata.normalize("NFKC", run[0]), text))
        for character, plain in self._rules.plain:
            text = text.replace(character, plain)
        if not self.match_case:
            text = self._upper(text)
        if self.strip_accents:
            text = re.sub("[^\0-\x7f]", lambda one: _bare(one[0], self._rules.own), text)
        return text

    def lower(self, letter: Letter) -> Letter:
        """The letter as young readers see it."""
        if self._rules.dotted_i:
            letter = letter.replace("I", "ı").replace("İ", "i")
        return _composed(letter.lower())

    @cached_property
    def all_digraphs(self) -> tuple[Letter, ...]:
        """The digraphs that were named and those of the language, longest first."""
        named = (self.fold(digraph) for digraph in (*self.digraphs, *self._rules.digraphs))
        return tuple(sorted(dict.fromkeys(named), key=len, reverse=True))

    @cached_property
    def _rules(self) -> Language:
        return rules_of(self.language, self.edition)

    @cached_property
    def _joiner(self) -> re.Pattern[str] | None:
        """Finds a digraph among letters that each end in a NUL."""
        spaced = (re.escape("\0".join(graphemes(x, self.edition))) for x in self.all_digraphs)
        pattern = f"(?<![^\0])(?:{'|'.join(spaced)})(?=\0)"
        return re.compile(pattern, re.I if self.match_case else 0) if self.all_digraphs else None

    def _join(self, parts: Iterable[str]) -> Letters:
        if not self._joiner:
            return tuple(parts)
        ended = "".join(f"{part}\0" for part in parts)
        joined = self._joiner.sub(lambda digraph: digraph[0].replace("\0", ""), ended)
        return tuple(filter(None, joined.split("\0")))

    def _upper(self, text: str) -> str:
        if self._rules.dotted_i:
            text = text.replace("i", "İ")
        text = _composed(text.casefold().upper() if "ẞ" in text else text.upper())
        if re.search("[\u1c90-\u1cbf]", text):
            text = text.translate(_GEORGIAN)
        if self._rules.same[0]:  # Greek ΐ has no capital, so its accent is left over.
            text = text.translate(str.maketrans(*self._rules.same, "\u0301"))
        return text


def choose_alphabet(language: str | None, alphabet: Alphabet | None) -> Alphabet:
    """The alphabet meant by a function's `language=` and `alphabet=` arguments."""
    if alphabet is None:
        return _usual_alphabet() if language is None else Alphabet(language)
    if not isinstance(alphabet, Alphabet):
        raise InputError(f"alphabet must be an Alphabet, not {type(alphabet).__name__}.")
    if language is not None and language_tag(language) != alphabet.language:
        raise InputError("language and alphabet disagree. Give Alphabet(language=...) alone.")
    return alphabet


@cache
def _usual_alphabet() -> Alphabet:
    return Alphabet()


def is_right_to_left(letters: Iterable[Letter | None]) -> bool:
    """Whether most of these letters belong to a script that is read from the right."""
    classes = [unicodedata.bidirectional(letter[0]) for letter in letters if letter]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def is_punctuation(letter: Letter) -> bool:
    """Whether a word loses this letter: a space, a punctuation mark or a control character."""
    category = unicodedata.category(letter[0])
    return category[0] in "PZ" or category in ("Cc", "Cf", "Cs") or letter in _APOSTROPHES


def visible(text: str) -> str:
    """The text without the characters that only guide a typesetter."""
    return text if text.isascii() else re.sub(_INVISIBLE, "", text)


def stands_alone(text: str) -> bool:
    """Whether each character is sure to be a grapheme by itself."""
    return text.isascii() or not re.search(_MAY_JOIN, text)


def graphemes(text: str, edition: int = EDITION) -> str | list[str]:
    """Unicode's extended grapheme clusters (UAX #29). Edition 2 joins some of them."""
    if stands_alone(text):
        return text
    from wcwidth import iter_graphemes  # Most scripts are spared loading its tables.

    clusters = list(iter_graphemes(text))
    if edition == 1:
        return clusters
    letters = [clusters[:1]]
    for before, after in pairwise(clusters):
        if _are_one_letter(before, after):
            letters[-1].append(after)
        else:
            letters.append([after])
    return list(map("".join, letters))


def _are_one_letter(before: str, after: str) -> bool:
    """Unicode separates stacked consonants, and some Burmese vowel signs from their letter."""
    if unicodedata.category(after[0])[0] == "M":
        return _is_letter(before[-1]) or unicodedata.category(before[-1])[0] == "M"
    return before.endswith(_STACKERS) and _is_letter(after[0])


def _is_letter(character: str) -> bool:
    """A character that is newer than this Python is taken for a letter."""
    return character.isalpha() or unicodedata.category(character) == "Cn"


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=4096)
def _bare(character: str, own: str) -> str:
    if character.upper() in own + "ЙЇЎ":  # No language takes these three for accented letters.
        return character
    stripped = re.sub(_ACCENTS, "", unicodedata.normalize("NFD", character))
    return _composed(stripped).translate(_STROKES)
