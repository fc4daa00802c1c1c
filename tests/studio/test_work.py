"""The jobs give what the library gives."""

import base64
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pytest

import wordlace
from tests.studio.serving import ENTRY, WORDS, said, upload
from wordlace.books.schema import kind_keys
from wordlace.formats.puzzle_file import puzzle_in
from wordlace.puzzles.builders import BUILDERS
from wordlace.render.style import Style
from wordlace.studio import limits
from wordlace.studio.work import crosswords

CODEWORD = Path(__file__).parents[1] / "promises/saved/puzzles/codeword.json"
CORNER = [["C", "A", ""], [None, None, ""], [None, None, ""]]
SCORED = upload("mine.txt", "cat;50\ncap;70\ncab;90\ntin;50\npen;60\npin;40\n")
ACROSS = [[0, 0], [0, 1], [0, 2]]


def test_every_kind_has_a_form_of_all_its_options(client):
    kinds = client.result("catalogue")["kinds"]
    forms = {kind["name"]: [x["name"] for x in kind["settings"]] for kind in kinds}
    assert forms == {name: list(kind_keys(name)) for name in BUILDERS}
    assert all(kind["promise"] for kind in kinds)


def test_the_library_takes_every_value_that_a_menu_offers(client):
    offered = client.result("catalogue")
    for paper in offered["papers"]:
        assert Style(paper=paper).page.width > 0
    for size in offered["crossword_size"]["choices"]:
        assert BUILDERS["crossword"]().options(size=size).size
    directions = ",".join(offered["directions"])
    assert len(client.result("build", entry=ENTRY | {"directions": directions})["directions"]) == 8


def test_a_puzzle_and_its_file_are_the_librarys_own(client):
    puzzle = wordlace.wordsearch(WORDS, seed=3, level="easy")
    assert puzzle_in(client.result("build", entry=ENTRY | {"level": "easy"})) == puzzle
    style = {"paper": "a5", "dpi": 300}
    reply = client.reply("export", entry=ENTRY | {"level": "easy"}, style=style, suffix=".pdf")
    assert base64.b64decode(reply["result"]["base64"]) == wordlace.to_bytes(
        puzzle, "pdf", paper="a5"
    )
    assert reply["notes"] == []


@pytest.mark.parametrize(
    "asked",
    [
        {"entry": ENTRY, "style": {"per_page": 2}, "pupils": {"text": "Ann\nBo\nCy"}},
        {"entry": {"puzzle": json.loads(CODEWORD.read_text("utf-8"))}, "style": {}},
    ],
)
def test_the_preview_has_the_pages_of_the_pdf(client, asked):
    file = client.result("export", **asked, suffix=".pdf")
    with pdfplumber.open(io.BytesIO(base64.b64decode(file["base64"]))) as pdf:
        printed = [(page.width, "".join(x["text"] for x in page.chars)) for page in pdf.pages]
    drawn = client.result("draw", **asked, show="all")["pages"]
    texts = ["".join(ElementTree.fromstring(x["svg"]).itertext()) for x in drawn]
    assert [x["width"] for x in drawn] == [width for width, _ in printed]
    for text, (_, letters) in zip(texts, printed, strict=True):
        assert "".join(text.split()).endswith("".join(letters.split()))


def test_a_class_set_of_crosswords_is_previewed_in_the_look_of_its_pdf(client):
    asked = {"entry": {"kind": "crossword", "pattern": "BAT\nORE\nWED"}, "pupils": {"text": "Ann"}}
    for job, more in ("export", {"suffix": ".pdf"}), ("draw", {"show": "all"}):
        usual = client.result(job, **asked, **more, style={})
        assert usual == client.result(job, **asked, **more, style={"look": "classroom"})


def test_a_puzzle_that_was_tampered_with_is_not_called_proved(client):
    puzzle = client.result("build", entry=ENTRY)
    assert client.result("draw", entry={"puzzle": puzzle}, style={}, show="puzzle")["proved"]
    puzzle["grid"].append([*"OTTER".ljust(len(puzzle["grid"][0]), "X")])
    reply = client.reply("draw", entry={"puzzle": puzzle}, style={}, show="puzzle")
    assert not reply["result"]["proved"] and "fails its check" in said(reply["notes"])
    for job, more in ("draw", {"show": "all"}), ("export", {"suffix": ".pdf"}):
        assert "fails its check" in client.refusal(job, entry={"puzzle": puzzle}, style={}, **more)


