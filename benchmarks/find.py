"""Grid search beside the code that one would write without it.

Every search starts from the text of a random grid, and ends with its answer. That is a count, but
for Boggle it is the distinct words on the board, and then the cells of every path as well.
"""

import os
import random
import re
import string
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import chain
from operator import eq
from pathlib import Path

import numpy as np
from ahocorasick_rs import AhoCorasick, Implementation

from benchmarks import harness
from benchmarks.harness import duration, timed, verify
from wordlace import Shape, WordList, find

STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
CROSS = "M.S/.A./M.S"
LINES = [{(k * r, k * c): x for k, x in enumerate("XMAS")} for r, c in STEPS]
CROSSES = [
    {(r, c): x for r, row in enumerate(rows.split("/")) for c, x in enumerate(row) if x != "."}
    for rows in ("M.S/.A./M.S", "M.M/.A./S.S", "S.M/.A./S.M", "S.S/.A./M.M")
]
BOARD_LETTERS = "AAAAABCCDDEEEEEEEFGHHIIIIKLLLMMNNNNOOOOPPRRRRSSSSTTTTTUUVWY"
HEADER = ["Search", "wordlace", "Peer", "Peer's time", "Speed-up"]
COMMAND = [sys.executable, "-m", "wordlace"]
# A fresh parent, since a child's peak memory starts at that of the process that spawns it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

Row = tuple[str, ...]
Figure = dict[tuple[int, int], str]


def random_text(side: int, letters: str, seed: int = 1) -> str:
    codes, draw = np.frombuffer(letters.encode(), np.uint8), np.random.default_rng(seed)
    return "".join(f"{draw.choice(codes, side).tobytes().decode()}\n" for _ in range(side))


def plain_loop(text: str, word: str) -> int:
    """For a word of four letters: pad the grid, and try eight directions from each first letter."""
    first, second, third, fourth = word
    rows = text.split()
    stride = len(rows[0]) + 3
    margin = "." * (3 * stride + 3)
    cells, count = margin + "...".join(rows) + margin, 0
    steps = [down * stride + right for down, right in STEPS]
    for at, letter in enumerate(cells):
        if letter == first:
            for step in steps:
                if (
                    cells[at + step] == second
                    and cells[at + 2 * step] == third
                    and cells[at + 3 * step] == fourth
                ):
                    count += 1
    return count


def all_lines(text: str) -> str:
    stride = text.index("\n") + 1
    lines = [text[k::step] for step in (1, stride - 1, stride, stride + 1) for k in range(step)]
    return "\n".join(lines)


def counted_in_lines(text: str, words: list[str]) -> int:
    """`str.count` misses a word that overlaps itself, so the words must not."""
    both_ways = f"{(lines := all_lines(text))}\n{lines[::-1]}"
    return sum(map(both_ways.count, words))


def byte_cells(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8).reshape(-1, text.index("\n") + 1)[:, :-1]


def shifted_fits(cells: np.ndarray, figure: Figure) -> tuple[np.ndarray, list[tuple[slice, slice]]]:
    """Compare a shifted view of the bytes with each letter of a figure. Give those views too."""
    rows, columns = zip(*figure, strict=True)
    height = cells.shape[0] - max(rows) + min(rows)
    width = cells.shape[1] - max(columns) + min(columns)
    corners = [(r - min(rows), c - min(columns)) for r, c in figure]
    views = [(slice(r, r + height), slice(c, c + width)) for r, c in corners]
    fits = np.ones((height, width), bool)
    for view, letter in zip(views, figure.values(), strict=True):
        fits &= cells[view] == ord(letter)
    return fits, views


def shifted_comparisons(text: str, figures: list[Figure]) -> int:
    cells = byte_cells(text)
    return sum(int(np.count_nonzero(shifted_fits(cells, figure)[0])) for figure in figures)


def shifted_mask(text: str, figures: list[Figure]) -> np.ndarray:
    mask = np.zeros((cells := byte_cells(text)).shape, bool)
    for fits, views in (shifted_fits(cells, figure) for figure in figures):
        for view in views:
            mask[view] |= fits
    return mask


def matched_in_lines(text: str, pattern: re.Pattern[str]) -> int:
    lines = all_lines(text)
    return len(pattern.findall(f"{lines}\n{lines[::-1]}"))


def unrolled_automaton(text: str, words: list[str], kind: Implementation | None) -> int:
    forwards = all_lines(text)
    automaton = AhoCorasick(words, implementation=kind)
    both_ways = (forwards, forwards[::-1])
    return sum(len(automaton.find_matches_as_indexes(x, overlapping=True)) for x in both_ways)


def trie_of(words: list[str]) -> dict:
    trie: dict = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = word
    return trie


