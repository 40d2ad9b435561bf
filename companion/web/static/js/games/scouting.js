// The scouting game on the page: its board, its rules, and the form for a turn's result.

import { h, range } from "../dom.js";
import { COLUMNS, computerLevel, player, seatColour, select } from "../parts.js";

const ACROSS_TO_WIN = 3;
const DICE = 5;

function side(game, seat) {
  const { name, across } = game.players[seat];
  const won = game.winners.includes(name);
  const toPlay = !game.over && seat === game.seat;
  return h(
    "div.side",
    { class: { lit: won || toPlay }, vars: { seat: seatColour(seat) } },
    player(name, seat),
    computerLevel(game.players[seat]),
    h("span.standing", won ? "Winner" : toPlay && "To play"),
    h("span.across", h("strong", across), ` of ${ACROSS_TO_WIN} across`),
  );
}

/** The first player starts at the bottom. Each figure points the way it goes, so colour is not the only sign. */
function figure(game, seat, column) {
  const advance = game.players[seat].advance[column - 1];
  return h(
    "span.figure",
    {
      class: { far: seat === 1, over: advance >= game.rows },
      vars: { seat: seatColour(seat), row: seat ? advance : 2 * game.rows - 1 - advance },
    },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("circle", { cx: 12, cy: 12, r: 11 }), h("path", { d: "M7 14.5l5-5.5 5 5.5" })),
  );
}

function lane(game, column, place, pointed) {
  const where = game.players.map(({ name, advance }) => `${name} at ${advance[column - 1]}`).join(", ");
  const effect = place && game.wildEffects[column - 1];
  return h(
    "button.lane",
    {
      type: "button",
      disabled: !place,
      class: { pointed: column === pointed },
      "aria-label": `Column ${column}${effect ? `, ${effect}` : ""}: ${where}`,
      onclick: () => place(column),
    },
    h("span.squares", range(1, 2 * game.rows).map(() => h("span")), figure(game, 0, column), figure(game, 1, column)),
    h("span.lane-name", h("strong", column), effect && effect !== "advance" && h("small", effect)),
  );
}

export const scouting = {
  blurb: "Five dice, two players. Race three figures across the centre line.",
  measure: "Squares advanced",
  tallScoreboard: true,

  /** ``place`` is given while a wild move can be placed. ``pointed`` is the column that the table's button is on. */
  scoreboard: (game, place, pointed) => [
    side(game, 1),
    h("div.board", { role: "group", "aria-label": "Board", vars: { rows: 2 * game.rows } }, COLUMNS.map((column) => lane(game, column, place, pointed))),
    side(game, 0),
  ],

  keepWords(kept, hand) {
    if (kept.length === hand.length) return "Stand";
    return kept.length ? `Keep ${kept.join(" ")}, roll ${hand.length - kept.length}` : "Roll all five again";
  },

  asideWords: (game) => (game.phase === "wild" ? "" : "Kept"),

  resultForm(game, whole, redraw) {
    const entered = { columns: "", wilds: 0, places: Array(DICE).fill(1) };
    const change = (name, value) => redraw((entered[name] = value));
    const columns = () => [...entered.columns].map(Number);
    const wilds = () => Math.min(entered.wilds, DICE - entered.columns.length);
    const options = (values) => values.map((value) => [String(value), String(value)]);
    const scoring = game.runs.map((run) => [run.join(""), run.join(" ") || "None"]);
    const place = (n) =>
      h("label.field", `Wild move ${n + 1}: column`, select(options(COLUMNS), String(entered.places[n]), (value) => redraw((entered.places[n] = Number(value)))));
    return {
      fields: () => [
        h("label.field", "Columns moved by the dice", select(scoring, entered.columns, (value) => change("columns", value))),
        h("label.field", "Sixes", select(options(range(0, DICE - entered.columns.length)), String(wilds()), (value) => change("wilds", Number(value)))),
        whole && range(0, wilds() - 1).map(place),
      ],
      moves: () => [
        { do: "advance", columns: columns(), wilds: wilds() },
        ...entered.places.slice(0, whole ? wilds() : 0).map((column) => ({ do: "wild", column })),
      ],
    };
  },

  teaching: [
    ["The aim", "Each player has a figure in each of five columns. The first with three across the centre line wins."],
    [
      "Scoring dice",
      "Roll five dice. A run of three or more, such as 2 3 4, moves those columns. Every 6 is a wild move in any column. " +
        "With no scoring dice your turn is over.",
    ],
    [
      "Push your luck",
      "Stand, or roll any of the dice again. You must then have more scoring dice than before. If not you are bust, and " +
        "move nothing.",
    ],
    [
      "Moving",
      "Run moves come first, then wild moves. If the other figure is in the way, it is pushed back a square and yours " +
        "stays. A figure on its own edge cannot be pushed.",
    ],
  ],
  ours: "three rows a side, 4 5 6 is a run, a second die of a face does not score, and you may roll again as often as you improve",
  credit: "A game by Jervis Johnson, to decide who takes the first turn of a battle.",
};
