// The book's left side: its puzzles, its settings, its pages of text and its cover.
import { segments } from "../parts/controls.js";
import {
  actions,
  button,
  el,
  fill,
  folded,
  hint,
  iconButton,
  onChange,
  section,
  stack,
} from "../parts/dom.js";
import { fileButton } from "../parts/files.js";
import { form, joined } from "../parts/form.js";
import { newRecipe, newSeed } from "../parts/recipe.js";
import { MODEL_WRITTEN } from "../parts/wording.js";
import { sidebars } from "../parts/workbench.js";
import { catalogue, named, without } from "../shell/catalogue.js";
import { OF_THE_BOOK, withId, withKeys } from "./data.js";
import { puzzleEditor, puzzleRows } from "./puzzles.js";
import { atLevel, isBuiltIn, levelSetting } from "./topics.js";

const TABS = [
  ["puzzles", "Puzzles"],
  ["book", "Book"],
  ["text", "Text"],
  ["cover", "Cover"],
];
const TITLES = ["title", "subtitle", "author"];
const PAGES = ["paper", "key", "keys_per_page"];
const FRONT = ["contents", "how_to_play", "copyright"];
const COVER = { color: { label: "Colour", hint: "" }, text: { label: "Text for the back" } };
const ELSEWHERE = ["stock", "seed", "caption", "clues", "word_bank", "instructions"];

/** `on` has `files(files)`, `shelf()`, `topics()`, and `look(tab, place)` for a change of view. */
export function sidebar(project, on, said) {
  const setter = (part) => (name, value) =>
    project.edit({ [part]: { ...project.data[part], [name]: value } }, `${part} ${name}`);
  const [titles, pages, front, stock] = [TITLES, PAGES, FRONT, ["stock"]].map((names) =>
    form(named(catalogue.book, names), setter("keys")),
  );
  const rest = form(
    without(catalogue.book, [
      ...Object.keys(OF_THE_BOOK),
      ...TITLES,
      ...PAGES,
      ...FRONT,
      ...ELSEWHERE,
    ]),
    setter("keys"),
    { hints: true },
  );
  const cover = form(
    catalogue.cover.map((setting) => ({ ...setting, ...COVER[setting.name] })),
    setter("cover"),
    { hints: true },
  );
  const whole = everyPuzzle(project);
  const follow = (place) => on.look(tab, place);
  const matter = [
    matterEditor(
      project,
      follow,
      "front",
      "At the front",
      "A dedication, say, or an introduction.",
    ),
    matterEditor(
      project,
      follow,
      "back",
      "At the back",
      "About the author, say, or your other books.",
    ),
  ];
  const [rows, opened] = [puzzleRows(project, open), el("div")];
  let [tab, editor, starts] = ["puzzles", null, new Map()];

  function open(id) {
    const last = editor?.id;
    editor = id && puzzleEditor(project, id, () => open(null));
    fill(opened, editor?.element);
    show();
    if (id) editor.focus();
    else rows.focus(last);
    on.look(tab, { id });
  }

  function addPuzzle() {
    const like = project.data.puzzles.findLast(({ list }) => list)?.keys;
    const recipe = withId(
      newRecipe({
        ...like,
        title: null,
        message: null,
        caption: null,
        topic: null,
        picture: null,
        seed: newSeed(),
      }),
    );
    project.edit({ puzzles: [...project.data.puzzles, recipe] });
    open(recipe.id);
  }

  function choose(chosen) {
    tab = chosen;
    show();
    on.look(tab, { book: { page: 1 }, text: { page: 2 }, puzzles: { id: editor?.id } }[tab]);
  }

  const advice = hint(
    "Each list in a file becomes a puzzle: a spreadsheet’s sheets, its columns, or its rows by theme.",
  );
  const credit = hint(MODEL_WRITTEN);
  const list = el(
    "div",
    { class: "group" },
    actions(
      button("Add puzzle", addPuzzle, { icon: "plus", class: "small" }),
      button("From topics…", on.topics, { class: "small" }),
      fileButton("Add files…", on.files, { multiple: true, class: "small" }),
      button("From my work", on.shelf, { class: "small" }),
    ),
    said,
    advice,
    credit,
    rows.element,
  );
  const views = {
    puzzles: el("div", {}, list, opened),
    book: el(
      "div",
      {},
      section("Title page", titles.element),
      section("Every puzzle", whole.element),
      section("Pages", pages.element),
      folded("More options", rest.element),
    ),
    text: el(
      "div",
      {},
      section("Made for you", front.element),
      matter.map(({ element }) => element),
    ),
    cover: section("Cover", cover.element, stock.element),
  };
  const [tabs, keyForms] = [segments(TABS, choose), joined([titles, pages, front, stock, rest])];

  function show(newStarts = starts) {
    const { data } = project;
    const recipe = editor && data.puzzles.find(({ id }) => id === editor.id);
    if (editor && !recipe) return open(null);
    starts = newStarts;
    tabs.show(tab);
    for (const [name, view] of Object.entries(views)) view.hidden = name !== tab;
    [list.hidden, advice.hidden] = [Boolean(editor), data.puzzles.length > 0];
    credit.hidden = !data.puzzles.some(isBuiltIn);
    editor?.show(recipe);
    rows.show(data.puzzles, starts);
    keyForms.show(data.keys);
    whole.showBook(data);
    cover.show(data.cover);
    for (const each of matter) each.show(data);
  }

  return {
    element: sidebars([el("div", { class: "tabs" }, tabs.element), Object.values(views)]),
    show,
    addPuzzle,
    /** A fix may be for a field on another tab, which must then come into sight. */
    formFor(name) {
      const found = keyForms.formFor(name) ?? [cover, whole].find((each) => each.has(name));
      const reveal = () =>
        choose(Object.keys(views).find((key) => views[key].contains(found.element)));
      if (found) return { ...found, focus: () => [reveal(), found.focus(name)] };
      // A puzzle's own fields are behind its row, so advice may name them.
      const ofPuzzles = [
        ...catalogue.entry,
        ...catalogue.alphabet,
        ...catalogue.kinds.flatMap(({ settings }) => settings),
      ];
      return ofPuzzles.some((setting) => setting.name === name) && { needsNoButton: true };
    },
  };
}

