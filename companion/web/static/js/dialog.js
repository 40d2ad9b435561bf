// @ts-check
// The one modal dialog: a sheet from the bottom of a phone, a box on a laptop.

import { h, render } from "./dom.js";
import { clearNotice, element, notify, page } from "./page.js";
import { button, iconButton } from "./parts.js";
import { send } from "./requests.js";
import { shield } from "./touches.js";

const LONGEST_PAUSE_MS = 60000; // since the last touch: a dialog that was left open must not stop the game

const dialog = element("#dialog", HTMLDialogElement);
/** @type {{title: string | (() => string), content: () => unknown, subject?: Subject<any>, key: number} | null} */
let showing = null;
let opened = 0;
let inUse = 0;

function noteUse() {
  clearTimeout(inUse);
  inUse = setTimeout(() => page.draw((inUse = 0)), LONGEST_PAUSE_MS);
}

dialog.addEventListener("close", () => dialog.open || page.draw((showing = null)));
dialog.addEventListener("click", (event) => (event.target === dialog ? closeDialog() : noteUse()));
dialog.addEventListener("keydown", noteUse);

/**
 * What a dialog is about, as it was when the dialog opened. If that changes, the table refuses the action.
 * The entry stays, and the player can aim it at what is there now.
 * @template {{seen: Marks}} T
 */
export class Subject {
  stale = false;
  /** @type {{question: string, action: Order, seen: Marks} | null} */
  asking = null;
  #sending = false;

  /**
   * @param {T} target
   * @param {() => T | null} find what the dialog would be about now, if anything
   * @param {(target: T) => string} describe such as "Bo's turn 3"
   */
  constructor(target, find, describe) {
    this.target = target;
    this.find = find;
    this.describe = describe;
  }

  /** Closes the dialog and gives the table's outcome, once the table has done it. A dialog does one thing only. */
  async submit(/** @type {Order} */ action, seen = this.target.seen) {
    if (this.#sending) return null;
    const mine = showing;
    this.#sending = true;
    const outcome = await send(action, seen);
    this.#sending = false;
    this.asking = outcome.question ? { question: outcome.question, action, seen } : null;
    this.stale ||= Boolean(outcome.stale);
    if (outcome.done && showing === mine) closeDialog();
    if (outcome.question || outcome.stale) shield();
    if (outcome.refusal && !(outcome.stale && showing === mine)) notify(outcome.refusal);
    page.draw();
    return outcome.done ? outcome : null;
  }

  /** A dialog's content, with any word from the table about it. */
  around(/** @type {() => unknown} */ content) {
    if (!this.asking) return [this.stale && this.#movedOn(), content()];
    const { question, action, seen } = this.asking;
    return [
      h("p.message", { role: "alert" }, question),
      h(
        "div.choices",
        button("Leave it as it was", closeDialog),
        button("Go ahead", () => this.submit({ ...action, agreed: question }, seen), { class: { primary: true } }),
      ),
    ];
  }

  #movedOn() {
    const now = this.find();
    const aimAgain = () => {
      Object.assign(this, { target: now, stale: false });
      shield();
      page.draw();
    };
    return h(
      "div.message.stack",
      { role: "alert" },
      `The table has moved on, so nothing was done. This was for ${this.describe(this.target)}.`,
      now && button(`Use it for ${this.describe(now)}`, aimAgain),
    );
  }
}

/** The subject of a dialog about the view. ``applies`` says whether it makes sense on a later one. */
export function aboutView(/** @type {(view: View) => string} */ describe, /** @type {(view: View) => boolean} */ applies = () => true) {
  return new Subject(page.view, () => (page.view.game && applies(page.view) ? page.view : null), describe);
}

export const aboutGame = () => aboutView((view) => `game ${view.gameId}${view.draft ? ", with its draft" : ""}`);

/**
 * @param {string | (() => string)} title
 * @param {() => unknown} content called at every redraw
 * @param {Subject<any>} [subject] with one, the computer player waits
 */
export function openDialog(title, content, subject) {
  showing = { title, content, subject, key: ++opened };
  clearNotice();
  noteUse();
  page.draw();
  if (!dialog.open) dialog.showModal();
  element(dialog.querySelector("[autofocus]") ? "dialog [autofocus]" : "dialog h2", HTMLElement).focus();
  shield();
}

/**
 * @param {{title: string, text: string, yes: string, action: Order, subject?: Subject<any>, then?: (message: string) => void}} question
 */
export function askFirst({ title, text, yes, action, subject = aboutGame(), then }) {
  const agree = async () => {
    const outcome = await subject.submit(action);
    if (outcome) then?.(outcome.message ?? "");
  };
  openDialog(title, () => [h("p", text), h("div.choices", button("Cancel", closeDialog), button(yes, agree, { class: { primary: true } }))], subject);
}

export function closeDialog() {
  if (!dialog.open) return;
  showing = null;
  dialog.close();
  shield();
}

export const dialogIsOpen = () => dialog.open;

export const dialogHoldsGame = () => Boolean(showing?.subject && inUse && !document.hidden);

export function drawDialog() {
  if (!showing) return;
  const { title, content, subject, key } = showing;
  render(
    dialog.firstElementChild,
    h(
      "div.dialog-body",
      { key },
      h("header", h("h2", { id: "dialog-title", tabindex: -1 }, typeof title === "string" ? title : title()), iconButton("close", "Close", closeDialog)),
      subject ? subject.around(content) : content(),
    ),
  );
}
