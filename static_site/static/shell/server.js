// The static site's stand-in for the studio's shell/server.js: its jobs run in this browser.
import { el, fill } from "../parts/dom.js";
import rehearsed from "../python/rehearsed.js";
import { Failure } from "./failure.js";
import { keepOffline } from "./offline.js";
import { python, run, wake } from "./python.js";

export const server = Object.assign(new EventTarget(), { state: "open", readsPictures: false });

const byName = ([one], [other]) => (one < other ? -1 : 1);
const inOrder = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byName)) : value;
const keyOf = (job, request) => JSON.stringify([job, request], inOrder);

/** The build ran the jobs of a first visit, so the example shows before Python has loaded. */
const known = new Map(rehearsed.map((x) => [keyOf(x.job, x.request), JSON.stringify(x.reply)]));

/** Resolves to `{result, notes}`. Aborting the signal cancels the job. */
export async function call(job, request = {}, { signal, onProgress } = {}) {
  signal?.throwIfAborted();
  if (request.suffix === ".png") return painted(job, request, { signal, onProgress });
  const text = known.get(keyOf(job, request)) ?? (await run(job, request, { signal, onProgress }));
  signal?.throwIfAborted();
  const reply = JSON.parse(text);
  if (reply.error) throw new Failure({ ...reply.error, notes: reply.notes });
  return reply;
}

/** The installed studio paints a PNG with Pillow. Here the browser paints one from the SVG. */
async function painted(job, request, options) {
  const { result, notes } = await call(job, { ...request, suffix: ".svg" }, options);
  const usual = (await call("catalogue")).result.style.find(({ name }) => name === "dpi");
  return { result: await asPng(result, request.style?.dpi ?? usual.default), notes };
}

const CSS_DPI = 96;

/** Takes and gives a download, `{base64, type}`. */
async function asPng({ base64, type }, dpi) {
  const image = Object.assign(new Image(), { src: `data:${type};base64,${base64}` });
  await image.decode();
  const [width, height] = [image.width, image.height].map((x) => Math.round((x * dpi) / CSS_DPI));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  const [, png] = canvas.toDataURL("image/png").split(",");
  if (!png) throw Failure.saying(`This picture is too large at ${dpi} dpi. Use fewer, or an SVG.`);
  return { base64: png, type: "image/png" };
}

/** Start Python and show how far it is. Only then is the rest of the site fetched, to be kept. */
export function watchConnection() {
  const [text, bar] = [el("span"), el("progress", { "aria-label": "Loading the studio" })];
  const row = el("div", { class: "progress" }, text, bar);
  python.addEventListener("change", () => {
    if (!python.loading) return [row.remove(), keepOffline()];
    const { doing, fraction } = python.loading;
    fill(text, `${doing}… You can type meanwhile.`);
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
    if (!row.isConnected) document.querySelector("footer").append(row);
  });
  wake();
}
