// The big screen, which nobody touches: everything fits on it, and it stays awake.

import { page } from "./page.js";

const SHRINK = 0.94;
const SMALLEST = 0.3;
let fit = { occasion: "", scale: 1 };
let wakeLock = null;

const overflows = () =>
  [...document.querySelectorAll(".play, .play > div")].some((part) => part.scrollHeight > part.clientHeight + 1);

/** Within a game the type only ever gets smaller, so that it does not pump as messages come and go. */
function shrinkToFit() {
  const occasion = [page.view?.gameId, page.view?.game?.over, innerWidth, innerHeight].join();
  if (occasion !== fit.occasion) fit = { occasion, scale: 1 };
  const apply = () => document.documentElement.style.setProperty("--fit", fit.scale);
  for (apply(); fit.scale > SMALLEST && overflows(); apply()) fit.scale *= SHRINK;
}

/** Browsers offer this on loopback, but not over plain HTTP. */
function stayAwake(wanted) {
  if (wanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

/** Called after every redraw. */
export function serveTelevision(showing) {
  if (showing) shrinkToFit();
  stayAwake(showing && !document.hidden && page.connected);
}
