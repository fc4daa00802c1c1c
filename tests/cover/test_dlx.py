import copy
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cover.models import specs
from wordlace import InputError, Note, Run
from wordlace.core.files import Source
from wordlace.cover import Problem, dlx, read_dlx, write_dlx
from wordlace.cover.counting import fingerprint


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "p.dlx").write_bytes(text.encode(encoding))
        return read_dlx(tmp_path / "p.dlx")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_whole_format(read, encoding):
    text = "| top\r\n\r\n2|é 0:1|b | wall\r\n // note\r\né wall:red\r\n\té b wall:red\r\né wall"
    [solution] = read(text, encoding).solutions()
    assert solution == [(5, ("é", "wall:red")), (6, ("é", "b", "wall:red"))]
    assert str(solution[1]) == "é b wall:red"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("| only a comment\n", "is empty"),
        ("a\n\nz\n", "line 3: unknown item 'z'"),
        ("a\na a\n", "line 2: item 'a' appears twice"),
        ("a | x\na x:1 x:2\n", "line 2: item 'x' appears twice"),
        ("a | x\na x x:2\n", "line 2: item 'x' appears twice"),
        ("a\na:red\n", "line 2: item 'a' is primary"),
        ("a | x\na x:\n", "line 2: item 'x' has a colon but no color"),
        ("\n3:2|a\n", "line 2: item 'a' has its bounds the wrong way round"),
        ("a a\n", "line 1: item 'a' is listed twice"),
        ("a | a\n", "line 1: item 'a' is listed twice"),
        ("a\na |cheap\n", "line 2: '|cheap' is not a cost"),
        ("a\na |1.5\n", "line 2: '|1.5' is not a cost"),
        ("a\na | 3\n", "line 2: '|' is not a cost"),
        ("a b|x\n", "line 1: 'b|x' is not an item"),
        ("a | 2|x\n", "line 1: '2|x' cannot be a secondary item"),
    ],
)
def test_errors_give_the_line_and_the_item(read, text, message):
    with pytest.raises(InputError) as error:
        read(text)
    assert message in str(error.value)


def test_an_option_with_no_primary_item_is_dropped(read):
    with pytest.warns(Note, match="line 3"):
        assert read("a | x\na\nx\n").count() == 1


def test_a_declared_item_never_starts_a_comment(read):
    text = "// items\na //b | //x\n//b\n//x:red a\n//c a\n// a\n"
    assert [option.line for option in read(text).solve()] == [3, 4]
    with pytest.raises(InputError, match="line 1: this could be the items or a comment"):
        read("//a b\n//a\nb\n")


def test_costs_add_up_and_are_written_back(read, tmp_path):
    problem = read("|3 items\na b c\na |2 b |5\nc\n|7 no option\nb c |-8\n")
    assert problem.solve() == [(3, ("a", "b")), (4, ("c",))]
    write_dlx(problem, tmp_path / "again.dlx")
    assert (tmp_path / "again.dlx").read_text() == "a b c\na b |7\nc\nb c |-8\n"
    with pytest.raises(InputError, match=r"line 2: this could be an option.*cost last"):
        read("a b\n|5 a b\n")
    assert read("a b\n| 5 a b\na b |5\n").count() == 1


@given(specs().filter(lambda spec: spec.primary))
def test_what_is_written_reads_back(tmp_path, spec):
    write_dlx(spec.problem(), tmp_path / "p.dlx")
    sizes = sorted(map(len, read_dlx(tmp_path / "p.dlx").solutions()))
    assert sizes == sorted(map(len, spec.brute_force()))


def test_awkward_names_stay_distinct(tmp_path):
    names = ["//", "|", "a b", "a_b", "a_b~2", ("a", "b"), 1, "1", "", "2|x", "x:y"]
    problem = Problem(names)
    for name in names:
        problem.add(name, [name], colors={"wall": "1"})
        problem.add(name, [name], colors={"wall": 1})
    write_dlx(problem, tmp_path / "p.dlx")
    again = read_dlx(tmp_path / "p.dlx")
    assert (again.size, again.count()) == (problem.size, 2)


@pytest.mark.parametrize(
    "text", ["4\n1 1 0 0\n0 0 1 1", "2 3\n1 0 1\n0 1 0", "1,1,0\n0,0,1", "110\n001", "1 0 0\n0 1 1"]
)
def test_a_matrix_is_named_for_what_it_is(read, text):
    with pytest.raises(InputError, match="0/1 matrix"):
        read(text)


