// Printing with no server that makes PDFs: ready-made ones, and the browser's own for other decks.

import { Refusal, call } from "../backend/index.js";
import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { download } from "../core/files.js";
import { language, say } from "../core/words.js";
import { withImages } from "../decks/images.js";
import { DeckPicker } from "../decks/picker.js";
import { printedCard } from "../decks/printed.js";
import { chosenDeck } from "../decks/store.js";
import { credits, frame } from "../screens/frame.js";

const CARDS_TO_A_SHEET = 9;

/** @returns {Page} */
export function printPage() {
  const choices = [language, language === "es" ? "en" : "es"].flatMap((written) =>
    ["a4", "letter"].map((paper) =>
      button({
        icon: "download",
        label: `${say(`page.print.in.${written}`)} · ${say(`page.print.paper.${paper}`)}`,
        run: () => save(`piramides-${written}-${paper}.pdf`),
        style: written === language && !chosenDeck() ? "primary" : "",
      }),
    ),
  );
  const [picker, sheets] = [new DeckPicker(), html("div", { class: "sheets" })];
  const layOut = async () => sheets.replaceChildren(...(await cardSheets(await picker.cards())));
  const run = () => layOut().then(() => print());
  // The browser's own Print waits for nothing, so the cards are laid out in advance.
  const prepare = () => {
    sheets.replaceChildren();
    layOut().catch(() => {}); // The button says why.
  };
  picker.element.addEventListener("change", prepare);
  prepare();
  const own = Object.assign(picker.refresh(), { open: Boolean(chosenDeck()) });
  picker.body.prepend(
    button({ icon: "print", label: say("page.print.own_cards"), run, style: "primary" }),
  );
  /** @type {HTMLElement[]} */
  const content = [
    html("h2", {}, say("page.own_deck.standard")),
    html("p", {}, say("page.print.about")),
    html("div", { class: "columns tight" }, ...choices),
    html("p", { class: "aside" }, say("page.print.ready_made")),
  ];
  content.splice(own.open ? 0 : content.length, 0, own);
  const page = frame(say("page.print.title"), ...content, credits());
  return { element: html("div", {}, sheets, page) };
}

/**
 * Lays cards out at their true size, for the browser to print.
 * @param {CardJson[]} [cards]
 */
async function cardSheets(cards) {
  const { cards: deck } = await withImages(cards);
  const faces = (await call("draw_the_cards", { deck })).map((sample) => {
    const card = printedCard(sample);
    card.style.setProperty("--letters", String(sample.name.length));
    return card;
  });
  const sheets = [];
  while (faces.length) sheets.push(html("section", {}, ...faces.splice(0, CARDS_TO_A_SHEET)));
  return sheets;
}

/**
 * Fetches it first, since a link's download would go past the service worker and fail offline.
 * @param {string} name
 */
async function save(name) {
  const response = await fetch(`print/${name}`).catch(() => null);
  if (!response?.ok) throw new Refusal("not_downloaded", say("page.print.not_downloaded"));
  download(await response.blob(), name);
}
