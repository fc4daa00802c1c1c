"""Knuth's DLX text format: a line of items, then a line for each option."""

import re
from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import IO, Any, NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.files import FilePath, Readable, name_of, read_text, write_whole
from wordlace.core.kernels import Bytes, Int32s, Int64s, UInt8s, helper, kernel, short_loops, zeros
from wordlace.core.run import note, tick
from wordlace.cover.model import FlatOptions, lower_exclusions, packed
from wordlace.cover.problem import Multiplicity, Problem
from wordlace.cover.statement import Statement, some, twice

_PERHAPS_COMMENT = re.compile(r"\n[^\S\n]*(?:\||//).*")
_WIDE_SPACE = re.compile(r"[^\S\x00-\x7f]")
_ITEM = re.compile(r"(?:(?:([0-9]{1,99}):)?([0-9]{1,99})\|)?([^:|]+)")
_COST = re.compile(r"\|[-+]?[0-9]{1,4000}")
_MATRIX_CAUSE = (
    "this is a 0/1 matrix, not a DLX file. Name the columns on the first line, and on each other "
    "line name those where its row has a 1. In Python, Problem.from_matrix takes a matrix."
)


class Option(NamedTuple):
    """The label of an option that was read from a file."""

    line: int
    items: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(self.items)


class _Labels(Sequence[Option]):
    """Labels that are made from their lines once they are asked for. A count asks for none."""

    def __init__(self, text: str, lines: Any, made: list[Any]) -> None:
        self.text, self.lines, self.made = text, lines, made

    def __copy__(self) -> "_Labels":
        return _Labels(self.text, self.lines, self.made.copy())

    def __len__(self) -> int:
        return len(self.made)

    def __getitem__(self, index: Any) -> Any:
        if self.made[index] is None and index < len(self.lines):
            line = int(self.lines[index])
            words = [word for word in self._rows[line - 1].split() if word[0] != "|"]
            self.made[index] = Option(line, tuple(words))
        return self.made[index]

    def append(self, label: Hashable) -> None:
        self.made.append(label)

    @cached_property
    def _rows(self) -> list[str]:
        return self.text.split("\n")


def read_dlx(path: Readable, *, encoding: str | None = None) -> Problem:
    """Read a problem from a DLX file, or from standard input for `-`."""
    source, text = name_of(path), read_text(path, encoding)
    header = _header(_lines(text), source)
    line = header.line
    try:
        problem = _items(header.items)
        for line, words in _read_options(text, header.line, problem._statement):
            _refuse_faults(words, problem._statement)
            note("dropped an option with no primary item.", source=source, line=line)
    except InputError as error:
        cause = _MATRIX_CAUSE if _is_matrix(text) else str(error)
        if header.items[0][0] == "<" and header.items[-1][-1] == ">":
            cause = "this is another solver's format. In a DLX file, delete each <, > and ;."
        raise InputError(cause[0].lower() + cause[1:], source=source, line=line) from None
    return problem


def _use(word: str, stated: Statement) -> int:
    """A word that names no primary item is a claim or a color, or else a cost."""
    if word[0] == "|":
        if not _COST.fullmatch(word):
            raise InputError(f"{word!r} is not a cost. Write | and a whole number, as in |3.")
        return COST
    item, colon, color = word.partition(":")
    if colon and not color:
        raise InputError(f"item {item!r} has a colon but no color.")
    return stated.color_use(item, color) if colon else stated.secondary_use(item)


def _unless_comment(declared: set[Hashable], match: re.Match[str]) -> str:
    """A line that starts as comments do. A comment leaves only its line break."""
    first, *rest = (word.split(":")[0] for word in match[0].split())
    is_perhaps_option = rest and declared >= {*rest} and _COST.fullmatch(match[0].split()[0])
    return match[0] if first in declared or is_perhaps_option else "\n"


def _refuse_faults(words: list[str], stated: Statement) -> None:
    if words[0][0] == "|":
        way_out = "Put its cost last, or a space after the bar."
        raise InputError(f"this could be an option or a comment. {way_out}")
    for word in words:
        if word not in stated.primary:
            _use(word, stated)
    items = Counter(word.split(":")[0] for word in words if word[0] != "|")
    if items.total() > len(items):
        raise twice(items.most_common(1)[0][0])


def _is_matrix(text: str) -> bool:
    """Whether a text is rows of 0 and 1, perhaps under a line that gives their size."""
    rows = [re.sub(r"[\s,;\[\]]", "", str(row)) for row in islice(_lines(text), 1000)]
    first, *rest = [row for row in rows if row] or [""]
    return first.isdecimal() and bool(rest) and set("".join(rest)) <= {"0", "1"}


def _lines(text: str) -> Iterator[Option]:
    for number, line in enumerate(re.finditer("(?m)^.*", text), start=1):
        words = line[0].split()
        if words and (not words[0].startswith("|") or _COST.fullmatch(words[0])):
            yield Option(number, tuple(words))


