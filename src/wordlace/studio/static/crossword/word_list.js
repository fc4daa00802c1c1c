// The words that fills use: the built-in dictionary, or a scored list that this browser keeps.
import { counted, el, fill, hint, onChange, stack } from "../parts/dom.js";
import { acceptDrops, chosenFile, fileButton, upload } from "../parts/files.js";
import { Lane } from "../parts/lane.js";
import { messageList } from "../parts/messages.js";
import { Failure } from "../shell/failure.js";
import { lists } from "../shell/storage.js";

const unstored = new Map(); // Those that the browser had no room for last until the tab closes.

export async function fileOf({ digest, name }) {
  const file = unstored.get(digest) ?? (await lists.get(digest).catch(() => null))?.file;
  if (!file)
    throw Failure.saying(
      `The word list ${name} is not in this browser. Load it again, or remove it.`,
    );
  return file;
}

/** Ask for a job on a sketch. If the server has forgotten its list, ask again with the file. */
export async function askWith(scored, ask, job, request) {
  try {
    return await ask(job, request);
  } catch (error) {
    if (error.kind !== "Forgotten") throw error;
    return ask(job, {
      ...request,
      sketch: { ...request.sketch, scored: { digest: scored.digest, file: await fileOf(scored) } },
    });
  }
}

export function wordListPicker(project) {
  const [lane, said, chosen] = [new Lane(project.signal), messageList(), el("div")];

  function take([given]) {
    said.show();
    lane.run(async (ask, say) => {
      say(`Reading ${given.name}`);
      const file = await upload(given);
      const { result, notes } = await ask("index", { file });
      await lists.put({ id: result.digest, file }).catch(() => unstored.set(result.digest, file));
      said.show(notes);
      project.edit({ scored: { ...result, name: file.name } });
    }, said.fail);
  }

  const show = onChange((scored) => {
    if (!scored)
      return fill(
        chosen,
        hint("Using the built-in dictionary. Your own list may have lines like WORD;50."),
      );
    const scores = scored.scores ? `, scored ${scored.scores.join(" to ")}` : "";
    fill(
      chosen,
      chosenFile(scored.name, counted(scored.count, "word") + scores, () =>
        project.edit({ scored: null }),
      ),
    );
  });

  const element = stack(
    chosen,
    el("div", {}, fileButton("Load a scored list…", take, { class: "small" })),
    lane.element,
    said.element,
  );
  return { element: acceptDrops(element, take), show };
}
