"""One table of cases, and the same properties, for every path through the engine."""

from functools import cache
from itertools import chain
from math import comb, factorial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.exact_cover import instances
from benchmarks.exact_cover.solvers import problem_of
from tests.cover.algorithm_x import PlainEngine
from tests.cover.models import Spec, dominoes, queens, specs
from wordlace.cover import Problem
from wordlace.cover.engine import algorithm_x, boards, endgame, memo
from wordlace.cover.parts import WHOLE, Task, share, split

A = {"covers": ["a"]}
SQUARE_WORDS = ["at", "an", "to", "no", "on", "so", "as", "it", "in", "is", "oh", "ah", "ha", "ho"]


def two_by_two(words):
    return sum(
        len({a, b, a[0] + b[0], a[1] + b[1]} & set(words)) == 4 for a in words for b in words
    )


CASES = {
    "no items": (Problem([]), 1),
    "no options": (Problem(["a"]), 0),
    "one option": (Spec({"a": 1}, [A]).problem(), 1),
    "equal options": (Spec({"a": 1}, [A] * 3).problem(), 3),
    "an item that is never wanted": (Spec({"a": 0}, [A]).problem(), 1),
    "3 of 9": (Spec({"a": 3}, [A] * 9).problem(), comb(9, 3)),
    "any of 8": (Spec({"a": (0, 10**30)}, [A] * 8).problem(), 2**8),
    "too few": (Spec({"a": 10**30}, [A] * 3).problem(), 0),
    "2 of 70, over word edges": (Spec({"a": 2}, [A] * 70).problem(), comb(70, 2)),
    "1 of 1100, over vector edges": (Spec({"a": 1}, [A] * 1100).problem(), 1100),
    "8 queens": (queens(8), 92),
    "dominoes 6x6": (dominoes(6, 6), 6728),
    "langford 7": (problem_of(instances.langford(7)), 52),
    "bell 7": (problem_of(instances.set_partitions(7)), 877),
    "latin 4": (problem_of(instances.latin(4, {})), 576),
    "Y pentominoes 5x10": (problem_of(instances.tiling("####/.#..", 5, 10)), 10),
    "matrices 5, 2": (problem_of(instances.regular_matrices(5, 2)), 2040),
    "3 queens dominate 5x5": (problem_of(instances.dominating_queens(5, 3)), 186),
    "word squares": (problem_of(instances.word_square(2, SQUARE_WORDS)), two_by_two(SQUARE_WORDS)),
}


def in_plain_python(problem):
    model = problem._prepared().model()
    return PlainEngine(model).run()


@cache
def expected_order(name):
    result = in_plain_python(CASES[name][0])
    options = iter(result.options)
    return [[next(options) for _ in range(size)] for size in result.sizes]


@pytest.mark.parametrize("name", CASES)
def test_known_counts_and_one_order(path, name):
    problem, count = CASES[name]
    solutions = list(problem.solutions(**path))
    assert problem.count(**path) == len({tuple(s) for s in solutions}) == count
    assert solutions == expected_order(name)
    assert problem.solve(**path) == (solutions[0] if count else None)
    assert problem.count(at_most=2, **path) == min(count, 2)


@settings(max_examples=60)
@given(specs())
def test_brute_force_agrees(path, spec):
    problem, expected = spec.problem(), spec.brute_force()
    assert sorted(problem.solutions(**path)) == expected
    assert problem.count(**path) == len(expected)


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.sampled_from([40, 150, 600]))
def test_wide_problems_agree_with_plain_python(path, seed, options):
    """Too many options for brute force, and enough to fill several words and vectors."""
    random = Random(seed)
    items = range(random.randint(5, 20))
    problem, size = Problem(items), len(items) * options.bit_length() // 24 + 1
    for label in range(options):
        secondary = random.sample("uvwxyz", random.randint(0, 3))
        colors = {item: random.randrange(2) for item in secondary[1:]}
        problem.add(
            label, random.sample(items, random.randint(size - 1, size)), secondary[:1], colors
        )
    expected = in_plain_python(problem)
    assert problem.count(**path) == expected.found
    assert [k for solution in problem.solutions(**path) for k in solution] == expected.options