def trie_boggle(board: str, trie: dict) -> set[str]:
    stride = board.index("\n") + 1
    cells = list("\n" * (stride + 1) + board + "\n" * (stride + 1))
    steps, found = [down * stride + right for down, right in STEPS], set()

    def extend(at: int, node: dict) -> None:
        if "" in node:
            found.add(node[""])
        letter, cells[at] = cells[at], "\n"
        for step in steps:
            if cells[at + step] in node:
                extend(at + step, node[cells[at + step]])
        cells[at] = letter

    for at, letter in enumerate(cells):
        if letter in trie:
            extend(at, trie[letter])
    return found


def trie_paths(board: str, trie: dict) -> list[tuple[str, tuple]]:
    """Each word with its cells, once for each set of cells that spells it."""
    stride = board.index("\n") + 1
    cells = list("\n" * (stride + 1) + board + "\n" * (stride + 1))
    steps, found = [down * stride + right for down, right in STEPS], {}
    names = [divmod(at - stride - 1, stride) for at in range(len(cells))]

    def extend(at: int, node: dict, path: tuple) -> None:
        path += (names[at],)
        if "" in node:
            found[node[""], frozenset(path)] = node[""], path
        letter, cells[at] = cells[at], "\n"
        for step in steps:
            if cells[at + step] in node:
                extend(at + step, node[cells[at + step]], path)
        cells[at] = letter

    for at, letter in enumerate(cells):
        if letter in trie:
            extend(at, trie[letter], ())
    return list(found.values())


def same_words(ours: list, theirs: list) -> bool:
    return list(map(sorted, ours)) == list(map(sorted, theirs))


def same_paths(*sides: list) -> bool:
    """Either order will do where two spell a word through the same cells."""
    return same_words(
        *([[(word, sorted(cells)) for word, cells in board] for board in side] for side in sides)
    )


def race(job: str, ours: Callable, peer: str, theirs: Callable, agree: Callable = eq) -> Row:
    """The two take turns, as a shared host changes speed from one moment to the next."""
    turns = [(timed(ours, 3), timed(theirs)) for _ in range(5)]
    (our_time, our_answer), (their_time, their_answer) = (
        min(runs, key=lambda run: run[0]) for runs in zip(*turns, strict=True)
    )
    verify(agree(our_answer, their_answer), job)
    return job, duration(our_time), peer, duration(their_time), f"{their_time / our_time:.1f}x"


def one_word() -> Iterator[Row]:
    """One search is too brief to time alone, so many grids are searched in a row."""
    for side, grids in (140, 100), (10, 1000):
        drawn = random.Random(side)
        others = ["".join(drawn.sample(string.ascii_lowercase, 4)) for _ in range(grids)]
        for name, letters, words in (
            ("XMAS in", "XMAS", ["XMAS"] * grids),
            ("Another word in each of", string.ascii_lowercase, others),
        ):
            pairs = [(random_text(side, letters, seed), word) for seed, word in enumerate(words)]
            yield race(
                f"{name} {grids:,} grids of {side}x{side}, of {len(letters)} letters",
                lambda pairs=pairs: [find(text, word).count() for text, word in pairs],
                "plain loop",
                lambda pairs=pairs: [plain_loop(text, word) for text, word in pairs],
            )


def twenty_words(dictionary: list[str]) -> Iterator[Row]:
    texts = [random_text(10, BOARD_LETTERS, seed) for seed in range(1000)]
    short = [word for word in dictionary if 2 < len(word) < 7 and word[0] not in word[1:]]
    lists = [random.Random(seed).sample(short, 20) for seed in range(1000)]
    for job, each in ("The same", [lists[0]] * 1000), ("Other", lists):
        yield race(
            f"{job} 20 words in each of 1,000 grids of 10x10",
            lambda each=each: [find(*pair).count() for pair in zip(texts, each, strict=True)],
            "`str.count`",
            lambda each=each: list(map(counted_in_lines, texts, each)),
        )


def patterns_and_masks() -> Iterator[Row]:
    """No match of these patterns can be a palindrome, which the peer would count twice."""
    for side in 140, 1000:
        text = random_text(side, BOARD_LETTERS)
        for expression in "C...T", "[BCD][AEIOU][L-T]E":
            pattern, overlapping = re.compile(expression), re.compile(f"(?={expression})")
            yield race(
                f"`{expression}` in {side}x{side}",
                lambda text=text, pattern=pattern: find(text, pattern).count(),
                "`re` over the lines",
                lambda text=text, pattern=overlapping: matched_in_lines(text, pattern),
            )
    text = random_text(1000, "XMAS")
    yield race(
        "The mask of XMAS in 1000x1000",
        lambda: find(text, "XMAS").mask().tobytes(),
        "NumPy byte comparisons",
        lambda: shifted_mask(text, LINES).tobytes(),
    )


def large_grid() -> Iterator[Row]:
    text = random_text(10_000, "XMAS")
    for sought, figures in ("XMAS", LINES), (Shape.parse(CROSS), CROSSES):
        yield race(
            f"{sought} in 10,000x10,000",
            lambda sought=sought: find(text, sought).count(),
            "NumPy byte comparisons",
            lambda figures=figures: shifted_comparisons(text, figures),
        )


