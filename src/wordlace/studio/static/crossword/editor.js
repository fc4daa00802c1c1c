// The grid, between the words that fit it and its clues.
import { segments } from "../parts/controls.js";
import {
  button,
  counted,
  dialog,
  el,
  fill,
  folded,
  iconButton,
  section,
  spacer,
  uniqueId,
} from "../parts/dom.js";
import { form, joined } from "../parts/form.js";
import { Lane } from "../parts/lane.js";
import { outputs } from "../parts/outputs.js";
import { desk, pageView, sidebars, workbench } from "../parts/workbench.js";
import { among, catalogue, named } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { adviser, reviewOf } from "./advice.js";
import { board, Cursor } from "./board.js";
import { candidates } from "./candidates.js";
import { checks, flawsOf, linesOf } from "./checks.js";
import { clueList } from "./clues.js";
import { entering, finishedEntry, FREE, wordedSketchOf } from "./data.js";
import { filler } from "./filling.js";
import { kindSettings, notices } from "./options.js";
import { at, slotsOf } from "./slots.js";
import { askWith, wordListPicker } from "./word_list.js";

const MOST_WARNINGS = 4;
const RED = ["banned", "repeat"];
const KEYS =
  "Full stop: block · Space: turn · Tab: next word · Escape, then Tab: leave the grid · Drag: region";

/** `nameOf(data)` is the project's name, `save()` writes it to a file, and `open(files)` takes a drop. */
export function editor(project, { nameOf, save, open }) {
  const [cursor, help] = [new Cursor(project), uniqueId()];
  const forms = settings(project);
  const [said, saidOfFill] = [notices(forms.all.formFor), notices(forms.all.formFor)];
  const advice = adviser(project, cursor, said, show);
  const filling = filler(project, cursor, saidOfFill);
  let [tool, trial] = ["letters", null];

  const grid = board(cursor, () => tool === "blocks", help);
  const [clues, checked, wordList] = [
    clueList(project, cursor, filling.suggestClues),
    checks(cursor, grid.focus),
    wordListPicker(project),
  ];
  const offered = candidates(project, cursor, {
    choose(word) {
      trial = null;
      project.edit(entering(project.data, [{ ...word, cells: cursor.slot.cells }]));
      grid.focus();
    },
    ban: filling.ban,
    filter: advice.filter,
    try(letters) {
      trial = letters;
      showGrid();
    },
  });

  /** What is sent out with flaws still goes, but not without a word. */
  async function warnOfFlaws(data, ask) {
    if (!finishedEntry(data)) return data;
    try {
      const { result } = await askWith(data.scored, ask, "review", wordedSketchOf(data));
      saidOfFill.show(warnings(data, reviewOf(result)));
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      saidOfFill.show([{ parts: ["Its words have not been checked, for want of the word list."] }]);
    }
    return data;
  }

  function preview() {
    const [lane, pages, told] = [new Lane(), pageView(), notices()];
    const print = button("Print", () => [box.close(), out.print()], {
      icon: "print",
      class: "primary",
    });
    const foot = el("div", { class: "actions end" }, print);
    const box = dialog(
      "Print preview",
      [lane.element, told.element, pages.element, foot],
      "preview",
    );
    box.addEventListener("close", () => lane.stop());
    print.disabled = true;
    lane.run(async (ask) => {
      const data = await warnOfFlaws(project.data, ask);
      const { result, notes } = await ask("draw", { ...requestFor(data), show: "all" });
      told.show([...warnings(data, advice.review), ...notes]);
      await pages.show(result.pages, (k) => `Page ${k + 1}`);
      print.disabled = false;
    }, told.fail);
  }

  const out = outputs({
    project,
    settle: warnOfFlaws,
    requestFor,
    nameOf,
    save,
    formats: () => catalogue.formats,
    formFor: forms.all.formFor,
  });
  const tools = segments(
    [
      ["letters", "Letters"],
      ["blocks", "Blocks"],
    ],
    (chosen) => (tool = chosen),
  );
  const [fillButton, clearer] = [
    button("Fill", filling.fill, { icon: "fill", class: "filler" }),
    button("Clear fill", filling.clear, { icon: "erase", class: "shy", title: "Clear fill" }),
  ];
  const facts = el("p", { class: "facts" });
  tools.show(tool);

  function showGrid() {
    const flaws = flawsOf(project.data, advice.review);
    const cellsWith = (kinds) =>
      flaws.filter(({ kind }) => kinds.includes(kind)).flatMap(({ slots }) => slots.flat());
    grid.show(project.data, {
      faulty: [...(advice.faults ?? []).flatMap(({ cells }) => cells), ...cellsWith(RED)],
      doubtful: cellsWith(["unlisted"]),
      fresh: filling.fresh(),
      letters: advice.letters,
      trial,
    });
  }

  function show() {
    const { data } = project;
    if (!data.grid) return;
    const [{ slot }, { survey, review }] = [cursor, advice];
    showGrid();
    offered.show(data.grid, slot, survey?.slots.get(slot?.id), survey?.candidates);
    checked.show(data, advice);
    clues.show(data, flawsOf(data, review), review?.suggestions ?? new Map());
    forms.show(data);
    wordList.show(data.scored);
    fillButton.lastChild.textContent = filling.label();
    clearer.disabled = !filling.canClear();
    if (survey)
      fill(
        facts,
        factsOf(data.grid, survey).map((text) => el("span", {}, text)),
      );
  }

  function refresh() {
    trial = null;
    advice.refresh();
    show();
  }
  cursor.addEventListener("move", refresh);

  const toolbar = [
    tools.element,
    fillButton,
    clearer,
    spacer(),
    button("Test-solve", out.play, { icon: "play", class: "shy", title: "Test-solve" }),
    button("Print", preview, { icon: "print", class: "shyer", title: "Print" }),
    out.menu,
  ];
  const underneath = el(
    "div",
    { class: "underneath" },
    facts,
    iconButton("circle", "Circle this square", () => cursor.toggleCircle()),
    iconButton("several", "Several letters in this square", () =>
      rebus(cursor, at(project.data.grid, cursor.cell)),
    ),
  );
  const parts = [
    desk(
      "The crossword",
      { toolbar, notices: [filling.progress, said.element, saidOfFill.element] },
      grid.element,
      underneath,
      el("p", { class: "proof", id: help }, KEYS),
    ),
    sidebars(
      [
        offered.element,
        advice.progress,
        section("Grid", checked.element, forms.rules.element, forms.symmetry.element),
        folded("Word list", wordList.element, forms.words.element),
      ],
      [folded("Title and page", forms.page.element), clues.element],
    ),
  ];

  return {
    element: workbench(parts, open),
    focus: grid.focus,
    tell: saidOfFill.show,
    show() {
      filling.stopIfOutdated();
      if (project.data.grid) refresh();
    },
  };
}

