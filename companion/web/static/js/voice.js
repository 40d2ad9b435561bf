// Spoken calls, through the browser's own speech, and what a screen reader hears.

import { preferences } from "./page.js";

export const canSpeak = "speechSynthesis" in window;
let lastCall = 0;

function say(text) {
  const words = new SpeechSynthesisUtterance(text);
  words.lang = "en";
  // A voice that is not local would send the players' names to its maker.
  words.voice = speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith("en")) ?? null;
  speechSynthesis.speak(words);
}

export function setSpeaking(on) {
  preferences.set("speak", on);
  // A phone lets a page speak only once it has spoken in answer to a touch.
  if (on) say("Calls are on");
  else speechSynthesis.cancel();
}

/** Calls from before this connection are old news. */
export function speakCalls(view, first) {
  const fresh = first ? [] : view.calls.filter((call) => call.number > lastCall);
  lastCall = view.calls.at(-1)?.number ?? 0;
  if (!fresh.length || !canSpeak || !preferences.get("speak")) return;
  if (speechSynthesis.pending) speechSynthesis.cancel(); // quick players must not leave the voice behind
  for (const call of fresh) say(call.text);
}

/** For a screen reader. */
export const tell = (text) => (document.getElementById("announcer").textContent = text);

/** Only what changed, so that a hand over the tray does not have the whole screen read again. */
export function announce(view, before) {
  const lines = (shown) => [shown.last, shown.headline, shown.draft, shown.message, shown.counter?.roll?.doubt, shown.listing?.title];
  const old = before ? lines(before) : [];
  const news = lines(view).filter((line, place) => line && line !== old[place]);
  if (news.length) tell(news.join(". "));
}
