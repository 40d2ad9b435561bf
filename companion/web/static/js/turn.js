// The turn in play: its dice, what the table says, and the buttons under the thumb.

import { capital, h } from "./dom.js";
import { enterRoll, fixDie } from "./entry.js";
import { placesOf } from "./forms.js";
import { openMenu } from "./menu.js";
import { page } from "./page.js";
import { button, dieButton, faceName, handful, namesIn, sentence, tool } from "./parts.js";
import { photo } from "./photo.js";
import { act, ask, command, makesMove, move } from "./requests.js";
import { tooSoon } from "./touches.js";
import { tell } from "./voice.js";

const touch = { hand: "", chosen: null, fixing: false, hint: "" }; // ``chosen`` is null until a die is touched

export function noteView(view) {
  const hand = JSON.stringify([view.seen.moment, view.hand.map(({ face, id }) => [face, id])]);
  if (hand !== touch.hand) Object.assign(touch, { hand, chosen: null, fixing: false, hint: "" });
}

/** The columns of the board, while one of them can be picked. */
export function openColumns({ game, computerPlays }) {
  const columns = game.scoreboard.board?.columns;
  return !computerPlays && columns?.some(({ move }) => move) ? columns : null;
}

// Whoever has touched the new dice has seen them.
const mainRests = () => tooSoon() && !touch.chosen;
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
  if (view.canKeep && (touch.chosen || (["pick", "offer"].includes(view.tapDoes) && !view.listing))) {
    const all = view.hand.map(({ face }) => face).sort().join("");
    const faces = view.hand.filter(({ scores }, place) => touch.chosen?.has(place) ?? (all in view.keeps || scores)).map(({ face }) => face);
    const words = view.keeps[faces.sort().join("")];
    return { words: words ?? "Touch the dice to set aside", idle: !words, run: () => act({ do: "keep", faces }) };
  }
  if (view.listing && !(view.listing.question && view.ready)) return null;
  const rollsOn = view.tapDoes === "offer" && view.due > 0; // the other moves have buttons of their own
  if (rollsOn && page.setup.camera && !view.warning) return { words: waitingWords(view), idle: true, run: () => {} };
  if (view.tapDoes === "enter" || rollsOn) return { words: "Enter the roll", run: () => enterRoll() };
  return { words: view.tap ? capital(view.tap) : waitingWords(view), idle: !view.tap, run: () => command("tap") };
}

function waitingWords({ computerPlays, dice }) {
  if (computerPlays) return "The computer is playing";
  return dice.length ? "Check the dice" : "Waiting for the dice";
}

export function pressMain() {
  const action = !page.view.game.over && mainAction(page.view);
  if (action && !mainRests()) action.run();
}

/** A photo that waits is the latest thing that was done on this phone. */
export const undo = () => (photo.waiting ? photo.discard() : move({ do: "undo" }));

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
    h("li", button(capital(words), null, { ...makesMove({ do: "pick", index }), "aria-current": index === list.cursor }));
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
const offers = (moves) =>
  moves.length > 0 && h("div.choices.for-touch", { role: "group", "aria-label": "Moves" }, moves.map((offer) => button(offer.label, null, makesMove(offer.move))));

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
    photo.waiting && h("p.doubts.for-touch", "A photo is waiting. ", h("button.link", { type: "button", onclick: photo.take }, "Show it")),
    view.paused && (view.computerPlays || view.handsFree) && h("p.footnote", "The table waits while a phone has a dialog open."),
    !view.listing?.question && doubts(view),
    listing(view) ?? offers(view.offers),
    view.tap && !game.over && !view.listing && h("p.footnote.for-television", `A press will ${view.tap}`),
    afterwards,
  );
}

export function controls(view) {
  const action = mainAction(view);
  const playing = !view.game.over;
  const main = ({ words, idle }) =>
    h("button.button.main", { type: "button", class: { primary: !idle }, "aria-disabled": mainRests(), onclick: pressMain }, words);
  return h(
    "section.controls",
    { "aria-label": "Actions" },
    playing && action && main(action),
    h(
      "div.tools",
      tool("undo", "Undo", undo, !photo.reading && (view.canUndo || Boolean(photo.waiting)), { "aria-disabled": tooSoon() }),
      tool("keypad", "Enter", () => enterRoll(), view.due > 0),
      tool("photo", photo.reading ? "Reading…" : "Photo", photo.take, (playing || Boolean(photo.waiting)) && !view.computerPlays && !photo.reading),
      tool("hint", "Hint", askHint, playing),
      tool("count", "Count", () => command("count")),
      tool("more", "More", openMenu),
    ),
  );
}
