// Worksheet: words on the left, the printed page in the middle, and its settings on the right.
import { segments } from "../parts/controls.js";
import { button, counted, el, fill, icon, section, spacer } from "../parts/dom.js";
import { isGiven } from "../parts/files.js";
import { form } from "../parts/form.js";
import { tell } from "../parts/messages.js";
import { outputs } from "../parts/outputs.js";
import {
  complete,
  entryOf,
  isComplete,
  kindOf,
  recipeFrom,
  savedEntry,
  shuffled,
  withKey,
  withList,
} from "../parts/recipe.js";
import { recipeForm } from "../parts/recipe_form.js";
import { KINDS } from "../parts/wording.js";
import { wordsEditor } from "../parts/words_editor.js";
import { desk, livePreview, sidebars, workbench } from "../parts/workbench.js";
import { among, catalogue, named, without } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { saveProject } from "../shell/my_work.js";
import { classSet } from "./class_set.js";
import { freshWorksheet, isExample, retitled } from "./example.js";
import { waysIn } from "./ways_in.js";

const PACK = ["wordsearch", "crisscross", "fill-in"];
const PACK_SETTING = {
  name: "pack",
  type: "bool",
  default: false,
  label: "Make a pack of three",
  hint: "A word search, a crisscross and a fill-in of these words, with their keys.",
};

/** Its data is a recipe, the `pupils` of a class set, a `passage`, and whether it is a `pack`. */
export const worksheet = {
  title: "Worksheet",
  fresh: freshWorksheet,
  name: ({ keys }) => keys.title ?? "Worksheet",
  about: ({ keys, list, reading, pack }) => [
    pack ? "Pack of three" : (KINDS[keys.kind] ?? kindOf({ keys })?.title),
    reading?.words
      .slice(0, 4)
      .map(([word]) => word)
      .join(", ") || list?.file?.name,
  ],
  toManifest: (data) => ({
    ...among(catalogue.book, {
      title: data.keys.title,
      paper: data.keys.paper,
      font: data.keys.font,
    }),
    puzzles: [savedEntry(data)],
    studio: {
      pupils: data.pupils,
      passage: data.passage,
      pack: data.pack,
      style: among(without(catalogue.style, ["font"]), data.keys),
    },
  }),
  fromManifest({ puzzles: [entry], paper, font, studio }) {
    const { style, pupils, passage, pack } = studio;
    return { ...recipeFrom({ ...style, paper, font, ...entry }), pupils, passage, pack };
  },
  fromPuzzle(puzzle) {
    const words = puzzle.entries.map(({ text, clue }) => [text, clue]);
    const { keys, pupils } = freshWorksheet({ empty: true });
    const own = among(
      [...kindOf({ keys: puzzle }).settings, ...named(catalogue.alphabet, ["language"])],
      puzzle,
    );
    return { ...recipeFrom({ paper: keys.paper, ...own, words, puzzle }), pupils };
  },
  view,
};

/** The others of a pack have grids of their own, and leave out a word that cannot be joined. */
function entriesOf(data) {
  if (!data.pack) return { entry: entryOf(data) };
  const picked = data.keys.pick && kindOf(data).needs_words && data.made.puzzle.entries;
  if (picked) {
    const reading = { words: picked.map(({ text, clue }) => [text, clue]) };
    return entriesOf({ ...data, reading, keys: { ...data.keys, pick: null } });
  }
  const [entry, ...others] = PACK.map((kind, k) => {
    if (kind === data.keys.kind) return entryOf(data);
    const seed = (data.keys.seed ?? 0) + k + 1;
    return entryOf({ ...data, keys: { ...data.keys, kind, seed, leave_out: true }, made: null });
  });
  return { entry, others };
}

function requestFor(data) {
  if (!isComplete(data) || !data.made.puzzle) throw Failure.saying("There is no puzzle yet.");
  return {
    ...entriesOf(data),
    style: among(catalogue.style, data.keys),
    pupils: isGiven(data.pupils) ? data.pupils : null,
  };
}