// The level and the look of all the puzzles at once. Large print is a switch, and not also a look.

function everyPuzzle(project) {
  const [look, largePrint] = named(catalogue.book, Object.keys(OF_THE_BOOK));
  const looks = { ...look, choices: look.choices.filter((name) => name !== "large-print") };
  const lookOf = (keys) =>
    keys.look === "large-print" ? { ...keys, look: null, large_print: true } : keys;

  const self = form([levelSetting(), looks, largePrint], (name, value) => {
    const { keys, puzzles } = project.data;
    if (name === "level") project.edit({ puzzles: puzzles.map((each) => atLevel(each, value)) });
    else
      project.edit({
        keys: { ...lookOf(keys), [name]: value },
        puzzles: puzzles.map((each) => withKeys(each, OF_THE_BOOK)),
      });
  });

  function showBook({ keys, puzzles }) {
    const [level, ...others] = new Set(puzzles.map((each) => each.keys.level));
    self.show({ ...lookOf(keys), level: others.length ? null : level });
  }

  return Object.assign(self, { showBook });
}

// Pages of text before or after the puzzles.

const UNHEADED = { front: 3, back: Number.MAX_SAFE_INTEGER }; // The pages where such text is likely.

/** `place` is "front" or "back". `follow` is told where in the book each edit shows. */
function matterEditor(project, follow, place, title, advice) {
  const list = stack();
  const set = (parts, field) => project.edit({ [place]: parts }, field);
  const parts = () => project.data[place];
  let forms = [];

  const setter = (k) => (name, value) => {
    set(parts().with(k, { ...parts()[k], [name]: value }), `${place} ${k} ${name}`);
    follow({ heading: parts()[k].heading, page: UNHEADED[place] });
  };

  const rebuild = onChange((count) => {
    forms = Array.from({ length: count }, (_, k) =>
      form(catalogue.matter, setter(k), { hints: true }),
    );
    const remove = (k) =>
      iconButton("trash", `Remove page ${k + 1} of the ${place}`, () => [
        set(parts().toSpliced(k, 1)),
        add.focus(),
      ]);
    fill(
      list,
      forms.map(({ element }, k) => el("div", { class: "card" }, remove(k), element)),
    );
  });

  const add = button(
    `Add a page at the ${place}`,
    () => [set([...parts(), {}]), forms.at(-1).focus("heading")],
    { icon: "plus" },
  );
  return {
    element: section(title, hint(advice), list, el("div", {}, add)),
    show(data) {
      rebuild(data[place].length);
      forms.forEach((each, k) => each.show(data[place][k]));
    },
  };
}
