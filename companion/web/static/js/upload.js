// @ts-check
// Shrinks a photo and sends it to the table's reader.

import { page } from "./page.js";
import { ask } from "./requests.js";

const QUALITY = 0.9;
const READING_MS = 60000; // for an upload over poor Wi-Fi

/** Null from a browser that cannot decode the file, such as a HEIC. The file is then sent as it is. */
async function shrunk(/** @type {File} */ file, /** @type {number} */ longestSide) {
  const picture = await createImageBitmap(file).catch(() => null);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!picture || !pen) return null;
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  Object.assign(canvas, { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return canvas;
}

/**
 * @param {string} path
 * @param {File} file
 * @param {number} longestSide in pixels
 */
export async function upload(path, file, longestSide) {
  const picture = await shrunk(file, longestSide);
  const body = (picture && (await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", QUALITY)))) ?? file;
  const megabytes = page.setup.uploadMegabytes;
  if (body.size > megabytes * 2 ** 20) throw new Error(`A photo can be at most ${megabytes} MB`);
  return { picture, answer: await ask(path, { method: "POST", body, patience: READING_MS }) };
}
