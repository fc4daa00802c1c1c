// A book's puzzles: their list, the editor of one, and the ways to add more.
// A row of the list is redrawn only when its puzzle or its place changes.
import { finishedEntry } from "../crossword/data.js";
import {
  actions,
  button,
  counted,
  dialog,
  el,
  fill,
  folded,
  hint,
  icon,
  iconButton,
  onChange,
  onNewContents,
  refill,
  section,
  spacer,
} from "../parts/dom.js";
import { upload } from "../parts/files.js";
import { form } from "../parts/form.js";
import { listOf, plainReading } from "../parts/lists.js";
import { messageList, tell } from "../parts/messages.js";
import { kindOf, recipeFrom, shuffled, withKey, withList } from "../parts/recipe.js";
import { recipeForm } from "../parts/recipe_form.js";
import { wordsEditor } from "../parts/words_editor.js";
import { catalogue, without } from "../shell/catalogue.js";
import { keptProjects } from "../shell/storage.js";
import { inSections, moving, OF_THE_BOOK, replacing, titleOf, withKeys } from "./data.js";
import { atLevel, isBuiltIn, levelSetting } from "./topics.js";

export function puzzleRows(project, open) {
  const element = el("ol", { class: "rows" });
  let [rows, dragged] = [new Map(), null];

  function move(id, to) {
    if (to < 0 || to >= project.data.puzzles.length) return;
    const focused = document.activeElement.dataset.key;
    project.edit(moving(project.data, id, to));
    rows.get(id).item.querySelector(`[data-key="${focused}"]`)?.focus();
  }

  function remove(recipe, place) {
    project.edit({
      puzzles: inSections(project.data.puzzles).filter(({ id }) => id !== recipe.id),
    });
    (element.children[place] ?? element.lastChild)?.querySelector("button").focus();
    tell(`Removed “${titleOf(recipe)}”. Undo brings it back.`);
  }

  function row(id) {
    const item = el("li", {
      draggable: "true",
      ondragstart: () => (dragged = id),
      ondragend: () => (dragged = null),
      ondragover: (event) => dragged && event.preventDefault(),
      ondrop: () => dragged && move(dragged, [...element.children].indexOf(item)),
    });
    const draw = onChange((recipe, place, isLast, page) => {
      const [title, { made }] = [titleOf(recipe), recipe];
      const tool = (name, label, action, idle) =>
        iconButton(name, `${label}: ${title}`, (event) => idle || action(event), {
          "data-key": name,
          "aria-disabled": idle && "true",
        });
      const about = [kindOf(recipe)?.title, stateOf(made), made?.puzzle && page && `p. ${page}`]
        .filter(Boolean)
        .join(" · ");
      const noted = made?.notes.length || recipe.reading?.notes.length;
      item.className = made?.failure ? "failed" : "";
      refill(
        item,
        el(
          "button",
          { class: "row", "data-key": "open", onclick: () => open(id) },
          el("span", { class: "number" }, String(place + 1)),
          el(
            "span",
            {},
            el("strong", { dir: "auto" }, title),
            el("small", {}, about, !made?.failure && noted > 0 && ` · ${counted(noted, "note")}`),
          ),
          made?.failure && icon("fault"),
        ),
        tool(
          "shuffle",
          "Shuffle",
          () => project.edit(replacing(project.data, id, shuffled)),
          !recipe.list,
        ),
        tool("up", "Move up", () => move(id, place - 1), place === 0),
        tool("down", "Move down", () => move(id, place + 1), isLast),
        // The second half of a double click lands on the row that has moved up.
        tool("trash", "Remove", ({ detail }) => detail > 1 || remove(recipe, place)),
      );
    });
    return { item, draw };
  }

  return {
    element,
    focus: (id) => rows.get(id)?.item.querySelector("button").focus(),
    /** `starts` gives the page of each puzzle by its id. */
    show(puzzles, starts) {
      rows = new Map(puzzles.map(({ id }) => [id, rows.get(id) ?? row(id)]));
      puzzles.forEach((recipe, k) =>
        rows.get(recipe.id).draw(recipe, k, k === puzzles.length - 1, starts.get(recipe.id)),
      );
      const items = [...rows.values()].map(({ item }) => item);
      if (
        items.length !== element.children.length ||
        items.some((item, k) => item !== element.children[k])
      )
        fill(element, items);
    },
  };
}

function stateOf(made) {
  if (!made) return "making…";
  if (made.puzzle) return counted(made.puzzle.entries.length, "word");
  return made.failure ? "needs attention" : "no words yet";
}

// The words and settings of one of a book's puzzles.

const ITS_OWN = ["title", "seed", "message", "caption", "topic", "section", "picture"];

