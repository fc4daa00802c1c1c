"""Conflict-driven clause learning (Marques-Silva and Sakallah, "GRASP", 1999).

Each conflict yields a *clause*, a set of literals of which every solution makes one true. The
search jumps back to where that clause first forces a literal. The problem's own rules stay items,
which `propagation.py` applies. `learn` is the main loop, and these are its techniques:

    two watched literals (Moskewicz and others, "Chaff", 2001);
    conflict analysis to the first unique implication point, or 1-UIP, and clause minimisation;
    dom/wdeg to pick an item (Boussemart and others, 2004), and phase saving to pick its option;
    forgetting clauses by their glue, or LBD (Audemard and Simon, 2009);
    restarts by Luby's series, so that some run is long enough whatever clauses are forgotten.
"""

from random import Random
from typing import Annotated, NamedTuple

import numpy as np

from wordlace.core.kernels import (
    Array,
    Floats,
    Int32s,
    Int64s,
    UInt32s,
    helper,
    kernel,
    record,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import one_record
from wordlace.cover.model import Model
from wordlace.cover.parts import Turn
from wordlace.cover.solving.propagation import (
    FULL,
    IMPLIED,
    LEARNED,
    NO_REASON,
    TIGHT,
    Trail,
    assign,
    backtrack,
    new_level,
    new_trail,
    propagate,
    starts_of,
)

# The clause database. A clause is watched by its first two literals, and is looked at only when
# one of them turns false. A watch also names a *blocker*: a true one spares that look.

SIZE, GLUE, USED, HEADER = range(4)
"""A clause is its size, the levels that it spans, when it last served, and then its literals."""
TALLY = record("count", "filled", "watched", "spent", "followed")
WATCH_LIST = record("start", "size", "room", "unused", of="uint32")


class Clauses(NamedTuple):
    tally: Annotated[Array, TALLY]
    store: Int32s
    """The clauses, end to end. Each is known by its place here."""
    places: Int32s
    lists: Annotated[Array, WATCH_LIST]
    """[literal] Where its watches start, how many there are, and how many there is room for."""
    watches: Int64s
    """A clause's place in the high half, and another of its literals in the low."""


def new_clauses(literals: int, store: Array, places: Array, more: int) -> Clauses:
    """These clauses, not yet watched, with room for `more` besides."""
    size = len(store) + 64 * more + literals + 2 * HEADER
    tally = one_record(TALLY)
    tally["count"], tally["filled"] = len(places), len(store)
    return Clauses(
        tally,
        np.concatenate([store, np.empty(size - len(store), np.int32)]),
        np.concatenate([places, np.empty(more, np.int32)]),
        np.zeros(literals, WATCH_LIST),
        # A full list moves to the end, doubled. So one with n watches has spent under 4n places.
        np.empty(4 * size, np.int64),
    )


def reduced_database(store: Array, places: Array, conflicts: int) -> tuple[Array, Array]:
    """The store and places of the better half: few levels spanned, or lately of use."""
    size, glue, used = (store[places + field].astype(float) for field in (SIZE, GLUE, USED))
    worth = (conflicts - used + 1000) * glue * glue * (size + 20)
    kept = glue <= 2
    kept[np.argsort(worth, kind="stable")[: len(places) // 2]] = True
    lengths = store[places + SIZE] + HEADER
    return store[np.repeat(kept, lengths)], starts_of(lengths[kept])[:-1].astype(np.int32)


@helper
def is_full(clauses: Clauses) -> bool:
    tally = clauses.tally[0]
    room = len(clauses.store) - tally.filled
    return bool(tally.count == len(clauses.places) or room < len(clauses.lists) // 2 + HEADER)


@helper
def watch_new_clauses(clauses: Clauses) -> None:
    short_loops()
    tally = clauses.tally[0]
    for k in range(2 * tally.watched, 2 * tally.count):
        place, side = signed(clauses.places[k >> 1]), k & 1
        first = place + HEADER
        _watch(clauses, clauses.store[first + side], place, clauses.store[first + 1 - side])
    tally.watched = tally.count


@helper
def _watch(clauses: Clauses, literal: int, place: int, other: int) -> None:
    short_loops()
    own, tally = clauses.lists[unsigned(literal)], clauses.tally[0]
    if own.size == own.room:
        for k in range(signed(own.size)):
            clauses.watches[unsigned(tally.spent + k)] = clauses.watches[signed(own.start) + k]
        own.start, own.room = tally.spent, max(4, 2 * signed(own.room))
        tally.spent += own.room
    clauses.watches[own.start + own.size] = place << 32 | other
    own.size += 1


@helper
def visit_watchers(clauses: Clauses, trail: Trail, false: int) -> int:
    """Move each watch off a literal that turned false. Return the reason of a conflict, if any."""
    short_loops()
    own, store, truth = clauses.lists[unsigned(false)], clauses.store, trail.truth
    start = kept = signed(own.start)
    conflict, work = NO_REASON, 2 + 2 * signed(own.size)
    for k in range(start, start + signed(own.size)):
        watch = clauses.watches[unsigned(k)]
        if truth[watch & 0xFFFFFFFF] <= 0 and conflict == NO_REASON:
            place = watch >> 32
            first = place + HEADER
            other = signed(store[unsigned(first)] ^ store[unsigned(first + 1)] ^ false)
            watch = place << 32 | other
            work += 12
            if truth[unsigned(other)] <= 0:
                spare, stop = first + 2, first + store[unsigned(place + SIZE)]
                while spare < stop and truth[unsigned(store[unsigned(spare)])] < 0:
                    spare += 1
                work += spare - first
                if spare < stop:
                    literal = signed(store[unsigned(spare)])
                    store[unsigned(first)], store[unsigned(first + 1)] = other, literal
                    store[unsigned(spare)] = false
                    _watch(clauses, literal, place, other)
                    continue
                if truth[unsigned(other)] < 0:
                    conflict = 4 * place + LEARNED
                else:
                    assign(trail, other, 4 * place + LEARNED)
        clauses.watches[unsigned(kept)] = watch
        kept += 1
    own.size = kept - start
    trail.state[0].work += work
    return conflict


# Conflict analysis follows the reasons back until one literal of the last level is left. With the
# literals of earlier levels that it met, that is a *nogood*, whose negation is the new clause.

GROWTH = 1.005
"""Each conflict weighs this much more than the last, so that old ones fade."""
CONFLICTS = record("conflicts")


class Analysis(NamedTuple):
    tally: Annotated[Array, CONFLICTS]
    """The number of conflicts. It marks the variables and levels that the last one has met."""
    weights: Floats
    """[item] How much it has had to do with conflicts. The last is the weight of the next."""
    causes: Int32s
    """The true literals behind one reason."""
    nogood: Int32s
    """The true literals that cannot go together, the one of the last level first."""
    antecedents: Int32s
    """[variable] Whether it has implied a literal of the nogood."""
    levels: Int32s


def new_analysis(trail: Trail, jitter: Array) -> Analysis:
    """`jitter` breaks the ties between items."""
    scratch = (np.zeros(2 * len(trail.variables) + 2, np.int32) for _ in range(4))
    return Analysis(one_record(CONFLICTS), np.append(1 + jitter / 1000, 1.0), *scratch)


@helper
def analyse(trail: Trail, clauses: Clauses, analysis: Analysis, conflict: int) -> tuple[int, int]:
    """Store the clause. Return the level where it forces its first literal, and that reason."""
    analysis.tally[0].conflicts += 1
    size = _first_uip(trail, clauses, analysis, conflict)
    size = _minimise(trail, clauses, analysis, _add_common_causes(trail, analysis, size))
    weights = analysis.weights
    weights[-1] *= GROWTH
    if weights[-1] > 1e30:
        for item in range(len(weights)):
            weights[item] = max(weights[item] * 1e-30, 1e-200)
    return _store(trail, clauses, analysis, size)


@helper
def _explain(trail: Trail, clauses: Clauses, causes: Array, reason: int, before: int) -> int:
    """List the true literals of a reason, from before a position on the trail."""
    short_loops()
    kind, number, count = reason & 3, reason >> 2, 0
    if kind == IMPLIED:
        causes[0] = number
        return 1
    if kind == LEARNED:
        for k in range(number + HEADER, number + HEADER + clauses.store[number + SIZE]):
            literal = causes[unsigned(count)] = clauses.store[unsigned(k)] ^ 1
            count += trail.truth[unsigned(literal)] > 0
        trail.state[0].work += 4 * count
        return count
    item = trail.items[number]
    for place in range(item.start, item.stop):
        member = signed(trail.members[place].number)
        literal = causes[unsigned(count)] = 2 * member + (kind == TIGHT)
        count += (trail.truth[literal] > 0) & (trail.variables[member].position < before)
    trail.state[0].work += 4 * (signed(item.stop) - signed(item.start))
    return count


@helper
def _first_uip(trail: Trail, clauses: Clauses, analysis: Analysis, reason: int) -> int:
    short_loops()
    state, variables, mark = trail.state[0], trail.variables, analysis.tally[0].conflicts
    position, waiting, size = state.size, 0, 1
    while True:
        count = _explain(trail, clauses, analysis.causes, reason, position)
        if position == state.size and state.clash >= 0:
            analysis.causes[count] = state.clash
            count += 1
        if reason & 3 == TIGHT or reason & 3 == FULL:
            analysis.weights[reason >> 2] += analysis.weights[-1]
        elif reason & 3 == LEARNED:
            clauses.store[(reason >> 2) + USED] = mark
        for k in range(count):
            variable = variables[unsigned(analysis.causes[k] >> 1)]
            if variable.mark != mark and variable.level > 0:
                variable.mark, analysis.nogood[unsigned(size)] = mark, analysis.causes[k]
                waiting += variable.level == state.level
                size += variable.level != state.level
        state.work += 10 + 5 * count
        position -= 1
        while variables[trail.literals[unsigned(position)] >> 1].mark != mark:
            position -= 1
        waiting -= 1
        if waiting == 0:
            analysis.nogood[0] = trail.literals[position]
            state.work += state.size - position
            return size
        reason = signed(variables[trail.literals[unsigned(position)] >> 1].reason)


@helper
def _add_common_causes(trail: Trail, analysis: Analysis, size: int) -> int:
    """One option often implies many literals of the nogood. It can then stand for them all."""
    short_loops()
    mark, end = analysis.tally[0].conflicts, size
    for k in range(1, size):
        reason = trail.variables[unsigned(analysis.nogood[k] >> 1)].reason
        if reason & 3 == IMPLIED:
            cause = trail.variables[unsigned(reason >> 3)]
            if analysis.antecedents[unsigned(reason >> 3)] == mark and cause.mark != mark:
                cause.mark, analysis.nogood[end] = mark, reason >> 2
                end += 1
            analysis.antecedents[unsigned(reason >> 3)] = mark
    return end


@helper
def _minimise(trail: Trail, clauses: Clauses, analysis: Analysis, size: int) -> int:
    """Clause minimisation: drop each literal that follows from the others in a step or two."""
    short_loops()
    variables, mark, kept = trail.variables, analysis.tally[0].conflicts, 1
    for k in range(1, size):
        implied = variables[unsigned(analysis.nogood[k] >> 1)]
        needed, count = implied.reason == NO_REASON, 0
        if not needed:
            count = _explain(trail, clauses, analysis.causes, implied.reason, implied.position)
        for j in range(count):
            cause = variables[unsigned(analysis.causes[j] >> 1)]
            known = cause.mark == mark or cause.level == 0
            if not known and (cause.reason & 3 or variables[cause.reason >> 3].mark != mark):
                needed = True
                break
        analysis.nogood[unsigned(kept)] = analysis.nogood[k]
        kept += needed
    trail.state[0].work += 20 * size
    return kept


@helper
def _store(trail: Trail, clauses: Clauses, analysis: Analysis, size: int) -> tuple[int, int]:
    short_loops()
    if size == 1:
        return 0, NO_REASON
    tally, nogood, mark = clauses.tally[0], analysis.nogood, analysis.tally[0].conflicts
    place, level, glue = tally.filled, 0, 1
    for k in range(1, size):
        own = signed(trail.variables[unsigned(nogood[k] >> 1)].level)
        glue += analysis.levels[own] != mark
        analysis.levels[own] = mark
        if own > level:  # The second watch must be the last literal to have turned false.
            level, nogood[1], nogood[k] = own, nogood[k], nogood[1]
    store = clauses.store
    store[place + SIZE], store[place + GLUE], store[place + USED] = size, glue, mark
    for k in range(size):
        store[unsigned(place + HEADER + k)] = nogood[k] ^ 1
    clauses.places[tally.count] = place
    tally.count, tally.filled = tally.count + 1, place + HEADER + size
    return level, 4 * place + LEARNED


# The search.

PAUSED, SOLVED, REFUTED, AT_ROOT = range(4)
SHORTEST_RUN = 50
"""Conflicts between restarts. Short runs leave a bad choice sooner, but repeat more work."""
NOTHING = -1

CURSOR = record(
    "random",
    "nodes",
    "recalled",  # Whether Python wants it back AT_ROOT.
    "until_restart",  # The conflicts that are left in this run.
    "luby_index",
    "luby_term",
    "longest",  # The longest trail without a conflict, of late.
    "needy",  # The items at the front of `demanded` that may need more.
    "spare",  # Once none does, the options before this one are settled.
)


class Heuristic(NamedTuple):
    cursor: Annotated[Array, CURSOR]
    demanded: UInt32s
    """The items that must be covered."""
    needy: Int32s
    """[level] The cursor's `needy` before the next choice."""
    phases: Int32s
    """[variable] Its saved phase: whether it was true on the longest trail."""
    last_held: Int32s
    """[variable] The conflict at which it was last true."""


def new_heuristic(trail: Trail) -> Heuristic:
    demanded = np.flatnonzero(trail.items["need"] > 0).astype(np.uint32)
    cursor, size = one_record(CURSOR), len(trail.variables) + 1
    cursor["random"], cursor["needy"] = 1, len(demanded)
    cursor["until_restart"], cursor["luby_index"], cursor["luby_term"] = SHORTEST_RUN, 1, 1
    return Heuristic(cursor, demanded, *np.zeros((3, size), np.int32))


@kernel
def learn(
    trail: Trail,
    clauses: Clauses,
    analysis: Analysis,
    heuristic: Heuristic,
    effort: int,
    nodes: int,
) -> int:
    """Search on, until the trail's work reaches `effort` or the cursor has counted `nodes`.

    When SOLVED, the trail holds the solution. It comes back AT_ROOT when it has no more room for
    clauses.
    """
    short_loops()
    state, cursor, tally = trail.state[0], heuristic.cursor[0], clauses.tally[0]
    while True:
        watch_new_clauses(clauses)
        conflict = propagate(trail)
        while conflict == NO_REASON and tally.followed < state.size == state.followed:
            tally.followed += 1
            false = trail.literals[unsigned(tally.followed - 1)] ^ 1
            conflict = visit_watchers(clauses, trail, false)
        if conflict == NO_REASON and state.followed < state.size:
            continue

        literal, reason, level = NOTHING, NO_REASON, state.level
        if conflict != NO_REASON:
            if level == 0:
                return REFUTED
            _save_phases(trail, heuristic)
            level, reason = analyse(trail, clauses, analysis, conflict)
            literal = analysis.nogood[0] ^ 1
            if is_full(clauses):
                cursor.recalled, literal, level = 1, NOTHING if level else literal, 0
        elif cursor.recalled:
            if level == 0:
                return AT_ROOT
            level = 0
        elif cursor.until_restart <= 0:
            _restart(heuristic)
            level = 0
        elif state.work >= effort:
            return PAUSED
        else:
            heuristic.needy[level] = cursor.needy
            literal = _next_choice(trail, analysis, heuristic)
            if literal == NOTHING or cursor.nodes >= nodes:
                return SOLVED if literal == NOTHING else PAUSED
            cursor.nodes += 1
            new_level(trail)
            level += 1

        if level < state.level:
            _note_held(trail, heuristic, level, analysis.tally[0].conflicts)
            backtrack(trail, level)
            cursor.needy, cursor.spare = heuristic.needy[level], 0
            tally.followed = min(tally.followed, state.size)
        if literal != NOTHING:
            assign(trail, literal, reason)


@helper
def _restart(heuristic: Heuristic) -> None:
    """Luby's series is 1, 1, 2, 1, 1, 2, 4 and so on. This is Knuth's way to step through it."""
    cursor = heuristic.cursor[0]
    if cursor.luby_index & -cursor.luby_index == cursor.luby_term:
        cursor.luby_index, cursor.luby_term = cursor.luby_index + 1, 1
    else:
        cursor.luby_term *= 2
    cursor.until_restart, cursor.longest = (
        SHORTEST_RUN * cursor.luby_term,
        cursor.longest * 19 // 20,
    )


@helper
def _save_phases(trail: Trail, heuristic: Heuristic) -> None:
    """At a conflict, keep the levels before it if they make the longest trail."""
    short_loops()
    cursor, sound = heuristic.cursor[0], signed(trail.choices[trail.state[0].level - 1])
    cursor.until_restart -= 1
    if sound > cursor.longest:
        cursor.longest = sound
        for position in range(sound):
            heuristic.phases[trail.literals[position] >> 1] = ~trail.literals[position] & 1
        trail.state[0].work += sound


@helper
def _note_held(trail: Trail, heuristic: Heuristic, level: int, conflicts: int) -> None:
    short_loops()
    for position in range(trail.choices[level], trail.choices[trail.state[0].level - 1]):
        if not trail.literals[position] & 1:
            heuristic.last_held[trail.literals[position] >> 1] = conflicts


@helper
def _next_choice(trail: Trail, analysis: Analysis, heuristic: Heuristic) -> int:
    """Once no item needs more, it does without the open options, for a clause may want one."""
    short_loops()
    state, cursor, number = (
        trail.state[0],
        heuristic.cursor[0],
        _next_item(trail, analysis, heuristic),
    )
    if number == NOTHING:
        while cursor.spare < state.options and trail.truth[2 * cursor.spare]:
            cursor.spare += 1
        return 2 * cursor.spare + 1 if cursor.spare < state.options else NOTHING
    item, best, most = trail.items[number], NOTHING, -1
    for place in range(item.start, item.stop):
        member = signed(trail.members[place].number)
        if not trail.truth[2 * member]:
            random = unsigned(cursor.random) * unsigned(6364136223846793005) + unsigned(1)
            cursor.random = signed(random)
            merit = heuristic.phases[member] << 50 | heuristic.last_held[member] << 16
            merit |= cursor.random >> 48 & 0xFFFF
            if merit > most:
                best, most = member, merit
    state.work += 30 + 3 * (signed(item.stop) - signed(item.start))
    return 2 * best


@helper
def _next_item(trail: Trail, analysis: Analysis, heuristic: Heuristic) -> int:
    """dom/wdeg. Items that need no more are moved behind the others, until a backtrack."""
    short_loops()
    demanded, needy = heuristic.demanded, heuristic.cursor[0].needy
    trail.state[0].work += needy
    best, weight, width, k = NOTHING, 0.0, 1.0, 0
    while k < needy:
        number = demanded[unsigned(k)]
        item = trail.items[number]
        if item.need <= 0:
            needy -= 1
            demanded[unsigned(k)], demanded[unsigned(needy)] = demanded[unsigned(needy)], number
            continue
        if analysis.weights[number] * width > weight * (item.slack + 1):
            best, weight, width = signed(number), analysis.weights[number], item.slack + 1.0
        k += 1
    heuristic.cursor[0].needy = needy
    return best


# The driver forgets clauses, and reads off solutions.

FIRST_ROOM = 1500
"""How many clauses it learns before the first thinning. The room grows, so every search ends."""
SLOWNESS = 2
"""The nanoseconds that a unit of the trail's work takes here, where few branches are guessed."""


class Learner:
    def __init__(self, model: Model) -> None:
        self.origin, self.trail = model.origin, new_trail(model)
        jitter = np.frombuffer(Random(0).randbytes(2 * len(model.owner)), np.uint16) / 65536
        self.analysis, self.heuristic = new_analysis(self.trail, jitter), new_heuristic(self.trail)
        self.cursor, self.state = self.heuristic.cursor[0], self.trail.state[0]
        self.room, self.ban = FIRST_ROOM, np.zeros(0, np.int32)
        self.clauses = new_clauses(len(self.trail.truth), self.ban, self.ban, self.room)

    def turn(self, work: int, nodes: int) -> Turn:
        """Search on for about so much work, or to the first solution."""
        cursor, began = self.cursor, int(self.state["work"])
        cursor["nodes"], effort = 0, began + work // SLOWNESS
        while True:
            status = learn(self.trail, self.clauses, self.analysis, self.heuristic, effort, nodes)
            if status != AT_ROOT:
                break
            self._renew_clauses()
        solution = None
        if status == SOLVED:
            solution = tuple(sorted(self.origin[k] for k in self._chosen().nonzero()[0].tolist()))
        spent = SLOWNESS * (int(self.state["work"]) - began)
        return Turn(spent, int(cursor["nodes"]), solution, done=status == REFUTED)

    def ban_solution(self) -> bool:
        """Rule out the solution just found. Return whether there can be another.

        Another lacks one of its options, or has one more that its items have room for.
        """
        trail, chosen = self.trail, self._chosen()
        members = (trail.items["stop"] - trail.items["start"]).astype(np.intp)
        full = np.repeat(trail.items["room"] == 0, members)
        open_to_it = np.ones(len(trail.variables), bool)
        open_to_it[trail.members["number"][full]] = False
        options = np.flatnonzero(chosen | open_to_it[: len(chosen)])
        options = options[trail.variables["level"][options] > 0]
        literals = 2 * options + chosen[options]
        size = max(2, len(literals))  # Both watches of a lone literal are on itself.
        self.ban = np.concatenate([[size, 0, 0], np.resize(literals, size)]).astype(np.int32)
        self.cursor["recalled"] = 1
        return len(literals) > 0

    def _chosen(self) -> Array:
        chosen: Array = self.trail.truth[: 2 * len(self.origin) : 2] > 0
        return chosen

    def _renew_clauses(self) -> None:
        """At the root, no clause is a reason that is still needed, so any may move or go."""
        self.cursor["recalled"], tally = 0, self.clauses.tally[0]
        store, places = self.clauses.store[: tally["filled"]], self.clauses.places[: tally["count"]]
        room = len(self.clauses.places) - len(places)
        if not room or len(self.clauses.store) - len(store) < len(self.trail.truth) + HEADER:
            store, places = reduced_database(
                store, places, int(self.analysis.tally["conflicts"][0])
            )
            room = self.room = self.room + min(1 + self.room // 30, 100)
        elif not len(self.ban):
            return
        if len(self.ban):
            places = np.append(places, np.int32(len(store)))
            store, self.ban = np.concatenate([store, self.ban]), self.ban[:0]
        self.clauses = new_clauses(len(self.trail.truth), store, places, room)
        self.clauses.tally["followed"] = self.state["size"]
