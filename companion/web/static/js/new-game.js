// Setting up a game: who plays, in which order, and by which house rules.

import { capital, h } from "./dom.js";
import { go, notify, page } from "./page.js";
import { button, card, iconButton, seatColour, select, toggle } from "./parts.js";
import { act, Fetched } from "./requests.js";

const USUAL_PLAYERS = 2;
const MOST_SUGGESTIONS = 8;
const PERSON = "";
const records = new Fetched();
let form = null;

const kind = () => page.setup.games.find(({ name }) => name === form.game);
const seats = () => form.seats.slice(0, kind().mostPlayers ?? undefined);
const newSeat = (name = "", level = PERSON) => ({ name, level });

/** The form opens as it was left or else as the last game was set up, since the next is usually much the same. */
export function openForm() {
  records.forget();
  if (form?.edited) return;
  const { game } = page.view;
  const players = game?.players.filter(({ gone }) => !gone).map(({ name, computer }) => newSeat(name, computer ?? PERSON)) ?? [];
  while (players.length < USUAL_PLAYERS) players.push(newSeat());
  form = { game: game?.name ?? page.setup.games[0].name, seats: players, first: null, rules: game ? { [game.name]: { ...game.rules } } : {} };
}

const edit = (change) => (value) => page.draw(change(value), (form.edited = true));
const freeName = (stem, number = 1) => {
  const name = number > 1 ? `${stem} ${number}` : stem;
  return form.seats.some((seat) => seat.name === name) ? freeName(stem, number + 1) : name;
};

function setLevel(seat, level) {
  // A computer does not play under a person's name. The name comes back with the person.
  if (level && !seat.level) Object.assign(seat, { person: seat.name, name: freeName("Computer") });
  if (!level && seat.level) seat.name = seat.person ?? "";
  seat.level = level;
}

function seatRow(seat, place) {
  const swap = (other) => edit(() => ([form.seats[place], form.seats[other]] = [form.seats[other], seat]));
  const who = `player ${place + 1}`;
  const levels = [[PERSON, "Person"], ...page.setup.levels.map((level) => [level, `Computer, ${level}`])];
  return h(
    "li.seat",
    { vars: { seat: seatColour(place) } },
    h("input", {
      value: seat.name,
      "aria-label": `Name of ${who}`,
      placeholder: capital(who),
      maxlength: page.setup.longestName,
      autocomplete: "off",
      required: true,
      oninput: edit((event) => (seat.name = event.target.value)),
    }),
    select(levels, seat.level, edit((level) => setLevel(seat, level)), { "aria-label": `Who plays ${who}` }),
    iconButton("up", `Move ${who} up`, swap(place - 1), { disabled: place === 0 }),
    iconButton("close", `Remove ${who}`, edit(() => form.seats.splice(place, 1)), { disabled: seats().length <= kind().fewestPlayers }),
  );
}

function playersCard() {
  const room = seats().length < (kind().mostPlayers ?? Infinity);
  const empty = seats().find(({ name }) => !name.trim());
  const add = (name) => edit(() => (empty ? (empty.name = name) : form.seats.push(newSeat(name))));
  const known = records.get("history", 0).value?.names ?? [];
  const suggested = room || empty ? known.filter((name) => !seats().some((seat) => seat.name === name)) : [];
  const starters = [["", kind().drawsLots ? "Draw lots" : "Top of the list"], ...seats().map(({ name }, place) => [String(place), name || `Player ${place + 1}`])];
  const starter = seats().indexOf(form.first);
  return card(
    "Players",
    h("ol.seats", seats().map(seatRow)),
    h(
      "div.chips",
      room && button("Add a player", edit(() => form.seats.push(newSeat()))),
      suggested.slice(0, MOST_SUGGESTIONS).map((name) => button(["+ ", h("bdi", name)], add(name), { "aria-label": `Add ${name}` })),
    ),
    h("label.field", "Who starts", select(starters, starter < 0 ? "" : String(starter), edit((place) => (form.first = seats()[place])))),
    seats().length > 2 && h("p.footnote", "In seating order: the next in the list sits on the left."),
  );
}

function houseRule({ name, meaning, values, least, most, default: usual }) {
  const rules = (form.rules[form.game] ??= {});
  const value = rules[name] ?? usual;
  const change = edit((chosen) => (rules[name] = chosen));
  if (typeof usual === "boolean") return toggle(meaning, "", value, change);
  const control = values
    ? select(values.map((one) => [String(one), capital(String(one))]), String(value), change)
    : h("input", { type: "number", inputmode: "numeric", required: true, min: least, max: most, value: String(value), oninput: (event) => change(event.target.value) });
  return h("label.field", { key: name }, meaning, control);
}

async function start(event) {
  event.preventDefault();
  const computers = seats().filter(({ level }) => level);
  if (computers.length === seats().length) return notify("At least one player must be a person");
  const order = {
    do: "new-game",
    game: form.game,
    players: seats().map(({ name }) => name),
    first: seats().includes(form.first) ? form.first.name : null,
    rules: form.rules[form.game],
    computers: Object.fromEntries(computers.map(({ name, level }) => [name, level])),
  };
  if (!(await act(order))) return;
  form.edited = false;
  go("play");
}

export function newGameScreen() {
  const choice = ({ name, title, rulesText }) =>
    h(
      "label.game-choice",
      h("input", { type: "radio", name: "game", checked: name === form.game, onchange: edit(() => (form.game = name)) }),
      h("strong", title),
      h("small", rulesText.blurb),
    );
  return h(
    "form.column",
    { onsubmit: start },
    h("h1", "New game"),
    h("div.game-choices", { role: "radiogroup", "aria-label": "Game" }, page.setup.games.map(choice)),
    playersCard(),
    card("House rules", h("div", kind().rules.map(houseRule))),
    page.view.seen.drafted && h("p.message", `The game in play has dice that are not locked: ${page.view.draft}. They are kept only until the table is switched off.`),
    h("button.button.primary.main", `Start ${kind().title}`),
    page.view.game && !page.view.game.over && h("p.footnote", "The game in play is kept. Take it up again from History."),
  );
}
