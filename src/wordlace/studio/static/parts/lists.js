// A list of words as the user gave it, and how it was read.
//
// A list is `{text, file, layout}`. Its `layout` is what the user has stated about its columns.
// It may also have its exact `words`, from the table or a manifest, or `edits` to its cells.
// A reading has the list's `words`, as pairs of word and clue, and the `rows` and `columns` of its table.
import { catalogue } from "../shell/catalogue.js";
import { isGiven, typed } from "./files.js";

export const NOTHING_READ = { words: [], columns: [], rows: [], lists: [], notes: [] };
const BEFORE_CLUE = /:\s*(?=[^\d\s])|:\s+|\s+[-–—=]\s+/;

export const typedList = (text = "") => ({ ...typed(text), layout: {} });

/** A row of cells, as a line of text. The tab keeps a colon in a lone cell from starting a clue. */
function lineOf(cells) {
  const oneLine = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const quoted = (text) => (text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text);
  const line = cells.map(oneLine).map(quoted).join("\t").trimEnd();
  return !line.includes("\t") && BEFORE_CLUE.test(line) ? `${line}\t` : line;
}

/** Pairs of word and clue, as a list that needs no reading until its text is edited. */
export function listOf(pairs) {
  const words = pairs.filter(([word]) => word.trim()).map(([word, clue]) => [word, clue || null]);
  const text = words.map(lineOf).join("\n");
  // Stated, so that adding one word to the text cannot change how the others are read.
  const isPlain = words.every(([word, clue]) => !clue && /^[\p{L} ]+$/u.test(word));
  const clues = words.some(([, clue]) => clue) && { clue_column: "2" };
  const layout = isPlain ? { separator: null } : { separator: "tab", word_column: "1", ...clues };
  return { ...typed(text), layout: { ...layout, header: false }, words };
}

/** The table writes tabs between columns. A box takes no tabs, so people add lines with a colon. */
export function textToRead({ text, layout }) {
  if (layout.separator !== "tab" || typeof layout.header !== "boolean") return text;
  const word = Number(layout.word_column) || 1;
  const clue = Number(layout.clue_column) || word + 1;
  return text.replace(/^[^\t\n]+$/gm, (line) => {
    const cells = [];
    [cells[word - 1], cells[clue - 1]] = line.replace(BEFORE_CLUE, "\t").split("\t");
    return cells[clue - 1] === undefined ? line : cells.join("\t");
  });
}

/** The reading of a list that needs no server, or else null. */
export function plainReading(list) {
  if (!isGiven(list)) return NOTHING_READ;
  if (!list.words) return null;
  const hasClues = list.words.some(([, clue]) => clue);
  return { ...NOTHING_READ, words: list.words, ...tableOf(list.words, hasClues) };
}

/** From the reply to the job "read". */
export const readingOf = (result, notes) => ({
  ...result,
  ...(result.table ?? tableOf(result.words, false)),
  table: null,
  notes,
  failure: result.faults.length ? { messages: result.faults } : null,
});

/** A row for each word. Its columns are `real` if the list's text has them too. */
function tableOf(words, real) {
  const rows = words
    .slice(0, catalogue.limits.rows)
    .map((cells, word) => ({ line: word + 1, role: "entry", cells, word }));
  return {
    columns: [
      { role: "word", real },
      { role: "clue", real },
    ],
    rows,
    unshown: words.length - rows.length,
  };
}

// What was typed over a list's cells. Its file or text stays as it is, so nothing else in it is lost.
//
// A list's `edits` map a cell to its new text. A cell goes by its place and its row's contents, so
// that an edit outlasts a change of columns and never lands on another tab's row.

export const PARTS = ["word", "clue"];

export const cellKey = ({ line, cells }, column) => JSON.stringify([line, column, ...cells]);

/** Each cell that gives a word or a clue, as its key, the word's index and the part's. */
function usedCells({ rows, columns }) {
  const used = PARTS.map((part) => columns.findIndex(({ role }) => role === part));
  return rows
    .filter(({ word }) => word !== null)
    .flatMap((row) => used.map((column, part) => [cellKey(row, column), row.word, part]));
}

export function withEdits(reading, edits) {
  if (!edits) return reading;
  const words = reading.words.map((pair) => [...pair]);
  for (const [key, word, part] of usedCells(reading)) {
    if (key in edits) words[word][part] = edits[key];
  }
  return { ...reading, words, edits };
}

/** The edits that turn a reading's words into these, or null if its rows do not show them all. */
function editsFor(reading, words) {
  const edits = { ...reading.edits };
  for (const [key, word, part] of usedCells(reading)) {
    if (words[word][part] !== reading.words[word][part]) edits[key] = words[word][part];
  }
  const isWhole = JSON.stringify(withEdits(reading, edits).words) === JSON.stringify(words);
  return isWhole ? edits : null;
}

/** Whether its table has every letter and digit of a list's text, but for the numbers of its lines. */
function showsAll({ text }, { rows }) {
  const count = (each) => each.normalize().match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const shown = rows.flatMap(({ cells }) => cells).join("");
  return count(shown) >= count(text.replace(/^\s*\d+[.)]\s/gm, ""));
}

/** Whether a list's words and clues are not all that it holds. */
export function holdsMore(list, reading) {
  const { columns, rows, lists } = reading;
  const hasData = lists.length > 1 || columns.some(({ role }) => !PARTS.includes(role));
  const hasHeadings = rows.some(({ role }) => role !== "entry");
  return Boolean(list.file) || hasData || (hasHeadings && showsAll(list, reading));
}

/** The list, with these in place of its reading's words. */
export function withWords(list, reading, words) {
  const edits = holdsMore(list, reading) && editsFor(reading, words);
  return edits ? { ...list, edits } : { ...listOf(words), title: list.title };
}

/**
 * The list as its box shows it: text that has edits is written anew from its table. It is null for
 * a file, or if the table does not show all of the text.
 */
export function inBox(list, reading) {
  if (list.file) return null;
  if (!list.edits || !reading) return list;
  if (!showsAll(list, reading)) return null;
  const { columns, rows, words } = reading;
  const cellsOf = (row) => columns.map((_, k) => list.edits[cellKey(row, k)] ?? row.cells[k]);
  // A title could pass for a word once the layout is stated, but a comment cannot.
  const written = (row) =>
    row.role === "ignored" ? lineOf(row.cells).replace(/^(?![#\t])/, "# ") : lineOf(cellsOf(row));
  const [word, clue] = PARTS.map((part) => columns.findIndex(({ role }) => role === part));
  const hasClues = columns[clue].real || words.some(([, text]) => text);
  const layout = {
    ...list.layout,
    separator: "tab",
    header: rows.some(({ role }) => role === "header"),
    word_column: String(word + 1),
    // A column that gave no clues must not be taken for them now.
    clue_column: hasClues ? String(clue + 1) : clue > 1 ? "none" : null,
  };
  return { ...list, text: rows.map(written).join("\n"), layout, edits: null };
}
