// Setting up the camera: the roll area drawn on its picture, with hints on focus and light.

import { areaShade, camera, picture } from "./camera.js";
import { h, range } from "./dom.js";
import { notify, page } from "./page.js";
import { button, card } from "./parts.js";
import { ask } from "./requests.js";

const BOX = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const ROUND_CORNERS = 12;
const KEY_STEP = 0.01; // share of the picture
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let drawn = null; // the corners that are not saved yet

export const resetArea = () => (drawn = null);
const corners = () => drawn ?? camera.seen?.area ?? [];
const redraw = (area) => page.draw((drawn = area));
const inside = (share) => Math.round(1000 * Math.min(1, Math.max(0, share))) / 1000;
const moveCorner = (place, to) => redraw(corners().map((corner, other) => (other === place ? to.map(inside) : corner)));

function circle() {
  const radius = 0.42 * Math.min(1, camera.shape);
  const angles = range(0, ROUND_CORNERS - 1).map((step) => (2 * Math.PI * step) / ROUND_CORNERS);
  return angles.map((angle) => [0.5 + (radius * Math.cos(angle)) / camera.shape, 0.5 + radius * Math.sin(angle)].map(inside));
}

function handle([x, y], place) {
  const onpointermove = (event) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.closest(".picture").getBoundingClientRect();
    moveCorner(place, [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  };
  const onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    moveCorner(place, [x + KEY_STEP * step[0], y + KEY_STEP * step[1]]);
  };
  return h("button.corner", {
    type: "button",
    vars: { x, y },
    "aria-label": `Corner ${place + 1}, ${Math.round(100 * x)}% across and ${Math.round(100 * y)}% down. Arrow keys move it`,
    onpointerdown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
    onpointermove,
    onkeydown,
  });
}

async function save() {
  try {
    const { area } = await ask("roll-area", { method: "POST", json: { corners: corners() } });
    if (camera.seen) camera.seen.area = area;
    redraw(null);
    notify("The roll area is saved");
  } catch (error) {
    notify(error.message);
  }
}

const gauge = ({ name, good, level }) =>
  h("div.gauge", { class: { good }, vars: { share: level } }, name, h("strong", good ? "Good" : "Poor"), h("span.meter", { "aria-hidden": true }));

const verdict = ({ advice }) =>
  h("p", { role: "status", class: { message: advice, hint: !advice } }, advice || "Focus and light are good");

const areaCard = () =>
  card(
    "Roll area",
    h("p", corners().length ? "Drag the corners to the edge of the tray. Dice outside it are ignored." : "Dice count anywhere in the picture. Mark a tray to ignore those outside it."),
    h("div.chips", button("Square tray", () => redraw(BOX)), button("Round tray", () => redraw(circle())), button("Whole picture", () => redraw([]))),
    button("Save the roll area", save, { class: { primary: true }, disabled: !drawn }),
  );

export function cameraScreen() {
  if (!page.setup.camera) {
    return h("div.column", h("h1", "Camera"), card("", h("p", "This table has no camera. Use Photo or Enter on the Play screen.")));
  }
  const hints = camera.seen?.hints;
  return h(
    "div.column.rig",
    h("h1", "Camera"),
    h("div.stack", picture({ hints: true, over: h("div", areaShade(corners()), corners().map(handle)) }), hints && verdict(hints)),
    h("div.stack", areaCard(), hints && card("Focus and light", hints.gauges.map(gauge))),
  );
}
