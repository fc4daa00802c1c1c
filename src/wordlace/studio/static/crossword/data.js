// A crossword's data, and the puzzle file and the manifest that it makes.
//
// `pencilled` names the cells that a fill wrote. `wordings` holds an entry's `text` and `clue` by
// its answer and then its slot, so that a clue never labels another word, and comes back with its
// own. A wording is `listed` if its clue came from a list, and not from the user.
import { typedList } from "../parts/lists.js";
import { newSeed } from "../parts/recipe.js";
import { among, catalogue, named } from "../shell/catalogue.js";
import { localPaper } from "../worksheet/example.js";
import { kindSettings } from "./options.js";
import { answerOf, at, cellsOf, idOf, slotsOf } from "./slots.js";

const KIND = "crossword";
export const FREE = "free";
/** The edition of the letters in a project that does not say. */
export const UNRECORDED_EDITION = 2;

const usualOf = (name) => kindSettings(name)[0].usual;

const ofThePuzzle = () => [
  ...kindSettings("title", "author", "copyright"),
  ...named(catalogue.entry, ["instructions"]),
  ...catalogue.alphabet,
];

export const freshCrossword = () => ({
  grid: null,
  edition: catalogue.edition,
  pencilled: [],
  circles: [],
  wordings: {},
  symmetric: true,
  scored: null,
  themes: typedList(),
  keys: { style: usualOf("style"), size: catalogue.crossword_size.default, paper: localPaper() },
});

export const styleOf = ({ keys }) => (keys.style === FREE ? null : keys.style);
const isFinished = ({ grid }) =>
  Boolean(grid) && slotsOf(grid).length > 0 && !grid.flat().includes("");

export function wordingOf({ grid, wordings }, slot) {
  const answer = answerOf(grid, slot);
  const known = Object.hasOwn(wordings, answer) ? wordings[answer] : {};
  return { text: answer, clue: null, ...(known[slot.id] ?? Object.values(known)[0]) };
}

/** The names of the cells that another fill may replace: those in pencil, outside any word that the user has clued. */
export function looseCells(data) {
  const clued = slotsOf(data.grid).filter((slot) => {
    const { clue, listed } = wordingOf(data, slot);
    return clue && !listed;
  });
  return new Set(data.pencilled).difference(
    new Set(clued.flatMap(({ cells }) => cells.map(String))),
  );
}

const reworded = (wordings, answer, id, wording) => ({
  ...wordings,
  [answer]: { ...wordings[answer], [id]: wording },
});

/** What the jobs on a crossword take. */
export function sketchOf({ grid, keys, scored }) {
  const words = {
    scored: scored && { digest: scored.digest },
    options: among(kindSettings("min_score", "effort"), keys),
    avoid: keys.avoid ?? [],
  };
  return { grid, alphabet: among(catalogue.alphabet, keys), ...words };
}

const wholeSlots = (grid) => slotsOf(grid).filter((slot) => answerOf(grid, slot));

/** What the jobs on its clues take. */
export const wordedSketchOf = (data) => ({
  sketch: sketchOf(data),
  wordings: wholeSlots(data.grid).map((slot) => {
    const { text, clue } = wordingOf(data, slot);
    return { cells: slot.cells, text, clue };
  }),
});

export const bare = (text) => text.toUpperCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");

export function bannedSlots({ grid, keys }) {
  const banned = new Set([keys.avoid ?? []].flat().map(bare));
  return wholeSlots(grid).filter((slot) => banned.has(bare(answerOf(grid, slot))));
}

export function finishedEntry(data) {
  if (!isFinished(data)) return null;
  const { grid, keys, circles } = data;
  const puzzle = {
    format: "wordlace",
    version: 1,
    kind: KIND,
    ...among(ofThePuzzle(), keys),
    digraphs: keys.digraphs?.split(/[,\s]+/).filter(Boolean),
    edition: data.edition ?? UNRECORDED_EDITION,
    style: styleOf(data),
    grid,
    entries: slotsOf(grid).map((slot) => {
      const { text, clue, clue_html } = wordingOf(data, slot);
      return { text, clue, clue_html, word: answerOf(grid, slot), cells: slot.cells };
    }),
    circles: circles.filter((cell) => at(grid, cell) !== null),
  };
  return { ...among(catalogue.entry, keys), puzzle };
}

/** An unfinished grid goes as a pattern, which `wordlace book` fills. */
function unfinishedEntry(data) {
  const { grid, keys } = data;
  const options = among(
    [
      ...kindSettings("author", "copyright", "avoid", "effort"),
      ...catalogue.alphabet,
      ...catalogue.entry,
    ],
    keys,
  );
  if (!grid) return { kind: KIND, ...options };
  const words = slotsOf(grid)
    .map((slot) => wordingOf(data, slot))
    .filter(({ clue }) => clue)
    .map(({ text, clue }) => [text, clue]);
  const pattern = grid
    .map((row) => `${row.map((letter) => (letter === null ? "#" : letter || ".")).join(" ")}\n`)
    .join("");
  return { kind: KIND, ...options, pattern, words };
}

export const toManifest = (data) => ({
  ...among(catalogue.book, {
    title: data.keys.title,
    author: data.keys.author,
    paper: data.keys.paper,
  }),
  puzzles: [finishedEntry(data) ?? unfinishedEntry(data)],
  studio: { data },
});

/** For each symmetry, the cell whose block follows this one's. */
const PARTNERS = {
  "half-turn": (grid, [r, c]) => [grid.length - 1 - r, grid[0].length - 1 - c],
  mirror: (grid, [r, c]) => [r, grid[0].length - 1 - c],
};

const hasSymmetry = (grid, name) =>
  cellsOf(grid).every(
    (cell) => (at(grid, cell) === null) === (at(grid, PARTNERS[name](grid, cell)) === null),
  );

