// A grid's slots and their numbers. They are worked out here, so that typing never waits.
//
// A grid is rows of cells: null for a block, "" for an empty one. A cell is `[row, column]`.

export const STEPS = { across: [0, 1], down: [1, 0] };
export const at = (grid, [r, c]) => grid[r]?.[c] ?? null;
export const isInside = (grid, [r, c]) => grid[r]?.[c] !== undefined;
export const cellsOf = (grid) => grid.flatMap((row, r) => row.map((_, c) => [r, c]));
export const lettersOf = (grid, { cells }) => cells.map((cell) => at(grid, cell));
/** The slot's letters, with a dot for each that it lacks. */
export const patternOf = (grid, slot) =>
  lettersOf(grid, slot)
    .map((letter) => letter || "·")
    .join("");
export const idOf = (cells) => `${cells[0]}-${cells.at(-1)}`;

/** The slot's word, or null while it has an empty cell. */
export function answerOf(grid, slot) {
  const letters = lettersOf(grid, slot);
  return letters.every(Boolean) ? letters.join("") : null;
}

const known = new WeakMap();

/** All across, then all down. Each has an `id`, a `way`, its `cells`, a `number` and a `name`. */
export function slotsOf(grid) {
  if (!known.has(grid)) known.set(grid, numbered(grid));
  return known.get(grid);
}

function numbered(grid) {
  const slots = [];
  let number = 0;
  for (const cell of cellsOf(grid)) {
    const starting = Object.keys(STEPS)
      .map((way) => [way, runFrom(grid, cell, way)])
      .filter(([, cells]) => cells.length > 1);
    if (starting.length) number += 1;
    for (const [way, cells] of starting) {
      slots.push({
        id: idOf(cells),
        way,
        cells,
        number,
        name: `${number} ${way === "across" ? "Across" : "Down"}`,
      });
    }
  }
  return slots.sort((a, b) => a.way.localeCompare(b.way));
}

function runFrom(grid, [r, c], way) {
  const [[down, right], cells] = [STEPS[way], []];
  if (at(grid, [r - down, c - right]) !== null) return cells;
  for (; at(grid, [r, c]) !== null; [r, c] = [r + down, c + right]) cells.push([r, c]);
  return cells;
}

const holds = ({ cells }, cell) => cells.some((each) => String(each) === String(cell));

/** The slot through a cell that runs this way or, failing that, the other. */
export function slotAt(grid, cell, way) {
  const through = slotsOf(grid).filter((slot) => holds(slot, cell));
  return through.find((slot) => slot.way === way) ?? through[0] ?? null;
}

/** The cells of the rectangle that has these two corners. */
export function between(grid, one, other) {
  const within = (cell, k) =>
    Math.min(one[k], other[k]) <= cell[k] && cell[k] <= Math.max(one[k], other[k]);
  return cellsOf(grid).filter((cell) => within(cell, 0) && within(cell, 1));
}