NAMES = ["a", "b", "12345678", "123456789", "1234567890123", "1234567890124", "é", "ü" * 9, "/x"]
ODDITIES = ["//", "//a", "|", "|3", "|-1", "z", "s:", "a:1", "s:1\xa0", "\x0c", "\x00", "s", "a"]
ODDITIES += ["|0", "|+2 |-2", "|" + "9" * 30, "|3x"]


@st.composite
def dlx_texts(draw):
    random = draw(st.randoms(use_true_random=True))
    primary = random.sample(NAMES, random.randint(1, 5)) + ["//a"] * (random.random() < 0.1)
    secondary = ["s", "t", "secondary"]
    lines = [["|", "a", "comment"], [], [random.choice(["", "0:2|"]) + primary[0], *primary[1:]]]
    lines[-1] += ["|", *secondary]
    for _ in range(random.randint(0, 30)):
        line = random.sample(primary, random.randint(1, len(primary)))
        for item in random.sample(secondary, random.randint(0, 3)):
            line.append(item + random.choice(["", ":1", ":2", ":a:b", ":long"]))
        random.shuffle(line)
        line += random.choice([[], [], ["|5"], ["|7", "|-9"]])
        if random.random() < 0.03:
            line[random.randint(0, len(line)) :] = [random.choice(ODDITIES)]
        lines.append(random.choice([line] * 9 + [[], ["|", *line], ["//", "so"]]))
    space, end = random.choice([" ", "\t", "  "]), random.choice(["\n", " \n ", "\r\n"])
    return end.join(space.join(line) for line in lines) + random.choice(["", end])


def line_by_line(text):
    """The format as its guide tells it. A fault gives the number of its line."""
    rows = [(number, line.split()) for number, line in enumerate(text.split("\n"), start=1)]
    problem, dropped = dlx._items(tuple(rows[2][1])), []
    declared, secondary = set(problem._statement.names), set(problem._statement.secondary)
    for number, words in rows[3:]:
        names = [word.split(":")[0] for word in words]
        if not words or (words[0].startswith("//") and names[0] not in declared):
            continue
        if words[0].startswith("|"):
            if re.fullmatch(r"\|[-+]?\d+", words[0]) and words[1:] and declared >= {*names[1:]}:
                return number
            continue
        items = [word for word in words if word[0] != "|"]
        colors = dict(word.split(":", 1) for word in items if ":" in word)
        claims = [word for word in items if word in secondary]
        covers = [word for word in items if ":" not in word and word not in secondary]
        if not all(colors.values()) or len(covers + claims) + len(colors) < len(items):
            return number
        try:
            cost = sum(int(word[1:]) for word in words if word[0] == "|")
            problem.add((number, tuple(items)), covers, claims, colors, cost=cost)
        except ValueError as error:
            if "covers no primary item" not in str(error):
                return number
            dropped.append(number)
    return contents(problem), dropped


def contents(problem):
    stated = problem._statement
    return list(stated.labels), stated.names, stated.costs, fingerprint(problem._prepared().model())


@settings(max_examples=300)
@given(dlx_texts())
def test_the_reader_agrees_with_a_plain_one(text):
    notes = []
    try:
        with Run(on_note=notes.append):
            problem = read_dlx(Source("p.dlx", text.encode()))
        outcome = contents(problem), [note.line for note in notes]
    except InputError as error:
        outcome = error.messages[0].line
    assert outcome == line_by_line(text)


@pytest.mark.parametrize("space", [chr(k) for k in range(0x3001) if chr(k).isspace()])
def test_every_space_separates_words(read, space):
    gap = " " if space in "\r\n" else space
    assert read(f"a{gap}b\n{space}|{gap}no\na{gap}b{space}").count() == 1


@pytest.mark.parametrize("duplicate", [copy.copy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_problem_that_was_read_is_like_any_other(read, duplicate):
    problem = read("| top\na b | x\n\nx:1 a\n// so\nb x:1\nb x:2")
    assert problem.solve() == [(4, ("x:1", "a")), (6, ("b", "x:1"))]
    assert problem.count(forbid=[(6, ("b", "x:1"))]) == 0
    twin = duplicate(problem)
    problem.add(None, ["a"], colors={"x": "2"})
    assert (problem.count(), twin.count()) == (2, 1)
    assert [(7, ("b", "x:2")), None] in list(problem.solutions())


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a b // the items\na b\n", "line 1: // would be"), ("< a b >\na b;\n", "solver's format")],
)
def test_what_is_not_dlx_is_named(tmp_path, text, cause):
    (tmp_path / "p.dlx").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_dlx(tmp_path / "p.dlx")
