// @ts-check
// The big screen, which nobody touches, so everything must fit on it.

import { page } from "./page.js";

const SHRINK = 0.94;
const SMALLEST = 0.3;
let fit = { occasion: "", scale: 1 };

const overflows = () => [...document.querySelectorAll(".play, .play > div")].some((part) => part.scrollHeight > part.clientHeight + 1);

/** The type does not pump as messages come and go: it grows again only with a new list, game or window. */
export function shrinkToFit() {
  const { view } = page;
  const occasion = [view?.gameId, view?.game?.over, view?.seen.list, view?.coach, Boolean(view?.counter), innerWidth, innerHeight].join();
  if (occasion !== fit.occasion) fit = { occasion, scale: 1 };
  const apply = () => document.documentElement.style.setProperty("--fit", String(fit.scale));
  for (apply(); fit.scale > SMALLEST && overflows(); apply()) fit.scale *= SHRINK;
}
