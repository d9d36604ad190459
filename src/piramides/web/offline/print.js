// The ready-made PDFs, which take the place of custom printing.

import { Refusal } from "../backend/index.js";
import { button } from "../core/controls.js";
import { html } from "../core/elements.js";
import { download } from "../core/files.js";
import { language, say } from "../core/words.js";
import { credits, frame } from "../screens/frame.js";

/** @returns {Page} */
export function printPage() {
  const choices = [language, language === "es" ? "en" : "es"].flatMap((written) =>
    ["a4", "letter"].map((paper) =>
      button({
        icon: "download",
        label: `${say(`page.print.in.${written}`)} · ${say(`page.print.paper.${paper}`)}`,
        run: () => save(`piramides-${written}-${paper}.pdf`),
        style: written === language ? "primary" : "",
      }),
    ),
  );
  const content = [
    html("p", {}, say("page.print.about")),
    html("div", { class: "columns tight" }, ...choices),
    html("p", { class: "aside" }, say("page.print.ready_made")),
  ];
  return { element: frame(say("page.print.title"), ...content, credits()) };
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
