// A book's data: its `keys`, `front` and `back` matter, `cover`, and `puzzles`, each a recipe.
import { tell } from "../parts/messages.js";
import { entryOf, recipeFrom, savedEntry } from "../parts/recipe.js";
import { among, catalogue } from "../shell/catalogue.js";
import { Failure } from "../shell/failure.js";
import { newId, pictures, projects } from "../shell/storage.js";

export const freshBook = () => ({
  keys: { paper: "8.5x11", contents: true, how_to_play: true },
  front: [],
  back: [],
  cover: {},
  puzzles: [],
});
export const withId = (recipe) => ({ ...recipe, id: newId() });
export const titleOf = ({ keys }) => keys.title ?? "Untitled";

function manifestOf({ keys, front, back, cover }, puzzles) {
  const matter = (parts) =>
    parts.map((part) => among(catalogue.matter, part)).filter((part) => part.heading || part.text);
  return {
    ...among(catalogue.book, keys),
    front: matter(front),
    back: matter(back),
    cover: among(catalogue.cover, cover),
    puzzles,
  };
}

const inBook = (entry, { keys }) => ({ ...entry, ...among(catalogue.in_book, keys) });
export const bookEntry = (recipe) => inBook(entryOf(recipe), recipe);

export async function toManifest(data) {
  const whole = await withWholePicture(data).catch((failure) => {
    tell(`${failure.message} The file has only a small copy.`);
    return data;
  });
  const entries = data.puzzles.map((recipe) => inBook(savedEntry(recipe), recipe));
  return manifestOf(whole, entries);
}

export const madePuzzles = (data) => data.puzzles.filter(({ made }) => made?.puzzle);
export const toBind = (data) => manifestOf(data, madePuzzles(data).map(bookEntry));

export function fromManifest({ puzzles, front = [], back = [], cover = {}, ...keys }) {
  return {
    keys: among(catalogue.book, keys),
    front,
    back,
    cover,
    puzzles: puzzles.map(recipeFrom).map(withId),
  };
}

/** The changes that replace one puzzle, and leave every other the very same object. */
export const replacing = ({ puzzles }, id, change) => ({
  puzzles: puzzles.map((each) => (each.id === id ? change(each) : each)),
});

/** With these keys, and its grid as it is. */
export const withKeys = (recipe, keys) => ({ ...recipe, keys: { ...recipe.keys, ...keys } });

/** Each with the name of the section that it is in, so that it can leave without taking that. */
export function inSections(puzzles) {
  let section;
  return puzzles.map((each) => {
    section = each.keys.section || section;
    return section && !each.keys.section ? withKeys(each, { section }) : each;
  });
}

/** A puzzle joins the section of the one whose place it takes. */
export function moving(data, id, to) {
  const puzzles = inSections(data.puzzles);
  const [moved, section] = [puzzles.find((each) => each.id === id), puzzles[to].keys.section];
  const others = puzzles.filter((each) => each !== moved);
  return { puzzles: others.toSpliced(to, 0, withKeys(moved, { section })) };
}

/** The keys of a page that only the whole book sets. */
export const OF_THE_BOOK = { look: null, large_print: null };

// The cover's picture. A large one is stored once, apart from its book, which holds a small copy:
// `{name, base64, pixels, original}`. Edits then store and post only that, and the original is
// fetched for a download.

const SMALL = 200_000; // Characters of base64.
const UNDO_MS = 24 * 60 * 60 * 1000; // For so long, an open tab may bring back a removed picture.

/** Swap a large picture for its small copy. Where the browser cannot store it, it stays whole. */
export async function setPictureAside(project, ask) {
  const { picture } = project.data.cover;
  if (!picture?.base64 || picture.original || picture.base64.length <= SMALL) return;
  const { result } = await ask("shrink", { file: picture });
  const original = `${Date.now()}-${newId()}`;
  const isKept = await pictures.put({ id: original, file: picture }).catch(() => false);
  if (isKept && project.data.cover.picture === picture)
    project.derive({ cover: { ...project.data.cover, picture: { ...result, original } } });
}

/** Resolves to the data with the picture itself in place of its copy. */
export async function withWholePicture(data) {
  const { picture } = data.cover;
  if (!picture?.original) return data;
  const kept = await pictures.get(picture.original).catch(() => null);
  if (!kept) throw Failure.saying(`This browser has lost ${picture.name}. Choose it again.`);
  return { ...data, cover: { ...data.cover, picture: kept.file } };
}

export async function forgetUnusedPictures() {
  const old = (await pictures.ids()).filter((id) => Date.now() - parseInt(id) > UNDO_MS);
  const books = old.length ? await projects.all() : [];
  const used = new Set(books.map(({ data }) => data?.cover?.picture?.original));
  for (const id of old) if (!used.has(id)) await pictures.remove(id);
}
