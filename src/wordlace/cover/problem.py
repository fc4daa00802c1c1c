"""An exact-cover problem in the modeller's own names."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import pairwise
from numbers import Integral
from random import Random
from typing import Any, NamedTuple, Unpack

from wordlace.core.errors import GaveUp, InputError
from wordlace.core.files import FilePath
from wordlace.core.run import Run, overtime
from wordlace.cover.counting import Count, count_with_checkpoint, factors_of
from wordlace.cover.model import HIDDEN, UNBOUNDED, Model, arrange, lower_exclusions, restrict
from wordlace.cover.search import (
    Labeller,
    Meter,
    SearchOptions,
    check_settings,
    check_whole,
    lazily,
    sample,
    solutions,
)
from wordlace.cover.solving import backbone
from wordlace.cover.solving.cheapest import Cheapest
from wordlace.cover.solving.conflict import Conflict, Rules
from wordlace.cover.solving.portfolio import (
    FEW,
    NOTHING_GIVEN,
    Given,
    Probe,
    few_solutions,
    how_many,
    one_solution,
)
from wordlace.cover.statement import NOTHING, Statement, check_solution, listed, twice, whole_number
from wordlace.cover.weights import lower_all_weights, lower_light_weights

Multiplicity = int | tuple[int, int | None]
WeightLowering = Callable[[Model, list[Hashable]], Model]
MOST_DRAWS = 1_000_000
QUICK_SECONDS = 0.5
"""How long an error may wait for the reason that a problem has no solution."""


class ModelSize(NamedTuple):
    primary: int
    secondary: int
    options: int
    exclusions: int


class Best(NamedTuple):
    """The total cost of a solution's options, and their labels."""

    cost: int
    solution: list[Any]


class Prepared:
    """A statement as a model, with the tables that searches have built for it."""

    def __init__(self, statement: Statement, lower_weights: WeightLowering) -> None:
        statement.check_exclusions()
        model = lower_weights(statement.model(), statement.names)
        if statement.exclusions:
            model = lower_exclusions(model, statement.facts, statement.exclusions)
        self.lowered = restrict(model, (), ()) if 0 in model.hi else model
        self._probes: dict[bool, tuple[int | None, Probe]] = {}

    def probe(self, seed: int | None = None) -> Probe:
        """The tables for the last seed stay, beside those for no seed."""
        kept = self._probes.get(seed is None)
        if kept is None or kept[0] != seed:
            kept = self._probes[seed is None] = seed, Probe(arrange(self.lowered, seed))
        return kept[1]

    def model(self, given: Given = NOTHING_GIVEN, seed: int | None = None) -> Model:
        """What is left to search. It leaves out the assumed options."""
        if not any(given):
            return self.probe(seed).model
        if seed is None:
            return arrange(restrict(self.lowered, *given), seed)
        return restrict(self.probe(seed).model, *given)


