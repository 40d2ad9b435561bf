// @ts-check
// Keeps the screen on. Browsers offer a wake lock on loopback only; over plain HTTP a blank video does the same.
//
// Chromium stays awake for a video that fills a fifth of the window, Firefox for one with a sound track, and
// WebKit for one that is neither muted nor looped. So it fills the window unseen, its track is silence, and it
// is wound back by hand.

import { element } from "./page.js";

const REWIND_AFTER = 5; // seconds, of the video's ten

const video = element("#awake", HTMLVideoElement);
const isWebKit = navigator.vendor.startsWith("Apple");
let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let lockRefused = !navigator.wakeLock;

function play(/** @type {boolean} */ touched) {
  if (!wanted || !lockRefused) return;
  // WebKit allows sound only after a touch. As ambient sound, it does not stop the phone's music.
  if (isWebKit && touched) video.muted = false;
  if (navigator.audioSession && !video.muted) navigator.audioSession.type = "ambient";
  if (video.paused) video.play().catch(() => {}); // the next touch tries again
}

async function takeLock() {
  try {
    const held = await navigator.wakeLock.request("screen");
    held.onrelease = () => (lock = null);
    return held;
  } catch {
    lockRefused = true;
    play(false);
    return null;
  }
}

video.addEventListener("timeupdate", () => video.currentTime > REWIND_AFTER && (video.currentTime = 0));
for (const gesture of ["click", "touchend", "keydown"]) addEventListener(gesture, () => play(true), true);

/** Called after every redraw. */
export function stayAwake(/** @type {boolean} */ awake) {
  const changed = awake !== wanted;
  wanted = awake;
  if (awake && !lockRefused) lock ??= takeLock();
  if (!changed) return;
  if (awake) return play(false);
  video.pause();
  lock?.then((held) => held?.release());
  lock = null;
}
