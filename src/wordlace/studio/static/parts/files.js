// Files in, by a button or a drop, and files out.
import { catalogue } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { button, el, fill, icon, iconButton, onChange, setValue, stack } from "./dom.js";

/** A file, as the server and a manifest take it. */
export async function upload(file) {
  const most = catalogue.limits.upload;
  if (file.size > most)
    throw Failure.saying(
      `${file.name} is too large. The studio takes files up to ${most / 2 ** 20} MiB.`,
    );
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(Failure.saying(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
  return { name: file.name, base64: file.size ? address.slice(address.lastIndexOf(",") + 1) : "" };
}

/** Typed text, as such a file. Its byte order mark leaves the reader nothing to guess. */
export function textFile(name, text) {
  const bytes = new TextEncoder().encode(`\ufeff${text}`);
  return { name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export const stem = (name) => name.replace(/\.[^.]+$/, "");

export const PROJECT_SUFFIX = ".wordlace.json";

const HEAD_BYTES = 2 ** 16;
// Each has the ending by which the server knows it.
const OUR_FILES = [
  ["book", ".json", /^\s*\{[^]*"format"\s*:\s*"wordlace-book"/],
  ["book", ".toml", /^\s*\[\[puzzles]]/m],
  [
    "puzzle",
    ".json",
    /^\s*\{[^]*"format"\s*:\s*"wordlace"[^]*"kind"\s*:\s*"(wordsearch|codeword)"/,
  ],
  ["crossword", ".json", /^\s*(ipuz\()?\{[^]*("format"\s*:\s*"wordlace"|ipuz\.org)/],
  ["crossword", ".puz", /ACROSS&DOWN|^\s*<ACROSS PUZZLE/],
  ["crossword", ".jpz", /<rectangular-puzzle/],
  ["crossword", ".xd", /^[AD]1\. .* ~ /m],
];

/** What a file of ours holds, whatever it is called, and the file under a name that says so. */
async function recognised(file) {
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  const name = file.name.toLowerCase();
  const [holds, suffix] =
    OUR_FILES.find(([, , mark]) => mark.test(head)) ??
    (/\.(i?puz|jpz|xd)$/.test(name) ? ["crossword", ""] : []);
  const isMisnamed = holds && !name.endsWith(suffix) && !name.endsWith(".ipuz");
  return { holds, file: isMisnamed ? new File([file], stem(file.name) + suffix) : file };
}

/** A project or a puzzle opens as itself, wherever it is given, unless the screen has a use for it. */
async function hand(given, onFiles) {
  const found = await Promise.all(given.map(recognised));
  const pass = () => onFiles(found.map(({ file }) => file));
  if (found.length === 1 && found[0].holds)
    dispatchEvent(new CustomEvent("our-file", { detail: { ...found[0], pass } }));
  else if (found.length) pass();
}

export function fileButton(label, onFiles, { accept, multiple, ...properties } = {}) {
  const onchange = () => {
    const files = [...input.files];
    input.value = ""; // So that the same file can be chosen again.
    hand(files, onFiles);
  };
  const input = el("input", { type: "file", hidden: true, accept, multiple, onchange });
  return [button(label, () => input.click(), { icon: "upload", ...properties }), input];
}

/** A file that is in use, with the way to be rid of it. */
export const chosenFile = (name, remark, remove, ...more) =>
  el(
    "div",
    { class: "file" },
    icon("worksheet"),
    el("span", { class: "grow" }, el("strong", {}, name), remark && el("small", {}, remark)),
    more,
    iconButton("close", `Remove ${name}`, remove),
  );

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

export function acceptDrops(element, onFiles) {
  element.addEventListener(
    "dragover",
    (event) => holdsFiles(event) && element.classList.add("dropping"),
  );
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (event.defaultPrevented || !event.dataTransfer.files.length) return;
    event.preventDefault();
    hand([...event.dataTransfer.files], onFiles);
  });
  return element;
}

// A file that misses its mark would otherwise replace the page.
for (const type of ["dragover", "drop"])
  addEventListener(type, (event) => holdsFiles(event) && event.preventDefault());

export function saveAs(name, suffix, blob) {
  const safe =
    name
      .replace(/[\p{Cc}<>:"/\\|?*]+/gu, " ")
      .trim()
      .slice(0, 80) || "puzzle";
  const href = URL.createObjectURL(blob);
  el("a", { href, download: safe + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const asBlob = ({ base64, type }) =>
  new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], { type });

// A box for text, which a file can stand in for. Its value is `{text, file}`.

export const typed = (text = "") => ({ text, file: null });
export const isGiven = ({ text, file }) => Boolean(file || text.trim());

export function textOrFile(label, properties, set, onFailure) {
  const box = el("textarea", {
    "aria-label": label,
    dir: "auto",
    ...properties,
    oninput: () => set(typed(box.value)),
  });
  const take = ([given]) => upload(given).then((file) => set({ text: "", file }), onFailure);
  const chosen = el("div");
  const chooser = fileButton("Open a file…", take, {
    class: "small",
    "aria-label": `Open a file: ${label.toLowerCase()}`,
  });
  const showFile = onChange((file) =>
    fill(chosen, file && chosenFile(file.name, null, () => set(typed()))),
  );
  return {
    element: acceptDrops(stack(box, chosen, el("div", { class: "actions end" }, chooser)), take),
    take,
    show({ text, file }) {
      setValue(box, text);
      box.hidden = Boolean(file);
      showFile(file);
    },
  };
}
