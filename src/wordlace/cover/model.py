"""A problem in numbers, as the engines see it: items and colors, and nothing else.

An option is a tuple of *uses*, a primary item first. Items are numbered with the primary ones
first. An item's number is also its plain use; each color of an item is a use with a number of
its own, and `owner` leads from any use to its item.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, pairwise
from random import Random
from struct import pack
from typing import Any, NamedTuple, cast

from wordlace.core.kernels import Int32s, Int64s, helper, kernel, short_loops, zeros

UNBOUNDED = cast(int, math.inf)
"""The upper bound of an item that has none. No whole number would do, as weights have any size."""
HIDDEN = 1 << 30
"""The origins of hidden options start here. See `weights.py`."""

# Options lie end to end in one array, as the kernels take them. The arrays are the standard
# library's, which are quicker to make than NumPy's and hold plain ints.

Uses = tuple[int, ...]


def packed(numbers: Sequence[int], code: str = "i") -> Any:
    """An array of int32, or of int64 for the code "q". `pack` is twice as quick as `array`."""
    if isinstance(numbers, array) and numbers.typecode == code:
        return numbers
    return array(code, pack(f"{len(numbers)}{code}", *numbers))


class FlatOptions(Sequence[Uses]):
    """Option o holds `uses[starts[o]:starts[o + 1]]`. Tuples are made only when asked for."""

    def __init__(self, starts: Any, uses: Any) -> None:
        self.starts, self.uses = starts, uses

    @classmethod
    def of(cls, options: Sequence[Sequence[int]]) -> "FlatOptions":
        starts = array("q", accumulate(map(len, options), initial=0))
        return cls(starts, packed([*chain.from_iterable(options)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, index: Any) -> Any:
        return self._tuples[index]

    def __iter__(self) -> Iterator[Uses]:
        return iter(self._tuples)

    def __reduce__(self) -> tuple[Any, ...]:
        return FlatOptions, (self.starts, self.uses)

    @cached_property
    def _tuples(self) -> list[Uses]:
        uses = tuple(self.uses)
        return [uses[start:stop] for start, stop in pairwise(self.starts)]

    def row(self, option: int) -> Any:
        """One option's uses, without making tuples of all the others."""
        return self.uses[self.starts[option] : self.starts[option + 1]]

    def keeping(self, kept: Sequence[int]) -> "FlatOptions":
        """These options, in this order."""
        kept, starts = packed(kept, "q"), zeros(len(kept) + 1, "q")
        uses = zeros(_measure_rows(self.starts, kept, starts))
        _copy_rows(self.starts, self.uses, kept, uses)
        return FlatOptions(starts, uses)

    def without(self, closed: Any) -> Any:
        """The options that have no use whose place in `closed` is set."""
        kept = zeros(len(self), "q")
        return kept[: _list_open_rows(self.starts, self.uses, closed, kept)]


NO_OPTIONS = FlatOptions.of([])


def picked(values: Sequence[int], places: Sequence[int]) -> Any:
    """The values at these places."""
    chosen = zeros(len(places))
    _pick(packed(values), packed(places, "q"), chosen)
    return chosen


def grouped(keys: Any, kinds: int) -> tuple[Any, Any]:
    """A stable counting sort of keys below `kinds`: their places, and where each kind starts."""
    places, starts = zeros(len(keys), "q"), zeros(kinds + 1, "q")
    _sort_by_counting(keys, places, starts)
    return places, starts


@kernel
def _measure_rows(starts: Int64s, kept: Int64s, new_starts: Int64s) -> int:
    entries = 0
    for k, option in enumerate(kept):
        entries += starts[option + 1] - starts[option]
        new_starts[k + 1] = entries
    return entries


@kernel
def _copy_rows(starts: Int64s, uses: Int32s, kept: Int64s, new_uses: Int32s) -> None:
    short_loops()
    written = 0
    for option in kept:
        for entry in range(starts[option], starts[option + 1]):
            new_uses[written] = uses[entry]
            written += 1


@kernel
def _list_open_rows(starts: Int64s, uses: Int32s, closed: Int32s, kept: Int64s) -> int:
    short_loops()
    count = 0
    for option in range(len(kept)):
        clash = 0
        for entry in range(starts[option], starts[option + 1]):
            clash |= closed[uses[entry]]
        kept[count] = option
        count += clash == 0
    return count


@kernel
def _pick(values: Int32s, places: Int64s, chosen: Int32s) -> None:
    for k, place in enumerate(places):
        chosen[k] = values[place]


@kernel
def _sort_by_counting(keys: Int32s, places: Int64s, starts: Int64s) -> None:
    for key in keys:
        starts[key] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for place in range(len(keys) - 1, -1, -1):
        starts[keys[place]] -= 1
        places[starts[keys[place]]] = place


