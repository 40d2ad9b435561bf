// The turn in play: its dice, what the table says, and the buttons under the thumb.

import { capital, h } from "./dom.js";
import { enterRoll, fixDie, placesOf } from "./entry.js";
import { openMenu } from "./menu.js";
import { page } from "./page.js";
import { button, dieButton, faceName, handful, icon, namesIn, sentence } from "./parts.js";
import { photo } from "./photo.js";
import { act, ask, command } from "./requests.js";
import { tell } from "./voice.js";

// After a move the main button means something else. A touch this soon was aimed at its old meaning:
// a nervous double tap, or two people tapping at once.
const REACTION_MS = 500;

const touch = { hand: "", chosen: null, fixing: false, hint: "" }; // ``chosen`` is null until a die is touched
let settling = null;
let sending = false;

export function noteView(view, before) {
  const hand = JSON.stringify([view.committed, view.hand.map(({ face, id }) => [face, id])]);
  if (hand !== touch.hand) Object.assign(touch, { hand, chosen: null, fixing: false, hint: "" });
  if (before && view.committed !== before.committed) {
    clearTimeout(settling);
    settling = setTimeout(() => page.draw((settling = null)), REACTION_MS);
  }
}

/** The columns of the board, while one of them can be picked. */
export function openColumns({ game, computerPlays }) {
  const columns = game.scoreboard.board?.columns;
  return !computerPlays && columns?.some(({ move }) => move) ? columns : null;
}

const tooSoon = () => Boolean(settling) && !touch.chosen;
const drafted = (view) => new Set(view.hand.flatMap(({ kept }, place) => (kept ? [place] : [])));

function choose(place) {
  touch.chosen ??= drafted(page.view);
  if (!touch.chosen.delete(place)) touch.chosen.add(place);
  if (!touch.chosen.size && !("" in page.view.keeps && drafted(page.view).size)) touch.chosen = null;
  page.draw();
}

/** A typed face sets aside one more die of it, and when all are aside puts them back. */
export function chooseFace(face) {
  const places = page.view.hand.flatMap((die, place) => (die.face === face ? [place] : []));
  const free = places.find((place) => !(touch.chosen ?? drafted(page.view)).has(place));
  for (const place of free == null ? places : [free]) choose(place);
  tell(mainAction(page.view)?.words ?? "");
}

/** Everyone sees the table's short hint. Whoever asked also gets the reasons, with the dice picked out. */
export async function askHint() {
  const asked = touch.hand;
  const hint = (await command("hint")) && (await ask("hint").catch(() => null));
  if (!hint || asked !== touch.hand) return;
  touch.hint = hint.detail;
  tell(hint.detail);
  if (hint.keep && page.view.canKeep) touch.chosen = placesOf(hint.keep, page.view.hand.map(({ face }) => face));
  page.draw();
}

/** What the main button says and does: the touched dice if there are any, else the table's own button. */
function mainAction(view) {
  // Where the one button would open a list of keepers or of faces, a screen has something quicker.
  if (view.canKeep && (touch.chosen || (view.tapDoes === "pick" && !view.listing))) {
    const faces = view.hand.filter((_, place) => touch.chosen?.has(place) ?? true).map(({ face }) => face);
    const words = view.keeps[faces.sort().join("")];
    return { words: words ?? "Touch the dice to set aside", idle: !words, run: () => act({ do: "keep", faces }) };
  }
  if (view.listing && !(view.listing.question && view.ready)) return null;
  if (view.tapDoes === "enter") return { words: "Enter the roll", run: () => enterRoll() };
  return { words: view.tap ? capital(view.tap) : waitingWords(view), idle: !view.tap, run: () => command("tap") };
}

function waitingWords({ computerPlays, dice }) {
  if (computerPlays) return "The computer is playing";
  return dice.length ? "Check the dice" : "Waiting for the dice";
}

export async function pressMain() {
  const action = !page.view.game.over && mainAction(page.view);
  if (!action || tooSoon() || sending) return;
  sending = true;
  await action.run();
  sending = false;
}

function handDie(view, { face, sure, kept, index, scores }, place) {
  const fixes = index != null && !view.computerPlays && (touch.fixing || !view.canKeep || !sure);
  const picks = !fixes && view.canKeep && !touch.fixing;
  const aside = touch.chosen?.has(place) ?? kept;
  return dieButton(face, {
    class: { unsure: !sure, kept: aside, scores, fixing: touch.fixing && fixes },
    disabled: !fixes && !picks,
    "aria-pressed": picks ? aside : null,
    "aria-label": `${fixes ? "Correct the " : ""}${faceName(face)}${sure ? "" : ", not sure"}`,
    onclick: () => (fixes ? fixDie(index) : choose(place)),
  });
}

