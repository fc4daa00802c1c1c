"""The linear relaxation, in which an option may be taken in part, and the dual simplex method.

A *column* is a variable of the trail, between 0 and 1, or the slack of a *row*. A row is an item,
or says that some options need their color. It sums to zero with its slack, which has its bounds.

Give each row any *dual* value at all. A column's *reduced cost* is its cost minus the duals of its
rows, and no solution costs less than if each column stood at its cheaper bound. The simplex method
looks for good duals, but `dual_bound` uses the duals alone. So rounding errors in that search can
weaken a bound, and never make it wrong (Neumaier and Shcherbina, 2004).
"""

from typing import Annotated, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Floats,
    UInt32s,
    helper,
    record,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import one_record
from wordlace.cover.solving.propagation import Trail, starts_of, weighted_groups

MAX_ROWS = 2040
"""The most rows that are active at one time. Memory and time go by the square of it."""
ROUNDING = 1e-12
"""A sum is trusted to within this share of the sizes of its terms."""
NOT_BASIC = -1

COLUMN = np.dtype(
    [
        *((field, np.float64) for field in ("cost", "reduced", "value", "lower", "upper")),
        ("start", np.uint32),
        ("stop", np.uint32),
        ("place", np.int64),  # In the basis.
    ]
)
SIZES = record("active", "free")
ENTRY = np.dtype([("number", np.uint32), ("weight", np.float32)])
ROW = np.dtype([("sum", np.float64), ("place", np.int64)])  # Its place among the active rows.
PLACE = np.dtype(
    [
        ("column", np.int64),  # The basic column at this place,
        ("norm", np.float64),  # and the squared length of its row of the inverse.
        ("row", np.int64),  # The active row at this place.
    ]
)


class Relaxation(NamedTuple):
    sizes: Annotated[Array, SIZES]
    columns: Annotated[Array, COLUMN]
    entries: Annotated[Array, ENTRY]
    """For each column in turn, its rows, and its coefficient in each."""
    rows: Annotated[Array, ROW]
    duals: Floats
    basis: Annotated[Array, PLACE]
    inverse: Annotated[Floats, 2]
    """[place of a basic column, place of an active row]"""
    free: UInt32s
    """The columns whose bounds differ."""


def new_relaxation(trail: Trail, costs: Array, depth: int) -> Relaxation:
    """No row is active yet. A solution has at most `depth` options."""
    items, variables = trail.items, len(trail.variables)
    members = (items["stop"] - items["start"]).astype(np.intp)
    total = items["need"] + items["slack"]
    binding = (items["need"] > 0) | (items["most"] < total)
    held, kept = np.repeat(np.cumsum(binding) - 1, members), np.repeat(binding, members)
    colored_options, link, colors = _color_rows(trail)
    item_rows = int(binding.sum())
    rows = item_rows + len(colors)
    adding = [trail.members["number"][kept], colored_options]
    column = np.concatenate([*adding, colors, variables + np.arange(rows)])
    row = np.concatenate(
        [held[kept], item_rows + link, np.arange(item_rows, rows), np.arange(rows)]
    )
    # Each row is scaled to weights of about 1. A power of two leaves them exact.
    scale = np.ldexp(2.0, -np.frexp(items["heaviest"])[1])
    factors = np.ones(len(column), np.float32)
    factors[: kept.sum()] = (trail.members["weight"] * np.repeat(scale, members))[kept]
    factors[sum(map(len, adding)) :] = -1
    starts, entries = weighted_groups(column, variables + rows, row, factors, ENTRY)

    columns = np.zeros(variables + rows, COLUMN)
    columns["start"], columns["stop"], columns["place"] = starts[:-1], starts[1:], NOT_BASIC
    # Ties make the simplex method stall. Costs are whole, so a little less loses nothing.
    scatter = (np.arange(len(costs), dtype=np.int64) ** 2 % 1_000_003 * 0.6180339887498949) % 1
    columns["cost"][: len(costs)] = costs - (1 + scatter) * 0.02 / (depth + 1)
    slacks = columns[variables:]
    slacks["lower"][:item_rows], slacks["lower"][item_rows:] = (scale * items["need"])[binding], -1
    slacks["upper"][:item_rows] = (scale * np.minimum(items["most"], total))[binding]
    places = min(rows, MAX_ROWS)
    relaxation = Relaxation(
        one_record(SIZES),
        columns,
        entries,
        np.zeros(rows, ROW),
        np.zeros(rows),
        np.zeros(places, PLACE),
        np.zeros((places, places | 1)),
        np.zeros(len(columns), np.uint32),
    )
    relaxation.rows["place"] = NOT_BASIC
    return relaxation


