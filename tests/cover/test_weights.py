"""Weighted problems give what brute force gives, by every method."""

import copy
import io
from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from tests.cover.models import Spec
from wordlace import CheckFailed, GaveUp, InputError
from wordlace.cover import Problem, weights, write_dlx
from wordlace.cover.model import FlatOptions, Model
from wordlace.cover.search import Meter
from wordlace.cover.solving import cheapest, portfolio


def weighted(seed):
    """Sums over cells, whose weights may have to differ, and over options that are free."""
    random = Random(seed)
    values = random.choice([[1, 2, 3], [1, 2, 3], [0, 2, 5], [-2, 1, 3], [4], [10**20, 1, 2]])
    primary = {cell: random.choice([(1, 1)] * 5 + [(0, 1), (1, 2)]) for cell in "abc"}
    for item in "st":
        lo = random.randrange(7)
        primary[item] = lo, lo + random.choice([0, 1, 4, 10**21])
    tidy, options = random.random() < 0.5, []
    for cell, weight in product("abc", values if tidy else random.choices(values, k=3)):
        covers = {cell: 1} if tidy or random.random() < 0.7 else {}
        covers["s"] = weight if tidy else random.choice(values)
        if cell != "a" and (tidy or random.random() < 0.7):
            covers["t"] = weight
        options.append(
            {
                "covers": covers,
                "claims": [weight] if random.random() < (0.95 if tidy else 0.2) else [],
                "colors": {"x": random.choice("RG")} if random.random() < 0.2 else {},
                "facts": random.sample(range(4), random.choice([0, 0, 1])),
                "cost": random.randint(-5, 9),
            }
        )
    return Spec(primary, options, ((0, 1),) if seed % 3 == 0 else ())


@pytest.mark.parametrize("route", ["diagrams", "kept", "linear_relaxation", "through_diagrams"])
def test_every_method_agrees_with_brute_force(route, monkeypatch):
    if route != "diagrams":
        monkeypatch.setattr(weights, "FEW_ARCS", 0)
    if search := getattr(portfolio, route, None):
        usual = portfolio.solvers_for

        def search_first(model, meter):
            first = [portfolio.Solver(-(10**15), search(model, meter))] if model.weights else []
            return first + usual(model, meter)

        monkeypatch.setattr(portfolio, "solvers_for", search_first)
    for seed in range(100 * len(route), 100 * len(route) + 70):
        spec, random = weighted(seed), Random(seed)
        problem, labels, every = spec.problem(), range(len(spec.options)), spec.brute_force()
        assume, forbid = (random.sample(labels, random.choice([0, 0, 1])) for _ in "af")
        given = {"assume": assume, "forbid": forbid}
        expected = [s for s in every if {*assume} <= {*s} and not {*forbid} & {*s}]
        assert sorted(problem.solutions(**given)) == expected
        assert sorted(problem.solutions(seed=seed, **given)) == expected
        assert problem.count(**given) == len(expected)
        assert problem.count(at_most=3, **given) == min(3, len(expected))
        assert problem.solve(**given) in (expected or [None])
        assert problem.possible(**given) == sorted(set().union(*expected))
        assert problem.forced(**given) == [
            k for k in labels if expected and all(k in s for s in expected)
        ]
        drawn = problem.sample(3, seed=seed, **given)
        assert len(drawn) == 3 * bool(expected) and all(s in expected for s in drawn)
        costs = [sum(spec.options[k]["cost"] for k in s) for s in expected]
        if best := problem.best(**given):
            assert best.cost == min(costs) == costs[expected.index(best.solution)]
        assert (best is None) == (not expected) == (problem.why_not(**given) is not None)
        for subset in [*every[:3], *random.sample(list(spec.subsets()), 5)]:
            if subset in every:
                problem.check(subset)
            else:
                with pytest.raises(CheckFailed):
                    problem.check(subset)


def test_a_conflict_is_minimal():
    def can_hold(spec, items):
        primary = {item: bounds for item, bounds in spec.primary.items() if item in items}
        options = [
            {
                "covers": option["covers"],
                "claims": [item for item in option["claims"] if item in items],
                "colors": option["colors"] if "x" in items else {},
            }
            for option in spec.options
        ]
        relaxed = Spec(primary, options)
        return any(map(relaxed.accepts, relaxed.subsets()))

    specs = [weighted(seed) for seed in range(1, 120, 3)]
    conflicts = [(spec, found) for spec in specs if (found := spec.problem().why_not())]
    assert len(conflicts) > 5
    for spec, conflict in conflicts:
        assert not can_hold(spec, {*conflict})
        assert all(can_hold(spec, {*conflict} - {item}) for item in conflict)


def coins(total, count):
    problem = Problem({"total": total})
    for coin in range(1, count + 1):
        problem.add(coin, covers={"total": coin}, cost=coin * coin % 7)
    return problem


def subset_sums(count):
    ways = Counter([0])
    for coin in range(1, count + 1):
        ways += Counter({total + coin: n for total, n in ways.items()})
    return ways


def test_a_long_listing_shows_no_hidden_option():
    solutions = list(coins(40, 16).solutions())
    assert len({*map(tuple, solutions)}) == len(solutions) == subset_sums(16)[40]
    assert {*map(sum, solutions)} == {40}
    assert coins(40, 16).best().cost == min(sum(c * c % 7 for c in s) for s in solutions)


