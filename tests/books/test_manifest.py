"""A manifest's keys, its files, and the grids that follow from it."""

import base64
import json
import random
from pathlib import Path

import pytest

import wordlace
from wordlace import InputError, Note, WordlaceError
from wordlace.books.making import make_book
from wordlace.books.manifest import parse_manifest

pytestmark = pytest.mark.filterwarnings("ignore:This book has")

PETS = {"title": "Pets", "words": ["cat", "hamster", "parrot"]}
FARM = {"title": "Farm", "words": ["goat", "horse", "sheep"], "size": 9}
SEA = {"kind": "crisscross", "words": [["crab", "Sidler"], ["shark", "Finned"]]}


def puzzles_of(*entries, **keys):
    return make_book(parse_manifest({"seed": 7, "puzzles": list(entries), **keys})).puzzles


def test_a_grid_depends_only_on_its_own_entry_and_the_seed():
    pets, farm, sea = puzzles_of(PETS, FARM, SEA)
    assert puzzles_of(SEA, PETS) == [sea, pets]
    assert puzzles_of(FARM | {"size": 11}, FARM | {"title": "Barn"}, PETS)[1].grid == farm.grid
    assert puzzles_of(PETS, seed=8)[0].grid != pets.grid
    assert puzzles_of(PETS | {"seed": 3}) == [wordlace.wordsearch(**PETS, seed=3)]


def test_removing_a_list_leaves_the_other_pages_as_they_were(cli):
    files = {f"{x}.txt": f"{x}\n{x}fish\nzebra" for x in ("cat", "dog", "star")}
    cli("book", *files, "--seed=1", "-o", "all.json", files=files)
    cli("book", "star.txt", "cat.txt", "--seed=1", "-o", "two.json")
    three, two = (json.loads(Path(x).read_text())["puzzles"] for x in ("all.json", "two.json"))
    assert two == [three[2], three[0]]


@pytest.mark.filterwarnings("error:.*repeats")
@pytest.mark.parametrize("defaults", [{}, {"seed": 3}, {"kind": "crisscross"}])
def test_entries_with_the_same_words_get_grids_of_their_own(defaults):
    first, *others = puzzles_of(PETS, PETS, PETS, defaults=defaults)
    assert len({x.grid for x in [first, *others]}) == 3
    assert [first] == puzzles_of(PETS, defaults=defaults)
    assert puzzles_of(PETS, {"puzzle": first}, defaults=defaults)[0].grid != first.grid


def test_a_grid_that_is_asked_for_twice_gets_a_note():
    with pytest.warns(Note, match="Puzzle 2: this repeats another grid"):
        puzzles_of(PETS | {"seed": 1}, PETS | {"seed": 1})


def test_a_default_reaches_the_kinds_that_have_it():
    pets, sea = puzzles_of(PETS, SEA, defaults={"size": 12})
    assert pets.grid.width == 12 and sea.kind == "crisscross"


@pytest.mark.filterwarnings("ignore:The built-in clues")
@pytest.mark.parametrize("default", ["topic", "passage"])
def test_a_puzzles_own_words_displace_those_of_the_defaults(default):
    sources = {"topic": "birds", "passage": Path(__file__).parents[2] / "examples" / "bees.txt"}
    own = [PETS, *({key: value} for key, value in sources.items())]
    *puzzles, bare = puzzles_of(*own, {}, defaults={default: sources[default]})
    assert [x.title for x in puzzles] == [x.title for x in puzzles_of(*own)]
    assert bare.title == puzzles_of({default: sources[default]})[0].title


def test_flags_build_the_same_book_as_a_manifest_and_override_one(cli):
    toml = 'title = "Z"\nseed = 2\npaper = "6x9"\n[defaults]\nsize = 9\n[[puzzles]]\nlist = "a.txt"'
    Path("in").mkdir()
    files = {"in/a.txt": "cat\nparrot", "in/b.toml": toml}
    flags = ["--title=Z", "--seed=2", "--size=9"]
    for name, more in ("6x9", []), ("letter", ["--paper=letter"]):
        assert cli("book", "in/b.toml", "-o", "m.pdf", *more, files=files).status == 0
        cli("book", "in/a.txt", *flags, "--paper", name, "-o", "f.pdf")
        assert Path("m.pdf").read_bytes() == Path("f.pdf").read_bytes()


