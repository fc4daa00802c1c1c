from dataclasses import replace

import pytest

import wordlace
from tests.puzzles.fill.scored import Scored, words_of
from wordlace import Alphabet, Entry
from wordlace.puzzles.review import flaws, review


@pytest.mark.parametrize(
    ("given", "kin", "other"), [("TRAY", "trays", "plate"), ("DEEP", "deeply", "wholly")]
)
def test_a_fill_gives_up_points_to_keep_a_root_from_coming_twice(given, kin, other):
    pattern = "\n".join(row.ljust(6, "#") for row in (given, "", "." * len(kin)))
    assert words_of(wordlace.fill(pattern, Scored({kin: 90, other: 10})).solve()) == [
        given,
        other.upper(),
    ]


def test_each_flaw_comes_with_its_entries():
    clues = {"tray": "Ice-cream holder", "trays": " ", "ice cream": "Ice cream", "one": "A tray's"}
    clues["xqz"] = "One betrayal"
    entries = [Entry(x, Alphabet().spell(x), (), clue) for x, clue in clues.items()]
    found = flaws(entries, Alphabet(), lambda letters: None if "Q" in letters else 50)
    assert [(flaw.kind, *(x.text for x in flaw.entries)) for flaw in found] == [
        ("unlisted", "xqz"),
        ("repeat", "tray", "trays"),
        ("no clue", "trays"),
        ("giveaway", "tray", "ice cream"),
        ("giveaway", "ice cream"),
        ("giveaway", "one", "tray"),
    ]


def test_too_many_blocks_are_remarked_on():
    rows = ["".join("#" if 3 in (r % 4, c % 4) else "A" for c in range(15)) for r in range(15)]
    puzzle = replace(wordlace.fill(rows, ["x"]).solve(), kind="crossword")
    assert review(puzzle).excesses == [
        "There are 81 blocks, and editors seldom take more than 44.",
        "There are 96 three-letter words, and editors seldom take more than 24.",
    ]


def test_check_reports_on_a_crossword(cli, tmp_path):
    puzzle = wordlace.crossword(pattern="#CATS\nHORSE\nABCDE\nFGHIJ\nCATX#", suggest_clues=False)
    clued = [replace(x, clue=None if x.word == "HORSE" else "No cats") for x in puzzle.entries[:2]]
    clued += [replace(x, clue="Letters") for x in puzzle.entries[2:]]
    wordlace.save(replace(puzzle, entries=tuple(clued)), tmp_path / "p.json")
    files = {"w.txt": "CATS;60\nHORSE;40\n"}
    status, out, _ = cli("check", str(tmp_path / "p.json"), "--words", "w.txt", files=files)
    report = dict(line.strip().split(": ") for line in out.splitlines()[1:])
    assert status == 0 and report.pop("Not in the word list").startswith("ABCDE, FGHIJ")
    assert "HORSE" in report.pop("Missing clues")
    assert report == {
        "Words": "10",
        "Blocks": "2",
        "Three-letter words": "0",
        "Mean length": "4.60",
        "Weakest entries": "HORSE (40), CATS (60)",
        "Repeats": "none",
        "Answers in clues": "CATS is in its own clue.",
    }
