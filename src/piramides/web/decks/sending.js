// Sending a deck to someone, as a workbook or as a link.

import { call, hasServer, isServerThere } from "../backend/index.js";
import { button, dialog } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html } from "../core/elements.js";
import { download } from "../core/files.js";
import { say } from "../core/words.js";
import { ownAddress, publicAddress, shareSheet } from "../room/sharing.js";
import { isOwn } from "./edits.js";
import { withImages } from "./images.js";

/** @param {KeptDeck} deck */
export async function saveAsWorkbook({ name, cards }) {
  const { images } = await withImages(cards);
  const workbook = await call("write_a_deck", { name, cards, images });
  download(workbook, `${name.replace(/\.\w{3,4}$/, "")}.xlsx`);
}

/** @param {KeptDeck} deck */
export async function shareAsLink({ name, cards }) {
  const { code } = await call("link_a_deck", { name, cards });
  const base = (await isServerThere()) ? await publicAddress() : ownAddress();
  const url = `${base}#/deck-link/${code}`;
  const send = () => shareSheet({ title: name, url });
  dialog(
    say("page.decks.use.share"),
    html("p", {}, say("page.decks.link.about")),
    copyable(say("page.invite.link"), url),
    "share" in navigator &&
      button({ icon: "share", label: say("page.decks.link.send"), run: send }),
    cards.some((card) => isOwn(card.picture)) &&
      html("p", { class: "ruling" }, say("page.decks.link.no_photos")),
    hasServer && html("p", { class: "aside" }, say("page.decks.link.elsewhere")),
  );
}
