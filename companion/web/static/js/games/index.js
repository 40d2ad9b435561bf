// Each game's part of the page, by the game's name. One that is not listed is still playable, by its dice and lists.

import { h } from "../dom.js";
import { player } from "../parts.js";
import { scouting } from "./scouting.js";
import { thirty } from "./thirty.js";

const plain = {
  blurb: "",
  measure: "Score",
  scoreboard: (game) => h("ol.scores", game.players.map(({ name }, seat) => h("li.score-row", player(name, seat)))),
  keepWords: (kept) => `Keep ${kept.join(" ") || "none"}`,
  asideWords: () => "Aside",
  teaching: [],
};

export const gamePart = (name) => ({ thirty, scouting })[name] ?? plain;
