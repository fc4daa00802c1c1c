// A line for each entry, where its clue is written.
import { assign, button, el, fill, hint, onChange, onNewContents, setValue } from "../parts/dom.js";
import { tell } from "../parts/messages.js";
import { MODEL_WRITTEN } from "../parts/wording.js";
import { bare, wording, wordingOf } from "./data.js";
import { answerOf, patternOf, slotsOf } from "./slots.js";

/** `suggestAll()` gives a built-in clue to each entry that has none. */
export function clueList(project, cursor, suggestAll) {
  const [element, tally] = [el("div", { class: "clues" }), el("span", { class: "hint" })];
  const suggester = button("Suggest the missing clues", suggestAll, { class: "small" });
  const credit = hint(MODEL_WRITTEN);
  let lines = new Map();

  function line(slot) {
    const enter = () => cursor.enter(slot);
    const set = (changes, field) => project.edit(wording(project.data, slot, changes), field);
    const isSameWord = () => bare(answer.value) === bare(answerOf(project.data.grid, slot));
    const respace = () => isSameWord() && set({ text: answer.value.trim() }, `answer ${slot.id}`);
    function restore() {
      if (isSameWord()) return;
      answer.value = wordingOf(project.data, slot).text.toUpperCase();
      tell("Only spaces and hyphens can be added here. Change letters in the grid.");
    }
    function next(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      const fields = [...element.querySelectorAll(".clue:enabled")];
      fields[fields.indexOf(clue) + 1]?.focus();
    }
    const answer = el("input", {
      class: "answer",
      dir: "auto",
      tabindex: -1,
      "aria-label": `Answer to ${slot.name}`,
      title: "Add spaces or hyphens, as in NEW YORK",
      onfocus: enter,
      oninput: respace,
      onchange: restore,
    });
    const clue = el("textarea", {
      class: "clue",
      dir: "auto",
      placeholder: "Write a clue",
      "aria-label": `Clue for ${slot.name}`,
      onfocus: enter,
      onkeydown: next,
      oninput: () =>
        set({ clue: clue.value.replaceAll("\n", " ") || null, listed: false }, `clue ${slot.id}`),
    });
    const [flags, offers] = [el("p", { class: "flags" }), el("div", { class: "offers" })];
    const offer = (text) =>
      button(text, () => [set({ clue: text, listed: true }), clue.focus()], {
        class: "small",
        title: "Use this built-in clue",
      });
    const number = el("span", { class: "number" }, String(slot.number));
    return {
      item: el("li", {}, number, answer, clue, flags, offers),
      answer,
      clue,
      flags,
      showOffers: onNewContents((texts) => fill(offers, texts.map(offer))),
    };
  }

  const lay = onChange(() => {
    const slots = slotsOf(project.data.grid);
    lines = new Map(slots.map((slot) => [slot.id, line(slot)]));
    const part = (way, title) => [
      el("h3", {}, title),
      el(
        "ol",
        {},
        slots.filter((slot) => slot.way === way).map(({ id }) => lines.get(id).item),
      ),
    ];
    fill(element, part("across", "Across"), part("down", "Down"));
  });

  const reveal = onChange((id) => {
    const item = lines.get(id)?.item;
    const [own, box] = [item?.getBoundingClientRect(), element.getBoundingClientRect()];
    if (item && (own.top < box.top || own.bottom > box.bottom))
      element.scrollTop += own.top - box.top - box.height / 3;
  });

  return {
    element: el(
      "section",
      { class: "group clue-sheet" },
      el("div", { class: "heading" }, el("h2", {}, "Clues"), tally),
      suggester,
      credit,
      element,
    ),
    /** `flaws` name their slots by id, and `suggestions` holds each answer's built-in clues. */
    show(data, flaws, suggestions) {
      const offered = (slot) => suggestions.get(answerOf(data.grid, slot)) ?? [];
      const [slots, current] = [slotsOf(data.grid), cursor.slot];
      lay(slots.map(({ id }) => id).join());
      for (const slot of slots) {
        const { item, answer, clue, flags, showOffers } = lines.get(slot.id);
        const said = wordingOf(data, slot);
        item.classList.toggle("current", slot === current);
        assign(answer, "readOnly", !said.text);
        assign(clue, "disabled", !said.text);
        if (document.activeElement !== answer)
          setValue(answer, said.text?.toUpperCase() ?? patternOf(data.grid, slot));
        setValue(clue, said.clue);
        clue.classList.toggle("listed", Boolean(said.listed));
        const own = flaws.filter(({ kind, ids }) => kind !== "no clue" && ids.includes(slot.id));
        assign(flags, "textContent", own.map(({ text }) => text).join(" "));
        const others = slot === current ? offered(slot).filter((text) => text !== said.clue) : [];
        showOffers(others);
      }
      const clueOf = (slot) => wordingOf(data, slot).clue;
      assign(tally, "textContent", `${slots.filter(clueOf).length} of ${slots.length} clued`);
      suggester.hidden = !slots.some((slot) => !clueOf(slot) && offered(slot).length);
      credit.hidden = !slots.some((slot) => offered(slot).includes(clueOf(slot)));
      reveal(current?.id);
    },
  };
}