function dice(view) {
  const waiting = Array.from({ length: view.game.diceDue }, () => h("span.die-space"));
  const advice = view.canKeep && !touch.fixing ? "Touch dice to set them aside" : "Touch a die to correct it";
  const touched = touch.fixing || touch.chosen;
  const fixOrCancel = () => page.draw(Object.assign(touch, { fixing: !touched, chosen: null }));
  return [
    h("div.hand", { role: "group", "aria-label": "The roll" }, view.hand.length ? view.hand.map((shown, place) => handDie(view, shown, place)) : waiting),
    h(
      "div.under-hand",
      view.aside.length > 0 && h("span.aside", handful(view.aside), view.asideWords),
      view.hand.length > 0 && !view.computerPlays && h("small.for-touch", advice),
      view.canKeep && (touched || view.dice.length > 0) && h("button.link.for-touch", { type: "button", onclick: fixOrCancel }, touched ? "Cancel" : "Fix a die"),
    ),
  ];
}

/** The table's own list: a question or a menu. A list of columns is on the board instead. */
export function listing({ listing: list }) {
  if (!list || list.on_board) return null;
  const item = (words, index) =>
    h("li", button(capital(words), () => act({ do: "pick", index }), { "aria-current": index === list.cursor }));
  return h(
    "div.listing",
    { role: "group", "aria-labelledby": "listing-title", class: { asking: list.asking } },
    h("h2", { id: "listing-title" }, list.title),
    h("ul", list.items.map(item)),
  );
}

/** The turns that the table guessed. The score sheet is where they are confirmed or corrected. */
const doubts = ({ unconfirmed }) =>
  unconfirmed.length > 0 &&
  h("p.doubts", h("span.guessed", "?"), ` Not sure of turn${unconfirmed.length > 1 ? "s" : ""} ${unconfirmed.join(", ")}. `, h("a.for-touch", { href: "#sheet" }, "Check"));

/** One button for each legal move. */
export const offers = (moves, play) =>
  moves.length > 0 && h("div.choices.for-touch", { role: "group", "aria-label": "Moves" }, moves.map(({ label, move }) => button(label, () => play(move))));

export function turnCard(view, afterwards) {
  const { game } = view;
  const [advice, ...reasons] = touch.hint.split(". ");
  return h(
    "section.card.turn",
    { "aria-label": "This turn", class: { won: game.over, ready: view.ready } },
    h("p.last", sentence(view.last, namesIn(game))),
    h("h1", sentence(view.headline, namesIn(game))),
    !game.over && dice(view),
    openColumns(view) && h("p.draft.for-touch", game.scoreboard.board.prompt),
    view.draft && h("p.draft", capital(view.draft)),
    view.countdown > 0 && h("p.countdown", { role: "timer" }, `Scores in ${view.countdown}`),
    view.message && !touch.hint && h("p.message", view.message),
    touch.hint && h("p.hint", h("strong", advice), ". ", reasons.join(". ")),
    !view.listing?.question && doubts(view),
    listing(view) ?? offers(view.offers, act),
    view.tap && !game.over && !view.listing && h("p.footnote.for-television", `A press will ${view.tap}`),
    afterwards,
  );
}

const tool = (name, words, onclick, enabled = true) =>
  h("button.tool", { type: "button", onclick, disabled: !enabled }, icon(name), words);

export function controls(view) {
  const action = mainAction(view);
  const playing = !view.game.over;
  const main = ({ words, idle }) =>
    h("button.button.main", { type: "button", class: { primary: !idle }, "aria-disabled": tooSoon(), onclick: pressMain }, words);
  return h(
    "section.controls",
    { "aria-label": "Actions" },
    playing && action && main(action),
    h(
      "div.tools",
      tool("undo", "Undo", () => command("undo"), view.canUndo || Boolean(view.draft)),
      tool("keypad", "Enter", () => enterRoll(), view.due > 0),
      tool("photo", photo.reading ? "Reading…" : "Photo", photo.take, playing && !view.computerPlays && !photo.reading),
      tool("hint", "Hint", askHint, playing),
      tool("more", "More", openMenu),
    ),
  );
}
