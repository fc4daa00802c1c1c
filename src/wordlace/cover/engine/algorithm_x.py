"""Knuth's Algorithm X (TAOCP 7.2.2.1), as a kernel that can stop after any node and go on.

A node is the *live* options, those compatible with every choice so far, and what each primary item
still *needs*. It branches on the item of least *width*: its live options, minus its need, plus
one. Branch k takes that item's k-th live option, and rules out those before it.

`explore` is that search, with an explicit stack. A *board* holds the node, and can `choose` an
option, `undo` that, `forbid` one, and name the item with the `fewest_branches`. Before it enters a
subtree, the search may get its count from the *memo*, if the same node was met before, or from the
*endgame*, which counts small subtrees in vectors. `Engine` drives the kernel from Python.
"""

import time
from collections.abc import Sequence
from functools import cache
from threading import Lock, local
from typing import Annotated, Any, NamedTuple

import numpy as np

from wordlace.core.errors import InputError
from wordlace.core.kernels import (
    Array,
    Int32s,
    Int64s,
    helper,
    kernel,
    record,
    short_loops,
    signed,
    unsigned,
)
from wordlace.core.lanes import check_lanes, one_record
from wordlace.cover.engine.boards import DenseBoard, Incidence, SparseBoard, best_boards
from wordlace.cover.engine.endgame import Endgame, new_endgame
from wordlace.cover.engine.memo import LIMB, LIMB_BITS, Memo, MemoTable, trickle_for, with_limbs
from wordlace.cover.model import FlatOptions, Model, packed
from wordlace.cover.parts import ANY, BATCH, Part, Result, Task, unexplored

MAX_SAVING = 1 << 24
"""The most work that one hit is credited with, so that the sum stays within 64 bits."""
MEMO_TRIAL = 1 << 19
"""The work for which the memo has the deep nodes to itself. A longer trial delays the endgame."""

FRAME = record(
    "item",
    "taken",  # Branches passed so far. Those before `start` are only ruled out.
    "stop",
    "width",
    "start",
    "option",
    "work",  # The walk's work on entering the node.
    "saved",  # Likewise its savings, or -1 if the memo does not await this node.
)

CURSOR = record(
    "root",  # The frames above this depth hold assumed options.
    "depth",  # One less than the root's, before the root.
    "deepest",  # Of those at which the walk has paused.
    "prefix",  # The depth to which the frames hold a prefix that is still to be followed.
    "nodes",
    "work",  # In nanoseconds, very roughly.
    "saved",  # The work that the memo spared.
    "stored",
    "listed",
    "written",
    "done",
)


class Walk(NamedTuple):
    cursor: Annotated[Array, CURSOR]
    frames: Annotated[Array, FRAME]
    """[depth] The path from the root."""
    ranks: Annotated[Int64s, 2]
    """[solution, limb] If there are any, only the solutions at these totals are listed."""
    origin: Int32s
    """[option] The number that it is listed by."""
    options: Int32s
    """The solutions, end to end. It has room for one more while `sizes` has."""
    sizes: Int32s
    """Their sizes. It is empty when solutions are only counted."""
    total: Int64s
    """The solutions so far, in limbs. The walk pauses when it reaches the last one."""
    earlier: Int64s
    """Scratch: the total before a subtree was counted whole."""


@kernel
def begin(
    board: DenseBoard | SparseBoard,
    frames: Annotated[Array, FRAME],
    assumed: Int32s,
    forbidden: Int32s,
) -> bool:
    """Go to the root, with some options taken and some ruled out. Return whether they agree."""
    board.reset()
    for option in forbidden:
        _rule_out(board, 0, signed(option))
    for depth, option in enumerate(assumed):
        if not _rule_out(board, depth, signed(option)):
            return False
        frames[depth].option = option
        board.choose(depth, signed(option))
    return True


@helper
def _rule_out(board: Any, depth: int, option: int) -> bool:
    """Return whether the option was live."""
    is_live = bool(board.live_word(depth, option >> 6) >> (option & 63) & 1)
    if is_live:
        board.forbid(depth, option)
    return is_live


