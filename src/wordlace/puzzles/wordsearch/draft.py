"""A grid that is still being written, and the search for unwanted words in it.

This is the builder's reading of the promise. From each cell it walks a trie of the listed and
avoided words, which is kept in a hash table. Arrays are the standard library's, because NumPy takes
longer to import than dozens of ordinary puzzles take to make.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any, NamedTuple

from wordlace.core.kernels import ByteArray, Int32s, Int64s, helper, kernel, signed, unsigned, zeros
from wordlace.letters import Letter, Letters
from wordlace.puzzles.wordsearch.job import AXES, Frame, Job, WordLayout, WordLine

EMPTY, WALL = 0, 1
"""What a cell holds if not a letter. Every number of a frame that is no cell holds a wall."""
_ROOT = -1


def integers(values: Iterable[int]) -> Any:
    return array("i", values)


# The trie


class Trie(NamedTuple):
    """A node is a place in the table. Its size is a power of two, and it is at most half full."""

    keys: Int64s  # [node]: its parent and its letter, or 0 if the place is free
    ends: ByteArray  # [node]: whether a word ends there


@helper
def _key(parent: int, letter: int) -> int:
    return (parent - _ROOT) << 24 | letter


@helper
def _child(trie: Trie, parent: int, letter: int) -> int:
    """Where the node is or would go, by multiplicative hashing and linear probing."""
    key, mask = _key(parent, letter), len(trie.keys) - 1
    place = signed(unsigned(key) * unsigned(0x2545F4914F6CDD1D) >> unsigned(32)) & mask
    while trie.keys[unsigned(place)] and trie.keys[unsigned(place)] != key:
        place = (place + 1) & mask
    return place


@kernel
def _add_words(trie: Trie, text: Int32s) -> None:
    """Add the words of a text, which has a wall on both sides of each."""
    node = _ROOT
    for k in range(len(text)):
        if text[k] == WALL:
            node = _ROOT
        else:
            parent, node = node, _child(trie, node, text[k])
            trie.keys[node] = _key(parent, text[k])
            trie.ends[node] |= text[k + 1] == WALL


@kernel
def _scan(trie: Trie, text: Int32s, step: int, found: Int32s) -> int:
    """Write the start and stop of each word while there is room. Returns the room that all need."""
    size = 0
    for start in range(len(text)):
        node, stop = _child(trie, _ROOT, text[start]), start + step
        while trie.keys[node]:
            if trie.ends[node]:
                if size < len(found):
                    found[size], found[size + 1] = start, stop
                size += 2
            node, stop = _child(trie, node, text[stop]), stop + step
    return size


def _readings(trie: Trie, text: Int32s, step: int) -> Iterator[WordLine]:
    """Each line with this step that spells a word. Every line of the text must end at a wall."""
    found = zeros(128)
    while (size := _scan(trie, text, step, found)) > len(found):
        found = zeros(size)
    return (range(found[k], found[k + 1], step) for k in range(0, size, 2))


class Encoding(NamedTuple):
    """A job's letters as numbers."""

    codes: dict[Letter, int]
    text: Int32s
    """The listed words, between walls."""
    trie: Trie
    """The listed and avoided words, forwards and backwards."""


@lru_cache(maxsize=4)
def encoding_of(job: Job) -> Encoding:
    known, avoided = _encoded_once(job.avoided)
    codes, text = _encoded(job.words, [*known, *job.message, *job.padding])
    size = 1 << (4 * (len(avoided) + len(text))).bit_length()
    trie = Trie(zeros(size, "q"), bytearray(size))
    for words in (text, text[::-1], avoided, avoided[::-1]):
        _add_words(trie, words)
    return Encoding(codes, text, trie)


def _encoded(
    words: Sequence[Letters], first: Iterable[Letter] = ()
) -> tuple[dict[Letter, int], Int32s]:
    """A number for each letter, beginning with those given, and the text of the words."""
    letters = dict.fromkeys(chain(first, *words))
    codes = {letter: code for code, letter in enumerate(letters, WALL + 1)}
    spelled = ((*map(codes.__getitem__, word), WALL) for word in words)
    return codes, integers(chain([WALL], *spelled))


_encoded_once = lru_cache(maxsize=4)(_encoded)  # Every puzzle of a book avoids the same words.


def words_within(job: Job, word: Letters) -> list[Letters]:
    """The stretches of a word that spell a listed or avoided one, forwards or backwards."""
    codes, _, trie = encoding_of(job)
    text = integers([*map(codes.__getitem__, word), WALL])
    return [word[line.start : line.stop] for line in _readings(trie, text, 1)]


# The draft

REACH = 4
"""How far before a new letter an unwanted word is looked for. Further is slower for each move, but
leaves fewer for `unwanted_lines` to find in a finished layout."""


class Draft(NamedTuple):
    """The words on a cell form a linked list, of the places in `text` that are written there."""

    trie: Trie
    text: Int32s
    first: Int32s  # [word]: its place in `text`
    length: Int32s  # [word]
    word_at: Int32s  # [place in `text`]
    axes: Int32s  # [axis]: its step
    start: Int32s  # [word]: the cell of its first letter, when it was last written
    step: Int32s  # [word]
    letter_at: Int32s  # [cell]
    top: Int32s  # [cell]: the head of its list, or 0
    under: Int32s  # [place in `text`]: the next in its list, or 0