def test_every_bad_key_is_named_with_its_line_and_the_nearest(cli):
    toml = '''titel = "Z"
subtitle = """
size = 3
"""
[[puzzles]]
words = ["cat"]
size = 5
[[puzzles]]
words = ["dog"]
sise = 5
lowercase = "yes"
subtitle = "Me"
[[puzzles]]
words = ["dog"]
max_size = 5
[[frnt]]
'''
    run = cli("book", "b.toml", "-o", "b.pdf", files={"b.toml": toml})
    assert run.status == 2 and run.err.splitlines() == [
        "b.toml, line 1: there is no key 'titel'. The nearest is title.",
        "b.toml, line 16: there is no key 'frnt'. The nearest is front.",
        "b.toml, line 10: there is no key 'sise'. The nearest is size.",
        "b.toml, line 11: lowercase must be true or false, not 'yes'.",
        "b.toml, line 12: subtitle is a key of the book. Put it above the first [heading].",
        "b.toml, line 15: max_size is not an option of a wordsearch.",
    ]


@pytest.mark.parametrize(
    ("toml", "status", "said"),
    [
        ("title = Birds", 2, "b.toml, line 1: this is not TOML"),
        ('[[puzzles]]\nlist = "lists\\birds\\a.txt"', 2, "write / in place of"),
        ("title = “Birds”", 2, "in straight quotes"),
        ("title: Birds", 2, "Put = after a key"),
        ("large print = true", 2, "Join the words of a key with _"),
        ("contents = Yes  # please", 2, "Write true or false"),
        ('copyright = "Mine.\nAll mine."', 2, 'several lines goes between """'),
        ('title = "The "Best" Birds"', 2, "has quotes inside"),
        ("[front matter]", 2, "A heading is one word"),
        ('[[puzzles]]\nlist = "a"\nlist = "b"\n', 2, "head each puzzle with [[puzzles]]"),
        ('title = "My puzzles"\n[[puzzle]]', 2, "line 2: there is no key 'puzzle'. The nearest"),
        ('[[puzzles]]\nwords = ["owl"]\nper_list = 6000\n' * 2, 2, "10,000 puzzles at most"),
        ("version = 2", 2, "Upgrade wordlace"),
        ('[[puzzles]]\ntitle = "A"', 2, "line 2: this puzzle has no words"),
        ('[[puzzles]]\nwords = ["hippopotamus"]\nsize = 9', 1, "Use size = 12,"),
        ('[[puzzles]]\nlist = "x.txt"\n[[puzzles]]\nwords = [1]', 2, "Puzzle 2: 1 is not a word"),
    ],
)
def test_faults(cli, toml, status, said):
    run = cli("book", "b.toml", "-o", "b.pdf", files={"b.toml": toml})
    assert run.status == status and said in run.err


def test_columns_of_a_spreadsheet_set_each_puzzles_options(cli):
    sheet = (
        "theme,word,Fun fact,Shape,Kind,size\nSea,crab,Crabs moult.,circle,Word search,11\n"
        "Sea,shark,,,,\nSea,whale,,,,\nSky,star,Stars twinkle.,,fill-in,\nSky,rain,,,,\nSky,air,,,,"
    )
    assert cli("book", "s.csv", "-o", "b.json", files={"s.csv": sheet}).status == 0
    sea, sky = make_book(parse_manifest(json.loads(Path("b.json").read_text()))).puzzles
    assert (sea.grid.width, sea.grid[0, 0], sky.kind) == (11, None, "fill-in")
    assert not any(entry.clue for entry in sea.entries)


@pytest.mark.parametrize(
    ("heading", "cell", "misfit"),
    [
        ("seed", "12345678901234567890", None),
        ("timeout", "30.5", None),
        ("seed", "-3", "seed must be a whole number from 0 up, not -3."),
        ("timeout", "0", "timeout must be a number above 0, not 0"),
    ],
)
def test_a_number_in_a_column_is_taken_or_its_misfit_is_noted(cli, heading, cell, misfit):
    sheet = f"theme,word,{heading}\nSea,crab,{cell}\nSea,eel,\nSky,star,\nSky,rain,"
    run = cli("book", "s.csv", "-o", "b.json", files={"s.csv": sheet})
    assert run.status == 0
    assert misfit in run.err if misfit else "skipped" not in run.err


