// Small pieces that every screen uses: dice, icons, buttons and players' colours.

import { h } from "./dom.js";

export const FACES = [1, 2, 3, 4, 5, 6];
const SEAT_COLOURS = 8;
const SHORT_NAME = 12; // characters that fit anywhere
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc]/;
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const STAR = "M12 5l2 4.8 5.2.4-4 3.4 1.2 5-4.4-2.7-4.4 2.7 1.2-5-4-3.4 5.2-.4z";

const ICONS = {
  play: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 16h.1M12 12h.1M16 8h.1",
  sheet: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  history: "M4 20h16M7 16v-5M12 16V5M17 16V8",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  setup: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  keypad: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  photo: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  hint: "M9 17v-2a6 6 0 1 1 6 0v2zM10 21h4",
  count: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16L21 8",
  screen: "M3 5h18v12H3zM8 21h8",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 15l6-6 6 6",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
};

export const seatColour = (seat) => `var(--seat-${seat % SEAT_COLOURS})`;
export const faceName = (face) => (face == null ? "symbol" : String(face));
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** A die's face, for the eye only: whatever holds it gives the words. */
export function die(face) {
  const pip = (place) => h("circle", { cx: 6.5 + 5.5 * (place % 3), cy: 6.5 + 5.5 * Math.floor(place / 3), r: 2.1 });
  return h(
    "svg.die",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5 }),
    face == null ? h("path", { d: STAR }) : PIPS[face].map(pip),
  );
}

export const handful = (faces) =>
  h("span.handful", { role: "img", "aria-label": faces.map(faceName).join(" ") || "none" }, faces.map(die));

export const dieButton = (face, props) =>
  h("button.die-button", { type: "button", "aria-label": faceName(face), ...props }, die(face));

export const button = (label, onclick, props = {}) => h("button.button", { type: "button", onclick, ...props }, label);

export const iconButton = (name, label, onclick, props = {}) =>
  h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick, ...props }, icon(name));

export const tool = (name, words, onclick, enabled = true, props = {}) =>
  h("button.tool", { type: "button", onclick, disabled: !enabled, ...props }, icon(name), words);

export const toggle = (label, note, checked, change) =>
  h(
    "label.field",
    h("span", label, note && h("small", note)),
    h("input.switch", { type: "checkbox", role: "switch", checked, onchange: (event) => change(event.target.checked) }),
  );

/** Options are [value, words] pairs; values are strings. */
export const select = (options, value, change, props = {}) =>
  h(
    "select",
    { value, onchange: (event) => change(event.target.value), ...props },
    options.map(([option, words]) => h("option", { value: option }, words)),
  );

export const card = (title, ...content) => h("section.card", title && h("h2", title), content);

/** A name is isolated, so that one written right to left does not turn the words around it. A long one is cut. */
export const player = (name, seat) => h("span.player", { vars: { seat: seatColour(seat) } }, h("bdi", name));

/** One of the table's sentences, with the names in it isolated likewise. */
export function sentence(text, names) {
  const awkward = names.filter((name) => name.length > SHORT_NAME || RIGHT_TO_LEFT.test(name));
  const name = awkward.sort((a, b) => b.length - a.length).find((one) => text.includes(one));
  if (!name) return text;
  return text.split(name).map((part, place) => [place > 0 && h("bdi", name), sentence(part, awkward)]);
}

export const computerLevel = ({ name, computer }) =>
  computer && h("small", name.startsWith("Computer") ? computer : `computer, ${computer}`);

export const namesIn = (game) => game.players.map(({ name }) => name);
