import copy
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

from tests.cover.models import queens, specs
from wordlace import CheckFailed, GaveUp, InputError
from wordlace.cover import Problem, write_dlx


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"covers": ["z"]}, "unknown item 'z'"),
        ({"covers": ["a"], "claims": ["z"]}, "unknown item 'z'"),
        ({"covers": ["a"], "colors": {"z": 1}}, "unknown item 'z'"),
        ({"covers": "ab"}, "covers takes a list"),
        ({"covers": 5}, "covers takes a list"),
        ({"covers": ["a"], "claims": "x"}, "claims takes a list"),
        ({"covers": ["a"], "facts": "f"}, "facts takes a list"),
        ({"covers": ["a"], "colors": ["x"]}, "colors takes a dict"),
        ({"covers": ["a", "a"]}, "'a' appears twice"),
        ({"covers": ["a"], "claims": ["x"], "colors": {"x": 1}}, "'x' appears twice"),
        ({"covers": ["a"], "colors": {"b": 1}}, "'b' is primary"),
        ({"covers": ["a", "x"]}, "'x' is secondary"),
        ({"covers": [["a"]]}, "hashable"),
        *(({"covers": ["a"], "cost": cost}, "not a whole") for cost in (1.5, "3", None, np.inf)),
    ],
)
def test_a_bad_option_is_refused_and_leaves_the_problem_as_it_was(option, message):
    problem = Problem(["a", "b"], ["x"])
    problem.add("good", ["a", "b"])
    with pytest.raises(InputError, match=f"Option 'bad': .*{message}"):
        problem.add("bad", **option)
    assert list(problem.solutions()) == [["good"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["abc"], "primary takes a list"),
        ([["a"], "xy"], "secondary takes a list"),
        ([["a", "a"]], "'a' is listed twice"),
        ([["a"], ["a"]], "'a' is listed twice"),
        ([{"a": (3, 2)}], "wrong way round"),
        ([["a"], {"room": (0, 2)}], "'room' is secondary, so it takes no bounds"),
        ([{"a": -1}], "no multiplicity"),
        ([{"a": 1.5}], "no multiplicity"),
    ],
)
def test_bad_items_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        Problem(*arguments)


@pytest.mark.parametrize(
    "search",
    [
        {"threads": 0},
        {"timeout": float("nan")},
        {"seed": True},
        {"max_nodes": -1},
        {"at_most": 1.5},
        {"executor": "local"},
        {"assume": ["nothing"]},
        {"forbid": "a"},
        {"assume": [[0]]},
    ],
)
def test_bad_search_options_are_refused_before_the_first_solution_is_asked_for(search):
    with pytest.raises(InputError):
        queens(4).solutions(**search)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="time_out"):
        queens(4).count(time_out=1)


def test_a_problem_without_options_keeps_to_the_search_options():
    reports = []
    assert Problem(["a"]).count(progress=reports.append) == 0
    assert [(report.nodes, report.finished) for report in reports] == [(1, True)]
    assert Problem({"a": (0, 1)}).count() == 1
    with pytest.raises(GaveUp, match="0 nodes"):
        Problem(["a"]).count(max_nodes=0)
    with pytest.raises(InputError, match="No option has the label"):
        Problem(["a"]).count(assume=["x"])


def test_labels_that_are_added_after_a_question_can_be_assumed_and_checked():
    problem = Problem(["a"])
    problem.add("early", ["a"])
    problem.check(["early"])
    twin = copy.copy(problem)
    twin.add("late", ["a"])
    twin.check(twin.solve(assume=["late"]))
    with pytest.raises(CheckFailed, match="No option has the label 'late'"):
        problem.check(["late"])


def test_an_option_must_cover_something():
    problem = Problem({"a": 1, "idle": (0, 1)})
    problem.add("a", ["a"])
    with pytest.raises(InputError, match=r"'idle' covers no primary item.*\(0, 1\)"):
        problem.add("idle", claims=["x"])
    problem.add("idle", ["idle"], claims=["x"])
    assert problem.count() == 2
    with pytest.raises(InputError, match="Row 1 has no 1 in a primary column"):
        Problem.from_matrix([[1, 0], [0, 1]], secondary=[1])


def test_likely_slips_are_refused():
    with pytest.raises(InputError, match=r"use \[\(0, 0\)\]"):
        Problem([(0, 0)]).add(1, covers=(0, 0))
    with pytest.raises(InputError, match="not a mask"):
        Problem.from_matrix([[1, 1]], secondary=np.array([False, True]))


