// Work that takes time. A lane runs one task at a time: a newer one cancels the last, whose
// replies are then never seen. An errand is a task with a lane of its own.
import { Failure } from "../shell/failure.js";
import { call } from "../shell/server.js";
import { button, el, fill, iconButton } from "./dom.js";
import { messageList } from "./messages.js";

const QUIET_MS = 400; // Quicker work shows no progress.

const IDLE_MS = 600; // Background work waits this long for any other.

/** Tells of each "change" in how many tasks are `running`, in all lanes. */
const activity = Object.assign(new EventTarget(), { running: 0 });

function countTask(change) {
  activity.running += change;
  activity.dispatchEvent(new Event("change"));
}

export class Lane {
  #running = null;
  #closed;
  #text = el("span", { role: "status" });
  #bar = el("progress", { "aria-label": "Progress" });
  element = el("div", { class: "progress", hidden: true });

  /** Once the signal `closed` is aborted, it runs nothing. */
  constructor(closed) {
    this.#closed = closed;
    closed?.addEventListener("abort", () => this.stop());
  }

  stop() {
    this.#running?.abort();
    this.element.hidden = true;
  }

  /** Run `task(ask, say)`. `ask` calls the server, and `say` takes over the wording of progress. */
  async run(task, onFailure, wait = 0) {
    this.stop();
    if (this.#closed?.aborted) return;
    const { signal } = (this.#running = new AbortController());
    let worded = false;
    const onProgress = ({ doing, fraction }) => worded || this.#show(doing, fraction);
    const ask = (job, request) => call(job, request, { signal, onProgress });
    const say = (doing, fraction) => {
      worded = Boolean(doing);
      this.#show(doing ?? "Working", fraction);
    };
    const offerRetry = (failure) =>
      onFailure(Object.assign(failure, { retry: () => this.run(task, onFailure) }));
    const slow = setTimeout(() => signal.aborted || this.#offerCancel(offerRetry), QUIET_MS + wait);
    countTask(1);
    try {
      await new Promise((resolve) => setTimeout(resolve, wait));
      signal.throwIfAborted();
      this.#show("Working");
      await task(ask, say);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Failure)) throw error;
      if (error.kind === "Busy") offerRetry(error);
      else onFailure(error);
    } finally {
      countTask(-1);
      clearTimeout(slow);
      if (!signal.aborted) this.element.hidden = true;
    }
  }

  #show(doing, fraction = null) {
    if (this.#text.textContent !== `${doing}…`) this.#text.textContent = `${doing}…`;
    if (fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = fraction;
  }

  #offerCancel(onCancel) {
    const cancel = () => {
      this.stop();
      onCancel(Failure.saying("Cancelled.", "Cancelled"));
    };
    fill(this.element, this.#text, this.#bar, button("Cancel", cancel)).hidden = false;
  }
}

/**
 * Run `task(ask, signal)` whenever all lanes have fallen idle, and abort it as soon as one has work: the
 * website does one job at a time. Gives a function that starts it afresh. Its failures are unseen.
 */
export function inBackground(closed, task) {
  let [running, timer] = [null, null];
  async function run({ signal }) {
    try {
      await task((job, request) => call(job, request, { signal }), signal);
    } catch (error) {
      if (!signal.aborted && !(error instanceof Failure)) throw error;
    }
  }
  function restart() {
    running?.abort();
    clearTimeout(timer);
    if (activity.running || closed.aborted) return;
    timer = setTimeout(run, IDLE_MS, (running = new AbortController()));
  }
  activity.addEventListener("change", restart, { signal: closed });
  closed.addEventListener("abort", restart);
  return restart;
}

// Work that someone has asked for, such as a download. It outlasts edits, other errands and a
// change of screen, and what it has to say stays at the foot of the page.

const errands = new Set();

/**
 * Run `task(ask, say)`, which resolves to its notes. `formFor` finds the fields that they name.
 * One that `supersedes` ends any earlier errand of its name.
 */
export function errand(name, task, { formFor, supersedes = false } = {}) {
  for (const other of errands) {
    if (other.state === "done" || (other.name === name && (supersedes || other.state === "failed")))
      other.end();
  }
  const ended = new AbortController();
  const [lane, said] = [new Lane(ended.signal), messageList(formFor)];
  const self = {
    name,
    state: "running",
    end: () => [ended.abort(), row.remove(), errands.delete(self)],
  };
  const row = el(
    "div",
    { class: "errand" },
    el("strong", { dir: "auto" }, name),
    el("div", { class: "grow" }, lane.element, said.element),
    iconButton("close", `Dismiss ${name}`, self.end),
  );
  errands.add(self);
  document.querySelector("footer").append(row);

  lane
    .run(
      async (ask, say) => {
        self.state = "running";
        const notes = await task(ask, say);
        self.state = "done";
        if (notes?.length) said.show(notes);
        else self.end();
      },
      (failure) => {
        self.state = "failed";
        said.fail(failure);
      },
    )
    .finally(() => self.state === "running" && self.end());
}

addEventListener(
  "beforeunload",
  (event) => [...errands].some(({ state }) => state === "running") && event.preventDefault(),
);
