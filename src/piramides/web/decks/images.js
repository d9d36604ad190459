// The user's own pictures for cards. They stay in this browser, and a card holds only their ids.

import { Refusal } from "../backend/index.js";
import { html, svg } from "../core/elements.js";
import { resultOf, transactions, troubleOf } from "../core/indexed-db.js";
import { PREFIX } from "../core/memory.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { keptDecks, randomId } from "./store.js";

/** @typedef {{id: string, width: number, height: number, jpeg: string}} OwnImage `jpeg` is in Base64. */

const JPEG_QUALITY = 0.85;
const JPEG_URL = "data:image/jpeg;base64,";
const transact = transactions(`${PREFIX}images`, "id");

/** @param {string | undefined} picture */
export const isOwn = (picture) => Boolean(picture?.startsWith("own-"));

/**
 * Scales a file's image down and keeps it. Returns its id, or throws a `Refusal` that names it.
 * @param {File} file
 */
export async function addImage(file) {
  const image = { id: `own-${randomId()}`, ...(await scaled(file)) };
  await keepImages([image]);
  addToDrawings(image);
  return image.id;
}

/** @param {OwnImage[]} images */
export async function keepImages(images) {
  if (!images.length) return;
  await transact("readwrite", (store) => images.forEach((one) => store.put(one))).catch((error) => {
    throw new Refusal(troubleOf(error), say(`page.decks.${troubleOf(error)}`));
  });
}

/**
 * Where storage is blocked, there are none.
 * @returns {Promise<OwnImage[]>}
 */
export function allImages() {
  return transact("readonly", (store) => resultOf(store.getAll())).catch(() => []);
}

/**
 * Makes these pictures ready to draw, and returns those of them that are own images kept here.
 * @param {(string | null | undefined)[]} pictures
 */
export async function loadImages(pictures) {
  const images = (await allImages()).filter(({ id }) => pictures.includes(id));
  images.forEach(addToDrawings);
  return images;
}

/**
 * Erases those of these images that no deck uses any more.
 * @param {(string | undefined)[]} pictures
 */
export async function eraseUnused(pictures) {
  const used = keptDecks().flatMap((deck) => deck.cards.map((card) => card.picture));
  const unused = pictures.filter((id) => isOwn(id) && !used.includes(id)).map(String);
  if (!unused.length) return;
  // If it fails, the images only take up room.
  await transact("readwrite", (store) => unused.forEach((id) => store.delete(id))).catch(() => {});
}

/** @param {OwnImage} image */
function addToDrawings({ id, width, height, jpeg }) {
  if (document.getElementById(`picture-${id}`)) return;
  const image = svg("image", { href: JPEG_URL + jpeg, width, height });
  const symbol = svg("symbol", { id: `picture-${id}`, viewBox: `0 0 ${width} ${height}` }, image);
  document.querySelector("body > svg > defs")?.append(symbol);
}

/**
 * Redraws an image small and on white. That turns it as its camera meant, and drops the camera's data.
 * @param {File} file
 */
async function scaled(file) {
  const { image_megabytes: megabytes, image_megapixels: megapixels, image_side } = setup.limits;
  const refusal = (/** @type {string} */ code) => {
    const cause = say(`error.${code}`, { megabytes, megapixels });
    return new Refusal(code, say("page.decks.bad_image", { name: file.name, cause }));
  };
  if (file.size > megabytes * 2 ** 20) throw refusal("file_too_large");
  const src = URL.createObjectURL(file);
  try {
    // Loading finds the size, and leaves the pixels until they are drawn.
    /** @type {HTMLImageElement} */
    const image = await new Promise((resolve, reject) => {
      const onerror = () => reject(refusal("not_an_image"));
      /** @type {HTMLImageElement} */
      const element = html("img", { src, onload: () => resolve(element), onerror });
    });
    if (image.width * image.height > megapixels * 1e6) throw refusal("image_too_large");
    const scale = Math.min(1, image_side / Math.max(image.width, image.height));
    const [width, height] = [image.width, image.height].map(
      (side) => Math.round(side * scale) || 1,
    );
    const canvas = html("canvas", { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, width, height);
    context.drawImage(image, 0, 0, width, height);
    const jpeg = canvas.toDataURL("image/jpeg", JPEG_QUALITY).slice(JPEG_URL.length);
    return { width, height, jpeg };
  } finally {
    URL.revokeObjectURL(src);
  }
}