@kernel
def explore(
    board: DenseBoard | SparseBoard,
    walk: Walk,
    memo: Memo,
    endgame: Endgame,
    effort: int,
    nodes: int,
) -> None:
    """Search on, until `effort` more work is done or the cursor has counted `nodes` nodes."""
    short_loops()
    cursor, frames, total = walk.cursor[0], walk.frames, walk.total
    depth, work, node_work = cursor.depth, cursor.work, 0
    root, ranking = cursor.root, len(walk.ranks) > 0
    listing = len(walk.sizes) > 0 and not ranking
    cursor.deepest = max(cursor.deepest, depth)
    trickle = trickle_for(cursor.deepest)
    effort += work
    while work < effort and cursor.nodes < nodes:
        if depth >= root:
            frame = frames[unsigned(depth)]
            if frame.taken == frame.stop:
                _settle(walk, memo, depth, work, trickle, listing)
                if depth == root:
                    cursor.done = 1
                    break
                depth -= 1
                board.undo(depth, frames[unsigned(depth)].option)
                continue

            option = board.next_option(depth, frame.item, frame.option)
            if option < 0:
                raise InputError("The checkpoint does not belong to this problem.")
            frame.option = option
            frame.taken += 1
            if frame.item == ANY or board.incidence.hi[unsigned(frame.item)] > 1:
                board.forbid(depth, option)  # Later branches do without it.
            if frame.taken <= frame.start:
                continue
            node_work = board.choose(depth, option)
            work += node_work

        depth += 1
        if depth < cursor.prefix:
            continue
        cursor.prefix = 0
        cursor.nodes += 1
        item, width = board.fewest_branches(depth)
        frame = frames[unsigned(depth)]
        frame.item, frame.width, frame.stop = item, width, width
        frame.taken, frame.start, frame.option = 0, 0, -1
        frame.work, frame.saved = work, -1

        if item == ANY:
            _add(total, 1)
            wanted = listing or (ranking and _is_past_rank(walk))
            if wanted and not _list_solution(walk, depth):
                break
        if width > 1:
            if ranking:
                _copy(total, walk.earlier)
            if memo.worth_asking(depth):
                saved = memo.recall(board, depth, total)
                frame.stop, frame.saved = (0, -1) if saved else (width, cursor.saved)
                cursor.saved += saved
                if ranking:
                    _enter_if_wanted(walk, depth)
                if total[-1]:
                    break
            if (
                frame.stop
                and not (listing and item == ANY)
                and _memo_is_modest(work, cursor.saved)
                and endgame.worth_trying(board, depth, work)
            ):
                found = endgame.solve(board, depth, nodes - cursor.nodes, listing, work, node_work)
                cursor.nodes += endgame.plan[0].nodes
                work += endgame.plan[0].work
                if found >= 0:
                    frame.stop = 0
                    _add(total, found - (item == ANY))  # That one is in the total already.
                    if ranking:
                        _enter_if_wanted(walk, depth)
    cursor.depth, cursor.work = depth, work


@helper
def _settle(walk: Walk, memo: Memo, depth: int, work: int, trickle: int, listing: bool) -> None:
    """On leaving a node, credit its depth, and give the memo its count if the memo awaits it."""
    cursor, frame = walk.cursor[0], walk.frames[unsigned(depth)]
    memo.earn(depth, (work - frame.work) >> trickle)
    if frame.saved >= 0:
        cost = min(MAX_SAVING, work - frame.work + cursor.saved - frame.saved)
        cursor.stored += memo.remember(depth, walk.total, cost, listing)


