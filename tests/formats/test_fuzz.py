"""Whatever is in a file, a reader gives a sound result or one line of explanation."""

import random
from collections import Counter

import pytest

from wordlace import Alphabet, InputError, find, read_grid, read_words
from wordlace.formats.word_lists import read_word_lists

PIECES = [
    *"AbC123 \t,;|\"'#.-+=:()/•│─é\u0301ß日\xa0\u200b\u200d\ufeff\0\x1b\r²٣",
    *["\n", "\n", "\n\n", "  ", "Qu", "ij", "कि", "word", "clue", "theme", "1. ", "```", "sep="],
    *["Week 2", "#html:true\n", "<b>", ";50", " - ", "Name: ____", "IV. ", "o\t"],
]
SAMPLES = [
    "Title\n\nA B C\nD E F\nG H I\n",
    "  1 2 3\n1 A B C\n2 D E F\n3 G H I\n",
    ",1,2,3\n1,A,B,C\n2,D,E,F\n3,G,H,I\n",
    "+---+---+\n| A | B |\n+---+---+\n| C | D |\n+---+---+\n",
    "  A\nB C D\n  E\n",
    'Week 3\n\nword,clue,theme\nlion,"A, b",x\nowl,c,y\n',
    "Zoo\n1. lion\n2. owl - bird\n3. emu (3)\n",
    "",
]
ALPHABETS = [Alphabet(), Alphabet("nl", match_case=True), Alphabet("tr", strip_accents=True)]


def damaged(original, pieces, draw, most_edits=8):
    for _ in range(draw.randint(1, most_edits)):
        at = draw.randint(0, len(original))
        cut = draw.choice([0, 0, 1, 1, 5, 100])
        original = original[:at] + draw.choice(pieces) + original[at + cut :]
    return original


def check_readers(read, content, name, draw):
    """Returns the readers that gave a result."""
    accepting = []
    grid_options = {"alphabet": draw.choice(ALPHABETS), "raw": draw.random() < 0.1}
    for reader, options in (read_grid, grid_options), (read_words, {}), (read_word_lists, {}):
        try:
            result, notes = read(reader, content, name, **options)
        except InputError as error:
            assert name in str(error) and str(error).isprintable(), content
            continue
        accepting.append(reader)
        assert notes.isprintable(), content
        if reader is read_grid:
            letter = next(letter for _, letter in result.items())
            case = {"ignore_case": not grid_options["alphabet"].match_case}
            assert not letter.isalpha() or find(result, letter, **case).count(), content
        elif reader is read_words:
            assert result and all(word.text == word.text.strip() != "" for word in result), content
    return accepting


def check_each_accepted_some(accepted, count):
    for reader in read_grid, read_words, read_word_lists:
        assert count / 20 < accepted[reader] < count, accepted


@pytest.mark.parametrize("name", ["f.txt", "f.csv"])
def test_damaged_text(read, name, count=400):
    draw, accepted = random.Random(name), Counter()
    for _ in range(count):
        content = damaged(draw.choice(SAMPLES), PIECES, draw)
        accepted.update(check_readers(read, content, name, draw))
    check_each_accepted_some(accepted, count)


def test_damaged_bytes(read, workbook, count=300):
    draw, accepted = random.Random(1), Counter()
    originals = [SAMPLES[0].encode("utf-16"), SAMPLES[5].encode(), workbook(S=["AB", "CD"])]
    every_byte = [bytes([byte]) for byte in range(256)]
    for _ in range(count):
        content = damaged(draw.choice(originals), every_byte, draw)
        accepted.update(check_readers(read, content, "f.xlsx", draw))
    check_each_accepted_some(accepted, count)
