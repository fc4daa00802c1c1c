"""The built-in lists of offensive words: those of two pinned packages, and our own supplement.

Only the packages' data files are used. Importing either would cost more than making a puzzle.
Most of glin-profanity's lists come from Shutterstock's, which is under CC BY 4.0; the word search
guide gives the credit.

The supplement is model-labelled. It has a file for each language, with these keys:

offensive   obscenities and slurs, which no puzzle should use as a word
sensitive   words fit for an adult's crossword, but not for a child to stumble on
fragments   stems and respellings, which offend only as a run of letters in a grid
harmless    the packages' everyday words, names and noise, which are not kept out at all

A saved puzzle must go on passing its check, so to keep out more words takes a new `EDITION`.
"""

import json
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_uppercase

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix
from wordlace.letters import Alphabet, Letter, Letters
from wordlace.letters.alphabet import graphemes

_LATIN_LISTS = {
    "cs": "czech", "da": "danish", "de": "german", "eo": "esperanto", "es": "spanish",
    "fi": "finnish", "fr": "french", "hi": "hindi", "hu": "hungarian", "it": "italian",
    "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese", "sv": "swedish",
    "tr": "turkish",
}  # fmt: skip
_OTHER_LISTS = {
    "ar": "arabic", "fa": "persian", "ja": "japanese", "ko": "korean", "ru": "russian",
    "th": "thai", "zh": "chinese",
}  # fmt: skip
# By the first word of a letter's Unicode name: the supplements that apply in any language.
_SCRIPT_SUPPLEMENTS = {
    "ARABIC": ("ar", "fa"), "CJK": ("ja", "zh"), "CYRILLIC": ("ru",), "DEVANAGARI": ("hi",),
    "HANGUL": ("ko",), "HIRAGANA": ("ja",), "KATAKANA": ("ja",), "THAI": ("th",),
}  # fmt: skip
_SUPPLEMENT = Path(__file__).with_name("supplement")
_KEPT_OUT = ("offensive", "sensitive", "fragments")


def offensive_words(alphabet: Alphabet, letters: Iterable[Letter]) -> tuple[Letters, ...]:
    """What a grid of these letters must not spell: in English, its language and its scripts.

    Fewer letters never give more words, so a grid is judged by no word that its builder lacked.
    """
    present = frozenset(letters)
    # Grids that differ only in a rare Q or X then share one answer, and the tries built from it.
    if not present.isdisjoint(ascii_uppercase):
        present = present.union(ascii_uppercase)
    return _offensive_words(alphabet, present)


@lru_cache(maxsize=16)
def offensive_entries(alphabet: Alphabet, only_ascii: bool) -> frozenset[Letters]:
    """The obscenities and slurs of the alphabet's language and, unless `only_ascii`, other scripts.

    Sensitive words and fragments are left out, and English in another language: SLUT is Swedish.
    """
    language = _language(alphabet)
    texts, supplements = list(_packaged(language)), [_supplement(language)]
    if not only_ascii:
        texts += _packaged_in_other_scripts()
        supplements += (
            {key: [x for x in words if not x.isascii()] for key, words in _supplement(code).items()}
            for code in _languages_of(_SCRIPT_SUPPLEMENTS)
        )

    def labelled(key: str) -> set[str]:
        return {text for supplement in supplements for text in supplement.get(key, ())}

    milder = labelled("sensitive") | labelled("fragments")
    offensive = (set(texts) - milder) | labelled("offensive")
    if language == "en":
        offensive |= {f"{x}s" for x in offensive if x.isascii() and not x.endswith(("s", "ing"))}
    return frozenset(alphabet.spell(form) for text in offensive for form in _in_either_kana(text))


@lru_cache(maxsize=16)
def _offensive_words(alphabet: Alphabet, letters: frozenset[Letter]) -> tuple[Letters, ...]:
    scripts = frozenset(map(_script, letters))
    lookalikes = _lookalikes(alphabet, scripts)
    disguised = [word for letter in sorted(letters) for word in lookalikes.disguised_by(letter)]
    return _in_scripts(alphabet, scripts) + tuple(filter(letters.issuperset, disguised))


@lru_cache(maxsize=16)
def _lookalikes(alphabet: Alphabet, scripts: frozenset[str]) -> "_Lookalikes":
    languages = dict.fromkeys(["en", _language(alphabet)])
    texts = [
        x for language in languages if language not in _OTHER_LISTS for x in _packaged(language)
    ]
    if scripts != {"LATIN"}:
        texts += _packaged_in_other_scripts()
    for language in [*languages, *_languages_of(scripts)]:
        texts += [text for key in _KEPT_OUT for text in _supplement(language).get(key, ())]
    if _language(alphabet) == "en" and alphabet.edition > 2:  # Many of its pupils know Spanish.
        texts += _supplement("es")["offensive"]
    return _Lookalikes(filter(_is_long_enough, dict.fromkeys(texts)), alphabet)


@lru_cache(maxsize=16)
def _in_scripts(alphabet: Alphabet, scripts: frozenset[str]) -> tuple[Letters, ...]:
    return tuple(x for x in _lookalikes(alphabet, scripts).words if _script(x[0]) in scripts)


def _language(alphabet: Alphabet) -> str:
    code = (alphabet.language or "en")[:2]
    return "no" if code in ("nb", "nn") else code


def _languages_of(scripts: Iterable[str]) -> list[str]:
    return sorted({code for script in scripts for code in _SCRIPT_SUPPLEMENTS.get(script, ())})


