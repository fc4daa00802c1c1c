import pickle
import re
import sys

import pytest
import regex

from wordlace import Alphabet, Grid, InputError, Note, Shape, Word
from wordlace.letters import choose_alphabet, is_right_to_left, spell_words
from wordlace.letters.alphabet import stands_alone
from wordlace.letters.geometry import parse_directions


@pytest.mark.parametrize(
    ("alphabet", "text", "letters"),
    [
        (Alphabet(), "O’Brien's x-ray!", "O B R I E N S X R A Y"),
        (Alphabet(), "an\u0303o", "A Ñ O"),
        (Alphabet(), "Fuß", "F U S S"),
        (Alphabet(), "ﬁｎ\xad𝐝", "F I N D"),
        (Alphabet(), "C++ 2", "C + + 2"),
        (Alphabet(), "नमस्ते", "न म स्ते"),
        (Alphabet(), "\u1112\u1161\u11ab글", "한 글"),
        (Alphabet(), "ხე", "ხ ე"),
        (Alphabet(), "👩‍🔧🇳🇱", "👩‍🔧 🇳🇱"),
        (Alphabet("tr"), "iıİI", "İ I İ I"),
        (Alphabet("nl-BE"), "ijsĳ bi-jou", "IJ S IJ B I J O U"),
        (Alphabet("nl", match_case=True), "IJsij", "IJ s ij"),
        (Alphabet("el"), "μαΐς", "Μ Α Ι Σ"),
        (Alphabet("he"), "שלום", "ש ל ו מ"),
        (Alphabet("he"), "שָׁלוֹם", "ש ל ו מ"),
        (Alphabet("ar"), "أَسَدٌ", "أ س د"),
        (Alphabet(), "أَسَدٌ", "أَ سَ دٌ"),
        (Alphabet("ja"), "きっぷ ｷｬｯﾌﾟ", "き つ ぷ キ ヤ ツ プ"),
        (Alphabet("fr"), "Œil ex æquo", "O E I L E X A E Q U O"),
        (Alphabet("fr", match_case=True), "cœur", "c o e u r"),
        (Alphabet("da"), "æg", "Æ G"),
        (Alphabet(), "ငါးပိ ကမ္ဘာ", "ငါး ပိ က မ္ဘာ"),
        (Alphabet(), "ಕನ್ನಡ ಸ್ತ್ರೀ ಬಸ್ ಕ", "ಕ ನ್ನ ಡ ಸ್ತ್ರೀ ಬ ಸ್ ಕ"),
        (Alphabet(), "ਪ੍ਰੇਮ ខ្មែរ අම්මා தமிழ்நாடு", "ਪ੍ਰੇ ਮ ខ្មែ រ අ ම් මා த மி ழ் நா டு"),
        (Alphabet(), "fast (adj., adv.)", "F A S T"),
        (Alphabet(), "[V] go", "G O"),
        (Alphabet(), "ox(n.)", "O X"),
        (Alphabet(), "O(n)", "O N"),
        (Alphabet(), "(noun)", "N O U N"),
        (Alphabet(), "go (van)", "G O V A N"),
        (Alphabet(digraphs=("ll", "LLE")), "Llanelle", "LL A N E LLE"),
        (Alphabet(strip_accents=True), "Łódź ñ й が कि", "L O D Z N Й が कि"),
        (Alphabet("es", strip_accents=True), "ñandú", "Ñ A N D U"),
    ],
)
def test_spelling(alphabet, text, letters):
    assert alphabet.spell(text) == tuple(letters.split())


def test_lower_case_follows_the_language():
    assert [Alphabet("tr").lower(x) for x in "İI"] == ["i", "ı"]
    assert Alphabet().lower("I") == "i"


def test_the_characters_that_skip_segmentation_are_graphemes():
    alone = "".join(filter(stands_alone, map(chr, range(14, 2**16))))
    assert len(regex.findall(r"\X", alone)) == len(alone) > 30_000
    assert not stands_alone(chr(sys.maxunicode))


def test_repeats_are_skipped_with_a_note_and_keep_a_clue():
    with pytest.warns(Note, match="'LION': a repeat"):
        spelled = spell_words(["lion", ("LION", "A cat")], Alphabet())
    assert spelled == {tuple("LION"): Word("lion", "A cat")}


def test_a_set_of_words_has_a_fixed_order():
    assert list(spell_words(set("QWERTY"), Alphabet())) == [(x,) for x in "EQRTWY"]


def test_writing_direction():
    assert is_right_to_left(["ש", "ל", None, "A"])
    assert not is_right_to_left("AB7")


def test_a_grid_is_a_value():
    rows = (("IJ", None), ("", "\0"))
    grid = Grid(rows)
    assert grid.rows == rows
    assert (grid[0, 0], grid[0, 1], grid.height, grid.width) == ("IJ", None, 2, 2)
    assert list(grid.items()) == [((0, 0), "IJ"), ((1, 0), ""), ((1, 1), "\0")]
    assert len({grid, Grid(rows), pickle.loads(pickle.dumps(grid))}) == 1
    assert grid != Grid([["LL", None], ["", "\0"]])
    assert repr(Grid.parse("Qu I\nE T")) == "Grid([['QU', 'I'], 'ET'])"


@pytest.mark.parametrize(
    ("text", "wildcard"),
    [("m.s/.a.", "."), ("\n M?S\r\n ?A?\r\n", "?"), ("M . S\n. A .", "."), ("M S\n A\n", " ")],
)
def test_ways_to_type_a_shape(text, wildcard):
    picture = Shape.parse(text, wildcard=wildcard).picture(Alphabet())
    assert picture == (("M", None, "S"), (None, "A", None))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Alphabet("turkish"), "not a language code"),
        (lambda: Alphabet(digraphs=("L",)), "not a digraph"),
        (lambda: choose_alphabet("tr", Alphabet("nl")), "disagree"),
        (lambda: spell_words("lion", Alphabet()), "list of words"),
        (lambda: spell_words([7], Alphabet()), "7 is not a word"),
        (lambda: Grid([]), "empty"),
        (lambda: Grid.parse("grid.txt"), "read_grid"),
        (lambda: Grid("AB"), "Grid.parse"),
        (lambda: Grid(["AB", "C"]), "Row 2 has 1"),
        (lambda: Grid([[1.5]]), "1.5 is not a letter"),
        (lambda: Shape.parse("../.."), "no letters"),
        (lambda: Shape.parse("AB", wildcard=".."), "one character"),
        (lambda: Shape.parse("AB/C").picture(Alphabet()), "Row 2 of the shape"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(InputError, match=re.escape(message)):
        make()


def test_directions_go_by_their_crossword_names_too():
    assert parse_directions("down, Across") == parse_directions("E,S")
