"""The typesetter's classes of characters, against Unicode's properties as `regex` has them."""

import sys
import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from wordlace.core.rich_text import from_html, to_html
from wordlace.render.typesetter import Typesetter, _unbreakable_runs, curled, needs_shaping

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
DASHED = rf"[^ {UNSPACED}]{{2,}}?[-–—/](?=\p{{L}}{{2}})"
WORD = rf"[{UNSPACED}][\p{{M}}\p{{Pe}}\p{{Po}}ー]*|{DASHED}|[^ {UNSPACED}]+"
SHAPED = regex.compile(
    rf"[^\p{{Latin}}\p{{Greek}}\p{{Cyrillic}}\p{{Common}}{UNSPACED}가-힣]|[\p{{M}}\p{{Cf}}\p{{DI}}]"
    r"|[\p{Regional_Indicator}\p{Emoji_Modifier}]"
)
PIECES = [*" -–—/(),.!+_3aéж漢あカー〇。」「\u0301", "well", " (3,4)"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_lines_break_between_words_after_dashes_and_between_ideographs(text):
    assert list(_unbreakable_runs(text)) == regex.findall(rf" *(?:{WORD})(?: \([-,0-9]+\)$)?", text)


def test_just_the_characters_that_join_stack_or_hide_are_shaped():
    every = map(chr, range(sys.maxunicode + 1))
    known = (x for x in every if unicodedata.category(x) not in ("Cn", "Co"))
    assert [x for x in known if needs_shaping(f"a{x}") != bool(SHAPED.match(x))] == []


def test_each_stretch_of_a_line_is_measured_in_its_own_weight():
    typesetter, rest = Typesetter(), " and a good many plain words"
    room = typesetter.width("Bold", True) + typesetter.width(rest)
    text = from_html(f" <b>Bold</b>{rest} <i>come</i> after ")
    assert [*map(to_html, typesetter.wrap(text, room))] == [
        f"<b>Bold</b>{rest}",
        "<i>come</i> after",
    ]
    assert typesetter.wrap(text, room - 0.01)[1] == "words come after"


@pytest.mark.parametrize(
    "text",
    [
        "“Do as ___, not as I do”",
        "Bakers’ spot, or ___’s",
        "“‘Hi,’ she said” (“twice”)",
        "’Tis rock ’n’ roll of the ’90s",
        "“’Twas—” and ‘then’",
        "“Apollo 13” star",
        'A 12" ruler',
        "About 5'10",
    ],
)
def test_straight_quotes_curl_the_right_way(text):
    assert curled(text.translate(str.maketrans("‘’“”", "''\"\""))) == text
