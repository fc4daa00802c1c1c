// Pages on paper. The browser prints only what is in `printout`, which the screen never shows.
import { el, fill } from "./dom.js";
import { inBackground } from "./lane.js";
import { pageImage } from "./workbench.js";

const NOTHING =
  "There are no pages to print yet. Close this window, and try again once the puzzle is ready.";

const printout = document.getElementById("printout");
const paperRule = new CSSStyleSheet();
document.adoptedStyleSheets = [paperRule];

export async function printPages(pages) {
  layOut(await Promise.all(pages.map((page) => pageImage(page, ""))));
  print();
}

/** Put each picture on paper of its own size. Half sheets and their keys differ. */
function layOut(images) {
  const rules = new Set();
  for (const image of images.filter(({ dataset }) => dataset.width)) {
    const [width, height] = [+image.dataset.width, +image.dataset.height];
    const page = width > height ? "wide" : "tall";
    // A browser rounds the paper down, and a sliver too much would print as a blank page.
    Object.assign(image.style, { page, height: `${height - 2}pt` });
    rules.add(`@page ${page} { size: ${width}pt ${height}pt; margin: 0 }`);
  }
  paperRule.replaceSync([...rules].join(""));
  fill(printout, images.length ? images : el("p", {}, NOTHING));
}

addEventListener("afterprint", () => fill(printout));

/** The Print in the browser's own menu waits for nothing, so `images()` gives what is in hand. */
export function onBrowserPrint({ signal }, images) {
  addEventListener("beforeprint", () => printout.firstChild || layOut(images()), { signal });
}

/** Draw every sheet and key ahead, for that Print. It gets them all or none. */
export function keepReadyToPrint(project, requestFor) {
  let ready = { data: null, images: [] };
  const restart = inBackground(project.signal, async (ask, signal) => {
    const [{ data }, images] = [project, []];
    if (ready.data === data) return;
    const { result } = await ask("draw", { ...requestFor(data), show: "all" });
    for (const page of result.pages) {
      images.push(await pageImage(page, "")); // One at a time, so that typing can come between.
      signal.throwIfAborted();
    }
    ready = { data, images };
  });
  project.addEventListener("data", restart, { signal: project.signal });
  restart();
  onBrowserPrint(project, () => (ready.data === project.data ? ready.images : []));
}