function requestFor(data) {
  const entry = finishedEntry(data);
  if (!entry)
    throw Failure.saying("Fill every square first. Until then, you can download the project.");
  return { entry, style: among(catalogue.style, data.keys) };
}

function warnings(data, review) {
  const texts = linesOf(flawsOf(data, review)).map(({ text }) => text);
  const more = texts.splice(MOST_WARNINGS).length;
  if (more) texts.push(`See Grid for ${more} more.`);
  return texts.length ? [{ parts: [`Before you share it: ${texts.join(" ")}`] }] : [];
}

function settings(project) {
  const { setKey } = project;
  const style = kindSettings("style").map((setting) => ({
    ...setting,
    label: "Rules",
    choices: [...setting.choices, FREE],
  }));
  const symmetry = form(
    [{ name: "symmetric", label: "Keep blocks symmetric", type: "bool", default: true }],
    (_, value) => project.edit({ symmetric: value ?? true }),
  );
  const avoid = kindSettings("avoid").map((setting) => ({
    ...setting,
    label: "Banned words",
    hint: "Fills and candidates leave these out.",
  }));
  const rules = form([...style, ...kindSettings("symmetry")], setKey);
  const words = form(
    [...kindSettings("min_score", "effort"), ...avoid, ...catalogue.alphabet],
    setKey,
    { hints: true },
  );
  const page = form(
    [
      ...kindSettings("title", "author", "copyright"),
      ...named(catalogue.style, ["instructions", "look", "paper", "large_print", "key", "font"]),
    ],
    setKey,
  );
  const all = joined([rules, words, page]);
  return {
    rules,
    symmetry,
    words,
    page,
    all,
    show: (data) => [all.show(data.keys), symmetry.show(data)],
  };
}

function factsOf(grid, survey) {
  const scores = [...survey.slots.values()]
    .map(({ score }) => score)
    .filter((score) => score !== null);
  const mean = scores.length && Math.round(scores.reduce((a, b) => a + b) / scores.length);
  return [
    counted(slotsOf(grid).length, "word"),
    counted(grid.flat().filter((cell) => cell === null).length, "block"),
    `${slotsOf(grid).filter(({ cells }) => cells.length === 3).length} of three letters`,
    ...(scores.length ? [`mean score ${mean}`] : []),
  ];
}

function rebus(cursor, letters) {
  function put() {
    box.close();
    cursor.put(field.value.replace(/\s/g, ""));
  }
  const field = el("input", {
    "aria-label": "Letters",
    maxlength: catalogue.limits.cell,
    autofocus: true,
    value: letters,
    onkeydown: (event) => event.key === "Enter" && [event.preventDefault(), put()],
  });
  const box = dialog("Several letters in one square", [
    field,
    el("div", { class: "actions end" }, button("Put them in", put, { class: "primary" })),
  ]);
}
