// What every screen is laid out on: a desk, with panels at its sides, and the pages that lie on it.
import { unlessOffline } from "../shell/failure.js";
import { el, emptyState, fill } from "./dom.js";
import { acceptDrops } from "./files.js";
import { Lane } from "./lane.js";
import { messageList } from "./messages.js";

const TYPING_MS = 60;

/** `content` lies under the desk's `toolbar` and `notices`. */
export const desk = (label, { toolbar, notices }, ...content) =>
  el(
    "section",
    { class: "desk", "aria-label": label },
    el("div", { class: "toolbar" }, toolbar),
    el("div", { class: "notices" }, notices),
    content,
  );

/** What goes on the desk's left, and what if anything on its right. */
export const sidebars = (first, last = null, ofLast = {}) =>
  el(
    "div",
    { class: "sidebars" },
    el("div", { class: "panel first" }, first),
    last && el("div", { class: "panel last", ...ofLast }, last),
  );

/** `parts` are a desk and its sidebars, in the order that Tab visits them. */
export const workbench = (parts, onFiles) =>
  acceptDrops(el("div", { class: "workbench" }, parts), onFiles);

/**
 * Pages that follow a project. `redraw()` has `draw(ask, say)` fill them, once typing pauses.
 * If that fails, `onFailure` is told, and may return another failure to show in its place.
 */
export function livePreview(project, formFor, draw, onFailure) {
  const [lane, said, pages] = [new Lane(project.signal), messageList(formFor), pageView()];
  function fail(failure) {
    pages.outdate(true);
    said.fail(unlessOffline(onFailure(failure) ?? failure));
  }
  return {
    pages,
    said,
    notices: [lane.element, said.element],
    redraw() {
      pages.outdate();
      lane.run(draw, fail, TYPING_MS);
    },
    /** Takes what `emptyState` does. */
    showEmpty(...state) {
      said.show();
      pages.showInstead(emptyState(...state));
    },
  };
}

// Printed pages on the screen. Each is a picture, so nothing in one can run.

/** Resolves once the page can be painted, so that swapping it in never flashes. */
export async function pageImage({ svg, width, height }, alt) {
  const image = el("img", {
    class: "page",
    alt,
    "data-width": width,
    "data-height": height,
    src: `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`,
  });
  await image.decode();
  return image;
}

export function pageView() {
  const element = el("div", {
    class: "pages",
    tabindex: 0,
    role: "group",
    "aria-label": "Preview",
  });
  let turn = 0;
  return {
    element,
    copies: () =>
      [...element.querySelectorAll(".pages:not(.failed) img")].map((image) => image.cloneNode()),
    /** What shows is no longer what the user asked for. */
    outdate(failed = false) {
      turn += 1;
      element.ariaBusy = !failed;
      element.classList.toggle("failed", failed);
    },
    /** `describe(k)` gives a page's text for those who cannot see it. Null leaves a page's gap. */
    async show(pages, describe) {
      const mine = ++turn;
      const images = await Promise.all(
        pages.map((page, k) => (page ? pageImage(page, describe(k)) : el("div", { class: "gap" }))),
      );
      if (mine === turn) this.showInstead(images);
    },
    showInstead(content, { busy = false } = {}) {
      turn += 1;
      fill(element, content).classList.remove("failed");
      element.ariaBusy = busy;
    },
  };
}
