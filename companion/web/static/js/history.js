// Past games, wins, and how fair the dice are.

import { fairnessChart, winsChart } from "./charts.js";
import { capital, count, h } from "./dom.js";
import { page } from "./page.js";
import { button, card, sentence } from "./parts.js";
import { Fetched } from "./requests.js";

const records = new Fetched();
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
let pages = []; // the ``before`` of each page that was turned to

export function refreshHistory() {
  pages = [];
  records.forget();
}

function pastGame({ id, title, started, players, standing, result, damaged }) {
  if (damaged) return h("li", h("p.past", `Game ${id} is damaged and cannot be shown.`));
  const date = new Date(started);
  return h(
    "li",
    h(
      "a.past",
      { href: `#game/${id}` },
      h("strong", `${title}: `, id === page.view.gameId && !page.view.game.over ? "in play" : sentence(result, players)),
      h("small", Number.isNaN(date.getTime()) ? "" : when.format(date)),
      h("span", sentence(standing, players)),
    ),
  );
}

const figure = (value) => (value == null ? "–" : Number.isInteger(value) ? value : value.toFixed(1));

function gameStats({ title, finished, columns, players }) {
  const row = ({ name, values }) => h("tr", h("th", { scope: "row" }, h("bdi", name)), values.map((value) => h("td", figure(value))));
  return card(
    [title, " ", h("small", count(finished, "finished game"))],
    finished > 0 && winsChart(players),
    players.length > 0 &&
      h(
        "div.scrolls",
        { tabindex: 0, role: "group", "aria-label": `${title} in figures` },
        h("table", h("thead", h("tr", h("td"), columns.map(({ label }) => h("th", { scope: "col" }, label)))), h("tbody", players.map(row))),
      ),
  );
}

export function historyScreen() {
  const path = pages.length ? `history?before=${pages.at(-1)}` : "history";
  const { value, error } = records.get(path, `${page.view.gameId} ${page.view.game?.over}`);
  if (!value) return h("div.column", h("h1", "History"), h("p.footnote", capital(error ?? "Fetching…")));
  const { games, older, stats } = value;
  const gamesCard = card(
    "Games",
    games.length ? h("ol.sheet", games.map(pastGame)) : h("p.footnote", "No game has been played yet."),
    (older || pages.length > 0) &&
      h(
        "div.choices",
        button("Newer", () => page.draw(pages.pop()), { disabled: !pages.length }),
        button("Older", () => page.draw(pages.push(older)), { disabled: !older }),
      ),
  );
  const diceCard = card(
    "Are the dice fair?",
    stats.dice.dice > 0 && fairnessChart(stats.dice.faces),
    h("p", stats.dice.words),
    h("p.footnote", "The dashed line is an even share. A computer player's dice are left out. ", stats.camera),
  );
  return h("div.column", h("h1", "History"), gamesCard, stats.games.map(gameStats), games.length > 0 && diceCard);
}