export function puzzleEditor(project, id, close) {
  const change = (how, field) =>
    project.edit(replacing(project.data, id, how), field && `${id} ${field}`);
  const ownKeys = () => project.data.puzzles.find((each) => each.id === id).keys;
  const settings = recipeForm(without(catalogue.entry, Object.keys(OF_THE_BOOK)), (name, value) =>
    change((recipe) => withKey(recipe, name, value), name),
  );
  const inBook = form(without(catalogue.in_book, ["level"]), (name, value) =>
    change((recipe) => withKeys(recipe, { [name]: value }), name),
  );
  const level = form([levelSetting()], (_, value) => change((x) => atLevel(x, value)));
  const number = el("input", { type: "number", min: 1, required: true, id: `${id}-number` });
  const mover = el(
    "form",
    { class: "actions", onsubmit: moveToNumber },
    el("label", { for: number.id }, "Move to number"),
    number,
    button("Move", null, { type: "submit" }),
  );
  const showNumber = onChange((place, max) => Object.assign(number, { value: place + 1, max }));

  function moveToNumber(event) {
    event.preventDefault();
    project.edit(moving(project.data, id, number.value - 1));
    tell(`It is now puzzle ${Number(number.value)}.`);
  }

  const words = wordsEditor(
    (list, field) => change((recipe) => withList(withoutTopic(recipe), list), field),
    settings.formFor,
    ownKeys,
  );
  const [said, wordsPart] = [messageList(settings.formFor), section("Words", words.element)];
  const clues = clueEditor(change);

  function useForAll() {
    const keys = ownKeys();
    const alike = (recipe) =>
      Object.keys({ ...recipe.keys, ...keys })
        .filter(
          (name) => !ITS_OWN.includes(name) && (keys[name] ?? null) !== (recipe.keys[name] ?? null),
        )
        .reduce((changed, name) => withKey(changed, name, keys[name] ?? null), recipe);
    project.edit({
      puzzles: project.data.puzzles.map((recipe) => (recipe.list ? alike(recipe) : recipe)),
    });
    tell("Every puzzle now has these settings, and keeps its own title, message and caption.");
  }

  const back = button("All puzzles", close, { icon: "left", class: "quiet" });
  const shuffle = button("Shuffle", () => change(shuffled), { icon: "shuffle" });
  const forAll = el(
    "div",
    { class: "group" },
    button("Use these settings for every puzzle", useForAll),
  );
  return {
    id,
    element: [
      el("div", { class: "group sticky" }, actions(back, spacer(), shuffle), said.element),
      clues.element,
      wordsPart,
      settings.element,
      section("In the book", mover, level.element, inBook.element),
      forAll,
    ],
    focus() {
      for (let box = back; box; box = box.parentElement) box.scrollTop = 0;
      back.focus();
    },
    show(recipe) {
      const { list, reading, made } = { ...recipe, ...topicWords(recipe) };
      clues.show(recipe);
      settings.show(recipe);
      inBook.show(recipe.keys);
      level.show(recipe.keys);
      level.element.hidden = recipe.keys.kind === "wordsearch"; // Its own settings have one.
      showNumber(project.data.puzzles.indexOf(recipe), project.data.puzzles.length);
      wordsPart.hidden = shuffle.hidden = forAll.hidden = !list;
      if (list) words.show(list, reading, settings.claim(made?.notes ?? []));
      said.fail(reading?.failure ? null : made?.failure);
    },
  };
}

const dealtWords = new WeakMap(); // By puzzle: a list that is new to its editor is drawn anew.

/** What a topic gave, as a list and its reading. In this order, the words give the same grid again. */
function topicWords(recipe) {
  const puzzle = recipe.made?.puzzle;
  if (!puzzle || !isBuiltIn(recipe) || !kindOf(recipe).needs_words) return null;
  if (!dealtWords.has(puzzle)) {
    const words = puzzle.entries.map(({ text, clue }) => [text, clue]);
    const list = listOf(words.sort(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1)));
    dealtWords.set(puzzle, { list, reading: plainReading(list) });
  }
  return dealtWords.get(puzzle);
}

/** Once its words are edited, they are the author's own. */
const withoutTopic = (recipe) =>
  recipe.keys.topic ? withKeys(recipe, { topic: null, pick: null }) : recipe;

/** No list holds a newspaper grid's clues, so they are rewritten in the puzzle itself. */
function clueEditor(change) {
  const holder = el("div");
  const element = folded("Clues", hint("A new grid comes with new clues."), holder);
  let fields;

  const set = (k, clue) =>
    change(({ made, ...recipe }) => {
      const { entries } = made.puzzle;
      const rewritten = entries.with(k, { ...entries[k], clue, clue_html: undefined });
      return { ...recipe, made: { ...made, puzzle: { ...made.puzzle, entries: rewritten } } };
    }, `clue ${k}`);

  const rebuild = onNewContents((answers) => {
    fields = form(
      answers.map((label, k) => ({ name: String(k), label })),
      set,
    );
    fill(holder, fields.element);
  });

  function show({ made }) {
    const entries = made?.puzzle?.kind === "crossword" ? made.puzzle.entries : [];
    element.hidden = !entries.length;
    rebuild(entries.map(({ word }) => word));
    fields.show(entries.map(({ clue }) => clue));
  }

  return { element, show };
}

// Puzzles for a book, from files or from other projects.

/** Resolves to the recipes, and the notes about their reading. */
export async function fromFiles(files, ask) {
  const inOrder = files.toSorted((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
  const { result, notes } = await ask("gather", { files: await Promise.all(inOrder.map(upload)) });
  return [result.map(recipeFrom), notes];
}

const RECIPES = {
  worksheet: ({ list, keys, reading, made }) => made?.puzzle && { list, keys, reading, made },
  crossword: (data) => finishedEntry(data) && recipeFrom(finishedEntry(data)),
};

export async function chooseFromShelf(add) {
  const rows = (await keptProjects()).flatMap(({ type, data }) => {
    const recipe = RECIPES[type]?.(data);
    const onclick = () => [add([withKeys(recipe, OF_THE_BOOK)]), box.close()];
    return recipe
      ? el(
          "li",
          {},
          el(
            "button",
            { class: "row", onclick },
            icon(type),
            el("strong", { dir: "auto" }, titleOf(recipe)),
          ),
        )
      : [];
  });
  const none = hint("Your worksheets and finished crosswords will be listed here.");
  const box = dialog("Add from my work", rows.length ? el("ul", { class: "shelf" }, rows) : none);
}
