import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

import wordlace
from wordlace import Alphabet, CheckFailed, Direction, Entry, Grid, Puzzle
from wordlace.puzzles.offensive import lists as offensive
from wordlace.puzzles.offensive.lists import offensive_entries, offensive_words

SUPPLEMENTS = sorted(Path(offensive.__file__).with_name("supplement").glob("*.toml"))


def is_offensive(word, alphabet):
    return alphabet.spell(word) in offensive_entries(alphabet, word.isascii())


def saved(row, **options):
    """A puzzle whose one word is OWL, above a row of padding."""
    entry = Entry("owl", tuple("OWL"), Direction.E.line((0, 0), 3))
    grid = Grid(["OWL".ljust(len(row), "Q"), row])
    return Puzzle(kind="wordsearch", grid=grid, entries=(entry,), filter=True, **options)


@pytest.mark.parametrize(
    ("language", "words", "rude"),
    [
        (None, "fluff chuck duck", "FUC"),
        (None, "said dais sad", "AIDS"),
        (None, "кукса усы каска", "СУКА"),
        (None, "эхо хрен ерш", "ХЕР"),
        ("es", "pollo lapa palo", "POLLA"),
        ("nb", "fane nafe", "FAEN"),
        ("sv", "hare orm orka", "HORA"),
        ("fr", "excès étés taxi", "SÉX"),
        (None, "マント ココア", "マンコ"),
    ],
)
def test_what_chance_would_spell_is_kept_out(language, words, rude):
    def sightings(**options):
        puzzle = wordlace.wordsearch(words.split(), size=30, seed=1, language=language, **options)
        return len(list(wordlace.find(puzzle.grid, rude)))

    assert sightings(filter=False) > 0
    assert sightings() == 0


@pytest.mark.parametrize(
    ("language", "cells"),
    [
        (None, "F C K"),
        ("es-MX", "J O D E R"),
        ("nl", "K A N K E R"),
        ("nn", "F A E N"),
        ("de", "F Ü C K"),
        ("fr", "P E D E"),
        ("fr", "P É D E"),
        ("tr", "F U C K İ N G"),
        ("cy", "F U CH"),
        ("cy", "B I T C H"),
        ("cy", "RH O R E"),
        ("nl", "N A Z IJ"),
        (None, "Ё Б А"),
        (None, "С О С К"),
        ("el", "Ν Α Ζ Ι"),
        (None, "ウ ン コ"),
        (None, "う ン こ"),
        (None, "せ つ く す"),
        (None, "ک س م ک"),
        (None, "强 奸"),
        (None, "強 姦"),
        (None, "रं डी"),
    ],
)
def test_a_word_is_known_in_its_other_forms(language, cells):
    assert tuple(cells.split()) in offensive_words(Alphabet(language), cells.split())


def test_a_languages_own_letter_is_no_disguise():
    assert tuple("HÖRA") not in offensive_words(Alphabet("sv"), "HÖRA")


@pytest.mark.parametrize("path", SUPPLEMENTS, ids=lambda path: path.stem)
def test_every_entry_of_a_supplement_takes_effect(path):
    table, alphabet = tomllib.loads(path.read_text("utf-8")), Alphabet(path.stem)
    harmless = set(table.pop("harmless", "").split())
    assert list(table) == ["offensive", "sensitive", "fragments"]
    assert harmless.isdisjoint(table["offensive"].split())
    words = {alphabet.spell(text) for texts in table.values() for text in texts.split()}
    assert words <= set(offensive_words(alphabet, {letter for word in words for letter in word}))
    assert all(is_offensive(text, alphabet) for text in table["offensive"].split())


def test_every_language_of_the_packages_has_a_supplement():
    claimed = {"en", *offensive._LATIN_LISTS, *offensive._OTHER_LISTS}
    assert {path.stem for path in SUPPLEMENTS} == claimed


def test_a_whole_word_is_judged_without_stems_or_merely_sensitive_words():
    english = Alphabet()
    assert all(is_offensive(word, english) for word in ["whoring", "Injuns", "сука", "マンコ"])
    assert not any(is_offensive(word, english) for word in ["fuc", "aids", "kill", "grass", "faen"])
    assert is_offensive("faen", Alphabet("nb")) and not is_offensive("slut", Alphabet("sv"))


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("it", "pesce regina cammello venire"),
        ("pt", "comer aranha torneira"),
        ("es", "martillo infierno"),
        ("nl", "asbak nicht schatje"),
        ("fr", "veuve gerbe"),
        ("fi", "muna tavara"),
        ("pl", "jajko"),
        ("sv", "hård sås"),
        ("tr", "dede hayvan sayfa müslüman yahudi"),
        ("ru", "хрен бугор"),
        ("ja", "ファンタジー ユダヤ人"),
        ("zh", "成人 奶"),
        ("ar", "شعر لبن"),
        ("en", "screw snatch tramp hardcore assess cummings"),
    ],
)
def test_everyday_words_are_not_kept_out(language, words):
    alphabet = Alphabet(language)
    for word in words.split():
        assert not is_offensive(word, alphabet)
        assert alphabet.spell(word) not in offensive_words(alphabet, alphabet.spell(word))


@pytest.mark.parametrize("word", ["virgin", "vodka", "uterus"])
def test_a_word_for_adults_may_be_an_entry_but_not_padding(word):
    assert not is_offensive(word, Alphabet())
    assert tuple(word.upper()) in offensive_words(Alphabet(), "A")


@pytest.mark.parametrize("row", ["SHIT", "ZFUC", "AIDS"])
def test_any_word_of_the_lists_fails_the_check(row):
    with pytest.raises(CheckFailed, match="a word to avoid"):
        wordlace.check(saved(row))
    wordlace.check(replace(saved(row), filter=False))


@pytest.mark.parametrize("row", ["PUTA", "CULO", "CABRON"])
def test_an_english_grid_keeps_out_spanish_obscenities_but_an_older_puzzle_still_passes(row):
    with pytest.raises(CheckFailed, match="a word to avoid"):
        wordlace.check(saved(row))
    wordlace.check(saved(row, alphabet=Alphabet(edition=2)))
    wordlace.check(wordlace.wordsearch(["reputation", "smear", "meticulous"], seed=1))


def test_a_puzzle_from_before_the_lists_passes_prints_and_binds(cli, tmp_path):
    wordlace.save(saved("ZFUC", alphabet=Alphabet(edition=1)), tmp_path / "old.json")
    for command in ("check old.json", "render old.json -o a.svg", "book old.json -o a.pdf"):
        assert cli(*command.split()).status == 0, command
