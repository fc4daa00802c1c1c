// The current slot, and the words that can go there, best first.
import { actions, button, counted, el, fill, icon, iconButton, onChange } from "../parts/dom.js";
import { Lane } from "../parts/lane.js";
import { sketchOf } from "./data.js";
import { answerOf, patternOf } from "./slots.js";
import { askWith } from "./word_list.js";

const BATCH = 24; // More rows are made as the list is scrolled.
const TRIED_AT_ONCE = 8;
const SETTLING_MS = 200; // Words are not tried while someone is typing or passing through.
const PROSPECTS = {
  fills: () => [icon("check"), "fills"],
  "dead end": () => "dead end",
  unknown: () => "not sure",
};

/** `on` has `choose(word)`, `ban(answer)`, `filter(text)`, and `try(letters)` for a mere look. */
export function candidates(project, cursor, on) {
  const [name, letters, about] = [el("h2"), el("p", { class: "pattern", dir: "auto" }), actions()];
  const list = el("ul", {
    class: "candidates",
    "aria-label": "Words that fit",
    onpointerleave: () => on.try(null),
    onfocusout: () => on.try(null),
  });
  const filter = el("input", {
    dir: "auto",
    autocomplete: "off",
    "aria-label": "Only words that hold these letters",
    placeholder: "Filter, as in Z or C?T",
    oninput: () => on.filter(filter.value),
  });
  const trying = new Lane(project.signal);
  let all = [];
  const isCurrent = () => list.ariaBusy !== "true";

  // The list is one stop for Tab, and the arrows move within it.
  list.addEventListener("keydown", (event) => {
    const item = event.target.closest("li");
    const row = { ArrowDown: item.nextSibling, ArrowUp: item.previousSibling }[event.key];
    const target =
      row?.firstChild ?? { ArrowRight: item.lastChild, ArrowLeft: item.firstChild }[event.key];
    if (!target) return;
    event.preventDefault();
    [event.target.tabIndex, target.tabIndex] = [-1, 0];
    target.focus();
  });

  function row(word) {
    const [answer, look] = [word.letters.join(""), () => isCurrent() && on.try(word.letters)];
    return el(
      "li",
      {},
      el(
        "button",
        {
          class: "row",
          tabindex: word === all[0] ? 0 : -1,
          onclick: () => isCurrent() && on.choose(word),
          onpointerenter: look,
          onfocus: look,
        },
        el("strong", {}, answer),
        " ",
        el("small", { class: "prospect" }),
        " ",
        el("span", { class: "score" }, String(word.score)),
      ),
      iconButton("ban", `Ban ${answer}`, () => on.ban(answer), { tabindex: -1 }),
    );
  }

  /** Mark each row with whether the grid near the slot could be filled around its word. */
  function tryRows() {
    const [{ data }, slot] = [project, cursor.slot?.cells];
    const waiting = [...list.children]
      .map((item, k) => ({ item, letters: all[k].letters }))
      .filter(({ item }) => !item.dataset.prospect);
    async function tryAll(ask) {
      while (waiting.length) {
        const some = waiting.splice(0, TRIED_AT_ONCE);
        const request = { sketch: sketchOf(data), slot, words: some.map((x) => x.letters) };
        const { result } = await askWith(data.scored, ask, "prospects", request);
        some.forEach(({ item }, k) => {
          item.dataset.prospect = result[k];
          fill(item.querySelector(".prospect"), PROSPECTS[result[k]]());
        });
      }
    }
    trying.run(tryAll, () => {}, SETTLING_MS); // Whatever stops this stops the list too, and is told.
  }

  function extend(by = BATCH) {
    list.append(...all.slice(list.children.length, list.children.length + by).map(row));
    if (isCurrent()) tryRows();
  }
  list.addEventListener(
    "scroll",
    () => list.scrollHeight - list.scrollTop < 1.5 * list.clientHeight && extend(),
  );

  const draw = onChange((words) => {
    const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
    all = words;
    fill(list);
    extend(focused + BATCH);
    if (focused >= 0) (list.children[focused] ?? list.lastChild)?.firstChild.focus();
  });

  const showAbout = onChange((text, answer) =>
    fill(
      about,
      el("span", { class: "hint grow" }, text),
      answer && button("Ban it", () => on.ban(answer), { icon: "ban", class: "small" }),
    ),
  );

  function summary(answer, { count, score }, offered) {
    if (filter.value && !offered) return "No word that fits here has those letters.";
    if (answer)
      return `${score === null ? "Not in the word list" : `Scores ${score}`}.${offered ? " These could replace it." : ""}`;
    return count
      ? `${counted(count, "word")} ${count === 1 ? "fits" : "fit"}, crossings included.${offered < count ? ` Here are ${offered}.` : ""}`
      : "No word fits with its crossings. Add a block, or change a letter.";
  }

  return {
    element: el(
      "section",
      { class: "group slot" },
      el("div", { class: "heading" }, name, letters),
      about,
      filter,
      list,
    ),
    /** Without `facts`, the last list stays in sight, and cannot be used. */
    show(grid, slot, facts, words) {
      name.textContent = slot?.name ?? "No slot here";
      letters.textContent = slot ? patternOf(grid, slot) : "";
      list.ariaBusy = Boolean(slot && !facts);
      if (slot && !facts) return trying.stop();
      const answer = slot && answerOf(grid, slot);
      const text = slot
        ? summary(answer, facts, words.length)
        : "Choose a white square to see the words that fit.";
      showAbout(text, answer);
      draw(slot ? words : []);
    },
  };
}
