// @ts-check
// Count any roll: it takes the place of the game on every page, and on the big screen.

import { picture } from "./camera.js";
import { dieWords, fixCounted, fixRoll } from "./counter-fixes.js";
import { count, h } from "./dom.js";
import { clearNotice, element, go, notify, page } from "./page.js";
import { button, die, FACES, tool } from "./parts.js";
import { act, command, reason } from "./requests.js";
import { listing } from "./turn.js";
import { upload } from "./upload.js";

const LONGEST_SIDE = 2000; // pixels: sixty dice lie further from the phone than six

/** @typedef {[number, number, number, number]} Box */

const input = element("#count-photo", HTMLInputElement);
const photo = { reading: false, shape: 4 / 3 };

const aim = (/** @type {number} */ target) => act({ do: "aim", target });

export function counterShortcut(/** @type {Counter} */ { targets }, /** @type {string} */ key) {
  if (targets.includes(Number(key))) return () => aim(Number(key));
  return { " ": () => command("tap"), c: () => command("stop-counting") }[key];
}

input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (!file) return;
  clearNotice();
  page.draw((photo.reading = true));
  await upload("count", file, LONGEST_SIDE).catch((error) => notify(reason(error)));
  input.value = "";
  page.draw((photo.reading = false));
});

/**
 * @param {CountedDie} counted
 * @param {Box} box
 * @param {boolean} television
 */
function mark(counted, [x0, y0, x1, y1], television) {
  const { id, face, sure, succeeds } = counted;
  return h(
    "button.outline",
    {
      type: "button",
      key: id,
      disabled: television,
      class: { unsure: !sure, success: sure && succeeds, failure: sure && !succeeds, top: y0 < 0.05 },
      vars: { x: (x0 + x1) / 2, y: (y0 + y1) / 2, w: x1 - x0, h: y1 - y0 },
      "aria-label": dieWords(counted),
      onclick: () => fixCounted(counted),
    },
    h("span", face ?? "★", sure ? "" : "?"),
  );
}

/** The roll's photo, or else the camera's live picture, in which the marks follow the dice that still lie there. */
function markedPicture(/** @type {CountedRoll | null} */ roll, /** @type {boolean} */ television) {
  if (roll?.photo) {
    const onload = (/** @type {{target: HTMLImageElement}} */ { target }) => page.draw((photo.shape = target.naturalWidth / target.naturalHeight));
    return h(
      "div.picture",
      { key: roll.photo, vars: { shape: photo.shape } },
      h("img", { src: `/api/count/${roll.photo}`, alt: "The photo", onload }),
      h("div", roll.dice.map((counted) => counted.box && mark(counted, counted.box, television))),
    );
  }
  const outlined = (/** @type {{id: number, box: Box}} */ { id, box }) => {
    const counted = roll?.dice.find((one) => one.id === id);
    return counted && mark(counted, box, television);
  };
  return page.setup.camera && picture({ outlined });
}

function faces(/** @type {CountedRoll} */ { byFace }, /** @type {number} */ target) {
  const column = (/** @type {number} */ face, /** @type {number} */ place) =>
    h(
      "li",
      { class: { success: face >= target, none: !byFace[place] } },
      die(face),
      h("strong", { "aria-hidden": true }, byFace[place]),
      h("span.unseen", `${count(byFace[place], "die shows", "dice show")} ${face}`),
    );
  return h("ul.by-face", { "aria-label": "How many of each face" }, FACES.map(column));
}

function remarks(/** @type {CountedRoll} */ { doubt, note, otherCount }) {
  const offer = (/** @type {string} */ words, /** @type {string} */ name) => h("button.link.for-touch", { type: "button", onclick: () => command(name) }, words);
  return [
    doubt && h("p.message.remark", doubt, offer("These dice are right", "count-right")),
    note && h("p.remark", note, otherCount && offer(otherCount, "count-otherwise")),
  ];
}

function result(/** @type {View} */ view, /** @type {Counter} */ { roll, target, earlier }) {
  const how = page.setup.camera ? "Throw up to 60 dice in the tray, or take a photo of them." : "Take a photo of up to 60 dice, from above.";
  return h(
    "section.card.turn",
    { "aria-label": "This roll" },
    roll ? h("h1", { class: { unsure: roll.figure.includes("?") } }, roll.figure, " ", h("span", `on ${target}+`)) : h("h1", view.headline),
    roll ? [faces(roll, target), h("p.total", "Total ", h("strong", roll.total)), remarks(roll)] : h("p.footnote", how),
    view.message && roll && h("p.message", view.message),
    listing(view),
    earlier.length > 0 && h("ol.earlier", { "aria-label": "Earlier rolls" }, earlier.map((words) => h("li", words))),
    !view.listing && h("p.footnote.for-television", "A press changes the target"),
  );
}

function controls(/** @type {Counter} */ { roll, target, targets, wayOut }) {
  const key = (/** @type {number} */ one) => button(`${one}+`, () => aim(one), { class: { primary: one === target }, "aria-pressed": one === target });
  return h(
    "section.controls",
    { "aria-label": "Actions" },
    h("div.targets", { role: "group", "aria-label": "Target" }, targets.map(key)),
    h(
      "div.tools",
      tool("undo", wayOut, () => command("stop-counting")),
      tool("photo", photo.reading ? "Reading…" : "Photo", () => input.click(), !photo.reading),
      tool("edit", "Fix", fixRoll, Boolean(roll)),
      tool("screen", "Big screen", () => go("tv")),
    ),
  );
}

export function counterScreen(/** @type {Counter} */ counter, /** @type {boolean} */ television) {
  const { view } = page;
  const marked = markedPicture(counter.roll, television);
  return h(
    "div.play.counter",
    { key: "counter", class: { bare: !marked }, "data-revision": view.revision },
    h("div.action", result(view, counter), !television && controls(counter)),
    h("div.extras", marked),
  );
}
