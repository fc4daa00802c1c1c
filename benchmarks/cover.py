"""Exact cover beside miniexact, xcover, pyxcc and dxz; then threads, the memo and start-up.

Every race is run in children of one warm process, and includes reading or building the model. A
peer is stopped once it is slower than the best peer so far. One whose answer is wrong is named,
and does not count.
"""

import io
import math
import multiprocessing
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from unittest.mock import patch

from benchmarks import harness
from benchmarks.exact_cover import instances as make
from benchmarks.exact_cover import solvers, varied
from benchmarks.exact_cover.instances import Instance
from benchmarks.exact_cover.solvers import Job, problem_of
from benchmarks.harness import duration, table, timed, verify
from wordlace.cover import read_dlx

PARTS = "files", "tuned", "listing", "more-listing", "threads", "memo", "start"
PEER_SECONDS = 20.0
NUMBERS = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE"
Y = make.PENTOMINOES["Y"]

Case = tuple[str, Callable[[], Instance], Job, int | None]
"""The last is the published count, where there is one. A peer must agree in any case."""


def searches(words: list[str]) -> list[Case]:
    first_row = {(0, k): k for k in range(6)}
    return [
        ("14 queens", partial(make.queens, 14), "count", 365596),
        ("Langford pairs, 13", partial(make.langford, 13), "count", 0),
        ("Pentominoes, 6x10", partial(make.pentominoes, 6, 10), "count", 9356),
        ("Y pentominoes, 20x10", partial(make.tiling, Y, 20, 10), "count", None),
        ("Dominoes, 10x8", partial(make.tiling, "##", 10, 8), "count", 1031151241),
        ("Set partitions, 13", partial(make.set_partitions, 13), "count", 27644437),
        ("Latin squares, 6, one row set", partial(make.latin, 6, first_row), "count", 1128960),
        ("Word search, 6x6", partial(make.word_search, NUMBERS.split(), 6, 6), "count", None),
        ("Word squares, 4x4", partial(make.word_square, 4, words[::2]), "count", None),
        ("Word squares, 5x5", partial(make.word_square, 5, words[::6]), "count", None),
        ("5 queens dominate 8x8", partial(make.dominating_queens, 8, 5), "count", 4860),
        ("7x7 matrices, 2 a line", partial(make.regular_matrices, 7, 2), "count", 3110940),
        ("Sudoku, 16x16", partial(make.sudoku, 4, 0.42, 1), "count", None),
        ("Sudoku, 25x25", partial(make.sudoku, 5, 0.51, 1), "count", None),
        ("Dominoes, 200x200, one solution", partial(make.tiling, "##", 200, 200), "solve", 1),
        ("Latin square, 64, one solution", partial(make.latin, 64, {}), "solve", 1),
    ]


FILES: dict[str, Callable[[], Instance]] = {
    "De Bruijn cycles, 5 *": partial(varied.de_bruijn_cycles, 5),
    "Graceful Petersen graphs *": varied.graceful_petersen,
    "Soma cube *": varied.soma_cube,
    "Dissections of 5x6 *": partial(varied.dissections, 5, 6),
    "Tetrominoes, 5x8": partial(varied.tetrominoes, 5, 8),
    "Roster, 5 staff, 7 days": partial(varied.roster, 5, 7, seed=1),
    "9 kings on 7x7": partial(varied.kings, 7, 9),
    "Magic squares, 4x4": varied.magic_squares,
    "Costas arrays, 9": partial(varied.costas_arrays, 9),
    "8 colors for 8x8 queens": partial(varied.queen_colorings, 8, 8),
    "Steiner triple systems, 13": partial(varied.triple_systems, 13),
    "Knight's paths, 4x5": partial(varied.knights_paths, 4, 5),
    "Edge matching, 6x6": partial(varied.edge_matching, 6, 6, seed=1),
    "Nonogram, 15x15": partial(varied.nonogram, 15, seed=1),
}
"""A star marks a kind that is akin to one that the kernels were tuned on."""