def sample_of(dictionary: list[str]) -> list[str]:
    """Palindromes are left out, since the peer would count each twice."""
    words = [word for word in dictionary if word != word[::-1]]
    return random.Random(1).sample(words, min(10_000, len(words)))


def many_words(dictionary: list[str]) -> Iterator[Row]:
    text, words = random_text(1000, string.ascii_uppercase), sample_of(dictionary)
    for peer, kind in ("ahocorasick-rs", None), ("ahocorasick-rs, DFA", Implementation.DFA):
        yield race(
            f"{len(words):,} words in 1000x1000",
            lambda: find(text, words).count(),
            peer,
            lambda kind=kind: unrolled_automaton(text, words, kind),
        )


def boggle(dictionary: list[str]) -> Iterator[Row]:
    """Both sides prepare the list beforehand."""
    words, trie = WordList(dictionary), trie_of(dictionary)
    for side in 4, 5:
        boards = [random_text(side, BOARD_LETTERS, seed) for seed in range(500)]
        yield race(
            f"Which of {len(dictionary):,} words are on 500 Boggle boards of {side}x{side}",
            lambda boards=boards: [find(board, words, paths=8).found() for board in boards],
            "plain trie",
            lambda boards=boards: [trie_boggle(board, trie) for board in boards],
            same_words,
        )
        yield race(
            "The same, with the cells of every path",
            lambda boards=boards: [
                [(x.word, x.cells) for x in find(board, words, paths=8)] for board in boards
            ],
            "plain trie",
            lambda boards=boards: [trie_paths(board, trie) for board in boards],
            same_paths,
        )


def small(dictionary: list[str]) -> None:
    rows = chain(one_word(), twenty_words(dictionary), boggle(dictionary))
    harness.table("Small searches", HEADER, rows)


def large(dictionary: list[str]) -> None:
    rows = chain(patterns_and_masks(), many_words(dictionary), large_grid())
    harness.table("Large searches", HEADER, rows)


def growth(dictionary: list[str]) -> None:
    def row(job: str, sought: object, letters: str, side: int) -> Row:
        sides = round(side / 10**0.5), side
        texts = (random_text(each, letters) for each in sides)
        few, many = (timed(lambda text=text: find(text, sought).count(), 5)[0] for text in texts)
        sizes = " and ".join(f"{each:,}" for each in sides)
        return job, sizes, duration(few), duration(many), f"{many / few:.1f}x"

    rows = [
        row("XMAS", "XMAS", "XMAS", 10_000),
        row("10,000 words", sample_of(dictionary), string.ascii_uppercase, 3162),
    ]
    harness.table("Ten times the cells", ["Search", "Sides", "Smaller", "Larger", "Growth"], rows)


def whole_processes(folder: Path) -> Iterator[Row]:
    """Bytecode is cached, as it is for an installed package."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    path, large = folder / "grid.txt", random_text(10_000, "XMAS")
    small, middling = random_text(10, "XMAS"), random_text(3000, "XMAS")

    def run(*arguments: object) -> str:
        return subprocess.run(arguments, capture_output=True, text=True, env=environment).stdout

    for job, clean, saved, flags, figures in (
        ("XMAS in 10x10", small, str, ["XMAS"], LINES),
        ("XMAS in 10,000x10,000", large, str, ["XMAS"], LINES),
        ("The same, in small letters with CRLF", large, from_windows, ["XMAS"], LINES),
        (f"{CROSS} in 10,000x10,000", large, str, ["--shape", CROSS], CROSSES),
        ("XMAS in 3,000x3,000, with spaces", middling, spaced, ["XMAS"], LINES),
    ):
        path.write_bytes(saved(clean).encode())
        ours = [*COMMAND, "find", path, *flags, "--count"]
        load = [sys.executable, "-c", f"import numpy; numpy.fromfile({str(path)!r}, 'u1')"]
        turns = [[timed(lambda x=x: run(*x))[0] for x in (ours, load)] for _ in range(8)]
        our_time, their_time = map(min, zip(*turns, strict=True))
        count, peak = map(int, run(sys.executable, "-c", PEAK, *ours).split())
        verify(count == shifted_comparisons(clean, figures), job)
        megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
        times = duration(our_time), duration(their_time), f"{our_time / their_time:.2f}x"
        yield job, *times, f"{megabytes:.0f} MB"


def from_windows(text: str) -> str:
    return text.lower().replace("\n", "\r\n")


def spaced(text: str) -> str:
    return "\n".join(map(" ".join, text.splitlines()))


def command(_: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        header = ["Search", "wordlace", "`numpy.fromfile`", "Ratio", "Peak memory"]
        harness.table("The find command", header, whole_processes(Path(folder)))


def main() -> None:
    parts = {part.__name__: part for part in (small, large, growth, command)}
    flags = harness.parser(__doc__)
    flags.add_argument("--only", choices=parts)
    given = flags.parse_args()
    dictionary = [word.upper() for word in harness.dictionary(given.dictionary)]
    for name in [given.only] if given.only else parts:
        parts[name](dictionary)


if __name__ == "__main__":
    main()
