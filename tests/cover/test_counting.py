"""Independent components are counted apart, in whatever order their items came."""

import json
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.exact_cover import instances
from tests.cover.models import dominoes, specs
from wordlace import GaveUp, InputError
from wordlace.cover import Problem, counting
from wordlace.cover.search import Meter, Search


def side_by_side(*rooms):
    """Instances as one problem, with the items of all of them shuffled together."""
    bounds = [((k, x), room.bounds.get(x, 1)) for k, room in enumerate(rooms) for x in room.primary]
    problem = Problem(dict(Random(1).sample(bounds, len(bounds))))
    for k, room in enumerate(rooms):
        for label, (covers, claims) in enumerate(room.options):
            problem.add((k, label), [(k, x) for x in covers], [(k, x) for x, _ in claims])
    return problem


def queens_three_times():
    return side_by_side(instances.queens(9), instances.queens(8), instances.queens(10))


@settings(max_examples=60)
@given(st.lists(specs(max_options=5), max_size=3), st.sampled_from([None, 1, 101]))
def test_counts_multiply(tmp_path_factory, parts, at_most):
    parts, expected = parts + parts[:1], 1
    problem = Problem(
        {(k, x): n for k, spec in enumerate(parts) for x, n in spec.primary.items()},
        facts=[(k, fact) for k in range(len(parts)) for fact in range(5)],
    )
    for k, spec in enumerate(parts):
        expected *= len(spec.brute_force())
        for option in spec.options:
            renamed = {role: [(k, x) for x in names] for role, names in option.items()}
            renamed["colors"] = {(k, x): color for x, color in option["colors"].items()}
            problem.add(k, **renamed)
        for a, b in spec.exclusions:
            problem.exclude((k, a), (k, b))
    path = tmp_path_factory.mktemp("count") / "c.json"
    assert problem.count() == expected
    assert problem.count(at_most, checkpoint=path) == min(expected, at_most or expected)
    assert problem.count(checkpoint=path) == expected


def test_rooms_of_dominoes(path):
    rooms = [instances.tiling("##", *size) for size in [(6, 6), (4, 4), (6, 6), (2, 3)] * 2]
    assert side_by_side(*rooms).count(max_nodes=10**6, **path) == (6728**2 * 36 * 3) ** 2


@pytest.mark.parametrize(("bounds", "ways"), [(1, 2), ((1, 2), 3)])
def test_15000_items_with_two_options_each(bounds, ways):
    problem = Problem(dict.fromkeys(range(15_000), bounds))
    for item, label in product(range(15_000), "ab"):
        problem.add(label, [item])
    assert problem.count(max_nodes=30_000) == ways**15_000


def test_15000_levels_in_one_piece():
    a, b = 1, 1
    for _ in range(15_000):
        a, b = b, a + b
    assert dominoes(15_000, 2).count(max_nodes=500_000) == a


def test_a_component_with_no_solution_is_found_behind_an_endless_one():
    endless, none = instances.queens(30), instances.tiling("##", 1, 1001)
    assert side_by_side(endless, none).count(max_nodes=10**6) == 0


def test_at_most_stops_as_soon_as_the_product_is_enough(monkeypatch):
    # Tasks are this long after a compile, and must still end with their component's turn.
    task = Search._task
    monkeypatch.setattr(Search, "_task", lambda *given: task(*given)._replace(seconds=60.0))
    problem = side_by_side(instances.queens(20), instances.queens(21))
    assert problem.count(at_most=5000, max_nodes=10**6) == 5000


def test_limits_and_progress_are_those_of_the_whole(monkeypatch):
    monkeypatch.setattr("wordlace.cover.search.REPORT_SECONDS", 0)
    reports = []
    assert queens_three_times().count(progress=reports.append, max_nodes=10**6) == 352 * 92 * 724
    for column in list(zip(*reports, strict=True)):
        assert list(column) == sorted(column)
    assert [r.finished for r in reports].count(True) == 1
    with pytest.raises(GaveUp, match="9000 nodes"):
        queens_three_times().count(progress=reports.append, max_nodes=9000)
    assert reports[-1].nodes == 9000


def test_a_checkpoint_resumes_in_any_component(tmp_path):
    path, problem, counts = tmp_path / "c.json", queens_three_times(), []
    for _ in range(20):
        with suppress(GaveUp):
            counts.append(problem.count(checkpoint=path, max_nodes=3000))
    assert 0 < len(counts) < 18 and set(counts) == {352 * 92 * 724}
    document = json.loads(path.read_text())
    assert [each["count"] for each in document["components"]] == ["92", "352", "724"]

    del document["checksum"], document["components"][0]
    path.write_text(json.dumps(document | {"checksum": counting._digest(document)}))
    with pytest.raises(InputError, match="damaged"):
        problem.count(checkpoint=path)


def test_a_count_that_was_begun_in_one_piece_ends_in_one_piece(tmp_path):
    path, problem = tmp_path / "c.json", side_by_side(instances.queens(6), instances.queens(7))
    model = problem._prepared().model()
    search = Search(model, Meter({"max_nodes": 900}))
    with pytest.raises(GaveUp):
        list(search.results())
    counting.write_checkpoint(path, counting.fingerprint(model), 1, [search.state])
    assert 0 < search.state.found < problem.count(checkpoint=path) == 4 * 40
    assert json.loads(path.read_text())["version"] == 1


def test_a_sample_is_the_same_however_threads_divide_the_count(forced):
    alone = dominoes(6, 6).sample(200, seed=1, threads=1)
    assert dominoes(6, 6).sample(200, seed=1, **forced("threads")) == alone
