// The decks that this browser keeps, the ways to start one, and a deck that has come in a link.

import { Refusal, call } from "../backend/index.js";
import { button, buttons, confirmedAction, dialog, field, form, link } from "../core/controls.js";
import { html } from "../core/elements.js";
import { render } from "../core/render.js";
import { setup } from "../core/setup.js";
import { dateAndTime, language, say } from "../core/words.js";
import { eraseRemoved } from "../decks/erasing.js";
import * as decks from "../decks/store.js";
import { DeckUpload } from "../decks/upload.js";
import { cardGrid } from "../game/cards.js";
import { frame } from "./frame.js";

/** @typedef {{id: string, title: string, size: number, at: number}} Listed */

/** @returns {Page} */
export function decksPage() {
  const [element, leaving] = [html("div"), new AbortController()];
  /** @type {DeckUpload} */
  const upload = new DeckUpload(
    (id) => (id && !upload.hasMessages && element.isConnected ? openDeck(id) : refresh()),
    (name) => say("page.decks.refused", { name }),
  );
  /** @type {(deck: KeptDeck) => Listed} */
  const listed = (deck) => ({
    id: deck.id,
    title: decks.titleOf(deck),
    size: deck.cards.length,
    at: deck.at,
  });
  const refresh = () => {
    const [kept, removed] = [decks.keptDecks(), decks.removedDecks()].map((some) =>
      some.map(listed),
    );
    render(element, decksView, {
      kept,
      removed,
      upload: upload.element,
      uploads: upload.actions(),
    });
    upload.refresh();
  };
  addEventListener("stored", refresh, { signal: leaving.signal });
  refresh();
  eraseRemoved();
  return { element, refresh, leave: () => leaving.abort() };
}

/** @param {{kept: Listed[], removed: Listed[], upload: HTMLElement, uploads: Action[]}} data */
function decksView({ kept, removed, upload, uploads }) {
  const opening = (/** @type {Listed} */ deck) => {
    const open = link("pencil", say("page.decks.open"), `#/deck/${deck.id}`);
    open.setAttribute("aria-label", `${say("page.decks.open")}: ${deck.title}`);
    return row(deck, open);
  };
  const undoing = (/** @type {Listed} */ deck) => {
    const erase = confirmedAction("trash", "page.decks.erase", () => eraseRemoved(deck.id));
    const run = () => decks.setRemoved(deck.id, false);
    const actions = [
      { icon: "undo", label: say("page.decks.bring_back"), run },
      { ...erase, style: "bare" },
    ];
    return row(deck, ...buttons(actions));
  };
  const bin = html(
    "section",
    { class: "removed" },
    html("h2", {}, say("page.decks.removed", { count: decks.DAYS_REMOVED })),
    html("ul", { class: "list" }, ...removed.map(undoing)),
  );
  return frame(
    say("page.decks.title"),
    html("p", {}, say("page.decks.about")),
    upload,
    kept.length > 0 && html("ul", { class: "list" }, ...kept.map(opening)),
    removed.length > 0 && bin,
    html("h2", {}, say("page.decks.start.title")),
    html("div", { class: "deck-starts" }, ...buttons([...starts(), ...uploads])),
    html("p", { class: "aside" }, say("page.decks.about_files"), " ", say("page.decks.kept_here")),
  );
}

/**
 * @param {Listed} deck
 * @param {HTMLElement[]} controls
 */
function row({ title, size, at }, ...controls) {
  const about = html(
    "small",
    {},
    `${say("page.decks.size", { count: size })} · ${dateAndTime(at)}`,
  );
  return html("li", {}, html("span", {}, html("bdi", {}, title), about), ...controls);
}

/** @param {string} id */
function openDeck(id) {
  location.hash = `#/deck/${id}`;
}

/** @returns {Action[]} */
function starts() {
  const edit = async (/** @type {CardJson[]} */ cards) =>
    openDeck(await decks.findOrAddDeck(say("page.decks.new"), cards));
  const generate = async () => {
    const faces = (await call("generate_a_deck")).map(decks.faceOf);
    await edit(faces.map((face) => ({ ...decks.cardOf(face), name: face.name[language] })));
  };
  return [
    { icon: "plus", label: say("page.decks.start.empty"), run: () => edit([]) },
    {
      icon: "cards",
      label: say("page.decks.start.standard"),
      run: () => edit(setup.deck.map(decks.cardOf)),
    },
    { icon: "bot", label: say("page.decks.start.generated"), run: generate },
    { icon: "share", label: say("page.decks.start.link"), run: askForLink },
  ];
}

/** Takes a link that leads to another address, or that an app on the home screen cannot be sent. */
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
  const { name, cards, photos_left_out: count } = await call("open_a_deck_link", new Blob([code]));
  const title = name.trim().slice(0, setup.limits.name_length) || say("page.decks.new");
  const faces = cards.map(decks.faceOf);
  const run = async () =>
    location.replace(`#/deck/${await decks.findOrAddDeck(title, faces.map(decks.cardOf))}`);
  const keep = button({ icon: "check", label: say("page.decks.link.keep"), run, style: "primary" });
  const about = html("p", {}, say("page.decks.link.received", { count: cards.length }));
  const photos = count
    ? html("p", { class: "ruling" }, say("page.decks.link.left_out", { count }))
    : null;
  return {
    element: frame(title, about, photos, html("div", { class: "row" }, keep), cardGrid(faces)),
  };
}
