/** The backend said no. The message is in the page's language. */
export class Refusal extends Error {
  /**
   * Whether there is nothing to tell: the page gave the call up, or an earlier try had worked.
   * Its message is then not shown.
   */
  isSilent = false;

  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * Makes a handler for `catch` that throws all but these refusals.
 * @param {string[]} codes With none, any refusal is ignored.
 */
export function ignoring(...codes) {
  return (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal) || (codes.length && !codes.includes(error.code))) throw error;
  };
}
