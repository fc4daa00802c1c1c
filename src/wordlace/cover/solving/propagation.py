"""Unit propagation on cardinality constraints, with a *trail* as in MiniSat (Eén and Sörensson).

The trail holds the choices and all that follows from them, in order and each with its reason.

A *variable* is an option or a color. Variable v has the *literals* 2v, "is in the solution", and
2v + 1, "is not". An item's *members* are the variables that hold it: a color holds its item as a
claim would, and an option with that color implies it. Three rules give every consequence:

    an item that is full rules out its other members;
    an item that is tight, with no member to spare, takes them all;
    an option takes its colors, and a color that is ruled out rules out its options.

With weights, the first two rules apply to each member that outweighs the room, or the slack.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Int8s,
    UInt32s,
    helper,
    record,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import one_record
from wordlace.cover.model import Model, grouped

# A reason is a number times four, plus one of these. The number is a true literal, an item, an
# item again, or a learned clause.
IMPLIED, FULL, TIGHT, LEARNED = range(4)
NO_REASON = -1

VARIABLE = np.dtype(
    [
        # Its links: items that must be covered, from `spare` other items, from `implied` variables.
        *((field, np.uint32) for field in ("start", "spare", "implied", "stop")),
        *((field, np.int32) for field in ("level", "reason", "position", "mark")),
    ]
)
ITEM = np.dtype(
    [
        *((field, np.uint32) for field in ("start", "stop")),  # Its members.
        ("most", np.int32),  # The most that it may have in all.
        ("heaviest", np.int32),  # The greatest weight of a member.
        ("need", np.int32),  # How many more members it must have,
        ("room", np.int32),  # how many more it may have,
        ("slack", np.int32),  # and how many more it can lose. This is kept only if lo > 0.
        ("unused", np.int32),  # With it, no item straddles two cache lines.
    ]
)
LINK = np.dtype([("number", np.uint32), ("weight", np.int32)])
STATE = record(
    "options",  # The variables from here on are colors.
    "primary",
    "size",  # Of the trail.
    "followed",  # The literals whose consequences are drawn.
    "tight",  # Items that wait to take their members.
    "level",  # The number of choices.
    "clash",  # After a conflict, a true literal that its reason rules out, or -1.
    "work",  # In nanoseconds, very roughly.
)


class Trail(NamedTuple):
    state: Annotated[Array, STATE]
    variables: Annotated[Array, VARIABLE]
    links: Annotated[Array, LINK]
    items: Annotated[Array, ITEM]
    members: Annotated[Array, LINK]
    truth: Int8s
    """[literal] 1 if true, -1 if false, 0 if open."""
    literals: UInt32s
    """The true ones, in order."""
    choices: UInt32s
    """[level] Where the next level's choice stands in `literals`."""
    tight: UInt32s


