// What is wrong with the grid and its words, and where it is tight. Each line leads to its place.
import { actions, button, el, fill, icon, onChange, onNewContents, refill } from "../parts/dom.js";
import { bannedSlots, styleOf } from "./data.js";
import { answerOf, idOf, slotsOf } from "./slots.js";

const MOST_SHOWN = 3;
const FEW_WORDS = 20;

/** Banned words, and then the review's flaws. Each has a `kind`, a `text`, `slots` and their `ids`. */
export function flawsOf(data, review) {
  const banned = bannedSlots(data).map((slot) => ({
    kind: "banned",
    text: `${answerOf(data.grid, slot)} is banned.`,
    slots: [slot.cells],
    ids: [slot.id],
  }));
  const ids = new Set(slotsOf(data.grid).map(({ id }) => id));
  // The review may be of the grid as it was a moment ago.
  const others = (review?.flaws ?? []).filter((flaw) => flaw.ids.every((id) => ids.has(id)));
  return [...banned, ...others];
}

/** One line for all the missing clues, after a line for each other flaw. */
export function linesOf(flaws) {
  const unclued = flaws.filter(({ kind }) => kind === "no clue");
  const others = flaws.filter(({ kind }) => kind !== "no clue");
  if (unclued.length < 2) return [...others, ...unclued];
  return [...others, { ...unclued[0], text: `${unclued.length} words have no clue.` }];
}

export function checks(cursor, focusGrid) {
  const [broken, flawed] = [1, 2].map(() => el("div", { class: "faults", "aria-live": "polite" }));
  const [tight, weak] = [1, 2].map(() => actions());

  function goTo([first, second]) {
    const way = second && second[0] !== first[0] ? "down" : "across";
    cursor.moveTo(first ?? cursor.cell, { way });
    focusGrid();
  }

  function lines(tone, found) {
    const line = ({ text, cells }, k) =>
      el(
        "button",
        { class: `message ${tone}`, "data-key": k, onclick: () => goTo(cells) },
        icon(tone),
        text,
      );
    const first = found.map(line);
    const rest = first.splice(MOST_SHOWN);
    const more = el("details", {}, el("summary", { class: "hint" }, `${rest.length} more`), rest);
    return [first, rest.length > 0 && more];
  }

  const showFaults = onNewContents((faults, flaws, praise) => {
    refill(broken, lines("fault", faults));
    refill(
      flawed,
      lines("note", flaws),
      praise && el("p", { class: "good" }, icon("check"), praise),
    );
  });

  const showWeak = onNewContents((weakest) => {
    const jump = ({ word, score, cells }) =>
      button(`${word}: ${score}`, () => goTo(cells), { class: "small", "data-key": idOf(cells) });
    refill(
      weak,
      weakest.length > 0 && el("span", { class: "hint whole" }, "Weakest words, and their scores"),
      weakest.map(jump),
    );
  });

  const showTight = onChange((grid, survey, isTooOpen) => {
    if (isTooOpen)
      return fill(
        tight,
        el(
          "span",
          { class: "hint" },
          "No fill exists yet. Lay more blocks to shorten the slots, or use a longer word list.",
        ),
      );
    const counts = slotsOf(grid).map((slot) => [
      slot,
      survey.slots.get(slot.id)?.count ?? Infinity,
    ]);
    const fewest = counts
      .filter(([, count]) => count <= FEW_WORDS)
      .sort((a, b) => a[1] - b[1])
      .slice(0, MOST_SHOWN);
    const jump = ([slot, count]) =>
      button(`${slot.name}: ${count || "none"}`, () => [cursor.enter(slot), focusGrid()], {
        class: `small ${count ? "" : "stuck"}`,
      });
    fill(
      tight,
      fewest.length > 0 &&
        el("span", { class: "hint whole" }, "Tightest slots, and the words that fit"),
      fewest.map(jump),
    );
  });

  return {
    element: [broken, flawed, tight, weak],
    show(data, { faults, review, survey, isTooOpen }) {
      const flaws = [
        ...linesOf(flawsOf(data, review)).map(({ text, slots }) => ({ text, cells: slots[0] })),
        ...(review?.excesses ?? []).map((text) => ({ text, cells: [] })),
      ];
      const isSound = review && !faults?.length && !flaws.length;
      const praise = styleOf(data) ? "The grid keeps every rule." : "Nothing is amiss.";
      if (faults) showFaults(faults, flaws, isSound && praise);
      if (survey) showTight(data.grid, survey, isTooOpen);
      showWeak(review?.weakest ?? []);
    },
  };
}