@helper
def _memo_is_modest(work: int, saved: int) -> bool:
    """The endgame hides deep nodes from the memo, so the memo has them first, on trial.

    It keeps them for as long as it saves more than the endgame could. That takes time to show.
    """
    return work > MEMO_TRIAL and saved <= work * min(16, work // MEMO_TRIAL)


@helper
def _add(total: Array, carry: int) -> None:
    limb = 0
    while carry:
        carry += total[limb]
        total[limb], carry = carry & LIMB, carry >> LIMB_BITS
        limb += 1


@helper
def _enter_if_wanted(walk: Walk, depth: int) -> None:
    """If the subtree that was just counted whole holds the next rank, walk it after all."""
    if _is_past_rank(walk):
        _copy(walk.earlier, walk.total)
        walk.frames[depth].stop = walk.frames[depth].width


@helper
def _is_past_rank(walk: Walk) -> bool:
    short_loops()
    rank, total = walk.ranks[walk.cursor[0].listed], walk.total
    for limb in range(max(len(rank), len(total)) - 1, -1, -1):
        ours = total[limb] if limb < len(total) else 0
        theirs = rank[limb] if limb < len(rank) else 0
        if ours != theirs:
            return bool(ours > theirs)
    return False


@helper
def _copy(source: Array, target: Array) -> None:
    short_loops()
    for limb in range(len(source)):
        target[limb] = source[limb]


@helper
def _list_solution(walk: Walk, depth: int) -> bool:
    """Write down the path's options. Return whether there is room for another solution."""
    short_loops()
    cursor = walk.cursor[0]
    written = cursor.written
    for level in range(depth):
        walk.options[unsigned(written + level)] = walk.origin[unsigned(walk.frames[level].option)]
    walk.sizes[cursor.listed] = depth
    cursor.written += depth
    cursor.listed += 1
    return bool(
        cursor.listed < len(walk.sizes) and cursor.written + len(walk.frames) <= len(walk.options)
    )


# `Engine` chooses a board, starts a part of the tree, and reads off what came of it.

MAX_EFFORT = 10_000_000
"""The most work between two looks at the clock."""
BARE_WORK = 200_000
"""A walk goes this far without a memo or an endgame, which take about as long to allocate."""
NO_RANKS = np.zeros((0, 0), np.int64)


class Engine:
    """Runs the tasks of one search on any number of threads. They share the tables and the memo.

    The model has no weights, and no option covers an item whose `hi` is 0. `restrict` drops those.
    """

    def __init__(self, model: Model, *, memo: bool = True) -> None:
        self.incidence, self.origin = Incidence.of(model), packed(model.origin)
        self._new_board, self._walkers = best_boards(self.incidence), local()
        self._wants_memo, self._lock = memo, Lock()
        self._memos: MemoTable | None = None

    def run(self, task: Task) -> Result:
        walker = self.walker()
        if task.part is not walker.rest:
            walker.start(task.part)
        return walker.search(task, self)._replace(rest=walker.note_rest())

    def walker(self) -> "Walker":
        """The calling thread's own."""
        own: dict[str, Walker] = vars(self._walkers)
        if not own:
            own["walker"] = Walker(self._new_board())
        return own["walker"]

    def memos(self) -> MemoTable:
        with self._lock:
            self._memos = self._memos or MemoTable(self.incidence, self._wants_memo)
            return self._memos


class Walker:
    """One thread's board and place. Given the part that it left over, it simply goes on."""

    def __init__(self, board: DenseBoard | SparseBoard) -> None:
        self.board, levels = board, board.incidence.max_depth + 1
        self.memo, self.endgame = _idle_aids()
        self.memos: MemoTable | None = None
        self.records, self.frames = one_record(CURSOR), np.zeros(levels, FRAME)
        self.cursor, self.total = self.records[0], np.zeros(2, np.int64)
        self.rest: Part | None = None
        self.effort = max(1, BARE_WORK)

    @property
    def done(self) -> bool:
        return bool(self.cursor["done"])

    def start(self, part: Part, assumed: Sequence[int] = (), forbidden: Sequence[int] = ()) -> None:
        """Go to a part of the tree, or to the root with some options taken and some ruled out."""
        cursor, self.rest, self.reported = self.cursor, part, 0
        given = np.array(assumed, np.int32), np.array(forbidden, np.int32)
        cursor["done"], cursor["prefix"] = not begin(self.board, self.frames, *given), len(part)
        cursor["root"], cursor["depth"] = len(assumed), len(assumed) - 1
        self.total.fill(0)
        if part:
            work = int(cursor["work"])
            self.frames[: len(part)] = [
                (step.item, 0, step.stop, step.width, step.start, -1, work, -1) for step in part
            ]

    def search(self, task: Task, engine: Engine) -> Result:
        """Walk on until an allowance runs out. The result lacks its `rest`."""
        began, cursor, before = time.perf_counter(), self.cursor, int(self.cursor["work"])
        cursor["nodes"] = cursor["listed"] = cursor["written"] = work = 0
        levels, wanted = len(self.frames), min(task.wanted or 0, BATCH)
        options = np.empty(min(wanted * levels, BATCH + levels), np.int32)
        sizes = np.empty(wanted, np.int32)
        ranks = _in_limbs([self.reported + rank for rank in task.ranks]) if task.ranks else NO_RANKS
        arrays = self.records, self.frames, ranks, engine.origin, options, sizes
        while not self.done:
            if task.aided and before + work >= BARE_WORK:
                self._renew_aids(engine)
            walk = Walk(*arrays, self.total, self.total.copy())
            effort = min(self.effort, task.work - work)
            explore(self.board, walk, self.memo, self.endgame, effort, task.nodes)
            work = int(cursor["work"]) - before
            if self.done or cursor["nodes"] >= task.nodes or work >= task.work:
                break
            if wanted and (cursor["listed"] == wanted or cursor["written"] >= BATCH):
                break
            # Handing a part back costs time by its depth, so a deep one runs on a little longer.
            seconds = task.seconds + min(0.1, 1e-5 * int(cursor["depth"]))
            if not cursor["prefix"] and time.perf_counter() - began >= seconds:
                break
        total = sum(limb << LIMB_BITS * k for k, limb in enumerate(self.total.tolist()))
        found, self.reported = total - self.reported, total
        options, sizes = options[: cursor["written"]], sizes[: cursor["listed"]]
        return Result(found, int(cursor["nodes"]), None, options, sizes, work, task.part)

    def note_rest(self) -> Part | None:
        if self.done:
            self.rest = None
        elif not self.cursor["prefix"]:
            path = self.frames[self.cursor["root"] : self.cursor["depth"] + 1]
            columns = path["item"], path["taken"] - 1, path["stop"], path["width"]
            self.rest = unexplored(zip(*(column.tolist() for column in columns), strict=True))
        return self.rest

    def _renew_aids(self, engine: Engine) -> None:
        """Calls of the kernel start short, so that the memo grows in step."""
        if self.memos is None:
            self.memos = engine.memos()
            self.memo, self.endgame = self.memos.view(None), new_endgame(engine.incidence)
        if self.total[-1]:
            self.memos.widen(2 * len(self.total))
        self.memo = self.memos.view(self.memo, int(self.cursor["stored"]))
        self.cursor["stored"] = 0
        self.total = with_limbs(self.total, self.memo.before.shape[1])
        self.effort = min(MAX_EFFORT, max(self.effort * 3 // 2, MAX_EFFORT >> 7))


@cache
def _idle_aids() -> tuple[Memo, Endgame]:
    """A memo and an endgame that the kernel never turns to, so that all walks can share them."""
    check_lanes()
    incidence = Incidence.of(Model([1], [1], [0], FlatOptions.of([(0,)]), [0]))
    endgame = new_endgame(incidence)
    endgame.plan["limit"] = -1
    return MemoTable(incidence, wanted=False).view(None), endgame


def _in_limbs(numbers: Sequence[int]) -> Array:
    """A row for each number. The last one is the largest."""
    shifts = range(0, numbers[-1].bit_length() + 1, LIMB_BITS)
    return np.array([[number >> shift & LIMB for shift in shifts] for number in numbers], np.int64)
