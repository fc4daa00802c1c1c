"""Time the box beside plain loops, its two models, and its start-up."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from random import Random

import wordlace
from benchmarks import harness
from benchmarks.harness import duration, table, timed, verify


def box_models() -> Iterator[Sequence[object]]:
    for words, any_side in [
        (["cat", "pen", "cup", "tin"], False),
        (["entertainment", "internationalisation", "representative", "sentimentalist"], True),
        (["a" * 12] * 4, False),
    ]:
        (colors, count), (exclusion, again) = (
            timed(partial(count_boxes, words, model, any_side), repeats=15)
            for model in ("colors", "exclusion")
        )
        verify(count == again, f"the models disagree on {words}")
        name = " ".join(words) + " --any-side" * any_side
        yield name, count, duration(colors), duration(exclusion), f"{exclusion / colors:.1f}x"


def beside_plain_loops(dictionary: list[str], seed: int) -> Iterator[Sequence[object]]:
    for length in (4, 6, 9, 12):
        random, words = (
            Random(length + 100 * seed),
            [word for word in dictionary if len(word) == length],
        )
        batch = [random.sample(words, 4) for _ in range(50)]
        (ours, counts), (theirs, expected) = (
            timed(partial(count_each, count, batch), repeats=7)
            for count in (count_boxes, count_in_plain_loops)
        )
        verify(counts == expected, f"the counts for words of {length} letters differ")
        each = [duration(seconds / len(batch)) for seconds in (ours, theirs)]
        yield length, sum(counts), *each, f"{theirs / ours:.2f}x"


def count_each(count: Callable[[list[str]], int], batch: list[list[str]]) -> list[int]:
    return [count(words) for words in batch]


def count_in_plain_loops(words: list[str]) -> int:
    """Fix one corner after another, and go on only while the letters agree."""
    h1, h2, v1, v2 = words
    count = 0
    for (top, bottom), (left, right) in product([(h1, h2), (h2, h1)], [(v1, v2), (v2, v1)]):
        for t, a in product(range(len(top)), range(len(left))):
            if top[t] != left[a]:
                continue
            for width, c in product(range(2, len(top) - t), range(len(right))):
                if top[t + width] != right[c]:
                    continue
                for height in range(2, min(len(left) - a, len(right) - c)):
                    for b in range(len(bottom) - width):
                        if bottom[b] == left[a + height] and bottom[b + width] == right[c + height]:
                            count += 1
    return count


def count_boxes(words: list[str], model: str = "colors", any_side: bool = False) -> int:
    return wordlace.box(*words, model=model, any_side=any_side).count(threads=1)


def start_up() -> Iterator[Sequence[object]]:
    def process(*arguments: str) -> tuple[float, str]:
        return timed(lambda: subprocess.check_output([sys.executable, *arguments], text=True), 10)

    numpy, _ = process("-c", "import numpy")
    for model in ("colors", "exclusion"):
        seconds, out = process(
            "-m", "wordlace", "box", "CAT", "PEN", "CUP", "TIN", "--model", model
        )
        verify(out == "CAT\nU.I\nPEN\n", f"box printed {out!r}")
        yield model, duration(seconds), duration(numpy), f"{seconds / numpy:.2f}x"


def main() -> None:
    flags = harness.parser(__doc__)
    flags.add_argument("--seed", type=int, default=0, help="Another seed draws other words.")
    given = flags.parse_args()
    table(
        "Counting the boxes of four random words",
        ["Letters in a word", "Solutions in the batch", "wordlace", "Plain loops", "Ratio"],
        beside_plain_loops(harness.dictionary(given.dictionary), given.seed),
    )
    table(
        "`wordlace box` as a whole process",
        ["Model", "wordlace", "import numpy", "Ratio"],
        start_up(),
    )
    table(
        "Counting boxes, model building included",
        ["Words", "Solutions", "colors", "exclusion", "exclusion / colors"],
        box_models(),
    )


if __name__ == "__main__":
    main()
