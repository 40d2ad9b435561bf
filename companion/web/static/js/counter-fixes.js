// @ts-check
// Dialogs that put a counted roll right.

import { aboutView, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { page } from "./page.js";
import { button, dieButton, faceName, FACES } from "./parts.js";

const LOGO_FACES = [6, 1];

// Once the next roll has landed, there is no telling which of its dice was meant.
const aboutRoll = () => aboutView(({ headline }) => `the roll ${headline}`, () => false);

export const dieWords = (/** @type {CountedDie} */ { face, sure, succeeds }) =>
  `Correct the ${faceName(face)}, ${sure ? "" : "not sure, "}${succeeds ? "a success" : "a failure"}`;

/** @param {CountedDie | null} die null for one that was missed */
export function fixCounted(die, subject = aboutRoll()) {
  const likeliest = die?.sure === false ? [die.face, die.second] : [];
  const faces = [...new Set([...likeliest, ...FACES])].filter((face) => face != null);
  const fix = (/** @type {number | null} */ face) => () => subject.submit({ do: "recount", die: die?.id, face });
  const content = () => [h("div.keypad", faces.map((face) => dieButton(face, { onclick: fix(face) }))), die && button("It is no die", fix(null))];
  const title = !die ? "What does the missing die show?" : die.sure ? `Not a ${faceName(die.face)}? What does it show?` : "What does this die show?";
  openDialog(title, content, subject);
}

export function fixRoll() {
  const subject = aboutRoll();
  const roll = page.view.counter?.roll;
  if (!roll) return;
  const key = (/** @type {CountedDie} */ die) =>
    dieButton(die.face, { class: { unsure: !die.sure }, "aria-label": dieWords(die), onclick: () => fixCounted(die, subject) });
  const logos = LOGO_FACES.filter((face) => roll.logo && face !== roll.logo);
  const content = () => [
    h("div.counted-dice", roll.dice.map(key)),
    h(
      "div.choices",
      button("Add a missing die", () => fixCounted(null, subject)),
      button("Discard this roll", () => subject.submit({ do: "count-discard" })),
      logos.map((face) => button(`The logo is the ${face}`, () => subject.submit({ do: "count-logo", face }), { class: { wide: true } })),
    ),
  ];
  openDialog("Which die is wrong?", content, subject);
}
