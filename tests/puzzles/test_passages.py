"""Key words from a text, and fills in other languages. Both rest on base forms."""

from pathlib import Path

import pytest

import wordlace
from wordlace import Alphabet, InputError
from wordlace.puzzles.fill.vocabulary import built_in
from wordlace.puzzles.passages import GAP

BEES = Path(__file__).parents[2] / "examples" / "bees.txt"
HEDGEHOG = """Der Igel lebt in Gärten. Auf seinem Rücken trägt er viele Stacheln. Er frisst z. B.
Käfer und Schnecken. Unter dem Laub hält er seinen Winterschlaf."""


def clues(puzzle):
    return {entry.text: entry.clue for entry in puzzle.entries}


def test_each_key_word_is_clued_by_its_own_sentence():
    puzzle, text = wordlace.crisscross(passage=BEES, seed=1), " ".join(BEES.read_text().split())
    assert puzzle.title == "How Bees Live" and len(puzzle.entries) >= 10
    assert {"hive", "nectar", "pollen", "drones"} <= clues(puzzle).keys()
    for word, clue in clues(puzzle).items():
        assert GAP in clue and word not in clue.lower()
        assert clue.replace(GAP, word).lower() in text.lower()


def test_words_that_share_a_sentence_do_not_give_each_other_away():
    found = clues(wordlace.wordsearch(passage=HEDGEHOG, language="de", seed=1))
    assert found["Käfer"] == f"Er frisst z. B. {GAP} und […]."
    assert found["Schnecken"] == f"Er frisst z. B. […] und {GAP}."


def test_a_brief_sentence_comes_with_the_one_before_it():
    text = """It turns into steam and goes up. This is called evaporation.
    Then it comes back down on us all. This is called precipitation."""
    found = clues(wordlace.wordsearch(passage=text, seed=1))
    assert found["evaporation"] == f"It turns into […] and goes up. This is called {GAP}."
    assert found["precipitation"] == f"Then it comes back down on us all. This is called {GAP}."


def test_a_long_sentence_is_cut_and_every_form_of_the_word_is_hidden():
    middle = "one walrus couldn't see two walruses by an igloo"
    text = f"{'It was so, and ' * 20}{middle}{' and so on' * 20}."
    found = clues(wordlace.wordsearch(passage=text, seed=1))
    assert found.keys() == {"walrus", "igloo"}
    assert all("walrus" not in clue and len(clue.split()) == 26 for clue in found.values())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "too few"),
        ("story.txt", "too few|language"),
        (HEDGEHOG, "language"),
        ("a " * 10**6, "part"),
    ],
    ids=["empty", "a file's name", "another language", "too long"],
)
def test_a_passage_that_will_not_do_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        wordlace.crisscross(passage=text)


def test_german_fills_prefer_base_forms_and_know_the_forms_of_one_word():
    german = built_in(Alphabet(language="de"), 50)
    best_inflection = max(german.score(tuple(x)) for x in ("GING", "GEHST", "KLEINEN"))
    assert all(german.score(tuple(x)) > best_inflection for x in ("KATZE", "BROT", "GEHEN"))
    assert german.kinship.families(["ging", "gehen", "katze"]) == [(0, 1)]


def test_the_subjects_terms_come_before_everyday_words():
    text = """Tiny droplets form. Scientists call this condensation.
    They fall as rain, snow, sleet or hail, which are all precipitation.
    Water that flows downhill to the ocean is known as runoff.
    A glacier is made of old ice. A cloud floats in the sky. A river runs to the sea.
    A lake is very still. The soil gets quite wet. A storm brings much more."""
    found = clues(wordlace.wordsearch(passage=text, seed=1))
    assert {"condensation", "precipitation", "runoff"} <= found.keys()
