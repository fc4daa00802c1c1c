// Type or paste words, or give a file, and see how they were read.
import { catalogue, without } from "../shell/catalogue.js";
import {
  assign,
  button,
  counted,
  el,
  fill,
  hint,
  onChange,
  onNewContents,
  refill,
  setValue,
  stack,
} from "./dom.js";
import { acceptDrops, chosenFile, fileButton, upload } from "./files.js";
import { form } from "./form.js";
import { Lane } from "./lane.js";
import { cellKey, holdsMore, inBox, listOf, PARTS, typedList, withWords } from "./lists.js";
import { messageList, tell } from "./messages.js";
import { spellingOf } from "./wording.js";

const ONLY_WORDS = "The list now has only its words and clues. Undo brings back the rest.";

/**
 * `set(list, field)` is called with each change. `otherForms` finds options that are not its own,
 * and `keys()` gives the puzzle's.
 */
export function wordsEditor(set, otherForms, keys) {
  let [list, reading, boxed, replacing] = [null, null, null, false];
  const visible = () => boxed ?? list;
  const readAs = (layout, field) => set({ ...visible(), words: null, layout }, field);
  const state = (changes) => readAs({ ...visible().layout, ...changes }, "layout");
  const layout = form(
    without(catalogue.layout, ["list_name"]),
    (name, value) => state({ [name]: value }),
    { hints: true },
  );
  const said = messageList((name) => (layout.has(name) ? layout : otherForms(name)));
  const [table, saidOfClues] = [wordsTable(state, rewrite), messageList()];

  function rewrite(words, field) {
    const changed = withWords(list, reading, words);
    if (!changed.edits && holdsMore(list, reading)) tell(ONLY_WORDS);
    set(changed, field);
  }

  const suggesting = new Lane();
  const suggestClues = () =>
    suggesting.run(async (ask) => {
      if (!reading) return;
      const [asked, language] = [list, spellingOf(keys())];
      const { result, notes } = await ask("add_clues", { words: reading.words, language });
      if (list !== asked) return;
      rewrite(result);
      saidOfClues.show(notes);
    }, saidOfClues.fail);
  const suggest = button("Suggest clues", suggestClues, { class: "small", icon: "fill" });

  const box = el("textarea", {
    class: "words",
    "aria-label": "Words",
    dir: "auto",
    wrap: "off",
    autocapitalize: "off",
    placeholder:
      "Type or paste your words,\none on each line.\n\nFor clues:\nowl: A bird that hunts at night",
    // What was stated about one list must not steer the reading of the next.
    onbeforeinput: () =>
      (replacing = box.selectionEnd - box.selectionStart >= box.value.trim().length),
    oninput() {
      const kept = !replacing && box.value.trim() && { layout: boxed.layout, title: list.title };
      set({ ...typedList(box.value), ...kept }, "words");
    },
  });
  const take = ([file]) =>
    upload(file).then((given) => set({ ...typedList(), file: given }), said.fail);
  const [chosen, which, summary] = [el("div"), el("div"), el("span", { class: "hint grow" })];
  const stated = el("summary");
  const forget = button("Work it out again", () => readAs({}), { class: "small" });
  const advanced = el(
    "details",
    { class: "minor" },
    stated,
    stack(layout.element, el("div", {}, forget)),
  );

  function asText() {
    if (!reading?.words.length) return tell("No words have been read from this file yet.");
    if (!list.file) tell(ONLY_WORDS);
    set(listOf(reading.words));
  }

  /** A file stands in for the box, and so does text that the box cannot show with its edits. */
  const showStandIn = onChange((isShown, file) => {
    const edit = button("Edit as text", asText, { class: "quiet small" });
    const remove = () => set(typedList());
    box.hidden = isShown;
    fill(chosen, isShown && chosenFile(file?.name ?? "Your list", null, remove, edit));
  });

  const showLists = onNewContents((names, name) => {
    const onchange = (event) => state({ list_name: event.target.value || null });
    const options = names.map((each) =>
      el("option", { value: each, selected: each === name }, each),
    );
    if (which.contains(document.activeElement)) return;
    fill(
      which,
      names.length > 1 &&
        el(
          "label",
          { class: "field" },
          `This has ${names.length} lists. Use`,
          el("select", { onchange }, el("option", { value: "" }, "The words shown below"), options),
        ),
    );
  });

  const showReading = onChange((shown, notes) => {
    const clues = shown.words.filter(([, clue]) => clue).length;
    summary.textContent = shown.words.length
      ? counted(shown.words.length, "word") + (clues ? `, ${counted(clues, "clue")}` : "")
      : "";
    said.show([...shown.notes, ...JSON.parse(notes)], shown.failure);
    if (shown.failure) said.element.scrollIntoView({ block: "nearest" });
    table.show(shown);
  });

  const element = stack(
    box,
    chosen,
    el(
      "div",
      { class: "actions end" },
      summary,
      suggest,
      fileButton("Open a file…", take, { class: "small" }),
    ),
    which,
    said.element,
    suggesting.element,
    saidOfClues.element,
    table.element,
    advanced,
  );
  return {
    element: acceptDrops(element, take),
    take,
    /** While there is no reading yet, the last one stays in sight, and cannot be edited. */
    show(shownList, shownReading, notes = []) {
      if (shownList !== list) saidOfClues.show();
      [list, reading] = [shownList, shownReading];
      suggest.hidden = !reading?.words.some(([, clue]) => !clue);
      boxed = inBox(list, reading);
      setValue(box, boxed?.text);
      assign(box, "readOnly", Boolean(list.edits && !reading)); // It does not show them yet.
      showStandIn(!boxed, list.file);
      layout.show(visible().layout);
      const count = Object.values(visible().layout).filter((value) => value !== null).length;
      stated.textContent = `How the list is read${count ? ` (${count} set)` : ""}`;
      forget.hidden = !count;
      table.lock(!reading);
      if (!reading) return;
      showReading(reading, JSON.stringify(notes));
      showLists(reading.lists, list.layout.list_name);
    },
  };
}

