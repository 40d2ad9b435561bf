// Starts the page, and picks the screen that the address asks for.

import { scrollToNews } from "./attention.js";
import { stayAwake } from "./awake.js";
import { followCamera } from "./camera.js";
import { counterShortcut } from "./counter.js";
import { closeDialog, dialogHoldsGame, dialogIsOpen, drawDialog } from "./dialog.js";
import { h, render } from "./dom.js";
import { enterRoll } from "./entry.js";
import { historyScreen, refreshHistory } from "./history.js";
import { Live } from "./live.js";
import { openMenu } from "./menu.js";
import { newGameScreen, openForm } from "./new-game.js";
import { clearNotice, go, page, preferences } from "./page.js";
import { pairByLink, pairingScreen } from "./pairing.js";
import { FACES, icon } from "./parts.js";
import { playScreen, wideScreen } from "./play.js";
import { reportOffer } from "./report.js";
import { command, move } from "./requests.js";
import { cameraScreen } from "./roll-area.js";
import { rulesScreen } from "./rules.js";
import { settingsScreen } from "./settings.js";
import { sheetScreen } from "./sheet.js";
import { shrinkToFit } from "./television.js";
import { noteMoves, shield } from "./touches.js";
import { askHint, chooseFace, noteView, openColumns, pressMain, undo } from "./turn.js";
import { announce, speakCalls } from "./voice.js";

const TABS = { play: "Play", sheet: "Sheet", history: "History", rules: "Rules", setup: "Set up" };
const SCREENS = new Map([
  ["play", { draw: () => playScreen(false) }],
  ["tv", { draw: () => playScreen(true), tab: "play" }],
  ["sheet", { draw: () => sheetScreen() }],
  ["game", { draw: sheetScreen, tab: "history" }],
  ["history", { draw: historyScreen, enter: refreshHistory }],
  ["rules", { draw: rulesScreen }],
  ["setup", { draw: settingsScreen }],
  ["new", { draw: newGameScreen, enter: openForm, tab: "setup" }],
  ["camera", { draw: cameraScreen, tab: "setup" }],
]);

const main = document.getElementById("screen");
const live = new Live(receive);
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
let entered = null;
let clickedLast = false;

function route() {
  const [name, argument] = location.hash.slice(1).split("/");
  return SCREENS.has(name) ? { name, argument, tab: name, ...SCREENS.get(name) } : { name: "play", tab: "play", ...SCREENS.get("play") };
}

function where({ counter, game }) {
  if (counter) return "Count any roll";
  return game && `${game.title} · ${game.over ? "over" : `turn ${game.turn}`}`;
}

function top(screen) {
  const { view } = page;
  const tab = ([name, words]) => h("a", { href: `#${name}`, "aria-current": name === screen.tab ? "page" : null }, icon(name), words);
  const trouble = page.paired && view && (page.connected ? view.warning : "Out of touch with the table. Trying again…");
  return [
    h(
      "div.bar",
      h("a.brand", { href: "#play" }, h("img", { src: "/static/icon.svg", alt: "" }), screen.name === "tv" ? "Leave the big screen" : "Dice Companion"),
      page.paired && view && h("span.where", where(view)),
      page.paired && h("nav", { "aria-label": "Screens" }, Object.entries(TABS).map(tab)),
    ),
    h("p.banner", { role: "alert" }, trouble || ""),
    page.paired && view && screen.name !== "tv" && reportOffer(),
  ];
}

function content(screen) {
  if (!page.paired) return pairingScreen(() => live.connect());
  if (!page.view) return h("p.footnote", "Looking for the table…");
  if (entered !== location.hash) {
    entered = location.hash;
    screen.enter?.();
  }
  return h("div", { key: location.hash }, screen.draw(screen.argument));
}

page.draw = () => {
  const screen = route();
  const theme = preferences.get("theme");
  document.documentElement.toggleAttribute("data-dark", theme ? theme === "dark" : systemIsDark.matches);
  document.documentElement.dataset.screen = screen.name;
  document.body.classList.toggle("offline", Boolean(page.view) && page.paired && !page.connected);
  render(document.getElementById("top"), top(screen));
  render(main, content(screen));
  drawDialog();
  followCamera();
  scrollToNews();
  if (screen.name === "tv") shrinkToFit();
  const playing = page.view?.counter || (page.view?.game && !page.view.game.over);
  stayAwake(Boolean(playing || screen.name === "tv") && page.connected && !document.hidden);
  live.holdGame(dialogHoldsGame());
};

function receive(view, first) {
  const before = page.view;
  page.view = view;
  noteMoves(view, before);
  noteView(view);
  speakCalls(view, first);
  announce(view, before);
  page.draw();
}

function shortcut(key) {
  const { due, canKeep, counter, game } = page.view;
  if (counter) return counterShortcut(counter, key);
  if (key === "c") return () => command("count");
  if (!game) return null;
  const number = Number(key);
  const column = openColumns(page.view)?.[number - 1]?.move;
  if (column) return () => move(column);
  if (FACES.includes(number)) return canKeep ? () => chooseFace(number) : due > 0 && (() => enterRoll(number));
  return { " ": pressMain, u: undo, h: askHint, m: openMenu, e: due > 0 && enterRoll }[key];
}

addEventListener("pointerdown", () => (clickedLast = true));
addEventListener("keydown", (event) => {
  if (event.key === "Tab") clickedLast = false;
  const { name, tab } = route();
  if (event.key === "Escape" && name === "tv" && !dialogIsOpen()) return go("play");
  const busy = event.ctrlKey || event.metaKey || event.altKey || event.repeat || dialogIsOpen();
  // A dialog that has just closed keeps the focus until the next frame is drawn.
  // Space works a control that was reached by the Tab key, but not one that has the focus from a click.
  const forTheControl = event.key === " " && !clickedLast && event.target.closest("main :is(button, input, select)");
  const run = tab === "play" && page.paired && page.view && !busy && !forTheControl && shortcut(event.key.toLowerCase());
  if (!run) return;
  event.preventDefault();
  if (event.key === " ") event.target.blur(); // else Firefox also clicks it
  run();
});

addEventListener("hashchange", async () => {
  closeDialog();
  shield();
  clearNotice();
  page.draw();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  if (await pairByLink()) live.connect();
});

addEventListener("resize", () => route().name === "tv" && page.draw());
systemIsDark.onchange = wideScreen.onchange = page.draw;
document.addEventListener("visibilitychange", page.draw);
page.draw();
pairByLink().then(() => live.connect());
