// The control that suits a setting. Each gives its `element`, and a `show(value)`.
import { catalogue } from "../shell/catalogue.js";
import { server } from "../shell/server.js";
import {
  actions,
  drawing,
  el,
  fill,
  hint,
  iconButton,
  onChange,
  setValue,
  uniqueId,
} from "./dom.js";
import { fileButton, upload } from "./files.js";
import { Lane } from "./lane.js";
import { messageList, tell } from "./messages.js";
import { capitalised, choiceLabel, paperLabel, placeholderOf, WAYS } from "./wording.js";

const LONG_TEXTS = ["text", "copyright", "instructions", "caption"];
const MOST_SEGMENTS = 3;

export function controlFor(setting, id, set) {
  const { name, type, choices, reads } = setting;
  if (reads === "mask") return shapePicker(set);
  if (reads === "words" && name === "avoid") return wordBox(id, set);
  if (reads) return filePicker(id, set, reads === "picture" && !server.readsPictures);
  if (name === "paper") return paperPicker(setting, id, set);
  if (name === "directions") return directionPicker(set);
  if (name === "color") return colorPicker(setting, id, set);
  if (name === "language") return menu({ ...setting, ...languages() }, id, set);
  if (choices.length) return chooser(setting, id, set);
  if (type !== "bool") return textBox(setting, id, set);
  if (usual(setting) === null) return menu({ ...setting, choices: [true, false] }, id, set);
  return toggle(setting, id, set);
}

const usual = (setting) => setting.default ?? setting.usual ?? null;

function languages() {
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const named = catalogue.languages
    .map((code) => [code, names.of(code)])
    .filter(([, name]) => name);
  // A browser may give two codes one name, as Chromium does Akan and Twi.
  const isShared = (name) => named.filter((each) => each[1] === name).length > 1;
  const labelled = named.map(([code, name]) => [code, isShared(name) ? `${name} (${code})` : name]);
  return {
    choices: named.sort((a, b) => a[1].localeCompare(b[1])).map(([code]) => code),
    labels: Object.fromEntries(labelled),
  };
}

function chooser(setting, id, set) {
  const few = setting.choices.length <= MOST_SEGMENTS && usual(setting) !== null;
  if (!few && !setting.chips) return menu(setting, id, set);
  const options = setting.choices.map((value) => [value, choiceLabel(setting, value)]);
  const { element, show } = segments(options, set, setting.chips ? "chips" : "segments");
  return { element, layout: "group", show: (value) => show(value ?? usual(setting)) };
}

/** A radio button or a tick box, dressed as its label. */
export const chip = (input, label) => el("label", {}, input, el("span", {}, label));

/** Radio buttons in a row. `options` holds pairs of a value and its label. */
export function segments(options, set, className = "segments") {
  const name = uniqueId();
  const radios = options.map(([value]) =>
    el("input", { type: "radio", name, onchange: () => set(value) }),
  );
  return {
    element: el(
      "div",
      { class: className },
      options.map(([, label], k) => chip(radios[k], label)),
    ),
    show: (value) => radios.forEach((radio, k) => (radio.checked = options[k][0] === value)),
  };
}

function menu(setting, id, set) {
  const values = [...(usual(setting) === null ? [null] : []), ...setting.choices];
  const options = values.map((value) => el("option", {}, choiceLabel(setting, value)));
  const element = el("select", { id, onchange: () => set(values[element.selectedIndex]) }, options);
  function show(value) {
    value ??= usual(setting);
    if (!values.includes(value)) {
      // A manifest may hold one that is not offered, such as pt-BR.
      values.push(value);
      element.append(el("option", {}, String(value)));
    }
    element.selectedIndex = values.indexOf(value);
  }
  return { element, show };
}

function toggle(setting, id, set) {
  const onchange = () => set(element.checked === usual(setting) ? null : element.checked);
  const element = el("input", { id, type: "checkbox", role: "switch", onchange });
  return {
    element,
    layout: "switch",
    show: (value) => (element.checked = value ?? usual(setting)),
  };
}

function textBox(setting, id, set) {
  const numeric = setting.type !== "str";
  // What is no number goes on as text, so that the library can say what is wrong with it.
  const parsed = (text) =>
    text.trim() === "" ? null : numeric && Number.isFinite(+text) ? +text : text;
  const element = el(LONG_TEXTS.includes(setting.name) ? "textarea" : "input", {
    id,
    dir: "auto",
    autocomplete: "off",
    inputmode: numeric && "decimal",
    placeholder: placeholderOf(setting),
    oninput: () => set(parsed(element.value)),
  });
  return { element, show: (value) => parsed(element.value) === value || setValue(element, value) };
}

