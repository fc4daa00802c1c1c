// The studio's words for the library's options. One that is not here goes by its own name.
import { catalogue } from "../shell/catalogue.js";

const LABELS = {
  avoid: "Words to keep out",
  clues: "Show clues in place of words",
  dictionary: "Scored word list",
  digraphs: "Letters that share a cell",
  dpi: "PNG resolution",
  filter: "Keep out offensive words",
  clue_column: "Column of clues",
  encoding: "Text encoding",
  header: "First row is a heading",
  odd_lines: "Lines unlike the rest",
  word_column: "Column of words",
  key: "Answer key",
  keys_per_page: "Answers on a page",
  leave_out: "Leave out words that don’t fit",
  list_name: "List",
  capitals: "List in capitals",
  sort: "List in alphabetical order",
  word_list: "List the words",
  lowercase: "Small letters",
  mask: "Shape",
  max_size: "Largest size",
  message: "Hidden message",
  min_length: "Shortest word",
  min_score: "Lowest score",
  name_line: "Line for name and date",
  paths: "Words may turn",
  per_page: "Puzzles on a page",
  pick: "Use only this many words",
  passage: "A passage",
  pupils: "Names",
  topic: "A topic",
  seed: "Shuffle number",
  skip_articles: "Leave articles out of the grid",
  stock: "Colour of the paper",
  separator: "What comes between a word and its clue",
  strip_accents: "Leave out accents",
  wrap: "Join opposite edges",
};

/** Most people call a crisscross a crossword, and must not be led to the newspaper's kind. */
export const KINDS = { crisscross: "Crisscross crossword", crossword: "Newspaper grid" };

export const MODEL_WRITTEN =
  "The built-in clues were written by a language model. Read them before you publish.";

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const labelOf = (name) => LABELS[name] ?? capitalised(name.replaceAll("_", " "));

const isSize = (option) => option.endsWith("size");
const shown = ({ option, value }) =>
  isSize(option) && /^\d+$/.test(value) ? `${value}x${value}` : value;

/** The language for built-in words and clues: the puzzle's, or else this browser's English. */
export const spellingOf = ({ language }) =>
  language ?? (/^en-[A-Z]{2}$/.test(navigator.language) ? navigator.language : null);

/** Options that the studio lacks, and the advice that it gives in their place. */
const INSTEAD = { clue_list: "Write the clues beside their words" };
const PLAIN_LIST = " Put one word on each line, with a colon before any clue.";
/** What only a terminal needs: the studio always has a seed, and shows the letter itself. */
const NEEDLESS = /, which works with shuffle number \d+| \(U\+[^)]*\)/g;

/**
 * A message's parts as text. Advice is left out unless `isOffered(option)` for all that it names,
 * and so are choices, which have buttons. The first sentence is the cause, and always stays.
 */
export function worded(parts, isOffered) {
  const choices = parts.filter(({ label }) => label);
  if (choices.length)
    return parts[0] + (choices.some(({ option }) => isOffered(option)) ? "" : PLAIN_LIST);
  const sentences = [[]];
  for (const part of parts) {
    const [first, ...rest] = typeof part === "string" ? part.split(/(?<=\. )(?=\p{Lu})/u) : [part];
    sentences.at(-1).push(first);
    sentences.push(...rest.map((text) => [text]));
    if (typeof part === "string" && part.endsWith(". ")) sentences.push([]);
  }
  const texts = sentences.map((sentence, k) => {
    const at = sentence.findIndex(({ option }) => option in INSTEAD);
    const said = at < 0 ? sentence : [INSTEAD[sentence[at].option], ...sentence.slice(at + 1)];
    if (k && said.some(({ option }) => option && !isOffered(option))) return "";
    return said.map((part) => (part.option ? fixWording(part) : part)).join("");
  });
  return texts.join("").replace(NEEDLESS, "").trim();
}

/** A fix, as part of a sentence. */
function fixWording(fix) {
  const label = labelOf(fix.option);
  const topic = fix.option === "topic" && catalogue.topics.find(({ name }) => name === fix.value);
  if (topic) return `“${topic.title}”`;
  if (fix.value === false) return `“${label}” off`;
  if (fix.value === null || fix.value === true || fix.option === "topic") return `“${label}”`;
  if (fix.option === "kind") return `“${KINDS[fix.value] ?? capitalised(fix.value)}”`;
  return isSize(fix.option) ? shown(fix) : `${label.toLowerCase()} ${fix.value}`;
}

/** A fix, on its button. */
export function fixAction(fix) {
  if (fix.option === "word_column" && fix.value === "all") return "Every one of these is a word";
  if (fix.label) return fix.label;
  if (fix.value === null) return `Go to “${labelOf(fix.option)}”`;
  if (typeof fix.value !== "boolean") return `Use ${fixWording(fix)}`;
  return `Turn ${fix.value ? "on" : "off"} “${labelOf(fix.option)}”`;
}

export const WAYS = {
  E: "across",
  S: "down",
  W: "backwards",
  N: "up",
  SE: "down right",
  SW: "down left",
  NE: "up right",
  NW: "up left",
};

const PAPERS = { letter: "US Letter", legal: "US Legal" };
export const paperLabel = (name) =>
  PAPERS[name] ?? (name.includes("x") ? `${name.replace("x", " × ")} in` : name.toUpperCase());

const HELPS = {
  avoid: "These never appear in the grid, even by chance.",
  clue_column: "Its number or its heading, or the word none.",
  design:
    "Banded, Art and Wrap need a picture. Banded sets the title over it. Art shows it alone on the front, and Wrap all around.",
  directions: "Choose the ways that words may run.",
  encoding: "Only for a file whose accents come out wrong, as in windows-1250.",
  header: "",
  look: "",
  min_length: "With no list of words, it is 4.",
  separator: "A mark such as : or =, or the word tab or none.",
  word_column: "Its number or its heading, or the word all.",
  key: "In a PDF it has a page of its own. A playable page gets Reveal buttons.",
  level: "Easy: across and down. Medium: diagonals too. Hard: backwards too.",
  language: "It sets the alphabet, the words on the page and the dictionary.",
  mask: "",
  max_size: "As in 15, 14x9 or smallest.",
  name_line: "",
  paper: "",
  pick: "Shuffle chooses others.",
  seed: "The same number and words give the same puzzle.",
  text: "A blank line starts a paragraph. Put **stars** round bold words, and - before each item of a list.",
  size: "As in 15, 14x9 or smallest.",
};
const PLACEHOLDERS = {
  size: "Automatic",
  max_size: "Automatic",
  message: "Spelt by the leftover letters",
};

export const helpOf = ({ name, help, hint }) => hint ?? HELPS[name] ?? help;

export function placeholderOf({ name, example, default: usual }) {
  if (usual !== null && String(usual)) return String(usual);
  return PLACEHOLDERS[name] ?? (example?.includes(",") ? example : null);
}

export function choiceLabel({ labels = {} }, value) {
  return (
    labels[value] ??
    { null: "Automatic", true: "Yes", false: "No" }[value] ??
    capitalised(String(value).replace("-", " "))
  );
}