# The model, and what is done to it before a search.


class Model(NamedTuple):
    lo: Sequence[int]
    """For each primary item, how often it must be covered."""
    hi: Sequence[int]
    """For each primary item, how often it may be covered."""
    owner: Sequence[int]
    options: FlatOptions
    origin: Sequence[int]
    """For each option, its place in the problem."""
    weights: Mapping[int, Mapping[int, int]] = {}
    """[option][primary item] Its weight, unless that is 1. See `weights.py` for who reads them."""

    @property
    def weighted(self) -> set[int]:
        """The items that have weights."""
        return set().union(*self.weights.values())

    @property
    def entries(self) -> int:
        return len(self.options.uses)

    @property
    def max_depth(self) -> int:
        """No solution, whole or partial, has more options than this."""
        return min(len(self.options), sum(self.hi))

    def users(self) -> list[list[int]]:
        """For each use, the options that have it."""
        users: list[list[int]] = [[] for _ in self.owner]
        for option, uses in enumerate(self.options):
            for use in uses:
                users[use].append(option)
        return users

    def keeping(self, kept: Sequence[int]) -> "Model":
        """The same items, with these options in this order."""
        lo, hi, owner, options, origin, weights = self
        kept = packed(kept, "q")
        weights = weights and {new: weights[k] for new, k in enumerate(kept) if k in weights}
        return Model(lo, hi, owner, options.keeping(kept), picked(origin, kept), weights)


def lower_exclusions(
    model: Model,
    facts: Mapping[int, Collection[Hashable]],
    exclusions: Iterable[tuple[Hashable, Hashable]],
) -> Model:
    """Turn each exclusion into a hidden secondary item that its two facts color differently.

    An option that asserts both facts of an exclusion is in no solution, and is dropped.
    """
    asserted_by = defaultdict(list)
    for option, asserted in facts.items():
        for fact in asserted:
            asserted_by[fact].append(option)
    owner, hidden = list(model.owner), defaultdict(list)
    impossible: set[int] = set()
    for one, other in exclusions:
        if one in asserted_by and other in asserted_by:
            item = len(owner)
            owner += [item] * 3
            for color, fact in enumerate((one, other), start=item + 1):
                for option in asserted_by[fact]:
                    hidden[option].append(color)
            impossible |= set(asserted_by[one]).intersection(asserted_by[other])
    options = FlatOptions.of([(*uses, *hidden.get(k, ())) for k, uses in enumerate(model.options)])
    possible = [k for k in range(len(options)) if k not in impossible]
    return model._replace(owner=owner, options=options).keeping(possible)


def restrict(model: Model, assumed: Collection[int], forbidden: Collection[int]) -> Model:
    """What is left to decide once the assumed options are in and the forbidden ones are out."""
    owner, primary, origin = model.owner, len(model.lo), model.origin
    chosen = [place for place, k in enumerate(origin) if k in assumed]
    used = Counter(use for place in chosen for use in model.options.row(place))
    for place in model.weights.keys() & chosen:
        used.update({item: weight - 1 for item, weight in model.weights[place].items()})
    lo = [max(0, bound - used.get(item, 0)) for item, bound in enumerate(model.lo)]
    hi = [bound - used.get(item, 0) for item, bound in enumerate(model.hi)]

    # An item is held once by each plain use, and once by each color however many share it.
    held = Counter(owner[use] for use in used if owner[use] != use)
    held.update({use: n for use, n in used.items() if owner[use] == use >= primary})
    if (
        len(chosen) < len(assumed)
        or any(k in forbidden for k in assumed)
        or min(hi, default=0) < 0
        or max(held.values(), default=0) > 1
    ):
        return Model([1], [1], [0], NO_OPTIONS, [])  # It has no solution.

    closed = zeros(len(owner))
    for use, item in enumerate(owner):
        if use < primary:
            closed[use] = hi[use] == 0
        elif item in held:
            closed[use] = use == item or use not in used
    decided = {*assumed, *forbidden}
    kept = [place for place in model.options.without(closed) if origin[place] not in decided]
    return model._replace(lo=lo, hi=hi).keeping(kept)


