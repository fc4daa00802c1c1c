/** A job that gave no result. `kind` is the name of the library's error, or "Offline". */
export class Failure extends Error {
  constructor({ kind, messages, notes = [] }) {
    super(messages[0].parts[0]);
    Object.assign(this, { kind, messages, notes });
  }

  static saying(text, kind = "Refused") {
    return new Failure({ kind, messages: [{ parts: [text] }] });
  }
}

/** A banner says that the server is gone, so work that nobody asked for need not say it again. */
export const unlessOffline = (failure) => (failure.kind === "Offline" ? null : failure);
