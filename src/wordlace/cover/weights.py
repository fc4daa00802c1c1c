"""Lower weighted items to plain exact cover.

Algorithm X knows no weights, so all are lowered for a count or a listing. The other solvers take
positive weights, so for them only the *light* items are lowered, whose encodings are small.

A lowered item gives way to hidden items and *hidden options*. The modeller's options decide which
hidden ones are taken, so solutions correspond one to one, and counts stay exact.

The item's options are sorted into *terms*: options of one weight, of which a solution has at most
one. Each term has two hidden items. Its options cover the first, and the hidden options that count
on it cover the second. One more hidden option covers both, and stands for the term's absence. So
when either side runs out of options, unit propagation rules out the other.

In general the hidden options are the arcs of a reduced decision diagram of partial sums (Abío and
others, "A new look at BDDs for pseudo-Boolean constraints", 2012). Where a known number of weights
must all differ, as in Kakuro, they are the sets of weights that add up, which prune far more.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate, combinations
from math import comb, gcd
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.run import tick
from wordlace.cover.model import HIDDEN, UNBOUNDED, FlatOptions, Model, packed, picked

MOST_SETS = 5000
"""With more sets of weights than this to try, the diagram is used."""
FEW_ARCS, MOST_ARCS = 200, 1_000_000
"""The largest diagram of one item, where its weights could stay and where they cannot."""
HEAVIEST, HEAVIEST_SUM = 1 << 24, 1 << 30
"""Weights that stay must be exact as 32-bit floats, and their sum must fit a 32-bit integer."""


class Layer(NamedTuple):
    """The weights of some terms, of which a solution has at most one."""

    weights: tuple[int, ...]
    needed: bool
    """Whether it has exactly one."""


class Encoding(NamedTuple):
    """Item 0 takes the weighted item's place. Term t has the items 2t + 1 and 2t + 2."""

    items: int
    options: FlatOptions


def lower_all_weights(model: Model, names: Sequence[Hashable]) -> Model:
    """Checkpoints rely on the hidden items and options, and on their order."""
    model = lower_weights(model, names, MOST_ARCS)
    if model.weights:
        raise InputError(
            f"Item {names[min(model.weighted)]!r} has too many partial sums to count, list or "
            "sample all solutions. Use larger units for its weights, or ask for 1 to 100 solutions."
        )
    return model


def lower_light_weights(model: Model, names: Sequence[Hashable]) -> Model:
    return lower_weights(model, names, FEW_ARCS)


def lower_weights(model: Model, names: Sequence[Hashable], most_arcs: int) -> Model:
    """An item keeps its weights, made positive, if its diagram would be larger than this.

    The model's options keep their places, and hidden ones follow them. `names` is for errors.
    """
    if not model.weights:
        return model
    lowering = Lowering(model, names, most_arcs)
    for item in sorted(model.weighted):
        tick()
        lowering.lower(item)
    return lowering.result()


