"""What a program can check, of every entry and every topic."""

import re
from collections import Counter
from string import ascii_lowercase

import pytest

from wordlace import InputError
from wordlace.lexicon.headwords import headword, letters_of, scored, under, variety_of
from wordlace.lexicon.topic import topic_named, topics

ENTRIES = [entry for initial in ascii_lowercase for entry in under(initial)]
TOPIC_WORDS = [each for topic in topics().values() for each in topic.marked_words]
CLUES = [(entry.text, clue, entry.marks) for entry in ENTRIES for clue in entry.clues]
CLUES += [(word.text, word.clue, marks) for word, marks in TOPIC_WORDS]

_SMALL_WORDS = """a an the of to in on at for and or it is be as by up out off with from i me my you
    your we no not so one s t m re ll d ve do if that this all"""
SMALL_WORDS = set(_SMALL_WORDS.split())
SPELLINGS = {
    "US": "(col|flav|neighb|fav|hum|harb|hon|arm|lab|od)or(s|ed|ful|ite|ites|ing)?|gray|centers?"
    "|theaters?|jewelry|travel(er|ers|ed|ing)|(organ|real|recogn|apolog)iz(e|es|ed)",
    "GB": "(col|flav|neighb|fav|hum|harb|hon|arm|lab|od)our(s|ed|ful|ite|ites|ing)?|grey|centres?"
    "|theatres?|jewellery|travell(er|ers|ed|ing)|(organ|real|recogn|apolog)is(e|es|ed)",
}


def words_in(text):
    return re.findall("[a-z]+", text.lower())


def root(word):
    return re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word)


def test_there_are_enough_entries_and_phrases():
    assert len(scored("US", plain=False)) > 50_000 and len(scored("GB", plain=False)) > 50_000
    assert sum(" " in entry.text for entry in ENTRIES) > 10_000
    assert [x.text for x in ENTRIES if len(letters_of(x.text)) < 5 and len(x.clues) < 2] == []


@pytest.mark.parametrize("initial", ascii_lowercase)
def test_each_file_is_sorted_and_well_formed(initial):
    letters = [letters_of(entry.text) for entry in under(initial)]
    assert letters == sorted(set(letters))
    assert [x for x in letters if not re.fullmatch(f"{initial}[a-z]{{2,14}}", x)] == []
    for entry in under(initial):
        assert 10 <= entry.score <= 100 and 1 <= len(set(entry.clues)) == len(entry.clues), entry
        assert set(entry.marks) <= {"name", "abbr", "US", "GB", "adult"}, entry


def test_clues_are_short_and_come_from_no_template():
    template = re.compile(r"(?i)(plural|past tense|past participle|comparative|superlative) of")
    assert [x for x in CLUES if not 0 < len(x[1]) <= 64 or template.match(x[1])] == []


def test_no_clue_holds_its_answer_or_a_root_of_it():
    def gives_away(text, clue):
        roots = {root(x) for x in (letters_of(text), *words_in(text)) if x not in SMALL_WORDS}
        return any(root(x) in roots for x in words_in(clue) if x not in SMALL_WORDS and x[1:])

    assert [(text, clue) for text, clue, _ in CLUES if gives_away(text, clue)] == []


@pytest.mark.parametrize("variety", SPELLINGS)
def test_a_spelling_of_one_variety_is_marked(variety):
    spelling = re.compile(rf"\b({SPELLINGS[variety]})\b")
    lines = ((f"{text} {clue[0].lower()}{clue[1:]}", marks) for text, clue, marks in CLUES)
    assert [line for line, marks in lines if variety not in marks and spelling.search(line)] == []


def test_each_variety_has_its_own_spellings():
    assert [variety_of(x) for x in (None, "en", "en-US", "en-GB", "en-au")] == ["US"] * 3 + [
        "GB"
    ] * 2
    assert headword("COLOR", "US") and not headword("COLOR", "GB")
    assert headword("Colour", "GB") and not headword("colour", "US")
    assert headword("ICECREAM", "GB").text == "ice cream"
    assert not any(headword(text, "US") for text in ("", "42", "été", "zzzzzq"))


def test_there_are_enough_topics_of_enough_words():
    assert len(topics()) >= 200
    for topic in topics().values():
        for variety in ("US", "GB"):
            letters = Counter(letters_of(word.text) for word in topic.words(variety))
            assert len(letters) >= 30 and max(letters.values()) == 1, topic.name
        assert topic_named(topic.name) is topic and topic.title
    assert {mark for _, marks in TOPIC_WORDS for mark in marks} == {"young", "US", "GB"}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Volcano", "volcanoes"), ("ANCIENT EGYPT", "ancient-egypt"), ("dinosaur", "dinosaurs")],
)
def test_a_topic_is_found_however_it_is_typed(typed, name):
    assert topic_named(typed).name == name


@pytest.mark.parametrize(("typed", "name"), [("dinosors", "dinosaurs"), ("pumice", "volcanoes")])
def test_an_unknown_topic_suggests_the_nearest(typed, name):
    with pytest.raises(InputError) as error:
        topic_named(typed)
    assert name in [fix.value for fix in error.value.fixes]
