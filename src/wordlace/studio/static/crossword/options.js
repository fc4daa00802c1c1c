// This screen's words for the library's options, in its forms and in its messages.
import { messageList } from "../parts/messages.js";
import { kindNamed, named } from "../shell/catalogue.js";

/** Where the library's own words for an option would not suit this screen. */
const WORDING = {
  effort: {
    hint: "How long a fill looks for better words.",
    labels: { first: "Quick", normal: "Normal", hard: "Thorough" },
  },
  max_blocks: { hint: "Editors take up to 44 in a 15 × 15." },
  max_words: { hint: "72 makes a themeless 15 × 15." },
  symmetry: { labels: { "half-turn": "Half turn", mirror: "Mirror" } },
};
export const kindSettings = (...names) =>
  named(kindNamed("crossword").settings, names).map((setting) => ({
    ...setting,
    ...WORDING[setting.name],
  }));

/** Its names for the options that it has no field for. */
const INSTEAD = {
  words: "“Word list”",
  dictionary: "“Word list”",
  seed: "try",
  kind: "Crisscross, under Worksheet",
};

const reworded = (message) => ({
  ...message,
  parts: message.parts.map((part) => INSTEAD[part.option] ?? part),
});

export const notices = (formFor) => messageList(formFor, reworded);