class Problem:
    """Items to cover, and options that cover them. All names are any hashable values.

    `primary` lists the items to cover exactly once, or maps each to a multiplicity: `n` or
    `(lo, hi)`, where None is no upper bound. Secondary items need no listing, but once `secondary`
    lists them, no other is taken. So it is with `facts`, and only a listed fact may be excluded
    though no option asserts it. The searching methods share the keywords of `SearchOptions`.
    """

    def __init__(
        self,
        primary: Iterable[Hashable] | Mapping[Any, Multiplicity],
        secondary: Iterable[Hashable] | None = None,
        *,
        facts: Iterable[Hashable] | None = None,
    ) -> None:
        if isinstance(primary, Mapping):
            items = list(primary)
            bounds = [_bounds(item, primary[item]) for item in items]
            lo, hi = [lo for lo, _ in bounds], [hi for _, hi in bounds]
        else:
            items = list(listed(primary, "primary"))
            lo = hi = [1] * len(items)
        self._statement = Statement(items, lo, hi, secondary, facts)
        self._cache: dict[WeightLowering, Prepared] | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy, even a shallow one, grows apart from its original and makes its own tables."""
        return vars(self) | {"_statement": copy(self._statement), "_cache": None}

    @classmethod
    def from_matrix(
        cls, matrix: Any, secondary: Iterable[int] = (), *, costs: Iterable[int] | None = None
    ) -> "Problem":
        """Rows are options and columns are items, both labelled by their numbers.

        The matrix holds 0 and 1, as nested lists, a NumPy array or a SciPy sparse array.
        `costs` has one for each row.
        """
        width, rows = ones_by_row(matrix)
        if isinstance(costs, Set | Mapping):
            raise InputError("costs takes a list, in the order of the rows.")
        costs = [0] * len(rows) if costs is None else list(listed(costs, "costs"))
        if len(costs) != len(rows):
            raise InputError(f"Give a cost for each row: {len(rows)} in all, not {len(costs)}.")
        optional = column_numbers(listed(secondary, "secondary"), width)
        problem = cls([column for column in range(width) if column not in optional], optional)
        for row, ones in enumerate(rows):
            claims = [column for column in ones if column in optional] if optional else ()
            if len(claims) == len(ones) and len(optional) < width:
                raise InputError(f"Row {row} has no 1 in a primary column. Leave it out.")
            covers = [column for column in ones if column not in optional] if claims else ones
            problem.add(row, covers, claims, cost=costs[row])
        return problem

    def add(
        self,
        label: Hashable,
        covers: Iterable[Hashable] | Mapping[Any, int] = (),
        claims: Iterable[Hashable] = NOTHING,
        colors: Mapping[Any, Hashable] | None = None,
        facts: Iterable[Hashable] = NOTHING,
        cost: int = 0,
    ) -> None:
        """Add an option, which solutions will call by its label.

        It `covers` primary items, `claims` secondary items for itself, shares those in `colors`
        with options that give them the same color, and asserts `facts`. Only `best` looks at its
        `cost`. It must cover a primary item, if the problem has any. If `covers` maps items to
        weights, the option counts toward each item's bounds by that much.
        """
        # Millions of options pass here, so the usual path calls no other Python function.
        stated, self._cache = self._statement, None
        option, uses, last_holder = len(stated.labels), stated.new_uses, stated.last_holder
        try:
            items = covers
            if type(covers) is not list and type(covers) is not tuple:
                if type(covers) is dict or isinstance(covers, Mapping):
                    stated.hold_weighted(option, covers)
                    items = ()
                else:
                    items = covers = list(listed(covers, "covers"))
            for item in items:
                use = stated.primary[item]
                if last_holder[use] == option:
                    raise twice(item)
                last_holder[use] = option
                uses.append(use)
            if claims is not NOTHING or colors is not None:
                stated.hold_secondary(option, claims, colors)
            if facts is not NOTHING:
                facts = stated.asserted(facts)
            if type(cost) is not int:
                cost = whole_number(cost, "cost")
        except BaseException as error:
            stated.drop_unfinished()
            if isinstance(error, InputError | KeyError | TypeError):
                raise InputError(f"Option {label!r}: {stated.cause_of(error, covers)}") from None
            raise
        if not covers:
            stated.hold_packing_item(label)
        if cost:
            stated.costs[option] = cost
        if facts:
            stated.facts[option] = tuple(facts)
        stated.new_ends.append(len(uses))
        stated.labels.append(label)

    def exclude(self, fact: Hashable, other: Hashable) -> None:
        """Say that no solution holds both facts."""
        self._cache = None
        self._statement.exclude(fact, other)

    @property
    def size(self) -> ModelSize:
        stated = self._statement
        return ModelSize(
            *map(len, (stated.primary, stated.secondary, stated.labels, stated.exclusions))
        )

    def __repr__(self) -> str:
        return "<Problem: {} primary and {} secondary items, {} options, {} exclusions>".format(
            *self.size
        )

    def solve(self, **search: Unpack[SearchOptions]) -> list[Any] | None:
        """The labels of one solution, or None when there is none."""
        if not _are_few(1, search):
            return next(iter(list(self.solutions(at_most=1, **search))), None)
        given, probe = self._given(search), self._prepared().probe(search.get("seed"))
        with Meter(search) as meter:
            solution = one_solution(probe, meter, given)
        return None if solution is None else self._labeller()(solution)

    def solutions(
        self, at_most: int | None = None, **search: Unpack[SearchOptions]
    ) -> Iterator[list[Any]]:
        """Each solution once, lazily, as its labels in the order that they were added."""
        given, seed = self._given(search, at_most), search.get("seed")
        if at_most and _are_few(at_most, search):
            steps = partial(few_solutions, self._prepared().probe(seed), int(at_most), given=given)
            return map(self._labeller(), lazily(steps, search, Run()))
        model = self._prepared(lower_all_weights).model(given, seed)
        return solutions(model, search, at_most, self._labeller(given))

    def count(
        self,
        at_most: int | None = None,
        *,
        checkpoint: FilePath | None = None,
        **search: Unpack[SearchOptions],
    ) -> int:
        """The exact number of solutions, or `at_most` as soon as there are that many.

        Progress is kept in the `checkpoint` file, and the same call resumes from it.
        """
        given, stated = self._given(search, at_most), self._statement
        if checkpoint is not None:
            model = self._prepared(lower_all_weights).model(given)
            return count_with_checkpoint(model, search, at_most, checkpoint)
        if at_most and _are_few(at_most, search):
            probe = self._prepared().probe()
            with Meter(search) as meter:
                return how_many(probe, int(at_most), meter, given)
        if at_most is None and not stated.labels and any(stated.lo):
            with Meter(search) as meter:
                meter.check()
                meter.nodes = 1  # The root is a dead end, which takes no tables to see.
            return 0
        model = self._prepared(lower_all_weights).model(given)
        return Count(factors_of(model), search, at_most).finish()

    def is_unique(self, **search: Unpack[SearchOptions]) -> bool:
        """Whether there is exactly one solution."""
        return self.count(at_most=2, **search) == 1

    def best(self, *, maximize: bool = False, **search: Unpack[SearchOptions]) -> Best | None:
        """A solution of the least total cost, or the greatest; None when there is no solution.

        At a limit, or out of memory, it raises GaveUp, whose `best` is the best so far, or None.
        """
        given = self._given_locally(search)
        model = self._prepared().model(given, search.get("seed"))
        costs, sign = self._statement.costs, -1 if maximize else 1
        paid = sum(costs.get(option, 0) for option in given.assumed)

        def so_far() -> Best | None:
            if (solution := cheapest.solution) is None:
                return None
            return Best(paid + sign * cheapest.total, self._labeller(given)(solution))

        with Meter(search) as meter:
            cheapest = Cheapest(model, {k: sign * cost for k, cost in costs.items()}, meter)
            try:
                cheapest.search(lambda total: _best_so_far(paid + sign * total))
            except GaveUp as limit:
                limit.best = so_far()
                raise
            except MemoryError:
                lack = GaveUp("Gave up: out of memory, so the answer is unknown.")
                lack.best = so_far()
                raise lack from None
        return so_far()

    def sample(self, n: int, **search: Unpack[SearchOptions]) -> list[list[Any]]:
        """`n` solutions, each drawn uniformly and on its own, so that some may repeat.

        The list is empty when there is no solution. Drawing takes a few times as long as `count`.
        """
        given = self._given_locally(search)
        check_whole("n", n)
        if n > MOST_DRAWS:
            raise InputError(
                f"A sample has at most {MOST_DRAWS:,} solutions, not {n:,}. For more, draw again."
            )
        model = self._prepared(lower_all_weights).model(given)
        random = Random(None if (seed := search.get("seed")) is None else int(seed))
        with Meter(search) as meter:
            if not n or one_solution(Probe(model), meter) is None:
                return []
            return list(map(self._labeller(given), sample(model, int(n), random, meter)))

    def possible(self, **search: Unpack[SearchOptions]) -> list[Any]:
        """The labels that are in some solution, in the order that they were added."""
        return self._backbone(backbone.possible, search)

    def forced(self, **search: Unpack[SearchOptions]) -> list[Any]:
        """The labels that are in every solution. There are none when there is no solution."""
        return self._backbone(backbone.forced, search)

    def why_not(self, **search: Unpack[SearchOptions]) -> Conflict | None:
        """Items, exclusions and assumptions that cannot hold together; None if a solution exists.

        The conflict is minimal: leave out any one of them, and the others can hold.
        """
        given, probe = self._given_locally(search), self._prepared().probe()
        with Meter(search) as meter:
            if how_many(probe, 1, meter, given):
                return None
            return Rules(self._statement, *given).minimal_conflict(meter)

    def check(self, solution: Iterable[Hashable]) -> None:
        """Raise CheckFailed, naming the broken item, unless these labels are a solution."""
        check_solution(self._statement, listed(solution, "solution"))

    def colors(self, solution: Iterable[Hashable]) -> dict[Any, Any]:
        """The color that a solution gives to each item that it colors. It is checked first."""
        stated = self._statement
        chosen = check_solution(stated, listed(solution, "solution"))
        uses = (use for option in chosen for use in stated.options.row(option))
        names, owner = stated.names, stated.owner
        return {names[owner[use]]: names[use] for use in uses if owner[use] != use}

    def _prepared(self, lower_weights: WeightLowering = lower_light_weights) -> Prepared:
        """It holds until the next option or exclusion. Algorithm X needs all weights lowered."""
        cache = self._cache = self._cache or {}
        lower_weights = lower_weights if self._statement.weights else lower_light_weights
        if lower_weights not in cache:
            cache[lower_weights] = Prepared(self._statement, lower_weights)
        return cache[lower_weights]

    def _given(self, search: SearchOptions, at_most: int | None = None) -> Given:
        """Check a question's options, and find what it assumes and forbids."""
        check_settings(search, at_most)
        if search.get("assume") is None and search.get("forbid") is None:
            return NOTHING_GIVEN
        assumed = self._statement.called(search.get("assume"), "assume")
        if len(options := max(assumed, key=len, default=[])) > 1:
            label = self._statement.labels[options[0]]
            raise InputError(f"Cannot assume {label!r}: several options have that label.")
        forbidden = self._statement.called(search.get("forbid"), "forbid")
        return Given(set().union(*assumed), set().union(*forbidden))

    def _given_locally(self, search: SearchOptions) -> Given:
        given = self._given(search)
        if search.get("executor") is not None:
            raise InputError("This search runs on one machine's threads, so it takes no executor.")
        return given

    def _labeller(self, given: Given = NOTHING_GIVEN) -> Labeller:
        return Labeller(self._statement.labels, list(given.assumed))

    def _backbone(self, find: Callable[..., set[int] | None], search: SearchOptions) -> list[Any]:
        """Each option goes by the first that has its label. Hidden options all count as one."""
        given, namesakes = self._given_locally(search), self._statement.numbers.values()
        firsts = defaultdict(lambda: HIDDEN, {k: own[0] for own in namesakes for k in own})
        model = self._prepared().model(given)
        with Meter(search) as meter:
            options = find(model, firsts, meter)
        return [] if options is None else self._labeller()(options.union(given.assumed))


