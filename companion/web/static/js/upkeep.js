// @ts-check
// Looking after games: renaming and merging players, taking up and removing games, and undoing those changes.

import { aboutGame, askFirst, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { entryFor, nameForm } from "./forms.js";
import { go, notify, page } from "./page.js";
import { button, card, player } from "./parts.js";
import { act, send } from "./requests.js";

const CHANGES_SHOWN = 3;
const CAN_UNDO = "You can undo this under History.";

const folded = (/** @type {string} */ name) => name.trim().toLowerCase();

/**
 * @param {string} old
 * @param {number | null} game null for every game
 * @param {string[]} others the people whom a new name would merge this one with
 */
function rename(old, game, others) {
  const typed = entryFor(["rename", old, game], () => ({ text: old }));
  const check = (/** @type {string} */ name) => {
    const twin = others.find((other) => folded(other) === folded(name));
    const question = twin
      ? { title: `Merge ${old} into ${twin}?`, text: `${old}'s games and wins become ${twin}'s.`, yes: "Merge" }
      : { title: `Rename ${old} to ${name.trim()}?`, text: game == null ? "This changes every game that they played." : "This changes only this game, and its share of the statistics.", yes: "Rename" };
    askFirst({ ...question, text: `${question.text} ${CAN_UNDO}`, action: { do: "rename", old, new: twin ?? name, game }, then: notify });
  };
  openDialog(`Rename ${old}`, () => [
    nameForm(typed, { label: "New name", words: "Next", autofocus: true }, check),
    others.length > 0 && [
      h("p.footnote", "Or, if this is another spelling of someone's name, merge the two:"),
      h("div.chips", others.map((other) => button(h("bdi", other), () => check(other), { "aria-label": `Merge into ${other}` }))),
    ],
  ], aboutGame());
}

export function renameInGame(/** @type {number} */ id, /** @type {Game} */ { players }) {
  const choice = (/** @type {{name: string}} */ { name }, /** @type {number} */ seat) => button(player(name, seat), () => rename(name, id, []));
  openDialog("Who gets a new name?", () => h("div.choices", players.map(choice)), aboutGame());
}

function takeUp(/** @type {number} */ id, /** @type {Game} */ { over }) {
  const action = { do: "resume", game: id };
  const then = () => go(over ? "sheet" : "play");
  const live = page.view.game;
  if (!live || live.over) return act(action).then((done) => done && then());
  const text = `${live.title} is in play, at turn ${live.turn}. It is parked for everyone, and can be taken up again from History.`;
  return askFirst({ title: "Park the game in play?", text, yes: "Park it", action, then });
}

function remove(/** @type {number} */ id, /** @type {Game} */ { over, title, players }) {
  const verb = over ? "Delete" : "Discard";
  const inPlay = id === page.view.gameId && !over ? " It is the game in play, for everyone." : "";
  const text = `${title}, with ${players.map(({ name }) => name).join(", ")}, goes from the history and the statistics.${inPlay} ${CAN_UNDO}`;
  askFirst({ title: `${verb} game ${id}?`, text, yes: `${verb} it`, action: { do: "remove", game: id }, then: () => go("history") });
}

/** The buttons on a game's sheet. */
export const gameButtons = (/** @type {number} */ id, /** @type {Game} */ game) =>
  h(
    "div.choices",
    id !== page.view.gameId && button(game.over ? "Take it up to correct it" : "Take up this game", () => takeUp(id, game), { class: { primary: !game.over, wide: true } }),
    button("Rename a player", () => renameInGame(id, game)),
    button(game.over ? "Delete this game" : "Discard this game", () => remove(id, game)),
  );

export function peopleCard(/** @type {string[]} */ people) {
  const person = (/** @type {string} */ name) =>
    button(h("bdi", name), () => rename(name, null, people.filter((other) => other !== name)), { "aria-label": `Rename ${name}` });
  return people.length > 0 && card("Players", h("p.footnote", "Touch a name to change it in every game, or to merge two spellings."), h("div.chips", people.map(person)));
}

export function changesCard(/** @type {[number, string][]} */ changes) {
  const undo = async (/** @type {number} */ change) => {
    const { refusal, message } = await send({ do: "take-back", change }, {});
    notify(refusal ?? message ?? "");
  };
  const rows = changes.map(([number, words]) => h("div.field", { key: number }, words, button("Undo", () => undo(number), { "aria-label": `Undo: ${words}` })));
  const earlier = rows.length > CHANGES_SHOWN && h("details", h("summary", "Earlier changes"), rows.slice(CHANGES_SHOWN));
  return rows.length > 0 && card("Changes", h("div", rows.slice(0, CHANGES_SHOWN)), earlier);
}
