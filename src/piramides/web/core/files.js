// Files, to and from the person's device.

import { reportingRefusals } from "./controls.js";
import { html } from "./elements.js";

const MS_TO_START_A_DOWNLOAD = 60_000;

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MS_TO_START_A_DOWNLOAD);
}

/**
 * @param {string} accept
 * @param {(file: File) => unknown} use
 */
export function chooseFile(accept, use) {
  const onchange = () => {
    const file = input.files?.[0];
    input.remove();
    if (file) reportingRefusals(() => use(file));
  };
  const input = html("input", { type: "file", accept, hidden: true, onchange });
  // Safari forgets an input that is not in the page.
  document.body.append(input);
  input.click();
}
