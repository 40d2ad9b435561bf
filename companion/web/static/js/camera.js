// The live picture, with each die outlined. A frame is fetched only once the one before is on the screen.

import { h } from "./dom.js";
import { page } from "./page.js";
import { faceName } from "./parts.js";
import { request } from "./requests.js";

const FRAME_MS = 200;
const IDLE_MS = 1500; // while there is no picture
const SCENES = { moving: "Moving", covered: "Covered", dark: "Too dark", blurred: "Out of focus" };

/** What came with the newest frame: its scene, dice and hints, or null while there is no picture. */
export const camera = { seen: null, area: [], shape: 4 / 3 };
let fetching = false;

const canvas = () => !document.hidden && page.paired && document.querySelector("canvas.frame");

async function fetchFrame() {
  const response = await request(`camera${canvas().dataset.hints ? "?hints" : ""}`);
  const area = JSON.parse(response.headers.get("X-Area"));
  if (String(area) !== String(camera.area)) page.draw((camera.area = area));
  if (response.status === 204) return null;
  const frame = await createImageBitmap(await response.blob());
  const target = canvas();
  if (target) {
    Object.assign(target, { width: frame.width, height: frame.height });
    target.getContext("2d").drawImage(frame, 0, 0);
  }
  camera.shape = frame.width / frame.height;
  frame.close();
  return JSON.parse(response.headers.get("X-Seen"));
}

/** Called after every redraw: frames are fetched only while a picture is on the screen. */
export async function followCamera() {
  if (fetching) return;
  fetching = true;
  while (canvas()) {
    const began = performance.now();
    const seen = await fetchFrame().catch(() => null);
    if (JSON.stringify(seen) !== JSON.stringify(camera.seen)) {
      camera.seen = seen;
      page.draw();
    }
    await new Promise((resolve) => setTimeout(resolve, seen ? began + FRAME_MS - performance.now() : IDLE_MS));
  }
  fetching = false;
}

/** Shades what lies outside the roll area. */
export function areaShade(corners) {
  const outline = corners.length > 2 ? `M${corners.join("L")}z` : "";
  return h(
    "svg.area",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    outline && [h("path.shade", { d: `M0 0H1V1H0z${outline}` }), h("path.edge", { d: outline })],
  );
}

function outline(seen, fix) {
  const index = page.view.dice.findIndex((die) => die.id === seen.id);
  const { face, sure, kept } = page.view.dice[index] ?? seen;
  const [x0, y0, x1, y1] = seen.box;
  return h(
    "button.outline",
    {
      type: "button",
      key: seen.id,
      disabled: !fix || index < 0,
      class: { unsure: !sure, kept, idle: index < 0, top: y0 < 0.1 },
      vars: { x: (x0 + x1) / 2, y: (y0 + y1) / 2, w: x1 - x0, h: y1 - y0 },
      "aria-label": `Correct the ${faceName(face)}${sure ? "" : ", not sure"}`,
      onclick: () => fix(index),
    },
    h("span", face ?? "★", sure ? "" : "?"),
  );
}

/**
 * ``fix`` gets the place in the view of a die that is touched. ``over`` is drawn in place of the roll area, and
 * ``outlined`` in place of each die's outline.
 */
export function picture({ fix, over, hints, outlined = (die) => outline(die, fix) } = {}) {
  const { seen, shape } = camera;
  return h(
    "div.picture",
    { vars: { shape }, class: { blank: !seen, restless: seen?.scene !== "at rest" } },
    h("canvas.frame", { role: "img", "aria-label": "The camera's picture", "data-hints": hints && "on" }),
    seen && (over ?? areaShade(camera.area)),
    h("div", seen?.dice.map(outlined)),
    seen ? SCENES[seen.scene] && h("span.scene", SCENES[seen.scene]) : h("p", "No picture from the camera"),
  );
}
