// The score sheet of the game in play, or of a stored one.

import { scoreChart } from "./charts.js";
import { reviewCard } from "./coach.js";
import { correctTurn } from "./corrections.js";
import { h } from "./dom.js";
import { page } from "./page.js";
import { button, card, handful, icon, namesIn, player, sentence } from "./parts.js";
import { Fetched, makesMove, storedStamp } from "./requests.js";
import { scoreboard } from "./scoreboard.js";
import { listing } from "./turn.js";
import { gameButtons } from "./upkeep.js";

const LATEST_TURNS = 3;
const sheets = new Fetched();
const sheetInPlay = () => sheets.get("sheet", page.view.committed).value;

function turnRow(sheet, row, before, correctable) {
  const names = namesIn(sheet.game);
  if (row.turn == null) return h("li.between", sentence(row.words, names));
  const rolls = row.lines.filter(({ kind }) => kind === "roll");
  const score = (value, seat) =>
    h("span", { class: { changed: before && value !== before.scores[seat] } }, h("bdi", names[seat]), " ", h("strong", value));
  const content = [
    h("span.turn-number", h("span.unseen", "Turn "), row.turn),
    h("span.turn-words", player(row.player, names.indexOf(row.player)), " ", sentence(row.words, names), row.unconfirmed && [" ", h("span.guessed", { role: "img", "aria-label": "not confirmed" }, "?")]),
    correctable && icon("edit"),
    h("span.rolls", { "aria-hidden": true }, rolls.map(({ dice }) => handful(dice))),
    row.finished && h("span.after", row.scores.map(score)),
  ];
  return h("li", correctable ? h("button.sheet-turn", { type: "button", onclick: () => correctTurn(sheetInPlay, row) }, content) : h("div.sheet-turn", content));
}

/** The newest first. */
const turnRows = (sheet, correctable) =>
  sheet.rows.map((row, place) => turnRow(sheet, row, sheet.rows[place - 1], correctable)).reverse();

/** For the main screen, where there is room. */
export function latestTurns() {
  const sheet = sheetInPlay();
  return sheet?.rows.length > 0 && card("Latest turns", h("ol.sheet", turnRows(sheet, true).slice(0, LATEST_TURNS)));
}

function chart({ game, rows }) {
  const finished = rows.filter((row) => row.turn != null && row.finished).map((row) => row.figures);
  if (!finished.length) return null;
  const moments = [finished[0].map(() => 0), ...finished];
  return card("", scoreChart(namesIn(game), moments, game.measure, game.scoreboard.limit ?? undefined));
}

/** ``id`` is from the address, and is missing for the game in play. */
export function sheetScreen(id) {
  const { view } = page;
  const inPlay = id == null || Number(id) === view.gameId;
  const query = inPlay ? "" : `?game=${encodeURIComponent(id)}`;
  const stamp = inPlay ? view.committed : storedStamp();
  const { value: sheet, error } = sheets.get(`sheet${query}`, stamp);
  const title = h("h1", inPlay ? "Score sheet" : `Game ${id}`);
  if (!sheet) return h("div.column", title, h("p.footnote", error ?? (sheet === null ? "No game has started yet." : "Fetching…")));
  const { game, rows } = sheet;
  return h(
    "div.column",
    h("header.title", title, inPlay && button([icon("undo"), "Undo"], null, { ...makesMove({ do: "undo" }), disabled: !view.canUndo })),
    inPlay && view.message.startsWith("Undone") && h("p.hint", view.message),
    inPlay && view.listing?.asking && card("", listing(view)),
    id != null && [h("section.card.scoreboard", scoreboard(game)), gameButtons(Number(id), game)],
    chart(sheet),
    game.over && reviewCard(query, stamp),
    card(
      "Turns",
      h("p.footnote", rows.length ? `Newest first.${inPlay ? " Touch a turn to correct it." : ""}` : "Nothing has been played yet."),
      h("ol.sheet", turnRows(sheet, inPlay)),
    ),
  );
}