def arrange(model: Model, seed: int | None) -> Model:
    """Fix the order in which options are tried. Checkpoints rely on it.

    Options with the same first item die together, so they are put side by side: whole words of
    a bitset then fall to zero and are skipped.
    """
    most = len(model.options) + 1  # Larger bounds mean the same, and would not fit a machine word.
    if max(model.hi, default=0) > most:
        weighted = model.weighted
        lo, hi = (
            [bound if item in weighted else min(bound, most) for item, bound in enumerate(bounds)]
            for bounds in (model.lo, model.hi)
        )
        model = model._replace(lo=lo, hi=hi)
    firsts, primary = picked(model.options.uses, model.options.starts[:-1]), len(model.lo)
    if seed is None:
        return model.keeping(grouped(firsts, primary)[0])
    random, order, ranks = Random(int(seed)), list(range(len(firsts))), list(range(primary))
    random.shuffle(order)
    random.shuffle(ranks)
    places, _ = grouped(picked(ranks, picked(firsts, order)), primary)
    return model.keeping(picked(order, places))


# Independent components: groups of options that constrain no other group. A solution of the whole
# is one solution of each, so their counts multiply and their costs add.


def components(model: Model) -> list[Model]:
    """Each with the problem's `origin`, the one with fewest options first.

    Items and options keep their order. A problem that is in one piece comes back as it is.
    Version 2 of the checkpoint relies on the order and the numbering of the components.
    """
    options, labels = model.options, zeros(len(model.options))
    lo, hi, owner = map(packed, (model.lo, model.hi, model.owner))
    users, binding, parent = (zeros(len(owner)) for _ in range(3))
    if not _mark_binding(options.uses, lo, hi, owner, users, binding):
        return [model]  # The search sees at its root that there is no solution.
    for item in model.weighted:
        binding[item] = 1
    count = _label_options(options.starts, options.uses, owner, binding, parent, labels)
    if count < 2:
        return [model]
    places, starts = grouped(labels, count)
    groups = sorted((places[start:stop] for start, stop in pairwise(starts)), key=len)
    if 2 * len(groups[-1]) <= len(options):
        return [_renumbered(model, group) for group in groups]
    # Most of the problem is not worth renumbering. It only stops needing the others' items.
    *small, large = groups
    for item in options.keeping([option for group in small for option in group]).uses:
        if item < len(lo) and lo[item]:
            lo[item] = hi[item] = 0
    rest = model._replace(lo=lo.tolist(), hi=hi.tolist()).keeping(large)
    return [*(_renumbered(model, group) for group in small), rest]


@kernel
def _mark_binding(
    uses: Int32s, lo: Int32s, hi: Int32s, owner: Int32s, users: Int32s, binding: Int32s
) -> bool:
    """Mark the uses that join options: all but a lone color and bounds that cannot fail.

    Return whether every item that is needed has an option.
    """
    for use in uses:
        users[use] += 1
    for item in range(len(lo)):
        if lo[item] and not users[item]:
            return False
        binding[item] = lo[item] > 0 or hi[item] < users[item]
    for use in range(len(lo), len(owner)):  # A secondary item's mark counts the ways it is used.
        binding[owner[use]] += users[use] > 0
    for use in range(len(lo), len(owner)):
        if owner[use] != use:
            binding[use] = binding[owner[use]] > 1
    return True


@kernel
def _label_options(
    starts: Int64s, uses: Int32s, owner: Int32s, binding: Int32s, parent: Int32s, labels: Int32s
) -> int:
    """Number the components in the order of their first options, and return how many there are.

    It is union-find on the items. A root's parent is negative: -1, or -2 - its component's number.
    """
    short_loops()
    parent[:] = -1
    for option in range(len(labels)):
        least = -1
        for entry in range(starts[option], starts[option + 1]):
            if binding[uses[entry]]:
                root = _root(parent, owner[uses[entry]])
                if least < 0:
                    least = root
                elif root != least:
                    parent[max(root, least)] = least = min(root, least)
        labels[option] = least
    count = 0
    for option, item in enumerate(labels):
        if item < 0:  # Nothing binds it, so it is alone.
            labels[option], count = count, count + 1
            continue
        root = _root(parent, item)
        if parent[root] == -1:
            parent[root], count = -2 - count, count + 1
        labels[option] = -2 - parent[root]
    return count


@helper
def _root(parent: Int32s, item: int) -> int:
    while parent[item] >= 0:
        above = parent[item]
        if parent[above] >= 0:
            parent[item] = parent[above]
        item = above
    return item


def _renumbered(model: Model, group: Sequence[int]) -> Model:
    lo, hi, owner, options, origin, weights = model.keeping(group)
    used = set(options.uses)
    uses = sorted(used.union([owner[use] for use in used]))
    number = {use: k for k, use in enumerate(uses)}
    items = [use for use in uses if use < len(lo)]
    return Model(
        lo=[lo[item] for item in items],
        hi=[hi[item] for item in items],
        owner=[number[owner[use]] for use in uses],
        options=FlatOptions(options.starts, packed([number[use] for use in options.uses])),
        origin=list(origin),
        weights={k: {number[item]: w for item, w in own.items()} for k, own in weights.items()},
    )
