// Joining by the code on the display, and showing that code to the next phone.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { clearNotice, notify, page } from "./page.js";
import { ask, Fetched } from "./requests.js";

const CODE_IN_LINK = /^#([A-Z0-9]{6})$/;
const QUIET_ZONE = 4; // modules of white around a QR code
const setup = new Fetched();

const pair = (code) => ask("pair", { method: "POST", json: { code } }).then(clearNotice);

/** The QR code's link carries the code after the #, which is then wiped from the address bar. */
export async function pairByLink() {
  const code = location.hash.match(CODE_IN_LINK)?.[1];
  if (!code) return false;
  history.replaceState(null, "", "/");
  await pair(code).catch((error) => notify(error.message));
  return true;
}

export function pairingScreen(connect) {
  const onsubmit = (event) => {
    event.preventDefault();
    pair(event.target.elements.code.value).then(connect, (error) => notify(error.message));
  };
  return h(
    "form.card.welcome",
    { onsubmit },
    h("img", { src: "/static/icon.svg", alt: "", width: 72, height: 72 }),
    h("h1", "Join the table"),
    h("p", "On the table's display, tap the button to reach “Join by phone”, and hold to pick it. During a game, hold for the menu and pick More first. Then scan the square, or type the code here."),
    h("input.code", {
      name: "code",
      "aria-label": "Code",
      placeholder: "Code",
      required: true,
      maxlength: 12,
      autocomplete: "off",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
    h("button.button.primary", "Join"),
  );
}

function qrCode(rows) {
  const side = rows.length + 2 * QUIET_ZONE;
  const squares = rows.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  return h(
    "svg.qr",
    { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img", "aria-label": "QR code to join" },
    h("path", { d: squares.join("") }),
  );
}

/** ``stamp`` changes with each showing, since the device's address can change. So does the code, at a restart. */
export function invitation(stamp) {
  const { address, code, qr } = (setup.get("setup", `${stamp} ${page.setup.invitation.code}`).value ?? page.setup).invitation;
  if (!code) {
    return h(
      "p",
      "Only this computer can open the page. To let phones on your network join, start with ",
      h("code", `--web 0.0.0.0:${address.split(":").at(-1)}`),
      ".",
    );
  }
  return h(
    "div.invitation",
    qrCode(qr),
    h("p", "Scan it, or open ", h("strong", address), " and type this code:"),
    h("p.code", code),
  );
}

export function invite() {
  const stamp = Date.now();
  openDialog("Invite a phone", () => invitation(stamp));
}
