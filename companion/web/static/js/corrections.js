// Correcting a turn on the score sheet. The table works out everything after it again.

import { closeIf, openDialog } from "./dialog.js";
import { capital, h } from "./dom.js";
import { keepers, placesOf, resultForm, rollForm } from "./entry.js";
import { button, handful, icon } from "./parts.js";
import { act, revisionSince } from "./requests.js";
import { offers } from "./turn.js";

const VERBS = { roll: "Rolled", keep: "Kept" };
const USUAL_PHASES = ["roll", "choice"]; // dice in any other phase are called by its name

function lineWords({ kind, phase, dice, words, corrected }) {
  if (!(kind in VERBS)) return h("span", capital(words));
  const verb = USUAL_PHASES.includes(phase) ? VERBS[kind] : capital(phase);
  return [h("span.verb", verb), dice.length ? handful(dice) : "none", corrected && h("small", "corrected")];
}

function keepForm({ choosable, dice }, submit) {
  const chosen = placesOf(dice, choosable);
  const save = () => closeIf(submit({ do: "keep", faces: choosable.filter((_, place) => chosen.has(place)) }));
  return () => [h("div.hand", keepers(choosable, chosen)), button("Correct it", save, { class: { primary: true } })];
}

export function correctTurn(sheet, row) {
  const correct = (start, count, moves) => act({ do: "correct", start, count, moves }, revisionSince(sheet));
  const replaceTurn = (moves) => correct(row.start, row.count, moves);
  const enterResult = () => openDialog("What did the turn come to?", resultForm(sheet.resultForm, "Correct it", replaceTurn));

  function editor(line) {
    const submit = (move) => correct(line.index, 1, [move]);
    const editors = {
      roll: () => openDialog("What was rolled?", rollForm([...line.dice], "Correct it", (faces) => submit({ do: "roll", faces }))),
      keep: () => openDialog("Which dice were kept?", keepForm(line, submit)),
    };
    const pickOther = () => openDialog("Which move was made?", () => offers(line.others, (move) => closeIf(submit(move))));
    return editors[line.kind] ?? (line.others.length > 0 && pickOther);
  }

  const item = (line) => h("li", h("button.line", { type: "button", disabled: !editor(line), onclick: editor(line) }, lineWords(line), editor(line) && icon("edit")));
  openDialog(`Correct turn ${row.turn}: ${row.player}`, () => [
    row.unconfirmed && button(`It is right: ${row.words}`, () => closeIf(act({ do: "confirm", turn: row.turn }, revisionSince(sheet))), { class: { primary: true } }),
    h("ol.lines", row.lines.map(item)),
    sheet.resultForm.length > 0 && button("Enter the whole turn's result", enterResult),
    h("p.footnote", "Everything after it is worked out again. Undo takes a correction back."),
  ]);
}
