"""Refute a problem by counting: 25 pupils cannot have 24 slots, and no search can tell.

Take some *takers*, primary items of which no option covers two. The other items are *givers*.

- Hall's condition: charge each option to one of its givers. If the takers' needs cannot be matched
  to the givers' room, Hall's theorem names some takers that need more than all their givers have.
- Area, by double counting: charge each option to all its givers. Pieces cannot take more cells
  than a board has, nor fill more than they can cover.

Which takers and givers to try is a guess, so finding no shortage proves nothing.
"""

from collections import Counter, defaultdict
from math import inf
from typing import NamedTuple

from wordlace.core.run import tick
from wordlace.cover.model import FlatOptions, Model
from wordlace.cover.parts import NO_LIMIT, WHOLE, Task

MOST_FAMILIES = 4
"""The sets of takers that are tried. Each costs a pass over the options."""
PARTITION_WORK = 1000
"""For each entry. It is about what the rest of this module takes."""


class Shortage(NamedTuple):
    takers: list[int]
    need: int
    givers: list[int]
    room: int
    unit: str = "option"
    """What `need` and `room` count."""


def shortage(model: Model) -> Shortage | None:
    users = model.users()
    for item, need in enumerate(model.lo):
        if len(users[item]) < need:
            return Shortage([item], need, [], len(users[item]))
    for takers in _families(model, users):
        if found := _unmatched(model, _givers(model, users, takers)):
            return found
        if found := _too_much_area(model, users, takers):
            return found
    for takers in _partitions(model, users):
        if found := _too_much_area(model, users, takers) or _too_little_area(model, users, takers):
            return found
    return None


def _partitions(model: Model, users: list[list[int]]) -> list[list[int]]:
    """Sets of items of which each option has just one, as it has one piece of a packing.

    They are the exact covers of the transposed problem, so the engine finds them.
    """
    from wordlace.cover.engine.algorithm_x import Engine

    items, once = [item for item in range(len(model.lo)) if users[item]], [1] * len(model.options)
    rows = FlatOptions.of([users[item] for item in items])
    task = Task(WHOLE, inf, NO_LIMIT, MOST_FAMILIES, PARTITION_WORK * model.entries, aided=False)
    result = Engine(Model(once, once, range(len(once)), rows, items)).run(task)
    return list(map(list, result.solutions()))


def _too_much_area(model: Model, users: list[list[int]], takers: list[int]) -> Shortage | None:
    """The board is the other primary items, or else the secondary ones."""
    takers, options = [taker for taker in takers if model.lo[taker]], model.options
    met = {use for taker in takers for k in users[taker] for use in options[k]}.difference(takers)
    cells = {u for u in met if model.owner[u] == u and _room(model, u) <= len(users[u])}
    primary = {cell for cell in cells if cell < len(model.lo)}
    for board in filter(None, (primary, cells - primary)):
        tick()
        need = sum(model.lo[taker] * min(_areas(model, users[taker], board)) for taker in takers)
        if need > (room := sum(_room(model, cell) for cell in board)):
            return Shortage(sorted(takers), need, sorted(board), room, "place")
    return None


def _too_little_area(model: Model, users: list[list[int]], pieces: list[int]) -> Shortage | None:
    """Every option must cover one of the pieces."""
    board = {item for item, need in enumerate(model.lo) if need}.difference(pieces)
    need = sum(model.lo[cell] for cell in board)
    room = sum(model.hi[piece] * max(_areas(model, users[piece], board)) for piece in pieces)
    return Shortage(sorted(board), need, pieces, room, "place") if need > room else None


def _areas(model: Model, options: list[int], board: set[int]) -> list[int]:
    return [len(board.intersection(model.options[option])) for option in options]


def _families(model: Model, users: list[list[int]]) -> list[list[int]]:
    """Sets of takers. Items are met breadth first, which separates two kinds of item exactly."""
    options, primary = model.options, len(model.lo)
    families: list[list[int]] = [[] for _ in range(MOST_FAMILIES)]
    covered: list[set[int]] = [set() for _ in families]
    unmet = {item for item in range(primary) if model.lo[item]}
    for start in sorted(unmet):
        queue = [start] if start in unmet else []
        unmet.discard(start)
        for item in queue:
            tick()
            for family, taken in zip(families, covered, strict=True):
                if taken.isdisjoint(users[item]):
                    family.append(item)
                    taken.update(users[item])
                    break
            if unmet:
                met = unmet.intersection(use for k in users[item] for use in options[k])
                unmet -= met
                queue += sorted(met)
    return [family for family in families if family]


def _givers(model: Model, users: list[list[int]], takers: list[int]) -> dict[int, list[int]]:
    """For each taker, the givers that its options are charged to; -1 for an option with none.

    An option is charged to the item that the most takers want, for each unit of its room.
    """
    options, owner = model.options, model.owner
    wanting: Counter[int] = Counter()
    for taker in takers:
        wanting.update(set().union(*map(options.__getitem__, users[taker])) - {taker})
    pressure = [0.0] * len(owner)
    for use, count in wanting.items():
        pressure[use] = count / max(1, _room(model, use)) if owner[use] == use else 0.0
    givers = {}
    for taker in takers:
        tick()
        busiest = {max(options[k], key=pressure.__getitem__) for k in users[taker]}
        givers[taker] = sorted({use if pressure[use] else -1 for use in busiest})
    return givers


def _unmatched(model: Model, givers: dict[int, list[int]]) -> Shortage | None:
    """Match each unit of need along an augmenting path. Where none is, those met are too many."""
    served: defaultdict[int, Counter[int]] = defaultdict(Counter)
    load: Counter[int] = Counter()
    for first in givers:
        for _ in range(model.lo[first]):
            tick()
            taker_of, giver_of, queue, free = {}, {first: -1}, [first], None
            for taker in queue:
                fresh = [giver for giver in givers[taker] if giver not in taker_of]
                taker_of.update(dict.fromkeys(fresh, taker))
                spare = (g for g in fresh if g == -1 or load[g] < _room(model, g))
                if (free := next(spare, None)) is not None:
                    break
                for giver in fresh:
                    others = [t for t, n in served[giver].items() if n and t not in giver_of]
                    giver_of.update(dict.fromkeys(others, giver))
                    queue += others
            if free is None:
                need = sum(model.lo[taker] for taker in queue)
                room = sum(_room(model, giver) for giver in taker_of)
                return Shortage(sorted(queue), need, sorted(taker_of), room)
            load[free] += 1
            while True:
                taker = taker_of[free]
                served[free][taker] += 1
                if taker == first:
                    break
                free = giver_of[taker]
                served[free][taker] -= 1
    return None


def _room(model: Model, item: int) -> int:
    return model.hi[item] if item < len(model.hi) else 1