LISTINGS: list[Case] = [
    ("14 queens", partial(make.queens, 14), "list", 365596),
    ("Set partitions, 11", partial(make.set_partitions, 11), "list", 678570),
    ("Latin squares, 6", partial(make.latin, 6, {(0, k): k for k in range(6)}), "list", 1128960),
    ("7x7 matrices, 2 a line", partial(make.regular_matrices, 7, 2), "list", 3110940),
]
MORE_LISTINGS: list[Case] = [
    ("L trominoes, 9x8", partial(make.tiling, "##/#.", 9, 8), "list", None),
    ("Costas arrays, 9", partial(varied.costas_arrays, 9), "list", 760),
    ("Soma cube", varied.soma_cube, "list", 11520),
    ("De Bruijn cycles, 5", partial(varied.de_bruijn_cycles, 5), "list", 65536),
    ("Steiner triple systems, 13", partial(varied.triple_systems, 13), "list", 115200),
    ("Roster, 5 staff, 6 days", partial(varied.roster, 5, 6, seed=2), "list", None),
]
"""Listing was not tuned on these."""


def in_child(work: Callable[[], int], limit: float) -> tuple[float, int | None]:
    """The best time and the answer, which is None past the limit. Only a kill stops a peer."""
    forking = multiprocessing.get_context("fork")
    ours, theirs = forking.Pipe()

    def run() -> None:
        began = time.perf_counter()
        for _ in range(3):
            theirs.send(timed(work))
            if time.perf_counter() - began > 1.5:
                break

    child = forking.Process(target=run)
    child.start()
    theirs.close()
    runs = []
    try:
        while ours.poll(limit):
            runs.append(ours.recv())
    except EOFError:
        pass
    finally:
        child.kill()
        child.join()
    return min(runs, default=(math.inf, None))


def race(cases: list[Case], ratios: list[float]) -> Iterator[list[str]]:
    for name, build, job, published in cases:
        instance = build()
        ours = partial(solvers.wordlace, instance, job)
        seconds, answer = in_child(ours, 600)
        verify(published in (None, answer), name)
        best, fastest, wrong = PEER_SECONDS, None, []
        for peer in solvers.peers(instance, job):
            taken, theirs = in_child(partial(peer, instance, job), best + 0.3)
            if theirs not in (None, answer):
                wrong.append(peer.__name__)
            elif taken < best:
                best, fastest = taken, peer
        if fastest is None:
            sys.exit(f"{name}: no peer confirms {answer} within {PEER_SECONDS:g} s.")
        ratios.append(best / seconds)
        miscounts = "".join(f" ({peer} miscounts)" for peer in wrong)
        peer_time = f"{fastest.__name__}, {duration(best)}{miscounts}"
        yield [name, str(answer), duration(seconds), peer_time, f"{ratios[-1]:.1f}x"]


def from_files(ratios: list[float]) -> Iterator[list[str]]:
    """wordlace starts from the bytes of a DLX file; miniexact from options already split."""
    for name, build in FILES.items():
        instance = build()
        data = instance.dlx()
        seconds, answer = in_child(partial(count_file, data), 600)
        taken, theirs = in_child(partial(solvers.miniexact, instance, "count"), 600)
        verify(answer == theirs, name)
        ratios.append(taken / seconds)
        times = duration(seconds), duration(taken), f"{ratios[-1]:.1f}x"
        yield [name, f"{len(data) / 1000:,.0f} kB", str(answer), *times]


def count_file(data: bytes) -> int:
    return read_dlx(io.BytesIO(data)).count(threads=1)


def threads(words: list[str]) -> Iterator[list[str]]:
    for name, instance in [
        ("15 queens", make.queens(15)),
        ("Y pentominoes, 20x10", make.tiling(Y, 20, 10)),
        ("Word squares, 5x5, a third of the words", make.word_square(5, words[::3])),
        ("6 queens dominate 10x10", make.dominating_queens(10, 6)),
    ]:
        problem, alone, paired, busy = problem_of(instance), [], [], []
        for _ in range(3):
            alone.append(timed(partial(problem.count, threads=1)))
            began = time.process_time()
            paired.append(timed(partial(problem.count, threads=2)))
            busy.append((time.process_time() - began) / paired[-1][0])
        verify(len({count for _, count in alone + paired}) == 1, name)
        one, two = min(alone)[0], min(paired)[0]
        yield [name, duration(one), duration(two), f"{one / two:.2f}x", f"{median(busy):.2f}"]


