// What the library offers: kinds, their options, formats and limits. Every form is made from it.
import { call, server } from "./server.js";

export const catalogue = {};

export async function loadCatalogue() {
  for (;;) {
    try {
      return Object.assign(catalogue, (await call("catalogue")).result);
    } catch {
      await new Promise((resolve) => {
        server.addEventListener("change", resolve, { once: true });
        setTimeout(resolve, 2000);
      });
    }
  }
}

export const kindNamed = (name) => catalogue.kinds.find((kind) => kind.name === name);

export const fitsEditor = ({ grid }) =>
  Math.max(grid.length, grid[0].length) <= catalogue.limits.crossword;

/** Those of the values that are set, and are among these settings. */
export function among(settings, values) {
  const set = settings.filter(({ name }) => (values[name] ?? null) !== null);
  return Object.fromEntries(set.map(({ name }) => [name, values[name]]));
}

export const named = (settings, names) =>
  names.flatMap((name) => settings.filter((setting) => setting.name === name));

export const without = (settings, names) => settings.filter(({ name }) => !names.includes(name));
