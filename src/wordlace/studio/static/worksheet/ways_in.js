// Three ways to get words: a topic, a passage, or a list. The first two end as a list too.
import { chip, segments } from "../parts/controls.js";
import { button, el, fill, hint, onChange, stack, uniqueId } from "../parts/dom.js";
import { isGiven, textOrFile, typed } from "../parts/files.js";
import { Lane } from "../parts/lane.js";
import { listOf } from "../parts/lists.js";
import { messageList } from "../parts/messages.js";
import { newSeed } from "../parts/recipe.js";
import { capitalised, spellingOf } from "../parts/wording.js";
import { catalogue } from "../shell/catalogue.js";
import { isExample } from "./example.js";

const WAYS = [
  ["topic", "A topic"],
  ["passage", "A passage"],
  ["list", "My own list"],
];

/** `setList(list)` is given a list that has its `title`, and its `topic` if it is from one. */
export function waysIn(project, setList, formFor) {
  const [lane, said] = [new Lane(project.signal), messageList(formFor)];
  const passageNow = () => project.data.passage ?? typed();

  function take(source) {
    const { keys } = project.data;
    const language = source.topic ? spellingOf(keys) : keys.language;
    const request = { ...source, language, seed: newSeed(), young: keys.level === "easy" };
    lane.run(async (ask) => {
      const { result, notes } = await ask("choose", request);
      setList({ ...listOf(result.words), title: result.title, topic: source.topic });
      said.show(notes);
    }, said.fail);
  }

  const topics = topicPicker((topic) => take({ topic }));
  const passage = textOrFile(
    "Passage",
    { rows: 5, placeholder: "Paste a story, an article or a page of a textbook" },
    (given) => project.edit({ passage: given }, "passage"),
    said.fail,
  );
  const takeKeyWords = button("Take its key words", () => take({ passage: passageNow() }), {
    class: "primary",
  });
  const panes = {
    topic: topics.element,
    passage: stack(passage.element, takeKeyWords),
    list: hint("Type or paste below, or drop a file anywhere on the page."),
  };
  const tabs = segments(WAYS, turnTo);

  function turnTo(way) {
    tabs.show(way);
    said.show();
    for (const [name, pane] of Object.entries(panes)) pane.hidden = name !== way;
  }

  const { list } = project.data;
  const hasOwnWords = isGiven(list) && !isExample(list) && !list.topic;
  turnTo(hasOwnWords ? (isGiven(passageNow()) ? "passage" : "list") : "topic");

  /** A message may offer either way. Prose that was given as a list moves to where it belongs. */
  function follow(way) {
    turnTo(way);
    if (way !== "passage") return;
    const { text, file } = project.data.list;
    project.edit({ passage: { text, file } });
    take({ passage: passageNow() });
  }

  return {
    element: [tabs.element, Object.values(panes), lane.element, said.element],
    form: { has: (name) => name in panes, holds: () => false, set: follow, focus: follow },
    show(data) {
      topics.mark(data.list.topic);
      passage.show(passageNow());
      takeKeyWords.disabled = !isGiven(passageNow());
    },
  };
}

function topicPicker(choose) {
  const shelf = el("div", { class: "chips topics", role: "radiogroup", "aria-label": "Topics" });
  const name = uniqueId();
  // A second click on a topic is heard too, and gives other words.
  const radio = (topic) => el("input", { type: "radio", name, onclick: () => choose(topic.name) });
  const chips = new Map(catalogue.topics.map((topic) => [topic, chip(radio(topic), topic.title)]));
  const search = el("input", {
    "aria-label": "Search the topics",
    placeholder: `Search ${chips.size} topics`,
    oninput: draw,
  });

  function draw() {
    const wanted = search.value.trim().toLowerCase().replace(/s$/, "");
    const found = catalogue.topics.filter(({ name, title, group, also }) =>
      [name, title, group, ...also].some((text) => text.toLowerCase().includes(wanted)),
    );
    const groups = [...Map.groupBy(found, ({ group }) => group)];
    fill(
      shelf,
      groups.map(([group, topics]) => [
        el("strong", {}, capitalised(group)),
        topics.toSorted((a, b) => a.title.localeCompare(b.title)).map((topic) => chips.get(topic)),
      ]),
      !found.length && hint("No topic has that name. Try a broader word."),
    );
  }

  draw();
  return {
    element: stack(search, shelf),
    mark: onChange((chosen) => {
      for (const [topic, { control }] of chips) control.checked = topic.name === chosen;
    }),
  };
}
