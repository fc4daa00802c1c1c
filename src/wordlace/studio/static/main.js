// The frame round the four screens: which one shows, and which project it has open.
import { book } from "./book/screen.js";
import { crossword } from "./crossword/screen.js";
import { el, fill, icon } from "./parts/dom.js";
import { tell } from "./parts/messages.js";
import { loadCatalogue } from "./shell/catalogue.js";
import { Project } from "./shell/project.js";
import { watchConnection } from "./shell/server.js";
import { recall, remember } from "./shell/storage.js";
import { projectTools } from "./shell/tools.js";
import { solve } from "./solve/screen.js";
import { worksheet } from "./worksheet/screen.js";

// A screen has a title, `fresh()` data, a `name(data)`, a `view(project)`, and its manifest.
const screens = { worksheet, book, crossword, solve };
const main = document.querySelector("main");
const links = Object.entries(screens).map(([type, { title }]) =>
  el("a", { href: `#${type}` }, icon(type), el("span", {}, title)),
);
const tools = projectTools(screens, show);
let current = null;

/** Throws, and changes nothing, if the project is too damaged to be shown. */
function show(project) {
  const { title, view } = screens[project.type];
  const content = view(project);
  current?.close();
  current = project;
  fill(main, el("h1", { class: "unseen" }, title), content);
  main.className = project.type;
  document.title = `${title} · wordlace studio`;
  if (location.hash !== `#${project.type}`) history.pushState(null, "", `#${project.type}`);
  for (const link of links) link.ariaCurrent = link.hash === location.hash ? "page" : null;
  remember(`open.${project.type}`, project.id);
  tools.attach(project);
}

async function route() {
  const asked = location.hash.slice(1);
  const type = Object.hasOwn(screens, asked) ? asked : "worksheet";
  history.replaceState(null, "", `#${type}`);
  if (current?.type === type) return;
  const kept = await Project.open(recall(`open.${type}`));
  if (location.hash !== `#${type}`) return;
  try {
    show(kept ?? Project.create(type, screens[type].fresh()));
  } catch (error) {
    console.error(error);
    kept?.close();
    tell("Your last project cannot be shown. It is still in My work.");
    show(Project.create(type, screens[type].fresh()));
  }
}

fill(document.querySelector("nav"), links);
fill(document.querySelector(".tools"), tools.element);
watchConnection();
await loadCatalogue();
addEventListener("hashchange", route);
await route();
