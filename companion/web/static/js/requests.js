// Everything that the page asks of the device.

import { clearNotice, notify, page } from "./page.js";

const PATIENCE_MS = 20000;
const RETRY_MS = 2000;

/** Resolves to the response, or throws an Error whose message is fit to show. */
export async function request(path, { method = "GET", json, body, patience = PATIENCE_MS } = {}) {
  const headers = json ? { "Content-Type": "application/json" } : {};
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  let response;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body: body ?? JSON.stringify(json), signal: abort.signal });
  } catch {
    throw new Error("The table does not answer");
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) {
    page.paired = false;
    page.draw();
  }
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? response.statusText);
  return response;
}

export const ask = async (path, options) => (await request(path, options)).json();

/** True if the table did it; otherwise the reason is shown. */
export async function act(action, revision = page.view.revision) {
  clearNotice();
  try {
    await ask("act", { method: "POST", json: { action, revision } });
    return true;
  } catch (error) {
    notify(error.message);
    return false;
  }
}

export const command = (name) => act({ do: name });

/**
 * The revision for something that took a while to enter. Dice may have moved since it began, but if anything
 * was committed the old revision goes, and the table refuses it.
 */
export const revisionSince = (began) => (began.committed === page.view.committed ? page.view : began).revision;

/** An answer that is fetched again when its stamp changes, or if it failed. The old one shows until the new one is there. */
export class Fetched {
  #path;
  #stamp;
  #result = {};

  get(path, stamp) {
    if (path !== this.#path) this.#result = {};
    if (path !== this.#path || stamp !== this.#stamp) {
      this.#path = path;
      this.#stamp = stamp;
      const settle = (result) => {
        if (path !== this.#path || stamp !== this.#stamp) return;
        this.#result = result;
        page.draw();
      };
      ask(path).then((value) => settle({ value }), (error) => {
        settle({ error: error.message });
        setTimeout(() => this.#result.error && page.draw((this.#stamp = null)), RETRY_MS);
      });
    }
    return this.#result;
  }

  forget() {
    this.#path = undefined;
  }
}