def _header(lines: Iterator[Option], source: str) -> Option:
    """The line of items: the first that is no comment."""
    comments = []
    for header in lines:
        if not header.items[0].startswith(("//", "|")):
            break
        comments.append(header)
    else:
        raise InputError(f"{source} is empty. Its first line must list the items.")
    if "//" in header.items:
        cause = "// would be an item here. Put a comment on a line of its own."
        raise InputError(cause, source=source, line=header.line)
    used = {word.split(":")[0] for word in header.items} if comments else set()
    for line, words in comments:
        if (
            words[0].startswith("//")
            and words[0].strip("/")
            and used <= {word.split("|")[-1] for word in words}
        ):
            cause = "this could be the items or a comment."
            way = "Put an item without // first, or a space after the //."
            raise InputError(f"{cause} {way}", source=source, line=line)
    return header


def _items(words: tuple[str, ...]) -> Problem:
    bar = words.index("|") if "|" in words else len(words)
    primary: dict[str, Multiplicity] = {}
    for word in words[:bar]:
        if not (match := _ITEM.fullmatch(word)):
            raise InputError(f"{word!r} is not an item. Write name, n|name or lo:hi|name.")
        lo, hi, name = match.groups()
        if name in primary:
            raise InputError(f"item {name!r} is listed twice.")
        primary[name] = (int(lo), int(hi)) if lo else int(hi or 1)
    for word in words[bar + 1 :]:
        if ":" in word or "|" in word:
            raise InputError(f"{word!r} cannot be a secondary item: its name has a : or a |.")
    return Problem(primary, words[bar + 1 :])


# The options are read in two passes: one numbers the words, and one gathers each line's uses.
# Python comes between the two, and says what each distinct word means.

FAULT, COST = -1, -2
"""What a word may mean, if not a use."""
NEWLINE, SPACE = b"\n "


class Words(NamedTuple):
    """Line k holds the words `numbers[starts[k]:starts[k + 1]]`. Equal words share a number."""

    starts: Int64s
    numbers: Int32s


def _read_options(text: str, skipped: int, stated: Statement) -> Iterator[tuple[int, list[str]]]:
    """Take the options that follow so many lines. Yield the lines that are not even comments."""
    import numpy as np

    body = "\n" * skipped + f"{text}\n".split("\n", skipped)[-1]
    body = _PERHAPS_COMMENT.sub(partial(_unless_comment, {*stated.names}), body)
    (starts, numbers), spellings = _scan(body if body.isascii() else _WIDE_SPACE.sub(" ", body))
    tick()
    items = stated.primary | stated.secondary
    meanings = [items[word] if word in items else _meaning(word, stated) for word in spellings]
    meant, owner = np.array(meanings, np.int32)[numbers], packed(stated.owner)
    ends, uses = np.zeros(len(starts), np.int64), zeros(len(meant))
    _gather_options(starts, meant, owner, len(stated.lo), zeros(len(owner)), ends[1:], uses)
    is_option = np.diff(ends) > 0
    lines = np.flatnonzero(is_option) + 1
    stated.packed = FlatOptions(array("q", ends[np.append(0, lines)].tobytes()), uses[: ends[-1]])
    stated.labels = _Labels(text, lines, [None] * len(lines))
    for k in np.flatnonzero(np.diff(starts) * ~is_option).tolist():
        yield k + 1, [spellings[number] for number in numbers[starts[k] : starts[k + 1]]]
    if COST in meanings:
        places, totals = np.flatnonzero(meant == COST), Counter[int]()
        for line, k in zip(
            starts.searchsorted(places, "right").tolist(), numbers[places].tolist(), strict=True
        ):
            totals[line] += int(spellings[k][1:])
        stated.costs = {k: cost for k, cost in enumerate(map(totals.get, lines.tolist())) if cost}


def _meaning(word: str, stated: Statement) -> int:
    try:
        return _use(word, stated)
    except InputError:  # It is raised again once its line is known.
        return FAULT


def _scan(lines: str) -> tuple[Words, list[str]]:
    """The words of whole lines whose spaces are all ASCII, and how each number is spelled."""
    import numpy as np

    text = lines.encode(errors="surrogatepass")
    most, starts = len(text) // 2 + 1, np.zeros(text.count(b"\n") + 1, np.int64)
    numbers, spellings = np.empty(most, np.int32), np.empty(len(text), np.uint8)
    ends, table = np.zeros(most + 1, np.int64), np.zeros(1 << most.bit_length(), np.int32)
    size = _number_words(text, Words(starts, numbers), spellings, ends, table)
    spelled = spellings[:size].tobytes().decode(errors="surrogatepass")
    return Words(starts, numbers[: starts[-1]]), spelled.split()


