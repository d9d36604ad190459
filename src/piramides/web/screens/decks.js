// The decks that this browser keeps, the ways to start one, and a deck that has come in a link.

import { Refusal, call } from "../backend/index.js";
import { button, dialog, field, form, link } from "../core/controls.js";
import { html, renderOnChange } from "../core/elements.js";
import { setup } from "../core/setup.js";
import { language, say } from "../core/words.js";
import { cardOf, faceOf, findOrAddDeck, keptDecks } from "../decks/store.js";
import { DeckUpload } from "../decks/upload.js";
import { cardGrid } from "../game/cards.js";
import { frame } from "./frame.js";

/** @returns {Page} */
export function decksPage() {
  const element = html("div");
  /** @type {DeckUpload} */
  const upload = new DeckUpload(
    (id) => (id && !upload.hasWarnings && element.isConnected ? openDeck(id) : refresh()),
    (name) => say("page.decks.refused", { name }),
  );
  const refresh = () => {
    const decks = keptDecks();
    renderOnChange(element, decks, () => [
      frame(
        say("page.decks.title"),
        html("p", {}, say("page.decks.about")),
        upload.element,
        decks.length > 0 && html("ul", { class: "list" }, ...decks.map(row)),
        html("h2", {}, say("page.decks.start.title")),
        html("div", { class: "deck-starts" }, ...starts().map(button), ...upload.buttons()),
        html(
          "p",
          { class: "aside" },
          say("page.decks.about_files"),
          " ",
          say("page.decks.kept_here"),
        ),
      ),
    ]);
    upload.refresh();
  };
  refresh();
  return { element, refresh };
}

/** @param {import("../decks/store.js").KeptDeck} deck */
function row({ id, name, cards }) {
  const size = html("small", {}, say("page.decks.size", { count: cards.length }));
  const open = link("pencil", say("page.decks.open"), `#/deck/${id}`);
  open.setAttribute("aria-label", `${say("page.decks.open")}: ${name}`);
  return html("li", {}, html("span", {}, html("bdi", {}, name), size), open);
}

/** @param {string} id */
function openDeck(id) {
  location.hash = `#/deck/${id}`;
}

/** @returns {Action[]} */
function starts() {
  const edit = (/** @type {CardJson[]} */ cards) =>
    openDeck(findOrAddDeck(say("page.decks.new"), cards));
  const generate = async () => {
    const faces = (await call("generate_a_deck")).map(faceOf);
    edit(faces.map((face) => ({ ...cardOf(face), name: face.name[language] })));
  };
  return [
    { icon: "plus", label: say("page.decks.start.empty"), run: () => edit([]) },
    {
      icon: "cards",
      label: say("page.decks.start.standard"),
      run: () => edit(setup.deck.map(cardOf)),
    },
    { icon: "bot", label: say("page.decks.start.generated"), run: generate },
    { icon: "share", label: say("page.decks.start.link"), run: askForLink },
  ];
}

/** Takes a link that leads to another host, or that an app on the home screen cannot be sent. */
function askForLink() {
  const address = html("input", { autocomplete: "off", inputmode: "url" });
  const run = () => {
    const code = /#\/deck-link\/(\S*)/.exec(address.value)?.[1];
    if (code === undefined) throw new Refusal("not_a_link", say("page.decks.link.not_one"));
    location.hash = `#/deck-link/${code}`;
  };
  const open = { icon: "next", label: say("page.decks.open"), run, style: "primary" };
  dialog(say("page.decks.start.link"), form(open, field(say("page.invite.link"), address)));
  address.focus();
}

/**
 * @param {string} code
 * @returns {Promise<Page>}
 */
export async function linkedDeckPage(code) {
  const { name, cards } = await call("open_a_deck_link", new Blob([code]));
  const title = name.trim().slice(0, setup.limits.name_length) || say("page.decks.new");
  const faces = cards.map(faceOf);
  const run = () => location.replace(`#/deck/${findOrAddDeck(title, faces.map(cardOf))}`);
  const keep = button({ icon: "check", label: say("page.decks.link.keep"), run, style: "primary" });
  const about = html("p", {}, say("page.decks.link.received", { count: cards.length }));
  return { element: frame(title, about, html("div", { class: "row" }, keep), cardGrid(faces)) };
}
