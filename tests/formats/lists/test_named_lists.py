import pytest

from wordlace import InputError, Word, read_words
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.word_lists import read_word_lists

THEMES = {
    "Big Cats": ["lion", "puma", "snow leopard", "tiger", "lynx"],
    "Birds": ["owl", "wren", "jay", "rook", "emu"],
    "Fish": ["cod", "eel", "pike", "carp", "ray"],
}
LISTS = {name: list(map(Word, words)) for name, words in THEMES.items()}
ROWS = [[name, *words] for name, words in THEMES.items()]


def table(*rows):
    return "\n".join(",".join(row) for row in rows)


def each(layout, between="\n"):
    return "".join(layout.format(name, between.join(words)) for name, words in THEMES.items())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("f.csv", table(*zip(*ROWS, strict=True))),
        ("f.csv", table(["My book"], [], *zip(*ROWS, strict=True))),
        ("f.csv", table(["Theme", *(f"Word {k}" for k in range(5))], *ROWS)),
        ("f.csv", "Title,Words\n" + each('{},"{}"\n', ", ")),
        ("f.txt", "Theme,Word\n" + each("{},{}\n", "\n,")),
        ("f.txt", each("{}:\n{}\n")),
        ("f.txt", "# My book\n" + each("## {}\n- {}\n\n", "\n- ")),
        ("f.txt", each("[{}]\n{}\n", ", ")),
    ],
)
def test_every_layout_gives_the_same_lists(read, name, text):
    assert read(read_word_lists, text, name)[0] == LISTS


@pytest.mark.parametrize(
    ("text", "answer"),
    [(each("{}\n{}\n\n"), {"odd_lines": "skip"}), (each("{}: {}\n", ", "), {"word_column": "all"})],
)
def test_names_that_may_be_words_are_asked_about(read, text, answer):
    with pytest.raises(InputError) as caught:
        read(read_word_lists, text)
    assert answer.items() <= set(caught.value.fixes)
    assert read(read_word_lists, text, layout=ListLayout(**answer))[0] == LISTS


def test_a_sheet_for_each_list(read, workbook):
    sheets = {name: [[word] for word in words] for name, words in THEMES.items()}
    lists, notes = read(read_word_lists, workbook(About=[["Draft"]], **sheets), "f.xlsx")
    assert lists == LISTS
    assert "skipped the sheet 'About'" in notes


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("f.txt", "lion, puma", ["lion", "puma"]),
        ("f.txt", "# Zoo\nlion\npuma", ["lion", "puma"]),
        ("f.txt", "Rome\nOslo\n\nLima\nBern", ["Rome", "Oslo", "Lima", "Bern"]),
        ("f.txt", "lion: a big, fierce cat\nowl: a wise, old bird", ["lion", "owl"]),
    ],
)
def test_one_list_stays_one(read, name, text, words):
    lists, _ = read(read_word_lists, text, name)
    assert {key: [word.text for word in found] for key, found in lists.items()} == {"": words}


def test_a_named_column(read):
    text = "Day,Word\n" + each("{},{}\n", "\n,")
    assert read(read_word_lists, text, column="day") == (LISTS, "")
    with pytest.raises(InputError, match="no column is named 'week'"):
        read(read_word_lists, text, column="week")


def test_a_row_for_each_list_is_read_once_its_column_is_stated(read):
    assert read(read_word_lists, table(*ROWS), "f.csv", column="1") == (LISTS, "")
    with pytest.raises(InputError, match="can be read in several ways"):
        read(read_word_lists, table(*ROWS), "f.csv")


def test_slips_in_the_name_of_a_theme(read):
    text = "Theme,Word\n" + each("{},{}\n", "\n,") + "big-cats ,ocelot\nBrids,swan"
    lists, notes = read(read_word_lists, text)
    assert lists["Big Cats"][-1] == Word("ocelot")
    assert "'Brids' has only 'swan'. Did you mean 'Birds'?" in notes


def test_one_list_is_chosen_by_name(read):
    def named(name):
        weeks = "Week 1,Week 2\ncat,ship\nhat,shop\n,shed"
        return read(lambda path: read_words(path, list_name=name), weeks, "f.csv")[0]

    assert named("week2") == [Word("ship"), Word("shop"), Word("shed")]
    assert [word.text for word in named(None)] == ["cat", "hat", "ship", "shop", "shed"]
    with pytest.raises(InputError, match="Choose from 'Week 1', 'Week 2'"):
        named("Week 3")


def test_lists_side_by_side_lose_no_word(read):
    words, notes = read(read_words, table(*zip(*ROWS, strict=True)), "f.csv")
    assert words == [word for found in LISTS.values() for word in found]
    assert "each column as a list" in notes
