// Setting up the camera: the roll area drawn on its picture, with hints on focus and light.

import { areaShade, camera, picture } from "./camera.js";
import { h, range } from "./dom.js";
import { notify, page } from "./page.js";
import { button, card } from "./parts.js";
import { ask } from "./requests.js";

const BOX = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
const ROUND_CORNERS = 12;
const KEY_STEP = 0.01; // share of the picture
const CENTRE = "The whole area";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let drawn = null; // the corners that are not saved yet

const corners = () => drawn ?? camera.area;
const redraw = (area) => page.draw((drawn = area));
const inside = (share) => Math.round(1000 * Math.min(1, Math.max(0, share))) / 1000;
const moveCorner = (place, to) => redraw(corners().map((corner, other) => (other === place ? to.map(inside) : corner)));

const centre = () => [0, 1].map((axis) => corners().reduce((sum, corner) => sum + corner[axis], 0) / corners().length);

/** The area keeps its shape, and stops at the picture's edge. */
function moveAll(to) {
  const shift = centre().map((from, axis) => {
    const along = corners().map((corner) => corner[axis]);
    return Math.max(-Math.min(...along), Math.min(1 - Math.max(...along), to[axis] - from));
  });
  redraw(corners().map((corner) => corner.map((share, axis) => inside(share + shift[axis]))));
}

/** On a small phone the picture has scrolled away by the time that these buttons are reached. */
function begin(area) {
  redraw(area);
  document.querySelector(".picture").scrollIntoView({ block: "nearest" });
}

function circle() {
  const radius = 0.42 * Math.min(1, camera.shape);
  const angles = range(0, ROUND_CORNERS - 1).map((step) => (2 * Math.PI * step) / ROUND_CORNERS);
  return angles.map((angle) => [0.5 + (radius * Math.cos(angle)) / camera.shape, 0.5 + radius * Math.sin(angle)].map(inside));
}

function handle(name, [x, y], moveTo) {
  const onpointermove = (event) => {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const box = event.currentTarget.closest(".picture").getBoundingClientRect();
    moveTo([(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  };
  const onkeydown = (event) => {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo([x + KEY_STEP * step[0], y + KEY_STEP * step[1]]);
  };
  return h("button.corner", {
    type: "button",
    class: { centre: name === CENTRE },
    vars: { x, y },
    "aria-label": `${name}, ${Math.round(100 * x)}% across and ${Math.round(100 * y)}% down. Arrow keys move it`,
    onpointerdown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
    onpointermove,
    onkeydown,
  });
}

const handles = () => [
  corners().map((corner, place) => handle(`Corner ${place + 1}`, corner, (to) => moveCorner(place, to))),
  corners().length > 0 && handle(CENTRE, centre(), moveAll),
];

async function save() {
  try {
    const { area } = await ask("roll-area", { method: "POST", json: { corners: corners() } });
    camera.area = area;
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
    h("p", corners().length ? "Drag the corners to the edge of the tray, or the middle to move it all. Dice outside it are ignored." : "Dice count anywhere in the picture. Mark a tray to ignore those outside it."),
    h("div.chips", button("Square tray", () => begin(BOX)), button("Round tray", () => begin(circle())), button("Whole picture", () => begin([]))),
  );

export function cameraScreen() {
  if (!page.setup.camera) {
    return h("div.column", h("h1", "Camera"), card("", h("p", "This table has no camera. Use Photo or Enter on the Play screen.")));
  }
  const hints = camera.seen?.hints;
  return h(
    "div.column.rig",
    h("h1", "Camera"),
    h("div.stack", picture({ hints: true, over: h("div", areaShade(corners()), handles()) }), hints && verdict(hints)),
    h("div.stack", areaCard(), hints && card("Focus and light", hints.gauges.map(gauge))),
    drawn && h("div.save-bar.choices", button("Cancel", () => redraw(null)), button("Save the roll area", save, { class: { primary: true } })),
  );
}