def _color_rows(trail: Trail) -> tuple[Array, Array, Array]:
    """Options with a color, the row that ties each to it, and each of those rows' color.

    Options that cannot go together, for they cover one item, share a row. That is tighter.
    """
    count = int(trail.state["options"][0])
    if count == len(trail.variables):
        none = np.zeros(0, np.int64)
        return none, none, none
    colors = trail.variables[count:]
    sizes = (colors["stop"] - colors["implied"]).astype(np.intp)
    links = np.repeat(colors["implied"] - starts_of(sizes)[:-1], sizes) + np.arange(sizes.sum())
    colored_options = trail.links["number"][links].astype(np.int64)
    item = trail.links["number"][trail.variables["start"][colored_options]]
    family = np.where(trail.items["most"][item] == 1, item, len(trail.items) + colored_options)
    keys = np.repeat(np.arange(count, len(trail.variables), dtype=np.int64), sizes) << 32 | family
    rows, link = np.unique(keys, return_inverse=True)
    return colored_options, link, rows >> 32


@helper
def dual_sum(relaxation: Relaxation, column: int) -> float:
    """The sum of the duals of a column's rows."""
    short_loops()
    total, own = 0.0, relaxation.columns[unsigned(column)]
    for k in range(own.start, own.stop):
        entry = relaxation.entries[k]
        total += entry.weight * relaxation.duals[entry.number]
    return total


@helper
def add_to_rows(relaxation: Relaxation, column: int) -> None:
    short_loops()
    own = relaxation.columns[unsigned(column)]
    for k in range(own.start, own.stop):
        entry = relaxation.entries[k]
        relaxation.rows[entry.number].sum += entry.weight * own.value


@helper
def dual_bound(relaxation: Relaxation, trail: Trail, weight: float) -> float:
    """The least that a solution on this trail can cost, when costs count `weight` times.

    It also sets each column's bounds and reduced cost, puts those outside the basis at their
    cheaper bound, sums the rows over them, and lists the free ones.
    """
    short_loops()
    sizes, variables = relaxation.sizes[0], len(trail.variables)
    for row in range(len(relaxation.rows)):
        relaxation.rows[row].sum = 0
    for place in range(sizes.active):
        if relaxation.basis[place].column < variables:
            own = relaxation.columns[relaxation.basis[place].column]
            own.lower = own.upper = 0
    total = size = 0.0
    free = work = 0
    for k in range(variables + sizes.active):
        column = k
        if k >= variables:
            column = variables + relaxation.basis[k - variables].row
        elif trail.truth[unsigned(2 * k)] < 0:
            continue
        own = relaxation.columns[unsigned(column)]
        if k < variables:
            own.lower, own.upper = trail.truth[unsigned(2 * k)], 1
        own.reduced = weight * own.cost - dual_sum(relaxation, column)
        cheaper = own.lower if own.reduced > 0 else own.upper
        total += own.reduced * cheaper
        if k >= variables:
            size += abs(own.reduced) * (own.upper + 1)
        size += weight * abs(own.cost) * cheaper
        if own.lower < own.upper:
            relaxation.free[unsigned(free)] = column
            free += 1
        if own.place == NOT_BASIC:
            # A column that is as good at either bound stays, or noise would toss it to and fro.
            if abs(own.reduced) > 1e-9 * (1 + abs(own.cost)):
                own.value = cheaper
            elif own.value != own.upper:
                own.value = own.lower
            if own.value:
                add_to_rows(relaxation, column)
        work += 8 + signed(own.stop) - signed(own.start)
    sizes.free = free
    trail.state[0].work += work + variables + len(relaxation.rows)
    return total - ROUNDING * size


# The dual simplex method (Lemke, 1954), with steepest-edge pricing and a bound-flipping ratio
# test. Every column has two bounds, so any basis will do to start from: a search keeps the one it
# has as it goes down and back up. A row is *active* only once it is violated, and until its slack
# is in the basis. That keeps the inverse small enough to hold whole.

TOLERANCE = 1e-6
"""A value this close to a bound is on it. With less, rounding noise would cause pivots."""
STUCK = -1.0
BLOCKER = np.dtype([("free", np.int64), ("step", np.float64)])


class Scratch(NamedTuple):
    slopes: Floats
    """[place in `free`] How fast each reduced cost falls as the duals move."""
    blockers: Annotated[Array, BLOCKER]
    """The columns whose reduced costs fall toward zero, and how soon each gets there."""
    direction: Floats
    """[place] A column in terms of the basis."""
    nonzero: UInt32s


def new_scratch(relaxation: Relaxation) -> Scratch:
    columns, places = len(relaxation.columns), len(relaxation.basis)
    blockers = np.zeros(columns, BLOCKER)
    return Scratch(np.zeros(columns), blockers, np.zeros(places), np.zeros(places, np.uint32))


