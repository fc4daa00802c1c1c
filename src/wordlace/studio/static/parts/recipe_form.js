// The settings of one puzzle and its page. They follow its kind.
import { catalogue, named, without } from "../shell/catalogue.js";
import { el, fill, folded, onChange, section } from "./dom.js";
import { form, joined } from "./form.js";
import { kindOf } from "./recipe.js";
import { KINDS } from "./wording.js";

const PUZZLE_FIRST = ["title", "level", "mask", "style", "size", "max_size", "message"];
const PAGE_FIRST = [
  "look",
  "paper",
  "per_page",
  "clues",
  "word_bank",
  "large_print",
  "instructions",
  "caption",
];
// The studio has its own limit, kinds, table of clues and ways to get words.
const ELSEWHERE = ["timeout", "fill_in", "clue_list", "topic", "passage"];

function kindSetting() {
  const labels = Object.fromEntries(
    catalogue.kinds.map(({ name, title }) => [name, KINDS[name] ?? title]),
  );
  return {
    name: "kind",
    choices: Object.keys(labels),
    labels,
    default: catalogue.usual_kind,
    chips: true,
  };
}

/** `page` holds the page's settings, `between` goes above those, and `beside` under the kinds. */
export function recipeForm(page, set, between = null, beside = null) {
  const [kinds, first, paper, rest] = [form([kindSetting()], set), el("div"), el("div"), el("div")];
  const kindGroup = el("div", { class: "group kinds" }, kinds.element, beside);
  let forms;

  const rebuild = onChange((kind) => {
    const own = kind
      ? without([...kind.settings, ...catalogue.alphabet], ELSEWHERE)
      : named(catalogue.entry, ["title"]);
    const looks = without(page, ["title", ...(kind?.ignores ?? [])]);
    const parts = [
      form(named(own, PUZZLE_FIRST), set),
      form(named(looks, PAGE_FIRST), set),
      form([...without(own, PUZZLE_FIRST), ...without(looks, PAGE_FIRST)], set, { hints: true }),
    ];
    [first, paper, rest].forEach((holder, k) => fill(holder, parts[k].element));
    kindGroup.hidden = !kind;
    forms = joined([kinds, ...parts]);
  });

  return {
    element: [
      kindGroup,
      section("Puzzle", first),
      between,
      section("Page", paper),
      folded("More options", rest),
    ],
    formFor: (name) => forms.formFor(name),
    claim: (notes) => forms.claim(notes),
    show(recipe) {
      rebuild(recipe.list ? kindOf(recipe) : null);
      forms.show(recipe.keys.directions ? { ...recipe.keys, level: "own" } : recipe.keys);
    },
  };
}
