// Set-up: this phone's own choices, the table's switches, and the way to the rest.

import { askFirst } from "./dialog.js";
import { h } from "./dom.js";
import { coachSwitch, handsFreeSwitch } from "./menu.js";
import { page, preferences } from "./page.js";
import { invite } from "./pairing.js";
import { button, card, select, toggle } from "./parts.js";
import { command } from "./requests.js";
import { canSpeak, setSpeaking } from "./voice.js";

const THEMES = [["", "Automatic"], ["light", "Light"], ["dark", "Dark"]];

const confirmShutDown = () =>
  askFirst({ title: "Shut down?", text: "The game is kept, and goes on when the table is started again.", yes: "Shut down", action: { do: "shut-down" } });

export function settingsScreen() {
  const link = (words, href, primary) => h("a.button", { href, class: { primary } }, words);
  return h(
    "div.column",
    h("h1", "Set up"),
    h(
      "div.choices",
      link("New game", "#new", true),
      button("Invite a phone", invite),
      link("Camera and roll area", "#camera"),
      link("Big screen", "#tv"),
    ),
    card(
      "On this screen",
      h(
        "div",
        canSpeak && toggle("Spoken calls", "A referee says what each turn came to", Boolean(preferences.get("speak")), setSpeaking),
        h("label.field", "Colours", select(THEMES, preferences.get("theme") ?? "", (theme) => preferences.set("theme", theme))),
      ),
    ),
    card("For the table", h("div", handsFreeSwitch(), coachSwitch(), page.view.hasBuzzer && toggle("Beeps", "", !page.view.muted, () => command("mute")))),
    page.view.canShutDown && button("Shut down the table", confirmShutDown),
  );
}
