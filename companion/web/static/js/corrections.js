// Correcting a turn on the score sheet. The table works out everything after it again.

import { closeIf, openDialog } from "./dialog.js";
import { capital, h } from "./dom.js";
import { keepers, placesOf, resultForm, rollForm } from "./entry.js";
import { gamePart } from "./games/index.js";
import { button, COLUMNS, handful, icon } from "./parts.js";
import { act, revisionSince } from "./requests.js";

const VERBS = { roll: "Rolled", keep: "Kept" };

function lineWords({ kind, phase, dice, words, corrected }) {
  if (!(kind in VERBS)) return h("span", capital(words));
  const verb = phase === "attack" ? "Attack" : VERBS[kind];
  return [h("span.verb", verb), dice.length ? handful(dice) : "none", corrected && h("small", "corrected")];
}

function keepForm({ choosable, dice }, submit) {
  const chosen = placesOf(dice, choosable);
  const save = () => closeIf(submit({ do: "keep", faces: choosable.filter((_, place) => chosen.has(place)) }));
  return () => [h("div.hand", keepers(choosable, chosen)), button("Correct it", save, { class: { primary: true } })];
}

const wildForm = (submit) => () =>
  h("div.columns", COLUMNS.map((column) => button(column, () => closeIf(submit({ do: "wild", column })), { "aria-label": `Column ${column}` })));

export function correctTurn(sheet, row) {
  const correct = (start, count, moves) => act({ do: "correct", start, count, moves }, revisionSince(sheet));
  const replaceTurn = (moves) => correct(row.start, row.count, moves);
  const enterResult = () => openDialog("What did the turn come to?", resultForm(sheet.game, true, "Correct it", replaceTurn));

  function editor(line) {
    const submit = (move) => correct(line.index, 1, [move]);
    const editors = {
      roll: () => openDialog("What was rolled?", rollForm([...line.dice], "Correct it", (faces) => submit({ do: "roll", faces }))),
      keep: () => openDialog("Which dice were kept?", keepForm(line, submit)),
      wild: () => openDialog("Which column was moved?", wildForm(submit)),
    };
    return editors[line.kind];
  }

  const item = (line) => h("li", h("button.line", { type: "button", disabled: !editor(line), onclick: editor(line) }, lineWords(line), editor(line) && icon("edit")));
  openDialog(`Correct turn ${row.turn}: ${row.player}`, () => [
    h("ol.lines", row.lines.map(item)),
    gamePart(sheet.game.name).resultForm && button("Enter the whole turn's result", enterResult),
    h("p.footnote", "Everything after it is worked out again. Undo takes a correction back."),
  ]);
}
