// Sending a deck to someone, as a workbook or as a link.

import { call, connection, hasServer, isServerThere } from "../backend/index.js";
import { button, dialog } from "../core/controls.js";
import { copyable } from "../core/copyable.js";
import { html } from "../core/elements.js";
import { download } from "../core/files.js";
import { say } from "../core/words.js";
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
  const server = (await isServerThere()) ? connection("server") : undefined;
  const network = await server?.call("describe_the_network");
  const url = `${network?.urls[0] ?? location.href.split("#")[0]}#/deck-link/${code}`;
  const send = () => navigator.share({ title: name, url }).catch(() => {}); // Cancelling rejects.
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
