// The score sheet of the game in play, or of a stored one.

import { scoreChart } from "./charts.js";
import { reviewCard } from "./coach.js";
import { correctTurn } from "./corrections.js";
import { h } from "./dom.js";
import { go, page } from "./page.js";
import { button, card, handful, icon, namesIn, player, sentence } from "./parts.js";
import { act, Fetched } from "./requests.js";
import { scoreboard } from "./scoreboard.js";
import { listing } from "./turn.js";

const LATEST_TURNS = 3;
const sheets = new Fetched();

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
  return h("li", correctable ? h("button.sheet-turn", { type: "button", onclick: () => correctTurn(sheet, row) }, content) : h("div.sheet-turn", content));
}

/** The newest first. */
const turnRows = (sheet, correctable) =>
  sheet.rows.map((row, place) => turnRow(sheet, row, sheet.rows[place - 1], correctable)).reverse();

/** For the main screen, where there is room. */
export function latestTurns() {
  const sheet = sheets.get("sheet", page.view.committed).value;
  return sheet?.rows.length > 0 && card("Latest turns", h("ol.sheet", turnRows(sheet, true).slice(0, LATEST_TURNS)));
}

function chart({ game, rows }) {
  const finished = rows.filter((row) => row.turn != null && row.finished).map((row) => row.figures);
  if (!finished.length) return null;
  const moments = [finished[0].map(() => 0), ...finished];
  return card("", scoreChart(namesIn(game), moments, game.measure, game.scoreboard.limit ?? undefined));
}

function takeUp(id, { over }) {
  const resume = async () => (await act({ do: "resume", game: id })) && go(over ? "sheet" : "play");
  return button(over ? "Take it up to correct it" : "Take up this game", resume, { class: { primary: !over } });
}

/** ``id`` is from the address, and is missing for the game in play. */
export function sheetScreen(id) {
  const { view } = page;
  const inPlay = id == null || Number(id) === view.gameId;
  const query = inPlay ? "" : `?game=${encodeURIComponent(id)}`;
  const { value: sheet, error } = sheets.get(`sheet${query}`, view.committed);
  const title = h("h1", inPlay ? "Score sheet" : `Game ${id}`);
  if (!sheet) return h("div.column", title, h("p.footnote", error ?? (sheet === null ? "No game has started yet." : "Fetching…")));
  const { game, rows } = sheet;
  return h(
    "div.column",
    title,
    inPlay && view.listing?.asking && card("", listing(view)),
    !inPlay && [h("section.card.scoreboard", scoreboard(game)), takeUp(Number(id), game)],
    chart(sheet),
    game.over && reviewCard(query, view.committed),
    card(
      "Turns",
      h("p.footnote", rows.length ? `Newest first.${inPlay ? " Touch a turn to correct it." : ""}` : "Nothing has been played yet."),
      h("ol.sheet", turnRows(sheet, inPlay)),
    ),
  );
}