function wordBox(id, set) {
  const words = () =>
    element.value
      .split(/[,;\n]/)
      .map((word) => word.trim())
      .filter(Boolean);
  const oninput = () => set(words().length ? words() : null);
  const element = el("textarea", {
    id,
    dir: "auto",
    placeholder: "Put commas between them",
    oninput,
  });
  return {
    element,
    show: (value) =>
      String(words()) === String(value ?? "") || setValue(element, [value ?? []].flat().join(", ")),
  };
}

/** One that is `disabled` can still remove the picture of a book from the installed studio. */
function filePicker(id, set, disabled) {
  const choose = ([file]) => upload(file).then(set, (failure) => tell(failure.message));
  const [chooser, chosen] = [
    fileButton("Choose a file…", choose, { id, disabled }),
    el("span", { class: "chosen" }),
  ];
  const show = (file) =>
    fill(
      chosen,
      file && [
        el("span", {}, file.name),
        iconButton("close", `Remove ${file.name}`, () => set(null)),
      ],
    );
  const why = disabled && hint("Pictures need the installed studio.");
  return { element: actions(chooser, chosen, why), show };
}

function directionPicker(set) {
  const names = catalogue.directions;
  const onchange = () => set(names.filter((_, k) => boxes[k].checked).join(",") || null);
  const boxes = names.map(() => el("input", { type: "checkbox", onchange }));
  const chips = names.map((name, k) => chip(boxes[k], capitalised(WAYS[name])));
  function show(value) {
    const chosen = String(value).toUpperCase().split(/\W+/);
    names.forEach((name, k) => (boxes[k].checked = chosen.includes(name)));
  }
  return { element: el("div", { class: "chips" }, chips), layout: "group", show };
}

function colorPicker(setting, id, set) {
  const element = el("input", { id, type: "color", oninput: () => set(element.value) });
  return {
    element,
    layout: "switch",
    show: (value) => setValue(element, value ?? setting.default),
  };
}

function paperPicker(setting, id, set) {
  const names = catalogue.papers;
  const own = el("input", {
    "aria-label": "Paper size",
    placeholder: "7x10, or 17x24cm",
    oninput: () => set(own.value.trim() || null),
  });
  const onchange = () => {
    own.hidden = list.selectedIndex < names.length;
    if (own.hidden) set(names[list.selectedIndex]);
  };
  const list = el(
    "select",
    { id, onchange },
    [...names.map(paperLabel), "Another size"].map((label) => el("option", {}, label)),
  );
  function show(value) {
    if (document.activeElement === own) return;
    own.hidden = names.includes((value ??= setting.default));
    list.selectedIndex = own.hidden ? names.indexOf(value) : names.length;
    setValue(own, own.hidden ? "" : value);
  }
  return { element: [list, own], show };
}

// Choose a word search's outline from thumbnails, or from a picture.

const SQUARE = Array(13).fill("#".repeat(13)).join("\n");

function thumbnail(picture) {
  const rows = picture
    .replace(/^any size\n/, "")
    .trimEnd()
    .split("\n");
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/[^. ]+/g)].map(
      (run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`,
    ),
  );
  return drawing(
    runs.join(""),
    `0 0 ${Math.max(...rows.map((row) => row.length))} ${rows.length}`,
    "thumbnail",
  );
}

function shapePicker(set) {
  const [tiles, lane, said] = [el("div"), new Lane(), messageList()];

  const fromFile = ([file]) =>
    lane.run(async (ask) => {
      const { result, notes } = await ask("outline", { file: await upload(file) });
      said.show(notes);
      set(result);
    }, said.fail);

  let radios;
  const draw = onChange((own) => {
    const shapes = [
      [null, "Square", SQUARE],
      ...Object.entries(catalogue.shapes).map(([name, picture]) => [
        name,
        capitalised(name),
        picture,
      ]),
    ];
    if (own) shapes.push([own, "Yours", own]);
    radios = segments(
      shapes.map(([value, label, picture]) => [value, [thumbnail(picture), label]]),
      set,
      "tiles",
    );
    fill(tiles, radios.element);
  });

  let own = null;
  function show(value) {
    if (value?.includes("\n")) own = value;
    draw(own);
    radios.show(value);
  }
  const chooser = fileButton("From a picture…", fromFile, {
    icon: "picture",
    class: "quiet small",
  });
  return {
    element: [tiles, actions(chooser), lane.element, said.element],
    layout: "group",
    show,
  };
}
