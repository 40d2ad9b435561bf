// A roll photographed with the phone, for a table with no camera rig.

import { clearNotice, notify, page } from "./page.js";
import { ask, revisionSince } from "./requests.js";

const LONGEST_SIDE = 1600; // pixels: dice across a table stay readable, and the upload takes a moment
const QUALITY = 0.9;
const READING_MS = 60000; // a Pi loads the reader for the first photo

const input = document.getElementById("photo");
let began;

export const photo = {
  reading: false,
  take() {
    began = page.view;
    input.click();
  },
};

/** A browser that cannot decode the file, such as a HEIC, sends it as it is. */
async function shrunk(file) {
  try {
    const picture = await createImageBitmap(file);
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(picture.width * scale);
    canvas.height = Math.round(picture.height * scale);
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return (await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", QUALITY))) ?? file;
  } catch {
    return file;
  }
}

async function send(file) {
  const body = await shrunk(file);
  const megabytes = page.setup.uploadMegabytes;
  if (body.size > megabytes * 2 ** 20) throw new Error(`A photo can be at most ${megabytes} MB`);
  await ask(`photo?revision=${revisionSince(began ?? page.view)}`, { method: "POST", body, patience: READING_MS });
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  clearNotice();
  photo.reading = true;
  page.draw();
  await send(file).catch((error) => notify(error.message));
  input.value = "";
  began = null;
  photo.reading = false;
  page.draw();
});