function view(project) {
  const keepEarlier = earlierKeeper(project);
  const setKey = (name, value) => project.edit(withKey(project.data, name, value), name);
  const pupils = classSet(
    (names) => project.edit({ pupils: names }, "pupils"),
    (chosen) => {
      pupil = chosen;
      redraw();
    },
    (failure) => preview.said.fail(failure),
  );
  const pack = form([PACK_SETTING], (_, isPack) => project.edit({ pack: isPack }), { hints: true });
  const settings = recipeForm(catalogue.style, setKey, pupils.element, pack.element);
  const formFor = (name) => (ways.form.has(name) ? ways.form : settings.formFor(name));
  const ways = waysIn(project, setList, settings.formFor);
  const words = wordsEditor(setList, formFor, () => project.data.keys);
  const preview = livePreview(project, formFor, draw, pointToList);
  const proof = el("p", { class: "proof" });
  let [side, pupil] = ["puzzle", 0];

  function setList(list, field) {
    keepEarlier(list);
    project.edit(withList(retitled(project.data, list), list), field);
  }

  async function draw(ask) {
    const data = await complete(project.data, ask, (changes) => project.derive(changes));
    const { puzzle, failure } = data.made;
    if (failure) throw new Failure(failure);
    if (!puzzle)
      return preview.showEmpty(
        "worksheet",
        "Your page will appear here",
        "Choose a topic, paste a passage, or give a list of your own.",
      );
    const { result, notes } = await ask("draw", {
      ...requestFor(data),
      show: side,
      ...(pupil && { pupil }),
    });
    preview.said.show(notes);
    pupils.tell(result.pupils, pupil, entryOf(data).level);
    const checked = data.pack
      ? "Three puzzles, each checked. Their keys are printed last."
      : proofOf(puzzle, result.size, kindOf(data));
    fill(proof, result.proved && [icon("check"), checked]);
    await preview.pages.show(
      result.pages,
      (k) => `${worksheet.name(data)}: ${side}, page ${k + 1}`,
    );
  }

  function pointToList({ messages }) {
    if (messages === project.data.reading?.failure?.messages)
      return Failure.saying("The list needs your attention. See the red note under Words.");
  }

  function redraw() {
    fill(proof);
    preview.redraw();
  }

  const out = outputs({
    project,
    settle: complete,
    requestFor,
    nameOf: worksheet.name,
    save: () => saveProject(worksheet, project),
    formFor,
    pupil: () => pupil,
    formats: () =>
      catalogue.formats.filter(
        (format) =>
          kindOf(project.data).formats.includes(format.suffix) &&
          (format.sets || !isGiven(project.data.pupils)) &&
          (format.suffix === ".pdf" || !project.data.pack),
      ),
  });
  const sides = segments(
    [
      ["puzzle", "Puzzle"],
      ["answers", "Answers"],
    ],
    (chosen) => {
      side = chosen;
      redraw();
    },
  );
  sides.show(side);

  const toolbar = [
    sides.element,
    button("Shuffle", () => project.edit(shuffled(project.data)), {
      icon: "shuffle",
      class: "shyer",
    }),
    spacer(),
    button("Play", out.play, { icon: "play", class: "shy" }),
    button("Print", out.print, { icon: "print", class: "shy" }),
    out.menu,
  ];
  const parts = [
    sidebars(
      [section("Start from", ways.element), section("Words", words.element)],
      settings.element,
    ),
    desk("The page", { toolbar, notices: preview.notices }, preview.pages.element, proof),
  ];

  project.watch((data) => {
    settings.show(data);
    ways.show(data);
    pack.show(data);
    pupils.show(data.pupils);
    words.show(data.list, data.reading, settings.claim(data.made?.notes ?? []));
  }, redraw);
  return workbench(parts, words.take);
}

function proofOf({ entries, left_out: leftOut }, size, { promise }) {
  const without = leftOut.length ? ` Left out: ${leftOut.join(", ")}.` : "";
  return `${counted(entries.length, "word")} in ${size}. Checked: ${promise}.${without}`;
}

// A new list makes a new worksheet: the one that it replaces stays in My work.

const FEWEST_LOST = 2; // One word that goes is being retyped.

const wordsIn = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu));

/** Looking through the topics must not fill My work. An edit takes away the list's `topic`. */
const isStock = (list) => isExample(list) || Boolean(list.topic);

/** Whether this list lacks half of the recipe's words. */
function replaces(list, { list: old, reading }) {
  if (list.file === old.file && list.text === old.text) return false;
  const before = wordsIn(
    reading?.words.length ? reading.words.map(([word]) => word).join(" ") : old.text,
  );
  const lost = before.difference(wordsIn(list.text)).size;
  return lost >= Math.max(FEWEST_LOST, before.size / 2);
}

/**
 * Gives a function to call with each list before it is set. The worksheet as it was opened counts
 * as well as the latest, since the title may have been changed first, or the words one by one.
 */
function earlierKeeper(project) {
  const [opened, kept] = [{ data: project.data, updated: project.updated }, new WeakSet()];
  return (list) => {
    for (const { data, updated } of [opened, project]) {
      const isBrowsed = isStock(data.list) && (data !== opened.data || isExample(data.list));
      if (kept.has(data.list) || isBrowsed || !replaces(list, data)) continue;
      kept.add(data.list);
      project.keepApart(data, updated);
      tell("The worksheet with the earlier words is kept in My work.");
    }
  };
}
