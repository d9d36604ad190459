// Files, to and from the person's device.

import { after, now } from "./clock.js";
import { reportingRefusals } from "./controls.js";
import { html } from "./elements.js";

const MS_TO_START_A_DOWNLOAD = 60_000;
/** Far more than any reader accepts, so a file that is cut here is still refused. */
const MOST_BYTES = 500e6;
/** Android filters by media type, and gives a file that was sent in a chat a vague one. */
const VAGUE_TYPES = "text/plain,application/octet-stream";
export const JSON_FILES = `.json,application/json,${VAGUE_TYPES}`;
export const IMAGE_FILES = ".png,.jpg,.jpeg,image/png,image/jpeg";
export const SHEET_FILES = [
  ".xlsx,application/vnd.openxmlformats-officedocument.spreadsheetml.sheet,application/vnd.ms-excel",
  ".csv,.tsv,.txt,text/csv,text/comma-separated-values,text/tab-separated-values",
  VAGUE_TYPES,
].join();

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  after(MS_TO_START_A_DOWNLOAD, () => URL.revokeObjectURL(href));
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
  return new Date(now()).toLocaleDateString("sv");
}
