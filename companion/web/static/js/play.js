// The main screen, and the same for a television.

import { picture } from "./camera.js";
import { chanceBar, reviewCard } from "./coach.js";
import { counterScreen } from "./counter.js";
import { h } from "./dom.js";
import { fixDie } from "./entry.js";
import { go, page } from "./page.js";
import { invitation, invite } from "./pairing.js";
import { button, card } from "./parts.js";
import { command, makesMove } from "./requests.js";
import { isTall, scoreboard } from "./scoreboard.js";
import { latestTurns } from "./sheet.js";
import { controls, listing, turnCard } from "./turn.js";

const FEW = 6; // players, whose scores leave room for the dice below them on a phone

export const wideScreen = matchMedia("(min-width: 52rem)");

function welcome(view) {
  return h(
    "div.column",
    h(
      "section.card.welcome",
      h("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
      h("h1", "Ready to roll"),
      h("p", "Pick a game and say who is playing."),
      button("New game", () => go("new"), { class: { primary: true } }),
      button("Count any roll", () => command("count")),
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
    button("Rematch", null, { ...makesMove({ do: "rematch" }), class: { primary: true } }),
    button("New game", () => go("new")),
    game.endings.map(({ move, short_label: label, warning }) => [
      button(label, null, { ...makesMove(move), class: { wide: true } }),
      h("p.footnote.wide", warning),
    ]),
  );

export function playScreen(television) {
  const { view, setup } = page;
  const { game } = view;
  if (view.inviting) return h("div.column", card("Join the table", invitation(view.revision), button("Done", () => command("tap"))));
  if (view.counter) return counterScreen(view.counter, television);
  if (!game) return welcome(view);
  const play = !television && !view.computerPlays && makesMove;
  const pointed = view.listing?.on_board && view.listing.items[view.listing.cursor];
  const reviewing = game.over && view.coach;
  const turns = !television && wideScreen.matches && latestTurns();
  const tall = isTall(game);
  return h(
    "div.play",
    { class: { tall, crowd: game.players.length > FEW }, "data-revision": view.revision },
    h(
      "div.standings",
      h("section.card.scoreboard", { "aria-label": "Scores" }, scoreboard(game, play, pointed), chanceBar(view), tally(view)),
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
