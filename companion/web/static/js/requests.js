// @ts-check
// Everything that the page asks of the device.

import { clearNotice, notify, page } from "./page.js";
import { shield, tooSoon } from "./touches.js";

const PATIENCE_MS = 20000;
const RETRY_MS = 2000;
const MOVED_ON = 409;

/** @typedef {{method?: string, json?: object, body?: Blob, patience?: number}} Options */
/** @typedef {{done?: boolean, message?: string, question?: string, refusal?: string, stale?: boolean}} Outcome */

/** Its message is fit to show. */
class Refusal extends Error {
  constructor(/** @type {string} */ message, status = 0) {
    super(message);
    this.status = status;
  }
}

export const reason = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} path
 * @param {Options} options
 */
export async function request(path, { method = "GET", json, body, patience = PATIENCE_MS } = {}) {
  const headers = json && { "Content-Type": "application/json" };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  let response;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body: body ?? JSON.stringify(json), signal: abort.signal });
  } catch {
    throw new Refusal("The table does not answer");
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) page.draw((page.paired = false));
  if (!response.ok) throw new Refusal((await response.json().catch(() => ({}))).error ?? response.statusText, response.status);
  return response;
}

export const ask = async (/** @type {string} */ path, /** @type {Options} */ options = {}) => (await request(path, options)).json();

let unanswered = "";

/**
 * The table carries an action out only if what it is about is still as ``seen``.
 * Only an exact repeat is dropped: the next view can arrive, and be acted on, before the answer does.
 * @param {Order} action
 * @param {Marks} seen
 * @returns {Promise<Outcome>}
 */
export async function send(action, seen) {
  const order = JSON.stringify([action, seen]);
  if (order === unanswered) return {};
  unanswered = order;
  clearNotice();
  shield();
  try {
    const { question, message } = await ask("act", { method: "POST", json: { action, seen } });
    return { done: !question, question, message };
  } catch (error) {
    return { refusal: reason(error), stale: error instanceof Refusal && error.status === MOVED_ON };
  } finally {
    if (order === unanswered) unanswered = "";
  }
}

/** For a control on the screen itself. True if the table did it; otherwise the reason is shown. */
export async function act(/** @type {Order} */ action) {
  const { done, refusal } = await send(action, page.view.seen);
  if (refusal) notify(refusal);
  page.draw(); // a switch that was refused goes back
  return Boolean(done);
}

export const command = (/** @type {string} */ name) => act({ do: name });

/** The same for a control that makes a move, which rests for a moment after anyone's. */
export const move = (/** @type {Order} */ action) => !tooSoon() && act(action);

export const makesMove = (/** @type {Order} */ action) => ({ onclick: () => move(action), "aria-disabled": tooSoon() });

/**
 * An answer that is fetched again when its stamp changes, or if it failed. The old one shows until the new one is there.
 * @template T
 */
export class Fetched {
  #path = "";
  /** @type {unknown} */
  #stamp;
  /** @type {{value?: T, error?: string}} */
  #result = {};

  get(/** @type {string} */ path, /** @type {unknown} */ stamp) {
    if (path !== this.#path) this.#result = {};
    if (path !== this.#path || stamp !== this.#stamp) {
      this.#path = path;
      this.#stamp = stamp;
      const settle = (/** @type {{value?: T, error?: string}} */ result) => path === this.#path && stamp === this.#stamp && page.draw((this.#result = result));
      ask(path).then((value) => settle({ value }), (error) => {
        settle({ error: reason(error) });
        setTimeout(() => this.#result.error && page.draw((this.#stamp = null)), RETRY_MS);
      });
    }
    return this.#result;
  }

  forget() {
    this.#path = "";
  }
}

/** Changes whenever a stored game may have. The table announces each renaming or removal in its message. */
export const storedStamp = () => `${page.view.committed} ${page.view.message}`;
