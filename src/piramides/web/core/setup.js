// What never changes while the page is open: the drawings, their sizes and the standard deck.

export const setup = /** @type {Setup} */ ({});

export async function loadSetup() {
  const [facts, sprite] = await Promise.all([
    fetch("ui/setup").then((response) => response.json()),
    fetch("ui/art.svg").then((response) => response.text()),
  ]);
  Object.assign(setup, facts);
  const drawings = new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement;
  drawings.setAttribute("class", "unseen");
  drawings.setAttribute("aria-hidden", "true");
  document.body.append(drawings);
}
