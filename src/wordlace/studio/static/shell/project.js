// A project: its data, its undo history, and its copy in the browser's database.
//
// Data is never altered, only replaced, so history is a list of old values. Each edit gets a new
// revision. A tab that finds a revision it has not seen keeps both versions.
import { banner, tell } from "../parts/messages.js";
import { server } from "./server.js";
import { newId, projects, recall, remember } from "./storage.js";

const MOST_UNDONE = 500;
const TYPING_PAUSE_MS = 1000;
const NOT_KEPT =
  "This browser cannot keep your work: its storage is full or turned off. Use My work to save it as a file.";
const otherTabs = new BroadcastChannel("wordlace");

/** Tell any tab that has this project open that the database has changed. */
export const tellOtherTabs = (id) => otherTabs.postMessage(id);

export class Project extends EventTarget {
  #past = [];
  #future = [];
  #lastEdit = {};
  #stored; // The revision that this tab last saw in the database.
  #writing = null;
  #behind = false;
  #closing = new AbortController();
  /** Why the database lacks it, if it does: "deleted" or "refused". */
  lost = null;

  constructor({ id, type, data, revision, updated }, stored) {
    super();
    Object.assign(this, { id, type, data, revision, updated });
    this.#stored = stored;
    const on = (target, type, listener) =>
      target.addEventListener(type, listener, { signal: this.signal });
    on(otherTabs, "message", (event) => event.data === id && this.#reload());
    on(window, "pageshow", () => this.#reload());
    on(window, "focus", () => this.#reload());
    on(window, "beforeunload", (event) => this.#canLeave() || event.preventDefault());
    on(window, "pagehide", () => this.#rescue());
    on(server, "change", () => server.state === "open" && this.#announce());
  }

  /** It is not stored until it is edited, so that examples do not pile up. */
  static create(type, data) {
    return new Project({ id: newId(), type, data, revision: null }, null);
  }

  static async open(id) {
    const rescued = id && recall(`unsaved.${id}`);
    const record = id && (await projects.get(id).catch(() => null));
    if (!rescued) return record ? new Project(record, record.revision) : null;
    const ours = rescued.revisions.includes(record?.revision);
    const project = new Project(rescued.record, ours ? record.revision : null);
    await project.#save();
    if (project.saved) remember(`unsaved.${id}`, null);
    return project;
  }

  /** Aborted once another project is shown. */
  get signal() {
    return this.#closing.signal;
  }

  get saved() {
    return this.revision === this.#stored;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The user's change. Quick ones to the same `field` are undone together. */
  edit(changes, field = null) {
    const now = Date.now();
    if (!field || field !== this.#lastEdit.field || now - this.#lastEdit.at > TYPING_PAUSE_MS) {
      this.#checkpoint();
    }
    this.#future = [];
    this.#become({ ...this.data, ...changes });
    this.#lastEdit = { field, at: now };
  }

  /** Edit one of the data's `keys`. A form can be handed this as it is. */
  setKey = (name, value) => this.edit({ keys: { ...this.data.keys, [name]: value } }, name);

  /** What the server worked out from the data. It is kept, but is no step to undo. */
  derive(changes) {
    this.data = { ...this.data, ...changes };
    if (this.revision) this.#save();
    this.dispatchEvent(new Event("data"));
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.data);
    this.#become(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.data);
    this.#become(this.#future.pop());
  }

  /** Store it as it is. */
  keep(updated = Date.now()) {
    this.#become(this.data, updated);
  }

  /** Store some data of its type as a project of its own. */
  keepApart(data, updated) {
    const other = Project.create(this.type, data);
    other.keep(updated);
    other.close();
  }

  /** Call `show` now and whenever the data changes, and `work` whenever it may need the server. */
  watch(show, work) {
    for (const [type, listener] of Object.entries({ data: show, edit: work })) {
      this.addEventListener(type, () => listener(this.data), { signal: this.signal });
      listener(this.data);
    }
  }

  close() {
    this.#closing.abort();
  }

  /** Undo will come back to the data as it is now. */
  #checkpoint() {
    this.#past = [...this.#past.slice(1 - MOST_UNDONE), this.data];
  }

  #become(data, updated = Date.now()) {
    Object.assign(this, { data, revision: newId(), updated, lost: null });
    this.#lastEdit = {};
    this.#save();
    this.#announce();
  }

  #announce() {
    for (const type of ["data", "edit", "storage"]) this.dispatchEvent(new Event(type));
  }

  #record() {
    const { id, type, data, revision, updated } = this;
    return { id, type, data, revision, updated };
  }

  async #save() {
    this.#behind = true;
    if (this.#writing) return;
    try {
      while (this.#behind) {
        this.#behind = false;
        await this.#write((this.#writing = this.#record()));
      }
      banner("storage", null);
    } catch {
      this.lost = "refused";
      banner("storage", NOT_KEPT);
    }
    this.#writing = null;
    this.dispatchEvent(new Event("storage"));
  }

  async #write(record) {
    const edited = record.revision !== this.#stored;
    await projects.exchange(this.id, (stored) => {
      if (!stored) return edited ? [record] : [];
      if (stored.revision === this.#stored) return [record];
      if (!edited) return [];
      tell("This was also changed in another tab. That version is kept in My work.");
      return [record, { ...stored, id: newId() }];
    });
    if (!edited) return;
    this.#stored = record.revision;
    tellOtherTabs(this.id);
  }

  async #reload() {
    const stored = await projects.get(this.id).catch(() => null);
    if (stored === null || !this.saved || (stored?.revision ?? null) === this.revision) return;
    if (!stored) return this.#noteDeleted();
    this.#checkpoint();
    const { data, revision, updated } = stored;
    Object.assign(this, { data, revision, updated, lost: null });
    this.#stored = stored.revision;
    this.#announce();
  }

  /** It stays in sight and, like a new project, is stored if it is edited. */
  #noteDeleted() {
    [this.revision, this.#stored, this.lost] = [null, null, "deleted"];
    this.dispatchEvent(new Event("storage"));
  }

  /** Whether it is stored, or there is room to rescue it. */
  #canLeave() {
    return this.saved || (remember("room", this.#record()) && remember("room", null));
  }

  /** A closing page cannot wait for the database, but local storage is written at once. */
  #rescue() {
    if (this.saved) return;
    const revisions = [this.#stored, this.#writing?.revision].filter(Boolean);
    remember(`unsaved.${this.id}`, { record: this.#record(), revisions });
  }
}
