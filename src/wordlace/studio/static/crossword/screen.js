// Crossword: a choice of ways to start, and then the editor.
import { button, el, folded, hint, icon, setValue } from "../parts/dom.js";
import { acceptDrops, fileButton, upload } from "../parts/files.js";
import { form, joined } from "../parts/form.js";
import { Lane } from "../parts/lane.js";
import { listOf, typedList } from "../parts/lists.js";
import { tell } from "../parts/messages.js";
import { complete } from "../parts/recipe.js";
import { catalogue, fitsEditor, kindNamed, named } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { saveProject } from "../shell/my_work.js";
import {
  blankGrid,
  freshCrossword,
  holding,
  themesRecipe,
  toManifest,
  UNRECORDED_EDITION,
} from "./data.js";
import { editor } from "./editor.js";
import { kindSettings, notices } from "./options.js";
import { fileOf, wordListPicker } from "./word_list.js";

export const crossword = {
  title: "Newspaper grid",
  fresh: freshCrossword,
  name: ({ keys }) => keys.title ?? "Crossword",
  toManifest,
  fromManifest: ({ studio }) => ({
    ...freshCrossword(),
    edition: UNRECORDED_EDITION,
    ...studio.data,
  }),
  fromPuzzle: (puzzle) => ({ ...freshCrossword(), ...holding(freshCrossword(), puzzle) }),
  view,
};

function view(project) {
  const editing = editor(project, {
    nameOf: crossword.name,
    save: () => saveProject(crossword, project),
    open: (files) => starting.open(files),
  });
  const starting = start(project, (notes) => [editing.tell(notes), editing.focus()], editing.tell);
  project.watch(
    (data) => {
      [starting.element.hidden, editing.element.hidden] = [Boolean(data.grid), !data.grid];
      starting.show(data);
    },
    () => [starting.stop(), editing.show()],
  );
  return [starting.element, editing.element];
}

// The three ways to begin a crossword: from themes, a blank grid, or a file.

/** `begun(notes)` is called once there is a grid, and from then on `told(notes, failure)`. */
function start(project, begun, told) {
  const lane = new Lane(project.signal);
  const { setKey } = project;
  const { choices, default: usual } = catalogue.crossword_size;
  const label = (side) => (Number(side) ? [side, side] : side.split("x")).join(" × ");
  const labels = Object.fromEntries(choices.map((side) => [side, label(side)]));
  const size = { name: "size", choices, labels, default: usual };
  const [shape, more] = [
    form([size, ...kindSettings("style", "symmetry")], setKey),
    form([...kindSettings("min_score"), ...named(catalogue.alphabet, ["language"])], setKey, {
      hints: true,
    }),
  ];
  const limits = form(kindSettings("max_words", "max_blocks", "leave_out", "effort"), setKey, {
    hints: true,
  });
  const [forms, wordList] = [joined([shape, limits, more]), wordListPicker(project)];
  const said = notices(forms.formFor);
  const themes = el("textarea", {
    "aria-label": "Themes",
    dir: "auto",
    rows: 5,
    placeholder: "rain check\nsnow globe\nwind chime\nsun screen",
    oninput: () => project.edit({ themes: typedList(themes.value) }, "themes"),
  });
  const sides = ["Width", "Height"].map((label) =>
    el("input", { "aria-label": label, inputmode: "numeric", value: usual }),
  );

  function begin(changes, notes = []) {
    project.edit(changes);
    begun(notes);
  }

  function run(task) {
    said.show();
    lane.run(task, (failure) => {
      if (project.data.grid) return told([], failure);
      said.fail(failure);
      said.element.scrollIntoView({ block: "nearest" });
    });
  }

  const design = () =>
    run(async (ask) => {
      const { data } = project;
      const { reading, made } = await complete(
        themesRecipe(data, data.scored && (await fileOf(data.scored))),
        ask,
      );
      if (made.failure) throw new Failure(made.failure);
      begin(
        holding(data, made.puzzle, ({ text }) => reading.words.some(([theme]) => theme === text)),
        [...reading.notes, ...made.notes],
      );
      tell("The fill is in colour. Keep it, change any of it, or fill again.");
    });

  function blank() {
    const [numbers, most] = [sides.map(({ value }) => Number(value)), catalogue.limits.crossword];
    if (numbers.every((side) => Number.isInteger(side) && side >= 2 && side <= most))
      begin({ grid: blankGrid(...numbers) });
    else said.fail(Failure.saying(`The width and the height are whole numbers from 2 to ${most}.`));
  }

  const open = ([file]) =>
    run(async (ask) => {
      const { result, notes } = await ask("gather", { files: [await upload(file)] });
      const [{ puzzle, words }] = result;
      if (!puzzle && project.data.grid)
        throw Failure.saying(
          `${file.name} is not a crossword. To fill from a list of words, load it under Word list.`,
        );
      if (!puzzle) return project.edit({ themes: typedList(listOf(words).text) });
      const most = catalogue.limits.crossword;
      if (kindNamed(puzzle.kind)?.boxed === false)
        throw Failure.saying(`${file.name} is not a crossword.`);
      if (puzzle.entries.some(({ word }) => /^\?+$/.test(word)))
        throw Failure.saying(`${file.name} comes without its answers, so it cannot be edited.`);
      if (!fitsEditor(puzzle))
        throw Failure.saying(`The editor takes grids up to ${most}x${most}.`);
      const { data } = project;
      if (data.grid) {
        project.keepApart(data);
        tell("The last one is kept in My work.");
      }
      const credits = { title: null, author: null, copyright: null, instructions: null };
      const alphabet = data.grid ? catalogue.alphabet.map(({ name }) => [name, null]) : [];
      const keys = { ...data.keys, ...credits, ...Object.fromEntries(alphabet) };
      begin(holding({ keys }, puzzle), notes);
    });

  const card = (name, title, text, ...content) =>
    el("section", { class: "way" }, el("h2", {}, icon(name), title), hint(text), content);
  const element = el(
    "div",
    { class: "start" },
    el(
      "div",
      { class: "ways" },
      el(
        "header",
        {},
        el("h2", {}, "Make a crossword"),
        hint(
          "A newspaper grid, filled from a dictionary. For a crossword of your own words only, use Worksheet and choose Crisscross.",
        ),
      ),
      el("div", { class: "notices" }, lane.element, said.element),
      card(
        "fill",
        "From themes",
        "Your long entries are placed symmetrically, and the blocks and the fill are designed around them. You may give none.",
        themes,
        shape.element,
        folded("Limits", limits.element),
        folded("Word list", wordList.element, more.element),
        button("Design and fill", design, { class: "primary" }),
      ),
      card(
        "crossword",
        "A blank grid",
        "Lay the blocks yourself, and see at once which rules they break.",
        el("div", { class: "sides" }, sides[0], "×", sides[1]),
        button("Start blank", blank),
      ),
      card(
        "folder",
        "From a file",
        "Carry on with a .puz, an .ipuz or a wordlace puzzle.",
        fileButton("Open a crossword…", open),
      ),
    ),
  );

  return {
    element: acceptDrops(element, open),
    open,
    stop: () => lane.stop(),
    show(data) {
      setValue(themes, data.themes.text);
      forms.show(data.keys);
      wordList.show(data.scored);
    },
  };
}
