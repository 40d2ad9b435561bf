// The rest of what a player can do in a game.

import { closeIf, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { enterResult } from "./entry.js";
import { go, page } from "./page.js";
import { invite } from "./pairing.js";
import { button, player, toggle } from "./parts.js";
import { act, command } from "./requests.js";

const doing = (words, name, offered = true) => offered && button(words, () => closeIf(command(name)));
const going = (words, screen) => button(words, () => go(screen));

export const coachSwitch = () =>
  toggle("Coach", "Shows everyone's chance to win", page.view.coach, () => command("coach"));

export const handsFreeSwitch = () =>
  toggle("Hands-free", "Finished turns score themselves", page.view.handsFree, () => command("hands-free"));

function openSeating() {
  const onsubmit = (event) => {
    event.preventDefault();
    closeIf(act({ do: "join", name: event.target.elements.newcomer.value }));
  };
  const seat = ({ name, gone }, place) =>
    h(
      "div.field",
      player(name, place),
      button(gone ? "Comes back" : "Leaves", () => closeIf(act({ do: gone ? "join" : "leave", name })), {
        "aria-label": `${name} ${gone ? "comes back" : "leaves"}`,
      }),
    );
  openDialog("Join or leave", () => [
    h("div", page.view.game.players.map(seat)),
    h(
      "form.row",
      { onsubmit },
      h("input", { name: "newcomer", "aria-label": "Name", placeholder: "Name", required: true, maxlength: page.setup.longestName }),
      h("button.button.primary", "Join"),
    ),
    h("p.footnote", page.view.game.seatingNote),
  ]);
}

export function openMenu() {
  openDialog("More", () => {
    const { game, canRedo, keeps, draft, dice, due, resultForm } = page.view;
    const playing = !game.over;
    return [
      h(
        "div.choices",
        "" in keeps && button(keeps[""], () => closeIf(act({ do: "keep", faces: [] }))),
        doing("Redo", "redo", canRedo),
        doing("Discard the draft", "discard", playing && (Boolean(draft) || dice.length > 0)),
        doing(dice.length ? "These dice are right" : "Use the dice that lie there", "accept", due > 0 && (page.setup.camera || dice.length > 0)),
        playing && resultForm.length > 0 && button("Enter the turn's result", enterResult),
        doing("Skip this turn", "skip", playing),
        game.canJoin && button("Join or leave", openSeating),
        going("New game", "new"),
        button("Invite a phone", invite),
        going("Big screen", "tv"),
        doing("The button's menu", "hold", !page.view.listing),
      ),
      h("div", handsFreeSwitch(), coachSwitch()),
    ];
  });
}