class Lowering:
    """A model while it is rewritten. New items are numbered after all the uses, until the end."""

    def __init__(self, model: Model, names: Sequence[Hashable], most_arcs: int) -> None:
        self.model, self.names = model, names
        self.most_arcs, self.rivalry = most_arcs, Rivalry(model)
        self.lo, self.hi, self.fresh = list(model.lo), list(model.hi), len(model.owner)
        self.starts, self.uses = model.options.starts.tolist(), model.options.uses[:]
        self.weights: defaultdict[int, dict[int, int]] = defaultdict(dict)
        self.sets, self.diagram = cache(_sets), cache(_diagram)  # Most models repeat a few sums.

    def lower(self, item: int) -> None:
        stated, options = self.model.weights, self.rivalry.users[item]
        weights = [stated[k].get(item, 1) if k in stated else 1 for k in options]
        unit = gcd(*weights) or 1
        weight_of = dict(
            zip(options, weights if unit == 1 else [w // unit for w in weights], strict=True)
        )
        lo = -(-self.lo[item] // unit)
        hi = lo + sum(map(abs, weights)) if self.hi[item] == UNBOUNDED else self.hi[item] // unit
        alike = _grouped(options, weight_of)
        if lo > hi:
            self.lo[item] = self.hi[item] = len(options) + 1  # It cannot be met.
        elif alike.keys() == {1}:
            self.lo[item], self.hi[item] = lo, hi
        else:
            self._encode(item, weight_of, alike, lo, hi)

    def _encode(
        self, item: int, weight_of: dict[int, int], alike: dict[int, list[int]], lo: int, hi: int
    ) -> None:
        groups = self.rivalry.groups(weight_of)
        if (
            all(needed for _, needed in groups)
            and comb(len(alike), len(groups)) <= MOST_SETS
            and all(map(self.rivalry.are_rivals, alike.values()))
        ):
            self._replace(item, alike.values(), self.sets(tuple(alike), len(groups), lo, hi))
            return
        split = [(_grouped(group, weight_of), needed) for group, needed in groups]
        layers = tuple(Layer(tuple(own), needed) for own, needed in split)
        sizes = list(map(abs, weight_of.values()))
        can_stay = max(sizes) <= HEAVIEST and sum(sizes) <= HEAVIEST_SUM
        if diagram := self.diagram(layers, lo, hi, self.most_arcs if can_stay else MOST_ARCS):
            self._replace(item, [term for own, _ in split for term in own.values()], diagram)
        elif can_stay:
            self._keep(item, weight_of, lo, hi)
        else:
            raise InputError(
                f"Item {self.names[item]!r} has weights over {HEAVIEST:,}, or over "
                f"{HEAVIEST_SUM:,} in all, and too many partial sums. Use larger units for them."
            )

    def _replace(self, item: int, terms: Iterable[list[int]], encoding: Encoding) -> None:
        starts, uses, fresh = self.starts, self.uses, self.fresh
        for t, term in enumerate(terms):
            for option in term:
                uses[uses.index(item, starts[option])] = fresh + 2 * t
        self.fresh += encoding.items - 1
        starts += map(len(uses).__add__, encoding.options.starts[1:])
        uses += picked([item, *range(fresh, self.fresh)], encoding.options.uses)
        self.lo[item] = self.hi[item] = 1

    def _keep(self, item: int, weight_of: dict[int, int], lo: int, hi: int) -> None:
        """A negative weight moves to a hidden option, which is taken when its own option is not."""
        starts, uses, total = self.starts, self.uses, sum(map(abs, weight_of.values()))
        for option, weight in weight_of.items():
            holder = option
            if weight <= 0:
                uses[uses.index(item, starts[option])] = self.fresh
                uses.extend([self.fresh, item] if weight else [self.fresh])
                holder, lo, hi = len(starts) - 1, lo - weight, hi - weight
                starts.append(len(uses))
                self.fresh += 1
            if abs(weight) > 1:
                self.weights[holder][item] = abs(weight)
        self.lo[item], self.hi[item] = min(lo, total + 1), min(hi, total + 1)

    def result(self) -> Model:
        """The new items are primary, so they move ahead of the secondary ones."""
        owner, origin, fresh = self.model.owner, self.model.origin, self.fresh
        primary, added = len(self.lo), fresh - len(owner)
        number = [*range(primary), *range(primary + added, fresh), *range(primary, primary + added)]
        first = max(HIDDEN, 1 + max(origin))
        return Model(
            self.lo + [1] * added,
            self.hi + [1] * added,
            [*range(primary + added), *(item + added for item in owner[primary:])],
            FlatOptions(packed(self.starts, "q"), picked(number, self.uses)),
            [*origin, *range(first, first + len(self.starts) - 1 - len(origin))],
            dict(self.weights),
        )


class Rivalry:
    """Options are *rivals* if they share an item that at most one option may have."""

    def __init__(self, model: Model) -> None:
        scarce = {item for item, most in enumerate(model.hi) if most <= 1} - model.weighted
        self.needed = {item for item in scarce if model.lo[item]}
        self.scarce = scarce.union(model.owner[len(model.lo) :])
        self.uses, self.users = list(model.options), model.users()

    def are_rivals(self, options: Sequence[int]) -> bool:
        shared = self.scarce.intersection(*map(self.uses.__getitem__, options))
        return bool(shared) or len(options) == 1

    def groups(self, options: Iterable[int]) -> list[tuple[list[int], bool]]:
        """Split options into few groups of rivals. Each comes with whether one of it is needed."""
        left, groups = set(options), []
        for option in options:
            if option in left:
                shared = [use for use in self.uses[option] if use in self.scarce]
                whole = (u for u in shared if u in self.needed and left.issuperset(self.users[u]))
                if (item := next(whole, None)) is not None:
                    group = self.users[item]
                else:
                    rivals = (left.intersection(self.users[use]) for use in shared)
                    group = sorted(max(rivals, key=len, default=[option]))
                groups.append((group, item is not None))
                left.difference_update(group)
        return groups


def _grouped(options: Iterable[int], weight_of: Mapping[int, int]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for option in options:
        groups[weight_of[option]].append(option)
    return groups


def _absences(terms: int) -> list[tuple[int, ...]]:
    return [(2 * t + 1, 2 * t + 2) for t in range(terms)]


def _sets(weights: tuple[int, ...], size: int, lo: int, hi: int) -> Encoding:
    """A hidden option for each set of so many weights whose sum is within the bounds."""
    item_of = {weight: 2 * t + 2 for t, weight in enumerate(weights)}
    fitting = (chosen for chosen in combinations(weights, size) if lo <= sum(chosen) <= hi)
    options = [(0, *map(item_of.__getitem__, chosen)) for chosen in fitting]
    return Encoding(1 + 2 * len(weights), FlatOptions.of(options + _absences(len(weights))))


def _diagram(layers: tuple[Layer, ...], lo: int, hi: int, most_arcs: int) -> Encoding | None:
    """A hidden option for each arc. Those of a solution form a path from the root to the end.

    A node has an item for the way in and one for the way out, and an option that covers both when
    the path avoids it. Partial sums with the same ways out share a node.
    """
    if not (sums := _partial_sums(layers, lo, hi, most_arcs)):
        return None
    terms = sum(len(layer.weights) for layer in layers)
    options, items = _absences(terms), 1 + 2 * terms
    ways_in: dict[int, tuple[int, ...]] = {lo: ()}
    for depth, arcs in reversed(list(enumerate(sums))):
        terms -= len(layers[depth].weights)
        counted = [(2 * (terms + k) + 2,) for k in range(len(layers[depth].weights))] + [()]
        nodes = defaultdict(list)
        for total, ends in arcs.items():
            if ways := tuple(counted[k] + ways_in[end] for k, end in ends if end in ways_in):
                nodes[ways].append(total)
        ways_in = {}
        for ways, totals in nodes.items():
            options += [(items + 1 if depth else 0, *way) for way in ways]
            if depth:
                options.append((items, items + 1))
                ways_in.update(dict.fromkeys(totals, (items,)))
                items += 2
    return Encoding(items, FlatOptions.of(options))


def _partial_sums(
    layers: Sequence[Layer], lo: int, hi: int, most_arcs: int
) -> list[dict[int, list[tuple[int, int]]]]:
    """For each layer and each sum before it, the choices in the layer and the sums after them.

    Sums that cannot end within the bounds are left out. The least sum that cannot fail stands for
    all such sums, so every path ends at `lo`. The list is empty if there are too many arcs.
    """
    choices = [layer.weights if layer.needed else (*layer.weights, 0) for layer in layers]
    least, most = ([*accumulate(map(f, choices[:0:-1]), initial=0)][::-1] for f in (min, max))
    diagram, totals, size = [], [0], 0
    for weights, low, high in zip(choices, least, most, strict=False):
        tick()
        size += len(totals) * len(weights)
        if size > most_arcs:
            return []
        arcs = {
            total: [
                (k, lo - low if lo - low <= end <= hi - high else end)
                for k, weight in enumerate(weights)
                if lo - high <= (end := total + weight) <= hi - low
            ]
            for total in totals
        }
        diagram.append(arcs)
        totals = sorted({end for ends in arcs.values() for _, end in ends})
    return diagram