def quick_reason(problem: Problem) -> str | None:
    """Why a problem has no solution, if that can be told in a moment."""
    with suppress(GaveUp), overtime(QUICK_SECONDS), Run(QUICK_SECONDS):
        reason = Rules(problem._statement).by_counting() or problem.why_not(threads=1)
        return None if reason is None else str(reason)
    return None


def _best_so_far(cost: int) -> str:
    """Python refuses to print a number of thousands of digits."""
    return f"Best so far {cost:,}" if abs(cost) < 10**100 else "Improving"


def _are_few(at_most: int, search: SearchOptions) -> bool:
    """Whether to ask the portfolio. An executor's workers can only walk the tree."""
    return at_most <= FEW and search.get("executor") is None


def _bounds(item: Hashable, multiplicity: object) -> tuple[int, int]:
    if type(multiplicity) is int and multiplicity >= 0:  # The usual case, in a tenth of the time.
        return multiplicity, multiplicity
    pair = multiplicity if isinstance(multiplicity, tuple | list) else (multiplicity, multiplicity)
    is_open = len(pair) == 2 and pair[1] in (None, UNBOUNDED)
    given = pair[:1] if is_open else pair
    if len(pair) != 2 or not all(isinstance(n, Integral) and int(n) >= 0 for n in given):
        raise InputError(f"Item {item!r}: {multiplicity!r} is no multiplicity. Use n or (lo, hi).")
    if is_open:
        return int(pair[0]), UNBOUNDED
    if pair[0] > pair[1]:
        raise InputError(
            f"Item {item!r} has its bounds the wrong way round: {pair[0]} > {pair[1]}."
        )
    return int(pair[0]), int(pair[1])


