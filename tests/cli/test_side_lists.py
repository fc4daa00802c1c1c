"""Every list that a command reads takes the fixes that its errors offer."""

import re

import pytest

FILES = {
    "main.txt": "lion\ntiger\nzebra",
    "grid.txt": "...",
    "side.txt": "cat, dog\nemu\nowl\nyak\nelk",
    "prose.txt": "The sun warms the sea, and some of it rises as vapour. High up, it cools again.",
}


@pytest.mark.parametrize(
    "command",
    [
        "wordsearch main.txt --avoid side.txt --seed 1",
        "fill grid.txt --words main.txt --words three.txt --avoid side.txt --seed 1",
        "crossword --pattern grid.txt --words side.txt --seed 1",
        "render saved.json --clue-list side.txt",
        "check saved.json --words side.txt",
    ],
)
def test_a_second_list_takes_its_fixes(cli, command):
    cli("crisscross", "main.txt", "-o", "saved.json", files=FILES | {"three.txt": "ant"})
    _, _, asked = cli(*command.split())
    fixes = re.findall(r"use (--[\w-]+-layout) (\S+)\.", asked)
    assert len(fixes) == 2, asked
    for fix in fixes:
        _, _, said = cli(*command.split(), *fix)
        assert "two ways" not in said
        assert "-layout" not in said


def test_its_notes_offer_its_own_flag(cli):
    files = FILES | {"side.txt": "Week 2\ncat\nhat"}
    said = cli("wordsearch", "main.txt", "--avoid", "side.txt", files=files).err
    assert "use --avoid-layout odd-lines=skip." in said


@pytest.mark.parametrize("key", ["avoid", "clue_list"])
def test_a_manifest_offers_it_no_key_of_the_main_list(cli, key):
    book = f'[[puzzles]]\nkind = "crossword"\npattern = "grid.txt"\n{key} = "side.txt"'
    said = cli("book", "b.toml", "-o", "b.json", files=FILES | {"b.toml": book}).err
    assert "under the header word,clue" in said
    assert "separator" not in said


def test_its_layout_leaves_the_main_list_alone(cli):
    files = FILES | {"main.txt": "lion - a big cat\ntiger - a striped cat"}
    command = "wordsearch main.txt --avoid side.txt --avoid-layout word-column=all --json"
    status, printed, _ = cli(*command.split(), files=files)
    assert status == 0
    assert '"clue": "a big cat"' in printed


@pytest.mark.parametrize(
    ("command", "has_it"),
    [("wordsearch", True), ("codeword", False), ("fill grid.txt --words", False)],
)
def test_only_a_command_that_takes_a_passage_offers_one(cli, command, has_it):
    _, _, said = cli(*command.split(), "prose.txt", files=FILES)
    assert "prose" in said
    assert ("--passage" in said) == has_it
