// @ts-check
// Correcting a turn on the score sheet. The table works out everything after it again.

import { openDialog, Subject } from "./dialog.js";
import { capital, count, h } from "./dom.js";
import { entryFor, keepers, placesOf, ResultField, RollField, sameOrder } from "./forms.js";
import { button, handful, icon } from "./parts.js";

/** @typedef {{seen: Marks, sheet: Sheet, row: SheetRow}} Turn */
/** @typedef {{seen: Marks, row: SheetRow, line: SheetLine}} Line */

/** @type {Record<string, string>} */
const VERBS = { roll: "Rolled", keep: "Kept" };
const USUAL_PHASES = ["roll", "choice"]; // dice in any other phase are called by its name

function lineWords(/** @type {SheetLine} */ { kind, phase, dice, words, corrected }) {
  if (kind === "skip" && !USUAL_PHASES.includes(phase)) return h("span", `${capital(phase)} ends`);
  if (!(kind in VERBS)) return h("span", capital(words));
  const verb = USUAL_PHASES.includes(phase) ? VERBS[kind] : capital(phase);
  return [h("span.verb", verb), dice.length ? handful(dice) : "none", corrected && h("small", "corrected")];
}

const isEditable = (/** @type {SheetLine} */ line) => line.kind in VERBS || line.others.length > 0;

/** @returns {Line | null} */
function lineOf(/** @type {Turn | null} */ turn, /** @type {number} */ place) {
  const line = turn?.row.lines[place];
  return turn && line ? { seen: { game: turn.sheet.gameId, line: line.mark }, row: turn.row, line } : null;
}

function correctLine(/** @type {Subject<Turn>} */ turn, /** @type {number} */ place) {
  const target = lineOf(turn.target, place);
  if (!target) return;
  const { kind, dice, choosable, mark } = target.line;
  const find = () => {
    const now = lineOf(turn.find(), place);
    return now?.line.kind === kind && now.line.choosable.length === choosable.length ? now : null;
  };
  const subject = new Subject(target, find, ({ row, line }) => `“${line.words}” in turn ${row.turn}`);
  const submit = (/** @type {Order} */ move) => subject.submit({ do: "correct", start: subject.target.line.index, count: 1, moves: [move] });

  if (kind === "roll") {
    const field = entryFor(["line", mark], () => new RollField(dice));
    openDialog("What was rolled?", () => field.draw(field.button("Correct it", (faces) => submit({ do: "roll", faces }))), subject);
  } else if (kind === "keep") {
    const chosen = entryFor(["line", mark, choosable], () => placesOf(dice, choosable));
    const content = () => {
      const faces = subject.target.line.choosable;
      const save = () => submit({ do: "keep", faces: faces.filter((_, at) => chosen.has(at)) });
      return [h("div.hand", keepers(faces, chosen)), button("Correct it", save, { class: { primary: true } })];
    };
    openDialog("Which dice were kept?", content, subject);
  } else {
    const choice = (/** @type {Offer} */ { label, move }) => button(label, () => submit(move), { "aria-current": sameOrder(move, subject.target.line.move) });
    openDialog("Which move was made?", () => h("div.choices", subject.target.line.others.map(choice)), subject);
  }
}

function correctResult(/** @type {Subject<Turn>} */ subject) {
  const { sheet, row: opened } = subject.target;
  const field = entryFor(["turn", opened.mark], () => new ResultField(sheet.resultForm, opened.results));
  const content = () => {
    const { row } = subject.target;
    const rolls = row.lines.filter(({ kind }) => kind === "roll").length;
    return [
      rolls > 0 && h("p.message", `This result takes the place of the turn's ${count(rolls, "roll")}.`),
      field.draw(sheet.resultForm, "Correct it", (moves) => subject.submit({ do: "correct", start: row.start, count: row.count, moves })),
    ];
  };
  openDialog(`What did ${opened.player}'s turn ${opened.turn} come to?`, content, subject);
}

/**
 * @param {() => Sheet | undefined} latest gives the sheet of the game in play
 * @param {SheetRow} touched
 */
export function correctTurn(latest, touched) {
  const gameId = latest()?.gameId;
  /** @returns {Turn | null} */
  const find = () => {
    const sheet = latest();
    const row = sheet?.rows.find(({ turn }) => turn === touched.turn);
    return sheet && row && sheet.gameId === gameId ? { seen: { game: gameId, lines: row.mark }, sheet, row } : null;
  };
  const target = find();
  if (!target) return;
  const subject = new Subject(target, find, ({ row }) => `turn ${row.turn} (${row.words})`);
  const item = (/** @type {SheetLine} */ line, /** @type {number} */ place) =>
    h("li", h("button.line", { type: "button", disabled: !isEditable(line), onclick: () => correctLine(subject, place) }, lineWords(line), isEditable(line) && icon("edit")));
  const content = () => {
    const { sheet, row } = subject.target;
    return [
      row.unconfirmed && button(`It is right: ${row.words}`, () => subject.submit({ do: "confirm", turn: row.turn }), { class: { primary: true } }),
      h("ol.lines", row.lines.map(item)),
      sheet.resultForm.length > 0 && button("Enter the whole turn's result", () => correctResult(subject)),
      h("p.footnote", "Everything after it is worked out again. Undo takes a correction back."),
    ];
  };
  openDialog(`Correct turn ${touched.turn}: ${touched.player}`, content, subject);
}
