// What the browser keeps: databases of projects, scored word lists and pictures, and a few preferences.

// Pictures have a database to themselves, since a new version of one must wait for every old tab.
const STORES = { wordlace: ["projects", "lists"], "wordlace-pictures": ["pictures"] };
const databases = {};

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function opened(database) {
  const request = indexedDB.open(database, 1);
  request.onupgradeneeded = () => {
    for (const name of STORES[database]) request.result.createObjectStore(name, { keyPath: "id" });
  };
  return settled(request);
}

/** Do some work on a store, all of it or none. */
async function within(name, mode, work) {
  const database = Object.keys(STORES).find((each) => STORES[each].includes(name));
  const transaction = (await (databases[database] ??= opened(database))).transaction(name, mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(transaction.objectStore(name)), done]))[0];
}

const store = (name) => ({
  get: (id) => within(name, "readonly", (records) => settled(records.get(id))),
  all: () => within(name, "readonly", (records) => settled(records.getAll())),
  ids: () => within(name, "readonly", (records) => settled(records.getAllKeys())),
  put: (record) => within(name, "readwrite", (records) => records.put(record)),
  remove: (id) => within(name, "readwrite", (records) => records.delete(id)),
  /** Write the records that `choose` returns, given the stored one. No tab can come between. */
  exchange: (id, choose) =>
    within(name, "readwrite", async (records) => {
      for (const record of choose(await settled(records.get(id)))) records.put(record);
    }),
});

export const projects = store("projects");
export const lists = store("lists");
export const pictures = store("pictures");

/** The latest comes first. A browser with no storage has none. */
export const keptProjects = async () =>
  (await projects.all().catch(() => [])).sort((a, b) => b.updated - a.updated);

let persistent;

/** Asks the browser, once, not to clear the database when it is short of space. Only a secure page can. */
export const isPersistent = () => (persistent ??= navigator.storage?.persist().catch(() => false));

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

// Small values that outlast a visit. A tab's own comes first, so two tabs can differ.

const storesFor = (name) =>
  name.startsWith("open.") ? [sessionStorage, localStorage] : [localStorage];

export function recall(name) {
  try {
    const kept = storesFor(name).map((store) => store.getItem(`wordlace.${name}`));
    return JSON.parse(kept.find((text) => text !== null) ?? null);
  } catch {
    return null;
  }
}

/** Returns whether it was kept. `null` forgets it. */
export function remember(name, value) {
  try {
    for (const store of storesFor(name)) {
      if (value === null) store.removeItem(`wordlace.${name}`);
      else store.setItem(`wordlace.${name}`, JSON.stringify(value));
    }
    return true;
  } catch {
    return false;
  }
}