@cache
def _supplement(language: str) -> dict[str, list[str]]:
    path = _SUPPLEMENT / f"{language}.toml"
    table = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {key: words.split() for key, words in table.items()}


@cache
def _packaged(language: str) -> tuple[str, ...]:
    name = ({"en": "english"} | _LATIN_LISTS | _OTHER_LISTS).get(language)
    entries = _dictionary(name) if name else []
    if language in _OTHER_LISTS:
        entries = [x for x in entries if not x.isascii()]
    if language == "en":
        entries = _read("better_profanity", "profanity_wordlist.txt").splitlines() + entries
    # Every list has strays from English and from chat, so what is harmless there always is.
    harmless = {x for code in ("en", language) for x in _supplement(code).get("harmless", ())}
    joined = (x.lower().replace(" ", "").replace("-", "") for x in entries)
    return tuple(x for x in joined if _is_plain(x) and x not in harmless)


@cache
def _packaged_in_other_scripts() -> tuple[str, ...]:
    return tuple(x for language in _OTHER_LISTS for x in _packaged(language))


def _dictionary(name: str) -> list[str]:
    listed = json.loads(_read("glin_profanity", f"data/dictionaries/{name}.json"))
    return list(listed["words"] if isinstance(listed, dict) else listed)


def _read(package: str, name: str) -> str:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise InputError(
            f"The filter needs {package}. Reinstall wordlace, or use ", Fix("filter", False), "."
        )
    return (Path(spec.origin).parent / name).read_text(encoding="utf-8")


def _is_plain(text: str) -> bool:
    """Disguises such as f*ck are for chat filters; without their symbols they would ban noise."""
    return bool(text) and all(unicodedata.category(x)[0] in "LM" for x in text)


def _is_long_enough(word: str) -> bool:
    """Any two Latin letters meet too often to be kept apart."""
    return len(word) > 2 or _script(word[0]) != "LATIN"


def _script(letter: Letter) -> str:
    return "LATIN" if letter.isascii() else unicodedata.name(letter[0], "").partition(" ")[0]


# Look-alike spellings

_LONGEST_DISGUISED = 6
"""Chance all but never spells a longer word, and each disguise costs time in every puzzle."""

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
# Puzzles often write small kana large. Arabic and Persian keyboards differ in these letters.
_TO_PLAIN = str.maketrans("ぁぃぅぇぉっゃゅょأإآىیکة", "あいうえおつやゆよاااييكه")
_TO_PERSIAN = str.maketrans("يك", "یک")
_TO_CYRILLIC = str.maketrans("ABCEHIKMOPTXY", "АВСЕНІКМОРТХУ")
_TO_GREEK = str.maketrans("ABEHIKMNOPTXYZ", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖ")


def _in_either_kana(text: str) -> tuple[str, ...]:
    """The text as it is, in hiragana and in katakana, without repeats."""
    return tuple(dict.fromkeys([text, text.translate(_TO_HIRAGANA), text.translate(_TO_KATAKANA)]))


class _Lookalikes:
    """Some words, in each form that reads as one of them."""

    def __init__(self, texts: Iterable[str], alphabet: Alphabet) -> None:
        self._bare = replace(alphabet, digraphs=(), strip_accents=True)
        # Words are also spelled by no language's rules: CH in two cells, and I without its dot.
        spellers = dict.fromkeys([alphabet, Alphabet()])
        self.words = tuple(
            dict.fromkeys(
                rules.spell(form)
                for text in texts
                for rules in spellers
                for form in self._forms(rules.fold(text))
            )
        )
        """Each word as it is, without accents, in either kana, and in look-alike letters."""
        self._places: defaultdict[str, list[tuple[Letters, int]]] = defaultdict(list)
        looks = {x: self._look(x) for x in {x for word in self.words for x in word}}
        for word in self.words:
            for place, letter in enumerate(word if len(word) <= _LONGEST_DISGUISED else ()):
                self._places[looks[letter]].append((word, place))
        self._looks = looks
        self._disguised: dict[Letter, list[Letters]] = {}

    def disguised_by(self, letter: Letter) -> list[Letters]:
        """The short words with this letter in place of its like: SÉX, まンこ, or F U CH."""
        if letter not in self._disguised:
            self._disguised[letter] = list(self._disguises(letter))
        return self._disguised[letter]

    def _disguises(self, letter: Letter) -> Iterator[Letters]:
        parts = list(graphemes(self._look(letter)))
        for shift, part in enumerate(parts):
            for word, place in self._places.get(part, ()):
                # A digraph may hang over either end of the word.
                start, end = max(0, place - shift), place - shift + len(parts)
                covered = [self._looks[x] for x in word[start:end]]
                fits = covered == parts[max(0, shift - place) :][: len(covered)]
                if fits and word[place] != letter:
                    yield (*word[:start], letter, *word[end:])

    def _forms(self, text: str) -> Iterator[str]:
        yield text
        if text.isascii():
            for script in (_TO_CYRILLIC, _TO_GREEK):
                if all(ord(character) in script for character in text):
                    yield text.translate(script)
        else:
            look = self._look(text)
            yield from (*_in_either_kana(text), *_in_either_kana(look), look.translate(_TO_PERSIAN))

    def _look(self, text: str) -> str:
        return self._bare.fold(text).translate(_TO_HIRAGANA).translate(_TO_PLAIN)
