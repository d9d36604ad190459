/**
 * Makes an id or a secret of digits and small letters. Not `randomUUID`, which needs HTTPS.
 * @param {number} length Even, with four random bits to each character.
 */
export function randomText(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length / 2));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
