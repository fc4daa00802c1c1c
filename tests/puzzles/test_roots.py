"""Which entries share a root. The kernel is held to the same rules as regular expressions."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordlace import Alphabet
from wordlace.puzzles.roots import Kinship

KIN = (
    "tray/trays, trusted/entrusted, deep/deeply, eat/ate, stop/stopped, bake/baking, use/used, "
    "happy/unhappiness, try/tries, tie/ties, box/boxes, ice/icy, run/rerun, act/actors, see/seen, "
    "ice cream/iced tea, house/courthouse, ate out/eats in, ease/easily, erase/erasers, pass/passes"
)
STRANGERS = (
    "car/care, bar/bared, rain/train, rate/separate, on the go/in the red, nation/station, "
    "ten/tense, are/area, ass/as, her/here, pet/peter, uncared/car, ?/!, "
    "redoing/torpedoing, relying/rallying"
)


@pytest.mark.parametrize(("pairs", "count"), [(KIN, 1), (STRANGERS, 0)])
def test_which_entries_share_a_root(pairs, count):
    for pair in pairs.split(", "):
        texts, families = pair.split("/"), Kinship(Alphabet()).families
        assert families(texts) == families(texts[::-1]) == [(0, 1)] * count, pair


def test_other_languages_have_their_own_endings():
    assert Kinship(Alphabet("es")).families(["gato", "perro", "gatas"]) == [(0, 2)]


def test_irregular_forms_are_kin_behind_a_prefix_and_as_parts():
    texts = ["unseen", "children", "saw", "grandchildren", "child"]
    assert Kinship(Alphabet()).families(texts) == [(0, 2), (1, 3), (1, 4)]


def test_a_word_with_very_many_bases_hides_no_other_family():
    texts = ["re" * 20 + "st" + "er" * 20, "tray", "trays"]
    assert Kinship(Alphabet()).families(texts) == [(1, 2)]


PREFIX = re.compile("(?:UN|RE)(?=...)|(?:EN|DIS|MIS|PRE|NON|OUT|OVER)(?=....)")
SUFFIX = re.compile(
    "(?<=..)(?:(ED|EN|ER|EST|ING|ABLE|ISH|(?<=[ST])(?:OR|ION)|(?<![AEO])Y|(?<=[HIOSXZ])ES)"
    "|LY|NESS|LESS|FUL|MENT|(?<!S)S)$"
)


def without_suffixes(word):
    yield word
    if suffix := SUFFIX.search(word):
        stem = word[: suffix.start()]
        is_short = re.fullmatch("[^AEIOU]*[AEIOU][^AEIOUWXY]", stem) and suffix[1] != "ES"
        bases = [
            (stem, not (suffix[1] and is_short)),
            (f"{stem}E", suffix[1]),
            (stem[:-1], suffix[1] and stem[-1] == stem[-2]),
            (f"{stem[:-1]}Y", stem[-1] == "I"),
        ]
        for base, applies in bases:
            yield from without_suffixes(base) if applies and len(base) >= 3 else ()


def roots(word):
    prefix = PREFIX.match(word)
    return {*without_suffixes(word), *(roots(word[prefix.end() :]) if prefix else ())}


def parts(word):
    return {x for k in range(5, len(word) - 2) for x in (word[:k], word[-k:])}


def pieces(text, most):
    return st.lists(st.sampled_from(text.split()), max_size=most).map("".join)


WORDS = st.tuples(
    pieces("UN RE EN DIS OVER", 2),
    st.sampled_from(["BAK", "STOP", "HAPPI", "PASS", "ACT", "BOX", "PLAY", "IC", "HOUS"]),
    pieces("E P S ES ED ER ING Y LY NESS OR ION ABLE", 3),
).map("".join)


@given(st.lists(WORDS, max_size=12))
def test_the_kernel_agrees_with_the_plain_rules(words):
    held = [roots(word) | parts(word) for word in words]
    every = set().union(*map(roots, words))
    families = {tuple(k for k, own in enumerate(held) if root in own) for root in every}
    expected = sorted(family for family in families if len(family) > 1)
    assert Kinship(Alphabet()).families(words) == expected
