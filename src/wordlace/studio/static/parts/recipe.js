// A recipe is all that makes one puzzle: a `list`, and the `keys` of an entry in a manifest.
//
// The server derives its `reading` from the list, and then `made`: a puzzle and its notes, or a
// failure. An edit clears whatever it outdates, and nothing else is ever made again.
import { among, catalogue, kindNamed } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { isGiven, textFile } from "./files.js";
import {
  listOf,
  NOTHING_READ,
  plainReading,
  readingOf,
  textToRead,
  typedList,
  withEdits,
} from "./lists.js";

const MOST_THEMES = 4;
const ONLY_THEMES = {
  parts: [
    "This kind takes a few words as themes, and fills the rest from a dictionary. For a grid of just your words, use ",
    { option: "kind", value: "crisscross" },
    ".",
  ],
};
const RIVALS = { level: "directions", directions: "level" }; // Setting one unsets the other.
const PASSING = ["Offline", "Busy", "Refused"]; // These say nothing about the recipe.

export const newSeed = () => 1 + Math.floor(Math.random() * 999_999);
export const newRecipe = (keys, text = "") => ({
  list: typedList(text),
  keys: { kind: catalogue.usual_kind, seed: newSeed(), ...keys },
});
export const kindOf = ({ keys }) => kindNamed(keys.kind);

/** A file that has only had a cell typed over need not be read again. */
export function withList(recipe, list) {
  const { file, layout } = recipe.list ?? {};
  const isRead = list.edits && recipe.reading && list.file === file && list.layout === layout;
  const reading = isRead ? withEdits(recipe.reading, list.edits) : plainReading(list);
  return { ...recipe, list, reading, made: null };
}

export function withKey(recipe, name, value) {
  const onlyLooks = name === "title" || catalogue.style.some((setting) => setting.name === name);
  const kept = onlyLooks && recipe.made?.puzzle;
  const keys = { ...recipe.keys, [name]: value };
  delete keys[RIVALS[name]];
  return { ...recipe, keys, made: kept ? recipe.made : null };
}

export const shuffled = (recipe) => withKey(recipe, "seed", newSeed());

/** Its entry in a manifest. Options that its kind lacks wait in `keys`, should the kind change. */
export function entryOf(recipe) {
  const { keys, reading, made } = recipe;
  const page = among(catalogue.entry, keys);
  const puzzle = made?.puzzle && { ...made.puzzle, title: keys.title ?? null };
  if (!recipe.list) return { ...page, puzzle };
  const words = (reading?.words ?? recipe.list.words ?? [])
    .filter(([word]) => word)
    .map(([word, clue]) => (clue ? [word, clue] : word));
  const options = among([...kindOf(recipe).settings, ...catalogue.alphabet], keys);
  return { kind: keys.kind, ...options, ...page, words, ...(puzzle && { puzzle }) };
}

/** The entry as it is saved, with the list just as the user gave it. One that is unread goes as a file. */
export function savedEntry(recipe) {
  const [{ list }, entry] = [recipe, entryOf(recipe)];
  if (entry.puzzle || entry.words.length || !isGiven(list)) return { ...entry, studio: { list } };
  const unread = {
    ...among(catalogue.layout, list.layout),
    list: list.file ?? textFile("Words.txt", textToRead(list)),
  };
  return { ...entry, words: undefined, ...unread, studio: { list } };
}

/** A finished puzzle that came with no words has no list, and cannot be made again. */
export function recipeFrom({ words = [], puzzle, studio, ...keys }) {
  const pairs = words.map((word) => (Array.isArray(word) ? word : [word, null]));
  const list = studio?.list ?? (pairs.length || !puzzle ? listOf(pairs) : null);
  const usual = {
    kind: puzzle?.kind ?? catalogue.usual_kind,
    seed: puzzle?.seed ?? newSeed(),
    title: puzzle?.title ?? null,
  };
  delete keys.list;
  return { list, keys: { ...usual, ...keys }, made: puzzle && { puzzle, notes: [] } };
}

export const isComplete = (recipe) => Boolean(recipe.made && (recipe.reading || !recipe.list));

/** Do what is still to do, and hand each step's changes to `keep`. Returns the whole recipe. */
export async function complete(recipe, ask, keep = () => {}) {
  const add = (changes) => {
    keep(changes);
    recipe = { ...recipe, ...changes };
  };
  if (recipe.list && !recipe.reading)
    add({ reading: plainReading(recipe.list) ?? (await read(recipe.list, ask)) });
  if (!recipe.made) add({ made: await make(recipe, ask) });
  return recipe;
}

async function read(list, ask) {
  const [{ file, layout, edits }, text] = [list, textToRead(list)];
  const { result, notes, failure } = await outcome(ask("read", { given: { text, file }, layout }));
  return failure ? { ...NOTHING_READ, failure } : withEdits(readingOf(result, notes), edits);
}

async function make(recipe, ask) {
  if (recipe.reading.failure) return { failure: recipe.reading.failure, notes: [] };
  if (!isGiven(recipe.list) && kindOf(recipe).needs_words && !recipe.keys.topic)
    return { notes: [] };
  const { result, notes = [], failure } = await outcome(ask("build", { entry: entryOf(recipe) }));
  const mayBeMisled =
    failure && !kindOf(recipe).needs_words && recipe.reading.words.length > MOST_THEMES;
  return {
    puzzle: result,
    notes,
    failure: mayBeMisled ? { ...failure, notes: [ONLY_THEMES, ...failure.notes] } : failure,
  };
}

async function outcome(reply) {
  try {
    return await reply;
  } catch (error) {
    if (!(error instanceof Failure) || PASSING.includes(error.kind)) throw error;
    return { failure: { kind: error.kind, messages: error.messages, notes: error.notes } };
  }
}
