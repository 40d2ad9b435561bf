// Charts, each with its figures in words for a screen reader.

import { h, range } from "./dom.js";
import { die, seatColour } from "./parts.js";

const PLOT = { width: 360, height: 170, left: 26, right: 8, top: 8, bottom: 22 };
const DASHES = ["", "7 3", "2 3", "9 3 2 3"]; // so that colour is not the only sign of whose line it is

function roundStep(span, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, span / most)));
  return [1, 2, 5, 10].map((step) => step * power).find((step) => span / step <= most);
}

const stroke = (seat, points) =>
  h("polyline", { points, "stroke-dasharray": DASHES[seat % DASHES.length], vars: { seat: seatColour(seat) } });

/** ``moments`` holds each seat's figure after each turn; a latecomer's is missing from the early ones. */
export function scoreChart(names, moments, measure, limit) {
  const highest = Math.max(limit ?? 5, ...moments.flat());
  const [rise, run] = [roundStep(highest, 4), roundStep(moments.length - 1, 8)];
  const top = Math.ceil(highest / rise) * rise;
  const x = (turn) => PLOT.left + ((PLOT.width - PLOT.left - PLOT.right) * turn) / (moments.length - 1);
  const y = (value) => PLOT.top + (PLOT.height - PLOT.top - PLOT.bottom) * (1 - value / top);
  const level = (kind, value) => h(`line.${kind}`, { x1: x(0), x2: x(moments.length - 1), y1: y(value), y2: y(value) });
  const trace = (_, seat) =>
    stroke(seat, moments.flatMap((figures, turn) => (seat < figures.length ? [`${x(turn)},${y(figures[seat])}`] : [])).join(" "));
  const key = (name, seat) =>
    h("span", h("svg.key", { viewBox: "0 0 22 4", "aria-hidden": true }, stroke(seat, "0,2 22,2")), h("bdi", name));
  const now = names.map((name, seat) => `${name} ${moments.at(-1)[seat]}`).join(", ");
  return [
    h(
      "svg.chart",
      { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": `${measure} by turn, ending at ${now}` },
      range(0, top / rise).map((step) => [level("grid", step * rise), h("text.side-label", { x: PLOT.left - 5, y: y(step * rise) + 3 }, step * rise)]),
      range(1, Math.floor((moments.length - 1) / run)).map((step) => h("text", { x: x(step * run), y: PLOT.height - 6 }, step * run)),
      limit && level("limit", limit),
      names.map(trace),
    ),
    h("p.legend", h("span", `${measure} by turn`), names.map(key)),
  ];
}

export function winsChart(players) {
  const most = Math.max(1, ...players.map(({ games }) => games));
  const row = ({ name, wins, games }) =>
    h(
      "li",
      h("bdi", name),
      h("span.wins-bar", { vars: { played: games / most, won: wins / Math.max(1, games) } }),
      h("span", h("strong", wins), ` of ${games} won`),
    );
  return h("ul.wins", players.map(row));
}

export function fairnessChart(faces) {
  const expected = faces.reduce((sum, times) => sum + times, 0) / faces.length;
  const most = Math.max(1, ...faces);
  const bar = (times, place) =>
    h(
      "li",
      h("span.unseen", `Face ${place + 1}: `),
      h("span.face-bar", { vars: { share: times / most, expected: expected / most } }),
      die(place + 1),
      h("small", times.toLocaleString("en")),
    );
  return h("ol.faces", faces.map(bar));
}
