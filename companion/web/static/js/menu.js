// @ts-check
// The rest of what a player can do in a game.

import { aboutGame, aboutView, askFirst, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { draftWarning, enterResult, turnWords } from "./entry.js";
import { nameForm } from "./forms.js";
import { go, page } from "./page.js";
import { invite } from "./pairing.js";
import { button, player, toggle } from "./parts.js";
import { command } from "./requests.js";
import { renameInGame } from "./upkeep.js";

const newcomer = { text: "" };

export const coachSwitch = () => toggle("Coach", "Shows everyone's chance to win", page.view.coach, () => command("coach"));

export const handsFreeSwitch = () => toggle("Hands-free", "Finished turns score themselves", page.view.handsFree, () => command("hands-free"));

function leave(/** @type {string} */ name) {
  const { game, unfinished } = page.view;
  const ends = game.players.filter(({ gone }) => !gone).length <= game.fewestPlayers;
  const turn = unfinished.player === name ? ` ${name}'s turn ends with no score. ${draftWarning(page.view)}` : "";
  const text = ends ? "Too few would be left, so the game ends." : `${name}'s score stays on the sheet, but cannot win.${turn}`;
  askFirst({ title: `Does ${name} leave?`, text, yes: `${name} leaves`, action: { do: "leave", name } });
}

function openSeating() {
  const subject = aboutGame();
  const join = (/** @type {string} */ name) => subject.submit({ do: "join", name });
  const seat = (/** @type {Game["players"][number]} */ { name, gone }, /** @type {number} */ place) =>
    h(
      "div.field",
      player(name, place),
      button(gone ? "Comes back" : "Leaves", () => (gone ? join(name) : leave(name)), { "aria-label": `${name} ${gone ? "comes back" : "leaves"}` }),
    );
  const content = () => [
    nameForm(newcomer, { label: "Name", words: "Join" }, async (name) => (await join(name)) && (newcomer.text = "")),
    h("p.footnote", subject.target.game.seatingNote),
    h("div", subject.target.game.players.map(seat)),
  ];
  openDialog("Join or leave", content, subject);
}

export function openMenu() {
  const subject = aboutView(turnWords);
  const doing = (/** @type {string} */ words, /** @type {string} */ name) => button(words, () => subject.submit({ do: name }));
  const content = () => {
    const view = subject.target;
    const { game, gameId, canRedo, keeps, draft, dice, due, resultForm } = view;
    const playing = !game.over;
    const skip = `Skip ${view.unfinished.player}'s turn`;
    const skipDraft = () => askFirst({ title: `${skip}?`, text: draftWarning(view), yes: "Skip it", action: { do: "skip" }, subject });
    return [
      h(
        "div.choices",
        "" in keeps && button(keeps[""], () => subject.submit({ do: "keep", faces: [] })),
        canRedo && doing("Redo", "redo"),
        playing && (draft || dice.length > 0) && !view.computerPlays && doing("Discard the draft", "discard"),
        due > 0 && (page.setup.camera || dice.length > 0) && doing(dice.length ? "These dice are right" : "Use the dice that lie there", "accept"),
        playing && resultForm.length > 0 && button("Enter the turn's result", enterResult),
        playing && (view.seen.drafted ? button(skip, skipDraft) : doing(skip, "skip")),
        game.canJoin && button("Join or leave", openSeating),
        button("Rename a player", () => renameInGame(Number(gameId), game)),
        button("New game", () => go("new")),
        button("Invite a phone", invite),
        button("Big screen", () => go("tv")),
        !view.listing && doing("The button's menu", "hold"),
      ),
      h("div", handsFreeSwitch(), coachSwitch()),
    ];
  };
  openDialog("More", content, subject);
}
