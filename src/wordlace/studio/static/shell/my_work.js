// My work: the projects in this browser, and their copies as files.
import { button, dialog, el, fill, hint, icon, iconButton } from "../parts/dom.js";
import { fileButton, PROJECT_SUFFIX, saveAs, upload } from "../parts/files.js";
import { Lane } from "../parts/lane.js";
import { messageList, tell } from "../parts/messages.js";
import { fitsEditor, kindNamed } from "./catalogue.js";
import { Failure } from "./failure.js";
import { Project, tellOtherTabs } from "./project.js";
import { isPersistent, keptProjects, projects } from "./storage.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A project goes by its title, until it is given a name of its own. */
const nameOf = (screen, data) => data.name || screen.name(data);

export async function openShelf(screens, current, show) {
  const [list, said] = [el("ul", { class: "shelf" }), messageList()];
  const removed = new Set();

  /** Returns whether it could be shown. */
  function open(project) {
    try {
      show(project);
      box.close();
      return true;
    } catch (error) {
      project.close();
      said.fail(asFailure(error));
      return false;
    }
  }

  function copy({ type, data }) {
    const project = Project.create(type, { ...data, name: data.name && `${data.name} (copy)` });
    if (!open(project)) return;
    project.keep();
    tell("This is the copy. The original is in My work.");
  }

  function row(record) {
    const [screen, isOpen] = [screens[record.type], record.id === current.id];
    let name = nameOf(screen, record.data);
    const item = el("li");
    const toggle = async () => {
      const restoring = removed.delete(record.id);
      if (!restoring) removed.add(record.id);
      await (restoring ? projects.put(record) : projects.remove(record.id));
      tellOtherTabs(record.id);
      draw();
      item.querySelector("button").focus();
    };
    const when = isOpen ? "open now" : WHEN.format(record.updated);
    const about = (screen.about?.(record.data) ?? [screen.title]).filter(Boolean).join(" · ");
    async function rename(typed) {
      const project = isOpen ? current : await Project.open(record.id);
      if (project && typed !== name) {
        project.edit({ name: typed });
        if (!isOpen) record = { ...record, data: project.data, revision: project.revision };
        name = nameOf(screen, project.data);
      }
      if (!isOpen) project?.close();
      draw();
      item.querySelector("button").focus();
    }
    function askName() {
      const input = el("input", { "aria-label": "Name", dir: "auto", value: name });
      const done = () => rename(input.value.trim());
      input.addEventListener(
        "keyup",
        ({ key }) => key === "Enter" && input.value !== name && done(),
      );
      fill(item, input, button("Done", done, { class: "primary" }));
      input.select();
    }
    const choose = async () =>
      isOpen
        ? box.close()
        : open((await Project.open(record.id)) ?? Project.create(record.type, record.data));
    const draw = () =>
      removed.has(record.id)
        ? fill(
            item,
            el("span", { class: "hint grow" }, `Deleted “${name}”.`),
            button("Undo", toggle),
          )
        : fill(
            item,
            el(
              "button",
              { class: "row", onclick: choose },
              icon(record.type),
              el(
                "span",
                {},
                el("strong", { dir: "auto" }, name),
                el("small", { dir: "auto" }, about),
                el("small", {}, when),
              ),
            ),
            iconButton("pencil", `Rename “${name}”`, askName),
            button("Make a copy", () => copy(record), {
              class: "quiet small",
              "aria-label": `Make a copy of “${name}”`,
            }),
            iconButton("download", `Save “${name}” as a file`, () => saveProject(screen, record)),
            iconButton("trash", `Delete “${name}”`, toggle, { disabled: isOpen }),
          );
    draw();
    return item;
  }

  const others = (await keptProjects()).filter(({ id }) => id !== current.id);
  fill(list, [current, ...others].map(row));
  const box = dialog("My work", [
    hint(
      "Everything you make is kept in this browser as you type. Save it as a file to back it up, or to take it to another computer.",
    ),
    list,
    said.element,
    fileButton("Open a saved file…", ([file]) => openFile(screens, file, show)),
  ]);
}