@helper
def set_duals(relaxation: Relaxation, scratch: Scratch) -> None:
    """Set the duals so that the basic columns have no reduced cost."""
    active, duals = relaxation.sizes[0].active, scratch.direction
    for k in range(active):
        duals[k] = 0
    for place in range(active):
        cost = relaxation.columns[relaxation.basis[place].column].cost
        for k in range(active):
            duals[k] += cost * relaxation.inverse[place, k]
    for k in range(active):
        relaxation.duals[relaxation.basis[k].row] = duals[k]


@helper
def set_values(relaxation: Relaxation, scratch: Scratch) -> bool:
    """Give the basic columns the values that make each active row sum to zero, if they do."""
    short_loops()
    active, basis, sums = relaxation.sizes[0].active, relaxation.basis, scratch.direction
    for k in range(active):
        sums[k] = relaxation.rows[basis[k].row].sum
    for place in range(active):
        value = norm = 0.0
        for k in range(active):
            value -= relaxation.inverse[place, k] * sums[k]
            norm += relaxation.inverse[place, k] * relaxation.inverse[place, k]
        basis[place].norm, relaxation.columns[basis[place].column].value = norm, value
        add_to_rows(relaxation, basis[place].column)
    error = 0.0
    for k in range(active):
        error += abs(relaxation.rows[basis[k].row].sum)
    return error < 1e-4


@helper
def forget_basis(relaxation: Relaxation) -> None:
    short_loops()
    for k in range(relaxation.sizes[0].active):
        place = relaxation.basis[k]
        relaxation.columns[place.column].place = relaxation.rows[place.row].place = NOT_BASIC
        relaxation.duals[place.row] = 0
    relaxation.sizes[0].active = 0


@helper
def leaving_place(relaxation: Relaxation) -> int:
    """Steepest edge: the basic column farthest out of bounds for the length of its step, or -1."""
    short_loops()
    worst, most = -1, 0.0
    for place in range(relaxation.sizes[0].active):
        own = relaxation.columns[unsigned(relaxation.basis[place].column)]
        excess = max(own.lower - own.value, own.value - own.upper)
        if excess > TOLERANCE and excess * excess > most * relaxation.basis[place].norm:
            worst, most = place, excess * excess / relaxation.basis[place].norm
    return worst


@helper
def add_violated_rows(relaxation: Relaxation) -> bool:
    """Take in the rows that the values violate, with their slacks basic. Say if there were any."""
    short_loops()
    sizes, basis, inverse = relaxation.sizes[0], relaxation.basis, relaxation.inverse
    first_slack, before = len(relaxation.columns) - len(relaxation.rows), sizes.active
    for row in range(len(relaxation.rows)):
        own, slack = relaxation.rows[row], relaxation.columns[first_slack + row]
        violated = not slack.lower - TOLERANCE < own.sum < slack.upper + TOLERANCE
        if violated and own.place == NOT_BASIC and sizes.active < len(basis):
            own.place = slack.place = sizes.active
            basis[sizes.active].column, basis[sizes.active].row = first_slack + row, row
            sizes.active += 1
    for new in range(before, sizes.active):
        for k in range(new):
            inverse[new, k] = inverse[k, new] = 0
        inverse[new, new] = -1
    if sizes.active == before:
        return False
    for place in range(before):
        column = relaxation.columns[basis[place].column]
        for link in range(column.start, column.stop):
            entry = relaxation.entries[link]
            new = relaxation.rows[entry.number].place
            if new >= before:
                for k in range(before):
                    inverse[unsigned(new), k] += entry.weight * inverse[place, k]
    return True


@helper
def drop_idle_rows(relaxation: Relaxation) -> None:
    """Let go of each row whose slack is basic and well within bounds. Its dual is zero."""
    short_loops()
    sizes, basis, inverse = relaxation.sizes[0], relaxation.basis, relaxation.inverse
    first_slack = len(relaxation.columns) - len(relaxation.rows)
    for place in range(sizes.active - 1, -1, -1):
        row, slack = basis[place].column - first_slack, relaxation.columns[basis[place].column]
        if row >= 0 and slack.value < slack.upper - TOLERANCE:
            last, gap = sizes.active - 1, relaxation.rows[row].place
            for k in range(last + 1):
                inverse[place, k] = inverse[last, k]
            for k in range(last):
                inverse[k, gap] = inverse[k, last]
            basis[place].column, basis[gap].row = basis[last].column, basis[last].row
            relaxation.columns[basis[place].column].place = place
            relaxation.rows[basis[gap].row].place = gap
            slack.place = relaxation.rows[row].place = NOT_BASIC
            relaxation.rows[row].sum, relaxation.duals[row] = slack.value, 0
            sizes.active = last


