// The coach's part of the page: the win-chance bar, and the review after a game.

import { count, h } from "./dom.js";
import { card, player, seatColour } from "./parts.js";
import { Fetched } from "./requests.js";

const reviews = new Fetched();
const LEAST_SCALE = 0.25; // of a win, so that a game with little in it does not fill the bars

/** Only a certainty is 0% or 100%. */
function percent(chance) {
  const whole = Math.round(100 * chance);
  return (chance > 0 && chance < 1 && { 0: "<1%", 100: ">99%" }[whole]) || `${whole}%`;
}

export function chanceBar({ chances, game }) {
  if (!chances || game.over) return null;
  const seats = game.players.map(({ name }, seat) => ({ name, seat, chance: chances.win[seat] ?? 0 }));
  return h(
    "div.chances",
    { role: "group", "aria-label": "Chance to win" },
    h("div.chance-bar", seats.map(({ seat, chance }) => h("span", { vars: { seat: seatColour(seat), share: chance } }))),
    h(
      "p.legend",
      { class: { crowded: seats.length > 2 } },
      h("span", chances.exact ? "Chance to win" : "Estimated chance to win"),
      seats.map(({ name, seat, chance }) => h("span", player(name, seat), ` ${percent(chance)}`)),
    ),
  );
}

function points(change) {
  const size = Math.abs(100 * change);
  return size < 0.05 ? "0" : `${change > 0 ? "+" : "−"}${size.toFixed(size < 0.95 ? 1 : 0)}`;
}

function reviewed({ players, costliest, exact }) {
  const scale = Math.max(LEAST_SCALE, ...players.flatMap(({ luck, skill, entered }) => [luck, skill, entered].map(Math.abs)));
  const swing = (label, change) =>
    h(
      "div.swing",
      h("span", label),
      h("span.swing-bar", { class: { loss: change < 0 }, vars: { share: Math.abs(change) / scale } }),
      h("strong", points(change)),
    );
  const row = ({ player: name, luck, skill, entered, choices, slips }, seat) =>
    Boolean(luck || choices || entered) &&
    h(
      "div.reviewed",
      h("p", player(name, seat), choices > 0 && h("small", `${choices - slips} of ${count(choices, "choice")} best`)),
      swing("Luck", luck),
      choices > 0 && swing("Skill", skill),
      entered !== 0 && swing("Entered", entered),
    );
  return [
    h("div.reviews", players.map(row)),
    costliest
      ? h("p.hint", h("strong", "Costliest choice: ", h("bdi", costliest.player), `, turn ${costliest.turn} (${points(-costliest.cost)})`), h("br"), costliest.text)
      : players.some(({ choices }) => choices) && h("p.hint", "Every choice was the best."),
    h(
      "p.footnote",
      `In points of the chance to win${exact ? "" : ", estimated"}. Perfect play has a skill of 0.`,
      players.some(({ entered }) => entered) && " A turn entered as a result is luck and skill in one.",
    ),
  ];
}

/** ``query`` names a stored game, or is empty for the one in play. */
export function reviewCard(query, stamp) {
  const { value, error } = reviews.get(`review${query}`, stamp);
  if (value === null) return null;
  return card("Luck and skill", value ? reviewed(value) : h("p.footnote", error ?? "Weighing every move…"));
}
