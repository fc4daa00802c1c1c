"""The labels that are in some solution, and the *backbone*: those that are in every one.

A label is known here by the first option that has it: `names` gives that for each option. Both
questions go label by label, and each solution that turns up answers for many labels at once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from wordlace.cover.model import Model, components, restrict
from wordlace.cover.search import Meter
from wordlace.cover.solving.portfolio import Given, Probe, few_solutions, one_solution

FIRST_SOLUTIONS = 8
"""A component with fewer solutions than this needs no further questions."""


def possible(model: Model, names: Mapping[int, int], meter: Meter) -> set[int] | None:
    """None when there is no solution."""
    return _by_component(model, names, meter, set.union, _all_that_are_possible)


def forced(model: Model, names: Mapping[int, int], meter: Meter) -> set[int] | None:
    """None when there is no solution."""
    return _by_component(model, names, meter, set.intersection, _only_the_forced)


def _by_component(
    model: Model,
    names: Mapping[int, int],
    meter: Meter,
    combine: Callable[..., set[int]],
    settle: Callable[[Probe, set[int], Mapping[int, int], Meter], None],
) -> set[int] | None:
    """`combine` makes a first guess from some solutions, and `settle` corrects it in place."""
    if one_solution(whole := Probe(model), meter) is None:
        return None
    answer: set[int] = set()
    for component in components(model):
        probe = whole if component is model else Probe(component)
        solutions = list(few_solutions(probe, FIRST_SOLUTIONS, meter))
        guess = combine(*({names[option] for option in solution} for solution in solutions))
        if len(solutions) == FIRST_SOLUTIONS:
            settle(probe, guess, names, meter)
        answer |= guess
    return answer


def _all_that_are_possible(
    probe: Probe, seen: set[int], names: Mapping[int, int], meter: Meter
) -> None:
    hopeless: set[int] = set()
    for option in _counted_off(probe.model.origin, meter):
        if names[option] in seen:
            continue
        if (solution := one_solution(probe, meter, Given(assumed=[option]))) is not None:
            seen.update(map(names.__getitem__, solution))
            continue
        hopeless.add(option)
        if 8 * len(hopeless) > len(probe.model.options):  # Later searches do without them.
            probe, hopeless = Probe(restrict(probe.model, (), hopeless)), set()


def _only_the_forced(
    probe: Probe, always: set[int], names: Mapping[int, int], meter: Meter
) -> None:
    namesakes = defaultdict(set)
    for option in probe.model.origin:
        namesakes[names[option]].add(option)
    for name in _counted_off(sorted(always), meter):
        if name in always:
            solution = one_solution(probe, meter, Given(forbidden=namesakes[name]))
            if solution is not None:
                always.intersection_update(map(names.__getitem__, solution))


def _counted_off(options: Sequence[int], meter: Meter) -> Iterator[int]:
    for done, option in enumerate(options):
        meter.fraction = done / len(options)
        yield option
