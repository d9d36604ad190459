// Downloading the cards, the rules and paper pyramids.

import { Refusal, call } from "../backend/index.js";
import { announce } from "../core/announcer.js";
import { field, form } from "../core/controls.js";
import { renderOnChange, html } from "../core/elements.js";
import { download } from "../core/files.js";
import { say } from "../core/words.js";
import { DeckPicker } from "../decks/picker.js";
import { printedCard, withImages } from "../decks/printed.js";
import { colourPicker, ownColours } from "../game/colours.js";
import { credits, frame } from "./frame.js";

const USES_LETTER = /-(US|CA|MX|CL|CO|VE|CR|GT|PA|PR|DO|SV|NI|PH|419)\b/;

/** @returns {Page} */
export function printPage() {
  const element = html("div");
  const picker = new DeckPicker(() => ({}));
  const paper = USES_LETTER.test(navigator.language) ? "letter" : "a4";
  /** @type {Record<string, string | boolean>} */
  const order = { paper, pyramids: "normal", backs: false, save_ink: false };

  const currentOrder = async () => ({
    ...order,
    colours: ownColours(),
    ...(await withImages(await picker.cards())),
  });

  const preview = html("div", { class: "stack print-preview" });
  let previewing = new AbortController();
  const showPreview = async () => {
    previewing.abort();
    const { signal } = (previewing = new AbortController());
    try {
      const answer = await call(
        "preview_a_print",
        { ...(await currentOrder()), images: {} },
        { signal },
      );
      preview.replaceChildren(...previewParts(answer));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.isSilent) preview.replaceChildren(html("p", { class: "problem" }, error.message));
    }
  };

  const run = async () => {
    const status = /** @type {Element} */ (element.querySelector(".progress"));
    announce((status.textContent = say("page.print.working")));
    try {
      download(await call("print_and_play", await currentOrder()), "piramides.pdf");
    } catch (error) {
      const isTooLarge = error instanceof Refusal && error.code === "file_too_large";
      throw isTooLarge ? new Refusal(error.code, say("page.print.too_many_images")) : error;
    } finally {
      status.textContent = "";
    }
  };
  const refresh = () =>
    renderOnChange(element, null, () => {
      showPreview();
      const options = html(
        "div",
        { class: "stack", onchange: showPreview },
        field(
          say("page.print.paper.label"),
          select(order, "paper", ["a4", "letter"], "page.print.paper"),
        ),
        field(
          say("page.print.pyramids.label"),
          select(order, "pyramids", ["normal", "double", "none"], "page.print.pyramids"),
        ),
        checkbox(order, "backs"),
        checkbox(order, "save_ink"),
        colourPicker(),
        html("details", {}, picker.title, picker.refresh()),
      );
      const about = html(
        "div",
        { class: "stack" },
        html("p", {}, say("page.print.about")),
        preview,
      );
      const action = {
        icon: "download",
        label: say("page.print.download"),
        run,
        style: "primary large",
      };
      const columns = html("div", { class: "columns" }, about, options);
      return [
        frame(
          say("page.print.title"),
          form(action, columns),
          html("p", { class: "progress" }),
          credits(),
        ),
      ];
    });
  refresh();
  return { element, refresh };
}

/** @param {PrintPreview} preview */
function previewParts({ samples, warnings }) {
  return [
    html("div", { class: "print-samples" }, ...samples.map(printedCard)),
    ...warnings.map((warning) => html("p", { class: "ruling", role: "status" }, warning)),
  ];
}

/**
 * @param {Record<string, string | boolean>} store
 * @param {string} name
 * @param {string[]} values
 * @param {string} prefix Of the values' messages.
 */
function select(store, name, values, prefix) {
  const options = values.map((value) =>
    html("option", { value, selected: value === store[name] }, say(`${prefix}.${value}`)),
  );
  const element = html("select", {}, ...options);
  element.addEventListener("change", () => (store[name] = element.value));
  return element;
}

/**
 * @param {Record<string, string | boolean>} store
 * @param {string} name
 */
function checkbox(store, name) {
  const box = html("input", {
    type: "checkbox",
    checked: store[name],
    onchange: () => (store[name] = !store[name]),
  });
  return html("label", { class: "choice" }, box, say(`page.print.${name}`));
}
