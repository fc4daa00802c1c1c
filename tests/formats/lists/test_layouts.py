"""Random lists, written in every layout that the guide lists, are read back as they were."""

import csv
import io
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace import Word, read_words

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"]
MARKERS = {
    "none": lambda k: "",
    "number": lambda k: f"{k + 1}. ",
    "bare number": lambda k: f"{k + 1} ",
    "number and tab": lambda k: f"{k + 1})\t",
    "letter and tab": lambda k: f"{chr(97 + k)}.\t",
    "roman": lambda k: f"{ROMAN[k]}. ",
    "bullet": lambda k: "• ",
    "hyphen": lambda k: "- ",
    "word processor": lambda k: "\uf0d8\t",
    "round bullet": lambda k: "o\t",
}

# No heading, such as `word` or `set`, can be spelt with these letters.
tokens = st.text("bcgjkpquzéж", min_size=3, max_size=8)
words = st.one_of(tokens, tokens, st.builds("{}{}{}".format, tokens, st.sampled_from(" '"), tokens))
clues = st.lists(tokens, min_size=3, max_size=6).map(" ".join)
cases = st.sampled_from([str.lower, str.upper, str.title])
markers = st.sampled_from(sorted(MARKERS))


def lists_of(*parts):
    return st.lists(st.tuples(*parts), min_size=3, max_size=10, unique_by=lambda row: row[0])


@st.composite
def savers(draw):
    """A way to save lines: a title, empty rows, line ends and an encoding."""
    title = draw(st.sampled_from([[], ["Week 3", ""], ["Our spelling words", ""], ["# Zoo"]]))
    ending = draw(st.sampled_from(["\n", "\r\n", "\r"])) * draw(st.sampled_from([1, 1, 2]))
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    return lambda lines: "".join(line + ending for line in [*title, *lines]).encode(encoding)


def marked(marker, lines):
    return [MARKERS[marker](k) + line for k, line in enumerate(lines)]


# The names of columns and of lists, and the words that titles, clues and bullets start with.
TRAPS = """word words answer question clue name list title week day one two round unit a the to it
English Spanish term score total across down page spelling famous last été Level no challenge
vocabulary search lesson date o i q what means it's"""
phrases = st.builds(
    lambda parts, number: " ".join(parts) + number,
    st.lists(st.sampled_from(TRAPS.split()), min_size=1, max_size=12),
    st.sampled_from(["", "", " 1", " 2", " 42", " 1066", " 90210", " 3 words"]),
)
plain_lists = st.lists(
    st.builds(lambda case, text: case(text), cases | st.just(str.capitalize), phrases), min_size=2
)


@settings(max_examples=500)
@given(plain_lists, st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_any_list_of_plain_phrases_reads_back_whole(readings, texts, ending):
    whole, *others = readings(ending.join(texts))
    assert whole == list(map(Word, texts))
    # Only among single words may a line such as Week 3 be a title, which is then a question.
    assert not others or 2 * sum(" " not in text for text in texts) > len(texts)


@settings(max_examples=60)
@given(phrases)
def test_a_single_phrase_reads_back_whole_or_is_offered_as_its_words(readings, text):
    assert readings(text)[-1] == [Word(text)]


@settings(max_examples=60)
@given(lists_of(words, clues), cases, st.integers(0, 3))
def test_neither_turns_of_length_nor_a_gap_lose_a_plain_phrase(readings, rows, case, gap):
    texts = [case(text) for row in rows for text in row]
    whole, *others = readings("\n".join([*texts[:gap], "", *texts[gap:]]))
    assert whole == list(map(Word, texts))
    # Only a first line that has capitals and stands alone may be a title.
    assert others == [whole[1:]] * (gap == 1 and case is not str.lower)


@settings(max_examples=120)
@given(lists_of(words), cases, markers, savers())
def test_a_word_to_a_line(read, rows, case, marker, save):
    texts = [case(text) for (text,) in rows]
    assert read(read_words, save(marked(marker, texts)))[0] == list(map(Word, texts))


@settings(max_examples=60)
@given(lists_of(words), cases, st.sampled_from([",", ", ", ";", " | ", "\t", "、"]), savers())
def test_words_on_one_line(read, rows, case, separator, save):
    texts = [case(text) for (text,) in rows]
    assert read(read_words, save([separator.join(texts)]))[0] == list(map(Word, texts))


@settings(max_examples=200)
@given(
    lists_of(words, clues),
    cases,
    markers,
    st.sampled_from(
        ["\t", ",", "; ", " | ", " - ", "—", " – ", ": ", ":", "=", " = ", " ~ ", "   "]
    ),
    savers(),
)
def test_a_word_and_its_clue_to_a_line(read, rows, case, marker, separator, save):
    rows = [(case(text), case(clue)) for text, clue in rows]
    assert read(read_words, save(marked(marker, map(separator.join, rows))))[0] == rows


@settings(max_examples=40)
@given(lists_of(tokens, clues), st.sampled_from(["{}\n{}\n", "Term: {}\nSense: {}", "{} ({})"]))
def test_a_clue_below_its_word_or_in_brackets(readings, rows, form):
    assert readings("\n".join(form.format(*row) for row in rows))[0] == rows


@settings(max_examples=150)
@given(
    lists_of(words, st.builds("{}{}{}".format, clues, st.sampled_from([" ", ", ", '; "']), tokens)),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["wc", "Wc", "cW", "nWc", "nwc", "Wlc", "wlc"]),
    savers(),
)
def test_whatever_a_spreadsheet_exports(read, rows, delimiter, quoting, columns, save):
    """A capital W asks for a header."""
    names = {"w": "Words", "c": "Hint", "n": "No.", "l": "Level"}
    cells = [{"w": x, "c": y, "n": k, "l": "easy"} for k, (x, y) in zip(count(1), rows)]
    table = [[row[x] for x in columns.lower()] for row in [names] * ("W" in columns) + cells]
    csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(table)
    assert read(read_words, save(file.getvalue().splitlines()), "f.csv")[0] == rows


