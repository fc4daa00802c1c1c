// All talk with the server: ask it for a job, and notice when it is gone. No other module knows
// how a job travels. See jobs.py for the form of its reply. The static site has its own version of
// this module, with the same exports.
import { banner } from "../parts/messages.js";
import { Failure } from "./failure.js";
import { recall, remember } from "./storage.js";

let token = new URLSearchParams(location.search).get("token");
remember("token", token);

/** Tells of each "change" of `state`: "open", "gone", or "restarted" with another token. */
export const server = Object.assign(new EventTarget(), { state: "open", readsPictures: true });

/** Resolves to `{result, notes}`. Aborting the signal cancels the job. */
export async function call(job, request = {}, { signal, onProgress } = {}) {
  let reply;
  try {
    reply = await lastLine(await send(job, request, signal), onProgress);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof Failure) throw error;
    throw offline("gone");
  }
  signal?.throwIfAborted();
  enter("open");
  if (reply.error) throw new Failure({ ...reply.error, notes: reply.notes });
  return reply;
}

async function send(job, request, signal) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const body = JSON.stringify(request);
  const response = await fetch(`api/${job}`, { method: "POST", headers, body, signal });
  if (response.ok) return response;
  if (response.status >= 502) throw offline("gone"); // A proxy answered in its place.
  if (response.status !== 401)
    throw Failure.saying(await response.text(), response.status === 429 ? "Busy" : "Refused");
  const newer = recall("token"); // The tab that a restart opens leaves its token there.
  if (!newer || headers.authorization === `Bearer ${newer}`) throw offline("restarted");
  token = newer;
  history.replaceState(null, "", `?${new URLSearchParams({ token })}${location.hash}`);
  return send(job, request, signal);
}

async function lastLine(response, onProgress) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [unfinished, last] = ["", null];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = read.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) {
      last = JSON.parse(line);
      if (!last.notes) onProgress?.(last);
    }
  }
  if (!last?.notes) throw new Error("The reply was cut short.");
  return last;
}

function offline(state) {
  enter(state);
  return Failure.saying("That needs the studio, which is not answering.", "Offline");
}

function enter(state) {
  if (server.state === state) return;
  server.state = state;
  server.dispatchEvent(new Event("change"));
}

// Say so when the server is gone, and keep trying until it is back.

const RETRY_MS = 1500;
const WORDING = {
  gone: "The studio has stopped. Your work is safe in this browser, and you can keep typing, though new words will not reach their table. Run “wordlace studio” again, and this page carries on.",
  restarted:
    "The studio was restarted, and has a new address. Your work is safe: open the address that it printed, and this page carries on too.",
};

export function watchConnection() {
  const knock = () => call("catalogue").catch(() => {});
  server.addEventListener("change", () => banner("server", WORDING[server.state]));
  addEventListener("focus", knock);
  setInterval(() => server.state === "open" || knock(), RETRY_MS);
}
