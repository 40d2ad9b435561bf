// The one modal dialog: a sheet from the bottom of a phone, a box on a laptop.

import { h, render } from "./dom.js";
import { clearNotice } from "./page.js";
import { iconButton } from "./parts.js";

const element = document.getElementById("dialog");
let showing = null;
let opened = 0;

element.addEventListener("close", () => element.open || (showing = null));
element.addEventListener("click", (event) => event.target === element && closeDialog());

/** ``content`` is called at every redraw. */
export function openDialog(title, content) {
  showing = { title, content, key: ++opened };
  clearNotice();
  drawDialog();
  if (!element.open) element.showModal();
  (element.querySelector("[autofocus]") ?? element.querySelector("h2")).focus();
}

export function closeDialog() {
  showing = null;
  element.close();
}

export const dialogIsOpen = () => element.open;

/** Close once the table has taken the action; a refusal leaves the entry there to mend. */
export async function closeIf(done) {
  const mine = showing;
  if ((await done) && showing === mine) closeDialog();
}

export function drawDialog() {
  if (!showing) return;
  const { title, content, key } = showing;
  render(
    element.firstElementChild,
    h(
      "div.dialog-body",
      { key },
      h("header", h("h2", { id: "dialog-title", tabindex: -1 }, title), iconButton("close", "Close", closeDialog)),
      content(),
    ),
  );
}