@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_memos_of_ranges_agree_with_plain_python(path, seed):
    """Enough options for subproblems to recur, on items whose room may or may not matter."""
    random = Random(seed)
    bounds = [(0, 1), (1, 1), (1, 2), (0, 2), (2, 3), (1, None)]
    problem = Problem({item: random.choice(bounds) for item in range(5)})
    for label in range(14):
        problem.add(label, random.sample(range(5), random.randint(1, 2)))
    assert problem.count(**path) == in_plain_python(problem).found


@pytest.mark.parametrize("route", ["dense endgame", "sparse endgame"])
@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_the_endgame_keeps_to_multiplicities(forced, route, seed):
    """Ranges, colors and claims together, with enough options or items to pass a word's edge."""
    random = Random(seed)
    bounds = [(0, 1), (1, 1), (1, 1), (1, 2), (0, 2), (2, 2), (2, 3), (1, None), (2, None)]
    items = range(1, random.choice([4, 8, 40]))
    problem = Problem({0: (random.randint(0, 3), 3)} | {k: random.choice(bounds) for k in items})
    for label in range(random.choice([12, 36])):
        covers = [item for item in items if random.random() < (0.9 if item > 8 else 0.4)]
        secondary = random.sample("uvwxyz", random.randint(0, 2))
        colors = {item: random.randrange(2) for item in secondary[:1]}
        problem.add(label, [*covers, 0], secondary[1:], colors)
    model = problem._prepared().model()
    forced(route)
    found = algorithm_x.Engine(model, memo=False).run(Task(WHOLE, 60, 1 << 60, None)).found
    assert found == in_plain_python(problem).found


@pytest.mark.parametrize("seed", [1, 3])
def test_the_endgame_may_take_any_forced_move_of_a_sudoku(forced, seed):
    problem = problem_of(instances.sudoku(3, 0.33, seed))
    assert problem.count(**forced("sparse endgame")) == in_plain_python(problem).found


def test_the_endgame_leaves_counters_past_a_byte_to_the_walk(forced, monkeypatch):
    search = forced("dense endgame")
    monkeypatch.setattr(endgame, "FIRST_LIMIT", 1000)
    assert Spec({"a": (298, 299)}, [A] * 300).problem().count(**search) == comb(300, 2) + 300