@pytest.mark.parametrize("name", [("up", 3), (3, "up"), (2, 3), ("room", "A"), ("at", (1, 2))])
def test_a_tuple_of_claims_is_refused_where_it_may_be_one_name(name):
    problem = Problem(["a", "b"])
    with pytest.raises(InputError, match="is ambiguous"):
        problem.add(1, ["a"], claims=name)
    problem.add(1, ["a"], claims=(name, ("spare", 0)))
    problem.add(2, ["b"], claims=list(name))
    assert problem.count() == 1
    Problem(["a"], secondary=name).add(1, ["a"], claims=name)


@pytest.mark.filterwarnings("error")
def test_the_values_of_a_dict_are_never_ignored_in_silence():
    problem = Problem(["a"], {"x": None, "y": (0, 1)})
    problem.add(1, ["a"], claims=dict.fromkeys(["x"]))
    for slip in [
        lambda: Problem(["a"], {"room": 2}),
        lambda: problem.add(2, ["a"], claims={"x": "red"}),
        lambda: problem.add(3, ["a"], facts={"loud": False}),
        lambda: problem.count(assume={1: False}),
    ]:
        with pytest.raises(InputError, match="takes a list, not a dict"):
            slip()


@pytest.mark.parametrize("use", ["count", "check", "write"])
def test_a_misspelt_fact_is_refused(tmp_path, use):
    problem = Problem(["a"])
    problem.add(1, ["a"], facts=[("ann", 9)])
    problem.add(2, ["a"], facts=["loud"])
    problem.exclude(("ann", "9"), "loud")
    problem.exclude("soft", "loud")
    uses = {
        "count": problem.count,
        "check": lambda: problem.check([1]),
        "write": lambda: write_dlx(problem, tmp_path / "p.dlx"),
    }
    with pytest.raises(InputError, match=r"No option asserts \('ann', '9'\), 'soft'\."):
        uses[use]()


def test_listed_facts_may_go_unused_and_no_other_is_taken():
    problem = Problem(["a"], facts=["loud", "soft"])
    problem.add(1, ["a"], facts=["loud"])
    problem.exclude("loud", "soft")
    with pytest.raises(InputError, match="'lound' is not among"):
        problem.add(2, ["a"], facts=["lound"])
    with pytest.raises(InputError, match="'sotf' is not among"):
        problem.exclude("loud", "sotf")
    assert problem.count() == 1


def test_a_fact_cannot_exclude_itself():
    with pytest.raises(InputError, match=r"cannot exclude itself.*claims"):
        Problem(["a"]).exclude("loud", "loud")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda problem: pickle.loads(pickle.dumps(problem))]
)
def test_a_copy_grows_apart(clone):
    problem = Problem(["a", "b"])
    problem.add(1, ["a"], facts=["f"])
    problem.add(2, ["b"], facts=["g"])
    assert problem.count() == 1
    twin = clone(problem)
    twin.add(3, ["b"], claims=["x"], colors={"y": 1})
    twin.exclude("f", "g")
    problem.add(4, ["a", "b"])
    assert (list(twin.solutions()), sorted(problem.solutions())) == ([[1, 3]], [[1, 2], [4]])
    assert problem.size == (2, 0, 3, 0)


@pytest.mark.parametrize("unbounded", [None, float("inf")])
def test_a_multiplicity_may_have_no_upper_bound(unbounded):
    problem = Problem({"a": (2, unbounded)})
    for label in range(5):
        problem.add(label, ["a"])
    assert problem.count() == 2**5 - 6


def test_sets_of_names_give_the_same_order_under_any_hash_seed():
    script = (
        "from itertools import combinations; from wordlace.cover import Problem\n"
        "problem = Problem(set('abcdef'))\n"
        "for pair in combinations('abcdef', 2): problem.add(pair, set(pair))\n"
        "print(list(problem.solutions(seed=1)))"
    )
    command = [sys.executable, "-c", script]
    orders = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": k}) for k in "123"
    }
    assert len(orders) == 1


def test_a_problem_can_grow_between_searches():
    problem = Problem(["a", "b"])
    problem.add(1, ["a"], facts=["f"])
    problem.add(2, ["b"], facts=["f", "g"])
    earlier = problem.solutions()
    assert problem.is_unique()
    problem.add(3, ["b"])
    assert problem.count() == 2
    problem.exclude("f", "g")
    assert (problem.solve(), list(earlier)) == ([1, 3], [[1, 2]])
    assert problem.size == (2, 0, 3, 1)


def test_seeds_repeat_and_differ():
    problem = queens(8)
    firsts = [tuple(problem.solve(seed=seed)) for seed in range(30)]
    assert firsts == [tuple(problem.solve(seed=seed)) for seed in range(30)]
    assert len(set(firsts)) > 15


