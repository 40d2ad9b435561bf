// A roll photographed with the phone, for a table with no camera rig.

import { clearNotice, notify, page } from "./page.js";
import { ask, revisionSince } from "./requests.js";

const LONGEST_SIDE = 1280; // pixels, as from the table's own camera: a die of a fiftieth of the picture stays readable
const QUALITY = 0.9;
const READING_MS = 60000; // for an upload over poor Wi-Fi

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
