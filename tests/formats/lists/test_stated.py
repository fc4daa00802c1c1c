"""The user can say how a list is laid out, and can see how it was read."""

import io

import pytest

from wordlace import InputError, Word, read_words
from wordlace.core.files import Source
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.word_lists import read_table, read_word_lists

FRENCH = "French,Example,English\nchien,Le chien dort.,dog\npomme,Une pomme tombe.,apple"


@pytest.mark.parametrize(
    ("text", "stated", "words"),
    [
        ("ox ~ a: b\nemu ~ c: d", {"separator": "~"}, [("ox", "a: b"), ("emu", "c: d")]),
        ("perro,dog\ngato,cat", {"separator": ","}, [("perro", "dog"), ("gato", "cat")]),
        ("Paris, Texas\nRome", {"separator": "none"}, ["Paris, Texas", "Rome"]),
        ("lion tiger bear", {"separator": " "}, ["lion", "tiger", "bear"]),
        ("ox elk emu\nowl yak", {"separator": "space", "word_column": "all"}, "ox elk emu owl yak"),
        ("ox\telk\nowl\tyak", {"word_column": "all"}, "ox elk owl yak"),
        ("ox\telk\nowl\tyak", {"word_column": 2}, [("elk", "ox"), ("yak", "owl")]),
        ("ox\telk\nowl\tyak", {"clue_column": "none"}, "ox owl"),
        ("once;11\ndoce;12", {"clue_column": "2"}, [("once", "11"), ("doce", "12")]),
        (
            FRENCH,
            {"word_column": "french", "clue_column": 3},
            [("chien", "dog"), ("pomme", "apple")],
        ),
        ("word\tclue\ngrid\tbox", {"header": False}, [("word", "clue"), ("grid", "box")]),
        ("beast,noise\ncow,moo", {"header": True}, [("cow", "moo")]),
        ("Beasts\ncow\npig\nhen", {"header": True}, "cow pig hen"),
    ],
)
def test_what_is_stated_is_obeyed_without_a_note(read, text, stated, words):
    words = words.split() if isinstance(words, str) else words
    assert read(read_words, text, **stated) == (
        [Word(x) if isinstance(x, str) else x for x in words],
        "",
    )


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ({"word_column": "German"}, "no column is named 'German'.*'French', 'Example'"),
        ({"clue_column": 4}, "no column is numbered 4"),
        ({"word_column": 0}, "no column is numbered 0"),
        ({"word_column": 1, "clue_column": "French"}, "already the column of words"),
        ({"separator": 5}, "separator"),
        ({"header": "yes"}, "header"),
    ],
)
def test_what_cannot_be_is_refused(read, stated, message):
    with pytest.raises(InputError, match=message):
        read(read_words, FRENCH, "f.csv", **stated)


def test_the_reading_is_data():
    text = b"# Pets\nBeast,Sound,Kind\n\nDog,Woof,x\nCat,Meow,x\nHen,Cluck,x"
    reading, _ = read_table(Source("pets.csv", text))
    assert reading.separator == ","
    assert [row.line for row in reading.rows] == [1, 2, 4, 5, 6]
    assert [row.role for row in reading.rows] == ["ignored", "entry", "entry", "entry", "entry"]
    assert reading.column_roles == ["word", "clue", "ignored"]
    assert reading.notes[0].text == "skipped column 3."
    assert read_table(Source("pets.csv", text), ListLayout(header=True))[0].rows[1].role == "header"


def test_scores_follow_their_words():
    words = read_words(io.BytesIO(b"OX;50\nGO;40;a remark\nAT;60"))
    words.sort()
    assert words.scores == [60, 40, 50]
    assert read_words(io.BytesIO(b"ox\ngo")).scores is None


@pytest.mark.parametrize(
    "rows",
    [
        "Word\nCats,They purr,9,lion\n,,,puma\n,,,lynx\nOwls,They hoot,,barn\nOwls,They hoot,,elf",
        'Words\nCats,They purr,9,"lion, puma, lynx"\nOwls,They hoot,,"barn, elf"',
        "Word 1,Word 2,Word 3\nCats,They purr,9,lion,puma,lynx\nOwls,They hoot,,barn,elf",
    ],
)
@pytest.mark.parametrize("caption", ["Fun fact", "Description"])
def test_other_columns_are_options_of_each_list_and_not_clues(read, rows, caption):
    lists, _ = read(read_word_lists, f"Theme,{caption},Size,{rows}", "f.csv")
    assert lists["Cats"] == [Word("lion"), Word("puma"), Word("lynx")]
    assert lists["Cats"].options == {caption: "They purr", "Size": "9"}
    assert lists["Owls"].options == {caption: "They hoot"}


def test_a_stated_column_holds_for_a_single_line(read):
    assert read(read_words, "Hoots\towl", word_column="2")[0] == [("owl", "Hoots")]


def test_a_line_break_can_be_the_separator(read):
    words, notes = read(read_words, "perro\ndog\n\ngato\ncat", separator="newline")
    assert (words, notes) == ([("perro", "dog"), ("gato", "cat")], "")
