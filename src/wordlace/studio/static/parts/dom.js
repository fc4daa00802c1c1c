// Make elements. Text always becomes a text node: nothing in the studio parses markup.
import { ICONS } from "./icons.js";

/** `on…` properties are listeners. The rest are attributes, left out if null or false. */
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && (value ?? null) !== null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** As `fill`, but focus returns to the new element that has the same `data-key`. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function drawing(path, viewBox, className) {
  const [svg, shape] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  shape.setAttribute("d", path);
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  return fill(svg, shape);
}

export const icon = (name) => drawing(ICONS[name], "0 0 24 24", "icon");

export const button = (label, onclick, { icon: name, ...properties } = {}) =>
  el(
    "button",
    { type: "button", onclick, ...properties },
    name && icon(name),
    el("span", {}, label),
  );

export const iconButton = (name, label, onclick, properties = {}) =>
  el(
    "button",
    {
      type: "button",
      class: "quiet square",
      "aria-label": label,
      title: label,
      onclick,
      ...properties,
    },
    icon(name),
  );

export const hint = (text) => el("p", { class: "hint" }, text);
export const stack = (...children) => el("div", { class: "stack" }, children);
export const actions = (...children) => el("div", { class: "actions" }, children);
export const spacer = () => el("span", { class: "grow" });

export const section = (title, ...children) =>
  el("section", { class: "group" }, el("h2", {}, title), children);

export const folded = (title, ...children) =>
  el("details", { class: "group" }, el("summary", {}, title), stack(children));

export const emptyState = (name, title, text, ...more) =>
  el("div", { class: "empty" }, icon(name), el("h2", {}, title), el("p", {}, text), more);

let ids = 0;
export const uniqueId = () => `id${++ids}`;

/** Writing the same value again would move a caret, or have the browser lay out the page. */
export function assign(element, property, value) {
  if (element[property] !== value) element[property] = value;
}

export const setValue = (control, value) => assign(control, "value", String(value ?? ""));

/** Wrap a function so that it is skipped when its arguments are the same objects as last time. */
export function onChange(draw) {
  let last = null;
  return (...values) => {
    if (last?.every((value, k) => value === values[k])) return;
    last = values;
    draw(...values);
  };
}

/** As `onChange`, for data that is made anew each time, and so must be compared by its contents. */
export function onNewContents(draw) {
  const drawJson = onChange((json) => draw(...JSON.parse(json)));
  return (...values) => drawJson(JSON.stringify(values));
}

export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** A modal dialog, which leaves the page when it is closed. */
export function dialog(title, content, className = null) {
  const box = el(
    "dialog",
    { "aria-label": title, class: className, onclose: () => box.remove() },
    el(
      "header",
      {},
      el("h2", {}, title),
      iconButton("close", "Close", () => box.close()),
    ),
    stack(content),
  );
  document.body.append(box);
  box.showModal();
  return box;
}
