// Files, to and from the person's device.

import { reportingRefusals } from "./controls.js";
import { html } from "./elements.js";

const MS_TO_START_A_DOWNLOAD = 60_000;
/** Far more than any reader accepts, so a file that is cut here is still refused. */
const MOST_BYTES = 200e6;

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
 * @param {(...files: File[]) => unknown} use
 */
export function chooseFile(accept, use, multiple = false) {
  const onchange = () => {
    const files = [...(input.files ?? [])];
    input.remove();
    if (files.length)
      reportingRefusals(async () => use(...(await Promise.all(files.map(inMemory)))));
  };
  const input = html("input", { type: "file", accept, multiple, hidden: true, onchange });
  // Safari forgets an input that is not in the page.
  document.body.append(input);
  input.click();
}

/**
 * Copies a chosen file. The original can no longer be read once it has been saved again.
 * @param {File} file
 */
async function inMemory(file) {
  return new File([await file.slice(0, MOST_BYTES).arrayBuffer()], file.name, { type: file.type });
}

/** The local date, such as "2026-12-25". */
export function today() {
  return new Date().toLocaleDateString("sv");
}
