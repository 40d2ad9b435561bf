// Past games, wins, and how fair the dice are.

import { fairnessChart, winsChart } from "./charts.js";
import { capital, count, h } from "./dom.js";
import { go, page } from "./page.js";
import { button, card, sentence } from "./parts.js";
import { Fetched, storedStamp } from "./requests.js";
import { changesCard, peopleCard } from "./upkeep.js";

const records = new Fetched();
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const refreshHistory = () => records.forget();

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

/** ``trail`` is from the address, so that Back works. It has the ``before`` of each page that was turned to. */
export function historyScreen(trail) {
  const pages = trail ? trail.split(",") : [];
  const path = pages.length ? `history?before=${encodeURIComponent(pages.at(-1))}` : "history";
  const { value, error } = records.get(path, storedStamp());
  if (!value) return h("div.column", h("h1", "History"), h("p.footnote", capital(error ?? "Fetching…")));
  const { games, older, stats, people, changes } = value;
  const gamesCard = card(
    "Games",
    games.length ? h("ol.sheet", games.map(pastGame)) : h("p.footnote", "No game has been played yet."),
    (older || pages.length > 0) &&
      h(
        "div.choices",
        button("Newer", () => go(`history/${pages.slice(0, -1)}`), { disabled: !pages.length }),
        button("Older", () => go(`history/${[...pages, older]}`), { disabled: !older }),
      ),
  );
  const diceCard = card(
    "Are the dice fair?",
    stats.dice.dice > 0 && fairnessChart(stats.dice.faces),
    h("p", stats.dice.words),
    h("p.footnote", "The dashed line is an even share. A computer player's dice are left out. ", stats.camera),
  );
  return h("div.column", h("h1", "History"), changesCard(changes), gamesCard, stats.games.map(gameStats), peopleCard(people), games.length > 0 && diceCard);
}
