// Puzzles that need no typing: ask how many of each kind, and have the server deal them.
import { button, dialog, el } from "../parts/dom.js";
import { isGiven } from "../parts/files.js";
import { form } from "../parts/form.js";
import { Lane } from "../parts/lane.js";
import { messageList } from "../parts/messages.js";
import { kindOf, newRecipe, newSeed, withKey } from "../parts/recipe.js";
import { catalogue, named } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { bookEntry, toBind, withKeys } from "./data.js";

const SECTIONS = {
  wordsearch: "Word Searches",
  crisscross: "Crisscrosses",
  "fill-in": "Fill-Ins",
  crossword: "Crosswords",
  codeword: "Codewords",
};
const USUAL_COUNT = 6;
const TOPICS = {
  name: "topics",
  help: "Any that you want, with commas between. The rest are chosen for you, and none comes twice.",
};

export const levelSetting = () => ({
  ...named(catalogue.in_book, ["level"])[0],
  usual: null,
  chips: true,
});

/** The level shapes a word search, or a puzzle of built-in words. Others it only labels. */
export function atLevel(recipe, level) {
  const isShaped = recipe.list && (recipe.keys.kind === "wordsearch" || isBuiltIn(recipe));
  if (recipe.keys.level === level || !isShaped) return withKeys(recipe, { level });
  return withKey(withKeys(recipe, { directions: null }), "level", level);
}

export function chooseTopics(add) {
  const counts = catalogue.kinds.map(({ name, title }) => ({
    name,
    label: SECTIONS[name] ?? title,
    type: "int",
  }));
  let wanted = { level: "medium", ...Object.fromEntries(counts.map((x) => [x.name, USUAL_COUNT])) };
  const fields = form(
    [...counts, levelSetting(), TOPICS],
    (name, value) => fields.show((wanted = { ...wanted, [name]: value })),
    { hints: true },
  );
  fields.show(wanted);
  fields.element.classList.add("counts");
  const lane = new Lane();
  const said = messageList(() => ({ needsNoButton: true }));
  const make = () =>
    lane.run(async (ask) => {
      add(recipesFor(wanted, await titlesOf(wanted.topics ?? "", ask)));
      box.close();
    }, said.fail);
  const maker = el("div", {}, button("Make the puzzles", make, { class: "primary" }));
  const box = dialog("Puzzles from topics", [fields.element, said.element, lane.element, maker]);
  box.addEventListener("close", () => lane.stop());
}

/** Resolves to the title of each topic that the text names, once. Some titles hold a comma. */
async function titlesOf(text, ask) {
  const whole = catalogue.topics.filter(({ title }) => title.includes(","));
  const names = whole
    .reduce((rest, { title, name }) => rest.replace(new RegExp(title, "gi"), name), text)
    .split(/[,;]/);
  const titles = new Set();
  for (const topic of names.map((name) => name.trim()).filter(Boolean))
    titles.add((await ask("choose", { topic, seed: newSeed() })).result.title);
  return [...titles];
}

function recipesFor({ level, ...counts }, titles) {
  const kinds = catalogue.kinds.filter(({ name }) => counts[name] > 0);
  const places = kinds.reduce((sum, kind) => sum + (kind.needs_words ? counts[kind.name] : 0), 0);
  if (titles.length > places)
    throw Failure.saying(
      "Each topic needs a word search, a crisscross or a fill-in. Ask for more, or name fewer topics.",
    );
  return kinds.flatMap(({ name, title, needs_words }) =>
    Array.from({ length: Math.min(counts[name], catalogue.limits.puzzles + 1) }, () =>
      newRecipe({
        kind: name,
        level,
        section: SECTIONS[name] ?? title,
        topic: needs_words ? (titles.shift() ?? "any") : null,
      }),
    ),
  );
}

/** Whether its words are built in, so that it makes way for the rest of its book. */
export const isBuiltIn = (recipe) =>
  Boolean(recipe.list) &&
  !isGiven(recipe.list) &&
  Boolean(recipe.keys.topic || !kindOf(recipe).needs_words);

/** Resolves to the changes to each of these recipes that could be made, by its id. */
export async function deal(data, recipes, ask) {
  const entries = data.puzzles
    .filter((each) => each.made?.puzzle || recipes.includes(each))
    .map((each) => ({ ...bookEntry(each), studio: each.id }));
  const manifest = { ...toBind({ ...data, front: [], back: [], cover: {} }), puzzles: entries };
  const { result } = await ask("deal", { manifest: { ...manifest, seed: newSeed() } }).catch(
    (error) => {
      if (error.kind !== "InputError") throw error;
      return { result: {} }; // Each is then made alone, and the faulty one is named.
    },
  );
  return recipes
    .filter(({ id }) => result[id])
    .map(({ id, keys }) => {
      const { puzzle, topic } = result[id];
      return [id, { keys: { ...keys, topic, title: puzzle.title }, made: { puzzle, notes: [] } }];
    });
}