@helper
def pivot(relaxation: Relaxation, scratch: Scratch, trail: Trail, place: int) -> float:
    """Bring a basic column to its bound, and swap it for another. Return what the bound gains.

    If no column can take its place, return STUCK. The duals are then a Farkas ray, along which the
    bound rises for ever.
    """
    short_loops()
    sizes, columns, basis = relaxation.sizes[0], relaxation.columns, relaxation.basis
    leaving = columns[basis[place].column]
    sign = 1.0 if leaving.value > leaving.upper else -1.0
    target = leaving.upper if sign > 0 else leaving.lower
    for k in range(sizes.active):
        relaxation.duals[unsigned(basis[k].row)] = sign * relaxation.inverse[place, k]
    blockers = _find_blockers(relaxation, scratch, trail)

    # Each blocker in turn goes to its other bound, until one of them need not go all the way.
    gain = step = 0.0
    while blockers:
        nearest = 0
        for k in range(blockers):
            if scratch.blockers[k].step < scratch.blockers[unsigned(nearest)].step:
                nearest = k
        free = scratch.blockers[nearest].free
        blockers -= 1
        scratch.blockers[nearest] = scratch.blockers[blockers]
        column, slope = signed(relaxation.free[free]), scratch.slopes[free]
        entering, excess = columns[column], sign * (leaving.value - target)
        farther = max(step, entering.reduced / slope)
        gain, step = gain + (farther - step) * excess, farther
        span = entering.upper - entering.lower
        enough = excess <= abs(slope) * span + TOLERANCE
        _move(relaxation, scratch, column, excess / slope if enough else span * np.sign(slope))
        trail.state[0].work += blockers + 8 * sizes.active
        if enough:
            for k in range(sizes.free):
                columns[relaxation.free[k]].reduced -= step * scratch.slopes[k]
            leaving.value, leaving.reduced, leaving.place = target, -sign * step, NOT_BASIC
            entering.place, basis[place].column = place, column
            trail.state[0].work += _invert(relaxation, scratch, place)
            return float(gain)
    return STUCK


@helper
def _find_blockers(relaxation: Relaxation, scratch: Scratch, trail: Trail) -> int:
    short_loops()
    count = work = 0
    for free in range(relaxation.sizes[0].free):
        own = relaxation.columns[relaxation.free[free]]
        slope = (
            dual_sum(relaxation, signed(relaxation.free[free])) if own.place == NOT_BASIC else 0.0
        )
        scratch.slopes[free] = slope
        blocker = scratch.blockers[unsigned(count)]
        # Of two that tie, the steeper comes first, for it is the safer to divide by.
        blocker.free, blocker.step = free, (abs(own.reduced) + 1e-9) / abs(slope)
        count += (slope if own.value == own.lower else -slope) > TOLERANCE
        work += 6 + signed(own.stop) - signed(own.start)
    trail.state[0].work += work
    return count


@helper
def _move(relaxation: Relaxation, scratch: Scratch, column: int, change: float) -> None:
    """Change a column's value, and the basic ones so that the rows still sum to zero."""
    short_loops()
    active, direction = relaxation.sizes[0].active, scratch.direction
    own = relaxation.columns[column]
    for place in range(active):
        direction[place] = 0
    for link in range(own.start, own.stop):
        entry = relaxation.entries[link]
        k = relaxation.rows[entry.number].place
        if k != NOT_BASIC:
            for place in range(active):
                direction[place] += entry.weight * relaxation.inverse[place, unsigned(k)]
    own.value += change
    for place in range(active):
        relaxation.columns[unsigned(relaxation.basis[place].column)].value -= (
            change * direction[place]
        )


@helper
def _invert(relaxation: Relaxation, scratch: Scratch, place: int) -> int:
    """Update the inverse for the column last moved, which now has this place. Return the work."""
    active, inverse, basis = relaxation.sizes[0].active, relaxation.inverse, relaxation.basis
    count, work, scale = 0, 0, 1 / scratch.direction[place]
    for k in range(active):
        entry = inverse[place, k] * scale
        inverse[place, k] = entry if abs(entry) > 1e-12 else 0.0
        scratch.nonzero[unsigned(count)] = k
        count += abs(entry) > 1e-12
    basis[place].norm *= scale * scale
    for other in range(active):
        factor = scratch.direction[other]
        if other != place and abs(factor) > 1e-12:
            growth = 0.0
            for j in range(count):
                k = scratch.nonzero[j]
                old = inverse[other, k]
                inverse[other, k] = new = old - factor * inverse[place, k]
                growth += (new - old) * (new + old)
            basis[other].norm = max(basis[other].norm + growth, 1e-4)
            work += count
    return work