@pytest.mark.parametrize(
    ("text", "layout", "words", "places"),
    [
        ("owl\nwren", {}, ["owl", "wren"], [0, 1]),
        ("Word\tClue\nowl\tHoots", {}, ["owl"], [None, 0]),
        ("a\towl\nb\ttit", {"word_column": "2"}, ["owl", "tit"], [0, 1]),
        ("owl, wren, tit", {}, ["owl", "wren", "tit"], None),
        ("theme,word\nBirds,owl\nFish,cod", {"list_name": "Fish"}, ["cod"], None),
    ],
)
def test_a_table_is_given_only_if_each_word_has_its_own_row(client, text, layout, words, places):
    reading = client.result("read", given={"text": text}, layout=layout)
    assert [word for word, _ in reading["words"]] == words
    assert (reading["table"] and [row["word"] for row in reading["table"]["rows"]]) == places


def test_a_typed_manifest_opens_with_the_grids_that_the_command_makes(client, cli):
    text = f'seed = 5\n[defaults]\nlevel = "easy"\n[[puzzles]]\nwords = {json.dumps(WORDS)}\n'
    assert cli("book", "b.toml", "-o", "b.json", files={"b.toml": text}).status == 0
    opened = client.result("reopen", file=upload("b.toml", text))
    assert opened == json.loads(Path("b.json").read_text())


def test_a_book_stored_with_no_keys_to_a_page_opens(client):
    text = f"key = false\nkeys_per_page = 0\n[[puzzles]]\nwords = {json.dumps(WORDS)}\n"
    assert len(client.result("reopen", file=upload("b.toml", text))["puzzles"]) == 1


def test_a_project_from_a_newer_version_is_refused(client):
    newer = json.dumps({"format": "wordlace-book", "version": 2, "studio": {}})
    assert "Upgrade wordlace" in client.refusal("reopen", file=upload("a.json", newer))


def test_candidates_are_best_first_and_spare_the_crossings(client):
    sketch = {"grid": CORNER, "scored": {"digest": client.result("index", file=SCORED)["digest"]}}
    survey = client.result("survey", sketch=sketch, slot=ACROSS)
    assert [(x["text"], x["score"]) for x in survey["candidates"]] == [("cap", 70), ("cat", 50)]
    assert survey["cells"][0] == {"cell": [0, 2], "letters": ["P", "T"]}
    banned = client.result("survey", sketch=sketch | {"avoid": ["PEN", "PIN"]}, slot=ACROSS)
    assert [x["text"] for x in banned["candidates"]] == ["cat"]


def test_a_complete_slot_is_offered_replacements(client):
    sketch = {"grid": [["C", "A", "T"], *CORNER[1:]], "scored": {"digest": "", "file": SCORED}}
    survey = client.result("survey", sketch=sketch, slot=ACROSS)
    assert ([x["text"] for x in survey["candidates"]], survey["slots"][0]["score"]) == (["cap"], 50)


def test_scored_lists_are_remembered_within_a_limit_and_then_asked_for(client, monkeypatch):
    monkeypatch.setattr(limits, "MOST_SCORED_WORDS", 7)
    digest = client.result("index", file=SCORED)["digest"]
    client.result("index", file=upload("other.txt", "owl;50\ntit;50\n"))
    assert sum(map(len, crosswords._recent.values())) == 2
    sketch = {"grid": CORNER, "scored": {"digest": digest}}
    assert client.reply("survey", sketch=sketch)["error"]["kind"] == "Forgotten"


def test_a_repeated_word_is_a_flaw_of_any_grid(client):
    wordings = [{"cells": [[0, c], [0, c + 1]], "text": "ox", "clue": "Beast"} for c in (0, 3)]
    review = client.result("review", sketch={"grid": [[*"OX", None, *"ox"]]}, wordings=wordings)
    assert "OX is used 2 times." in [flaw["text"] for flaw in review["flaws"]]