@settings(max_examples=30)
@given(lists_of(words, clues), st.booleans(), st.booleans())
def test_workbooks_and_flashcards(read, workbook, rows, has_header, has_guid):
    sheet = [["word", "clue"]] * has_header + rows
    assert read(read_words, workbook(Words=sheet), "f.xlsx")[0] == rows
    cards = [f"{'x;1?' * has_guid}{chr(9) * has_guid}<b>{x}</b>\t{y}<br>" for x, y in rows]
    top = ["#separator:Tab", "#html:true"] + ["#guid column:1"] * has_guid
    assert read(read_words, "\n".join(top + cards)) == (rows, "")


@settings(max_examples=60)
@given(lists_of(words, st.integers(0, 100), st.sampled_from(["", ";a remark"])), cases, savers())
def test_scored_lists(read, rows, case, save):
    found, _ = read(read_words, save(f"{case(x)};{score}{remark}" for x, score, remark in rows))
    assert found == [Word(case(text)) for text, _, _ in rows]
    assert found.scores == [score for _, score, _ in rows]


@pytest.mark.parametrize("scored", [False, True])
def test_a_long_list_keeps_its_odd_lines_in_place(read, scored):
    texts = ["".join(chr(97 + int(x)) for x in str(k)) for k in range(1000, 1600)]
    texts[300:302] = ["Boeing 747", "E.T."]
    lines = [f"{text};{k % 90}" if scored else text for k, text in enumerate(texts)]
    lines[400:400] = ["", "# rare ones"]
    found, notes = read(read_words, "\n".join(lines))
    assert found == list(map(Word, texts))
    assert found.scores == ([k % 90 for k in range(600)] if scored else None)
    assert notes[1:].startswith("f.txt, line 402: skipped '# rare ones'")


def test_a_long_plain_list_keeps_lines_that_read_like_titles(read):
    texts = [*["owl"] * 300, "Unit 5", "emu"]
    assert read(read_words, "\n".join(texts))[0] == list(map(Word, texts))


def test_a_long_list_of_all_words_is_cut_to_its_end(read):
    words, _ = read(read_words, "owl\n" * 300 + "emu, yak", word_column="all")
    assert words[-2:] == [Word("emu"), Word("yak")]


SPELLINGS = ["accident", "believe", "calendar", "disappear", "island"]


@pytest.mark.parametrize("marker", ["none", "number", "bullet"])
@pytest.mark.parametrize("clue", [None, "what it means"])
@pytest.mark.parametrize(
    "handout",
    [
        "Year 4 – Autumn 2, Week 3\nName: ____\n\nPlease learn these for Friday’s test!\n\n{}",
        "Week 3 Spellings\nPlease learn these for Friday.\n{}",
        "Monday, 5 October\n\n{}",
        "Spellings, Week 3\n\n{}\n\nThe test will be on Friday.",
    ],
)
def test_what_a_handout_says_around_its_words_can_be_skipped(readings, handout, clue, marker):
    lines = marked(marker, [f"{x} - {clue}" if clue else x for x in SPELLINGS])
    assert [Word(x, clue) for x in SPELLINGS] in readings(handout.format("\n".join(lines)))


@pytest.mark.parametrize(
    "texts",
    [
        ["Better late than never.", "Time flies", "Look before you leap.", "Waste not", "Aim high"],
        ["Apollo 11", "Gemini 4", "Vostok", "Soyuz", "Skylab", "Voyager 2"],
        ["Up", "Jaws", "Alien", "Rocky", "Mamma Mia Here We Go!"],
    ],
)
def test_entries_that_look_like_remarks_are_kept(read, texts):
    assert read(read_words, "\n".join(texts))[0] == list(map(Word, texts))
