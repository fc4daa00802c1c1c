"""Find many words by a depth-first walk from each cell, guided by a trie of the words.

This is the usual backtracking search for Boggle. For tries, see Fredkin, "Trie memory" (1960).

A walk turns back as soon as no word starts that way. It goes straight on, or for a path may turn at
each cell. A word and a set of cells are one match, so the walk keeps a set of what it has *seen*.
"""

from collections.abc import Iterator, Mapping
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from wordlace.core.errors import GaveUp
from wordlace.core.kernels import (
    Bytes,
    Int64s,
    as_uint32s,
    helper,
    kernel,
    lowest_bit,
    signed,
    unsigned,
    zeros,
)
from wordlace.core.run import tick
from wordlace.letters import Cell, cell_name
from wordlace.letters.codes import FIRST_BORROWED, OUTSIDE, WIDE, Cells
from wordlace.letters.geometry import every_cell
from wordlace.matching.engine import (
    COMPASS,
    DOWNS,
    EMPTY,
    RIGHTS,
    Match,
    Scan,
    bit_set,
    folded,
)
from wordlace.matching.words import SoughtWords

EFFORT = 2**19
"""The letters inserted, or the steps taken, between two returns to Python."""
BATCH = 2**11
"""The cells of matches that are listed at a time, and then the rest of one more match."""
MOST_PATHS = 2_000_000
"""The paths remembered before a search gives up. Each costs 48 bytes."""
PLAIN_STEPS = 4096
"""After so many steps from one cell, paths are checked for having been walked in another order."""
FIRST_ENTRIES, SPARE_ENTRIES = 1024, 4096
"""The room in the set of paths seen: at first, and the least once it has filled. More is slower to
clear, and is rehashed less often."""

ROOT = 0
_OUTSIDE, _SHARP_S = ord(OUTSIDE), ord("ẞ")

# A walk's state is these, then the step between places for each way, and then a frame for each
# cell of the path.
START, DEPTH, WALKED, SEEN, FOUND, WRITTEN, STEPS = range(7)
FRAMES = STEPS + 8
PLACE, NODE, UNTRIED, FRAME = range(4)
PAUSED, CROWDED, DONE = range(3)


class Guide(NamedTuple):
    """What a walk looks for, and how it may move."""

    nodes: Int64s
    """The trie, as a hash table of two integers to a node, which is known by its place here.

    The first is its parent and its letter. The second is 32 bits that say which letters may follow,
    below the number, from 1, of the word that ends here.
    """
    openings: Int64s
    """A filter for straight lines. For the low five bits of a first letter and of a second, it has
    a bit for each third letter that may follow, or all bits if a word may end before that."""
    tiles: Int64s
    """Empty if each cell is one letter. Else where the letters of ẞ and of each borrowed code start
    in this same array, and then those letters."""
    ways: int
    turns: bool
    wrap_rows: bool
    wrap_columns: bool