def starts_of(sizes: Array) -> Array:
    """Where each of several runs starts when they lie end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)], dtype=np.int64)


def new_trail(model: Model) -> Trail:
    """A trail with no choice made. Options keep their numbers, and colors follow them."""
    count, primary, owner = len(model.options), len(model.lo), np.array(model.owner, np.int64)
    # NumPy repeats and counts only by `intp`, which has 32 bits in WebAssembly.
    starts, uses = model.options.starts, np.array(model.options.uses, np.intp)
    options = np.repeat(np.arange(count, dtype=np.int64), np.diff(starts).astype(np.intp))
    weights = np.ones(len(uses), np.int64)
    for option, own in model.weights.items():
        row = model.options.row(option)
        weights[starts[option] : starts[option + 1]] = [own.get(use, 1) for use in row]

    # A color that no other option shares is as good as a claim.
    is_color = (owner != np.arange(len(owner))) & (np.bincount(uses, minlength=len(owner)) > 1)
    color_variable = count + np.cumsum(is_color, dtype=np.int64) - 1
    colored, colors = is_color[uses], np.flatnonzero(is_color)
    holders = np.concatenate([options[~colored], color_variable[colors]])
    held = owner[np.concatenate([uses[~colored], colors])]
    weights = np.concatenate([weights[~colored], np.ones_like(colors)])
    colored_options, their_colors = options[colored], color_variable[uses[colored]]

    items = np.zeros(len(owner), ITEM)
    starts, members = weighted_groups(held, len(owner), holders, weights, LINK)
    items["start"], items["stop"], items["room"] = starts[:-1], starts[1:], 1
    items["need"][:primary], items["room"][:primary] = model.lo, model.hi
    items["most"], items["heaviest"] = items["room"], 1
    items["slack"] = np.bincount(held.astype(np.intp), weights, len(owner)) - items["need"]
    np.maximum.at(items["heaviest"], held[weights > 1], weights[weights > 1])

    variables = np.zeros(count + len(colors), VARIABLE)
    implying = np.concatenate([colored_options, their_colors])
    groups = np.concatenate([3 * holders + (items["need"][held] == 0), 3 * implying + 2])
    linked = np.concatenate([held, their_colors, colored_options])
    weights = np.concatenate([weights, np.ones_like(implying)])
    starts, links = weighted_groups(groups, 3 * len(variables), linked, weights, LINK)
    for k, field in enumerate(("start", "spare", "implied", "stop")):
        variables[field] = starts[k::3][: len(variables)]

    # An item waits at most once at the start, and once for each member that it loses.
    tight = np.zeros(primary + 1 + len(members), np.uint32)
    waiting = np.flatnonzero((items["need"] > 0) & (items["slack"] < items["heaviest"]))
    tight[: len(waiting)] = waiting
    state = one_record(STATE)
    state["options"], state["primary"], state["tight"] = count, primary, len(waiting)
    truth = np.zeros(2 * len(variables), np.int8)
    literals, choices = np.zeros((2, len(variables) + 2), np.uint32)
    return Trail(state, variables, links, items, members, truth, literals, choices, tight)


def weighted_groups(
    groups: Array, count: int, numbers: Array, weights: Array, kind: np.dtype[Any]
) -> tuple[Array, Array]:
    """Where each group starts, and a record of each number and its weight, in order of group."""
    order, starts = map(np.asarray, grouped(groups.astype(np.int32), count))
    records = np.empty(len(order), kind)
    records["number"], records["weight"] = numbers[order], weights[order]
    return starts, records


@helper
def assign(trail: Trail, literal: int, reason: int) -> None:
    """Make an open literal true, and tell its items."""
    short_loops()
    state, variable = trail.state[0], trail.variables[unsigned(literal >> 1)]
    trail.truth[unsigned(literal)], trail.truth[unsigned(literal ^ 1)] = 1, -1
    variable.level, variable.reason, variable.position = state.level, reason, state.size
    trail.literals[unsigned(state.size)] = literal
    state.size += 1
    if literal & 1:
        for link in range(variable.start, variable.spare):
            number, weight = trail.links[link].number, trail.links[link].weight
            item = trail.items[number]
            item.slack -= weight
            if item.slack < item.heaviest and item.need > 0:
                trail.tight[unsigned(state.tight)] = number
                state.tight += 1
    else:
        for link in range(variable.start, variable.implied):
            item, weight = trail.items[trail.links[link].number], trail.links[link].weight
            item.need -= weight
            item.room -= weight


@helper
def new_level(trail: Trail) -> None:
    """Start a level. The next literal is its choice."""
    state = trail.state[0]
    trail.choices[unsigned(state.level)] = state.size
    state.level += 1


@helper
def backtrack(trail: Trail, level: int) -> None:
    """Undo the levels beyond this one."""
    short_loops()
    state = trail.state[0]
    if level >= state.level:
        return
    size = signed(trail.choices[unsigned(level)])
    for position in range(size, state.size):
        literal = signed(trail.literals[unsigned(position)])
        variable = trail.variables[unsigned(literal >> 1)]
        trail.truth[unsigned(literal)] = trail.truth[unsigned(literal ^ 1)] = 0
        if literal & 1:
            for link in range(variable.start, variable.spare):
                trail.items[trail.links[link].number].slack += trail.links[link].weight
        else:
            for link in range(variable.start, variable.implied):
                item, weight = trail.items[trail.links[link].number], trail.links[link].weight
                item.need += weight
                item.room += weight
    state.size, state.followed, state.tight, state.level = size, size, 0, level


@helper
def propagate(trail: Trail) -> int:
    """Apply the three rules until nothing follows. Return the reason of a conflict, if any."""
    state, items = trail.state[0], trail.items
    state.clash, served = -1, 0
    while state.followed < state.size or served < state.tight:
        if state.followed < state.size:
            state.followed += 1
            conflict = _follow(trail, signed(trail.literals[unsigned(state.followed - 1)]))
            if conflict != NO_REASON:
                return conflict
        else:
            number = signed(trail.tight[unsigned(served)])
            served += 1
            if items[number].slack < 0:
                return 4 * number + TIGHT
            if items[number].need > 0:
                _settle_members(trail, number, 0, 4 * number + TIGHT)
    state.tight = 0
    return NO_REASON


@helper
def _follow(trail: Trail, literal: int) -> int:
    short_loops()
    state, variable = trail.state[0], trail.variables[unsigned(literal >> 1)]
    state.work += 8 + 2 * (signed(variable.spare) - signed(variable.start))
    ruled_out = literal & 1
    if not ruled_out:
        for link in range(variable.start, variable.implied):
            number = signed(trail.links[link].number)
            item = trail.items[number]
            if item.room < 0:
                return 4 * number + FULL
            if item.room < item.heaviest:
                reason = 4 * literal + IMPLIED if item.most == 1 else 4 * number + FULL
                _settle_members(trail, number, 1, reason)
    if ruled_out == (literal >> 1 >= state.options):
        for link in range(variable.implied, variable.stop):
            implied = 2 * signed(trail.links[link].number) + ruled_out
            if trail.truth[implied] < 0:
                state.clash = implied ^ 1
                return 4 * literal + IMPLIED
            if trail.truth[implied] == 0:
                assign(trail, implied, 4 * literal + IMPLIED)
        state.work += 2 * (signed(variable.stop) - signed(variable.implied))
    return NO_REASON


@helper
def _settle_members(trail: Trail, number: int, ruled_out: int, reason: int) -> None:
    item = trail.items[number]
    spare = item.room if ruled_out else item.slack
    for place in range(item.start, item.stop):
        literal = 2 * signed(trail.members[place].number) + ruled_out
        if trail.truth[literal] == 0 and trail.members[place].weight > spare:
            assign(trail, literal, reason)
    trail.state[0].work += 10 + 2 * (signed(item.stop) - signed(item.start))