@pytest.mark.parametrize("options", [600, 5000])
def test_the_endgame_takes_long_bitsets(forced, monkeypatch, options):
    search, random = forced("dense endgame"), Random(options)
    monkeypatch.setattr(endgame, "FIRST_LIMIT", options)
    problem = Problem({"a": 1, "b": 1, "c": (0, 2)})
    for label in range(options):
        colors = {item: random.randrange(options // 50) for item in "xy"}
        problem.add(label, ["abc"[label % 3]], colors=colors)
    assert problem.count(**search) == in_plain_python(problem).found > 0


@given(specs(), st.randoms())
def test_renaming_and_reordering_change_nothing(spec, random):
    order = random.sample(range(len(spec.options)), len(spec.options))
    primary = {(item,): spec.primary[item] for item in sorted(spec.primary, reverse=True)}
    problem = Problem(primary, facts=map(str, range(5)))
    for k in order:
        covers, claims, colors, facts = spec.options[k].values()
        renamed = {(item,): ord(color) for item, color in colors.items()}
        problem.add(
            k, [(i,) for i in reversed(covers)], [(i,) for i in claims], renamed, map(str, facts)
        )
    for a, b in spec.exclusions:
        problem.exclude(str(b), str(a))
    found = problem.solutions(seed=random.randrange(100))
    assert sorted(map(sorted, found)) == spec.brute_force()


@settings(max_examples=30)
@given(specs(), st.randoms())
def test_assumed_and_forbidden_make_the_total(path, spec, random):
    problem, expected, labels = spec.problem(), spec.brute_force(), range(len(spec.options))
    for k in labels[:2]:
        assert problem.count(assume=[k], **path) + problem.count(forbid=[k], **path) == len(
            expected
        )
    assume, forbid = (random.sample(labels, min(len(labels), random.randrange(3))) for _ in "af")
    assert sorted(problem.solutions(assume=assume, forbid=forbid, **path)) == [
        s for s in expected if set(assume) <= set(s) and set(forbid).isdisjoint(s)
    ]


@pytest.mark.parametrize("board", ["dense", "sparse", "dense endgame"])
@pytest.mark.parametrize("resumed", ["in place", "from the part", "from its halves"])
@settings(max_examples=40)
@given(specs())
def test_pausing_at_every_node_changes_nothing(forced, board, resumed, spec):
    forced(board)
    problem = spec.problem()
    kernel, expected = (
        algorithm_x.Engine(problem._prepared().model(), memo=False),
        in_plain_python(problem),
    )
    parts, options, nodes = [WHOLE], [], 0
    while parts:
        result = kernel.run(Task(parts.pop(0), 60, 1, 10))
        options += chain.from_iterable(result.solutions())
        nodes += result.nodes
        if result.rest is not None:
            copy = (*result.rest,)
            pieces = {"in place": [result.rest], "from the part": [copy]}.get(resumed, split(copy))
            assert sum(map(share, pieces)) == pytest.approx(share(copy))
            parts[:0] = pieces
    assert (options, nodes) == (expected.options, expected.nodes)


@pytest.mark.parametrize("kind", [boards.dense_boards, boards.sparse_boards])
def test_the_endgame_visits_about_as_many_nodes(forced, monkeypatch, kind):
    forced("endgame")
    monkeypatch.setattr(algorithm_x, "best_boards", kind)
    problem = queens(9)
    kernel = algorithm_x.Engine(problem._prepared().model(), memo=False)
    result, expected = kernel.run(Task(WHOLE, 60, 1 << 60, None)), in_plain_python(problem)
    assert (result.found, result.nodes) == (352, pytest.approx(expected.nodes, rel=0.05))
    assert kernel.walker().endgame.plan["nodes"] > 0


@pytest.mark.parametrize("route", ["dense", "sparse", "threads"])
def test_counts_pass_64_bits(forced, route):
    search = forced(route)
    fibonacci = [1, 1]
    while len(fibonacci) <= 450:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    assert dominoes(450, 2).count(**search) == fibonacci[450] > 2**300
    assert Spec({"a": (0, 200)}, [A] * 200).problem().count(**search) == 2**200
    assert Spec({"a": 45}, [A] * 90).problem().count(**search) == comb(90, 45)


@pytest.mark.parametrize("route", ["dense", "sparse"])
def test_the_memo_forgets_room_that_no_longer_matters(forced, route):
    search = forced(route) | {"max_nodes": 100_000}
    optional = Spec(dict.fromkeys(range(60), (0, 1)), [{"covers": [k]} for k in range(60)])
    assert optional.problem().count(**search) == 2**60
    assert Spec({"a": (1, None)}, [A] * 100).problem().count(**search) == 2**100 - 1


@pytest.mark.parametrize("route", ["dense", "sparse"])
def test_a_path_longer_than_the_memo_can_hold_still_takes_linear_time(forced, monkeypatch, route):
    search = forced(route) | {"max_nodes": 20_000}
    expected = dominoes(400, 2).count(**search)
    monkeypatch.setattr(memo, "MAX_PATH_WORDS", 200)
    assert dominoes(400, 2).count(**search) == expected


@pytest.mark.parametrize("route", ["dense", "threads"])
def test_a_full_memo_still_counts_exactly(forced, monkeypatch, route):
    """With a few rows for thousands of keys, every lookup meets another key's entry."""
    search = forced(route)
    monkeypatch.setattr(memo, "MAX_BYTES", 400)
    assert dominoes(6, 8).count(**search) == 167089
    assert problem_of(instances.latin(5, {})).count(**search) == 56 * factorial(5) * factorial(4)