class Trie:
    """It serves grids of any size."""

    def __init__(
        self, words: SoughtWords, tiles: Mapping[str, str], ways: int, turns: bool, *wraps: bool
    ) -> None:
        text = f"{OUTSIDE}{words.spelled}{OUTSIDE}".encode(WIDE)
        nodes, place, number = zeros(2 * (2 * _most_nodes(text) + 2), "q"), 1, 1
        nodes[2 * ROOT], openings = -1, zeros(32 * 32, "q")
        while 4 * place < len(text):
            tick()
            place, number = _insert_words(text, place, number, words.min_length, nodes, openings)
        self._guide = Guide(nodes, openings, _tile_table(tiles), ways, turns, *wraps)
        self._words, self._may_meet_itself = words, turns or any(wraps)

    def tally(self, cells: Cells, scan: Scan) -> tuple[int, Int64s]:
        found, count = bit_set(len(self._words.codes)), 0
        for state in self._walk(cells, scan, found, EMPTY):
            count += state[FOUND]
        return count, found

    def matches(self, cells: Cells, scan: Scan) -> Iterator[Match]:
        """A batch is built by builtins alone, with no step of Python for each match."""
        names, listing = self._words.names, self._listing()
        directions = [None] * 8 if self._guide.turns else COMPASS
        for state in self._walk(cells, scan, bit_set(len(names)), listing):
            room, found = len(listing) // 4, state[FOUND]
            words, ways, ends = (listing[k * room : k * room + found] for k in (1, 2, 3))
            walked = _cells_at(listing[: state[WRITTEN]], cells)
            paths = map(walked.__getitem__, map(slice, (0, *ends), ends))
            fields = map(names.__getitem__, words), paths, map(directions.__getitem__, ways)
            yield from map(tuple.__new__, repeat(Match), zip(*fields, repeat(None), repeat(None)))

    def mark(self, cells: Cells, scan: Scan, used: bytearray) -> None:
        listing = self._listing()
        for state in self._walk(cells, scan, bit_set(len(self._words.codes)), listing):
            for place in listing[: state[WRITTEN]]:
                used[place] = True

    def _listing(self) -> Any:
        """Room for a batch of matches."""
        return zeros(4 * (BATCH + self._words.longest), "q")

    def _walk(self, cells: Cells, scan: Scan, found: Int64s, listing: Any) -> Iterator[Any]:
        """The state after each call of the kernel."""
        state = zeros(FRAMES + FRAME * (self._words.longest + 1), "q")
        seen = zeros(3 * (FIRST_ENTRIES if self._guide.turns else 16), "q")
        on_path = bit_set(cells.height * cells.stride) if self._may_meet_itself else EMPTY
        while True:
            status = _walk_on(cells, self._guide, state, on_path, seen, found, listing)
            yield state
            if status == DONE:
                return
            scan.reach(state[START] // cells.stride, cells.height)
            if status == CROWDED:
                seen = _rehashed(seen, state, cells)


def _cells_at(places: Any, cells: Cells) -> tuple[Cell, ...]:
    if len(places) > 1 and cells.height * cells.stride <= BATCH:
        return tuple(itemgetter(*places)(every_cell(cells.height, cells.stride)))
    return tuple(map(divmod, places, repeat(cells.stride)))


def _tile_table(tiles: Mapping[str, str]) -> Any:
    table = zeros(0, "q")
    if tiles:
        codes = ["ẞ", *map(chr, range(FIRST_BORROWED, max(map(ord, tiles)) + 1))]
        table.append(len(codes) + 1)
        for code in codes:
            table.append(table[-1] + len(tiles.get(code, code)))
        table.extend(ord(letter) for code in codes for letter in tiles.get(code, code))
    return table


def _rehashed(seen: Any, state: Any, cells: Cells) -> Any:
    """A set with room to spare, and without what can never be seen again."""
    state[SEEN] = _copy_seen(seen, EMPTY, state[START])
    if state[SEEN] > MOST_PATHS:
        near = cell_name(divmod(state[START] - 1, cells.stride))
        raise GaveUp(f"Gave up: over {MOST_PATHS:,} paths to tell apart near {near}.")
    renewed = zeros(3 * min(4 * state[SEEN] + SPARE_ENTRIES, 2 * MOST_PATHS + 16), "q")
    _copy_seen(seen, renewed, state[START])
    return renewed


# The trie.


@kernel
def _most_nodes(text: Bytes) -> int:
    """A word needs none for what it shares with the last."""
    codes, nodes, last, start, shares = as_uint32s(text), 0, 0, 1, True
    for place in range(1, len(codes)):
        if codes[place] == _OUTSIDE:
            last, start, shares = start, place + 1, True
        else:
            shares = shares and codes[place] == codes[last + place - start]
            nodes += not shares
    return nodes


@kernel
def _insert_words(
    text: Bytes, place: int, number: int, min_length: int, nodes: Int64s, openings: Int64s
) -> tuple[int, int]:
    """Insert some words, from this place and number on. Return those of the next."""
    codes, pause = as_uint32s(text), place + EFFORT
    while place < min(pause, len(codes)):
        node, start = ROOT, place
        while codes[place] != _OUTSIDE:
            nodes[2 * node + 1] |= 1 << (codes[place] & 31)
            key = _key(node, codes[place])
            node = _place_of(nodes, key)
            nodes[2 * node] = key
            place += 1
        if place - start >= min_length and not nodes[2 * node + 1] >> 32:
            nodes[2 * node + 1] |= number << 32
            _note_opening(openings, codes[start:place])
        place, number = place + 1, number + 1
    return place, number


@helper
def _note_opening(openings: Int64s, word: Any) -> None:
    first = 32 * (word[0] & 31)
    if len(word) == 1:
        openings[first : first + 32] = -1
    else:
        openings[first + (word[1] & 31)] |= 1 << (word[2] & 31) if len(word) > 2 else -1


@helper
def _key(node: int, code: int) -> int:
    return (node << 21 | signed(code)) + 1


@helper
def _place_of(nodes: Int64s, key: int) -> int:
    """Where a node is, or would go: by linear probing."""
    size = len(nodes) >> 1
    node = _within(signed(unsigned(key) * unsigned(0x9E3779B97F4A7C15)), size)
    while nodes[unsigned(2 * node)] != key and nodes[unsigned(2 * node)]:
        node = node + 1 if node + 1 < size else 0
    return node


@helper
def _within(hashed: int, size: int) -> int:
    return signed((unsigned(hashed) >> unsigned(32)) * unsigned(size) >> unsigned(32))


@helper
def _child(nodes: Int64s, node: int, code: int) -> int:
    """The node for one more letter, or the root if there is none."""
    child = _place_of(nodes, _key(node, code))
    return child if nodes[unsigned(2 * child)] else ROOT


@helper
def _after_cell(guide: Guide, node: int, code: int) -> int:
    tiles, tile = guide.tiles, 0 if code == _SHARP_S else code - FIRST_BORROWED + 1
    if not len(tiles) or not (code == _SHARP_S or 0 < tile < tiles[0] - 1):
        return _child(guide.nodes, node, code)
    for letter in tiles[tiles[tile] : tiles[tile + 1]]:
        node = _child(guide.nodes, node, letter)
        if node == ROOT:
            break
    return node


# The walk.


@kernel
def _walk_on(
    cells: Cells,
    guide: Guide,
    state: Int64s,
    on_path: Int64s,
    seen: Int64s,
    found: Int64s,
    listing: Int64s,
) -> int:
    """Mark the words that are found, and count them in the state. Say why the walk stopped.

    `on_path` has a bit for each place, or is empty if a path cannot meet itself. A `listing` that
    is not empty gets, in four equal parts, the places of the matches end to end, and for each match
    its word's number, its way, and where its places end.
    """
    for way in range(8):
        state[STEPS + way] = DOWNS[way] * cells.stride + RIGHTS[way]
    state[FOUND] = state[WRITTEN] = 0
    places = slice(cells.start, cells.start + (cells.height - 1) * cells.stride + cells.width)
    if cells.size == 1:
        return _walk(cells, cells.data[places], guide, state, on_path, seen, found, listing)
    return _walk(cells, as_uint32s(cells.data)[places], guide, state, on_path, seen, found, listing)


@helper
def _walk(
    cells: Cells,
    codes: Any,
    guide: Guide,
    state: Int64s,
    on_path: Int64s,
    seen: Int64s,
    found: Int64s,
    listing: Int64s,
) -> int:
    """START counts the places that walks have started from, and DEPTH the cells of the path."""
    start, depth, walked, path = state[START], state[DEPTH], state[WALKED], state[FRAMES:]
    is_straight, status = not (guide.turns or len(guide.tiles)), PAUSED
    first_ways = guide.ways
    for _ in range(EFFORT):
        while depth and not path[unsigned((depth - 1) * FRAME + UNTRIED)]:
            depth -= 1
            _flip(on_path, path[unsigned(depth * FRAME + PLACE)])
        if depth:
            above = (depth - 1) * FRAME
            way, node = lowest_bit(path[unsigned(above + UNTRIED)]), path[unsigned(above + NODE)]
            path[unsigned(above + UNTRIED)] ^= 1 << way
            place = _moved(cells, guide, state, path[unsigned(above + PLACE)], way)
        elif start == len(codes):
            status = DONE
            break
        else:
            place, start, walked, way, node = start, start + 1, 0, lowest_bit(guide.ways), ROOT
            first_ways = guide.ways
            if is_straight and _is_inland(cells, guide, place):
                first_ways = _opening_ways(codes, guide, state, place)
                if not first_ways:
                    continue
        code = folded(codes[unsigned(place)], cells.folds)
        node = _after_cell(guide, node, code)
        if node == ROOT:
            continue
        frame, walked, depth = depth * FRAME, walked + 1, depth + 1
        path[unsigned(frame + PLACE)], path[unsigned(frame + NODE)] = place, node
        path[unsigned(frame + UNTRIED)] = 0
        _flip(on_path, place)
        # Paths with the same letters, cells and end have the same future. Without this, a board
        # of one letter would be walked in every order.
        if walked > PLAIN_STEPS and guide.turns and not _is_new(state, seen, depth, start):
            continue
        ways = first_ways if depth == 1 else guide.ways if guide.turns else 1 << way
        viable = _viable_ways(cells, codes, guide, state, on_path, place, node, ways)
        path[unsigned(frame + UNTRIED)] = viable
        word = (guide.nodes[unsigned(2 * node + 1)] >> 32) - 1
        if word >= 0:
            may_be_palindrome = code == folded(codes[unsigned(start - 1)], cells.folds)
            is_alone = not (len(on_path) or may_be_palindrome or len(guide.tiles))
            if is_alone or _is_new(state, seen, depth, 0):
                found[unsigned(word >> 6)] |= 1 << (word & 63)
                _note_match(state, listing, depth, word, way)
        if _is_crowded(state, seen) or state[WRITTEN] >= BATCH:
            break
    state[START], state[DEPTH], state[WALKED] = start, depth, walked
    return CROWDED if status == PAUSED and _is_crowded(state, seen) else status


@helper
def _flip(on_path: Int64s, place: int) -> None:
    if len(on_path):
        on_path[unsigned(place >> 6)] ^= 1 << (place & 63)


@helper
def _moved(cells: Cells, guide: Guide, state: Int64s, place: int, way: int) -> int:
    """The next place in a way. It may be a line ending, or above or below the grid."""
    if not (guide.wrap_rows or guide.wrap_columns):
        return int(place + state[unsigned(STEPS + way)])
    row, column = divmod(place, cells.stride)
    row, column = row + DOWNS[way], column + RIGHTS[way]
    if guide.wrap_rows:
        row %= cells.height
    if guide.wrap_columns:
        column %= cells.width
    return int(row * cells.stride + column)


@helper
def _is_inland(cells: Cells, guide: Guide, place: int) -> bool:
    """Whether two steps in any way stay within the text, and cross no edge that is joined."""
    if guide.wrap_columns and not 2 <= place % cells.stride < cells.width - 2:
        return False
    return bool(2 * cells.stride + 2 <= place < (cells.height - 3) * cells.stride + cells.width - 2)


@helper
def _opening_ways(codes: Any, guide: Guide, state: Int64s, place: int) -> int:
    """The ways in which a word may start here. Case does not change a letter's low five bits."""
    first, ways = 32 * signed(codes[unsigned(place)] & 31), 0
    for way in range(8):
        if guide.ways >> way & 1:
            step = state[STEPS + way]
            thirds = guide.openings[unsigned(first + signed(codes[unsigned(place + step)] & 31))]
            ways |= (thirds >> signed(codes[unsigned(place + 2 * step)] & 31) & 1) << way
    return ways


@helper
def _viable_ways(
    cells: Cells,
    codes: Any,
    guide: Guide,
    state: Int64s,
    on_path: Int64s,
    place: int,
    node: int,
    ways: int,
) -> int:
    """Those of the ways that lead to a place off the path, which may hold a next letter."""
    letters, viable = guide.nodes[unsigned(2 * node + 1)] & 0xFFFFFFFF, 0
    if letters and len(guide.tiles):
        letters = -1
    while ways and letters:
        way = lowest_bit(ways)
        ways &= ways - 1
        near = _moved(cells, guide, state, place, way)
        is_inside = unsigned(near) < unsigned(len(codes))
        near = near if is_inside else place  # Choosing is quicker than a branch that is a toss-up.
        may_follow = letters >> signed(codes[unsigned(near)] & 31) & is_inside
        if len(on_path):
            may_follow &= ~on_path[unsigned(near >> 6)] >> (near & 63)
        viable |= may_follow << way
    return viable


@helper
def _note_match(state: Int64s, listing: Int64s, depth: int, word: int, way: int) -> None:
    room, count = len(listing) // 4, state[FOUND]
    state[FOUND] += 1
    if room:
        for at in range(FRAMES, FRAMES + depth * FRAME, FRAME):
            listing[state[WRITTEN]] = state[at + PLACE]
            state[WRITTEN] += 1
        listing[room + count], listing[2 * room + count] = word, way
        listing[3 * room + count] = state[WRITTEN]


# The set of what has been seen. An entry is a hash of 128 bits, and the last start that can meet
# it. With millions of entries, two share a hash less than once in 10**25 searches.


@helper
def _is_new(state: Int64s, seen: Int64s, depth: int, only_from: int) -> bool:
    """Add the path's letters and set of cells. With `only_from`, a start, its end counts too."""
    low = high = unsigned(0)
    cell = last = node = 0
    for at in range(FRAMES, FRAMES + depth * FRAME, FRAME):
        cell, node = state[unsigned(at + PLACE)] + 1, state[unsigned(at + NODE)]
        low, high, last = low + _mixed(2 * cell), high + _mixed(2 * cell + 1), max(last, cell)
    rest = -(node << 31 | (cell if only_from else 0))
    low, high = low + _mixed(2 * rest), high + _mixed(2 * rest + 1)
    is_new = _add(seen, signed(low), signed(high), only_from or last)
    state[SEEN] += is_new
    return is_new


@helper
def _is_crowded(state: Int64s, seen: Int64s) -> bool:
    return bool(2 * (state[SEEN] + 2) > len(seen) // 3)


@helper
def _mixed(number: int) -> int:
    """The finaliser of SplitMix64."""
    bits = unsigned(number) * unsigned(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return bits ^ bits >> unsigned(31)


@helper
def _add(seen: Int64s, low: int, high: int, last_start: int) -> bool:
    at = 3 * _within(low, len(seen) // 3)
    while seen[at + 2]:
        if seen[at] == low and seen[at + 1] == high:
            return False
        at = at + 3 if at + 3 < len(seen) else 0
    seen[at], seen[at + 1], seen[at + 2] = low, high, last_start
    return True


@kernel
def _copy_seen(seen: Int64s, renewed: Int64s, start: int) -> int:
    """Count the entries that can still be met, and add them to `renewed` unless it is empty."""
    count = 0
    for at in range(0, len(seen), 3):
        if seen[at + 2] >= start:
            count += 1
            if len(renewed):
                _add(renewed, seen[at], seen[at + 1], seen[at + 2])
    return count
