// @ts-check
// After a player has corrected the camera: the offer to save the last half minute for a bug report.

import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { notify, page } from "./page.js";
import { button } from "./parts.js";
import { reason, request } from "./requests.js";

const DOWNLOAD_MS = 60000; // for which the file's address lasts, since a browser may ask before it saves

let offered = 0;
let ended = 0;
let saving = false;

const end = (/** @type {number} */ number) => page.draw((ended = Math.max(ended, number)));

function decline(/** @type {number} */ number) {
  closeDialog();
  end(number);
}

async function save(/** @type {number} */ number) {
  page.draw((saving = true));
  try {
    const response = await request(`report?number=${number}`);
    const link = document.createElement("a");
    link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
    decline(number);
    notify(`Downloading ${link.download}`);
  } catch (error) {
    notify(reason(error));
  }
  page.draw((saving = false));
}

function explain(/** @type {number} */ number) {
  openDialog("Save this misread?", () => [
    h("p", "Get the last half minute as a small file, to attach to a bug report."),
    h("p", "It holds all that the camera saw, any photos, this game with its players' names, and the correction. It has no sound."),
    h("p.footnote", "The file goes to your downloads and nowhere else. The table forgets it a minute after the correction."),
    h("div.choices", button("No, thanks", () => decline(number)), button("Save", () => save(number), { class: { primary: true }, disabled: saving })),
  ]);
}

/** It floats, so that nothing moves under a finger when it comes or goes. */
export function reportOffer() {
  const { report } = page.view;
  if (!report || report.number <= ended) return null;
  if (report.number !== offered) {
    offered = report.number;
    setTimeout(() => end(report.number), 1000 * report.seconds);
  }
  return button("Save this misread…", () => explain(report.number), { class: { report: true } });
}
