// A game's scoreboard, in each of its shapes: standings, a board of squares, and a score sheet.

import { capital, h, range } from "./dom.js";
import { computerLevel, player, seatColour } from "./parts.js";

const CROWD = 4; // players; more go in two columns

const isLit = ({ mark }) => mark === "to play" || mark === "winner";
const standingWords = ({ note, status, mark }) => h("span.standing", capital(note || status || mark));

function row({ players, scoreboard }, standing, seat) {
  const { name, score, mark, progress } = standing;
  return h(
    "li.score-row",
    {
      class: { lit: isLit(standing), out: mark === "out" || mark === "loser", threatened: mark === "threatened" },
      vars: { seat: seatColour(seat), share: progress },
    },
    player(name, seat),
    computerLevel(players[seat]),
    standingWords(standing),
    h("strong.score", score, score && h("span.unseen", ` ${scoreboard.unit}`)),
    progress != null && h("span.meter", { "aria-hidden": true }),
  );
}

function standings(game) {
  const { standings: rows } = game.scoreboard;
  return h("ol.scores", { class: { crowded: rows.length > CROWD } }, rows.map((standing, seat) => row(game, standing, seat)));
}

function side({ players, scoreboard }, seat) {
  const standing = scoreboard.standings[seat];
  return h(
    "div.side",
    { class: { lit: isLit(standing) }, vars: { seat: seatColour(seat) } },
    player(standing.name, seat),
    computerLevel(players[seat]),
    standingWords(standing),
    h("span.across", h("strong", standing.score), scoreboard.goal && ` of ${scoreboard.goal}`, ` ${scoreboard.unit}`),
  );
}

/** The first player starts at the bottom. Each figure points the way it goes, so colour is not the only sign. */
const figure = (rows, advance, seat, preview = false) =>
  h(
    "span.figure",
    { class: { preview, far: seat === 1, over: advance >= rows }, vars: { seat: seatColour(seat), row: seat ? advance : 2 * rows - 1 - advance } },
    h("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, h("circle", { cx: 12, cy: 12, r: 11 }), h("path", { d: "M7 14.5l5-5.5 5 5.5" })),
  );

function board(game, play, pointed) {
  const { rows, columns } = game.scoreboard.board;
  const lane = ({ advance, move, effect, unusual, preview }, place) => {
    const where = game.players.map(({ name }, seat) => `${name} at ${advance[seat]}`).join(", ");
    const coming = preview?.map((squares, seat) => squares !== advance[seat] && figure(rows, squares, seat, true));
    const open = Boolean(play && move);
    return h(
      "button.lane",
      {
        type: "button",
        disabled: !open,
        class: { pointed: String(place + 1) === pointed },
        "aria-label": `Column ${place + 1}${open ? `, ${effect}` : ""}: ${where}`,
        ...(open && play(move)),
      },
      h("span.squares", range(1, 2 * rows).map(() => h("span")), advance.map((squares, seat) => figure(rows, squares, seat)), coming),
      h("span.lane-name", h("strong", place + 1), open && unusual && h("small", effect)),
    );
  };
  return [side(game, 1), h("div.board", { role: "group", "aria-label": "Board", vars: { rows: 2 * rows } }, columns.map(lane)), side(game, 0)];
}

function sheet(game, play) {
  const line = ({ label, cells, move, offer }) => {
    const offered = h("button.offer", { type: "button", class: { nothing: offer === "0" }, disabled: !play, "aria-label": `${label}: ${offer}`, ...(play && move && play(move)) }, offer);
    return h("tr", h("th", { scope: "row" }, label), cells.map((cell, seat) => h("td", move && seat === game.seat ? offered : cell)));
  };
  const head = h("tr", h("td"), game.players.map(({ name }, seat) => h("th", { scope: "col" }, player(name, seat))));
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h("table.boxes", { vars: { seats: game.players.length } }, h("thead", head), h("tbody", game.scoreboard.sheet.map(line))),
  );
}

export const isTall = ({ scoreboard }) => Boolean(scoreboard.board) || scoreboard.sheet.length > 0;

/** ``play`` gives a button what it needs to make a move, if any may be made. ``pointed`` is the column that the table's button is on. */
export function scoreboard(game, play, pointed) {
  const shape = game.scoreboard;
  return [
    shape.board ? board(game, play, pointed) : standings(game),
    shape.sheet.length > 0 && sheet(game, play),
    shape.footnote && h("p.footnote", shape.footnote),
  ];
}
