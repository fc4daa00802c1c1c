// A class set: the pupils' names, and each as it will be printed.
import { counted, el, fill, hint, onNewContents, refill, stack } from "../parts/dom.js";
import { acceptDrops, textOrFile } from "../parts/files.js";
import { capitalised } from "../parts/wording.js";

const HOW =
  "Each pupil gets the same words in a different grid, with their name on it. You can set a level too, as in “Ann, easy”.";
const PREVIEW = "Click a name to see that pupil’s sheet. Print or download to get them all.";

/** `set(names)` is told of the text or file, and `preview(k)` of a click on a pupil. */
export function classSet(set, preview, onFailure) {
  const names = textOrFile(
    "Names",
    { placeholder: "One name on each line", rows: 4 },
    set,
    onFailure,
  );
  const [advice, title] = [hint(), el("summary")];
  const roll = el("ul", { class: "roll", "aria-label": "Pupils" });
  const element = el("details", { class: "group" }, title, stack(advice, names.element, roll));

  const draw = onNewContents((pupils, shown, usualLevel) => {
    const row = ([name, level], k) =>
      el(
        "button",
        { onclick: () => preview(k), "aria-current": k === shown && "true", "data-key": `${k}` },
        el("span", { dir: "auto" }, name),
        " ",
        el("small", {}, capitalised(level ?? usualLevel ?? "")),
      );
    fill(title, pupils.length ? `Class set: ${counted(pupils.length, "pupil")}` : "Class set");
    fill(advice, pupils.length ? PREVIEW : HOW);
    refill(
      roll,
      pupils.map((pupil, k) => el("li", {}, row(pupil, k))),
    );
    roll.hidden = !pupils.length;
  });
  const tell = (pupils, shown, usualLevel) =>
    draw(pupils, Math.min(shown, pupils.length - 1), usualLevel);
  tell([], 0);

  function take(files) {
    element.open = true;
    names.take(files);
  }
  return { element: acceptDrops(element, take), tell, show: names.show };
}
