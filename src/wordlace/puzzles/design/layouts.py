"""Choose symmetric places for the themes, before the blocks are designed."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from wordlace.letters import Cell, Direction, Letter, Letters
from wordlace.puzzles.checkers.grid_styles import SHORTEST
from wordlace.puzzles.design.brief import Brief, Group, grouped, is_centred, write
from wordlace.puzzles.slots import Slot, is_across

LOOKS_IN_ORDER, LOOKS = 6, 20
"""A layout is the roomiest of up to so many random ones. More would vary less."""


class ThemeLayout(NamedTuple):
    letters: dict[Cell, Letter]
    slots: list[Slot]
    """Those of the themes, and their partners."""
    blocks: set[Cell]
    first_row: int
    """In a lattice, the first row that holds entries. The first column always does."""


def lay_out(
    brief: Brief, themes: Sequence[Letters], in_order: bool, random: Random
) -> ThemeLayout | None:
    """None if the themes collided. Those that are `in_order` run across, from the top down."""
    looks = LOOKS_IN_ORDER if in_order else random.randint(2, LOOKS)
    layouts = filter(None, (_random_layout(brief, themes, in_order, random) for _ in range(looks)))
    return min(layouts, key=lambda x: _crowding(brief, x) * random.uniform(1, 1.5), default=None)


def _random_layout(
    brief: Brief, themes: Sequence[Letters], in_order: bool, random: Random
) -> ThemeLayout | None:
    (width, height), turns = brief.size, brief.symmetry == "half-turn"
    order = themes if in_order else random.sample(themes, len(themes))
    groups = grouped(order, brief)
    middle = next((x for x in groups if turns and is_centred(x, brief)), None)
    layout = ThemeLayout({}, [], set(), (height - 1) // 2 % 2 if middle or height % 2 == 0 else 0)
    if middle:
        groups.remove(middle)
        slot = Direction.E.line((height // 2, (width - len(middle[0])) // 2), len(middle[0]))
        layout = _with(brief, layout, slot, middle) or layout
    across = [group for group in groups if _can_run_across(brief, group)]
    if not (in_order or turns):
        across = [group for group in across if random.random() < 0.8]
    count = 2 * len(across) + bool(middle) if turns else len(across)
    is_spaced = in_order or not turns
    rows = dict(zip(across, _rows(brief, layout, count, random) if is_spaced else (), strict=False))
    for group in sorted(groups, key=lambda x: (x not in rows, -len(x[0]))):
        row = rows.get(group)
        slots = dict.fromkeys(_random_slot(brief, layout, group, row, random) for _ in range(12))
        fuller = next(filter(None, (_with(brief, layout, x, group) for x in slots)), None)
        if fuller is None:
            return None
        layout = fuller
    return layout


def _can_run_across(brief: Brief, group: Group) -> bool:
    length, width = len(group[0]), brief.size.width
    if brief.symmetry == "half-turn":
        return length <= width
    return is_centred(group, brief) or 2 * length < width


def _rows(brief: Brief, layout: ThemeLayout, count: int, random: Random) -> Iterator[int]:
    """So many rows from the top down: about evenly spaced, or now and then far from it."""
    height, last, slack = brief.size.height, -1, random.choice((1, 1, 2.5))
    uses_edges = brief.is_lattice or brief.symmetry == "mirror" or height < 11
    top, bottom = (random.randint(0 if uses_edges else 2, 4) for _ in range(2))
    last_row = height - 1 - (bottom if brief.symmetry == "mirror" else top)
    for k in range(count):
        share = k / (count - 1) if count > 1 else 0.5
        row = round(top + share * (last_row - top) + random.uniform(-slack, slack))
        row = max(min(row, height - 1), last + 1)
        last = row + (brief.is_lattice and row % 2 != layout.first_row)
        yield last


def _random_slot(
    brief: Brief, layout: ThemeLayout, group: Group, row: int | None, random: Random
) -> Slot:
    """In the row, if there is one. Otherwise across, unless that is getting crowded."""
    (width, height), length, turns = brief.size, len(group[0]), brief.symmetry == "half-turn"
    is_crowded = len(layout.slots) > height // 4 and length <= height and random.random() < 0.4
    is_down = row is None and (is_crowded or not turns or not _can_run_across(brief, group))
    spare = (height if is_down else width) - length
    start = random.choice([0, spare] * 3 + [k for k in range(spare - SHORTEST) if k > SHORTEST])
    step = 2 if brief.is_lattice else 1
    if is_down:
        columns = range(0, (width + (len(group) == 1)) // 2, step)
        return Direction.S.line((start, random.choice(columns)), length)
    if not turns:
        start = spare // 2 if is_centred(group, brief) else min(start, spare - start)
    if row is None:
        row = random.choice(range(layout.first_row * (step - 1), (height - step + 1) // 2, step))
    return Direction.E.line((row, start), length)


def _with(brief: Brief, layout: ThemeLayout, slot: Slot, group: Group) -> ThemeLayout | None:
    """The layout with a group in a slot and its partner, if nothing is in the way."""
    slots = list(dict.fromkeys([slot, brief.partner(slot)]))
    letters, blocks = dict(layout.letters), set(layout.blocks)
    if slot in layout.slots or len(slots) < len(group) or slot > slots[-1]:
        return None
    if not (
        all(_is_inside(brief, x) for x in slot) and all(map(write, [letters] * 2, slots, group))
    ):
        return None
    for x in slots:
        (top, left), (bottom, right) = x[0], x[-1]
        down, across = (0, 1) if is_across(x) else (1, 0)
        blocks |= {(top - down, left - across), (bottom + down, right + across)}
    blocks = {cell for cell in blocks if _is_inside(brief, cell)}
    slots += layout.slots
    if not brief.is_lattice and all(map(blocks.isdisjoint, slots)):
        _block_short_gaps(brief, blocks, sorted(blocks - layout.blocks))
    squares = {(r, c) for r, c in blocks if {(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= blocks}
    has_slab = any((r + 1, c) in squares or (r, c + 1) in squares for r, c in squares)
    if (has_slab and brief.is_strict) or not all(map(blocks.isdisjoint, slots)):
        return None
    return ThemeLayout(letters, slots, blocks, layout.first_row)


def _is_inside(brief: Brief, cell: Cell) -> bool:
    return 0 <= cell[0] < brief.size.height and 0 <= cell[1] < brief.size.width


def _block_short_gaps(brief: Brief, blocks: set[Cell], waiting: list[Cell]) -> None:
    """Where every cell is in two entries, a gap too short for one must be blocks."""
    for r, c in waiting:
        for (down, right), gap in product([(0, 1), (0, -1), (1, 0), (-1, 0)], range(1, SHORTEST)):
            end = r + (gap + 1) * down, c + (gap + 1) * right
            if end in blocks or not _is_inside(brief, end):
                between = ((r + k * down, c + k * right) for k in range(1, gap + 1))
                fresh = [x for x in between if x not in blocks and _is_inside(brief, x)]
                blocks.update(fresh)
                waiting += fresh


def _crowding(brief: Brief, layout: ThemeLayout) -> float:
    """Themes are hard to cross where they lie close together, or close to an edge."""
    crowding, (width, height) = 1 + len(layout.blocks) / 8, brief.size
    for slot in layout.slots:
        line, lines = (slot[0][0], height) if is_across(slot) else (slot[0][1], width)
        crowding += 2 * (not is_across(slot)) + 2 * (min(line, lines - 1 - line) < 2)
    for one, other in combinations(layout.slots, 2):
        if is_across(one) == is_across(other):
            along = int(is_across(one))
            overlap = len({x[along] for x in one} & {x[along] for x in other})
            crowding += overlap / max(1, abs(one[0][1 - along] - other[0][1 - along])) ** 2
    return crowding