// A project as a file: save one, open one, and remind people to.

const [FORMAT, VERSION] = ["wordlace-book", 1];
const MAY_BE_CLEARED =
  "This browser may clear your work when it is short of space. Keep a copy as a file.";
const reminded = new Set();
let reminder = null;

/** This needs no server, so that work can always be got out. */
export async function saveProject(screen, { id, type, data }) {
  const { studio, ...book } = await screen.toManifest(data);
  const manifest = {
    format: FORMAT,
    version: VERSION,
    ...book,
    studio: { ...studio, type, name: data.name },
  };
  saveAs(nameOf(screen, data), PROJECT_SUFFIX, new Blob([JSON.stringify(manifest)]));
  if (reminder?.dataset.project === id) reminder.remove();
}

/** Once in a visit for each project, unless the browser agrees to keep it. */
export async function remindToSave(screen, project) {
  if (reminded.has(project.id)) return;
  reminded.add(project.id);
  if ((await isPersistent()) || project.signal.aborted) return;
  const line = (reminder = el(
    "p",
    { class: "reminder", role: "status", "data-project": project.id },
    icon("note"),
    el("span", { class: "grow" }, MAY_BE_CLEARED),
    button("Save a copy", () => saveProject(screen, project), { class: "small" }),
    iconButton("close", "Dismiss the reminder", () => line.remove()),
  ));
  document.querySelector("footer").append(line);
  project.signal.addEventListener("abort", () => line.remove());
}

const asFailure = (error) =>
  error instanceof Failure ? error : Failure.saying("This project is damaged.");

/** What was saved here is read here, whatever its size. The server makes any other book's puzzles. */
export function openFile(screens, file, show, holds = "book") {
  const [lane, said] = [new Lane(), messageList()];
  document.querySelector("dialog")?.close();
  const box = dialog(`Opening ${file.name}`, [lane.element, said.element]);
  box.addEventListener("close", () => lane.stop());
  lane.run(async (ask) => {
    const [type, data] = await (holds === "book" ? bookIn : puzzleIn)(file, screens, ask);
    let project;
    try {
      show((project = Project.create(type, data())));
    } catch (error) {
      project?.close();
      throw asFailure(error);
    }
    project.keep();
    box.close();
  }, said.fail);
}

/** Resolves to the type of the project, and a function that makes its data. */
async function bookIn(file, screens, ask) {
  const parsed = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const manifest = isAsSaved(parsed)
    ? parsed
    : (await ask("reopen", { file: await upload(file) })).result;
  const { type: saved, name } = manifest.studio ?? {};
  const type = Object.hasOwn(screens, saved) ? saved : "book";
  return [type, () => ({ ...screens[type].fromManifest(manifest), name })];
}

/** A book can print any puzzle, so it takes what no other screen can edit. */
async function puzzleIn(file, screens, ask) {
  const { result: puzzles } = await ask("gather", { files: [await upload(file)] });
  const [{ puzzle }] = puzzles;
  const isOfWords = kindNamed(puzzle.kind)?.needs_words;
  const isEditable = puzzle.kind === "crossword" && fitsEditor(puzzle);
  const type = isOfWords ? "worksheet" : isEditable && "crossword";
  if (type) return [type, () => screens[type].fromPuzzle(puzzle)];
  return ["book", () => screens.book.fromManifest({ puzzles })];
}

/** The page writes each puzzle out in full, and would pass over keys that stand for more. */
function isAsSaved(manifest) {
  const { format, version, studio, defaults, puzzles } = manifest ?? {};
  const isInFull = (entry) =>
    entry && !entry.file && !entry.per_list && (!entry.list || entry.studio?.list);
  return (
    format === FORMAT &&
    version === VERSION &&
    studio &&
    !defaults &&
    Array.isArray(puzzles) &&
    puzzles.every(isInFull)
  );
}
