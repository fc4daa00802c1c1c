// Take a puzzle away: play it, print it or download it.
import { button, dialog, el, fill, uniqueId } from "./dom.js";
import { asBlob, saveAs } from "./files.js";
import { errand } from "./lane.js";
import { keepReadyToPrint, printPages } from "./printing.js";

/** The formats that most people want. The others are folded away. */
const USUAL = { crossword: [".pdf", ".html", ".ipuz", ".puz"], other: [".pdf", ".docx", ".html"] };

/** A button, and the list that it opens. `items()` and `rarer()` give triples of a label, a remark and an action. */
export function downloadMenu(items, rarer = () => []) {
  const list = el("div", { id: uniqueId(), class: "menu", popover: "auto" });
  function place() {
    const choice = ([text, remark, action]) =>
      el(
        "button",
        { onclick: () => [list.hidePopover(), action()] },
        el("span", {}, text),
        " ",
        el("small", {}, remark),
      );
    const { bottom, right } = opener.getBoundingClientRect();
    const more = rarer().map(choice);
    fill(
      list,
      items().map(choice),
      more.length > 0 &&
        el("details", { class: "minor" }, el("summary", {}, "Other formats"), more),
    );
    Object.assign(list.style, {
      top: `${bottom + 6}px`,
      right: `${Math.max(8, innerWidth - right)}px`,
    });
  }
  const opener = button("Download", place, {
    popovertarget: list.id,
    icon: "download",
    class: "primary",
  });
  return [opener, list];
}

/** The item of that list that saves the project itself. */
export const projectItem = (save) => ["This project, to open again", ".json", save];

/**
 * `requestFor(data)` gives what the jobs "draw" and "export" take, or throws why there is no puzzle.
 * After a click, `settle(data, ask)` comes first, and resolves to the data that is to go out.
 * Of a class set, Play takes the puzzle of the `pupil()` in sight.
 */
export function outputs({ project, settle, requestFor, nameOf, save, formats, formFor, pupil }) {
  function run(doing, job, more, use, supersedes) {
    const [{ data }, name] = [project, nameOf(project.data)];
    errand(
      `${name}: ${doing}`,
      async (ask) => {
        const request = requestFor(await settle(data, ask));
        const { result, notes } = await ask(job, { ...request, ...more });
        await use(result, name);
        return notes;
      },
      { formFor, supersedes },
    );
  }
  const download = ({ suffix, title }) => [
    title,
    suffix,
    () => run(suffix, "export", { suffix }, (file, name) => saveAs(name, suffix, asBlob(file))),
  ];
  const isUsual = ({ suffix }) => (USUAL[project.type] ?? USUAL.other).includes(suffix);
  const print = () =>
    run("on paper", "draw", { show: "all" }, ({ pages }) => printPages(pages), true);
  addEventListener(
    "keydown",
    (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "p") return;
      event.preventDefault();
      print();
    },
    { signal: project.signal },
  );
  keepReadyToPrint(project, requestFor);
  return {
    play: () =>
      run(
        "on screen",
        "export",
        { suffix: ".html", pupil: pupil?.(), others: null },
        async (file, name) => play(name, await asBlob(file).text()),
        true,
      ),
    print,
    menu: downloadMenu(
      () => [...formats().filter(isUsual).map(download), projectItem(save)],
      () =>
        formats()
          .filter((format) => !isUsual(format))
          .map(download),
    ),
  };
}

/**
 * The frame has an origin of its own, and only the page's own style and script may run. It is
 * a trial that keeps nothing, so the page need not warn of that. It takes the keyboard, so it
 * passes on an Escape for which the puzzle has no use.
 */
function play(title, page) {
  const { nonce } = document.querySelector("script[nonce]");
  const srcdoc = page
    .replace("<style>", `<style nonce="${nonce}">#unsaved { display: none; }`)
    .replace(
      "<script>",
      `<script nonce="${nonce}">addEventListener("keydown", ${passEscape});</script><script nonce="${nonce}">`,
    );
  const frame = el("iframe", {
    title: "The puzzle, to play",
    sandbox: "allow-scripts allow-modals",
    srcdoc,
    onload: () => frame.focus(),
  });
  const box = dialog(`Play: ${title}`, frame, "player");
  const close = ({ source }) => source === frame.contentWindow && box.close();
  addEventListener("message", close);
  box.addEventListener("close", () => removeEventListener("message", close));
}

/** This runs in the frame. */
function passEscape({ key, defaultPrevented }) {
  if (key === "Escape" && !defaultPrevented && !document.querySelector("dialog[open]"))
    parent.postMessage(key, "*");
}