def memo_cost(words: list[str]) -> Iterator[list[str]]:
    for name, instance in [
        ("14 queens", make.queens(14)),
        ("Word squares, 4x4", make.word_square(4, words[::2])),
        ("Word search, 6x6", make.word_search(NUMBERS.split(), 6, 6)),
        ("5 queens dominate 9x9", make.dominating_queens(9, 5)),
    ]:
        count = partial(problem_of(instance).count, threads=1)
        pairs = []
        for _ in range(5):
            with patch("wordlace.cover.engine.memo.MAX_KEY_WORDS", 0):
                without = timed(count)
            pairs.append((without, timed(count)))
        (off, expected), (on, answer) = map(min, zip(*pairs, strict=True))
        verify(answer == expected, name)
        yield [name, duration(off), duration(on), f"{on / off - 1:+.0%}"]


def whole_processes() -> Iterator[list[str]]:
    """The command, beside a Python that only imports NumPy."""
    for name, instance, expected in [
        ("8 queens", make.queens(8), 92),
        ("13 queens, on the dense board", make.queens(13), 73712),
        ("Dominoes, 1000x2, on the sparse board", make.tiling("##", 1000, 2), fibonacci(1001)),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "problem.dlx")).write_bytes(instance.dlx())
            arguments = ["-m", "wordlace", "cover", str(path), "--count"]
            seconds, numpy, answer = harness.beside_importing_numpy(arguments)
        verify(int(answer) == expected, name)
        yield [name, duration(seconds), duration(numpy), f"{seconds / numpy:.1f}x"]


def fibonacci(n: int) -> int:
    return sum(math.comb(n - 1 - k, k) for k in range(n))


def summed_up(ratios: list[float]) -> None:
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x; least {min(ratios):.1f}x.")


def main() -> None:
    flags = harness.parser(__doc__)
    flags.add_argument("--only", action="append", choices=PARTS, help="By default, all.")
    flags.add_argument("--match", default="", help="Race only on instances with such a name.")
    given = flags.parse_args()
    words, parts = harness.dictionary(given.dictionary), given.only or PARTS
    warnings.simplefilter("ignore")
    for solver in solvers.peers(make.langford(4), "count"):
        solver(make.langford(4), "count")
    for warm in (make.queens(12), make.sudoku(5, 0.52, 1)):
        count_file(warm.dlx())
    solvers.wordlace(make.latin(30, {}), "solve")

    header = ["Instance", "Solutions", "wordlace", "Fastest peer", "Ratio"]
    ratios: list[float]
    if "files" in parts:
        columns = ["Instance", "File", "Solutions", "wordlace", "miniexact", "Ratio"]
        table("From a DLX file, one thread", columns, from_files(ratios := []))
        summed_up(ratios)
    if "tuned" in parts:
        cases = [case for case in searches(words) if re.search(given.match, case[0])]
        table("One thread, model building included", header, race(cases, ratios := []))
        summed_up(ratios)
    for part, cases in [("listing", LISTINGS), ("more-listing", MORE_LISTINGS)]:
        if part in parts:
            cases = [case for case in cases if re.search(given.match, case[0])]
            table(
                "Listing every solution into Python, one thread", header, race(cases, ratios := [])
            )
            summed_up(ratios)
    if "threads" in parts:
        table("Threads", ["Instance", "One", "Two", "Ratio", "Cores busy"], threads(words))
    if "memo" in parts:
        table("The memo where it cannot help", ["Instance", "Off", "On", "Cost"], memo_cost(words))
    if "start" in parts:
        table(
            "A whole process", ["Count", "wordlace", "`import numpy`", "Ratio"], whole_processes()
        )


if __name__ == "__main__":
    main()
