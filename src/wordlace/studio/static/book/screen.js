// Book: a row for each puzzle, beside the facing pages that they make.
import { actions, button, counted, el, fill, icon, iconButton } from "../parts/dom.js";
import { asBlob, saveAs } from "../parts/files.js";
import { errand } from "../parts/lane.js";
import { messageList, tell } from "../parts/messages.js";
import { downloadMenu, projectItem } from "../parts/outputs.js";
import { onBrowserPrint } from "../parts/printing.js";
import { complete, isComplete } from "../parts/recipe.js";
import { desk, livePreview, workbench } from "../parts/workbench.js";
import { catalogue } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { saveProject } from "../shell/my_work.js";
import {
  forgetUnusedPictures,
  freshBook,
  fromManifest,
  madePuzzles,
  replacing,
  setPictureAside,
  titleOf,
  toBind,
  toManifest,
  withId,
  withWholePicture,
} from "./data.js";
import { chooseFromShelf, fromFiles } from "./puzzles.js";
import { sidebar } from "./sidebar.js";
import { chooseTopics, deal, isBuiltIn } from "./topics.js";

const DEALT_AT_ONCE = 8; // An edit cancels the work in hand, so it is kept a little at a time.
const ONLY_IN_SIGHT = "Print takes only the pages in sight. Use Download for the whole book.";

export const book = {
  title: "Book",
  fresh: freshBook,
  name: ({ keys }) => keys.title ?? "Puzzle book",
  toManifest,
  fromManifest,
  view,
};

function view(project) {
  const saidOfFiles = messageList();
  const left = sidebar(
    project,
    { files: addFiles, shelf: () => chooseFromShelf(add), topics: () => chooseTopics(add), look },
    saidOfFiles.element,
  );
  const [facts, verdict] = [
    el("p", { class: "facts grow", role: "status" }),
    el("span", { class: "good" }),
  ];
  const preview = livePreview(project, left.formFor, draw, () => void fill(verdict));
  const { said, pages } = preview;
  const reader = spreads(pages, redraw);
  let [showsCover, following, starts] = [false, null, new Map()];

  function add(recipes) {
    const puzzles = [...project.data.puzzles, ...recipes.map(withId)];
    const most = catalogue.limits.puzzles;
    if (puzzles.length > most)
      return saidOfFiles.fail(Failure.saying(`The studio takes up to ${most} puzzles in a book.`));
    following = { id: puzzles.at(-recipes.length)?.id };
    project.edit({ puzzles });
  }

  function addFiles(files) {
    errand(files.length > 1 ? counted(files.length, "file") : files[0].name, async (ask) => {
      const [recipes, notes] = await fromFiles(files, ask);
      saidOfFiles.show(notes);
      add(recipes);
    });
  }

  /** The pages follow a place until the user turns them: a puzzle's `id`, a `heading` or a `page`. */
  function look(tab, place) {
    const turned = showsCover !== (tab === "cover");
    showsCover = tab === "cover";
    following = place;
    const page = place?.page ?? starts.get(place?.id);
    if (turned || place?.heading || (place?.id && !starts.size)) redraw();
    else if (page) reader.turnToPage(page);
  }

  async function draw(ask, say) {
    if (project.data.puzzles.length && !starts.size) pages.showInstead(null, { busy: true });
    await setPictureAside(project, ask);
    await makeAll(project.data, ask, say, (id, changes) =>
      project.derive(deriving(project.data, id, changes)),
    );
    const made = madePuzzles(project.data);
    reader.controls.hidden = showsCover || !made.length;
    middle.classList.toggle("facing", !showsCover);
    if (!made.length) {
      fill(facts);
      starts = new Map();
      return preview.showEmpty(
        "book",
        "Your book will appear here",
        "Start from our topics, drop word lists or a spreadsheet on this page, or type a puzzle’s words. Contents, answers and page numbers are made for you.",
        !project.data.puzzles.length &&
          actions(
            button("Start from topics", () => chooseTopics(add), { class: "primary" }),
            button("Add the first puzzle", left.addPuzzle, { icon: "plus" }),
          ),
      );
    }
    const puzzle = made.findIndex(({ id }) => id === following?.id);
    const at = {
      cover: showsCover,
      page: following?.page ?? reader.page(),
      heading: following?.heading,
      puzzle: puzzle < 0 ? null : puzzle,
    };
    const [manifest, renumber] = [toBind(project.data), renumbering(project.data)];
    const pixels = project.data.cover.picture?.pixels;
    const { result, notes } = await ask("bind", { manifest, pixels, ...at }).catch((failure) => {
      failure.messages &&= failure.messages.map(renumber);
      failure.notes &&= failure.notes.map(renumber);
      throw failure;
    });
    starts = new Map(made.map(({ id }, k) => [id, result.starts[k]]));
    left.show(starts);
    said.show(
      notes.map(renumber),
      project.data.puzzles.some(({ made }) => made.failure) ? leftOut(project.data) : null,
    );
    fill(
      facts,
      el("strong", {}, counted(result.count, "page")),
      el("span", {}, counted(made.length, "puzzle")),
      el("span", {}, `spine ${result.spine.toFixed(3)} in`),
      el("span", {}, `smallest type ${result.smallest_type} pt`),
      verdict,
    );
    fill(
      verdict,
      result.fits_kdp && !leftOut(project.data) && [icon("check"), "Within KDP’s limits"],
    );
    await (showsCover
      ? pages.show([result.cover], () => "The cover: back, spine and front")
      : reader.show(result));
  }

  function redraw() {
    reader.forget();
    preview.redraw();
  }

  const download = (label, remark, part, suffix) => [
    label,
    remark,
    () => {
      const [asked, name] = [project.data, book.name(project.data)];
      errand(
        `${name}: ${part}`,
        async (ask, say) => {
          const data = await makeAll(
            part === "cover" ? await withWholePicture(asked) : asked,
            ask,
            say,
          );
          if (leftOut(data) || !data.puzzles.length)
            throw leftOut(data) ?? Failure.saying("Add a puzzle first.");
          const { result } = await ask("publish", { manifest: toBind(data), part });
          saveAs(name, suffix, asBlob(result));
        },
        { formFor: left.formFor },
      );
    },
  ];
  const downloads = () => [
    download("The book, with bookmarks", ".pdf", "book", ".pdf"),
    download("Interior for KDP", ".pdf", "interior", " interior.pdf"),
    download("Cover for KDP", ".pdf", "cover", " cover.pdf"),
    download("Proof sheet of every word and clue", ".pdf", "proof", " proof.pdf"),
    projectItem(() => saveProject(book, project)),
  ];

  const toolbar = [facts, downloadMenu(downloads)];
  const middle = desk(
    "The book’s pages",
    { toolbar, notices: preview.notices },
    pages.element,
    reader.controls,
  );
  for (const type of ["input", "click", "keydown"]) {
    for (const turner of [reader.controls, pages.element])
      turner.addEventListener(type, () => (following = null), true);
  }
  reader.controls.hidden = true;
  onBrowserPrint(project, pages.copies); // A whole book is too much to draw ahead.
  addEventListener("afterprint", () => tell(ONLY_IN_SIGHT), { signal: project.signal });
  forgetUnusedPictures().catch(() => {}); // Without storage there are none.
  project.watch(() => left.show(), redraw);
  return workbench([left.element, middle], addFiles);
}