// How a list was read. A column's role can be changed here, and a word or a clue edited.

const ROLES = {
  word: "Word",
  clue: "Clue",
  ignored: "Not used",
  score: "Score",
  list: "List’s name",
  option: "Not used",
};

/** `state(layout)` is told of a change of roles, and `rewrite(words, field)` of each key that is typed. */
function wordsTable(state, rewrite) {
  const element = el("div", {
    class: "reading",
    role: "group",
    "aria-label": "How the words were read",
    tabindex: 0,
    hidden: true,
  });
  // Rows are not redrawn for what is typed in them until the typist leaves, or a row with no word would go.
  let [words, isRewriting, ownReading] = [[], false, null];
  const focusedCell = () =>
    document.activeElement.matches(".reading input") && document.activeElement;

  function give(columns, column, role) {
    const at = Object.fromEntries(
      PARTS.map((each) => [each, columns.findIndex((x) => x.role === each && x.real)]),
    );
    const other = role === "word" ? "clue" : "word";
    if (role === "ignored") at[columns[column].role] = -1;
    else [at[role], at[other]] = [column, at[other] === column ? at[role] : at[other]];
    state({
      word_column: at.word < 0 ? null : String(at.word + 1),
      clue_column: at.clue < 0 ? "none" : String(at.clue + 1),
    });
  }

  function heading({ role, real }, column, columns) {
    if (!real || columns.filter((each) => each.real).length < 2)
      return el("th", { scope: "col", class: role }, ROLES[role]);
    const options = new Set(["word", "clue", ...(role === "clue" ? ["ignored"] : []), role]); // Some column must hold the words.
    const onchange = (event) => give(columns, column, event.target.value);
    return el(
      "th",
      { scope: "col", class: role },
      el(
        "select",
        { "aria-label": `Column ${column + 1} holds`, "data-key": `role ${column}`, onchange },
        [...options].map((each) =>
          el("option", { value: each, selected: each === role }, ROLES[each]),
        ),
      ),
    );
  }

  function cell(text, role, index) {
    const part = PARTS.indexOf(role);
    if (index === null || part < 0)
      return el("td", { class: "unused", dir: "auto", title: text }, text);
    function oninput({ target }) {
      words = words.with(index, words[index].with(part, target.value.trim()));
      isRewriting = true;
      rewrite(words, `${role} ${index}`);
      isRewriting = false;
    }
    const value = words[index][part] ?? "";
    return el(
      "td",
      {},
      el("input", {
        value,
        title: value,
        dir: "auto",
        "aria-label": `${ROLES[role]} ${index + 1}`,
        "data-key": `${role} ${index}`,
        oninput,
      }),
    );
  }

  function show(reading) {
    if (isRewriting) ownReading = reading;
    else if (reading !== ownReading) draw(reading);
  }

  function draw(reading) {
    const typing = focusedCell();
    ownReading = null;
    const { columns, rows, unshown, notes, failure, edits } = reading;
    const flagged = new Set([...notes, ...(failure?.messages ?? [])].map(({ line }) => line));
    const selection = typing && [typing.selectionStart, typing.selectionEnd];
    words = reading.words;
    element.hidden = !rows.length;
    refill(
      element,
      el(
        "table",
        {},
        el(
          "thead",
          {},
          el(
            "tr",
            {},
            el("th", { scope: "col" }, el("span", { class: "unseen" }, "Line")),
            columns.map(heading),
          ),
        ),
        el(
          "tbody",
          {},
          rows.map(({ line, role, cells, word, real }) =>
            el(
              "tr",
              { class: `${role} ${real && flagged.has(line) ? "flagged" : ""}` },
              el("th", { scope: "row" }, String(line)),
              role === "entry" || role === "header"
                ? columns.map((column, k) =>
                    cell(edits?.[cellKey({ line, cells }, k)] ?? cells[k] ?? "", column.role, word),
                  )
                : el(
                    "td",
                    { class: "unused", colspan: columns.length, dir: "auto" },
                    `${role === "heading" ? "Heading" : "Not used"}: ${cells.join(" ")}`,
                  ),
            ),
          ),
        ),
      ),
      unshown > 0 && hint(`and ${counted(unshown, "more row")}`),
    );
    if (selection) document.activeElement.setSelectionRange?.(...selection);
  }

  element.addEventListener("focusout", () =>
    setTimeout(() => ownReading && !focusedCell() && draw(ownReading)),
  );

  /** Rows that no longer stand for the list take no typing. */
  function lock(isLocked) {
    element.classList.toggle("locked", isLocked);
    for (const input of element.querySelectorAll("input")) assign(input, "readOnly", isLocked);
  }

  return { element, show, lock };
}
