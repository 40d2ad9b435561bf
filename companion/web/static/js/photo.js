// @ts-check
// A roll photographed with the phone. It stays on this phone until a player says which roll it is.

import { aboutView, closeDialog, openDialog } from "./dialog.js";
import { count, h } from "./dom.js";
import { rollName, rollWords } from "./entry.js";
import { placesOf, RollField, sameOrder } from "./forms.js";
import { clearNotice, element, notify, page } from "./page.js";
import { button } from "./parts.js";
import { reason } from "./requests.js";
import { upload } from "./upload.js";

const LONGEST_SIDE = 1280; // pixels, as from the table's own camera: a die of a fiftieth of the picture stays readable
const MOST_SLOTS = 12;

/** @typedef {import("./dialog.js").Subject<View>} Subject */
/** @typedef {{dice: {face: number | null, sure: boolean}[], countSure: boolean}} Reading */
/** @typedef {{subject: Subject, field: RollField, read: number[] | null, unsure: boolean, countSure: boolean, picture: HTMLCanvasElement | null}} Photo */

const input = element("#photo", HTMLInputElement);
/** @type {Subject | null} */
let takenFor = null;

const momentWords = (/** @type {View} */ view) => (view.due ? rollWords(view) : `the moment “${view.headline}”`);
const sorted = (/** @type {number[]} */ faces) => [...faces].sort();

export const photo = {
  reading: false,
  /** @type {Photo | null} one that was neither used nor discarded */
  waiting: null,

  /** One that waits is shown first, so that the next cannot take its place unnoticed. */
  take() {
    if (photo.waiting) show(photo.waiting);
    else retake();
  },

  discard() {
    photo.waiting = null;
    closeDialog();
    notify("The photo is discarded");
    page.draw();
  },
};

function retake() {
  takenFor = photo.waiting?.subject ?? aboutView(momentWords);
  input.click();
}

/** @returns {Promise<Photo>} */
async function read(/** @type {File} */ file, /** @type {Subject} */ subject) {
  const { picture, answer } = await upload("photo", file, LONGEST_SIDE);
  /** @type {Reading} */
  const { dice: all, countSure } = answer;
  if (all.length > MOST_SLOTS) throw new Error(`There are ${all.length} dice in the photo: take it of one roll only, or touch Count`);
  const dice = withoutKeepers(all.map(({ face, sure }) => ({ face: face ?? (sure ? subject.target.logo : null), sure })), subject.target);
  const field = new RollField(dice.map(({ face }) => face), dice.map(({ sure }) => !sure));
  if (field.faces && dice.every(({ sure }) => sure)) field.at = dice.length;
  return { subject, field, picture, countSure, read: field.faces, unsure: !countSure || dice.some(({ sure }) => !sure) };
}

/** Dice that were set aside may lie in the picture too. */
function withoutKeepers(/** @type {Reading["dice"]} */ dice, /** @type {View} */ { due, aside }) {
  const places = placesOf(aside, dice.map(({ face }) => face));
  return due && dice.length === due + aside.length && !places.has(-1) ? dice.filter((_, place) => !places.has(place)) : dice;
}

/** The rolls that it could be: the one that is due, and the last one over again. */
function uses(/** @type {Photo} */ { subject, field, read, unsure }) {
  const { due, lastRoll, gameId, game, headline } = subject.target;
  const size = field.slots.length;
  const use = async (/** @type {Order} */ action, /** @type {Marks} */ seen) => (await subject.submit(action, seen)) && page.draw((photo.waiting = null));
  const repeats = Boolean(lastRoll && field.faces && sameOrder(sorted(field.faces), lastRoll.faces));
  const lock = (/** @type {number[]} */ faces) => use({ do: "photo", faces, read: read?.length === size ? read : null, unsure }, subject.target.seen);
  const replace = (/** @type {number[]} */ faces) =>
    use({ do: "correct", start: lastRoll?.index, count: 1, moves: [{ do: "roll", faces }] }, { game: gameId, line: lastRoll?.mark });
  const notes = [
    repeats && `These are the same dice as ${lastRoll?.player}'s last roll, which is locked already.`,
    !due && !repeats && `No roll is due (${headline}), so as a new roll this photo must wait.`,
    due > 0 && size !== due && `${count(due, "die is", "dice are")} due, not ${size}: add or remove a die.`,
  ];
  return [
    notes.some(Boolean) && h("p.message", notes.filter(Boolean).join(" ")),
    size === due && field.button(`Lock as ${game.players[game.seat].name}'s roll`, lock, { class: { primary: !repeats } }),
    size === lastRoll?.faces.length && !repeats && field.button([`Replace ${lastRoll.player}'s last roll`, h("br"), lastRoll.faces.join(" ")], replace, { class: { primary: !due } }),
  ];
}

function show(/** @type {Photo} */ shown) {
  const { subject, field, picture, countSure } = shown;
  const content = () => {
    if (photo.reading) return h("p", { role: "status" }, "Reading the new photo…");
    const selected = field.at < field.slots.length;
    return h(
      "div.stack.photo",
      picture && h("canvas", { role: "img", "aria-label": "Your photo", width: picture.width, height: picture.height }),
      !countSure && h("p.message", "Not sure that every die was found: count them."),
      field.draw(
        [
          !selected && h("p.footnote", "Touch a die to change or remove it."),
          uses(shown),
          h(
            "div.chips",
            button("Add a die", () => page.draw(field.add()), { disabled: field.slots.length >= MOST_SLOTS }),
            button("Remove die", () => (selected ? page.draw(field.remove()) : notify("Touch the die to remove first"))),
            button("Retake", retake),
            button("Discard", photo.discard),
          ),
        ],
        { focus: false, keypad: selected },
      ),
    );
  };
  subject.stale = subject.target.seen.moment !== page.view.seen.moment;
  subject.asking = null;
  openDialog(() => (subject.target.due ? `Photo of ${rollName(subject.target)}` : "Photo"), content, subject);
  if (picture) element("dialog canvas", HTMLCanvasElement).getContext("2d")?.drawImage(picture, 0, 0);
}

input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (!file) return;
  clearNotice();
  page.draw((photo.reading = true));
  let fault = "";
  try {
    photo.waiting = await read(file, takenFor ?? aboutView(momentWords));
  } catch (error) {
    fault = reason(error);
  }
  input.value = "";
  page.draw((photo.reading = false));
  if (photo.waiting) show(photo.waiting);
  if (fault) notify(fault);
});
