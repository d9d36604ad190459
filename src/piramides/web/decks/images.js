// The user's own pictures for cards. They stay in this browser, and a card holds only their ids.

import { Refusal } from "../backend/index.js";
import { html, svg } from "../core/elements.js";
import { randomText } from "../core/random.js";
import { setup } from "../core/setup.js";
import { say } from "../core/words.js";
import { resultOf, transact, troubleOf } from "../store/database.js";
import { isOwn } from "./edits.js";
import { ID_LENGTH, NO_PICTURE } from "./store.js";

const JPEG_QUALITY = 0.85;
const JPEG_URL = "data:image/jpeg;base64,";

/**
 * Scales a file's image down and keeps it. Returns its id, or throws a `Refusal` that names it.
 * @param {File} file
 */
export async function addImage(file) {
  const image = { id: `own-${randomText(ID_LENGTH)}`, ...(await scaled(file)) };
  await transact(["images"], "readwrite", ({ images }) => images.put(image)).catch((error) => {
    throw new Refusal(troubleOf(error), say(`page.decks.${troubleOf(error)}`));
  });
  addToDrawings(image);
  return image.id;
}

/**
 * Makes these pictures ready to draw, and returns those of them that are own images kept here.
 * @param {(string | null | undefined)[]} pictures
 * @returns {Promise<KeptImage[]>}
 */
export async function loadImages(pictures) {
  const ids = [...new Set(pictures.filter(isOwn).map(String))];
  const found = await transact(["images"], "readonly", ({ images }) =>
    Promise.all(ids.map((id) => resultOf(images.get(id)))),
  ).catch(() => []); // Where storage is blocked, there are none.
  const images = found.filter(Boolean);
  images.forEach(addToDrawings);
  return images;
}

/**
 * Returns the cards, and their own images in Base64. A card whose image is gone has none.
 * @param {CardJson[]} [wanted]
 */
export async function withImages(wanted) {
  const found = await loadImages(wanted?.map((card) => card.picture) ?? []);
  const images = Object.fromEntries(found.map(({ id, jpeg }) => [id, jpeg]));
  const cards = wanted?.map((card) =>
    isOwn(card.picture) && !images[String(card.picture)] ? { ...card, picture: NO_PICTURE } : card,
  );
  return { cards, images };
}

/** @param {KeptImage} image */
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
