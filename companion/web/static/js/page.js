// @ts-check
// What every part of the page shares: the latest view of the table, and the way to redraw.

import { capital } from "./dom.js";

const NOTICE_MS = 5000;

/**
 * No screen is drawn before ``view`` and ``setup`` have come. ``draw`` ignores what it is given, so that a
 * handler can change something and redraw in one expression.
 * @type {{view: View, setup: Setup, connected: boolean, paired: boolean, draw: (change?: unknown) => void}}
 */
export const page = { view: /** @type {never} */ (null), setup: /** @type {never} */ (null), connected: false, paired: true, draw() {} };

let noticeTimer = 0;

/**
 * An element of index.html.
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new TypeError(`The page has no ${selector}`);
  return found;
}

/** A modal dialog covers everything outside it, so it has a notice and a shield of its own. */
export const inFront = (/** @type {string} */ name) => element(`dialog[open] > ${name}, body > ${name}`, HTMLElement);

/** A refusal or a fault, for a few seconds. */
export function notify(/** @type {string} */ text) {
  clearNotice();
  inFront(".notice").textContent = capital(text);
  noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

export function clearNotice() {
  clearTimeout(noticeTimer);
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = "";
}

export function go(/** @type {string} */ screen) {
  location.hash = screen;
}

/** This browser's own choices. Private browsing may refuse storage; they then last until the page closes. */
export const preferences = {
  /** @type {Record<string, unknown>} */
  values: {},
  get(/** @type {string} */ name) {
    try {
      return this.values[name] ?? JSON.parse(localStorage.getItem(name) ?? "null");
    } catch {
      return null;
    }
  },
  set(/** @type {string} */ name, /** @type {unknown} */ value) {
    this.values[name] = value;
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {
      // See above.
    }
    page.draw();
  },
};
