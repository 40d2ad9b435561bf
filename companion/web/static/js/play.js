// The main screen, and the same for a television.

import { picture } from "./camera.js";
import { chanceBar, reviewCard } from "./coach.js";
import { h } from "./dom.js";
import { fixDie } from "./entry.js";
import { gamePart } from "./games/index.js";
import { go, page } from "./page.js";
import { invitation, invite } from "./pairing.js";
import { button, card } from "./parts.js";
import { act, command } from "./requests.js";
import { latestTurns } from "./sheet.js";
import { controls, listing, placesWild, turnCard } from "./turn.js";

export const wideScreen = matchMedia("(min-width: 52rem)");
export const placeWild = (column) => act({ do: "wild", column });

function welcome(view) {
  return h(
    "div.column",
    h(
      "section.card.welcome",
      h("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
      h("h1", "Ready to roll"),
      h("p", "Pick a game and say who is playing."),
      button("New game", () => go("new"), { class: { primary: true } }),
      button("Invite a phone", invite),
    ),
    view.listing && card("", h("p.footnote", "On the display"), listing(view)),
  );
}

function tally(view) {
  if (!view.tally.length) return null;
  return h("p.legend", h("span", "Wins tonight"), view.tally.map(([name, wins]) => h("span", h("bdi", name), " ", h("strong", wins))));
}

const afterwards = ({ game }) =>
  h(
    "div.choices.for-touch",
    button("Rematch", () => command("rematch"), { class: { primary: true } }),
    button("New game", () => go("new")),
    game.canPlayOn && [
      button("Play on, for the biggest loser", () => command("play-on"), { class: { wide: true } }),
      h("p.footnote.wide", `Playing on puts out anyone on ${game.limit} or more, and can change the winner.`),
    ],
  );

export function playScreen(television) {
  const { view, setup } = page;
  const { game } = view;
  if (view.inviting) return h("div.column", card("Join the table", invitation(view.revision), button("Done", () => command("tap"))));
  if (!game) return welcome(view);
  const placing = placesWild(view) && !television;
  const reviewing = game.over && view.coach;
  const turns = !television && wideScreen.matches && latestTurns();
  const tall = gamePart(game.name).tallScoreboard;
  return h(
    "div.play",
    { class: { tall }, "data-revision": view.revision },
    h(
      "div.standings",
      h("section.card.scoreboard", { "aria-label": "Scores" }, gamePart(game.name).scoreboard(game, placing && placeWild, view.listing?.wild && view.listing.cursor), chanceBar(view), tally(view)),
      tall && turns,
    ),
    h("div.action", turnCard(view, game.over && afterwards(view)), !television && controls(view), !tall && turns),
    h(
      "div.extras",
      reviewing && reviewCard("", view.committed),
      game.over && !reviewing && h("a.button.for-touch", { href: "#sheet" }, "Review luck and skill"),
      setup.camera && !reviewing && picture({ fix: !television && !view.computerPlays && fixDie }),
    ),
  );
}