@kernel
def _number_words(text: Bytes, words: Words, spellings: UInt8s, ends: Int64s, table: Int32s) -> int:
    """Copy each distinct word to `spellings`, with a space after it. Return the bytes copied.

    Word k starts at `ends[k]`. The hash table holds k + 1, by FNV-1a and linear probing.
    """
    short_loops()
    line = count = distinct = length = hashed = 0
    for place, byte in enumerate(text):
        if not _is_space(byte):
            hashed, length = (hashed ^ byte) * 0x01000193 & 0xFFFFFFFF, length + 1
            continue
        if length:
            start, slot = place - length, (hashed ^ hashed >> 15) & len(table) - 1
            while table[slot] and not _is_at(text, start, length, spellings, ends[table[slot] - 1]):
                slot = slot + 1 & len(table) - 1
            if not table[slot]:
                for k in range(length):
                    spellings[ends[distinct] + k] = text[start + k]
                spellings[ends[distinct] + length] = SPACE
                ends[distinct + 1] = ends[distinct] + length + 1
                table[slot] = distinct = distinct + 1
            words.numbers[count] = table[slot] - 1
            count, length, hashed = count + 1, 0, 0
        if byte == NEWLINE:
            line += 1
            words.starts[line] = count
    return int(ends[distinct])


@helper
def _is_space(byte: int) -> bool:
    """What `str.split` takes for a space, within ASCII."""
    return byte <= SPACE and (byte >= 0x1C or 0x09 <= byte <= 0x0D)


@helper
def _is_at(text: Bytes, start: int, length: int, spellings: UInt8s, known: int) -> bool:
    short_loops()
    for k in range(length):
        if text[start + k] != spellings[known + k]:
            return False
    return bool(spellings[known + length] == SPACE)


@kernel
def _gather_options(
    starts: Int64s,
    meant: Int32s,
    owner: Int32s,
    primary: int,
    last_line: Int32s,
    ends: Int64s,
    uses: Int32s,
) -> None:
    """Copy what each line's words mean to `uses`, and say where that `ends`.

    Covers come first, then claims, and then colors, as checkpoints need. A line gives no uses if it
    covers no item, or has a fault, an item twice or a cost at its start.
    """
    short_loops()
    written = 0
    for line in range(len(starts) - 1):
        words, covers, is_sound = meant[starts[line] : starts[line + 1]], False, True
        for k, use in enumerate(words):
            if use >= 0 and last_line[owner[use]] != line + 1:
                last_line[owner[use]] = line + 1
                covers |= use < primary
            elif use != COST or k == 0:
                is_sound = False
        for role in range(3 if covers and is_sound else 0):
            for use in words:
                if use >= 0 and role == int(use >= primary) + int(owner[use] != use):
                    uses[written] = use
                    written += 1
        ends[line] = written


def write_dlx(problem: Problem, path: FilePath | IO[bytes]) -> None:
    """Write a problem as a DLX file with the same solutions and costs.

    The format has no labels and no exclusions: those become secondary items with two colors.
    Names are turned into distinct words that the format allows.
    """
    stated = problem._statement
    if not stated.primary:
        raise InputError("The DLX format needs at least one primary item.")
    if stated.weights:
        weighted = some([stated.names[item] for item in sorted(stated.model().weighted)])
        raise InputError(f"The DLX format has no weights, and this problem weights {weighted}.")
    stated.check_exclusions()
    model = lower_exclusions(stated.model(), stated.facts, stated.exclusions)
    lo, hi, owner, options, origin, _ = model
    hi = [min(b, max(a, len(options), 1)) for a, b in zip(lo, hi, strict=True)]
    hidden = range(len(stated.names), len(owner))
    names = stated.names + [
        "exclusion" if owner[use] == use else use - owner[use] for use in hidden
    ]
    words = _words(names, owner)
    primary = [
        word if a == b == 1 else f"{b}|{word}" if a == b else f"{a}:{b}|{word}"
        for word, a, b in zip(words, lo, hi, strict=False)
    ]
    secondary = [words[use] for use in range(len(lo), len(owner)) if owner[use] == use]
    lines = [primary + ["|"] * bool(secondary) + secondary]
    for uses, cost in zip(options, map(stated.costs.get, origin), strict=True):
        lines.append([words[use] for use in uses] + ([f"|{cost}"] if cost else []))
    write_whole(path, "".join(" ".join(line) + "\n" for line in lines).encode())


def _words(names: Iterable[Hashable], owner: Iterable[int]) -> list[str]:
    """For each use, `item` or `item:color`."""
    words: list[str] = []
    repeats: dict[str, int] = {}
    for use, (name, item) in enumerate(zip(names, owner, strict=True)):
        text = "_".join(map(str, name)) if isinstance(name, tuple) else str(name)
        word = stem = ("" if use == item else f"{words[item]}:") + (
            re.sub(r"[\s:|\ufeff\ud800-\udfff]|^/(?=/)", "_", text) or "_"
        )
        while word in repeats:
            repeats[stem] += 1
            word = f"{stem}~{repeats[stem]}"
        repeats[word] = 1
        words.append(word)
    return words
