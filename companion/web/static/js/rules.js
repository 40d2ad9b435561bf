// The rules, short enough to teach from.

import { h } from "./dom.js";
import { page } from "./page.js";
import { card } from "./parts.js";

const AT_THE_TABLE = [
  ["Roll as you always do", "The screen shows what it saw, and what a press will do. Nothing is scored without one, unless hands-free is on."],
  ["Press when you like", "After every roll, or once a turn: the score is the same. Undo takes back one press."],
  ["A question mark", "The table had to guess that turn. Touch it on the score sheet to confirm or correct it."],
  ["A wrong die", "Touch it in the camera's picture, or use “Fix a die”. For an earlier turn, touch that turn on the score sheet."],
  ["Count any roll", "For other games: touch Count, and throw up to 60 dice. Pick the target, take out the failures and roll the rest. The game waits."],
  ["Keys", "Space is the main button. Numbers enter a roll, set dice aside or pick a column. U undoes, H hints, C counts and M opens More."],
];

const points = (teaching) => h("dl.teaching", teaching.map(([term, words]) => [h("dt", term), h("dd", words)]));

function houseRules({ name, rules }) {
  const { game } = page.view;
  const changed = game?.name === name ? rules.filter((rule) => game.rules[rule.name] !== rule.default) : [];
  const words = (value) => ({ true: "yes", false: "no" })[value] ?? value;
  return changed.length > 0 && h("div.hint", h("strong", "House rules in this game"), changed.map((rule) => h("p", `${rule.meaning}: ${words(game.rules[rule.name])}`)));
}

function gameRules(game) {
  const { blurb, points: teaching, footnote } = (page.view.game?.name === game.name ? page.view.game : game).rulesText;
  return card(
    game.title,
    h("p", blurb),
    houseRules(game),
    points(teaching),
    footnote && h("p.footnote", footnote),
  );
}

export function rulesScreen() {
  const inPlay = ({ name }) => Number(name === page.view.game?.name);
  const games = [...page.setup.games].sort((a, b) => inPlay(b) - inPlay(a));
  return h("div.column", h("h1", "Rules"), games.map(gameRules), card("At the table", points(AT_THE_TABLE)));
}
