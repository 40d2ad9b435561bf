// What every part of the page shares: the latest view of the table, and the way to redraw.

import { capital } from "./dom.js";

const NOTICE_MS = 5000;

export const page = {
  view: null, // as last pushed
  setup: null, // the games, their house rules and the invitation
  connected: false,
  paired: true,
  draw() {},
};

let noticeTimer;

/** A refusal or a fault, for a few seconds. */
export function notify(text) {
  clearNotice();
  // A modal dialog covers everything outside it, for screen readers too, so it has a notice of its own.
  document.querySelector("dialog[open] > .notice, body > .notice").textContent = capital(text);
  noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

export function clearNotice() {
  clearTimeout(noticeTimer);
  for (const notice of document.querySelectorAll(".notice")) notice.textContent = "";
}

export function go(screen) {
  location.hash = screen;
}

/** This browser's own choices. Private browsing may refuse storage; they then last until the page closes. */
export const preferences = {
  values: {},
  get(name) {
    try {
      return this.values[name] ?? JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  },
  set(name, value) {
    this.values[name] = value;
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {
      // See above.
    }
    page.draw();
  },
};
