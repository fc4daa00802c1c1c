// What the server has to say of the grid: its faults and flaws, its tight places, a slot's words.
import { Lane } from "../parts/lane.js";
import { unlessOffline } from "../shell/failure.js";
import { sketchOf, styleOf, wordedSketchOf } from "./data.js";
import { idOf } from "./slots.js";
import { askWith } from "./word_list.js";

const REVIEW_MS = 250; // A review waits for a pause in the typing.
const TOO_OPEN = 0.6;

/** `changed()` is called with each reply. `said` shows failures. */
export function adviser(project, cursor, said, changed) {
  const self = { faults: null, review: null, survey: null, letters: new Map(), isTooOpen: false };
  let holding = "";

  /** A question that is put only when it differs from the last, or the last was not answered. */
  function standing(job, hear, wait = 0) {
    const lane = new Lane(project.signal);
    let asked = null;
    const put = (request) => {
      if (asked === JSON.stringify(request)) return;
      asked = JSON.stringify(request);
      hear(null);
      lane.run(
        async (ask) => {
          hear((await askWith(project.data.scored, ask, job, request)).result);
          if (job === "survey") said.show();
          changed();
        },
        (failure) => {
          asked = null;
          if (job === "survey") said.fail(unlessOffline(failure));
        },
        wait,
      );
    };
    return { put, element: lane.element };
  }

  const rules = standing("rules", (faults) => (self.faults = faults ?? self.faults));
  const review = standing(
    "review",
    (result) => result && (self.review = reviewOf(result)),
    REVIEW_MS,
  );
  const survey = standing("survey", (result) => {
    self.survey = result && {
      ...result,
      slots: new Map(result.slots.map((facts) => [idOf(facts.ends), facts])),
    };
    if (!result) return;
    // Before its blocks are laid, a whole grid is hopeless, and shading it would say nothing.
    self.isTooOpen =
      result.cells.filter(({ letters }) => !letters.length).length >
      project.data.grid.flat().length * TOO_OPEN;
    self.letters = new Map(
      self.isTooOpen ? [] : result.cells.map(({ cell, letters }) => [String(cell), letters]),
    );
  });

  function refresh() {
    const { grid, alphabet, ...words } = sketchOf(project.data);
    rules.put({ sketch: { grid, alphabet }, style: styleOf(project.data) });
    survey.put({ sketch: { grid, alphabet, ...words }, slot: cursor.slot?.cells, holding });
    review.put(wordedSketchOf(project.data));
  }

  function filter(text) {
    holding = text;
    refresh();
    changed();
  }

  return Object.assign(self, { refresh, filter, progress: survey.element });
}

export const reviewOf = ({ flaws, suggestions, ...rest }) => ({
  ...rest,
  flaws: flaws.map((flaw) => ({ ...flaw, ids: flaw.slots.map(idOf) })),
  suggestions: new Map(Object.entries(suggestions)),
});
