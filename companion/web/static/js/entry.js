// @ts-check
// Dialogs for entering by hand: one die, a roll, or a turn's result.

import { aboutView, openDialog } from "./dialog.js";
import { count, h } from "./dom.js";
import { entryFor, ResultField, RollField } from "./forms.js";
import { page } from "./page.js";
import { button, dieButton, faceName, FACES } from "./parts.js";

export const rollName = (/** @type {View} */ { game, due }) => `${game.players[game.seat].name}'s roll of ${due}`;
export const rollWords = (/** @type {View} */ view) => `${rollName(view)} in turn ${view.game.turn}`;
export const turnWords = (/** @type {View} */ { unfinished }) => `${unfinished.player}'s turn ${unfinished.turn}`;

/** For an action that takes the place of what the camera has seen since the last press. */
export const draftWarning = (/** @type {View} */ view) => (view.seen.drafted ? `This drops what is not locked yet: ${view.draft}.` : "");

/** The likeliest face comes first: for a die that was read, that is the reader's second choice. */
export function fixDie(/** @type {number} */ index) {
  // Once the dice have changed, there is no telling which of the new ones was meant.
  const subject = aboutView(({ dice }) => `the roll ${dice.map(({ face }) => faceName(face)).join(" ")}`, () => false);
  const { face, second, sure } = page.view.dice[index] ?? page.view.hand[index - page.view.dice.length]; // a keeper
  const likeliest = sure ? [second] : [face, second];
  const faces = [...new Set([...likeliest, ...FACES])].filter((other) => other != null && !(sure && other === face));
  const keys = () => faces.map((other, place) => dieButton(other, { autofocus: place === 0, onclick: () => subject.submit({ do: "fix", index, face: other }) }));
  openDialog(sure ? `Not a ${faceName(face)}? What does it show?` : "What does this die show?", () => h("div.keypad", keys()), subject);
}

/** @param {number | null} first a face that was typed already */
export function enterRoll(first = null) {
  const subject = aboutView(rollWords, ({ due }) => due > 0);
  const field = entryFor(["roll", page.view.committed, page.view.seen.moment], () => new RollField([]));
  field.resize(page.view.due);
  if (first) field.enter(first);
  const content = () => {
    const { due } = subject.target;
    field.resize(due);
    const lock = field.button("Lock this roll", (faces) => subject.submit({ do: "roll", faces }), { autofocus: due === 1 && first != null });
    const surplus = field.slots.length > due && button(`Only ${count(due, "die is", "dice are")} due: drop the last`, () => page.draw(field.slots.pop()));
    return field.draw(surplus || lock, { focus: due > 1 || first == null });
  };
  openDialog(() => `Enter ${rollName(subject.target)}`, content, subject);
}

export function enterResult() {
  const subject = aboutView(turnWords, ({ game, resultForm }) => !game.over && resultForm.length > 0);
  const field = entryFor(["result", page.view.committed], () => new ResultField());
  const content = () => [
    draftWarning(subject.target) && h("p.message", draftWarning(subject.target)),
    field.draw(subject.target.resultForm, "Score it", ([move]) => subject.submit(move)),
  ];
  openDialog(() => `The result of ${turnWords(subject.target)}`, content, subject);
}
