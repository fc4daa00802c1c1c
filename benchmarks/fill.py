"""Time the filler beside blacksquare and Qxw, and the `fill` and `crossword` commands."""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import wordlace
from benchmarks.fillers import LIMIT, Fill, Rows, contenders, entries
from benchmarks.harness import duration, table, timed, verify
from wordlace.letters import Alphabet
from wordlace.puzzles.fill.vocabulary import vocabulary

PARTS = ("grids", "commands")
THEMES = "rain check\nsnow globe\nthunderbolt\nsummer house\n"
FRAME = (".....#", ".#.#.#", ".....#", ".#.#.#", ".....#", "######")
# A child's peak memory starts from its parent's, so a small process stands between.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Result(NamedTuple):
    seconds: float
    score: float | None
    """The mean of the entries that were not given; None if there was no fill."""
    repeats: bool = False

    def __str__(self) -> str:
        if self.score is not None:
            return f"{duration(self.seconds)}, {self.score:.1f}" + " (repeats)" * self.repeats
        return "limit" if self.seconds >= LIMIT else f"no fill, {duration(self.seconds)}"


def scored_words(path: Path | None, floor: int) -> dict[str, int]:
    """The words in A to Z, which is all that the peers know, that reach the floor."""
    if path is None:
        usable = vocabulary(None, Alphabet(), floor)
        dictionary, allowed = usable.dictionary, usable.allowed
        texts = (dictionary.word(number).text for number in allowed.nonzero()[0])
        scores = list(map(int, dictionary.scores[allowed]))
    else:
        words = wordlace.read_words(path)
        texts, scores = (word.text for word in words), words.scores or [floor] * len(words)
    pairs = zip(map(str.upper, texts), scores, strict=True)
    return {text: score for text, score in pairs if score >= floor and re.fullmatch("[A-Z]+", text)}


def patterns(paths: Sequence[Path]) -> dict[str, Rows]:
    """Those in the files and folders; or with none, some that wordlace designs."""
    files = chain.from_iterable(sorted(x.glob("*.txt")) if x.is_dir() else [x] for x in paths)
    return {file.stem: file.read_text(encoding="utf-8").split() for file in files} or {
        f"{size}x{size}, seed {seed}": designed(size, seed)
        for size in (15, 21)
        for seed in (1, 2, 3)
    }


def designed(size: int, seed: int) -> Rows:
    grid = wordlace.crossword(size=size, seed=seed, effort="first").grid
    return ["".join("." if letter else "#" for letter in row) for row in grid.rows]


def measure(fill: Fill, rows: Rows, scores: Mapping[str, int]) -> Result:
    seconds, filled = fill(rows)
    if filled is None or seconds >= LIMIT:
        return Result(min(seconds, LIMIT), None)
    kept = "\n".join(rows).replace(".", "[A-Z]")
    verify(bool(re.fullmatch(kept, "\n".join(filled))), f"the pattern changed: {filled}")
    words = entries(filled)
    new = [word for word, slot in zip(words, entries(rows), strict=True) if "." in slot]
    verify(scores.keys() >= set(new), f"a word is not listed: {filled}")
    return Result(
        seconds, statistics.mean(map(scores.__getitem__, new)), len(set(words)) < len(words)
    )