def new_draft(job: Job, frame: Frame, layout: WordLayout | None = None) -> Draft:
    """An empty frame, or one with a layout and the message written in it."""
    codes, text, trie = encoding_of(job)
    lengths, letter_at = list(map(len, job.words)), integers([WALL]) * frame.span
    for cell in frame.cells:
        letter_at[cell] = EMPTY
    draft = Draft(
        trie=trie,
        text=text,
        first=integers(accumulate((length + 1 for length in lengths), initial=1)),
        length=integers(lengths),
        word_at=integers(word for word, length in enumerate(lengths) for _ in range(length + 1)),
        axes=integers(frame.steps[axis] for axis in AXES),
        start=zeros(len(lengths)),
        step=zeros(len(lengths)),
        letter_at=letter_at,
        top=zeros(frame.span),
        under=zeros(len(text)),
    )
    if layout:
        _write_all(draft, integers(x.start for x in layout), integers(x.step for x in layout))
        for cell, letter in zip(frame.leftover(layout), job.message, strict=False):
            letter_at[cell] = codes[letter]
    return draft


def unwanted_lines(job: Job, frame: Frame, draft: Draft) -> list[WordLine]:
    """Where the draft breaks the promise. An avoided word may be part of the message."""
    spare = (cell for cell in frame.cells if not draft.top[cell])
    rank = dict(zip(spare, range(len(job.message)), strict=False))

    def is_excused(line: WordLine) -> bool:
        if not all(cell in rank for cell in line) or rank[line[-1]] - rank[line[0]] >= len(line):
            return False
        spelled = job.message[rank[line[0]] : rank[line[-1]] + 1]
        return spelled not in job.words and spelled[::-1] not in job.words

    lines = (line for step in draft.axes for line in _readings(draft.trie, draft.letter_at, step))
    return [x for x in lines if _is_unwanted(draft, x[0], x[-1], len(x)) and not is_excused(x)]


@kernel
def _write_all(draft: Draft, starts: Int32s, steps: Int32s) -> None:
    for word in range(len(starts)):
        write(draft, word, starts[word], steps[word])


@helper
def write(draft: Draft, word: int, start: int, step: int) -> int:
    """Write a word over empty cells and its own letters. Return how many it shares."""
    draft.start[word], draft.step[word], shared = start, step, 0
    for k in range(draft.length[word]):
        cell, place = unsigned(start + k * step), unsigned(draft.first[word] + k)
        shared += draft.top[cell] != 0
        draft.under[place], draft.top[cell] = draft.top[cell], place
        draft.letter_at[cell] = draft.text[place]
    return shared


@helper
def erase(draft: Draft, word: int) -> int:
    """Undo `write`, and return how many letters the word shared."""
    shared = 0
    for k in range(draft.length[word]):
        cell, place = unsigned(draft.start[word] + k * draft.step[word]), draft.first[word] + k
        above = draft.top[cell]
        if above == place:
            draft.top[cell] = draft.under[place]
        else:
            while draft.under[above] != place:
                above = draft.under[above]
            draft.under[above] = draft.under[place]
        shared += draft.top[cell] != 0
        draft.letter_at[cell] = draft.text[place] if draft.top[cell] else EMPTY
    return shared


@helper
def is_spoilt_by(draft: Draft, word: int) -> bool:
    """Whether an unwanted word runs along a word that was just written, or through a new letter."""
    start, step, length = draft.start[word], draft.step[word], draft.length[word]
    if _has_unwanted(draft, start, step, length):
        return True
    for k in range(length):
        if not draft.under[draft.first[word] + k]:
            for axis in draft.axes:
                if axis != abs(step) and _has_unwanted(draft, start + k * step, axis, 1):
                    return True
    return False


@kernel
def is_spoilt_at(draft: Draft, cell: int) -> bool:
    """Whether an unwanted word runs through a cell."""
    spoilt = False
    for axis in draft.axes:
        spoilt |= _has_unwanted(draft, cell, axis, 1)
    return spoilt


@helper
def _has_unwanted(draft: Draft, cell: int, step: int, count: int) -> bool:
    """Whether an unwanted word on this line touches any of `count` cells, from this one on."""
    trie, letter_at, back = draft.trie, draft.letter_at, 0
    while back < REACH and letter_at[unsigned(cell - (back + 1) * step)] > WALL:
        back += 1
    for offset in range(-back, count):
        first = last = cell + offset * step
        node, length = _child(trie, _ROOT, letter_at[unsigned(first)]), 1
        while trie.keys[unsigned(node)]:
            touches = trie.ends[unsigned(node)] and offset + length > 0
            if touches and _breaks_the_promise(draft, first, last, length):
                return True
            last, length = last + step, length + 1
            node = _child(trie, node, letter_at[unsigned(last)])
    return False


@helper
def _breaks_the_promise(draft: Draft, first: int, last: int, length: int) -> bool:
    """Whether a line that spells a word lies inside no word, or is one word inside another."""
    holders, is_whole_word = 0, False
    here = draft.top[first]
    while here:
        word, there = draft.word_at[here], draft.top[last]
        while there and draft.word_at[there] != word:
            there = draft.under[there]
        if there:
            holders += 1
            is_whole_word |= draft.length[word] == length
        here = draft.under[here]
    return holders == 0 or (holders > 1 and is_whole_word)


@kernel
def _is_unwanted(draft: Draft, first: int, last: int, length: int) -> bool:
    return _breaks_the_promise(draft, first, last, length)
