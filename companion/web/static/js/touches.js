// @ts-check
// Nobody reacts within half a second. So a touch that soon after a change was aimed at what was there before.

import { inFront, page } from "./page.js";

const REACTION_MS = 500;

let settling = 0;
let shieldTimer = 0;
/** @type {{x: number, y: number} | null} */
let lastTouch = null;

// A click that was made with a key has no place.
addEventListener("click", ({ detail, clientX: x, clientY: y }) => (lastTouch = detail ? { x, y } : null), true);

/** Call with each view. A move by anyone, on any phone or on the button, holds back the next for a moment. */
export function noteMoves(/** @type {View} */ view, /** @type {View | null} */ before) {
  const controls = (/** @type {View} */ { seen, counter }) => [seen.step, seen.list, Boolean(counter)].join();
  if (!before || controls(view) === controls(before)) return;
  clearTimeout(settling);
  settling = setTimeout(() => page.draw((settling = 0)), REACTION_MS);
}

export const tooSoon = () => settling !== 0;

/** Covers the spot that was last touched, so that a double tap does not fall on whatever appears there. */
export function shield() {
  const lower = () => document.querySelectorAll(".shield").forEach((one) => one.toggleAttribute("hidden", true));
  lower();
  clearTimeout(shieldTimer);
  if (!lastTouch) return;
  const touch = lastTouch;
  const cover = inFront(".shield");
  cover.style.translate = `${touch.x}px ${touch.y}px`;
  cover.hidden = false;
  shieldTimer = setTimeout(lower, REACTION_MS);
}
