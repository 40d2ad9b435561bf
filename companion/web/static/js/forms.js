// @ts-check
// The fields of the dialogs: a roll, keepers, a turn's result and a name.

import { h } from "./dom.js";
import { element, page } from "./page.js";
import { button, die, dieButton, FACES, iconButton, select } from "./parts.js";

/** Slots that are filled from a keypad, or by typing. */
export class RollField {
  /**
   * @param {(number | null)[]} faces null for an empty slot
   * @param {boolean[]} unsure by slot
   */
  constructor(faces, unsure = []) {
    this.slots = faces.map((face, place) => ({ face, unsure: Boolean(unsure[place]) }));
    this.at = Math.max(0, this.slots.findIndex(({ face, unsure }) => face == null || unsure));
  }

  /** Null while a slot is empty. */
  get faces() {
    const faces = this.slots.flatMap(({ face }) => face ?? []);
    return faces.length === this.slots.length ? faces : null;
  }

  /** Empty slots come and go. What was typed stays, so there may be more slots than this. */
  resize(/** @type {number} */ size) {
    while (this.slots.length < size) this.slots.push({ face: null, unsure: false });
    while (this.slots.length > size && this.slots.at(-1)?.face == null) this.slots.pop();
    this.at = Math.min(this.at, this.slots.length);
  }

  add() {
    this.at = this.slots.push({ face: null, unsure: false }) - 1;
  }

  remove() {
    this.slots.splice(this.at, 1);
    this.at = this.slots.length;
  }

  enter(/** @type {number} */ face) {
    if (this.at < this.slots.length) this.slots[this.at++] = { face, unsure: false };
    page.draw();
  }

  erase() {
    if (this.slots[this.at]?.face == null) this.at = Math.max(0, this.at - 1);
    if (this.slots.length) this.slots[this.at] = { face: null, unsure: false };
    page.draw();
  }

  /** ``below`` has the dialog's buttons. The main one gets the focus once the last slot is typed. */
  draw(/** @type {unknown} */ below, { focus = true, keypad = true } = {}) {
    const onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Backspace") this.erase();
      if (!FACES.includes(Number(key))) return;
      this.enter(Number(key));
      if (this.at === this.slots.length && document.querySelector("dialog .primary")) element("dialog .primary", HTMLElement).focus();
    };
    const slots = this.slots.map(({ face, unsure }, place) =>
      h(
        "button.die-button.slot",
        {
          type: "button",
          class: { unsure },
          "aria-label": `Die ${place + 1}: ${face ?? "empty"}${unsure ? ", not sure" : ""}`,
          "aria-current": place === this.at,
          onclick: () => page.draw((this.at = place)),
        },
        face != null && die(face),
      ),
    );
    const keys = FACES.map((face) => dieButton(face, { autofocus: focus && face === 1, onclick: () => this.enter(face) }));
    return h(
      "div.stack",
      { onkeydown },
      h("div.slots", slots, iconButton("erase", "Erase", () => this.erase())),
      keypad && h("div.keypad", { role: "group", "aria-label": "Faces" }, keys),
      below,
    );
  }

  /** A button that needs every slot filled. */
  button(/** @type {unknown} */ words, /** @type {(faces: number[]) => unknown} */ submit, props = {}) {
    const { faces } = this;
    return button(words, () => faces && submit(faces), { class: { primary: true }, "aria-disabled": !faces, ...props });
  }
}

export const sameOrder = (/** @type {unknown} */ one, /** @type {unknown} */ other) => JSON.stringify(one) === JSON.stringify(other);

/** The game's own drop-down lists. A chosen option may carry a move, and further lists. */
export class ResultField {
  /** @type {Map<string, string>} by a list's label: the label of its option */
  #picked = new Map();

  /** It opens on the options that make ``moves``. */
  constructor(/** @type {Field[]} */ form = [], /** @type {Order[]} */ moves = []) {
    this.#pick(form, [...moves]);
  }

  #pick(/** @type {Field[]} */ fields, /** @type {Order[]} */ moves) {
    /** @type {(option: Field["options"][number]) => boolean} */
    const leadsThere = ({ move, then }) => (move ? sameOrder(move, moves[0]) : then.some(({ options }) => options.some(leadsThere)));
    for (const { label, options } of fields) {
      const option = options.find(leadsThere);
      if (!option) return;
      this.#picked.set(label, option.label);
      if (option.move) moves.shift();
      this.#pick(option.then, moves);
    }
  }

  /** @returns {(Field & {option: Field["options"][number]})[]} */
  #shown(/** @type {Field[]} */ fields) {
    return fields.flatMap((field) => {
      const option = field.options.find(({ label }) => label === this.#picked.get(field.label)) ?? field.options[field.default];
      return [{ ...field, option }, ...this.#shown(option.then)];
    });
  }

  draw(/** @type {Field[]} */ form, /** @type {string} */ words, /** @type {(moves: Order[]) => unknown} */ submit) {
    const shown = this.#shown(form);
    const lists = shown.map(({ label, options, option }) => {
      const pick = (/** @type {string} */ value) => page.draw(this.#picked.set(label, value));
      return h("label.field", label, select(options.map((one) => [one.label, one.label]), option.label, pick));
    });
    const moves = shown.flatMap(({ option }) => option.move ?? []);
    return h("div.stack", h("div", lists), button(words, () => submit(moves), { class: { primary: true } }));
  }
}

/** Where some dice lie in a row of faces. */
export function placesOf(/** @type {number[]} */ some, /** @type {(number | null)[]} */ faces) {
  /** @type {Set<number>} */
  const places = new Set();
  for (const face of some) places.add(faces.findIndex((other, place) => other === face && !places.has(place)));
  return places;
}

/** A row of dice in which each touch sets one aside or puts it back. */
export const keepers = (/** @type {number[]} */ faces, /** @type {Set<number>} */ chosen) =>
  faces.map((face, place) => dieButton(face, { "aria-pressed": chosen.has(place), onclick: () => page.draw(chosen.delete(place) || chosen.add(place)) }));

/**
 * @param {{text: string}} typed outlives the dialog, so that closing it by a slip loses nothing
 * @param {{label: string, words: string, autofocus?: boolean}} looks
 * @param {(name: string) => unknown} submit
 */
export function nameForm(typed, { label, words, autofocus }, submit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(typed.text);
  };
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => page.draw((typed.text = target.value));
  return h(
    "form.row",
    { onsubmit },
    h("input", { value: typed.text, oninput, autofocus, "aria-label": label, placeholder: label, required: true, autocomplete: "off", maxlength: page.setup.longestName }),
    h("button.button.primary", words),
  );
}

/** @type {Map<string, any>} */
const entries = new Map();
const MOST_ENTRIES = 8;

/**
 * What was begun in a dialog is there again when the dialog is next opened on the same thing.
 * @template T
 * @param {unknown[]} about
 * @param {() => T} begin
 * @returns {T}
 */
export function entryFor(about, begin) {
  const key = JSON.stringify(about);
  if (!entries.has(key)) entries.set(key, begin());
  for (const old of [...entries.keys()].slice(0, -MOST_ENTRIES)) entries.delete(old);
  return entries.get(key);
}