@pytest.mark.parametrize("heaviest", [9, 1000, 10**7])
def test_knapsacks(heaviest):
    """Too large for lists of subsets, so NumPy adds them all up."""
    subsets = np.arange(1 << 14)[:, None] >> np.arange(14) & 1
    for seed in range(12):
        random = np.random.default_rng(seed)
        table, costs = (
            random.integers(-heaviest // 4, heaviest, (14, 2)),
            random.integers(-50, 50, 14),
        )
        lo = np.abs(table[:7].sum(axis=0))
        hi = lo + heaviest // (1 + seed % 3)
        problem = Problem(dict(enumerate(zip(lo, hi, strict=True))))
        for k, row in enumerate(table):
            problem.add(k, dict(enumerate(row)), cost=costs[k])
        sums = subsets @ table
        fitting = subsets[((lo <= sums) & (sums <= hi)).all(axis=1)]
        assert problem.best().cost == (fitting @ costs).min()
        assert problem.count(at_most=100) == min(100, len(fitting))
        assert problem.possible() == np.flatnonzero(fitting.any(axis=0)).tolist()
        model = problem._prepared().model()
        in_order = [int(costs[k]) if k < 14 else 0 for k in model.origin]
        *_, last = cheapest.along_the_frontier(model, in_order)
        assert (
            not last.done or sum(costs[k] for k in last.solution if k < 14) == problem.best().cost
        )


def test_a_long_knapsack_takes_few_nodes():
    random = Random(1)
    goods = [(random.randrange(1, 300), random.randrange(1, 10**5)) for _ in range(1000)]
    room = sum(weight for weight, _ in goods) // 2
    problem, most = Problem({"weight": (0, room)}), np.zeros(room + 1, np.int64)
    for k, (weight, worth) in enumerate(goods):
        problem.add(k, {"weight": weight}, cost=worth)
        most[weight:] = np.maximum(most[weight:], most[:-weight] + worth)
    assert problem.best(maximize=True, max_nodes=20_000).cost == most[room]


def test_too_many_partial_sums(monkeypatch):
    monkeypatch.setattr(weights, "MOST_ARCS", 10)
    with pytest.raises(InputError, match="'total' has too many partial sums to count"):
        coins(40, 16).count()
    huge = coins(40, 16)
    huge.add("ingot", {"total": 10**9})
    with pytest.raises(InputError, match="'total' has weights over"):
        huge.solve()


def test_samples_are_uniform():
    drawn = Counter(map(tuple, coins((5, 7), 5).sample(2700, seed=1)))
    assert len(drawn) == 9 and all(230 < times < 370 for times in drawn.values())


def test_a_count_resumes_from_its_checkpoint(tmp_path):
    path = tmp_path / "count.json"
    with pytest.raises(GaveUp):
        coins(50, 16).count(checkpoint=path, max_nodes=500)
    assert coins(50, 16).count(checkpoint=path) == subset_sums(16)[50]
    with pytest.raises(InputError, match="different problem"):
        coins(51, 16).count(checkpoint=path)


def test_a_refused_option_and_a_copy_leave_no_weight_behind():
    problem = Problem({"a": 2, "b": (0, 1)})
    with pytest.raises(InputError, match=r"the weight 0\.5 is not a whole number"):
        problem.add("bad", covers={"a": 7, "b": 0.5})
    problem.add("one", covers=["a"])
    problem.add("two", covers={"a": np.int64(2)})
    copy.copy(problem).add("other", covers={"a": 9})
    problem.add("three", covers=["a"])
    assert sorted(problem.solutions()) == [["one", "three"], ["two"]]
    with pytest.raises(CheckFailed, match="Item 'a' adds up to 3, not 2"):
        problem.check(["one", "two"])


def test_no_bound_is_no_bound_for_any_weight():
    problem = Problem({"mass": (1, None)})
    problem.add("sun", covers={"mass": 10**30})
    problem.add("dust", covers=["mass"])
    problem.check(["sun"])
    assert problem.count() == 3


@pytest.mark.parametrize("bound", [2**62, 2**63, 10**400], ids=["62", "63", "huge"])
def test_a_bound_of_any_size_is_a_bound(bound):
    for bounds, count in [((0, bound), 2), ((bound + 1, None), 2), ((bound, float("inf")), 3)]:
        problem = Problem({"mass": bounds})
        problem.add("star", covers={"mass": bound})
        problem.add("giant", covers={"mass": bound + 1})
        assert problem.count() == problem.count(at_most=9) == count


def test_a_long_listing_may_hold_the_empty_solution():
    problem = Problem({"hours": (0, 8)})
    for shift in range(9):
        problem.add(shift, covers={"hours": 2})
    expected = [list(chosen) for n in range(5) for chosen in combinations(range(9), n)]
    assert sorted(problem.solutions()) == sorted(expected)


def test_an_item_with_no_room_in_its_own_units_takes_no_option():
    model = Model([0], [5], [0], FlatOptions.of([(0,), (0,)]), [0, 1], {0: {0: 6}, 1: {0: 6}})
    turns = list(portfolio.through_diagrams(model, Meter({})))
    assert [turn.solution for turn in turns if turn.solution is not None] == [()]


def test_a_cost_may_be_too_long_to_print():
    problem = coins(3, 3)
    problem.add("ingot", covers={"total": 3}, cost=10**5000)
    assert problem.best(maximize=True) == (10**5000, ["ingot"])


def test_a_solution_from_json_is_refused_clearly():
    with pytest.raises(InputError, match="Labels must be hashable"):
        coins(3, 3).check([[1, 2]])


def test_dlx_refuses_weights():
    with pytest.raises(InputError, match="no weights, and this problem weights 'total'"):
        write_dlx(coins(3, 3), io.BytesIO())
