// Solve: paste a grid or a whole sheet, and see its words or a shape ringed.
import { segments } from "../parts/controls.js";
import {
  button,
  counted,
  el,
  fill,
  folded,
  hint,
  icon,
  section,
  setValue,
  spacer,
  stack,
} from "../parts/dom.js";
import { asBlob, isGiven, saveAs, textOrFile, typed } from "../parts/files.js";
import { form, joined } from "../parts/form.js";
import { errand } from "../parts/lane.js";
import { downloadMenu } from "../parts/outputs.js";
import { onBrowserPrint } from "../parts/printing.js";
import { WAYS } from "../parts/wording.js";
import { desk, livePreview, sidebars, workbench } from "../parts/workbench.js";
import { among, catalogue } from "../shell/catalogue.js";

const EXAMPLE = {
  grid: typed(
    "T I G E R W O B\nK Z P A N D A E\nO T E L H U M A\nA Y S B C F O R\nL I O N R L U G\nA V D K J A S P\nR E T T O N E H\nC A M E L X I W",
  ),
  words: typed("tiger, panda, koala, lion, zebra, otter, camel, mouse, bear"),
};

export const solve = {
  title: "Solve",
  fresh: () => ({ grid: typed(), words: typed(), shape: "", seek: "words", keys: {} }),
  name: () => "Solved grid",
  about: ({ grid }) => [solve.title, grid.file?.name ?? grid.text.trim().slice(0, 30)],
  toManifest: (data) => ({ puzzles: [], studio: { data } }),
  fromManifest: ({ studio }) => studio.data,
  view,
};

function requestFor({ grid, words, shape, seek, keys }) {
  const sought = seek === "shape" ? { shape } : { words: isGiven(words) ? words : null };
  return {
    grid,
    ...sought,
    options: among(catalogue.search[seek], keys),
    alphabet: among(catalogue.alphabet, keys),
  };
}

function view(project) {
  const setter = (name) => (value) => project.edit({ [name]: value }, name);
  const { setKey } = project;
  const forms = Object.fromEntries(
    Object.entries({ ...catalogue.search, alphabet: catalogue.alphabet }).map(
      ([name, settings]) => [name, form(settings, setKey, { hints: true })],
    ),
  );
  const formFor = (name) => joined([forms[project.data.seek], forms.alphabet]).formFor(name);
  const results = stack();
  const preview = livePreview(project, formFor, search, () => void fill(results));
  const { said, pages } = preview;
  const grid = textOrFile(
    "Grid",
    {
      class: "letters",
      wrap: "off",
      spellcheck: "false",
      placeholder: "Paste the grid, or the whole sheet",
    },
    setter("grid"),
    said.fail,
  );
  const words = textOrFile(
    "Words to find",
    {
      rows: 4,
      placeholder: "Leave this empty to find the words on the sheet, or else any in the dictionary",
    },
    setter("words"),
    said.fail,
  );
  const shape = el("textarea", {
    "aria-label": "Shape to find",
    class: "letters short",
    spellcheck: "false",
    placeholder: "M.S\n.A.\nM.S",
    oninput: () => setter("shape")(shape.value),
  });
  const shapeBox = el(
    "div",
    { class: "field" },
    shape,
    el("small", {}, "A dot stands for any letter. The shape may be turned or mirrored."),
  );
  const seek = segments(
    [
      ["words", "Words"],
      ["shape", "A shape"],
    ],
    setter("seek"),
  );

  async function search(ask) {
    if (!isGiven(project.data.grid)) {
      fill(
        results,
        hint("Each word will be listed here, with where it starts and which way it runs."),
      );
      return preview.showEmpty(
        "solve",
        "Paste a grid",
        "Or the whole sheet, with its title and its words. You can drop a PDF here too.",
        button("Try an example", () => project.edit(EXAMPLE)),
      );
    }
    if (project.data.seek === "shape" && !project.data.shape.trim()) {
      fill(results);
      return preview.showEmpty(
        "solve",
        "Type a shape",
        "Give its rows of letters, with a dot wherever any letter will do.",
      );
    }
    const { result, notes } = await ask("find", requestFor(project.data));
    said.show(notes);
    fill(results, listing(result));
    await pages.show(
      result.pages,
      () => `The grid, with ${counted(result.count, "match", "matches")} marked`,
    );
  }

  const download = ({ suffix, title }) => [
    title,
    suffix,
    () => {
      const request = { ...requestFor(project.data), suffix };
      errand(`${solve.name()}: ${suffix}`, async (ask) =>
        saveAs(solve.name(), suffix, asBlob((await ask("find", request)).result)),
      );
    },
  ];

  const downloads = downloadMenu(() => catalogue.match_formats.map(download));

  project.watch((data) => {
    grid.show(data.grid);
    downloads[0].disabled = !isGiven(data.grid);
    words.show(data.words);
    setValue(shape, data.shape);
    seek.show(data.seek);
    words.element.hidden = forms.words.element.hidden = data.seek !== "words";
    shapeBox.hidden = forms.shape.element.hidden = data.seek !== "shape";
    for (const each of Object.values(forms)) each.show(data.keys);
  }, preview.redraw);

  const asking = [
    section("Grid", grid.element),
    section("Look for", seek.element, words.element, shapeBox),
    folded(
      "More options",
      Object.values(forms).map(({ element }) => element),
    ),
  ];
  const toolbar = [spacer(), downloads];
  const parts = [
    sidebars(asking, section("Found", results), {
      tabindex: 0,
      role: "group",
      "aria-label": "Found",
    }),
    desk("The solved grid", { toolbar, notices: preview.notices }, pages.element),
  ];
  onBrowserPrint(project, pages.copies);
  return workbench(parts, grid.take);
}

function listing({ count, matches, missing, unfound, leftover }) {
  const row = ({ word, cell: [r, c], way }) =>
    el(
      "li",
      {},
      el("strong", { dir: "auto" }, word),
      " ",
      el("small", {}, `row ${r + 1}, column ${c + 1}${way ? `, ${WAYS[way] ?? way}` : ""}`),
    );
  const more =
    unfound > missing.length ? ` and ${(unfound - missing.length).toLocaleString("en")} more` : "";
  return [
    el(
      "p",
      { role: "status" },
      counted(count, "match", "matches") +
        (count > matches.length ? `, of which these are the first ${matches.length}` : ""),
    ),
    missing.length > 0 &&
      el(
        "div",
        { class: "message note" },
        icon("note"),
        el("p", {}, `Not in the grid: ${missing.join(", ")}${more}.`),
      ),
    el("ul", { class: "matches" }, matches.map(row)),
    leftover &&
      el(
        "div",
        { class: "field" },
        el("h3", {}, "Leftover letters"),
        el("p", { class: "leftover", dir: "auto" }, leftover),
      ),
  ];
}