/** The changes that put a finished puzzle in the editor. Entries that are not `inked` are pencilled. */
export function holding(data, puzzle, inked = () => true) {
  const { grid, entries, circles = [], style, edition, digraphs = [] } = puzzle;
  const kept = new Set(entries.filter(inked).flatMap(({ cells }) => cells.map(String)));
  return {
    grid,
    circles,
    edition,
    pencilled: cellsOf(grid)
      .filter((cell) => at(grid, cell) && !kept.has(String(cell)))
      .map(String),
    wordings: entries.reduce(
      (all, entry) =>
        reworded(all, entry.word, idOf(entry.cells), {
          text: entry.text,
          clue: entry.clue,
          clue_html: entry.clue_html,
          listed: !inked(entry),
        }),
      {},
    ),
    keys: {
      ...data.keys,
      ...among(ofThePuzzle(), puzzle),
      digraphs: digraphs.join(",") || null,
      style: style ?? FREE,
      symmetry:
        [data.keys.symmetry, ...Object.keys(PARTNERS)].find(
          (name) => name && hasSymmetry(grid, name),
        ) ?? null,
    },
  };
}

/** Every line is a theme, though only some may have a clue. */
export const themesRecipe = ({ themes, keys }, dictionary) => ({
  list: { ...themes, layout: { odd_lines: "keep", ...themes.layout } },
  keys: { ...keys, kind: KIND, seed: newSeed(), style: styleOf({ keys }), dictionary },
});

// What can be done to a crossword. Each takes its data, and gives the changes.

export const blankGrid = (width, height) =>
  Array.from({ length: height }, () => Array(width).fill(""));

/** `pairs` holds cells and what each is to hold. */
export function writing({ grid, pencilled }, pairs, inPencil = false) {
  const written = new Map(pairs.map(([cell, letter]) => [String(cell), letter]));
  const others = pencilled.filter((name) => !written.has(name));
  return {
    grid: grid.map((row, r) =>
      row.map((old, c) => (written.has(`${r},${c}`) ? written.get(`${r},${c}`) : old)),
    ),
    pencilled: inPencil ? [...others, ...written.keys()] : others,
  };
}

const partnersOf = ({ grid, symmetric, keys }, cells) =>
  symmetric ? cells.map((cell) => PARTNERS[keys.symmetry ?? usualOf("symmetry")](grid, cell)) : [];

/** A cell that was not chosen, and whose letter a block on these would take from the user. */
export function inTheWay(data, cells) {
  const free = looseCells(data).union(new Set(cells.map(String)));
  return partnersOf(data, cells).find((cell) => at(data.grid, cell) && !free.has(String(cell)));
}

/** Clearing a block never clears a letter. */
export function blocking(data, cells, toBlock) {
  const changed = [...cells, ...partnersOf(data, cells)].filter(
    (cell) => (at(data.grid, cell) === null) !== toBlock,
  );
  return writing(
    data,
    changed.map((cell) => [cell, toBlock ? null : ""]),
  );
}

export function circling({ circles }, cells) {
  const names = new Set(cells.map(String));
  const others = circles.filter((cell) => !names.has(String(cell)));
  return {
    circles: circles.length - others.length === cells.length ? others : [...others, ...cells],
  };
}

export function looseAmong(data, cells) {
  const loose = looseCells(data);
  return cells.filter((cell) => loose.has(String(cell)));
}

export const erasing = (data, cells) =>
  writing(
    data,
    cells.filter((cell) => at(data.grid, cell)).map((cell) => [cell, ""]),
  );

/** Write in words from the list, with their spacing and any clue. A fill is in pencil. */
export function entering(data, words, inPencil = false) {
  const pairs = words.flatMap(({ cells, letters }) => cells.map((cell, k) => [cell, letters[k]]));
  const loose = looseCells(data);
  const isNew = (cell, letter) =>
    !at(data.grid, cell) || (loose.has(String(cell)) && at(data.grid, cell) !== letter);
  let { wordings } = data;
  for (const { cells, letters, text, clue = null } of words) {
    const answer = letters.join("");
    const saysMore = clue || (text && text.toUpperCase() !== answer);
    if (saysMore && !Object.hasOwn(wordings, answer))
      wordings = reworded(wordings, answer, idOf(cells), { text, clue, listed: inPencil });
  }
  return {
    ...writing(
      data,
      inPencil ? pairs.filter(([cell, letter]) => isNew(cell, letter)) : pairs,
      inPencil,
    ),
    wordings,
  };
}

export const banning = ({ keys }, answer) => ({
  keys: { ...keys, avoid: [...new Set([keys.avoid ?? [], answer].flat())] },
});

export const wording = (data, slot, changes) => ({
  wordings: reworded(data.wordings, answerOf(data.grid, slot), slot.id, {
    ...wordingOf(data, slot),
    ...changes,
  }),
});

/** `clues` has one or null for each whole word. They go only where there is no clue yet. */
export function suggesting(data, clues) {
  return wholeSlots(data.grid).reduce(
    (changes, slot, k) =>
      clues[k] && !wordingOf(data, slot).clue
        ? wording({ ...data, ...changes }, slot, { clue: clues[k], listed: true })
        : changes,
    { wordings: data.wordings },
  );
}

/** Without what lists gave to words that have left the grid, which each fill would add to. */
export function tidying({ grid, wordings }) {
  const answers = new Set(slotsOf(grid).map((slot) => answerOf(grid, slot)));
  const matters = ([answer, bySlot]) =>
    answers.has(answer) || Object.values(bySlot).some(({ listed }) => !listed);
  return { wordings: Object.fromEntries(Object.entries(wordings).filter(matters)) };
}