def compare(grids: Mapping[str, Rows], scores: dict[str, int], peers: Sequence[str]) -> None:
    results: dict[str, list[Result]] = {}

    def each_grid() -> Iterator[Sequence[object]]:
        for grid, rows in grids.items():
            row = [measure(fill, rows, scores) for fill, _ in fillers.values()]
            # A peer that repeats a word is marked, and keeps its time and its score.
            verify(not any(ours.repeats for ours in row[:2]), f"a word is repeated in {grid}")
            claims = {result.score is None for result in row if result.seconds < LIMIT}
            verify(len(claims) < 2, f"the fillers disagree on whether {grid} has a fill")
            for name, result in zip(fillers, row, strict=True):
                results.setdefault(name, []).append(result)
            yield grid, *row

    def summary(name: str) -> Sequence[object]:
        times = {x: statistics.geometric_mean(r.seconds for r in results[x]) for x in results}
        means = [result.score for result in results[name] if result.score is not None]
        pairs = zip(results["wordlace normal"], results[name], strict=True)
        return (
            name,
            duration(fillers[name].loading),
            f"{len(means)} of {len(grids)}",
            sum(result.repeats for result in results[name]),
            duration(times[name]),
            f"{times[name] / times['wordlace first']:.1f}x",
            f"{statistics.mean(means):.1f}" if means else "",
            sum(theirs.score is not None and theirs.score >= (x.score or 0) for x, theirs in pairs),
        )

    given = {slot for rows in grids.values() for slot in entries(rows) if "." not in slot}
    with tempfile.TemporaryDirectory() as folder:
        fillers = contenders(scores, given, peers, Path(folder))
        # Whoever ran first would pay for tidying the memory that the last list's loading freed.
        for fill, _ in fillers.values():
            fill(["...."] * 4)
        title = f"Time and mean score of a fill from {len(scores):,} words, on one thread"
        table(title, ["Pattern", *fillers], each_grid())
    header = ["Filler", "Loading", "Filled", "With a repeat", "Geometric mean", "Against first"]
    header += ["Mean score", "Grids where it scores as well as normal"]
    table("All the patterns", header, map(summary, fillers))


def commands(folder: Path, dictionary: Path | None) -> Iterator[Sequence[object]]:
    def python(*arguments: object) -> str:
        return subprocess.check_output([sys.executable, *map(str, arguments)], text=True)

    def row(name: str, runs: Sequence[Sequence[object]]) -> Sequence[object]:
        saved = ["-o", folder / "puzzle.json"]
        peak = int(python("-c", PEAK, sys.executable, "-m", "wordlace", *runs[0], *saved))
        seconds = []
        for arguments in runs:
            seconds.append(timed(partial(python, "-m", "wordlace", *arguments, *saved))[0])
            wordlace.check(wordlace.read_puzzle(folder / "puzzle.json"))
        median = statistics.median(seconds)
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        ratio = f"{median / numpy:.1f}x"
        return name, duration(median), duration(max(seconds)), ratio, f"{megabytes:.0f} MB"

    grid, themes = folder / "grid.txt", folder / "themes.txt"
    grid.write_text("\n".join(designed(15, 1)), encoding="utf-8")
    (frames := folder / "frames.txt").write_text("".join(f"{x * 10}\n" for x in FRAME) * 10)
    themes.write_text(THEMES, encoding="utf-8")
    numpy = statistics.median(timed(partial(python, "-c", "import numpy"))[0] for _ in range(10))
    for name, arguments in {
        "`fill`, 15x15": ["fill", grid],
        "`fill`, 15x15, with `--words`": dictionary and ["fill", grid, "--words", dictionary],
        "`fill`, 100 separate frames": ["fill", frames],
        "`crossword`, 15x15 with four themes": ["crossword", themes],
        "`codeword`": ["codeword"],
    }.items():
        if arguments:
            yield row(name, [[*arguments, "--seed", seed] for seed in range(1, 11)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dictionary", type=Path, help="WORD;SCORE lines; or the built-in one")
    parser.add_argument("--min-score", type=int, default=50)
    parser.add_argument("--grids", type=Path, nargs="+", default=[], help="patterns, or folders")
    parser.add_argument("--peers", nargs="*", default=["blacksquare", "Qxw"])
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    flags = parser.parse_args()
    if "grids" in flags.only:
        compare(patterns(flags.grids), scored_words(flags.dictionary, flags.min_score), flags.peers)
    if "commands" in flags.only:
        with tempfile.TemporaryDirectory() as folder:
            table(
                "Whole commands, by default with the built-in dictionary, seeds 1 to 10",
                ["Command", "Median", "Slowest", "Median against import numpy", "Peak memory"],
                commands(Path(folder), flags.dictionary),
            )


if __name__ == "__main__":
    main()
