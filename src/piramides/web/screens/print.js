// Downloading the cards, the rules and paper pyramids.

import { Refusal, callTheServer } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { field, form } from "../core/controls.js";
import { html } from "../core/elements.js";
import { checkbox, select } from "../core/fields.js";
import { download } from "../core/files.js";
import { render } from "../core/render.js";
import { say } from "../core/words.js";
import { withImages } from "../decks/images.js";
import { DeckPicker } from "../decks/picker.js";
import { printedCard } from "../decks/printed.js";
import { colourPicker } from "../game/colour-picker.js";
import { ownColours } from "../game/colours.js";
import { credits, frame } from "./frame.js";

const USES_LETTER = /-(US|CA|MX|CL|CO|VE|CR|GT|PA|PR|DO|SV|NI|PH|419)\b/;

/** @returns {Page} */
export function printPage() {
  const [element, picker] = [html("div"), new DeckPicker()];
  const preview = html("div", { class: "stack" });
  const status = html("p", { class: "centred" });
  const paper = USES_LETTER.test(navigator.language) ? "letter" : "a4";
  /** @type {Record<string, string | boolean>} */
  const order = { paper, pyramids: "normal", backs: false, save_ink: false };
  const currentOrder = async () => {
    const { cards, images } = await withImages(await picker.cards());
    return { ...order, colours: ownColours(), deck: cards, images };
  };
  let previewing = new AbortController();
  const showPreview = async () => {
    previewing.abort();
    const { signal } = (previewing = new AbortController());
    try {
      const body = { ...(await currentOrder()), images: {} };
      render(preview, previewView, await callTheServer("preview_a_print", body, { signal }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isSilent) render(preview, problemView, error.message);
    }
  };
  const print = async () => {
    announce((status.textContent = say("page.print.working")));
    try {
      download(await callTheServer("print_and_play", await currentOrder()), "piramides.pdf");
    } catch (error) {
      const isTooLarge = error instanceof Refusal && error.code === "file_too_large";
      throw isTooLarge ? new Refusal(error.code, say("page.print.too_many_images")) : error;
    } finally {
      status.textContent = "";
    }
  };
  const choose = (/** @type {object} */ changes) => Object.assign(order, changes);
  const refresh = () => {
    const parts = { preview, status, deck: picker.refresh() };
    render(element, printView, { ...parts, order, choose, showPreview, print });
    showPreview();
  };
  refresh();
  return { element, refresh };
}

/**
 * @param {Record<"preview" | "status" | "deck", HTMLElement>
 *   & Record<"showPreview" | "print", () => unknown>
 *   & {order: Record<string, string | boolean>, choose: (changes: object) => void}} data
 */
function printView({ preview, status, deck, order, choose, showPreview, print }) {
  const setting = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    choose({ [name]: value });
  /** @type {(name: string, values: string[]) => HTMLElement} */
  const list = (name, values) => {
    const labelOf = (/** @type {unknown} */ value) => say(`page.print.${name}.${value}`);
    return field(labelOf("label"), select(name, values, order[name], setting(name), labelOf));
  };
  const options = html(
    "div",
    { class: "stack", onchange: showPreview },
    list("paper", ["a4", "letter"]),
    list("pyramids", ["normal", "double", "none"]),
    ...["backs", "save_ink"].map((name) =>
      checkbox(name, say(`page.print.${name}`), Boolean(order[name]), setting(name)),
    ),
    colourPicker(),
    deck,
  );
  const about = html("div", { class: "stack" }, html("p", {}, say("page.print.about")), preview);
  const label = say("page.print.download");
  const action = { icon: "download", label, run: print, style: "primary large" };
  const columns = html("div", { class: "columns" }, about, options);
  return frame(say("page.print.title"), form(action, columns), status, credits());
}

/** @param {PrintPreview} preview */
function previewView({ samples, warnings }) {
  return [
    html("div", { class: "print-samples" }, ...samples.map(printedCard)),
    ...warnings.map((warning) => html("p", { class: "ruling", role: "status" }, warning)),
  ];
}

/** @param {string} message */
function problemView(message) {
  return html("p", { class: "problem" }, message);
}
