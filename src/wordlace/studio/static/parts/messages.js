// What the page says: notes and errors, whose fixes become buttons; passing remarks; and banners.
import { actions, button, el, fill, icon } from "./dom.js";
import { fixAction, worded } from "./wording.js";

export const fixesOf = (message) => message.parts.filter((part) => typeof part !== "string");

function sentence({ parts, source, line }, formFor) {
  const text = worded(parts, formFor);
  const place = [source, line && `line ${line}`].filter(Boolean).join(", ");
  const whole = place ? `${place}: ${text}` : text;
  return source ? whole : whole.charAt(0).toUpperCase() + whole.slice(1);
}

/** `formFor(option)` gives the form that has that option, if one does. Advice that names any other
 * option is left out. */
export function messageBox(message, tone, formFor = () => null, ...more) {
  const buttons = fixesOf(message).map((fix) => {
    const form = formFor(fix.option);
    if (!form || form.needsNoButton || (fix.option === "seed" && fix.value !== null)) return null;
    if (fix.value === null) return button(fixAction(fix), () => form.focus(fix.option));
    return (
      !form.holds(fix.option, fix.value) &&
      button(fixAction(fix), () => form.set(fix.option, fix.value))
    );
  });
  const offered = [...buttons, ...more].filter(Boolean);
  return el(
    "div",
    { class: `message ${tone}` },
    icon(tone),
    el("div", {}, el("p", {}, sentence(message, formFor)), offered.length > 0 && actions(offered)),
  );
}

/** Each message goes through `reword` before it is shown. */
export function messageList(formFor, reword = (message) => message) {
  const element = el("div", { class: "messages", "aria-live": "polite" });
  const show = (notes = [], failure = null) => {
    const tone = failure?.kind === "Cancelled" ? "note" : "fault";
    const again = () => {
      show();
      failure.retry();
    };
    fill(
      element,
      failure?.messages.map((message) =>
        messageBox(reword(message), tone, formFor, failure.retry && button("Try again", again)),
      ),
      [...(failure?.notes ?? []), ...notes].map((message) =>
        messageBox(reword(message), "note", formFor),
      ),
    );
  };
  return { element, show, fail: (failure) => show([], failure) };
}

// Words about the whole page: a passing remark, or a banner that stays until its cause is gone.

const SHOWN_MS = 6000;
let timer;

export function tell(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), SHOWN_MS);
}

export function banner(topic, text, action = null) {
  const banners = document.getElementById("banners");
  banners.querySelector(`[data-topic=${topic}]`)?.remove();
  if (text)
    banners.append(el("p", { role: "alert", "data-topic": topic }, icon("fault"), text, action));
}