@given(specs(max_options=6))
def test_check_accepts_exactly_the_solutions(spec):
    problem = spec.problem()
    for labels in spec.subsets():
        if spec.accepts(labels):
            problem.check(labels)
        else:
            with pytest.raises(CheckFailed):
                problem.check(labels)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["red"], "Item 'b' is covered 0 times, not 1"),
        (["red", "green"], "Item 'x' is colored 'R' and 'G'"),
        (["red", "claim"], "Item 'x' is claimed"),
        (["red", "fact"], "'f' and 'g' exclude"),
        (["red", "red"], "'red' is used 2 times"),
        (["blue"], "No option has the label 'blue'"),
    ],
)
def test_check_names_the_fault(labels, message):
    problem = Problem(["a", "b"])
    problem.add("red", ["a"], colors={"x": "R"}, facts=["f"])
    problem.add("green", ["b"], colors={"x": "G"})
    problem.add("claim", ["b"], claims=["x"])
    problem.add("fact", ["b"], facts=["g"])
    problem.exclude("f", "g")
    with pytest.raises(CheckFailed, match=message):
        problem.check(labels)


def test_check_names_no_upper_bound_where_there_is_none():
    with pytest.raises(CheckFailed, match="covered 0 times, not 2 or more"):
        Problem({"a": (2, None)}).check([])


ROWS = [[1, 0, 1], [0, 1, 0], [0, 1, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    "kind", [list, np.array, lambda m: np.array(m, bool), sparse.csr_array, sparse.coo_matrix]
)
def test_matrices(kind):
    assert sorted(Problem.from_matrix(kind(ROWS)).solutions()) == [[0, 1], [2, 3]]
    assert Problem.from_matrix(kind(ROWS), secondary=[2]).count() == 3


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[1, 2]], "Row 0, column 1 holds 2"),
        ([[1], [1, 0]], "differ in length"),
        ([1, 0], "2 dimensions"),
        (sparse.coo_array(([1, 1], ([0, 0], [0, 0]))), "holds 2"),
    ],
)
def test_bad_matrices_are_refused(matrix, message):
    with pytest.raises(InputError, match=message):
        Problem.from_matrix(matrix)


def test_a_refused_option_leaves_nothing_behind():
    def interrupted():
        yield "x"
        raise KeyboardInterrupt

    problem = Problem(["a", "b"])
    for label in "ab":
        for refused in [
            {"covers": ["a", "b", "a"]},
            {"covers": ["b", "unknown"]},
            {"covers": ["a", "b"], "claims": ["x"], "colors": {"y": 1, "x": 1}},
            {"covers": ["a", "b"], "claims": interrupted()},
            {"covers": ["a", "b"], "cost": 0.5},
            {"covers": iter([]), "claims": ["x"]},
        ]:
            with pytest.raises((InputError, KeyboardInterrupt)):
                problem.add("refused", **refused)
        problem.add(label, [label], claims=[label.upper()], colors={"x": 1})
    assert list(problem.solutions()) == [["a", "b"]]


def test_options_may_be_added_between_questions():
    problem = Problem(["a", "b"])
    for n in range(1, 70):
        problem.add(("a", n), ["a"], colors={"x": n % 2})
        problem.add(("b", n), ["b"], colors={"x": n % 2})
        assert problem.count() == (n // 2) ** 2 + (n - n // 2) ** 2
        assert problem.count(assume=[("a", n)]) == (n + 1) // 2


def test_set_packing():
    problem = Problem([])
    for label, claims in enumerate([[1, 2], [2, 3], [1]]):
        problem.add(label, claims=claims, cost=label)
    assert sorted(problem.solutions()) == [[], [0], [1], [1, 2], [2]]
    assert problem.best(maximize=True) == (3, [1, 2])
    assert set(problem.why_not(assume=[0, 1]).items) == {2}
    assert problem.size == (0, 3, 3, 0)
    assert Problem.from_matrix([[1, 1], [0, 1], [1, 0]], secondary=[0, 1]).count() == 5


def test_a_matrix_takes_costs():
    matrix = [[1, 1], [0, 1], [1, 0]]
    assert Problem.from_matrix(matrix, costs=np.array([9, 3, 4])).best() == (7, [1, 2])
    with pytest.raises(InputError, match="3 in all, not 2"):
        Problem.from_matrix(matrix, costs=[1, 2])


def test_a_solution_gives_its_colors():
    problem = Problem(["ab"])
    problem.add("red", ["ab"], ["claimed"], {"wall": "red", "door": None})
    assert problem.colors(["red"]) == {"wall": "red", "door": None}
    with pytest.raises(CheckFailed):
        problem.colors([])
