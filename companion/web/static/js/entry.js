// Dialogs for entering by hand: one die, a roll, or a turn's result.

import { closeIf, openDialog } from "./dialog.js";
import { count, h, range } from "./dom.js";
import { page } from "./page.js";
import { button, die, dieButton, faceName, FACES, iconButton, select } from "./parts.js";
import { act, revisionSince } from "./requests.js";

/** The likeliest face comes first: for a die that was read, that is the reader's second choice. */
export function fixDie(index) {
  const began = page.view;
  const { face, second, sure } = began.dice[index];
  const likeliest = sure ? [second] : [face, second];
  const faces = [...new Set([...likeliest, ...FACES])].filter((other) => other != null && !(sure && other === face));
  const fix = (other) => closeIf(act({ do: "fix", index, face: other }, began.revision));
  openDialog(sure ? `Not a ${faceName(face)}? What does it show?` : "What does this die show?", () =>
    h("div.keypad", faces.map((other, place) => dieButton(other, { autofocus: place === 0, onclick: () => fix(other) }))),
  );
}

/** Slots filled from a keypad, or by typing. ``faces`` has null for each empty slot. */
export function rollForm(faces, words, submit) {
  let at = Math.max(0, faces.indexOf(null));
  const complete = () => !faces.includes(null);
  const typedInFull = faces.length === 1 && complete();
  const move = (place) => page.draw((at = place));
  const enter = (face) => {
    if (at < faces.length) faces[at] = face;
    move(Math.min(at + 1, faces.length));
  };
  const erase = () => {
    const place = faces[at] == null ? Math.max(0, at - 1) : at;
    faces[place] = null;
    move(place);
  };
  const onkeydown = (event) => {
    if (FACES.includes(Number(event.key))) {
      enter(Number(event.key));
      if (at === faces.length) event.currentTarget.querySelector(".primary").focus();
    } else if (event.key === "Backspace") erase();
  };
  const slot = (face, place) =>
    h(
      "button.die-button.slot",
      { type: "button", "aria-label": `Die ${place + 1}: ${face ?? "empty"}`, "aria-current": place === at, onclick: () => move(place) },
      face != null && die(face),
    );
  return () =>
    h(
      "div.stack",
      { onkeydown },
      h("div.slots", faces.map(slot), iconButton("erase", "Erase", erase)),
      h("div.keypad", { role: "group", "aria-label": "Faces" }, FACES.map((face) => dieButton(face, { autofocus: face === 1 && !typedInFull, onclick: () => enter(face) }))),
      button(words, () => complete() && closeIf(submit(faces)), { class: { primary: true }, autofocus: typedInFull, "aria-disabled": !complete() }),
    );
}

/** ``first`` is a face that was typed already. */
export function enterRoll(first = null) {
  const began = page.view;
  const entered = range(1, began.due).map((place) => (place === 1 ? first : null));
  const submit = (faces) => act({ do: "roll", faces }, revisionSince(began));
  openDialog(`Enter ${count(began.due, "die", "dice")}`, rollForm(entered, "Lock this roll", submit));
}

/** The game's own drop-down lists. A chosen option may carry a move, and further lists. */
export function resultForm(form, words, submit) {
  const picked = new Map(); // by a list's label: the label of its option
  const shown = (fields) =>
    fields.flatMap((field) => {
      const option = field.options.find(({ label }) => label === picked.get(field.label)) ?? field.options[field.default];
      return [{ ...field, option }, ...shown(option.then)];
    });
  const list = ({ label, options, option }) =>
    h("label.field", label, select(options.map((one) => [one.label, one.label]), option.label, (value) => page.draw(picked.set(label, value))));
  const moves = () => shown(form).flatMap(({ option }) => option.move ?? []);
  return () => h("div.stack", h("div", shown(form).map(list)), button(words, () => closeIf(submit(moves())), { class: { primary: true } }));
}

export function enterResult() {
  const began = page.view;
  const submit = ([move]) => act(move, revisionSince(began));
  openDialog("Enter the turn's result", resultForm(began.resultForm, "Score it", submit));
}

/** Where some dice lie in a row of faces. */
export function placesOf(some, faces) {
  const places = new Set();
  for (const face of some) places.add(faces.findIndex((other, place) => other === face && !places.has(place)));
  return places;
}

/** A row of dice in which each touch sets one aside or puts it back. */
export const keepers = (faces, chosen) =>
  faces.map((face, place) =>
    dieButton(face, {
      "aria-pressed": chosen.has(place),
      onclick: () => page.draw(chosen.delete(place) || chosen.add(place)),
    }),
  );
