// A list of words as the user gave it, and how it was read.
//
// A list is `{text, file, layout}`. Its `layout` is what the user has stated about its columns.
// It may also have its exact `words`, from the table or a manifest, or `edits` to its file.
// A reading has the list's `words`, as pairs of word and clue, and the `rows` and `columns` of its table.
import { catalogue } from "../shell/catalogue.js";
import { isGiven, typed } from "./files.js";

export const NOTHING_READ = { words: [], columns: [], rows: [], lists: [], notes: [] };
const BEFORE_CLUE = /:\s*(?=[^\d\s])|:\s+|\s+[-–—=]\s+/;

export const typedList = (text = "") => ({ ...typed(text), layout: {} });

/** Pairs of word and clue, as a list that needs no reading until its text is edited. */
export function listOf(pairs) {
  const words = pairs.filter(([word]) => word.trim()).map(([word, clue]) => [word, clue || null]);
  const oneLine = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const quoted = (text) => (text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text);
  const line = ([word, clue]) => (clue || BEFORE_CLUE.test(word) ? `${word}\t${clue}` : word);
  const text = words.map((pair) => line(pair.map(oneLine).map(quoted))).join("\n");
  // Stated, so that adding one word to the text cannot change how the others are read.
  const isPlain = words.every(([word, clue]) => !clue && /^[\p{L} ]+$/u.test(word));
  const clues = words.some(([, clue]) => clue) && { clue_column: "2" };
  const layout = isPlain ? { separator: null } : { separator: "tab", word_column: "1", ...clues };
  return { ...typed(text), layout: { ...layout, header: false }, words };
}

/** The table writes a tab before each clue. A box takes no tabs, so people add lines with a colon. */
export function textToRead({ text, layout }) {
  if (layout.separator !== "tab" || layout.header !== false) return text;
  return text.replace(/^[^\t\n]+$/gm, (line) => line.replace(BEFORE_CLUE, "\t"));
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

// What was typed over a file's cells. The file stays as it is, so its other columns are not lost.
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
export function editsFor(reading, words) {
  const edits = { ...reading.edits };
  for (const [key, word, part] of usedCells(reading)) {
    if (words[word][part] !== reading.words[word][part]) edits[key] = words[word][part];
  }
  const isWhole = JSON.stringify(withEdits(reading, edits).words) === JSON.stringify(words);
  return isWhole ? edits : null;
}