def test_a_saved_manifest_needs_no_other_file_and_prints_the_same(shell):
    flags = "--cover {0}-cover.pdf -o {0}.pdf"
    shell(f"wordlace book examples/book/nature.toml {flags.format('a')}")
    shell("wordlace book examples/book/nature.toml -o saved.json; rm -r examples")
    assert shell(f"wordlace book saved.json {flags.format('b')}").status == 0
    for name in ".pdf", "-cover.pdf":
        assert Path(f"a{name}").read_bytes() == Path(f"b{name}").read_bytes()


@pytest.mark.parametrize(
    "keys",
    [
        {"puzzles": [{"list": "a.txt"}]},
        {"puzzles": [{"file": "a.txt"}]},
        {"puzzles": [PETS | {"mask": "a.txt"}]},
        {"puzzles": [PETS | {"avoid": "a.txt"}]},
        {"puzzles": [PETS | {"avoid": ["a.txt", {"name": "b", "base64": ""}]}]},
        {"font": "a.txt"},
        {"defaults": {"font": "a.txt"}},
        {"cover": {"picture": "a.txt"}},
        {"front": [{"file": "a.txt"}]},
    ],
)
def test_with_no_folder_no_path_is_opened(keys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("cat")
    with pytest.raises(InputError, match=r"'a\.txt' names a file"):
        make_book(parse_manifest({"puzzles": [PETS]} | keys))


def test_a_file_may_be_inside_the_manifest():
    file = {"name": "farm_animals.csv", "base64": base64.b64encode(b"word\ngoat\nhen").decode()}
    [puzzle] = puzzles_of({"list": file})
    assert (puzzle.title, len(puzzle.entries)) == ("Farm animals", 2)


def test_a_false_key_is_refused_from_python_too(tmp_path):
    true = wordlace.wordsearch(["cat"], seed=1)
    false = wordlace.Puzzle(kind="wordsearch", grid=wordlace.Grid(["ABC"]), entries=true.entries)
    with pytest.raises(wordlace.CheckFailed, match="Puzzle 2: CAT"):
        wordlace.book([true, false], tmp_path / "b.pdf")
    with pytest.raises(InputError, match="key is false"):
        wordlace.save(false, tmp_path / "p.pdf")


ODD = [
    None,
    True,
    -1,
    0,
    3,
    1.5,
    "",
    "x",
    "6x9",
    "heart",
    "a\nb",
    [],
    [[]],
    ["a"],
    [1],
    {},
    {"a": 1},
]


@pytest.mark.filterwarnings("ignore::wordlace.Note")
def test_any_document_gives_a_book_or_a_clear_error():
    from wordlace.books import schema

    choose, made = random.Random(1).choice, 0
    for _ in range(500):
        entry, tables = dict(choose([PETS, SEA])), {"defaults": {}, "cover": {}, "front": [{}]}
        document = {"seed": 1, "puzzles": [entry], **tables}
        table, keys = choose(
            [
                (document, schema.BOOK_KEYS),
                (entry, schema.puzzle_keys()),
                (entry, schema.puzzle_keys()),
                (tables["defaults"], schema.default_keys()),
                (tables["cover"], schema.COVER_KEYS),
                (tables["front"][0], schema.MATTER_KEYS),
            ]
        )
        table[choose([key for key in keys if key != "timeout"])] = choose(ODD)
        try:
            book = make_book(parse_manifest(document))
            json.dumps(book.saved()), book.cover()
            made += 1
        except WordlaceError as error:
            assert str(error)
    assert 50 < made < 450


def test_a_fact_is_a_caption_however_short_its_list(cli):
    sheet = "theme,word,fun fact\nSea,crab,Crabs moult.\nSea,eel,\nSky,owl,Owls hoot.\nSky,wren,\n"
    cli("book", "lists.csv", "-o", "book.json", files={"lists.csv": sheet})
    puzzles = json.loads(Path("book.json").read_bytes())["puzzles"]
    assert [puzzle["caption"] for puzzle in puzzles] == ["Crabs moult.", "Owls hoot."]