# A 0/1 matrix, dense or sparse, is read without importing SciPy.


def column_numbers(columns: Iterable[Any], width: int) -> dict[int, None]:
    """The columns named, as an ordered set."""
    import numpy as np

    numbers = []
    for column in columns:
        if isinstance(column, bool | np.bool_):
            raise InputError("secondary takes column numbers, not a mask. Try np.flatnonzero.")
        if column not in range(width):
            raise InputError(f"There is no column {column!r}: the matrix has {width}.")
        numbers.append(int(column))
    return dict.fromkeys(numbers)


def ones_by_row(matrix: Any) -> tuple[int, list[list[int]]]:
    """The number of columns, and for each row the columns that hold a 1."""
    import numpy as np

    sparse = hasattr(matrix, "tocoo")
    try:
        matrix = matrix if sparse else np.asarray(matrix)
    except ValueError:
        raise InputError("The rows of the matrix differ in length.") from None
    if matrix.ndim != 2:
        raise InputError("A matrix is an array of 2 dimensions, or a list of rows.")
    if sparse:
        cells = matrix.tocsr(copy=True)
        cells.sum_duplicates()
        cells.eliminate_zeros()
        cells = cells.tocoo()
        rows, columns, values = cells.row, cells.col, cells.data
    else:
        rows, columns = np.nonzero(matrix != 0)
        values = matrix[rows, columns]
    for k in np.flatnonzero(values != 1)[:1]:
        place = f"Row {rows[k]}, column {columns[k]}"
        raise InputError(f"{place} holds {values.tolist()[k]!r}. A matrix holds only 0 and 1.")
    height, width = matrix.shape
    starts = np.searchsorted(rows, np.arange(height + 1, dtype=np.int64)).tolist()
    ones = columns.tolist()
    return width, [ones[start:stop] for start, stop in pairwise(starts)]
