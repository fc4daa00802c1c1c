// The top bar's buttons: undo, redo, a new project, the shelf, and light or dark.
import { button, el, iconButton } from "../parts/dom.js";
import { banner, tell } from "../parts/messages.js";
import { openFile, openShelf, remindToSave } from "./my_work.js";
import { Project } from "./project.js";
import { recall, remember } from "./storage.js";

/** The files that a screen makes part of its own project. */
const TAKES = { book: ["puzzle", "crossword"], crossword: ["crossword"] };

export function projectTools(screens, show) {
  let project = null;
  const saved = el("span", { class: "saved" });
  const undo = iconButton("undo", "Undo", () => project.undo());
  const redo = iconButton("redo", "Redo", () => project.redo());

  function startAnother() {
    const { type, revision, lost } = project;
    show(Project.create(type, screens[type].fresh({ empty: true })));
    if (revision && !lost) tell("The last one is kept in My work.");
  }

  function refresh() {
    saved.textContent = savedWording(project);
    banner(
      "deleted",
      project.lost === "deleted" && "This project was deleted in another tab.",
      button("Keep it", () => project.keep(), { class: "small" }),
    );
    undo.ariaDisabled = !project.canUndo;
    redo.ariaDisabled = !project.canRedo;
  }

  addEventListener("our-file", ({ detail: { file, holds, pass } }) => {
    const isTaken = TAKES[project.type]?.includes(holds) && !document.querySelector("dialog");
    if (isTaken) pass();
    else openFile(screens, file, show, holds);
  });
  addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    if (!project || !["z", "y"].includes(key) || event.target.closest("dialog")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) project.redo();
    else project.undo();
  });

  return {
    element: [
      saved,
      undo,
      redo,
      button("New", startAnother, { icon: "plus", class: "quiet" }),
      button("My work", () => openShelf(screens, project, show), {
        icon: "folder",
        class: "quiet",
      }),
      themeButton(),
    ],
    attach(shown) {
      project = shown;
      const remind = () => shown.revision && remindToSave(screens[shown.type], shown);
      for (const listener of [refresh, remind])
        shown.addEventListener("storage", listener, { signal: shown.signal });
      refresh();
    },
  };
}

function savedWording({ lost, revision, saved }) {
  if (lost) return "Not saved";
  if (!revision) return "";
  return saved ? "Saved in this browser" : "Saving…";
}

function themeButton() {
  const root = document.documentElement;
  root.dataset.theme = recall("theme") ?? "";
  return iconButton("theme", "Light or dark", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = wanted === system ? "" : wanted;
    remember("theme", root.dataset.theme || null);
  });
}
