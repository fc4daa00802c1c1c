// A form made from the library's settings. A value that is not set is null, and means the default.
import { controlFor } from "./controls.js";
import { el, fill, uniqueId } from "./dom.js";
import { fixesOf, messageBox } from "./messages.js";
import { helpOf, labelOf } from "./wording.js";

/** What a setting of the page's own need not state. */
const BARE = { type: "str", default: null, choices: [] };

/** `set(name, value)` is called with each change, and `show(values)` answers it. */
export function form(settings, set, { hints = false } = {}) {
  let values = {};
  const fields = new Map(
    settings.map((setting) => [setting.name, field({ ...BARE, ...setting }, set, hints)]),
  );
  const self = {
    element: el(
      "div",
      { class: "fields" },
      [...fields.values()].map(({ element }) => element),
    ),
    set,
    has: (name) => fields.has(name),
    holds: (name, value) => String(values[name]) === String(value),
    show(shown) {
      values = shown;
      for (const [name, { show }] of fields) show(values[name] ?? null);
    },
    focus(name) {
      const { element } = fields.get(name);
      element.closest("details")?.setAttribute("open", "");
      element
        .querySelector(":checked:not(option), input:not([hidden]), select, textarea, button")
        .focus();
    },
    /** Put each note under the field that it names, if that is in sight. Returns the others. */
    claim(notes, formFor = (option) => fields.has(option) && self) {
      const inSight = !self.element.closest("details:not([open])");
      const home = (note) =>
        inSight ? fixesOf(note).find((fix) => fields.has(fix.option))?.option : null;
      for (const [name, { said }] of fields) {
        const own = notes.filter((note) => home(note) === name);
        fill(
          said,
          own.map((note) =>
            messageBox(note, "note", (option) =>
              option === name ? { needsNoButton: true } : formFor(option),
            ),
          ),
        );
      }
      return notes.filter((note) => !home(note));
    },
  };
  return self;
}

/** Several forms of one set of values, as one. */
export function joined(forms) {
  const formFor = (name) => forms.find((each) => each.has(name));
  return {
    formFor,
    show: (values) => forms.forEach((each) => each.show(values)),
    claim: (notes) => forms.reduce((left, each) => each.claim(left, formFor), notes),
  };
}

function field(setting, set, hints) {
  const [id, help] = [uniqueId(), helpOf(setting)];
  const {
    element: control,
    show,
    layout = "plain",
  } = controlFor(setting, id, (value) => set(setting.name, value));
  const label = setting.label ?? labelOf(setting.name);
  const hint = hints && help && el("small", { id: `${id}-hint` }, help);
  const said = el("div", { class: "messages", "aria-live": "polite" });
  const grouped = layout === "group";
  const element = el(
    grouped ? "fieldset" : "div",
    { class: `field ${grouped ? "" : layout}`, title: !hints && help },
    grouped ? el("legend", {}, label) : el("label", { for: id }, label),
    control,
    hint,
    said,
  );
  if (hint) (element.querySelector(`#${id}`) ?? element).setAttribute("aria-describedby", hint.id);
  return { element, show, said };
}