const deriving = (data, id, changes) => replacing(data, id, (each) => ({ ...each, ...changes }));

/** Resolves to the data with every puzzle made, and hands each step to `keep(id, changes)`. */
async function makeAll(data, ask, say, keep) {
  const waiting = data.puzzles.filter((recipe) => !isComplete(recipe));
  const dealt = waiting.filter((recipe) => !recipe.made && isBuiltIn(recipe));
  const own = waiting.filter((recipe) => !dealt.includes(recipe));
  let done = 0;

  function step(count) {
    if (waiting.length > 1)
      say(`Making puzzle ${done + 1} of ${waiting.length}`, done / waiting.length);
    done += count;
  }

  function change(id, changes) {
    data = { ...data, ...deriving(data, id, changes) };
    keep?.(id, changes);
  }

  const finish = (id) =>
    complete(
      data.puzzles.find((each) => each.id === id),
      ask,
      (changes) => change(id, changes),
    );
  for (const { id } of own) {
    step(1);
    await finish(id);
  }
  while (dealt.length) {
    const some = dealt.splice(0, DEALT_AT_ONCE);
    step(some.length);
    for (const [id, changes] of await deal(data, some, ask)) change(id, changes);
    for (const { id } of some) await finish(id); // One that was not dealt says why on its own.
  }
  say(null);
  return data;
}

/** The server sees only the puzzles that were made. This gives its messages the list's numbers. */
function renumbering({ puzzles }) {
  const numbers = puzzles.flatMap(({ made }, k) => (made?.puzzle ? [k + 1] : []));
  const listed = (whole, number) => `Puzzle ${numbers[number - 1] ?? number}`;
  return (message) => ({
    ...message,
    source: message.source?.replace(/(?<=^|; )Puzzle (\d+)/g, listed),
  });
}

function leftOut({ puzzles }) {
  const names = puzzles.filter(({ made }) => !made?.puzzle).map((recipe) => `“${titleOf(recipe)}”`);
  return names.length
    ? Failure.saying(
        `Not in the book yet: ${names.slice(0, 5).join(", ")}${names.length > 5 ? " and more" : ""}. Open each in the list to see why.`,
      )
    : null;
}

// A book's facing pages, and the controls that turn them. Spread 0 has only page 1, on the right.

/** `needPages()` is called when the reader turns past the pages that have been drawn. */
function spreads(pages, needPages) {
  let [spread, bound] = [0, null];
  const last = () => Math.floor(bound.count / 2);
  const numbers = () =>
    [2 * spread, 2 * spread + 1].map((number) =>
      number >= 1 && number <= bound.count ? number : null,
    );

  function turnTo(wanted) {
    if (!bound) return;
    spread = Math.max(0, Math.min(last(), wanted));
    if (numbers().every((number) => !number || bound.pages[number])) draw();
    else needPages();
  }

  function draw() {
    const shown = numbers();
    Object.assign(slider, { max: last(), value: spread });
    slider.ariaValueText =
      place.textContent = `${shown.filter(Boolean).join("–")} of ${bound.count}`;
    return pages.show(
      shown.map((number) => number && bound.pages[number]),
      (k) => `Page ${shown[k]}`,
    );
  }

  const slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Page",
    oninput: () => turnTo(+slider.value),
  });
  const place = el("span", { class: "place" });
  pages.element.addEventListener("keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) turnTo(spread + (bound?.right_to_left ? -step : step));
  });

  return {
    controls: el(
      "div",
      { class: "turner" },
      iconButton("left", "Earlier pages", () => turnTo(spread - 1)),
      slider,
      iconButton("right", "Later pages", () => turnTo(spread + 1)),
      place,
    ),
    page: () => 2 * spread + 1,
    turnToPage: (number) => turnTo(Math.floor(number / 2)),
    /** `result.pages` holds some pages by their numbers, among them `result.at`. */
    show(result) {
      [bound, spread] = [result, Math.floor(result.at / 2)];
      pages.element.dir = result.right_to_left ? "rtl" : "ltr";
      return draw();
    },
    forget: () => bound && (bound = { ...bound, pages: {} }),
  };
}
