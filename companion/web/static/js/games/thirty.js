// Thirty on the page: its scoreboard, its rules, and the form for a turn's result.

import { count, h, range } from "../dom.js";
import { computerLevel, player, seatColour, select } from "../parts.js";

const PAR = 30;
const DICE = 6;
const MOST_HITS_OFFERED = 18; // when an attack goes on after six hits

function standing(game, seat) {
  const { name, gone, out } = game.players[seat];
  if (game.winners.includes(name)) return "Winner";
  if (game.biggestLosers.includes(name)) return "Biggest loser";
  if (gone) return "Left";
  if (out) return "Out";
  if (game.over) return "";
  if (game.victim === name) return `Under attack: ${game.target}s`;
  return seat === game.seat ? "To play" : "";
}

function row(game, seat) {
  const { name, score, gone, out } = game.players[seat];
  const lit = game.over ? game.winners.includes(name) : seat === game.seat;
  return h(
    "li.score-row",
    {
      class: { lit, out: (gone || out) && !lit, attacked: game.victim === name },
      vars: { seat: seatColour(seat), share: Math.min(1, score / game.limit) },
    },
    player(name, seat),
    computerLevel(game.players[seat]),
    h("span.standing", standing(game, seat)),
    h("strong.score", score, h("span.unseen", " points")),
    h("span.meter", { "aria-hidden": true }),
  );
}

const numbers = (first, last) => range(first, last).map((number) => [String(number), String(number)]);

export const thirty = {
  blurb: "Six dice, two or more players. Reach 30, and attack with what is over.",
  measure: "Points",

  scoreboard: (game) => [
    h("ol.scores", { class: { crowded: game.players.length > 4 } }, game.players.map((_, seat) => row(game, seat))),
    h("p.footnote", game.playingOn ? `Playing on: out at ${game.limit}` : `Lowest wins. The game ends above ${game.limit}.`),
  ],

  keepWords: (kept, hand) => (kept.length === hand.length ? "Keep all" : `Set aside ${kept.join(" ")}`),

  /** What the dice that are aside come to so far. */
  asideWords: (game, faces) =>
    game.phase === "attack" ? count(faces.length, "hit") : `Aside: ${faces.reduce((sum, face) => sum + face, 0)}`,

  /** ``whole`` is for a turn on the sheet; otherwise the form takes up the turn in play where it stands. */
  resultForm(game, whole, redraw) {
    const attacking = !whole && game.phase === "attack";
    const entered = { total: PAR, hits: 0 };
    const field = (label, name, options) =>
      h("label.field", label, select(options, String(entered[name]), (value) => redraw((entered[name] = Number(value)))));
    const hasHits = () => attacking || (whole && entered.total > PAR);
    const mostHits = game.rules.after_six_hits === "stop" ? DICE : MOST_HITS_OFFERED;
    return {
      fields: () => [
        !attacking && field("Total of the six dice", "total", numbers(DICE, 6 * DICE)),
        hasHits() && field("Hits in the attack", "hits", numbers(0, mostHits)),
      ],
      moves: () => [
        ...(attacking ? [] : [{ do: "total", total: entered.total }]),
        ...(hasHits() ? [{ do: "hits", hits: entered.hits }] : []),
      ],
    };
  },

  teaching: [
    ["The aim", "Points are bad. The game ends when someone has more than 30, and the lowest score wins."],
    ["Build", "Roll six dice and set at least one aside. Roll the rest, and go on until all six are aside. Add them up."],
    ["Under 30", "You get the shortfall as points. Exactly 30 costs nothing."],
    [
      "Over 30: attack",
      "Attack the player on your left with the face that you are over by: 32 attacks with 2s. Roll all six, set the hits " +
        "aside, and roll the rest until a roll has no hit. They get the face times the hits: three 2s are 6 points.",
    ],
    ["Playing on", "If you like, go on for the biggest loser. Anyone on 30 or more is out, and the last one in wins."],
  ],
  ours: "a hit scores its face, an attack ends at six hits, a tie is a shared win, and those who are out are passed over",
};
